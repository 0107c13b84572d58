//! Chooses, among a region's straight borders, the sets of four that enclose it best.

use glam::{DVec2, Vec3Swizzles};

use super::lines::Line;
use super::quad::{self, Quad};
use super::regions::Region;

/// How many outlines of each region go on to be judged in full.
const KEPT: usize = 3;
/// The border must follow at least this part of what the picture shows of each side.
const MIN_SUPPORT: f64 = 0.15;
/// What a pixel of a side that the border does not follow costs, where one that it follows gains 1.
const GAP_COST: f64 = 0.5;
/// The region must fill at least this part of an outline; balls and players take the rest.
const MIN_FILL: f64 = 0.55;
/// The fill is sampled on a square grid with this many points to a side.
const FILL_GRID: usize = 8;

/// A guess at the edge of the cloth.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) corners: Quad,
    /// It grows with the length of border that the outline explains.
    pub(super) merit: f64,
}

/// The best outlines made of four of `lines`, which are in clockwise order.
pub(super) fn outlines(region: &Region, lines: &[Line]) -> Vec<Outline> {
    let mut found = Vec::new();
    for fourth in 0..lines.len() {
        for third in 0..fourth {
            for second in 0..third {
                for first in 0..second {
                    let sides = [first, second, third, fourth].map(|index| &lines[index]);
                    found.extend(outline(region, sides));
                }
            }
        }
    }
    found.sort_by(|first, second| second.merit.total_cmp(&first.merit));
    found.truncate(KEPT);
    found
}

fn outline(region: &Region, sides: [&Line; 4]) -> Option<Outline> {
    let size = DVec2::new(region.width as f64, region.height as f64);
    let corners: Quad = std::array::from_fn(|index| sides[(index + 3) % 4].meet(sides[index]));
    if !quad::could_be_table(corners, size) {
        return None;
    }
    let mut merit = 0.0;
    for (index, side) in sides.into_iter().enumerate() {
        merit += side_merit(side, corners[index], corners[(index + 1) % 4], size)?;
    }
    // A small table that is followed all round must outrank a wall that is followed in parts.
    let perimeter: f64 = (0..4).map(|at| corners[at].distance(corners[(at + 1) % 4])).sum();
    Some(Outline {
        corners,
        merit: filled_merit(region, corners, merit)? * (merit / perimeter).sqrt(),
    })
}

/// What a side between two corners adds to an outline's merit, if the border follows it enough.
pub(super) fn side_merit(side: &Line, from: DVec2, to: DVec2, size: DVec2) -> Option<f64> {
    let seen = quad::length_within(from, to, size);
    let support = side.support(from, to).min(seen);
    (support > MIN_SUPPORT * seen && seen > 0.0).then_some(support - GAP_COST * (seen - support))
}

/// What is left of the sides' merit given the region's colour and how well it fills the outline.
pub(super) fn filled_merit(region: &Region, corners: Quad, merit: f64) -> Option<f64> {
    let to_picture = quad::homography(corners);
    let mut seen = 0.0;
    let mut filled = 0.0;
    for index in 0..FILL_GRID * FILL_GRID {
        let cell = DVec2::new((index % FILL_GRID) as f64, (index / FILL_GRID) as f64);
        let point = to_picture * ((cell + 0.5) / FILL_GRID as f64).extend(1.0);
        if let Some(is_inside) = region.holds(point.xy() / point.z) {
            seen += 1.0;
            filled += f64::from(is_inside);
        }
    }
    let fill = filled / f64::max(seen, 1.0);
    (merit > 0.0 && fill > MIN_FILL).then_some(merit * fill * fill * (0.3 + region.usualness))
}
