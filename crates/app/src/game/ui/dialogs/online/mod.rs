//! The pages of online play: a new room, the player's games, a room's links, and what can be said.

mod games;
mod links;
mod new_room;
mod qr_code;

use cueframe_formats::online::Remark;
use egui::{Button, Ui, vec2};

use crate::game::command::{Command, Dialog};
use crate::game::state::{OnlineCommand, OnlinePage};
use crate::game::ui::{Hud, is_narrow, theme};

/// The id of a dialog's title, its size on a desk in points, and what draws it.
type Layout<'a> = (&'static str, [f32; 2], fn(&mut Hud<'a>, &mut Ui));

impl<'a> Hud<'a> {
    pub(super) fn online_page(page: OnlinePage) -> Layout<'a> {
        match page {
            OnlinePage::NewRoom => ("online", [760.0, 540.0], Self::new_room),
            OnlinePage::Games => ("online-games", [640.0, 400.0], Self::online_games),
            OnlinePage::Links => ("online-links-title", [640.0, 330.0], Self::room_links),
            OnlinePage::Remarks => ("online-say-title", [540.0, 150.0], Self::remarks),
        }
    }

    /// The ways between a new room and the player's games.
    fn online_tabs(&mut self, ui: &mut Ui, shown: OnlinePage) {
        ui.horizontal_wrapped(|ui| {
            for (id, page) in
                [("online-tab-new", OnlinePage::NewRoom), ("online-tab-games", OnlinePage::Games)]
            {
                if self.labelled(ui, id, self.words.get(id), page == shown) && page != shown {
                    self.send(Command::ToggleDialog(Dialog::Online(page)));
                }
            }
        });
        ui.separator();
    }

    fn remarks(&mut self, ui: &mut Ui) {
        let gap = ui.spacing().item_spacing.x;
        let columns = if is_narrow(ui) { 2.0 } else { 3.0 };
        let size = vec2((ui.available_width() + gap) / columns - gap - 0.5, theme::TARGET);
        ui.horizontal_wrapped(|ui| {
            for &remark in Remark::ALL {
                let button = Button::new(self.words.remark(remark));
                let button = |ui: &mut Ui| ui.add_sized(size, button);
                if self.control(ui, &format!("remark-{}", remark.name()), button).clicked() {
                    self.send(OnlineCommand::Say(remark));
                }
            }
        });
    }
}
