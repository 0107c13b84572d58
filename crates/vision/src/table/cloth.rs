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
    fn saturation(self) -> f32 {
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
        /// Sheen, as on the top of a far cushion, leaves at least this part of the saturation.
        const IN_SHEEN: f32 = 0.65;
        let change = tone.chroma - self.tone.chroma;
        let deeper = change.dot(self.hue);
        // Added white pales a colour by as much as it brightens it.
        let sheen = 1.0 - (self.tone.brightness / tone.brightness).clamp(IN_SHEEN, 1.0);
        let paler = (-deeper - sheen * self.tone.chroma.dot(self.hue)).max(0.0);
        let brighter = 2.0 * (tone.brightness - self.tone.brightness)
            / (tone.brightness + self.tone.brightness);
        let changes = Vec3::new(
            change.perp_dot(self.hue),
            paler.max(IN_SHADE * deeper),
            brighter.max(IN_SHADE * brighter),
        );
        (changes * self.strictness).length_squared()
    }

    /// The same cloth with changes of brightness counting for little, as under sunlight and shadow.
    pub(super) fn in_any_light(self) -> Self {
        Self { strictness: self.strictness.with_z(1.0), ..self }
    }

    /// How usual a colour it is for a cloth, from 0 to 1. Few are grey, and under a lamp none is black.
    pub(super) fn usualness(&self) -> f64 {
        let colourful = (self.tone.saturation() / 0.2).min(1.0);
        let lit = ((self.tone.brightness - BLACK_LEVEL - 30.0) / 90.0).clamp(0.0, 1.0);
        f64::from(lit * (0.5 + 0.5 * colourful))
    }

    /// From 1 for the cloth's own colour to 0 for quite another.
    pub(super) fn likeness(&self, colour: Vec3) -> f32 {
        likeness(self.difference(Tone::of(colour)))
    }
}

/// The likeness that goes with a [`Cloth::difference`].
pub(super) fn likeness(difference: f32) -> f32 {
    1.0 / (1.0 + difference * difference / 4.0)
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
