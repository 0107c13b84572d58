//! The stroke's five numbers, each to drag or type, and the button that plays it.

use cueframe_physics::Model;
use egui::{Color32, Margin, Ui, vec2};

use super::widgets::Figure;
use super::{Focus, Hud, dials, theme};
use crate::desktop::aim::Aim;
use crate::desktop::command::{AimCommand, Command};
use crate::desktop::look::ball_colour;
use crate::desktop::state::Awaiting;

/// The height of the panel along the bottom, in points.
pub(super) const HEIGHT: f32 = dials::SIZE + 22.0;
/// The width of everything but the power slider and the gaps between groups, in points.
const FIXED_WIDTH: f32 = 750.0;

impl Hud<'_> {
    pub(super) fn stroke_panel(&mut self, ui: &mut Ui) {
        let (state, position) = (self.state, self.state.position());
        let asked = state.charged_aim();
        // With the cue's true elevation, and the computer's stroke on its turn.
        let played = state.stroke().map_or(asked, Aim::of);
        let mut aim = if state.awaiting() == Awaiting::Stroke { asked } else { played };
        aim.elevation = played.elevation;
        let ball = theme::colour(ball_colour(position.state().kinds[position.cue_ball()]));
        let panel =
            egui::Panel::bottom("stroke").frame(theme::panel_frame(Margin::symmetric(14, 10)));
        panel.resizable(false).exact_size(HEIGHT).show(ui, |ui| {
            let slider = ((ui.available_width() - FIXED_WIDTH) * 0.65).clamp(130.0, 320.0);
            let spare = (ui.available_width() - FIXED_WIDTH - slider).max(0.0);
            let gap = (spare / 4.0).min(44.0);
            ui.horizontal_top(|ui| {
                ui.add_space((spare - 4.0 * gap) / 2.0);
                ui.add_enabled_ui(state.awaiting() == Awaiting::Stroke, |ui| {
                    self.offer_focus(Focus::Numbers);
                    self.direction(ui, aim, ball);
                    ui.add_space(gap);
                    self.tip(ui, aim, ball);
                    ui.add_space(gap);
                    self.elevation(ui, aim, ball);
                    ui.add_space(gap);
                    self.power(ui, aim, slider);
                });
                ui.add_space(gap);
                ui.vertical(|ui| self.next_action(ui));
            });
        });
    }

    fn direction(&mut self, ui: &mut Ui, aim: Aim, ball: Color32) {
        let state = self.state;
        let facing = state.playback.is_none().then(|| state.sight.facing(aim.azimuth)).flatten();
        let faced = facing.map(|it| (state.position().state().kinds[it.ball], it.offset));
        let offset = self.dial(ui, "dial-thickness", |ui| dials::thickness(ui, ball, faced));
        offset.into_iter().for_each(|offset| self.send(AimCommand::SetOffset(offset)));
        self.column(ui, "stroke-aim", |hud, ui| {
            hud.set(ui, "stroke-aim", Figure::new(aim.azimuth, 2, "°"), AimCommand::SetAzimuth);
            let covered = facing.map_or(0.0, |facing| 1.0 - facing.offset.abs());
            let (id, eighths) =
                (if covered > 0.0 { "stroke-thickness" } else { "stroke-no-ball" }, covered * 8.0);
            if state.playback.is_none() {
                ui.label(theme::aside(
                    hud.words.with(id, &[("eighths", &format!("{eighths:.1}"))]),
                ));
            }
        });
    }

    fn tip(&mut self, ui: &mut Ui, Aim { tip, .. }: Aim, ball: Color32) {
        let asked = self.dial(ui, "dial-tip", |ui| dials::tip(ui, tip, ball));
        asked.into_iter().for_each(|tip| self.send(AimCommand::SetTip(tip)));
        let can_slip = self.state.position().venue().params().model() != Model::Simple;
        let slips = can_slip && self.state.stroke().is_some_and(|stroke| stroke.tip().miscues());
        self.column(ui, if slips { "stroke-miscue" } else { "stroke-spin" }, |hud, ui| {
            let [side, height] = ["stroke-side", "stroke-height"].map(|id| hud.words.get(id) + " ");
            let figure = Figure::new(tip.x, 2, "").after(&side);
            hud.set(ui, "stroke-side", figure, |side| AimCommand::SetTip(tip.with_x(side)));
            let figure = Figure::new(tip.y, 2, "").after(&height);
            hud.set(ui, "stroke-height", figure, |height| AimCommand::SetTip(tip.with_y(height)));
        });
    }

    fn elevation(&mut self, ui: &mut Ui, Aim { elevation, .. }: Aim, ball: Color32) {
        let asked = self.dial(ui, "dial-elevation", |ui| dials::elevation(ui, elevation, ball));
        asked.into_iter().for_each(|degrees| self.send(AimCommand::SetElevation(degrees)));
        self.column(ui, "stroke-elevation", |hud, ui| {
            hud.set(
                ui,
                "stroke-elevation",
                Figure::new(elevation, 1, "°"),
                AimCommand::SetElevation,
            );
            if ui.is_enabled() && elevation > hud.state.now.aim.elevation + 0.05 {
                ui.label(theme::aside(hud.words.get("stroke-lifted")));
            }
        });
    }

    fn power(&mut self, ui: &mut Ui, Aim { speed, .. }: Aim, width: f32) {
        self.column(ui, "stroke-power", |hud, ui| {
            hud.set(ui, "stroke-power", Figure::new(speed, 2, " m/s"), AimCommand::SetSpeed);
            let asked = hud.dial(ui, "dial-power", |ui| dials::power(ui, speed, width));
            asked.into_iter().for_each(|speed| hud.send(AimCommand::SetSpeed(speed)));
        });
    }

    fn next_action(&mut self, ui: &mut Ui) {
        let (id, is_enabled) = match self.state.awaiting() {
            Awaiting::Stroke if self.state.carried.is_some() => ("action-put-down", true),
            Awaiting::Stroke if self.state.position().is_under_way() => ("action-run", true),
            Awaiting::Stroke => ("action-shoot", true),
            Awaiting::Choice => ("action-shoot", false),
            Awaiting::Balls | Awaiting::Computer | Awaiting::Viewer => ("action-skip", true),
            Awaiting::Retry => ("action-retry", true),
            Awaiting::NewGame => ("action-new-game", true),
        };
        ui.add_space(14.0);
        ui.add_enabled_ui(is_enabled, |ui| {
            self.main_button(ui, id, vec2(112.0, 62.0), Command::Confirm)
        });
    }

    fn column(&mut self, ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Self, &mut Ui)) {
        ui.add_space(4.0);
        ui.vertical(|ui| {
            let ink = if title == "stroke-miscue" { theme::WARNING } else { theme::QUIET };
            ui.add_space(2.0);
            ui.label(theme::title(&self.words.get(title)).color(ink));
            contents(self, ui);
        });
    }

    fn dial<T>(&mut self, ui: &mut Ui, id: &str, dial: impl FnOnce(&mut Ui) -> T) -> T {
        let shown = ui.scope(dial);
        self.controls.push((id.to_owned(), shown.response.rect));
        shown.inner
    }

    fn set(&mut self, ui: &mut Ui, id: &str, figure: Figure, command: impl Fn(f64) -> AimCommand) {
        self.number(ui, id, figure).into_iter().for_each(|number| self.send(command(number)));
    }
}
