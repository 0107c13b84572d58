//! Which part of a photo is on the screen.

use glam::{DVec2, Vec2};

/// A pinch makes the table from this small to this large, against its filling the view. The small
/// end leaves room to drag a corner outside the picture.
const MAGNIFICATION: (f32, f32) = (0.35, 12.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    /// The least and the greatest pixel of what fills the view until the player zooms.
    pub(crate) bounds: [DVec2; 2],
    pub(crate) magnification: f32,
    /// How far the middle of `bounds` lies right of and below the view's, in heights of the view.
    pub(crate) shift: Vec2,
}

impl Framing {
    /// All of a picture of this size.
    pub(super) fn whole(size: DVec2) -> Self {
        Self { bounds: [DVec2::ZERO, size], magnification: 1.0, shift: Vec2::ZERO }
    }

    /// The table with these corners, unless they are far outside a picture of this size.
    pub(super) fn table(corners: [DVec2; 4], size: DVec2) -> Self {
        let corners = corners.map(|corner| corner.clamp(-0.15 * size, 1.15 * size));
        let least = corners.into_iter().fold(DVec2::MAX, DVec2::min);
        let greatest = corners.into_iter().fold(DVec2::MIN, DVec2::max);
        let margin = 0.02 * (greatest - least).max_element() + 1.0;
        Self { bounds: [least - margin, greatest + margin], ..Self::whole(size) }
    }

    /// What was at `from` comes to `to`, `factor` times as large. Places are as `shift` is.
    pub(super) fn pinch(&mut self, factor: f32, from: Vec2, to: Vec2) {
        if !(factor.is_finite() && from.is_finite() && to.is_finite()) {
            return;
        }
        let held = (from - self.shift) / self.magnification;
        self.magnification = (self.magnification * factor).clamp(MAGNIFICATION.0, MAGNIFICATION.1);
        self.shift = to - held * self.magnification;
    }
}
