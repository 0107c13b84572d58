//! Judges whether a colour could be that of a cloth under other light.
//!
//! Shade scales all three channels alike, and sheen adds white. Neither changes the hue, so the hue
//! is held tightly, the saturation loosely and the brightness more loosely still. A grey cloth has no
//! hue to go by, so the duller a cloth is, the more its brightness counts.

use glam::{Vec2, Vec3};

/// This is added to the sum of the channels, so that noise gives near-black no colour.
const BLACK_LEVEL: f32 = 24.0;

/// A colour split into what shade changes and what it leaves.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    /// Red against green, and yellow against blue, as parts of the brightness.
    chroma: Vec2,
    brightness: f32,
}

impl Tone {
    pub(super) fn of(colour: Vec3) -> Self {
        let brightness = colour.element_sum() + BLACK_LEVEL;
        let yellow = (colour.x + colour.y - 2.0 * colour.z) / 3.0_f32.sqrt();
        Self { chroma: Vec2::new(colour.x - colour.y, yellow) / brightness, brightness }
    }

    /// From 0 for grey to about 1 for a pure primary.
    pub(super) fn saturation(self) -> f32 {
        self.chroma.length()
    }
}

/// A cloth's colour, with how far it varies over a table.
#[derive(Clone, Copy)]
pub(super) struct Cloth {
    tone: Tone,
    /// The unit vector of its chroma.
    hue: Vec2,
    /// One over the usual change of hue, of saturation and of brightness.
    strictness: Vec3,
}

impl Cloth {
    pub(super) fn of(colour: Vec3) -> Self {
        let tone = Tone::of(colour);
        let saturation = tone.saturation();
        let spreads = Vec3::new(
            0.025 + 0.18 * saturation,
            0.025 + 0.3 * saturation,
            (0.25 + 2.0 * saturation).min(0.9),
        );
        Self { tone, hue: tone.chroma.normalize_or(Vec2::X), strictness: spreads.recip() }
    }

    /// The square of how far `tone` is from the cloth, where 1 is a usual change.
    pub(super) fn difference(&self, tone: Tone) -> f32 {
        /// Cloth in shade is lit by other cloth, so it is often darker and deeper in colour.
        const IN_SHADE: f32 = 0.7;
        let change = tone.chroma - self.tone.chroma;
        let deeper = change.dot(self.hue);
        let brighter = 2.0 * (tone.brightness - self.tone.brightness)
            / (tone.brightness + self.tone.brightness);
        let changes = Vec3::new(
            change.perp_dot(self.hue),
            deeper.min(IN_SHADE * deeper),
            brighter.max(IN_SHADE * brighter),
        );
        (changes * self.strictness).length_squared()
    }

    /// From 1 for the cloth's own colour to 0 for quite another.
    pub(super) fn likeness(&self, colour: Vec3) -> f32 {
        let half = self.difference(Tone::of(colour)) / 2.0;
        1.0 / (1.0 + half * half)
    }
}

/// How much two colours differ, as a part of their brightness.
pub(super) fn contrast(first: Vec3, second: Vec3) -> f32 {
    first.distance(second) / (((first + second).element_sum() / 2.0 + 3.0 * BLACK_LEVEL) / 1.732)
}

/// The median of each channel, which balls and chalk marks do not move.
pub(super) fn median(colours: &[Vec3]) -> Option<Vec3> {
    let middle = |channel: usize| {
        let mut values: Vec<f32> = colours.iter().map(|colour| colour[channel]).collect();
        *values.select_nth_unstable_by(colours.len() / 2, f32::total_cmp).1
    };
    (!colours.is_empty()).then(|| Vec3::new(middle(0), middle(1), middle(2)))
}
