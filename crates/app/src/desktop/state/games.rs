//! Beginning a game, and going between it and the practice table.

use std::sync::Arc;

use cueframe_game_logic::{Family, GameKind, RackError};
use cueframe_physics::Preset;

use super::history::History;
use super::{Moment, State};
use crate::desktop::command::{Drawer, Lineup, TableChoice};
use crate::keep::Shelf;
use crate::lessons::Lesson;
use crate::session::{Played, Position, Session, Settings, Slot, Venue};

/// The cue's speed for breaking a rack of pool balls, in m/s.
pub(super) const BREAK_SPEED: f64 = 7.0;

impl Lineup {
    /// The last game's rules and players, on that game's usual table.
    pub(super) fn of(settings: &Settings) -> Self {
        let table = TableChoice::Preset(settings.house.game().preset());
        Self { house: settings.house, seats: settings.seats, table }
    }

    pub(super) fn session(self, venue: Venue, seed: u32) -> Result<Session, RackError> {
        let position = Position::rack(Arc::new(venue), self.house, seed.into())?;
        Ok(Session { seats: Some(self.seats), seed, plays: Vec::new(), position, stroke: None })
    }
}

impl Moment {
    /// As [`of`](Self::of), with the last verdict, any lesson under way, and power for a break.
    pub(super) fn opening(session: Session) -> Self {
        let is_fresh =
            session.seats.is_some() && session.plays.is_empty() && session.stroke.is_none();
        let led_here = |played: &&Arc<Played>| {
            session.seats.is_some() || played.next_in_practice().balls() == session.position.balls()
        };
        let last = session.plays.last().filter(led_here).cloned();
        let start = last.as_ref().map_or(&session.position, |played| &played.before);
        let lesson = session.seats.is_none().then(|| Lesson::starting_at(start)).flatten();
        let passed = lesson.zip(last.as_ref()).map(|(lesson, played)| lesson.passes(played));
        let is_handmade = session.seats.is_none() && lesson.is_none();
        let mut moment = Self { last, lesson, passed, is_handmade, ..Self::of(session) };
        let family = moment.session.position.game_kind().map(GameKind::family);
        if is_fresh && family == Some(Family::Pool) {
            moment.aim.speed = BREAK_SPEED;
        }
        moment
    }
}

impl State {
    pub(in crate::desktop) fn venue_for(&self, choice: TableChoice) -> Venue {
        match choice {
            TableChoice::Preset(preset) => Venue::of_preset(preset),
            TableChoice::Own => {
                self.own_table.clone().unwrap_or_else(|| Venue::of_preset(Preset::CaromClub))
            }
        }
    }

    /// Whether a new game would take the place of an unfinished one.
    pub(in crate::desktop) fn has_unfinished_game(&self) -> bool {
        let aside = self.aside.as_ref().map(|(moment, _)| moment);
        let mut sessions = [Some(&self.now), aside].into_iter().flatten().map(|it| &it.session);
        sessions.any(|it| {
            it.seats.is_some() && !it.plays.is_empty() && it.position.state().winner.is_none()
        })
    }

    /// Under the model in use. The dialog stays open if the table cannot hold the game.
    pub(super) fn begin_lineup(&mut self) {
        let (venue, seed) = (self.venue_for(self.lineup.table), self.next_seed());
        let model = self.now.session.position.venue().params().model();
        let keeps_own = self.lineup.table == TableChoice::Own;
        let venue = if keeps_own { venue } else { venue.with_params(venue.usual_params(model)) };
        match self.lineup.session(venue, seed) {
            Ok(session) => {
                (self.settings.house, self.settings.seats) = (self.lineup.house, self.lineup.seats);
                self.begin(session);
            }
            Err(error) => self.complain(self.words.rack_error(&error)),
        }
    }

    /// An unfinished game that this displaces is kept as a replay, from which it can be resumed.
    pub(super) fn begin(&mut self, session: Session) {
        self.use_slot(Slot::Game);
        let is_archived =
            self.archived.as_ref().is_some_and(|it| it.is(&self.now.session.position));
        if self.has_unfinished_game() && !is_archived {
            self.archive_game();
        }
        self.show_drawer(None);
        (self.history, self.dialog, self.attempts) = (History::of(&session), None, [None, None]);
        self.orientations.clear();
        self.archived = Some(session.position.clone());
        self.go_to(Moment::opening(session));
    }

    pub(super) fn archive_game(&mut self) {
        let name = self.words.session_name(&self.now.session);
        if let Err(error) = self.store.shelve(Shelf::Replays, &name, &self.now.session) {
            self.cannot_save(&error);
        }
    }

    pub(super) fn use_slot(&mut self, slot: Slot) {
        self.end_playback();
        if slot == self.slot() {
            return;
        }
        self.save_changes();
        let (moment, history) = self.aside.take().unwrap_or_else(|| self.first_practice());
        let left = (self.go_to(moment), std::mem::replace(&mut self.history, history));
        (self.aside, self.settings.resume) = (Some(left), slot);
        if slot == Slot::Game && self.drawer != Some(Drawer::Hints) {
            self.show_drawer(None);
        }
    }

    pub(super) fn next_seed(&mut self) -> u32 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    /// There is always a game, so only the practice table can be missing.
    fn first_practice(&self) -> (Moment, History) {
        let position = self.now.session.position.for_practice();
        (Moment::of(Session::practice(position, None)), History::default())
    }
}
