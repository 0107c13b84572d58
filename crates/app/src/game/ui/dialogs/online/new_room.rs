//! What a room is to be played under, and on which server.

use cueframe_formats::online::ServerAddress;
use egui::{Id, RichText, TextEdit, Ui, vec2};

use crate::game::command::GameSetup;
use crate::game::state::{OnlineCommand, OnlinePage, RoomForm};
use crate::game::ui::{Hud, theme};

/// The shot clocks on offer, in seconds.
const CLOCKS: [u32; 7] = [15, 20, 30, 45, 60, 120, 300];

impl Hud<'_> {
    pub(super) fn new_room(&mut self, ui: &mut Ui) {
        self.online_tabs(ui, OnlinePage::NewRoom);
        self.game_and_terms(ui, Self::room_terms);
    }

    fn room_terms(&mut self, ui: &mut Ui, setup: &mut GameSetup) {
        let online = &self.state.online;
        let mut form = online.form.clone();
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.label(RichText::new(self.words.game_summary(setup.house.game())).size(15.0));
        // A page has a server to begin with, so few of its players need to look at that.
        if online.page.is_none() {
            self.server_field(ui, &mut form.server);
        }
        self.heading(ui, "online-terms");
        self.labelled_row(ui, self.words.get("online-name"), Self::own_name);
        self.labelled_row(ui, self.words.get("online-hints"), |hud, ui| {
            let id = if form.allows_hints { "online-hints-on" } else { "online-hints-off" };
            form.allows_hints =
                hud.on_or_off(ui, "online-hints", hud.words.get(id), form.allows_hints);
        });
        self.labelled_row(ui, self.words.get("online-clock"), |hud, ui| {
            hud.shot_clock(ui, &mut form)
        });
        self.labelled_row(ui, self.words.get("new-game-error"), |hud, ui| {
            hud.error_steps(ui, "online", &mut form.error);
        });
        self.table_and_rules(ui, setup);
        if online.page.is_some() {
            self.server_field(ui, &mut form.server);
        }
        if form != online.form {
            self.send(OnlineCommand::SetForm(form));
        }
    }

    pub(super) fn own_name(&mut self, ui: &mut Ui) {
        let old = &self.state.online.seats.name;
        let mut name = old.clone();
        self.name_field(ui, "online", &mut name);
        // Names that differ only in letter case are equal, yet the spelling must be kept.
        if name.as_ref().map(|it| it.as_str()) != old.as_ref().map(|it| it.as_str()) {
            self.send(OnlineCommand::SetName(name));
        }
    }

    fn shot_clock(&mut self, ui: &mut Ui, form: &mut RoomForm) {
        let clocks: Vec<Option<u32>> = [None].into_iter().chain(CLOCKS.map(Some)).collect();
        let step = self.less_or_more(ui, "online-clock");
        let index = clocks.iter().position(|&clock| clock == form.clock).unwrap_or(0);
        form.clock = *clocks.get(index.saturating_add_signed(step as isize)).unwrap_or(&form.clock);
        ui.label(match form.clock {
            Some(seconds) => {
                self.words.with("online-seconds", &[("seconds", &seconds.to_string())])
            }
            None => self.words.get("online-clock-none"),
        });
    }

    fn server_field(&mut self, ui: &mut Ui, server: &mut Option<ServerAddress>) {
        self.heading(ui, "online-server");
        let key = Id::unique("online-server");
        // What is being typed stays, whether or not it is an address yet.
        let is_typed = server.is_none() || ui.memory(|memory| memory.has_focus(key));
        let typed = ui.data(|data| data.get_temp(key)).filter(|_| is_typed);
        let settled = || server.as_ref().map_or("", ServerAddress::as_str).to_owned();
        let mut text: String = typed.unwrap_or_else(settled);
        let field = TextEdit::singleline(&mut text).id(key).char_limit(500);
        let field = field.hint_text(self.words.get("online-server-example"));
        let field = field.desired_width(ui.available_width().min(420.0) - 24.0);
        if self.control(ui, "online-server", field.margin(self.text_margin())).changed() {
            *server = ServerAddress::new(&text);
        }
        ui.data_mut(|data| data.insert_temp(key, text));
        if self.state.online.seats.server.is_none() {
            self.text(
                ui,
                "online-server-about",
                theme::note(self.words.get("online-server-about")),
            );
        }
    }
}
