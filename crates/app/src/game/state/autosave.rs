//! Saving each change as it is made, so that a crash loses nothing.

use cueframe_game_logic::Session;
use cueframe_physics::Stroke;

use super::{Profile, Revision, State, TableState};
use crate::storage::{Request, StorageError};

/// What was last sent to be saved, as far as is needed to tell when it is out of date.
pub(super) struct Autosave {
    revision: Revision,
    stroke: Option<Stroke>,
    profile: Profile,
    /// The player is told only once that saving fails, until it has worked again.
    has_failed: bool,
}

impl Autosave {
    /// Takes what has just been loaded as saved.
    pub(super) fn of(table: &TableState, profile: &Profile) -> Self {
        let revision = Revision::default();
        Self {
            revision,
            stroke: table.stroke_as_set(),
            profile: profile.clone(),
            has_failed: false,
        }
    }
}

impl State {
    /// Saves whatever has changed. The aim alone is no reason to write a file.
    pub(crate) fn save_changes(&mut self) {
        if self.autosave.revision != self.revision && self.phase.carried().is_none() {
            self.save_session();
        }
        if self.autosave.profile.settings != self.profile.settings {
            self.autosave.profile.settings = self.profile.settings.clone();
            self.request(Request::SaveSettings(self.profile.settings.clone()));
        }
        if self.autosave.profile.records != self.profile.records {
            self.autosave.profile.records = self.profile.records.clone();
            self.request(Request::SaveRecords(self.profile.records.clone()));
        }
    }

    /// Saves whatever has changed, the aim included.
    pub(crate) fn save_with_aim(&mut self) {
        self.save_changes();
        if self.autosave.stroke != self.current.stroke_as_set() {
            self.save_session();
        }
    }

    /// Whether a save has failed, and the store has yet to catch up.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.autosave.has_failed
    }

    pub(super) fn autosave_failed(&mut self, error: &StorageError) {
        if !std::mem::replace(&mut self.autosave.has_failed, true) {
            self.show_storage_error("file-unsaved", error);
        }
    }

    pub(super) fn autosave_caught_up(&mut self) {
        if std::mem::take(&mut self.autosave.has_failed) {
            self.panels.show_notice(self.words.get("file-saved-again"));
        }
    }

    fn save_session(&mut self) {
        // The server keeps an online game, which must not take the place of the player's own.
        if self.is_online() {
            return;
        }
        let session = self.current.session_with_stroke();
        self.autosave.revision = self.revision;
        self.autosave.stroke = session.stroke();
        self.request(Request::SaveSession(self.slot(), Box::new(session)));
    }
}

impl TableState {
    /// The session with the stroke that is being prepared.
    pub(super) fn session_with_stroke(&self) -> Session {
        let mut session = self.session.clone();
        session.set_stroke(self.stroke_as_set());
        session
    }

    /// The stroke without the lift that the cue needs just here.
    fn stroke_as_set(&self) -> Option<Stroke> {
        self.aim.stroke(self.session.position().cue_ball()).ok()
    }
}
