//! The card over the table that says what comes next: in the first shot, after a lag, and online.

use cueframe_formats::settings::Slot;
use cueframe_game_logic::{Family, GameKind};
use egui::{Align2, Area, Id, Margin, Order, Rect, RichText, Ui, vec2};

use super::{Hud, theme};
use crate::game::command::Command;
use crate::game::state::{FIRST_SPEED, LeadStep, Phase};

/// The card is at most this many points wide.
const WIDTH: f32 = 330.0;
/// In the compact layout it is at most this wide, with its buttons beside its words if they fit.
const WIDE: f32 = 640.0;
/// It stands this many points above the foot of the table, clear of the guide.
const RISE: f32 = 44.0;

impl Hud<'_> {
    /// Returns the part of `area` that it has taken.
    pub(super) fn next_steps(&mut self, ui: &Ui, area: Rect) -> Option<Rect> {
        let session = self.state.session();
        let has_won_lag = matches!(self.state.phase, Phase::GameOver)
            && session.is_lag()
            && self.state.is_own_turn(session.position());
        let step = self.state.lead_step();
        let note = self.state.online_note();
        if step.is_none() && note.is_none() && !has_won_lag {
            return None;
        }
        let card = Area::new(Id::unique("next steps")).order(Order::Middle).fade_in(false);
        let (rise, margin, width) = match self.is_compact() {
            true => (4.0, 8, (area.width() - 34.0).min(WIDE)),
            false => (RISE, 12, WIDTH.min(area.width() - 42.0)),
        };
        let corner = area.left_bottom() + vec2(8.0, -rise);
        let shown = card.pivot(Align2::LEFT_BOTTOM).fixed_pos(corner).show(ui.ctx(), |ui| {
            let frame = theme::panel_frame(Margin::same(margin)).corner_radius(9.0);
            frame.stroke((1.0, theme::ACCENT)).show(ui, |ui| {
                ui.set_width(width.max(120.0));
                match (step, note) {
                    (Some(step), _) => self.lead(ui, step),
                    (None, Some(note)) => self.online_card(ui, note),
                    (None, None) => self.lag_choice(ui),
                }
            });
        });
        Some(shown.response.rect)
    }

    fn lag_choice(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            self.switch(ui, "lag-take-break", true, Command::Confirm);
            self.button(ui, "lag-give-break", Command::GiveBreak);
        });
    }

    fn lead(&mut self, ui: &mut Ui, step: LeadStep) {
        let family = self.state.position().game_kind().map(GameKind::family);
        let (number, id) = match step {
            LeadStep::Aim if family == Some(Family::Carom) => (Some("1"), "lead-aim-carom"),
            LeadStep::Aim => (Some("1"), "lead-aim-pot"),
            LeadStep::Power => (Some("2"), "lead-power"),
            LeadStep::Shoot => (Some("3"), "lead-shoot"),
            LeadStep::Played { has_scored: true } => (None, "lead-scored"),
            LeadStep::Played { has_scored: false } => (None, "lead-missed"),
        };
        let say = |hud: &mut Self, ui: &mut Ui| {
            if let Some(number) = number {
                let title = hud.words.with("lead-step", &[("number", number), ("count", "3")]);
                ui.label(theme::title(&title).color(theme::ACCENT));
            }
            let text = hud.words.with(id, &[("speed", &FIRST_SPEED.to_string())]);
            let label =
                ui.label(RichText::new(text).size(if hud.is_compact() { 14.0 } else { 15.0 }));
            hud.controls.push((id.to_owned(), label.rect));
        };
        let buttons = |hud: &mut Self, ui: &mut Ui| {
            let to_game = Command::UseSlot(Slot::Game);
            if number.is_some() {
                return hud.button(ui, "lead-skip", to_game);
            }
            hud.switch(ui, "lead-play", true, to_game);
            hud.button(ui, "lead-again", Command::Retry);
        };
        self.card_contents(ui, false, say, buttons);
    }

    /// The buttons stand under the words, or beside them if the card is wide or `is_brief`.
    pub(super) fn card_contents(
        &mut self,
        ui: &mut Ui,
        is_brief: bool,
        say: impl FnOnce(&mut Self, &mut Ui),
        buttons: impl FnOnce(&mut Self, &mut Ui),
    ) {
        if ui.available_width() <= 1.3 * WIDTH && !is_brief {
            say(self, ui);
            ui.horizontal_wrapped(|ui| buttons(self, ui));
            return;
        }
        let row = vec2(ui.available_width(), theme::TARGET);
        ui.allocate_ui_with_layout(row, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            buttons(self, ui);
            ui.vertical(|ui| say(self, ui));
        });
    }
}
