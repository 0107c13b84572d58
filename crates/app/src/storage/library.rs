//! The library: the positions, replays and tables that are saved by name.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cueframe_formats::session::Opened;
use cueframe_formats::session::seats::RoomAddress;
use cueframe_game_logic::{Session, TableSpec};
use cueframe_physics::Table;
use unicode_normalization::UnicodeNormalization;

use super::files::IfSame;
use super::{KnownFile, Operation, StorageError, Store, files, names, parts};

pub(super) const EXTENSION: &str = "json";

/// One folder of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// The balls and the stroke, without the plays that led there.
    Positions,
    /// Whole sessions.
    Replays,
    /// Table files with the physics that was in force.
    Tables,
}

/// A file in the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// When it was last written as of the last listing, since the Unix epoch.
    pub(crate) modified: Duration,
}

/// As much of a file as a list shows.
#[derive(Debug)]
pub struct Preview {
    pub(crate) table: Table,
    /// The session without its plays, and how many shots it has. A table file has neither.
    pub(crate) session: Option<(Session, usize)>,
}

/// A file to add to the library. Its section says which part of the session is kept.
#[derive(Clone, Debug)]
pub struct NewEntry {
    pub(crate) section: Section,
    /// The name as it was typed. One that is in use gets a number.
    pub(crate) name: String,
    pub(crate) session: Session,
    pub(crate) reason: SaveReason,
}

/// Why a file is added to the library, which decides what the player is told.
#[derive(Clone, Debug)]
pub enum SaveReason {
    /// The player asked.
    Asked,
    /// A game was won, or gave way to a new one.
    GameEnded,
    /// The game with this number in an online room is over.
    PlayedOnline(Box<RoomAddress>, u32),
    /// The player's own layout gave way to another on the practice table.
    LayoutDisplaced,
    /// This file held a game or a practice that was not resumed. It goes once that is safe.
    LeftOver(Arc<KnownFile>),
}

impl Section {
    pub(crate) const ALL: [Self; 3] = [Self::Positions, Self::Replays, Self::Tables];

    /// The name of its folder.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Positions => "positions",
            Self::Replays => "replays",
            Self::Tables => "tables",
        }
    }
}

impl Entry {
    pub(super) fn at(path: PathBuf) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect();
        Self { name, path, modified: Duration::ZERO }
    }
}

impl NewEntry {
    fn is_asked(&self) -> bool {
        matches!(self.reason, SaveReason::Asked)
    }

    /// The session's table under this name, with the physics in force.
    pub(crate) fn table(&self) -> TableSpec {
        let setup = self.session.position().setup();
        setup.spec.clone().named(self.name.trim()).with_params(setup.params())
    }
}

impl Store {
    /// Lists a section, newest first. The files are not opened, so a damaged one is listed too.
    pub(super) fn list(&self, section: Section) -> Result<Vec<Entry>, StorageError> {
        let Some(folder) = self.folder(section.name()) else { return Ok(Vec::new()) };
        let unreadable = |error| StorageError::file(Operation::Read, &folder, error);
        let paths = files::list(&*self.files, &folder, Operation::Read)?;
        let mut dated = Vec::new();
        for entry in paths.into_iter().map(Entry::at) {
            let is_json =
                entry.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
            if is_json && !entry.name.starts_with('.') {
                let info = files::if_present(self.files.info(&entry.path)).map_err(unreadable)?;
                dated.extend(
                    info.filter(|info| info.is_file)
                        .map(|info| Entry { modified: info.modified, ..entry }),
                );
            }
        }
        dated.sort_by_cached_key(|entry| Reverse((entry.modified, entry.name.clone())));
        Ok(dated)
    }

    /// A practice that the game sets aside by itself is also kept as a replay, since the balls
    /// as the player laid them out may now be only among its plays.
    pub(super) fn add(&mut self, new: &NewEntry) -> Result<Entry, StorageError> {
        let entry = self.add_to(new.section, new)?;
        if new.section == Section::Positions && !new.is_asked() && !new.session.plays().is_empty() {
            self.add_to(Section::Replays, new)?;
        }
        if let SaveReason::LeftOver(file) = &new.reason {
            self.remove_left_over(file)?;
        }
        Ok(entry)
    }

    fn add_to(&mut self, section: Section, new: &NewEntry) -> Result<Entry, StorageError> {
        let name = names::safe(&new.name);
        let Some(folder) = self.folder(section.name()) else {
            return Ok(Entry { name, ..Entry::at(PathBuf::new()) });
        };
        let files = &*self.files;
        // An automatic save may be repeated after a failure or a crash.
        let if_same = if new.is_asked() { IfSame::AddAnother } else { IfSame::UseIt };
        let add = |text: &str| {
            files::add(files, &folder, &new.name, EXTENSION, text.as_bytes(), if_same)
                .map(Entry::at)
        };
        let unwritable = |problem| StorageError::content(&folder.join(&name), problem);
        let session = &new.session;
        match section {
            Section::Positions => {
                let alone = Session::practice(session.position().clone(), session.stroke());
                add(&self.writer.session(&alone).map_err(unwritable)?)
            }
            Section::Replays => {
                let split = self.writer.split(session, self.part_bytes.in_library, &[]);
                let split = split.map_err(unwritable)?;
                let lock = (!split.parts.is_empty()).then(|| files::lock(files, &folder));
                let _lock = lock.transpose()?;
                parts::write(files, &folder, &split)?;
                add(&split.text)
            }
            Section::Tables => add(&cueframe_formats::table::write(&new.table())),
        }
    }

    /// What a file holds, as far as a list shows it. The player is told of damage on opening it.
    pub(super) fn preview(&self, entry: &Entry) -> Option<Preview> {
        let opened =
            self.open(&entry.path).inspect_err(|error| tracing::debug!(%error, "no preview"));
        let session = match opened.ok()? {
            Opened::Table(spec) => return Some(Preview { table: spec.table(), session: None }),
            Opened::Link(_) => return None,
            Opened::Sessions(sessions) => sessions.into_iter().next()?,
        };
        let shots = session.plays().iter().filter(|played| played.is_shot()).count();
        let position = session.position().clone();
        let table = position.setup().table().clone();
        let bare = Session::resumed(session.seats(), session.seed(), Vec::new(), position, None);
        Some(Preview {
            table,
            session: Some((bare.with_fixture(session.fixture().clone()), shots)),
        })
    }
}
