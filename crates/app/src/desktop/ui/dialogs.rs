//! The help page, and the question asked before a game is abandoned.

use egui::{Context, Grid, Id, Margin, Modal, RichText, ScrollArea, Ui};

use super::{button, theme};
use crate::desktop::command::Command;
use crate::desktop::state::{Dialog, State};

const RULES: &str = "Touch both reds with your own ball to score a point and play again. Touching the other \
    player's ball, or sending any ball off the table, is a foul: no point, and the turn passes.";

/// Action, mouse, keys.
const CONTROLS: [[&str; 3]; 13] = [
    [
        "Aim",
        "Drag the table; click a ball, a point or the plan",
        "Left, Right; Tab for the next red",
    ],
    ["Thickness", "Drag the table", "[ and ] move an eighth of a ball"],
    ["Tip", "Drag on the ball's face", "W A S D; X centres"],
    ["Elevation", "Drag the side view", "Up, Down"],
    ["Power", "Wheel, or the slider", "Q, E"],
    ["Exact numbers", "Click one and type", "T, then Tab between them"],
    ["Finer", "Hold Shift", "Hold Shift"],
    ["Shoot", "Shoot", "Enter; or hold Space and release"],
    ["View", "Cue, Top, Free", "1, 2, 3; hold V to peek from above"],
    ["Orbit", "Right-drag; middle-drag pans", "I J K L"],
    ["Zoom", "Ctrl and wheel", "- and ="],
    ["Game", "New game; Simple, Realistic", "F2; F4"],
    ["Debug overlay", "Debug", "F3; F5 pause, F6 step, F7 event, < > speed"],
];

pub(in crate::desktop) fn dialog(context: &Context, state: &State, commands: &mut Vec<Command>) {
    let Some(dialog) = state.dialog else { return };
    let frame = theme::panel_frame(Margin::same(22)).corner_radius(12.0).stroke((1.0, theme::WELL));
    let shown =
        Modal::new(Id::unique(dialog as u8)).frame(frame).show(context, |ui| match dialog {
            Dialog::Help => help(ui),
            Dialog::AbandonGame => abandon_game(ui),
        });
    commands.extend(shown.inner.or(shown.backdrop_response.clicked().then_some(Command::Cancel)));
}

fn help(ui: &mut Ui) -> Option<Command> {
    let screen = ui.ctx().content_rect().size();
    ui.set_width((screen.x - 70.0).clamp(100.0, 760.0));
    ui.heading("Four-ball");
    let room = (screen.y - 150.0).max(60.0);
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.label(RULES);
        ui.add_space(8.0);
        Grid::new("controls").spacing([26.0, 4.0]).min_row_height(19.0).show(ui, |ui| {
            for title in ["", "Mouse", "Keys"] {
                ui.label(theme::title(title));
            }
            ui.end_row();
            for [action, mouse, keys] in CONTROLS {
                ui.label(RichText::new(action).color(theme::ACCENT));
                ui.label(mouse);
                ui.label(keys);
                ui.end_row();
            }
        });
    });
    ui.add_space(8.0);
    ui.add(button("Close (Esc)")).clicked().then_some(Command::Cancel)
}

fn abandon_game(ui: &mut Ui) -> Option<Command> {
    ui.heading("Abandon this game?");
    ui.add_space(10.0);
    let answers = [("New game (Enter)", Command::Confirm), ("Keep playing (Esc)", Command::Cancel)];
    let row = ui.horizontal(|ui| {
        answers.map(|(label, answer)| ui.add(button(label)).clicked().then_some(answer))
    });
    row.inner.into_iter().flatten().next()
}
