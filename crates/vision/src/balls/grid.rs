//! A rectangle of values, one for each pixel, and the few sums that the search does with them.

use std::ops::{Add, Mul};

use glam::Vec2;

/// Points count from the top left corner of the first pixel, whose centre is at (0.5, 0.5).
#[derive(Clone)]
pub(super) struct Grid<T> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(super) fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, cells: vec![value; width * height] }
    }

    pub(super) fn from_fn(
        width: usize,
        height: usize,
        mut value: impl FnMut(usize, usize) -> T,
    ) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, cells }
    }

    pub(super) fn at(&self, x: usize, y: usize) -> T {
        self.cells[y * self.width + x]
    }

    pub(super) fn at_mut(&mut self, x: usize, y: usize) -> &mut T {
        &mut self.cells[y * self.width + x]
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        (0.0..self.width as f32).contains(&point.x) && (0.0..self.height as f32).contains(&point.y)
    }

    /// The value of the pixel that holds the point, or of the nearest one.
    pub(super) fn nearest(&self, point: Vec2) -> T {
        self.at((point.x as usize).min(self.width - 1), (point.y as usize).min(self.height - 1))
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// The value between pixels, by linear interpolation.
    pub(super) fn sample(&self, point: Vec2) -> T {
        let last = Vec2::new((self.width - 1) as f32, (self.height - 1) as f32);
        let point = (point - 0.5).clamp(Vec2::ZERO, last);
        let (left, top) = (point.x as usize, point.y as usize);
        let right = (left + 1).min(self.width - 1);
        let bottom = (top + 1).min(self.height - 1);
        let share = point - Vec2::new(left as f32, top as f32);
        let row = |y| self.at(left, y) * (1.0 - share.x) + self.at(right, y) * share.x;
        row(top) * (1.0 - share.y) + row(bottom) * share.y
    }

    /// Blurs with the weights 1, 2, 1 in both directions.
    pub(super) fn blurred(&self) -> Self {
        let (width, height) = (self.width, self.height);
        let mix = |before: T, here: T, after: T| (before + after) * 0.25 + here * 0.5;
        let rows = Self::from_fn(width, height, |x, y| {
            mix(self.at(x.max(1) - 1, y), self.at(x, y), self.at((x + 1).min(width - 1), y))
        });
        Self::from_fn(width, height, |x, y| {
            mix(rows.at(x, y.max(1) - 1), rows.at(x, y), rows.at(x, (y + 1).min(height - 1)))
        })
    }
}

/// The point at the centre of a pixel.
pub(super) fn centre_of(x: usize, y: usize) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}
