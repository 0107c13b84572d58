//! The passing of time: how fast a shot is shown, and what happens when it ends.

use std::sync::Arc;

use cueframe_game_logic::PlayRecord;

use super::{Gesture, Phase, State, Swing};
use crate::game::command::ClockCommand;
use crate::game::playback::Playback;

/// The length of one single step, in seconds.
const STEP: f64 = 0.01;
/// The slowest motion is 1/2ⁿ of real time.
const MAX_HALVINGS: u32 = 6;
/// For this many seconds after a shot, Enter and the main button do nothing. A press meant to skip
/// the shot's end would otherwise play the next one. Each such press starts the wait again.
const CONFIRM_COOLDOWN: f64 = 0.5;
/// The same wait, in seconds, before an offer of the referee's, which the player may not expect.
const OFFER_COOLDOWN: f64 = 1.0;

#[derive(Debug, Default)]
pub(crate) struct Clock {
    pub(crate) paused: bool,
    /// Real time is halved this often.
    pub(crate) halvings: u32,
    /// The seconds for which Confirm is still ignored after a shot.
    pub(super) confirm_cooldown: f64,
}

impl Clock {
    /// How many seconds of the shot pass in one real second.
    pub(crate) fn rate(&self) -> f64 {
        if self.paused { 0.0 } else { 0.5_f64.powi(self.halvings as i32) }
    }

    pub(super) fn run_in_real_time(&mut self) {
        self.paused = false;
        self.halvings = 0;
    }

    fn apply(&mut self, command: ClockCommand, playback: Option<&mut Playback>) {
        let (time, end, next_event) = match &playback {
            Some(it) => (it.time.max(0.0), it.end(), it.next_event()),
            None => (0.0, f64::INFINITY, 0.0),
        };
        let wanted = match command {
            ClockCommand::Slower => return self.halvings = (self.halvings + 1).min(MAX_HALVINGS),
            ClockCommand::Faster => return self.halvings = self.halvings.saturating_sub(1),
            ClockCommand::TogglePause if time >= end => 0.0,
            ClockCommand::TogglePause => time,
            ClockCommand::Step(steps) => time + steps * STEP,
            ClockCommand::NextEvent => next_event,
            ClockCommand::Seek(seconds) => seconds,
        };
        self.paused = !(command == ClockCommand::TogglePause && self.paused);
        if let Some(playback) = playback.filter(|_| wanted.is_finite()) {
            playback.time = wanted.clamp(0.0, end);
        }
    }
}

impl State {
    /// Whether time alone changes anything.
    pub(crate) fn is_running(&self) -> bool {
        let is_showing = self.phase.playback().is_some() && !self.clock.paused;
        let is_addressing =
            matches!(self.phase, Phase::Computer) && self.computers_plan().is_some();
        self.clock.confirm_cooldown > 0.0
            || self.is_others_cue_moving()
            || self.phase.swing().is_some_and(|swing| !matches!(swing, Swing::Pull(_)))
            || (self.panels.dialog.is_none() && (is_showing || is_addressing))
    }

    /// Lets `seconds` of real time pass.
    pub(crate) fn advance(&mut self, seconds: f64) {
        self.clock.confirm_cooldown = (self.clock.confirm_cooldown - seconds).max(0.0);
        if let Phase::Stroke(Some(Gesture::Swing(Swing::Charge(held)))) = &mut self.phase {
            *held += seconds;
        }
        if self.panels.dialog.is_none() {
            self.let_computer_play(seconds);
            self.run_playback(seconds);
        }
        self.follow_room(seconds);
        self.view.show(self.current.session.position(), self.phase.playback_mut());
    }

    pub(super) fn change_clock(&mut self, command: ClockCommand) {
        // With no overlay and no shot, nothing would show that the clock has been changed.
        if self.panels.overlay || self.phase.playback().is_some() {
            self.clock.apply(command, self.phase.playback_mut());
        }
    }

    /// Keeps a press that was meant for what has just ended from answering what follows.
    pub(super) fn start_confirm_cooldown(&mut self) {
        let is_offer = matches!(self.phase, Phase::Choice { .. });
        self.clock.confirm_cooldown = if is_offer { OFFER_COOLDOWN } else { CONFIRM_COOLDOWN };
    }

    /// A playback that starts `from` seconds after the hit, unless the swing is to be left out.
    pub(super) fn start_playback(&mut self, played: Arc<PlayRecord>, from: f64) -> Playback {
        // A held or slow clock is there to study the impact, not the swing.
        let time = if self.clock.rate() < 1.0 || played.stroke().is_none() { 0.0 } else { from };
        self.view.start_playback(played, time)
    }

    /// Ends a shot or a review at once.
    pub(super) fn end_playback(&mut self) {
        if self.phase.review().is_some() || !self.panels.overlay {
            self.clock.run_in_real_time();
        }
        if self.phase.playback().is_some() {
            self.phase = Phase::at(&self.current);
        }
    }

    fn run_playback(&mut self, seconds: f64) {
        let is_review = self.phase.review().is_some();
        let Some(playback) = self.phase.playback_mut() else { return };
        playback.time = (playback.time + seconds * self.clock.rate()).min(playback.end());
        if playback.time < playback.end() {
            return;
        }
        if is_review {
            return self.review_next();
        }
        self.view.keep_orientations(playback);
        self.end_playback();
        self.start_confirm_cooldown();
    }
}
