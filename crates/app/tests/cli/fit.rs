//! `fit` answers with a scene that `sim` replays, and `render` draws the two together.

use serde_json::{Value, json};

use crate::harness::{Folder, lines, list, number, run_on, scene, scene_with};
use crate::tracks::{as_csv, as_json, film};

/// The greatest distance, in metres, between the films of two scenes.
fn apart(one: &Value, other: &Value) -> f64 {
    let [mut one, mut other] = [one, other].map(|scene| film(scene, 0.25, 2.0));
    for rows in [&mut one, &mut other] {
        rows.sort_by(|a, b| a.1.cmp(&b.1));
    }
    one.iter().zip(&other).map(|(a, b)| (a.2 - b.2).hypot(a.3 - b.3)).fold(0.0, f64::max)
}

#[test]
fn the_answer_replays_the_shot_and_tells_the_stroke() {
    let mut tracked = as_json(&film(&scene(), 0.05, 2.0));
    tracked["id"] = json!(["frame", 7]);
    let answer = run_on(tracked.to_string(), "fit in.json --stroke").answer();
    assert_eq!(answer["id"], tracked["id"]);
    assert!(
        apart(&answer, &scene()) < 0.004 && number(&answer["fit"]["mean_mm"]) < 1.5,
        "{answer}"
    );
    assert!((number(&answer["shot"]["azimuth"]) + 3.0).abs() < 0.2, "{answer}");
    let words = answer["fit"]["stroke"]["words"].as_str().unwrap();
    assert!(
        words.starts_with("medium stroke (2.0 m/s) with 0.2") && words.contains("right"),
        "{words}"
    );
}

#[test]
fn spin_that_no_cue_gives_is_answered_as_a_motion() {
    let mut spun = scene_with("/shot", Value::Null);
    spun["balls"][0] =
        json!({"id": "white", "pos": [0.1, 0.7], "vel": [1, 0, 0], "spin": [0, 55, -30]});
    let answer = run_on(as_csv(&film(&spun, 0.05, 2.0)), "fit in.json").answer();
    assert!(answer["shot"].is_null() && apart(&answer, &spun) < 0.004, "{answer}");
    assert!(number(&answer["fit"]["stroke"]["mean_mm"]) > 2.0 * number(&answer["fit"]["mean_mm"]));
}

#[test]
fn a_fit_on_a_table_file_replays_without_that_file() {
    let folder = Folder::new();
    let table = json!({"version": 1, "base": "carom-match", "ball": {"radius": 0.032},
        "physics": {"roll_friction": 0.02}});
    folder.write("slow.json", table.to_string());
    let mut slow = scene_with("/physics", table["physics"].clone());
    (0..2).for_each(|ball| slow["balls"][ball]["radius"] = json!(0.032));
    folder.write("in.csv", as_csv(&film(&slow, 0.05, 2.0)));
    assert!(apart(&folder.run("fit in.csv --table slow.json").answer(), &slow) < 0.004);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let aimed =
        |azimuth: i32| as_json(&film(&scene_with("/shot/azimuth", json!(azimuth)), 0.1, 0.6));
    let file = lines([-3, 40, 100].map(aimed));
    let [one, three] = [1, 3].map(|n| run_on(&file, &format!("fit in.json --threads {n}")));
    assert_eq!((one.answers().len(), &one.output), (3, &three.output));
}

#[test]
fn a_picture_has_a_dot_for_each_point_over_the_simulated_paths() {
    let rows = film(&scene(), 0.1, 1.0);
    let folder = Folder::new();
    folder.write("in.csv", as_csv(&rows));
    folder.write("in.jsonl", lines([scene(), as_json(&rows)]));
    folder.run("render in.csv --out csv.svg").answer();
    assert_eq!(list(&folder.run("render in.jsonl --out both.svg").answers().into()).len(), 2);
    let picture = folder.read("csv.svg");
    assert_eq!(picture, folder.read("both-2.svg"));
    let groups = picture.split("class=\"tracked\"").skip(1);
    let dots = groups.map(|group| group.split("</g>").next().unwrap().matches("<circle").count());
    assert_eq!(dots.sum::<usize>(), rows.len());
    assert!(picture.contains("<polyline") && !folder.read("both.svg").contains("tracked"));
}

#[test]
fn the_example_tracks_are_of_the_example_shot() {
    let example = |name: &str| {
        std::fs::read(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let answer = run_on(example("tracks.csv"), "fit in.json").answer();
    let shot: Value = serde_json::from_slice(&example("three-cushion.json")).unwrap();
    assert!(apart(&answer, &shot) < 0.01, "{answer}");
}
