//! `cueframe render`: draws each scene with its paths, and each tracked shot over its fit.

use std::path::{Path, PathBuf};

use cueframe_disk::write_atomically;
use cueframe_physics::{Balls, Shot, Simulator, Stroke, Table, Until};
use glam::DVec3;

use super::Failure;
use super::console::Console;
use super::tracked::{Tracked, UnitOptions};
use cueframe_fitting::fit;
use cueframe_formats::trace::{Trace, traces};
use cueframe_formats::tracks::{Entry, TrackedShot};
use cueframe_formats::{Id, Scene, quoted, result, svg};

const EXAMPLES: &str = "\
Examples:
  cueframe render examples/three-cushion.json --out shot.png
  cueframe render examples/break.json --out break.svg
  cueframe render scenes.jsonl --scene opening --out opening.svg
  cueframe render examples/tracks.csv --out fit.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Scenes, or tracked shots as `fit` reads them; `-` is standard input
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
    #[command(flatten)]
    pub(super) units: UnitOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Overhead,
    Perspective,
    BehindCue,
}

#[derive(Clone, Copy)]
enum Kind {
    Png,
    Svg,
}

#[derive(Debug, thiserror::Error)]
enum PictureError {
    #[error("expected a size such as 1600x900, each side from 16 to 8192")]
    Size,
    #[error("--out {} must end in .png or .svg", .0.display())]
    Ending(PathBuf),
    #[error("{file} has more than {limit} scenes; pick one with --scene, or raise --limit")]
    TooMany { file: String, limit: usize },
    #[error("{file} has no scene with the id {id}")]
    NoSuchId { file: String, id: String },
    #[cfg(not(feature = "desktop"))]
    #[error("this build lacks the `desktop` feature, which draws PNG; write a .svg instead")]
    NoPng,
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Self {
        Self::Stopped(error.into())
    }
}

pub(super) fn run(options: &Options, input: Tracked, console: &mut Console) -> Result<(), Failure> {
    let Tracked { name, entries, mut shots, mut scenes } = input;
    let kind = kind_of(&options.out)?;
    let mut shot = Shot::default();
    // Wrong scenes count too, so that mending one renames no other picture.
    let mut number = 0;
    for item in entries {
        let read = match item.map(Entry::into_scene) {
            Ok(Ok(record)) => scenes.read(&record).map(Read::Scene),
            Ok(Err(entry)) => shots.read(entry).map(Box::new).map(Read::Tracks),
            Err(problem) => Err(problem),
        };
        if !options.wants(read.as_ref().map_or_else(|problem| problem.record_id(), Read::id)) {
            continue;
        }
        number += 1;
        if number > options.limit {
            return Err(PictureError::TooMany { file: name, limit: options.limit }.into());
        }
        match read {
            Ok(read) => {
                let path = numbered(&options.out, number);
                let subject = read.play(&name, &mut shot, console);
                let picture = draw(kind, options, subject, &shot)?;
                write_atomically(&path, &picture)
                    .map_err(|error| Failure::Write { path: path.clone(), error })?;
                console.reply(|out| result::picture(out, read.id(), &path.to_string_lossy()))?;
            }
            Err(problem) => console.refuse(&name, &problem)?,
        }
        console.advance(1);
    }
    match &options.scene {
        _ if number > 0 => Ok(()),
        Some(id) => Err(PictureError::NoSuchId { file: name, id: quoted(id) }.into()),
        None => Err(Failure::NoScene { file: name, purpose: "draw" }),
    }
}

impl Options {
    /// `id` is JSON text.
    fn wants(&self, id: Option<&str>) -> bool {
        self.scene.as_ref().is_none_or(|wanted| id.is_some_and(|id| Id::spell(id) == *wanted))
    }
}

fn size(text: &str) -> Result<[u32; 2], PictureError> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or(PictureError::Size)
}

fn kind_of(path: &Path) -> Result<Kind, Failure> {
    match path.extension().and_then(|end| end.to_str()).map(str::to_lowercase).as_deref() {
        Some("png") => Ok(Kind::Png),
        Some("svg") => Ok(Kind::Svg),
        _ => Err(Failure::Arguments(PictureError::Ending(path.to_owned()).into())),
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

/// What one picture shows.
struct Subject {
    title: String,
    table: Table,
    /// The balls and the stroke as they begin.
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only a PNG shows them"))]
    start: (Balls, Option<Stroke>),
    prop_ids: Vec<String>,
    traces: Vec<Trace>,
}

/// An entry of the file, read.
enum Read {
    Scene(Scene),
    Tracks(Box<TrackedShot>),
}

impl Read {
    /// The id as JSON text.
    fn id(&self) -> Option<&str> {
        match self {
            Self::Scene(scene) => scene.id_json(),
            Self::Tracks(tracked) => tracked.id.as_deref(),
        }
    }

    fn play(&self, file: &str, shot: &mut Shot, console: &mut Console) -> Subject {
        let id = self.id().map(Id::spell).unwrap_or_default();
        match self {
            Self::Scene(scene) => {
                scene.simulate(Until::Rest, shot);
                let names = scene.ball_ids.iter().map(|id| id.as_str());
                Subject {
                    title: id,
                    table: scene.engine.table().clone(),
                    start: (scene.balls.clone(), scene.stroke),
                    prop_ids: scene.prop_ids.iter().map(|id| id.as_str().to_owned()).collect(),
                    traces: traces(names.zip(scene.balls.iter()), shot),
                }
            }
            Self::Tracks(tracked) => {
                let found = fit(&tracked.engine, &tracked.tracks, false);
                super::fit::warn(file, tracked, &found, console);
                tracked.engine.simulate(&found.balls, found.stroke, Until::Rest, shot);
                let names = tracked.names.iter().map(String::as_str);
                let mut traces = traces(names.zip(found.balls.iter()), shot);
                for (ball, trace) in traces.iter_mut().enumerate() {
                    let points = tracked.tracks.points(ball).iter().map(|point| point.place);
                    let seen = points.map(|place| DVec3::new(place.x, trace.radius, place.y));
                    trace.tracked = trace.path.first().copied().into_iter().chain(seen).collect();
                }
                let miss = 1e3 * found.residual.mean;
                let title = format!("{id}  tracked (dots) and simulated: {miss:.1} mm apart");
                Subject {
                    title: title.trim_start().to_owned(),
                    table: tracked.engine.table().clone(),
                    start: (found.balls, found.nearest_stroke.map(|(stroke, _)| stroke)),
                    prop_ids: Vec::new(),
                    traces,
                }
            }
        }
    }
}

fn draw(kind: Kind, options: &Options, subject: Subject, shot: &Shot) -> Result<Vec<u8>, Failure> {
    match kind {
        Kind::Png => png(options, subject, shot),
        Kind::Svg => {
            let table = (&subject.table, &subject.prop_ids[..]);
            Ok(svg::drawing(&subject.title, table, &subject.traces, shot).into_bytes())
        }
    }
}

#[cfg(feature = "desktop")]
fn png(options: &Options, subject: Subject, shot: &Shot) -> Result<Vec<u8>, Failure> {
    use cueframe_game_logic::BallKind;

    use crate::desktop::{DesktopError, draw_png};
    use crate::game::{Picture, PicturePath};

    let Subject { table, start: (balls, stroke), prop_ids, traces, .. } = subject;
    let colours = traces.iter().map(|trace| trace.colour).collect();
    let kinds: Vec<_> = traces.iter().map(|trace| BallKind::from_id(&trace.name, None)).collect();
    let paths = traces.into_iter().flat_map(|Trace { colour, path, tracked, .. }| {
        [(path, false), (tracked, true)].map(|(points, dotted)| PicturePath {
            points,
            colour,
            dotted,
        })
    });
    let paths = paths.chain(PicturePath::of_props(&table, shot));
    let [width, height] = options.size;
    let picture = Picture {
        table,
        balls,
        colours,
        prop_ids,
        stroke,
        paths: paths.filter(|path| path.points.len() > 1).collect(),
        width,
        height,
        view: match options.view {
            View::Overhead => crate::game::View::Overhead,
            View::Perspective => crate::game::View::Perspective,
            View::BehindCue => crate::game::View::BehindCue,
        },
    };
    Ok(draw_png(&picture, &kinds).map_err(DesktopError::from)?)
}

#[cfg(not(feature = "desktop"))]
fn png(_: &Options, _: Subject, _: &Shot) -> Result<Vec<u8>, Failure> {
    Err(PictureError::NoPng.into())
}
