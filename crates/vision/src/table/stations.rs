//! Reads the picture across the cushions, at places spaced along each side of a model.
//!
//! Going outward, a reading passes the bed, the shaded face of the cushion, its nose, its lit top, the
//! hem and the rail. The hem is a sharp edge with cloth before it and none after. The nose is a step
//! in brightness with cloth after it.

use glam::{DVec2, DVec3, Vec3};

use super::cloth::{self, Cloth, Tone};
use super::model::{Model, Ring};
use super::raster::Raster;

/// How many stations a side has, before those at pockets are left out.
pub(super) const STATIONS: usize = 40;
/// Stations keep this many cushion widths from a corner or a side pocket, where the cushion ends.
const CLEARANCE: f64 = 1.8;
/// An edge of this contrast counts half as much as the sharpest.
const FAIR_CONTRAST: f32 = 0.1;
/// Where the bed is less like the cloth than this, a ball or a player is in the way.
const MIN_BED_LIKENESS: f32 = 0.35;

/// A tan or red cloth is close to the wood beside it, so a hem is also sought with differences of
/// colour counting this many times more. Shadows pass that test too, so it carries less weight.
const STRICT: f32 = 5.0;
const STRICT_WEIGHT: f32 = 0.5;

/// A cushion's top is at least this part as bright as the bed. An edge that follows something darker
/// is more likely the nose, and counts for as little as `UNLIT_WEIGHT`.
const LIT_TOP: f32 = 0.7;
const UNLIT_WEIGHT: f32 = 0.35;

/// A place on a side, as the model expects to see it.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub(super) side: usize,
    /// The pixel of the hem.
    hem: DVec2,
    /// The unit vector in the picture that leaves the table square to the hem.
    outward: DVec2,
    /// How wide the cushion's top looks, in pixels.
    pub(super) top: f64,
    /// How high the cushion's face looks, in pixels. It is 0 where the face is hidden.
    pub(super) face: f64,
}

impl Station {
    /// The pixel that lies `offset` pixels outside the hem.
    pub(super) fn at(&self, offset: f64) -> DVec2 {
        self.hem + self.outward * offset
    }
}

/// The stations that are in the picture.
pub(super) fn stations(model: &Model, raster: &Raster) -> Vec<Station> {
    let camera = model.camera();
    let noses = model.ring(Ring::Nose);
    let hems = model.ring(Ring::Hem);
    let station = |side: usize, index: usize| {
        let [from, to] = [noses[side], noses[(side + 1) % 4]];
        let along = (to - from).normalize();
        let clearance = CLEARANCE * model.cushion_width();
        let reach = from.distance(to) / 2.0 - clearance;
        let place = reach * ((2 * index + 1) as f64 / STATIONS as f64 - 1.0);
        if model.has_pockets && side % 2 == 1 && place.abs() < clearance {
            return None;
        }
        let nose = from.midpoint(to) + along * place;
        let hem_point = hems[side].midpoint(hems[(side + 1) % 4]) + along * place;
        let hem = camera.project(hem_point)?;
        let outward = -(camera.project(hem_point + along * 1e-3)? - hem).try_normalize()?.perp();
        let depth = |point: DVec3| Some((hem - camera.project(point)?).dot(outward));
        let top = depth(nose)?;
        let face = (depth(nose.with_y(0.0))? - top).max(0.0);
        let station = Station { side, hem, outward, top: top.max(0.5), face };
        let is_sane = top + face < raster.size.max_element() / 4.0;
        (is_sane && raster.holds(station.at(2.0)) && raster.holds(station.at(-top - 2.0)))
            .then_some(station)
    };
    (0..4 * STATIONS).filter_map(|index| station(index / STATIONS, index % STATIONS)).collect()
}

/// How far from the expected hem a profile is read.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// In widths of the cushion's top.
    pub(super) inside: f64,
    pub(super) outside: f64,
    /// So many heights of the cushion's face are added to both.
    pub(super) faces: f64,
}

impl Reach {
    /// This takes in the hem, and the nose, when the model is nearly right.
    pub(super) const CUSHION: Self = Self { inside: 1.5, outside: 0.5, faces: 0.0 };
}

/// What the picture shows across the cushion at one station.
pub(super) struct Profile {
    pub(super) station: Station,
    /// The offset of the first sample from the hem, and the step to the next, in pixels.
    start: f64,
    step: f64,
    /// The change of colour across each sample. Edges are placed by this and not by their contrast,
    /// which peaks on an edge's dark side.
    changes: Vec<Vec3>,
    /// How like a hem each sample is, from 0 to 1.
    hems: Vec<f32>,
    /// By what part the brightness rises across each sample, where cloth follows it.
    rises: Vec<f32>,
}

impl Profile {
    /// Reads as far from the hem as `reach` says, if the bed beside it is
    /// in the picture.
    pub(super) fn read(
        raster: &Raster,
        cloth: &Cloth,
        station: Station,
        reach: Reach,
    ) -> Option<Self> {
        let Station { top, face, .. } = station;
        let bed = [1.8, 2.3, 2.8, 3.3, 3.8].map(|widths| -widths * top.max(1.5) - face);
        let bed: Vec<Vec3> = bed.iter().filter_map(|&at| raster.sample(station.at(at))).collect();
        let bed = cloth::median(&bed)?;
        let is_bare = cloth.in_any_light().likeness(bed) > MIN_BED_LIKENESS;
        let local = if is_bare { Cloth::of(bed) } else { *cloth };

        let step = (top / 12.0).clamp(0.75, 1.5);
        let before = ((0.4 * top).max(1.5) / step) as usize;
        let after = ((0.7 * top).max(2.3) / step) as usize;
        let first = ((reach.inside * top + reach.faces * face + 4.0) / step) as usize + before;
        let count =
            first + ((reach.outside * top + reach.faces * face + 4.0) / step) as usize + after;
        let start = -(first as f64) * step;
        // Past the edge of the picture the last colour goes on, which makes no false edge.
        let mut last = bed;
        let mut sample = |index: usize| {
            last = raster.sample(station.at(start + index as f64 * step)).unwrap_or(last);
            last
        };
        let colours: Vec<Vec3> = (0..count).map(&mut sample).collect();
        let judge = |&colour: &Vec3| {
            let difference = local.difference(Tone::of(colour));
            (cloth::likeness(difference), cloth::likeness(STRICT * difference))
        };
        let (likeness, strict): (Vec<f32>, Vec<f32>) = colours.iter().map(judge).unzip();
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;

        let mut profile = Self {
            station,
            start,
            step,
            changes: vec![Vec3::ZERO; count],
            hems: vec![0.0; count],
            rises: vec![0.0; count],
        };
        for index in before + 1..count - after - 1 {
            let [inner, outer] = [colours[index - 1], colours[index + 1]];
            // Judged against the bed, a faint edge in the dark beyond the hem stays faint.
            let edge = cloth::contrast(bed, bed + (outer - inner).abs());
            let loss = |of: &[f32]| {
                mean(&of[index - 1 - before..index]) - mean(&of[index + 1..=index + 1 + after])
            };
            let loss = loss(&likeness).max(STRICT_WEIGHT * loss(&strict));
            let rise = (outer - inner).element_sum() / (outer + inner + 16.0).element_sum();
            profile.changes[index] = outer - inner;
            let light = colours[index - 2].max(inner).element_sum() / (bed.element_sum() + 1.0);
            let lit = (light / LIT_TOP).powi(2).clamp(UNLIT_WEIGHT, 1.0);
            profile.hems[index] = loss.max(0.0) * lit * edge / (edge + FAIR_CONTRAST);
            profile.rises[index] = 2.0 * rise * likeness[index + 1].max(likeness[index + 2]);
        }
        Some(profile)
    }

    /// How like a hem the picture is `offset` pixels outside the expected one.
    pub(super) fn hem_at(&self, offset: f64) -> f64 {
        self.interpolate(&self.hems, offset)
    }

    /// By what part the cloth's brightness rises `offset` pixels outside the expected hem.
    pub(super) fn rise_at(&self, offset: f64) -> f64 {
        self.interpolate(&self.rises, offset)
    }

    fn interpolate(&self, values: &[f32], offset: f64) -> f64 {
        let place = (offset - self.start) / self.step;
        let index = place as u32 as usize;
        let Some(&[first, second]) = values.get(index..index + 2) else { return 0.0 };
        f64::from(first) + f64::from(second - first) * (place - index as f64).max(0.0)
    }

    /// The offset and the likeness of the best hem within `window` pixels of the expected one.
    pub(super) fn hem(&self, window: f64) -> Option<(f64, f64)> {
        self.best_peak(0.0, window, |at| self.changes[at].length(), |at| self.hems[at])
    }

    /// The offset and size of the best step within `window` pixels of the expected nose. The step
    /// goes up if `sign` is 1, and down if it is −1.
    pub(super) fn nose(&self, window: f64, sign: f32) -> Option<(f64, f64)> {
        let height = |at: usize| sign * self.changes[at].element_sum();
        self.best_peak(-self.station.top, window, height, |at| sign * self.rises[at])
    }

    /// Among the peaks of `height` near `offset`, the one of the most `worth`, placed between samples
    /// by a parabola.
    fn best_peak(
        &self,
        offset: f64,
        window: f64,
        height: impl Fn(usize) -> f32,
        worth: impl Fn(usize) -> f32,
    ) -> Option<(f64, f64)> {
        let index = |offset: f64| ((offset - self.start) / self.step + 0.5) as usize;
        let range = index(offset - window).max(1)..=index(offset + window).min(self.hems.len() - 2);
        let peaks = range.filter(|&at| height(at) > height(at - 1) && height(at) >= height(at + 1));
        let best = peaks.max_by(|&first, &second| worth(first).total_cmp(&worth(second)))?;
        let [before, peak, after] = [best - 1, best, best + 1].map(|at| f64::from(height(at)));
        let between = (after - before) / (2.0 * (2.0 * peak - before - after));
        Some((self.start + (best as f64 + between) * self.step, f64::from(worth(best))))
    }
}
