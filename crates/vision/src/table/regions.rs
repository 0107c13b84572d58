//! Finds the stretches of even colour that could be a cloth.
//!
//! Nothing is assumed of the colour. The largest smooth patches each name one, and each is grown in
//! several ways, since no one tolerance suits both a dull cloth and an unevenly lit one.

use glam::{DVec2, Vec3};

use super::cloth::{self, Cloth, Tone};
use super::raster::Raster;

/// The side of the squares in which smoothness is judged, in pixels.
const CELL: usize = 4;
/// A cell is smooth if its quarters' mean contrast with its own colour is below this. Single pixels
/// would be too noisy in a dim room.
const SMOOTH: f32 = 0.06;
/// Neighbouring cells of one patch have less contrast than this.
const SAME_PATCH: f32 = 0.08;
/// No cell differs from its patch's first by more than this, as [`Cloth::difference`] has it. Small
/// steps could otherwise lead from a dim cloth out into the room.
const MAX_DRIFT: f32 = 4.0;
/// A patch of fewer cells is too small for its balls to be seen.
const MIN_CELLS: usize = 12;
/// How many patches are tried.
const PATCHES: usize = 12;

/// Two patches whose colours differ by less than this, as [`Cloth::difference`] has it, are alike.
const SAME_COLOUR: f32 = 0.2;

/// One way to grow a patch into a region.
struct Growth {
    /// How far from the patch's colour a pixel may be, in usual changes.
    tolerance: f32,
    /// The region jumps gaps narrower than this many pixels, such as a cue or a cushion's shadow.
    reach: usize,
    /// The region stops at an edge of more contrast than this.
    barrier: f32,
}

const GROWTHS: [Growth; 3] = [
    Growth { tolerance: 1.2, reach: 3, barrier: f32::INFINITY },
    Growth { tolerance: 0.6, reach: 2, barrier: f32::INFINITY },
    Growth { tolerance: 2.2, reach: 1, barrier: 0.1 },
];

/// A set of pixels of the coarse raster.
pub(super) struct Region {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) inside: Vec<bool>,
    /// How usual its colour is for a cloth, from 0 to 1.
    pub(super) usualness: f64,
}

impl Region {
    /// Whether it holds a place, or nothing if the place is outside the picture.
    pub(super) fn holds(&self, place: DVec2) -> Option<bool> {
        let size = DVec2::new(self.width as f64, self.height as f64);
        let is_seen = place.cmpge(DVec2::ZERO).all() && place.cmplt(size).all();
        is_seen.then(|| self.inside[place.y as usize * self.width + place.x as usize])
    }
}

/// The regions that may be a cloth, the likeliest first.
pub(super) fn regions(raster: &Raster) -> Vec<Region> {
    let Raster { width, height, .. } = *raster;
    let tones: Vec<Tone> = (0..width * height).map(|index| Tone::of(raster.pixel(index))).collect();
    let edges = edges(raster);
    let mut regions = Vec::new();
    let mut colours: Vec<Cloth> = Vec::new();
    for patch in patches(raster) {
        let cloth = Cloth::of(patch.colour);
        let differences: Vec<f32> = tones.iter().map(|&tone| cloth.difference(tone)).collect();
        for Growth { tolerance, reach, barrier } in GROWTHS {
            let mut inside = vec![false; width * height];
            flood(&mut inside, width, reach, &patch.seeds, |_, to| {
                differences[to] < tolerance * tolerance && edges[to] < barrier
            });
            regions.push(Region { width, height, inside, usualness: cloth.usualness() });
        }
        // A player or a band of sunlight can cut a cloth in two, so each colour is also taken
        // wherever it is, and in any light.
        let cloth = cloth.in_any_light();
        if colours.iter().all(|known| known.difference(Tone::of(patch.colour)) > SAME_COLOUR) {
            let inside = tones.iter().map(|&tone| cloth.difference(tone) < 1.0).collect();
            regions.push(Region { width, height, inside, usualness: cloth.usualness() });
            colours.push(cloth);
        }
    }
    regions
}

/// The contrast across each pixel.
fn edges(raster: &Raster) -> Vec<f32> {
    let count = raster.width * raster.height;
    let across = |index: usize, step: usize| {
        let before = raster.pixel(index.saturating_sub(step));
        cloth::contrast(before, raster.pixel((index + step).min(count - 1)))
    };
    (0..count).map(|index| across(index, 1).max(across(index, raster.width))).collect()
}

/// Smooth cells that run into each other.
struct Patch {
    colour: Vec3,
    /// The pixel in the middle of each cell.
    seeds: Vec<usize>,
    promise: f64,
}

fn patches(raster: &Raster) -> Vec<Patch> {
    let columns = raster.width / CELL;
    let count = columns * (raster.height / CELL);
    let corner = |cell: usize| CELL * (cell / columns * raster.width + cell % columns);
    let cells: Vec<_> = (0..count).map(|cell| smooth_colour(raster, corner(cell))).collect();
    let mut taken = vec![false; count];
    let mut patches = Vec::new();
    for first in 0..count {
        let Some(start) = cells[first].map(|colour| Cloth::of(colour).in_any_light()) else {
            continue;
        };
        let members = flood(&mut taken, columns, 1, &[first], |from, to| {
            cells[from].zip(cells[to]).is_some_and(|(from, to)| {
                cloth::contrast(from, to) < SAME_PATCH && start.difference(Tone::of(to)) < MAX_DRIFT
            })
        });
        let colours: Vec<Vec3> = members.iter().filter_map(|&cell| cells[cell]).collect();
        if let Some(colour) = cloth::median(&colours).filter(|_| members.len() >= MIN_CELLS) {
            let middle = |&cell: &usize| corner(cell) + CELL / 2 * (raster.width + 1);
            let seeds: Vec<usize> = members.iter().map(middle).collect();
            patches.push(Patch { colour, promise: promise(raster, colour, &seeds), seeds });
        }
    }
    patches.sort_by(|first, second| second.promise.total_cmp(&first.promise));
    patches.truncate(PATCHES);
    patches
}

/// A photographer puts the table in the middle, and most cloths are brighter in colour than a room.
fn promise(raster: &Raster, colour: Vec3, seeds: &[usize]) -> f64 {
    let centrality = |&seed: &usize| {
        let place = DVec2::new((seed % raster.width) as f64, (seed / raster.width) as f64);
        1.0 / (1.0 + 12.0 * (place / raster.size - 0.5).length_squared())
    };
    seeds.iter().map(centrality).sum::<f64>() * (0.05 + Cloth::of(colour).usualness().powi(2))
}

/// The colour of the cell whose first pixel is `corner`, if it is smooth.
fn smooth_colour(raster: &Raster, corner: usize) -> Option<Vec3> {
    let square = |step: usize| [0, step, step * raster.width, step * (raster.width + 1)];
    let quarter = |first: usize| square(1).iter().map(|at| raster.pixel(first + at)).sum::<Vec3>();
    let quarters = square(CELL / 2).map(|at| quarter(corner + at) / 4.0);
    let mean = quarters.iter().sum::<Vec3>() / 4.0;
    let contrast: f32 = quarters.iter().map(|&quarter| cloth::contrast(quarter, mean)).sum();
    (contrast < 4.0 * SMOOTH).then_some(mean)
}

/// Marks and returns all that can be reached from `seeds` in a grid, by steps of up to `reach` along a
/// row or column that `may_step` allows. A seed counts as a step from itself.
fn flood(
    marked: &mut [bool],
    width: usize,
    reach: usize,
    seeds: &[usize],
    may_step: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let count = marked.len();
    let mut reached = Vec::new();
    let mut step = |from: usize, to: usize, reached: &mut Vec<usize>| {
        if to < count && !marked[to] && may_step(from, to) {
            marked[to] = true;
            reached.push(to);
        }
    };
    seeds.iter().for_each(|&seed| step(seed, seed, &mut reached));
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        next += 1;
        let column = from % width;
        for length in 1..=reach {
            if column >= length {
                step(from, from - length, &mut reached);
            }
            if column + length < width {
                step(from, from + length, &mut reached);
            }
            step(from, from.wrapping_sub(length * width), &mut reached);
            step(from, from + length * width, &mut reached);
        }
    }
    reached
}
