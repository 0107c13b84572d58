//! The answer to one request.

use cueframe_game_logic::{Calling, Fact, Facts, GameState, Hand, Offer, Pin, Step, Turn};
use cueframe_physics::{BallSpec, Table};
use serde::Serialize;
use serde_json::{Value, json};

use super::Episode;
use super::episode::SavedJson;
use crate::game::action::ActionJson;
use crate::game::state::{StateJson, side_name};
use crate::game::verdict::VerdictJson;
use crate::json::Id;

/// The game as it stands, and whatever else the request calls for.
#[derive(Serialize)]
pub struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    step: Option<StepJson>,
    done: bool,
    turn: Option<TurnJson>,
    state: StateJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<TableJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<SavedJson>,
}

#[derive(Serialize)]
struct StepJson {
    side: &'static str,
    reward: f64,
    verdict: VerdictJson,
    played: ActionJson,
    contacts: Vec<Value>,
}

#[derive(Serialize)]
pub(crate) struct TurnJson {
    cue_ball: String,
    goal: &'static str,
    targets: Vec<String>,
    offer: Option<&'static str>,
    choices: Vec<&'static str>,
    requests: Vec<&'static str>,
    hand: Option<&'static str>,
    calling: Option<&'static str>,
    callable: Vec<String>,
    may_push_out: bool,
    frozen: Vec<String>,
    last_warning: bool,
}

#[derive(Serialize)]
pub(crate) struct TableJson {
    width: f64,
    length: f64,
    ball_radius: f64,
    pockets: Vec<[f64; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pins: Vec<PinJson>,
}

#[derive(Serialize)]
struct PinJson {
    id: &'static str,
    pos: [f64; 2],
}

impl Answer {
    pub(super) fn new(id: Option<Id>, episode: &Episode) -> Self {
        let game = episode.environment().game();
        Self {
            id,
            step: None,
            done: game.state().winner.is_some(),
            turn: game.turn().map(|turn| TurnJson::of(&turn, game.state())),
            state: StateJson::of(game.state(), episode.setup().table.ball),
            table: None,
            saved: None,
        }
    }

    /// Adds the step that `episode` has just taken from the state `before`.
    pub fn with_step(self, step: &Step, before: &GameState, episode: &Episode) -> Self {
        let environment = episode.environment();
        let facts = Facts::of(environment.shot(), environment.game().rules().table());
        let contacts = facts.timeline().iter().filter_map(|&(_, fact)| contact(fact, before));
        let step = StepJson {
            side: side_name(step.side),
            reward: step.reward,
            verdict: VerdictJson::of(&step.verdict),
            played: ActionJson::of(step.played, &|ball| before.name(ball).as_str().into()),
            contacts: contacts.collect(),
        };
        Self { step: Some(step), ..self }
    }

    /// Adds the sizes of the table and the places of its pockets and pins.
    pub fn with_table(self, episode: &Episode) -> Self {
        let game = episode.environment().game();
        let table = TableJson::of(game.rules().table(), episode.setup().table.ball, game.pins());
        Self { table: Some(table), ..self }
    }

    /// Adds `saved`, which a later `restore` takes back.
    pub fn with_saved(self, episode: &Episode) -> Self {
        Self { saved: Some(SavedJson::of(episode)), ..self }
    }
}

impl TableJson {
    pub(crate) fn of(table: &Table, ball: BallSpec, pins: &[Pin]) -> Self {
        let pin = |pin: &Pin| PinJson { id: pin.id, pos: pin.spot.to_array() };
        Self {
            width: table.width(),
            length: table.length(),
            ball_radius: ball.radius(),
            pockets: table.pockets().iter().map(|pocket| pocket.mouth.to_array()).collect(),
            pins: pins.iter().map(pin).collect(),
        }
    }
}

impl TurnJson {
    pub(crate) fn of(turn: &Turn, state: &GameState) -> Self {
        let names = |balls: &[usize]| balls.iter().map(|&ball| state.name(ball)).collect();
        Self {
            cue_ball: state.name(turn.cue_ball),
            goal: turn.goal.name(),
            targets: names(&turn.targets),
            offer: turn.offer.map(Offer::name),
            choices: turn.choices.iter().map(|choice| choice.name()).collect(),
            requests: turn.requests.iter().map(|request| request.name()).collect(),
            hand: turn.hand.map(Hand::name),
            calling: turn.calling.map(Calling::name),
            callable: names(&turn.callable),
            may_push_out: turn.may_push_out,
            frozen: names(&turn.frozen),
            last_warning: turn.last_warning,
        }
    }
}

fn contact(fact: Fact, state: &GameState) -> Option<Value> {
    match fact {
        Fact::Touch(first, second) => Some(json!(["ball", state.name(first), state.name(second)])),
        Fact::Cushion(ball) => Some(json!(["cushion", state.name(ball)])),
        Fact::Pocketed { ball, pocket } => Some(json!(["pocket", state.name(ball), pocket])),
        Fact::Frame(ball) => Some(json!(["frame", state.name(ball)])),
        Fact::OffTable(ball) => Some(json!(["off-table", state.name(ball)])),
        Fact::Miscue | Fact::DoubleHit | Fact::Jump | _ => None,
    }
}
