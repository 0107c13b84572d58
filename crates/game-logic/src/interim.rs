//! The four-ball constructor and searching player that came before the rule book and the opponent.

use cueframe_physics::{BallSpec, Shot, Simulator, Stroke, Table};

use crate::{
    Action, Budget, Cue, Game, GameKind, HouseOption, HouseRules, Player, RackError, Rulebook,
};

/// Plain four-ball from the club opening.
#[derive(Clone, Copy, Debug)]
pub struct FourBall;

impl FourBall {
    /// The game on any table that has room for it.
    #[allow(clippy::new_ret_no_self, reason = "it stands in for a constructor")]
    pub fn new(table: Table, ball: BallSpec) -> Result<Rulebook, RackError> {
        let plain = HouseRules::new(GameKind::FourBall);
        Rulebook::new(plain.with(HouseOption::ClubOpening, 1).unwrap_or(plain), table, ball)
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
            if verdict.reason.foul().is_none() {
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
