//! The scoreboard, and the ways to everything that is not at the table.

mod referee;

use cueframe_formats::settings::Slot;
use cueframe_game_logic::{BallKind, Family, Game, Side};
use egui::{Align, Align2, FontId, Layout, Margin, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::icons::Icon;
use super::sheet::STRIP;
use super::{Focus, Hud, theme};
use crate::game::command::{Command, Dialog, FileCommand};
use crate::game::screen::Form;
use crate::game::state::OnlineCommand;

/// The scores keep this many points of the compact bar from the tools.
const SCORES: f32 = 420.0;
/// In a bar narrower than this, in points, the scores need the room of a long label.
const ROOMY: f32 = 1200.0;

/// The bar's buttons, from left to right. The compact layout has them in its menu.
pub(super) const PAGES: [(&str, Command); 5] = [
    ("share", Command::File(FileCommand::Share)),
    ("dialog-new-game", Command::ToggleDialog(Dialog::NewGame)),
    ("dialog-library", Command::ToggleDialog(Dialog::Library)),
    ("dialog-settings", Command::ToggleDialog(Dialog::Settings)),
    ("dialog-help", Command::ToggleDialog(Dialog::Help)),
];

impl Hud<'_> {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        if self.is_compact() {
            return self.compact_top_bar(ui);
        }
        let panel = egui::Panel::top("top bar").frame(theme::panel_frame(Margin::symmetric(10, 5)));
        panel.resizable(false).exact_size(56.0).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (id, slot) in [("slot-game", Slot::Game), ("slot-practice", Slot::Practice)] {
                    self.switch(ui, id, self.state.is_at(slot), Command::UseSlot(slot));
                }
                let is_tight = self.state.seats().is_some() && ui.max_rect().width() < ROOMY;
                let is_online = self.state.is_online();
                if self.labelled(ui, "online", self.online_label(is_tight), is_online) {
                    self.send(OnlineCommand::Show);
                }
                let label = self.words.get(if is_tight { "photo-open" } else { "dialog-photo" });
                if !is_online && self.labelled(ui, "dialog-photo", label, false) {
                    self.send(Command::ToggleDialog(Dialog::Photo));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    PAGES.into_iter().rev().for_each(|(id, command)| self.button(ui, id, command));
                    self.referee(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.headline(ui));
                });
            });
        });
    }

    /// The scores and the menu. On its side, a screen has room here for tools too.
    fn compact_top_bar(&mut self, ui: &mut Ui) {
        let panel = egui::Panel::top("top bar").frame(theme::panel_frame(Margin::symmetric(6, 4)));
        panel.resizable(false).show_separator_line(false).exact_size(STRIP).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.state.panels.drawer.is_none() && self.state.phase.review().is_none() {
                    self.offer_focus(Focus::Panel);
                }
                if self.icon_button(ui, "dialog-menu", Icon::Menu) {
                    self.send(Command::ToggleDialog(Dialog::Menu));
                }
                // In a game, the scores need the room.
                if self.state.seats().is_none() && self.icon_button(ui, "photo-open", Icon::Camera)
                {
                    self.send(Command::ToggleDialog(Dialog::Photo));
                }
                let tool = vec2(56.0, theme::TARGET);
                let room = if self.state.screen.form == Form::Sideways {
                    ui.available_width() - SCORES
                } else {
                    0.0
                };
                let count = ((room / (tool.x + 4.0)) as usize).min(6);
                let scores = ui.available_width() - count as f32 * (tool.x + 4.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.allocate_ui(vec2(scores.max(1.0), theme::TARGET), |ui| {
                        ui.set_min_width(ui.available_width());
                        self.headline(ui);
                    });
                    self.handiest_tools(ui, count, tool);
                });
            });
        });
    }

    fn headline(&self, ui: &mut Ui) {
        let state = self.state;
        let position = self.state.position();
        let Some(game) = position.game().filter(|_| state.seats().is_some()) else {
            let title = match (state.current.lesson, position.game_kind()) {
                (Some(lesson), _) if state.phase.review().is_none() => self.words.lesson(lesson),
                _ if state.shown_session().is_lag() => self.words.get("lag-title"),
                (_, Some(kind)) => self.words.game(kind),
                (_, None) => self.words.get("rules-none"),
            };
            if self.is_compact() {
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.add_space(4.0);
                    for line in [
                        RichText::new(title).size(17.0),
                        theme::note(self.words.table(position.setup())),
                    ] {
                        ui.add(egui::Label::new(line).truncate());
                    }
                });
                return;
            }
            ui.add_space(18.0);
            ui.label(RichText::new(title).size(18.0));
            ui.add_space(8.0);
            ui.label(theme::note(self.words.table(position.setup())));
            return;
        };
        let gaps = if self.is_compact() { 6.0 } else { 24.0 };
        let width = ((ui.available_width() - gaps) / 2.0).clamp(60.0, 320.0);
        ui.add_space(((ui.available_width() - 2.0 * width - 6.0) / 2.0).max(0.0));
        // A review rests on the end of a shot, which is where its score belongs.
        let ended = state.phase.playback().filter(|it| it.time >= it.played.shot.duration());
        let after = ended.and_then(|it| Some(game.at(it.played.verdict.as_ref()?.next.clone())));
        let game = after.as_ref().filter(|_| state.phase.review().is_some()).unwrap_or(game);
        let names = state.player_names();
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            self.card(ui, game, side, name, width);
        }
    }

    /// The shooter's card has a border, and a pointer beside the name.
    fn card(&self, ui: &mut Ui, game: &Game, side: Side, name: String, width: f32) {
        let card = ui.allocate_exact_size(vec2(width, 44.0), Sense::hover()).0;
        let state = game.state();
        let standing = &game.scoreboard().sides[side.index()];
        let is_up = state.winner.unwrap_or(state.shooter) == side;
        let edge = if is_up { Stroke::new(1.5, theme::ACCENT) } else { Stroke::NONE };
        let painter = ui.painter_at(card);
        painter.rect(card, 7.0, theme::WELL, edge, StrokeKind::Inside);
        let absence = self.presence(&painter, card.right_top() + vec2(-7.0, 7.0), side);
        let score = standing.owed.unwrap_or(standing.score);
        let font = FontId::proportional(27.0);
        let place = card.right_center() - vec2(12.0, 0.0);
        let score = painter.text(place, Align2::RIGHT_CENTER, score, font, theme::TEXT);

        let painter = ui.painter_at(card.with_max_x(score.left() - 6.0));
        let (name, ink) =
            if is_up { (format!("▶ {name}"), theme::TEXT) } else { (name, theme::QUIET) };
        let in_match = self.words.match_line(self.state.shown_session(), game.state(), side);
        let parts = [absence.unwrap_or_default(), in_match, self.words.standing(game, side)];
        let line = parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · ");
        let place = card.left_top() + vec2(11.0, if line.is_empty() { 22.0 } else { 14.0 });
        let name = painter.text(place, Align2::LEFT_CENTER, name, FontId::proportional(15.0), ink);
        let place = card.left_top() + vec2(11.0, 33.0);
        painter.text(place, Align2::LEFT_CENTER, line, FontId::proportional(11.5), theme::QUIET);

        let balls = match game.kind().map(|kind| kind.family()) {
            Some(Family::Carom) => vec![[BallKind::White, BallKind::Yellow][side.index()]],
            _ if standing.group.is_some() || is_up => standing.balls_left.clone(),
            _ => Vec::new(),
        };
        let room = painter.clip_rect().right() - name.right() - 16.0;
        let step = (room / balls.len().max(1) as f32).clamp(4.0, 18.0);
        for (index, kind) in balls.into_iter().enumerate() {
            let centre = name.right_center() + vec2(15.0 + step * index as f32, 0.0);
            theme::ball_icon(&painter, centre, (step / 2.0 - 0.5).min(8.0), kind);
        }
    }
}
