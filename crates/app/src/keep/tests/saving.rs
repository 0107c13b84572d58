//! What is saved comes back as it was.

use cueframe_physics::Parameter;

use super::*;
use crate::format::TableSpec;
use crate::session::{Aid, Language};

#[test]
fn a_game_of_any_kind_resumes_bit_for_bit_in_another_run() {
    let (folder, store) = empty_store();
    for (&kind, seed) in GameKind::ALL.iter().zip(u32::MAX - 20..) {
        let session = game(HouseRules::new(kind), 20, seed);
        store.save_for_resume(Slot::Game, &session).unwrap();
        assert_same(&Store::at(folder.path()).resume(Slot::Game).unwrap().unwrap(), &session);
    }
    assert!(store.resume(Slot::Practice).unwrap().is_none());
    assert_eq!(files_in(folder.path()), ["game.json"]);
}

#[test]
fn practice_keeps_odd_balls_props_and_each_distinct_venue_once() {
    let mut session = practice(CURIOUS_SCENE);
    let usual = *session.position.venue().params();
    let mut tuned = usual;
    tuned.set(Parameter::RollFriction, 0.1 / 7.0).unwrap();
    for params in [tuned, usual] {
        let before = session.position.at_venue(session.position.venue().with_params(params));
        session.plays.push(Arc::new(Played { before, ..Played::clone(&session.plays[0]) }));
    }
    let text = text_of(&session);
    let read = only_session(open_text(&text));
    assert_same(&read, &session);
    assert!(read.plays[0].shot.events().any(|event| event.prop() == Some(0)));
    assert_eq!(text.matches("\"pane\"").count(), 2);
    let shared = |play: usize| Arc::ptr_eq(read.plays[play].before.venue(), read.position.venue());
    assert_eq!([0, 1, 2].map(shared), [true, false, true]);
}

#[test]
fn a_save_after_an_undo_holds_the_new_shot_and_not_the_old() {
    let (_folder, store) = empty_store();
    // Each game's plays are freed before the next are made, so their addresses may come again.
    for seed in 0..8 {
        let session = game(HouseRules::new(GameKind::FourBall), 1, seed);
        store.save_for_resume(Slot::Game, &session).unwrap();
        assert_same(&store.resume(Slot::Game).unwrap().unwrap(), &session);
    }
}

#[test]
fn a_history_too_long_to_resume_loses_its_oldest_plays() {
    let mut session = game(HouseRules::new(GameKind::FourBall), 10, 3);
    let half = text_of(&session).len() / 2;
    let text = Store::nowhere().text_of(&session, half, Path::new("")).unwrap();
    let read = only_session(open_text(&text));
    assert!((2..9).contains(&read.plays.len()));
    session.plays.drain(..10 - read.plays.len());
    assert_same(&read, &session);
}

#[test]
fn nothing_is_created_until_something_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let session = short_game(GameKind::FourBall);
    let nowhere = Store::nowhere();
    nowhere.save_settings(&Settings { muted: true, ..Settings::default() }).unwrap();
    nowhere.save_for_resume(Slot::Game, &session).unwrap();
    nowhere.discard(&nowhere.shelve(Shelf::Replays, "a", &session).unwrap()).unwrap();
    for store in [Store::at(&folder.path().join("home")), nowhere] {
        assert_eq!(store.settings().unwrap(), Settings::default());
        assert_eq!(store.records().unwrap(), Records::default());
        assert!(store.resume(Slot::Game).unwrap().is_none());
        assert!(Shelf::ALL.into_iter().all(|shelf| store.list(shelf).is_empty()));
    }
    assert_eq!(files_in(folder.path()), [""; 0]);
}

#[test]
fn settings_come_back_and_a_missing_one_has_its_default() {
    let (folder, store) = empty_store();
    let settings = Settings {
        language: Some(Language::Korean),
        scale: 1.0 + 1.0 / 3.0,
        volume: 0.1,
        house: HouseRules::new(GameKind::Snooker),
        seats: [Seat::Computer(Level::Master), Seat::Person],
        resume: Slot::Practice,
        ..Settings::default()
    };
    store.save_settings(&settings).unwrap();
    assert_eq!(store.settings().unwrap(), settings);
    fs::write(folder.path().join("settings.json"), "\u{feff}{\"aid\": \"Fan\",\r\n}").unwrap();
    assert_eq!(store.settings().unwrap(), Settings { aid: Aid::Fan, ..Settings::default() });
}

#[test]
fn records_count_streaks_longer_than_the_recent_attempts() {
    let ((_folder, store), mut records) = (empty_store(), Records::default());
    for passed in [true, false].into_iter().chain([true; 25]).chain([false, true]) {
        records.note("id", passed);
        store.save_records(&records).unwrap();
        records = store.records().unwrap();
    }
    let recent = [&[true; 18][..], &[false, true]].concat();
    let expected = Record { attempts: 29, passes: 27, streak: 1, best_streak: 25, recent };
    assert_eq!([records.of("id"), records.of("other")], [expected, Record::default()]);
}

#[test]
fn any_typed_name_gives_a_new_file_inside_its_shelf() {
    let ((folder, store), session) = (empty_store(), short_game(GameKind::FourBall));
    let long = "뒤".repeat(300);
    let cases = [
        ("뒤돌리기 1", "뒤돌리기 1"),
        ("\u{1100}\u{1161}", "가"),
        ("가", "가 2"),
        ("../../up", "-..-up"),
        ("C:\\a|b?", "C--a-b-"),
        ("Kim's v1.2. ", "Kim's v1.2"),
        ("a\nb\0\u{202e}", "a b"),
        ("nul.txt", "_nul.txt"),
        ("Com1", "_Com1"),
        ("", "untitled"),
        (" .. ", "untitled 2"),
        (&long, &long[..78]),
    ];
    for (typed, name) in cases {
        let entry = store.shelve(Shelf::Positions, typed, &session).unwrap();
        assert_eq!(entry.name, name);
        assert_eq!(entry.path, folder.path().join(format!("positions/{name}.json")));
    }
    assert_eq!(files_in(&folder.path().join("positions")).len(), cases.len());
    let exported = [b"1", b"2"].map(|bytes| store.export("a/b", "csv", bytes).unwrap());
    assert_eq!(exported.map(|path| fs::read(path).unwrap()), [b"1", b"2"]);
    assert_eq!(files_in(&store.exports_folder().unwrap()), ["a-b 2.csv", "a-b.csv"]);
}

#[test]
fn a_shelf_lists_the_newest_first_and_discards_only_its_own() {
    let ((folder, store), session) = (empty_store(), short_game(GameKind::FourBall));
    let [old, new, middle] = [("c", 1), ("b", 3), ("a", 2)].map(|(name, day)| {
        let entry = store.shelve(Shelf::Replays, name, &session).unwrap();
        let date = std::time::UNIX_EPOCH + std::time::Duration::from_secs(86_400 * day);
        fs::File::options().write(true).open(&entry.path).unwrap().set_modified(date).unwrap();
        entry
    });
    for stray in ["replays/notes.txt", "replays/._a.json", "mine.json"] {
        fs::write(folder.path().join(stray), "").unwrap();
    }
    store.discard(&middle).and(store.discard(&middle)).unwrap();
    assert_eq!(store.list(Shelf::Replays), [new, old]);
    let foreign = Entry { name: "mine".into(), path: folder.path().join("mine.json") };
    assert!(store.discard(&foreign).is_err() && foreign.path.exists());
}

#[test]
fn each_shelf_holds_its_part_of_a_session() {
    let ((_folder, store), mut session) = (empty_store(), short_game(GameKind::NineBall));
    let mut params = *session.position.venue().params();
    params.set(Parameter::CushionFriction, 0.1 / 3.0).unwrap();
    session.position = session.position.at_venue(session.position.venue().with_params(params));
    let [position, replay, table] =
        Shelf::ALL.map(|shelf| store.shelve(shelf, "우리 \"당구장\"", &session).unwrap().path);

    assert_same(&only_session(open(&replay)), &session);
    let alone = Session::practice(session.position, session.stroke);
    assert_same(&only_session(open(&position)), &alone);
    let Ok(Opened::Table(opened)) = open(&table) else { panic!("not a table") };
    for spec in [*opened, TableSpec::find(&table, Path::new("")).unwrap()] {
        assert_eq!(
            (spec.params(None), spec.preset()),
            (Ok(params), Some(GameKind::NineBall.preset()))
        );
    }
}

#[test]
fn two_copies_saving_at_once_lose_no_named_file_and_damage_none() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for kind in [GameKind::FourBall, GameKind::NineBall] {
            let (store, session) = (Store::at(folder.path()), short_game(kind));
            scope.spawn(move || {
                for _ in 0..12 {
                    store.save_for_resume(Slot::Game, &session).unwrap();
                    store.shelve(Shelf::Positions, "same", &session).unwrap();
                    assert_eq!(store.resume(Slot::Game).unwrap().unwrap().plays.len(), 2);
                }
            });
        }
    });
    assert_eq!(files_in(&folder.path().join("positions")).len(), 24);
    assert_eq!(files_in(folder.path()), ["game.json", "positions"]);
}
