//! The coach's advice as lines and ghosts alone, to be drawn on a photo of the table.

use cueframe_game_logic::{PlayRecord, Position};
use cueframe_physics::Fate;
use cueframe_render::{Camera, Frame};
use glam::Vec3;

use super::advice::touches;
use super::{Canvas, WHITE};
use crate::game::look;
use crate::game::playback::trace;
use crate::game::state::{Hints, State};

/// A frame with no balls but the ghosts. Its widths are in points, and its camera means nothing.
pub(in crate::game) fn sketch(state: &State, position: &Position, hints: &Hints) -> Frame {
    let mut frame = Frame::new([1, 1], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0));
    let mut canvas = Canvas { frame: &mut frame, state, family: position.family(), scale: 1.0 };
    canvas.hints(hints, position);
    if let Some(hint) = hints.lit() {
        canvas.object_ball(&hint.played);
        let cue_ball = &position.balls()[position.cue_ball()];
        frame.cue = hint.played.stroke().map(|stroke| look::cue_drawn_back(stroke, cue_ball, 0.03));
    }
    frame
}

/// Where the cue ball's centre is as it meets its first ball.
pub(in crate::game) fn first_contact(played: &PlayRecord) -> Option<Vec3> {
    let (time, _) = touches(played).next()?;
    Some(played.shot.state_at(played.before.cue_ball(), time)?.position.as_vec3())
}

impl Canvas<'_> {
    /// The path of the ball that is hit first, unless it is drawn already as a pot.
    fn object_ball(&mut self, played: &PlayRecord) {
        let shot = &played.shot;
        let first = touches(played).next().map(|(_, ball)| ball);
        if let Some(ball) = first.filter(|&ball| !matches!(shot.fate(ball), Fate::Pocketed { .. }))
        {
            self.line(trace(shot, ball, shot.duration()), WHITE, 1.4, 0.7).dotted = true;
        }
    }
}
