//! The sentences that tell the players where the game stands.

use cueframe_game_logic::{BallKind, Foul, Reason, Side};
use cueframe_physics::Motion;

use super::playback::Playback;
use super::state::{Phase, State};

/// Why the last shot scored or did not, then whose turn it is.
pub(super) fn status(state: &State) -> String {
    let position = state.game.state();
    let shooter = side(position.shooter);
    let now = match (&state.phase, position.winner) {
        (Phase::Playing(_), _) if state.clock.paused => {
            return format!("{shooter}'s shot is paused.");
        }
        (Phase::Playing(_), _) => return format!("{shooter}'s shot is under way."),
        (_, Some(winner)) => {
            let [won, lost] = [winner, winner.other()].map(|side| position.scores[side.index()]);
            format!("{} wins, {won} to {lost}.", side(winner))
        }
        _ => format!("{shooter} to play."),
    };
    match &state.last_shot {
        Some(last) => format!("{} {now}", outcome(last)),
        None => format!("{now} Touch both reds to score."),
    }
}

/// What the mouse and the main keys do now.
pub(super) fn hint(state: &State) -> &'static str {
    match state.phase {
        Phase::Aiming { charge: Some(_) } => "Release Space to hit  ·  Esc cancels",
        Phase::Aiming { charge: None } => {
            "Drag to aim  ·  Click a ball to aim at it  ·  Wheel sets power  ·  Right-drag orbits"
        }
        Phase::Playing(_) if state.clock.paused => {
            "F5 resumes  ·  F6 steps  ·  F7 goes to the next event"
        }
        Phase::Playing(_) => "Enter skips to the end  ·  Right-drag orbits",
        Phase::Over => "Enter starts a new game",
    }
}

fn outcome(last: &Playback) -> String {
    let shooter = last.before.state().shooter;
    let (who, opponent) = (side(shooter), side(shooter.other()));
    let miscue = if last.miscued() { "Miscue. " } else { "" };
    let why = match last.reason {
        Reason::BothReds => format!("Point: {who} touched both reds."),
        Reason::OneRed => format!("No point: {who} touched only one red."),
        Reason::NoRed => format!("No point: {who} touched no red."),
        Reason::Foul(Foul::OpponentsBall) => format!("Foul: {who} touched {opponent}'s ball."),
        Reason::Foul(Foul::OffTable(kind)) => {
            format!("Foul: the {} ball left the table and is spotted.", ball(kind))
        }
        Reason::Foul(Foul::Pocketed(kind)) => {
            format!("Foul: the {} ball was pocketed and is spotted.", ball(kind))
        }
        Reason::Foul(_) => "Foul.".to_owned(),
        _ => "No point.".to_owned(),
    };
    format!("{miscue}{why}")
}

/// Players go by the colour of their cue ball.
pub(super) fn side(side: Side) -> &'static str {
    match side {
        Side::First => "White",
        Side::Second => "Yellow",
    }
}

pub(super) fn ball(kind: BallKind) -> &'static str {
    match kind {
        BallKind::White => "white",
        BallKind::Yellow => "yellow",
        BallKind::Red => "red",
        _ => "object",
    }
}

/// A ball's colour, numbered if others share it.
pub(super) fn ball_name(state: &State, index: usize) -> String {
    let position = state.game.state();
    let Some(&kind) = position.kinds.get(index) else { return String::new() };
    match position.balls_of(kind).count() {
        1 => ball(kind).to_owned(),
        _ => format!(
            "{} {}",
            ball(kind),
            position.balls_of(kind).take_while(|&other| other <= index).count()
        ),
    }
}

pub(super) fn motion(motion: Option<Motion>) -> &'static str {
    match motion {
        Some(Motion::Resting) => "resting",
        Some(Motion::Spinning) => "spinning",
        Some(Motion::Rolling) => "rolling",
        Some(Motion::Sliding) => "sliding",
        Some(Motion::Flying) => "flying",
        Some(_) => "moving",
        None => "out of play",
    }
}
