//! The colours of a ball's face, judged against the white that the picture shows.

use glam::{Vec2, Vec3};

use super::evidence::Evidence;
use super::stage::Disc;
use super::sums::{Colour, Mean, median, median_colour, quantile, ramp, spread_over_disc};

/// The face is read at this many points.
const SAMPLES: usize = 240;
/// Nearer the outline than this, in radii, a pixel is mixed with what is behind the ball.
const FACE: f32 = 0.88;
/// A number's white circle reaches about 25° from its middle. Blur and a poor centre add to that.
const NUMBER_COSINE: f32 = 0.85;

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
    /// The share that is white and cannot be the circle round a number.
    pub(super) cap: f32,
    /// The share that has a strong colour or is black.
    pub(super) painted: f32,
    /// The share of the face that is in view.
    pub(super) seen: f32,
}

/// A point of a ball's face, in radii from its centre, with its colour.
type Sample = (Vec2, Colour);

pub(super) fn looks(evidence: &Evidence, discs: &[Disc]) -> Vec<Look> {
    let faces: Vec<Vec<Sample>> = discs.iter().map(|disc| face(evidence, disc, discs)).collect();
    let white = white_of(&faces);
    // Under uneven light, a ball is as much brighter than its fellows as the cloth round it is.
    let light = |disc: &Disc| evidence.backdrop.bed(disc.centre).length().max(0.01);
    let usual_light = median(discs.iter().map(light));
    let look = |(face, disc): (&Vec<Sample>, &Disc)| {
        Look::of(face, white * (light(disc) / usual_light).clamp(0.6, 1.1), evidence.backdrop.cloth)
    };
    faces.iter().zip(discs).map(look).collect()
}

fn face(evidence: &Evidence, disc: &Disc, discs: &[Disc]) -> Vec<Sample> {
    let is_seen = |point: Vec2| {
        let hides = |other: &Disc| other.distance < disc.distance && other.radii_to(point) < 1.1;
        evidence.stage.behind_cushion(point) < -0.05 && !discs.iter().any(hides)
    };
    let all = || spread_over_disc(SAMPLES).map(|offset| offset * FACE);
    let sample = |offset| (offset, evidence.colours.sample(disc.point(offset)));
    let seen: Vec<Sample> =
        all().filter(|&offset| is_seen(disc.point(offset))).map(sample).collect();
    if seen.len() < SAMPLES / 20 { all().map(sample).collect() } else { seen }
}

/// The colour of the palest broad patch on any ball: the white ball, or else a stripe's cap.
fn white_of(faces: &[Vec<Sample>]) -> Colour {
    let patch = |face: &Vec<Sample>| {
        let level = median(face.iter().map(|(_, colour)| colour.min_element()));
        let pale =
            face.iter().map(|&(_, colour)| colour).filter(|colour| colour.min_element() >= level);
        median_colour(&pale.collect::<Vec<_>>())
    };
    let patches: Vec<Colour> = faces.iter().map(patch).collect();
    let brightest = patches.iter().map(|patch| patch.max_element()).fold(0.3, f32::max);
    let could_be_white =
        |patch: &Colour| saturation(*patch) < 0.45 && patch.max_element() > 0.6 * brightest;
    let whitest = patches
        .into_iter()
        .filter(could_be_white)
        .max_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    whitest.unwrap_or(Colour::splat(brightest))
}

impl Look {
    fn of(face: &[Sample], white: Colour, cloth: Colour) -> Self {
        let balanced =
            || face.iter().map(|&(offset, colour)| untinted(colour / white, offset, cloth));
        let whiteness = |colour: Colour| {
            ramp(saturation(colour), 0.38, 0.22) * ramp(colour.min_element(), 0.35, 0.55)
        };
        let whites: Vec<f32> = balanced().map(whiteness).collect();
        let limit = quantile(whites.iter().copied(), 0.1).max(0.3);
        let mut paint: Vec<Colour> = face
            .iter()
            .zip(&whites)
            .filter(|(_, white)| **white <= limit)
            .map(|(sample, _)| sample.1)
            .collect();
        // The underside mirrors the cloth and the top mirrors the lamps, so the purest half is read.
        let purity =
            |colour: &Colour| (*colour / white).max_element() - (*colour / white).min_element();
        let body = median_colour(&paint);
        if purity(&body) > 0.15 {
            paint.sort_by(|a, b| purity(b).total_cmp(&purity(a)));
            paint.truncate(paint.len().div_ceil(2));
        }
        // The white ball is really cream, so only half of its tint is put down to the light.
        let tint = (white + white.max_element()) / 2.0;
        let colour = median_colour(&paint) / tint;
        let mut painted = Mean::default();
        // The foot of even the white ball is dark.
        for (colour, _) in balanced().zip(face).filter(|(_, sample)| sample.0.y < 0.55) {
            painted.add(
                ramp(saturation(colour), 0.3, 0.5).max(ramp(colour.max_element(), 0.45, 0.3)),
                1.0,
            );
        }
        Self {
            hue: hue(colour),
            saturation: saturation(colour),
            value: colour.max_element(),
            white: whites.iter().sum::<f32>() / face.len() as f32,
            cap: white_beside_number(face, &whites) / face.len() as f32,
            painted: painted.value(),
            seen: face.len() as f32 / SAMPLES as f32,
        }
    }
}

/// Takes out as much of the cloth's colour as leaves a point of a ball greyest.
///
/// The cloth lights a ball from below, so it tints the rim and most of all the foot.
fn untinted(colour: Colour, offset: Vec2, cloth: Colour) -> Colour {
    let most = 0.1 + 0.3 * offset.length_squared() + 0.2 * offset.y.max(0.0);
    let tint = cloth / cloth.max_element().max(0.01);
    let tries = [0.0, 0.5, 1.0].map(|share| colour / Colour::ONE.lerp(tint, share * most));
    tries.into_iter().min_by(|a, b| saturation(*a).total_cmp(&saturation(*b))).unwrap_or(colour)
}

/// The white that is left when a pair of opposite number circles covers as much as it can.
fn white_beside_number(face: &[Sample], whites: &[f32]) -> f32 {
    let on_sphere = |offset: Vec2| offset.extend((1.0 - offset.length_squared()).max(0.0).sqrt());
    let points: Vec<(Vec3, f32)> = face
        .iter()
        .zip(whites)
        .filter(|(_, white)| **white > 0.0)
        .map(|(sample, &white)| (on_sphere(sample.0), white))
        .collect();
    let left = |axis: Vec3| -> f32 {
        points
            .iter()
            .filter(|(point, _)| point.dot(axis).abs() < NUMBER_COSINE)
            .map(|(_, white)| white)
            .sum()
    };
    spread_over_disc(100).map(on_sphere).map(left).fold(f32::INFINITY, f32::min)
}

fn saturation(colour: Colour) -> f32 {
    // The floor keeps the noise of a black ball from passing for a colour.
    (colour.max_element() - colour.min_element()) / colour.max_element().max(0.15)
}

fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.to_array();
    libm::atan2f(3.0_f32.sqrt() * (green - blue), 2.0 * red - green - blue).to_degrees()
}
