//! A room that allows no hints gets no help of any kind, and one that allows them gets it all.

use egui::{Event, Key, Modifiers};

use super::{Pair, concede, count_sent};
use crate::files::files_under;
use crate::photo::open;
use crate::photographer::Photograph;
use crate::seat::Seat;

/// Sets the aid to the error fan, which includes whole paths.
fn ask_for_fan(seat: &mut Seat) {
    seat.tap(&[Key::F10]);
    seat.press("aid-fan");
    seat.press("dialog-close");
    seat.rest();
}

#[test]
fn no_key_shows_more_than_the_ghost_ball_or_carries_the_position_away() {
    let mut pair = Pair::playing(&["kind-three-cushion"]);
    pair.host_misses();
    let Pair { guest, folders, .. } = &mut pair;
    let position = guest.app.position().clone();
    let drawn = |seat: &Seat| (seat.frame.paths.len(), seat.frame.balls.len());
    let plain = drawn(guest);
    ask_for_fan(guest);
    assert_eq!(drawn(guest), plain);

    // These play the stroke, or wait for it.
    let keys = Key::ALL.iter().filter(|key| ![Key::Enter, Key::Space].contains(key));
    for (&key, modifiers) in
        keys.flat_map(|key| [(key, Modifiers::NONE), (key, Modifiers::COMMAND)])
    {
        guest.clipboard.clear();
        guest.modifiers = modifiers;
        guest.tap(&[key]);
        guest.modifiers = Modifiers::NONE;
        guest.send(vec![Event::Copy]);
        let is_there = guest.app.position().balls == position.balls;
        assert_eq!(is_there, guest.app.is_online(), "{key:?} {modifiers:?}");
        if is_there {
            assert!(guest.jobs.is_empty() && guest.app.shot().is_none(), "{key:?} {modifiers:?}");
            assert!(guest.clipboard.is_empty() && drawn(guest).1 <= plain.1, "{key:?}");
            assert!(guest.find("drawer-close").is_none() && guest.find("clock-slower").is_none());
        }
        guest.tap(&[Key::Escape]);
        if !guest.app.is_online() {
            guest.tap(&[Key::U]);
        }
    }
    assert_eq!((guest.app.position(), count_sent(guest, "act")), (&position, 0));
    let files = files_under(folders[1].path());
    assert!(files.iter().all(|file| file.parent() == Some(folders[1].path())), "{files:?}");
}

#[test]
fn a_photo_of_the_game_gets_no_advice_at_its_table_or_at_another() {
    let mut pair = Pair::playing(&["kind-three-cushion"]);
    pair.host_misses();
    let guest = &mut pair.guest;
    let position = guest.app.position();
    let balls = ["white", "yellow", "red"]
        .map(|name| (name, position.place(position.find(name).unwrap()).to_array()));
    let picture = Photograph::of("carom-match", &balls).png();
    let refusal = "This room allows no help while a game is on.";
    open(guest, "screen.png", &picture);
    assert_eq!((guest.app.status().as_str(), guest.find("photo-show")), (refusal, None));

    guest.tap(&[Key::Escape]);
    guest.press("slot-practice");
    guest.press("dialog-photo");
    guest.press("photo-show");
    guest.rest();
    assert_eq!((guest.app.notice(), guest.find("photo-play")), (Some(refusal), None));
    assert!(guest.jobs.is_empty());
}

#[test]
fn the_tools_of_help_are_off_until_the_game_is_over() {
    let mut pair = Pair::playing(&[]);
    pair.host_misses();
    let guest = &mut pair.guest;
    for id in ["tool-hint", "tool-aids", "tool-review", "tool-set-up", "tool-tune", "tool-undo"] {
        assert!(guest.find(id).is_none(), "{id}");
    }
    guest.tap(&[Key::H]);
    assert_eq!(guest.app.notice(), Some("This room allows no help while a game is on."));
    concede(guest, "second");
    guest.press("online-review");
    guest.rest();
    assert!(guest.find("report-graph").is_some());
}

#[test]
fn a_room_that_allows_hints_has_them_and_does_not_mark_the_offline_game() {
    let mut pair = Pair::playing(&["kind-9-ball", "online-hints"]);
    let Pair { host, guest, folders, .. } = &mut pair;
    let plain = host.frame.paths.len();
    host.tap(&[Key::G]);
    host.rest();
    assert!(host.frame.paths.len() > plain);
    assert!(host.take_hint());
    host.tap(&[Key::Enter]);
    host.watch_next_shot();
    guest.watch_next_shot();
    assert!(!folders[0].path().join("game.json").exists());
    pair.assert_agreed();
}
