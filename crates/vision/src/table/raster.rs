//! A reduced copy of the picture that can be read between its pixels.

use glam::{DVec2, Vec3};

use crate::Picture;
use crate::picture::{fitted, reduce_rgb};

/// One value in this many is taken to be black.
const DARKEST_PART: usize = 500;
/// A clear picture's black is no lighter than this.
const USUAL_BLACK: usize = 12;
/// A lighter veil than this is rather a picture with nothing dark in it.
const MAX_VEIL: usize = 110;

/// Rows of pixels, with colours from 0 to 255.
pub(super) struct Raster {
    pub(super) width: usize,
    pub(super) height: usize,
    rgb: Vec<u8>,
    /// The extent of the places that [`sample`](Self::sample) takes. It has the picture's exact
    /// shape, and so differs from the width and height by their rounding.
    pub(super) size: DVec2,
    rounding: DVec2,
}

impl Raster {
    /// The picture, with its longer side at most `side` pixels.
    pub(super) fn of(picture: &Picture, side: u32) -> Self {
        let size = DVec2::from(picture.size().map(f64::from));
        let mut raster = Self::shrunk(picture.rgb(), picture.working_size(), size, side);
        raster.lift_veil();
        raster
    }

    /// Takes away the even grey that flare, smoke or a smeared lens lays over a picture. It would
    /// weaken every contrast and pale every colour.
    fn lift_veil(&mut self) {
        let mut counts = [0_usize; 256];
        self.rgb.iter().for_each(|&value| counts[usize::from(value)] += 1);
        let mut darker = 0;
        let darkest = counts.iter().position(|count| {
            darker += count;
            darker > self.rgb.len() / DARKEST_PART
        });
        let veil = darkest.unwrap_or_default().saturating_sub(USUAL_BLACK).min(MAX_VEIL);
        let lifted: [u8; 256] =
            std::array::from_fn(|value| (value.saturating_sub(veil) * 255 / (255 - veil)) as u8);
        self.rgb.iter_mut().for_each(|value| *value = lifted[usize::from(*value)]);
    }

    /// A smaller copy, with its longer side at most `side` pixels.
    pub(super) fn reduced(&self, side: u32) -> Self {
        Self::shrunk(&self.rgb, [self.width as u32, self.height as u32], self.size, side)
    }

    fn shrunk(rgb: &[u8], from: [u32; 2], shape: DVec2, side: u32) -> Self {
        let to = fitted(from, side);
        let pixels = DVec2::from(to.map(f64::from));
        let size = shape * (pixels.max_element() / shape.max_element());
        let rgb = reduce_rgb(rgb, from, to);
        Self { width: to[0] as usize, height: to[1] as usize, rgb, size, rounding: pixels / size }
    }

    /// The colour of a pixel, counted along the rows.
    pub(super) fn pixel(&self, index: usize) -> Vec3 {
        let bytes = &self.rgb[3 * index..3 * index + 3];
        Vec3::new(f32::from(bytes[0]), f32::from(bytes[1]), f32::from(bytes[2]))
    }

    /// Whether a place has pixels on every side.
    pub(super) fn holds(&self, place: DVec2) -> bool {
        let at = place * self.rounding - 0.5;
        let last = DVec2::new(self.width as f64, self.height as f64) - 1.0;
        at.cmpge(DVec2::ZERO).all() && at.cmplt(last).all()
    }

    /// The colour at a place inside the picture, interpolated between the four nearest pixels.
    pub(super) fn sample(&self, place: DVec2) -> Option<Vec3> {
        if !self.holds(place) {
            return None;
        }
        let at = (place * self.rounding - 0.5).as_vec2();
        let column = (at.x as u32).min(self.width as u32 - 2);
        let row = (at.y as u32).min(self.height as u32 - 2);
        let across = at.x - column as f32;
        let between = |index: usize| self.pixel(index).lerp(self.pixel(index + 1), across);
        let first = row as usize * self.width + column as usize;
        Some(between(first).lerp(between(first + self.width), at.y - row as f32))
    }
}
