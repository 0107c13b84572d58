//! The passing of time: how fast a shot is shown, and what happens when it ends.

use std::sync::Arc;

use super::{Awaiting, State, Swing};
use crate::desktop::command::ClockCommand;
use crate::desktop::playback::Playback;
use crate::session::Played;

/// One single step, in seconds.
const STEP: f64 = 0.01;
/// The slowest motion is 1/2ⁿ of real time.
const MAX_HALVINGS: u32 = 6;
/// For this long after a shot, Enter and the main button do nothing: a press meant to skip the
/// shot's end would otherwise play the next one. In seconds.
const RESPITE: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::desktop) struct Clock {
    pub(in crate::desktop) paused: bool,
    /// Real time is halved this often.
    pub(in crate::desktop) halvings: u32,
}

impl Clock {
    /// Seconds of the shot in one real second.
    pub(in crate::desktop) fn rate(self) -> f64 {
        if self.paused { 0.0 } else { 0.5_f64.powi(self.halvings as i32) }
    }
}

impl State {
    /// Whether time alone changes anything.
    pub(in crate::desktop) fn is_running(&self) -> bool {
        let is_showing = self.playback.is_some() && !self.clock.paused;
        let is_addressing = self.awaiting() == Awaiting::Computer && self.computer_has_decided();
        self.respite > 0.0
            || self.swing.is_some()
            || (self.dialog.is_none() && (is_showing || is_addressing))
    }

    /// Lets `seconds` of real time pass.
    pub(in crate::desktop) fn advance(&mut self, seconds: f64) {
        self.respite = (self.respite - seconds).max(0.0);
        if let Some(Swing::Charge(held)) = &mut self.swing {
            *held += seconds;
        }
        if self.dialog.is_none() {
            self.let_computer_play(seconds);
            self.run_playback(seconds);
        }
        self.show_balls();
    }

    pub(super) fn change_clock(&mut self, command: ClockCommand) {
        // With neither of these, nothing would show that the clock has been changed.
        if !self.overlay && self.playback.is_none() {
            return;
        }
        let (time, end, next_event) = match &self.playback {
            Some(it) => (it.time.max(0.0), it.end(), it.next_event()),
            None => (0.0, f64::INFINITY, 0.0),
        };
        let clock = &mut self.clock;
        let wanted = match command {
            ClockCommand::Slower => return clock.halvings = (clock.halvings + 1).min(MAX_HALVINGS),
            ClockCommand::Faster => return clock.halvings = clock.halvings.saturating_sub(1),
            ClockCommand::TogglePause if time >= end => 0.0,
            ClockCommand::TogglePause => time,
            ClockCommand::Step(steps) => time + steps * STEP,
            ClockCommand::NextEvent => next_event,
            ClockCommand::Seek(seconds) => seconds,
        };
        clock.paused = !(command == ClockCommand::TogglePause && clock.paused);
        if let Some(playback) = self.playback.as_mut().filter(|_| wanted.is_finite()) {
            playback.time = wanted.clamp(0.0, end);
        }
    }

    pub(super) fn play_back(&mut self, played: Arc<Played>, from: f64) {
        // A held or slow clock is there to study the impact, not the swing.
        let time = if self.clock.rate() < 1.0 || played.stroke().is_none() { 0.0 } else { from };
        let resting = self.resting_balls(&played.before);
        let orientations = resting.iter().map(|ball| ball.orientation).collect();
        self.playback = Some(Playback::new(played, orientations, time));
    }

    pub(super) fn skip_to_rest(&mut self) {
        self.playback.iter_mut().for_each(|playback| playback.time = playback.end());
    }

    /// Ends a shot or a review at once.
    pub(super) fn end_playback(&mut self) {
        self.playback = None;
        if self.review.take().is_some() || !self.overlay {
            self.clock = Clock::default();
        }
    }

    fn run_playback(&mut self, seconds: f64) {
        let Some(playback) = &mut self.playback else { return };
        playback.time = (playback.time + seconds * self.clock.rate()).min(playback.end());
        if playback.time < playback.end() {
            return;
        }
        if self.review.is_some() {
            return self.review_next();
        }
        self.keep_orientations();
        self.end_playback();
        self.respite = RESPITE;
    }
}
