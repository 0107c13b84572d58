//! The `shot` of a scene.

use cueframe_physics::{Stroke, Tip};

use super::balls::{BallId, read_name};
use crate::format::json::Field;
use crate::format::problem::{Problem, advice, quoted};

pub(super) fn read(object: Field, ids: &[BallId]) -> Result<Stroke, Problem> {
    let [ball, speed, azimuth, elevation, tip] =
        object.fields(["ball", "speed", "azimuth", "elevation", "tip"])?;
    let ball = find_ball(ball.required()?, ids)?;
    // Whole turns go first, while they can go exactly.
    let azimuth = (azimuth.required()?.number()? % 360.0).to_radians();
    let stroke = Stroke::new(ball, speed.required()?.number()?, azimuth);
    let mut stroke = stroke.map_err(|error| speed.problem(error))?;
    if let Some(field) = elevation.optional() {
        let raised = stroke.with_elevation(field.number()?.to_radians());
        stroke = raised.map_err(|error| field.problem(error))?;
    }
    if let Some(field) = tip.optional() {
        let [side, height] = field.numbers("[side, height]")?;
        stroke = stroke.with_tip(Tip::new(side, height).map_err(|error| field.problem(error))?);
    }
    Ok(stroke)
}

fn find_ball(field: Field, ids: &[BallId]) -> Result<usize, Problem> {
    let name = read_name(field)?;
    ids.iter().position(|id| id.name == name).ok_or_else(|| {
        let names: Vec<&str> = ids.iter().map(|id| id.name.as_ref()).collect();
        field.problem(format_args!("no ball {}; {}", quoted(&name), advice(&name, &names)))
    })
}
