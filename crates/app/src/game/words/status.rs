//! The sentences that say where things stand and what the mouse does now.

use cueframe_formats::online::Proposal;
use cueframe_formats::printable;
use cueframe_game_logic::{
    Call, EditError, Game, Lesson, PlayRecord, Position, Session, TableSetup,
};
use cueframe_physics::{EventKind, Motion};

use super::Words;
use crate::game::state::{CarryRefusal, Gesture, Phase, State, Swing};

impl Words {
    /// Why the last shot scored or did not, then what is awaited.
    pub(in crate::game) fn status(&self, state: &State) -> String {
        if let Some(puzzle) = self.puzzle_status(state) {
            return puzzle;
        }
        let position = state.position();
        let current = &state.current;
        let names = state.player_names();
        let name = &*names[position.state().shooter.index()];
        let session = state.shown_session();
        let outcome = |played: &PlayRecord| match session.is_lag() {
            true => Some(self.lag_outcome(played, &names)),
            false => self.outcome(played, &names),
        };
        let sentences = match (&state.phase, current.lesson) {
            (Phase::Review(_), _) => {
                let told = state.phase.playback().and_then(|playback| outcome(&playback.played));
                [Some(self.get("status-review")), told]
            }
            (Phase::Shot(_), _) => {
                let id = if state.clock.paused { "status-paused" } else { "status-running" };
                let before =
                    state.session().plays().iter().nth_back(1).filter(|_| state.seats().is_some());
                [before.and_then(|played| outcome(played)), Some(self.with(id, &[("name", name)]))]
            }
            (Phase::LessonOver, _) if current.passed == Some(true) => {
                [Some(self.get("status-passed")), None]
            }
            (Phase::LessonOver, _) => [Some(self.get("status-missed")), None],
            (_, Some(lesson)) => [Some(self.get(&format!("lesson-{}-how", lesson.id()))), None],
            (Phase::Computer, _) if state.computers_plan().is_none_or(|it| it.play.is_none()) => [
                current.last.as_deref().and_then(outcome),
                Some(self.with("status-thinking", &[("name", name)])),
            ],
            _ if session.is_lag() => {
                [self.lags_so_far(session, &names), Some(self.lag_task(session, &names))]
            }
            (Phase::GameOver, _) => {
                let result = [Some(self.ending(state)), self.new_rating(state)];
                [
                    current.last.as_deref().and_then(outcome),
                    Some(result.into_iter().flatten().collect::<Vec<_>>().join(" ")),
                ]
            }
            _ => {
                [current.last.as_deref().and_then(outcome), Some(self.next_step(position, &names))]
            }
        };
        let sentences = sentences.into_iter().chain([self.absence(state)]);
        let line = sentences.flatten().collect::<Vec<_>>().join(" ");
        match self.earlier_foul(state, &names) {
            Some(foul) => format!("{foul}\n{line}"),
            None => line,
        }
    }

    /// Who has won the game or the lag on the table, and where that leaves the match.
    pub(in crate::game) fn ending(&self, state: &State) -> String {
        let session = state.session();
        let names = state.player_names();
        if session.is_lag() {
            return self.lag_task(session, &names);
        }
        let standing = self.match_standing(session, &names);
        let sentences = [Some(self.next_step(session.position(), &names)), standing];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The reason for a person's foul, from the opponent's reply until that person acts again.
    fn earlier_foul(&self, state: &State, names: &[String; 2]) -> Option<String> {
        let session = state.session();
        let plays = session.plays();
        let own = plays.iter().rposition(|played| state.is_own_turn(&played.before))?;
        // A shot that is still running has no verdict on the screen yet.
        let told = plays.len() - usize::from(matches!(state.phase, Phase::Shot(_)));
        let is_replied =
            own + 1 < told && !matches!(state.phase, Phase::Review(_) | Phase::GameOver);
        let verdict =
            plays[own].verdict.as_ref().filter(|it| is_replied && it.reason.foul().is_some())?;
        let foul = self.reason(plays[own].before.game()?, verdict, [&names[0], &names[1]]);
        Some(self.with("status-earlier-foul", &[("foul", &foul)]))
    }

    /// What the mouse and the main keys do now.
    pub(in crate::game) fn guide(&self, state: &State) -> String {
        self.get(match &state.phase {
            Phase::Stroke(Some(Gesture::Swing(Swing::Charge(_)))) => "guide-charge",
            Phase::Stroke(Some(Gesture::Swing(Swing::Pull(speed)))) => {
                return self.with("guide-pull", &[("speed", &format!("{speed:.2}"))]);
            }
            Phase::Stroke(Some(Gesture::Swing(Swing::Mouse { .. }))) => "guide-mouse-stroke",
            Phase::Stroke(Some(Gesture::Carry(carried))) => match carried.refusal {
                Some(CarryRefusal::Layout(refusal)) => return self.refusal(refusal),
                Some(CarryRefusal::Rules(error)) => return self.action_error(&error),
                None if carried.grip.is_some() => "guide-dragging",
                None => "guide-carrying",
            },
            Phase::Stroke(None) if state.panels.is_setting_up() => "guide-set-up",
            Phase::Stroke(None) if state.position().state().hand.is_some() => "guide-hand",
            Phase::Stroke(None) => "guide-aim",
            Phase::Choice { .. } => "guide-choice",
            Phase::Computer => "guide-computer",
            Phase::Online(_) => "guide-online",
            Phase::Shot(_) if state.clock.paused => "guide-paused",
            Phase::Shot(_) => "guide-running",
            Phase::Review(_) if state.analysis().is_some() => "guide-report",
            Phase::Review(_) => "guide-review",
            Phase::LessonOver if state.has_solved_puzzle() => "guide-puzzle-solved",
            Phase::LessonOver => "guide-retry",
            Phase::GameOver if state.may_propose(Proposal::Rematch) => "guide-online-over",
            Phase::GameOver if state.is_online() && !state.may_go_on() => "guide-online",
            Phase::GameOver if state.session().has_next_game() => "guide-next-game",
            Phase::GameOver => "guide-over",
        })
    }

    pub(crate) fn call(&self, call: Call, position: &Position) -> String {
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
    pub(crate) fn session_name(&self, session: &Session) -> String {
        let position = session.position();
        let game =
            position.game_kind().map_or_else(|| self.table(position.setup()), |it| self.game(it));
        let Some(board) = session.seats().and(position.game()).map(Game::scoreboard) else {
            return game;
        };
        let [first, second] = board.sides.map(|side| side.owed.unwrap_or(side.score));
        if session.fixture().names == [None, None] {
            return format!("{game} {first}-{second}");
        }
        let [first_name, second_name] = self.players(session);
        format!("{game}, {first_name} {first}-{second} {second_name}")
    }

    pub(crate) fn table(&self, setup: &TableSetup) -> String {
        let usual =
            || self.get(&format!("table-{}", setup.spec.preset().map_or("own", |it| it.name())));
        setup
            .spec
            .name
            .as_deref()
            .map_or_else(usual, |name| printable(name).chars().take(40).collect())
    }

    pub(crate) fn lesson(&self, lesson: Lesson) -> String {
        self.get(&format!("lesson-{}", lesson.id()))
    }

    pub(crate) fn refusal(&self, refusal: EditError) -> String {
        self.get(&format!("edit-{}", refusal.name()))
    }

    pub(crate) fn motion(&self, motion: Option<Motion>) -> String {
        self.get(match motion {
            Some(Motion::Resting) => "motion-resting",
            Some(Motion::Spinning) => "motion-spinning",
            Some(Motion::Rolling) => "motion-rolling",
            Some(Motion::Flying) => "motion-flying",
            Some(_) => "motion-sliding",
            None => "motion-out",
        })
    }

    fn outcome(&self, played: &PlayRecord, names: &[String; 2]) -> Option<String> {
        let miscued = played.shot.events().any(|event| event.kind() == EventKind::Miscue);
        let judged = played.before.game().zip(played.verdict.as_ref());
        let verdict =
            judged.map(|(game, verdict)| self.verdict(game, verdict, [&names[0], &names[1]]));
        let sentences = [miscued.then(|| self.get("status-miscue")), verdict];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    fn next_step(&self, position: &Position, names: &[String; 2]) -> String {
        match position.game() {
            _ if position.is_cue_ball_moving() => self.get("status-under-way"),
            Some(game) => self.task(game, [&names[0], &names[1]]),
            None => self.get("status-free"),
        }
    }
}
