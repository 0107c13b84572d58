//! The panels around the table. Each reads the state and answers with commands.

mod captions;
mod dialogs;
mod dials;
mod plan;
mod stroke_panel;
pub(super) mod theme;
mod top_bar;

use super::command::Command;
use super::state::State;
pub(super) use captions::captions;
pub(super) use dialogs::dialog;
pub(super) use plan::plan;

/// Takes the top and bottom of `ui`.
pub(super) fn panels(
    ui: &mut egui::Ui,
    state: &State,
    start_typing: bool,
    commands: &mut Vec<Command>,
) {
    top_bar::show(ui, state, commands);
    stroke_panel::show(ui, state, start_typing, commands);
}

/// A button that never takes the keyboard, which belongs to the game.
pub(super) fn button<'a>(label: impl egui::IntoAtoms<'a>) -> egui::Button<'a> {
    egui::Button::new(label).sense(egui::Sense::CLICK)
}
