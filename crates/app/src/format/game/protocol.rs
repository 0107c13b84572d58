//! The requests and answers of `cueframe env`.

use std::io::{self, BufRead, Read};

use cueframe_game_logic::{
    Action, ActionError, Environment, Fact, Facts, Game, GameKind, GameState, HouseRules, Level,
    Snapshot, Step,
};
use cueframe_physics::{BallSpec, Table};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::action::{ActionJson, blame, read_action};
use super::house::{HouseJson, read_house};
use super::state::{StateJson, read_state};
use super::turn::TurnJson;
use super::verdict::VerdictJson;
use super::{read_count, read_name, side_name};
use crate::format::json::{Document, Field, Slot, echo};
use crate::format::problem::Problem;
use crate::format::records::{Record, RecordKind, Records};

const REQUESTS: RecordKind = RecordKind { noun: "request", markers: &["op"] };
/// The longest saved game takes about 5 kB.
const MOST_LINE_BYTES: u64 = 1 << 20;

/// One thing for the environment to do.
pub(crate) enum Request {
    /// With this seed, or else the one after the last.
    Reset(Option<u64>),
    Observe,
    Step(Action),
    /// The computer acts for the shooter.
    StepAs(Level),
    Save,
    Restore(Box<Snapshot>),
}

/// What every request of one run is read and answered against.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) house: HouseRules,
    /// The table's own ball.
    pub(crate) ball: BallSpec,
}

/// Reads line number `line`, which is `None` at the end and may hold no request.
///
/// A request ends with its line, brackets closed or not, since its sender is waiting for an answer.
pub(crate) fn read_line(
    input: &mut impl BufRead,
    line: u64,
) -> io::Result<Option<Option<Result<Record, Problem>>>> {
    let mut text = Vec::new();
    if input.take(MOST_LINE_BYTES).read_until(b'\n', &mut text)? == 0 {
        return Ok(None);
    }
    if text.len() as u64 == MOST_LINE_BYTES && !text.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Some(Err(Problem::new("the line is longer than 1 MiB").on_line(line)))));
    }
    let mut records = Records::new(text.as_slice(), REQUESTS);
    let record = match (records.next(), records.next()) {
        (Some(Ok(_)), Some(_)) => Some(Err(Problem::new("a line holds one request"))),
        (None, _) if text.trim_ascii().first().is_some_and(|first| !b"#/".contains(first)) => {
            Some(Err(Problem::new("there is no request on this line")))
        }
        (first, _) => first,
    };
    let numbered = |record: Result<Record, Problem>| match record {
        Ok(record) => Ok(Record { line, ..record }),
        Err(problem) => Err(problem.on_line(line)),
    };
    Ok(Some(record.map(numbered)))
}

/// A request's text, kept to echo its `id` and to blame its fields.
pub(crate) struct Message<'t>(Document<'t>);

impl<'t> Message<'t> {
    pub(crate) fn parse(record: &'t Record) -> Result<Self, Problem> {
        Document::parse(record).map(Self)
    }

    pub(crate) fn request(&self, game: &Game, terms: Terms) -> Result<Request, Problem> {
        const OPS: [&str; 5] = ["reset", "observe", "step", "save", "restore"];
        let root = self.0.root();
        let op = root.get("op").ok_or_else(|| root.problem("`op` is missing"))?;
        match read_name(op, &OPS, |name| name)? {
            "reset" => {
                let [_, _, seed] = root.fields(["op", "id", "seed"])?;
                seed.optional().map(read_count).transpose().map(Request::Reset)
            }
            "step" => {
                let [_, _, action, level] = root.fields(["op", "id", "action", "level"])?;
                read_step(action, level, game)
            }
            "restore" => {
                let [_, _, saved] = root.fields(["op", "id", "saved"])?;
                read_saved(saved.required()?, game, terms).map(Box::new).map(Request::Restore)
            }
            "save" => root.fields(["op", "id"]).map(|_| Request::Save),
            _ => root.fields(["op", "id"]).map(|_| Request::Observe),
        }
    }

    /// The problem with this request's action, which `game` refused.
    pub(crate) fn refusal(&self, game: &Game, error: ActionError) -> Problem {
        blame(self.0.root().get("action").unwrap_or(self.0.root()), game, error)
    }

    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.0.root().problem(cause)
    }

    /// The game as it stands, with which every answer begins.
    pub(crate) fn observation(&self, game: &Game, terms: Terms) -> Answer {
        Answer {
            id: self.0.id().and_then(|id| RawValue::from_string(echo(id).into_owned()).ok()),
            step: None,
            done: game.state().winner.is_some(),
            turn: TurnJson::of(game),
            state: StateJson::of(game.state(), terms.ball),
            table: None,
            saved: None,
        }
    }
}

fn read_step(action: Slot, level: Slot, game: &Game) -> Result<Request, Problem> {
    match (action.optional(), level.optional()) {
        (Some(_), Some(level)) => Err(level.problem("give either `action` or `level`")),
        (None, Some(level)) => read_name(level, Level::ALL, Level::name).map(Request::StepAs),
        (_, None) => read_action(action.required()?, game).map(Request::Step),
    }
}

fn read_saved(object: Field, game: &Game, terms: Terms) -> Result<Snapshot, Problem> {
    let [kind, options, seed, steps, state] =
        object.fields(["game", "options", "seed", "steps", "state"])?;
    if let Some(field) = kind.optional() {
        let running = terms.house.game();
        if read_name(field, GameKind::ALL, GameKind::name)? != running {
            return Err(field.problem(format_args!("this environment plays {}", running.name())));
        }
        if options.optional().is_some() && read_house(field, options)? != terms.house {
            return Err(options.problem(
                "they differ from this environment's; start it with the same `--option`s",
            ));
        }
    } else if options.optional().is_some() {
        return Err(kind.problem("`options` needs `game`"));
    }
    let [seed, steps] = [seed, steps].map(|count| count.optional().map_or(Ok(0), read_count));
    Ok(Snapshot::new(read_state(state.required()?, game, terms.ball)?, seed?, steps?))
}

#[derive(Serialize)]
pub(crate) struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<RawValue>>,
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
struct TableJson {
    width: f64,
    length: f64,
    ball_radius: f64,
    pockets: Vec<[f64; 2]>,
}

#[derive(Serialize)]
struct SavedJson {
    #[serde(flatten)]
    house: HouseJson,
    seed: u64,
    steps: u64,
    state: StateJson,
}

impl Answer {
    /// Adds the step that `environment` has just taken from the state `before`.
    pub(crate) fn with_step(
        self,
        step: &Step,
        before: &GameState,
        environment: &Environment,
    ) -> Self {
        let facts = Facts::of(environment.shot(), environment.game().rules().table());
        let step = StepJson {
            side: side_name(step.side),
            reward: step.reward,
            verdict: VerdictJson::of(&step.verdict),
            played: ActionJson::of(&step.played, before),
            contacts: facts
                .timeline()
                .iter()
                .filter_map(|&(_, fact)| contact(fact, before))
                .collect(),
        };
        Self { step: Some(step), ..self }
    }

    pub(crate) fn with_table(self, table: &Table, terms: Terms) -> Self {
        let pockets = table.pockets().iter().map(|pocket| pocket.mouth.to_array()).collect();
        let (width, length, ball_radius) = (table.width(), table.length(), terms.ball.radius());
        Self { table: Some(TableJson { width, length, ball_radius, pockets }), ..self }
    }

    pub(crate) fn with_saved(self, snapshot: &Snapshot, terms: Terms) -> Self {
        let (house, state) =
            (HouseJson::of(terms.house), StateJson::of(&snapshot.state, terms.ball));
        Self {
            saved: Some(SavedJson { house, seed: snapshot.seed, steps: snapshot.steps, state }),
            ..self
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
        Fact::Miscue | Fact::DoubleHit | Fact::Jump => None,
        _ => None,
    }
}
