//! A box in any pose: the bound round a patch of triangles, and the core of a probe.

use glam::{DMat3, DVec3};

use super::tree::Extent;

/// In table space and metres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrientedBox {
    pub(crate) centre: DVec3,
    /// Its unit axes, as columns.
    pub(crate) axes: DMat3,
    /// Half its side along each axis.
    pub(crate) half: DVec3,
}

impl OrientedBox {
    #[inline]
    pub(crate) fn aligned((min, max): Extent) -> Self {
        Self::spanning(DMat3::IDENTITY, min, max)
    }

    /// The least box with these `axes` that holds `points`.
    pub(super) fn around(axes: DMat3, points: impl Iterator<Item = DVec3>) -> Self {
        let local = points.map(|point| axes.mul_transpose_vec3(point));
        let (min, max) = local.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| {
            (min.min(point), max.max(point))
        });
        Self::spanning(axes, min, max)
    }

    #[inline]
    fn spanning(axes: DMat3, min: DVec3, max: DVec3) -> Self {
        /// Metres that cover rounding, even at the farthest that a prop may be.
        const ROUNDING: f64 = 1e-11;
        Self { centre: axes * min.midpoint(max), axes, half: (max - min) / 2.0 + ROUNDING }
    }

    /// From the box's nearest point to `point`; zero within it.
    #[inline]
    pub(crate) fn offset(&self, point: DVec3) -> DVec3 {
        let local = self.axes.mul_transpose_vec3(point - self.centre);
        self.axes * (local - local.max(-self.half).min(self.half))
    }

    /// A gap between two parallel planes that have this box behind one and `other` beyond the
    /// other, as a vector toward `other`. It is nearly the widest; zero if none is found.
    #[inline]
    pub(crate) fn separation(&self, other: &Self) -> DVec3 {
        if other.half == DVec3::ZERO {
            return self.offset(other.centre);
        }
        let on_other = self.centre - other.offset(self.centre);
        let on_self = on_other - self.offset(on_other);
        let normal = -other.offset(on_self).normalize_or_zero();
        let gap = normal.dot(other.centre - self.centre) - self.reach(normal) - other.reach(normal);
        normal * gap.max(0.0)
    }

    /// How far it extends from its centre along a unit vector.
    #[inline]
    fn reach(&self, direction: DVec3) -> f64 {
        self.axes.mul_transpose_vec3(direction).abs().dot(self.half)
    }
}
