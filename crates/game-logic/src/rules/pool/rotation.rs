//! 9-ball and 10-ball: the lowest ball first, push outs, and three fouls in a row.

use super::{call_is_made, is_weak_break, object_balls, winning_ball};
use crate::geometry::head_string;
use crate::rules::{Judged, Setup, is_opening};
use crate::{
    Call, Facts, Foul, GameKind, GameState, HouseOption, Loss, Offer, Play, Reason, Stage,
};

/// Under the three-ball rule, this many must drop or cross the head string.
const BALLS_PAST_STRING: usize = 3;

pub(super) fn is_on_two_fouls(setup: &Setup, state: &GameState) -> bool {
    setup.has(HouseOption::ThreeFouls) && state.fouls[state.shooter.index()] >= 2
}

pub(super) fn reason(
    setup: &Setup,
    state: &GameState,
    play: &Play,
    facts: &Facts,
    foul: Option<Foul>,
) -> Reason {
    let game = setup.house.game();
    let last = winning_ball(game, state).filter(|&ball| facts.dropped(ball));
    let potted = facts.pots().next().is_some();
    match foul.or_else(|| is_weak_break(state, facts).then_some(Foul::WeakBreak)) {
        Some(_) if is_on_two_fouls(setup, state) => Reason::Lost(Loss::ThreeFouls),
        Some(foul) => Reason::Foul(foul),
        None if play.call == Some(Call::PushOut) => Reason::PushOut,
        None if is_soft_break(setup, state, facts) => Reason::SoftBreak,
        None if game == GameKind::TenBall && !is_opening(state) && potted => {
            called_pot(setup, state, play, facts, last)
        }
        None if game == GameKind::NineBall && last.is_some() => Reason::WinningBall,
        None if potted => Reason::Potted,
        None if play.call == Some(Call::Safety) => Reason::Safety,
        None => Reason::NothingPotted,
    }
}

/// A legal shot in 10-ball on which something dropped; `ten` is the 10 if that did.
fn called_pot(
    setup: &Setup,
    state: &GameState,
    play: &Play,
    facts: &Facts,
    ten: Option<usize>,
) -> Reason {
    let ten_called = matches!(play.call, Some(Call::Pot { ball, .. }) if Some(ball) == ten);
    if !call_is_made(play, facts) {
        Reason::WrongPot
    } else if !ten_called {
        Reason::Potted
    } else if object_balls(state).count() == 1 || setup.has(HouseOption::EarlyTenWins) {
        Reason::WinningBall
    } else {
        Reason::EarlyTen
    }
}

fn is_soft_break(setup: &Setup, state: &GameState, facts: &Facts) -> bool {
    let string = head_string(&setup.table);
    let counts =
        |&ball: &usize| facts.dropped(ball) || facts.way(ball).any(|(_, at)| at.y > string);
    setup.has(HouseOption::ThreeBallBreak)
        && is_opening(state)
        && object_balls(state).filter(counts).count() < BALLS_PAST_STRING
}

pub(super) fn apply(setup: &Setup, stroke: &Judged<'_>, next: &mut GameState) {
    let &Judged { state, reason, .. } = stroke;
    let fouled = matches!(reason, Reason::Foul(_) | Reason::Lost(_));
    let fouls = &mut next.fouls[state.shooter.index()];
    *fouls = if fouled && setup.has(HouseOption::ThreeFouls) { *fouls + 1 } else { 0 };
    if is_opening(state) && !fouled {
        next.stage = Stage::AfterBreak;
    }
    let offers = [
        (Reason::SoftBreak, Offer::SoftBreak),
        (Reason::PushOut, Offer::PushOut),
        (Reason::WrongPot, Offer::WrongPot),
    ];
    next.offer = offers.into_iter().find(|&(cause, _)| cause == reason).map(|(_, offer)| offer);
}
