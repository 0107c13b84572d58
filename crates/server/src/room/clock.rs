//! The shot clock. It lives only in memory, so the time that a server is down is nobody's.

use std::time::Duration;

use tokio::time::Instant;

/// A game shows the swing before a shot, and holds the picture for a moment after it.
const AROUND_A_SHOT: Duration = Duration::from_millis(1500);
/// Shots that were played without waiting for the last to stop add no more time than this.
const MAX_BACKLOG: Duration = Duration::from_secs(30);
/// After a restart, the players have this long to connect again before any time counts.
const AFTER_RESTART: Duration = Duration::from_secs(30);

pub(super) struct Clock {
    /// The time for each action, if the room has a clock.
    allowance: Option<Duration>,
    /// No time counts before this, since the players are still watching or connecting.
    held_until: Instant,
    deadline: Option<Instant>,
}

impl Clock {
    /// A stopped clock. `was_running` tells that a server stopped in the middle of a turn.
    pub(super) fn new(seconds: Option<u32>, was_running: bool) -> Self {
        let allowance = seconds.map(|seconds| Duration::from_secs(seconds.into()));
        let hold = if was_running { AFTER_RESTART } else { Duration::ZERO };
        Self { allowance, held_until: Instant::now() + hold, deadline: None }
    }

    /// Notes a play whose balls roll for `seconds`.
    pub(super) fn hold_for_shot(&mut self, seconds: f64) {
        let now = Instant::now();
        let backlog = self.held_until.saturating_duration_since(now).min(MAX_BACKLOG);
        let around = if seconds > 0.0 { AROUND_A_SHOT } else { Duration::ZERO };
        self.held_until = now + backlog + around + Duration::from_secs_f64(seconds);
    }

    /// Gives the next action its whole time, or stops the clock.
    pub(super) fn restart(&mut self, should_run: bool) {
        let start = self.held_until.max(Instant::now());
        self.deadline = self.allowance.filter(|_| should_run).map(|allowance| start + allowance);
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(super) fn seconds_left(&self) -> Option<f64> {
        Some(self.deadline?.saturating_duration_since(Instant::now()).as_secs_f64())
    }
}
