//! What one shot says about a table's parameters, once its stroke is free to make up for them.

use cueframe_physics::Engine;

use super::descent::{Attempt, Bowl, effect};
use super::launch::Family;
use super::matrix::Symmetric;
use super::replay::Replay;
use super::search::whole_window;
use super::tracks::Tracks;

/// The change in a parameter by which its effect is measured, as a share of its spread.
pub(super) const PARAMETER_NUDGE: f64 = 2e-5;

/// One shot's view of the parameters, each in units of its spread.
pub(super) struct Sensitivity {
    /// Of the shot's cost, with the launch at its best for every choice of parameters.
    pub(super) bowl: Bowl,
    /// For each parameter, how the launch's numbers must change against it.
    amends: Vec<Vec<f64>>,
}

impl Sensitivity {
    /// `nudged` has, for each parameter, the engine with it nudged up and down.
    pub(super) fn new(
        engine: &Engine,
        nudged: &[[Engine; 2]],
        tracks: &Tracks,
        attempt: &Attempt,
    ) -> Option<Self> {
        let mut replay = Replay::new(engine, tracks, Family::Motion);
        let (window, numbers) = (whole_window(&replay), &attempt.numbers);
        let mut misses = Vec::new();
        replay.measure(&window, numbers, &mut misses);
        let mut effects = replay.effects(&window, numbers, &misses);
        for engines in nudged {
            effects.push(effect(&misses, PARAMETER_NUDGE, |nudge, nudged_misses| {
                replay.engine = &engines[usize::from(nudge < 0.0)];
                replay.measure(&window, numbers, nudged_misses);
            }));
        }
        let Bowl { curvature, descent } = replay.bowl_of(&window, numbers, &misses, &effects);

        // The Schur complement takes the launch out of the system.
        let own = numbers.len();
        let launch = curvature.corner(own).factor()?;
        let coupling = |parameter: usize| -> Vec<f64> {
            (0..own).map(|number| curvature[(own + parameter, number)]).collect()
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let amends: Vec<_> = (0..nudged.len()).map(|each| launch.solve(&coupling(each))).collect();
        let mut bowl = Bowl { curvature: Symmetric::zero(nudged.len()), descent: Vec::new() };
        for (row, amend) in amends.iter().enumerate() {
            for column in 0..=row {
                bowl.curvature[(row, column)] =
                    curvature[(own + row, own + column)] - dot(amend, &coupling(column));
            }
            bowl.descent.push(descent[own + row] - dot(amend, &descent));
        }
        Some(Self { bowl, amends })
    }

    /// How sharply the cost rises with the parameters, summed over them.
    pub(super) fn stiffness(&self) -> f64 {
        (0..self.amends.len()).map(|index| self.bowl.curvature[(index, index)]).sum()
    }

    /// Where the best launch is likely to be after a `step` of the parameters.
    pub(super) fn follow(&self, numbers: &[f64], step: &[f64]) -> Vec<f64> {
        let amended = |(index, number): (usize, &f64)| {
            number - self.amends.iter().zip(step).map(|(amend, by)| amend[index] * by).sum::<f64>()
        };
        numbers.iter().enumerate().map(amended).collect()
    }
}
