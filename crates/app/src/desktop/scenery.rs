//! Hands the engine's own geometry to the renderer, so that what is seen is what collides.

use cueframe_game_logic::{BallKind, Cue};
use cueframe_physics::{Ball, Stroke, Table};
use cueframe_render::{CuePose, CueShape, Hole, Scenery, TableShape};
use glam::Vec2;

/// Tables with pockets are green; carom tables keep the renderer's blue.
const GREEN_CLOTH: [u8; 3] = [22, 122, 72];

pub(super) fn scenery(table: &Table) -> Scenery {
    let mut shape = TableShape::rectangle(table.width() as f32, table.length() as f32);
    shape.nose_height = table.nose_height() as f32;
    shape.rail_height = table.rail_height() as f32;
    shape.rail_width = table.rail_width() as f32;
    shape.cushions = table
        .cushions()
        .iter()
        .map(|line| line.iter().map(|point| point.as_vec2()).collect())
        .collect();
    shape.holes = table
        .pockets()
        .iter()
        .map(|pocket| Hole::new(pocket.centre.as_vec2(), pocket.radius as f32))
        .collect();

    let mut scenery = Scenery::new(shape);
    scenery.spots =
        [-0.25, 0.0, 0.25].map(|along| Vec2::Y * along * table.length() as f32).to_vec();
    if !table.pockets().is_empty() {
        scenery.cloth = GREEN_CLOTH;
    }
    let cue = Cue::STANDARD;
    scenery.cue = CueShape::new(cue.length as f32, cue.tip_radius as f32, cue.butt_radius as f32);
    scenery
}

/// The cue on the line of a stroke, `drawn_back` metres from touching the ball.
pub(super) fn cue_pose(stroke: Stroke, ball: &Ball, drawn_back: f64) -> CuePose {
    let forward = stroke.frame().forward;
    let tip = Cue::STANDARD.tip_at_contact(stroke, ball) - forward * drawn_back;
    CuePose::new(tip.as_vec3(), forward.as_vec3())
}

pub(super) fn ball_colour(kind: BallKind) -> [u8; 3] {
    match kind {
        BallKind::White => [250, 246, 232],
        BallKind::Yellow => [252, 194, 24],
        BallKind::Red => [204, 20, 24],
        _ => [128; 3],
    }
}
