//! The size of the balls, as the picture shows it.
//!
//! The table may be smaller or larger than the one named, and then all its balls look too large or
//! too small by one factor.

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
/// Balls agree in size if their factors differ by less than this share.
const AGREEMENT: f32 = 0.12;
/// Within these factors, what was measured for the named size serves for the size seen.
const NEAR_ENOUGH: std::ops::Range<f64> = 0.85..1.2;

/// The evidence for balls of the size that the picture shows. `None` if the table is out of sight.
pub(super) fn evidence_at_seen_size(
    picture: &Picture,
    view: &TableView,
    equipment: &Equipment,
) -> Option<Evidence> {
    let mut evidence = Evidence::gather(picture, view, equipment, equipment.ball_radius)?;
    let factor = size_factor(&evidence);
    let radius = equipment.ball_radius * factor;
    if NEAR_ENOUGH.contains(&factor) {
        evidence.stage.resize_balls(equipment, radius);
        return Some(evidence);
    }
    drop(evidence);
    Evidence::gather(picture, view, equipment, radius)
}

/// The factor on the stage's radius that the clearest balls agree on, or 1 if there are none.
fn size_factor(evidence: &Evidence) -> f64 {
    let votes = Votes::new(evidence);
    let judge = Judge::new(evidence);
    let mut found = Vec::new();
    for scale in std::iter::successors(Some(SMALLEST), |scale| Some(scale * STEP)).take(STEPS) {
        for centre in votes.peaks(evidence, scale, TRIALS) {
            let Some(start) = evidence.stage.disc(centre) else { continue };
            let Some(ball) = judge.fitted(start.scaled(scale), &[], Hold::NONE) else { continue };
            // A pocket is as round as a ball.
            if evidence.stage.radii_from_pocket(&ball.disc) > 3.0 {
                found.push((ball, ball.disc.radius / start.radius));
            }
        }
    }
    found.sort_by(|a, b| b.0.score().total_cmp(&a.0.score()));
    let mut distinct: Vec<(Candidate, f32)> = Vec::new();
    for (ball, factor) in found {
        if distinct.iter().all(|(other, _)| other.disc.radii_to(ball.disc.centre) > 1.0) {
            distinct.push((ball, factor));
        }
    }
    let support = |factor: f32| {
        distinct.iter().map(move |(ball, own)| {
            let miss = (own / factor - 1.0) / AGREEMENT;
            let clearness = (ball.score() - 0.35).max(0.0);
            (*own, clearness * clearness * (1.0 - miss * miss).max(0.0))
        })
    };
    // Spots and chalk are smaller than balls, so a small size needs more support.
    let total = |factor: f32| {
        support(factor).map(|(_, weight)| weight).sum::<f32>() * factor.min(1.0).powi(2)
    };
    let best =
        distinct.iter().map(|&(_, factor)| factor).max_by(|a, b| total(*a).total_cmp(&total(*b)));
    let Some(mut factor) = best.filter(|&factor| total(factor) > 0.0) else { return 1.0 };
    for _ in 0..3 {
        let weight: f32 = support(factor).map(|(_, weight)| weight).sum();
        factor = support(factor).map(|(own, weight)| own * weight).sum::<f32>() / weight;
    }
    f64::from(factor)
}
