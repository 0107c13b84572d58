//! A game as an environment for learning agents: reset, step, save and restore.

use cueframe_physics::{Engine, Shot, Simulator};

use crate::dice::Dice;
use crate::{
    Action, ActionError, Cue, Game, GameState, Play, Side, StateError, StrokeNoise, Verdict,
};

/// The reward for winning, on top of any points; losing costs as much.
const WIN_REWARD: f64 = 10.0;

/// One game with its simulator and seeded stroke error.
///
/// An agent acts for whichever side is the shooter. Each stroke gets its error, and the cue is
/// raised over any rail or ball in its way, as at a real table.
#[derive(Clone, Debug)]
pub struct Environment<S = Engine> {
    game: Game,
    simulator: S,
    noise: StrokeNoise,
    seed: u64,
    steps: u64,
    shot: Shot,
}

/// What one action led to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Who acted.
    pub side: Side,
    /// The action as it came out: with its error, the cue's real elevation and the call taken.
    pub played: Action,
    /// The referee's decision, with the next state.
    pub verdict: Verdict,
    /// For `side`: its points less the opponent's, plus 10 for a win or −10 for a loss.
    pub reward: f64,
}

/// All that changes in an [`Environment`]. Restoring it brings back the same errors too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The game.
    pub state: GameState,
    /// The seed of the episode.
    pub seed: u64,
    /// Actions taken in the episode.
    pub steps: u64,
}

impl Snapshot {
    /// An episode that has reached `state` in `steps` actions.
    pub fn new(state: GameState, seed: u64, steps: u64) -> Self {
        Self { state, seed, steps }
    }
}

impl<S: Simulator> Environment<S> {
    /// An episode with seed 0, from `game` as it stands.
    pub fn new(game: Game, simulator: S, noise: StrokeNoise) -> Self {
        Self { game, simulator, noise, seed: 0, steps: 0, shot: Shot::default() }
    }

    /// Starts a new game. The seed fixes the rack and every stroke's error.
    pub fn reset(&mut self, seed: u64) -> &Game {
        (self.game, self.seed, self.steps) = (self.game.at(self.game.rules().rack(seed)), seed, 0);
        &self.game
    }

    /// Takes the shooter's action. One that is refused changes nothing.
    pub fn step(&mut self, action: &Action) -> Result<Step, ActionError> {
        self.step_with(action, self.noise)
    }

    /// As [`step`](Self::step), with another error for this stroke: [`StrokeNoise::NONE`] for an
    /// [`Opponent`](crate::Opponent)'s, which has its own already.
    pub fn step_with(&mut self, action: &Action, noise: StrokeNoise) -> Result<Step, ActionError> {
        let mut played = *action;
        if let Some(meant) = action.play() {
            let (game, play) = self.game.address(meant)?;
            let shaken = noise.shake(play.stroke, Dice::stream(self.seed, self.steps).seed());
            played = Action::Play(Play { stroke: Cue::STANDARD.deliver(shaken, &game), ..play });
        }
        let side = self.game.state().shooter;
        let verdict = self.game.play(&self.simulator, &played, &mut self.shot)?;
        self.steps += 1;
        let lead = verdict.points[side.index()] - verdict.points[side.other().index()];
        let result =
            verdict.next.winner.map_or(0.0, |winner| if winner == side { 1.0 } else { -1.0 });
        Ok(Step { side, played, reward: f64::from(lead) + WIN_REWARD * result, verdict })
    }

    /// The observation: [`Game::state`] and [`Game::turn`].
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The simulator, for planning.
    pub fn simulator(&self) -> &S {
        &self.simulator
    }

    /// The balls' motion in the last step.
    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    /// The episode as it stands.
    pub fn save(&self) -> Snapshot {
        Snapshot::new(self.game.state().clone(), self.seed, self.steps)
    }

    /// Goes back to a saved episode, or on to any position. One that is refused changes nothing.
    pub fn restore(&mut self, snapshot: Snapshot) -> Result<&Game, StateError> {
        (self.game, self.seed, self.steps) =
            (self.game.set_up(snapshot.state)?, snapshot.seed, snapshot.steps);
        Ok(&self.game)
    }
}
