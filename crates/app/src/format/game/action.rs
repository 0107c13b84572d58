//! An action: a stroke with its place and call, or a choice.

use cueframe_game_logic::{Action, ActionError, Call, Choice, Game, GameState, Play};
use cueframe_physics::{Stroke, Tip};
use serde::Serialize;
use serde_json::{Value, json};

use super::{degrees, read_name, read_whole};
use crate::format::json::{Field, Slot};
use crate::format::problem::{Problem, advice, quoted};

const PLAIN_CALLS: [Call; 2] = [Call::Safety, Call::PushOut];

#[derive(Serialize, Default)]
pub(crate) struct ActionJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shot: Option<StrokeJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<&'static str>,
}

/// As a scene's `shot`.
#[derive(Serialize)]
pub(super) struct StrokeJson {
    ball: Value,
    speed: f64,
    azimuth: f64,
    elevation: f64,
    tip: [f64; 2],
}

impl ActionJson {
    /// An action taken in `state`.
    pub(crate) fn of(action: &Action, state: &GameState) -> Self {
        let choice = if let Action::Choose(choice) = action { Some(choice.name()) } else { None };
        let play = action.play().map(|play| Self::of_play(&play, &|ball| state.name(ball).into()));
        Self { choice, ..play.unwrap_or_default() }
    }

    /// `id` gives each ball's id.
    pub(super) fn of_play(play: &Play, id: &dyn Fn(usize) -> Value) -> Self {
        let stroke = play.stroke;
        let call = |call| match call {
            Call::Pot { ball, pocket } => json!({"ball": id(ball), "pocket": pocket}),
            Call::Nominate(ball) => json!({"ball": id(ball)}),
            Call::Safety | Call::PushOut => plain_name(call).into(),
            _ => Value::Null,
        };
        Self {
            shot: Some(StrokeJson {
                ball: id(stroke.ball()),
                speed: stroke.speed(),
                azimuth: degrees(stroke.azimuth()),
                elevation: degrees(stroke.elevation()),
                tip: [stroke.tip().side() + 0.0, stroke.tip().height() + 0.0],
            }),
            place: play.place.map(|place| place.to_array()),
            call: play.call.map(call),
            choice: None,
        }
    }
}

/// An action for `game`, well formed. Whether it is legal is for the game to say; see [`blame`].
pub(crate) fn read_action(object: Field, game: &Game) -> Result<Action, Problem> {
    let [shot, place, call, choice] = object.fields(["shot", "place", "call", "choice"])?;
    if let Some(choice) = choice.optional() {
        if let Some(extra) = [shot, place, call].into_iter().find_map(Slot::optional) {
            return Err(extra.problem("a `choice` is an action by itself"));
        }
        return read_name(choice, Choice::ALL, Choice::name).map(Action::Choose);
    }
    let mut play = Play::new(read_stroke(shot.required()?, game)?);
    play.place = place.optional().map(|place| place.numbers("[x, z]")).transpose()?.map(Into::into);
    play.call = call.optional().map(|call| read_call(call, game.state())).transpose()?;
    Ok(Action::Play(play))
}

/// Why `game` refused the action that was read from `object`, and what it would take.
pub(crate) fn blame(object: Field, game: &Game, error: ActionError) -> Problem {
    let (state, turn) = (game.state(), game.turn());
    let listed =
        |names: Vec<String>| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    let choices =
        listed(turn.iter().flat_map(|turn| &turn.choices).map(|it| it.name().into()).collect());
    let callable =
        listed(turn.iter().flat_map(|turn| &turn.callable).map(|&it| state.name(it)).collect());
    let (key, cause) = match error {
        ActionError::WrongBall { cue_ball, .. } => {
            ("shot", format!("the shooter's cue ball is {}", quoted(&state.name(cue_ball))))
        }
        ActionError::NotOffered(_) if choices.is_empty() => {
            ("choice", "no choice is on offer".into())
        }
        ActionError::ChoiceAwaited(_) | ActionError::NotOffered(_) => {
            ("choice", format!("{error}; the choices are {choices}"))
        }
        ActionError::PlaceTaken(ball) => {
            ("place", format!("ball {} is in the way", quoted(&state.name(ball))))
        }
        ActionError::OutsideHand => (
            "place",
            format!("{error}; its region is {}", quoted(state.hand.map_or("", |it| it.name()))),
        ),
        ActionError::NotInHand => ("place", error.to_string()),
        ActionError::BallNotCallable(_) => ("call", format!("{error}; these may: {callable}")),
        ActionError::CallNotAllowed | ActionError::NoSuchPocket(_) => ("call", error.to_string()),
        ActionError::GameOver => ("", error.to_string()),
        _ => ("", error.to_string()),
    };
    object.get(key).unwrap_or(object).problem(cause)
}

fn read_stroke(object: Field, game: &Game) -> Result<Stroke, Problem> {
    let [ball, speed, azimuth, elevation, tip] =
        object.fields(["ball", "speed", "azimuth", "elevation", "tip"])?;
    let named = ball.optional().map(|ball| find_ball(ball, game.state())).transpose()?;
    let ball = named.or_else(|| game.turn().map(|turn| turn.cue_ball)).unwrap_or_default();
    let azimuth = (azimuth.required()?.number()? % 360.0).to_radians();
    let level =
        Stroke::new(ball, speed.required()?.number()?, azimuth).map_err(|it| speed.problem(it))?;
    let raised = level.with_elevation(elevation.number_or(0.0)?.to_radians());
    let [side, height] =
        tip.optional().map_or(Ok([0.0; 2]), |tip| tip.numbers("[side, height]"))?;
    let offset = Tip::new(side, height).map_err(|error| tip.problem(error))?;
    Ok(raised.map_err(|error| elevation.problem(error))?.with_tip(offset))
}

fn read_call(field: Field, state: &GameState) -> Result<Call, Problem> {
    if field.as_text().is_some() {
        return read_name(field, &PLAIN_CALLS, plain_name);
    }
    let [ball, pocket] = field.fields(["ball", "pocket"])?;
    let ball = find_ball(ball.required()?, state)?;
    let pocket =
        pocket.optional().map(|pocket| read_whole(pocket, 0..=u8::MAX.into())).transpose()?;
    Ok(pocket.map_or(Call::Nominate(ball), |pocket| Call::Pot { ball, pocket: pocket as usize }))
}

fn plain_name(call: Call) -> &'static str {
    if call == Call::PushOut { "push-out" } else { "safety" }
}

fn find_ball(field: Field, state: &GameState) -> Result<usize, Problem> {
    let name = field.name()?;
    state.find(&name).ok_or_else(|| {
        let names: Vec<String> = (0..state.kinds.len()).map(|ball| state.name(ball)).collect();
        let advice = advice(&name, &names.iter().map(String::as_str).collect::<Vec<_>>());
        field.problem(format_args!("no ball {} is on the table; {advice}", quoted(&name)))
    })
}
