//! What outlasts a run: settings, unfinished games, positions, replays, records and exports.
//!
//! The game sends a [`Request`] and later gets a [`Reply`], so it never waits for a file. A shell
//! gives each request to a [`Store`], which decides where files go and which may be replaced. The
//! store reaches them only through [`Files`], and `cueframe-formats` says what is in them.

mod autosave;
mod deferred;
mod error;
mod files;
mod library;
mod names;
mod parts;
mod picture;
mod profile;
mod request;
mod seats;
mod sessions;
mod snapshot;
mod store;
#[cfg(test)]
#[cfg(feature = "desktop")]
mod tests;
mod tidying;
mod unsaved;

pub use cueframe_formats::session::MAX_BYTES;

pub use self::deferred::{Attempt, DeferredStore, Outcome, open_picked};
pub use self::error::{FileFault, Operation, StorageError};
pub use self::files::{FileInfo, Files, Lock};
pub use self::library::{Entry, NewEntry, Preview, SaveReason, Section};
pub use self::picture::{PictureBytes, PictureFile};
pub use self::request::{ExportFile, Reply, Request};
pub use self::sessions::KnownFile;
pub use self::store::{Folders, SavedWork, Store};
pub use self::tidying::Deleted;
