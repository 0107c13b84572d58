//! `cueframe calibrate`: fits a table's physics to tracked shots, and saves it as a table file.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use cueframe_physics::Parameter;

use super::console::Console;
use super::tracked::{Tracked, UnitOptions, pool};
use super::{Failure, thread_count};
use crate::calibrate::{Calibration, Progress, Score, Tracks, calibrate, usual_parameters};
use crate::format::tracks::{TrackedShot, answer};
use crate::format::{Problem, advice, write_atomically};

/// More add nothing but time and memory.
const MOST_SHOTS: usize = 10_000;

/// Fewer shots than this leave most parameters near where they began.
const FEW_SHOTS: usize = 10;

const EXAMPLES: &str = "\
Examples:
  cueframe calibrate match.jsonl --out my-table.json
  cueframe calibrate club.csv --table carom-club --out my-table.json
  cueframe calibrate lags.csv --only roll_friction,cushion_restitution --out my-table.json
  cueframe --table my-table.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Tracked shots on one table, as JSON Lines or CSV; `-` is standard input
    pub(super) file: PathBuf,
    /// The table file to write
    #[arg(long, value_name = "TABLE_FILE")]
    out: PathBuf,
    /// Keep every Nth shot out of the fit, to judge the result by; 0 uses them all
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = hold_out)]
    hold_out: usize,
    /// Fit only these keys of `physics` [default: those of cloth, balls and cushions]
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',', value_parser = parameter)]
    only: Vec<Parameter>,
    /// Threads to fit on; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    pub(super) units: UnitOptions,
}

pub(super) fn run(options: &Options, input: Tracked, console: &mut Console) -> Result<(), Failure> {
    check_destination(&options.out, &options.file)?;
    let shots = read_all(input, console)?;
    let (table, engine) = (shots[0].table.clone(), shots[0].engine.clone());
    let (used, held_out) = split(shots, options.hold_out)?;
    if used.len() < FEW_SHOTS && options.only.is_empty() {
        console.warn(&format!("under {FEW_SHOTS} shots settle only some of the parameters"));
    }
    let wanted = if options.only.is_empty() {
        usual_parameters(engine.params().model())
    } else {
        options.only.clone()
    };
    let free: Vec<_> =
        Parameter::ALL.iter().copied().filter(|each| wanted.contains(each)).collect();

    let pool = pool(options.threads)?;
    let (news, inbox) = mpsc::channel();
    let mut found = None;
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let news = news;
            // The receiver outlives this job.
            let report = |progress| news.send(progress).unwrap_or_default();
            found = Some(calibrate(&engine, &free, &used, &held_out, &report));
        });
        inbox.iter().for_each(|progress| show(progress, console));
    });
    let found = found.ok_or_else(|| Failure::Fatal("the calibration did not run".into()))?;

    let text = table.with_params(&found.params).to_file_text();
    let written = write_atomically(&options.out, text.as_bytes());
    summarise(&found, console);
    // The answer holds the result too, so a full disk does not lose it.
    let file = options.out.to_string_lossy();
    let answered = console.answer(|out| answer::calibration(out, &file, &found, &free));
    written.map_err(|error| Failure::cannot_write(&options.out, &error))?;
    Ok(answered?)
}

/// Finds out before the work, not after it, that the result has nowhere to go.
fn check_destination(out: &Path, input: &Path) -> Result<(), Failure> {
    let refuse =
        |cause: &str| Err(Failure::Fatal(format!("cannot write {}: {cause}", out.display())));
    if out.is_dir() {
        return refuse("it is a folder");
    }
    if out.canonicalize().is_ok_and(|out| input.canonicalize().is_ok_and(|input| input == out)) {
        return refuse("it is the file of tracks");
    }
    let folder = out.parent().filter(|parent| !parent.as_os_str().is_empty());
    let trial = tempfile::tempfile_in(folder.unwrap_or(Path::new(".")));
    trial.map(drop).map_err(|error| Failure::cannot_write(out, &error))
}

/// The shots that are right, of which there is at least one. The others are reported.
fn read_all(input: Tracked, console: &mut Console) -> Result<Vec<TrackedShot>, Failure> {
    let Tracked { name, entries, shots: mut reader, .. } = input;
    let mut shots: Vec<TrackedShot> = Vec::new();
    for entry in entries {
        let shot =
            entry.and_then(|entry| reader.read(entry)).and_then(|shot| match shots.first() {
                Some(first)
                    if first.engine != shot.engine || first.table.ball() != shot.table.ball() =>
                {
                    let cause = format!("its table is not that of the shot on line {}", first.line);
                    Err(Problem::new(cause).on_line(shot.line).in_record(shot.id.as_deref()))
                }
                Some(_) | None => Ok(shot),
            });
        match shot {
            Ok(_) if shots.len() == MOST_SHOTS => {
                return Err(Failure::Fatal(format!("{name} has more than {MOST_SHOTS} shots")));
            }
            Ok(shot) => {
                shot.warnings.iter().for_each(|warning| console.warn(&warning.in_file(&name)));
                shots.push(shot);
            }
            Err(problem) => console.refuse(&name, &problem)?,
        }
    }
    if shots.is_empty() {
        return Err(Failure::Fatal(format!("{name} has no shot to calibrate on")));
    }
    Ok(shots)
}

/// The shots to use, and every `nth` to hold out: the last one, if there are not that many.
fn split(shots: Vec<TrackedShot>, nth: usize) -> Result<(Vec<Tracks>, Vec<Tracks>), Failure> {
    let nth = nth.min(shots.len());
    if nth == 1 {
        let cause = "one shot leaves none to judge the result by; add more, or give --hold-out 0";
        return Err(Failure::Fatal(cause.into()));
    }
    let (mut used, mut held_out) = (Vec::new(), Vec::new());
    for (number, shot) in (1_usize..).zip(shots) {
        if number.is_multiple_of(nth) { &mut held_out } else { &mut used }.push(shot.tracks);
    }
    Ok((used, held_out))
}

fn show(progress: Progress, console: &mut Console) {
    match progress {
        Progress::Working { task, done, total } => console.show_task(task, done, total),
        Progress::Round { rounds: 0, score } => console.say(&format!("at first: {}", told(score))),
        Progress::Round { rounds, score } => {
            console.say(&format!("round {rounds}: {}", told(score)))
        }
    }
}

fn summarise(found: &Calibration, console: &mut Console) {
    let Some([before, after]) = found.on_held_out else { return };
    console.say(&format!("held out, before: {}\nheld out, after: {}", told(before), told(after)));
    if after.median > before.median {
        console.warn("the shots held out fit no better than before; add shots, or use --only");
    }
}

fn told(Score { shots, median, tail }: Score) -> String {
    let noun = if shots == 1 { "shot" } else { "shots" };
    format!("median {:.1} mm, 90% within {:.1} mm, on {shots} {noun}", 1e3 * median, 1e3 * tail)
}

fn hold_out(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&nth| nth != 1).ok_or("expected 0, or a whole number from 2 up")
}

fn parameter(name: &str) -> Result<Parameter, String> {
    Parameter::from_name(name.trim()).ok_or_else(|| {
        advice(name, &Parameter::ALL.iter().map(|each| each.name()).collect::<Vec<_>>())
    })
}
