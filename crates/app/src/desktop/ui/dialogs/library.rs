//! The positions, replays and tables that the player has saved.

use egui::{Button, Id, ScrollArea, Ui, vec2};

use crate::desktop::command::FileCommand;
use crate::desktop::ui::{Hud, theme};
use crate::keep::{Entry, Shelf};

/// In points.
const ROW: f32 = 26.0;

impl Hud<'_> {
    pub(super) fn library(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.button(ui, "file-open", FileCommand::Browse);
            let (path, entered) = self.text_field(ui, "library-path", ui.available_width() - 24.0);
            // A file manager copies a path in quotes.
            let path = path.trim().trim_matches(['"', '\'']);
            if entered && !path.is_empty() {
                self.send(FileCommand::Open(path.into()));
            }
        });
        let library = &self.state.library;
        ui.columns(library.len().max(1), |columns| {
            for (ui, (shelf, entries)) in columns.iter_mut().zip(library) {
                ui.vertical(|ui| self.shelf(ui, *shelf, entries));
            }
        });
    }

    fn shelf(&mut self, ui: &mut Ui, shelf: Shelf, entries: &[Entry]) {
        let id = match shelf {
            Shelf::Positions => "library-positions",
            Shelf::Replays => "library-replays",
            Shelf::Tables => "library-tables",
        };
        self.heading(ui, id);
        ui.horizontal(|ui| {
            let (name, entered) =
                self.text_field(ui, &format!("{id}-name"), (ui.available_width() - 84.0).max(1.0));
            if self.labelled(ui, &format!("{id}-save"), self.words.get("library-save"), false)
                || entered
            {
                self.send(FileCommand::Shelve(shelf, name));
            }
        });
        if entries.is_empty() {
            ui.label(theme::aside(self.words.get(&format!("{id}-empty"))));
        }
        ScrollArea::vertical().id_salt(id).show_rows(ui, ROW, entries.len(), |ui, rows| {
            for index in rows {
                ui.horizontal(|ui| self.entry(ui, &format!("{id}-{}", index + 1), &entries[index]));
            }
        });
    }

    /// Deleting takes a second press, since it cannot be undone.
    fn entry(&mut self, ui: &mut Ui, id: &str, entry: &Entry) {
        let key = Id::unique("doomed");
        let is_doomed = ui.data(|data| data.get_temp(key)) == Some(entry.path.clone());
        let width = (ui.available_width() - if is_doomed { 88.0 } else { 48.0 }).max(1.0);
        let button = Button::new(&*entry.name).right_text("").truncate();
        if self.control(ui, id, |ui: &mut Ui| ui.add_sized(vec2(width, ROW), button)).clicked() {
            self.send(FileCommand::Open(entry.path.clone()));
        }
        let label = self.words.get(if is_doomed { "library-delete" } else { "drawer-close" });
        let response =
            self.control(ui, &format!("{id}-delete"), Button::new(label).selected(is_doomed));
        if response.clicked() && !is_doomed {
            ui.data_mut(|data| data.insert_temp(key, entry.path.clone()));
        } else if is_doomed && (response.clicked() || response.clicked_elsewhere()) {
            ui.data_mut(|data| data.remove::<std::path::PathBuf>(key));
            if response.clicked() {
                self.send(FileCommand::Discard(entry.clone()));
            }
        }
    }
}
