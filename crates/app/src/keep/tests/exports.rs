//! The trajectory and the diagram.

use super::*;

fn rows(played: &Played) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(&export::csv(played)[..]).records().map(Result::unwrap).collect()
}

#[test]
fn the_sheet_follows_a_rolling_ball_to_its_stop() {
    // It slows at 0.1 m/s² from 0.2345 m/s, and so stops after 2.345 s.
    let session = practice(
        r#"{"table": "carom-match", "physics": {"model": "simple", "gravity": 10, "roll_friction": 0.01},
        "balls": [{"id": "white", "pos": [0.1, 0], "radius": 0.025, "vel": [0, 0, 0.2345], "spin": [9.38, 0, 0]}]}"#,
    );
    let rows = rows(&session.plays[0]);
    let line = |row: usize| rows[row].iter().collect::<Vec<_>>().join(",");
    assert_eq!(
        line(100),
        "1.000000,white,0.100000,0.025000,0.184500,0.000000,0.000000,0.134500,\
         5.380000,0.000000,0.000000,rolling,,carom-match"
    );
    assert!(line(235).starts_with("2.345000,white,0.100000,0.025000,0.274951,"));
    assert!(line(235).ends_with("resting,stop,carom-match"));
    assert_eq!((rows.len(), &rows[236][0]), (237, "2.350000"));
}

#[test]
fn a_pocketed_ball_has_no_row_after_it_drops() {
    let session = practice(
        r#"{"table": "pool-9ft", "balls": [{"id": "a", "pos": [0, 0], "vel": [1, 0, 0]}, {"id": "b", "pos": [0, 1], "spin": [0, 50, 0]}]}"#,
    );
    let rows = rows(&session.plays[0]);
    let last = rows.iter().rfind(|row| &row[1] == "a").unwrap();
    assert_eq!((&last[11], &last[12]), ("pocketed", "pocket"));
    assert!(rows.last().unwrap()[0] > last[0]);
}

#[test]
fn names_and_titles_stay_text() {
    let session = practice(CURIOUS_SCENE);
    let names: Vec<_> = rows(&session.plays[0])[..3].iter().map(|row| row[1].to_owned()).collect();
    assert_eq!(names, ["0", "'=빨강, \"큰\"", "cue2"]);
    let picture = String::from_utf8(export::svg(&session.plays[0], "<script>")).unwrap();
    assert!(picture.contains("&lt;script&gt;") && !picture.contains("<script>"));
    assert!(picture.contains(">cue2</text>") && picture.contains("<polyline"));
}
