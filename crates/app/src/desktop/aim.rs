//! The five numbers of the stroke being prepared, kept within their ranges.

use std::ops::RangeInclusive;

use cueframe_game_logic::Turn;
use cueframe_physics::{Ball, Stroke, StrokeError, Tip};
use glam::{DVec2, Vec3Swizzles};

use super::command::AimCommand;

/// The cue's speed, in m/s.
pub(super) const SPEEDS: RangeInclusive<f64> = 0.1..=8.0;
/// In degrees.
pub(super) const MAX_ELEVATION: f64 = 85.0;
/// In ball radii: far enough past the tip's grip to learn what a miscue is.
pub(super) const MAX_TIP: f64 = 0.7;

/// A stroke in the player's units: degrees, m/s and ball radii.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aim {
    /// From -180 to 180.
    pub(super) azimuth: f64,
    pub(super) speed: f64,
    /// As asked for; the cue may have to go higher.
    pub(super) elevation: f64,
    /// Side and height.
    pub(super) tip: DVec2,
}

impl Default for Aim {
    fn default() -> Self {
        Self { azimuth: 0.0, speed: 1.8, elevation: 0.0, tip: DVec2::ZERO }
    }
}

impl Aim {
    /// The start of a turn: the same power, a level cue, and a centre hit at the nearest target.
    pub(super) fn for_turn(self, turn: &Turn, balls: &[Ball]) -> Self {
        let offsets = turn.targets.iter().map(|&target| offset(turn, balls, target));
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
        Self { azimuth: nearest.map_or(0.0, bearing), speed: self.speed, ..Self::default() }
    }

    pub(super) fn stroke(&self, ball: usize) -> Result<Stroke, StrokeError> {
        let stroke = Stroke::new(ball, self.speed, self.azimuth.to_radians())?;
        Ok(stroke
            .with_elevation(self.elevation.to_radians())?
            .with_tip(Tip::new(self.tip.x, self.tip.y)?))
    }

    /// The aim after a command. `lifted` is the elevation that the cue really has, in degrees.
    pub(super) fn changed(
        self,
        command: AimCommand,
        turn: &Turn,
        balls: &[Ball],
        lifted: f64,
    ) -> Self {
        let mut next = self;
        match command {
            AimCommand::Turn(degrees) => next.azimuth += degrees,
            AimCommand::SetAzimuth(degrees) => next.azimuth = degrees,
            AimCommand::PointAt(point) => {
                next.azimuth = bearing(point - balls[turn.cue_ball].state.position.xz())
            }
            AimCommand::NextTarget => next.azimuth = self.next_target(turn, balls),
            AimCommand::Shift(widths) => next.azimuth = self.shifted(widths, turn, balls),
            AimCommand::MoveTip(step) => next.tip += step,
            AimCommand::SetTip(tip) => next.tip = tip,
            // From where the cue is seen to be, so that the first press moves it.
            AimCommand::Raise(degrees) if degrees > 0.0 => {
                next.elevation = (lifted / degrees + 1e-6).floor() * degrees + degrees
            }
            AimCommand::Raise(degrees) => next.elevation += degrees,
            AimCommand::SetElevation(degrees) => next.elevation = degrees,
            AimCommand::AddPower(steps) => next.speed *= 1.05_f64.powf(steps),
            AimCommand::SetSpeed(speed) => next.speed = speed,
        }
        next.within_ranges().unwrap_or(self)
    }

    fn within_ranges(self) -> Option<Self> {
        let finite = (self.azimuth + self.speed + self.elevation + self.tip.length()).is_finite();
        // On a grid, ten steps of 0.05 make exactly 0.5 and do not miscue. Adding 0 clears a -0.
        let tip = (self.tip.clamp_length_max(MAX_TIP) * 1000.0).round() / 1000.0 + 0.0;
        finite.then(|| Self {
            azimuth: wrapped(self.azimuth),
            speed: self.speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
            elevation: self.elevation.clamp(0.0, MAX_ELEVATION),
            tip,
        })
    }

    /// The bearing of the next target to the right.
    fn next_target(&self, turn: &Turn, balls: &[Ball]) -> f64 {
        let to_the_right = |bearing: &f64| (bearing - self.azimuth - 1e-6).rem_euclid(360.0);
        let bearings = turn.targets.iter().map(|&target| bearing(offset(turn, balls, target)));
        bearings.min_by(|a, b| to_the_right(a).total_cmp(&to_the_right(b))).unwrap_or(self.azimuth)
    }

    fn shifted(&self, widths: f64, turn: &Turn, balls: &[Ball]) -> f64 {
        let astray = |offset: &DVec2| wrapped(self.azimuth - bearing(*offset));
        let offsets = turn.targets.iter().map(|&target| offset(turn, balls, target));
        let Some(target) = offsets.min_by(|a, b| astray(a).abs().total_cmp(&astray(b).abs()))
        else {
            return self.azimuth;
        };
        let step = widths * 2.0 * balls[turn.cue_ball].spec.radius() / target.length();
        let astray = astray(&target).to_radians();
        let sine = astray.sin() + step;
        if astray.cos() > 0.0 && sine.abs() < 1.0 {
            bearing(target) + sine.asin().to_degrees()
        } else {
            self.azimuth + step.to_degrees()
        }
    }
}

/// The speed at a place from 0 to 1 on the power scale, which is stretched at the slow end.
pub(super) fn speed_at(place: f64) -> f64 {
    SPEEDS.start() + (SPEEDS.end() - SPEEDS.start()) * place.clamp(0.0, 1.0).powi(2)
}

/// The inverse of [`speed_at`].
pub(super) fn place_of(speed: f64) -> f64 {
    ((speed - SPEEDS.start()) / (SPEEDS.end() - SPEEDS.start())).clamp(0.0, 1.0).sqrt()
}

fn offset(turn: &Turn, balls: &[Ball], target: usize) -> DVec2 {
    (balls[target].state.position - balls[turn.cue_ball].state.position).xz()
}

/// The azimuth of a direction (x, z), in degrees.
fn bearing(direction: DVec2) -> f64 {
    direction.x.atan2(-direction.y).to_degrees()
}

fn wrapped(degrees: f64) -> f64 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::setup::CLUB;

    fn after(commands: &[AimCommand]) -> Aim {
        let balls =
            [(0.0, 0.0), (0.0, -0.5), (1.0, 0.0)].map(|(x, z)| Ball::resting(CLUB.ball(), x, z));
        let turn = Turn::new(0, vec![1, 2]);
        let start = Aim::default().for_turn(&turn, &balls);
        commands
            .iter()
            .fold(start, |aim, &command| aim.changed(command, &turn, &balls, aim.elevation))
    }

    #[test]
    fn targets_are_visited_in_turn_from_the_nearest() {
        let visit = |presses| after(&vec![AimCommand::NextTarget; presses]).azimuth;
        assert_eq!([visit(0), visit(1), visit(2)], [0.0, 90.0, 0.0]);
    }

    #[test]
    fn four_eighths_to_the_right_aims_at_the_balls_right_edge() {
        let half_ball = (CLUB.ball().radius() / 0.5).asin().to_degrees();
        assert!((after(&[AimCommand::Shift(0.125); 4]).azimuth - half_ball).abs() < 1e-9);
    }

    #[test]
    fn ten_steps_of_side_reach_the_limit_of_grip_without_a_miscue() {
        let miscues = |steps| {
            after(&vec![AimCommand::MoveTip(DVec2::X * 0.05); steps])
                .stroke(0)
                .unwrap()
                .tip()
                .miscues()
        };
        assert_eq!([miscues(10), miscues(11)], [false, true]);
    }

    #[test]
    fn any_typed_number_leaves_a_playable_stroke() {
        for number in [f64::NAN, f64::INFINITY, -1e308, 1e308, -1.0, 0.0, 720.5] {
            let aim = after(&[
                AimCommand::SetAzimuth(number),
                AimCommand::SetSpeed(number),
                AimCommand::SetElevation(number),
                AimCommand::SetTip(DVec2::splat(number)),
            ]);
            assert!(aim.stroke(0).is_ok() && aim.azimuth.abs() <= 180.0, "{aim:?}");
        }
    }
}
