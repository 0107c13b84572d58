//! Korean four-ball, without handicaps or minus points.

use cueframe_physics::{BallSpec, Table};
use glam::DVec2;

use crate::rack::{RackError, arrange};
use crate::{Action, BallKind, Fact, Facts, Foul, GameState, Reason, Rules, Side, Turn, Verdict};

const WINNING_SCORE: i32 = 10;

/// Each ball with its opening spot, in table widths and lengths. A side's cue ball has the
/// side's own index.
const OPENING: [(BallKind, DVec2); 4] = [
    (BallKind::White, DVec2::new(0.125, 0.25)),
    (BallKind::Yellow, DVec2::new(0.0, -0.375)),
    (BallKind::Red, DVec2::new(0.0, -0.25)),
    (BallKind::Red, DVec2::new(0.0, 0.25)),
];

/// Touch both reds with your own ball to score a point and play on; the first to 10 wins.
///
/// Touching the opponent's ball is a foul, and so is any ball leaving the table or dropping into
/// a pocket. Such a ball goes back on its opening spot, or as near to it as there is room.
#[derive(Clone, Debug)]
pub struct FourBall {
    table: Table,
    ball: BallSpec,
    opening: GameState,
}

impl FourBall {
    /// The game on any table that has room for it.
    pub fn new(table: Table, ball: BallSpec) -> Result<Self, RackError> {
        let balls = arrange(&table, ball, &[None; 4], &spots(&table))?;
        let opening = GameState::new(balls, OPENING.map(|(kind, _)| kind).to_vec());
        Ok(Self { table, ball, opening })
    }

    fn reason(&self, state: &GameState, facts: &Facts) -> Reason {
        let touched =
            |ball: &usize| facts.touched_by(state.shooter.index()).any(|other| other == *ball);
        let lost = facts.timeline().iter().find_map(|&(_, fact)| match fact {
            Fact::OffTable(ball) => state.kinds.get(ball).copied().map(Foul::OffTable),
            Fact::Pocketed { ball, .. } => state.kinds.get(ball).copied().map(Foul::Pocketed),
            Fact::Miscue | Fact::Touch(..) | Fact::Cushion(_) => None,
        });
        let foul = lost.or(touched(&state.shooter.other().index()).then_some(Foul::OpponentsBall));
        match (foul, state.balls_of(BallKind::Red).filter(touched).count()) {
            (Some(foul), _) => Reason::Foul(foul),
            (None, 0) => Reason::NoRed,
            (None, 1) => Reason::OneRed,
            (None, _) => Reason::BothReds,
        }
    }
}

fn spots(table: &Table) -> [DVec2; 4] {
    OPENING.map(|(_, spot)| spot * DVec2::new(table.width(), table.length()))
}

impl Rules for FourBall {
    fn rack(&self, _seed: u64) -> GameState {
        self.opening.clone()
    }

    fn turn(&self, state: &GameState) -> Turn {
        Turn::new(state.shooter.index(), state.balls_of(BallKind::Red).collect())
    }

    fn judge(&self, state: &GameState, _action: &Action, facts: &Facts) -> Verdict {
        let reason = self.reason(state, facts);
        let places = [0, 1, 2, 3].map(|ball| facts.resting_place(ball));
        // On a table so cramped that a ball cannot be spotted, all go back to the opening.
        let balls = arrange(&self.table, self.ball, &places, &spots(&self.table))
            .unwrap_or_else(|_| self.opening.balls.clone());
        let mut next = GameState { balls, ..state.clone() };
        if reason == Reason::BothReds {
            next.scores[state.shooter.index()] += 1;
        } else {
            next.shooter = state.shooter.other();
        }
        next.winner =
            Side::BOTH.into_iter().find(|side| next.scores[side.index()] >= WINNING_SCORE);
        Verdict::new(next, reason)
    }

    fn winning_score(&self) -> Option<i32> {
        Some(WINNING_SCORE)
    }
}

#[cfg(test)]
mod tests {
    use cueframe_physics::{Preset, Stroke};
    use glam::Vec3Swizzles;

    use super::*;

    const NAMES: [&str; 4] = ["white", "yellow", "red", "other"];
    /// Where the balls stop unless a test says otherwise: clear of every spot.
    const SCATTERED: [DVec2; 4] = [
        DVec2::new(0.4, 0.1),
        DVec2::new(-0.4, 0.1),
        DVec2::new(0.4, -0.3),
        DVec2::new(-0.4, -0.3),
    ];

    fn rules() -> FourBall {
        FourBall::new(Preset::CaromClub.table(), Preset::CaromClub.ball()).unwrap()
    }

    /// Judges events such as `white-red`, `red-cushion` and `yellow-off`; `other` is the second red.
    fn judge(state: &GameState, events: &str, places: [DVec2; 4]) -> Verdict {
        let index = |name| NAMES.iter().position(|&each| each == name).unwrap();
        let mut places = places.map(Some).to_vec();
        let mut timeline = Vec::new();
        for (second, event) in events.split_whitespace().enumerate() {
            let (ball, what) = event.split_once('-').unwrap();
            let ball = index(ball);
            let fact = match what {
                "cushion" => Fact::Cushion(ball),
                "off" => Fact::OffTable(ball),
                "pocket" => Fact::Pocketed { ball, pocket: 0 },
                other => Fact::Touch(ball, index(other)),
            };
            if matches!(what, "off" | "pocket") {
                places[ball] = None;
            }
            timeline.push((second as f64, fact));
        }
        let action = Action::Stroke(Stroke::new(state.shooter.index(), 1.0, 0.0).unwrap());
        rules().judge(state, &action, &Facts::new(timeline, places))
    }

    /// Holds for White as written, and for Yellow with the two cue balls' names exchanged.
    #[track_caller]
    fn check(events: &str, reason: Reason) {
        let exchanged =
            events.replace("white", "#").replace("yellow", "white").replace('#', "yellow");
        for (shooter, events) in [(Side::First, events), (Side::Second, &exchanged)] {
            let verdict = judge(&GameState { shooter, ..rules().rack(0) }, events, SCATTERED);
            let scored = reason == Reason::BothReds;
            assert_eq!(verdict.reason, reason, "{events}");
            assert_eq!(verdict.next.scores[shooter.index()], i32::from(scored), "{events}");
            assert_eq!(verdict.next.scores[shooter.other().index()], 0, "{events}");
            assert_eq!(verdict.next.shooter == shooter, scored, "{events}");
        }
    }

    fn place(state: &GameState, ball: usize) -> DVec2 {
        state.balls[ball].state.position.xz()
    }

    #[test]
    fn both_reds_score_and_keep_the_turn() {
        check("white-red white-other", Reason::BothReds);
        check("other-white red-white", Reason::BothReds);
        check("white-cushion white-red white-cushion white-red white-other", Reason::BothReds);
    }

    #[test]
    fn the_cue_ball_itself_must_touch_each_red() {
        check("", Reason::NoRed);
        check("white-cushion white-cushion", Reason::NoRed);
        check("white-red", Reason::OneRed);
        check("white-red red-cushion white-red", Reason::OneRed);
        check("white-red red-other", Reason::OneRed);
    }

    #[test]
    fn touching_the_opponents_ball_is_a_foul_even_after_both_reds() {
        check("white-yellow", Reason::Foul(Foul::OpponentsBall));
        check("white-yellow white-red white-other", Reason::Foul(Foul::OpponentsBall));
        check("white-red white-other yellow-white", Reason::Foul(Foul::OpponentsBall));
    }

    #[test]
    fn a_red_may_hit_the_opponents_ball() {
        check("white-red red-yellow white-other", Reason::BothReds);
        check("white-red red-yellow yellow-other", Reason::OneRed);
    }

    #[test]
    fn any_ball_lost_cancels_the_point_and_returns_to_its_spot() {
        let opening = rules().rack(0);
        for (ball, name) in NAMES.iter().enumerate() {
            let kind = opening.kinds[ball];
            for (way, foul) in [("off", Foul::OffTable(kind)), ("pocket", Foul::Pocketed(kind))] {
                let verdict =
                    judge(&opening, &format!("white-red white-other {name}-{way}"), SCATTERED);
                assert_eq!(verdict.reason, Reason::Foul(foul));
                assert_eq!((verdict.next.scores, verdict.next.shooter), ([0, 0], Side::Second));
                for (each, scattered) in SCATTERED.into_iter().enumerate() {
                    let expected = if each == ball { place(&opening, ball) } else { scattered };
                    assert_eq!(place(&verdict.next, each), expected);
                }
            }
        }
    }

    #[test]
    fn a_ball_whose_spot_is_taken_goes_beside_it_and_moves_nothing() {
        let opening = rules().rack(0);
        let (spot, radius) = (place(&opening, 2), opening.balls[2].spec.radius());
        let mut places = SCATTERED;
        places[3] = spot;
        let next = judge(&opening, "white-red red-off", places).next;
        assert_eq!(place(&next, 3), spot);
        assert!((2.0 * radius..2.6 * radius).contains(&place(&next, 2).distance(spot)));
    }

    #[test]
    fn the_tenth_point_wins() {
        let at = |scores| GameState { scores, shooter: Side::Second, ..rules().rack(0) };
        let winner = |scores, events| judge(&at(scores), events, SCATTERED).next.winner;
        assert_eq!(winner([9, 8], "yellow-red yellow-other"), None);
        assert_eq!(winner([9, 9], "yellow-red yellow-other"), Some(Side::Second));
        assert_eq!(winner([9, 9], "yellow-red yellow-other yellow-white"), None);
    }

    #[test]
    fn it_can_be_set_up_on_every_table_with_room() {
        for preset in Preset::ALL {
            assert_eq!(
                FourBall::new(preset.table(), preset.ball()).unwrap().rack(0).balls.len(),
                4
            );
        }
        let ball = Preset::CaromClub.ball();
        assert!(FourBall::new(Table::rectangle(0.25, 0.3).unwrap(), ball).is_ok());
        assert!(FourBall::new(Table::rectangle(0.12, 0.12).unwrap(), ball).is_err());
    }
}
