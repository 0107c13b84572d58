//! What a player may do at an online table. Unless the room allows hints, nothing may show more of
//! a shot than the ghost ball, or take the position to where something could.

use cueframe_formats::online::Proposal;
use cueframe_formats::settings::Slot;
use cueframe_game_logic::Session;

use super::{OnlineCommand, OnlinePage};
use crate::game::command::{Command, Dialog, Drawer, FileCommand};
use crate::game::state::State;
use crate::storage::Section;

impl State {
    /// Whether a game is under way at an online table whose room allows no hints.
    pub(crate) fn bars_help(&self) -> bool {
        let is_under_way = self.session().position().state().winner.is_none();
        let is_barred = self.online_view().is_none_or(|view| !view.options.allows_hints);
        self.is_online() && is_barred && is_under_way
    }

    /// The game under way in the connected room, at whichever table, if that allows no hints.
    pub(in crate::game::state) fn unhelped_game(&self) -> Option<&Session> {
        let view = self.online_view().filter(|view| !view.options.allows_hints)?;
        Some(&view.session).filter(|game| game.position().state().winner.is_none())
    }

    /// Whether the command would do nothing but say that it is not allowed here.
    pub(crate) fn bars(&self, command: &Command) -> bool {
        (self.is_online() && changes_the_game(command)) || (self.bars_help() && is_help(command))
    }

    /// What a command means at the table that the player is at, if it is allowed there.
    pub(in crate::game::state) fn as_allowed(&mut self, command: Command) -> Option<Command> {
        if self.bars(&command) {
            let id = if changes_the_game(&command) { "online-no-change" } else { "online-no-help" };
            self.panels.show_notice(self.words.get(id));
            return None;
        }
        let is_playing = self.is_online() && self.phase.review().is_none();
        #[expect(clippy::wildcard_enum_match_arm, reason = "the rest mean what they always do")]
        let meant = match command {
            Command::Undo if self.is_online() => OnlineCommand::Propose(Proposal::TakeBack).into(),
            Command::SwapSlot if self.is_online() => Command::UseSlot(Slot::Game),
            Command::File(FileCommand::Share) if is_playing => {
                Command::ToggleDialog(Dialog::Online(OnlinePage::Links))
            }
            command => command,
        };
        Some(meant)
    }

    /// Closes whatever help was open when the game began.
    pub(super) fn keep_fair_play(&mut self) {
        self.panels.overlay &= !self.bars_help();
    }
}

/// Only the server changes an online game.
fn changes_the_game(command: &Command) -> bool {
    matches!(command, Command::Redo | Command::Retry | Command::UseModel(_) | Command::NextModel)
}

/// Every command is named, so that a new one cannot slip through.
fn is_help(command: &Command) -> bool {
    match command {
        Command::Hint | Command::TakeHint(_) | Command::ShowBetterHints => true,
        Command::Review(_) | Command::System(_) | Command::NextAid => true,
        Command::ToggleOverlay | Command::ToggleLayer(_) => true,
        Command::ToggleDrawer(drawer) => match drawer {
            Drawer::Hints | Drawer::SetUp | Drawer::Systems | Drawer::Tune | Drawer::Review => true,
            // These go to the practice table as it was left.
            Drawer::Learn | Drawer::Puzzles => false,
        },
        Command::File(command) => match command {
            FileCommand::Copy | FileCommand::Export(_) => true,
            FileCommand::Save(section, _) => *section != Section::Tables,
            FileCommand::Browse | FileCommand::Open(_) | FileCommand::Share => false,
            FileCommand::AskToPaste | FileCommand::Paste(_) | FileCommand::ExportEntry(_) => false,
            FileCommand::Delete(_) | FileCommand::Restore(_) | FileCommand::Rename(..) => false,
        },
        Command::Aim(_) | Command::Swing(_) | Command::Call(_) | Command::Carry(_) => false,
        Command::Camera(_) | Command::Clock(_) | Command::Practice(_) | Command::Puzzle(_) => false,
        Command::Confirm | Command::Cancel | Command::Undo | Command::Redo | Command::Retry => {
            false
        }
        Command::ToggleFold | Command::ToggleStrokeSheet | Command::ToggleDialog(_) => false,
        Command::SetNewGame(_) | Command::GiveBreak | Command::Online(_) => false,
        Command::UseSlot(_) | Command::SwapSlot | Command::UseModel(_) | Command::NextModel => {
            false
        }
        // The page of photos has a bar of its own.
        Command::Photo(_) => false,
        Command::UseSettings(_) | Command::ToggleMute | Command::Quit => false,
    }
}
