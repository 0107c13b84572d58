//! A game's whole state. It reads back bit for bit.

use std::sync::Arc;

use cueframe_game_logic::{
    BallKind, Decider, Family, Game, GameKind, GameState, Group, Hand, Offer, Side, Stage,
    StateError,
};
use cueframe_physics::{Ball, BallSpec, Balls, LayoutError, PropState, Table};
use serde::{Deserialize, Serialize};

use super::GameError;
use super::values::{Integer, Word, check_version, named, pair};
use crate::json::{Name, Object, each, exactly, required};
use crate::problem::{At, Problem, advice, quoted};
use crate::table::ball_spec;

/// This is raised only when an older release would misread a state.
pub(super) const VERSION: u32 = 1;
/// Snooker has the most balls of any game.
const MAX_BALLS: usize = 22;

/// Only `balls` is required. A session keeps its balls elsewhere, and calls the rest `progress`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StateJson {
    version: Option<Integer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    balls: Option<Vec<Object<BallJson>>>,
    shooter: Option<Word>,
    scores: Option<[Integer; 2]>,
    winner: Option<Word>,
    stage: Option<Word>,
    hand: Option<Word>,
    offer: Option<Word>,
    decider: Option<Word>,
    first_group: Option<Word>,
    fouls: Option<[Integer; 2]>,
    finishes: Option<[Integer; 2]>,
    free_ball: Option<bool>,
    before_miss: Option<Object<Box<StateJson>>>,
    /// This field and the next three are written only where they differ from a new state's.
    #[serde(skip_serializing_if = "Option::is_none")]
    replaced: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breaker: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    idle_turns: Option<Integer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stalemate_refused: Option<bool>,
    innings: Option<[Integer; 2]>,
    run: Option<Integer>,
    best_runs: Option<[Integer; 2]>,
    seed: Option<Integer>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BallJson {
    id: Name,
    pos: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radius: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mass: Option<f64>,
}

impl StateJson {
    /// `usual` is the table's own ball, whose size and mass need not be repeated.
    pub(crate) fn of(state: &GameState, usual: BallSpec) -> Self {
        let balls = state.balls.iter().enumerate().map(|(index, ball)| BallJson {
            id: state.name(index).as_str().into(),
            pos: state.place(index).to_array().into(),
            radius: Some(ball.spec.radius()).filter(|&radius| radius != usual.radius()),
            mass: Some(ball.spec.mass()).filter(|&mass| mass != usual.mass()),
        });
        Self { balls: Some(balls.map(Object).collect()), ..Self::progress_of(state, usual) }
    }

    /// All of the state but its balls.
    pub(crate) fn progress_of(state: &GameState, usual: BallSpec) -> Self {
        let before_miss = state.before_miss.as_ref();
        Self {
            version: Some(Integer::new(VERSION)),
            balls: None,
            shooter: Some(side_name(state.shooter).into()),
            scores: Some(state.scores.map(Integer::new)),
            winner: state.winner.map(|side| side_name(side).into()),
            stage: Some(state.stage.name().into()),
            hand: state.hand.map(|hand| hand.name().into()),
            offer: state.offer.map(|offer| offer.name().into()),
            decider: state.decider.map(|decider| decider.name().into()),
            first_group: state.first_group.map(|group| group.name().into()),
            fouls: Some(state.fouls.map(Integer::new)),
            finishes: Some(state.finishes.map(Integer::new)),
            free_ball: Some(state.free_ball),
            before_miss: before_miss.map(|before| Object(Box::new(Self::of(before, usual)))),
            replaced: state.replaced.then_some(true),
            breaker: (state.breaker != Side::First).then(|| side_name(state.breaker).into()),
            idle_turns: (state.idle_turns > 0).then(|| Integer::new(state.idle_turns)),
            stalemate_refused: state.stalemate_refused.then_some(true),
            innings: Some(state.innings.map(Integer::new)),
            run: state.run.map(Integer::new),
            best_runs: Some(state.best_runs.map(Integer::new)),
            seed: Some(Integer::new(state.seed)),
        }
    }

    /// The state, if the rules of `game` can play it.
    pub(super) fn to_playable(&self, game: &Game, usual: BallSpec) -> Result<GameState, Problem> {
        let rules = game.rules();
        let state = self.to_state(rules.table(), usual, game.kind())?;
        if let Some(before) = &state.before_miss {
            rules.check(before).map_err(at_its_field).at("before_miss")?;
        }
        rules.check(&state).map_err(at_its_field)?;
        Ok(state)
    }

    /// Sets every field of `state` but its balls. No rules check the result.
    pub(crate) fn set_progress(
        &self,
        state: &mut GameState,
        table: &Table,
        usual: BallSpec,
    ) -> Result<(), Problem> {
        check_version(self.version, VERSION)?;
        let shooter = named(&self.shooter, &Side::BOTH, side_name).at("shooter")?;
        state.shooter = shooter.unwrap_or(state.shooter);
        state.scores = pair(self.scores).at("scores")?;
        state.winner = named(&self.winner, &Side::BOTH, side_name).at("winner")?;
        let stage = named(&self.stage, Stage::ALL, Stage::name).at("stage")?;
        state.stage = stage.unwrap_or(state.stage);
        state.hand = named(&self.hand, Hand::ALL, Hand::name).at("hand")?;
        state.offer = named(&self.offer, Offer::ALL, Offer::name).at("offer")?;
        state.decider = named(&self.decider, Decider::ALL, Decider::name).at("decider")?;
        state.first_group = named(&self.first_group, Group::ALL, Group::name).at("first_group")?;
        state.fouls = pair(self.fouls).at("fouls")?;
        state.finishes = pair(self.finishes).at("finishes")?;
        state.free_ball = self.free_ball.unwrap_or_default();
        if let Some(Object(before)) = &self.before_miss {
            let before =
                before.to_state(table, usual, Some(GameKind::Snooker)).at("before_miss")?;
            state.before_miss = Some(Arc::new(before));
        }
        state.replaced = self.replaced.unwrap_or_default();
        let breaker = named(&self.breaker, &Side::BOTH, side_name).at("breaker")?;
        state.breaker = breaker.unwrap_or(Side::First);
        state.idle_turns = self.idle_turns.unwrap_or_default().get().at("idle_turns")?;
        state.stalemate_refused = self.stalemate_refused.unwrap_or_default();
        state.innings = pair(self.innings).at("innings")?;
        state.run = self.run.map(Integer::get).transpose().at("run")?;
        state.best_runs = pair(self.best_runs).at("best_runs")?;
        state.seed = self.seed.unwrap_or_default().get().at("seed")?;
        Ok(())
    }

    fn to_state(
        &self,
        table: &Table,
        usual: BallSpec,
        game: Option<GameKind>,
    ) -> Result<GameState, Problem> {
        let family = game.map(GameKind::family);
        check_version(self.version, VERSION)?;
        let list = required(self.balls.as_ref(), "balls")?;
        if list.len() > MAX_BALLS {
            return Err(GameError::TooManyBalls { limit: MAX_BALLS }).at("balls");
        }
        let kinds = each(list, |Object(ball)| ball.kind(family).at("id")).at("balls")?;
        let balls = each(list, |Object(ball)| ball.to_ball(usual)).at("balls")?;
        // A state does not list pins, since the balls alone say which of them stand.
        let balls = match game.filter(|game| !game.pins().is_empty()) {
            Some(game) => game.with_pins_stood(table, balls, &[]).map_err(at_its_item)?,
            None => laid_out(table, balls, None)?,
        };
        let mut state = GameState::new(balls, kinds);
        for (serial, Object(ball)) in state.serials.iter_mut().zip(list) {
            *serial = ball.red_serial().filter(|_| family != Some(Family::Pool)).unwrap_or(*serial);
        }
        self.set_progress(&mut state, table, usual)?;
        Ok(state)
    }
}

impl BallJson {
    fn kind(&self, family: Option<Family>) -> Result<BallKind, GameError> {
        let id = self.id.as_str();
        BallKind::from_id(id, family).ok_or_else(|| {
            let names: Vec<&str> = BallKind::all().map(BallKind::name).collect();
            GameError::UnknownName { name: quoted(id), advice: advice(id, &names) }
        })
    }

    /// The 7 of `red7`, which lets that ball keep its name.
    fn red_serial(&self) -> Option<u8> {
        let serial = self.id.as_str().to_lowercase().strip_prefix("red")?.parse().ok();
        serial.filter(|&serial| serial > 0)
    }

    fn to_ball(&self, usual: BallSpec) -> Result<Ball, Problem> {
        let [x, z] = exactly(&self.pos, "[x, z]").at("pos")?;
        Ok(Ball::resting(ball_spec(usual, self.radius, self.mass)?, x, z))
    }
}

/// Checks that the items of the field `balls` fit on `table`, and those of `props` if it is given.
pub(crate) fn laid_out(
    table: &Table,
    balls: Vec<Ball>,
    props: Option<&[PropState]>,
) -> Result<Balls, Problem> {
    let checked = match props {
        Some(props) => Balls::among(table, balls, props),
        None => Balls::new(table, balls),
    };
    checked.map_err(at_its_item)
}

fn at_its_item(error: LayoutError) -> Problem {
    match (error.ball(), error.prop()) {
        (Some(ball), _) => Problem::from(error).at("pos").at(ball).at("balls"),
        (None, Some(_)) => Problem::from(error).at("props"),
        (None, None) => Problem::from(error).at("balls"),
    }
}

pub(crate) fn side_name(side: Side) -> &'static str {
    ["first", "second"][side.index()]
}

fn at_its_field(error: StateError) -> Problem {
    let problem = Problem::from(error.clone());
    match (error.ball(), error) {
        (_, StateError::Field { field, .. }) => problem.at(field),
        (Some(ball), _) => problem.at("id").at(ball).at("balls"),
        (None, _) => problem.at("balls"),
    }
}
