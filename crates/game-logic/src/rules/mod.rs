//! What every game's rules answer, and the words that they answer in.

mod four_ball;

pub use four_ball::FourBall;

use crate::{Action, BallKind, Facts, GameState};

/// The rules of one game, as pure functions.
pub trait Rules: Send + Sync {
    /// The opening position. The seed fixes whatever is random in it.
    fn rack(&self, seed: u64) -> GameState;

    /// What the shooter may do in a game that is not over.
    fn turn(&self, state: &GameState) -> Turn;

    /// What follows from an action, given what happened on the table.
    fn judge(&self, state: &GameState, action: &Action, facts: &Facts) -> Verdict;

    /// The score that wins, in games that are played to one.
    fn winning_score(&self) -> Option<i32> {
        None
    }
}

/// What the shooter may do. Balls are indices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The ball to strike.
    pub cue_ball: usize,
    /// The balls that it may hit first.
    pub targets: Vec<usize>,
}

impl Turn {
    /// A turn to strike `cue_ball` from where it lies.
    pub fn new(cue_ball: usize, targets: Vec<usize>) -> Self {
        Self { cue_ball, targets }
    }
}

/// The referee's decision on one action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The position that follows, with any ball that had to be spotted back in place.
    pub next: GameState,
    /// Why.
    pub reason: Reason,
}

impl Verdict {
    /// A decision and its reason.
    pub fn new(next: GameState, reason: Reason) -> Self {
        Self { next, reason }
    }
}

/// Why a shot scored or did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The cue ball touched both reds: a point.
    BothReds,
    /// The cue ball touched one red only.
    OneRed,
    /// The cue ball touched no red.
    NoRed,
    /// A foul, which cancels any score and ends the turn.
    Foul(Foul),
}

/// A breach of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// The cue ball touched the other player's.
    OpponentsBall,
    /// A ball left the table.
    OffTable(BallKind),
    /// A ball dropped that should have stayed up.
    Pocketed(BallKind),
}
