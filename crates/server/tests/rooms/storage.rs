//! The data folder: its schema, its lock, and how long rooms stay in memory and on disk.

use std::time::Duration;

use cueframe_formats::online::{CreatedRoom, ErrorCode, Proposal, Token, Update};
use cueframe_game_logic::Side;
use cueframe_server::{Server, StartError, StoreError};
use rusqlite::Connection;

use crate::client::{Client, turn};
use crate::host::{Host, eventually};

#[test]
fn a_room_that_version_1_stored_opens_whole_and_plays_on() {
    let mut host = Host::new();
    host.stop();
    std::fs::write(host.database(), include_bytes!("../data/rooms-v1.db")).unwrap();
    host.config.limits.expiry = Duration::MAX;
    host.restart();
    let room = CreatedRoom::read(include_str!("../data/rooms-v1.json")).unwrap();
    let guest = Token::new("the-guest-of-the-sample").unwrap();
    let mut players = [&room.seat, &guest].map(|token| host.join(&room, token));

    // The sample has a lag, and then a game of two plays whose second is asked back.
    let seen = players[0].room();
    assert_eq!((seen.game, seen.plays, seen.session.plays().len()), (1, 5, 2));
    assert_eq!(seen.status.proposal, Some((Proposal::TakeBack, Side::Second)));
    assert_eq!(seen.status.seats.map(|it| it.name.unwrap().as_str().to_owned()), ["Ana", "민준"]);
    assert_eq!((seen.options.clock, seen.options.format.race()), (Some(600), 2));
    players[0].follower.fetch_game(0);
    assert!(
        matches!(players[0].news(), Update::Game(0, lag) if lag.is_lag() && lag.plays().len() == 2)
    );
    assert_eq!(host.try_join(&room, &room.invitation).err(), Some(ErrorCode::InvitationUsed));
    assert_eq!(host.join(&room, &room.watch).room().side, None);
    assert_eq!(turn(&mut players, Client::miss).room.plays, 6);
}

#[test]
fn a_database_of_a_later_version_or_of_another_kind_is_refused_and_left_alone() {
    let mut host = Host::new();
    host.stop();
    Connection::open(host.database()).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let later = std::fs::read(host.database()).unwrap();
    for (bytes, words) in [(later, "newer Cueframe"), (vec![b'x'; 5000], "not a database")] {
        std::fs::write(host.database(), &bytes).unwrap();
        let error = Server::start(host.config.clone()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
        assert!(std::fs::read(host.database()).unwrap() == bytes);
    }
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let host = Host::new();
    let error = Server::start(host.config.clone()).err();
    assert!(matches!(error, Some(StartError::Store { error: StoreError::InUse, .. })));
    host.four_ball();
}

#[test]
fn a_damaged_room_is_refused_and_the_others_play() {
    let mut host = Host::new();
    let (damaged, sound) = (host.four_ball(), host.four_ball());
    turn(&mut host.seat_both(&damaged).0, Client::miss);
    host.stop();
    Connection::open(host.database())
        .unwrap()
        .execute("UPDATE plays SET record = x'00'", [])
        .unwrap();
    host.restart();
    assert_eq!(host.try_join(&damaged, &damaged.seat).err(), Some(ErrorCode::Storage));
    assert_eq!(turn(&mut host.seat_both(&sound).0, Client::miss).room.plays, 1);
}

#[test]
fn an_idle_room_leaves_memory_and_comes_back() {
    let host = Host::with(|config| config.limits.idle = Duration::from_millis(50));
    let room = host.four_ball();
    let (mut players, _) = host.seat_both(&room);
    std::thread::sleep(Duration::from_millis(200));
    turn(&mut players, Client::miss);
    assert_eq!(host.metric("rooms"), 1.0);
    drop(players);
    eventually(|| host.metric("rooms") == 0.0);
    assert_eq!(host.join(&room, &room.seat).room().session.plays().len(), 1);
}

#[test]
fn a_room_expires_thirty_days_after_a_player_was_last_in_it() {
    let mut host = Host::new();
    let [old, visited, watched] = [(); 3].map(|()| host.four_ball());
    turn(&mut host.seat_both(&old).0, Client::miss);
    let age = |host: &mut Host, days: i64| {
        host.stop();
        let database = Connection::open(host.database()).unwrap();
        database.execute("UPDATE rooms SET touched = touched - ?", [days * 86_400]).unwrap();
        host.restart();
    };
    age(&mut host, 29);
    host.join(&visited, &visited.seat);
    host.join(&watched, &watched.watch);
    age(&mut host, 2);
    eventually(|| host.metric("rooms_expired_total") == 2.0);
    assert_eq!(host.try_join(&old, &old.seat).err(), Some(ErrorCode::NoRoom));
    host.join(&visited, &visited.seat);
    let database = Connection::open(host.database()).unwrap();
    let rows = |table| {
        database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, i64>(0))
    };
    assert_eq!(["rooms", "games", "plays"].map(|table| rows(table).unwrap()), [1, 1, 0]);
}

#[test]
fn a_stopping_server_tells_its_clients() {
    let mut host = Host::new();
    let room = host.four_ball();
    let mut clients =
        [host.join(&room, &room.seat), Client::connect(&host, room.room.as_str(), &[])];
    host.stop();
    for client in &mut clients {
        assert_eq!(client.refused(), ErrorCode::Stopping);
    }
}
