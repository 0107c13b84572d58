//! The stroke's five numbers, each to drag or type, and the button that plays it.

use cueframe_physics::Model;
use egui::{Color32, DragValue, Margin, RichText, Ui, vec2};

use super::{button, dials, theme};
use crate::desktop::aim::Aim;
use crate::desktop::command::{AimCommand, Command};
use crate::desktop::scenery::ball_colour;
use crate::desktop::state::{Phase, State};

const FIELD: egui::Vec2 = vec2(84.0, 26.0);
/// The width of everything but the power slider and the gaps between groups, in points.
const FIXED_WIDTH: f32 = 596.0;

pub(super) fn show(ui: &mut Ui, state: &State, start_typing: bool, commands: &mut Vec<Command>) {
    let panel = egui::Panel::bottom("stroke").frame(theme::panel_frame(Margin::symmetric(14, 10)));
    panel.resizable(false).exact_size(dials::SIZE + 22.0).show(ui, |ui| {
        let slider = ((ui.available_width() - FIXED_WIDTH) * 0.55).clamp(130.0, 320.0);
        let spare = (ui.available_width() - FIXED_WIDTH - slider).max(0.0);
        let gap = (spare / 4.0).min(44.0);
        let aim = state.charged_aim();
        let position = state.game.state();
        let mut controls = Controls {
            aim,
            lifted: state.stroke().map_or(aim.elevation, |stroke| stroke.elevation().to_degrees()),
            miscues: state.model() != Model::Simple
                && state.stroke().is_some_and(|stroke| stroke.tip().miscues()),
            ball: theme::colour(ball_colour(position.kinds[position.shooter.index()])),
            start_typing,
            changes: Vec::new(),
        };
        ui.horizontal_top(|ui| {
            ui.add_space((spare - 4.0 * gap) / 2.0);
            ui.add_enabled_ui(matches!(state.phase, Phase::Aiming { .. }), |ui| {
                controls.direction(ui);
                ui.add_space(gap);
                controls.tip(ui);
                ui.add_space(gap);
                controls.elevation(ui);
                ui.add_space(gap);
                controls.power(ui, slider);
            });
            ui.add_space(gap);
            commands.extend(controls.changes.into_iter().map(Command::Aim));
            commands.extend(main_button(ui, state));
        });
    });
}

struct Controls {
    aim: Aim,
    /// The elevation that the cue really has, in degrees.
    lifted: f64,
    miscues: bool,
    ball: Color32,
    /// The next number shown takes the keyboard.
    start_typing: bool,
    changes: Vec<AimCommand>,
}

impl Controls {
    fn direction(&mut self, ui: &mut Ui) {
        column(ui, "Aim", |ui| {
            self.number(ui, ["", "°"], self.aim.azimuth, 2, AimCommand::SetAzimuth);
            if ui.add_sized(FIELD, button("Next red")).on_hover_text("Tab").clicked() {
                self.changes.push(AimCommand::NextTarget);
            }
        });
    }

    fn tip(&mut self, ui: &mut Ui) {
        let tip = self.aim.tip;
        self.changes.extend(dials::tip(ui, tip, self.ball).map(AimCommand::SetTip));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.label(if self.miscues {
                theme::title("Miscue!").color(theme::WARNING)
            } else {
                theme::title("Tip")
            });
            self.number(ui, ["side ", ""], tip.x, 2, |side| AimCommand::SetTip(tip.with_x(side)));
            self.number(ui, ["up ", ""], tip.y, 2, |height| AimCommand::SetTip(tip.with_y(height)));
        });
    }

    fn elevation(&mut self, ui: &mut Ui) {
        self.changes
            .extend(dials::elevation(ui, self.lifted, self.ball).map(AimCommand::SetElevation));
        ui.add_space(4.0);
        column(ui, "Elevation", |ui| {
            self.number(ui, ["", "°"], self.lifted, 1, AimCommand::SetElevation);
            if self.lifted > self.aim.elevation + 0.05 {
                ui.label(RichText::new("lifted to clear").small().color(theme::QUIET))
                    .on_hover_text("Any lower, and the cue would touch the rail or a ball");
            }
        });
    }

    fn power(&mut self, ui: &mut Ui, width: f32) {
        column(ui, "Power", |ui| {
            self.number(ui, ["", " m/s"], self.aim.speed, 2, AimCommand::SetSpeed);
            self.changes.extend(dials::power(ui, self.aim.speed, width).map(AimCommand::SetSpeed));
        });
    }

    /// A number to drag or type. A point of drag changes its last decimal by one.
    fn number(
        &mut self,
        ui: &mut Ui,
        [prefix, suffix]: [&str; 2],
        value: f64,
        decimals: usize,
        set: impl Fn(f64) -> AimCommand,
    ) {
        // Rounded first, so that passing through a field does not round the stroke.
        let scale = 10_f64.powi(decimals as i32);
        let shown = (value * scale).round() / scale + 0.0;
        let mut edited = shown;
        let field = DragValue::new(&mut edited)
            .speed(1.0 / scale)
            .fixed_decimals(decimals)
            .update_while_editing(false);
        ui.add_sized(FIELD, |ui: &mut Ui| {
            // Before the field is shown, so that it selects its text as it does after Tab.
            if std::mem::take(&mut self.start_typing) && ui.is_enabled() {
                let id = ui.next_auto_id();
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            ui.add(field.prefix(prefix).suffix(suffix))
        });
        if edited != shown {
            self.changes.push(set(edited));
        }
    }
}

fn column(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.add_space(4.0);
        ui.label(theme::title(title));
        contents(ui);
    });
}

fn main_button(ui: &mut Ui, state: &State) -> Option<Command> {
    let (label, fill, ink) = match state.phase {
        Phase::Aiming { .. } => ("Shoot", theme::ACCENT, Color32::BLACK),
        Phase::Playing(_) => ("Skip", theme::WELL, theme::TEXT),
        Phase::Over => ("New game", theme::ACCENT, Color32::BLACK),
    };
    let button = button(RichText::new(label).size(19.0).color(ink)).fill(fill).corner_radius(9.0);
    let clicked = ui.vertical(|ui| {
        ui.add_space(14.0);
        ui.add_sized([112.0, 62.0], button).clicked()
    });
    clicked.inner.then_some(Command::Confirm)
}
