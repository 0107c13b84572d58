//! Watching shots again, from their stored motion. The game waits meanwhile.

use std::sync::Arc;

use cueframe_game_logic::{PlayRecord, Session};

use super::{Attempts, Phase, State};
use crate::game::command::{Drawer, ReviewCommand};
use crate::game::look::SWING;
use crate::game::playback::Playback;

pub(crate) struct Review {
    pub(super) session: Session,
    /// The plays in which balls moved. There is at least one.
    pub(crate) shots: Vec<Arc<PlayRecord>>,
    /// Which of the shots is being shown.
    pub(crate) index: usize,
    pub(crate) playback: Playback,
    pub(super) is_from_file: bool,
}

impl Review {
    /// Whether these are the shots of a game, which the coach can mark.
    pub(crate) fn is_of_a_game(&self) -> bool {
        self.session.seats().is_some() && self.session.position().game().is_some()
    }

    pub(crate) fn can_be_resumed(&self) -> bool {
        let is_unfinished =
            self.session.position().state().winner.is_none() || self.session.has_next_game();
        self.is_from_file && self.session.seats().is_some() && is_unfinished
    }
}

impl State {
    pub(super) fn change_review(&mut self, command: ReviewCommand) {
        match (command, self.phase.review()) {
            (ReviewCommand::Toggle, None) => self.review_own_shots(),
            (ReviewCommand::Toggle, Some(_)) => self.end_playback(),
            (ReviewCommand::Skip(shots), Some(review)) => {
                self.review_shot(review.index.saturating_add_signed(shots));
            }
            (ReviewCommand::Show(shot), _) => self.show_analysed_shot(shot),
            (ReviewCommand::TryIt | ReviewCommand::TryBetter, _) if self.analysis().is_some() => {
                self.try_analysed_shot(command == ReviewCommand::TryBetter);
            }
            (ReviewCommand::TryIt, Some(review)) => {
                self.try_again(Arc::clone(&review.playback.played));
            }
            (ReviewCommand::Resume, Some(review)) if review.can_be_resumed() => {
                self.resume_game(review.session.clone());
            }
            (ReviewCommand::Skip(_) | ReviewCommand::Resume, _) => {}
            (ReviewCommand::TryIt | ReviewCommand::TryBetter, _) => {}
        }
    }

    /// Takes a shot's position and stroke to the practice table, with its path to compare with.
    pub(super) fn try_again(&mut self, played: Arc<PlayRecord>) {
        self.practise_from(&played.before, played.stroke());
        self.attempts = Attempts::default();
        self.attempts.add(played);
    }

    /// Shows a file's session from its first shot.
    pub(super) fn review_file(&mut self, session: Session) {
        self.leave_online_table();
        self.begin_review(shots_of(&session), session, true);
    }

    /// Shows the session at the table from its last shot. A game that is over has the coach's marks.
    fn review_own_shots(&mut self) {
        let mut shots = shots_of(self.session());
        if self.session().plays().is_empty() && self.can_redo() {
            // The only shot has been undone.
            shots.extend(self.attempts.latest().cloned());
        }
        self.begin_review(shots, self.session().clone(), false);
        let is_over = self.session().position().state().winner.is_some();
        if is_over && self.phase.review().is_some_and(Review::is_of_a_game) {
            self.show_drawer(Some(Drawer::Review));
        }
    }

    fn begin_review(&mut self, shots: Vec<Arc<PlayRecord>>, session: Session, is_from_file: bool) {
        if shots.is_empty() {
            return self.panels.show_notice(self.words.get("review-nothing"));
        }
        self.show_drawer(None);
        self.end_playback();
        self.clock.paused = false;
        let index = if is_from_file { 0 } else { shots.len() - 1 };
        let playback = self.start_playback(Arc::clone(&shots[index]), -SWING);
        self.phase =
            Phase::Review(Box::new(Review { session, shots, index, playback, is_from_file }));
    }

    /// At the end of a shot, runs on into the next one or stops. Beside the coach's marks it goes
    /// back to the start, from where the paths are drawn.
    pub(super) fn review_next(&mut self) {
        match self.phase.review() {
            Some(it) if !self.clock.paused && self.analysis().is_some() => {
                self.review_shot(it.index);
            }
            Some(it) if !self.clock.paused && it.index + 1 < it.shots.len() => {
                self.review_shot(it.index + 1);
            }
            Some(_) | None => self.clock.paused = true,
        }
    }

    /// Shows the shot with this index. Beside the coach's marks, it waits at the hit.
    pub(super) fn review_shot(&mut self, index: usize) {
        let Some(review) = self.phase.review() else { return };
        let index = index.min(review.shots.len() - 1);
        self.clock.paused = self.panels.drawer == Some(Drawer::Review);
        let playback = self.start_playback(Arc::clone(&review.shots[index]), -SWING);
        if let Phase::Review(review) = &mut self.phase {
            review.index = index;
            review.playback = playback;
        }
    }
}

fn shots_of(session: &Session) -> Vec<Arc<PlayRecord>> {
    session.plays().iter().filter(|played| played.is_shot()).cloned().collect()
}
