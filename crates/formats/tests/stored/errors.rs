//! A wrong file is refused with its line, field and cause, and none can cause a panic.

use cueframe_formats::session::{records, settings};
use cueframe_formats::svg;
use cueframe_formats::trace::traces;
use cueframe_game_logic::{GameKind, HouseOption};
use cueframe_physics::Orientations;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

#[track_caller]
fn refusal(text: &str) -> String {
    open(text).unwrap_err().to_string()
}

#[test]
fn a_wrong_or_missing_field_is_named_with_its_line() {
    let text = text_of(&game(HouseRules::new(GameKind::NineBall), 2, 1));
    let many_balls = format!("\"balls\":[{}", r#"{"kind":"1","pos":[0,0,0]},"#.repeat(201));
    for (right, wrong, message) in [
        ("\"cue_ball\":0", "\"cue_ball\":10", "position.cue_ball: there is no ball 10"),
        ("\"cue_ball\":0", "\"cue_ball\":1", "`cue_ball` is not the shooter's"),
        ("\"cue_ball\":0", "\"cueball\":0", "position.cueball: unknown field `cueball`; did you"),
        ("\"kind\":\"white\"", "\"kind\":\"pink\"", "played from here: 9-ball has no pink ball"),
        ("\"kind\":\"white\",", "", "position.balls[0]: `kind` is missing"),
        ("\"balls\":[", &many_balls, "position.balls: expected at most 200 balls"),
        ("\"ball\":0", "\"ball\":-1", "stroke.ball: expected a whole number"),
        ("\"speed\":1.234,", "", "stroke: `speed` is missing"),
        ("   \"venue\": 0", "\"venue\": 1", "plays[0].venue: there is no venue 1"),
        ("\"fates\":[", "\"fates\":[0,", "plays[0].shot.fates: expected one for each of the 10"),
        ("\"fates\":[", "\"fates\":[6,", "plays[0].shot.fates[0]: there is no pocket 6"),
        ("\"segments\":[[0,0.0", "\"segments\":[[0,1.0", "plays[0].shot.segments: segment 0"),
        ("\"segments\":[[0,", "\"segments\":[[10,", "plays[0].shot.segments: segment 0"),
        ("\"segments\":[", "\"segments\":[[0,0],", "segments[0]: expected [ball, start, motion"),
        ("\"events\":[", "\"events\":[[0,\"stop\",[[0,9999]]],", "plays[0].shot.events: event 0"),
        ("\"events\":[", "\"events\":[[0,\"prop\",[[0,0]],0],", "[0][3]: there is no prop 0"),
        ("\"casual\"", "\"clubb\"", "seats[1]: no player `clubb`; did you mean `club`?"),
        ("\"push_out\":true", "\"push_out\":1", "options.push_out: expected true or false"),
        ("\"push_out\"", "\"pushout\"", "unknown field `pushout`; did you mean `push_out`?"),
        ("\"next\": {", "\"next\":{\"cue_ball\":0,", "plays[0].next.cue_ball: unknown field"),
        ("\"fouls\":[0", "\"fouls\":[256", "fouls[0]: expected a whole number from 0 to 255"),
        ("\"version\": 3", "\"rink\": 5, \"version\": 4", "version: version 4 needs a newer"),
    ] {
        let line = 1 + text[..text.find(right).expect(right)].matches('\n').count();
        let found = refusal(&text.replacen(right, wrong, 1));
        assert!(found.starts_with(&format!("line {line}, ")) && found.contains(message), "{found}");
    }
}

#[test]
fn wrong_settings_and_records_are_named() {
    for (text, message) in [
        (r#"{"volume": 11}"#, "volume: expected from 0 to 1; found the number 11.0"),
        (r#"{"aid": "gost"}"#, "aid: there is no `gost`; did you mean `ghost`?"),
        (
            r#"{"house": {"game": "snooker", "options": {"reds": 16}}}"#,
            "house.options.reds: `reds`",
        ),
        (r#"{"theme": 1, "version": 3}"#, "version: version 3 needs a newer"),
        (r#"{"cueframe": "records", "lessons": []}"#, "this is a `records` file"),
    ] {
        let found = settings::read(text.as_bytes()).unwrap_err().to_string();
        assert!(found.contains(message), "{found}");
    }
    for (lessons, message) in [
        (r#"{"lesson": "a", "passes": 1}"#, "lessons[0].passes: there are more passes"),
        (r#"{"lesson": "a"}, {"lesson": "a"}"#, "lessons[1]: `a` is given twice"),
        (&format!(r#"{{"lesson": "a", "recent": {:?}}}"#, [true; 21]), "recent: at most 20"),
    ] {
        let found = records::read(format!("{{\"lessons\": [{lessons}]}}").as_bytes()).unwrap_err();
        assert!(found.to_string().contains(message), "{found}");
    }
}

#[test]
fn a_fault_that_the_rules_find_can_be_said_in_another_language() {
    let text = text_of(&game(HouseRules::new(GameKind::NineBall), 0, 1));
    let problem = open(&text.replacen("\"white\"", "\"pink\"", 1)).unwrap_err();
    let said = problem.translated("", &|id, arguments| {
        let values: Vec<&str> = arguments.iter().map(|&(_, value)| value).collect();
        Some(format!("{id}({})", values.join(" ")))
    });
    assert!(said.ends_with("about(stored-unplayable() state-foreign-ball(pink))"), "{said}");
}

#[test]
fn a_stored_prop_cannot_bring_in_another_file() {
    let text = text_of(&practice(CURIOUS_SCENE));
    let text = text.replace(r#""cylinder""#, r#""mesh","file":"a.obj""#);
    let text = text.replace(r#","radius":0.05,"height":0.1"#, "");
    assert!(refusal(&text).contains("names no file"), "{}", refusal(&text));
}

#[test]
fn many_scenes_open_up_to_the_limit() {
    const SCENE: &str = r#"{"table": "pool-9ft", "balls": [{"id": 0, "pos": [0, 0.5]}], "shot": {"ball": 0, "speed": 2, "azimuth": 0}}"#;
    for text in [format!("[{SCENE}, {SCENE}]"), format!("```json\n{SCENE}\r\n\r\n{SCENE}\n```")] {
        assert!(matches!(open(&text), Ok(Opened::Sessions(all)) if all.len() == 2));
    }
    let too_many = refusal(&format!("{SCENE}\n").repeat(1001));
    assert!(too_many.ends_with("line 1001: the game opens at most 1000 scenes from one file"));
    let second_wrong = refusal(&format!("{SCENE}\n{}", SCENE.replace("speed", "sped")));
    assert!(second_wrong.contains("line 2, shot.sped"), "{second_wrong}");
}

#[test]
fn what_is_no_scene_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "it is empty"),
        ("[]", "it holds no scene"),
        ("hello", "expected a scene"),
        (r#"{"table": "snooker", "balls": []}"#, "there are 0 balls"),
        (r#"{"cueframe": "settings", "version": 1}"#, "this is a `settings` file"),
        (r#"{"version": 2, "base": "snooker"}"#, "needs a newer Cueframe"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

/// Does with a session all that the game does on trust.
fn exercise(session: &Session) {
    let befores = session.plays().iter().map(|played| &played.before);
    for position in befores.chain([session.position()]) {
        assert!(position.cue_ball() < position.names().len());
        let _ = position.game().map(|game| (game.turn(), game.scoreboard()));
        assert!(session.seats().is_none() || position.game().is_some());
    }
    for played in session.plays() {
        let mut orientations = Orientations::new(played.shot.ball_count());
        for ball in 0..played.before.balls().len() {
            orientations.at(&played.shot, ball, 0.01);
        }
        let names = played.before.names().iter().map(String::as_str);
        let traces = traces(names.zip(played.before.balls().iter()), &played.shot);
        svg::drawing("", (played.before.setup().table(), &[]), &traces, &played.shot);
        if let Some((game, verdict)) = played.before.game().zip(played.verdict.as_ref()) {
            game.at(verdict.next.clone()).scoreboard();
        }
    }
    assert_same(&only_session(&text_of(session)), session);
}

#[test]
fn no_change_to_a_stored_file_causes_a_panic() {
    const VALUES: &str = r#"0 1 2 -1 255 0.5 1e11 -1e300 4294967296 null true [] "second" "white""#;
    let values: Vec<&str> = VALUES.split(' ').collect();
    let snooker = HouseRules::new(GameKind::Snooker).with(HouseOption::Reds, 1).unwrap();
    let four_ball = HouseRules::new(GameKind::FourBall);
    let texts = [game(snooker, 1, 2), game(four_ball, 1, 2), practice(CURIOUS_SCENE)];
    let texts = texts.each_ref().map(text_of);
    let mut dice = Pcg64::seed_from_u64(8);
    let mut opened = 0;
    for round in 0..1200 {
        let mut text = texts[round % texts.len()].clone();
        // Counts and names matter more than long fractions, of which there are many.
        let is_edge = |letter| "[]{},:".contains(letter);
        let tokens = text.split(is_edge).map(str::trim).filter(|it| (1..14).contains(&it.len()));
        let places = tokens.map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it.len()));
        let places: Vec<_> =
            places.filter(|(at, len)| !text[at + len..].starts_with(':')).collect();
        let (start, length) = places[dice.random_range(0..places.len())];
        let value = values.get(dice.random_range(0..=values.len()));
        let length = value.map_or(dice.random_range(1..400), |_| length);
        text.replace_range(start..text.ceil_char_boundary(start + length), value.unwrap_or(&""));
        if let Ok(Opened::Sessions(sessions)) = open(&text) {
            sessions.iter().for_each(exercise);
            opened += 1;
        }
    }
    assert!((100..1100).contains(&opened), "{opened} of the changed files opened");
}
