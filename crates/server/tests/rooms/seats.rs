//! Who gets in, and as what.

use cueframe_formats::online::{ErrorCode, Proposal, Remark, Request, Token};
use cueframe_game_logic::Side;
use serde_json::json;

use crate::client::Client;
use crate::host::Host;

#[test]
fn only_a_rooms_own_tokens_open_it() {
    let host = Host::new();
    let (room, other) = (host.four_ball(), host.four_ball());
    for token in [&other.seat, &other.invitation, &other.watch] {
        assert_eq!(host.try_join(&room, token).err(), Some(ErrorCode::BadToken));
    }
    let join = |id: &str, fields| Client::connect(&host, id, &[]).join(fields).err();
    assert_eq!(join(room.room.as_str(), json!({"token": ""})), Some(ErrorCode::BadToken));
    for id in ["0123456789abcdef", "NOT%20AN%20ID"] {
        assert_eq!(join(id, json!({"token": room.seat.as_str()})), Some(ErrorCode::NoRoom));
    }
    let mut stranger = Client::connect(&host, room.room.as_str(), &[]);
    stranger.send(&Request::Records { game: 0, from: 0 });
    assert_eq!(stranger.refused(), ErrorCode::NotJoined);
    assert!(stranger.next().is_none());
}

#[test]
fn an_invitation_seats_one_guest_who_may_ask_again_with_the_same_token() {
    let mut host = Host::new();
    let room = host.four_ball();
    let [own, rival] = [1, 2].map(|byte| Token::from_random([byte; 16]));
    let ask = |host: &Host, seat: &Token| {
        let fields = json!({"token": room.invitation.as_str(), "seat": seat.as_str()});
        Client::connect(host, room.room.as_str(), &[]).join(fields).map(|it| it.room().side)
    };
    for known in [&room.invitation, &room.watch, &room.seat] {
        assert_eq!(ask(&host, known), Err(ErrorCode::BadMessage));
    }
    assert_eq!(ask(&host, &own), Ok(Some(Side::Second)));
    host.restart();
    assert_eq!(ask(&host, &own), Ok(Some(Side::Second)));
    for other in [&rival, &room.seat] {
        assert_eq!(ask(&host, other), Err(ErrorCode::InvitationUsed));
    }
    assert_eq!(host.try_join(&room, &room.invitation).err(), Some(ErrorCode::InvitationUsed));
    assert_eq!(host.try_join(&room, &rival).err(), Some(ErrorCode::BadToken));
    assert_eq!(host.join(&room, &own).room().side, Some(Side::Second));
}

#[test]
fn of_many_who_use_an_invitation_at_once_one_is_seated() {
    let host = Host::new();
    let room = host.four_ball();
    let seated = std::thread::scope(|scope| {
        let tries: Vec<_> = (0..8)
            .map(|_| scope.spawn(|| host.try_join(&room, &room.invitation).is_ok()))
            .collect();
        tries.into_iter().map(|it| usize::from(it.join().unwrap())).sum::<usize>()
    });
    assert_eq!(seated, 1);
}

#[test]
fn a_watcher_can_only_watch_and_nobody_is_told_anothers_token() {
    let mut host = Host::new();
    let room = host.four_ball();
    let (mut players, guest) = host.seat_both(&room);
    let guests_watch = players[1].room().watch.unwrap();
    assert_eq!(players[0].room().watch.as_ref(), Some(&room.watch));
    let mut watcher = host.join(&room, &guests_watch);
    assert_eq!((watcher.room().side, watcher.room().watch), (None, None));
    for request in [
        watcher.request_for(watcher.miss()),
        Request::Concede { game: 0 },
        Request::Say(Remark::Hello),
        Request::Propose { play: 0, what: Proposal::TakeBack },
    ] {
        watcher.send(&request);
        assert_eq!(watcher.refused(), ErrorCode::Watching);
    }
    crate::client::turn(&mut players, Client::miss);
    crate::client::agree(&mut players, Proposal::TakeBack);
    watcher.played();
    watcher.state();

    host.stop();
    let stored = String::from_utf8_lossy(&std::fs::read(host.database()).unwrap()).into_owned();
    let tokens = [&room.seat, &room.invitation, &room.watch, &guest, &guests_watch];
    let known = |text: &str| tokens.map(|token| text.contains(token.as_str()));
    assert_eq!(known(&stored), [false; 5]);
    assert_eq!(known(&watcher.heard.concat()), [false; 5]);
    assert_eq!(known(&players[0].heard.concat()), [false, false, true, false, false]);
    assert_eq!(known(&players[1].heard.concat()), [false, false, false, true, true]);
}

#[test]
fn players_see_who_is_there_and_names_stay_text() {
    let host = Host::new();
    let room = host.open(json!({"game": "four-ball", "name": "민준"}));
    let mut first = host.join(&room, &room.seat);
    assert!(!first.room().status.seats[1].is_taken);
    let guest = |name| {
        Client::connect(&host, room.room.as_str(), &[])
            .join(json!({"token": room.invitation.as_str(), "name": name}))
    };
    assert_eq!(guest("a\u{202e}b").err(), Some(ErrorCode::BadMessage));
    let second = guest("<b>\"';--").unwrap();
    first.status(|status| status.seats[1].is_connected);
    for client in [&first, &second] {
        let names =
            client.room().session.fixture().names.clone().map(|it| it.unwrap().as_str().to_owned());
        assert_eq!(names, ["민준", "<b>\"';--"]);
    }
    drop(second);
    assert!(first.status(|status| !status.seats[1].is_connected).seats[1].is_taken);
}

#[test]
fn a_fifth_connection_to_a_seat_replaces_the_oldest() {
    let host = Host::new();
    let room = host.four_ball();
    let mut all: Vec<_> = (0..5).map(|_| host.join(&room, &room.seat)).collect();
    assert_eq!(all[0].refused(), ErrorCode::Replaced);
    let miss = all[1].miss();
    all[1].act(miss);
    assert_eq!(all[4].played().room.plays, 1);
}

#[test]
fn a_client_of_another_protocol_is_told_so_whatever_else_it_sends() {
    let host = Host::new();
    let room = host.four_ball();
    for (protocol, code) in [(0, ErrorCode::TooOld), (2, ErrorCode::TooNew)] {
        let fields = json!({"protocol": protocol, "token": room.invitation.as_str(), "colour": 1});
        assert_eq!(Client::connect(&host, room.room.as_str(), &[]).join(fields).err(), Some(code));
        assert_eq!(
            host.try_open(&json!({"protocol": protocol, "sport": 1}), &[]).err(),
            Some(code)
        );
    }
    // A game that meets a session of a later format knows by itself that it is too old.
    let mut guest = host.join(&room, &room.invitation);
    let later = guest.heard[0].replace(r#""version": 3"#, r#""version": 99"#);
    let update = guest.follower.receive(&later).unwrap();
    assert!(
        matches!(update, Some(cueframe_formats::online::Update::Refused(it)) if it.code == ErrorCode::TooOld)
    );
}
