//! The lamps' reflections, which lie at nearly the same spot on neighbouring balls.
//!
//! The clear balls show where that spot is. A glint then marks a ball in a pack, where one red
//! hardly shows against the next, and its absence tells against a knuckle, a shadow or a pocket.

use glam::{DVec2, Vec2};

use super::evidence::Evidence;
use super::grid::centre_of;
use super::stage::Disc;
use super::sums::{Mean, median, ramp, spread_over_disc};

/// A glint is brighter than the ring that lies this far from it, in radii.
const RING: f32 = 0.42;
/// Two glints are at the same spot if they are this near, in radii.
const SAME_SPOT: f32 = 0.25;
/// Anything fainter may be noise.
const FAINTEST: f32 = 0.05;
/// Lamps hang low, so the spot moves across the table. Balls within this many metres count most.
const NEIGHBOURHOOD: f64 = 0.4;

/// Where glints lie on the balls of one picture.
#[derive(Default)]
pub(super) struct Glints {
    /// The place of each clear ball, and the offset of its glint in radii.
    seen: Vec<(DVec2, Vec2)>,
    usual_strength: f32,
    /// How well the clear balls bear each other out, from 0 to 1.
    trust: f32,
}

impl Glints {
    pub(super) fn learn(evidence: &Evidence, clear: &[Disc]) -> Self {
        // A glint does not show on white.
        let is_coloured = |disc: &&Disc| !is_white(evidence, disc, Vec2::ZERO);
        let clear: Vec<&Disc> = clear.iter().filter(is_coloured).collect();
        let found =
            clear.iter().map(|disc| (disc.place, brightest(evidence, disc, Vec2::ZERO, 0.85)));
        let found: Vec<_> = found.filter(|(_, (_, strength))| *strength > FAINTEST).collect();
        let seen: Vec<_> = found.iter().map(|&(place, (offset, _))| (place, offset)).collect();
        let usual_strength = median(found.iter().map(|(_, (_, strength))| *strength));
        let mut agreement = Mean::default();
        for disc in clear {
            let seen = seen.iter().filter(|(place, _)| *place != disc.place).copied().collect();
            let rest = Self { seen, usual_strength, trust: 1.0 };
            agreement.add(rest.support(evidence, disc, &[]).max(0.0), 1.0);
        }
        let trust = ramp(agreement.value(), 0.35, 0.75) * ramp(seen.len() as f32, 1.0, 4.0);
        Self { seen, usual_strength, trust }
    }

    /// From 1 where a disc has a glint at the expected spot to -1 where it plainly has none.
    pub(super) fn support(&self, evidence: &Evidence, disc: &Disc, others: &[Disc]) -> f32 {
        let Some(spot) = self.spot(disc.place) else { return 0.0 };
        let point = disc.point(spot);
        // The glint may be hidden, or be another ball's.
        let hides = |other: &Disc| {
            let offset = other.offset_of(point);
            (other.distance < disc.distance && offset.length() < 0.9)
                || offset.distance(spot) < 2.5 * SAME_SPOT
        };
        if others.iter().any(hides) || evidence.stage.behind_cushion(point) > 0.0 {
            return 0.0;
        }
        let (offset, strength) = brightest(evidence, disc, spot, 1.5 * SAME_SPOT);
        let is_there = ramp(strength / self.usual_strength, 0.15, 0.5)
            * ramp(offset.distance(spot), 1.5 * SAME_SPOT, 0.75 * SAME_SPOT);
        let is_missing = ramp(strength / self.usual_strength, 0.3, 0.1);
        self.trust * if is_white(evidence, disc, spot) { 0.0 } else { is_there - is_missing }
    }

    /// The centres of the balls that the picture's glints would belong to, strongest first.
    pub(super) fn centres(&self, evidence: &Evidence, limit: usize) -> Vec<Vec2> {
        if self.trust == 0.0 {
            return Vec::new();
        }
        let (colours, mut found) = (&evidence.colours, Vec::new());
        let pale = |x, y| colours.at(x, y).min_element();
        for y in 1..colours.height - 1 {
            for x in (1..colours.width - 1).filter(|&x| evidence.contrasts.at(x, y).foreign > 0.5) {
                let is_peak =
                    (0..9).all(|near| pale(x + near % 3 - 1, y + near / 3 - 1) <= pale(x, y));
                let Some(disc) = is_peak.then(|| evidence.stage.disc(centre_of(x, y))).flatten()
                else {
                    continue;
                };
                let strength = strength(evidence, disc.centre, disc.radius);
                if strength > 0.4 * self.usual_strength
                    && let Some(spot) = self.spot(disc.place)
                {
                    let (offset, _) = brightest(evidence, &disc, Vec2::ZERO, SAME_SPOT);
                    found.push((strength, disc.point(offset - spot)));
                }
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().take(limit).map(|(_, centre)| centre).collect()
    }

    /// The offset at which most of the balls near a place have their glints.
    fn spot(&self, place: DVec2) -> Option<Vec2> {
        let backing = |spot: Vec2| {
            let agreeing =
                self.seen.iter().filter(move |(_, offset)| offset.distance(spot) < SAME_SPOT);
            agreeing.map(move |&(other, offset)| {
                (offset, 1.0 / (1.0 + other.distance_squared(place) / NEIGHBOURHOOD.powi(2)) as f32)
            })
        };
        let totals = self
            .seen
            .iter()
            .map(|&(_, spot)| (spot, backing(spot).map(|(_, weight)| weight).sum::<f32>()));
        let (best, total) = totals.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(backing(best).map(|(offset, weight)| offset * weight).sum::<Vec2>() / total)
    }
}

/// By how much a point is paler than most of the ring round it, on a ball of this radius in pixels.
///
/// A lamp adds white to any colour, so the weakest channel shows it best.
pub(super) fn strength(evidence: &Evidence, point: Vec2, radius: f32) -> f32 {
    let pale = |point: Vec2| evidence.colours.sample(point).min_element();
    let eighth = Vec2::splat(std::f32::consts::FRAC_1_SQRT_2);
    let mut step = Vec2::X * RING * radius;
    let mut ring = [0.0; 8].map(|_| {
        step = eighth.rotate(step);
        pale(point + step)
    });
    // A cue or a line is pale on two opposite sides of the point.
    let line = (0..4).map(|side| ring[side].min(ring[side + 4])).fold(0.0, f32::max);
    ring.sort_unstable_by(f32::total_cmp);
    pale(point) - ring[5].max(line)
}

/// The middle and the strength of the strongest glint within `reach` radii of an offset.
fn brightest(evidence: &Evidence, disc: &Disc, around: Vec2, reach: f32) -> (Vec2, f32) {
    let offsets =
        spread_over_disc((reach * reach * 200.0) as usize).map(|offset| around + offset * reach);
    let tried: Vec<(Vec2, f32)> = offsets
        .map(|offset| (offset, strength(evidence, disc.point(offset), disc.radius)))
        .collect();
    let (peak, most) = tried.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let top = tried.iter().filter(|(offset, _)| offset.distance(peak) < RING);
    let weighted =
        top.map(|&(offset, strength)| offset.extend(1.0) * (strength - most / 2.0).max(0.0));
    let total: glam::Vec3 = weighted.sum();
    (if total.z > 0.0 { total.truncate() / total.z } else { peak }, most)
}

/// Whether most of the face round an offset is pale.
fn is_white(evidence: &Evidence, disc: &Disc, around: Vec2) -> bool {
    let points = spread_over_disc(16).map(|offset| disc.point(around * 0.7 + offset * 0.6));
    let paleness = |point| {
        let colour = evidence.colours.nearest(point);
        (colour.min_element() - 0.55 * colour.max_element()).min(colour.min_element() - 0.3)
    };
    median(points.map(paleness)) > 0.0
}
