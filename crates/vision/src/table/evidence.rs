//! Measures how much of a real table the picture shows where a model says that it should.

use glam::{DVec2, DVec3, Vec3};

use super::cloth::{self, Cloth};
use super::model::{Model, Ring};
use super::raster::Raster;
use super::refine::{nose_rise, profiles};
use super::section::{mean_rise, nose_evidence, of_side};
use super::stations::{Profile, Reach, STATIONS, stations};
use super::{pockets, quad, spots};

/// The bed is sampled on a grid with this many points across, and twice as many along.
const BED_GRID: usize = 10;
/// Neighbouring points of bare cloth have less contrast than this.
const EVEN: f32 = 0.12;
/// A hem of this likeness counts in full.
const CLEAR_HEM: f64 = 0.3;
/// A side with fewer stations in the picture is not seen.
const MIN_STATIONS: usize = STATIONS / 10;

/// The most sure that a table can be when one of its sides has had to be inferred.
const SIDE_UNSEEN: f64 = 0.6;

/// What speaks for a model. Each share is from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// For each side that is in the picture, the share of it along which the cloth ends.
    pub(super) hems: [Option<f64>; 4],
    /// How clearly each side shows a nose.
    pub(super) noses: [f64; 4],
    /// The share of the bed that is even cloth.
    pub(super) bed: f64,
    /// How clearly the pockets show, or on a table without any, how clearly none does.
    pub(super) pockets: f64,
    /// How many spots like balls lie on the bed, as a share of enough.
    pub(super) balls: f64,
    /// How usual the bed's colour is for a cloth.
    pub(super) colour: f64,
    /// How unusual the camera and the table's shape are, in squared standard deviations.
    pub(super) oddness: f64,
    /// The share of the picture that the table covers.
    pub(super) area: f64,
}

impl Evidence {
    pub(super) fn gather(model: &Model, raster: &Raster, cloth: &Cloth) -> Option<Self> {
        let corners = model.corners(Ring::Hem)?;
        if !quad::could_be_table(corners, raster.size) {
            return None;
        }
        let stations = stations(model, raster);
        let profiles = profiles(model, raster, cloth, Reach::CUSHION);
        let sides = [0, 1, 2, 3].map(|side| of_side(&profiles, side));
        let hems = [0, 1, 2, 3].map(|side| {
            let seen = stations.iter().filter(|station| station.side == side).count();
            let found = sides[side].iter().filter_map(|at| at.hem(1.0 + 0.08 * at.station.top));
            let found: f64 = found.map(|(_, likeness)| (likeness / CLEAR_HEM).min(1.0)).sum();
            (seen >= MIN_STATIONS).then(|| found / seen as f64)
        });
        let inside = corners.map(|corner| corner.clamp(DVec2::ZERO, raster.size));
        Some(Self {
            hems,
            noses: sides.each_ref().map(|side| nose(side)),
            bed: evenness(&bed(model, raster), cloth),
            pockets: pockets::evidence(model, raster, cloth),
            balls: spots::count(model, raster, cloth) as f64 / spots::ENOUGH as f64,
            colour: cloth.usualness(),
            oddness: model.oddness(),
            area: (quad::area(inside) / raster.size.element_product()).max(1e-3),
        })
    }

    /// How well each side shows. Where a rail is of the cloth's colour, the nose stands in for the
    /// hem. A side out of the picture speaks neither for the model nor much against it.
    fn sides(&self) -> [f64; 4] {
        [0, 1, 2, 3].map(|side| self.hems[side].unwrap_or(0.35).max(0.4 * self.noses[side]))
    }

    fn mean_side(&self) -> f64 {
        self.sides().iter().sum::<f64>() / 4.0
    }

    fn worst_side(&self) -> f64 {
        self.sides().into_iter().fold(1.0, f64::min)
    }

    /// The mean over the three clearest sides, since the nearest cushion often hides its own nose.
    fn nose(&self) -> f64 {
        (self.noses.iter().sum::<f64>() - self.noses.into_iter().fold(1.0, f64::min)) / 3.0
    }

    /// The figure by which models are ranked. Of two sound tables, the larger is the one meant.
    pub(super) fn score(&self) -> f64 {
        2.0 * self.mean_side()
            + self.worst_side()
            + 2.0 * self.bed
            + 1.5 * self.nose()
            + self.pockets
            + self.balls
            + self.colour
            - 0.06 * self.oddness
            + 0.3 * libm::log(self.area)
    }

    /// How sure it is that this is a table with the right corners, from 0 to 1. A door or a rug has
    /// straight edges and an even colour too, so cushions, pockets or balls must show as well.
    pub(super) fn sure(&self) -> f64 {
        let outline = ramp(self.mean_side(), 0.35, 0.75).min(ramp(self.worst_side(), -0.2, 0.5));
        let furniture = self.nose() + 0.6 * (self.pockets + self.balls) + 0.4 * self.colour;
        let sure = outline
            * ramp(self.bed, 0.3, 0.62)
            * ramp(furniture, 1.05, 1.65)
            * ramp(self.oddness, 40.0, 15.0);
        // A cluttered room has so many outlines that one will pass every test narrowly.
        let sure = sure * ramp(self.score(), 4.4, 5.9);
        if !self.hems.contains(&None) {
            return sure;
        }
        // A table that does not fit into the picture fills much of it, and so shows its noses.
        SIDE_UNSEEN * sure * ramp(self.area, 0.05, 0.14) * ramp(self.nose(), 0.1, 0.35)
    }
}

/// How clearly a side shows a nose. A cushion's top is even, so brightness that only goes on rising
/// toward the hem, as it does at any blurred edge, does not count.
fn nose(profiles: &[&Profile]) -> f64 {
    let rise = nose_rise(profiles);
    let on_top = (mean_rise(profiles, -0.5) * rise.signum()).clamp(0.0, rise.abs());
    nose_evidence(rise - on_top.copysign(rise))
}

/// Rises from 0 at `none` to 1 at `full`.
pub(super) fn ramp(value: f64, none: f64, full: f64) -> f64 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}

/// The cloth of the model's bed, if enough of the bed is in the picture.
pub(super) fn cloth_of(model: &Model, raster: &Raster) -> Option<Cloth> {
    let seen: Vec<Vec3> = bed(model, raster).into_iter().flatten().collect();
    cloth::median(&seen).filter(|_| seen.len() > BED_GRID * BED_GRID / 2).map(Cloth::of)
}

/// The colours of the bed, in rows across the table.
fn bed(model: &Model, raster: &Raster) -> Vec<Option<Vec3>> {
    let camera = model.camera();
    let sample = |index: usize| {
        let cell = DVec2::new((index % BED_GRID) as f64, (index / BED_GRID) as f64) + 0.5;
        let place = (cell * DVec2::new(2.0, 1.0) / BED_GRID as f64 - 1.0) * model.half_size;
        // At half the noses' height, neither the near cushion nor the far one is in the way.
        let pixel = camera.project(DVec3::new(place.x, model.nose_height / 2.0, place.y))?;
        // A sample at the corner of four pixels averages their noise.
        raster.sample(pixel.round())
    };
    (0..2 * BED_GRID * BED_GRID).map(sample).collect()
}

/// The share of the bed that is of the cloth's colour and runs on smoothly along the table.
fn evenness(bed: &[Option<Vec3>], cloth: &Cloth) -> f64 {
    let pairs = bed.iter().zip(&bed[BED_GRID..]).filter_map(|(&here, &next)| here.zip(next));
    let shares: Vec<f64> = pairs
        .map(|(here, next)| {
            let contrast = f64::from(cloth::contrast(here, next) / EVEN);
            ramp(f64::from(cloth.in_any_light().likeness(here)), 0.1, 0.5)
                * ramp(contrast, 2.0, 0.7)
        })
        .collect();
    shares.iter().sum::<f64>() / shares.len().max(1) as f64
}
