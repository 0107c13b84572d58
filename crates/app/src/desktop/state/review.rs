//! Watching shots again, from their stored motion. The game waits meanwhile.

use std::sync::Arc;

use super::State;
use crate::desktop::command::ReviewCommand;
use crate::desktop::look::SWING;
use crate::session::{Played, Session};

pub(in crate::desktop) struct Review {
    pub(in crate::desktop) session: Session,
    /// The plays in which balls moved.
    pub(in crate::desktop) shots: Vec<Arc<Played>>,
    pub(in crate::desktop) index: usize,
    /// Whether it came from a file, and not from the table.
    is_opened: bool,
}

impl Review {
    pub(in crate::desktop) fn can_be_resumed(&self) -> bool {
        let session = &self.session;
        self.is_opened && session.seats.is_some() && session.position.state().winner.is_none()
    }
}

impl State {
    pub(super) fn is_watching_a_file(&self) -> bool {
        self.review.as_ref().is_some_and(|review| review.is_opened)
    }

    pub(super) fn change_review(&mut self, command: ReviewCommand) {
        let Some(review) = &self.review else {
            return if command == ReviewCommand::Toggle {
                self.review_last_shot()
            };
        };
        match command {
            ReviewCommand::Toggle => self.end_playback(),
            ReviewCommand::Skip(shots) => {
                self.review_shot(review.index.saturating_add_signed(shots))
            }
            ReviewCommand::TryIt => {
                let played = Arc::clone(&review.shots[review.index]);
                self.take_to_practice(&played.before, played.stroke());
                self.attempts = [Some(played), None];
            }
            ReviewCommand::Resume if review.can_be_resumed() => self.begin(review.session.clone()),
            ReviewCommand::Resume => {}
        }
    }

    /// Shows a session from its first shot if `is_opened`, and otherwise its last.
    pub(super) fn begin_review(&mut self, session: Session, is_opened: bool) {
        let shots: Vec<_> =
            session.plays.iter().filter(|played| played.is_shot()).cloned().collect();
        if shots.is_empty() {
            return self.tell(self.words.get("review-nothing"));
        }
        let index = if is_opened { 0 } else { shots.len() - 1 };
        self.show_drawer(None);
        self.end_playback();
        (self.swing, self.review) = (None, Some(Review { session, shots, index, is_opened }));
        self.review_shot(index);
    }

    /// At the end of a shot, runs on into the next one or stops.
    pub(super) fn review_next(&mut self) {
        match &self.review {
            Some(it) if !self.clock.paused && it.index + 1 < it.shots.len() => {
                self.review_shot(it.index + 1);
            }
            Some(_) | None => self.clock.paused = true,
        }
    }

    fn review_last_shot(&mut self) {
        let mut session = self.now.session.clone();
        if session.plays.is_empty() {
            // The only shot has been undone.
            session.plays.extend(self.attempts[0].clone().filter(|_| self.can_redo()));
        }
        self.begin_review(session, false);
    }

    fn review_shot(&mut self, index: usize) {
        let Some(review) = &mut self.review else { return };
        review.index = index.min(review.shots.len() - 1);
        let played = Arc::clone(&review.shots[review.index]);
        self.clock.paused = false;
        self.play_back(played, -SWING);
    }
}
