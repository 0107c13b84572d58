//! How much a disc looks like a ball, given the balls already found.

use glam::Vec2;

use super::edges::Edge;
use super::evidence::Evidence;
use super::glints::{Glints, strength};
use super::outline::{ARCS, Hold, arc_directions, fit, free_edges, traced};
use super::stage::Disc;
use super::sums::{Mean, ramp, saturation, spread_over_disc};

/// The least score of a ball.
pub(super) const MIN_SCORE: f32 = 0.38;
/// A disc's face is read at this many points.
const FACE_SAMPLES: usize = 64;
/// So much of every outline is taken as seen and untraced, so that a short arc proves little.
const OUTLINE_DOUBT: f32 = 0.12;

pub(super) struct Judge<'a> {
    pub(super) evidence: &'a Evidence,
    pub(super) glints: Glints,
}

/// A disc with what the picture says of it. Each measure but `glint` is from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) disc: Disc,
    /// The share of its outline in view that edges trace.
    pub(super) outline: f32,
    /// Whether it has the glint that its neighbours have, from -1 to 1.
    pub(super) glint: f32,
    /// How far its face is in view and unlike the table.
    pub(super) body: f32,
    /// The share of its surroundings that is neither table nor ball, as round a knuckle.
    pub(super) clutter: f32,
    /// How far from possible its place is: in a cushion, in a ball, or before one that it does not hide.
    pub(super) misplaced: f32,
    /// How much more its place demands: a pocket has round and shiny parts of its own, and a disc
    /// that nearly covers another is most often the same ball again.
    pub(super) suspicion: f32,
    /// The share of its face that has a colour far from the table's.
    pub(super) bold: f32,
}

impl Candidate {
    /// The case for a ball before its surroundings are explained, as in the middle of a pack.
    pub(super) fn promise(&self) -> f32 {
        self.likeness() - 0.1 * self.clutter
    }

    /// The case for a ball once the others have been found.
    pub(super) fn score(&self) -> f32 {
        self.likeness() - 0.5 * self.clutter
    }

    /// From 0 for a ball that only just passes to 1 for one that is beyond doubt.
    pub(super) fn clearness(&self) -> f32 {
        ramp(self.score(), MIN_SCORE, 0.65)
    }

    fn likeness(&self) -> f32 {
        let glint = self.glint * if self.glint > 0.0 { 0.22 } else { 0.1 };
        // A patch of colour that fills the disc and ends with it is a ball even if its edge is blurred.
        let patch = 0.12 * ramp(self.bold, 0.4, 0.9) * ramp(self.clutter, 0.3, 0.1);
        (self.outline + glint + patch - self.suspicion) * self.body * (1.0 - self.misplaced)
    }
}

impl<'a> Judge<'a> {
    /// A judge that knows nothing yet of the glints.
    pub(super) fn new(evidence: &'a Evidence) -> Self {
        Self { evidence, glints: Glints::default() }
    }

    /// Fits a disc to the edges near `start`, and judges it. `None` if no ball can be there.
    pub(super) fn fitted(&self, start: Disc, others: &[Disc], hold: Hold) -> Option<Candidate> {
        let others = neighbours(&start, others);
        let edges = free_edges(self.evidence, &start, &others);
        let fitted = fit(start, &edges, hold);
        let disc = self.evidence.stage.disc(fitted.centre)?;
        Some(self.candidate(disc.scaled(fitted.radius / disc.radius), &edges, &others))
    }

    pub(super) fn judged(&self, disc: Disc, others: &[Disc]) -> Candidate {
        let others = neighbours(&disc, others);
        self.candidate(disc, &free_edges(self.evidence, &disc, &others), &others)
    }

    fn candidate(&self, disc: Disc, edges: &[Edge], others: &[Disc]) -> Candidate {
        let stage = &self.evidence.stage;
        let in_jaws = ramp(stage.radii_from_pocket(&disc), 2.8, 1.8);
        let overlap = others.iter().map(|other| stage.overlap(&disc, other)).fold(0.0, f32::max);
        // Between a pocket's jaws a ball can stand beyond the cushions' lines.
        let misplaced = ramp(stage.trespass(&disc) - 1.2 * in_jaws, 0.6, 1.5)
            .max(ramp(overlap, 0.25, 0.6))
            .max(0.6 * ramp(self.seen_through(&disc, others), 0.4, 0.8));
        let nearest =
            others.iter().map(|other| disc.radii_to(other.centre)).fold(f32::INFINITY, f32::min);
        let (body, bold) = self.body(&disc, others, in_jaws);
        Candidate {
            disc,
            outline: self.outline(&disc, edges, others),
            glint: self.glints.support(self.evidence, &disc, others),
            body,
            clutter: self.clutter(&disc, others),
            misplaced,
            suspicion: in_jaws * (0.2 - 0.15 * self.vividness(&disc))
                + 0.3 * ramp(nearest, 1.0, 0.35),
            bold,
        }
    }

    fn outline(&self, disc: &Disc, edges: &[Edge], others: &[Disc]) -> f32 {
        let mut share = Mean::default();
        for (direction, traced) in arc_directions().zip(traced(disc, edges)) {
            let point = disc.point(direction);
            let behind_cushion = self.evidence.stage.behind_cushion(point);
            if behind_cushion > 0.6 || !self.evidence.colours.contains(point) {
                continue;
            }
            let is_hidden = behind_cushion > -0.1 || is_hidden(disc, point, others, 1.1);
            // An untraced arc is excused if it is hidden, and in part at the foot, which is in shadow.
            let blame = if is_hidden { 0.0 } else { 1.0 - 0.5 * ramp(direction.y, 0.4, 0.7) };
            share.add(1.0, traced);
            share.add(0.0, (1.0 - traced) * blame);
        }
        share.add(0.0, OUTLINE_DOUBT * ARCS as f32);
        share.value() * (1.0 + OUTLINE_DOUBT)
    }

    /// How well the outlines of farther balls are traced where this disc would hide them.
    fn seen_through(&self, disc: &Disc, others: &[Disc]) -> f32 {
        let mut share = Mean::default();
        share.add(0.0, 1.0);
        for other in others
            .iter()
            .filter(|other| other.distance > disc.distance && disc.radii_to(other.centre) < 1.7)
        {
            let arcs = arc_directions().zip(traced(other, &free_edges(self.evidence, other, &[])));
            for (_, traced) in
                arcs.filter(|&(direction, _)| disc.radii_to(other.point(direction)) < 0.8)
            {
                share.add(traced, 1.0);
            }
        }
        share.value()
    }

    fn body(&self, disc: &Disc, others: &[Disc], in_jaws: f32) -> (f32, f32) {
        let evidence = self.evidence;
        let is_in_view = |point: &Vec2| {
            evidence.colours.contains(*point) && evidence.stage.behind_cushion(*point) < 0.0
        };
        let points = spread_over_disc(FACE_SAMPLES).map(|offset| disc.point(offset * 0.88));
        let mut points: Vec<Vec2> = points.filter(is_in_view).collect();
        points.retain(|&point| !is_hidden(disc, point, others, 1.05));
        let [mut foreign, mut bold, mut dark, mut changed] = [Mean::default(); 4];
        for &point in &points {
            let contrast = evidence.contrasts.nearest(point);
            // What a farther ball would cover anyway proves little.
            let weight =
                if others.iter().any(|other| other.radii_to(point) < 1.1) { 0.05 } else { 1.0 };
            foreign.add(contrast.foreign, weight);
            bold.add(contrast.bold, weight / points.len() as f32);
            dark.add(contrast.solid() - contrast.foreign, weight);
            changed.add(contrast.changed, weight);
        }
        // Darkness, or the cloth's own hue, is a ball only if it shines, as no shadow or hole does.
        let pale = |point: &Vec2| evidence.colours.sample(*point).min_element();
        let inner = points.iter().filter(|&&point| disc.radii_to(point) < 0.8);
        let shine = inner
            .map(|point| (pale(point), *point))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0.0, |(pale, point)| {
                let above_cloth = pale - 0.8 * evidence.backdrop.bed(point).min_element();
                ramp(strength(evidence, point, disc.radius).min(above_cloth), 0.03, 0.12)
            });
        let solid = foreign.value() + dark.value() * shine.max(0.6 - 0.35 * in_jaws);
        let unlike = solid.max(changed.value() * (0.3 + 0.5 * shine));
        let is_filled = 0.5 + 0.5 * ramp(changed.value(), 0.5, 0.9);
        // A near cushion may hide all but the crown, which is enough if it stands clear of other balls.
        let in_view = (points.len() as f32).max(2.5 * changed.weight) / FACE_SAMPLES as f32;
        let body = ramp(unlike, 0.15, 0.7) * is_filled * ramp(in_view, 0.06, 0.22);
        (body, bold.value() * bold.weight)
    }

    /// How strongly coloured a disc is. Pockets are mostly black, white and grey.
    fn vividness(&self, disc: &Disc) -> f32 {
        let vivid = |point| {
            ramp(saturation(self.evidence.colours.nearest(point)), 0.4, 0.6)
                * self.evidence.contrasts.nearest(point).bold
        };
        ramp(
            spread_over_disc(16).map(|offset| vivid(disc.point(offset * 0.7))).sum::<f32>() / 16.0,
            0.1,
            0.5,
        )
    }

    fn clutter(&self, disc: &Disc, others: &[Disc]) -> f32 {
        let mut share = Mean::default();
        for direction in arc_directions() {
            let [near, far] = [1.35, 1.75].map(|radii| {
                let point = disc.point(direction * radii);
                let contrast = self.evidence.contrasts.nearest(point);
                let is_ball = others.iter().any(|other| other.radii_to(point) < 1.2);
                if is_ball { 0.0 } else { contrast.bold.max(0.7 * contrast.dark) }
            });
            share.add((near + near.min(far)) / 2.0, 1.0);
        }
        share.value()
    }
}

/// The other balls that are close enough in the picture to matter.
fn neighbours(disc: &Disc, others: &[Disc]) -> Vec<Disc> {
    others.iter().filter(|other| disc.radii_to(other.centre) < 3.5).copied().collect()
}

/// Whether a point of a disc is within `reach` radii of a nearer ball's centre.
fn is_hidden(disc: &Disc, point: Vec2, others: &[Disc], reach: f32) -> bool {
    others.iter().any(|other| other.distance < disc.distance && other.radii_to(point) < reach)
}
