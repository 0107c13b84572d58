//! Opens the file of tracks that a command was given.

use std::io::Read;
use std::path::Path;

use super::Failure;
use super::console::Console;
use super::input::Source;
use crate::format::tracks::{LengthUnit, TimeUnit, TrackFile, TrackReader, Units};
use crate::format::{SceneReader, TableSpec};

#[derive(clap::Args)]
#[command(next_help_heading = "Units of the tracks")]
pub(super) struct UnitOptions {
    /// The unit of places [default: as a CSV header says, or m]
    #[arg(long, value_name = "UNIT", value_enum, ignore_case = true)]
    length_unit: Option<LengthUnit>,
    /// The unit of times, `s` or `ms` [default: as a CSV header says, or s]
    #[arg(long, value_name = "UNIT", value_parser = time_unit)]
    time_unit: Option<TimeUnit>,
    /// The times are frame numbers, at this many frames a second
    #[arg(long, value_name = "RATE", value_parser = frame_rate, conflicts_with = "time_unit")]
    fps: Option<TimeUnit>,
}

/// An open stream of tracked shots.
pub(super) struct Tracked<'a> {
    /// What messages call it.
    pub(super) name: String,
    pub(super) entries: TrackFile<'a>,
    pub(super) shots: TrackReader,
    /// For the entries that are scenes, where a command takes both.
    pub(super) scenes: SceneReader,
}

impl<'a> Tracked<'a> {
    /// `-` is standard input. A `table` replaces that of every shot.
    pub(super) fn open(
        (path, units): (&Path, &UnitOptions),
        or_scenes: bool,
        stdin: Box<dyn Read + 'a>,
        table: Option<TableSpec>,
        console: &Console,
    ) -> Result<Self, Failure> {
        let Source { name, text, is_stored, folder } = Source::open(path, stdin, console)?;
        let entries = TrackFile::open(text, or_scenes, is_stored);
        let entries = entries.map_err(|error| Failure::cannot_read(&name, &error))?;
        let units = Units { length: units.length_unit, time: units.time_unit.or(units.fps) };
        let shots = TrackReader::new(folder.clone(), table.clone(), units);
        Ok(Self { name, entries, shots, scenes: SceneReader::new(folder, table) })
    }
}

/// Threads of a command's own: one for each core, unless told.
pub(super) fn pool(threads: Option<usize>) -> Result<rayon::ThreadPool, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|error| Failure::Fatal(format!("cannot start the threads: {error}")))
}

fn time_unit(text: &str) -> Result<TimeUnit, &'static str> {
    match text.to_lowercase().as_str() {
        "s" => Ok(TimeUnit::Seconds),
        "ms" => Ok(TimeUnit::Milliseconds),
        _ => Err("expected `s` or `ms`; for frame numbers give --fps"),
    }
}

fn frame_rate(text: &str) -> Result<TimeUnit, &'static str> {
    let rate = text.parse().ok().filter(|rate| (1.0..=1e6).contains(rate));
    rate.map(Some).map(TimeUnit::Frames).ok_or("expected a number from 1 to 1000000")
}
