//! Ready shots to watch and drills to try: each a position, a stroke that solves it, and a goal.
//!
//! Their words are in `assets/words`, under `lesson-ID` and `lesson-ID-how`.

mod drills;
mod goal;
mod plan;
mod ready;
#[cfg(test)]
mod tests;

use cueframe_physics::{Fate, Stroke};

use self::goal::Goal;
use self::plan::Plan;
use crate::session::{Played, Position};

#[derive(Clone, Copy)]
pub(crate) struct Lesson(&'static Plan);

impl Lesson {
    /// One for each basic kind of shot.
    pub(crate) const READY: &[Self] = ready::ALL;
    /// From easy to hard.
    pub(crate) const DRILLS: &[Self] = drills::ALL;

    /// The lesson that starts from just this position, under its own physics.
    pub(crate) fn starting_at(position: &Position) -> Option<Self> {
        Self::READY.iter().chain(Self::DRILLS).copied().find(|lesson| {
            let (own, venue) = (lesson.position(), position.venue());
            own.balls() == position.balls()
                && (own.venue().table(), own.venue().params()) == (venue.table(), venue.params())
        })
    }

    /// Records are kept under this, so it never changes.
    pub(crate) fn id(self) -> &'static str {
        self.0.id
    }

    pub(crate) fn position(self) -> Position {
        self.0.position()
    }

    /// The demonstration, or a drill's model answer.
    pub(crate) fn stroke(self) -> Stroke {
        self.0.answer.stroke()
    }

    /// Whether a shot from this lesson's position met every goal, and lost no other ball.
    pub(crate) fn passes(self, played: &Played) -> bool {
        let (goals, balls) = (self.0.goals, self.0.balls.len());
        let is_wanted =
            |ball| goals.iter().any(|goal| matches!(*goal, Goal::Pots(it, _) if it == ball));
        played.shot.ball_count() == balls
            && (0..balls).all(|ball| is_wanted(ball) || played.shot.fate(ball) == Fate::Resting)
            && goals.iter().all(|goal| goal.is_met(played))
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Lesson {}

impl std::fmt::Debug for Lesson {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Lesson").field(&self.id()).finish()
    }
}
