//! `cueframe render` draws what `sim` computes.

use serde_json::json;

use crate::harness::{Folder, lines, list, number, scene, scene_with, simulate};

/// The points of each path in an SVG, as (x, z) on the table in metres.
fn paths(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let path = |rest: &str| {
        let words = rest.split('"').next().unwrap().split_whitespace();
        let numbers: Vec<f64> = words.map(|word| word.parse().unwrap()).collect();
        numbers.chunks(2).map(|page| [-page[1] / 1e3, page[0] / 1e3]).collect()
    };
    svg.split("<polyline points=\"").skip(1).map(path).collect()
}

fn distance_to_segment(point: [f64; 2], ends: &[[f64; 2]]) -> f64 {
    let [point, start, end] = [point, ends[0], ends[1]].map(glam::DVec2::from);
    let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-18);
    point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
}

#[test]
fn every_ball_stays_on_its_drawn_path() {
    // Heavy follow makes the cue ball curve after the hit.
    let scene =
        scene_with("/shot", json!({"ball": "white", "speed": 4, "azimuth": -3, "tip": [0, 0.45]}));
    let folder = Folder::new();
    folder.write("in.json", scene.to_string());
    let answer = folder.run("render in.json --out shot.svg").answer();
    assert_eq!(answer, json!({"id": scene["id"], "picture": "shot.svg"}));
    let paths = paths(&folder.read("shot.svg"));
    assert_eq!(paths.len(), 2);
    for frame in list(&simulate(&scene, "--frames 0.03")["frames"]) {
        for (ball, path) in list(&frame["balls"]).iter().zip(&paths) {
            let place = [number(&ball["pos"][0]), number(&ball["pos"][2])];
            assert!(path.windows(2).any(|ends| distance_to_segment(place, ends) < 5e-4), "{frame}");
        }
    }
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    let mut scene = scene_with("/id", json!("</title><script>&"));
    scene["balls"][1]["id"] = json!("<b>\0");
    folder.write("in.json", scene.to_string());
    folder.run("render in.json --out shot.svg").answer();
    let svg = folder.read("shot.svg");
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;&amp;") && svg.contains("&lt;b&gt;"));
    assert!(!svg.contains("<script") && !svg.contains('\0'));
}

#[test]
fn several_scenes_get_a_picture_each() {
    let folder = Folder::new();
    folder.write("in.json", lines([scene(), json!({}), scene_with("/id", json!("last"))]));
    folder.run("render in.json --out a.svg").assert_refused(1, &["line 2"]);
    folder.run("render in.json --out b.SVG --scene last").answer();
    folder.run("render in.json --out c.svg --scene other").assert_refused(1, &["`other`"]);
    folder.run("render in.json --out d.svg --limit 1").assert_refused(1, &["--limit"]);
    assert_eq!(folder.names(), ["a-3.svg", "a.svg", "b.SVG", "d.svg", "in.json"]);
    assert_eq!(folder.read("b.SVG"), folder.read("a-3.svg"));
}

#[test]
fn a_failure_leaves_the_old_picture() {
    let folder = Folder::new();
    folder.write("shot.svg", "old");
    folder.write("bad.json", "{");
    folder.write("in.json", scene().to_string());
    folder.run("render bad.json --out shot.svg").assert_refused(1, &["cut off"]);
    folder.run("render in.json --out shot.jpg").assert_refused(2, &[".png or .svg"]);
    folder.run("render in.json --out no/shot.svg").assert_refused(1, &["cannot write no/shot.svg"]);
    assert_eq!(folder.names(), ["bad.json", "in.json", "shot.svg"]);
    assert_eq!(folder.read("shot.svg"), "old");
}

#[test]
fn png_is_drawn_at_the_size_asked_or_the_build_says_why_not() {
    let folder = Folder::new();
    folder.write("in.json", scene().to_string());
    let done = folder.run("render in.json --out shot.png --size 320x200");
    if cfg!(feature = "desktop") {
        done.answer();
        let png = std::fs::read(folder.path("shot.png")).unwrap();
        assert_eq!(&png[1..4], b"PNG");
        assert_eq!(png[16..24], [320_u32.to_be_bytes(), 200_u32.to_be_bytes()].concat());
    } else {
        done.assert_refused(1, &["`desktop` feature", ".svg"]);
    }
}
