//! A tracked shot as JSON: `{"id", "table", "cue", "tracks": {BALL: [[t, x, z], …]}}`.

use glam::DVec2;

use super::{Listing, TableChoice};
use crate::calibrate::Point;
use crate::format::json::{Document, Field};
use crate::format::physics::Overrides;
use crate::format::problem::{Problem, quoted};
use crate::format::records::Record;
use crate::format::table::TableSpec;

const POINT: &str = "[t, x, z]";

pub(super) fn read(record: &Record) -> Result<Listing, Problem> {
    let document = Document::parse(record)?;
    let root = document.root();
    if root.get("tracks").is_none() && root.get("balls").is_some() {
        return Err(root.problem("this is a scene, for `sim`; a tracked shot has `tracks`"));
    }
    let [id, table, physics, cue, tracks] =
        root.fields(["id", "table", "physics", "cue", "tracks"])?;
    let mut listing = Listing {
        id: id.optional().and_then(Field::verbatim).map(str::to_owned),
        line: record.line,
        table: table.optional().map(read_table).transpose()?,
        physics: Overrides::read(physics.optional())?,
        cue: cue.optional().map(Field::name).transpose()?.map(String::from),
        ..Listing::default()
    };
    let tracks = tracks.required()?;
    if !tracks.is_object() {
        return Err(tracks.expected(&format!("an object with a list of {POINT} for each ball")));
    }
    for (count, (name, list)) in tracks.entries().enumerate() {
        let track = listing.track(name).map_err(|cause| list.problem(cause))?;
        for item in list.items()? {
            track.rows.extend(read_point(item)?.map(|point| (record.line, point)));
        }
        if listing.tracks.len() == count {
            return Err(list.problem(format_args!("{} is given twice", quoted(name))));
        }
    }
    Ok(listing)
}

fn read_table(field: Field) -> Result<TableChoice, Problem> {
    match field.as_text() {
        Some(name) => Ok(TableChoice::Named(name.to_owned())),
        None => Ok(TableChoice::Sized(Box::new(TableSpec::of_size(field)?))),
    }
}

/// `None` for a frame in which the ball was not found.
fn read_point(item: Field) -> Result<Option<Point>, Problem> {
    if item.is_null() || (item.length() == Some(3) && item.items()?.skip(1).any(Field::is_null)) {
        return Ok(None);
    }
    let [time, x, z] = item.numbers(POINT)?;
    Ok(Some(Point { time, place: DVec2::new(x, z) }))
}
