//! Coming to a room by a link or a stored seat, and telling the player what is heard from it.

use cueframe_formats::online::{
    ErrorCode, LinkKind, Refusal, RoomLink, ServerAddress, Token, Update,
};
use cueframe_formats::session::seats::{HeldSeat, RoomAddress, Standing};

use super::{OnlinePage, Room, Trouble};
use crate::game::NetworkEvent;
use crate::game::command::Dialog;
use crate::game::state::State;

/// So many seats in rooms that are over stay on the list, for the sake of a rematch.
const MAX_ENDED_SEATS: usize = 12;

impl State {
    /// Has every game in progress looked in on. `page` is the game's own address, in a browser.
    pub(in crate::game) fn start_online(&mut self, page: Option<&str>, may_return: bool) {
        let name = self.player();
        let online = &mut self.online;
        online.page = page.and_then(ServerAddress::new);
        online.form.server = online.seats.server.clone().or(online.page.clone());
        if online.seats.held.is_empty() && online.seats.name.is_none() {
            // It is no reason to write a file.
            online.seats.name = name.clone();
            online.saved_seats.name = name;
        }
        online.may_return = may_return;
        self.visit_rooms(|seat| seat.standing.is_in_progress() && !seat.is_watching);
    }

    /// A match that ended today may yet have its rematch. An older one is no reason to connect.
    pub(super) fn return_to_last_table(&mut self) {
        let seats = &self.online.seats;
        let is_live = |seat: &&HeldSeat| {
            let has_just_ended = seat.standing == Standing::Over && seat.day == self.puzzles.today;
            seat.standing.is_in_progress() || has_just_ended
        };
        if let Some(seat) = seats.at_table.as_ref().and_then(|it| seats.get(it)).filter(is_live) {
            self.open_room(seat.address.clone());
        }
    }

    pub(super) fn show_online(&mut self) {
        let is_in_progress = self.open_standing().is_some_and(Standing::is_in_progress);
        if !self.is_online() && is_in_progress && self.online_view().is_some() {
            self.show_dialog(None);
            return self.go_to_online_table();
        }
        let has_games = self.online.seats.held.iter().any(|it| it.standing.is_in_progress());
        let page = if has_games { OnlinePage::Games } else { OnlinePage::NewRoom };
        self.show_dialog(Some(Dialog::Online(page)));
    }

    /// Notes which dialog has taken the place of whatever was open.
    pub(in crate::game::state) fn note_dialog(&mut self) {
        // A player who has stopped waiting for a room is not kept waiting by the next run either.
        if std::mem::take(&mut self.online.is_awaiting_table) {
            self.online.seats.at_table = None;
        }
        if self.panels.dialog != Some(Dialog::Online(OnlinePage::NewRoom)) {
            self.online.posting = None;
        }
        if self.panels.dialog == Some(Dialog::Online(OnlinePage::Games)) {
            self.visit_rooms(|seat| seat.standing != Standing::Gone);
        }
    }

    /// How things stand in the room that the player is connected to.
    pub(crate) fn open_standing(&self) -> Option<Standing> {
        Some(self.online.seats.get(&self.online.room.as_ref()?.address)?.standing)
    }

    /// Whether a game waits for the player, at a table that the player is not at.
    pub(crate) fn is_awaited_online(&self) -> bool {
        let here = self.online.room.as_ref().filter(|_| self.is_online()).map(|it| &it.address);
        let mut elsewhere = self.online.seats.held.iter().filter(|it| Some(&it.address) != here);
        elsewhere.any(|seat| seat.standing == Standing::OwnTurn)
    }

    pub(crate) fn is_connecting_to(&self, address: &RoomAddress) -> bool {
        self.online.room.as_ref().is_some_and(|it| it.address == *address && !it.is_joined())
    }

    /// The links of the room that the player is connected to: any unused invitation, and then the
    /// one for watching.
    pub(crate) fn room_links(&self) -> Vec<RoomLink> {
        let room = self.online.room.as_ref();
        let Some(seat) = room.and_then(|it| self.online.seats.get(&it.address)) else {
            return Vec::new();
        };
        let invitation = seat.invitation.clone().filter(|_| seat.standing != Standing::Invited);
        let own = seat.is_watching.then(|| seat.token.clone());
        let watch = own.or_else(|| self.online_view()?.watch.clone());
        let RoomAddress { server, room } = &seat.address;
        let link = |(kind, token): (LinkKind, Option<Token>)| {
            Some(RoomLink { server: server.clone(), room: room.clone(), kind, token: token? })
        };
        [(LinkKind::Join, invitation), (LinkKind::Watch, watch)]
            .into_iter()
            .filter_map(link)
            .collect()
    }

    /// A player who has a seat in the link's room goes back to it, so that trying one's own
    /// invitation never uses it up.
    pub(in crate::game::state) fn follow_link(&mut self, link: Option<RoomLink>) {
        let Some(RoomLink { server, room, kind, token }) = link else {
            return self.panels.show_error(self.words.get("online-bad-link"));
        };
        let address = RoomAddress { server, room };
        let is_enough = |seat: &HeldSeat| match seat.standing {
            Standing::Gone => false,
            Standing::Invited => {
                let is_same = seat.invitation.as_ref() == Some(&token);
                !seat.is_watching && (is_same || kind == LinkKind::Watch)
            }
            Standing::Alone | Standing::OwnTurn | Standing::OthersTurn | Standing::Over => {
                !seat.is_watching || kind == LinkKind::Watch
            }
        };
        if !self.online.seats.get(&address).is_some_and(is_enough) {
            let own = self.online.random.take().map(Token::from_random);
            // With no secret of its own, the game takes the seat's token from the server.
            let (token, invitation) = match own.filter(|_| kind == LinkKind::Join) {
                Some(own) => (own, Some(token)),
                None => (token, None),
            };
            let seat = self.new_seat(address.clone(), token, Standing::Invited);
            let is_watching = kind == LinkKind::Watch;
            self.close_room();
            self.hold_seat(HeldSeat { invitation, is_watching, ..seat });
        }
        self.open_room(address);
    }

    /// A seat of which nothing else is known yet.
    pub(super) fn new_seat(
        &self,
        address: RoomAddress,
        token: Token,
        standing: Standing,
    ) -> HeldSeat {
        HeldSeat {
            address,
            token,
            invitation: None,
            is_watching: false,
            standing,
            game: None,
            opponent: None,
            seen: 0,
            archived: 0,
            day: self.puzzles.today,
        }
    }

    /// Adds a seat, and drops the oldest of those whose rooms are over.
    pub(super) fn hold_seat(&mut self, seat: HeldSeat) {
        let seats = &mut self.online.seats;
        seats.put(seat);
        let ended = seats.held.iter().rev().filter(|it| !it.standing.is_in_progress());
        let dropped: Vec<_> = ended.skip(MAX_ENDED_SEATS).map(|it| it.address.clone()).collect();
        dropped.iter().for_each(|address| self.forget_seat(address));
    }

    /// Goes to a room's table. Until the room has answered, the list of games says how that goes.
    pub(super) fn open_room(&mut self, address: RoomAddress) {
        if self.online.room.as_ref().is_none_or(|room| room.address != address) {
            self.close_room();
            self.end_visit_to(&address);
            self.online.room = Some(Room::at(address.clone(), self.seed));
        }
        if !self.online.room.as_ref().is_some_and(Room::is_joined) {
            self.rejoin();
        }
        if self.online_view().is_some() {
            self.show_dialog(None);
            return self.go_to_online_table();
        }
        self.put_down();
        if self.panels.dialog != Some(Dialog::Online(OnlinePage::Games)) {
            self.show_dialog(None);
            // The player has asked for this one room, so the others are not visited.
            self.panels.dialog = Some(Dialog::Online(OnlinePage::Games));
        }
        self.online.is_awaiting_table = true;
        self.online.seats.at_table = Some(address);
    }

    pub(super) fn rejoin(&mut self) {
        if let Some(room) = &mut self.online.room {
            room.reconnect(&mut self.online.wire);
        }
    }

    pub(super) fn forget_seat(&mut self, address: &RoomAddress) {
        if self.online.room.as_ref().is_some_and(|room| room.address == *address) {
            self.close_room();
        }
        self.end_visit_to(address);
        self.online.seats.remove(address);
    }

    fn close_room(&mut self) {
        self.leave_online_table();
        if let Some(mut room) = self.online.room.take() {
            room.close(&mut self.online.wire);
        }
    }

    pub(super) fn receive_for_room(&mut self, event: &NetworkEvent) {
        let stood = self.open_standing();
        let online = &mut self.online;
        let Some(room) = &mut online.room else { return };
        let was_joined = room.is_joined();
        let update = room.receive(&mut online.wire, &online.seats, event);
        room.update_seat(&mut online.seats, self.puzzles.today);
        let address = room.address.clone();
        match update {
            Some(Update::State(_) | Update::Status(_)) => self.repeat_own_cue(),
            Some(Update::Played(played)) if played.is_timeout && self.is_online() => {
                let name = &self.online_names()[played.side.index()];
                self.show_briefly(self.words.with("online-timed-out", &[("name", name)]));
            }
            Some(Update::Said(side, remark)) => {
                let text = self.words.remark_by(&self.online_names()[side.index()], remark);
                self.show_briefly(text);
            }
            Some(Update::Declined(what, side)) if self.own_side() == Some(side.other()) => {
                let name = &self.online_names()[side.index()];
                let id = format!("online-declined-{}", what.name());
                self.show_briefly(self.words.with(&id, &[("name", name)]));
            }
            Some(Update::Game(number, session)) => self.archive(&address, number, *session),
            Some(Update::Refused(refusal)) => self.show_refusal(&address, refusal, was_joined),
            Some(Update::Played(_) | Update::Declined(..) | Update::Aim(_) | Update::Pong) => {}
            None => {}
        }
        if self.online.is_awaiting_table && self.online_view().is_some() {
            self.show_dialog(None);
            self.go_to_online_table();
        } else if self.open_standing() != stood {
            self.show_new_standing(stood);
        }
        self.advance(0.0);
    }

    /// Tells of a friend who has come, and of a turn that waits while the player is elsewhere.
    fn show_new_standing(&mut self, before: Option<Standing>) {
        let now = self.open_standing();
        let Some(side) = self.own_side().filter(|_| now != Some(Standing::Gone)) else { return };
        let name = &self.online_names()[side.other().index()];
        if before == Some(Standing::Alone) && now != Some(Standing::Over) {
            if self.panels.dialog == Some(Dialog::Online(OnlinePage::Links)) {
                self.show_dialog(None);
            }
            self.show_briefly(self.words.with("online-friend-came", &[("name", name)]));
        } else if now == Some(Standing::OwnTurn) && !self.is_online() {
            self.panels.show_notice(self.words.with("online-turn-waits", &[("name", name)]));
        }
    }

    fn show_refusal(&mut self, address: &RoomAddress, refusal: Refusal, was_joined: bool) {
        let is_held = self.online.seats.get(address).is_some();
        let is_late = matches!(refusal.code, ErrorCode::Stale | ErrorCode::Stopping)
            || refusal.op.as_deref() == Some("aim");
        // The table and the list of games each say why a room is out of reach.
        let is_news = match refusal.code.is_final() {
            true => !is_held || !(self.is_online() || self.online.is_awaiting_table),
            false => was_joined && !is_late,
        };
        if is_news {
            let text = self.words.trouble_in(self, &Trouble::Refused(refusal), &address.server);
            self.panels.show_error(text);
        }
        if !is_held {
            self.close_room();
        }
    }
}
