//! Tells a striped ball from a solid by fitting each design, at every turn, to the white on its face.

use glam::{Vec2, Vec3};

use super::sums::spread_over_disc;

/// A number's white circle reaches about 25° from its middle. Blur and a poor centre add to that.
const NUMBER_COSINE: f32 = 0.85;
/// A stripe's caps reach 50° to 57° from their poles, by the maker. They are surely white to 48°.
const CAP_COSINE: f32 = 0.67;
/// The band is surely painted within 28° of the equator, but for its number.
const BAND_SINE: f32 = 0.47;
/// White on the band may be a number or a glint, so it tells less than paint on a cap.
const WHITE_ON_BAND: f32 = 0.3;
/// The axes tried, which lie about 10° apart.
const AXES: usize = 200;

/// The share of a face that each design cannot explain, at its best turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) unlike_solid: f32,
    pub(super) unlike_stripe: f32,
}

impl Pattern {
    /// For points of a face with these normals, which are white and painted to these degrees.
    pub(super) fn of(normals: &[Vec3], whites: &[f32], paints: &[f32]) -> Self {
        let mut best = Self { unlike_solid: 1.0, unlike_stripe: 1.0 };
        for axis in spread_over_disc(AXES).map(on_hemisphere) {
            let (mut solid, mut stripe) = (0.0, 0.0);
            for ((normal, white), paint) in normals.iter().zip(whites).zip(paints) {
                let cosine = normal.dot(axis).abs();
                solid += if cosine < NUMBER_COSINE { *white } else { 0.0 };
                // Some sets print the number on the cap's pole.
                stripe += if (CAP_COSINE..0.95).contains(&cosine) { *paint } else { 0.0 };
                stripe += if cosine < BAND_SINE { WHITE_ON_BAND * white } else { 0.0 };
            }
            best.unlike_solid = best.unlike_solid.min(solid / normals.len() as f32);
            best.unlike_stripe = best.unlike_stripe.min(stripe / normals.len() as f32);
        }
        best
    }
}

/// Maps the unit disc onto the hemisphere that faces the camera, keeping areas in proportion.
fn on_hemisphere(point: Vec2) -> Vec3 {
    let square = point.length_squared();
    (point * (2.0 - square).sqrt()).extend(1.0 - square)
}
