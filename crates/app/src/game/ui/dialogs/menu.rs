//! The compact layout's way to everything that has no room beside the table.

use cueframe_formats::settings::Slot;
use egui::{Button, Ui, vec2};

use crate::game::command::{Command, Dialog};
use crate::game::state::OnlineCommand;
use crate::game::ui::top_bar::PAGES;
use crate::game::ui::{Hud, is_narrow, theme};

/// The height of a tool, in points.
const TOOL: f32 = 56.0;

impl Hud<'_> {
    pub(super) fn menu(&mut self, ui: &mut Ui) {
        let first = self.commands.len();
        if !self.referee_page(ui) {
            self.menu_items(ui);
        }
        // The menu stays open only for what is stepped through.
        let stays = |command: &Command| matches!(command, Command::NextAid | Command::Camera(_));
        if !self.commands[first..].iter().all(stays) {
            self.commands.insert(first, Command::Cancel);
        }
    }

    fn menu_items(&mut self, ui: &mut Ui) {
        let gap = ui.spacing().item_spacing.x;
        let width = ui.available_width();
        let part = |count: u8| ((width + gap) / f32::from(count) - gap - 0.5).max(theme::TARGET);
        let [places, tools, buttons] = if is_narrow(ui) { [2, 5, 3] } else { [4, 10, 4] };
        ui.horizontal_wrapped(|ui| {
            let slots = [("slot-game", Slot::Game), ("slot-practice", Slot::Practice)];
            let slots = slots.map(|(id, it)| (id, self.state.is_at(it), Command::UseSlot(it)));
            let online = ("online", self.state.is_online(), OnlineCommand::Show.into());
            let photo = ("dialog-photo", false, Command::ToggleDialog(Dialog::Photo));
            for (id, is_on, command) in slots.into_iter().chain([online, photo]) {
                let label =
                    if id == "online" { self.online_label(false) } else { self.words.get(id) };
                let button = Button::new(label).selected(is_on);
                let button = |ui: &mut Ui| ui.add_sized([part(places), theme::TARGET], button);
                if self.control(ui, id, button).clicked() {
                    self.send(command);
                }
            }
        });
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| self.handiest_tools(ui, usize::MAX, vec2(part(tools), TOOL)));
        ui.add_space(4.0);
        let size = vec2(part(buttons), theme::TARGET);
        let mut items = Vec::from(PAGES);
        items.insert(3, ("dialog-history", Command::ToggleDialog(Dialog::History)));
        ui.horizontal_wrapped(|ui| {
            for (id, command) in items {
                let button = Button::new(self.words.get(id));
                if self.control(ui, id, |ui: &mut Ui| ui.add_sized(size, button)).clicked() {
                    self.send(command);
                }
            }
            self.referee_button(ui, size);
        });
    }
}
