//! Each stated limit refuses clearly, and leaves the other rooms playing.

use std::io::{Read, Write};
use std::time::Duration;

use cueframe_formats::online::{ErrorCode, Remark, Request, Update};
use serde_json::json;

use crate::client::{Client, concede, turn};
use crate::host::{Host, eventually};

const FORWARDED: &str = "x-forwarded-for";

fn behind_a_proxy(adjust: impl FnOnce(&mut cueframe_server::Limits)) -> Host {
    Host::with(|config| {
        config.proxies = vec!["127.0.0.1".parse().unwrap(), "10.0.0.0/8".parse().unwrap()];
        adjust(&mut config.limits);
    })
}

#[test]
fn a_message_or_a_body_over_its_size_is_refused() {
    let host = Host::new();
    let room = host.four_ball();
    let mut client = host.join(&room, &room.seat);
    client.send_text(&format!("{:4096}", r#"{"op": "ping"}"#));
    assert!(matches!(client.news(), Update::Pong));
    client.send_text(&format!("{:4097}", r#"{"op": "ping"}"#));
    assert_eq!(client.refused(), ErrorCode::TooLarge);
    assert!(client.next().is_none());
    let post =
        |size| host.http("POST /rooms", &[], &format!("{:size$}", r#"{"game": "9-ball"}"#)).status;
    assert_eq!([post(16_384), post(16_385)], [200, 413]);
}

#[test]
fn a_flood_is_refused_and_then_cut_off() {
    let host = Host::new();
    let room = host.four_ball();
    let ([mut first, mut flood], _) = host.seat_both(&room);
    for _ in 0..4 {
        first.send(&Request::Say(Remark::Hello));
    }
    let mut answers: Vec<_> = (0..4).map(|_| matches!(first.news(), Update::Said(..))).collect();
    answers.sort_unstable();
    assert_eq!(answers, [false, true, true, true]);

    for _ in 0..2000 {
        flood.send(&Request::Ping);
    }
    while flood.next().is_some() {}
    let count = |part| flood.heard.iter().filter(|it| it.contains(part)).count();
    assert!((59..1000).contains(&count("pong")) && count("too-fast") > 30);
    first.act(first.miss());
    assert_eq!(first.played().room.plays, 1);
}

#[test]
fn a_client_that_catches_up_is_not_held_to_the_rate_of_messages() {
    let host = Host::new();
    let room = host.four_ball();
    let mut client = host.join(&room, &room.watch);
    for _ in 0..200 {
        client.send(&Request::Records { game: 0, from: 0 });
    }
    client.send(&Request::Ping);
    assert!(matches!(client.news(), Update::Pong));
    assert_eq!(client.heard.iter().filter(|it| it.contains(r#""type":"records""#)).count(), 200);
}

#[test]
fn rooms_are_counted_by_address_and_ipv6_by_its_network() {
    let host = behind_a_proxy(|limits| limits.rooms_per_hour = 1.try_into().unwrap());
    let open = |from| host.try_open(&json!({"game": "four-ball"}), &[(FORWARDED, from)]).err();
    for (first, same) in [
        ("192.0.2.1", "::ffff:192.0.2.1"),
        ("2001:db8:0:1::1", "[2001:db8:0:1:ffff::2]:4000"),
        // What a client writes itself stands to the left of what our proxies add.
        ("192.0.2.2", "198.51.100.7, 192.0.2.2, 10.1.2.3"),
        ("2001:db8:0:2::1", "nonsense, 2001:db8:0:2::1"),
    ] {
        assert_eq!([open(first), open(same)], [None, Some(ErrorCode::TooManyRooms)], "{same}");
    }
}

#[test]
fn a_forwarded_address_counts_for_nothing_from_a_proxy_that_is_not_named() {
    let host = Host::with(|config| config.limits.rooms_per_hour = 1.try_into().unwrap());
    let open =
        |from| host.http("POST /rooms", &[(FORWARDED, from)], r#"{"game": "9-ball"}"#).status;
    assert_eq!([open("192.0.2.1"), open("192.0.2.2")], [200, 429]);
}

#[test]
fn connections_are_limited_for_each_address_and_in_all() {
    let host = behind_a_proxy(|limits| limits.connections_per_address = 2);
    let room = host.four_ball();
    let join = |from| {
        Client::connect(&host, room.room.as_str(), &[(FORWARDED, from)])
            .join(json!({"token": room.watch.as_str()}))
    };
    let held = [join("192.0.2.1").unwrap(), join("192.0.2.1").unwrap()];
    assert_eq!(join("192.0.2.1").err(), Some(ErrorCode::TooManyConnections));
    assert!(join("192.0.2.2").is_ok());
    drop(held);
    eventually(|| join("192.0.2.1").is_ok());

    let small = Host::with(|config| config.limits.connections = 2);
    let room = small.four_ball();
    let mut held = Vec::new();
    eventually(|| {
        held.extend(small.try_join(&room, &room.watch).ok());
        held.len() == 2
    });
    assert_eq!(small.try_join(&room, &room.seat).err(), Some(ErrorCode::Busy));
}

#[test]
fn sockets_that_send_nothing_count_and_far_too_many_are_closed_unanswered() {
    let host = Host::with(|config| {
        config.limits.connections_per_address = 2;
        config.limits.greeting = Duration::from_secs(600);
    });
    let held: Vec<_> = (0..2 + 32).map(|_| host.connect()).collect();
    assert_eq!(host.connect().read(&mut [0]).unwrap(), 0);
    drop(held);
}

#[test]
fn a_room_takes_only_so_many_watchers_and_still_seats_its_players() {
    let host = Host::with(|config| config.limits.watchers = 2);
    let room = host.four_ball();
    let _watchers = [host.join(&room, &room.watch), host.join(&room, &room.watch)];
    assert_eq!(host.try_join(&room, &room.watch).err(), Some(ErrorCode::TooManyWatchers));
    assert_eq!(host.join(&room, &room.seat).room().status.watchers, 2);
}

#[test]
fn an_address_that_causes_too_much_work_must_wait_and_others_need_not() {
    // At 1 ms a second, the 40 s that an address may run ahead pay for 20 requests of 2 ms.
    let host = behind_a_proxy(|limits| limits.work_per_address = 1.try_into().unwrap());
    let open = |from| host.try_open(&json!({"game": "four-ball"}), &[(FORWARDED, from)]).err();
    let allowed = (0..90).take_while(|_| open("192.0.2.1") != Some(ErrorCode::TooFast)).count();
    assert!((20..60).contains(&allowed), "{allowed}");
    assert_eq!(open("192.0.2.2"), None);
}

#[test]
fn an_address_that_has_stored_its_days_allowance_can_only_concede_and_others_play_on() {
    let host = behind_a_proxy(|limits| limits.storage_per_address = 1.try_into().unwrap());
    let seated = |from| {
        let room = host.open(json!({"game": "snooker"}));
        Client::connect(&host, room.room.as_str(), &[(FORWARDED, from)])
            .join(json!({"token": room.seat.as_str()}))
            .unwrap()
    };
    // This stroke scatters the reds, and is stored in some tens of kB.
    let smash = |client: &mut Client| {
        let from_the_side = client
            .stroke(8.0, -4.0)
            .play()
            .unwrap()
            .placed_at(cueframe_physics::DVec2::new(0.12, 1.1));
        client.act(cueframe_game_logic::Action::Play(from_the_side));
        client.news()
    };
    let mut clients = (0..90).map(|_| seated("192.0.2.1"));
    let mut over = clients
        .find_map(|mut it| matches!(smash(&mut it), Update::Refused(_)).then_some(it))
        .unwrap();
    assert!(
        over.heard.last().unwrap().contains("1 MB of plays in a day"),
        "{:?}",
        over.heard.last()
    );
    assert!(matches!(smash(&mut seated("192.0.2.2")), Update::Played(_)));
    over.send(&Request::Concede { game: 0 });
    over.played();
}

#[test]
fn a_game_at_its_greatest_length_can_still_be_conceded() {
    let host = Host::with(|config| config.limits.plays_per_game = 2);
    let (mut players, _) = host.seat_both(&host.four_ball());
    turn(&mut players, Client::miss);
    turn(&mut players, Client::miss);
    players[0].act(players[0].miss());
    assert_eq!(players[0].refused(), ErrorCode::TooLong);
    assert!(concede(&mut players, 0).room.session.position().state().winner.is_some());
}

#[test]
fn a_table_never_names_a_file_and_must_be_near_a_real_one() {
    let host = Host::new();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.json");
    std::fs::write(&file, r#"{"version": 1, "base": "carom-match"}"#).unwrap();
    let open = |table| host.try_open(&json!({"game": "three-cushion", "table": table}), &[]).err();
    assert_eq!(
        open(json!({"version": 1, "base": "carom-match", "physics": {"roll_friction": 0.008}})),
        None
    );
    for table in [json!(file), json!({"version": 1, "base": file})] {
        assert_eq!(open(table), Some(ErrorCode::BadMessage));
    }
    for table in [
        json!({"version": 1, "base": {"width": 50, "length": 100}}),
        json!({"version": 1, "base": "carom-match", "physics": {"roll_friction": 0.0005}}),
    ] {
        assert_eq!(open(table), Some(ErrorCode::BadTable));
    }
    let no_pockets = json!({"game": "9-ball", "table": "carom-match"});
    assert_eq!(host.try_open(&no_pockets, &[]).err(), Some(ErrorCode::BadTable));
}

#[test]
fn a_shot_that_would_last_for_minutes_is_refused_and_another_can_be_played() {
    let host = Host::new();
    // Rolling slows a ball by 0.015 m/s² here, and these cushions take nothing from its speed.
    let physics = json!({"model": "simple", "gravity": 5, "roll_friction": 0.003, "slide_friction": 0.05,
        "cushion_restitution": 1, "cushion_contact_height": 0.02, "spin_deceleration": 2});
    let table = json!({"version": 1, "base": "carom-match", "physics": physics});
    let (mut players, _) =
        host.seat_both(&host.open(json!({"game": "three-cushion", "table": table})));
    // So a ball that rolls at 2 m/s or more goes on for over two minutes.
    let action = json!({"shot": {"speed": 4, "azimuth": 0}});
    players[0].send_text(&json!({"op": "act", "play": 0, "action": action}).to_string());
    assert_eq!(players[0].refused(), ErrorCode::TooCostly);
    assert_eq!(turn(&mut players, Client::miss).room.plays, 1);
}

#[test]
fn slow_headers_a_slow_body_and_a_socket_that_never_joins_are_ended() {
    let host = Host::with(|config| config.limits.greeting = Duration::from_millis(300));
    for start in [
        "",
        "GET /health HTTP/1.1\r\nHo",
        "POST /rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
    ] {
        let mut stream = host.connect();
        stream.write_all(start.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(!answer.contains("200 OK"), "{answer}");
    }
    assert_eq!(Client::connect(&host, "room", &[]).refused(), ErrorCode::NotJoined);
}

#[test]
fn a_client_that_answers_no_ping_is_dropped_and_one_that_does_is_kept() {
    let host = Host::with(|config| config.limits.silence = Duration::from_secs(3));
    let ([mut first, _asleep], _) = host.seat_both(&host.four_ball());
    first.status(|status| status.seats[1].is_connected);
    first.status(|status| !status.seats[1].is_connected);
    first.act(first.miss());
    assert_eq!(first.played().room.plays, 1);
}

#[test]
fn a_watcher_that_never_reads_is_dropped_while_the_game_goes_on() {
    let host = Host::with(|config| config.limits.silence = Duration::from_secs(3600));
    let room = host.open(json!({"game": "snooker"}));
    let (mut players, _) = host.seat_both(&room);
    let _asleep = host.join(&room, &room.watch);
    for _ in 0..400 {
        if turn(&mut players, |it| it.stroke(8.0, 0.0)).room.status.watchers == 0 {
            return assert_eq!(host.metric("connections_dropped_total"), 1.0);
        }
        // The pause keeps the players within their rate of messages.
        std::thread::sleep(Duration::from_millis(60));
        crate::client::agree(&mut players, cueframe_formats::online::Proposal::TakeBack);
    }
    panic!("the watcher's messages are still being kept");
}
