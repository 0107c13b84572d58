//! Each example scene does what its name says, and the scenes in the manual run.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::harness::{Folder, list, number, run_on};

pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn play(example: &str) -> Vec<Value> {
    let file = fs::read(project("examples").join(example)).unwrap();
    let done = run_on(file, "sim in.json --frames 0.005");
    assert_eq!(done.status, Some(0), "{}", done.errors);
    done.answers()
}

/// What `ball` touched, in order: another ball's id, or `cushion`.
fn touches<'a>(answer: &'a Value, ball: &str) -> Vec<&'a str> {
    let own =
        list(&answer["events"]).iter().filter(|e| list(&e["balls"]).iter().any(|b| b == ball));
    own.filter_map(|event| match event["kind"].as_str() {
        Some("ball") => list(&event["balls"]).iter().find(|&other| other != ball)?.as_str(),
        kind => kind.filter(|&kind| kind == "cushion"),
    })
    .collect()
}

/// Where the cue ball was as it drew level with the ball that blocks it, which it never touches.
fn passing_the_blocker(answer: &Value) -> [f64; 3] {
    assert_eq!((touches(answer, "cue")[0], touches(answer, "black").len()), ("red", 0));
    let blocker_z = number(&answer["balls"][1]["pos"][2]);
    let places = list(&answer["frames"]).iter().map(|frame| &frame["balls"][0]["pos"]);
    places.map(|pos| [0, 1, 2].map(|n| number(&pos[n]))).find(|at| at[2] <= blocker_z).unwrap()
}

#[test]
fn three_cushion_scores() {
    let answer = &play("three-cushion.json")[0];
    let touches = touches(answer, "white");
    let [red, yellow] = ["red", "yellow"].map(|id| touches.iter().position(|&t| t == id).unwrap());
    let cushions = touches[..red.max(yellow)].iter().filter(|&&touch| touch == "cushion").count();
    assert!(cushions >= 3, "{touches:?}");
}

#[test]
fn four_ball_hits_both_reds_and_not_the_yellow() {
    let answer = &play("four-ball.json")[0];
    let touches = touches(answer, "white");
    assert_eq!(["red1", "red2", "yellow"].map(|id| touches.contains(&id)), [true, true, false]);
}

#[test]
fn the_cue_ball_follows_stops_and_draws() {
    let answers = play("follow-stun-draw.jsonl");
    let wanted = [("follow", 0.2..1.0), ("stun", -0.05..0.05), ("draw", -1.0..-0.2)];
    assert_eq!(answers.len(), wanted.len());
    for (answer, (id, metres)) in answers.iter().zip(wanted) {
        let hit = list(&answer["events"]).iter().find(|event| event["kind"] == "ball").unwrap();
        let onward = number(&answer["balls"][0]["pos"][0]) - number(&hit["before"][0]["pos"][0]);
        assert!(answer["id"] == id && metres.contains(&onward), "{id} goes on {onward} m");
        assert_eq!(answer["balls"][1]["state"], "pocketed");
    }
}

#[test]
fn the_jump_goes_over_the_blocker() {
    let [x, y, _] = passing_the_blocker(&play("jump.json")[0]);
    assert!(x.abs() < 0.001 && y > 0.08, "passed at x = {x}, y = {y}");
}

#[test]
fn the_masse_goes_round_the_blocker() {
    let [x, y, _] = passing_the_blocker(&play("masse.json")[0]);
    assert!(x < -0.05 && y < 0.0572, "passed at x = {x}, y = {y}");
}

#[test]
fn the_break_drives_at_least_four_balls_to_a_cushion() {
    let answer = &play("break.json")[0];
    let cushioned = |ball: &&Value| {
        let mut events = list(&answer["events"]).iter();
        events.any(|event| event["kind"] == "cushion" && event["balls"][0] == ball["id"])
    };
    let rack = &list(&answer["balls"])[1..];
    assert!(rack.len() == 15 && rack.iter().filter(cushioned).count() >= 4);
}

#[test]
fn the_manuals_scene_runs_on_the_manuals_table() {
    let manual = fs::read_to_string(project("docs/scenes.md")).unwrap();
    let mut blocks = manual.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let folder = Folder::new();
    folder.write("scene.json", blocks.next().unwrap());
    folder.write("table.json", blocks.next().unwrap());
    let answer = folder.run("sim scene.json --table table.json").answer();
    assert_eq!(touches(&answer, "white")[0], "red");
}
