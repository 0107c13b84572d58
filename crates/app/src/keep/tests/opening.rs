//! Scenes and tables, from files and from the clipboard.

use cueframe_game_logic::BallKind;

use super::*;

const SCENE: &str = r#"{"table": "pool-9ft", "balls": [{"id": 9, "pos": [0, 0]}, {"id": 0, "pos": [0, 0.5]}], "shot": {"ball": 0, "speed": 2, "azimuth": 0}}"#;

fn refusal(text: &str) -> String {
    open_text(text).unwrap_err().to_string()
}

#[test]
fn ball_number_zero_is_the_cue_ball_and_stays_so_when_stored() {
    let read = only_session(open_text(&text_of(&practice(SCENE))));
    assert_eq!(read.position.state().kinds, [BallKind::Number(9), BallKind::White]);
    assert_eq!(read.position.names(), ["9", "0"]);
    assert_eq!((read.position.cue_ball(), read.stroke.unwrap().ball()), (1, 1));
}

#[test]
fn many_scenes_open_up_to_the_limit() {
    for text in [format!("[{SCENE}, {SCENE}]"), format!("```json\n{SCENE}\r\n\r\n{SCENE}\n```")] {
        assert!(matches!(open_text(&text), Ok(Opened::Sessions(all)) if all.len() == 2));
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

#[test]
fn a_missing_file_a_folder_and_a_huge_file_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let [missing, inner, huge] = ["missing", "inner", "huge"].map(|it| folder.path().join(it));
    fs::create_dir(&inner).unwrap();
    fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    for (path, cause) in [
        (missing, "missing: "),
        (inner, "inner: it is not a regular file"),
        (huge, "huge: it is larger than the limit of 64 MiB"),
    ] {
        assert!(open(&path).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_table_files_own_ball_survives_copying_and_saving_without_that_file() {
    for base in ["\"carom-club\"", r#"{"width": 1.2, "length": 2.4}"#] {
        let folder = tempfile::tempdir().unwrap();
        let table = format!(
            r#"{{"version": 1, "base": {base}, "ball": {{"radius": 0.034}}, "physics": {{"roll_friction": 0.02}}}}"#
        );
        fs::write(folder.path().join("mine.json"), table).unwrap();
        fs::write(folder.path().join("scene"), SCENE.replace("pool-9ft", "mine.json")).unwrap();
        let session = only_session(open(&folder.path().join("scene")));
        drop(folder);

        assert_eq!(session.position.balls()[0].spec.radius(), 0.034);
        assert_same(&only_session(open_text(&text_of(&session))), &session);
        let pasted = only_session(open_text(&session.position.to_scene(session.stroke)));
        assert_eq!(pasted.position.balls(), session.position.balls());
        assert_eq!(pasted.position.venue().engine, session.position.venue().engine);
    }
}
