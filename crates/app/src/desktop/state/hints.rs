//! The shot finder's ways to score, and taking one of them up.

use cueframe_game_logic::{Action, Budget, Finder, Level, Suggestion};

use super::{Awaiting, State};
use crate::desktop::aim::Aim;
use crate::desktop::command::{Drawer, after};
use crate::desktop::task::Task;
use crate::session::{Played, Position};

const MOST_WAYS: usize = 5;

pub(in crate::desktop) struct Hints {
    position: Position,
    skill: Level,
    pub(super) task: Task<Vec<Way>>,
    /// The way that the stroke was last set from.
    pub(in crate::desktop) taken: Option<usize>,
}

/// A suggestion, and how it goes when it is played exactly.
pub(in crate::desktop) struct Way {
    pub(in crate::desktop) suggestion: Suggestion,
    pub(in crate::desktop) played: Played,
}

impl Hints {
    /// Likeliest first; `None` while the search goes on.
    pub(in crate::desktop) fn ways(&self) -> Option<&[Way]> {
        self.task.answer().map(Vec::as_slice)
    }
}

impl State {
    pub(super) fn hint(&mut self) {
        if let (Some(lesson), Awaiting::Stroke | Awaiting::Retry) =
            (self.now.lesson, self.awaiting())
        {
            self.retry();
            return self.now.aim = Aim::of(lesson.stroke());
        }
        let Some(hints) = &self.hints else { return self.show_drawer(Some(Drawer::Hints)) };
        if let Some(next) = after(0..hints.ways().map_or(0, <[Way]>::len), hints.taken) {
            self.take_hint(next);
        }
    }

    pub(super) fn take_hint(&mut self, index: usize) {
        self.refresh_hints();
        let Some(hints) = &mut self.hints else { return };
        let Some(way) = hints.task.answer().and_then(|ways| ways.get(index)) else { return };
        let (play, placed) = (way.suggestion.play, way.played.before.clone());
        self.now.aim = Aim::in_position(play.stroke, &placed);
        (self.now.call, self.now.is_call_hinted) = (play.call, true);
        (hints.position, self.now.session.position) = (placed.clone(), placed);
        hints.taken = Some(index);
    }

    /// Searches whenever the drawer is open on a position that it has no answer for.
    pub(super) fn refresh_hints(&mut self) {
        let (position, skill) = (self.position().clone(), self.settings.skill);
        let is_wanted = self.drawer == Some(Drawer::Hints) && self.awaiting() == Awaiting::Stroke;
        let Some(game) = position.game().filter(|_| is_wanted && self.carried.is_none()) else {
            return self.hints = None;
        };
        if !self.hints.as_ref().is_some_and(|it| it.position.is(&position) && it.skill == skill) {
            let searched = position.clone();
            let work = move |budget: &Budget| ways(&searched, skill, budget).unwrap_or_default();
            let task = Task::start(&self.waker, Finder::usual_budget(game), work);
            self.hints = Some(Hints { position, skill, task, taken: None });
        }
    }
}

fn ways(position: &Position, skill: Level, budget: &Budget) -> Option<Vec<Way>> {
    let mut finder = Finder::default();
    (finder.noise, finder.count) = (skill.noise(), MOST_WAYS);
    let found = finder.find(position.game()?, &position.venue().engine, budget)?;
    let way = |suggestion: Suggestion| {
        let played = position.play(Some(Action::Play(suggestion.play))).ok()?;
        Some(Way { suggestion, played })
    };
    Some(found.into_iter().filter_map(way).collect())
}
