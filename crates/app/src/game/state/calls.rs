//! What a player says: calls before a stroke, requests, answers to the referee's offers and
//! concessions.

use std::sync::Arc;

use cueframe_game_logic::{Action, Call, Calling, Side, Turn};

use super::{Phase, State, Wait};
use crate::game::command::{CallCommand, after};

impl State {
    /// The call that stands: the player's own, or else the obvious one.
    pub(crate) fn call(&self) -> Option<Call> {
        match self.phase {
            Phase::Stroke(_) | Phase::Online(Wait::Server) => {
                self.current.call.or_else(|| self.position().game()?.obvious_call(self.stroke()?))
            }
            Phase::Online(Wait::Other) => self.others_call(),
            Phase::Computer => self.computers_plan()?.play?.call,
            Phase::Shot(_) | Phase::Review(_) => self.phase.playback()?.played.action?.play()?.call,
            Phase::Choice { .. } | Phase::LessonOver | Phase::GameOver => None,
        }
    }

    pub(super) fn change_call(&mut self, command: CallCommand) {
        let Some(turn) = self.turn() else { return };
        self.current.is_call_hinted = false;
        let is_online = self.is_online();
        match (&mut self.phase, command) {
            (Phase::Review(_), _) => {}
            (_, CallCommand::Concede(_)) if is_online => self.concede_online(),
            (_, CallCommand::Concede(side)) => self.concede(side),
            (Phase::Choice { .. } | Phase::Stroke(_), CallCommand::Choose(choice)) => {
                self.submit(Action::Choose(choice).into(), 0.0);
            }
            (Phase::Choice { marked }, CallCommand::Browse(steps)) => {
                let last = turn.choices.len().saturating_sub(1);
                *marked = marked.saturating_add_signed(steps).min(last);
            }
            (Phase::Stroke(_), CallCommand::Toggle(call)) if self.current.call == Some(call) => {
                self.current.call = None;
            }
            (Phase::Stroke(_), _) => {
                self.current.call = self.called(command, &turn).or(self.current.call)
            }
            _ => {}
        }
    }

    /// Takes the choice with this index among those on offer.
    pub(super) fn choose_nth(&mut self, index: usize) {
        if let Some(choice) = self.turn().and_then(|turn| turn.choices.get(index).copied()) {
            self.change_call(CallCommand::Choose(choice));
        }
    }

    /// A concession is a step of its own to undo, even while the computer is at the table.
    fn concede(&mut self, side: Side) {
        let mut session = self.session().clone();
        if let Err(error) = session.submit(side, Action::Concede(side)) {
            return self.panels.show_error(self.words.action_error(&error));
        }
        let played = Arc::clone(session.plays().last().expect("a play has just been added"));
        self.remember();
        self.go_to(self.current.after_play(session, &played));
        self.archive_game();
    }

    /// The call after a command, unless the turn does not allow it.
    fn called(&self, command: CallCommand, turn: &Turn) -> Option<Call> {
        let (ball, pocket) = match self.call() {
            Some(Call::Pot { ball, pocket }) => (Some(ball), Some(pocket)),
            Some(Call::Nominate(ball)) => (Some(ball), None),
            _ => (None, None),
        };
        let pockets = 0..self.position().setup().table().pockets().len();
        let callable = turn.callable.iter().copied();
        let names_pocket = turn.calling == Some(Calling::Pot);
        let (ball, pocket) = match command {
            CallCommand::Toggle(call @ Call::PushOut) => return turn.may_push_out.then_some(call),
            CallCommand::Toggle(call) => return names_pocket.then_some(call),
            CallCommand::Pocket(pocket) if names_pocket => (ball, Some(pocket)),
            CallCommand::NextPocket if names_pocket => (ball, after(pockets, pocket)),
            CallCommand::NextPocket | CallCommand::NextBall => (after(callable, ball), pocket),
            CallCommand::Pocket(_) => return None,
            CallCommand::Choose(_) | CallCommand::Concede(_) | CallCommand::Browse(_) => {
                return None;
            }
        };
        let ball = ball.or(turn.callable.first().copied())?;
        let pot = Call::Pot { ball, pocket: pocket.unwrap_or(0) };
        turn.calling.map(|_| if names_pocket { pot } else { Call::Nominate(ball) })
    }
}
