//! The rooms on disk, in one SQLite database.

mod read;
mod schema;
mod write;

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use cueframe_formats::Problem;
use cueframe_formats::online::{ErrorCode, Proposal, Refusal};
use cueframe_game_logic::Side;
use prometheus_client::metrics::histogram::Histogram;
use rusqlite::Connection;

pub(crate) use self::read::SavedRoom;
use self::write::Writer;
pub(crate) use self::write::{Change, Edit};

const DATABASE: &str = "rooms.db";

pub(crate) struct Store {
    /// Fields close in this order, so the writer is last out and folds its log into the database.
    reader: Mutex<Connection>,
    writer: Writer,
    _lock: File,
}

/// How far a room has got. It is written with every change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The number of the next play. A take-back and a new game each use one up, so that no number
    /// ever stands for two positions.
    pub(crate) plays: u32,
    /// The number of the present game.
    pub(crate) game: u32,
    /// The size of that game's plays as text, and of all that the room has ever stored.
    pub(crate) game_bytes: u32,
    pub(crate) room_bytes: u32,
    /// Who opened the present match, unless it has a lag.
    pub(crate) opener: Side,
    /// Whether both players have been there at once in this match, before which no clock runs.
    pub(crate) is_clock_armed: bool,
    /// How many times in a row each side has run out of time.
    pub(crate) timeouts: [u8; 2],
    pub(crate) proposal: Option<(Proposal, Side)>,
}

/// Why the rooms could not be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's sentence explains it")]
pub enum StoreError {
    #[error("another server is using this folder")]
    InUse,
    #[error("{DATABASE} was written by a newer Cueframe; update to open it")]
    Newer,
    #[error("cannot bring {DATABASE} up to date: {0}")]
    Migration(Box<rusqlite_migration::Error>),
    #[error("{DATABASE}: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("{DATABASE} has a damaged room: {0}")]
    Damaged(#[from] Problem),
    #[error(transparent)]
    Folder(#[from] io::Error),
}

impl Store {
    /// `commits` is told how long each write takes.
    pub(crate) fn open(folder: &Path, commits: Histogram) -> Result<Self, StoreError> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // Each server would keep its own copy of a room in memory, and they would part ways.
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let mut writer = Connection::open(folder.join(DATABASE))?;
        // With less than `FULL`, a power cut could take back a play that was acknowledged.
        writer.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216;
             PRAGMA cache_size = -32768;",
        )?;
        schema::migrate(&mut writer)?;
        let reader = Connection::open(folder.join(DATABASE))?;
        reader.pragma_update(None, "query_only", true)?;
        Ok(Self {
            reader: Mutex::new(reader),
            writer: Writer::start(writer, commits)?,
            _lock: lock,
        })
    }

    /// Ends once the change is on disk. After a refusal, none of it is.
    pub(crate) async fn write(&self, change: Change) -> Result<(), Refusal> {
        match self.writer.queue(change).await {
            Ok(true) => Ok(()),
            Ok(false) | Err(_) => Err(Refusal::new(
                ErrorCode::Storage,
                "the server cannot write to its disk, so nothing has changed; try again later",
            )),
        }
    }

    /// Makes a change that nobody waits for, and that may be lost.
    pub(crate) fn write_later(&self, change: Change) {
        drop(self.writer.queue(change));
    }

    /// Whether the latest write failed.
    pub(crate) fn is_failing(&self) -> bool {
        self.writer.is_failing()
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            plays: 0,
            game: 0,
            game_bytes: 0,
            room_bytes: 0,
            opener: Side::First,
            is_clock_armed: false,
            timeouts: [0; 2],
            proposal: None,
        }
    }
}

/// The cause goes to the log, since it is the operator's business and no client's.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "cannot read a room");
        Self::new(ErrorCode::Storage, "the server cannot read this room")
    }
}

/// The time that was `age` ago, in seconds since 1970.
fn time_before(age: Duration) -> i64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    now.saturating_sub(age).as_secs() as i64
}
