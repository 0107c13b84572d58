//! A ball's closed-form motion between two events.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ball::BallState;

/// How a ball is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// Not at all.
    #[default]
    Resting,
    /// On the spot, about the vertical.
    Spinning,
    /// Without slipping on the cloth.
    Rolling,
    /// Slipping on the cloth.
    Sliding,
    /// Through the air.
    Flying,
}

impl Motion {
    /// Every kind of motion.
    pub const ALL: &[Self] =
        &[Self::Resting, Self::Spinning, Self::Rolling, Self::Sliding, Self::Flying];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resting => "resting",
            Self::Spinning => "spinning",
            Self::Rolling => "rolling",
            Self::Sliding => "sliding",
            Self::Flying => "flying",
        }
    }
}

/// A parabola with steadily changing spin, in table space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Path {
    /// Seconds into the shot at which the ball is in `state`.
    pub(crate) start: f64,
    pub(crate) state: BallState,
    /// In m/s².
    pub(crate) acceleration: DVec3,
    /// In rad/s². Side spin stays at zero once it gets there.
    pub(crate) spin_rate: DVec3,
    pub(crate) motion: Motion,
}

impl Path {
    #[inline]
    pub(crate) fn resting(start: f64, position: DVec3) -> Self {
        Self { start, state: BallState::still(position), ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_stationary(&self) -> bool {
        matches!(self.motion, Motion::Resting | Motion::Spinning)
    }

    /// The centre's motion, on a clock that starts at `time`.
    #[inline]
    pub(crate) fn arc_from(&self, time: f64) -> Arc {
        let arc = self.arc();
        let elapsed = time - self.start;
        Arc { position: arc.position_after(elapsed), velocity: arc.velocity_after(elapsed), ..arc }
    }

    /// The centre's motion, on a clock that starts with the path.
    #[inline]
    pub(crate) fn arc(&self) -> Arc {
        let BallState { position, velocity, .. } = self.state;
        Arc { position, velocity, acceleration: self.acceleration }
    }

    #[inline]
    pub(crate) fn position_at(&self, time: f64) -> DVec3 {
        self.arc().position_after(time - self.start)
    }

    #[inline]
    pub(crate) fn spin_at(&self, time: f64) -> DVec3 {
        let mut spin = self.state.spin + self.spin_rate * (time - self.start);
        if spin.y * self.state.spin.y <= 0.0 {
            spin.y = 0.0;
        }
        spin
    }

    #[inline]
    pub(crate) fn state_at(&self, time: f64) -> BallState {
        let arc = self.arc_from(time);
        BallState::new(arc.position, arc.velocity, self.spin_at(time))
    }
}

/// A point under constant acceleration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) position: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) acceleration: DVec3,
}

impl Arc {
    #[inline]
    pub(crate) fn position_after(&self, seconds: f64) -> DVec3 {
        self.position + (self.velocity + self.acceleration * (0.5 * seconds)) * seconds
    }

    #[inline]
    pub(crate) fn velocity_after(&self, seconds: f64) -> DVec3 {
        self.velocity + self.acceleration * seconds
    }

    /// The least and greatest (x, z) of a box that holds the first `seconds` of the arc.
    #[inline]
    pub(crate) fn extent(&self, seconds: f64) -> (DVec2, DVec2) {
        // A parabola lies within its ends and the point where their tangents meet.
        let first = self.position.xz();
        let apex = first + self.velocity.xz() * (0.5 * seconds);
        let last = self.position_after(seconds).xz();
        (first.min(apex).min(last), first.max(apex).max(last))
    }
}
