//! The sentences that say where things stand and what the mouse does now.

use cueframe_game_logic::{Call, Family, Game, GameKind, Side};
use cueframe_physics::{EventKind, Motion};

use super::Words;
use crate::desktop::state::{Awaiting, State, Swing};
use crate::format::printable;
use crate::lessons::Lesson;
use crate::session::{Played, Position, Refusal, Seat, Session, Venue};

impl Words {
    /// Why the last shot scored or did not, then what is awaited.
    pub(in crate::desktop) fn status(&self, state: &State) -> String {
        let (position, now) = (state.position(), &state.now);
        let names = self.players(state.seats(), position);
        let name = &*names[position.state().shooter.index()];
        let outcome = |played: &Played| self.outcome(played, &names);
        let sentences = match (state.awaiting(), now.lesson) {
            (Awaiting::Viewer, _) => {
                let told = state.playback.as_ref().and_then(|playback| outcome(&playback.played));
                [Some(self.get("status-review")), told]
            }
            (Awaiting::Balls, _) => {
                let id = if state.clock.paused { "status-paused" } else { "status-running" };
                let before =
                    now.session.plays.iter().nth_back(1).filter(|_| state.seats().is_some());
                [before.and_then(|played| outcome(played)), Some(self.with(id, &[("name", name)]))]
            }
            (Awaiting::Retry, _) if now.passed == Some(true) => {
                [Some(self.get("status-passed")), None]
            }
            (Awaiting::Retry, _) => [Some(self.get("status-missed")), None],
            (_, Some(lesson)) => [Some(self.get(&format!("lesson-{}-how", lesson.id()))), None],
            (Awaiting::Computer, _) if state.computers_play().is_none() => [
                now.last.as_deref().and_then(outcome),
                Some(self.with("status-thinking", &[("name", name)])),
            ],
            _ => [now.last.as_deref().and_then(outcome), Some(self.next_step(position, &names))],
        };
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// What the mouse and the main keys do now.
    pub(in crate::desktop) fn guide(&self, state: &State) -> String {
        if let Some(refusal) = state.carried.as_ref().and_then(|it| it.refusal.clone()) {
            return refusal;
        }
        self.get(match (state.awaiting(), state.swing, &state.carried) {
            (_, Some(Swing::Charge(_)), _) => "guide-charge",
            (_, Some(Swing::Mouse { .. }), _) => "guide-mouse-stroke",
            (_, _, Some(carried)) if carried.grip.is_some() => "guide-dragging",
            (_, _, Some(_)) => "guide-carrying",
            (Awaiting::Stroke, ..) if state.is_setting_up() => "guide-set-up",
            (Awaiting::Stroke, ..) if state.position().state().hand.is_some() => "guide-hand",
            (Awaiting::Stroke, ..) => "guide-aim",
            (Awaiting::Choice, ..) => "guide-choice",
            (Awaiting::Computer, ..) => "guide-computer",
            (Awaiting::Balls, ..) if state.clock.paused => "guide-paused",
            (Awaiting::Balls, ..) => "guide-running",
            (Awaiting::Viewer, ..) => "guide-review",
            (Awaiting::Retry, ..) => "guide-retry",
            (Awaiting::NewGame, ..) => "guide-over",
        })
    }

    /// In the order of [`Side::BOTH`]. Two people at carom go by the colours of their cue balls.
    pub(in crate::desktop) fn players(
        &self,
        seats: Option<[Seat; 2]>,
        position: &Position,
    ) -> [String; 2] {
        let is_carom = position.game_kind().map(GameKind::family) == Some(Family::Carom);
        Side::BOTH.map(|side| {
            let number = side.index() + 1;
            match seats.map(|seats| (seats[side.index()], seats[0] == seats[1])) {
                None | Some((Seat::Person, false)) => self.get("player-you"),
                Some((Seat::Person, true)) if is_carom => {
                    self.get(&format!("player-ball-{number}"))
                }
                Some((Seat::Person, true)) => self.get(&format!("player-{number}")),
                Some((Seat::Computer(level), false)) => self.level(level),
                Some((Seat::Computer(level), true)) => format!("{} {number}", self.level(level)),
            }
        })
    }

    pub(in crate::desktop) fn call(&self, call: Call, position: &Position) -> String {
        let ball = |ball: usize| {
            position.state().kinds.get(ball).map(|&it| self.ball(it)).unwrap_or_default()
        };
        if let Call::Pot { ball: index, .. } = call {
            self.with("call-pot", &[("ball", &ball(index))])
        } else if let Call::Nominate(index) = call {
            self.with("call-nominated", &[("ball", &ball(index))])
        } else {
            self.get(if call == Call::PushOut { "call-pushing-out" } else { "call-nothing" })
        }
    }

    /// What a session is called until the player names it.
    pub(in crate::desktop) fn session_name(&self, session: &Session) -> String {
        let position = &session.position;
        let game =
            position.game_kind().map_or_else(|| self.table(position.venue()), |it| self.game(it));
        let Some(board) = session.seats.and(position.game()).map(Game::scoreboard) else {
            return game;
        };
        let [first, second] = board.sides.map(|side| side.owed.unwrap_or(side.score));
        format!("{game} {first}-{second}")
    }

    pub(in crate::desktop) fn table(&self, venue: &Venue) -> String {
        let usual =
            || self.get(&format!("table-{}", venue.spec.preset().map_or("own", |it| it.name())));
        venue.spec.name().map_or_else(usual, |name| printable(name).chars().take(40).collect())
    }

    pub(in crate::desktop) fn lesson(&self, lesson: Lesson) -> String {
        self.get(&format!("lesson-{}", lesson.id()))
    }

    pub(in crate::desktop) fn refusal(&self, refusal: Refusal) -> String {
        self.get(&format!("edit-{}", refusal.name()))
    }

    pub(in crate::desktop) fn motion(&self, motion: Option<Motion>) -> String {
        self.get(match motion {
            Some(Motion::Resting) => "motion-resting",
            Some(Motion::Spinning) => "motion-spinning",
            Some(Motion::Rolling) => "motion-rolling",
            Some(Motion::Flying) => "motion-flying",
            Some(_) => "motion-sliding",
            None => "motion-out",
        })
    }

    fn outcome(&self, played: &Played, names: &[String; 2]) -> Option<String> {
        let miscued = played.shot.events().any(|event| event.kind() == EventKind::Miscue);
        let judged = played.before.game().zip(played.verdict.as_ref());
        let verdict =
            judged.map(|(game, verdict)| self.verdict(game, verdict, [&names[0], &names[1]]));
        let sentences = [miscued.then(|| self.get("status-miscue")), verdict];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    fn next_step(&self, position: &Position, names: &[String; 2]) -> String {
        match position.game() {
            _ if position.is_under_way() => self.get("status-under-way"),
            Some(game) => self.task(game, [&names[0], &names[1]]),
            None => self.get("status-free"),
        }
    }
}
