//! The table of an online room. It shows the server's plays one after another, and sends moves.

use std::sync::Arc;

use cueframe_formats::online::{Proposal, Request, RoomView, SentAction};
use cueframe_formats::session::seats::Standing;
use cueframe_game_logic::{Action, Position, Session, Side, Submission};

use super::cues::{OthersCue, OwnCue};
use super::{Online, OnlinePage};
use crate::game::command::Dialog;
use crate::game::look::SWING;
use crate::game::state::{Attempts, History, Phase, State, TableState, Wait};

/// A player who has been away is shown this many of the last plays, and the rest are passed over.
const MAX_MISSED: usize = 3;

pub(super) struct OnlineTable {
    /// The table that the player has come from, which waits unchanged.
    parked: (TableState, History),
    /// The number of the game on the table.
    game: u32,
    /// Where the playback of the player's own shot is to start, in seconds after the hit.
    own_start: Option<f64>,
    pub(super) own_cue: OwnCue,
    pub(super) others_cue: OthersCue,
}

impl Online {
    /// The table that the player has left for an online one.
    pub(in crate::game::state) fn parked_table(&mut self) -> Option<&mut TableState> {
        Some(&mut self.table.as_mut()?.parked.0)
    }
}

impl State {
    /// Whether the player is at the table of an online room.
    pub(crate) fn is_online(&self) -> bool {
        self.online.table.is_some()
    }

    /// The room that the player is connected to, as it last stood.
    pub(crate) fn online_view(&self) -> Option<&RoomView> {
        self.online.room.as_ref()?.view.as_ref()
    }

    /// The player's side in that room. A watcher has none.
    pub(crate) fn own_side(&self) -> Option<Side> {
        self.online_view()?.side
    }

    /// What its players are called here, in the order of [`Side::BOTH`].
    pub(crate) fn online_names(&self) -> [String; 2] {
        self.online_view().map(|view| self.words.online_players(view)).unwrap_or_default()
    }

    /// What the players of the game being shown are called.
    pub(crate) fn player_names(&self) -> [String; 2] {
        if self.is_online() {
            self.online_names()
        } else {
            self.words.players(self.shown_session())
        }
    }

    /// Whether someone at this device is to play in `position`.
    pub(crate) fn is_own_turn(&self, position: &Position) -> bool {
        match self.is_online() {
            true => self.own_side() == Some(position.state().shooter),
            false => self.session().is_persons_turn(position),
        }
    }

    /// The game or the practice that waits while the player is at an online table, or else the one
    /// on the table.
    pub(in crate::game::state) fn offline_session(&self) -> &Session {
        self.online.table.as_ref().map_or(self.session(), |table| &table.parked.0.session)
    }

    pub(super) fn go_to_online_table(&mut self) {
        let Some(room) = self.online.room.as_ref().filter(|_| !self.is_online()) else { return };
        let Some((view, seat)) = room.view.as_ref().zip(self.online.seats.get(&room.address))
        else {
            return;
        };
        let missed = if seat.is_watching { 0 } else { view.plays.saturating_sub(seat.seen) };
        let shown = view.session.plays().len().saturating_sub(missed as usize);
        let table = TableState::resuming(up_to(&view.session, shown));
        let game = view.game;
        let is_alone = seat.standing == Standing::Alone && !seat.is_watching;
        self.online.seats.at_table = Some(room.address.clone());

        self.put_down();
        self.end_playback();
        self.show_drawer(None);
        self.panels.is_leading = false;
        self.save_with_aim();
        self.attempts = Attempts::default();
        self.view.forget_orientations();
        let others_cue = OthersCue::at(&table);
        let parked = (self.go_to(table), std::mem::take(&mut self.history));
        let own_cue = OwnCue::default();
        self.online.table =
            Some(OnlineTable { parked, game, own_start: None, own_cue, others_cue });
        self.start_confirm_cooldown();
        if is_alone {
            self.show_dialog(Some(Dialog::Online(OnlinePage::Links)));
        }
    }

    /// Goes back to the table that the player has come from. The room stays connected.
    pub(in crate::game::state) fn leave_online_table(&mut self) {
        self.online.seats.at_table = None;
        let Some(OnlineTable { parked: (table, history), .. }) = self.online.table.take() else {
            return;
        };
        self.view.forget_orientations();
        self.history = history;
        self.go_to(table);
    }

    /// Brings the table a step nearer to the room, unless a shot is still running.
    pub(in crate::game::state) fn follow_room(&mut self, seconds: f64) {
        if !self.is_online() {
            return;
        }
        while !matches!(self.phase, Phase::Shot(_)) && self.show_next_play() {}
        self.keep_fair_play();
        self.settle_phase();
        self.move_others_cue(seconds);
    }

    /// Returns whether the table was behind.
    fn show_next_play(&mut self) -> bool {
        let online = &self.online;
        let Some((table, room)) = online.table.as_ref().zip(online.room.as_ref()) else {
            return false;
        };
        let Some(view) = &room.view else { return false };
        let shown = self.session().plays();
        let goes_on = |game: &Session| {
            game.plays().len() > shown.len() && is_same_so_far(self.session(), game)
        };
        let is_same_game = table.game == view.game && self.session().seed() == view.session.seed();
        let ending = room.previous.as_ref().filter(|(number, _)| *number == table.game);
        let game = if is_same_game { Some(&view.session) } else { ending.map(|(_, game)| game) };
        if let Some(game) = game.filter(|game| goes_on(game)) {
            let index = shown.len().max(game.plays().len().saturating_sub(MAX_MISSED));
            self.show_play(up_to(game, index + 1));
        } else if !is_same_game {
            let (number, session) = (view.game, view.session.clone());
            // The other player may go on before this one has read how the last game ended.
            let result = matches!(self.phase, Phase::GameOver).then(|| self.words.ending(self));
            result.into_iter().for_each(|result| self.show_briefly(result));
            self.view.forget_orientations();
            self.online.table.iter_mut().for_each(|table| table.game = number);
            self.put_on_table(TableState::resuming(up_to(&session, 0)));
            self.start_confirm_cooldown();
        } else if !is_same_so_far(self.session(), &view.session) {
            self.put_on_table(TableState::resuming(view.session.clone()));
            self.show_briefly(self.words.get("online-taken-back"));
        } else {
            let (address, plays) = (room.address.clone(), view.plays);
            let seats = self.online.seats.held.iter_mut();
            seats.filter(|it| it.address == address).for_each(|seat| seat.seen = plays);
            return false;
        }
        true
    }

    /// Shows the last play of `session`, with the server's own motion.
    fn show_play(&mut self, session: Session) {
        let Some(played) = session.plays().last().cloned() else { return };
        let own_start = self.online.table.as_mut().and_then(|table| table.own_start.take());
        let is_own = self.is_own_turn(&played.before);
        self.put_on_table(self.current.after_play(session, &played));
        if played.is_shot() {
            let start = own_start.filter(|_| is_own).unwrap_or(-SWING);
            self.phase = Phase::Shot(Box::new(self.start_playback(played, start)));
        } else {
            self.settle_phase();
            self.start_confirm_cooldown();
        }
    }

    fn put_on_table(&mut self, table: TableState) {
        if let Some(online) = &mut self.online.table {
            online.others_cue = OthersCue::at(&table);
        }
        self.show_drawer(None);
        self.go_to(table);
    }

    /// Takes the cue from a player who has to wait, and gives it back to one who no longer has to.
    fn settle_phase(&mut self) {
        let Some(room) = &self.online.room else { return };
        let wait = if room.is_given_up() || !self.is_own_turn(self.session().position()) {
            Some(Wait::Other)
        } else {
            room.has_pending().then_some(Wait::Server)
        };
        match (&self.phase, wait) {
            (Phase::Stroke(_) | Phase::Choice { .. } | Phase::Online(_), Some(wait)) => {
                self.phase = Phase::Online(wait);
            }
            (Phase::Online(_), None) => self.phase = Phase::at(&self.current),
            _ => {}
        }
    }

    /// Sends the player's turn. Its playback is to start `from` seconds after the hit.
    pub(in crate::game::state) fn submit_online(&mut self, submission: Submission, from: f64) {
        let (Submission::Action(action), Some(view)) = (submission, self.online_view()) else {
            return;
        };
        let action = SentAction::new(self.with_place(action), view.session.position());
        let request = Request::Act { play: view.plays, action };
        self.online.table.iter_mut().for_each(|table| table.own_start = Some(from));
        self.make_move(request);
    }

    /// The action with the place to which the player has carried the cue ball, if anywhere.
    pub(super) fn with_place(&self, action: Action) -> Action {
        let place = |position: &Position| position.state().place(position.cue_ball());
        let here = place(self.session().position());
        let is_moved = self.online_view().is_some_and(|it| place(it.session.position()) != here);
        match action.play().filter(|_| is_moved) {
            Some(play) => Action::Play(play.placed_at(here)),
            None => action,
        }
    }

    pub(in crate::game::state) fn concede_online(&mut self) {
        if let Some(table) = self.online.table.as_ref().filter(|_| self.own_side().is_some()) {
            self.make_move(Request::Concede { game: table.game });
        }
    }

    /// Whether the player may begin the next game of the match. After a lag, only its winner may.
    pub(crate) fn may_go_on(&self) -> bool {
        let session = self.session();
        let has_right = match session.is_lag() {
            true => self.is_own_turn(session.position()),
            false => self.own_side().is_some(),
        };
        has_right && session.has_next_game() && self.has_live_room()
    }

    pub(in crate::game::state) fn go_on_online(&mut self, gives_break: bool) {
        if let Some(table) = self.online.table.as_ref().filter(|_| self.may_go_on()) {
            self.make_move(Request::Next { game: table.game, gives_break });
        }
    }

    /// Whether there is someone to ask, and something to take back or to play again.
    pub(crate) fn may_propose(&self, what: Proposal) -> bool {
        let Some(view) = self.online_view().filter(|_| self.has_live_room()) else { return false };
        let is_won = view.session.position().state().winner.is_some();
        let is_time = match what {
            Proposal::TakeBack => !is_won && !view.session.plays().is_empty(),
            Proposal::Rematch => is_won && !view.session.has_next_game(),
        };
        let has_asked = view.side.is_none_or(|side| view.status.proposal == Some((what, side)));
        is_time && !has_asked && view.status.seats.iter().all(|seat| seat.is_taken)
    }

    fn has_live_room(&self) -> bool {
        self.is_online() && self.online.room.as_ref().is_some_and(|room| !room.is_given_up())
    }

    fn make_move(&mut self, request: Request) {
        if let Some(room) = self.online.room.as_mut().filter(|room| !room.is_given_up()) {
            room.make_move(&mut self.online.wire, request);
        }
    }
}

/// The game as it stood after its first `count` plays.
fn up_to(game: &Session, count: usize) -> Session {
    let Some(mut earlier) = game.before_play(count) else { return game.clone() };
    earlier.set_stroke(None);
    earlier
}

/// Whether `later` has all the plays of `earlier`.
fn is_same_so_far(earlier: &Session, later: &Session) -> bool {
    let Some(last) = earlier.plays().len().checked_sub(1) else { return true };
    later.plays().get(last).is_some_and(|play| Arc::ptr_eq(play, &earlier.plays()[last]))
}
