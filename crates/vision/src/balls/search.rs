//! Chooses the balls that together explain the picture.
//!
//! The clearest ball is taken first. It then accounts for its edges and hides what is behind it, so
//! its neighbours are fitted and judged again, and the places that touch it are tried. At the end,
//! whatever still stands among unexplained things, as a knuckle does, is dropped.

use glam::{DVec2, Vec2};

use super::evidence::Evidence;
use super::glints::Glints;
use super::judge::{Candidate, Judge, MIN_SCORE, NEIGHBOURHOOD};
use super::outline::Hold;
use super::stage::Disc;
use super::sums::spread_over_disc;
use super::votes::Votes;

/// These bound the time that a picture full of edges takes.
const MAX_VOTED: usize = 400;
const MAX_GLINTS: usize = 100;
/// A full set of snooker balls, and as many again that may turn out to be something else.
const MAX_TAKEN: usize = 44;
const MIN_PROMISE: f32 = 0.27;
/// A ball with this much promise can teach where the glints lie.
const CLEAR_PROMISE: f32 = 0.45;
/// The places that touch a ball are tried in this many directions.
const TOUCHING_TRIES: usize = 12;

/// Where a fit starts, and what it last gave.
#[derive(Clone, Copy)]
struct Trial {
    start: Disc,
    hold: Hold,
    result: Candidate,
}

impl Trial {
    fn new(judge: &Judge, centre: Vec2, hold: Hold, others: &[Disc]) -> Option<Self> {
        let start = judge.evidence.stage.disc(centre)?;
        Some(Self { start, hold, result: judge.fitted(start, others, hold)? })
    }
}

/// The balls, best first.
pub(super) fn search(evidence: &Evidence) -> Vec<Candidate> {
    let mut judge = Judge::new(evidence);
    let voted = Votes::new(evidence).peaks(evidence, 1.0, MAX_VOTED);
    let mut trials: Vec<Trial> = voted
        .into_iter()
        .filter_map(|centre| Trial::new(&judge, centre, Hold::SIZE, &[]))
        .collect();
    judge.glints = Glints::learn(evidence, &clear_balls(&trials));
    for trial in &mut trials {
        trial.result = judge.judged(trial.result.disc, &[]);
    }
    let glinting = judge.glints.centres(evidence, MAX_GLINTS).into_iter();
    trials.extend(glinting.filter_map(|centre| Trial::new(&judge, centre, Hold::PLACE, &[])));
    // Each pruning frees edges that a false neighbour had taken, so the rest are fitted once more.
    let kept = prune(&judge, refitted(&judge, take_best(&judge, trials)));
    prune(&judge, refitted(&judge, kept.iter().map(|ball| ball.disc).collect()))
}

/// The likeliest ball that covers the centre of a disc, or else that disc itself.
pub(super) fn best_near(evidence: &Evidence, tapped: Disc, others: &[Disc]) -> Candidate {
    let judge = Judge::new(evidence);
    spread_over_disc(24)
        .filter_map(|offset| {
            Some(Trial::new(&judge, tapped.point(offset * 1.2), Hold::SIZE, others)?.result)
        })
        .filter(|ball| {
            ball.promise() > MIN_PROMISE / 2.0 && tapped.radii_to(ball.disc.centre) < 1.5
        })
        .max_by(|a, b| a.promise().total_cmp(&b.promise()))
        .unwrap_or_else(|| judge.judged(tapped, others))
}

fn clear_balls(trials: &[Trial]) -> Vec<Disc> {
    let mut balls: Vec<&Candidate> = trials.iter().map(|trial| &trial.result).collect();
    balls.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
    let mut clear: Vec<Disc> = Vec::new();
    for ball in balls.into_iter().take_while(|ball| ball.promise() > CLEAR_PROMISE) {
        if clear.len() < MAX_TAKEN / 2
            && clear.iter().all(|other| other.radii_to(ball.disc.centre) > 1.5)
        {
            clear.push(ball.disc);
        }
    }
    clear
}

fn take_best(judge: &Judge, mut trials: Vec<Trial>) -> Vec<Disc> {
    let mut taken: Vec<Disc> = Vec::new();
    while taken.len() < MAX_TAKEN {
        let best = trials
            .iter()
            .map(|trial| trial.result)
            .max_by(|a, b| a.promise().total_cmp(&b.promise()));
        let Some(Candidate { disc, .. }) = best.filter(|best| best.promise() > MIN_PROMISE) else {
            break;
        };
        taken.push(disc);
        trials.retain_mut(|trial| {
            if disc.radii_to(trial.result.disc.centre) > 2.3 {
                return true;
            }
            let again = has_room(judge.evidence, &trial.start, &taken)
                .then(|| judge.fitted(trial.start, &taken, trial.hold));
            again.flatten().map(|result| trial.result = result).is_some()
        });
        let starts =
            touching(judge.evidence, &disc).filter(|start| has_room(judge.evidence, start, &taken));
        trials
            .extend(starts.filter_map(|start| Trial::new(judge, start.centre, Hold::SIZE, &taken)));
    }
    taken
}

/// The discs of balls that would touch this one.
fn touching(evidence: &Evidence, disc: &Disc) -> impl Iterator<Item = Disc> {
    let stage = &evidence.stage;
    (0..TOUCHING_TRIES).filter_map(move |step| {
        let direction =
            DVec2::from_angle(std::f64::consts::TAU * step as f64 / TOUCHING_TRIES as f64);
        stage.disc(stage.centre_at(disc.place + direction * 2.1 * stage.radius)?)
    })
}

/// A quick test that spares most fits: a disc is no ball's that is taken, and shows something.
fn has_room(evidence: &Evidence, disc: &Disc, taken: &[Disc]) -> bool {
    let is_new = |point: &Vec2| {
        evidence.contrasts.nearest(*point).changed > 0.5
            && taken
                .iter()
                .all(|other| other.distance > disc.distance || other.radii_to(*point) > 1.0)
    };
    let new = spread_over_disc(16).map(|offset| disc.point(offset * 0.9)).filter(is_new).count();
    new >= 3
        && taken.iter().all(|other| {
            evidence.stage.overlap(disc, other) < 0.8 && other.radii_to(disc.centre) > 0.3
        })
}

/// Fits each ball again, now that all its neighbours are known.
fn refitted(judge: &Judge, mut taken: Vec<Disc>) -> Vec<Disc> {
    /// A fit may lose this much promise, since one that a glint held in place is now set free.
    const MAX_LOSS: f32 = 0.03;
    for index in 0..taken.len() {
        let others = without(&taken, index);
        let before = judge.judged(taken[index], &others);
        let after =
            Trial::new(judge, taken[index].centre, Hold::SIZE, &others).map(|trial| trial.result);
        if let Some(after) = after.filter(|after| after.promise() > before.promise() - MAX_LOSS) {
            taken[index] = after.disc;
        }
    }
    taken
}

/// Drops the worst ball until all that are left are good enough.
fn prune(judge: &Judge, mut taken: Vec<Disc>) -> Vec<Candidate> {
    let judged = |taken: &[Disc], index: usize| judge.judged(taken[index], &without(taken, index));
    let mut balls: Vec<Candidate> = (0..taken.len()).map(|index| judged(&taken, index)).collect();
    loop {
        balls.sort_by(|a, b| b.score().total_cmp(&a.score()));
        let Some(dropped) = balls.pop_if(|worst| worst.score() < MIN_SCORE) else { return balls };
        taken = balls.iter().map(|ball| ball.disc).collect();
        for (index, ball) in balls.iter_mut().enumerate() {
            if dropped.disc.radii_to(ball.disc.centre) < NEIGHBOURHOOD {
                *ball = judged(&taken, index);
            }
        }
    }
}

fn without(discs: &[Disc], index: usize) -> Vec<Disc> {
    [&discs[..index], &discs[index + 1..]].concat()
}
