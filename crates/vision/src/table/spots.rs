//! Counts the spots of a ball's size on a model's bed. They only vouch for the table; the balls
//! themselves are found later, and with more care.

use glam::{DVec2, DVec3};

use super::cloth::Cloth;
use super::model::Model;
use super::raster::Raster;

/// A ball's radius in cushion widths, which is about the same on tables of every size.
const RADIUS: f64 = 0.55;
/// The bed is probed this many radii apart, so that no ball slips between the probes.
const SPACING: f64 = 1.1;
/// A smaller spot than this, in pixels of radius, could be noise.
const MIN_PIXELS: f64 = 1.5;
/// More spots than this prove nothing more.
pub(super) const ENOUGH: usize = 3;

/// How many spots lie clear of the cushions with cloth round them, up to [`ENOUGH`].
pub(super) fn count(model: &Model, raster: &Raster, cloth: &Cloth) -> usize {
    let camera = model.camera();
    // A wild width must not make the grid endless.
    let radius = (RADIUS * model.cushion_width()).max(model.half_size.x / 50.0);
    let step = SPACING * radius;
    let reach = ((model.half_size - 2.0 * radius) / step).to_array().map(|steps| steps as i32);
    let is_cloth = |pixel: DVec2| raster.sample(pixel).map(|colour| cloth.likeness(colour) > 0.4);
    let round = |pixel: DVec2, distance: f64, wanted: bool| {
        let eighth = |turn: u8| DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_4);
        (0..8).filter(|&turn| is_cloth(pixel + eighth(turn) * distance) == Some(wanted)).count()
    };
    let mut spots: Vec<DVec2> = Vec::new();
    for along in -reach[1]..=reach[1] {
        for across in -reach[0]..=reach[0] {
            let centre = DVec3::new(f64::from(across) * step, radius, f64::from(along) * step);
            let Some((pixel, size)) =
                camera.project(centre).zip(camera.apparent_radius(centre, radius))
            else {
                continue;
            };
            if size > MIN_PIXELS
                && is_cloth(pixel) == Some(false)
                && round(pixel, 0.45 * size, false) >= 6
                && round(pixel, 1.9 * size, true) >= 6
                && spots.iter().all(|spot| spot.distance(pixel) > 2.5 * size)
            {
                spots.push(pixel);
                if spots.len() == ENOUGH {
                    return ENOUGH;
                }
            }
        }
    }
    spots.len()
}
