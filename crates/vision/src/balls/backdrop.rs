//! What the table would look like with nothing on it.
//!
//! The bed's colour changes slowly, so it is a median over a neighbourhood. A cushion, its shadow
//! and the wood behind it change quickly across the cushion and slowly along it, so there the
//! median is taken along lines parallel to the nose.

use glam::Vec2;

use super::grid::{Grid, centre_of};
use super::stage::{BEYOND_NOSE, Nose, Stage};
use super::sums::{Colour, median, median_colour};

/// How far a cushion's face and shadow reach onto the bed in the picture, in radii.
const CUSHION_REACH: f32 = 3.5;
/// A median along a cushion takes this many samples a radius apart, so four balls cannot sway it.
const CUSHION_SAMPLES: usize = 19;
/// The side of the squares in which the bed's colour is measured, in radii.
const CELL: f32 = 2.5;
/// A square whose colour turns further than this from the whole bed's holds something else.
const MIN_CLOTH_COSINE: f32 = 0.96;

pub(super) struct Backdrop {
    bed: Grid<Colour>,
    cell: f32,
    cushions: [Cushion; 4],
    /// The median colour of the whole bed.
    pub(super) cloth: Colour,
    /// The usual distance of a pixel of bare cloth from the colour expected there.
    pub(super) noise: f32,
}

/// The colours across a cushion (y), at even steps along it (x).
struct Cushion {
    colours: Grid<Colour>,
    steps_per_pixel: f32,
    rows_per_radius: f32,
}

impl Backdrop {
    pub(super) fn new(stage: &Stage, colours: &Grid<Colour>) -> Self {
        let cell = (CELL * stage.usual_radius()).max(8.0);
        let count = |side: usize| (side as f32 / cell) as usize + 1;
        let spots = |x: usize, y: usize| {
            let spots =
                (0..16).map(move |spot| centre_of(4 * x + spot % 4, 4 * y + spot / 4) * cell / 4.0);
            spots.filter(|&spot| colours.contains(spot) && stage.beyond_noses(spot) < -1.5)
        };
        let squares = Grid::from_fn(count(colours.width), count(colours.height), |x, y| {
            let seen: Vec<Colour> = spots(x, y).map(|spot| colours.nearest(spot)).collect();
            (seen.len() > 4).then(|| median_colour(&seen))
        });
        let cloth = median_colour(&squares.cells.iter().flatten().copied().collect::<Vec<_>>());
        let bed = smooth_cloth(&squares, cloth);
        let some_squares = (0..squares.cells.len()).step_by(7);
        let some_spots =
            some_squares.flat_map(|index| spots(index % squares.width, index / squares.width));
        let noise =
            median(some_spots.map(|spot| colours.nearest(spot).distance(bed.sample(spot / cell))));
        let cushions = stage.noses.map(|nose| Cushion::new(&nose, colours));
        Self { bed, cell, cushions, cloth, noise }
    }

    /// The colour that the bed has at a point, or would have if it reached there.
    pub(super) fn bed(&self, point: Vec2) -> Colour {
        self.bed.sample(point / self.cell)
    }

    /// The colour of a cushion at a point that its nose has located, if the point is near enough.
    pub(super) fn cushion(&self, side: usize, located: Vec2) -> Option<Colour> {
        let cushion = &self.cushions[side];
        let row = (located.y + CUSHION_REACH) * cushion.rows_per_radius;
        (row > 0.0)
            .then(|| cushion.colours.sample(Vec2::new(located.x * cushion.steps_per_pixel, row)))
    }
}

/// Gives each square the median of the nearest squares that look like cloth.
fn smooth_cloth(squares: &Grid<Option<Colour>>, cloth: Colour) -> Grid<Colour> {
    let is_cloth = |colour: &Colour| {
        colour.dot(cloth) > MIN_CLOTH_COSINE * colour.length() * cloth.length()
            && colour.length() > 0.4 * cloth.length()
    };
    let mut near = Vec::new();
    Grid::from_fn(squares.width, squares.height, |x, y| {
        for reach in [2, 4] {
            let span =
                |at: usize, size: usize| at.saturating_sub(reach)..(at + reach + 1).min(size);
            near.clear();
            for row in span(y, squares.height) {
                near.extend(
                    span(x, squares.width).filter_map(|x| squares.at(x, row)).filter(is_cloth),
                );
            }
            if near.len() >= 5 {
                return median_colour(&near);
            }
        }
        cloth
    })
}

impl Cushion {
    fn new(nose: &Nose, colours: &Grid<Colour>) -> Self {
        let radii = [nose.radius_at(0.0), nose.radius_at(nose.length)];
        let rows_per_radius = radii[0].max(radii[1]).min(16.0);
        let rows = ((CUSHION_REACH + BEYOND_NOSE) * rows_per_radius) as usize + 1;
        let steps = ((nose.length / (radii[0] + radii[1]) / 1.5) as usize).clamp(1, 200);
        let steps_per_pixel = steps as f32 / nose.length.max(1.0);
        let alongs =
            std::iter::successors(Some(radii[0]), |along| Some(along + nose.radius_at(*along)));
        let alongs: Vec<f32> = alongs.take_while(|&along| along < nose.length).take(1000).collect();
        let mut result = Grid::filled(steps, rows, Colour::ZERO);
        for row in 0..rows {
            let outside = (row as f32 + 0.5) / rows_per_radius - CUSHION_REACH;
            let points = alongs.iter().map(|&along| (along, nose.point(along, outside)));
            let (places, line): (Vec<f32>, Vec<Colour>) = points
                .filter(|&(_, point)| colours.contains(point))
                .map(|(along, point)| (along, colours.sample(point)))
                .unzip();
            let count = CUSHION_SAMPLES.min(line.len());
            for step in 0..steps {
                let middle =
                    places.partition_point(|&along| along * steps_per_pixel < step as f32 + 0.5);
                let first = middle.saturating_sub(count / 2).min(line.len() - count);
                *result.at_mut(step, row) = median_colour(&line[first..first + count]);
            }
        }
        Self { colours: result, steps_per_pixel, rows_per_radius }
    }
}
