//! Files as each version wrote them, which every later release must read with the same meaning.
//!
//! Never change a sample: a new version gets new ones.

use cueframe_game_logic::{BallKind, Choice, HouseOption, Offer, Side};
use cueframe_physics::{DVec3, Model, Parameter};
use cueframe_render::Quality;

use super::*;
use crate::session::{Aid, Language};

const SETTINGS: &str = include_str!("../../../tests/data/settings-v1.json");
const RECORDS: &str = include_str!("../../../tests/data/records-v1.json");
const POSITION: &str = include_str!("../../../tests/data/position-v1.json");
const UNFINISHED_GAME: &str = include_str!("../../../tests/data/unfinished-game-v1.json");
const REPLAY: &str = include_str!("../../../tests/data/replay-v1.json");
const TABLE: &str = include_str!("../../../tests/data/table-v1.json");

fn store_with(file: &str, text: &str) -> (TempDir, Store) {
    let (folder, store) = empty_store();
    fs::write(folder.path().join(file), text).unwrap();
    (folder, store)
}

#[test]
fn settings_of_version_1() {
    let (_folder, store) = store_with("settings.json", SETTINGS);
    let read = store.settings().unwrap();
    assert_eq!((read.language, read.scale), (Some(Language::Korean), 1.25));
    assert_eq!((read.quality, read.volume, read.muted), (Some(Quality::Medium), 0.3, true));
    assert_eq!((read.aid, read.diamonds, read.skill), (Aid::Fan, true, Level::Professional));
    assert_eq!(read.house.game(), GameKind::ClubFourBall);
    assert_eq!(read.house.get(HouseOption::FirstHandicap), 150);
    assert_eq!(read.seats, [Seat::Person, Seat::Computer(Level::Casual)]);
    assert_eq!(read.resume, Slot::Practice);
}

#[test]
fn records_of_version_1() {
    let (_folder, store) = store_with("records.json", RECORDS);
    let read = store.records().unwrap();
    let recent = vec![true, true, false, true];
    assert_eq!(
        read.of("lag"),
        Record { attempts: 4, passes: 3, streak: 1, best_streak: 2, recent }
    );
    assert_eq!(read.of("a-lesson-of-another-release").attempts, 1);
}

#[test]
fn position_of_version_1() {
    let Session { position, stroke, plays, seats, .. } = only_session(open_text(POSITION));
    assert!(plays.is_empty() && seats.is_none() && position.game().is_none());
    assert_eq!(position.names(), ["0", "=빨강, \"큰\"", "cue2"]);
    let [moving, large, _] = position.balls()[..] else { panic!("not three balls") };
    assert_eq!(moving.state.velocity, DVec3::new(0.01, 0.0, -1.5));
    assert_eq!((large.spec.radius(), large.spec.mass()), (0.04, 0.3));

    let (venue, stroke) = (position.venue(), stroke.unwrap());
    assert_eq!((venue.table().width(), venue.table().length()), (1.2, 2.4));
    assert_eq!(venue.prop_names, ["pane", "7"]);
    assert_eq!(venue.params().model(), Model::Simple);
    assert_eq!(venue.params().get(Parameter::Gravity), 9.0);
    assert_eq!((stroke.speed(), stroke.tip()), (2.5, Tip::new(-0.3, 0.2).unwrap()));
    assert_eq!([stroke.azimuth(), stroke.elevation()], [-6.0, 12.0].map(f64::to_radians));
}

#[test]
fn unfinished_game_of_version_1_resumes_and_can_be_played_on() {
    // Snooker in which each player has missed altogether, and so given away four.
    let (_folder, store) = store_with("game.json", UNFINISHED_GAME);
    let session = store.resume(Slot::Game).unwrap().unwrap();
    let state = session.position.state();
    assert_eq!(session.seats, Some([Seat::Person, Seat::Computer(Level::Club)]));
    assert_eq!(
        (state.scores, state.shooter, state.offer),
        ([4, 4], Side::First, Some(Offer::Miss))
    );

    let mut game = session.position.game().unwrap().clone();
    let (engine, replace) = (&session.position.venue().engine, Action::Choose(Choice::Replace));
    game.play(engine, &replace, &mut Shot::default()).unwrap();
    assert_eq!(game.state().shooter, Side::Second);
    assert_eq!(game.state().place(0), session.plays[2].before.state().place(0));
}

#[test]
fn replay_of_version_1_has_the_same_motion_and_winner_under_other_physics() {
    let on_slow_cloth = REPLAY.replace("\"roll_friction\":0.006", "\"roll_friction\":0.5");
    assert_ne!(on_slow_cloth, REPLAY);
    for text in [REPLAY, &on_slow_cloth] {
        let session = only_session(open_text(text));
        let [miss, point] = &session.plays[..] else { panic!("not two plays") };
        let scores = |played: &Played| played.verdict.as_ref().unwrap().reason.scores();
        assert_eq!([scores(miss), scores(point)], [false, true]);
        assert_eq!(point.before.state().kinds[point.stroke().unwrap().ball()], BallKind::Yellow);
        assert_eq!(session.position.state().winner, Some(Side::Second));
        for (index, ball) in session.position.balls().iter().enumerate() {
            let end = point.shot.state_at(index, point.shot.duration()).unwrap();
            assert!(end.position.distance(ball.state.position) < 1e-9);
        }
    }
}

#[test]
fn table_of_version_1() {
    let Ok(Opened::Table(spec)) = open_text(TABLE) else { panic!("not a table") };
    let venue = Venue::new(*spec);
    assert_eq!((venue.table().width(), venue.spec.ball().radius()), (1.2, 0.032));
    assert_eq!(venue.params().get(Parameter::RollFriction), 0.008);
}

#[test]
fn every_sample_session_survives_being_saved_again() {
    for text in [POSITION, UNFINISHED_GAME, REPLAY] {
        let session = only_session(open_text(text));
        assert_same(&only_session(open_text(&text_of(&session))), &session);
    }
}
