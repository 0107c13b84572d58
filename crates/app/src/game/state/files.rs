//! Opening, saving by name, exporting and the clipboard, and what storage replies to each.

use std::path::Path;
use std::sync::Arc;

use cueframe_formats::online::RoomLink;
use cueframe_formats::scene::write_position;
use cueframe_formats::session::Opened;
use cueframe_game_logic::{PlayRecord, Session, TableSetup, TableSpec};

use super::games::mark_resumed;
use super::{Row, State};
use crate::game::command::{Export, FileCommand, TableChoice};
use crate::game::{Effect, export};
use crate::storage::{
    Entry, ExportFile, KnownFile, NewEntry, Reply, Request, SaveReason, Section, StorageError,
};

/// What the game knows of the player's files.
#[derive(Default)]
pub(crate) struct Library {
    /// The files of every section, newest first.
    pub(crate) rows: Vec<Row>,
    /// The table file that was opened or saved last.
    pub(crate) own_table: Option<TableSetup>,
    /// The scenes of the file that was opened last.
    pub(crate) scenes: Vec<Session>,
    /// The index of the scene that was shown last.
    pub(crate) scene: usize,
    /// The winning play of the last finished game that reached the library.
    pub(super) archived: Option<Arc<PlayRecord>>,
}

impl Library {
    /// The table for a choice. The player's own is offered only while there is one.
    pub(super) fn table(&self, choice: TableChoice) -> Option<TableSetup> {
        match choice {
            TableChoice::Preset(preset) => Some(TableSetup::of_preset(preset)),
            TableChoice::Own => self.own_table.clone(),
        }
    }
}

impl State {
    /// Shows what the command line names. A table alone begins a game on it.
    pub(crate) fn start_with(&mut self, opened: Option<Opened>, table: Option<TableSpec>) {
        match (opened, table.map(TableSetup::new)) {
            (Some(Opened::Sessions(mut sessions)), Some(setup)) => {
                // A replay's shots were played on a table of their own.
                for scene in sessions.iter_mut().filter(|session| session.plays().is_empty()) {
                    match scene.position().moved_to(&setup) {
                        Ok(moved) => *scene = Session::practice(moved, scene.stroke()),
                        Err(_) => self.panels.show_error(self.words.get("file-does-not-fit")),
                    }
                }
                self.library.own_table = Some(setup);
                self.show_opened(Opened::Sessions(sessions));
            }
            (Some(opened), _) => self.show_opened(opened),
            (None, Some(setup)) => {
                let new_game = &mut self.panels.new_game;
                if new_game.house.game().family() != setup.usual_rules().game().family() {
                    new_game.house = setup.usual_rules();
                }
                new_game.table = TableChoice::Own;
                self.library.own_table = Some(setup);
                self.begin_new_game();
            }
            (None, None) => {}
        }
        self.advance(0.0);
    }

    pub(super) fn use_file(&mut self, command: FileCommand) {
        match command {
            FileCommand::Browse => self.effects.push(Effect::ChooseFile),
            FileCommand::AskToPaste => self.effects.push(Effect::Paste),
            FileCommand::Open(path) => self.request(Request::Open(path)),
            FileCommand::Paste(text) if RoomLink::is_meant_by(&text) => self.open_link(&text),
            FileCommand::Paste(text) => self.request(Request::OpenText(text)),
            FileCommand::Copy => {
                self.effects.push(Effect::Copy(write_position(self.position(), self.stroke())));
                self.panels.show_notice(self.words.get("file-copied"));
            }
            FileCommand::Share => self.share(),
            FileCommand::Save(section, name) => self.save_by_name(section, name.trim()),
            FileCommand::Delete(entry) => self.request(Request::Delete(entry)),
            FileCommand::Restore(deleted) => self.request(Request::Restore(deleted)),
            FileCommand::Rename(entry, name) => self.request(Request::Rename(entry, name)),
            FileCommand::ExportEntry(entry) => self.request(Request::Fetch(entry)),
            FileCommand::Export(kind) => self.export(kind),
        }
    }

    pub(super) fn receive_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Done => {}
            Reply::CaughtUp => self.autosave_caught_up(),
            Reply::Added(new, entry) => self.note_added(&new, &entry),
            Reply::Recorded(roster) => self.use_roster(roster),
            Reply::Listed(sections) => self.note_listed(sections),
            Reply::Previewed(previews) => self.note_previews(previews),
            Reply::Deleted(deleted) => self.note_deleted(deleted),
            Reply::Moved(old, new) => self.note_moved(&old, new),
            Reply::Opened(opened) => self.show_opened(opened),
            Reply::Picture(file) => self.open_photo_file(file),
            Reply::Fetched(file) => self.effects.push(Effect::Export(file)),
            Reply::Exported(path) => self.show_saved_as(&path),
            Reply::Failed(request, error) if request.is_automatic() => self.autosave_failed(&error),
            Reply::Failed(_, error) => self.show_storage_error("file-failed", &error),
        }
    }

    /// Shows the error within the message that has this id.
    pub(super) fn show_storage_error(&mut self, id: &str, error: &StorageError) {
        let error = self.words.storage_error(error);
        self.panels.show_error(self.words.with(id, &[("error", &error)]));
    }

    /// Keeps a game as a replay, or a practice as a position, without the player's asking.
    pub(super) fn put_in_library(&mut self, mut session: Session, reason: SaveReason) {
        let (section, name) = if session.seats().is_some() {
            // The aim alone must not make a second replay of the same game.
            session.set_stroke(None);
            mark_resumed(&mut session);
            (Section::Replays, self.words.session_name(&session))
        } else {
            (Section::Positions, self.words.get("slot-practice"))
        };
        self.request(Request::Add(Box::new(NewEntry { section, name, session, reason })));
    }

    /// Moves a game or a practice that was not resumed from its own file to the library.
    pub(super) fn keep_left_over(&mut self, session: Session, file: KnownFile) {
        self.put_in_library(session, SaveReason::LeftOver(Arc::new(file)));
    }

    fn show_opened(&mut self, opened: Opened) {
        self.put_down();
        self.show_dialog(None);
        match opened {
            Opened::Link(link) => self.show_link(*link),
            Opened::Table(spec) => {
                let setup = TableSetup::new(*spec);
                self.library.own_table = Some(setup.clone());
                self.panels.show_notice(self.words.get("file-table-in-use"));
                self.practise_on(setup);
            }
            Opened::Sessions(sessions) => match &sessions[..] {
                [session] if !session.plays().is_empty() => self.review_file(session.clone()),
                _ => {
                    self.library.scenes = sessions;
                    self.show_scene(0);
                }
            },
        }
    }

    fn save_by_name(&mut self, section: Section, name: &str) {
        let session = match section {
            Section::Replays => self.shown_session().clone(),
            Section::Positions | Section::Tables => {
                Session::practice(self.position().clone(), self.stroke())
            }
        };
        let name = match section {
            Section::Replays if session.plays().is_empty() => {
                return self.panels.show_error(self.words.get("review-nothing"));
            }
            _ if !name.is_empty() => name.to_owned(),
            Section::Tables => self.words.get("table-own"),
            Section::Positions | Section::Replays => self.words.session_name(&session),
        };
        let reason = SaveReason::Asked;
        self.request(Request::Add(Box::new(NewEntry { section, name, session, reason })));
        self.request(Request::List);
    }

    fn note_added(&mut self, new: &NewEntry, entry: &Entry) {
        let mut tell = |id| self.panels.add_notice(self.words.with(id, &[("name", &entry.name)]));
        match new.reason {
            SaveReason::Asked => self.show_saved_as(&entry.path),
            SaveReason::LayoutDisplaced => tell("file-set-aside"),
            SaveReason::LeftOver(_) => tell("file-left-over"),
            SaveReason::PlayedOnline(ref address, number) => self.note_archived(address, number),
            SaveReason::GameEnded => {
                let is_won = new.session.position().state().winner.is_some();
                self.library.archived = new.session.plays().last().filter(|_| is_won).cloned();
            }
        }
        if new.section == Section::Tables {
            self.library.own_table = Some(TableSetup::new(new.table()));
        }
    }

    fn export(&mut self, kind: Export) {
        let name = self.words.session_name(self.shown_session());
        let file =
            |extension, bytes| Effect::Export(ExportFile { name: name.clone(), extension, bytes });
        let effect = match (kind, self.phase.playback().map(|playback| &playback.played)) {
            (Export::Scene, _) => {
                file("json", write_position(self.position(), self.stroke()).into_bytes())
            }
            (_, None) => return self.panels.show_error(self.words.get("review-nothing")),
            (Export::Csv, Some(played)) => file("csv", export::csv(played)),
            (Export::Svg, Some(played)) => file("svg", export::svg(played, &name)),
            (Export::Png, Some(played)) => Effect::ExportPicture {
                name,
                picture: Box::new(export::picture(played)),
                kinds: played.before.state().kinds.iter().copied().map(Some).collect(),
            },
        };
        self.effects.push(effect);
    }

    fn show_saved_as(&mut self, path: &Path) {
        let path = path.display().to_string();
        self.panels.show_notice(self.words.with("file-saved", &[("path", &path)]));
    }
}
