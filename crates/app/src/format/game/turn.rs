//! What a game is waiting for. It follows from the state, so it is only ever written.

use cueframe_game_logic::{Calling, Game, Hand, Offer};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct TurnJson {
    cue_ball: String,
    goal: &'static str,
    targets: Vec<String>,
    offer: Option<&'static str>,
    choices: Vec<&'static str>,
    hand: Option<&'static str>,
    calling: Option<&'static str>,
    callable: Vec<String>,
    may_push_out: bool,
    frozen: Vec<String>,
    last_warning: bool,
}

impl TurnJson {
    /// `None` once the game is over.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let (turn, state) = (game.turn()?, game.state());
        let names = |balls: &[usize]| balls.iter().map(|&ball| state.name(ball)).collect();
        Some(Self {
            cue_ball: state.name(turn.cue_ball),
            goal: turn.goal.name(),
            targets: names(&turn.targets),
            offer: turn.offer.map(Offer::name),
            choices: turn.choices.iter().map(|choice| choice.name()).collect(),
            hand: turn.hand.map(Hand::name),
            calling: turn.calling.map(Calling::name),
            callable: names(&turn.callable),
            may_push_out: turn.may_push_out,
            frozen: names(&turn.frozen),
            last_warning: turn.last_warning,
        })
    }
}
