//! Turns, matches, and what the others see of them.

use cueframe_formats::online::{
    ErrorCode, NewRoom, Remark, Request, RoomOptions, SentAction, Update,
};
use cueframe_game_logic::{Action, GameKind, HouseOption, HouseRules, Level, Play, Side};
use cueframe_physics::DVec2;
use serde_json::json;

use crate::client::{Client, concede, file_of, turn};
use crate::host::Host;

/// The usual answer to an offer, or else a firm stroke.
pub(crate) fn anything(client: &Client, azimuth: f64) -> Action {
    let turn = client.room().session.position().game().and_then(|game| game.turn());
    let choice = turn.and_then(|turn| turn.choices.first().copied());
    choice.map_or_else(|| client.stroke(3.0, azimuth), Action::Choose)
}

#[test]
fn in_every_game_clients_hold_the_very_session_that_the_same_actions_give_offline() {
    let mut host = Host::new();
    for &game in GameKind::ALL {
        let room = host.open(json!({"game": game.name()}));
        let (mut players, _) = host.seat_both(&room);
        let mut offline = players[0].room().session;
        for azimuth in [0.0, 171.0, -8.0, 40.0] {
            if offline.position().state().winner.is_none() {
                let action = anything(&players[0], azimuth);
                offline.submit(offline.shooter(), action).unwrap();
                turn(&mut players, |_| action);
            }
        }
        host.restart();
        let watcher = host.join(&room, &room.watch);
        for client in players.iter().chain([&watcher]) {
            assert!(file_of(&client.room().session) == file_of(&offline), "{game:?}");
        }
    }
}

#[test]
fn a_room_has_the_options_that_were_asked_for() {
    let host = Host::new();
    let house = HouseRules::new(GameKind::NineBall).with(HouseOption::TemplateRack, 0).unwrap();
    let mut options = RoomOptions::new(house);
    options.format = options.format.with_race(3).unwrap();
    options.errors = [None, Some(Level::Club)];
    options.clock = Some(40);
    options.allows_hints = true;
    options.table = cueframe_game_logic::TableSpec::of_preset(cueframe_physics::Preset::Pool7ft);
    let body = NewRoom { options: options.clone(), name: None }.write();
    let room = host.open(serde_json::from_str(&body).unwrap());
    let seen = host.join(&room, &room.seat).room();
    assert_eq!(seen.options.write(), options.write());
    assert_eq!(seen.session.position().house(), Some(house));
    assert_eq!(seen.session.position().setup().table().width(), options.table.table().width());
    assert_eq!(seen.session.fixture().errors, options.errors);

    let plain = host.open(json!({"game": "nine-ball"}));
    let seen = host.join(&plain, &plain.seat).room().options;
    assert_eq!(
        (seen.house, seen.allows_hints, seen.clock),
        (HouseRules::new(GameKind::NineBall), false, None)
    );
}

#[test]
fn what_the_referee_refuses_leaves_the_room_as_it_was() {
    let host = Host::new();
    let room = host.four_ball();
    let (mut players, _) = host.seat_both(&room);
    let [first, second] = &mut players;
    second.act(second.miss());
    assert_eq!(second.refused(), ErrorCode::OutOfTurn);
    second.act(Action::Concede(Side::First));
    assert_eq!(second.refused(), ErrorCode::OutOfTurn);
    for (action, code) in [
        (json!({"shot": {"speed": 8.01, "azimuth": 0}}), ErrorCode::Illegal),
        (json!({"shot": {"speed": 1, "azimuth": 0}, "place": [0, 0]}), ErrorCode::Illegal),
        (json!({"shot": {"ball": "yellow", "speed": 1, "azimuth": 0}}), ErrorCode::Illegal),
        (json!({"choice": "accept"}), ErrorCode::Illegal),
        (json!({"shot": {"speed": 1}}), ErrorCode::BadMessage),
        (json!({"shot": {"speed": 1, "azimuth": 0}, "verdict": "point"}), ErrorCode::BadMessage),
    ] {
        first.send_text(&json!({"op": "act", "play": 0, "action": action}).to_string());
        assert_eq!(first.refused(), code, "{action}");
    }
    assert_eq!(turn(&mut players, Client::miss).room.plays, 1);
}

#[test]
fn an_action_sent_many_times_from_two_connections_is_played_once() {
    let host = Host::new();
    let room = host.open(json!({"game": "9-ball"}));
    let mut twins = [host.join(&room, &room.seat), host.join(&room, &room.seat)];
    let request = twins[0].request_for(twins[0].stroke(7.0, 0.0));
    for twin in [0, 1, 0, 1] {
        twins[twin].send(&request);
    }
    for twin in &mut twins {
        twin.played();
    }
    let mut stale = 0;
    for twin in &mut twins {
        // The room answers in order, so the refusal of this comes after all the others.
        twin.send(&Request::Concede { game: 9 });
        while let Update::Refused(refusal) = twin.news()
            && refusal.op.as_deref() == Some("act")
        {
            assert_eq!(refusal.code, ErrorCode::Stale);
            stale += 1;
        }
    }
    assert_eq!((stale, host.join(&room, &room.seat).room().plays), (3, 1));
}

#[test]
fn the_cue_ball_in_hand_is_struck_from_where_it_is_placed() {
    let host = Host::new();
    let (mut players, _) = host.seat_both(&host.open(json!({"game": "9-ball"})));
    let place = DVec2::new(0.31, 0.9);
    let played = turn(&mut players, |it| {
        Action::Play(it.stroke(5.0, -10.0).play().unwrap().placed_at(place))
    });
    assert_eq!(played.record.before.state().place(played.record.before.cue_ball()), place);
}

#[test]
fn the_others_see_the_shooter_aim_and_hear_phrases() {
    let host = Host::new();
    let room = host.four_ball();
    let ([mut first, mut second], _) = host.seat_both(&room);
    let mut watcher = host.join(&room, &room.watch);
    let aim = |client: &Client, play, azimuth| {
        let action = SentAction::new(client.stroke(2.0, azimuth), client.room().session.position());
        Request::Aim { play, action }
    };
    second.send(&aim(&second, 0, 10.0));
    second.send(&Request::Say(Remark::GoodLuck));
    for client in [&mut first, &mut second, &mut watcher] {
        assert!(matches!(client.news(), Update::Said(Side::Second, Remark::GoodLuck)));
    }
    first.send(&aim(&first, 1, 20.0));
    first.send(&aim(&first, 0, 30.0));
    for client in [&mut second, &mut watcher] {
        let Update::Aim(Action::Play(Play { stroke, .. })) = client.news() else { panic!() };
        assert_eq!(stroke.azimuth(), 30_f64.to_radians());
    }
    first.send_text(r#"{"op": "say", "phrase": "free words"}"#);
    assert_eq!(first.refused(), ErrorCode::BadMessage);
}

#[test]
fn a_match_with_a_lag_is_played_out_and_a_player_who_was_away_can_fetch_each_game() {
    let mut host = Host::new();
    let room = host.open(json!({"game": "three-cushion", "match": {"race": 2, "lag": true}}));
    let (mut players, guest) = host.seat_both(&room);
    players[0].send(&Request::Concede { game: 0 });
    assert_eq!(players[0].refused(), ErrorCode::NotNow);
    // The first lag reaches the foot cushion, and the second falls short, across a restart.
    turn(&mut players, |it| it.stroke(0.9, 0.0));
    host.restart();
    let mut players = [&room.seat, &guest].map(|token| host.join(&room, token));
    let lag = turn(&mut players, |it| it.stroke(0.1, 0.0)).room.session;
    assert_eq!(lag.position().state().winner, Some(Side::First));

    players[1].send(&Request::Next { game: 0, gives_break: false });
    assert_eq!(players[1].refused(), ErrorCode::OutOfTurn);
    let mut games = vec![lag];
    for (game, asker, opener) in [(0, 0, Side::Second), (1, 1, Side::First)] {
        players[asker].send(&Request::Next { game, gives_break: true });
        for player in &mut players {
            assert_eq!(player.state().session.shooter(), opener);
        }
        players[0].send(&Request::Next { game, gives_break: true });
        assert_eq!(players[0].refused(), ErrorCode::Stale);
        turn(&mut players, |it| it.stroke(2.0, 5.0));
        games.push(concede(&mut players, 0).room.session);
    }
    assert_eq!(
        players[0].json()["match"],
        json!({"games": [0, 2], "sets": [0, 1], "winner": "second"})
    );

    host.restart();
    let mut back = host.join(&room, &room.seat);
    assert!(file_of(&back.room().session) == file_of(&games[2]));
    for game in [7, 0, 1] {
        back.follower.fetch_game(game);
    }
    assert_eq!(back.refused(), ErrorCode::NotNow);
    for (number, game) in games[..2].iter().enumerate() {
        let Update::Game(fetched, session) = back.news() else { panic!() };
        assert_eq!(fetched as usize, number);
        assert!(file_of(&session) == file_of(game), "game {number}");
    }
}

#[test]
fn a_long_game_comes_in_pages_and_a_client_that_returns_fetches_only_what_it_missed() {
    let host = Host::new();
    let room = host.open(json!({"game": "snooker"}));
    let (mut players, _) = host.seat_both(&room);
    let mut away = host.join(&room, &room.watch);
    let empty_state = away.heard[0].len();
    for play in 0..40 {
        turn(&mut players, |it| anything(it, f64::from(play * 37)));
    }
    let fresh = host.join(&room, &room.watch);
    assert!(file_of(&fresh.room().session) == file_of(&players[0].room().session));
    assert!(fresh.heard[0].len() < 2 * empty_state);
    assert!(fresh.heard.iter().filter(|it| it.starts_with(r#"{"type":"records""#)).count() > 1);

    for _ in 0..39 {
        away.played();
    }
    let mut back = Client::connect(&host, room.room.as_str(), &[]);
    back.follower = away.follower;
    back.follower.disconnected();
    let back = back.join(json!({"token": room.watch.as_str()})).unwrap();
    assert_eq!(back.json()["records"].as_array().unwrap().len(), 1);
    assert!(file_of(&back.room().session) == file_of(&fresh.room().session));
}
