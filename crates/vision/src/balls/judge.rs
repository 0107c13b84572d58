//! How much a disc looks like a ball, given the balls already found.

use super::edges::Edge;
use super::evidence::Evidence;
use super::glints::Glints;
use super::outline::{ARCS, Hold, arc_directions, fit, free_edges, traced};
use super::patch::{Body, clutter, limb, vividness};
use super::stage::Disc;
use super::sums::{Mean, ramp};

/// The least score of a ball.
pub(super) const MIN_SCORE: f32 = 0.38;
/// Balls further apart than this in the picture, in radii, do not affect each other.
pub(super) const NEIGHBOURHOOD: f32 = 4.7;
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
    outline: f32,
    /// Whether it has the glint that its neighbours have, from -1 to 1.
    glint: f32,
    body: Body,
    /// The share of its surroundings that is neither table nor ball, as round a knuckle.
    clutter: f32,
    /// How far from possible its place is: in a cushion, in a ball, or before one that it does not hide.
    misplaced: f32,
    /// How much more its place demands: a pocket has round and shiny parts of its own, and a disc
    /// that nearly covers another is most often the same ball again.
    suspicion: f32,
    /// How surely it is the end of something long and thick, such as an arm.
    limb: f32,
}

impl Candidate {
    /// The case for a ball before its surroundings are explained, as in the middle of a pack.
    pub(super) fn promise(&self) -> f32 {
        self.likeness() - 0.1 * self.clutter
    }

    /// The case for a ball once the others have been found.
    pub(super) fn score(&self) -> f32 {
        self.likeness() - 0.5 * self.clutter - 0.15 * self.limb
    }

    /// From 0 for a ball that only just passes to 1 for one that is beyond doubt.
    pub(super) fn clearness(&self) -> f32 {
        ramp(self.score(), MIN_SCORE, 0.65)
    }

    fn likeness(&self) -> f32 {
        let glint = self.glint * if self.glint > 0.0 { 0.22 } else { 0.08 };
        // A patch of colour that fills the disc and ends with it is a ball even if its edge is blurred.
        let patch = 0.12 * ramp(self.body.plain, 0.4, 0.9) * ramp(self.clutter, 0.3, 0.1);
        (self.outline + glint + patch - self.suspicion)
            * self.body.presence
            * (1.0 - self.misplaced)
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
        let in_jaws = ramp(stage.radii_from_pocket(&disc), 2.6, 1.7);
        let overlap = others.iter().map(|other| stage.overlap(&disc, other)).fold(0.0, f32::max);
        // Between a pocket's jaws a ball can stand beyond the cushions' lines.
        let misplaced = ramp(stage.trespass(&disc) - 1.2 * in_jaws, 0.6, 1.5)
            .max(ramp(overlap, 0.25, 0.6))
            .max(0.6 * ramp(self.seen_through(&disc, others), 0.4, 0.8));
        let nearest =
            others.iter().map(|other| disc.radii_to(other.centre)).fold(f32::INFINITY, f32::min);
        let glint = self.glints.support(self.evidence, &disc, others);
        let vivid = vividness(self.evidence, &disc);
        Candidate {
            disc,
            outline: self.outline(&disc, edges, others),
            glint,
            body: Body::of(self.evidence, &disc, others, glint, in_jaws),
            clutter: clutter(self.evidence, &disc, others),
            misplaced,
            suspicion: in_jaws * (0.2 - 0.15 * vivid) + 0.3 * ramp(nearest, 1.0, 0.35),
            limb: limb(self.evidence, &disc, others)
                * (1.0 - in_jaws)
                * (1.0 - glint.max(0.7 * vivid)),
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
            let is_hidden = behind_cushion > -0.1 || disc.is_hidden(point, others, 1.1);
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
}

/// The other balls that are close enough in the picture to matter.
fn neighbours(disc: &Disc, others: &[Disc]) -> Vec<Disc> {
    others.iter().filter(|other| disc.radii_to(other.centre) < NEIGHBOURHOOD).copied().collect()
}
