//! The computer opponent: the search, a sense of position, and a human's error.

mod level;
mod position;

use cueframe_physics::{Shot, Simulator, Stroke};

pub use self::level::Level;
use crate::clearance::Clearance;
use crate::dice::Dice;
use crate::search::{Candidate, Intent, Outcome, Search};
use crate::{Action, Budget, Call, Choice, Cue, Family, Game, Play, Player, Reason, Turn};

/// Position is judged for an aim at least this loose, in radians, so that even a near-perfect
/// player keeps close to its work.
const LEAST_ERROR: f64 = 0.0025;

/// A computer player for every game.
///
/// It never cheats: it plans knowing only how large its errors tend to be, and the stroke that
/// [`choose`](Player::choose) returns has a fresh error in it. Its actions follow from its seed and
/// the games that it is shown.
#[derive(Clone, Debug)]
pub struct Opponent {
    level: Level,
    seed: u64,
    /// Actions chosen so far.
    actions: u64,
}

impl Opponent {
    /// A player of this level.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, actions: 0 }
    }

    /// What it means to do, before the error of its stroke; `None` if the game is over or the
    /// budget was cancelled. It uses no more of the budget than [`Level::budget`].
    pub fn plan(&self, game: &Game, simulator: &dyn Simulator, budget: &Budget) -> Option<Action> {
        let (turn, mut dice) = (game.turn()?, Dice::stream(self.seed, 2 * self.actions));
        let budget = budget.share(budget.shots().min(self.level.budget().shots()));
        if turn.offer.is_some() {
            return self
                .best_choice(game, &turn, simulator, &budget, &mut dice)
                .map(Action::Choose);
        }
        self.best_play(game, &turn, simulator, &budget, &mut dice)
            .map(|(play, _)| Action::Play(play))
    }

    /// The play and its mean worth.
    fn best_play(
        &self,
        game: &Game,
        turn: &Turn,
        simulator: &dyn Simulator,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Option<(Play, f64)> {
        let (family, defends) = (turn.goal.family(), self.level.skill().defends);
        let search = Search {
            game,
            turn,
            clearance: &Clearance::new(Cue::STANDARD, game.rules().table()),
            simulator,
            noise: self.level.noise(),
            worth: &|outcome| self.worth(family, outcome),
            intent: if defends && family != Family::Carom {
                Intent::AttackOrDefend
            } else {
                Intent::Attack
            },
            wanted: 4,
        };
        let first = |found: Vec<Candidate>| found.first().map(|best| (best.play, best.worth));
        let mut best = first(search.run(budget, dice)?);
        if turn.may_push_out && best.is_none_or(|(_, worth)| worth < Scale::of(family).even_push())
        {
            let push = Search { intent: Intent::PushOut, ..search };
            let pushed = first(push.run(&budget.share(budget.shots() / 4), dice)?);
            best = [pushed, best].into_iter().flatten().max_by(|a, b| a.1.total_cmp(&b.1));
        }
        // Hemmed in so that the cue had room for nothing drawn, it still has to play.
        best.or_else(|| {
            Some((Play::new(Stroke::new(turn.cue_ball, 1.0, dice.within(3.0)).ok()?), 0.0))
        })
    }

    /// Looks at the stroke that each choice leads to, whoever is to play it.
    fn best_choice(
        &self,
        game: &Game,
        turn: &Turn,
        simulator: &dyn Simulator,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Option<Choice> {
        /// A later choice must be this much better than the usual one, so that play moves on.
        const HABIT: f64 = 0.03;
        let share = budget.share(budget.shots() / turn.choices.len().max(1));
        let mut best = (*turn.choices.first()?, f64::MIN);
        for &choice in &turn.choices {
            let next = game.at(game
                .preview(simulator, &Action::Choose(choice), &mut Shot::default())
                .ok()?
                .next);
            let (_, worth) = self.best_play(&next, &next.turn()?, simulator, &share, dice)?;
            let is_mine = next.state().shooter == game.state().shooter;
            let worth =
                if is_mine { worth } else { Scale::of(turn.goal.family()).for_opponent(worth) };
            if worth > best.1 + HABIT {
                best = (choice, worth);
            }
        }
        Some(best.0)
    }

    /// Roughly the chance of winning after a shot.
    fn worth(&self, family: Family, outcome: &Outcome<'_>) -> f64 {
        let &Outcome { game, play, facts, reason } = outcome;
        let (scale, side) = (Scale::of(family), game.state().shooter);
        // Judging a foul in full is slow, and changes little.
        if reason.foul().is_some() && family != Family::Carom {
            return scale.foul;
        }
        let verdict = game.rules().judge(game.state(), &Action::Play(*play), facts);
        if let Some(winner) = verdict.next.winner {
            return if winner == side { 1.0 } else { scale.loss };
        }
        let lead = f64::from(verdict.points[side.index()] - verdict.points[side.other().index()]);
        let (next, foresight) = (game.at(verdict.next), self.level.skill().foresight);
        let error = self.level.noise().azimuth().max(LEAST_ERROR);
        let seen = if foresight > 0.0 { position::ease(&next, error) } else { 0.0 };
        let mut ease = 0.5 + foresight * (seen - 0.5);
        if play.call == Some(Call::PushOut)
            || (reason == Reason::WrongPot && next.state().offer.is_some())
        {
            // The opponent takes a good position and hands back a bad one.
            ease = ease.max(0.6 - ease);
        }
        let ([at_nothing, per_ease], per_point) =
            (if reason.scores() { scale.kept } else { scale.passed }, scale.per_point);
        at_nothing + per_ease * ease + per_point * lead
    }
}

impl Player for Opponent {
    fn choose(
        &mut self,
        game: &Game,
        simulator: &dyn Simulator,
        budget: &Budget,
    ) -> Option<Action> {
        let plan = self.plan(game, simulator, budget)?;
        let seed = Dice::stream(self.seed, 2 * self.actions + 1).seed();
        self.actions += 1;
        let Some(play) = plan.play() else { return Some(plan) };
        let (game, play) = game.address(play).ok()?;
        let stroke = Cue::STANDARD.deliver(self.level.noise().shake(play.stroke, seed), &game);
        Some(Action::Play(Play { stroke, ..play }))
    }
}

/// What outcomes are worth in one family of games.
struct Scale {
    /// Keeping the table: with nothing on, and for each unit of ease.
    kept: [f64; 2],
    /// Giving it up: with nothing on for the opponent, and for each unit of their ease.
    passed: [f64; 2],
    per_point: f64,
    foul: f64,
    loss: f64,
}

impl Scale {
    fn of(family: Family) -> Self {
        let (kept, passed, per_point, foul) = match family {
            Family::Carom => ([0.45, 0.3], [0.2, -0.08], 0.25, 0.0),
            Family::Pool => ([0.5, 0.45], [0.42, -0.35], 0.0, 0.04),
            Family::Snooker => ([0.5, 0.4], [0.42, -0.35], 0.012, 0.08),
        };
        Self {
            kept,
            passed,
            per_point,
            foul,
            loss: if family == Family::Carom { 0.0 } else { -0.3 },
        }
    }

    /// The most that a push out can be worth: a position that neither player wants more.
    fn even_push(&self) -> f64 {
        self.passed[0] + self.passed[1] * 0.3
    }

    /// What it is worth to have the opponent play a stroke that is worth `worth` to them. A plain
    /// safety is worth as much to either.
    fn for_opponent(&self, worth: f64) -> f64 {
        2.0 * self.passed[0] - worth
    }
}
