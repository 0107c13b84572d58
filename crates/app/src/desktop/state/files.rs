//! Opening, saving by name, exporting and the clipboard.

use std::path::{Path, PathBuf};

use super::State;
use crate::desktop::command::{Export, FileCommand};
use crate::keep::{self, KeepError, Opened, Shelf, export};
use crate::session::{Session, Venue};

/// Something that needs the window system.
pub(in crate::desktop) enum Errand {
    Copy(String),
    Paste,
    /// Ask which file to open.
    Browse,
    /// Ask where to write this.
    Save(Parcel),
}

/// A file that has no folder yet.
pub(in crate::desktop) struct Parcel {
    pub(in crate::desktop) name: String,
    pub(in crate::desktop) extension: &'static str,
    bytes: Vec<u8>,
}

impl State {
    pub(super) fn file(&mut self, command: FileCommand) {
        match command {
            FileCommand::Browse => self.errands.push(Errand::Browse),
            FileCommand::AskToPaste => self.errands.push(Errand::Paste),
            FileCommand::Open(path) => self.open(keep::open(&path)),
            FileCommand::Paste(text) => self.open(keep::open_text(&text)),
            FileCommand::Copy => {
                self.errands.push(Errand::Copy(self.position().to_scene(self.stroke())));
                self.tell(self.words.get("file-copied"));
            }
            FileCommand::Shelve(shelf, name) => self.shelve(shelf, name.trim()),
            FileCommand::Discard(entry) => {
                self.store.discard(&entry).unwrap_or_else(|error| self.failed(&error));
                self.list_library();
            }
            FileCommand::Export(export) => self.export(export),
        }
    }

    pub(super) fn take_in(&mut self, opened: Opened) {
        self.show_dialog(None);
        let sessions = match opened {
            Opened::Table(spec) => return self.adopt_table(Venue::new(*spec)),
            Opened::Sessions(sessions) => sessions,
        };
        match &sessions[..] {
            [session] if !session.plays.is_empty() => self.begin_review(session.clone(), true),
            _ => {
                self.pages = (sessions, 0);
                self.show_page(0);
            }
        }
    }

    /// Practice moves to this table, and new games may.
    pub(super) fn adopt_table(&mut self, venue: Venue) {
        self.own_table = Some(venue.clone());
        self.tell(self.words.get("file-table-in-use"));
        self.practise_on(venue);
    }

    /// Writes to `path`, or with none to the player's folder of exports.
    pub(in crate::desktop) fn deliver(&mut self, parcel: &Parcel, path: Option<PathBuf>) {
        let written = match path {
            Some(path) => keep::write(&path, &parcel.bytes).map(|()| path),
            None => self.store.export(&parcel.name, parcel.extension, &parcel.bytes),
        };
        match written {
            Ok(path) => self.saved_as(&path),
            Err(error) => self.failed(&error),
        }
    }

    pub(in crate::desktop) fn lacks_file_dialog(&mut self) {
        self.complain(self.words.get("file-no-dialog"));
    }

    fn open(&mut self, opened: Result<Opened, KeepError>) {
        match opened {
            Ok(opened) => self.take_in(opened),
            Err(error) => self.failed(&error),
        }
    }

    fn shelve(&mut self, shelf: Shelf, name: &str) {
        let session = match shelf {
            Shelf::Replays => self.shown_session().clone(),
            Shelf::Positions | Shelf::Tables => {
                Session::practice(self.position().clone(), self.stroke())
            }
        };
        if shelf == Shelf::Replays && session.plays.is_empty() {
            return self.complain(self.words.get("review-nothing"));
        }
        let made_up = match shelf {
            Shelf::Tables => self.words.get("table-own"),
            Shelf::Positions | Shelf::Replays => self.words.session_name(&session),
        };
        let name = if name.is_empty() { &made_up } else { name };
        match self.store.shelve(shelf, name, &session) {
            Ok(entry) => self.saved_as(&entry.path),
            Err(error) => return self.failed(&error),
        }
        if shelf == Shelf::Tables {
            let venue = session.position.venue();
            self.own_table =
                Some(Venue::new(venue.spec.clone().named(name).with_params(venue.params())));
        }
        self.list_library();
    }

    fn export(&mut self, export: Export) {
        let name = self.words.session_name(self.shown_session());
        let played = self.playback.as_ref().map(|playback| &playback.played);
        let (extension, bytes) = match (export, played) {
            (Export::Scene, _) => ("json", self.position().to_scene(self.stroke()).into_bytes()),
            (_, None) => return self.complain(self.words.get("review-nothing")),
            (Export::Csv, Some(played)) => ("csv", export::csv(played)),
            (Export::Svg, Some(played)) => ("svg", export::svg(played, &name)),
            (Export::Png, Some(played)) => match export::png(played) {
                Ok(bytes) => ("png", bytes),
                Err(error) => return self.failed(&error),
            },
        };
        self.errands.push(Errand::Save(Parcel { name, extension, bytes }));
    }

    fn saved_as(&mut self, path: &Path) {
        self.tell(self.words.with("file-saved", &[("path", &path.display().to_string())]));
    }

    fn failed(&mut self, error: &dyn std::error::Error) {
        self.complain(self.words.with("file-failed", &[("error", &error.to_string())]));
    }
}
