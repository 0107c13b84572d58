//! Reads a finished shot at the time being shown.

use cueframe_game_logic::{BallKind, Game, Reason};
use cueframe_physics::{BallState, EventKind, Fate, Motion, Orientations, Shot, Stroke, Table};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::command::ClockCommand;

/// The cue's swing, shown before time 0; in seconds.
pub(super) const SWING: f64 = 0.3;
/// The wait after the last event, in which a lost ball falls from sight; in seconds.
const SETTLE: f64 = 0.45;
/// One single step, in seconds.
const STEP: f64 = 0.01;
/// The slowest motion is 1/2ⁿ of real time.
const MAX_HALVINGS: u32 = 6;
/// Only for falls that the engine no longer follows, in m/s².
const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);

/// A ball as it is seen now.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownBall {
    pub(super) kind: BallKind,
    pub(super) radius: f64,
    pub(super) state: BallState,
    pub(super) orientation: DQuat,
    /// `None` once it is out of play.
    pub(super) motion: Option<Motion>,
    pub(super) in_sight: bool,
}

/// How fast shots are shown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) paused: bool,
    /// Real time is halved this often.
    pub(super) halvings: u32,
}

impl Clock {
    /// Seconds of the shot in one real second.
    pub(super) fn rate(self) -> f64 {
        if self.paused { 0.0 } else { 0.5_f64.powi(self.halvings as i32) }
    }

    pub(super) fn apply(&mut self, command: ClockCommand, playback: Option<&mut Playback>) {
        match command {
            ClockCommand::TogglePause => self.paused = !self.paused,
            ClockCommand::Slower => self.halvings = (self.halvings + 1).min(MAX_HALVINGS),
            ClockCommand::Faster => self.halvings = self.halvings.saturating_sub(1),
            ClockCommand::Step | ClockCommand::NextEvent => {
                self.paused = true;
                if let Some(playback) = playback {
                    let stepped = playback.time.max(0.0) + STEP;
                    playback.time =
                        if command == ClockCommand::Step { stepped } else { playback.next_event() };
                }
            }
        }
    }
}

/// A shot that has been computed and judged, and how much of it has been shown.
pub(super) struct Playback {
    /// The game as the stroke was played.
    pub(super) before: Game,
    pub(super) after: Game,
    pub(super) reason: Reason,
    pub(super) stroke: Stroke,
    pub(super) shot: Shot,
    pub(super) orientations: Orientations,
    /// Seconds since the tip met the ball.
    pub(super) time: f64,
}

impl Playback {
    pub(super) fn end(&self) -> f64 {
        self.shot.duration() + SETTLE
    }

    pub(super) fn miscued(&self) -> bool {
        self.shot.events().any(|event| event.kind() == EventKind::Miscue)
    }

    /// Moves `balls`, which stand as they did before the stroke or since, to the present time.
    pub(super) fn pose(&mut self, balls: &mut [ShownBall], table: &Table) {
        if self.time < 0.0 {
            return;
        }
        let time = self.time.min(self.shot.duration());
        for (index, ball) in balls.iter_mut().enumerate() {
            ball.motion = self.shot.motion_at(index, time);
            if let Some(state) = self.shot.state_at(index, time) {
                ball.state = state;
                ball.orientation = self.orientations.at(&self.shot, index, time);
            } else {
                let falling = self.falling(index, ball.radius, table);
                ball.in_sight = falling.is_some();
                ball.state = BallState::new(
                    falling.unwrap_or(ball.state.position),
                    DVec3::ZERO,
                    DVec3::ZERO,
                );
            }
        }
    }

    fn next_event(&self) -> f64 {
        let mut times = self.shot.events().map(|event| event.time());
        times.find(|&time| time > self.time).unwrap_or(self.end())
    }

    /// Where a ball is in the moments after it left play.
    fn falling(&self, ball: usize, radius: f64, table: &Table) -> Option<DVec3> {
        let (left_at, last) = self.shot.events().rev().find_map(|event| {
            let change = event.changes().iter().find(|change| change.ball() == ball)?;
            Some((event.time(), change.before()))
        })?;
        let since = self.time - left_at;
        if since >= SETTLE {
            return None;
        }
        let mut position = last.position + last.velocity * since + GRAVITY * (since * since / 2.0);
        if let Fate::Pocketed { pocket } = self.shot.fate(ball) {
            // The wall of the pocket stops it.
            let pocket = table.pockets().get(pocket)?;
            let sunk = ((last.position.y - position.y) / radius).clamp(0.0, 1.0);
            let room = (pocket.radius - radius * sunk).max(0.0);
            let ahead = (position.xz() - pocket.centre).dot(last.velocity.xz()) > 0.0;
            let room = if ahead { (pocket.radius - radius).max(0.0) } else { room };
            let place = pocket.centre + (position.xz() - pocket.centre).clamp_length_max(room);
            position = DVec3::new(place.x, position.y.max(radius - 0.14), place.y);
        } else {
            let outer = DVec2::new(table.width(), table.length()) / 2.0 + table.rail_width();
            if position.xz().abs().cmplt(outer).all() {
                position.y = position.y.max(table.rail_height() + radius);
            }
        }
        Some(position)
    }
}

/// A ball's path up to a time, through every event of its own and smooth between them.
pub(super) fn trace(shot: &Shot, ball: usize, until: f64) -> Vec<DVec3> {
    const STEP: f64 = 1.0 / 90.0;
    const MOST_STEPS: f64 = 40.0;
    let own =
        shot.events().filter(|event| event.changes().iter().any(|change| change.ball() == ball));
    let mut points = Vec::new();
    let mut from = 0.0;
    for to in own.map(|event| event.time()).take_while(|&time| time < until).chain([until]) {
        let steps = ((to - from) / STEP).ceil().clamp(1.0, MOST_STEPS);
        let times =
            (1..=steps as u32).map(|step| to - (to - from) * (1.0 - f64::from(step) / steps));
        points
            .extend(times.filter_map(|time| shot.state_at(ball, time)).map(|state| state.position));
        from = to;
    }
    points.dedup();
    points
}
