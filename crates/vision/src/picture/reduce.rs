//! Shrinks a picture by averaging the area that each new pixel covers.

use glam::Vec3;

/// How a pixel is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    /// Grey, grey and alpha, RGB, or RGB and alpha.
    pub(super) channels: usize,
    /// The bytes of a channel: one, or two in the machine's order.
    pub(super) depth: usize,
}

impl Layout {
    pub(super) const RGB: Self = Self { channels: 3, depth: 1 };

    pub(super) fn bytes(self) -> usize {
        self.channels * self.depth
    }

    /// The pixel as it looks over black.
    fn rgb(self, pixel: &[u8]) -> [u8; 3] {
        let high_byte = if cfg!(target_endian = "little") { self.depth - 1 } else { 0 };
        let channel = |index: usize| u16::from(pixel[index * self.depth + high_byte]);
        let colour = if self.channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        let alpha = if self.channels.is_multiple_of(2) { channel(self.channels - 1) } else { 255 };
        colour.map(|value| (value * alpha / 255) as u8)
    }
}

/// `size`, shrunk if need be until its longer side is `side`.
pub(crate) fn fitted(size: [u32; 2], side: u32) -> [u32; 2] {
    let factor = (f64::from(side) / f64::from(size[0].max(size[1]))).min(1.0);
    size.map(|length| ((f64::from(length) * factor).round() as u32).max(1))
}

/// Shrinks rows of RGB bytes from one size to another.
pub(crate) fn reduce_rgb(rgb: &[u8], from: [u32; 2], to: [u32; 2]) -> Vec<u8> {
    reduce(rgb, Layout::RGB, from, to)
}

/// Gives rows of RGB bytes. Only one row is converted at a time, which keeps the memory small.
pub(super) fn reduce(samples: &[u8], layout: Layout, from: [u32; 2], to: [u32; 2]) -> Vec<u8> {
    if from == to && layout == Layout::RGB {
        return samples.to_vec();
    }
    let stride = from[0] as usize * layout.bytes();
    let columns = spans(from[0], to[0]);
    let mut converted = Vec::new();
    let mut sums = vec![0.0_f32; 3 * from[0] as usize];
    let mut rgb = Vec::with_capacity(3 * to[0] as usize * to[1] as usize);
    for (first_row, weights) in spans(from[1], to[1]) {
        sums.fill(0.0);
        for (mut row, weight) in samples[first_row * stride..].chunks_exact(stride).zip(weights) {
            if layout != Layout::RGB {
                converted.clear();
                converted.extend(row.chunks_exact(layout.bytes()).flat_map(|px| layout.rgb(px)));
                row = &converted;
            }
            for (sum, &value) in sums.iter_mut().zip(row) {
                *sum += weight * f32::from(value);
            }
        }
        for (first, weights) in &columns {
            let mut pixel = Vec3::splat(0.5);
            for (sum, weight) in sums[3 * first..].chunks_exact(3).zip(weights) {
                pixel += Vec3::from_slice(sum) * *weight;
            }
            rgb.extend_from_slice(&[pixel.x as u8, pixel.y as u8, pixel.z as u8]);
        }
    }
    rgb
}

/// For each new pixel along a side, the first old pixel that it covers, and its share of each.
fn spans(from: u32, to: u32) -> Vec<(usize, Vec<f32>)> {
    let ratio = f64::from(from) / f64::from(to);
    let span = |index: u32| {
        let start = f64::from(index) * ratio;
        let end = (start + ratio).min(f64::from(from));
        let share = |old: u32| (end.min(f64::from(old + 1)) - start.max(f64::from(old))) / ratio;
        (start as usize, (start as u32..end.ceil() as u32).map(|old| share(old) as f32).collect())
    };
    (0..to).map(span).collect()
}
