//! Files of camera tracks, as JSON or CSV, and the answers about them.
//!
//! `json` and `csv` each give a [`Listing`], the shot as the file has it. `units` makes sure that it
//! lies on the table in metres and seconds, `leaps` drops a tracker's slips, and the result is
//! ready to fit.

pub(crate) mod answer;
mod csv;
mod file;
mod json;
mod leaps;
mod units;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use cueframe_physics::{Engine, LayoutError, Simulator};
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::file::{Entry, TrackFile};
pub(crate) use self::units::{LengthUnit, TimeUnit, Units};
use super::physics::Overrides;
use super::problem::{Problem, advice, quoted, shortened};
use super::table::TableSpec;
use crate::calibrate::{Point, TrackError, Tracks};

/// More than any game has, and few enough to fit in a second.
const MOST_BALLS: usize = 32;

/// The table of a shot that names none.
const USUAL_TABLE: &str = "carom-match";

/// A tracked shot on its table.
pub(crate) struct TrackedShot {
    /// As JSON text.
    pub(crate) id: Option<String>,
    /// The line of the file on which it starts.
    pub(crate) line: u64,
    /// Of the balls, in the order of `tracks`.
    pub(crate) names: Vec<String>,
    pub(crate) table: TableSpec,
    pub(crate) engine: Engine,
    pub(crate) tracks: Tracks,
    /// What the user should know of how it was read.
    pub(crate) warnings: Vec<Problem>,
}

/// A shot as its file lists it.
#[derive(Clone, Default)]
pub(crate) struct Listing {
    /// As JSON text.
    id: Option<String>,
    line: u64,
    table: Option<TableChoice>,
    physics: Overrides,
    cue: Option<String>,
    tracks: Vec<Track>,
    /// As far as the file itself states them.
    units: Units,
}

#[derive(Clone)]
enum TableChoice {
    Named(String),
    Sized(Box<TableSpec>),
}

#[derive(Clone)]
struct Track {
    name: String,
    /// In the file's units and order, each with its line.
    rows: Vec<(u64, Point)>,
}

/// Reads the shots of one file, remembering the tables that they name.
pub(crate) struct TrackReader {
    folder: PathBuf,
    forced_table: Option<TableSpec>,
    units: Units,
    named_tables: HashMap<String, Result<TableSpec, String>>,
    has_assumed_table: bool,
}

impl TrackReader {
    /// Table files are sought from `folder`. A `forced_table` replaces that of every shot, and
    /// `units` those that the file states.
    pub(crate) fn new(folder: PathBuf, forced_table: Option<TableSpec>, units: Units) -> Self {
        Self { folder, forced_table, units, named_tables: HashMap::new(), has_assumed_table: false }
    }

    pub(crate) fn read(&mut self, entry: Entry) -> Result<TrackedShot, Problem> {
        let listing = match entry {
            Entry::Json(record) => json::read(&record)?,
            Entry::Rows(listing) => *listing,
        };
        let id = listing.id.clone();
        self.check(listing).map_err(|problem| problem.in_record(id.as_deref()))
    }

    fn check(&mut self, listing: Listing) -> Result<TrackedShot, Problem> {
        let Listing { id, line, table, physics, cue, mut tracks, units } = listing;
        let fault =
            |field: &str, cause: String| Problem::new(cause).on_line(line).in_field(field.into());
        let mut warnings = Vec::new();
        if self.forced_table.is_none()
            && table.is_none()
            && !std::mem::replace(&mut self.has_assumed_table, true)
        {
            let cause =
                format!("no table is named, so `{USUAL_TABLE}` is taken; --table sets another");
            warnings.push(Problem::new(cause));
        }
        let table = self.table(table).map_err(|cause| fault("table", cause))?;
        let params = table.params(physics.model).and_then(|mut params| {
            physics.apply(&mut params)?;
            Ok(params)
        });
        let params = params.map_err(|error| fault("physics", error.to_string()))?;
        let engine = Engine::new(table.table(), params);

        tracks.retain(|track| !track.rows.is_empty());
        // The answer must not depend on the order in which a file happens to list the balls.
        tracks.sort_by(|a, b| a.name.cmp(&b.name));
        tracks.iter_mut().try_for_each(Track::put_in_order)?;
        warnings.extend(misspelt_ball(&tracks));
        let scale = self.units.or(units).scale().map_err(|cause| fault("", cause))?;
        warnings.extend(units::convert(&mut tracks, scale, engine.table(), table.ball().radius())?);
        warnings.extend(leaps::drop_leaps(&mut tracks));
        let (names, points): (Vec<String>, Vec<Vec<Point>>) = (tracks.into_iter())
            .map(|track| (track.name, track.rows.into_iter().map(|row| row.1).collect()))
            .unzip();

        let cue = cue.map(|cue| find_ball(&cue, &names)).transpose();
        let cue = cue.map_err(|cause| fault("cue", cause))?;
        let tracks = Tracks::new(&points, cue, engine.table(), table.ball());
        let tracks = tracks.map_err(|error| fault("", explain(&error, &names)))?;
        units::check_pace(&tracks, names.len()).map_err(|cause| fault("", cause))?;
        Ok(TrackedShot { id, line, names, table, engine, tracks, warnings })
    }

    fn table(&mut self, choice: Option<TableChoice>) -> Result<TableSpec, String> {
        /// Keeps memory constant, whatever a file names.
        const MOST_REMEMBERED: usize = 64;

        let name = match (&self.forced_table, choice) {
            (Some(forced), _) => return Ok(forced.clone()),
            (None, Some(TableChoice::Sized(table))) => return Ok(*table),
            (None, Some(TableChoice::Named(name))) => name,
            (None, None) => USUAL_TABLE.to_owned(),
        };
        if self.named_tables.len() >= MOST_REMEMBERED {
            self.named_tables.clear();
        }
        let find = |name: &String| TableSpec::find(Path::new(name), &self.folder);
        self.named_tables.entry(name).or_insert_with_key(find).clone()
    }
}

impl Listing {
    /// The track of the ball called `name`, begun if need be. Letter case and spacing do not count.
    fn track(&mut self, name: &str) -> Result<&mut Track, String> {
        let name = name.trim();
        if let Some(index) = self.tracks.iter().position(|track| same_name(&track.name, name)) {
            return Ok(&mut self.tracks[index]);
        }
        let index = self.tracks.len();
        if index == MOST_BALLS {
            return Err(format!("{} is one ball past the limit of {MOST_BALLS}", quoted(name)));
        }
        self.tracks.push(Track { name: name.nfc().collect(), rows: Vec::new() });
        Ok(&mut self.tracks[index])
    }
}

impl Track {
    /// Sorts the rows by time, and drops those that are given twice.
    fn put_in_order(&mut self) -> Result<(), Problem> {
        self.rows.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        self.rows.dedup_by_key(|row| row.1);
        let Some(pair) = self.rows.windows(2).find(|pair| pair[0].1.time == pair[1].1.time) else {
            return Ok(());
        };
        let (name, time) = (quoted(&self.name), pair[0].1.time);
        let advice = if pair[0].0 == pair[1].0 {
            String::new()
        } else {
            format!(", here and on line {}; several shots need a `shot` column", pair[0].0)
        };
        let cause = format!("ball {name} is in two places at time {time}{advice}");
        Err(Problem::new(cause).on_line(pair[1].0))
    }
}

fn same_name(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.nfkc().flat_map(char::to_lowercase).eq(other.nfkc().flat_map(char::to_lowercase))
}

/// A slip in one row's name makes a ball that was never there. Numbers tell real balls apart.
fn misspelt_ball(tracks: &[Track]) -> Option<Problem> {
    const FEW_ROWS: usize = 2;
    const ALIKE: f64 = 0.9;

    let digits = |track: &Track| track.name.matches(char::is_numeric).collect::<String>();
    tracks.iter().filter(|rare| rare.rows.len() <= FEW_ROWS).find_map(|rare| {
        let usual = tracks.iter().find(|usual| {
            let [one, other] = [rare, usual].map(|track| shortened(&track.name).to_lowercase());
            usual.rows.len() > rare.rows.len()
                && digits(usual) == digits(rare)
                && strsim::jaro_winkler(&one, &other) >= ALIKE
        })?;
        let [rare_name, usual_name] = [rare, usual].map(|track| quoted(&track.name));
        let cause =
            format!("{rare_name} is taken as a ball of its own; did you mean {usual_name}?");
        Some(Problem::new(cause).on_line(rare.rows[0].0))
    })
}

fn find_ball(name: &str, names: &[String]) -> Result<usize, String> {
    names.iter().position(|each| same_name(each, name.trim())).ok_or_else(|| {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        format!("no ball {} is tracked; {}", quoted(name), advice(name, &names))
    })
}

fn explain(error: &TrackError, names: &[String]) -> String {
    let name = |ball: usize| quoted(&names[ball]);
    match error {
        TrackError::NothingMoves => "no ball is seen to move; are the places in metres?".to_owned(),
        TrackError::WrongCue { cue, first } => {
            format!("the cue ball is given as {}, but {} moves first", name(*cue), name(*first))
        }
        TrackError::TooFewPoints { ball, count } => {
            format!("ball {} has only {count} of the 3 points needed after it starts", name(*ball))
        }
        TrackError::TooManyMovers { count } => {
            format!("{count} balls are already moving at first; begin the tracks at the stroke")
        }
        TrackError::Layout(error @ LayoutError::Overlap { first, second, .. }) => {
            format!("balls {} and {} cannot start as seen: {error}", name(*first), name(*second))
        }
        TrackError::Layout(error) => match error.ball() {
            Some(ball) => format!("ball {} cannot start where it is seen: {error}", name(ball)),
            None => error.to_string(),
        },
    }
}
