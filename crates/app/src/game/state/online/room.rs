//! The game's copy of one room, which it keeps up through any number of connections.

use cueframe_formats::online::{ErrorCode, Follower, Refusal, Request, RoomView, Status, Update};
use cueframe_formats::session::seats::{HeldSeat, RoomAddress, Seats, Standing};
use cueframe_game_logic::{Play, Session, Side};

use super::connection::{Connection, Wire};
use crate::game::NetworkEvent;

pub(crate) struct Room {
    pub(crate) address: RoomAddress,
    connection: Connection,
    pub(super) follower: Follower,
    /// The room as it last stood. The table may still be showing how that came about.
    pub(crate) view: Option<RoomView>,
    /// The game before that of `view`, with its number, as it was last heard of.
    pub(super) previous: Option<(u32, Session)>,
    /// What the shooter is preparing.
    pub(super) aim: Option<Play>,
    /// When the shot clock runs out, by the window's clock.
    clock_ends: Option<f64>,
    /// The player's last move, which is sent on each new connection until the room has moved on.
    pending: Option<Request>,
    /// Why the room is out of reach, if it is.
    pub(crate) trouble: Option<Trouble>,
    /// The number of the game that is on its way to the library.
    pub(super) archiving: Option<u32>,
}

/// Why a server cannot be played on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trouble {
    Unreachable,
    /// Its certificate is not one that the system trusts.
    Untrusted,
    /// What it sent could not be read.
    Garbled,
    Refused(Refusal),
}

impl Trouble {
    /// Whether trying again would not help.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code.is_final())
    }
}

impl Room {
    /// It connects at its next [`tend`](Self::tend). `seed` need only differ between players.
    pub(super) fn at(address: RoomAddress, seed: u32) -> Self {
        let spread = f64::from(seed % 1000) / 1000.0;
        Self {
            connection: Connection::to(address.server.socket(&address.room), spread),
            address,
            follower: Follower::default(),
            view: None,
            previous: None,
            aim: None,
            clock_ends: None,
            pending: None,
            trouble: None,
            archiving: None,
        }
    }

    pub(crate) fn is_joined(&self) -> bool {
        self.connection.is_joined()
    }

    /// Whether the game has stopped trying to reach the room.
    pub(crate) fn is_given_up(&self) -> bool {
        self.trouble.as_ref().is_some_and(Trouble::is_final)
    }

    /// Whether a move of the player's has yet to be answered.
    pub(crate) fn has_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// The seconds left on the shot clock, if it is running.
    pub(crate) fn clock(&self, now: f64) -> Option<f64> {
        self.clock_ends.filter(|_| !self.is_given_up()).map(|ends| (ends - now).max(0.0))
    }

    /// When it next needs tending.
    pub(super) fn due(&self) -> Option<f64> {
        (!self.is_given_up()).then(|| self.connection.due())
    }

    pub(super) fn tend(&mut self, wire: &mut Wire) {
        if self.is_given_up() {
            return;
        }
        let failures = self.connection.failures();
        self.connection.tend(wire, || Request::Ping.write());
        if self.connection.failures() > failures {
            self.follower.disconnected();
            self.trouble = Some(Trouble::Unreachable);
        }
        while let Some(request) = self.follower.next_request() {
            self.connection.ask(wire, request.write());
        }
    }

    /// Sends what is not sent again if it is lost.
    pub(super) fn tell(&self, wire: &mut Wire, request: &Request) {
        if self.is_joined() {
            self.connection.send(wire, request.write());
        }
    }

    /// Sends a move now, or as soon as there is a connection.
    pub(super) fn make_move(&mut self, wire: &mut Wire, request: Request) {
        if self.is_joined() {
            self.connection.ask(wire, request.write());
        } else {
            self.connection.hurry(wire);
        }
        self.pending = Some(request);
    }

    /// Joins anew at the next tending, whatever went wrong before.
    pub(super) fn reconnect(&mut self, wire: &mut Wire) {
        self.close(wire);
        self.connection.hurry(wire);
        self.trouble = None;
    }

    pub(super) fn close(&mut self, wire: &mut Wire) {
        self.connection.close(wire);
        self.follower.disconnected();
    }

    /// Takes in an event, if it is this room's. Returns what the player may need to be told.
    pub(super) fn receive(
        &mut self,
        wire: &mut Wire,
        seats: &Seats,
        event: &NetworkEvent,
    ) -> Option<Update> {
        match *event {
            NetworkEvent::Opened(id) if self.connection.has(id) => {
                self.follower.disconnected();
                let join = join_request(seats.get(&self.address)?, seats);
                self.connection.ask(wire, join.write());
            }
            NetworkEvent::Received(id, ref text) if self.connection.has(id) => {
                return self.read(wire, text);
            }
            NetworkEvent::Closed(id) if self.connection.has(id) => {
                self.fail(wire, Trouble::Unreachable);
            }
            NetworkEvent::Untrusted(id) if self.connection.has(id) => {
                self.fail(wire, Trouble::Untrusted);
            }
            // Messages that have waited for a frame tell of a clock that has run on since.
            NetworkEvent::Woke if self.has_clock() && self.is_joined() => self.reconnect(wire),
            NetworkEvent::Woke => self.connection.hurry(wire),
            NetworkEvent::Opened(_) | NetworkEvent::Received(..) | NetworkEvent::Answered(..) => {}
            NetworkEvent::Closed(_) | NetworkEvent::Untrusted(_) => {}
        }
        None
    }

    fn has_clock(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.options.clock.is_some())
    }

    fn read(&mut self, wire: &mut Wire, text: &str) -> Option<Update> {
        self.connection.note_heard(wire);
        let update = self.follower.receive(text).unwrap_or_else(|problem| {
            tracing::warn!(%problem, "a message from the server could not be read");
            self.fail(wire, Trouble::Garbled);
            None
        })?;
        match &update {
            Update::State(view) => self.take_view(wire, view),
            Update::Played(played) => self.take_view(wire, &played.room),
            Update::Status(status) => self.take_status(wire, status),
            Update::Aim(action) => self.aim = action.play(),
            Update::Refused(refusal) => self.take_refusal(wire, refusal),
            Update::Said(..) | Update::Declined(..) | Update::Game(..) | Update::Pong => {}
        }
        Some(update)
    }

    fn take_view(&mut self, wire: &mut Wire, view: &RoomView) {
        if let Some(old) = self.view.replace(view.clone()) {
            self.aim.take_if(|_| old.plays != view.plays);
            if old.game != view.game {
                self.previous = Some((old.game, old.session));
            }
        }
        self.take_status(wire, &view.status);
        self.pending.take_if(|request| !is_still_open(request, view));
        if !self.is_joined() {
            self.connection.note_joined(wire);
            self.trouble = None;
            if let Some(request) = &self.pending {
                self.connection.ask(wire, request.write());
            }
        }
    }

    fn take_status(&mut self, wire: &Wire, status: &Status) {
        self.clock_ends = status.clock.map(|left| wire.now + left);
        if let Some(view) = &mut self.view {
            view.status = status.clone();
        }
    }

    fn take_refusal(&mut self, wire: &mut Wire, refusal: &Refusal) {
        if refusal.code.is_final() || refusal.code == ErrorCode::Stopping || !self.is_joined() {
            self.fail(wire, Trouble::Refused(refusal.clone()));
            self.pending.take_if(|_| refusal.code.is_final());
        } else {
            // A refusal that names no request may be of the move, which must not wait for ever.
            self.pending.take_if(|it| refusal.op.as_deref().is_none_or(|op| op == it.op()));
        }
    }

    fn fail(&mut self, wire: &mut Wire, trouble: Trouble) {
        self.connection.fail(wire);
        self.follower.disconnected();
        self.trouble = Some(trouble);
    }

    /// Brings the stored seat up to what is known of the room.
    pub(super) fn update_seat(&self, seats: &mut Seats, today: u32) {
        let Some(mut seat) = seats.get(&self.address).cloned() else { return };
        let before = seat.standing;
        if let Some(Trouble::Refused(Refusal { code, .. })) = &self.trouble {
            let is_lost =
                matches!(code, ErrorCode::NoRoom | ErrorCode::BadToken | ErrorCode::InvitationUsed);
            if is_lost && before == Standing::Invited {
                return seats.remove(&self.address);
            }
            seat.standing = if is_lost { Standing::Gone } else { before };
        } else if let Some(view) = &self.view {
            let opponent = view.side.map(|side| &view.status.seats[side.other().index()]);
            seat.token = view.seat.clone().unwrap_or(seat.token);
            seat.invitation.take_if(|_| opponent.is_none_or(|opponent| opponent.is_taken));
            seat.is_watching = view.side.is_none();
            seat.standing = standing(view);
            // Only a room in progress is visited unasked, so it stays one until the library has it all.
            if seat.standing == Standing::Over && !seat.is_watching && seat.archived <= view.game {
                seat.standing = Standing::OthersTurn;
            }
            seat.game = Some(view.options.house.game());
            seat.opponent = opponent.and_then(|opponent| opponent.name.clone());
        }
        if seat.standing != before {
            seat.day = today;
        }
        seats.put(seat);
    }
}

/// With an invitation, the seat's own token goes along, so that a lost answer loses nothing.
fn join_request(seat: &HeldSeat, seats: &Seats) -> Request {
    let name = seats.name.clone().filter(|_| !seat.is_watching);
    match seat.invitation.clone().filter(|_| seat.standing == Standing::Invited) {
        Some(invitation) => {
            Request::Join { token: invitation, seat: Some(seat.token.clone()), name }
        }
        None => Request::Join { token: seat.token.clone(), seat: None, name },
    }
}

/// Whether the room has yet to move past the point at which `request` was made.
fn is_still_open(request: &Request, view: &RoomView) -> bool {
    let is_won = view.session.position().state().winner.is_some();
    if let Request::Act { play, .. } = *request {
        play == view.plays
    } else if let Request::Concede { game } = *request {
        game == view.game && !is_won
    } else {
        matches!(*request, Request::Next { game, .. } if game == view.game)
    }
}

fn standing(view: &RoomView) -> Standing {
    let session = &view.session;
    let is_won = session.position().state().winner.is_some();
    let to_act = match view.status.proposal {
        Some((_, side)) => Some(side.other()),
        None if is_won && !session.has_next_game() => return Standing::Over,
        // Either player may go on with a match.
        None if is_won && !session.is_lag() => view.side,
        None => Some(session.shooter()),
    };
    if !Side::BOTH.into_iter().all(|side| view.status.seats[side.index()].is_taken) {
        Standing::Alone
    } else if view.side.is_some() && to_act == view.side {
        Standing::OwnTurn
    } else {
        Standing::OthersTurn
    }
}
