//! Who chooses an action when no person does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cueframe_physics::{Shot, Simulator, Stroke};

use crate::{Action, Cue, Game, Reason};

/// A computer player.
pub trait Player: Send {
    /// The shooter's next action, or `None` if the game is over or the budget was cancelled.
    fn choose(&mut self, game: &Game, simulator: &dyn Simulator, budget: &Budget)
    -> Option<Action>;
}

/// How long a player may think. It counts shots and not seconds, so that the answer is the same
/// on any machine. Clones are cancelled together.
#[derive(Clone, Debug)]
pub struct Budget {
    shots: usize,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// Leave to try this many shots.
    pub fn new(shots: usize) -> Self {
        Self { shots, cancelled: Arc::default() }
    }

    /// How many shots may be tried.
    pub fn shots(&self) -> usize {
        self.shots
    }

    /// Asks the player to stop, from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the player has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// Tries centre-ball strokes all round the cue ball and takes the first that keeps the turn, or
/// failing that one that is no foul. It trusts its stroke to be perfect and plans nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Searcher;

impl Player for Searcher {
    fn choose(
        &mut self,
        game: &Game,
        simulator: &dyn Simulator,
        budget: &Budget,
    ) -> Option<Action> {
        let (state, cue_ball) = (game.state(), game.turn()?.cue_ball);
        let mut shot = Shot::default();
        let (mut safe, mut last) = (None, None);
        for attempt in 0..budget.shots().max(1) {
            if budget.is_cancelled() {
                return None;
            }
            // 1373 tenths of a degree is near the golden angle and prime to the full turn, so any
            // run of attempts is spread evenly and every direction comes up.
            let azimuth = ((attempt % 3600) * 1373 % 3600) as f64 / 10.0;
            let speed = [1.5, 2.0, 2.5, 3.0, 1.0, 1.75, 2.25][attempt % 7];
            let level = Stroke::new(cue_ball, speed, azimuth.to_radians()).ok()?;
            let action =
                Action::Stroke(Cue::STANDARD.lifted(level, simulator.table(), &state.balls));
            let verdict = game.preview(simulator, &action, &mut shot).ok()?;
            if !matches!(verdict.reason, Reason::Foul(_)) {
                if verdict.next.shooter == state.shooter {
                    return Some(action);
                }
                safe.get_or_insert(action);
            }
            last = Some(action);
        }
        safe.or(last)
    }
}

#[cfg(test)]
mod tests {
    use cueframe_physics::{Engine, Model, Preset};

    use super::*;
    use crate::{FourBall, Side};

    fn opening(preset: Preset, model: Model) -> (Game, Engine) {
        let rules = FourBall::new(preset.table(), preset.ball()).unwrap();
        (Game::new(rules, 0), Engine::new(preset.table(), preset.params(model)))
    }

    #[test]
    fn it_runs_out_a_game_in_either_model_with_or_without_pockets() {
        for preset in [Preset::CaromClub, Preset::Pool9ft] {
            for model in [Model::Simple, Model::Realistic] {
                let (mut game, engine) = opening(preset, model);
                for _ in 0..10 {
                    let action = Searcher.choose(&game, &engine, &Budget::new(20_000)).unwrap();
                    game.play(&engine, &action, &mut Shot::default()).unwrap();
                }
                assert_eq!(
                    (game.state().scores, game.state().winner),
                    ([10, 0], Some(Side::First))
                );
                assert!(Searcher.choose(&game, &engine, &Budget::new(10)).is_none());
            }
        }
    }

    #[test]
    fn an_empty_budget_still_gets_a_stroke_and_a_cancelled_one_gets_none() {
        let (game, engine) = opening(Preset::CaromClub, Model::Simple);
        let budget = Budget::new(0);
        assert!(Searcher.choose(&game, &engine, &budget).is_some());
        budget.clone().cancel();
        assert!(Searcher.choose(&game, &engine, &budget).is_none());
    }
}
