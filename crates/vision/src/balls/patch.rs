//! What the pixels in a disc and round it say, apart from their edges.

use glam::Vec2;

use super::evidence::Evidence;
use super::glints::strength;
use super::outline::{ARCS, arc_directions};
use super::stage::Disc;
use super::sums::{Mean, ramp, saturation, spread_over_disc};

/// A disc's face is read at this many points.
const SAMPLES: usize = 64;
/// What a farther ball would cover anyway counts for this much.
const SHARED_WEIGHT: f32 = 0.05;

/// What fills a disc. Both measures are from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Body {
    /// How far its face is in view and unlike the table.
    pub(super) presence: f32,
    /// The share of its face that is its own and plainly not cloth: far from its colour, or shining.
    pub(super) plain: f32,
}

impl Body {
    /// `glint` is the support that `Glints` gives the disc, and `in_jaws` how near a pocket it is.
    pub(super) fn of(
        evidence: &Evidence,
        disc: &Disc,
        others: &[Disc],
        glint: f32,
        in_jaws: f32,
    ) -> Self {
        let is_in_view = |&point: &Vec2| {
            evidence.colours.contains(point)
                && evidence.stage.behind_cushion(point) < 0.0
                && !disc.is_hidden(point, others, 1.05)
        };
        let points = spread_over_disc(SAMPLES).map(|offset| disc.point(offset * 0.88));
        let points: Vec<Vec2> = points.filter(is_in_view).collect();
        let [mut foreign, mut bold, mut dark, mut changed] = [Mean::default(); 4];
        for &point in &points {
            let contrast = evidence.contrasts.nearest(point);
            let weight = if is_on_ball(point, others, 1.1) { SHARED_WEIGHT } else { 1.0 };
            foreign.add(contrast.foreign, weight);
            bold.add(contrast.bold, weight);
            dark.add(contrast.solid() - contrast.foreign, weight);
            changed.add(contrast.changed, weight);
        }
        // Darkness, or the cloth's own hue, is a ball only if it shines, as no shadow or hole does.
        let inner = points
            .iter()
            .copied()
            .filter(|&point| disc.radii_to(point) < 0.8 && !is_on_ball(point, others, 1.1));
        let shine = shine(evidence, disc, inner);
        let solid = foreign.value() + dark.value() * shine.max(0.6 - 0.35 * in_jaws);
        // What a disc has beyond another ball's edge is most often that ball's shadow.
        let alone = changed.weight / points.len().max(1) as f32;
        let disguised = alone * changed.value() * (0.25 + 0.55 * shine) + 0.3 * glint.max(0.0);
        let unlike_table = ramp(solid.max(disguised), 0.1, 0.8 - 0.2 * alone);
        let filled = 0.6 + 0.4 * ramp(changed.value(), 0.35, 0.8);
        // A near cushion may hide all but the crown, which is enough if it stands clear of other balls.
        let in_view = (points.len() as f32).max(2.5 * changed.weight) / SAMPLES as f32;
        Self {
            presence: unlike_table * filled * ramp(in_view, 0.06, 0.22),
            plain: bold.value().max(0.7 * changed.value() * shine * (1.0 - in_jaws)) * alone,
        }
    }
}

/// How clearly the palest of the points is a spot that is paler than the cloth, from 0 to 1.
fn shine(evidence: &Evidence, disc: &Disc, points: impl Iterator<Item = Vec2>) -> f32 {
    let pales = points.map(|point| (evidence.colours.sample(point).min_element(), point));
    pales.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(pale, point)| {
        let above_cloth = pale - 0.8 * evidence.backdrop.bed(point).min_element();
        ramp(strength(evidence, point, disc.radius).min(above_cloth), 0.03, 0.12)
    })
}

/// How strongly coloured a disc is, from 0 to 1. Pockets are mostly black, white and grey.
pub(super) fn vividness(evidence: &Evidence, disc: &Disc) -> f32 {
    let vivid = |point| {
        ramp(saturation(evidence.colours.nearest(point)), 0.4, 0.6)
            * evidence.contrasts.nearest(point).bold
    };
    ramp(
        spread_over_disc(16).map(|offset| vivid(disc.point(offset * 0.7))).sum::<f32>() / 16.0,
        0.1,
        0.5,
    )
}

/// The share of a disc's surroundings that is neither table nor ball.
pub(super) fn clutter(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> f32 {
    // Compression bleeds a ball's colour over a couple of pixels, whatever its size.
    let nearest = 1.15 + 2.2 / disc.radius;
    let in_direction = |direction: Vec2| {
        let [near, far] = [nearest, nearest + 0.4]
            .map(|radii| unexplained(evidence, disc.point(direction * radii), others));
        (near + near.min(far)) / 2.0
    };
    arc_directions().map(in_direction).sum::<f32>() / ARCS as f32
}

/// How surely something thicker than a cue runs on from a disc for a long way, from 0 to 1.
pub(super) fn limb(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> f32 {
    let runs_on = |direction: Vec2| {
        let along = [2.1, 2.8, 3.5]
            .into_iter()
            .map(|radii| unexplained(evidence, disc.point(direction * radii), others));
        along.fold(1.0, f32::min)
    };
    ramp(arc_directions().map(runs_on).sum(), 0.7, 2.0)
}

fn unexplained(evidence: &Evidence, point: Vec2, others: &[Disc]) -> f32 {
    let contrast = evidence.contrasts.nearest(point);
    let thing = contrast.bold.max(0.7 * contrast.dark);
    if thing == 0.0 || is_on_ball(point, others, 1.2) { 0.0 } else { thing }
}

fn is_on_ball(point: Vec2, balls: &[Disc], reach: f32) -> bool {
    balls.iter().any(|ball| ball.radii_to(point) < reach)
}
