//! What a player says: calls before a stroke, and answers to the referee's offers.

use cueframe_game_logic::{Action, Call, Calling, Turn};

use super::{Awaiting, State};
use crate::desktop::command::{CallCommand, after};

impl State {
    /// The call that stands: the player's own, or else the obvious one.
    pub(in crate::desktop) fn call(&self) -> Option<Call> {
        match self.awaiting() {
            Awaiting::Stroke => {
                self.now.call.or_else(|| self.position().game()?.obvious_call(self.stroke()?))
            }
            Awaiting::Computer => self.computers_play()?.call,
            Awaiting::Balls | Awaiting::Viewer => {
                self.playback.as_ref()?.played.action?.play()?.call
            }
            Awaiting::Choice | Awaiting::Retry | Awaiting::NewGame => None,
        }
    }

    pub(super) fn change_call(&mut self, command: CallCommand) {
        let Some(turn) = self.turn() else { return };
        self.now.is_call_hinted = false;
        match (self.awaiting(), command) {
            (Awaiting::Choice, CallCommand::Choose(choice)) => {
                self.act(Some(Action::Choose(choice)), 0.0);
            }
            (Awaiting::Choice, CallCommand::Browse(steps)) => {
                let last = turn.choices.len().saturating_sub(1);
                self.marked_choice = self.marked_choice.saturating_add_signed(steps).min(last);
            }
            (Awaiting::Stroke, CallCommand::Toggle(call)) if self.now.call == Some(call) => {
                self.now.call = None;
            }
            (Awaiting::Stroke, _) => self.now.call = self.called(command, &turn).or(self.now.call),
            _ => {}
        }
    }

    pub(super) fn choose_marked(&mut self) {
        if let Some(&choice) =
            self.turn().as_ref().and_then(|it| it.choices.get(self.marked_choice))
        {
            self.change_call(CallCommand::Choose(choice));
        }
    }

    /// The call after a command, unless the turn does not allow it.
    fn called(&self, command: CallCommand, turn: &Turn) -> Option<Call> {
        let (ball, pocket) = match self.call() {
            Some(Call::Pot { ball, pocket }) => (Some(ball), Some(pocket)),
            Some(Call::Nominate(ball)) => (Some(ball), None),
            _ => (None, None),
        };
        let pockets = 0..self.position().venue().table().pockets().len();
        let (callable, names_pocket) =
            (turn.callable.iter().copied(), turn.calling == Some(Calling::Pot));
        let (ball, pocket) = match command {
            CallCommand::Toggle(call @ Call::PushOut) => return turn.may_push_out.then_some(call),
            CallCommand::Toggle(call) => return names_pocket.then_some(call),
            CallCommand::Pocket(pocket) if names_pocket => (ball, Some(pocket)),
            CallCommand::NextPocket if names_pocket => (ball, after(pockets, pocket)),
            CallCommand::NextPocket | CallCommand::NextBall => (after(callable, ball), pocket),
            CallCommand::Pocket(_) => return None,
            CallCommand::Choose(_) | CallCommand::Browse(_) => return None,
        };
        let ball = ball.or(turn.callable.first().copied())?;
        let pot = Call::Pot { ball, pocket: pocket.unwrap_or(0) };
        turn.calling.map(|_| if names_pocket { pot } else { Call::Nominate(ball) })
    }
}
