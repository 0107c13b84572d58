//! A room's invitation and its link for watching, each to scan, copy or share.

use cueframe_formats::online::{LinkKind, RoomLink, ServerAddress};
use egui::{Label, RichText, Ui};

use super::qr_code::qr_code;
use crate::game::state::OnlineCommand;
use crate::game::ui::{Hud, is_narrow, theme};

/// The side of the QR code, in points.
const CODE: f32 = 250.0;

/// Who can open an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    ThisDevice,
    ThisNetwork,
    Anyone,
}

impl Hud<'_> {
    pub(super) fn room_links(&mut self, ui: &mut Ui) {
        let links = self.state.room_links();
        let Some(first) = links.first().map(|link| link.kind) else { return };
        let tab = |link: &RoomLink| {
            let id = format!("online-link-{}", link.kind.name());
            (id.clone(), self.words.get(&id), link.kind)
        };
        // Each room begins with its invitation, whichever link was looked at in the last.
        let key = format!("links of {}", links[0].room);
        let kind = self.tabs(ui, &key, links.iter().map(tab).collect(), first);
        let Some(link) = links.into_iter().find(|link| link.kind == kind) else { return };
        let text = self.state.online.link_text(&link);
        if is_narrow(ui) {
            self.about_link(ui, &link, &text);
            ui.vertical_centered(|ui| self.link_code(ui, &text, CODE));
            self.introduction(ui);
        } else {
            let side = CODE.min(ui.clip_rect().bottom() - ui.cursor().top()).max(150.0);
            ui.horizontal_top(|ui| {
                self.link_code(ui, &text, side);
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    self.about_link(ui, &link, &text);
                    self.introduction(ui);
                });
            });
        }
    }

    fn link_code(&mut self, ui: &mut Ui, text: &str, side: f32) {
        let place = qr_code(ui, text, side);
        self.controls.extend(place.map(|place| ("online-code".to_owned(), place)));
    }

    fn about_link(&mut self, ui: &mut Ui, link: &RoomLink, text: &str) {
        ui.label(self.words.get(match link.kind {
            LinkKind::Join => "online-about-join",
            LinkKind::Watch => "online-about-watch",
        }));
        let addresses = self.state.online.page.iter().chain([&link.server]);
        match addresses.map(reach).min() {
            Some(Reach::ThisDevice) => {
                let warning = RichText::new(self.words.get("online-loopback"));
                self.text(ui, "online-loopback", warning.size(13.0).color(theme::WARNING));
            }
            Some(Reach::ThisNetwork) => {
                self.text(ui, "online-local", theme::note(self.words.get("online-local")));
            }
            Some(Reach::Anyone) | None => {}
        }
        ui.add(Label::new(RichText::new(text).monospace().color(theme::QUIET)).wrap());
        ui.horizontal_wrapped(|ui| {
            let can_share = self.state.screen.is_touch && self.state.online.page.is_some();
            if can_share {
                self.switch(ui, "online-share", true, OnlineCommand::Share(link.clone()));
            }
            self.switch(ui, "online-copy", !can_share, OnlineCommand::Copy(link.clone()));
        });
    }

    /// Lets a player who has come with no name give one.
    fn introduction(&mut self, ui: &mut Ui) {
        let own = self.state.online_view().and_then(|it| Some(&it.status.seats[it.side?.index()]));
        if own.is_some_and(|seat| seat.name.is_none()) {
            self.heading(ui, "online-name");
            ui.horizontal_wrapped(|ui| {
                self.own_name(ui);
                let has_name = self.state.online.seats.name.is_some();
                ui.add_enabled_ui(has_name, |ui| {
                    self.button(ui, "online-introduce", OnlineCommand::Introduce);
                });
            });
        }
    }
}

fn reach(address: &ServerAddress) -> Reach {
    let authority = address.origin().split_once("://").map_or("", |(_, rest)| rest);
    let host = match authority.strip_prefix('[') {
        Some(number) => number.split(']').next(),
        None => authority.split(':').next(),
    };
    let host = host.unwrap_or_default().trim_end_matches('.');
    let numbers: Option<Vec<u8>> = host.split('.').map(|part| part.parse().ok()).collect();
    let last_name = host.rsplit('.').next().unwrap_or_default();
    let is_private_six = ["fc", "fd", "fe80"].iter().any(|start| host.starts_with(start));
    match numbers.as_deref() {
        Some([127 | 0, ..]) => Reach::ThisDevice,
        Some([10, ..] | [172, 16..=31, ..] | [192, 168, ..] | [169, 254, ..]) => Reach::ThisNetwork,
        Some(_) => Reach::Anyone,
        None if last_name == "localhost" || matches!(host, "::1" | "::") => Reach::ThisDevice,
        None if host.contains(':') && !is_private_six => Reach::Anyone,
        None if last_name == host || matches!(last_name, "local" | "lan") => Reach::ThisNetwork,
        None => Reach::Anyone,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_tells_who_can_open_it() {
        for (wanted, addresses) in [
            (Reach::ThisDevice, "127.0.0.1:8310 localhost a.localhost:80 [::1]:8310 0.0.0.0"),
            (Reach::ThisNetwork, "192.168.0.7 10.1.2.3:81 172.31.0.1 club.local attic [fd00::2]"),
            (Reach::Anyone, "pool.example/club 172.32.0.1 127.example fdr.example [2001:db8::1]"),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(reach(&ServerAddress::new(address).unwrap()), wanted, "{address}");
            }
        }
    }
}
