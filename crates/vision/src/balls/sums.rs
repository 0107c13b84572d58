//! Small statistics that the search and the naming share.

use glam::{Vec2, Vec3A};

/// A colour as the picture stores it: red, green and blue from 0 to 1, not linear in light.
pub(super) type Colour = Vec3A;

/// Rises from 0 at `from` to 1 at `to`, which may be the smaller, and is level beyond them.
pub(super) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The value that the given share of the values lies below, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() as f32 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The median of each channel.
pub(super) fn median_colour(colours: &[Colour]) -> Colour {
    Colour::from_array(
        [0, 1, 2].map(|channel| median(colours.iter().map(|colour| colour[channel]))),
    )
}

/// From 0 for a grey to 1 for a pure colour.
pub(super) fn saturation(colour: Colour) -> f32 {
    // The floor keeps the noise of a black ball from passing for a colour.
    (colour.max_element() - colour.min_element()) / colour.max_element().max(0.15)
}

/// A weighted mean, taken one value at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    total: f32,
    pub(super) weight: f32,
}

impl Mean {
    pub(super) fn add(&mut self, value: f32, weight: f32) {
        self.total += value * weight;
        self.weight += weight;
    }

    /// It is 0 while nothing has been added.
    pub(super) fn value(self) -> f32 {
        self.total / self.weight.max(f32::MIN_POSITIVE)
    }
}

/// Points spread evenly over the unit disc, along a sunflower's spiral.
pub(super) fn spread_over_disc(count: usize) -> impl Iterator<Item = Vec2> {
    const GOLDEN_TURN: Vec2 = Vec2::new(-0.737_368_9, 0.675_490_3);
    let directions = std::iter::successors(Some(Vec2::X), |last| Some(GOLDEN_TURN.rotate(*last)));
    (0..count)
        .zip(directions)
        .map(move |(index, direction)| direction * ((index as f32 + 0.5) / count as f32).sqrt())
}
