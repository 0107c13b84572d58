//! Taking back, and the rematch.

use cueframe_formats::online::{ErrorCode, Proposal, Request, Update};
use cueframe_game_logic::{GameKind, Mark, Side};
use serde_json::json;

use crate::client::{Client, agree, concede, file_of, turn};
use crate::host::Host;

#[test]
fn a_take_back_restores_the_table_and_no_earlier_action_is_played_after_it() {
    let mut host = Host::new();
    let room = host.four_ball();
    let (mut players, _) = host.seat_both(&room);
    let before = turn(&mut players, Client::miss).room.session;
    let taken_back = players[1].request_for(players[1].miss());
    turn(&mut players, Client::miss);
    let delayed = players[0].request_for(players[0].miss());

    let after = agree(&mut players, Proposal::TakeBack).session;
    assert_eq!((after.position().state(), after.plays().len()), (before.position().state(), 1));
    assert!(after.fixture().marks.contains(&Mark::Undo));
    for (side, late) in [(1, &taken_back), (0, &delayed)] {
        players[side].send(late);
        assert_eq!(players[side].refused(), ErrorCode::Stale);
    }
    players[1].send(&Request::Accept { play: 2, what: Proposal::TakeBack });
    assert_eq!(players[1].refused(), ErrorCode::Stale);
    host.restart();
    assert!(file_of(&host.join(&room, &room.seat).room().session) == file_of(&after));
}

#[test]
fn a_stroke_played_again_after_a_take_back_gets_another_error() {
    let host = Host::new();
    let room = host.open(json!({"game": "four-ball", "errors": ["beginner", null]}));
    let (mut players, _) = host.seat_both(&room);
    let mut speeds = vec![1.0];
    for _ in 0..4 {
        let record = turn(&mut players, |it| it.stroke(1.0, 20.0)).record;
        assert_eq!(record.meant.unwrap().speed(), 1.0);
        let speed = record.stroke().unwrap().speed();
        assert!(!speeds.contains(&speed));
        speeds.push(speed);
        agree(&mut players, Proposal::TakeBack);
    }
}

#[test]
fn nothing_is_taken_back_without_the_opponents_consent() {
    let host = Host::new();
    let (mut players, _) = host.seat_both(&host.four_ball());
    let what = Proposal::TakeBack;
    players[0].propose(what);
    assert_eq!(players[0].refused(), ErrorCode::NotNow);
    turn(&mut players, Client::miss);

    let [first, second] = &mut players;
    first.propose(what);
    first.propose(what);
    first.send(&Request::Accept { play: 1, what });
    assert_eq!(first.refused(), ErrorCode::NotNow);
    second.send(&Request::Decline { play: 1, what });
    for player in [&mut *first, second] {
        assert!(matches!(player.news(), Update::Declined(Proposal::TakeBack, Side::Second)));
    }
    first.propose(what);
    assert_eq!(first.refused(), ErrorCode::NotNow);

    // A proposal lapses with the next play, and a finished game stays finished.
    turn(&mut players, Client::miss);
    players[0].propose(what);
    players[1].status(|status| status.proposal == Some((what, Side::First)));
    assert_eq!(turn(&mut players, Client::miss).room.status.proposal, None);
    concede(&mut players, 0);
    players[0].propose(what);
    assert_eq!(players[0].refused(), ErrorCode::NotNow);
}

#[test]
fn a_rematch_waits_for_its_answer_across_a_restart_and_the_other_side_opens() {
    let mut host = Host::new();
    for &game in GameKind::ALL {
        let room = host.open(json!({"game": game.name()}));
        let (mut players, guest) = host.seat_both(&room);
        players[0].propose(Proposal::Rematch);
        assert_eq!(players[0].refused(), ErrorCode::NotNow);
        assert_eq!(
            concede(&mut players, 1).room.session.position().state().winner,
            Some(Side::First)
        );
        players[0].propose(Proposal::Rematch);
        players[0].status(|status| status.proposal.is_some());

        host.restart();
        let mut players = [&room.seat, &guest].map(|token| host.join(&room, token));
        players[1].propose(Proposal::Rematch);
        for player in &mut players {
            let room = player.state();
            assert_eq!((room.game, room.session.shooter()), (1, Side::Second), "{game:?}");
        }
        players[1].send(&Request::Concede { game: 0 });
        assert_eq!(players[1].refused(), ErrorCode::Stale);
        assert_eq!(turn(&mut players, Client::miss).side, Side::Second);
        concede(&mut players, 0);
        assert_eq!(agree(&mut players, Proposal::Rematch).session.shooter(), Side::First);
    }
}
