//! Turns the state into what stands on the table: balls, props, cue, paths and marks.

mod advice;
mod marks;
mod paths;
mod photo;
mod systems;

use cueframe_game_logic::{BallKind, Family, TableItem};
use cueframe_render::{CuePose, Frame, Path};
use glam::{DVec2, DVec3, Vec3};

pub(super) use self::advice::ADVISED;
pub(super) use self::photo::{first_contact, sketch};
pub(super) use self::systems::term_colour;
use super::look;
use super::state::{State, Swing};

const WHITE: [u8; 3] = [255; 3];
/// Marks on the cloth float this far above it, in metres.
const ON_CLOTH: f32 = 0.002;

/// A frame being filled, and the physical pixels per point that its lines are measured in.
struct Canvas<'a> {
    frame: &'a mut Frame,
    state: &'a State,
    /// Whose set of balls is on the table.
    family: Family,
    scale: f32,
}

/// Fills a frame whose camera is set. Its first balls are those in play, in order.
pub(super) fn compose(frame: &mut Frame, state: &State, scale: f32) {
    let family = state.position().family();
    let mut canvas = Canvas { frame, state, family, scale };
    for ball in state.view.balls.iter().filter(|ball| ball.is_visible) {
        let mut drawn = look::ball(ball.kind, Some(family), ball.state.position, ball.radius);
        drawn.orientation = ball.orientation.as_quat();
        canvas.frame.balls.push(drawn);
    }
    canvas.frame.props = look::prop_poses(state.position().setup().table(), &state.view.props);
    for pose in &mut canvas.frame.props {
        let is_selected = state.panels.selected == Some(TableItem::Prop(pose.prop));
        pose.highlight = is_selected.then_some(look::SELECTED);
    }
    canvas.frame.cue = cue(state);
    canvas.paths();
    canvas.advice();
    canvas.system();
    canvas.marks();
}

impl Canvas<'_> {
    /// `width` is in points.
    fn line(&mut self, points: Vec<Vec3>, colour: [u8; 3], width: f32, opacity: f32) -> &mut Path {
        let mut path = Path::new(points, colour, width * self.scale);
        path.opacity = opacity;
        self.frame.paths.push_mut(path)
    }

    /// A faint ball where one is to be or to stop.
    fn ghost(&mut self, kind: BallKind, centre: DVec3, radius: f64) {
        let mut ghost = look::ball(kind, Some(self.family), centre, radius);
        ghost.opacity = look::GHOST;
        self.frame.balls.push(ghost);
    }
}

fn raised(place: DVec2, height: f32) -> Vec3 {
    Vec3::new(place.x as f32, height, place.y as f32)
}

fn cue(state: &State) -> Option<CuePose> {
    let stroke = state.stroke().filter(|_| state.phase.carried().is_none())?;
    let ball = &state.position().balls()[stroke.ball()];
    match (state.phase.playback(), state.phase.swing()) {
        (Some(it), _) => look::cue_swinging(stroke, ball, &it.played.shot, it.time),
        (None, Some(Swing::Mouse { gap, .. })) => Some(look::cue_drawn_back(stroke, ball, gap)),
        (None, swing) => Some(look::cue_addressing(stroke, ball, swing.is_some())),
    }
}
