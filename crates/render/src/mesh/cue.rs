//! The cue, turned like the real one. Its tip is at the origin and its butt lies along +Y.

use glam::Vec2;

use super::{Mesh, Paint, Station, knot};
use crate::CueShape;

const CHALK: Paint = [70, 130, 190, 0];
const IVORY: Paint = [240, 236, 224, 160];
const MAPLE: Paint = [226, 190, 134, 200];
const STEEL: Paint = [190, 192, 196, 255];
const ROSEWOOD: Paint = [104, 40, 24, 255];
const WRAP: Paint = [34, 34, 38, 40];

/// Where each part ends, as a fraction of the length.
const PARTS: [(f32, Paint); 10] = [
    (0.004, CHALK),
    (0.014, IVORY),
    (0.495, MAPLE),
    (0.500, WRAP),
    (0.512, STEEL),
    (0.700, ROSEWOOD),
    (0.706, IVORY),
    (0.910, WRAP),
    (0.916, IVORY),
    (1.000, ROSEWOOD),
];

pub(crate) fn cue(shape: &CueShape) -> Mesh {
    let CueShape { length, tip_radius, butt_radius } = *shape;
    let ring = |along: f32, paint| {
        knot(tip_radius + (butt_radius - tip_radius) * along, length * along, paint)
    };
    let dome = 0.0016;
    let mut profile =
        vec![knot(0.0, 0.0, CHALK), knot(tip_radius * 0.6, length * dome * 0.3, CHALK)];
    let mut start = dome;
    for (end, paint) in PARTS {
        profile.extend([ring(start, paint), ring(end, paint)]);
        start = end;
    }
    profile.extend([ring(1.0, WRAP), knot(0.0, length, WRAP)]);
    // A swept surface faces outward where its profile runs downward.
    profile.reverse();
    let mut mesh = Mesh::default();
    mesh.sweep(&Station::around(Vec2::ZERO, 20), &profile);
    mesh
}
