//! `cueframe sim`: its flags, its threads and its pipes.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Done, Folder, lines, list, number, run_on, scene, scene_with, simulate};

#[test]
fn azimuth_is_in_degrees_from_minus_z_towards_plus_x() {
    for (azimuth, x, z) in [(0, 0.0, -1.0), (90, 1.0, 0.0), (-150, -0.5, 0.75_f64.sqrt())] {
        let shot = json!({"ball": "white", "speed": 1, "azimuth": azimuth});
        let answer = simulate(&scene_with("/shot", shot), "");
        let velocity = &answer["events"][0]["after"][0]["vel"];
        let (vx, vz) = (number(&velocity[0]), number(&velocity[2]));
        assert!((vx / vx.hypot(vz) - x).hypot(vz / vx.hypot(vz) - z) < 1e-12, "{velocity}");
    }
}

#[test]
fn frames_run_from_just_after_the_strike_to_the_end() {
    let answer = simulate(&scene(), "--frames 0.25");
    let frames = list(&answer["frames"]);
    for (index, frame) in frames.iter().enumerate() {
        assert_eq!(number(&frame["t"]), 0.25 * index as f64);
    }
    let (first, last) = (&frames[0]["balls"][0], &frames[frames.len() - 1]);
    assert_eq!(first["vel"], answer["events"][0]["after"][0]["vel"]);
    assert_eq!(first["orientation"], json!([0.0, 0.0, 0.0, 1.0]));
    assert!((0.0..0.25).contains(&(number(&last["t"]) - number(&answer["duration"]))));
    assert_eq!(last["balls"][1]["pos"], answer["balls"][1]["pos"]);
}

#[test]
fn a_pocketed_ball_leaves_the_frames() {
    let pot = json!({"table": "pool-9ft", "balls": [{"id": "cue", "pos": [0.3, 0]}],
                     "shot": {"ball": "cue", "speed": 1, "azimuth": 90}});
    let answer = simulate(&pot, "--frames 0.1");
    assert_eq!(answer["balls"][0]["state"], "pocketed");
    assert_eq!(list(&answer["frames"]).last().unwrap()["balls"], json!([]));
}

#[test]
fn frames_without_end_are_refused() {
    let file = scene().to_string();
    for step in ["0", "-1", "1e-300", "NaN", "inf", "soon"] {
        run_on(&file, &format!("sim in.json --frames {step}")).assert_refused(2, &["--frames"]);
    }
    run_on(&file, "sim in.json --frames 1e-6").assert_refused(1, &["line 1", "longer step"]);
}

#[test]
fn brief_keeps_the_contacts_and_the_final_places() {
    let (full, brief) = (simulate(&scene(), ""), simulate(&scene(), "--brief"));
    let contacts: Vec<Value> = list(&full["events"])
        .iter()
        .filter(|event| event["kind"] == "ball" || event["kind"] == "cushion")
        .map(|event| {
            std::iter::once(&event["kind"]).chain(list(&event["balls"])).cloned().collect()
        })
        .collect();
    assert_eq!(contacts[0], json!(["ball", "white", "red"]));
    assert_eq!(list(&brief["contacts"]), contacts);
    assert_eq!((&brief["balls"], brief.get("events")), (&full["balls"], None));
}

#[test]
fn until_stops_the_shot_and_reports_the_moving_balls() {
    let full = simulate(&scene(), "--frames 0.5");
    let hit = list(&full["events"]).iter().find(|event| event["kind"] == "ball").unwrap();
    assert_eq!(simulate(&scene(), "--until first-contact")["duration"], hit["t"]);

    let early = simulate(&scene(), "--until 0.5 --frames 0.2");
    assert_eq!((&early["duration"], &early["balls"][0]["state"]), (&json!(0.5), &json!("moving")));
    assert_eq!(early["balls"][0]["vel"], full["frames"][1]["balls"][0]["vel"]);
    assert_eq!(list(&early["frames"]).last().unwrap()["t"], 0.5);
    assert_eq!(early.get("cut_short"), None);
}

#[test]
fn any_number_of_threads_prints_the_same_bytes() {
    // Every speed over 100 m/s is wrong, so errors must keep their place too.
    let speeds = (0..700).map(|n| if n % 97 == 0 { 101.0 } else { 0.5 + f64::from(n) / 200.0 });
    let file = lines(speeds.map(|speed| scene_with("/shot/speed", json!(speed))));
    for flags in ["", "--brief", "--frames 4"] {
        let [one, many] =
            [1, 5].map(|n| run_on(&file, &format!("sim in.json --threads {n} {flags}")));
        assert_eq!((one.status, one.output.lines().count()), (Some(1), 700));
        assert!(one.output == many.output && one.errors == many.errors, "{flags}");
    }
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_is_sent() {
    for threads in [1, 3] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("sim - --threads {threads}")).spawn().unwrap();
        let (mut questions, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        let good = scene().to_string();
        for (line, start) in [(&*good, "{\"id\""), ("what?", "{\"error\""), (&good, "{\"id\"")] {
            writeln!(questions, "{line}").unwrap();
            // The limit only turns a hang into a failure.
            assert!(answers.recv_timeout(Duration::from_secs(60)).unwrap().starts_with(start));
        }
        drop(questions);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for threads in [1, 3] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("sim - --threads {threads}")).spawn().unwrap();
        let (mut input, line) = (child.stdin.take().unwrap(), lines([scene()]));
        thread::spawn(move || while input.write_all(line.as_bytes()).is_ok() {});
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let done = Done::from(child.wait_with_output().unwrap());
        assert_eq!((done.status, done.errors.as_str()), (Some(0), ""));
    }
}

#[test]
fn the_log_goes_to_standard_error_and_only_when_asked() {
    let folder = Folder::new();
    folder.write("in.json", scene().to_string());
    let quiet = folder.run("sim in.json");
    let logged =
        Done::from(folder.command("sim in.json").env("RUST_LOG", "debug").output().unwrap());
    assert_eq!((quiet.errors.as_str(), quiet.answer()), ("", logged.answer()));
    assert!(logged.errors.contains("simulated a scene"));
}

#[test]
fn help_has_examples_and_its_scene_runs() {
    let folder = Folder::new();
    for command in ["", "sim", "bench", "render", "table"] {
        let done = folder.run(&format!("{command} --help"));
        assert!(done.status == Some(0) && done.output.contains("Examples:\n  cueframe"));
    }
    let help = folder.run("--help").output;
    let scene = &help[help.find('{').unwrap()..=help.rfind('}').unwrap()];
    assert_eq!(run_on(scene, "sim in.json").answer()["events"][0]["kind"], "strike");
}

#[cfg(any(target_os = "linux", not(feature = "desktop")))]
#[test]
fn the_game_says_what_it_lacks() {
    let lacking = if cfg!(feature = "desktop") { "display" } else { "`desktop` feature" };
    let folder = Folder::new();
    folder.run("--table snooker").assert_refused(1, &[lacking]);
    assert!(folder.names().is_empty(), "a game that never opened saves nothing");
}
