//! The shot clock. Its shortest allowance is 5 s, so these tests spend their time asleep.

use cueframe_game_logic::{Action, GameKind, Side};
use serde_json::json;

use crate::client::{Client, both_see_a_play, concede, turn};
use crate::host::Host;

#[test]
fn the_clock_waits_for_both_players_for_rolling_balls_and_for_a_restart() {
    let mut host = Host::new();
    let room = host.open(json!({"game": "three-cushion", "clock": 600}));
    assert_eq!(host.join(&room, &room.seat).room().status.clock, None);
    crate::host::eventually(|| !host.join(&room, &room.watch).room().status.seats[0].is_connected);
    let second = host.join(&room, &room.invitation);
    assert_eq!(second.room().status.clock, None);
    let mut players = [host.join(&room, &room.seat), second];
    assert!((590.0..=600.0).contains(&players[0].room().status.clock.unwrap()));

    let played = turn(&mut players, |it| it.stroke(4.0, 10.0));
    assert!(played.record.shot.duration() > 5.0);
    assert!(played.room.status.clock.unwrap() > 600.0 + played.record.shot.duration());

    host.restart();
    assert_eq!(host.join(&room, &room.watch).room().status.clock, None);
    assert!(host.join(&room, &room.seat).room().status.clock.unwrap() > 610.0);
}

#[test]
fn running_out_of_time_is_the_games_own_miss_in_every_game() {
    let host = Host::new();
    let rooms =
        GameKind::ALL.iter().map(|game| host.open(json!({"game": game.name(), "clock": 5})));
    let tables: Vec<_> = rooms.map(|room| host.seat_both(&room).0).collect();
    let (mut lag, _) =
        host.seat_both(&host.open(json!({"game": "9-ball", "clock": 5, "match": {"lag": true}})));
    let (mut between, _) =
        host.seat_both(&host.open(json!({"game": "9-ball", "clock": 5, "match": {"race": 2}})));
    concede(&mut between, 0);
    for (mut players, game) in tables.into_iter().zip(GameKind::ALL) {
        let played = both_see_a_play(&mut players);
        let state = played.room.session.position().state();
        assert!(played.is_timeout && played.side == Side::First, "{game:?}");
        assert!(state.shooter == Side::Second && state.scores[0] <= 0, "{game:?}: {state:?}");
    }
    assert!(both_see_a_play(&mut lag).record.as_lag().is_err());
    assert_eq!(between[0].state().game, 1);
}

#[test]
fn a_player_who_has_left_concedes_at_the_third_time_out() {
    let host = Host::new();
    let (players, _) = host.seat_both(&host.open(json!({"game": "three-cushion", "clock": 5})));
    let [_, mut second] = players;
    for _ in 0..2 {
        assert!(second.played().record.is_shot());
        second.act(Client::miss(&second));
        assert!(!second.played().is_timeout);
    }
    let last = second.played();
    assert_eq!((last.record.action, last.is_timeout), (Some(Action::Concede(Side::First)), true));
    assert_eq!(last.room.status.clock, None);
}
