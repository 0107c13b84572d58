//! The player's folders, loading what they hold, and opening or exporting any other file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cueframe_formats::session::seats::Seats;
use cueframe_formats::session::{MAX_BYTES, Opened, Writer, parts};
use cueframe_formats::settings::{Settings, Slot};
use cueframe_game_logic::{LessonRecords, Roster, Session, TableSpec};

use super::files::{IfSame, SceneFolder};
use super::parts::PartBytes;
use super::{
    ExportFile, FileFault, Files, KnownFile, Lock, Operation, Request, Section, StorageError, files,
};

const EXPORTS: &str = "exports";

/// The rules of storage, over any [`Files`]. Nothing is created until something is saved.
#[derive(Clone)]
pub struct Store {
    pub(super) files: Arc<dyn Files>,
    pub(super) folders: Option<Folders>,
    pub(super) writer: Writer,
    pub(super) part_bytes: PartBytes,
    /// The file that each [`Slot`] is saved to, if this run has one.
    pub(super) in_use: [Option<KnownFile>; 2],
    /// The settings as this run last loaded or saved them.
    pub(super) settings: Settings,
    /// The records as this run last loaded or saved them.
    pub(super) records: LessonRecords,
    /// The players as this run last loaded or saved them.
    pub(super) roster: Roster,
    /// The online seats as this run last loaded or saved them.
    pub(super) seats: Seats,
    /// The automatic saves that have failed, oldest first.
    pub(super) unsaved: Vec<Request>,
}

/// Where the player's own files go.
#[derive(Clone, Debug)]
pub struct Folders {
    /// The folder for the settings.
    pub config: PathBuf,
    /// The folder for everything else.
    pub data: PathBuf,
}

/// What earlier runs left for this one. The default is what a new player has.
#[derive(Debug, Default)]
pub struct SavedWork {
    pub(crate) settings: Settings,
    pub(crate) records: LessonRecords,
    pub(crate) roster: Roster,
    pub(crate) seats: Seats,
    pub(crate) game: Option<Session>,
    pub(crate) practice: Option<Session>,
    /// The games and practices that are not resumed, which belong in the library.
    pub(crate) left_over: Vec<(Session, KnownFile)>,
    /// The newest table in the library.
    pub(crate) own_table: Option<TableSpec>,
    /// Whether the game has never saved anything here.
    pub(crate) is_first_run: bool,
    /// The files that could not be used, of which the player has yet to be told.
    pub(crate) errors: Vec<StorageError>,
}

impl Folders {
    /// Keeps everything in one folder.
    pub fn single(folder: &Path) -> Self {
        Self { config: folder.to_owned(), data: folder.to_owned() }
    }
}

impl Store {
    /// With no `folders` the store keeps nothing: loads give defaults, and saves succeed.
    pub fn new(files: impl Files + 'static, folders: Option<Folders>) -> Self {
        Self {
            files: Arc::new(files),
            folders,
            writer: Writer::default(),
            part_bytes: PartBytes::default(),
            in_use: [None, None],
            settings: Settings::default(),
            records: LessonRecords::default(),
            roster: Roster::default(),
            seats: Seats::default(),
            unsaved: Vec::new(),
        }
    }

    /// Loads what the game resumes from. A file that cannot be used gives way to its default.
    pub fn load(&mut self) -> SavedWork {
        let is_first_run = self.is_unused();
        let lock = self.lock_for_loading();
        let mut errors = Vec::new();
        let mut left_over = Vec::new();
        let game = self.load_session(Slot::Game, &mut left_over, &mut errors);
        let practice = self.load_session(Slot::Practice, &mut left_over, &mut errors);
        drop(lock);
        left_over.retain(|(session, file)| {
            let is_unplayed = session.seats().is_some() && session.plays().is_empty();
            if is_unplayed && let Err(error) = self.remove_left_over(file) {
                tracing::debug!(%error, "a game with no plays stays until the next run");
            }
            !is_unplayed
        });
        SavedWork {
            settings: self.load_settings(&mut errors),
            records: self.load_records(&mut errors),
            roster: self.load_roster(&mut errors),
            seats: self.load_seats(&mut errors),
            game,
            practice,
            left_over,
            own_table: self.newest_table().unwrap_or_else(|error| {
                tracing::debug!(%error, "the player is told of a damaged table on opening it");
                None
            }),
            is_first_run,
            errors,
        }
    }

    /// Opens a stored session, a table file or a file of scenes, whatever it is called.
    pub fn open(&self, path: &Path) -> Result<Opened, StorageError> {
        let bytes = files::read(&*self.files, path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        Opened::read(&bytes, self.scene_folder(folder))
            .map_err(|problem| StorageError::content(path, problem))
    }

    pub(super) fn open_text(&self, text: &str) -> Result<Opened, StorageError> {
        if text.len() > MAX_BYTES {
            let fault = FileFault::TooLarge;
            return Err(StorageError::File { operation: Operation::Read, path: None, fault });
        }
        Opened::read(text.as_bytes(), self.scene_folder(Path::new("")))
            .map_err(|problem| StorageError::Content { path: None, problem })
    }

    /// Every folder that the game writes to by itself, whether or not it exists yet.
    pub fn own_folders(&self) -> Vec<PathBuf> {
        let Some(Folders { config, data }) = &self.folders else { return Vec::new() };
        let names = Section::ALL.map(Section::name).into_iter().chain([EXPORTS, parts::FOLDER]);
        let replay_parts = data.join(Section::Replays.name()).join(parts::FOLDER);
        names.map(|it| data.join(it)).chain([replay_parts, config.clone(), data.clone()]).collect()
    }

    /// Writes to the path that the player chose, or else a new file in the folder of exports.
    pub(super) fn export(
        &self,
        file: &ExportFile,
        chosen: Option<&Path>,
    ) -> Result<PathBuf, StorageError> {
        let files = &*self.files;
        match (chosen, self.folder(EXPORTS)) {
            (Some(path), _) => files::write(files, path, &file.bytes).map(|()| path.to_owned()),
            (None, Some(folder)) => files::add(
                files,
                &folder,
                &file.name,
                file.extension,
                &file.bytes,
                IfSame::AddAnother,
            ),
            (None, None) => Ok(PathBuf::new()),
        }
    }

    /// The folder of this name in the player's data.
    pub(super) fn folder(&self, name: &str) -> Option<PathBuf> {
        Some(self.folders.as_ref()?.data.join(name))
    }

    /// Whether the player's folders hold nothing but hidden files. One that cannot be listed may
    /// hold anything, and with no folders an answer could not be remembered.
    fn is_unused(&self) -> bool {
        let is_hidden = |path: &PathBuf| {
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'))
        };
        let is_empty = |folder: &Path| {
            files::list(&*self.files, folder, Operation::Read)
                .is_ok_and(|it| it.iter().all(is_hidden))
        };
        self.folders.as_ref().is_some_and(|it| is_empty(&it.config) && is_empty(&it.data))
    }

    /// Keeps another copy of the game from clearing a part that is about to be read. A folder that
    /// cannot be locked can still be loaded.
    fn lock_for_loading(&self) -> Option<Lock> {
        let folder = &self.folders.as_ref()?.data;
        // Locking would create a folder that is not there.
        let lock = self.files.list(folder).and_then(|_| self.files.lock(folder));
        lock.inspect_err(|error| tracing::debug!(%error, "loading without a lock")).ok()
    }

    pub(super) fn scene_folder(&self, path: &Path) -> Arc<SceneFolder> {
        Arc::new(SceneFolder { files: Arc::clone(&self.files), path: path.to_owned() })
    }

    fn newest_table(&self) -> Result<Option<TableSpec>, StorageError> {
        let tables = self.list(Section::Tables)?;
        Ok(match tables.first().map(|entry| self.open(&entry.path)).transpose()? {
            Some(Opened::Table(spec)) => Some(*spec),
            Some(Opened::Sessions(_) | Opened::Link(_)) | None => None,
        })
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Store").field("folders", &self.folders).finish_non_exhaustive()
    }
}
