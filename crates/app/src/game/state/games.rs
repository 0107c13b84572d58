//! Beginning a game, and going between it and the practice table.

use std::sync::Arc;

use cueframe_formats::settings::{Settings, Slot};
use cueframe_game_logic::{Mark, Roster, Seat, Session, TableSetup};

use super::{Attempts, History, State, TableState};
use crate::game::command::{Drawer, GameSetup, TableChoice};
use crate::storage::SaveReason;

impl GameSetup {
    /// The last game's rules and players, on that game's usual table.
    pub(super) fn of(settings: &Settings) -> Self {
        let table = TableChoice::Preset(settings.house.game().preset());
        Self { house: settings.house, seats: settings.seats, terms: settings.terms.clone(), table }
    }
}

/// The game that is on the table when there is none to resume.
pub(super) fn first_game(settings: &Settings, seed: u32) -> Session {
    let setup = TableSetup::of_preset(settings.house.game().preset());
    Session::on_terms(setup, settings.house, settings.seats, &settings.terms, seed)
        .expect("every game fits on its own table")
}

/// The first seed from `seed` on that no game on record has, since games are told apart by it.
pub(super) fn unused_seed(roster: &Roster, mut seed: u32) -> u32 {
    while roster.has_game(seed) {
        seed = seed.wrapping_add(1);
    }
    seed
}

impl State {
    /// Whether a new game would take the place of an unfinished one.
    pub(crate) fn has_unfinished_game(&self) -> bool {
        let other = self.other_table.as_ref().map(|(table, _)| &table.session);
        [Some(self.offline_session()), other]
            .into_iter()
            .flatten()
            .any(|it| it.seats().is_some() && is_under_way(it))
    }

    /// Begins the game of the new-game dialog, which stays open if the table cannot hold it.
    pub(super) fn begin_new_game(&mut self) {
        let GameSetup { house, seats, terms, table } = self.panels.new_game.clone();
        if seats == [Seat::Person; 2]
            && terms.names[0].is_some()
            && terms.names[0] == terms.names[1]
        {
            return self.panels.show_error(self.words.get("new-game-same-name"));
        }
        let Some(mut setup) = self.library.table(table) else { return };
        if table != TableChoice::Own {
            let model = self.offline_session().position().setup().params().model();
            setup = setup.with_params(setup.usual_params(model));
        }
        match Session::on_terms(setup, house, seats, &terms, self.next_seed()) {
            Ok(session) => {
                self.profile.settings.house = house;
                self.profile.settings.seats = seats;
                self.profile.settings.terms = terms;
                self.forfeit_game();
                self.begin_game(session);
            }
            Err(error) => self.panels.show_error(self.words.rack_error(&error)),
        }
    }

    /// Goes on with the match. The winner of a lag opens, unless a person `gives_break` away.
    pub(super) fn begin_next_game(&mut self, gives_break: bool) {
        if self.is_online() {
            return self.go_on_online(gives_break);
        }
        let seed = self.next_seed();
        if let Some(next) = self.session().next_game(seed, gives_break) {
            self.begin_game(next);
            self.start_confirm_cooldown();
        }
    }

    /// Goes on with a game or a match from its replay.
    pub(super) fn resume_game(&mut self, mut session: Session) {
        mark_resumed(&mut session);
        self.begin_game(session);
    }

    /// The game that this displaces is kept as a replay, from which it can be resumed.
    pub(super) fn begin_game(&mut self, session: Session) {
        self.use_slot(Slot::Game);
        self.archive_game();
        self.show_drawer(None);
        self.panels.dialog = None;
        self.history = History::of(&session);
        self.attempts = Attempts::default();
        self.view.forget_orientations();
        self.go_to(TableState::resuming(session));
    }

    /// Counts the game if it is over. Puts it in the library, unless it has no plays, is only a
    /// lag, or has been seen to arrive there.
    pub(super) fn archive_game(&mut self) {
        self.count_game(&self.session().clone());
        let Some(last) = self.session().plays().last().filter(|_| !self.session().is_lag()) else {
            return;
        };
        if self.library.archived.as_ref().is_none_or(|archived| !Arc::ptr_eq(archived, last)) {
            self.put_in_library(self.session().clone(), SaveReason::GameEnded);
        }
    }

    pub(super) fn use_slot(&mut self, slot: Slot) {
        self.leave_online_table();
        self.panels.is_leading = false;
        self.end_playback();
        if slot == self.slot() {
            return;
        }
        self.save_with_aim();
        let (table, history) = self.other_table.take().unwrap_or_else(|| self.first_practice());
        let left = self.go_to(table);
        self.other_table = Some((left, std::mem::replace(&mut self.history, history)));
        self.profile.settings.resume = slot;
        if slot == Slot::Game && self.panels.drawer != Some(Drawer::Hints) {
            self.show_drawer(None);
        }
    }

    pub(super) fn next_seed(&mut self) -> u32 {
        self.seed = unused_seed(&self.roster, self.seed.wrapping_add(1));
        self.seed
    }

    /// There is always a game, so only the practice table can be missing.
    fn first_practice(&self) -> (TableState, History) {
        let position = self.session().position().for_practice();
        (TableState::of(Session::practice(position, None)), History::default())
    }
}

/// Whether a game has begun, and it or its match has yet to be decided.
fn is_under_way(game: &Session) -> bool {
    let is_open = game.position().state().winner.is_none() || game.has_next_game();
    is_open && !game.plays().is_empty() && !game.is_lag()
}

/// Marks an unfinished game that goes to the library or comes from there, so that it is the same
/// file each time. One that nothing has supervised cannot be rated anyway, and stays as it is.
pub(super) fn mark_resumed(game: &mut Session) {
    let is_unfinished = !game.plays().is_empty() && game.position().state().winner.is_none();
    if is_unfinished && game.fixture().is_supervised {
        game.mark(Mark::Resumed);
    }
}
