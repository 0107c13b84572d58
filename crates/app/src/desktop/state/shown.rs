//! The balls as they are seen: at rest as they last turned, or at a moment of a shot.

use cueframe_physics::{Ball, Motion};
use glam::{DQuat, DVec3};

use super::State;
use crate::desktop::playback::ShownBall;
use crate::session::Position;

impl State {
    pub(super) fn show_balls(&mut self) {
        let position = self.position().clone();
        self.balls = self.resting_balls(&position);
        self.playback.iter_mut().for_each(|playback| playback.pose(&mut self.balls));
        let moment = self.playback.as_ref().map(|it| (&it.played.shot, it.shot_time()));
        self.sight.follow(&position, moment);
    }

    /// Leaves each ball turned as the shot being shown has turned it.
    pub(super) fn keep_orientations(&mut self) {
        self.show_balls();
        let names = self.position().names().iter().cloned();
        self.orientations = names.zip(self.balls.iter().map(|ball| ball.orientation)).collect();
    }

    pub(super) fn resting_balls(&self, position: &Position) -> Vec<ShownBall> {
        let shown = |(index, ball): (usize, &Ball)| {
            let name = &position.names()[index];
            ShownBall {
                kind: position.state().kinds[index],
                radius: ball.spec.radius(),
                state: ball.state,
                orientation: self.orientations.get(name).copied().unwrap_or_else(|| tumbled(name)),
                motion: Some(Motion::Resting),
                in_sight: true,
            }
        };
        position.balls().iter().enumerate().map(shown).collect()
    }
}

/// Balls that have not rolled yet lie anyhow, but with their numbers more or less up.
fn tumbled(name: &str) -> DQuat {
    let mixed = name.bytes().fold(0.0, |sum, byte| (sum * 7.3 + f64::from(byte) * 2.4) % 100.0);
    DQuat::from_scaled_axis(DVec3::new(mixed.cos(), 0.0, mixed.sin()) * 0.45)
        * DQuat::from_rotation_y(mixed * 3.0)
}
