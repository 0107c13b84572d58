//! Fits a table's parameters to many tracked shots.
//!
//! The aim is the least sum of the logarithms of the shots' mean misses, so that a shot which fits
//! badly has no more say than one which fits well. Each round searches every launch afresh and then
//! takes Gauss–Newton steps over the parameters, with the launches eliminated. Shots are worked on
//! in parallel but summed in order, so the answer is the same on any number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use cueframe_physics::{Engine, Model, Parameter, Params, Shot, Simulator, Until};
use rayon::prelude::*;

use super::descent::{Attempt, Bowl};
use super::fit::Residual;
use super::launch::{self, Family};
use super::matrix::Symmetric;
use super::replay::Replay;
use super::search::whole_window;
use super::sensitivity::{PARAMETER_NUDGE, Sensitivity};
use super::tracks::Tracks;

/// What tracks can show, and by about how much it differs between tables. The first five are all
/// that the simple model has.
const SPREADS: &[(Parameter, f64)] = &[
    (Parameter::SlideFriction, 0.03),
    (Parameter::RollFriction, 0.004),
    (Parameter::SpinDeceleration, 4.0),
    (Parameter::BallRestitution, 0.03),
    (Parameter::CushionRestitution, 0.08),
    (Parameter::SlideFrictionFall, 0.03),
    (Parameter::RollFrictionRise, 0.001),
    (Parameter::RollFrictionSliding, 0.5),
    (Parameter::SpinCreep, 0.1),
    (Parameter::BallRestitutionFall, 0.01),
    (Parameter::BallFriction, 0.03),
    (Parameter::BallFrictionSlow, 0.05),
    (Parameter::BallFrictionFade, 0.4),
    (Parameter::CushionRestitutionFall, 0.03),
    (Parameter::CushionRestitutionRub, 0.2),
    (Parameter::CushionFriction, 0.1),
    (Parameter::CushionFrictionFall, 0.3),
    (Parameter::CushionFrictionRise, 0.1),
    (Parameter::CushionGive, 0.15),
    (Parameter::CushionFlex, 0.1),
    (Parameter::CushionLift, 0.06),
    (Parameter::CushionPatch, 0.03),
];

/// How firmly a parameter is held to where it began: straying by its spread costs half as much as
/// one shot's miss growing by this share. That decides only what the shots leave open.
const FIRMNESS: f64 = 0.05;

const MOST_ROUNDS: usize = 12;
const STEPS_PER_ROUND: usize = 8;

/// A round that lessens the misses by less than this share is the last.
const SETTLED: f64 = 0.002;

/// The parameters that are fitted unless others are asked for.
pub(crate) fn usual_parameters(model: Model) -> Vec<Parameter> {
    let count = if model == Model::Simple { 5 } else { SPREADS.len() };
    SPREADS[..count].iter().map(|&(parameter, _)| parameter).collect()
}

/// Fitted parameters, and the error before and after.
pub(crate) struct Calibration {
    pub(crate) params: Params,
    pub(crate) on_used: [Score; 2],
    /// `None` if no shot was held out.
    pub(crate) on_held_out: Option<[Score; 2]>,
}

/// The mean misses of some shots, each with its launch fitted, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    pub(crate) shots: usize,
    pub(crate) median: f64,
    /// Nine shots in ten do as well as this.
    pub(crate) tail: f64,
}

/// News of a calibration under way, from any thread.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// `done` of the `total` pieces of some `task` are finished.
    Working { task: &'static str, done: usize, total: usize },
    /// How the used shots do after this many rounds.
    Round { rounds: usize, score: Score },
}

/// Fits the `free` parameters of `engine` to the `used` shots, of which there is at least one.
pub(crate) fn calibrate(
    engine: &Engine,
    free: &[Parameter],
    used: &[Tracks],
    held_out: &[Tracks],
    report: &(dyn Fn(Progress) + Sync),
) -> Calibration {
    let job = Job { start: engine, free: free.iter().map(|&p| (p, spread(p))).collect(), report };
    let mut state = State { offsets: vec![0.0; free.len()], attempts: Vec::new() };
    state.attempts = job.search(engine, used, &[], 2);
    let before = score(engine, used, &state.attempts);
    report(Progress::Round { rounds: 0, score: before });

    let mut after = before;
    for rounds in 1..=MOST_ROUNDS {
        let earlier = job.loss(&state);
        state = job.descend(used, state);
        let engine = job.engine(&state.offsets);
        state.attempts = job.search(&engine, used, &state.attempts, 1);
        after = score(&engine, used, &state.attempts);
        report(Progress::Round { rounds, score: after });
        if earlier - job.loss(&state) < SETTLED * used.len() as f64 {
            break;
        }
    }
    let fitted = job.engine(&state.offsets);
    let on_held_out = (!held_out.is_empty()).then(|| {
        [engine, &fitted].map(|each| score(each, held_out, &job.search(each, held_out, &[], 3)))
    });
    Calibration { params: *fitted.params(), on_used: [before, after], on_held_out }
}

fn spread(parameter: Parameter) -> f64 {
    let known = SPREADS.iter().find(|(each, _)| *each == parameter);
    known.map_or(0.05 * (parameter.range().end() - parameter.range().start()), |found| found.1)
}

struct Job<'a> {
    start: &'a Engine,
    /// Each with its spread.
    free: Vec<(Parameter, f64)>,
    report: &'a (dyn Fn(Progress) + Sync),
}

struct State {
    /// How far each free parameter is from where it began, in units of its spread.
    offsets: Vec<f64>,
    /// The best launch of each shot there.
    attempts: Vec<Attempt>,
}

impl Job<'_> {
    fn engine(&self, offsets: &[f64]) -> Engine {
        let mut params = *self.start.params();
        for (&(parameter, spread), offset) in self.free.iter().zip(offsets) {
            let (least, most) = parameter.range().into_inner();
            let value = (params.get(parameter) + spread * offset).clamp(least, most);
            if let Err(error) = params.set(parameter, value) {
                tracing::warn!(%error, "a parameter keeps its first value");
            }
        }
        Engine::new(self.start.table().clone(), params)
    }

    /// The least and greatest offset of a free parameter.
    fn limits(&self, index: usize) -> [f64; 2] {
        let (parameter, spread) = self.free[index];
        let (least, most) = parameter.range().into_inner();
        [least, most].map(|limit| (limit - self.start.params().get(parameter)) / spread)
    }

    fn search(
        &self,
        engine: &Engine,
        shots: &[Tracks],
        hints: &[Attempt],
        searches: usize,
    ) -> Vec<Attempt> {
        let done = AtomicUsize::new(0);
        let search = |(index, tracks): (usize, &Tracks)| {
            let hint = hints.get(index).map(|hint| hint.numbers.as_slice());
            let found = Replay::new(engine, tracks, Family::Motion).search(searches, hint);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            (self.report)(Progress::Working { task: "fitting strokes", done, total: shots.len() });
            found
        };
        shots.par_iter().enumerate().map(search).collect()
    }

    fn loss(&self, state: &State) -> f64 {
        state.attempts.iter().map(|attempt| libm::log(attempt.cost)).sum::<f64>()
            + price(&state.offsets)
    }

    /// Takes steps until none helps.
    fn descend(&self, shots: &[Tracks], mut state: State) -> State {
        /// The bowl is narrower than the true one, so a longer step is tried first. Each is a
        /// length, a share of the step before, and a damping for each shot.
        const TRIES: [(f64, f64, f64); 5] =
            [(2.0, 0.6, 0.0), (1.5, 0.0, 0.0), (1.0, 0.0, 0.03), (1.0, 0.0, 1.0), (1.0, 0.0, 30.0)];

        let mut last_step = vec![0.0; self.free.len()];
        for done in 0..STEPS_PER_ROUND {
            let total = STEPS_PER_ROUND;
            (self.report)(Progress::Working { task: "fitting the table", done, total });
            let views = self.views(shots, &state);
            let bowl = self.bowl(&state, &views);
            let improved = TRIES.into_iter().find_map(|(length, momentum, damping)| {
                let mut curvature = bowl.curvature.clone();
                (0..self.free.len())
                    .for_each(|n| curvature[(n, n)] += damping * shots.len() as f64);
                let mut step = curvature.factor()?.solve(&bowl.descent);
                for (index, change) in step.iter_mut().enumerate() {
                    let ([least, most], offset) = (self.limits(index), state.offsets[index]);
                    let wanted = offset + length * *change + momentum * last_step[index];
                    *change = wanted.clamp(least, most) - offset;
                }
                let trial = self.take(&step, shots, &state, &views);
                is_gain(&state, &trial).then_some((trial, step))
            });
            let Some(improved) = improved else { break };
            (state, last_step) = improved;
        }
        state
    }

    fn views(&self, shots: &[Tracks], state: &State) -> Vec<Option<Sensitivity>> {
        let nudge = |index: usize| {
            [PARAMETER_NUDGE, -PARAMETER_NUDGE].map(|by| {
                let mut offsets = state.offsets.clone();
                offsets[index] += by;
                self.engine(&offsets)
            })
        };
        let nudged: Vec<[Engine; 2]> = (0..self.free.len()).map(nudge).collect();
        let engine = self.engine(&state.offsets);
        let view = |(tracks, attempt)| Sensitivity::new(&engine, &nudged, tracks, attempt);
        let mut views: Vec<_> = shots.par_iter().zip(&state.attempts).map(view).collect();
        drop_jumps(&mut views, Sensitivity::stiffness);
        views
    }

    /// The bowl of [`loss`](Self::loss).
    fn bowl(&self, state: &State, views: &[Option<Sensitivity>]) -> Bowl {
        /// A curvature that keeps a parameter at the end of its range from being stepped past it.
        const PINNED: f64 = 1e9;

        let count = self.free.len();
        let descent = state.offsets.iter().map(|offset| -FIRMNESS * offset).collect();
        let mut sum = Bowl { curvature: Symmetric::zero(count), descent };
        for (view, attempt) in views.iter().zip(&state.attempts) {
            let Some(Sensitivity { bowl, .. }) = view else { continue };
            for row in 0..count {
                sum.descent[row] += bowl.descent[row] / attempt.cost;
                for column in 0..=row {
                    sum.curvature[(row, column)] += bowl.curvature[(row, column)] / attempt.cost;
                }
            }
        }
        for (index, &offset) in state.offsets.iter().enumerate() {
            let [least, most] = self.limits(index);
            let room = if sum.descent[index] < 0.0 { offset - least } else { most - offset };
            sum.curvature[(index, index)] += if room > PARAMETER_NUDGE { FIRMNESS } else { PINNED };
        }
        sum
    }

    /// Moves the parameters by `step`, and each launch after them.
    fn take(
        &self,
        step: &[f64],
        shots: &[Tracks],
        state: &State,
        views: &[Option<Sensitivity>],
    ) -> State {
        let offsets: Vec<f64> = state.offsets.iter().zip(step).map(|(at, by)| at + by).collect();
        let engine = self.engine(&offsets);
        let refit = |((tracks, old), view): ((&Tracks, &Attempt), &Option<Sensitivity>)| {
            let mut replay = Replay::new(&engine, tracks, Family::Motion);
            let numbers = &old.numbers;
            let guess = view.as_ref().map_or_else(|| numbers.clone(), |v| v.follow(numbers, step));
            let near = replay.descend(&whole_window(&replay), guess, 4);
            let lost = near.cost > 1.1 * old.cost;
            if lost { near.better_of(replay.regrow(numbers.clone())) } else { near }
        };
        let attempts = shots.par_iter().zip(&state.attempts).zip(views).map(refit).collect();
        State { offsets, attempts }
    }
}

/// A shot at the edge of a kiss sees a jump as a slope so steep that it would pin the parameters
/// for all the others. It has no say until it has moved on.
fn drop_jumps<T>(views: &mut [Option<T>], stiffness: impl Fn(&T) -> f64) {
    /// Times the median stiffness. Smooth shots differ by up to about a hundred.
    const JUMP: f64 = 500.0;

    let mut all: Vec<f64> = views.iter().flatten().map(&stiffness).collect();
    all.sort_by(f64::total_cmp);
    let Some(&median) = all.get(all.len() / 2) else { return };
    for view in views {
        view.take_if(|view| stiffness(view) > JUMP * median);
    }
}

fn price(offsets: &[f64]) -> f64 {
    0.5 * FIRMNESS * offsets.iter().map(|offset| offset * offset).sum::<f64>()
}

fn is_gain(old: &State, new: &State) -> bool {
    /// A shot that loses its launch has it found again in the next search, so it must not veto a
    /// step: its logarithm counts as growing by no more than this.
    const WORST_SETBACK: f64 = 0.25;

    let change =
        |(old, new): (&Attempt, &Attempt)| libm::log(new.cost / old.cost).min(WORST_SETBACK);
    let shots: f64 = old.attempts.iter().zip(&new.attempts).map(change).sum();
    shots + price(&new.offsets) - price(&old.offsets) < -1e-4 * old.attempts.len() as f64
}

fn score(engine: &Engine, shots: &[Tracks], attempts: &[Attempt]) -> Score {
    let mut shot = Shot::default();
    let mean = |(tracks, attempt): (&Tracks, &Attempt)| {
        let balls = launch::motion(tracks, engine.table(), &attempt.numbers);
        engine.simulate(balls.as_ref().unwrap_or(&tracks.balls), None, Until::Rest, &mut shot);
        Residual::of(tracks, &shot).mean
    };
    let mut means: Vec<f64> = shots.iter().zip(attempts).map(mean).collect();
    means.sort_by(f64::total_cmp);
    let count = means.len();
    Score {
        shots: count,
        median: means[(count - 1) / 2].midpoint(means[count / 2]),
        tail: means[(9 * count).div_ceil(10) - 1],
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_shot_far_stiffer_than_most_loses_its_say() {
        let mut views = [Some(2.0), None, Some(5e4), Some(1.0), Some(90.0), Some(0.1)];
        super::drop_jumps(&mut views, |&stiffness| stiffness);
        assert_eq!(views, [Some(2.0), None, None, Some(1.0), Some(90.0), Some(0.1)]);
    }
}
