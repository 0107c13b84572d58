//! What a player has at the table: the equipment, the position, the shots played and the settings.
//!
//! These are plain values. `desktop` changes them, and `keep` stores them.

mod draft;
mod edit;
mod names;
mod play;
mod position;
mod props;
mod settings;
mod venue;

use std::sync::Arc;

use cueframe_game_logic::{Action, Level, Verdict};
use cueframe_physics::{Shot, Stroke};

pub(crate) use draft::half_size;
pub(crate) use edit::{Edit, Refusal, Thing};
pub(crate) use names::{family_of, kind_named};
pub(crate) use position::{Position, Unjudged};
pub(crate) use props::PropKind;
pub(crate) use settings::{Aid, Language, Settings, Slot};
pub(crate) use venue::Venue;

/// A game or a spell of practice. The same value is a saved position, an unfinished game or a
/// replay, according to how many plays it has and whether anyone has won.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    /// Who is playing, in the order of `Side::BOTH`; `None` in practice.
    pub(crate) seats: Option<[Seat; 2]>,
    /// Fixes the computer's play.
    pub(crate) seed: u32,
    /// All that led to `position`, oldest first.
    pub(crate) plays: Vec<Arc<Played>>,
    pub(crate) position: Position,
    /// The stroke being prepared.
    pub(crate) stroke: Option<Stroke>,
}

/// Who plays one side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Level),
}

/// One action with its motion and verdict, which are never worked out again.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// With a cue ball in hand where it was played from.
    pub(crate) before: Position,
    /// `None` if the balls of a scene were already moving.
    pub(crate) action: Option<Action>,
    pub(crate) shot: Shot,
    /// `None` where no rules apply.
    pub(crate) verdict: Option<Verdict>,
}

impl Session {
    /// Practice from a position.
    pub(crate) fn practice(position: Position, stroke: Option<Stroke>) -> Self {
        Self { seats: None, seed: 0, plays: Vec::new(), position, stroke }
    }

    /// Whether a person is to play in `position`, as one always is in practice.
    pub(crate) fn is_persons_turn(&self, position: &Position) -> bool {
        self.seats.is_none_or(|seats| seats[position.state().shooter.index()] == Seat::Person)
    }
}

impl Played {
    /// Unlike an answer to the referee's offer.
    pub(crate) fn is_shot(&self) -> bool {
        !matches!(self.action, Some(Action::Choose(_)))
    }

    pub(crate) fn stroke(&self) -> Option<Stroke> {
        Some(self.action?.play()?.stroke)
    }
}
