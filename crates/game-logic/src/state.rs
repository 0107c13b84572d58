//! A game between two shots.

use cueframe_physics::Balls;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The player who opens.
    First,
    /// The other.
    Second,
}

impl Side {
    /// Both, in the order of [`GameState::scores`].
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// This side's place in [`GameState::scores`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What a ball is to the rules, and so what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BallKind {
    /// The first player's cue ball.
    White,
    /// In carom games, the second player's cue ball.
    Yellow,
    /// An object ball.
    Red,
}

/// Everything that the rules remember.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameState {
    /// The balls on the table, at rest.
    pub balls: Balls,
    /// What each of [`balls`](Self::balls) is.
    pub kinds: Vec<BallKind>,
    /// Each side's points.
    pub scores: [i32; 2],
    /// Who is at the table.
    pub shooter: Side,
    /// Set once the game is over.
    pub winner: Option<Side>,
}

impl GameState {
    /// The start of a game with these balls; `kinds` has one entry for each.
    pub fn new(balls: Balls, kinds: Vec<BallKind>) -> Self {
        Self { balls, kinds, scores: [0; 2], shooter: Side::First, winner: None }
    }

    /// The indices of the balls of one kind.
    pub fn balls_of(&self, kind: BallKind) -> impl Iterator<Item = usize> {
        self.kinds.iter().enumerate().filter(move |&(_, &each)| each == kind).map(|(ball, _)| ball)
    }
}
