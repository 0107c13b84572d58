//! A damaged or newer file is reported and left alone, and no file can stop play.

use cueframe_game_logic::HouseOption;
use cueframe_physics::Orientations;

use super::*;

#[test]
fn a_bad_file_is_reported_once_and_never_replaced_and_play_is_still_saved() {
    let session = short_game(GameKind::FourBall);
    let text = text_of(&session);
    for (bad, cause) in [
        (&text[..text.len() / 2], "cut off"),
        (&text.replacen("\"version\": 1", "\"rink\": 5, \"version\": 2", 1), "needs a newer"),
        (&text.replacen("\"session\"", "\"settings\"", 1), "not a `session` file"),
        (&text.repeat(2), "more follows"),
        ("", "it is empty"),
        ("\0\0\0\0", "binary"),
    ] {
        let (folder, store) = empty_store();
        let path = folder.path().join("game.json");
        fs::write(&path, bad).unwrap();
        let message = store.resume(Slot::Game).unwrap_err().to_string();
        assert!(message.contains("game.json") && message.contains(cause), "{message}");

        let later = || Store::at(folder.path());
        assert!(later().resume(Slot::Game).unwrap().is_none());
        for store in [store, later()] {
            store.save_for_resume(Slot::Game, &session).unwrap();
        }
        assert_same(&later().resume(Slot::Game).unwrap().unwrap(), &session);
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
        assert_eq!(files_in(folder.path()), ["game-2.json", "game.json", "game.problem.txt"]);
    }
}

#[test]
fn a_file_damaged_while_the_game_runs_is_not_replaced() {
    let (folder, store) = empty_store();
    let muted = Settings { muted: true, ..Settings::default() };
    let mut damaged = Vec::new();
    for stem in ["settings", "settings-2", "records"] {
        store.save_settings(&muted).and(store.save_records(&Records::default())).unwrap();
        let path = folder.path().join(format!("{stem}.json"));
        let newer = fs::read_to_string(&path).unwrap().replace("\"version\": 1", "\"version\": 7");
        fs::write(&path, &newer).unwrap();
        damaged.push((path, newer));
    }
    store.save_records(&Records::default()).unwrap();
    assert!(damaged.iter().all(|(path, text)| fs::read_to_string(path).unwrap() == *text));
    assert_eq!(Store::at(folder.path()).settings().unwrap(), muted);
}

#[test]
fn a_mended_file_comes_back_into_use() {
    let (folder, store) = empty_store();
    let path = folder.path().join("settings.json");
    fs::write(&path, "{\n\"volume\": 11}").unwrap();
    let message = store.settings().unwrap_err().to_string();
    assert!(message.ends_with("line 2, volume: expected from 0 to 1; found the number 11.0"));
    fs::write(&path, "{\"volume\": 1}").unwrap();
    assert_eq!(store.settings().unwrap().volume, 1.0);
}

#[test]
fn a_folder_that_cannot_be_written_gives_errors_and_defaults() {
    let (folder, session) = (tempfile::tempdir().unwrap(), short_game(GameKind::FourBall));
    let path = folder.path().join("in the way");
    fs::write(&path, "a file").unwrap();
    let store = Store::at(&path);
    for error in [
        store.save_settings(&Settings::default()).err(),
        store.save_records(&Records::default()).err(),
        store.save_for_resume(Slot::Game, &session).err(),
        store.shelve(Shelf::Replays, "a", &session).err(),
        store.export("a", "csv", b"").err(),
        write(&path.join("a.csv"), b"").err(),
    ] {
        let message = error.unwrap().to_string();
        assert!(message.starts_with("cannot write") && message.contains("in the way"), "{message}");
    }
    assert_eq!(store.settings().unwrap(), Settings::default());
    assert!(store.resume(Slot::Game).unwrap().is_none() && store.list(Shelf::Replays).is_empty());
}

#[test]
fn a_wrong_or_missing_field_is_named() {
    let text = text_of(&short_game(GameKind::NineBall));
    for (right, wrong, message) in [
        ("\"cue_ball\":0", "\"cue_ball\":10", "position.cue_ball: there is no ball 10"),
        ("\"cue_ball\":0", "\"cue_ball\":1", "`cue_ball` is not the shooter's"),
        ("\"kind\":\"white\"", "\"kind\":\"pink\"", "played from here: 9-ball has no pink ball"),
        ("\"kind\":\"white\",", "", "position.balls[0]: `kind` is missing"),
        ("\"ball\":0", "\"ball\":-1", "stroke.ball: expected a whole number"),
        ("\"speed\":1.234,", "", "stroke: `speed` is missing"),
        ("{\"venue\":0", "{\"venue\":1", "plays[0].venue: there is no venue 1"),
        ("\"fates\":[", "\"fates\":[0,", "plays[0].shot.fates: expected one for each of the 10"),
        ("\"fates\":[", "\"fates\":[6,", "plays[0].shot.fates[0]: there is no pocket 6"),
        ("\"segments\":[[0,0.0", "\"segments\":[[0,1.0", "plays[0].shot.segments: segment 0"),
        ("\"club\"", "\"clubb\"", "seats[1]: no player `clubb`; did you mean `club`?"),
    ] {
        assert!(text.contains(right), "{right}");
        let found = open_text(&text.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(found.starts_with("the pasted text, line ") && found.contains(message), "{found}");
    }
}

#[test]
fn a_stored_prop_cannot_bring_in_another_file() {
    let text = text_of(&practice(CURIOUS_SCENE));
    let text =
        text.replace(r#""cylinder", "radius": 0.05, "height": 0.1"#, r#""mesh", "file": "a.obj""#);
    assert!(open_text(&text).unwrap_err().to_string().contains("names no file"));
}

/// Does with a session all that the game does on trust.
fn exercise(session: &Session) {
    let befores = session.plays.iter().map(|played| &played.before);
    for position in befores.chain([&session.position]) {
        assert!(position.cue_ball() < position.names().len());
        let _ = position.game().map(|game| (game.turn(), game.scoreboard()));
        assert!(session.seats.is_none() || position.game().is_some());
    }
    for played in &session.plays {
        let mut orientations = Orientations::new(played.shot.ball_count());
        for ball in 0..played.before.balls().len() {
            orientations.at(&played.shot, ball, 0.01);
        }
        export::svg(played, "");
        if let Some((game, verdict)) = played.before.game().zip(played.verdict.as_ref()) {
            played.before.following(game.at(verdict.next.clone())).game().unwrap().scoreboard();
        }
    }
    assert_same(&only_session(open_text(&text_of(session))), session);
}

#[test]
fn no_change_to_a_stored_file_causes_a_panic() {
    const VALUES: [&str; 14] = [
        "0",
        "1",
        "2",
        "-1",
        "255",
        "0.5",
        "1e11",
        "-1e300",
        "4294967296",
        "null",
        "true",
        "[]",
        "\"second\"",
        "\"white\"",
    ];
    let snooker = HouseRules::new(GameKind::Snooker).with(HouseOption::Reds, 1).unwrap();
    let texts = [game(snooker, 1, 2), game(HouseRules::new(GameKind::FourBall), 1, 2)];
    let texts = [text_of(&texts[0]), text_of(&texts[1]), text_of(&practice(CURIOUS_SCENE))];
    let (mut dice, mut opened) = (Pcg64::seed_from_u64(8), 0);
    for round in 0..1200 {
        let mut text = texts[round % texts.len()].clone();
        // Counts and names matter more than long fractions, of which there are many.
        let is_edge = |letter| "[]{},:".contains(letter);
        let tokens = text.split(is_edge).map(str::trim).filter(|it| (1..14).contains(&it.len()));
        let places = tokens.map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it.len()));
        let places: Vec<_> =
            places.filter(|(at, len)| !text[at + len..].starts_with(':')).collect();
        let (start, length) = places[dice.random_range(0..places.len())];
        let value = VALUES.get(dice.random_range(0..=VALUES.len()));
        let end =
            text.ceil_char_boundary(start + value.map_or(dice.random_range(1..400), |_| length));
        text.replace_range(start..end, value.unwrap_or(&""));
        if let Ok(Opened::Sessions(sessions)) = open_text(&text) {
            sessions.iter().for_each(exercise);
            opened += 1;
        }
    }
    assert!((100..1100).contains(&opened), "{opened} of the changed files opened");
}
