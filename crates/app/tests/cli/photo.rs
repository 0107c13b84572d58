//! `cueframe photo` recovers the scene from which the example picture was drawn.

use std::fs;

use serde_json::Value;

use crate::examples::project;
use crate::harness::{Folder, list, number, run_on, simulate};

/// Metres. A pixel of the picture is 2 to 8 mm of cloth.
const TOLERANCE: f64 = 0.008;

fn picture() -> Vec<u8> {
    fs::read(project("examples/table.jpg")).unwrap()
}

#[track_caller]
fn assert_is_the_example(answer: &Value) {
    let drawn: Value =
        serde_json::from_slice(&fs::read(project("examples/table.json")).unwrap()).unwrap();
    let place = |ball: &Value| glam::dvec2(number(&ball["pos"][0]), number(&ball["pos"][1]));
    assert_eq!(list(&answer["balls"]).len(), list(&drawn["balls"]).len(), "{answer}");
    for ball in list(&drawn["balls"]) {
        let id = ball["id"].to_string().replace('"', "");
        let found = list(&answer["balls"]).iter().find(|found| found["id"] == id);
        let found = found.unwrap_or_else(|| panic!("no {id} in {answer}"));
        assert!(place(found).distance(place(ball)) < TOLERANCE, "{found} is not {ball}");
    }
}

#[test]
fn the_answer_is_the_scene_that_was_drawn_and_other_commands_take_it() {
    let answer = run_on(picture(), "photo in.json --table pool-9ft").answer();
    assert_is_the_example(&answer);
    let ids = |balls: &Value| Vec::from_iter(list(balls).iter().map(|ball| ball["id"].clone()));
    assert_eq!(ids(&answer["photo"]["balls"]), ids(&answer["balls"]));
    assert_eq!(ids(&simulate(&answer, "")["balls"]), ids(&answer["balls"]));
    let ways = run_on(answer.to_string(), "solve in.json --game 9-ball --shots 2000").answer();
    assert!(!list(&ways["shots"]).is_empty());
}

#[test]
fn corners_may_be_given_in_any_order() {
    let found = run_on(picture(), "photo in.json --game 9-ball").answer();
    let corner = |index: usize| {
        let corner = &found["photo"]["corners"][index];
        format!("{},{}", corner[0], corner[1])
    };
    let corners = [2, 0, 1, 3].map(corner).join(",");
    let args = format!("photo in.json --game 9-ball --corners {corners}");
    assert_is_the_example(&run_on(picture(), &args).answer());
    run_on(picture(), "photo in.json --game 9-ball --corners 0,0,10,10,20,20,30,30")
        .assert_refused(1, &["in.json, corners", "do not outline a table"]);
}

#[test]
fn each_wrong_picture_is_named_with_its_cause_and_spares_the_rest() {
    let folder = Folder::new();
    let whole = picture();
    folder.write("cut.jpg", &whole[..whole.len() / 2]);
    folder.write("phone.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    folder.write("words.png", "not a picture");
    folder.write("icon.png", fs::read(project("crates/app/assets/cueframe.png")).unwrap());
    folder.write("good.jpg", whole);
    let done =
        folder.run("photo cut.jpg phone.jpg words.png icon.png gone.jpg good.jpg --game 8-ball");
    let causes = [
        "cut.jpg: the picture is damaged or cut off",
        "phone.jpg: HEIC",
        "words.png: this is not a JPEG, PNG or WebP",
        "icon.png: no table was found",
        "gone.jpg: cannot read it",
    ];
    done.assert_refused(1, &causes);
    let answers = done.answers();
    for (answer, cause) in answers.iter().zip(causes) {
        assert!(answer["error"].as_str().unwrap().starts_with(cause), "{answer}");
    }
    assert_eq!((answers.len(), answers[5]["id"].as_str()), (6, Some("good.jpg")));
}

#[test]
fn the_table_must_be_named() {
    run_on(picture(), "photo in.json").assert_refused(2, &["--table", "--game"]);
}
