//! Two games play each other through the real server, over the desktop's own sockets.

mod fair_play;
mod playing;
mod returning;
mod troubles;

use std::path::Path;

use cueframe_game_logic::Side;
use egui::{Event, Key};
use tempfile::TempDir;

use crate::line::Club;
use crate::seat::Seat;

/// Two players at one table. The host opens.
struct Pair {
    host: Seat,
    guest: Seat,
    invitation: String,
    /// The host's files, and then the guest's.
    folders: [TempDir; 2],
    club: Club,
}

impl Pair {
    /// Each of `choices` is pressed in the dialog that makes the room.
    fn playing(choices: &[&str]) -> Self {
        let club = Club::open();
        let folders = [folder(), folder()];
        let [mut host, mut guest] = folders.each_ref().map(|it| Seat::in_folder(it.path()));
        let invitation = invite(&mut host, &club, choices);
        guest.join(&invitation);
        host.until(|host| host.find("online-copy").is_none());
        host.wait(1.0);
        Self { host, guest, invitation, folders, club }
    }

    /// The host plays so softly that nothing is hit, and the turn passes.
    fn host_misses(&mut self) {
        shoot_softly(&mut self.host);
        self.host.watch_next_shot();
        self.guest.watch_next_shot();
        assert_eq!(self.guest.app.position().shooter, Side::Second);
    }

    #[track_caller]
    fn assert_agreed(&self) {
        assert_eq!(self.host.app.position(), self.guest.app.position());
    }
}

fn folder() -> TempDir {
    tempfile::tempdir().expect("a folder can be made")
}

/// Opens the dialog for a new room, with the name Minji and this server unless they are known.
fn describe_room(host: &mut Seat, server: &str) {
    host.press("online");
    host.press("online-tab-new");
    if host.find("online-server-about").is_some() {
        for (id, text) in [("online-server", server), ("online-name", "Minji")] {
            host.press(id);
            host.send(vec![Event::Text(text.to_owned())]);
        }
    }
}

/// Makes a room, and returns its invitation. The dialog of links stays open.
fn invite(host: &mut Seat, club: &Club, choices: &[&str]) -> String {
    describe_room(host, &club.address());
    choices.iter().for_each(|id| host.press(id));
    host.press("online-create");
    host.until_shown("online-copy");
    host.press("online-copy");
    host.clipboard.clone()
}

fn shoot_softly(seat: &mut Seat) {
    seat.type_numbers(&[90.0, 0.0, 0.0, 0.0, 0.1]);
    seat.tap(&[Key::Enter]);
}

fn concede(seat: &mut Seat, side: &str) {
    for id in ["referee", &format!("concede-{side}"), "concede-yes"] {
        seat.press(id);
    }
    seat.until(|seat| seat.app.position().winner.is_some());
    seat.wait(1.0);
}

/// Waits until the last thing that was said to the player holds `words`.
#[track_caller]
fn until_told(seat: &mut Seat, words: &str) {
    seat.until(|seat| seat.announced.last().is_some_and(|last| last.contains(words)));
}

fn replays(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = std::fs::read_dir(folder.join("replays")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// How many of the game's messages have had this `op`.
fn count_sent(seat: &Seat, op: &str) -> usize {
    seat.line.sent.iter().filter(|text| text.contains(&format!(r#""op":"{op}""#))).count()
}
