//! The edges of whatever is not the bare table, to a fraction of a pixel.

use glam::Vec2;

use super::backdrop::Backdrop;
use super::contrast::Contrast;
use super::grid::{Grid, centre_of};
use super::sums::{Colour, ramp};

/// How far to each side of an edge its two colours are read, in pixels.
const SIDE_STEP: f32 = 1.8;
/// An edge with only a shadow's colour behind it counts for this much of one with a foreign colour.
const SHADOW_WEIGHT: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) point: Vec2,
    /// The unit vector across the edge. Its sign means nothing.
    pub(super) normal: Vec2,
    /// How well it would serve as the outline of a ball behind the normal, and of one ahead: 0 to 1.
    pub(super) weights: [f32; 2],
    /// For the same two balls, how surely there is bare table outside: 0 to 1.
    pub(super) open: [f32; 2],
}

/// The edges in the order of their pixels, row by row.
pub(super) struct Edges {
    pub(super) all: Vec<Edge>,
    columns: Vec<usize>,
    row_starts: Vec<usize>,
}

impl Edges {
    /// Finds the ridges of the colour gradient, as Canny's detector does.
    pub(super) fn new(
        colours: &Grid<Colour>,
        contrasts: &Grid<Contrast>,
        backdrop: &Backdrop,
    ) -> Self {
        let (width, height) = (colours.width, colours.height);
        let is_inside = |x, y| (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        let changed =
            Grid::from_fn(width, height, |x, y| contrasts.at(x, y).changed).blurred().blurred();
        let slopes = Grid::from_fn(width, height, |x, y| {
            if changed.at(x, y) > 0.0 && is_inside(x, y) { gradient(colours, x, y).1 } else { 0.0 }
        });
        let faint = (0.008 * backdrop.cloth.length()).max(0.5 * backdrop.noise.min(0.03));
        let mut edges = Self { all: Vec::new(), columns: Vec::new(), row_starts: vec![0] };
        for y in 0..height {
            for x in (0..width).filter(|&x| slopes.at(x, y) > faint) {
                let (normal, slope) = gradient(colours, x, y);
                // A step to the next row or column, so that a ridge is one pixel wide.
                let step = normal / normal.abs().max_element();
                let [before, after] =
                    [-step, step].map(|step| slopes.sample(centre_of(x, y) + step));
                if slope <= before || slope < after {
                    continue;
                }
                let point = centre_of(x, y)
                    + step * 0.5 * (after - before) / (2.0 * slope - before - after);
                let weights = [-SIDE_STEP, SIDE_STEP].map(|step| {
                    let side = contrasts.nearest(point + normal * step);
                    ramp(slope / faint, 1.0, 3.0) * side.solid().max(SHADOW_WEIGHT * side.changed)
                });
                if weights[0].max(weights[1]) > 0.1 {
                    let open = [2.0, -2.0].map(|steps| {
                        1.0 - contrasts.nearest(point + normal * steps * SIDE_STEP).bold
                    });
                    edges.all.push(Edge { point, normal, weights, open });
                    edges.columns.push(x);
                }
            }
            edges.row_starts.push(edges.all.len());
        }
        edges
    }

    /// The edges in the square that reaches so many pixels to each side of a point.
    pub(super) fn near(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Edge> {
        let [low, high] =
            [centre - reach, centre + reach].map(|corner| corner.to_array().map(|at| at as usize));
        self.row_starts.windows(2).take(high[1] + 1).skip(low[1]).flat_map(move |row| {
            let columns = &self.columns[row[0]..row[1]];
            let first = columns.partition_point(|&x| x < low[0]);
            let end = columns.partition_point(|&x| x <= high[0]);
            &self.all[row[0] + first..row[0] + end]
        })
    }
}

/// The direction in which the colour changes fastest, and its change for each pixel.
///
/// This is the main axis of the sum of the three channels' gradient tensors (Di Zenzo's method).
fn gradient(colours: &Grid<Colour>, x: usize, y: usize) -> (Vec2, f32) {
    let at = |right: usize, down: usize| colours.at(x + right - 1, y + down - 1);
    let (falling, rising) = (at(2, 2) - at(0, 0), at(2, 0) - at(0, 2));
    let across = ((falling + rising) * 3.0 + (at(2, 1) - at(0, 1)) * 10.0) / 32.0;
    let down = ((falling - rising) * 3.0 + (at(1, 2) - at(1, 0)) * 10.0) / 32.0;
    let (xx, yy, xy) = (across.dot(across), down.dot(down), across.dot(down));
    let largest = (xx + yy) / 2.0 + ((xx - yy) * (xx - yy) / 4.0 + xy * xy).sqrt();
    let axis = if xx > yy { Vec2::new(largest - yy, xy) } else { Vec2::new(xy, largest - xx) };
    (axis.normalize_or(Vec2::X), largest.sqrt())
}
