//! A game in progress: its rules and state, and the one way to move it on.

use std::sync::Arc;

use cueframe_physics::{Shot, Simulator, Stroke, Until};

use crate::{Facts, GameState, Rules, Turn, Verdict};

/// Rules with a position. Cloning copies two pointers, so a search can branch freely.
#[derive(Clone)]
pub struct Game {
    rules: Arc<dyn Rules>,
    state: Arc<GameState>,
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Strike the cue ball.
    Stroke(Stroke),
}

/// Why an action was refused. The game is then unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// Someone has won.
    #[error("the game is over")]
    GameOver,
    /// The stroke was aimed at a ball that is not the shooter's.
    #[error("ball {struck} is not the shooter's cue ball, which is ball {cue_ball}")]
    WrongBall {
        /// The ball that the stroke names.
        struck: usize,
        /// The ball that it should name.
        cue_ball: usize,
    },
}

impl Game {
    /// A new game. The seed fixes whatever is random in the rack.
    pub fn new(rules: impl Rules + 'static, seed: u64) -> Self {
        let state = Arc::new(rules.rack(seed));
        Self { rules: Arc::new(rules), state }
    }

    /// A game by the same rules, at another position.
    #[must_use]
    pub fn at(&self, state: GameState) -> Self {
        Self { rules: Arc::clone(&self.rules), state: Arc::new(state) }
    }

    /// The rules being played.
    pub fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    /// The position.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// What the shooter may do now, or `None` once the game is over.
    pub fn turn(&self) -> Option<Turn> {
        self.state.winner.is_none().then(|| self.rules.turn(&self.state))
    }

    /// What an action would lead to, without taking it. `shot` receives the balls' motion.
    pub fn preview(
        &self,
        simulator: &dyn Simulator,
        action: &Action,
        shot: &mut Shot,
    ) -> Result<Verdict, ActionError> {
        let cue_ball = self.turn().ok_or(ActionError::GameOver)?.cue_ball;
        let Action::Stroke(stroke) = *action;
        if stroke.ball() != cue_ball {
            return Err(ActionError::WrongBall { struck: stroke.ball(), cue_ball });
        }
        simulator.simulate(&self.state.balls, Some(stroke), Until::Rest, shot);
        Ok(self.rules.judge(&self.state, action, &Facts::of(shot)))
    }

    /// Takes an action. `shot` receives the balls' motion.
    pub fn play(
        &mut self,
        simulator: &dyn Simulator,
        action: &Action,
        shot: &mut Shot,
    ) -> Result<Verdict, ActionError> {
        let verdict = self.preview(simulator, action, shot)?;
        tracing::debug!(shooter = ?self.state.shooter, reason = ?verdict.reason, "judged a shot");
        self.state = Arc::new(verdict.next.clone());
        Ok(verdict)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Game").field("state", &self.state).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use cueframe_physics::{Engine, Model, Preset};

    use super::*;
    use crate::{FourBall, Reason, Side};

    fn opening() -> (Game, Engine) {
        let club = Preset::CaromClub;
        let rules = FourBall::new(club.table(), club.ball()).unwrap();
        (Game::new(rules, 0), Engine::new(club.table(), club.params(Model::Simple)))
    }

    fn nudge(ball: usize) -> Action {
        Action::Stroke(Stroke::new(ball, 0.05, 0.0).unwrap())
    }

    #[test]
    fn playing_a_clone_leaves_the_original_alone() {
        let (game, engine) = opening();
        let mut branch = game.clone();
        let verdict = branch.play(&engine, &nudge(0), &mut Shot::default()).unwrap();
        assert_eq!(verdict.reason, Reason::NoRed);
        assert_eq!((game.state().shooter, branch.state().shooter), (Side::First, Side::Second));
        assert!(branch.state().balls[0].state.position.z < game.state().balls[0].state.position.z);
    }

    #[test]
    fn a_refused_action_changes_nothing() {
        let (mut game, engine) = opening();
        for struck in [1, 2, 99] {
            let refusal = game.play(&engine, &nudge(struck), &mut Shot::default()).unwrap_err();
            assert_eq!(refusal, ActionError::WrongBall { struck, cue_ball: 0 });
            assert_eq!(game.state().shooter, Side::First);
        }
        let mut won = game.at(GameState { winner: Some(Side::First), ..game.state().clone() });
        let refusal = won.play(&engine, &nudge(0), &mut Shot::default()).unwrap_err();
        assert_eq!(refusal, ActionError::GameOver);
    }
}
