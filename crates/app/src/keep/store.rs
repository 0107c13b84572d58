//! The player's own folders, and the files in them that the game saves by itself.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::AppStrategy;

use super::standing::{Seen, Standing};
use super::{KeepError, Records, files};
use crate::format::session::{Writer, read, records, settings};
use crate::session::{Session, Settings, Slot};

/// How much of its past a resumed session has, which bounds the time that a save takes.
const HISTORY_BYTES: usize = 8 << 20;

/// Nothing is created until something is saved.
#[derive(Clone, Default)]
pub(crate) struct Store {
    folders: Option<Folders>,
    memory: Arc<Mutex<Memory>>,
}

#[derive(Clone, Debug)]
struct Folders {
    config: PathBuf,
    data: PathBuf,
}

#[derive(Default)]
struct Memory {
    writer: Writer,
    seen: Seen,
}

impl Store {
    /// The system's usual folders, or the one that `CUEFRAME_HOME` names.
    pub(crate) fn platform() -> Self {
        if let Some(home) = std::env::var_os("CUEFRAME_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        let usual = etcetera::app_strategy::choose_native_strategy(etcetera::AppStrategyArgs {
            top_level_domain: String::new(),
            author: String::new(),
            app_name: "Cueframe".into(),
        });
        // The native place for settings on macOS is only for property lists.
        let folders = usual.ok().map(|usual| Folders {
            config: if cfg!(target_os = "macos") { usual.data_dir() } else { usual.config_dir() },
            data: usual.data_dir(),
        });
        Self { folders, ..Self::nowhere() }
    }

    pub(crate) fn at(folder: &Path) -> Self {
        let folders = Folders { config: folder.to_owned(), data: folder.to_owned() };
        Self { folders: Some(folders), ..Self::nowhere() }
    }

    /// Keeps nothing: loads give defaults, and saves succeed.
    pub(crate) fn nowhere() -> Self {
        Self::default()
    }

    pub(crate) fn settings(&self) -> Result<Settings, KeepError> {
        self.load(self.settings_file()).map(Option::unwrap_or_default)
    }

    pub(crate) fn save_settings(&self, settings: &Settings) -> Result<(), KeepError> {
        self.save(self.settings_file(), settings::write(settings))
    }

    pub(crate) fn resume(&self, slot: Slot) -> Result<Option<Session>, KeepError> {
        self.load(self.session_file(slot))
    }

    pub(crate) fn save_for_resume(&self, slot: Slot, session: &Session) -> Result<(), KeepError> {
        let Some(file) = self.session_file(slot) else { return Ok(()) };
        let text = self.text_of(session, HISTORY_BYTES, &file.folder.join(file.stem))?;
        self.save(Some(file), text)
    }

    pub(crate) fn records(&self) -> Result<Records, KeepError> {
        self.load(self.records_file()).map(Option::unwrap_or_default)
    }

    pub(crate) fn save_records(&self, records: &Records) -> Result<(), KeepError> {
        self.save(self.records_file(), records::write(records))
    }

    pub(crate) fn exports_folder(&self) -> Option<PathBuf> {
        Some(self.data_folder()?.join("exports"))
    }

    /// Writes a new file in the [`exports_folder`](Self::exports_folder).
    pub(crate) fn export(
        &self,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, KeepError> {
        let folder = self.exports_folder();
        folder.map_or(Ok(PathBuf::new()), |folder| files::add(&folder, name, extension, bytes))
    }

    pub(super) fn data_folder(&self) -> Option<&Path> {
        Some(&self.folders.as_ref()?.data)
    }

    /// `path` is what an error calls the file.
    pub(super) fn text_of(
        &self,
        session: &Session,
        history_bytes: usize,
        path: &Path,
    ) -> Result<String, KeepError> {
        let text = self.memory().writer.session(session, history_bytes);
        text.map_err(|problem| KeepError::wrong(path, problem))
    }

    fn settings_file(&self) -> Option<Standing<'_, Settings>> {
        let folder = &self.folders.as_ref()?.config;
        Some(Standing { folder, stem: "settings", read: settings::read })
    }

    fn session_file(&self, slot: Slot) -> Option<Standing<'_, Session>> {
        let stem = settings::slot_name(slot);
        Some(Standing { folder: self.data_folder()?, stem, read: read::session })
    }

    fn records_file(&self) -> Option<Standing<'_, Records>> {
        Some(Standing { folder: self.data_folder()?, stem: "records", read: records::read })
    }

    fn load<T>(&self, file: Option<Standing<T>>) -> Result<Option<T>, KeepError> {
        file.map_or(Ok(None), |file| file.load(&mut self.memory().seen))
    }

    fn save<T>(&self, file: Option<Standing<T>>, text: String) -> Result<(), KeepError> {
        file.map_or(Ok(()), |file| file.save(text, &mut self.memory().seen))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Store").field("folders", &self.folders).finish_non_exhaustive()
    }
}
