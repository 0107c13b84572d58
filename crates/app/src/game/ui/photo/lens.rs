//! The way between a photo's pixels and the screen's points.

use egui::{Pos2, Rect, Vec2, vec2};
use glam::DVec2;

use crate::game::state::Framing;

/// What fills the view keeps this many points from its edges, so that a corner can be taken.
pub(super) const MARGIN: f32 = 14.0;

#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Where the photo is seen.
    pub(super) area: Rect,
    /// Where its top left corner is, or would be.
    origin: Pos2,
    /// Points for each pixel.
    pub(super) scale: f32,
}

impl Lens {
    pub(super) fn of(framing: &Framing, area: Rect) -> Self {
        let [least, greatest] = framing.bounds;
        let room = (area.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::ONE);
        let scale = framing.magnification * (room / in_points(greatest - least)).min_elem();
        let middle = area.center() + vec2(framing.shift.x, framing.shift.y) * area.height();
        Self { area, origin: middle - in_points(least.midpoint(greatest)) * scale, scale }
    }

    /// A lens with `pixel` in the middle of `area`.
    pub(super) fn on(pixel: DVec2, scale: f32, area: Rect) -> Self {
        Self { area, origin: area.center() - in_points(pixel) * scale, scale }
    }

    pub(super) fn point(&self, pixel: DVec2) -> Pos2 {
        self.origin + in_points(pixel) * self.scale
    }

    pub(super) fn pixel(&self, point: Pos2) -> DVec2 {
        let pixel = (point - self.origin) / self.scale;
        DVec2::new(pixel.x.into(), pixel.y.into())
    }

    /// Where the pixels from `least` to `greatest` are.
    pub(super) fn rect(&self, [least, greatest]: [DVec2; 2]) -> Rect {
        Rect::from_min_max(self.point(least), self.point(greatest))
    }

    /// A point as a pinch names it: from the middle of the area, in heights of the area.
    pub(super) fn in_heights(&self, point: Pos2) -> glam::Vec2 {
        let offset = (point - self.area.center()) / self.area.height().max(1.0);
        glam::Vec2::new(offset.x, offset.y)
    }
}

fn in_points(pixel: DVec2) -> Vec2 {
    vec2(pixel.x as f32, pixel.y as f32)
}
