//! The score, and the buttons that are not part of a stroke.

use cueframe_game_logic::Side;
use cueframe_physics::Model;
use egui::{Align, Align2, FontId, Layout, Margin, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::{button, theme};
use crate::desktop::command::{CameraCommand, Command, Vantage};
use crate::desktop::scenery::ball_colour;
use crate::desktop::state::State;
use crate::desktop::text;

const VANTAGES: [(Vantage, &str, &str); 3] = [
    (Vantage::BehindCue, "Cue", "Behind the cue (1)"),
    (Vantage::Overhead, "Top", "Overhead (2, or hold V)"),
    (Vantage::Free, "Free", "Free camera (3)"),
];

pub(super) fn show(ui: &mut Ui, state: &State, commands: &mut Vec<Command>) {
    let panel = egui::Panel::top("top bar").frame(theme::panel_frame(Margin::symmetric(14, 7)));
    panel.resizable(false).exact_size(50.0).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            Side::BOTH.into_iter().for_each(|side| score(ui, state, side));
            if let Some(goal) = state.game.rules().winning_score() {
                ui.label(RichText::new(format!(" first to {goal}")).color(theme::QUIET));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons(ui, state, commands));
        });
    });
}

/// The shooter's card has a border.
fn score(ui: &mut Ui, state: &State, side: Side) {
    let position = state.game.state();
    let card = ui.allocate_exact_size(vec2(128.0, 34.0), Sense::hover()).0;
    let (edge, ink) = if position.shooter == side {
        (Stroke::new(1.5, theme::ACCENT), theme::TEXT)
    } else {
        (Stroke::NONE, theme::QUIET)
    };
    let painter = ui.painter();
    painter.rect(card, 7.0, theme::WELL, edge, StrokeKind::Inside);
    let ball = theme::colour(ball_colour(position.kinds[side.index()]));
    painter.circle_filled(card.left_center() + vec2(18.0, 0.0), 8.0, ball);
    let name = text::side(side);
    painter.text(
        card.left_center() + vec2(34.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(15.0),
        ink,
    );
    let points = position.scores[side.index()];
    painter.text(
        card.right_center() - vec2(12.0, 0.0),
        Align2::RIGHT_CENTER,
        points,
        FontId::proportional(23.0),
        theme::TEXT,
    );
}

/// From right to left.
fn buttons(ui: &mut Ui, state: &State, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut offer = |ui: &mut Ui, label: &str, tip: &str, selected: bool, command: Command| {
        if ui.add(button(label).selected(selected)).on_hover_text(tip).clicked() {
            commands.push(command);
        }
    };
    offer(ui, "Help", "Rules and controls (F1)", false, Command::ToggleHelp);
    offer(
        ui,
        "Debug",
        "Vectors, events and slow motion (F3)",
        state.overlay,
        Command::ToggleOverlay,
    );
    offer(ui, "New game", "Start again (F2)", false, Command::NewGame);
    ui.add_space(14.0);
    for &model in Model::ALL.iter().rev() {
        let (initial, rest) = model.name().split_at(1);
        let label = initial.to_uppercase() + rest;
        offer(
            ui,
            &label,
            "The physics model (F4)",
            state.model() == model,
            Command::UseModel(model),
        );
    }
    ui.add_space(14.0);
    for (vantage, label, tip) in VANTAGES.into_iter().rev() {
        offer(
            ui,
            label,
            tip,
            state.rig.vantage == vantage,
            Command::Camera(CameraCommand::Use(vantage)),
        );
    }
}
