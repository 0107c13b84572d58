//! What an online table shows beside the game: notes to answer, the shot clock and who is there.

use cueframe_formats::settings::Slot;
use cueframe_game_logic::Side;
use egui::{Align2, Color32, Painter, Pos2, Rect, RichText, Stroke, Ui, vec2};

use super::captions::plate;
use super::{Hud, theme};
use crate::game::command::{Command, Dialog, ReviewCommand};
use crate::game::state::{OnlineCommand, OnlineNote, OnlinePage, Phase};

const CONNECTED: Color32 = Color32::from_rgb(96, 208, 128);
/// The shot clock warns for its last this many seconds.
const LAST_SECONDS: u32 = 10;
/// The width of the shot clock and the count of watchers, in points.
const MARKS: f32 = 70.0;

impl Hud<'_> {
    /// The label of the way to online play, which is marked while a game there waits for the player.
    pub(super) fn online_label(&self, is_short: bool) -> String {
        let state = self.state;
        let label = self.words.get(if is_short { "online-short" } else { "online" });
        if state.is_awaited_online() { format!("● {label}") } else { label }
    }

    /// The contents of the card over the table.
    pub(super) fn online_card(&mut self, ui: &mut Ui, note: OnlineNote) {
        let state = self.state;
        let (id, ink) = match note {
            OnlineNote::Trouble(_) => ("online-trouble", theme::WARNING),
            OnlineNote::Proposal(..) => ("online-proposal", theme::TEXT),
            OnlineNote::Alone => ("online-alone", theme::TEXT),
            OnlineNote::Over => ("online-over", theme::TEXT),
        };
        let say = |hud: &mut Self, ui: &mut Ui| {
            let text = RichText::new(hud.words.online_note(state).unwrap_or_default());
            let label = ui.label(text.size(if hud.is_compact() { 14.0 } else { 15.0 }).color(ink));
            hud.controls.push((id.to_owned(), label.rect));
        };
        let buttons = |hud: &mut Self, ui: &mut Ui| match note {
            OnlineNote::Trouble(trouble) => {
                if let Some(room) = &state.online.room {
                    hud.button(ui, "online-retry", OnlineCommand::Resume(room.address.clone()));
                }
                if trouble.is_final() {
                    hud.button(ui, "online-leave", Command::UseSlot(Slot::Game));
                }
            }
            OnlineNote::Proposal(what, side) if state.own_side() == Some(side) => {
                hud.button(ui, "online-withdraw", OnlineCommand::Decline(what));
            }
            OnlineNote::Proposal(what, _) => {
                hud.switch(ui, "online-accept", true, OnlineCommand::Accept(what));
                hud.button(ui, "online-decline", OnlineCommand::Decline(what));
            }
            OnlineNote::Alone => {
                let links = Command::ToggleDialog(Dialog::Online(OnlinePage::Links));
                hud.switch(ui, "online-invite", true, links);
            }
            OnlineNote::Over => {
                hud.button(ui, "online-review", ReviewCommand::Toggle);
                hud.button(ui, "online-leave", Command::UseSlot(Slot::Game));
            }
        };
        // One button leaves room for the words beside it, even on a phone.
        let has_one_button = match note {
            OnlineNote::Trouble(trouble) => !trouble.is_final(),
            OnlineNote::Proposal(_, side) => state.own_side() == Some(side),
            OnlineNote::Alone => true,
            OnlineNote::Over => false,
        };
        self.card_contents(ui, has_one_button, say, buttons);
    }

    /// How many points the status leaves free on its right for the [marks](Self::online_marks).
    pub(super) fn room_for_marks(&self) -> f32 {
        let view = self.state.online_view().filter(|_| self.state.is_online());
        let has_marks = view.is_some_and(|it| it.options.clock.is_some() || it.status.watchers > 0);
        if has_marks { MARKS } else { 0.0 }
    }

    /// The shot clock and the count of watchers, at the top right of `area`.
    pub(super) fn online_marks(&mut self, painter: &Painter, area: Rect) {
        let state = self.state;
        let Some(view) = state.online_view().filter(|_| state.is_online()) else { return };
        let size = if self.is_compact() { 17.0 } else { 20.0 };
        let mut corner = area.right_top() + vec2(-3.0, 3.0);
        let mut mark = |id: &str, text| {
            let place = plate(painter, text, area.width(), Align2::RIGHT_TOP, corner);
            corner = place.right_bottom() + vec2(0.0, 2.0);
            self.controls.push((id.to_owned(), place));
        };
        if let Some(left) = state.shot_clock() {
            let is_short = left <= LAST_SECONDS && !matches!(state.phase, Phase::GameOver);
            let ink = if is_short { theme::WARNING } else { theme::TEXT };
            mark("online-clock-left", (format!("{}:{:02}", left / 60, left % 60), size, ink));
        }
        if view.status.watchers > 0 {
            let count = view.status.watchers.to_string();
            let text = state.words.with("online-watchers", &[("count", &count)]);
            mark("online-watchers", (text, 0.6 * size, theme::TEXT));
        }
    }

    /// A dot that is full while the player of `side` is connected. Returns the word for one who is not.
    pub(super) fn presence(&self, painter: &Painter, centre: Pos2, side: Side) -> Option<String> {
        if self.state.is_connected(side)? {
            painter.circle_filled(centre, 3.5, CONNECTED);
            return None;
        }
        painter.circle_stroke(centre, 3.0, Stroke::new(1.2, theme::QUIET));
        let is_taken = self.state.online_view()?.status.seats[side.index()].is_taken;
        Some(self.words.get(match is_taken {
            _ if self.state.own_side() == Some(side) => "online-offline",
            true => "online-away",
            false => "online-not-come",
        }))
    }
}
