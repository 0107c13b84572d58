//! Improves a launch as far as small changes can: Levenberg–Marquardt on the mean miss.

use glam::DVec2;

use super::matrix::Symmetric;
use super::replay::{Replay, Window};

/// The change in a number by which its effect is measured: well above the engine's rounding.
pub(super) const NUDGE: f64 = 1e-6;

/// A launch and how badly it does in some window.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) numbers: Vec<f64>,
    /// The mean miss, in metres.
    pub(super) miss: f64,
    /// That and the price of the beliefs.
    pub(super) cost: f64,
}

impl Attempt {
    pub(super) fn better_of(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// The cost near one attempt, as a bowl: a change `d` adds `dᵀ·curvature·d / 2 − descent·d`.
pub(super) struct Bowl {
    pub(super) curvature: Symmetric,
    pub(super) descent: Vec<f64>,
}

impl Replay<'_> {
    pub(super) fn attempt(
        &mut self,
        window: &Window,
        numbers: Vec<f64>,
        misses: &mut Vec<DVec2>,
    ) -> Attempt {
        self.measure(window, &numbers, misses);
        let miss = window.cost(misses);
        let price = |(index, number): (usize, &f64)| {
            let belief = self.family.belief(&numbers, index, miss);
            0.5 * belief.firmness * (number - belief.likeliest) * (number - belief.likeliest)
        };
        let cost = miss + numbers.iter().enumerate().map(price).sum::<f64>();
        Attempt { numbers, miss, cost: if cost.is_nan() { f64::INFINITY } else { cost } }
    }

    /// Takes up to `steps` steps downhill.
    pub(super) fn descend(&mut self, window: &Window, numbers: Vec<f64>, steps: u32) -> Attempt {
        /// A step that gains less than this share of the cost is the last.
        const SETTLED: f64 = 1e-3;
        const TRIES: u32 = 5;

        let (mut misses, mut trial_misses) = (Vec::new(), Vec::new());
        let mut best = self.attempt(window, numbers, &mut misses);
        let mut damping = 1e-5;
        for _ in 0..steps {
            if self.is_spent() {
                break;
            }
            let before = best.cost;
            let bowl = self.bowl(window, &best.numbers, &misses);
            for _ in 0..TRIES {
                let Some(numbers) = bowl.step_from(&best.numbers, damping) else { break };
                let trial = self.attempt(window, numbers, &mut trial_misses);
                if trial.cost < best.cost {
                    (best, damping) = (trial, 0.2 * damping);
                    std::mem::swap(&mut misses, &mut trial_misses);
                    break;
                }
                damping = (12.0 * damping).max(1e-4);
            }
            if before - best.cost < SETTLED * best.cost {
                break;
            }
        }
        best
    }

    /// The bowl around `numbers`, which have these `misses`.
    pub(super) fn bowl(&mut self, window: &Window, numbers: &[f64], misses: &[DVec2]) -> Bowl {
        let effects = self.effects(window, numbers, misses);
        self.bowl_of(window, numbers, misses, &effects)
    }

    /// How each of the `misses` changes with each of the `numbers`.
    pub(super) fn effects(
        &mut self,
        window: &Window,
        numbers: &[f64],
        misses: &[DVec2],
    ) -> Vec<Vec<DVec2>> {
        let of_number = |index: usize| {
            effect(misses, NUDGE, |nudge, nudged_misses| {
                let mut nudged = numbers.to_vec();
                nudged[index] += nudge;
                self.measure(window, &nudged, nudged_misses);
            })
        };
        (0..numbers.len()).map(of_number).collect()
    }

    /// `effects` are those of the `numbers`, and then those of anything else that may change.
    pub(super) fn bowl_of(
        &self,
        window: &Window,
        numbers: &[f64],
        misses: &[DVec2],
        effects: &[Vec<DVec2>],
    ) -> Bowl {
        /// Keeps a number that has no effect where it is.
        const LEAST_CURVATURE: f64 = 1e-4;

        let weights = window.weights(misses);
        let mut bowl = Bowl { curvature: Symmetric::zero(effects.len()), descent: Vec::new() };
        for (row, effect) in effects.iter().enumerate() {
            let weighted: Vec<DVec2> = effect.iter().zip(&weights).map(|(e, w)| *e * *w).collect();
            let dot = |other: &[DVec2]| weighted.iter().zip(other).map(|(a, b)| a.dot(*b)).sum();
            for (column, other) in effects[..=row].iter().enumerate() {
                bowl.curvature[(row, column)] = dot(other);
            }
            let slope: f64 = dot(misses);
            bowl.descent.push(-slope);
        }
        let miss = window.cost(misses);
        for (index, number) in numbers.iter().enumerate() {
            let belief = self.family.belief(numbers, index, miss);
            bowl.curvature[(index, index)] += belief.firmness + LEAST_CURVATURE;
            bowl.descent[index] -= belief.firmness * (number - belief.likeliest);
        }
        bowl
    }
}

impl Bowl {
    fn step_from(&self, numbers: &[f64], damping: f64) -> Option<Vec<f64>> {
        let mut curvature = self.curvature.clone();
        for index in 0..numbers.len() {
            curvature[(index, index)] *= 1.0 + damping;
        }
        let step = curvature.factor()?.solve(&self.descent);
        Some(numbers.iter().zip(step).map(|(number, change)| number + change).collect())
    }
}

/// How `misses` change for each unit of something, from what `measure` finds after a `nudge` of it.
///
/// A best fit often lies at the very edge of a kiss or a miss, where a nudge changes the whole shot.
/// The slope is then taken on the other side.
pub(super) fn effect(
    misses: &[DVec2],
    nudge: f64,
    mut measure: impl FnMut(f64, &mut Vec<DVec2>),
) -> Vec<DVec2> {
    /// Metres past which the change that a nudge makes is a jump.
    const JUMP: f64 = 3e-3;

    let mut changes = Vec::with_capacity(misses.len());
    for nudge in [nudge, -nudge] {
        measure(nudge, &mut changes);
        changes.iter_mut().zip(misses).for_each(|(change, miss)| *change -= *miss);
        if changes.iter().all(|change| change.length_squared() < JUMP * JUMP) {
            return changes.iter().map(|change| *change / nudge).collect();
        }
    }
    changes.iter().map(|change| change.clamp_length_max(JUMP) / -nudge).collect()
}
