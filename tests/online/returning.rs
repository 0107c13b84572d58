//! Seats outlast the game's runs, and leave the player's own game alone.

use egui::{Event, Key};

use super::{Pair, concede, folder, invite, replays, shoot_softly, until_told};
use crate::files::files_under;
use crate::line::Club;
use crate::seat::Seat;

#[test]
fn a_guest_with_no_name_can_give_one_at_the_table() {
    let Pair { host, guest, .. } = &mut Pair::playing(&[]);
    guest.press("online-links");
    guest.press("online-name");
    guest.send(vec![Event::Text("Seojun".to_owned())]);
    guest.press("online-introduce");
    guest.until(|guest| guest.find("online-introduce").is_none());
    shoot_softly(host);
    host.watch_next_shot();
    host.until(|host| host.app.status().contains("Seojun to play"));
}

#[test]
fn the_next_run_comes_back_to_its_seat_and_is_shown_the_shot_that_it_missed() {
    let Pair { mut host, guest, folders, club: _club, .. } = Pair::playing(&[]);
    drop(guest);
    shoot_softly(&mut host);
    host.watch_next_shot();
    host.until(|host| host.app.status().contains("Friend is not connected"));

    let mut guest = Seat::in_folder(folders[1].path());
    guest.watch_next_shot();
    assert!(guest.app.status().contains("Your turn"), "{}", guest.app.status());
    assert_eq!(guest.app.position(), host.app.position());
    host.until(|host| !host.app.status().contains("not connected"));
}

#[test]
fn the_offline_game_waits_untouched_and_its_file_is_never_written() {
    let club = Club::open();
    let home = folder();
    let mut host = Seat::in_folder(home.path());
    host.shoot();
    let offline = host.app.position().clone();
    invite(&mut host, &club, &["kind-9-ball"]);
    let stored = || std::fs::read(home.path().join("game.json")).unwrap();
    let before = stored();
    host.press("dialog-close");
    host.wait(1.0);
    host.tap(&[Key::Enter]);
    host.watch_next_shot();
    drop(host);
    assert_eq!(stored(), before);

    let mut host = Seat::in_folder(home.path());
    host.until(|host| host.app.is_online());
    host.press("dialog-close");
    host.press("slot-game");
    assert_eq!(host.app.position(), &offline);
    host.tap(&[Key::Z]);
    assert_ne!(host.app.position(), &offline);
    assert!(replays(home.path()).is_empty());
    drop(host);
    assert!(Seat::in_folder(home.path()).find("online-connecting").is_none());
}

#[test]
fn games_that_ended_while_a_player_was_away_reach_the_library_once() {
    let Pair { mut host, mut guest, folders, club: _club, .. } =
        Pair::playing(&["match-race-more"]);
    guest.press("slot-game");
    drop(guest);
    concede(&mut host, "first");
    host.press("action-next-game");
    host.until(|host| host.app.position().winner.is_none());
    concede(&mut host, "first");

    let home = folders[1].path();
    let mut guest = Seat::in_folder(home);
    guest.until(|_| replays(home).len() == 2);
    assert!(!guest.app.is_online());
    drop(guest);
    replays(home).iter().for_each(|replay| std::fs::remove_file(replay).unwrap());

    // The match is over, so nothing connects until the player asks, and nothing is added again.
    let mut guest = Seat::in_folder(home);
    guest.rest();
    assert_eq!(guest.line.connections, 0);
    for id in ["online", "online-tab-games", "online-game-1"] {
        guest.press(id);
    }
    guest.until_shown("online-over");
    assert!(replays(home).is_empty());
}

#[test]
fn several_games_are_listed_and_each_is_resumed_at_its_own_table() {
    let mut pair = Pair::playing(&["kind-three-cushion"]);
    pair.host_misses();
    let first = pair.host.app.position().clone();
    let second_invitation = invite(&mut pair.host, &pair.club, &["kind-snooker"]);
    pair.guest.send(vec![Event::Paste(second_invitation)]);
    pair.guest.until(|guest| guest.app.is_online() && guest.app.position().balls.len() == 22);

    let Pair { guest, folders, club: _club, .. } = pair;
    drop(guest);
    let mut guest = Seat::in_folder(folders[1].path());
    guest.until(|guest| guest.app.is_online());
    assert_eq!(guest.app.position().balls.len(), 22);
    guest.press("online");
    guest.press("online-game-2");
    guest.until(|guest| guest.app.is_online() && guest.app.position() == &first);
    assert!(guest.app.status().contains("Your turn"), "{}", guest.app.status());

    for id in ["online", "online-game-1-remove", "online-forget-yes"] {
        guest.press(id);
    }
    guest.rest();
    assert!(guest.find("online-game-1").is_some() && guest.find("online-game-2").is_none());
}

#[test]
fn a_player_at_the_practice_table_is_told_when_the_turn_comes() {
    let Pair { host, guest, .. } = &mut Pair::playing(&[]);
    guest.press("slot-practice");
    shoot_softly(host);
    until_told(guest, "Your online game with Minji is waiting for you");
    assert!(!guest.app.is_online());
    guest.press("online");
    guest.watch_next_shot();
    assert!(guest.app.status().contains("Your turn"), "{}", guest.app.status());
}

#[test]
fn trying_ones_own_invitation_does_not_use_it_up() {
    let club = Club::open();
    let mut host = Seat::recording();
    let invitation = invite(&mut host, &club, &[]);
    assert!(host.find("online-loopback").is_some());
    host.join(&invitation);
    let mut guest = Seat::recording();
    guest.join(&invitation);
    assert!(guest.app.status().contains("Minji to play"), "{}", guest.app.status());
}

#[test]
fn a_seats_token_is_in_one_private_file_and_in_no_link_or_word() {
    let mut pair = Pair::playing(&[]);
    pair.host_misses();
    concede(&mut pair.guest, "second");
    let Pair { guest, folders, invitation, .. } = &mut pair;
    let home = folders[1].path();
    let seats = std::fs::read_to_string(home.join("seats.json")).unwrap();
    let token = seats.split(r#""token":"#).nth(1).unwrap().split('"').nth(1).unwrap();
    assert!(token.len() >= 32 && !seats.contains(invitation.rsplit('.').next().unwrap()));
    guest.press("share");
    guest.press("online-copy");
    assert!(guest.clipboard.contains("#watch.") && !guest.clipboard.contains(token));
    assert!(!guest.announced.concat().contains(token));
    let mut files = files_under(home);
    files.retain(|file| std::fs::read_to_string(file).unwrap().contains(token));
    assert_eq!(files, [home.join("seats.json")]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = std::fs::metadata(home.join("seats.json")).unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0);
    }
}
