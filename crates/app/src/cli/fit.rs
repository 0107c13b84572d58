//! `cueframe fit`: recovers the stroke of each tracked shot.

use std::path::PathBuf;

use cueframe_physics::{Shot, Simulator, Until};
use rayon::prelude::*;

use super::console::Console;
use super::tracked::{Tracked, UnitOptions, pool};
use super::{Failure, thread_count};
use crate::calibrate::{Fit, describe, fit};
use crate::format::Problem;
use crate::format::tracks::{TrackedShot, answer};

/// A mean miss, in metres, that the physics of a fitting table does not leave.
const POOR: f64 = 0.1;

const EXAMPLES: &str = "\
Examples:
  cueframe fit examples/tracks.csv
  cueframe fit match.jsonl --table my-table.json > strokes.jsonl
  cueframe fit tracker.csv --length-unit mm --fps 50 | cueframe sim - --brief

The smallest CSV file (seconds, and metres from the centre; x across, z along):
  time,ball,x,z
  0.00,white,0.180,0.710
  0.02,white,0.175,0.650
  …";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Tracked shots, as JSON Lines or CSV; `-` is standard input
    pub(super) file: PathBuf,
    /// Always answer with a `shot`, even where a free `vel` and `spin` fit better
    #[arg(long)]
    stroke: bool,
    /// Threads to fit on; the output is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    pub(super) units: UnitOptions,
}

pub(super) fn run(options: &Options, input: Tracked, console: &mut Console) -> Result<(), Failure> {
    let Tracked { name, mut entries, mut shots, .. } = input;
    let pool = pool(options.threads)?;
    loop {
        let batch = entries.batch(4 * pool.current_num_threads());
        if batch.is_empty() {
            return Ok(());
        }
        let read: Vec<_> = batch.into_iter().map(|entry| shots.read(entry?)).collect();
        let solve = |shot: Result<TrackedShot, Problem>| solve(shot?, options.stroke);
        let solved: Vec<_> = pool.install(|| read.into_par_iter().map(solve).collect());
        for outcome in solved {
            match outcome {
                Ok((shot, found)) => {
                    warn(&name, &shot, &found, console);
                    let mut written = Ok(());
                    let words = words(&shot, &found);
                    console.answer(|out| written = answer::scene(out, &shot, &found, &words))?;
                    written?;
                }
                Err(problem) => console.refuse(&name, &problem)?,
            }
            console.advance(1);
        }
    }
}

fn solve(shot: TrackedShot, stroke_only: bool) -> Result<(TrackedShot, Fit), Problem> {
    let found = fit(&shot.engine, &shot.tracks, stroke_only);
    if stroke_only && found.stroke.is_none() {
        let cause = "several balls are moving from the first, which no stroke does; drop --stroke";
        return Err(Problem::new(cause).on_line(shot.line).in_record(shot.id.as_deref()));
    }
    Ok((shot, found))
}

/// Passes on what the reader of `file` noticed, and doubts about the fit.
pub(super) fn warn(file: &str, shot: &TrackedShot, found: &Fit, console: &mut Console) {
    shot.warnings.iter().for_each(|warning| console.warn(&warning.in_file(file)));
    if found.residual.mean > POOR {
        let missed = format!("the best fit misses by {:.0} mm", 1e3 * found.residual.mean);
        let advice = "check the table, the units, and that every ball is tracked under one name";
        console.warn(&Problem::new(format!("{missed}; {advice}")).on_line(shot.line).in_file(file));
    }
}

fn words(shot: &TrackedShot, found: &Fit) -> String {
    let Some((stroke, _)) = found.nearest_stroke else { return String::new() };
    let mut played = Shot::default();
    shot.engine.simulate(shot.tracks.balls(), Some(stroke), Until::FirstContact, &mut played);
    describe(&stroke, &played, &shot.names)
}
