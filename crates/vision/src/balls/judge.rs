//! How much a disc looks like a ball, given the balls already found.

use glam::Vec2;

use super::evidence::Evidence;
use super::outline::{ARCS, arc_directions, fit, free_edges, traced};
use super::stage::Disc;
use super::sums::{Mean, median, ramp, spread_over_disc};

/// The least score of a ball.
pub(super) const MIN_SCORE: f32 = 0.35;

/// A disc with what the picture says of it. Each measure is from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) disc: Disc,
    /// The share of its outline in view that edges trace.
    pub(super) outline: f32,
    /// The share of its face above the near cushion that is part of no other ball.
    pub(super) own: f32,
    /// The share of that part that is unlike the table.
    pub(super) body: f32,
    /// The share of its surroundings that is neither table nor ball, as round a knuckle.
    pub(super) clutter: f32,
    /// How far from possible its place is: in a cushion or in another ball.
    pub(super) misplaced: f32,
}

impl Candidate {
    /// Fits a disc to the edges near `start`, and judges it. `None` if no ball can be there.
    pub(super) fn fitted(
        evidence: &Evidence,
        start: Disc,
        others: &[Disc],
        stiffness: f32,
    ) -> Option<Self> {
        let others = neighbours(&start, others);
        let fitted = fit(start, &free_edges(evidence, &start, &others), stiffness);
        let disc = evidence.stage.disc(fitted.centre)?;
        Some(Self::judged(evidence, disc.scaled(fitted.radius / disc.radius), &others))
    }

    pub(super) fn judged(evidence: &Evidence, disc: Disc, others: &[Disc]) -> Self {
        let others = &neighbours(&disc, others);
        let face = Face::of(evidence, &disc, others);
        let stage = &evidence.stage;
        let overlap = others.iter().map(|other| stage.overlap(&disc, other)).fold(0.0, f32::max);
        // Between a pocket's jaws a ball can stand beyond the cushions' lines.
        let jaws = ramp(stage.radii_from_pocket(&disc), 3.0, 2.0);
        Self {
            disc,
            outline: outline(evidence, &disc, others),
            own: face.own,
            body: face.body(),
            clutter: clutter(evidence, &disc, others),
            misplaced: ramp(stage.trespass(&disc) - 1.2 * jaws, 0.6, 1.5)
                .max(ramp(overlap, 0.3, 0.7)),
        }
    }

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
        ramp(self.score(), MIN_SCORE, 0.6)
    }

    fn likeness(&self) -> f32 {
        self.outline
            * ramp(self.body, 0.15, 0.7)
            * ramp(self.own, 0.08, 0.25)
            * (1.0 - self.misplaced)
    }
}

/// The other balls that are close enough in the picture to matter.
fn neighbours(disc: &Disc, others: &[Disc]) -> Vec<Disc> {
    others.iter().filter(|other| disc.radii_to(other.centre) < 3.5).copied().collect()
}

fn outline(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> f32 {
    /// So much of an outline is taken as seen and untraced, so that a short arc proves little.
    const DOUBT: f32 = 0.12;
    let arcs = traced(disc, &free_edges(evidence, disc, others));
    let mut share = Mean::default();
    for (direction, traced) in arc_directions().zip(arcs) {
        let point = disc.point(direction);
        let behind_cushion = evidence.stage.behind_cushion(point);
        let covers = |other: &Disc| {
            let radii = other.radii_to(point);
            radii < 1.12 && (other.distance < disc.distance || radii > 0.88)
        };
        if behind_cushion > 0.6 || !evidence.colours.contains(point) {
            continue;
        }
        // An arc that may be hidden counts if it is traced, and is excused if not.
        let may_be_hidden = behind_cushion > -0.1 || others.iter().any(covers);
        if may_be_hidden { share.add(1.0, traced) } else { share.add(traced, 1.0) }
    }
    share.add(0.0, DOUBT * ARCS as f32);
    share.value() * (1.0 + DOUBT)
}

/// What shows inside a disc, as shares of the part that is its own.
struct Face {
    own: f32,
    foreign: f32,
    dark: f32,
    changed: f32,
    /// How clearly it holds a bright spot, as polished balls do and shadows and pockets do not.
    glint: f32,
}

impl Face {
    const SAMPLES: usize = 96;

    fn of(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> Self {
        let is_in_view = |point: &Vec2| {
            evidence.colours.contains(*point) && evidence.stage.behind_cushion(*point) < 0.0
        };
        let points = spread_over_disc(Self::SAMPLES).map(|offset| disc.point(offset * 0.85));
        let mut points: Vec<Vec2> = points.filter(is_in_view).collect();
        let in_view = points.len().max(Self::SAMPLES / 4);
        points.retain(|&point| others.iter().all(|other| other.radii_to(point) > 1.05));
        let [mut foreign, mut dark, mut changed] = [Mean::default(); 3];
        for contrast in points.iter().map(|&point| evidence.contrasts.nearest(point)) {
            foreign.add(contrast.foreign, 1.0);
            dark.add(contrast.solid() - contrast.foreign, 1.0);
            changed.add(contrast.changed, 1.0);
        }
        let pale = |point: Vec2| evidence.colours.sample(point).min_element();
        let inner = points.iter().filter(|&&point| disc.radii_to(point) < 0.8);
        let peak = |&point: &Vec2| {
            let round = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            let round = median(round.map(|step| pale(point + step * 0.4 * disc.radius)));
            pale(point) - round.max(0.8 * evidence.backdrop.bed(point).min_element())
        };
        let brightest = inner.max_by(|a, b| pale(**a).total_cmp(&pale(**b))).map_or(0.0, peak);
        Self {
            own: points.len() as f32 / in_view as f32,
            foreign: foreign.value(),
            dark: dark.value(),
            changed: changed.value(),
            glint: ramp(brightest, 0.04, 0.15),
        }
    }

    fn body(&self) -> f32 {
        let solid = self.foreign + self.dark * (0.6 + 0.4 * self.glint);
        solid.max(self.changed * (0.3 + 0.5 * self.glint))
    }
}

fn clutter(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> f32 {
    let mut share = Mean::default();
    for direction in arc_directions() {
        let [near, far] = [1.35, 1.75].map(|radii| {
            let point = disc.point(direction * radii);
            let contrast = evidence.contrasts.nearest(point);
            let is_ball = others.iter().any(|other| other.radii_to(point) < 1.15);
            if is_ball { 0.0 } else { contrast.foreign.max(0.7 * contrast.dark) }
        });
        share.add((near + near.min(far)) / 2.0, 1.0);
    }
    share.value()
}
