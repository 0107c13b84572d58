//! Plays an action from a position, and finds the position that follows.

use std::sync::Arc;

use cueframe_game_logic::{Action, ActionError, BallKind, Game, GameState, Goal, Stage};
use cueframe_physics::{Ball, DVec2, Fate, Shot, Simulator, Until};

use super::draft::Draft;
use super::{Played, Position, names};

impl Position {
    /// With no action, the balls run on as a scene has set them going.
    pub(crate) fn play(&self, action: Option<Action>) -> Result<Played, ActionError> {
        let (engine, mut shot) = (&self.venue().engine, Shot::default());
        let (mut before, mut action) = (self.clone(), action);
        if let Some(Action::Play(play)) = &mut action
            && let Some(place) = play.place.take()
        {
            before = self.with_cue_ball_at(place)?;
        }
        let verdict = match (before.game(), &action) {
            (Some(game), Some(action)) => Some(game.preview(engine, action, &mut shot)?),
            _ => {
                let stroke = action.and_then(|action| action.play()).map(|play| play.stroke);
                engine.simulate(before.balls(), stroke, Until::Rest, &mut shot);
                None
            }
        };
        Ok(Played { before, action, shot, verdict })
    }

    /// With a cue ball that is in hand put down at (x, z).
    pub(crate) fn with_cue_ball_at(&self, place: DVec2) -> Result<Self, ActionError> {
        let placed = self.game().ok_or(ActionError::NotInHand)?.with_cue_ball_at(place)?;
        Ok(self.with_state(placed.state().clone()))
    }

    /// The same balls with no score, so that nobody wins and no choice is awaited.
    pub(crate) fn for_practice(&self) -> Self {
        self.with_state(scoreless(self.state().clone())).finishing_as(self)
    }

    /// Practice keeps no score, except one that puts club four-ball on its finish in `earlier`.
    fn finishing_as(self, earlier: &Self) -> Self {
        let goal = earlier.game().and_then(Game::turn).map(|turn| turn.goal);
        if !matches!(goal, Some(Goal::Finish | Goal::BankFinish)) || self.house() != earlier.house()
        {
            return self;
        }
        let mut state = self.state().clone();
        (state.scores, state.finishes) = (earlier.state().scores, earlier.state().finishes);
        self.with_state(state)
    }

    /// After an edit of `earlier`, with the same balls on if the rules allow: the player's group,
    /// a colour after a red, a free ball or a finish.
    pub(super) fn continuing(self, earlier: &Self) -> Self {
        if self.house() != earlier.house() || self.cue_ball_kind() != earlier.cue_ball_kind() {
            return self;
        }
        let (mut state, old) = (self.state().clone(), earlier.state());
        (state.shooter, state.first_group, state.free_ball) =
            (old.shooter, old.first_group, old.free_ball);
        state.stage = if old.stage == Stage::AfterRed { old.stage } else { state.stage };
        let continued = self.with_state(state).finishing_as(earlier);
        if continued.game().is_some() { continued } else { self }
    }

    fn cue_ball_kind(&self) -> BallKind {
        self.state().kinds[self.cue_ball()]
    }

    fn with_state(&self, state: GameState) -> Self {
        let (venue, names) = (Arc::clone(self.venue()), self.names().to_vec());
        Self::new(venue, self.house(), state, names, self.cue_ball())
    }
}

impl Played {
    pub(crate) fn next_in_game(&self) -> Position {
        match (self.before.game(), &self.verdict) {
            (Some(game), Some(verdict)) => self.before.following(game.at(verdict.next.clone())),
            _ => self.as_the_balls_lie(),
        }
    }

    /// The referee spots balls as in a game, but the player keeps the table and the same ball.
    pub(crate) fn next_in_practice(&self) -> Position {
        let Some(verdict) = &self.verdict else { return self.as_the_balls_lie() };
        let (before, mut state) = (self.before.state(), scoreless(verdict.next.clone()));
        (state.shooter, state.free_ball) = (before.shooter, false);
        let mut names: Vec<String> = Vec::new();
        for name in (0..state.balls.len()).map(|ball| state.name(ball)) {
            names.push(match before.find(&name) {
                Some(ball) => self.before.names()[ball].clone(),
                None => names::unused(&name, &[self.before.names(), &names]),
            });
        }
        let struck = state.find(&before.name(self.before.cue_ball()));
        let cue_ball = struck.or_else(|| state.balls_of(BallKind::White).next()).unwrap_or(0);
        Position::new(Arc::clone(self.before.venue()), self.before.house(), state, names, cue_ball)
            .finishing_as(&self.before)
    }

    /// A lost cue ball comes back near where it was struck, and other lost balls stay down.
    fn as_the_balls_lie(&self) -> Position {
        let mut draft = Draft::of(&self.before);
        let is_lost = |ball| !matches!(self.shot.fate(ball), Fate::Resting | Fate::Moving);
        for (index, ball) in draft.balls.iter_mut().enumerate() {
            *ball = Ball::resting(ball.spec, 0.0, 0.0);
            ball.state.position = self.shot.final_state(index).position;
        }
        let cue_ball = self.before.cue_ball();
        let lost = (0..draft.balls.len()).rev().filter(|&ball| ball != cue_ball && is_lost(ball));
        lost.for_each(|ball| draft.remove_ball(ball));
        if is_lost(cue_ball) {
            draft.put_near(draft.cue_ball, self.before.state().place(cue_ball));
        }
        draft.finish().unwrap_or_else(|_| self.before.clone())
    }
}

fn scoreless(mut state: GameState) -> GameState {
    (state.winner, state.offer, state.before_miss, state.decider) = (None, None, None, None);
    (state.scores, state.fouls, state.finishes, state.innings) = Default::default();
    (state.run, state.best_runs) = Default::default();
    state
}
