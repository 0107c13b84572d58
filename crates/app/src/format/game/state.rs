//! A game's whole state. It reads back bit for bit.

use std::sync::Arc;

use cueframe_game_logic::{
    BallKind, Decider, Game, GameState, Group, Hand, Offer, Stage, StateError,
};
use cueframe_physics::{Ball, BallSpec, Balls, Table};
use serde::Serialize;

use super::{read_name, read_side, read_whole, side_name};
use crate::format::json::{Field, Slot};
use crate::format::problem::{Problem, advice, quoted};
use crate::format::table::read_ball_spec;

/// Raised only when an older release would misread a state.
const VERSION: u32 = 1;
/// No game has more.
const MOST_BALLS: usize = 22;

#[derive(Serialize)]
pub(crate) struct StateJson {
    version: u32,
    balls: Vec<BallJson>,
    shooter: &'static str,
    scores: [i32; 2],
    winner: Option<&'static str>,
    stage: &'static str,
    hand: Option<&'static str>,
    offer: Option<&'static str>,
    decider: Option<&'static str>,
    first_group: Option<&'static str>,
    fouls: [u8; 2],
    finishes: [u8; 2],
    free_ball: bool,
    before_miss: Option<Box<StateJson>>,
    innings: [u32; 2],
    run: Option<i32>,
    best_runs: [i32; 2],
    seed: u32,
}

#[derive(Serialize)]
struct BallJson {
    id: String,
    pos: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mass: Option<f64>,
}

impl StateJson {
    /// `usual` is the table's own ball, whose size and mass need not be repeated.
    pub(crate) fn of(state: &GameState, usual: BallSpec) -> Self {
        let ball = |(index, ball): (usize, &Ball)| BallJson {
            id: state.name(index),
            pos: state.place(index).to_array(),
            radius: Some(ball.spec.radius()).filter(|&radius| radius != usual.radius()),
            mass: Some(ball.spec.mass()).filter(|&mass| mass != usual.mass()),
        };
        Self {
            version: VERSION,
            balls: state.balls.iter().enumerate().map(ball).collect(),
            shooter: side_name(state.shooter),
            scores: state.scores,
            winner: state.winner.map(side_name),
            stage: state.stage.name(),
            hand: state.hand.map(Hand::name),
            offer: state.offer.map(Offer::name),
            decider: state.decider.map(Decider::name),
            first_group: state.first_group.map(Group::name),
            fouls: state.fouls,
            finishes: state.finishes,
            free_ball: state.free_ball,
            before_miss: state.before_miss.as_ref().map(|before| Box::new(Self::of(before, usual))),
            innings: state.innings,
            run: state.run,
            best_runs: state.best_runs,
            seed: state.seed,
        }
    }
}

/// A state that the rules of `game` can play. Only `balls` is required.
pub(crate) fn read_state(
    object: Field,
    game: &Game,
    usual: BallSpec,
) -> Result<GameState, Problem> {
    let state = read_unchecked(object, game.rules().table(), usual)?;
    let check = |state, object| game.rules().check(state).map_err(|error| blame(object, &error));
    if let (Some(before), Some(field)) = (&state.before_miss, object.get("before_miss")) {
        check(before, field)?;
    }
    check(&state, object)?;
    Ok(state)
}

fn read_unchecked(object: Field, table: &Table, usual: BallSpec) -> Result<GameState, Problem> {
    // First with no balls, so that a newer version or a misspelt key is named before all else.
    let bare = GameState::new(Balls::default(), Vec::new());
    let mut state = read_progress(object, bare, table, usual)?;
    let list = object.get("balls").ok_or_else(|| object.problem("`balls` is missing"))?;
    let GameState { balls, kinds, serials, .. } = read_balls(list, table, usual)?;
    (state.balls, state.kinds, state.serials) = (balls, kinds, serials);
    Ok(state)
}

/// `state` with every field of `object` but `balls`. No rules have checked it.
pub(in crate::format) fn read_progress(
    object: Field,
    mut state: GameState,
    table: &Table,
    usual: BallSpec,
) -> Result<GameState, Problem> {
    check_version(object)?;
    #[rustfmt::skip]
    let [
        _, _, shooter, scores, winner, stage, hand, offer, decider, first_group, fouls,
        finishes, free_ball, before_miss, innings, run, best_runs, seed,
    ] = object.fields([
        "version", "balls", "shooter", "scores", "winner", "stage", "hand", "offer", "decider",
        "first_group", "fouls", "finishes", "free_ball", "before_miss", "innings", "run",
        "best_runs", "seed",
    ])?;
    state.shooter = optional(shooter, read_side)?.unwrap_or(state.shooter);
    state.scores = read_pair(scores)?;
    state.winner = optional(winner, read_side)?;
    state.stage =
        optional(stage, |it| read_name(it, Stage::ALL, Stage::name))?.unwrap_or(state.stage);
    state.hand = optional(hand, |it| read_name(it, Hand::ALL, Hand::name))?;
    state.offer = optional(offer, |it| read_name(it, Offer::ALL, Offer::name))?;
    state.decider = optional(decider, |it| read_name(it, Decider::ALL, Decider::name))?;
    state.first_group = optional(first_group, |it| read_name(it, Group::ALL, Group::name))?;
    state.fouls = read_pair(fouls)?;
    state.finishes = read_pair(finishes)?;
    state.free_ball = optional(free_ball, Field::boolean)?.unwrap_or(false);
    state.before_miss = optional(before_miss, |it| read_unchecked(it, table, usual))?.map(Arc::new);
    state.innings = read_pair(innings)?;
    state.run = optional(run, read_number)?;
    state.best_runs = read_pair(best_runs)?;
    state.seed = optional(seed, read_number)?.unwrap_or(0);
    Ok(state)
}

fn check_version(object: Field) -> Result<(), Problem> {
    let Some(field) = object.get("version") else { return Ok(()) };
    match read_whole(field, 1..=i32::MAX.into())? {
        version if version > VERSION.into() => Err(field.problem(format_args!(
            "version {version} needs a newer Cueframe; this one reads up to version {VERSION}"
        ))),
        _ => Ok(()),
    }
}

fn read_balls(list: Field, table: &Table, usual: BallSpec) -> Result<GameState, Problem> {
    if list.items()?.count() > MOST_BALLS {
        return Err(list.problem(format_args!("no game has more than {MOST_BALLS} balls")));
    }
    let (mut balls, mut kinds, mut serials) = (Vec::new(), Vec::new(), Vec::new());
    for item in list.items()? {
        let [id, pos, radius, mass] = item.fields(["id", "pos", "radius", "mass"])?;
        let (kind, serial) = read_id(id.required()?)?;
        let [x, z] = pos.required()?.numbers("[x, z]")?;
        balls.push(Ball::resting(read_ball_spec(usual, radius, mass)?, x, z));
        kinds.push(kind);
        serials.push(serial);
    }
    let balls = Balls::new(table, balls);
    let balls = balls.map_err(|error| ball_field(list, error.ball(), "pos").problem(error))?;
    let mut state = GameState::new(balls, kinds);
    for (counted, given) in state.serials.iter_mut().zip(serials) {
        *counted = given.unwrap_or(*counted);
    }
    Ok(state)
}

/// A kind and, for a numbered red, its number.
fn read_id(field: Field) -> Result<(BallKind, Option<u8>), Problem> {
    let name = field.name()?.to_lowercase();
    let red = name
        .strip_prefix("red")
        .and_then(|digits| digits.parse().ok())
        .filter(|&serial| serial > 0);
    let kind = red.map(|_| BallKind::Red).or_else(|| BallKind::from_name(&name));
    kind.map(|kind| (kind, red)).ok_or_else(|| {
        let names: Vec<&str> = BallKind::all().map(BallKind::name).collect();
        field.problem(format_args!(
            "no ball is called {}; {}",
            quoted(&name),
            advice(&name, &names)
        ))
    })
}

fn blame(object: Field, error: &StateError) -> Problem {
    let ball = || object.get("balls").map(|list| ball_field(list, error.ball(), "id"));
    let field =
        if let StateError::Field { field, .. } = error { object.get(field) } else { ball() };
    field.unwrap_or(object).problem(error)
}

fn ball_field<'d, 't>(list: Field<'d, 't>, ball: Option<usize>, key: &str) -> Field<'d, 't> {
    ball.and_then(|ball| list.items().ok()?.nth(ball)?.get(key)).unwrap_or(list)
}

fn optional<'d, 't, T>(
    slot: Slot<'d, 't>,
    read: impl FnOnce(Field<'d, 't>) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    slot.optional().map(read).transpose()
}

pub(super) fn read_number<T: TryFrom<i64>>(field: Field) -> Result<T, Problem> {
    let number = field.number()?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| field.expected("a whole number that a game can reach"))
}

/// One number for each side; zeros if the slot is empty.
pub(super) fn read_pair<T: TryFrom<i64> + Copy + Default>(slot: Slot) -> Result<[T; 2], Problem> {
    let mut pair = [T::default(); 2];
    if let Some(list) = slot.optional() {
        list.numbers::<2>("[first, second]")?;
        for (number, item) in pair.iter_mut().zip(list.items()?) {
            *number = read_number(item)?;
        }
    }
    Ok(pair)
}
