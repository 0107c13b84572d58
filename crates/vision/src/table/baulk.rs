//! Tells a table's ends apart by the line drawn across one of them: the baulk line or head string.

use glam::DVec3;

use super::model::Model;
use super::raster::Raster;

/// The line is sought between these parts of the way from the middle to an end. A head string is at
/// 0.5, and a baulk line at about 0.6.
const PLACES: (f64, f64) = (0.46, 0.66);
/// How many places are tried, which puts them some 2 mm apart.
const STEPS: u32 = 140;
/// At how many points across the table each is read.
const POINTS: u32 = 21;
/// The cloth beside the line is read this many pixels away.
const BESIDE: f64 = 2.5;
/// A line must differ from the cloth by this part of its brightness.
const MIN_CONTRAST: f32 = 0.008;
/// It must also be this many times clearer than anything at the other end, where there is only noise.
const MIN_LEAD: f32 = 2.5;

/// The sign of z at the end that has a line across it, if just one has.
pub(super) fn marked_end(model: &Model, raster: &Raster) -> Option<f64> {
    let [minus, plus] = [-1.0, 1.0].map(|end| {
        let part = |step| PLACES.0 + (PLACES.1 - PLACES.0) * f64::from(step) / f64::from(STEPS);
        let lines = (0..STEPS).filter_map(|step| line(model, raster, end * part(step)));
        lines.fold(0.0, f32::max)
    });
    let is_clear = minus.max(plus) > MIN_CONTRAST.max(MIN_LEAD * minus.min(plus));
    is_clear.then_some(if plus > minus { 1.0 } else { -1.0 })
}

/// The median contrast of a thin line across the table, `part` of the way from the middle to +Z.
fn line(model: &Model, raster: &Raster, part: f64) -> Option<f32> {
    let camera = model.camera();
    let contrast = |index: u32| {
        let across = 0.85 * (2.0 * f64::from(index) / f64::from(POINTS - 1) - 1.0);
        let point = DVec3::new(across * model.half_size.x, 0.0, part * model.half_size.y);
        let pixel = camera.project(point)?;
        let aside = (camera.project(point + DVec3::X * 1e-3)? - pixel).try_normalize()?.perp();
        let light = |by: f64| Some(raster.sample(pixel + aside * by)?.element_sum() + 1.0);
        let on_line = light(0.0)?;
        let [before, after] = [light(-BESIDE)?, light(BESIDE)?];
        // A line is lighter or darker than both its sides, and the edge of a shadow is neither.
        Some((on_line - on_line.clamp(before.min(after), before.max(after))) / on_line)
    };
    let mut contrasts: Vec<f32> = (0..POINTS).filter_map(contrast).collect();
    contrasts.sort_by(f32::total_cmp);
    (2 * contrasts.len() > POINTS as usize).then(|| contrasts[contrasts.len() / 2].abs())
}
