//! The rooms in which the player has a seat, and the way into another by its link.

use cueframe_formats::online::RoomLink;
use cueframe_formats::session::seats::{HeldSeat, RoomAddress, Standing};
use egui::{Align, Id, Label, Layout, RichText, Ui};

use crate::game::state::{OnlineCommand, OnlinePage};
use crate::game::ui::icons::Icon;
use crate::game::ui::{Hud, theme};

/// The room that the button beside the link's field needs, in points.
const JOIN: f32 = 110.0;

impl Hud<'_> {
    pub(super) fn online_games(&mut self, ui: &mut Ui) {
        self.online_tabs(ui, OnlinePage::Games);
        let mut seats: Vec<&HeldSeat> = self.state.online.seats.held.iter().rev().collect();
        seats.sort_by_key(|seat| !seat.standing.is_in_progress());
        if seats.is_empty() {
            ui.label(theme::note(self.words.get("online-no-games")));
        }
        for (index, seat) in seats.into_iter().enumerate() {
            self.seat_row(ui, &format!("online-game-{}", index + 1), seat);
            ui.separator();
        }
        self.heading(ui, "online-join-title");
        ui.horizontal(|ui| {
            let (text, is_entered) =
                self.text_field(ui, "online-link", ui.available_width() - JOIN);
            if self.labelled(ui, "online-join", self.words.get("online-join"), false) || is_entered
            {
                let link = RoomLink::read(&text).ok();
                if link.is_some() {
                    ui.data_mut(|data| data.remove::<String>(Id::unique("online-link")));
                }
                self.send(OnlineCommand::Join(link));
            }
        });
    }

    fn seat_row(&mut self, ui: &mut Ui, id: &str, seat: &HeldSeat) {
        let key = Id::unique("seat to give up");
        let is_asked = ui.data(|data| data.get_temp(key)).as_ref() == Some(&seat.address);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.icon_button(ui, &format!("{id}-remove"), Icon::Close) {
                    if seat.standing.is_in_progress() && !seat.is_watching {
                        ui.data_mut(|data| data.insert_temp(key, seat.address.clone()));
                        ui.ctx().request_repaint();
                    } else {
                        self.send(OnlineCommand::Forget(seat.address.clone()));
                    }
                }
                let is_own_turn = seat.standing == Standing::OwnTurn;
                if self.labelled(ui, id, self.words.get("online-open"), is_own_turn) {
                    self.send(OnlineCommand::Resume(seat.address.clone()));
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    let title = RichText::new(self.words.seat_title(seat)).size(15.0);
                    let standing = self.words.seat_standing(seat, self.state.puzzles.today);
                    let ink = if is_own_turn { theme::ACCENT } else { theme::QUIET };
                    ui.add(Label::new(title).truncate());
                    ui.add(Label::new(theme::note(standing).color(ink)).truncate());
                });
            });
        });
        if let Some(trouble) = self.state.trouble_at(&seat.address) {
            let text = self.words.trouble_in(self.state, trouble, &seat.address.server);
            self.text(ui, &format!("{id}-trouble"), theme::note(text).color(theme::WARNING));
        } else if self.state.is_connecting_to(&seat.address) {
            self.text(ui, "online-connecting", theme::note(self.words.get("online-connecting")));
        }
        if is_asked {
            ui.label(self.words.get("online-forget-question"));
            ui.horizontal_wrapped(|ui| {
                let [keeps, forgets] = ["online-forget-no", "online-forget-yes"]
                    .map(|id| self.labelled(ui, id, self.words.get(id), false));
                if forgets {
                    self.send(OnlineCommand::Forget(seat.address.clone()));
                }
                if keeps || forgets {
                    ui.data_mut(|data| data.remove::<RoomAddress>(key));
                    ui.ctx().request_repaint();
                }
            });
        }
    }
}
