//! How badly a ball's look fits a colour. A cost is like a negative log-likelihood: 0 is a fit.

use crate::balls::look::Look;
use crate::balls::sums::ramp;

/// No colour costs more, so that a set of unusual colours still has its stripes told from solids.
const MAX_COST: f32 = 9.0;

/// The ranges of `Look`'s measures in which a colour is usually seen.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) hue: [f32; 2],
    pub(super) saturation: [f32; 2],
    pub(super) value: [f32; 2],
}

pub(super) const YELLOW: Paint =
    Paint { hue: [36.0, 60.0], saturation: [0.65, 1.0], value: [0.85, 2.0] };
/// The yellow of carom and of English pool, which has no orange to be told from.
pub(super) const AMBER: Paint =
    Paint { hue: [25.0, 60.0], saturation: [0.5, 1.0], value: [0.7, 2.0] };
pub(super) const RED: Paint =
    Paint { hue: [-12.0, 2.0], saturation: [0.7, 1.0], value: [0.4, 2.0] };
pub(super) const GREEN: Paint =
    Paint { hue: [135.0, 182.0], saturation: [0.55, 1.0], value: [0.22, 0.65] };
pub(super) const BLUE: Paint =
    Paint { hue: [202.0, 228.0], saturation: [0.65, 1.0], value: [0.33, 1.0] };
pub(super) const PINK: Paint =
    Paint { hue: [-35.0, -5.0], saturation: [0.35, 0.7], value: [0.75, 2.0] };

impl Paint {
    pub(super) fn cost(self, look: &Look) -> f32 {
        let [from, to] = self.hue;
        let turn = (turn_between((from + to) / 2.0, look.hue).abs() - (to - from) / 2.0).max(0.0);
        // The hue of a dark or grey ball is mostly that of the cloth that it mirrors.
        let hue_error = 4.0 + 1.0 / (look.saturation * look.value).max(0.015);
        // Light multiplies, so among dark balls a small difference in value is a large one.
        let value_error = (0.02 + 0.25 * look.value).min(0.08);
        let cost = misfit(turn / hue_error) * 1.5
            + misfit(outside(look.saturation, self.saturation) / 0.12)
            + misfit(outside(look.value, self.value) / value_error);
        cost.min(MAX_COST)
    }
}

pub(super) fn black_cost(look: &Look) -> f32 {
    let chroma = look.saturation * look.value;
    // Of two dark balls, the darker is the black.
    (4.0 * look.value.min(0.15)
        + misfit((look.value - 0.15).max(0.0) / 0.06)
        + misfit((chroma - 0.12).max(0.0) / 0.1))
    .min(MAX_COST)
}

/// A spotted cue ball has a few hundredths of its face painted.
pub(super) fn white_cost(look: &Look) -> f32 {
    (6.0 * (1.0 - look.white) + 14.0 * look.painted).min(MAX_COST + 3.0)
}

/// What any colour costs a ball that is white nearly all over.
pub(super) fn unpainted_cost(look: &Look) -> f32 {
    3.0 * ramp(look.white, 0.7, 0.95)
}

/// The signed angle from one hue to another, in degrees.
pub(super) fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The cost of so many standard errors. Its tails are heavy, since lamps and cameras vary widely.
pub(super) fn misfit(errors: f32) -> f32 {
    1.5 * libm::log1pf(errors * errors / 2.0)
}

fn outside(value: f32, [low, high]: [f32; 2]) -> f32 {
    (low - value).max(value - high).max(0.0)
}
