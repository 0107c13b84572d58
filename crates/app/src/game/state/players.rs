//! Who is playing: their records, and the help that keeps a game from being rated.

use cueframe_formats::settings::{Aid, Slot};
use cueframe_game_logic::{
    Action, GameRecord, Mark, Miss, PlayerName, PlayerRecord, RecordEntry, Roster, Seat, Session,
    Side,
};

use super::{Phase, State};
use crate::game::command::Drawer;
use crate::storage::Request;

impl State {
    /// The name of the first person in the last game begun, who is taken to be at the keyboard.
    pub(crate) fn player(&self) -> Option<PlayerName> {
        let settings = &self.profile.settings;
        let side = settings.seats.iter().position(|&seat| seat == Seat::Person)?;
        settings.terms.names[side].clone()
    }

    /// The record of that [`player`](Self::player).
    pub(crate) fn record(&self) -> &PlayerRecord {
        self.roster.player(&self.player())
    }

    /// Adds to that record, unless the entry is there already.
    pub(super) fn add_to_record(&mut self, entry: RecordEntry) {
        self.add_to_record_of(self.player(), entry);
    }

    /// Puts a game that is over on its players' records. Only its first result counts.
    pub(super) fn count_game(&mut self, game: &Session) {
        self.count_game_for(game, |_| true);
    }

    /// As [`count_game`](Self::count_game), for those players whose names `is_counted` accepts.
    pub(super) fn count_game_for(
        &mut self,
        game: &Session,
        is_counted: impl Fn(&Option<PlayerName>) -> bool,
    ) {
        for (name, record) in GameRecord::all_of(game).into_iter().filter(|it| is_counted(&it.0)) {
            for miss in Miss::all_of(game, &name) {
                self.add_to_record_of(name.clone(), RecordEntry::Miss(miss));
            }
            self.add_to_record_of(name, RecordEntry::Game(record));
        }
    }

    /// Whether a new game would take the place of a rated one, and so lose it.
    pub(crate) fn would_forfeit(&self) -> bool {
        self.forfeited_game().is_some()
    }

    /// Counts that loss. Otherwise a rating would leave out the games that went badly.
    pub(super) fn forfeit_game(&mut self) {
        let Some((game, side)) = self.forfeited_game() else { return };
        let mut lost = game.clone();
        if lost.submit(side, Action::Concede(side)).is_ok() {
            self.count_game(&lost);
        }
    }

    /// The rated game under way and its person's side, once that person has had two visits.
    fn forfeited_game(&self) -> Option<(&Session, Side)> {
        let other = self.other_table.as_ref().map(|(table, _)| &table.session);
        let game = other
            .into_iter()
            .chain([self.offline_session()])
            .find(|it| it.rated_level().is_ok())?;
        let seats = game.seats()?;
        let side = Side::BOTH.into_iter().find(|side| seats[side.index()] == Seat::Person)?;
        let state = game.position().state();
        (state.winner.is_none() && state.innings[side.index()] >= 2).then_some((game, side))
    }

    /// Takes the players as they are stored, unless that would drop what has yet to be saved.
    pub(super) fn use_roster(&mut self, roster: Roster) {
        if !self.has_unsaved_work() {
            self.roster = roster;
        }
    }

    /// Notes help in the game under way, whichever table the player is at.
    pub(super) fn mark_game(&mut self, mark: Mark) {
        let table = match &mut self.other_table {
            Some((game, _)) if game.session.seats().is_some() => game,
            Some(_) | None => self.online.parked_table().unwrap_or(&mut self.current),
        };
        // A mark changes nothing on the table, so it makes no new revision.
        let was_rated = table.session.rated_level().is_ok();
        if table.session.position().state().winner.is_some() || !table.session.mark(mark) {
            return;
        }
        // The aid that a game begins with is no news, and no reason to write a first file.
        let is_opening_aid = mark == Mark::Aids && table.session.plays().is_empty();
        if was_rated || !is_opening_aid {
            let session = Box::new(table.session_with_stroke());
            self.request(Request::SaveSession(Slot::Game, session));
        }
        if was_rated && !is_opening_aid {
            self.panels.add_notice(self.words.no_longer_rated(mark));
        }
    }

    /// Marks whatever help the player can see now.
    pub(super) fn refresh_marks(&mut self) {
        if self.panels.dialog.is_some() || self.is_online() {
            return;
        }
        // The ghost ball is how a stroke is sighted on a screen, so it is no help.
        let has_aid = self.aid() > Aid::Ghost;
        let has_hints = self.panels.drawer == Some(Drawer::Hints);
        if self.slot() == Slot::Game {
            for (is_shown, mark) in [(has_aid, Mark::Aids), (has_hints, Mark::Hints)] {
                if is_shown {
                    self.mark_game(mark);
                }
            }
        } else if let Some((game, _)) = &self.other_table
            && (has_aid || has_hints || matches!(self.phase, Phase::Shot(_)))
            && !game.session.plays().is_empty()
            && game.session.position().balls() == self.position().balls()
        {
            self.mark_game(Mark::Practice);
        }
    }

    /// A step through history keeps the marks of the session that it `left`, and adds its own.
    pub(super) fn mark_undo(&mut self, left: &Session) {
        for &mark in &left.fixture().marks {
            self.current.session.mark(mark);
        }
        if self.slot() == Slot::Game {
            self.mark_game(Mark::Undo);
        }
    }

    /// A seed for the error of a person's stroke, which no earlier stroke has had.
    pub(super) fn next_error_seed(&mut self) -> u64 {
        self.error_seed = self.error_seed.wrapping_add(1);
        self.error_seed
    }

    fn add_to_record_of(&mut self, name: Option<PlayerName>, entry: RecordEntry) {
        if self.roster.add(&name, entry.clone()) {
            self.request(Request::AddToRecord(name, Box::new(entry)));
        }
    }
}
