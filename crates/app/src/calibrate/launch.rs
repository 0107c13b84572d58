//! The ways in which a shot can begin, as a list of numbers to search over.
//!
//! Each moving ball has five: speed in m/s, azimuth in radians, side spin, top spin, and one more
//! that depends on the [`Family`]. Spins are the rim's speed over the ball's, so that 1 is rolling.

use std::f64::consts::FRAC_PI_2;

use cueframe_physics::{Balls, CueFrame, Stroke, Table, Tip};
use glam::{DVec2, DVec3};

use super::tracks::{Mover, Tracks};

pub(super) const PER_BALL: usize = 5;

/// Radii of tip offset for each unit of spin.
const TIP_PER_SPIN: f64 = 0.4;

/// The widest tip offset tried, in radii: just short of a miscue.
const WIDEST_TIP: f64 = Tip::MISCUE_LIMIT - 1e-4;

/// The usual elevation, in radians: a cue has to clear the rail behind the ball.
const USUAL_ELEVATION: f64 = 0.08;

/// In m/s: past the hardest break, and short of the engine's limit at any spin tried.
const FASTEST: f64 = 20.0;

/// What the numbers stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    /// Any motion on the cloth. The fifth number is spin about the line of travel.
    Motion,
    /// What a cue can do to one ball, hops and jumps included. The fifth number is its elevation.
    Stroke,
}

/// What is believed of one number before the tracks are seen.
#[derive(Clone, Copy, Default)]
pub(super) struct Belief {
    pub(super) likeliest: f64,
    /// Straying by `d` costs as much as missing the tracks by `firmness·d²/2` metres.
    pub(super) firmness: f64,
}

impl Family {
    /// A first guess for each mover, with these spins and this fifth number for the first.
    pub(super) fn guess(tracks: &Tracks, [side, top, fifth]: [f64; 3]) -> Vec<f64> {
        let guess = |(index, Mover { velocity, .. }): (usize, &Mover)| {
            let [side, top, fifth] = if index == 0 { [side, top, fifth] } else { [0.0, 1.0, 0.0] };
            [velocity.length().min(FASTEST), libm::atan2(velocity.x, -velocity.y), side, top, fifth]
        };
        tracks.movers.iter().enumerate().flat_map(guess).collect()
    }

    /// The fifth number of an ordinary stroke.
    pub(super) fn usual_fifth(self) -> f64 {
        match self {
            Self::Motion => 0.0,
            Self::Stroke => USUAL_ELEVATION,
        }
    }

    /// Decides what the tracks leave open, such as the spin of a ball that has hit nothing yet.
    /// The `numbers` leave a mean `miss`, in metres.
    pub(super) fn belief(self, numbers: &[f64], index: usize, miss: f64) -> Belief {
        const SLIGHT: f64 = 5e-5;
        const PAST_THE_TIP: f64 = 0.2;
        /// Seen from above, a raised cue can stand in for many small errors of the physics,
        /// so it must lessen the miss by a share, whatever its size.
        const ELEVATION_PER_MISS: f64 = 1.6;
        /// Radians past which a cue is raised on purpose, and one angle is as likely as another.
        const ON_PURPOSE: f64 = 0.35;
        const AXIAL_SPIN: f64 = 2e-3;

        let own = &numbers[index - index % PER_BALL..];
        let spin = DVec2::new(own[2], own[3]).length();
        let most = match self {
            Self::Motion => 2.0,
            Self::Stroke => WIDEST_TIP / TIP_PER_SPIN,
        };
        match index % PER_BALL {
            2 | 3 if spin > most => {
                Belief { likeliest: numbers[index] * most / spin, firmness: PAST_THE_TIP }
            }
            2 | 3 => Belief { likeliest: 0.0, firmness: SLIGHT },
            4 if self == Self::Stroke => {
                let raised = (numbers[index] - USUAL_ELEVATION) / ON_PURPOSE;
                let firmness = ELEVATION_PER_MISS * miss / (1.0 + raised * raised);
                Belief { likeliest: USUAL_ELEVATION, firmness }
            }
            4 => Belief { likeliest: 0.0, firmness: AXIAL_SPIN },
            _ => Belief::default(),
        }
    }
}

/// The stroke of the [`Family::Stroke`] numbers.
pub(super) fn stroke(tracks: &Tracks, numbers: &[f64]) -> Option<Stroke> {
    let &[speed, azimuth, side, top, elevation] = numbers else { return None };
    let tip = (DVec2::new(side, top) * TIP_PER_SPIN).clamp_length_max(WIDEST_TIP);
    // About the cue speed that gives the ball `speed`, so that a change of spin leaves that alone.
    let cue_speed = speed.clamp(0.0, FASTEST) * (0.8 + 1.45 * tip.length_squared());
    let stroke = Stroke::new(tracks.movers[0].ball, cue_speed, azimuth).ok()?;
    let stroke = stroke.with_elevation(elevation.abs().min(FRAC_PI_2)).ok()?;
    Some(stroke.with_tip(Tip::new(tip.x, tip.y).ok()?))
}

/// The balls in the motion of the [`Family::Motion`] numbers.
pub(super) fn motion(tracks: &Tracks, table: &Table, numbers: &[f64]) -> Option<Balls> {
    let mut balls = tracks.balls.to_vec();
    for (mover, own) in tracks.movers.iter().zip(numbers.chunks(PER_BALL)) {
        let &[speed, azimuth, side, top, axial] = own else { return None };
        let CueFrame { forward, right, .. } = CueFrame::new(azimuth, 0.0);
        let (speed, ball) = (speed.clamp(0.0, FASTEST), &mut balls[mover.ball]);
        ball.state.velocity = forward * speed;
        ball.state.spin =
            (DVec3::Y * side - right * top + forward * axial) * (speed / ball.spec.radius());
    }
    Balls::new(table, balls).ok()
}
