//! Putting each finished game of a room in the library, once and in order.
//!
//! A seat counts a game only when the library has it. If the run ends between the two, the next one
//! adds the same file again, and the library takes that as the one that it has.

use cueframe_formats::session::seats::RoomAddress;
use cueframe_game_logic::{Session, Side};

use super::{Online, Room};
use crate::game::state::State;
use crate::storage::SaveReason;

impl Online {
    /// The room that the player is connected to, and the one being visited.
    fn rooms_mut(&mut self) -> impl Iterator<Item = &mut Room> {
        self.room.iter_mut().chain(self.visits.current.iter_mut().map(|(room, _)| room))
    }
}

impl State {
    /// The number of the first finished game in `room` that the library lacks.
    pub(super) fn next_to_archive(&self, room: &Room) -> Option<u32> {
        let view = room.view.as_ref().filter(|view| view.side.is_some())?;
        let finished = view.game + u32::from(view.session.position().state().winner.is_some());
        Some(self.online.seats.get(&room.address)?.archived).filter(|&next| next < finished)
    }

    pub(super) fn archive_finished_games(&mut self) {
        let online = &self.online;
        let rooms = online.room.iter().chain(online.visits.current.iter().map(|(room, _)| room));
        let due: Vec<_> = rooms.map(|room| self.next_to_archive(room)).collect();
        let mut at_hand = Vec::new();
        for (room, number) in self.online.rooms_mut().zip(due) {
            let Some(number) = number.filter(|&it| room.archiving != Some(it)) else { continue };
            room.archiving = Some(number);
            match room.view.as_ref().filter(|view| view.game == number) {
                Some(view) => at_hand.push((room.address.clone(), number, view.session.clone())),
                None => room.follower.fetch_game(number),
            }
        }
        for (address, number, game) in at_hand {
            self.archive(&address, number, game);
        }
    }

    /// A lag is no game to keep.
    pub(super) fn archive(&mut self, address: &RoomAddress, number: u32, game: Session) {
        if game.is_lag() {
            self.note_archived(address, number);
            return self.archive_finished_games();
        }
        let room = self.online.rooms_mut().find(|room| room.address == *address);
        if let Some(side) = room.and_then(|room| room.view.as_ref()?.side) {
            self.count_own_game(&game, side);
        }
        self.put_in_library(game, SaveReason::PlayedOnline(Box::new(address.clone()), number));
    }

    pub(in crate::game::state) fn note_archived(&mut self, address: &RoomAddress, number: u32) {
        let seats = &mut self.online.seats.held;
        for seat in seats.iter_mut().filter(|seat| seat.address == *address) {
            seat.archived = seat.archived.max(number + 1);
        }
        let Online { room, visits, seats, .. } = &mut self.online;
        for room in room.iter().chain(visits.current.iter().map(|(room, _)| room)) {
            room.update_seat(seats, self.puzzles.today);
        }
    }

    /// The opponent's record is kept on the opponent's device.
    fn count_own_game(&mut self, game: &Session, side: Side) {
        let mut fixture = game.fixture().clone();
        let own = fixture.names[side.index()].clone();
        fixture.names[side.other().index()].take_if(|other| Some(&*other) == own.as_ref());
        self.count_game_for(&game.clone().with_fixture(fixture), |name| *name == own);
    }
}
