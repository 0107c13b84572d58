//! The colours of a ball's face, judged against the white that the picture shows.

use glam::{Vec2, Vec3};

use super::evidence::Evidence;
use super::outline::arc_directions;
use super::pattern::Pattern;
use super::stage::Disc;
use super::sums::{
    Colour, Mean, median, median_colour, quantile, ramp, saturation, spread_over_disc,
};

/// The face is read at this many points.
const SAMPLES: usize = 240;
/// Nearer the outline than this, in radii, a pixel is mixed with what is behind the ball.
const FACE: f32 = 0.88;
/// So much of the cloth's colour is in a ball's own: mirrored in its polish, and bled by compression.
const MIRRORED_CLOTH: f32 = 0.1;

/// What naming needs to know of a ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    /// Of the part that is not white, in degrees from red through yellow.
    pub(super) hue: f32,
    /// Of the same part, from 0 for grey to 1.
    pub(super) saturation: f32,
    /// Its strongest channel, where the white ball's is 1.
    pub(super) value: f32,
    /// The share of the face that is white.
    pub(super) white: f32,
    /// The share that has a strong colour or is black.
    pub(super) painted: f32,
    /// How far the rim is from a blend of the face and what is behind it, as a share of the face's
    /// brightness. It is all that shows of a stripe whose cap faces the camera.
    pub(super) rim: f32,
    /// The share of the face that is in view.
    pub(super) seen: f32,
    pub(super) pattern: Pattern,
}

/// A point of a ball's face.
#[derive(Clone, Copy)]
struct Sample {
    /// The surface's normal: to the right, down, and towards the camera.
    normal: Vec3,
    /// The normal's upward part.
    up: f32,
    /// The upward part of the line of sight, once the polish has mirrored it.
    mirrored_up: f32,
    colour: Colour,
}

pub(super) fn looks(evidence: &Evidence, discs: &[Disc]) -> Vec<Look> {
    let faces: Vec<Vec<Sample>> = discs.iter().map(|disc| face(evidence, disc, discs)).collect();
    let patches: Vec<Colour> = faces.iter().map(|face| palest_half(face)).collect();
    let brightest = patches.iter().map(|patch| patch.max_element()).fold(0.3, f32::max);
    let could_be_white = |&ball: &usize| {
        saturation(patches[ball]) < 0.45 && patches[ball].max_element() > 0.6 * brightest
    };
    // It is the white ball, or else a stripe's cap.
    let whitest = (0..discs.len())
        .filter(could_be_white)
        .max_by(|&a, &b| patches[a].element_sum().total_cmp(&patches[b].element_sum()));
    let white = whitest.map_or(Colour::splat(brightest), |ball| patches[ball]);
    let cloth = |ball: usize| evidence.backdrop.bed(discs[ball].centre);
    let light_on_white = whitest.map_or(evidence.backdrop.cloth, cloth).length().max(0.01);
    let look = |ball: usize| {
        // The cloth shows how the light varies, but its nap and its sheen overstate that.
        let white = white * (cloth(ball).length() / light_on_white).sqrt().clamp(0.7, 1.2);
        Look { rim: rim(evidence, &discs[ball]), ..Look::of(&faces[ball], white, cloth(ball)) }
    };
    (0..discs.len()).map(look).collect()
}

fn face(evidence: &Evidence, disc: &Disc, discs: &[Disc]) -> Vec<Sample> {
    let is_seen = |point: Vec2| {
        evidence.stage.behind_cushion(point) < -0.05 && !disc.is_hidden(point, discs, 1.1)
    };
    let steepness = evidence.stage.steepness(disc);
    let upward = Vec3::new(0.0, -(1.0 - steepness * steepness).sqrt(), steepness);
    let sample = |offset: Vec2| {
        let normal = offset.extend((1.0 - offset.length_squared()).sqrt());
        let up = normal.dot(upward);
        Sample {
            normal,
            up,
            mirrored_up: 2.0 * normal.z * up - steepness,
            colour: evidence.colours.sample(disc.point(offset)),
        }
    };
    let all = || spread_over_disc(SAMPLES).map(|offset| offset * FACE);
    let seen: Vec<Sample> =
        all().filter(|&offset| is_seen(disc.point(offset))).map(sample).collect();
    if seen.len() < SAMPLES / 20 { all().map(sample).collect() } else { seen }
}

fn rim(evidence: &Evidence, disc: &Disc) -> f32 {
    let unblended = |direction: Vec2| {
        let colour = |radii: f32| evidence.colours.sample(disc.point(direction * radii));
        let (face, behind) = (colour(0.5), colour(1.4));
        let miss = |rim: Colour, shade: f32| {
            let span = face * shade - behind;
            let share =
                ((rim - behind).dot(span) / span.length_squared().max(1e-4)).clamp(0.0, 1.0);
            rim.distance(behind + span * share) / face.length().max(0.1)
        };
        let least = |radii| {
            [0.7, 0.85, 1.0, 1.2]
                .map(|shade| miss(colour(radii), shade))
                .into_iter()
                .fold(1.0, f32::min)
        };
        least(0.8).max(least(0.95))
    };
    // The foot is left out for its shadow, and the quantile passes over a cue ball's spots.
    quantile(arc_directions().filter(|direction| direction.y < 0.4).map(unblended), 0.7)
}

fn palest_half(face: &[Sample]) -> Colour {
    let colours = || face.iter().map(|sample| sample.colour);
    let level = median(colours().map(Colour::min_element));
    median_colour(&colours().filter(|colour| colour.min_element() >= level).collect::<Vec<_>>())
}

impl Look {
    fn of(face: &[Sample], white: Colour, cloth: Colour) -> Self {
        // Lamps differ across a table, so a ball that is nearly white is in part its own standard.
        let own = palest_half(face);
        let is_pale =
            ramp(saturation(own / white), 0.35, 0.2) * ramp((own / white).min_element(), 0.55, 0.7);
        let balanced: Vec<Colour> = face
            .iter()
            .map(|sample| sample.balanced(white.lerp(own, 0.6 * is_pale), cloth))
            .collect();
        let whiteness = |colour: &Colour| {
            ramp(saturation(*colour), 0.4, 0.2) * ramp(colour.min_element(), 0.42, 0.68)
        };
        let whites: Vec<f32> = balanced.iter().map(whiteness).collect();
        let paintedness = |colour: &Colour| {
            ramp(saturation(*colour), 0.25, 0.5).max(ramp(colour.max_element(), 0.6, 0.35))
        };
        let paints: Vec<f32> = balanced.iter().map(paintedness).collect();
        let mut painted = Mean::default();
        for (sample, paint) in face.iter().zip(&paints) {
            // The foot of even the white ball is dark.
            painted.add(*paint, ramp(sample.up, -0.3, 0.1));
        }
        // The white ball is really cream, so only half of its tint is put down to the light.
        let colour = (paint_of(face, &whites) - MIRRORED_CLOTH * cloth).max(Colour::ZERO)
            / ((white + white.max_element()) / 2.0);
        let normals: Vec<Vec3> = face.iter().map(|sample| sample.normal).collect();
        // Lamps hang overhead, so white where the ball mirrors the ceiling may be their glint.
        let not_glint = |(sample, white): (&Sample, &f32)| {
            white * (1.0 - 0.6 * ramp(sample.mirrored_up, 0.5, 0.8))
        };
        let printed: Vec<f32> = face.iter().zip(&whites).map(not_glint).collect();
        Self {
            hue: hue(colour),
            saturation: saturation(colour),
            value: colour.max_element(),
            white: whites.iter().sum::<f32>() / face.len() as f32,
            rim: 0.0,
            painted: painted.value(),
            seen: face.len() as f32 / SAMPLES as f32,
            pattern: Pattern::of(&normals, &printed, &paints),
        }
    }
}

impl Sample {
    /// The colour as it would be on top of the ball, for paint that shows only low on its side.
    fn unshaded(&self) -> Colour {
        self.colour / (1.0 - 0.35 * ramp(self.up, 0.7, -0.1))
    }

    /// The colour as a share of what white would look like at this point of a ball.
    ///
    /// The lamps light a ball from above and the cloth from below, so towards its foot white is darker
    /// and takes on some of the cloth's colour. As much of that is removed as leaves the point greyest.
    fn balanced(&self, white: Colour, cloth: Colour) -> Colour {
        let turned_down = ramp(self.up, 0.9, -0.4);
        let colour = self.colour / (white * (1.0 - 0.35 * turned_down));
        let tint = cloth / cloth.max_element().max(0.01);
        let tries = [0.0, 0.5, 1.0]
            .map(|share| colour / Colour::ONE.lerp(tint, share * (0.1 + 0.5 * turned_down)));
        tries.into_iter().min_by(|a, b| saturation(*a).total_cmp(&saturation(*b))).unwrap_or(colour)
    }
}

/// The colour of the part of a face that is not white.
fn paint_of(face: &[Sample], whites: &[f32]) -> Colour {
    let limit = quantile(whites.iter().copied(), 0.1).max(0.1);
    let mut paint: Vec<Sample> = face
        .iter()
        .zip(whites)
        .filter(|(_, white)| **white <= limit)
        .map(|(sample, _)| *sample)
        .collect();
    let colour_of = |samples: &[Sample]| {
        median_colour(&samples.iter().map(Sample::unshaded).collect::<Vec<_>>())
    };
    // The underside mirrors the cloth, so the upper part is read.
    let level = quantile(paint.iter().map(|sample| sample.up), 0.35);
    paint.retain(|sample| sample.up >= level);
    // Glints and the blur from white parts only ever add white, so the least pale are read.
    let level = quantile(paint.iter().map(|sample| sample.colour.min_element()), 0.7);
    paint.retain(|sample| sample.colour.min_element() <= level);
    colour_of(&paint)
}

fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.to_array();
    libm::atan2f(3.0_f32.sqrt() * (green - blue), 2.0 * red - green - blue).to_degrees()
}
