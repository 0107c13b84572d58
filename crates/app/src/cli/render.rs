//! `cueframe render`: draws each scene with the paths of its balls.

use std::path::{Path, PathBuf};

use cueframe_physics::{Shot, Simulator, Until};

use super::Failure;
use super::console::Console;
use super::input::Input;
use crate::format::{Scene, quoted, result, svg, write_atomically};
use crate::trace::{Trace, traces};

const EXAMPLES: &str = "\
Examples:
  cueframe render examples/three-cushion.json --out shot.png
  cueframe render examples/break.json --out break.svg
  cueframe render scenes.jsonl --scene opening --out opening.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// One scene, a list of them, or one on each line; `-` is standard input
    pub(super) file: PathBuf,
    /// A .png, which needs a graphics adapter, or a .svg. Later scenes get -2, -3 … in their names
    #[arg(long, value_name = "PICTURE")]
    out: PathBuf,
    /// Pixels of a PNG
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1600x900", value_parser = size)]
    size: [u32; 2],
    /// Where a PNG is seen from; an SVG is always from above
    #[arg(long, value_enum, default_value = "overhead")]
    view: View,
    /// Draw only the scenes with this id
    #[arg(long, value_name = "ID")]
    scene: Option<String>,
    /// Stop with an error rather than write more pictures than this
    #[arg(long, value_name = "N", default_value_t = 100)]
    limit: usize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Overhead,
    Perspective,
}

#[derive(Clone, Copy)]
enum Kind {
    Png,
    Svg,
}

pub(super) fn run(options: &Options, input: Input, console: &mut Console) -> Result<(), Failure> {
    let Input { name, records, mut scenes } = input;
    let kind = kind_of(&options.out)?;
    let mut shot = Shot::default();
    // Wrong scenes count too, so that mending one renames no other picture.
    let mut number = 0;
    for item in records {
        let read = item.as_ref().map_err(Clone::clone).and_then(|record| scenes.read(record));
        if !options.wants(read.as_ref().map_or_else(|problem| problem.record_id(), |s| s.id)) {
            continue;
        }
        number += 1;
        if number > options.limit {
            let limit = options.limit;
            let advice = "pick one with --scene, or raise --limit";
            return Err(Failure::Fatal(format!("{name} has more than {limit} scenes; {advice}")));
        }
        match read {
            Ok(scene) => {
                scene.simulate(Until::Rest, &mut shot);
                let path = numbered(&options.out, number);
                let picture = draw(kind, options, &scene, &shot)?;
                write_atomically(&path, &picture).map_err(|e| Failure::cannot_write(&path, &e))?;
                console.answer(|out| result::picture(out, scene.id, &path.to_string_lossy()))?;
            }
            Err(problem) => console.refuse(&name, &problem)?,
        }
        console.advance(1);
    }
    match &options.scene {
        _ if number > 0 => Ok(()),
        Some(id) => Err(Failure::Fatal(format!("{name} has no scene with the id {}", quoted(id)))),
        None => Err(Failure::Fatal(format!("{name} has no scene to draw"))),
    }
}

impl Options {
    /// `id` is JSON text.
    fn wants(&self, id: Option<&str>) -> bool {
        self.scene.as_ref().is_none_or(|wanted| id.is_some_and(|id| Scene::spell_id(id) == *wanted))
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or("expected a size such as 1600x900, each side from 16 to 8192")
}

fn kind_of(path: &Path) -> Result<Kind, Failure> {
    match path.extension().and_then(|end| end.to_str()).map(str::to_lowercase).as_deref() {
        Some("png") => Ok(Kind::Png),
        Some("svg") => Ok(Kind::Svg),
        _ => Err(Failure::Fatal(format!("--out {} must end in .png or .svg", path.display()))),
    }
}

/// `shot.png`, then `shot-2.png`, `shot-3.png` and so on.
fn numbered(first: &Path, number: usize) -> PathBuf {
    if number == 1 {
        return first.to_owned();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(first.extension().unwrap_or_default());
    first.with_file_name(name)
}

fn draw(kind: Kind, options: &Options, scene: &Scene, shot: &Shot) -> Result<Vec<u8>, Failure> {
    let names = scene.ball_ids.iter().map(|id| id.name.as_ref());
    let traces = traces(names.zip(scene.balls.iter()), shot);
    match kind {
        Kind::Png => png(options, scene, traces),
        Kind::Svg => {
            let title = scene.id.map(Scene::spell_id).unwrap_or_default();
            Ok(svg::drawing(&title, scene.engine.table(), &traces).into_bytes())
        }
    }
}

#[cfg(feature = "desktop")]
fn png(options: &Options, scene: &Scene, traces: Vec<Trace>) -> Result<Vec<u8>, Failure> {
    use crate::desktop::{self, Picture, PicturePath};

    let colours = traces.iter().map(|trace| trace.colour);
    let balls = scene.balls.iter().copied().zip(colours).collect();
    let moved = traces.into_iter().filter(|trace| trace.path.len() > 1);
    let path =
        |trace: Trace| PicturePath { points: trace.path, colour: trace.colour, dotted: false };
    let [width, height] = options.size;
    Ok(desktop::picture(&Picture {
        table: scene.engine.table().clone(),
        balls,
        stroke: scene.stroke,
        paths: moved.map(path).collect(),
        width,
        height,
        view: match options.view {
            View::Overhead => desktop::View::Overhead,
            View::Perspective => desktop::View::Perspective,
        },
    })?)
}

#[cfg(not(feature = "desktop"))]
fn png(_: &Options, _: &Scene, _: Vec<Trace>) -> Result<Vec<u8>, Failure> {
    let cause = "this build lacks the `desktop` feature, which draws PNG; write a .svg instead";
    Err(Failure::Fatal(cause.into()))
}
