//! The answers of `fit` and `calibrate`, one line of JSON each.

use std::io;

use cueframe_physics::{Ball, Parameter, Params, Stroke};
use glam::DVec3;

use super::TrackedShot;
use crate::calibrate::{Calibration, Fit, Residual, Score};
use crate::format::output::Output;

/// A scene that replays `fit` wherever it is saved, with a report in its `fit` field.
/// `words` describe the nearest stroke.
pub(crate) fn scene(
    out: &mut Output,
    shot: &TrackedShot,
    fit: &Fit,
    words: &str,
) -> io::Result<()> {
    out.raw("{\"id\":").id(shot.id.as_deref()).raw(",\"table\":").raw(&shot.table.base_json());
    let base = shot.table.base();
    let params = shot.engine.params();
    if base.params(None).ok().as_ref() != Some(params) {
        out.raw(",\"physics\":{\"model\":").text(params.model().name()).raw(",");
        parameters(out, params, Parameter::ALL).raw("}");
    }
    out.raw(",\"balls\":").list(fit.balls.iter().zip(&shot.names), |out, (ball, name)| {
        let Ball { spec, state, .. } = ball;
        out.raw("{\"id\":")
            .text(name)
            .raw(",\"pos\":")
            .numbers([state.position.x, state.position.z]);
        if state.velocity != DVec3::ZERO {
            out.raw(",\"vel\":").numbers(state.velocity.to_array());
            out.raw(",\"spin\":").numbers(state.spin.to_array());
        }
        if *spec != base.ball() {
            out.raw(",\"radius\":").number(spec.radius()).raw(",\"mass\":").number(spec.mass());
        }
        out.raw("}");
        Ok(())
    })?;
    if let Some(stroke) = &fit.stroke {
        cue(out.raw(",\"shot\":"), stroke, &shot.names);
    }
    residual(out.raw(",\"fit\":{"), fit.residual)
        .raw(",\"points\":")
        .count(fit.residual.points as u64);
    out.raw(",\"start\":").number(shot.tracks.start());
    if let Some((stroke, misses)) = &fit.nearest_stroke {
        out.raw(",\"stroke\":{\"words\":").text(words).raw(",");
        cue(residual(out, *misses).raw(",\"shot\":"), stroke, &shot.names);
        out.raw("}");
    }
    out.raw("}}\n");
    Ok(())
}

/// `free` are the parameters that were fitted, and `file` the table file that now holds them.
pub(crate) fn calibration(out: &mut Output, file: &str, found: &Calibration, free: &[Parameter]) {
    scores(out.raw("{\"table\":").text(file).raw(",\"used\":"), Some(found.on_used));
    scores(out.raw(",\"held_out\":"), found.on_held_out);
    parameters(out.raw(",\"physics\":{"), &found.params, free).raw("}}\n");
}

fn scores(out: &mut Output, scores: Option<[Score; 2]>) {
    let Some([before, after]) = scores else {
        out.raw("null");
        return;
    };
    out.raw("{\"shots\":").count(before.shots as u64);
    for (key, score) in [(",\"before\":", before), (",\"after\":", after)] {
        out.raw(key).raw("{\"median_mm\":").number(millimetres(score.median));
        out.raw(",\"p90_mm\":").number(millimetres(score.tail)).raw("}");
    }
    out.raw("}");
}

fn parameters<'o, 'a>(
    out: &'o mut Output<'a>,
    params: &Params,
    listed: &[Parameter],
) -> &'o mut Output<'a> {
    for (index, &parameter) in listed.iter().enumerate() {
        out.raw(if index == 0 { "" } else { "," }).text(parameter.name());
        out.raw(":").number(params.get(parameter));
    }
    out
}

fn cue(out: &mut Output, stroke: &Stroke, names: &[String]) {
    out.raw("{\"ball\":").text(&names[stroke.ball()]).raw(",\"speed\":").number(stroke.speed());
    out.raw(",\"azimuth\":").number(libm::remainder(stroke.azimuth().to_degrees(), 360.0));
    out.raw(",\"elevation\":").number(stroke.elevation().to_degrees());
    out.raw(",\"tip\":").numbers([stroke.tip().side(), stroke.tip().height()]).raw("}");
}

fn residual<'o, 'a>(out: &'o mut Output<'a>, residual: Residual) -> &'o mut Output<'a> {
    out.raw("\"mean_mm\":").number(millimetres(residual.mean));
    out.raw(",\"worst_mm\":").number(millimetres(residual.worst))
}

/// To the hundredth, which is finer than any camera.
fn millimetres(metres: f64) -> f64 {
    (1e5 * metres).round() / 100.0
}
