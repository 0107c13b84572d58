//! The page that goes from a photo to the shot. It takes the whole window, in place of the table.

mod answer;
mod check;
mod choose;
mod lens;
mod paint;
mod picture;

use cueframe_formats::settings::Slot;
use cueframe_game_logic::BallKind;
use egui::{Align, Button, CentralPanel, Label, Layout, Margin, Panel, Rect, RichText, Ui, vec2};

use super::icons::Icon;
use super::sheet::STRIP;
use super::{Hud, theme};
use crate::game::command::{Command, Correction, Dialog, PhotoCommand, PhotoStep};
use crate::game::screen::Screen;
use crate::game::state::{BallOn, Photo, PhotoBar};

/// The sheet under an upright photo takes what the photo leaves, between these heights in points.
const SHEET: (f32, f32) = (206.0, 380.0);
/// The words of a page with no picture are at most this many points wide.
const COLUMN: f32 = 600.0;
/// Except on a phone, they are at most this many points high: for a mouse, and for a finger.
const PAGE: [f32; 2] = [380.0, 500.0];

impl Hud<'_> {
    /// Takes all of `ui`. Returns where the picture is, if it is shown.
    pub(crate) fn photo_page(&mut self, ui: &mut Ui, photo: &Photo) -> Option<Rect> {
        let bar = self.state.photo_bar();
        self.photo_top_bar(ui, photo, bar.is_some() || photo.step == PhotoStep::Choose);
        if let Some(bar) = bar {
            column(ui, self.state.screen, |ui| self.photo_barred(ui, photo, bar));
            return None;
        }
        if photo.step == PhotoStep::Choose {
            column(ui, self.state.screen, |ui| self.choose_photo(ui, photo));
            return None;
        }
        // The height is the same at every step, so that the picture holds still under a finger.
        let [least, greatest] = photo.framing.bounds;
        let shape = greatest - least;
        let needed = ui.available_width() * (shape.y / shape.x) as f32 + 8.0 * lens::MARGIN;
        let height = (ui.available_height() - needed).clamp(SHEET.0, SHEET.1);
        self.sheet(ui, "photo", height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            match photo.selected_ball() {
                _ if photo.step == PhotoStep::Answer => self.photo_answer(ui, photo),
                Some(ball) => self.name_ball(ui, photo, ball),
                None => self.check_photo(ui, photo),
            }
        });
        let area = ui.available_rect_before_wrap();
        self.photo_picture(ui, area, photo);
        Some(area)
    }

    fn photo_top_bar(&mut self, ui: &mut Ui, photo: &Photo, is_plain: bool) {
        let panel = Panel::top("photo bar").frame(theme::panel_frame(Margin::symmetric(6, 4)));
        panel.resizable(false).exact_size(STRIP + 1.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.close_button(ui, "photo-close", Command::ToggleDialog(Dialog::Photo));
                if !is_plain {
                    self.photo_tools(ui, photo);
                } else if photo.picture.is_some() && self.state.photo_bar().is_none() {
                    let back = PhotoCommand::GoTo(PhotoStep::Check);
                    self.main_button(ui, "photo-done", vec2(88.0, theme::TARGET), back);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if is_plain {
                        ui.add_space(6.0);
                        let title = RichText::new(self.words.get("dialog-photo")).size(17.0);
                        ui.add(Label::new(title).truncate());
                    } else {
                        self.photo_setting(ui, photo);
                    }
                });
            });
        });
    }

    /// The buttons are added from right to left.
    fn photo_tools(&mut self, ui: &mut Ui, photo: &Photo) {
        if self.icon_button(ui, "photo-another", Icon::Camera) {
            self.send(PhotoCommand::GoTo(PhotoStep::Choose));
        }
        if photo.step == PhotoStep::Answer {
            let button = Button::new(self.words.get("photo-correct"));
            if self
                .control(ui, "photo-correct", button.min_size(vec2(72.0, theme::TARGET)))
                .clicked()
            {
                self.send(PhotoCommand::GoTo(PhotoStep::Check));
            }
            return;
        }
        let redo = ("tool-redo", Icon::Redo, photo.can_redo(), Correction::Redo);
        let undo = ("tool-undo", Icon::Undo, photo.can_undo(), Correction::Undo);
        let tools = [redo, undo].into_iter().skip(usize::from(super::is_narrow(ui)));
        for (id, icon, is_enabled, correction) in tools {
            if ui.add_enabled_ui(is_enabled, |ui| self.icon_button(ui, id, icon)).inner {
                self.send(correction);
            }
        }
    }

    /// The game and the table, on a button that leads to choosing others.
    fn photo_setting(&mut self, ui: &mut Ui, photo: &Photo) {
        let rack = &photo.draft.rack;
        let game = rack.game_kind().map(|game| self.words.game(game)).unwrap_or_default();
        let label = format!("{game} · {}  ▼", self.words.table(rack.setup()));
        let button = Button::new(label).truncate().min_size(vec2(theme::TARGET, theme::TARGET));
        if self.control(ui, "photo-setting", button).clicked() {
            self.send(PhotoCommand::GoTo(PhotoStep::Choose));
        }
    }

    fn photo_barred(&mut self, ui: &mut Ui, photo: &Photo, bar: PhotoBar) {
        ui.label(RichText::new(self.words.photo_status(self.state, photo)).size(15.0));
        if bar == PhotoBar::RatedGame {
            let size = vec2(220.0, theme::TARGET);
            self.main_button(ui, "photo-to-practice", size, Command::UseSlot(Slot::Practice));
        }
    }

    /// Fills the rest of `ui` with a `body` that scrolls, over a `foot` that runs right to left.
    fn with_foot(
        &mut self,
        ui: &mut Ui,
        id: &str,
        body: impl FnOnce(&mut Self, &mut Ui),
        foot: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let height = ui.available_height() - theme::TARGET - ui.spacing().item_spacing.y - 2.0;
        ui.allocate_ui(vec2(ui.available_width(), height.max(1.0)), |ui| {
            self.sheet_body(ui, id, |hud, ui| {
                ui.add_space(4.0);
                hud.photo_notice(ui);
                body(hud, ui);
            });
        });
        let row = vec2(ui.available_width(), theme::TARGET);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| foot(self, ui));
    }

    fn photo_notice(&self, ui: &mut Ui) {
        if let Some(notice) = &self.state.panels.notice {
            let ink = if notice.is_error { theme::WARNING } else { theme::ACCENT };
            ui.label(RichText::new(&notice.text).color(ink));
        }
    }

    /// A bar that is filled by `part`, and a button that stops the work. It has no animation,
    /// whose frames would slow the work on a phone.
    fn photo_progress(&mut self, ui: &mut Ui, part: f32) {
        // The button keeps away from where the main one was a moment ago.
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            self.button(ui, "photo-stop", PhotoCommand::Stop);
            let bar = egui::ProgressBar::new(part).fill(theme::ACCENT).desired_height(6.0);
            ui.add(bar.desired_width((ui.available_width() - 4.0).max(1.0)));
        });
    }

    fn ball_on(&mut self, ui: &mut Ui, photo: &Photo) {
        let draft = &photo.draft;
        let choices = BallOn::choices(&draft.rack);
        if choices.len() < 2 {
            return;
        }
        let has_red = draft.balls.iter().any(|it| it.kind == BallKind::Red);
        ui.horizontal_wrapped(|ui| {
            for &choice in choices {
                let name = match (choice, draft.fit.is_ok_and(|fit| fit.is_unnumbered)) {
                    (BallOn::Red, _) if !has_red => "lowest",
                    (BallOn::Solids, true) => "reds",
                    (BallOn::Stripes, true) => "yellows",
                    _ => choice.name(),
                };
                let id = format!("photo-on-{name}");
                let is_on = choice == draft.ball_on;
                if self.labelled(ui, &id, self.words.get(&id), is_on) && !is_on {
                    self.send(PhotoCommand::UseBallOn(choice));
                }
            }
        });
    }
}

/// Fills `ui`, with `contents` down its middle.
fn column(ui: &mut Ui, screen: Screen, contents: impl FnOnce(&mut Ui)) {
    let frame = theme::panel_frame(Margin::symmetric(12, 8));
    CentralPanel::default().frame(frame).show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let spare = (room.width() - COLUMN).max(0.0);
        // On a large screen, the buttons at the foot stay near the words.
        let height =
            if screen.is_phone { room.height() } else { PAGE[usize::from(screen.is_compact())] };
        let column = room.shrink2(vec2(spare, (room.height() - height).max(0.0)) / 2.0);
        contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(column)));
    });
}
