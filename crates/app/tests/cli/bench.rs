//! `cueframe bench` does the work that `sim` does.

use serde_json::json;

use crate::harness::{lines, list, number, run_on, scene, scene_with};

#[test]
fn every_shot_is_run_once_a_pass_on_any_number_of_threads() {
    let file = lines((1..=37).map(|n| scene_with("/shot/speed", json!(f64::from(n) / 10.0))));
    let answers = run_on(&file, "sim in.json").answers();
    let events: usize = answers.iter().map(|answer| list(&answer["events"]).len()).sum();
    for (repeat, threads) in [(1, 1), (5, 1), (7, 3)] {
        let done = run_on(&file, &format!("bench in.json --repeat {repeat} --threads {threads}"));
        let report = done.answer();
        assert_eq!(report["shots"], 37 * repeat);
        assert!((number(&report["events_per_shot"]) - events as f64 / 37.0).abs() < 1e-9);
        assert!(number(&report["us_per_shot"]) > 0.0);
    }
}

#[test]
fn wrong_scenes_are_reported_and_the_others_timed() {
    let done = run_on(lines([scene(), json!({}), scene()]), "bench in.json");
    done.assert_refused(1, &["in.json, line 2"]);
    assert_eq!(done.answers()[1]["shots"], 2);
    run_on("[]", "bench in.json").assert_refused(1, &["no scene to time"]);
    run_on("[]", "bench in.json --repeat 0").assert_refused(2, &["--repeat"]);
}
