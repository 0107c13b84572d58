//! Starting where the player left off, and saving each change so that a crash loses nothing.

use std::collections::HashMap;

use cueframe_physics::Stroke;

use super::history::History;
use super::{Moment, State};
use crate::desktop::command::{Lineup, TableChoice};
use crate::desktop::sight::Sight;
use crate::desktop::words::Words;
use crate::format::TableSpec;
use crate::keep::{self, KeepError, Opened, Records, Shelf, Store};
use crate::session::{Language, Position, Session, Settings, Slot, Venue};

/// What the files hold, as far as is needed to tell when they are out of date.
pub(super) struct Saved {
    position: Position,
    stroke: Option<Stroke>,
    settings: Settings,
    records: Records,
    /// The player is told only once that saving fails.
    has_failed: bool,
}

impl State {
    /// `seed` fixes the racks and the computer's play from here on.
    pub(in crate::desktop) fn new(store: Store, system_language: Language, seed: u32) -> Self {
        let mut errors = Vec::new();
        let settings: Settings = or_default(store.settings(), &mut errors);
        let records: Records = or_default(store.records(), &mut errors);
        let [game, practice] = [Slot::Game, Slot::Practice].map(|slot| {
            let session = or_default(store.resume(slot), &mut errors);
            session.filter(|session| session.seats.is_some() == (slot == Slot::Game))
        });
        let game = game.unwrap_or_else(|| first_game(&settings, seed));
        let lineup = Lineup::of(&settings);
        let with_history = |session: Session| {
            let history = History::of(&session);
            (Moment::opening(session), history)
        };
        let ((now, history), aside) = match practice {
            Some(practice) if settings.resume == Slot::Practice => {
                (with_history(practice), Some(game))
            }
            practice => (with_history(game), practice),
        };
        let position = now.session.position.clone();
        let mut state = Self {
            sight: Sight::of(&position),
            saved: Saved {
                position,
                stroke: now.session.stroke,
                settings: settings.clone(),
                records: records.clone(),
                has_failed: false,
            },
            now,
            history,
            aside: aside.map(with_history),
            playback: None,
            clock: Default::default(),
            review: None,
            attempts: [None, None],
            balls: Vec::new(),
            orientations: HashMap::new(),
            respite: 0.0,
            swing: None,
            last_lift: Default::default(),
            carried: None,
            selected: None,
            marked_choice: 0,
            forecast: Default::default(),
            hints: None,
            thought: None,
            rig: Default::default(),
            drawer: None,
            dialog: None,
            notice: None,
            overlay: false,
            layers: Vec::new(),
            lineup,
            own_table: newest_table(&store),
            pages: (Vec::new(), 0),
            library: Vec::new(),
            words: Words::new(settings.language.unwrap_or(system_language)),
            settings,
            records,
            system_language,
            store,
            archived: None,
            errands: Vec::new(),
            wants_to_quit: false,
            waker: Default::default(),
            seed,
        };
        for error in errors {
            state.complain(state.words.with("file-left-alone", &[("error", &error.to_string())]));
        }
        state.show_balls();
        state
    }

    /// With what the command line names. A table alone starts a game on it.
    pub(in crate::desktop) fn start_with(
        &mut self,
        opened: Option<Opened>,
        table: Option<TableSpec>,
    ) {
        match (opened, table.map(Venue::new)) {
            (Some(Opened::Sessions(mut sessions)), Some(venue)) => {
                // A replay's shots were played on a table of their own.
                for scene in sessions.iter_mut().filter(|session| session.plays.is_empty()) {
                    match scene.position.moved_to(&venue) {
                        Ok(moved) => scene.position = moved,
                        Err(_) => self.complain(self.words.get("file-does-not-fit")),
                    }
                }
                self.own_table = Some(venue);
                self.take_in(Opened::Sessions(sessions));
            }
            (Some(opened), _) => self.take_in(opened),
            (None, Some(venue)) => {
                if self.lineup.house.game().family() != venue.usual_rules().game().family() {
                    self.lineup.house = venue.usual_rules();
                }
                (self.own_table, self.lineup.table) = (Some(venue), TableChoice::Own);
                self.begin_lineup();
            }
            (None, None) => {}
        }
        self.advance(0.0);
    }

    /// The aim alone is no reason to write a file.
    pub(in crate::desktop) fn save_moves(&mut self) {
        if self.carried.is_none() && !self.saved.position.is(&self.now.session.position) {
            self.save_session();
        }
        if self.saved.settings != self.settings {
            self.saved.settings = self.settings.clone();
            let outcome = self.store.save_settings(&self.settings);
            outcome.unwrap_or_else(|error| self.cannot_save(&error));
        }
        if self.saved.records != self.records {
            self.saved.records = self.records.clone();
            let outcome = self.store.save_records(&self.records);
            outcome.unwrap_or_else(|error| self.cannot_save(&error));
        }
    }

    /// Everything, the aim included.
    pub(in crate::desktop) fn save_changes(&mut self) {
        self.save_moves();
        if self.saved.stroke != self.stroke_as_set() {
            self.save_session();
        }
    }

    pub(super) fn cannot_save(&mut self, error: &KeepError) {
        tracing::warn!(error = ?error.to_string(), "play goes on unsaved");
        if !std::mem::replace(&mut self.saved.has_failed, true) {
            self.complain(self.words.with("file-unsaved", &[("error", &error.to_string())]));
        }
    }

    fn save_session(&mut self) {
        let session = Session { stroke: self.stroke_as_set(), ..self.now.session.clone() };
        let outcome = self.store.save_for_resume(self.slot(), &session);
        (self.saved.position, self.saved.stroke) = (session.position, session.stroke);
        outcome.unwrap_or_else(|error| self.cannot_save(&error));
    }

    /// Without the lift that the cue needs just here.
    fn stroke_as_set(&self) -> Option<Stroke> {
        self.now.aim.stroke(self.now.session.position.cue_ball()).ok()
    }
}

fn first_game(settings: &Settings, seed: u32) -> Session {
    let venue = Venue::of_preset(settings.house.game().preset());
    Lineup::of(settings).session(venue, seed).expect("every game fits on its own table")
}

/// A damaged one is reported only if the player opens it.
fn newest_table(store: &Store) -> Option<Venue> {
    match keep::open(&store.list(Shelf::Tables).first()?.path).ok()? {
        Opened::Table(spec) => Some(Venue::new(*spec)),
        Opened::Sessions(_) => None,
    }
}

fn or_default<T: Default>(loaded: Result<T, KeepError>, errors: &mut Vec<KeepError>) -> T {
    loaded.map_err(|error| errors.push(error)).unwrap_or_default()
}
