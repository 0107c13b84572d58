//! Moves a rough model onto the hems and noses that the picture shows.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::cloth::Cloth;
use super::model::{Model, Ring};
use super::pockets;
use super::raster::Raster;
use super::section::{self, REACH};
use super::stations::{Profile, Reach, stations};

/// The error of one mark, in pixels. An edge is placed to half a pixel, but the marks of a side err
/// together, so its forty count as about four.
const MARK_ERROR: f64 = 1.5;
/// A fainter hem than this is no mark.
const MIN_HEM: f64 = 0.1;
/// A side whose mean step in brightness at the nose is less than this shows no nose.
const MIN_NOSE: f64 = 0.012;
const FIT_STEPS: usize = 6;

/// A pixel that lies on a line of the table.
struct Mark {
    pixel: DVec2,
    on: Landmark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Landmark {
    /// One side of a ring.
    Side(Ring, usize),
    /// The line from one side pocket to the other.
    Middle,
}

/// Follows the hems alone, which straightens an outline and finds how much the lens bends it.
pub(super) fn follow_hems(model: &mut Model, raster: &Raster, cloth: &Cloth) {
    let profiles = profiles(model, raster, cloth, Reach { inside: 0.5, ..Reach::CUSHION });
    fit(model, raster, hem_marks(&profiles, |top| 0.4 * top + 3.0), 2.0);
}

/// Finds the cushions' width and which edges are the hems, and then fits noses and hems together.
pub(super) fn follow_cushions(model: &mut Model, raster: &Raster, cloth: &Cloth) {
    let wide = profiles(model, raster, cloth, REACH);
    let section = section::section(&wide);
    let marks = wide.iter().flat_map(|&Profile { station, .. }| {
        let hem = section.shifts[station.side];
        [(Ring::Hem, hem), (Ring::Nose, hem - section.width)].map(|(ring, offset)| Mark {
            pixel: station.at(offset * station.top),
            on: Landmark::Side(ring, station.side),
        })
    });
    fit(model, raster, marks.step_by(3).collect(), f64::INFINITY);
    follow_both(model, raster, cloth, &[1.5, 1.0]);
}

/// Goes on fitting noses and hems, since a side that began askew comes in only a part at a time.
pub(super) fn settle(model: &mut Model, raster: &Raster, cloth: &Cloth) {
    follow_both(model, raster, cloth, &[3.0, 2.0, 1.5, 1.0]);
}

/// Marks the noses and hems and fits them, once for each of `tolerances` in pixels.
fn follow_both(model: &mut Model, raster: &Raster, cloth: &Cloth, tolerances: &[f64]) {
    for &tolerance in tolerances {
        let near = profiles(model, raster, cloth, Reach::CUSHION);
        // On a far cushion the nose is a sharp edge only a few pixels from the hem.
        let window = |top: f64| (tolerance * (0.15 * top + 1.5)).min(0.4 * top).max(0.8);
        let mut marks = hem_marks(&near, window);
        marks.extend((0..4).flat_map(|side| nose_marks(&section::of_side(&near, side))));
        fit(model, raster, marks, tolerance);
    }
}

/// Reads every station.
pub(super) fn profiles(
    model: &Model,
    raster: &Raster,
    cloth: &Cloth,
    reach: Reach,
) -> Vec<Profile> {
    let read = |station| Profile::read(raster, cloth, station, reach);
    stations(model, raster).into_iter().filter_map(read).collect()
}

/// The hems within a window of pixels, which depends on how wide the cushion's top looks.
fn hem_marks(profiles: &[Profile], window: impl Fn(f64) -> f64) -> Vec<Mark> {
    let mark = |profile: &Profile| {
        let station = profile.station;
        let (offset, _) = profile.hem(window(station.top)).filter(|hem| hem.1 > MIN_HEM)?;
        Some(Mark { pixel: station.at(offset), on: Landmark::Side(Ring::Hem, station.side) })
    };
    profiles.iter().filter_map(mark).collect()
}

/// The noses of one side, if it shows any.
fn nose_marks(profiles: &[&Profile]) -> Vec<Mark> {
    let rise = nose_rise(profiles);
    let mark = |profile: &&Profile| {
        let station = profile.station;
        let found = profile.nose(0.2 * station.top + 0.75, rise.signum() as f32);
        let (offset, _) = found.filter(|nose| nose.1 > MIN_NOSE && rise.abs() > MIN_NOSE)?;
        Some(Mark { pixel: station.at(offset), on: Landmark::Side(Ring::Nose, station.side) })
    };
    profiles.iter().filter_map(mark).collect()
}

/// The mean rise in brightness along one side, where it best shows a nose near the expected one.
pub(super) fn nose_rise(profiles: &[&Profile]) -> f64 {
    let rises = [-1.14, -1.07, -1.0, -0.93, -0.86].map(|at| section::mean_rise(profiles, at));
    let evidence = section::nose_evidence;
    rises.into_iter().max_by(|&a, &b| evidence(a).total_cmp(&evidence(b))).unwrap_or_default()
}

/// Fits the model to marks. One that is more than `tolerance` pixels off soon stops pulling.
fn fit(model: &mut Model, raster: &Raster, mut marks: Vec<Mark>, tolerance: f64) {
    // A pocket is placed less well than an edge, so it is used only in place of a missing end.
    let is_missing = |end| marks.iter().all(|mark| mark.on != Landmark::Side(Ring::Hem, end));
    if is_missing(0) || is_missing(2) {
        let pockets = [1, 3].map(|side| pockets::side_pocket(model, raster, side));
        marks.extend(
            pockets.into_iter().flatten().map(|pixel| Mark { pixel, on: Landmark::Middle }),
        );
    }
    model.fit(FIT_STEPS, |model, into| {
        let camera = model.camera();
        // A line is seen along the plane through it and the lens.
        let plane = |from: DVec3, to: DVec3| {
            let normal = camera.view(from).cross(camera.view(to));
            normal / normal.xy().length()
        };
        let sides = |ring: [DVec3; 4]| [0, 1, 2, 3].map(|at| plane(ring[at], ring[(at + 1) % 4]));
        let hem = model.ring(Ring::Hem);
        let hems = sides(hem);
        let noses = sides(model.ring(Ring::Nose));
        let middle = plane(hem[0].with_z(0.0), hem[1].with_z(0.0));
        into.extend(marks.iter().map(|mark| {
            let (plane, tolerance) = match mark.on {
                Landmark::Side(Ring::Nose, side) => (noses[side], tolerance),
                Landmark::Side(Ring::Hem, side) => (hems[side], tolerance),
                Landmark::Middle => (middle, f64::INFINITY),
            };
            let miss = plane.dot(camera.sight(mark.pixel));
            miss / (MARK_ERROR * (1.0 + (miss / tolerance).powi(2)).sqrt())
        }));
    });
}
