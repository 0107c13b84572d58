//! An action as `env` and `solve` have it: a stroke with its place and call, a choice or a
//! concession.

use cueframe_game_logic::{Action, Call, Choice, Game, GameState, Play, Side};
use cueframe_physics::{DVec2, Stroke, Tip};
use serde::{Deserialize, Serialize};

use super::state::side_name;
use super::values::{Word, find_name, named};
use crate::json::{JsonError, Name, NameOr, Object, Whole, exactly, required};
use crate::problem::{At, Problem, advice, quoted};
use crate::rounded;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ActionJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) shot: Option<Object<StrokeJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<CallJson<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    concede: Option<Word>,
}

/// This is a scene's `shot`, except that the cue ball need not be named.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StrokeJson {
    ball: Option<Name>,
    speed: f64,
    azimuth: f64,
    elevation: Option<f64>,
    tip: Option<Vec<f64>>,
}

/// A call. Its ball is a `B`, which is a name here and an index in a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CallJson<B>(NameOr<CalledBall<B>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CalledBall<B> {
    pub(super) ball: B,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pocket: Option<Whole>,
}

impl ActionJson {
    /// `name` gives the name of the ball with an index.
    pub(crate) fn of(action: Action, name: &dyn Fn(usize) -> Name) -> Self {
        let Some(play) = action.play() else {
            return Self {
                choice: choice_in(action),
                concede: loser_in(action),
                ..Self::default()
            };
        };
        let stroke = play.stroke;
        Self {
            shot: Some(Object(StrokeJson {
                ball: Some(name(stroke.ball())),
                speed: stroke.speed(),
                azimuth: degrees(stroke.azimuth()),
                elevation: Some(degrees(stroke.elevation())),
                // Adding zero turns -0 into 0.
                tip: Some(vec![stroke.tip().side() + 0.0, stroke.tip().height() + 0.0]),
            })),
            place: play.place.map(|place| place.to_array().into()),
            call: play.call.map(|call| CallJson::of(call, name)),
            ..Self::default()
        }
    }

    /// A well-formed action for `game`. Whether it is legal is for the game to say.
    pub(super) fn to_action(&self, game: &Game) -> Result<Action, Problem> {
        self.to_action_in(game.state(), game.turn().map_or(0, |turn| turn.cue_ball))
    }

    /// A well-formed action among the balls of `state`. A stroke that names none hits `cue_ball`.
    pub(crate) fn to_action_in(
        &self,
        state: &GameState,
        cue_ball: usize,
    ) -> Result<Action, Problem> {
        if let Some(choice) = named(&self.choice, Choice::ALL, Choice::name).at("choice")? {
            return self.alone("choice").map(|()| Action::Choose(choice));
        }
        if let Some(side) = named(&self.concede, &Side::BOTH, side_name).at("concede")? {
            return self.alone("concede").map(|()| Action::Concede(side));
        }
        let Object(shot) = required(self.shot.as_ref(), "shot")?;
        let find = |name: &Name| find_ball(name, state);
        let ball = shot.ball.as_ref().map(find).transpose().at("ball").at("shot")?;
        let ball = ball.unwrap_or(cue_ball);
        // Whole turns are taken off in degrees, where that is exact.
        let angles = [shot.azimuth % 360.0, shot.elevation.unwrap_or(0.0)].map(f64::to_radians);
        let stroke = stroke(ball, shot.speed, angles, "elevation", &shot.tip).at("shot")?;
        play(stroke, &self.place, &self.call, find).map(Action::Play)
    }

    /// Refuses any field but `first`.
    fn alone(&self, first: &'static str) -> Result<(), Problem> {
        let fields = [
            ("shot", self.shot.is_some()),
            ("place", self.place.is_some()),
            ("call", self.call.is_some()),
            ("concede", self.concede.is_some()),
        ];
        let extra = fields.into_iter().find(|&(name, is_given)| is_given && name != first);
        extra.map_or(Ok(()), |(second, _)| Err(JsonError::NotBoth { first, second }).at(second))
    }
}

/// The field `choice` of an action.
pub(crate) fn choice_in(action: Action) -> Option<Word> {
    if let Action::Choose(choice) = action { Some(choice.name().into()) } else { None }
}

/// The field `concede` of an action.
pub(crate) fn loser_in(action: Action) -> Option<Word> {
    if let Action::Concede(side) = action { Some(side_name(side).into()) } else { None }
}

impl<B> CallJson<B> {
    /// `spell` gives the ball with an index as the format has it.
    pub(crate) fn of(call: Call, spell: impl Fn(usize) -> B) -> Self {
        let called = |ball, pocket| NameOr::Object(CalledBall { ball: spell(ball), pocket });
        Self(match call {
            Call::Pot { ball, pocket } => called(ball, Some(Whole(pocket as u32))),
            Call::Nominate(ball) => called(ball, None),
            Call::Safety | Call::PushOut | _ => NameOr::Name(call_name(call).to_owned()),
        })
    }
}

/// A stroke from the numbers of its fields. The angles are in radians, and `elevation_key` is what
/// the format calls the second.
pub(crate) fn stroke(
    ball: usize,
    speed: f64,
    [azimuth, elevation]: [f64; 2],
    elevation_key: &str,
    tip: &Option<Vec<f64>>,
) -> Result<Stroke, Problem> {
    let level = Stroke::new(ball, speed, azimuth).at("speed")?;
    let [side, height] =
        exactly(tip.as_deref().unwrap_or(&[0.0; 2]), "[side, height]").at("tip")?;
    let raised = level.with_elevation(elevation).at(elevation_key)?;
    Ok(raised.with_tip(Tip::new(side, height).at("tip")?))
}

/// A stroke with the fields `place` and `call`. `find` gives the index of a called ball.
pub(crate) fn play<B, E: Into<Problem>>(
    stroke: Stroke,
    place: &Option<Vec<f64>>,
    call: &Option<CallJson<B>>,
    find: impl Fn(&B) -> Result<usize, E>,
) -> Result<Play, Problem> {
    let mut play = Play::new(stroke);
    if let Some(place) = place {
        play.place = Some(DVec2::from(exactly(place, "[x, z]").at("place")?));
    }
    let Some(CallJson(call)) = call else { return Ok(play) };
    Ok(play.calling(match call {
        NameOr::Name(name) => {
            find_name(name, &[Call::Safety, Call::PushOut], call_name).at("call")?
        }
        NameOr::Object(CalledBall { ball, pocket }) => {
            let ball = find(ball).at("ball").at("call")?;
            let pot = |Whole(pocket)| Call::Pot { ball, pocket: pocket as usize };
            pocket.map_or(Call::Nominate(ball), pot)
        }
    }))
}

fn call_name(call: Call) -> &'static str {
    match call {
        Call::Safety => "safety",
        Call::PushOut => "push-out",
        // The reader refuses this name, which is better than losing a call unnoticed.
        Call::Pot { .. } | Call::Nominate(_) | _ => "unknown",
    }
}

fn find_ball(name: &Name, state: &GameState) -> Result<usize, JsonError> {
    let name = name.as_str();
    state.find(name).ok_or_else(|| {
        let names: Vec<String> = (0..state.kinds.len()).map(|ball| state.name(ball)).collect();
        let advice = advice(name, &names.iter().map(String::as_str).collect::<Vec<_>>());
        JsonError::UnknownName { noun: "ball", name: quoted(name), advice }
    })
}

/// An angle in degrees, as the short number that gives these radians back if there is one.
fn degrees(radians: f64) -> f64 {
    let short = rounded(radians.to_degrees(), 6);
    if short.to_radians() == radians { short } else { radians.to_degrees() }
}
