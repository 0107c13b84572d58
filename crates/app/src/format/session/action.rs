//! A stored stroke or action. Balls are indices and angles radians, since degrees would lose a bit.

use cueframe_game_logic::{Action, Call, Choice, Play};
use cueframe_physics::{Stroke, Tip};
use serde_json::{Value, json};

use super::{index, optional};
use crate::format::json::Field;
use crate::format::problem::Problem;
use crate::session::Position;

const PLAIN_CALLS: [(Call, &str); 2] = [(Call::Safety, "safety"), (Call::PushOut, "push-out")];

pub(super) fn stroke_json(stroke: Stroke) -> Value {
    json!({
        "ball": stroke.ball(),
        "speed": stroke.speed(),
        "azimuth_rad": stroke.azimuth(),
        "elevation_rad": stroke.elevation(),
        "tip": [stroke.tip().side(), stroke.tip().height()],
    })
}

pub(super) fn read_stroke(object: Field, position: &Position) -> Result<Stroke, Problem> {
    let [ball, speed, azimuth, elevation, tip] =
        object.fields(["ball", "speed", "azimuth_rad", "elevation_rad", "tip"])?;
    let ball = index(ball.required()?, "ball", position.balls().len())?;
    let level = Stroke::new(ball, speed.required()?.number()?, azimuth.required()?.number()?);
    let raised = level.map_err(|it| speed.problem(it))?.with_elevation(elevation.number_or(0.0)?);
    let [side, height] = optional(tip, |tip| tip.numbers("[side, height]"))?.unwrap_or_default();
    let offset = Tip::new(side, height).map_err(|error| tip.problem(error))?;
    Ok(raised.map_err(|error| elevation.problem(error))?.with_tip(offset))
}

pub(super) fn action_json(action: Action) -> Value {
    match action {
        Action::Play(play) if play == Play::new(play.stroke) => {
            json!({"stroke": stroke_json(play.stroke)})
        }
        Action::Play(play) => json!({"play": {
            "stroke": stroke_json(play.stroke),
            "place": play.place.map(|place| place.to_array()),
            "call": play.call.map(call_json),
        }}),
        Action::Choose(choice) => json!({"choice": choice.name()}),
        // The reader refuses this, which is better than losing an action unnoticed.
        _ => "unknown".into(),
    }
}

pub(super) fn read_action(object: Field, position: &Position) -> Result<Action, Problem> {
    match object.fields(["stroke", "play", "choice"])?.map(|slot| slot.optional()) {
        [Some(stroke), None, None] => {
            read_stroke(stroke, position).map(Play::new).map(Action::Play)
        }
        [None, Some(play), None] => read_play(play, position).map(Action::Play),
        [None, None, Some(name)] => {
            name.choice("choice", Choice::ALL, Choice::name).map(Action::Choose)
        }
        _ => Err(object.problem("an action is one of `stroke`, `play` and `choice`")),
    }
}

fn read_play(object: Field, position: &Position) -> Result<Play, Problem> {
    let [stroke, place, call] = object.fields(["stroke", "place", "call"])?;
    let mut play = Play::new(read_stroke(stroke.required()?, position)?);
    play.place = optional(place, |place| place.numbers("[x, z]"))?.map(Into::into);
    play.call = optional(call, |call| read_call(call, position))?;
    Ok(play)
}

fn call_json(call: Call) -> Value {
    if let Call::Pot { ball, pocket } = call {
        json!({"ball": ball, "pocket": pocket})
    } else if let Call::Nominate(ball) = call {
        json!({"ball": ball})
    } else {
        PLAIN_CALLS.iter().find(|plain| plain.0 == call).map_or("unknown", |plain| plain.1).into()
    }
}

fn read_call(field: Field, position: &Position) -> Result<Call, Problem> {
    if field.as_text().is_some() {
        return field.choice("call", &PLAIN_CALLS, |plain| plain.1).map(|plain| plain.0);
    }
    let [ball, pocket] = field.fields(["ball", "pocket"])?;
    let ball = index(ball.required()?, "ball", position.balls().len())?;
    let pockets = position.venue().table().pockets().len();
    let pocket = optional(pocket, |pocket| index(pocket, "pocket", pockets))?;
    Ok(pocket.map_or(Call::Nominate(ball), |pocket| Call::Pot { ball, pocket }))
}
