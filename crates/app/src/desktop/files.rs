//! The player's files on the disk, and the thread that reads and writes them.

use std::fs::{self, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, UNIX_EPOCH};

use cueframe_disk::{clear_own_folder, write_atomically, write_new, write_private};
use etcetera::AppStrategy;

use super::ResultSender;
use crate::game::EffectResult;
use crate::storage::{FileInfo, Files, Folders, Lock, Reply, Request, StorageError, Store};

/// The empty file whose lock stands for that of its folder.
const LOCK_FILE: &str = ".lock";
/// A save fails, to be tried again later, if another copy of the game holds a lock for this long.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_POLL: Duration = Duration::from_millis(5);
/// The time between tries at a save that has failed.
const SAVE_AGAIN: Duration = Duration::from_secs(5);

/// The computer's own file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        // A link that leads nowhere still takes up its name.
        let metadata = fs::metadata(path).or_else(|_| fs::symlink_metadata(path))?;
        let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Ok(FileInfo { size: metadata.len(), modified, is_file: metadata.is_file() })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        create_folder_of(path)?;
        write_atomically(path, bytes)
    }

    fn write_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        create_folder_of(path)?;
        write_private(path, bytes)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Looking first saves writing a whole draft for each name that is taken.
        if fs::symlink_metadata(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        create_folder_of(path)?;
        write_new(path, bytes)
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, folder: &Path) -> io::Result<Lock> {
        let path = folder.join(LOCK_FILE);
        create_folder_of(&path)?;
        let file = fs::File::options().write(true).create(true).truncate(false).open(path)?;
        let began = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) if began.elapsed() > LOCK_PATIENCE => {
                    return Err(ErrorKind::ResourceBusy.into());
                }
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_POLL),
                Err(TryLockError::Error(error)) => {
                    tracing::debug!(%error, "this file system has no locks, so saving goes without");
                    break;
                }
            }
        }
        Ok(Box::new(file))
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    match path.parent().map_or(Ok(()), fs::create_dir_all) {
        // A file is in the folder's place, which the caller must not take for a name in use.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(ErrorKind::NotADirectory.into())
        }
        outcome => outcome,
    }
}

/// The folder that `CUEFRAME_HOME` names, or else the system's usual ones if it has any.
pub(super) fn player_folders() -> Option<Folders> {
    if let Some(home) = std::env::var_os("CUEFRAME_HOME").filter(|home| !home.is_empty()) {
        return Some(Folders::single(Path::new(&home)));
    }
    let usual = etcetera::app_strategy::choose_native_strategy(etcetera::AppStrategyArgs {
        top_level_domain: String::new(),
        author: String::new(),
        app_name: "Cueframe".into(),
    });
    let usual = usual.inspect_err(|error| tracing::warn!(%error, "nothing will be saved")).ok()?;
    // The native place for settings on macOS is only for property lists.
    let config = if cfg!(target_os = "macos") { usual.data_dir() } else { usual.config_dir() };
    Some(Folders { config, data: usual.data_dir() })
}

/// Serves requests in order on a thread of its own, so that a slow disk costs no frame.
pub(super) struct StoreThread {
    requests: mpsc::Sender<Request>,
    thread: JoinHandle<Result<(), StorageError>>,
}

impl StoreThread {
    pub(super) fn start(store: Store, results: ResultSender) -> io::Result<Self> {
        let (requests, queue) = mpsc::channel();
        let reply = move |reply| results.send(EffectResult::Stored(reply));
        let builder = thread::Builder::new().name("storage".to_owned());
        let thread = builder.spawn(move || serve_all(store, &queue, reply))?;
        Ok(Self { requests, thread })
    }

    pub(super) fn send(&self, request: Request) {
        self.requests.send(request).expect("the storage thread ends early only if it has panicked");
    }

    /// Waits until every request has been served, and every failed save has had a last try. The
    /// error says why something is still unsaved.
    pub(super) fn finish(self) -> Result<(), StorageError> {
        drop(self.requests);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// Serves requests until the queue is closed, and tries failed saves again from time to time.
fn serve_all(
    mut store: Store,
    queue: &mpsc::Receiver<Request>,
    send: impl Fn(Reply),
) -> Result<(), StorageError> {
    store.own_folders().iter().for_each(|folder| clear_own_folder(folder));
    let mut next_try: Option<Instant> = None;
    loop {
        let wait =
            next_try.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()));
        let was_behind = store.has_unsaved();
        match queue.recv_timeout(wait) {
            Ok(request) => {
                let reply = store.serve(request);
                // The window may be gone by now, so a failure is also logged.
                if let Reply::Failed(request, error) = &reply
                    && request.is_automatic()
                {
                    tracing::warn!(error = ?error.to_string(), "a save failed");
                }
                send(reply);
            }
            Err(RecvTimeoutError::Timeout) => {
                next_try = None;
                if let Err(error) = store.save_again() {
                    tracing::debug!(%error, "a save failed again");
                }
            }
            Err(RecvTimeoutError::Disconnected) => return store.save_again(),
        }
        next_try = store.has_unsaved().then(|| next_try.unwrap_or(Instant::now() + SAVE_AGAIN));
        if was_behind && !store.has_unsaved() {
            send(Reply::CaughtUp);
        }
    }
}

#[cfg(test)]
mod tests {
    use cueframe_formats::settings::Settings;

    use super::*;

    /// Serves one save of the settings in `home` and quits. `on_failure` runs if that save fails.
    fn save_and_quit(home: &Path, on_failure: impl Fn()) -> Result<(), StorageError> {
        let (requests, queue) = mpsc::channel();
        requests.send(Request::SaveSettings(Settings::default())).unwrap();
        drop(requests);
        serve_all(Store::new(Disk, Some(Folders::single(home))), &queue, |reply| {
            if let Reply::Failed(..) = reply {
                on_failure();
            }
        })
    }

    #[test]
    fn a_failed_save_has_a_last_try_at_quitting_whose_failure_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().join("home");
        fs::write(&home, "in the way").unwrap();
        let error = save_and_quit(&home, || {}).unwrap_err().to_string();
        assert!(error.starts_with("cannot write") && error.contains("home"), "{error}");
        save_and_quit(&home, || fs::remove_file(&home).unwrap()).unwrap();
        assert!(home.join("settings.json").exists());
    }

    #[test]
    fn stale_drafts_are_cleared_from_every_folder_of_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let drafts = [".cueframe-Ab12Cd", "replays/.cueframe-Ab12Cd.draft", "plays/.cueframe-x"];
        let drafts = drafts.map(|name| folder.path().join(name));
        for draft in &drafts {
            create_folder_of(draft).and_then(|()| fs::write(draft, "half")).unwrap();
        }
        save_and_quit(folder.path(), || {}).unwrap();
        assert!(!drafts.iter().any(|draft| draft.exists()));
    }
}
