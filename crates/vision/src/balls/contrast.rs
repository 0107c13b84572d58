//! How each pixel differs from the bare table.
//!
//! A shadow scales the cloth's three channels alike, so a pixel is foreign only by what scaling
//! cannot explain. Darkness is kept apart, since a black ball and a deep shadow share it.

use glam::Vec2;

use super::backdrop::Backdrop;
use super::grid::{Grid, centre_of};
use super::stage::{BEYOND_NOSE, Stage};
use super::sums::{Colour, ramp};

/// Each part is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Contrast {
    /// The pixel has another hue than the table, or is far brighter.
    pub(super) foreign: f32,
    /// It is so foreign that it cannot be a colour that has bled from a ball nearby.
    pub(super) bold: f32,
    /// It is darker than most shadows.
    pub(super) dark: f32,
    /// It differs in any way, as a shadow or a ball of the cloth's colour does.
    pub(super) changed: f32,
}

impl Contrast {
    fn between(seen: Colour, expected: Colour, backdrop: &Backdrop) -> Self {
        let floor = 2.0 * backdrop.noise.min(0.02) + 0.02 * backdrop.cloth.length();
        let distance = seen.distance(expected);
        if distance < floor {
            return Self::default();
        }
        let brightness = expected.length().max(0.01);
        let gain = seen.dot(expected) / (brightness * brightness);
        let unexplained = seen.distance(expected * gain.min(1.15));
        let tolerance = floor + 0.05 * seen.length();
        Self {
            foreign: ramp(unexplained / tolerance, 0.8, 2.0),
            bold: ramp(unexplained / tolerance, 1.5, 3.0),
            dark: ramp(gain, 0.5, 0.25) * ramp(distance / floor, 1.0, 2.0),
            changed: ramp(distance / (floor + 0.02 * brightness), 0.8, 2.0),
        }
    }

    fn least(self, other: Self) -> Self {
        Self {
            foreign: self.foreign.min(other.foreign),
            bold: self.bold.min(other.bold),
            dark: self.dark.min(other.dark),
            changed: self.changed.min(other.changed),
        }
    }

    /// How surely the pixel shows a thing, and not the table in light or shade.
    pub(super) fn solid(self) -> f32 {
        self.foreign.max(self.dark)
    }
}

/// The contrast of every pixel. It is none where no ball can show.
pub(super) fn contrasts(
    stage: &Stage,
    colours: &Grid<Colour>,
    backdrop: &Backdrop,
) -> Grid<Contrast> {
    Grid::from_fn(colours.width, colours.height, |x, y| {
        let (point, seen) = (centre_of(x, y), colours.at(x, y));
        let located: [Vec2; 4] = [0, 1, 2, 3].map(|side| stage.noses[side].locate(point));
        if located.iter().any(|place| place.y > BEYOND_NOSE) {
            return Contrast::default();
        }
        let on_bed = Contrast::between(seen, backdrop.bed(point), backdrop);
        if on_bed.changed == 0.0 {
            return on_bed;
        }
        let cushions = (0..4).filter_map(|side| backdrop.cushion(side, located[side]));
        cushions
            .fold(on_bed, |least, cushion| least.least(Contrast::between(seen, cushion, backdrop)))
    })
}
