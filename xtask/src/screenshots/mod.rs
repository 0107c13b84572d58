//! Draws the pictures in the docs again, without a window.

mod picture;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Result;
use crate::shell::{self, cargo};
use picture::Picture;

const FOLDER: &str = "docs/images";

pub(crate) fn run() -> Result {
    let scratch = std::env::temp_dir().join(format!("cueframe-screenshots-{}", std::process::id()));
    fs::create_dir_all(&scratch)?;
    let outcome = tables(&scratch).and_then(|()| interface(&scratch.join("interface")));
    fs::remove_dir_all(&scratch)?;
    outcome
}

/// The game with its panels, as `tests/screenshots.rs` draws it.
fn interface(scratch: &Path) -> Result {
    fs::create_dir_all(scratch)?;
    shell::run(
        cargo("run --quiet --package cueframe-tests --example screenshots --").arg(scratch),
    )?;
    for entry in fs::read_dir(scratch)? {
        let entry = entry?;
        publish(&Picture::read(&entry.path())?, &entry.file_name().to_string_lossy())?;
    }
    Ok(())
}

/// One sheet of four tables.
fn tables(scratch: &Path) -> Result {
    let snooker = scratch.join("snooker.json");
    fs::write(&snooker, snooker_opening().to_string())?;
    let scenes = [
        (Path::new("examples/three-cushion.json"), "perspective"),
        (Path::new("examples/jump-into-target.json"), "behind-cue"),
        (Path::new("examples/break.json"), "overhead"),
        (&snooker, "perspective"),
    ];
    let drawn = scratch.join("table.png");
    let draw = |(scene, view): (&Path, &str)| {
        let mut render = cargo("run --quiet --package cueframe -- render --size 720x405 --view");
        shell::output(render.arg(view).arg(scene).arg("--out").arg(&drawn))?;
        Picture::read(&drawn)
    };
    let pictures = scenes.into_iter().map(draw).collect::<Result<Vec<_>>>()?;
    publish(&Picture::sheet(&pictures, 2), "tables.png")
}

fn snooker_opening() -> Value {
    let colours = [
        ("white", 0.15, 1.1),
        ("yellow", 0.292, 1.0475),
        ("green", -0.292, 1.0475),
        ("brown", 0.0, 1.0475),
        ("blue", 0.0, 0.0),
        ("pink", 0.0, -0.892),
        ("black", 0.0, -1.4605),
    ];
    let mut balls = colours.map(|(id, x, z)| json!({"id": id, "pos": [x, z]})).to_vec();
    for (row, place) in (0..5).flat_map(|row| (0..=row).map(move |place| (row, place))) {
        let pos =
            [0.053 * (f64::from(place) - f64::from(row) / 2.0), -0.946 - 0.046 * f64::from(row)];
        balls.push(json!({"id": format!("red{}", balls.len()), "pos": pos}));
    }
    json!({"table": "snooker", "balls": balls})
}

fn publish(picture: &Picture, name: &str) -> Result {
    let bytes = picture.small_png()?;
    fs::write(shell::root().join(FOLDER).join(name), &bytes)?;
    println!("{FOLDER}/{name}: {} kB", bytes.len() / 1000);
    Ok(())
}
