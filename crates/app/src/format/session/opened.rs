//! Tells a session, a table file and a scene file apart by what they hold.

use std::path::Path;

use super::read::read_session;
use super::{MARK, SESSION, records_in, refuse_more};
use crate::format::json::Document;
use crate::format::problem::Problem;
use crate::format::{Record, SCENES, SceneReader, TableSpec};
use crate::session::{Position, Session};

/// The most scenes that the game opens from one file.
const MOST_SCENES: usize = 1000;

#[derive(Debug)]
pub(crate) enum Opened {
    /// At least one.
    Sessions(Vec<Session>),
    Table(Box<TableSpec>),
}

/// The files that a scene names are sought from `folder`.
pub(crate) fn open(bytes: &[u8], folder: &Path) -> Result<Opened, Problem> {
    let mut records = records_in(bytes, SCENES)?;
    let first = records.next().ok_or_else(|| Problem::new("it holds no scene"))??;
    let document = Document::parse(&first)?;
    let root = document.root();
    let has = |key| root.get(key).is_some();
    let whole_file = if has(MARK) || has("venues") {
        SESSION.check(root)?;
        Opened::Sessions(vec![read_session(root)?])
    } else if (has("version") || has("base")) && !has("balls") {
        Opened::Table(Box::new(TableSpec::read(root)?))
    } else {
        drop(document);
        return scenes(std::iter::once(Ok(first)).chain(records), folder).map(Opened::Sessions);
    };
    refuse_more(records)?;
    Ok(whole_file)
}

fn scenes(
    records: impl Iterator<Item = Result<Record, Problem>>,
    folder: &Path,
) -> Result<Vec<Session>, Problem> {
    let records: Vec<Record> = records.take(MOST_SCENES + 1).collect::<Result<_, _>>()?;
    if let Some(extra) = records.get(MOST_SCENES) {
        let cause = format_args!("the game opens at most {MOST_SCENES} scenes from one file");
        return Err(Problem::new(cause).on_line(extra.line));
    }
    let mut reader = SceneReader::new(folder.to_owned(), None);
    let practice = |record: &Record| {
        let scene = reader.read(record)?;
        let position = Position::of_scene(&scene).map_err(|it| it.on_line(record.line))?;
        Ok(Session::practice(position, scene.stroke))
    };
    records.iter().map(practice).collect()
}
