//! The overlay's side panel: the clock, the numbers behind the arrows, and the shot's events.

use std::time::Duration;

use egui::{Color32, Margin, RichText, ScrollArea, Ui};
use glam::DVec3;

use super::{CONTACT, SPIN, VELOCITY, cue_axes};
use crate::desktop::command::{ClockCommand, Command};
use crate::desktop::playback::Playback;
use crate::desktop::state::{Phase, State};
use crate::desktop::text;
use crate::desktop::ui::{button, theme};

/// The height of a line of figures, in points.
const ROW: f32 = 14.0;

pub(in crate::desktop) fn panel(
    ui: &mut Ui,
    state: &State,
    frame_time: Duration,
    commands: &mut Vec<Command>,
) {
    let panel = egui::Panel::right("overlay").frame(theme::panel_frame(Margin::symmetric(12, 8)));
    panel.resizable(false).exact_size(316.0).show(ui, |ui| {
        ScrollArea::vertical().id_salt("all").auto_shrink(false).show(ui, |ui| {
            clock(ui, state, commands);
            ui.spacing_mut().item_spacing.y = 0.0;
            let time = if let Phase::Playing(playback) = &state.phase {
                playback.time.max(0.0)
            } else {
                0.0
            };
            let milliseconds = frame_time.as_secs_f64() * 1e3;
            line(ui, format!("t {time:.3} s    frame time {milliseconds:.1} ms"), theme::TEXT);
            cue_frame(ui, state);
            balls(ui, state);
            if let Some(playback) = state.playback() {
                events(ui, state, playback);
            }
        });
    });
}

fn clock(ui: &mut Ui, state: &State, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut offer = |ui: &mut Ui, label: &str, tip: &str, selected: bool, command| {
            if ui.add(button(label).selected(selected)).on_hover_text(tip).clicked() {
                commands.push(Command::Clock(command));
            }
        };
        offer(ui, "Pause", "Hold the clock (F5)", state.clock.paused, ClockCommand::TogglePause);
        offer(ui, "Step", "Forward 10 ms (F6)", false, ClockCommand::Step);
        offer(ui, "Event", "Forward to the next event (F7)", false, ClockCommand::NextEvent);
        ui.add_space(6.0);
        offer(ui, "<", "Slower (comma)", false, ClockCommand::Slower);
        offer(ui, ">", "Faster (full stop)", false, ClockCommand::Faster);
        ui.label(match state.clock.halvings {
            0 => " 1×".to_owned(),
            halvings => format!(" 1/{}×", 1 << halvings),
        });
    });
}

fn cue_frame(ui: &mut Ui, state: &State) {
    let Some(stroke) = state.stroke() else { return };
    heading(ui, "Cue frame");
    for (name, axis, colour) in cue_axes(stroke) {
        vector(ui, name, axis, 3, "", colour);
    }
    vector(ui, "contact", stroke.contact_direction(), 3, "radii", CONTACT);
}

fn balls(ui: &mut Ui, state: &State) {
    heading(ui, "Balls");
    for (index, ball) in state.balls.iter().enumerate() {
        line(
            ui,
            format!("{:<8} {}", text::ball_name(state, index), text::motion(ball.motion)),
            theme::TEXT,
        );
        vector(ui, "velocity", ball.state.velocity, 3, "m/s", VELOCITY);
        vector(ui, "spin", ball.state.spin, 1, "rad/s", SPIN);
    }
}

/// Events still to come are dim. The list follows the clock unless the pointer is on it.
fn events(ui: &mut Ui, state: &State, playback: &Playback) {
    let count = playback.shot.events().len();
    heading(ui, &format!("Events ({count})"));
    let height = ui.available_height().max(5.0 * ROW);
    let mut list = ScrollArea::vertical().id_salt("events").auto_shrink(false).max_height(height);
    if !ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
        let past = playback.shot.events().take_while(|event| event.time() <= playback.time).count();
        list = list.vertical_scroll_offset(
            (past as f32 * ROW - height * 0.6).clamp(0.0, (count as f32 * ROW - height).max(0.0)),
        );
    }
    list.show_rows(ui, ROW, count, |ui, rows| {
        for event in playback.shot.events().skip(rows.start).take(rows.len()) {
            let names: Vec<String> = event
                .changes()
                .iter()
                .map(|change| text::ball_name(state, change.ball()))
                .collect();
            let ink = if event.time() <= playback.time {
                theme::TEXT
            } else {
                theme::QUIET.gamma_multiply(0.7)
            };
            line(
                ui,
                format!("{:>7.3}  {:<9} {}", event.time(), event.kind().name(), names.join(", ")),
                ink,
            );
        }
    });
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(theme::title(title));
    ui.add_space(2.0);
}

fn vector(ui: &mut Ui, name: &str, value: DVec3, decimals: usize, unit: &str, colour: [u8; 3]) {
    // Rounded first, so that a speck below zero does not print as -0.000.
    let scale = 10_f64.powi(decimals as i32);
    let [x, y, z] = ((value * scale).round() / scale + 0.0).to_array();
    line(
        ui,
        format!(" {name:<8}{x:>8.decimals$}{y:>8.decimals$}{z:>8.decimals$} {unit}"),
        theme::colour(colour),
    );
}

fn line(ui: &mut Ui, words: String, ink: Color32) {
    ui.add(
        egui::Label::new(RichText::new(words).monospace().color(ink).line_height(Some(ROW)))
            .extend(),
    );
}
