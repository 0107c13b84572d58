//! Turned legs: four, or six under a long table.

use glam::Vec2;

use super::table::APRON;
use super::{FLOOR, Mesh, Paint, Station, knot, shaded};
use crate::TableShape;

/// A table longer than this has a middle pair of legs; in metres.
const LONGEST_SPAN: f32 = 3.0;

/// From the top of a leg down: its radius as a part of the girth, how far down it is as a part of
/// the leg, and how much light reaches it.
const TURNING: [(f32, f32, f32); 14] = [
    (1.0, -0.05, 0.3),
    (1.0, 0.1, 0.6),
    (0.8, 0.11, 0.5),
    (0.8, 0.15, 0.6),
    (0.93, 0.19, 0.8),
    (1.0, 0.25, 0.9),
    (1.0, 0.32, 1.0),
    (0.92, 0.44, 1.0),
    (0.72, 0.66, 1.0),
    (0.58, 0.86, 1.0),
    (0.72, 0.87, 1.0),
    (0.72, 0.92, 1.0),
    (0.64, 0.93, 0.8),
    (0.7, 1.0, 0.8),
];

/// Where the legs stand in the quarter of positive X and Z; the others mirror them.
pub(crate) struct Legs {
    pub(crate) corner: Vec2,
    pub(crate) middle: Option<Vec2>,
    /// The greatest radius, in metres.
    pub(crate) girth: f32,
}

impl Legs {
    pub(crate) fn under(table: &TableShape) -> Self {
        let half = table.half_size();
        let girth = (half.min_element() * 0.4).min(0.115);
        let corner = half - Vec2::new(0.6, 1.2) * girth;
        let middle = (table.length > LONGEST_SPAN).then_some(corner.with_y(0.0));
        Self { corner, middle, girth }
    }

    pub(super) fn mesh(&self, wood: Paint) -> Mesh {
        let profile = TURNING.map(|(radius, down, light)| {
            knot(radius * self.girth, APRON + (FLOOR - APRON) * down, shaded(wood, light))
        });
        let places = [self.corner, self.corner * Vec2::new(1.0, -1.0)].into_iter();
        let mut mesh = Mesh::default();
        for place in places.chain(self.middle).flat_map(|place| [place, -place]) {
            mesh.sweep(&Station::around(place, 20), &profile);
        }
        mesh
    }
}
