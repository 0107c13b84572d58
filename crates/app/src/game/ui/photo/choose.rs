//! Saying which game and table it is, and getting a picture of it.

use cueframe_game_logic::{GameKind, family_of};
use cueframe_physics::Preset;
use egui::{Button, RichText, Ui, vec2};

use crate::game::command::{PhotoCommand, TableChoice};
use crate::game::state::Photo;
use crate::game::ui::{Hud, theme};

impl Hud<'_> {
    pub(super) fn choose_photo(&mut self, ui: &mut Ui, photo: &Photo) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let body = |hud: &mut Self, ui: &mut Ui| {
            ui.label(RichText::new(hud.words.photo_status(hud.state, photo)).size(15.0));
            hud.heading(ui, "photo-game");
            ui.horizontal_wrapped(|ui| hud.photo_games(ui, photo));
            hud.heading(ui, "set-up-table");
            ui.horizontal_wrapped(|ui| hud.photo_tables(ui, photo));
            ui.add_space(6.0);
            for id in ["photo-advice", "photo-drop", "photo-private"] {
                ui.label(theme::note(hud.words.get(id)));
            }
            if photo.picture.is_some() {
                hud.button(ui, "photo-forget", PhotoCommand::Forget);
            }
        };
        self.with_foot(ui, "choose photo", body, |hud, ui| hud.photo_sources(ui, photo));
    }

    fn photo_games(&mut self, ui: &mut Ui, photo: &Photo) {
        for &game in GameKind::ALL {
            let is_on = photo.draft.rack.game_kind() == Some(game);
            if self.labelled(ui, &format!("kind-{}", game.name()), self.words.game(game), is_on)
                && !is_on
            {
                self.send(PhotoCommand::UseGame(game));
            }
        }
    }

    fn photo_tables(&mut self, ui: &mut Ui, photo: &Photo) {
        let rack = &photo.draft.rack;
        let own = self.state.library.own_table.as_ref();
        let is_own = own.is_some_and(|own| {
            own.params() == rack.setup().params()
                && own.spec.name == rack.setup().spec.name
                && own.spec.table() == rack.setup().spec.table()
        });
        let presets = Preset::ALL.iter().filter(|it| family_of(&it.table()) == rack.family());
        let presets = presets.map(|&preset| {
            let is_on = !is_own && rack.setup().spec.preset() == Some(preset);
            (preset.name(), TableChoice::Preset(preset), is_on)
        });
        for (name, choice, is_on) in presets.chain(own.map(|_| ("own", TableChoice::Own, is_own))) {
            let id = format!("table-{name}");
            if self.labelled(ui, &id, self.words.get(&id), is_on) && !is_on {
                self.send(PhotoCommand::UseTable(choice));
            }
        }
    }

    /// The buttons are added from right to left.
    fn photo_sources(&mut self, ui: &mut Ui, photo: &Photo) {
        if self.state.is_opening_photo() {
            return self.photo_progress(ui, 0.2);
        }
        let size = vec2((ui.available_width() / 2.0 - 3.0).clamp(1.0, 200.0), theme::TARGET);
        let sources = [("photo-take", true), ("photo-browse", false)];
        let sources = sources.into_iter().skip(usize::from(!self.state.has_camera));
        for (index, (id, by_camera)) in sources.enumerate() {
            let browse = PhotoCommand::Browse { by_camera };
            if index == 0 && photo.picture.is_none() {
                self.main_button(ui, id, size, browse);
                continue;
            }
            let button = Button::new(self.words.get(id));
            if self.control(ui, id, |ui: &mut Ui| ui.add_sized(size, button)).clicked() {
                self.send(browse);
            }
        }
    }
}
