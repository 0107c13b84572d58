//! One straight piece of the table's outline, and how near a ball is to it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::touch::{Distinct, Touch};
use crate::bounds::Bounds;

/// An upright rectangle standing on the line from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    start: DVec2,
    end: DVec2,
    // Measuring from the middle gives a wall and its mirror image the same rounding.
    middle: DVec2,
    direction: DVec2,
    half_length: f64,
    pub(crate) bounds: Bounds,
}

impl Wall {
    pub(super) fn new(start: DVec2, end: DVec2) -> Self {
        Self {
            start,
            end,
            middle: (start + end) / 2.0,
            direction: (end - start).normalize(),
            half_length: start.distance(end) / 2.0,
            bounds: Bounds::new(start.min(end), start.max(end), 0.0),
        }
    }

    /// From the nearest point of the wall, which is `top` metres high, to `point`.
    pub(crate) fn offset(&self, point: DVec3, top: f64) -> DVec3 {
        let from_middle = point.xz() - self.middle;
        let along = from_middle.dot(self.direction);
        let level = if along >= self.half_length {
            point.xz() - self.end
        } else if along <= -self.half_length {
            point.xz() - self.start
        } else {
            let normal = self.direction.perp();
            normal * from_middle.dot(normal)
        };
        DVec3::new(level.x, if point.y > top { point.y - top } else { 0.0 }, level.y)
    }

    pub(super) fn crosses_ray_along_x(&self, from: DVec2) -> bool {
        (self.start.y > from.y) != (self.end.y > from.y)
            && self.start.x + (from.y - self.start.y) * self.direction.x / self.direction.y > from.x
    }
}

/// The walls whose gap to a ball is under `within` metres.
#[cold]
pub(super) fn touches(
    walls: &[Wall],
    centre: DVec3,
    radius: f64,
    top: f64,
    within: f64,
) -> Distinct {
    let probe = Bounds::around(centre, radius + within).probe();
    let mut touches = Distinct::default();
    for wall in walls.iter().filter(|wall| wall.bounds.meets(probe)) {
        let (normal, distance) = wall.offset(centre, top).normalize_and_length();
        if distance - radius < within {
            touches.add(Touch::wall(normal, distance - radius));
        }
    }
    touches
}
