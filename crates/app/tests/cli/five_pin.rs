//! Five-pin in `env`, `solve` and `plan`.

use std::fs;

use serde_json::{Value, json};

use crate::examples::project;
use crate::harness::{Folder, lines, list, run_on, simulate};

/// The yellow lies in line with the right-hand pin, and the red is at `red`.
fn balls(red: [f64; 2]) -> Value {
    json!([{"id": "white", "pos": [0.066, 0.42]}, {"id": "yellow", "pos": [0.066, 0.3]},
        {"id": "red", "pos": red}])
}

fn env(requests: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let folder = crate::harness::Folder::new();
    let mut child = folder.command("env --game 5-pin").spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), lines(requests).as_bytes())
        .unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn env_stands_the_pins_counts_them_and_saves_a_ball_on_a_pins_spot() {
    let restore = |saved: &Value| json!({"op": "restore", "saved": saved});
    let step = json!({"op": "step", "action": {"shot": {"speed": 0.4, "azimuth": 0}}});
    let covering = json!({"state": {"balls": balls([-0.07, 0.0])}});
    let answers = env([restore(&covering), json!({"op": "save"}), step.clone()]);
    assert_eq!(list(&answers[0]["table"]["pins"]).len(), 5);
    assert_eq!(answers[0]["state"]["balls"], covering["state"]["balls"]);
    assert_eq!(
        answers[2]["verdict"]["count"],
        json!({"pins": [{"id": "pin-2", "by": "yellow", "points": 2}], "carom": null, "penalty": 0})
    );
    assert_eq!(env([restore(&answers[1]["saved"]), step])[1], answers[2]);
}

#[test]
fn solve_stands_the_pins_and_its_scenes_have_those_that_stand() {
    for red in [[-0.5, -1.2], [-0.07, 0.0]] {
        let scene = json!({"table": "carom-match", "balls": balls(red)});
        let command = "solve in.json --game five-pin --shots 2000 --count 1 --scenes";
        let way = run_on(scene.to_string(), command).answer()[0].take();
        let pins = list(&way["props"]).len();
        assert_eq!(pins, if red[1] == 0.0 { 4 } else { 5 });
        assert_eq!(list(&simulate(&way, "")["props"]).len(), pins);
    }
}

#[test]
fn plan_scores_with_the_example_and_says_how_many() {
    let scene = fs::read(project("examples/five-pin.json")).unwrap();
    let best =
        run_on(scene, "plan in.json --game five-pin --shots 4000").answer()["shots"][0].take();
    assert_eq!(best["purpose"], "score");
    assert!(
        best["text"].as_str().unwrap().contains(&format!("{} points", best["points"])),
        "{best}"
    );
}

#[test]
fn only_the_middle_pin_is_drawn_red() {
    let folder = Folder::new();
    folder.write("in.json", fs::read(project("examples/five-pin.json")).unwrap());
    folder.run("render in.json --out pins.svg").answer();
    let is_red = |path: &str| {
        let fill = path.split("fill=\"#").nth(1).unwrap();
        let [red, green] = [0, 2].map(|at| u8::from_str_radix(&fill[at..at + 2], 16).unwrap());
        red / 3 > green
    };
    let reds: Vec<_> = folder.read("pins.svg").split("\"movable\"").skip(1).map(is_red).collect();
    assert_eq!(reds, [true, false, false, false, false]);
}
