//! A stored position: any balls at all, with the rules asked for and the game's progress.

use std::sync::Arc;

use cueframe_game_logic::{BallKind, GameState, HouseRules};
use cueframe_physics::{Ball, BallState, Balls};
use glam::DVec3;
use serde_json::{Value, json};

use super::{index, is_blank, optional, whole};
use crate::format::game::house::{HouseJson, read_house};
use crate::format::game::state::{StateJson, read_progress};
use crate::format::json::{Field, Slot};
use crate::format::problem::Problem;
use crate::format::scene::point;
use crate::format::table::read_ball_spec;
use crate::session::{Position, Venue};

pub(super) fn position_json(position: &Position) -> Value {
    let mut object = state_json(position.state(), position.venue());
    for (ball, name) in position.names().iter().enumerate() {
        if *name != position.state().name(ball) {
            object["balls"][ball]["name"] = name.as_str().into();
        }
    }
    object["cue_ball"] = position.cue_ball().into();
    object["house"] = json!(position.house().map(HouseJson::of));
    object
}

pub(super) fn read_position(object: Field, venue: &Arc<Venue>) -> Result<Position, Problem> {
    let [balls, progress, cue_ball, house] =
        object.fields(["balls", "progress", "cue_ball", "house"])?;
    let (state, names) = read_balls_and_progress(balls, progress, venue)?;
    if names.is_empty() {
        return Err(balls.problem("there must be a ball to strike"));
    }
    let cue_ball = optional(cue_ball, |ball| index(ball, "ball", names.len()))?.unwrap_or(0);
    let house = optional(house, read_house_object)?;
    Ok(Position::new(Arc::clone(venue), house, state, names, cue_ball))
}

pub(super) fn read_house_object(object: Field) -> Result<HouseRules, Problem> {
    let [game, options] = object.fields(["game", "options"])?;
    read_house(game.required()?, options)
}

pub(super) fn state_json(state: &GameState, venue: &Venue) -> Value {
    let usual = venue.spec.ball();
    let ball = |(index, Ball { spec, state: motion, .. }): (usize, &Ball)| {
        let mut ball =
            json!({"kind": state.kinds[index].name(), "pos": motion.position.to_array()});
        if state.serials[index] > 0 {
            ball["serial"] = state.serials[index].into();
        }
        for (key, vector) in [("vel", motion.velocity), ("spin", motion.spin)] {
            if !is_blank(vector) {
                ball[key] = vector.to_array().into();
            }
        }
        if *spec != usual {
            (ball["radius"], ball["mass"]) = (spec.radius().into(), spec.mass().into());
        }
        ball
    };
    let mut progress = json!(StateJson::of(state, usual));
    if let Some(fields) = progress.as_object_mut() {
        fields.retain(|key, value| key != "balls" && !value.is_null());
    }
    json!({"balls": state.balls.iter().enumerate().map(ball).collect::<Value>(), "progress": progress})
}

/// A state that is well formed. Whether any rules can play it is for the caller to ask.
pub(super) fn read_state(object: Field, venue: &Venue) -> Result<GameState, Problem> {
    let [balls, progress] = object.fields(["balls", "progress"])?;
    Ok(read_balls_and_progress(balls, progress, venue)?.0)
}

fn read_balls_and_progress(
    balls: Slot,
    progress: Slot,
    venue: &Venue,
) -> Result<(GameState, Vec<String>), Problem> {
    let (list, most) = (balls.required()?, Position::MOST_BALLS);
    if list.items()?.count() > most {
        return Err(list.expected(&format!("at most {most} balls")));
    }
    let all_kinds: Vec<BallKind> = BallKind::all().collect();
    let (mut balls, mut kinds, mut serials, mut given) = (vec![], vec![], vec![], vec![]);
    for item in list.items()? {
        let [kind, serial, name, pos, vel, spin, radius, mass] =
            item.fields(["kind", "serial", "name", "pos", "vel", "spin", "radius", "mass"])?;
        let vector = |slot| optional(slot, point).map(|vector| vector.unwrap_or(DVec3::ZERO));
        let state = BallState::new(point(pos.required()?)?, vector(vel)?, vector(spin)?);
        balls.push(Ball::new(read_ball_spec(venue.spec.ball(), radius, mass)?, state));
        kinds.push(kind.required()?.choice("kind of ball", &all_kinds, BallKind::name)?);
        let number = u8::try_from(optional(serial, whole)?.unwrap_or(0));
        serials.push(number.map_err(|_| serial.problem("it must be at most 255"))?);
        given.push(optional(name, Field::name)?);
    }
    let balls = Balls::new(venue.table(), balls).map_err(|error| {
        let ball = error.ball().and_then(|ball| list.items().ok()?.nth(ball));
        ball.unwrap_or(list).problem(error)
    })?;
    let mut state = GameState::new(balls, kinds);
    state.serials = serials;
    if let Some(progress) = progress.optional() {
        state = read_progress(progress, state, venue.table(), venue.spec.ball())?;
    }
    let named = given.into_iter().enumerate();
    let names =
        named.map(|(ball, name)| name.map_or_else(|| state.name(ball), Into::into)).collect();
    Ok((state, names))
}
