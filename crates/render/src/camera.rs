//! An orbiting camera, and the way between table space and pixels in both directions.

use glam::{Mat4, Vec2, Vec3, Vec4};

/// Nothing nearer the eye than this is drawn, in metres.
pub(crate) const NEAR: f32 = 0.02;

/// A perspective camera that looks at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point in the middle of the view.
    pub target: Vec3,
    /// In radians: 0 looks along -Z, a quarter turn along +X.
    pub yaw: f32,
    /// In radians below the horizon; a quarter turn looks straight down.
    pub pitch: f32,
    /// From the eye to the target, in metres.
    pub distance: f32,
    /// From the top of the view to the bottom, in radians.
    pub field_of_view: f32,
}

impl Camera {
    /// A camera with an ordinary lens.
    pub fn new(target: Vec3, yaw: f32, pitch: f32, distance: f32) -> Self {
        Self { target, yaw, pitch, distance, field_of_view: 32_f32.to_radians() }
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.target - self.forward() * self.distance
    }

    /// The unit direction of sight.
    pub fn forward(&self) -> Vec3 {
        let (sin_yaw, cos_yaw) = self.yaw.sin_cos();
        let (sin_pitch, cos_pitch) = self.pitch.sin_cos();
        Vec3::new(sin_yaw * cos_pitch, -sin_pitch, -cos_yaw * cos_pitch)
    }

    /// The unit direction that runs to the right on screen.
    pub fn right(&self) -> Vec3 {
        Vec3::new(self.yaw.cos(), 0.0, self.yaw.sin())
    }

    /// The unit direction that runs up the screen.
    pub fn up(&self) -> Vec3 {
        self.right().cross(self.forward())
    }

    /// The same view, moved as near as it can be with all `points` in sight and centred.
    /// `fill` is the part of the viewport that they may take, up to 1.
    #[must_use]
    pub fn framing(mut self, points: &[Vec3], viewport: Viewport, fill: f32) -> Self {
        if points.is_empty() {
            return self;
        }
        let slopes = self.half_slopes(viewport) * fill;
        let forward = self.forward();
        // Push two opposite sides of the view's pyramid against the points. Where those planes
        // meet is the nearest the eye may be, and the middle of the view along that axis.
        let meet = |axis: Vec3, slope: f32| {
            let reach = |side: Vec3| {
                let normal = side - forward * slope;
                points.iter().map(|point| point.dot(normal)).fold(f32::MIN, f32::max)
            };
            let (high, low) = (reach(axis), reach(-axis));
            ((high - low) / 2.0, -(high + low) / (2.0 * slope))
        };
        let (across, depth_across) = meet(self.right(), slopes.x);
        let (upward, depth_upward) = meet(self.up(), slopes.y);
        let depth = depth_across.min(depth_upward);
        let eye = self.right() * across + self.up() * upward + forward * depth;
        let middle = points.iter().sum::<Vec3>() / points.len() as f32;
        self.distance = (middle - eye).dot(forward).max(NEAR);
        self.target = eye + forward * self.distance;
        self
    }

    /// The pixel at which a point appears, or `None` if it is behind the camera.
    pub fn project(&self, point: Vec3, viewport: Viewport) -> Option<Vec2> {
        let clip = self.matrix(viewport) * point.extend(1.0);
        (clip.w >= NEAR).then(|| viewport.origin + viewport.offset_of(clip))
    }

    /// The line of sight through a pixel.
    pub fn ray(&self, pixel: Vec2, viewport: Viewport) -> Ray {
        let unit = (pixel - viewport.origin) / viewport.size * 2.0 - 1.0;
        let slopes = unit * self.half_slopes(viewport);
        let direction = self.forward() + self.right() * slopes.x - self.up() * slopes.y;
        Ray { origin: self.eye(), direction: direction.normalize() }
    }

    /// From table space to clip space. Depth is reversed, 1 at the near plane and 0 at infinity,
    /// which keeps its precision on a table of any size.
    pub(crate) fn matrix(&self, viewport: Viewport) -> Mat4 {
        use glam::camera::rh::{proj::directx, view};
        directx::perspective_infinite_reverse(self.field_of_view, viewport.aspect(), NEAR)
            * view::look_to_mat4(self.eye(), self.forward(), self.up())
    }

    fn half_slopes(&self, viewport: Viewport) -> Vec2 {
        Vec2::new(viewport.aspect(), 1.0) * (self.field_of_view / 2.0).tan()
    }
}

/// A rectangle of physical pixels, measured from the picture's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// The top left corner.
    pub origin: Vec2,
    /// Width and height.
    pub size: Vec2,
}

impl Viewport {
    /// A viewport at least one pixel across.
    pub fn new(origin: Vec2, size: Vec2) -> Self {
        Self { origin, size: size.max(Vec2::ONE) }
    }

    /// Pixels from the viewport's own corner to a point in clip space.
    pub(crate) fn offset_of(&self, clip: Vec4) -> Vec2 {
        (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * self.size
    }

    fn aspect(&self) -> f32 {
        self.size.x / self.size.y
    }
}

/// A half-line in table space, for picking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Its unit direction.
    pub direction: Vec3,
}

impl Ray {
    /// Where the ray meets the level plane at `height`.
    pub fn at_height(&self, height: f32) -> Option<Vec3> {
        let distance = (height - self.origin.y) / self.direction.y;
        (distance.is_finite() && distance > 0.0).then(|| self.origin + self.direction * distance)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;
    use crate::TableShape;

    fn viewport() -> Viewport {
        Viewport::new(Vec2::new(10.0, 50.0), Vec2::new(800.0, 400.0))
    }

    #[test]
    fn looking_down_the_table_puts_positive_x_on_the_right_and_height_at_the_top() {
        let camera = Camera::new(Vec3::ZERO, 0.0, 0.3, 2.0);
        let pixel = |point| camera.project(point, viewport()).unwrap() - Vec2::new(410.0, 250.0);
        assert!(pixel(Vec3::ZERO).length() < 1e-3);
        assert!(pixel(Vec3::X * 0.1).x > 1.0);
        assert!(pixel(Vec3::Y * 0.1).y < -1.0);
        assert_eq!(camera.project(Vec3::Z * 5.0, viewport()), None);
    }

    #[test]
    fn the_ray_through_a_points_pixel_meets_that_point() {
        let point = Vec3::new(0.3, 0.03, -0.4);
        for (yaw, pitch) in [(0.0, 0.4), (2.0, 0.9), (-1.0, FRAC_PI_2)] {
            let camera = Camera::new(Vec3::ZERO, yaw, pitch, 3.0);
            let ray = camera.ray(camera.project(point, viewport()).unwrap(), viewport());
            assert!(ray.at_height(point.y).unwrap().distance(point) < 1e-4);
        }
    }

    #[test]
    fn a_framed_table_of_any_size_just_fills_the_view() {
        for (width, length) in [(1.42, 2.84), (0.3, 0.2), (100.0, 100.0), (0.2, 60.0)] {
            let corners = TableShape::rectangle(width, length).corners();
            for (yaw, pitch) in [(0.0, 0.6), (1.0, 0.7), (FRAC_PI_2, FRAC_PI_2)] {
                let camera =
                    Camera::new(Vec3::ZERO, yaw, pitch, 1.0).framing(&corners, viewport(), 0.9);
                let reach = corners.iter().map(|&corner| {
                    let pixel = camera.project(corner, viewport()).unwrap();
                    ((pixel - viewport().origin) / viewport().size * 2.0 - 1.0).abs().max_element()
                });
                assert!((reach.fold(0.0, f32::max) - 0.9).abs() < 1e-3);
            }
        }
    }
}
