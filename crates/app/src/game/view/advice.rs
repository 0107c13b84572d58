//! The coach's strokes on the table: the hints, and the better stroke beside one that was played.

use cueframe_game_logic::{PlayRecord, Position};
use cueframe_physics::{EventKind, Fate};

use super::{Canvas, ON_CLOTH, WHITE, raised};
use crate::game::Hint;
use crate::game::playback::trace;
use crate::game::state::Hints;

/// The colour of a stroke that the coach advises.
pub(in crate::game) const ADVISED: [u8; 3] = [255, 214, 120];
/// The colour of the zone that it should stop in, and of the shot that follows from there.
const ONWARD: [u8; 3] = [170, 255, 215];
/// A path that is not the main one ends this many seconds after its last ball.
const TAIL: f64 = 0.25;
/// The radius of the ring round a pin that falls, in metres.
const PIN_RING: f32 = 0.016;

impl Canvas<'_> {
    pub(super) fn advice(&mut self) {
        let state = self.state;
        state.searches.hints.iter().for_each(|hints| self.hints(hints, state.position()));
        let Some(analysis) = state.analysis() else { return };
        let played = &analysis.shot().played;
        if state.phase.review().is_some() {
            let path = trace(&played.shot, played.before.cue_ball(), played.shot.duration());
            self.line(path, WHITE, 1.8, 0.9);
            self.pots(played, WHITE, 1.8, 0.9);
            self.drive(played, WHITE, 1.8);
        }
        if let Some(better) = analysis.better() {
            let is_here = [&played.before, &better.played.before]
                .into_iter()
                .any(|position| position.balls() == state.position().balls());
            is_here
                .then_some(better)
                .into_iter()
                .for_each(|better| self.hint(better, state.position()));
        }
    }

    /// The stroke that is lit in full, and the others in brief, over the balls of `shown`.
    pub(super) fn hints(&mut self, hints: &Hints, shown: &Position) {
        let Some(lit) = hints.lit() else { return };
        for other in hints.shown.strokes.iter().filter(|&hint| !std::ptr::eq(hint, lit)) {
            self.in_brief(&other.played, ADVISED, 1.2, 0.3);
        }
        self.hint(lit, shown);
    }

    /// The cue ball from where it is put to where it stops, its zone, and the next shot.
    fn hint(&mut self, hint: &Hint, shown: &Position) {
        let Hint { advice, played, next } = hint;
        let cue_ball = played.before.cue_ball();
        let ball = played.before.balls()[cue_ball];
        let kind = played.before.state().kinds[cue_ball];
        if shown.balls().get(cue_ball) != Some(&ball) {
            self.ghost(kind, ball.state.position, ball.spec.radius());
        }
        self.line(trace(&played.shot, cue_ball, played.shot.duration()), ADVISED, 2.4, 0.95);
        self.pots(played, ADVISED, 2.4, 0.95);
        self.drive(played, ADVISED, 2.4);
        if let Some(rest) = played.shot.state_at(cue_ball, played.shot.duration()) {
            self.ghost(kind, rest.position, ball.spec.radius());
        }
        let border = advice.zone.iter().chain(advice.zone.first());
        let border: Vec<_> = border.map(|&place| raised(place, ON_CLOTH)).collect();
        if !border.is_empty() {
            self.line(border, ONWARD, 2.0, 0.9);
        }
        next.iter().for_each(|next| self.next_shot(next, played));
    }

    /// The shot that follows `played`, with a ghost for each of its balls that will have moved.
    fn next_shot(&mut self, next: &PlayRecord, played: &PlayRecord) {
        self.in_brief(next, ONWARD, 1.3, 0.7);
        let state = next.before.state();
        for (index, ball) in state.balls.iter().enumerate() {
            let is_met = touches(next).any(|(_, met)| met == index);
            if is_met && !played.before.balls().contains(ball) {
                self.ghost(state.kinds[index], ball.state.position, ball.spec.radius());
            }
        }
    }

    /// The cue ball as far as its last ball, and the balls that drop.
    fn in_brief(&mut self, played: &PlayRecord, colour: [u8; 3], width: f32, opacity: f32) {
        let cue_ball = played.before.cue_ball();
        let end =
            touches(played).next_back().map_or(played.shot.duration(), |(time, _)| time + TAIL);
        self.line(trace(&played.shot, cue_ball, end), colour, width, opacity);
        self.pots(played, colour, width, opacity);
    }

    /// In five-pin, the other balls to where they stop, and a ring round each pin that falls.
    fn drive(&mut self, played: &PlayRecord, colour: [u8; 3], width: f32) {
        let count = played.verdict.as_ref().and_then(|verdict| verdict.pins.as_ref());
        let Some((game, count)) = played.before.game().zip(count) else { return };
        let (state, shot) = (game.state(), &played.shot);
        for ball in (0..state.balls.len()).filter(|&ball| ball != played.before.cue_ball()) {
            let rest = shot.state_at(ball, shot.duration()).map(|rest| rest.position);
            if let Some(rest) = rest.filter(|&rest| rest != state.balls[ball].state.position) {
                self.line(trace(shot, ball, shot.duration()), colour, width, 0.9).dotted = true;
                self.ghost(state.kinds[ball], rest, state.balls[ball].spec.radius());
            }
        }
        for pin in game.pins().iter().filter(|pin| count.felled.iter().any(|it| it.id == pin.id)) {
            self.ring(raised(pin.spot, ON_CLOTH), PIN_RING, colour, 1.6);
        }
    }

    fn pots(&mut self, played: &PlayRecord, colour: [u8; 3], width: f32, opacity: f32) {
        let shot = &played.shot;
        for ball in (0..shot.ball_count()).filter(|&ball| ball != played.before.cue_ball()) {
            if matches!(shot.fate(ball), Fate::Pocketed { .. }) {
                self.line(trace(shot, ball, shot.duration()), colour, width, opacity).dotted = true;
            }
        }
    }
}

/// The times at which the cue ball meets other balls, and which.
pub(super) fn touches(played: &PlayRecord) -> impl DoubleEndedIterator<Item = (f64, usize)> {
    let cue_ball = played.before.cue_ball();
    played.shot.events().filter(|event| event.kind() == EventKind::Ball).filter_map(move |event| {
        let mut balls = event.changes().iter().map(|change| change.ball());
        let other = balls.clone().find(|&ball| ball != cue_ball)?;
        balls.any(|ball| ball == cue_ball).then_some((event.time(), other))
    })
}
