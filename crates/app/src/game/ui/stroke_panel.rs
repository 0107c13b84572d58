//! The stroke's five numbers, each to drag or type, and the button that plays it.

use cueframe_formats::online::Proposal;
use cueframe_physics::Model;
use egui::{Color32, Margin, Ui, Vec2, vec2};

use super::widgets::Number;
use super::{Focus, Hud, dials, theme};
use crate::game::aim::{Aim, Facing};
use crate::game::command::{AimCommand, Command};
use crate::game::look::ball_colour;
use crate::game::screen::Swipe;
use crate::game::state::Phase;

/// The height of the panel along the bottom, in points.
pub(super) const HEIGHT: f32 = dials::SIZE + 22.0;
/// The width of everything but the power slider and the gaps between groups, in points.
const FIXED_WIDTH: f32 = 750.0;
/// The size of the button that shoots, in points.
const ACTION: Vec2 = vec2(112.0, 62.0);

impl Hud<'_> {
    pub(super) fn stroke_panel(&mut self, ui: &mut Ui) {
        let state = self.state;
        let (aim, ball) = self.shown_aim();
        let panel =
            egui::Panel::bottom("stroke").frame(theme::panel_frame(Margin::symmetric(14, 10)));
        panel.resizable(false).exact_size(HEIGHT).show(ui, |ui| {
            let slider = ((ui.available_width() - FIXED_WIDTH) * 0.65).clamp(130.0, 320.0);
            let spare = (ui.available_width() - FIXED_WIDTH - slider).max(0.0);
            let gap = (spare / 4.0).min(44.0);
            ui.horizontal_top(|ui| {
                ui.add_space((spare - 4.0 * gap) / 2.0);
                ui.add_enabled_ui(state.phase.is_stroke(), |ui| {
                    self.offer_focus(Focus::Numbers);
                    self.direction(ui, aim, ball);
                    ui.add_space(gap);
                    self.tip(ui, aim, ball);
                    ui.add_space(gap);
                    self.elevation(ui, aim, ball);
                    ui.add_space(gap);
                    self.column(ui, "stroke-power", |hud, ui| hud.power(ui, aim, slider));
                });
                ui.add_space(gap);
                ui.vertical(|ui| {
                    ui.add_space(14.0);
                    self.next_action(ui);
                });
            });
        });
    }

    /// The stroke to show, and the colour of its ball.
    pub(super) fn shown_aim(&self) -> (Aim, Color32) {
        let state = self.state;
        let position = state.position();
        let asked = state.charged_aim();
        // The panel shows the cue's true elevation, and the computer's stroke on its turn.
        let played = state.stroke().map_or(asked, Aim::of);
        let mut aim = if state.phase.is_stroke() { asked } else { played };
        aim.elevation = played.elevation;
        (aim, theme::colour(ball_colour(position.state().kinds[position.cue_ball()])))
    }

    fn direction(&mut self, ui: &mut Ui, aim: Aim, ball: Color32) {
        self.thickness_dial(ui, aim, ball);
        self.column(ui, "stroke-aim", |hud, ui| {
            hud.aim_number(ui, aim);
            if hud.state.phase.playback().is_none() {
                let none = || hud.words.get("stroke-no-ball");
                ui.label(theme::note(hud.thickness(aim.azimuth).unwrap_or_else(none)));
            }
        });
    }

    fn facing(&self, azimuth: f64) -> Option<Facing> {
        let state = self.state;
        state.phase.playback().is_none().then(|| state.view.queries.facing(azimuth))?
    }

    /// How much of a ball a stroke at `azimuth` degrees covers, if it covers any.
    pub(super) fn thickness(&self, azimuth: f64) -> Option<String> {
        let eighths = (1.0 - self.facing(azimuth)?.offset.abs()) * 8.0;
        let figure = format!("{eighths:.1}");
        (eighths > 0.0).then(|| self.words.with("stroke-thickness", &[("eighths", &figure)]))
    }

    pub(super) fn thickness_dial(&mut self, ui: &mut Ui, aim: Aim, ball: Color32) {
        let kinds = &self.state.position().state().kinds;
        let faced = self.facing(aim.azimuth).map(|it| (kinds[it.ball], it.offset));
        let offset = self.dial(ui, "dial-thickness", |ui| dials::thickness(ui, ball, faced));
        offset.into_iter().for_each(|offset| self.send(AimCommand::SetOffset(offset)));
    }

    pub(super) fn aim_number(&mut self, ui: &mut Ui, aim: Aim) {
        self.set(ui, "stroke-aim", Number::new(aim.azimuth, 2, "°"), AimCommand::SetAzimuth);
    }

    fn tip(&mut self, ui: &mut Ui, aim: Aim, ball: Color32) {
        self.tip_dial(ui, aim, ball, dials::SIZE);
        let title = if self.miscues() { "stroke-miscue" } else { "stroke-spin" };
        self.column(ui, title, |hud, ui| hud.tip_numbers(ui, aim));
    }

    pub(super) fn miscues(&self) -> bool {
        let can_slip = self.state.position().setup().params().model() != Model::Simple;
        can_slip && self.state.stroke().is_some_and(|stroke| stroke.tip().miscues())
    }

    pub(super) fn tip_dial(&mut self, ui: &mut Ui, aim: Aim, ball: Color32, size: f32) {
        let asked = self.dial(ui, "dial-tip", |ui| dials::tip(ui, aim.tip, ball, size));
        asked.into_iter().for_each(|tip| self.send(AimCommand::SetTip(tip)));
    }

    pub(super) fn tip_numbers(&mut self, ui: &mut Ui, Aim { tip, .. }: Aim) {
        let [side, height] = ["stroke-side", "stroke-height"].map(|id| self.words.get(id) + " ");
        let figure = Number::new(tip.x, 2, "").after(&side);
        self.set(ui, "stroke-side", figure, |side| AimCommand::SetTip(tip.with_x(side)));
        let figure = Number::new(tip.y, 2, "").after(&height);
        self.set(ui, "stroke-height", figure, |height| AimCommand::SetTip(tip.with_y(height)));
    }

    fn elevation(&mut self, ui: &mut Ui, aim: Aim, ball: Color32) {
        self.elevation_dial(ui, aim, ball, dials::SIZE);
        self.column(ui, "stroke-elevation", |hud, ui| {
            hud.elevation_number(ui, aim);
            if ui.is_enabled() && aim.elevation > hud.state.current.aim.elevation + 0.05 {
                ui.label(theme::note(hud.words.get("stroke-lifted")));
            }
        });
    }

    pub(super) fn elevation_dial(&mut self, ui: &mut Ui, aim: Aim, ball: Color32, size: f32) {
        let dial = |ui: &mut Ui| dials::elevation(ui, aim.elevation, ball, size);
        let asked = self.dial(ui, "dial-elevation", dial);
        asked.into_iter().for_each(|degrees| self.send(AimCommand::SetElevation(degrees)));
    }

    pub(super) fn elevation_number(&mut self, ui: &mut Ui, aim: Aim) {
        let figure = Number::new(aim.elevation, 1, "°");
        self.set(ui, "stroke-elevation", figure, AimCommand::SetElevation);
    }

    pub(super) fn power(&mut self, ui: &mut Ui, Aim { speed, .. }: Aim, width: f32) {
        ui.horizontal(|ui| {
            self.set(ui, "stroke-power", Number::new(speed, 2, " m/s"), AimCommand::SetSpeed);
            let lengths = self.words.lengths(self.state.position().setup(), speed);
            ui.label(theme::note(lengths.unwrap_or_default()));
        });
        let asked = self.dial(ui, "dial-power", |ui| dials::power(ui, speed, width));
        let screen = self.state.screen;
        // As on any slider, a finger that is scrolling the sheet sets nothing.
        let (is_down, moved) = ui.input(|input| (input.pointer.any_down(), input.pointer.delta()));
        match (asked, screen.swipe) {
            (Some(_), Some(Swipe::UpOrDown)) if screen.is_touch => {
                ui.scroll_with_delta(vec2(0.0, moved.y))
            }
            (Some(_), None) if screen.is_touch && is_down => {}
            (Some(speed), _) => self.send(AimCommand::SetSpeed(speed)),
            (None, _) => {}
        }
    }

    fn next_action(&mut self, ui: &mut Ui) {
        let (id, is_enabled) = self.action();
        ui.add_enabled_ui(is_enabled, |ui| self.main_button(ui, id, ACTION, Command::Confirm));
    }

    /// The id of what the main button does now, and whether it can.
    pub(super) fn action(&self) -> (&'static str, bool) {
        match &self.state.phase {
            Phase::Stroke(_) if self.state.phase.carried().is_some() => ("action-put-down", true),
            Phase::Stroke(_) if self.state.position().is_cue_ball_moving() => ("action-run", true),
            Phase::Stroke(_) => ("action-shoot", true),
            Phase::Choice { .. } => ("action-shoot", false),
            Phase::Shot(_) | Phase::Computer | Phase::Review(_) => ("action-skip", true),
            Phase::LessonOver if self.state.has_solved_puzzle() => ("action-next-puzzle", true),
            Phase::LessonOver => ("action-retry", true),
            Phase::Online(_) => ("action-waiting", false),
            Phase::GameOver if self.state.may_propose(Proposal::Rematch) => {
                ("action-rematch", true)
            }
            Phase::GameOver if self.state.is_online() && !self.state.may_go_on() => {
                ("action-waiting", false)
            }
            Phase::GameOver if self.state.session().has_next_game() => ("action-next-game", true),
            Phase::GameOver => ("action-new-game", true),
        }
    }

    /// The numbers beside a picture.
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
        let seen = shown.response.rect.intersect(ui.clip_rect());
        self.controls.extend(seen.is_positive().then(|| (id.to_owned(), seen)));
        shown.inner
    }

    fn set(&mut self, ui: &mut Ui, id: &str, figure: Number, command: impl Fn(f64) -> AimCommand) {
        self.number(ui, id, figure).into_iter().for_each(|number| self.send(command(number)));
    }
}
