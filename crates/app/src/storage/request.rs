//! What the game asks of storage and what comes back, as data.

use std::path::PathBuf;
use std::sync::Arc;

use cueframe_formats::session::Opened;
use cueframe_formats::session::seats::Seats;
use cueframe_formats::settings::{Settings, Slot};
use cueframe_game_logic::{LessonRecords, PlayerName, RecordEntry, Roster, Session};

use super::{
    Deleted, Entry, NewEntry, PictureFile, Preview, SaveReason, Section, StorageError, Store,
};

/// Something for a [`Store`] to do. Requests must be served in the order in which they were made.
#[derive(Clone, Debug)]
pub enum Request {
    /// Saves the settings.
    SaveSettings(Settings),
    /// Saves the attempts at lessons.
    SaveRecords(LessonRecords),
    /// Saves the seats in online rooms.
    SaveSeats(Box<Seats>),
    /// Adds to the record of the player with this name, unless the entry is there already.
    AddToRecord(Option<PlayerName>, Box<RecordEntry>),
    /// Saves the game or the practice in progress, for the next run to resume.
    SaveSession(Slot, Box<Session>),
    /// Adds a file to the library.
    Add(Box<NewEntry>),
    /// Deletes a file from the library.
    Delete(Entry),
    /// Puts a deleted file back.
    Restore(Arc<Deleted>),
    /// Gives a file of the library the name that was typed.
    Rename(Entry, String),
    /// Reads a file of the library, for the player to keep elsewhere.
    Fetch(Entry),
    /// Reads these files of the library for their thumbnails.
    Preview(Vec<Entry>),
    /// Lists every section of the library.
    List,
    /// Opens a stored session, a table file, a file of scenes or a picture.
    Open(PathBuf),
    /// Opens text from the clipboard, which may name a table file or a mesh as any scene may.
    OpenText(String),
    /// Writes a file to this path, or with none to the player's folder of exports.
    Export(ExportFile, Option<PathBuf>),
}

/// What became of a [`Request`].
#[derive(Debug)]
pub enum Reply {
    /// The file has been saved, or had been deleted before.
    Done,
    /// The new entry is in the library as this file.
    Added(Box<NewEntry>, Entry),
    /// The file has been deleted, and this brings it back.
    Deleted(Arc<Deleted>),
    /// The first entry has been renamed or restored, and is now the second.
    Moved(Entry, Entry),
    /// Each file has this preview, unless it cannot be read.
    Previewed(Vec<(Entry, Option<Preview>)>),
    /// This is the file, whole in itself.
    Fetched(ExportFile),
    /// The entry is on record, and these are all the players now.
    Recorded(Roster),
    /// The library holds these files, newest first.
    Listed(Vec<(Section, Vec<Entry>)>),
    /// The file or text holds this.
    Opened(Opened),
    /// The file is meant as a picture of a table.
    Picture(PictureFile),
    /// The export has been written to this path.
    Exported(PathBuf),
    /// The request failed, and harmed no file. An automatic one waits for [`Store::save_again`].
    Failed(Box<Request>, StorageError),
    /// Every automatic save that had failed has been made good. It answers no request.
    CaughtUp,
}

/// A file for another program, which has no folder yet.
#[derive(Clone, Debug)]
pub struct ExportFile {
    /// The name to suggest, without its extension.
    pub name: String,
    /// The extension, without its dot.
    pub extension: &'static str,
    /// The content.
    pub bytes: Vec<u8>,
}

impl Request {
    /// Whether the game makes this request by itself, for work that is otherwise unsaved.
    pub(crate) fn is_automatic(&self) -> bool {
        match self {
            Self::SaveSettings(_) | Self::SaveRecords(_) | Self::SaveSession(..) => true,
            Self::AddToRecord(..) | Self::SaveSeats(_) => true,
            Self::Add(new) => {
                matches!(
                    new.reason,
                    SaveReason::GameEnded
                        | SaveReason::PlayedOnline(..)
                        | SaveReason::LayoutDisplaced
                )
            }
            Self::Delete(_) | Self::Restore(_) | Self::Rename(..) | Self::Preview(_) => false,
            Self::Fetch(_) => false,
            Self::List | Self::Open(_) | Self::OpenText(_) | Self::Export(..) => false,
        }
    }
}

impl Store {
    /// Does what the game has asked. The reply goes back to the game as input.
    pub fn serve(&mut self, request: Request) -> Reply {
        self.drop_unsaved_before(&request);
        self.carry_out(&request).unwrap_or_else(|error| {
            self.keep_unsaved(&request);
            Reply::Failed(Box::new(request), error)
        })
    }

    pub(super) fn carry_out(&mut self, request: &Request) -> Result<Reply, StorageError> {
        let done = |()| Reply::Done;
        match request {
            Request::SaveSettings(settings) => self.save_settings(settings).map(done),
            Request::SaveRecords(records) => self.save_records(records).map(done),
            Request::SaveSeats(seats) => self.save_seats(seats).map(done),
            Request::AddToRecord(name, entry) => {
                self.add_to_record(name, entry).map(Reply::Recorded)
            }
            Request::SaveSession(slot, session) => self.save_session(*slot, session).map(done),
            Request::Add(new) => self.add(new).map(|entry| Reply::Added(new.clone(), entry)),
            Request::Delete(entry) => {
                Ok(self.delete(entry)?.map(Arc::new).map_or(Reply::Done, Reply::Deleted))
            }
            Request::Restore(deleted) => {
                Ok(Reply::Moved(deleted.entry.clone(), self.restore(deleted)?))
            }
            Request::Rename(entry, name) => {
                Ok(Reply::Moved(entry.clone(), self.rename(entry, name)?))
            }
            Request::Fetch(entry) => self.fetch(entry).map(Reply::Fetched),
            Request::Preview(entries) => Ok(Reply::Previewed(
                entries.iter().map(|it| (it.clone(), self.preview(it))).collect(),
            )),
            Request::List => {
                let listed = Section::ALL.into_iter().map(|it| Ok((it, self.list(it)?)));
                listed.collect::<Result<_, _>>().map(Reply::Listed)
            }
            Request::Open(path) => match self.open_picture(path)? {
                Some(picture) => Ok(Reply::Picture(picture)),
                None => self.open(path).map(Reply::Opened),
            },
            Request::OpenText(text) => self.open_text(text).map(Reply::Opened),
            Request::Export(file, path) => self.export(file, path.as_deref()).map(Reply::Exported),
        }
    }
}
