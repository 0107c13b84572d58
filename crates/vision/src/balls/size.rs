//! The size and shape of the balls, as the picture shows them.
//!
//! The table may be smaller or larger than the one named, and then all its balls look too large or
//! too small by one factor. And a table seen from straight above does not tell how wide the lens is,
//! so balls far from the picture's centre may be longer ellipses than the camera expects.

use glam::Vec2;

use super::evidence::Evidence;
use super::judge::{Candidate, Judge};
use super::outline::Hold;
use super::votes::Votes;
use crate::{Equipment, Picture, TableView};

/// The least factor tried: snooker on a table that was named as a pool table.
const SMALLEST: f32 = 0.6;
/// Each factor tried is this much above the last, which is about what a fit can bridge.
const STEP: f32 = 1.16;
/// The last factor is 2.6, for a children's table.
const STEPS: usize = 11;
/// A few clear balls are enough to measure.
const TRIALS: usize = 16;
/// A ball counts by how far its score is above this.
const UNCLEAR: f32 = 0.35;
/// Balls agree in size if their factors differ by less than this share.
const AGREEMENT: f32 = 0.12;
/// Within these factors, what was measured for the named size serves for the size seen.
const NEAR_ENOUGH: std::ops::Range<f64> = 0.85..1.2;
/// The values of `Stage::stretch` that are tried.
const STRETCHES: [f32; 6] = [-0.2, -0.1, 0.1, 0.2, 0.3, 0.45];
/// A stretch must raise the sum of the balls' scores by this much, or it may be fitting noise.
const MIN_GAIN: f32 = 0.4;

/// A ball whose radius was fitted freely, to `factor` times the stage's.
struct Measured {
    ball: Candidate,
    factor: f32,
}

/// The evidence for balls of the size that the picture shows. `None` if the table is out of sight.
pub(super) fn evidence_at_seen_size(
    picture: &Picture,
    view: &TableView,
    equipment: &Equipment,
) -> Option<Evidence> {
    let mut evidence = Evidence::gather(picture, view, equipment, equipment.ball_radius)?;
    let mut balls = clear_balls(&evidence);
    let first_factor = common_factor(&balls);
    balls.retain(|ball| (ball.factor / first_factor - 1.0).abs() < 2.0 * AGREEMENT);
    let (stretch, stretched) =
        best_stretch(&mut evidence, &balls, first_factor).unwrap_or((0.0, balls));
    let factor = f64::from(common_factor(&stretched));
    let radius = equipment.ball_radius * factor;
    if NEAR_ENOUGH.contains(&factor) {
        evidence.stage.resize_balls(equipment, radius);
    } else {
        drop(evidence);
        evidence = Evidence::gather(picture, view, equipment, radius)?;
    }
    evidence.stage.stretch = stretch;
    Some(evidence)
}

fn measured(evidence: &Evidence, centre: Vec2, scale: f32) -> Option<Measured> {
    let start = evidence.stage.disc(centre)?;
    let ball = Judge::new(evidence).fitted(start.scaled(scale), &[], Hold::NONE)?;
    Some(Measured { ball, factor: ball.disc.radius / start.radius })
}

/// The round things of any size, each at the size that suits it best.
fn clear_balls(evidence: &Evidence) -> Vec<Measured> {
    let votes = Votes::new(evidence);
    let mut found = Vec::new();
    for scale in std::iter::successors(Some(SMALLEST), |scale| Some(scale * STEP)).take(STEPS) {
        let centres = votes.peaks(evidence, scale, TRIALS).into_iter();
        found.extend(centres.filter_map(|centre| measured(evidence, centre, scale)));
    }
    // A pocket is as round as a ball.
    found.retain(|it| {
        it.ball.score() > UNCLEAR && evidence.stage.radii_from_pocket(&it.ball.disc) > 3.0
    });
    found.sort_by(|a, b| b.ball.score().total_cmp(&a.ball.score()));
    let mut distinct: Vec<Measured> = Vec::new();
    for next in found {
        if distinct.iter().all(|other| other.ball.disc.radii_to(next.ball.disc.centre) > 1.0) {
            distinct.push(next);
        }
    }
    distinct
}

/// The factor that the clearest balls agree on, or 1 if there are none.
fn common_factor(balls: &[Measured]) -> f32 {
    let weight = |it: &Measured, factor: f32| {
        let miss = (it.factor / factor - 1.0) / AGREEMENT;
        (it.ball.score() - UNCLEAR).max(0.0).powi(2) * (1.0 - miss * miss).max(0.0)
    };
    let support = |factor: f32| balls.iter().map(|it| weight(it, factor)).sum::<f32>();
    // Spots and chalk are smaller than balls, so a small size needs more support.
    let merit = |factor: f32| support(factor) * factor.min(1.0).powi(2);
    let best = balls.iter().map(|it| it.factor).max_by(|a, b| merit(*a).total_cmp(&merit(*b)));
    let mean_near = |factor: f32| {
        balls.iter().map(|it| it.factor * weight(it, factor)).sum::<f32>() / support(factor)
    };
    best.filter(|&factor| support(factor) > 0.0).map_or(1.0, |factor| mean_near(mean_near(factor)))
}

/// The stretch that suits the balls clearly better than none, with the balls as it finds them.
fn best_stretch(
    evidence: &mut Evidence,
    balls: &[Measured],
    factor: f32,
) -> Option<(f32, Vec<Measured>)> {
    let mut with = |stretch: f32| {
        evidence.stage.stretch = stretch;
        let again: Vec<Measured> =
            balls.iter().filter_map(|it| measured(evidence, it.ball.disc.centre, factor)).collect();
        (again.iter().map(|it| it.ball.score()).sum::<f32>(), stretch, again)
    };
    let needed = with(0.0).0 + MIN_GAIN;
    let (total, stretch, again) =
        STRETCHES.map(with).into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (total > needed).then_some((stretch, again))
}
