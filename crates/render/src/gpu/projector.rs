//! Takes lines in table space to the viewport's pixels, for the passes that draw on screen.

use glam::{Mat4, Vec3, Vec4};

use crate::camera::NEAR;
use crate::{Frame, Viewport};

#[derive(Clone, Copy)]
pub(super) struct Projector {
    matrix: Mat4,
    viewport: Viewport,
}

impl Projector {
    pub(super) fn new(frame: &Frame) -> Self {
        Self { matrix: frame.camera.matrix(frame.viewport), viewport: frame.viewport }
    }

    /// The same for something whose own space is `placed` on the table.
    pub(super) fn of(self, placed: Mat4) -> Self {
        Self { matrix: self.matrix * placed, ..self }
    }

    /// Pixel and depth of both ends of the part of a line that is in front of the camera.
    pub(super) fn line(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let [from, to] = [from, to].map(|point| self.matrix * point.extend(1.0));
        let near = NEAR * 1.01;
        let cut = |end: Vec4, other: Vec4| {
            if end.w < near { end.lerp(other, (near - end.w) / (other.w - end.w)) } else { end }
        };
        let ends = [cut(from, to), cut(to, from)];
        let visible = from.w.max(to.w) > near && ends.iter().all(|end| end.is_finite());
        visible.then(|| ends.map(|end| self.viewport.offset_of(end).extend(end.z / end.w)))
    }
}
