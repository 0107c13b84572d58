//! The coach's advice on the turn in hand, and taking a piece of it up.
//!
//! The search goes on in rounds while the drawer is open. A later round's answer never replaces
//! the list by itself: it waits until the drawer, which knows where the pointer is, asks for it.

use cueframe_game_logic::{Level, Play, Session};

use super::review::Review;
use super::searches::{Pending, Searches};
use super::{Phase, Revision, State};
use crate::game::aim::Aim;
use crate::game::command::{Command, Drawer, after};
use crate::game::{Counsel, Hint, HintSearch, Job};

pub(crate) struct Hints {
    revision: Revision,
    skill: Level,
    /// The round that is under way, or else the last.
    round: HintSearch,
    pub(super) search: Option<Pending<Counsel>>,
    /// The advice that is listed and drawn.
    pub(crate) shown: Counsel,
    /// A later round's advice, which is yet to be shown.
    better: Option<Counsel>,
    /// The index of the hint that the stroke or the marked choice was last set from.
    pub(crate) taken: Option<usize>,
}

impl Hints {
    /// The hints that were `kept`, or else new ones for `session`, with any round that is due begun.
    pub(super) fn continued(
        kept: Option<Self>,
        searches: &mut Searches,
        session: &Session,
        revision: Revision,
        skill: Level,
    ) -> Self {
        let mut hints = kept.unwrap_or_else(|| {
            let round = HintSearch::new(session, skill);
            let search = Some(searches.start(Job::Hints(round.clone())));
            let shown = Counsel::default();
            Self { revision, skill, round, search, shown, better: None, taken: None }
        });
        if let Some(round) = hints.finish_round() {
            hints.search = Some(searches.start(Job::Hints(round)));
        }
        hints
    }

    /// The same advice with no search under way, unless there is none yet.
    pub(super) fn settled(self) -> Option<Self> {
        (self.shown.count() > 0).then_some(Self { search: None, ..self })
    }

    pub(super) fn is_for(&self, revision: Revision, skill: Level) -> bool {
        self.revision == revision && self.skill == skill
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub(crate) fn has_better(&self) -> bool {
        self.better.is_some()
    }

    /// The level of the player who is advised.
    pub(crate) fn level(&self) -> Level {
        self.round.level()
    }

    /// The stroke that was taken, or else the best.
    pub(crate) fn lit(&self) -> Option<&Hint> {
        self.shown.strokes.get(self.taken.unwrap_or(0))
    }

    pub(super) fn show_better(&mut self) {
        if let Some(better) = self.better.take() {
            self.shown = better;
            self.taken = None;
        }
    }

    /// Takes in a round's answer if one has come. Returns the next round, if that is now due.
    fn finish_round(&mut self) -> Option<HintSearch> {
        let found = self.search.take_if(|search| search.answer.is_some())?.answer?;
        if self.shown.count() == 0 {
            self.shown = found;
        } else if found.count() > 0 {
            self.better = Some(found);
        }
        self.round = self.round.next()?;
        Some(self.round.clone())
    }
}

impl State {
    /// Shows the answer to a lesson or a puzzle, marks a game that is being reviewed, opens the
    /// hints, or takes the next of them.
    pub(super) fn hint(&mut self) {
        if self.phase.review().is_some_and(Review::is_of_a_game) {
            return self.apply(Command::ToggleDrawer(Drawer::Review));
        }
        if self.has_goal() && matches!(self.phase, Phase::Stroke(_) | Phase::LessonOver) {
            let Some(lesson) = self.current.lesson else { return self.show_puzzles_answer() };
            self.retry();
            return self.current.aim = Aim::of(lesson.stroke());
        }
        let Some(hints) = &mut self.searches.hints else {
            return self.show_drawer(Some(Drawer::Hints));
        };
        hints.show_better();
        if let Some(next) = after(0..hints.shown.count(), hints.taken) {
            self.take_hint(next);
        }
    }

    /// Sets the stroke to a hint's, or marks the answer that it advises for Enter to give.
    pub(super) fn take_hint(&mut self, index: usize) {
        self.refresh_hints();
        let Some(hints) = &self.searches.hints else { return };
        if let Some(hint) = hints.shown.strokes.get(index) {
            self.set_play(hint.advice.suggestion.play);
        } else if let Some((advised, turn)) = hints.shown.choices.get(index).zip(self.turn()) {
            let marked = turn.choices.iter().position(|&choice| choice == advised.choice);
            self.phase = Phase::Choice { marked: marked.unwrap_or(0) };
            self.clock.confirm_cooldown = 0.0;
        }
        if let Some(hints) = &mut self.searches.hints {
            // The cue ball is still in hand, so the other hints hold too.
            hints.revision = self.revision;
            hints.taken = Some(index);
        }
    }

    /// Makes a play of the engine's ready: the cue ball's place, the stroke and the call.
    pub(super) fn set_play(&mut self, play: Play) {
        if let Some(place) = play.place {
            self.place_cue_ball(place);
        }
        self.current.aim = Aim::in_position(play.stroke, self.position());
        self.current.call = play.call;
        self.current.is_call_hinted = true;
    }

    /// Searches whenever the drawer is open on a position that it has no last answer for.
    pub(super) fn refresh_hints(&mut self) {
        let is_wanted = self.panels.drawer == Some(Drawer::Hints)
            && matches!(self.phase, Phase::Stroke(_) | Phase::Choice { .. })
            && self.phase.carried().is_none()
            && self.position().game().is_some();
        let revision = self.revision;
        let skill = self.profile.settings.skill;
        let kept = self.searches.hints.take();
        let kept = kept.filter(|it| it.is_for(revision, skill));
        if !is_wanted {
            return;
        }
        let session = &self.current.session;
        self.searches.hints =
            Some(Hints::continued(kept, &mut self.searches, session, revision, skill));
    }
}
