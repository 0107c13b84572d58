//! Asking a server for a room.

use cueframe_formats::online::{CreatedRoom, ErrorCode, NewRoom, RoomOptions, ServerAddress};
use cueframe_formats::session::seats::{HeldSeat, RoomAddress, Standing};
use cueframe_game_logic::{GameKind, Level};

use super::Trouble;
use crate::game::command::GameSetup;
use crate::game::state::State;
use crate::game::{ConnectionId, NetworkEvent, NetworkRequest};

/// A server that has not answered within this many seconds cannot be reached.
const PATIENCE: f64 = 15.0;

/// What is agreed for a room, beside the game, the table and the match.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RoomForm {
    pub(crate) server: Option<ServerAddress>,
    /// The level whose error both players' strokes get.
    pub(crate) error: Option<Level>,
    /// The seconds for each shot.
    pub(crate) clock: Option<u32>,
    pub(crate) allows_hints: bool,
}

/// A request for a room that has yet to be answered.
pub(super) struct Posting {
    id: ConnectionId,
    server: ServerAddress,
    game: GameKind,
    pub(super) deadline: f64,
}

impl State {
    pub(crate) fn is_opening_room(&self) -> bool {
        self.online.posting.is_some()
    }

    /// Asks for the room that the dialog describes. The dialog stays open until the answer comes.
    pub(in crate::game::state) fn ask_for_room(&mut self) {
        let RoomForm { server, error, clock, allows_hints } = self.online.form.clone();
        let GameSetup { house, terms, table, .. } = self.panels.new_game.clone();
        let Some(setup) = self.library.table(table).filter(|_| !self.is_opening_room()) else {
            return;
        };
        let Some(server) = server else {
            return self.panels.show_error(self.words.get("online-needs-server"));
        };
        if let Err(error) = setup.for_game(house.game()).rules(house) {
            return self.panels.show_error(self.words.rack_error(&error));
        }
        let options = RoomOptions {
            house,
            table: setup.spec,
            format: terms.format,
            errors: [error; 2],
            clock,
            allows_hints,
        };
        let online = &mut self.online;
        let body = NewRoom { options, name: online.seats.name.clone() }.write();
        let id = online.wire.next_id();
        online.wire.requests.push(NetworkRequest::Post { id, url: server.rooms(), body });
        let deadline = online.wire.now + PATIENCE;
        online.posting = Some(Posting { id, server, game: house.game(), deadline });
    }

    pub(super) fn receive_for_new_room(&mut self, event: &NetworkEvent) {
        let is_it = |id| self.online.posting.as_ref().is_some_and(|posting| posting.id == id);
        let outcome = match *event {
            // A proxy answers with these for a server that is down.
            NetworkEvent::Answered(id, status, ref body) if is_it(id) => CreatedRoom::read(body)
                .map_err(|refusal| match (refusal.code, status) {
                    (ErrorCode::Unknown, 502..=504) => Trouble::Unreachable,
                    (ErrorCode::Unknown, _) => Trouble::Garbled,
                    _ => Trouble::Refused(refusal),
                }),
            NetworkEvent::Closed(id) if is_it(id) => Err(Trouble::Unreachable),
            NetworkEvent::Untrusted(id) if is_it(id) => Err(Trouble::Untrusted),
            NetworkEvent::Answered(..) | NetworkEvent::Closed(_) | NetworkEvent::Untrusted(_) => {
                return;
            }
            NetworkEvent::Opened(_) | NetworkEvent::Received(..) | NetworkEvent::Woke => return,
        };
        self.finish_posting(outcome);
    }

    pub(super) fn tend_posting(&mut self) {
        if self.online.posting.as_ref().is_some_and(|it| it.deadline <= self.online.now()) {
            self.finish_posting(Err(Trouble::Unreachable));
        }
    }

    fn finish_posting(&mut self, outcome: Result<CreatedRoom, Trouble>) {
        let Some(Posting { server, game, .. }) = self.online.posting.take() else { return };
        let CreatedRoom { room, seat, invitation, .. } = match outcome {
            Ok(created) => created,
            Err(trouble) => {
                return self.panels.show_error(self.words.trouble_in(self, &trouble, &server));
            }
        };
        self.online.seats.server =
            Some(server.clone()).filter(|it| Some(it) != self.online.page.as_ref());
        let address = RoomAddress { server, room };
        let seat = self.new_seat(address.clone(), seat, Standing::Alone);
        self.hold_seat(HeldSeat { invitation: Some(invitation), game: Some(game), ..seat });
        self.open_room(address);
    }
}
