//! Turns the state into what stands on the table: balls, cue, aim line and trail.

use std::f32::consts::TAU;

use cueframe_game_logic::Cue;
use cueframe_physics::{Shot, Simulator, Stroke, Until};
use cueframe_render::{Ball, Camera, Frame, Path};
use glam::{DVec3, Vec3};

use super::aim::place_of;
use super::playback::{Playback, SWING, ShownBall, trace};
use super::scenery::{ball_colour, cue_pose};
use super::state::{Phase, State};

/// From the tip to the ball while aiming, in metres.
const ADDRESS: f64 = 0.015;
/// How long the cue stays after the hit, in seconds.
const FOLLOW_THROUGH: f64 = 0.12;
const GUIDE_COLOUR: [u8; 3] = [255; 3];

/// Fills a frame whose camera is set; its first path is the cue ball's. `scale` is physical
/// pixels per point.
pub(super) fn compose(frame: &mut Frame, state: &State, scale: f32) {
    for ball in state.balls.iter().filter(|ball| ball.in_sight) {
        let mut drawn =
            Ball::new(ball.state.position.as_vec3(), ball.radius as f32, ball_colour(ball.kind));
        drawn.orientation = ball.orientation.as_quat();
        frame.balls.push(drawn);
    }
    let Some(stroke) = state.stroke() else { return };
    let cue_ball = &state.game.state().balls[stroke.ball()];
    let drawn_back = match &state.phase {
        Phase::Aiming { charge } => {
            frame.paths.extend(guide(state, stroke, frame.camera, scale));
            Some(if charge.is_some() { backswing(stroke) } else { ADDRESS })
        }
        Phase::Playing(playback) => {
            frame.paths.push(trail(playback, &state.balls[stroke.ball()], scale));
            swing(playback)
        }
        Phase::Over => None,
    };
    frame.paths.extend(state.balls.iter().filter_map(|ball| plumb_line(ball, scale)));
    frame.cue = drawn_back.map(|distance| cue_pose(stroke, cue_ball, distance));
}

fn backswing(stroke: Stroke) -> f64 {
    ADDRESS + (Cue::STANDARD.backswing - 2.0 * ADDRESS) * place_of(stroke.speed())
}

/// How far the tip is from where it meets the ball: back slowly, forward fast, then gone.
fn swing(playback: &Playback) -> Option<f64> {
    let part = (1.0 + playback.time / SWING).clamp(0.0, 1.0);
    let draw = (part * part * std::f64::consts::PI).sin();
    (playback.time < FOLLOW_THROUGH)
        .then(|| ADDRESS * (1.0 - part) + backswing(playback.stroke) * draw)
}

/// The cue ball's path to its first contact, from the engine itself, and its outline there.
fn guide(state: &State, stroke: Stroke, camera: Camera, scale: f32) -> Vec<Path> {
    let (balls, mut shot) = (&state.game.state().balls, Shot::default());
    state.engine.simulate(balls, Some(stroke), Until::FirstContact, &mut shot);
    let points = single(trace(&shot, stroke.ball(), shot.duration()));
    let Some(&end) = points.last() else { return Vec::new() };
    let radius = balls[stroke.ball()].spec.radius() as f32;
    let sight = (end - camera.eye()).normalize_or(Vec3::NEG_Y);
    let (right, up) = sight.any_orthonormal_pair();
    let outline = (0..=48).map(|step| {
        let (sin, cos) = (TAU * step as f32 / 48.0).sin_cos();
        end + (right * cos + up * sin) * radius
    });
    let mut line = Path::new(points, GUIDE_COLOUR, 1.7 * scale);
    let mut ghost = Path::new(outline.collect(), GUIDE_COLOUR, 1.3 * scale);
    (line.dotted, line.opacity, ghost.opacity) = (true, 0.85, 0.8);
    vec![line, ghost]
}

/// Where the cue ball has been, which is what shows a massé's curve or a jump's arc.
fn trail(playback: &Playback, ball: &ShownBall, scale: f32) -> Path {
    let until = playback.time.clamp(0.0, playback.shot.duration());
    let points = single(trace(&playback.shot, playback.stroke.ball(), until));
    let mut trail = Path::new(points, ball_colour(ball.kind), 1.5 * scale);
    trail.opacity = 0.55;
    trail
}

/// Joins a ball that is well clear of the cloth to the point beneath it.
fn plumb_line(ball: &ShownBall, scale: f32) -> Option<Path> {
    let centre = ball.state.position.as_vec3();
    let mut line = Path::new(vec![centre.with_y(0.0), centre], GUIDE_COLOUR, 1.2 * scale);
    (line.dotted, line.opacity) = (true, 0.7);
    (ball.motion.is_some() && ball.state.position.y > 1.5 * ball.radius).then_some(line)
}

fn single(points: Vec<DVec3>) -> Vec<Vec3> {
    points.into_iter().map(|point| point.as_vec3()).collect()
}
