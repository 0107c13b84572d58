//! The camera that took a picture: it maps places on the table to pixels, and pixels to rays.
//!
//! It is a pinhole with one term of lens distortion, by the division model: a pixel at `d` from the
//! optical centre would be at `d / (1 + k |d|²)` through a perfect lens.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

/// A point nearer than this to the plane of the lens, in metres, has no place in the picture.
const MIN_DEPTH: f64 = 1e-3;

/// The distortion's divisor is kept above this, which it nears only far outside the picture.
const MIN_DIVISOR: f64 = 0.05;

/// Where a picture was taken from, and through what lens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) position: DVec3,
    /// From table axes to right, down and forward. It is a rotation, but for a slight stretch along
    /// Z where the table seen has not quite the shape of the one named.
    pub(crate) to_view: DMat3,
    /// In pixels.
    pub(crate) focal: f64,
    /// The pixel on the optical axis.
    pub(crate) centre: DVec2,
    /// The division model's `k`, per square pixel. It is negative for barrel distortion.
    pub(crate) distortion: f64,
}

impl Camera {
    /// How many numbers [`to_numbers`](Self::to_numbers) gives.
    pub const NUMBERS: usize = 16;

    /// A level camera with a perfect lens of `focal` pixels, for a picture of `size` pixels. Looking
    /// straight down, it has +X to its right.
    pub fn looking_at(position: DVec3, target: DVec3, focal: f64, size: [u32; 2]) -> Self {
        let forward = (target - position).normalize_or(DVec3::NEG_Y);
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X);
        let to_view = DMat3::from_cols(right, forward.cross(right), forward).transpose();
        let centre = DVec2::from(size.map(f64::from)) / 2.0;
        Self { position, to_view, focal, centre, distortion: 0.0 }
    }

    /// Of the lens, in table space.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// The pixel at which a point of table space is seen, unless it is behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let view = self.view(point);
        if view.z < MIN_DEPTH {
            return None;
        }
        let ideal = view.xy() * (self.focal / view.z);
        let root = (1.0 - 4.0 * self.distortion * ideal.length_squared()).max(0.0).sqrt();
        Some(self.centre + ideal * (2.0 / (1.0 + root)))
    }

    /// The unit vector in table space from the lens toward what `pixel` shows.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        (self.to_view.inverse() * self.sight(pixel)).normalize()
    }

    /// The (x, z) of the point seen at `pixel` that is `height` metres above the cloth. A pixel
    /// beyond the horizon has none.
    pub fn cast(&self, pixel: DVec2, height: f64) -> Option<DVec2> {
        let ray = self.ray(pixel);
        let reach = (height - self.position.y) / ray.y;
        (reach.is_finite() && reach > 0.0).then(|| (self.position + ray * reach).xz())
    }

    /// The radius in pixels of a ball of `radius` metres at `centre`. Away from the middle of the
    /// picture a ball is an ellipse, and this is its smaller radius.
    pub fn apparent_radius(&self, centre: DVec3, radius: f64) -> Option<f64> {
        let depth = self.view(centre).z;
        (depth > radius).then(|| self.focal * radius / (depth * depth - radius * radius).sqrt())
    }

    /// The same camera for the picture enlarged `factor` times.
    #[must_use]
    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            focal: self.focal * factor,
            centre: self.centre * factor,
            distortion: self.distortion / (factor * factor),
            ..*self
        }
    }

    /// The same camera with the table's two ends exchanged.
    #[must_use]
    pub fn half_turned(&self) -> Self {
        let turn = DVec3::new(-1.0, 1.0, -1.0);
        let to_view = self.to_view * DMat3::from_diagonal(turn);
        Self { position: self.position * turn, to_view, ..*self }
    }

    /// The camera as plain numbers, for sending to a worker.
    pub fn to_numbers(&self) -> [f64; Self::NUMBERS] {
        let mut numbers = [0.0; Self::NUMBERS];
        numbers[..3].copy_from_slice(&self.position.to_array());
        numbers[3..12].copy_from_slice(&self.to_view.to_cols_array());
        numbers[12..].copy_from_slice(&[self.focal, self.centre.x, self.centre.y, self.distortion]);
        numbers
    }

    /// The camera of which [`to_numbers`](Self::to_numbers) gave these.
    pub fn from_numbers(numbers: [f64; Self::NUMBERS]) -> Self {
        Self {
            position: DVec3::from_slice(&numbers[..3]),
            to_view: DMat3::from_cols_slice(&numbers[3..12]),
            focal: numbers[12],
            centre: DVec2::new(numbers[13], numbers[14]),
            distortion: numbers[15],
        }
    }

    /// A point of table space as metres right of, below and ahead of the lens.
    pub(crate) fn view(&self, point: DVec3) -> DVec3 {
        self.to_view * (point - self.position)
    }

    /// The direction of `pixel` in the axes of [`view`](Self::view), with the focal length as its z.
    pub(crate) fn sight(&self, pixel: DVec2) -> DVec3 {
        let offset = pixel - self.centre;
        let divisor = (1.0 + self.distortion * offset.length_squared()).max(MIN_DIVISOR);
        (offset / divisor).extend(self.focal)
    }
}
