//! The pages that open over the table.

mod help;
mod history;
mod library;
mod menu;
mod new_game;
mod online;
mod parts;
mod settings;
mod welcome;

use egui::{Align, Align2, CornerRadius, Id, Key, Layout, Margin, Modal, RichText, ScrollArea, Ui};

use super::{Hud, is_narrow, theme};
use crate::game::command::{Command, Dialog};
use crate::game::screen::Form;
use crate::game::state::OnlinePage;

const NEW_ROOM: Dialog = Dialog::Online(OnlinePage::NewRoom);

impl Hud<'_> {
    pub(crate) fn dialog(&mut self, ui: &Ui) {
        let context = ui.ctx();
        let Some(dialog) = self.state.panels.dialog else { return };
        let (title, size, contents): (_, [f32; 2], fn(&mut Self, &mut Ui)) = match dialog {
            Dialog::Help => ("dialog-help", [880.0, 560.0], Self::help),
            Dialog::NewGame => ("dialog-new-game", [760.0, 540.0], Self::new_game),
            Dialog::Library => ("dialog-library", [960.0, 480.0], Self::library),
            Dialog::History => ("dialog-history", [760.0, 480.0], Self::history),
            Dialog::Online(page) => Self::online_page(page),
            Dialog::Welcome => ("dialog-welcome", [620.0, 260.0], Self::welcome),
            Dialog::Settings => ("dialog-settings", [640.0, 340.0], Self::settings),
            Dialog::Menu => ("dialog-menu", [640.0, 280.0], Self::menu),
            Dialog::Photo => return,
        };
        self.controls.clear();
        let modal = Modal::new(Id::unique(title));
        let shown = if self.is_compact() {
            let (modal, size) = self.as_sheet(modal, ui, dialog, size.into());
            modal.show(context, |ui| {
                ui.set_width(size.x);
                ui.set_height(size.y);
                self.dialog_sheet(ui, dialog, title, contents);
            })
        } else {
            let size =
                egui::Vec2::from(size).min(context.content_rect().size() - egui::vec2(70.0, 140.0));
            let frame = theme::panel_frame(Margin::same(20)).corner_radius(12.0);
            modal.frame(frame.stroke((1.0, theme::WELL))).show(context, |ui| {
                ui.set_width(size.x);
                ui.heading(self.words.get(title));
                self.scrolled(ui, size.y.max(60.0), contents);
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.footer(ui, dialog);
                        let from_left = Layout::left_to_right(Align::Center);
                        ui.with_layout(from_left, |ui| self.remark(ui, dialog));
                    });
                });
            })
        };
        if shown.backdrop_response.clicked() {
            self.send(Command::Cancel);
        }
    }

    /// Stands a dialog on the foot of the screen. Returns it with the size of its inside, in points.
    fn as_sheet(
        &self,
        modal: Modal,
        ui: &Ui,
        dialog: Dialog,
        usual: egui::Vec2,
    ) -> (Modal, egui::Vec2) {
        let room = ui.ctx().content_rect().size() - egui::vec2(24.0, 16.0);
        let height = match dialog {
            Dialog::Menu if is_narrow(ui) => 430.0,
            Dialog::Menu => 290.0,
            Dialog::Welcome if is_narrow(ui) => 540.0,
            Dialog::Welcome => 440.0,
            Dialog::Online(OnlinePage::Remarks) if is_narrow(ui) => 310.0,
            Dialog::Online(OnlinePage::Remarks) => 210.0,
            Dialog::Online(OnlinePage::Links) if is_narrow(ui) => 660.0,
            Dialog::Online(OnlinePage::Links) => 420.0,
            Dialog::Settings if !is_narrow(ui) => 560.0,
            Dialog::Settings
            | Dialog::Online(OnlinePage::NewRoom | OnlinePage::Games)
            | Dialog::Help
            | Dialog::NewGame
            | Dialog::Library
            | Dialog::Photo
            | Dialog::History => 860.0,
        };
        let size = egui::vec2(usual.x.max(760.0), height).min(room).max(egui::vec2(100.0, 60.0));
        let corners = CornerRadius { nw: 14, ne: 14, sw: 0, se: 0 };
        let frame = theme::panel_frame(Margin::symmetric(12, 8)).corner_radius(corners);
        let area = modal.area.anchor(Align2::CENTER_BOTTOM, egui::Vec2::ZERO);
        (
            Modal { area, ..modal }
                .frame(frame)
                .backdrop_color(egui::Color32::from_black_alpha(150)),
            size,
        )
    }

    /// The buttons are at the foot, under the thumb, unless the screen is too low for another row.
    fn dialog_sheet(
        &mut self,
        ui: &mut Ui,
        dialog: Dialog,
        title: &str,
        contents: fn(&mut Self, &mut Ui),
    ) {
        let has_main_button = matches!(dialog, Dialog::Welcome | Dialog::NewGame | NEW_ROOM);
        let has_foot = has_main_button && self.state.screen.form == Form::Upright;
        self.sheet_header(ui, RichText::new(self.words.get(title)), |hud, ui| {
            if !has_foot {
                hud.footer(ui, dialog);
            }
        });
        self.remark(ui, dialog);
        let foot = if has_foot { theme::TARGET + ui.spacing().item_spacing.y } else { 0.0 };
        self.scrolled(ui, (ui.available_height() - foot).max(1.0), contents);
        if has_foot {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.footer(ui, dialog));
            });
        }
    }

    fn scrolled(&mut self, ui: &mut Ui, height: f32, contents: fn(&mut Self, &mut Ui)) {
        let page = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        page.auto_shrink(false).show(ui, |ui| {
            contents(self, ui);
            // A page with few controls cannot be scrolled by moving the keyboard through them.
            let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
            let pages = presses(Key::PageUp) - presses(Key::PageDown);
            ui.scroll_with_delta(egui::vec2(0.0, 0.8 * height * pages));
        });
    }

    /// The buttons are added from right to left.
    fn footer(&mut self, ui: &mut Ui, dialog: Dialog) {
        let main = egui::vec2(130.0, 34.0);
        if dialog == Dialog::Welcome {
            self.main_button(ui, "welcome-start", main, Command::Confirm);
            return self.button(ui, "welcome-skip", Command::Cancel);
        }
        if dialog == Dialog::NewGame {
            self.main_button(ui, "new-game-start", main, Command::Confirm);
        }
        if dialog == NEW_ROOM {
            let size = egui::vec2(if self.state.screen.is_touch { main.x } else { 170.0 }, main.y);
            self.main_button(ui, "online-create", size, Command::Confirm);
        }
        self.button(ui, "dialog-close", Command::Cancel);
        if matches!(dialog, Dialog::NewGame | Dialog::Library) {
            self.button(ui, "dialog-history", Command::ToggleDialog(Dialog::History));
        }
    }

    /// Any notice, or else what the player should know before going on.
    fn remark(&self, ui: &mut Ui, dialog: Dialog) {
        let text = match &self.state.panels.notice {
            Some(it) => RichText::new(&it.text).color(if it.is_error {
                theme::WARNING
            } else {
                theme::ACCENT
            }),
            None if self.state.is_opening_room() => theme::note(self.words.get("online-creating")),
            None if dialog == Dialog::NewGame && self.state.would_forfeit() => {
                RichText::new(self.words.get("rated-forfeit")).color(theme::WARNING)
            }
            None if dialog == Dialog::NewGame && self.state.has_unfinished_game() => {
                theme::note(self.words.get("new-game-unfinished"))
            }
            None => return,
        };
        ui.add(egui::Label::new(text.size(12.5)).wrap());
    }
}
