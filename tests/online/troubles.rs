//! Lines that break, servers that stop, and links that lead nowhere.

use cueframe::game::{ConnectionId, EffectResult, NetworkEvent};
use cueframe_game_logic::Side;
use egui::{Event, Key};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Pair, count_sent, describe_room, folder, invite, shoot_softly, until_told};
use crate::line::{Club, Fault};
use crate::random_input::{assert_sound, gesture};
use crate::seat::Seat;

fn count_plays(seat: &Seat) -> usize {
    seat.line.received.iter().filter(|text| text.contains(r#""type":"played""#)).count()
}

#[test]
fn nothing_connects_until_the_player_asks() {
    let mut seat = Seat::recording();
    seat.shoot();
    describe_room(&mut seat, "127.0.0.1:1");
    seat.press("online-tab-games");
    seat.rest();
    assert!(seat.is_idle && seat.line.connections == 0);
}

#[test]
fn a_shot_made_while_the_server_is_down_is_played_once_it_has_restarted() {
    let mut pair = Pair::playing(&[]);
    pair.host_misses();
    let Pair { host, guest, club, .. } = &mut pair;
    club.stop();
    until_told(host, "cannot be reached");
    guest.until_shown("online-trouble");
    shoot_softly(guest);
    until_told(guest, "Your move is sent as soon as it is back");
    assert!(guest.app.shot().is_none());

    club.start();
    guest.watch_next_shot();
    host.watch_next_shot();
    assert!(host.find("online-trouble").is_none());
    assert_eq!((count_sent(guest, "act"), host.app.position().shooter), (1, Side::First));
    pair.assert_agreed();
}

#[test]
fn a_shot_lost_on_a_silent_line_is_sent_again() {
    let mut pair = Pair::playing(&[]);
    let Pair { host, guest, .. } = &mut pair;
    host.line.fault = Some(Fault::Silent);
    shoot_softly(host);
    host.wait(20.0);
    host.until_shown("online-trouble");
    host.line.fault = None;
    host.press("online-retry");
    host.watch_next_shot();
    guest.watch_next_shot();
    assert_eq!((count_sent(host, "act"), count_plays(guest)), (2, 1));
    pair.assert_agreed();
}

#[test]
fn a_shot_whose_answer_is_lost_is_shown_and_not_sent_again() {
    let mut pair = Pair::playing(&[]);
    let Pair { host, guest, .. } = &mut pair;
    host.line.fault = Some(Fault::Deaf);
    shoot_softly(host);
    guest.watch_next_shot();
    host.until(|host| count_plays(host) == 1);
    host.wait(20.0);
    host.line.fault = None;
    host.watch_next_shot();
    assert_eq!(count_sent(host, "act"), 1);
    pair.assert_agreed();
}

#[test]
fn a_quiet_line_is_kept_while_the_server_answers_and_replaced_when_it_does_not() {
    let Pair { guest, .. } = &mut Pair::playing(&[]);
    let pongs = |seat: &Seat| seat.line.received.iter().filter(|it| it.contains("pong")).count();
    guest.line.carries_pings = true;
    for count in 1..=2 {
        guest.wait(3600.0);
        guest.until(|guest| pongs(guest) == count);
    }
    assert_eq!(guest.line.connections, 1);

    guest.line.fault = Some(Fault::Silent);
    guest.results.push(EffectResult::Network(NetworkEvent::Woke));
    guest.wait(0.0);
    guest.wait(7.0);
    guest.line.fault = None;
    guest.until_shown("online-trouble");
    guest.until(|guest| guest.find("online-trouble").is_none());
    assert_eq!(guest.line.connections, 2);
}

#[test]
fn waking_tries_again_at_once_however_long_the_wait_has_grown() {
    let Pair { guest, .. } = &mut Pair::playing(&[]);
    guest.line.fault = Some(Fault::Down);
    (0..8).for_each(|_| guest.wait(20.0));
    guest.line.fault = None;
    let tries = guest.line.connections;
    guest.wait(1.0);
    assert_eq!(guest.line.connections, tries);
    guest.results.push(EffectResult::Network(NetworkEvent::Woke));
    guest.wait(0.0);
    assert_eq!(guest.line.connections, tries + 1);
}

#[test]
fn a_guest_who_never_hears_the_answer_to_the_invitation_still_has_the_seat() {
    let club = Club::open();
    let mut host = Seat::recording();
    let invitation = invite(&mut host, &club, &[]);
    let home = folder();
    let mut guest = Seat::in_folder(home.path());
    guest.line.fault = Some(Fault::Deaf);
    guest.send(vec![Event::Paste(invitation)]);
    guest.until(|guest| !guest.line.received.is_empty());
    drop(guest);

    let mut guest = Seat::in_folder(home.path());
    guest.until(|guest| guest.app.status().contains("Minji to play"));
}

#[test]
fn a_used_or_cut_off_invitation_is_explained_and_leaves_no_seat() {
    let pair = Pair::playing(&[]);
    let mut third = Seat::recording();
    let cut = |letters: usize| &pair.invitation[..pair.invitation.len() - letters];
    for (link, words) in [
        (cut(0), "used already"),
        (cut(4), "does not know this link"),
        (cut(30), "not a whole link"),
    ] {
        third.send(vec![Event::Paste(link.to_owned())]);
        until_told(&mut third, words);
        third.rest();
        assert!(!third.app.is_online() && third.find("online-game-1").is_none());
    }
    assert_eq!(third.line.connections, 2);
    third.press("dialog-close");
    third.shoot();
}

#[test]
fn a_room_that_is_gone_is_said_to_be_and_is_not_tried_again() {
    let Pair { guest, club, .. } = &mut Pair::playing(&[]);
    club.lose_rooms();
    until_told(guest, "no longer on the server");
    let tries = guest.line.connections;
    guest.wait(600.0);
    guest.rest();
    assert!(guest.is_idle && guest.line.connections == tries);
    guest.press("online-leave");
    guest.shoot();
}

#[test]
fn a_game_that_is_too_old_says_so_and_keeps_its_seat() {
    let Pair { mut guest, folders, club: _club, .. } = Pair::playing(&[]);
    let refusal = r#"{"type": "error", "code": "too-old", "error": "protocol 2 or later"}"#;
    let event = NetworkEvent::Received(ConnectionId(1), refusal.to_owned());
    guest.results.push(EffectResult::Network(event));
    until_told(&mut guest, "too old for the server");
    drop(guest);
    Seat::in_folder(folders[1].path()).until(|guest| guest.app.is_online());
}

#[test]
fn with_no_server_the_dialog_says_so_and_the_offline_game_plays_on() {
    let mut club = Club::open();
    club.stop();
    let mut seat = Seat::recording();
    seat.tap(&[Key::U]);
    seat.press("online-create");
    assert_eq!(seat.app.notice(), Some("Type the address of a server first."));
    seat.press("dialog-close");
    describe_room(&mut seat, &club.address());
    seat.press("online-create");
    until_told(&mut seat, "cannot be reached");
    seat.press("dialog-close");
    seat.shoot();
}

#[test]
fn a_run_that_cannot_reach_its_game_says_so_and_is_not_pulled_from_the_offline_one() {
    let Pair { guest, folders, mut club, .. } = Pair::playing(&[]);
    drop(guest);
    club.stop();
    let mut guest = Seat::in_folder(folders[1].path());
    guest.until_shown("online-game-1-trouble");
    guest.press("dialog-close");
    guest.shoot();
    drop(guest);
    let mut guest = Seat::in_folder(folders[1].path());
    assert!(guest.find("dialog-close").is_none());
    for id in ["online", "online-game-1", "dialog-close"] {
        guest.press(id);
    }
    club.start();
    guest.until(|guest| !guest.line.received.is_empty());
    assert!(!guest.app.is_online());
    guest.press("online");
    assert!(guest.app.status().contains("Minji to play"), "{}", guest.app.status());
}

#[test]
fn random_input_on_a_breaking_line_never_panics_or_spoils_the_game() {
    let Pair { host, guest, invitation, .. } = &mut Pair::playing(&["kind-8-ball", "online-hints"]);
    let mut random = Pcg64::seed_from_u64(1);
    for round in 0..200 {
        for seat in [&mut *host, &mut *guest] {
            seat.line.fault = (round % 50 > 44).then_some(Fault::Down);
            let events = gesture(&mut random, seat);
            seat.step(0.7, events);
            assert_sound(seat, round);
            if round % 8 == 0 {
                seat.results.push(EffectResult::LinkOpened(invitation.clone()));
            }
        }
    }
    assert!(count_sent(host, "act") + count_sent(guest, "act") > 0);
}
