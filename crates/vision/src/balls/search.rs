//! Chooses the balls that together explain the picture.
//!
//! The clearest ball is taken first. It then accounts for its edges and hides what is behind it, so
//! its neighbours are fitted and judged again. At the end, whatever still stands among unexplained
//! things, as a knuckle does, is dropped.

use super::evidence::Evidence;
use super::judge::{Candidate, MIN_SCORE};
use super::stage::Disc;
use super::sums::spread_over_disc;
use super::votes::Votes;

/// Bounds the time that a picture full of edges takes.
const MAX_CANDIDATES: usize = 500;
/// A full set of snooker balls, and as many again that may turn out to be something else.
const MAX_TAKEN: usize = 44;
const MIN_PROMISE: f32 = 0.25;
/// How firmly a ball keeps the common size. Bright ones bloom and dark ones shrink a little.
const STIFFNESS: f32 = 0.5;

/// The balls, best first.
pub(super) fn search(evidence: &Evidence) -> Vec<Candidate> {
    let refit = |centre, others: &[Disc]| {
        Candidate::fitted(evidence, evidence.stage.disc(centre)?, others, STIFFNESS)
    };
    let centres = Votes::new(evidence).peaks(evidence, 1.0, MAX_CANDIDATES);
    let mut waiting: Vec<Candidate> =
        centres.into_iter().filter_map(|centre| refit(centre, &[])).collect();
    let mut taken: Vec<Disc> = Vec::new();
    while taken.len() < MAX_TAKEN {
        let best = waiting.iter().max_by(|a, b| a.promise().total_cmp(&b.promise()));
        let Some(&Candidate { disc, .. }) = best.filter(|best| best.promise() > MIN_PROMISE) else {
            break;
        };
        taken.push(disc);
        waiting.retain(|other| disc.radii_to(other.disc.centre) > 0.3);
        for other in waiting.iter_mut().filter(|other| disc.radii_to(other.disc.centre) < 2.5) {
            *other =
                refit(other.disc.centre, &taken).unwrap_or(Candidate { outline: 0.0, ..*other });
        }
    }
    for index in 0..taken.len() {
        if let Some(ball) = refit(taken[index].centre, &without(&taken, index)) {
            taken[index] = ball.disc;
        }
    }
    prune(evidence, taken)
}

/// The likeliest ball that covers the centre of a disc, or else that disc itself.
pub(super) fn best_near(evidence: &Evidence, tapped: Disc, others: &[Disc]) -> Candidate {
    let starts =
        spread_over_disc(24).filter_map(|offset| evidence.stage.disc(tapped.point(offset * 1.2)));
    starts
        .filter_map(|start| Candidate::fitted(evidence, start, others, STIFFNESS))
        .filter(|ball| {
            ball.promise() > MIN_PROMISE / 2.0 && tapped.radii_to(ball.disc.centre) < 1.5
        })
        .max_by(|a, b| a.promise().total_cmp(&b.promise()))
        .unwrap_or_else(|| Candidate::judged(evidence, tapped, others))
}

/// Drops the worst ball until all that are left are good enough.
fn prune(evidence: &Evidence, mut taken: Vec<Disc>) -> Vec<Candidate> {
    loop {
        let judge = |index| Candidate::judged(evidence, taken[index], &without(&taken, index));
        let mut balls: Vec<Candidate> = (0..taken.len()).map(judge).collect();
        balls.sort_by(|a, b| b.score().total_cmp(&a.score()));
        if balls.pop_if(|worst| worst.score() < MIN_SCORE).is_none() {
            return balls;
        }
        taken = balls.iter().map(|ball| ball.disc).collect();
    }
}

fn without(discs: &[Disc], index: usize) -> Vec<Disc> {
    [&discs[..index], &discs[index + 1..]].concat()
}
