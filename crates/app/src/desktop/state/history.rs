//! Undo, redo and retry. The computer's plays are no steps of their own, so undo skips them.

use std::sync::Arc;

use cueframe_physics::Parameter;

use super::{Moment, State};
use crate::desktop::aim::Aim;
use crate::session::{Played, Session, Thing};

const MOST_STEPS: usize = 200;

#[derive(Default)]
pub(super) struct History {
    past: Vec<Moment>,
    future: Vec<Moment>,
    /// What the last step adjusted. More of the same joins that step.
    adjusting: Option<Adjustment>,
}

/// Something that is changed a little at a time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Adjustment {
    Parameter(Parameter),
    Thing(Thing),
}

impl History {
    /// A step for each of a person's plays in a session that was stored.
    pub(super) fn of(session: &Session) -> Self {
        let plays = session.plays.iter().enumerate().rev();
        let own = plays.filter(|(_, played)| session.is_persons_turn(&played.before));
        let steps = own.take(MOST_STEPS).map(|(index, played)| {
            let (plays, position) = (session.plays[..index].to_vec(), played.before.clone());
            let before = Session { plays, position, stroke: played.stroke(), ..*session };
            let call = played.action.and_then(|action| action.play()?.call);
            Moment { call, ..Moment::of(before) }
        });
        let mut past: Vec<Moment> = steps.collect();
        past.reverse();
        Self { past, ..Self::default() }
    }

    pub(super) fn push(&mut self, moment: Moment, adjusting: Option<Adjustment>) {
        self.future.clear();
        if std::mem::replace(&mut self.adjusting, adjusting) != adjusting || adjusting.is_none() {
            self.past.push(moment);
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        }
    }
}

impl State {
    pub(in crate::desktop) fn can_undo(&self) -> bool {
        !self.history.past.is_empty() && !self.is_watching_a_file()
    }

    pub(in crate::desktop) fn can_redo(&self) -> bool {
        !self.history.future.is_empty() && !self.is_watching_a_file()
    }

    pub(in crate::desktop) fn can_retry(&self) -> bool {
        self.now.last.is_some() && self.can_undo()
    }

    /// Makes what is about to be done a step that can be undone.
    pub(super) fn remember(&mut self) {
        self.history.push(self.now.clone(), None);
    }

    pub(super) fn undo(&mut self) {
        if let Some(moment) = self.history.past.pop() {
            let left = self.go_to(moment);
            self.history.future.push(left);
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(moment) = self.history.future.pop() {
            let left = self.go_to(moment);
            self.history.past.push(left);
        }
    }

    /// In practice the attempt stays among the plays, so that a replay has every try.
    pub(super) fn retry(&mut self) {
        let (Some(last), None) = (&self.now.last, self.now.session.seats) else {
            let plays = self.now.session.plays.len();
            while self.can_retry() && self.now.session.plays.len() == plays {
                self.undo();
            }
            return;
        };
        let mut again = Moment { last: None, passed: None, ..self.now.clone() };
        // As it was set, since the stroke that was played has the cue lifted.
        let set = self.history.past.iter().rfind(|it| it.session.position.is(&last.before));
        again.aim = set.map(|it| it.aim).or(last.stroke().map(Aim::of)).unwrap_or(again.aim);
        again.call = set.and_then(|it| it.call);
        again.session.position = last.before.under(*self.now.session.position.venue().params());
        self.remember();
        self.go_to(again);
    }

    /// Drops whatever was under way, and returns the moment that was left.
    pub(super) fn go_to(&mut self, moment: Moment) -> Moment {
        self.end_playback();
        (self.swing, self.carried, self.thought, self.respite) = (None, None, None, 0.0);
        (self.history.adjusting, self.marked_choice) = (None, 0);
        let position = &moment.session.position;
        let same_things = position.names() == self.now.session.position.names()
            && position.venue().prop_names == self.now.session.position.venue().prop_names;
        self.selected = self.selected.filter(|_| same_things);
        std::mem::replace(&mut self.now, moment)
    }

    /// The stroke tried before this one from the same position, whose path is drawn beside it.
    pub(in crate::desktop) fn earlier_attempt(&self) -> Option<&Played> {
        let shown = self.playback.as_ref().map(|playback| &playback.played);
        let is_shown = |it: &Arc<_>| shown.is_some_and(|shown| Arc::ptr_eq(shown, it));
        let attempt = self.attempts.iter().flatten().find(|attempt| !is_shown(attempt))?;
        (attempt.before.balls() == self.position().balls()).then_some(attempt)
    }
}
