//! Looks for pockets where a model has them. Those of the sides tell which sides are the long ones.

use glam::{DVec2, DVec3, Vec3};

use super::cloth::{self, Cloth};
use super::evidence::ramp;
use super::model::{Model, Ring};
use super::raster::Raster;

/// A side is compared with itself at these distances outside the nose, in cushion widths.
const DEPTHS: [f64; 5] = [0.3, 0.7, 1.25, 1.6, 2.0];
/// These distances along a side from a pocket's middle, in cushion widths, are within its mouth.
const MOUTH: [f64; 3] = [-0.4, 0.0, 0.4];
/// These are on the cushions to either side.
const FLANKS: [f64; 4] = [-4.0, -2.8, 2.8, 4.0];

/// How well the pockets that show agree with the model's, from 0 to 1.
pub(super) fn evidence(model: &Model, raster: &Raster, cloth: &Cloth) -> f64 {
    let corners = mean((0..4).filter_map(|corner| corner_hole(model, raster, cloth, corner)));
    let sides = side_pockets(model, raster);
    if model.has_pockets { (0.4 * corners + 0.6 * sides).max(0.0) } else { 0.5 * (1.0 - corners) }
}

/// How much oddness of a model its side pockets make up for, in squared standard deviations.
pub(super) fn advantage(model: &Model, raster: &Raster) -> f64 {
    const CLEAR_POCKETS: f64 = 12.0;
    if model.has_pockets { CLEAR_POCKETS * side_pockets(model, raster) } else { 0.0 }
}

/// The pixel at which a long side's pocket crosses the hem, if one shows near where it should.
pub(super) fn side_pocket(model: &Model, raster: &Raster, side: usize) -> Option<DVec2> {
    let places = (-8..=8).map(|step| f64::from(step) * model.cushion_width() / 4.0);
    let weigh =
        |along: f64| Some(DVec2::new(along, 1.0) * gap(model, raster, side, along)?.powi(2));
    let [moment, weight] = places.filter_map(weigh).sum::<DVec2>().to_array();
    let hems = model.ring(Ring::Hem);
    let [from, to] = [hems[side], hems[(side + 1) % 4]];
    let pocket = from.midpoint(to) + (to - from).normalize() * (moment / weight);
    model.camera().project(pocket).filter(|_| model.has_pockets && weight > 1.0)
}

/// How clearly the middles of the long sides are broken and those of the ends are not, from −1 to 1.
fn side_pockets(model: &Model, raster: &Raster) -> f64 {
    /// A ball or a player can break an end too, so that counts for less.
    const BROKEN_END: f64 = 0.6;
    let broken = |sides: [usize; 2]| {
        mean(sides.into_iter().filter_map(|side| gap(model, raster, side, 0.0)))
    };
    broken([1, 3]) - BROKEN_END * broken([0, 2])
}

/// How clearly a side is broken `along` metres past its middle, if that is in the picture.
fn gap(model: &Model, raster: &Raster, side: usize, along: f64) -> Option<f64> {
    let camera = model.camera();
    let noses = model.ring(Ring::Nose);
    let [from, to] = [noses[side], noses[(side + 1) % 4]];
    let direction = (to - from).normalize();
    let colour = |past: f64, depth: f64| -> Option<Vec3> {
        let offset = (direction * past + DVec3::Y.cross(direction) * depth) * model.cushion_width();
        raster.sample(camera.project(from.midpoint(to) + direction * along + offset)?)
    };
    let mut contrasts = Vec::new();
    for depth in DEPTHS {
        let flanks: Vec<Vec3> = FLANKS.iter().filter_map(|&past| colour(past, depth)).collect();
        let mouth = MOUTH.iter().filter_map(|&past| colour(past, depth));
        let least = |hole| flanks.iter().map(|&by| cloth::contrast(hole, by)).reduce(f32::min);
        contrasts.extend(mouth.filter_map(least).map(|least| ramp(f64::from(least), 0.05, 0.3)));
    }
    (contrasts.len() > DEPTHS.len()).then(|| ramp(mean(contrasts.into_iter()), 0.05, 0.5))
}

/// How clearly there is no cloth where two cushions would meet, if that is in the picture.
fn corner_hole(model: &Model, raster: &Raster, cloth: &Cloth, corner: usize) -> Option<f64> {
    let camera = model.camera();
    let [nose, hem] = [Ring::Nose, Ring::Hem].map(|ring| model.ring(ring)[corner]);
    let mut likeness = 0.0;
    for part in [0.3, 0.5, 0.7] {
        likeness += cloth.likeness(raster.sample(camera.project(nose.lerp(hem, part))?)?) / 3.0;
    }
    Some(ramp(f64::from(likeness), 0.8, 0.3))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}
