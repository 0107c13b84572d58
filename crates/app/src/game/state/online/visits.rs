//! Looking in on the rooms that the player is not in, for their standing and their finished games.

use cueframe_formats::online::Update;
use cueframe_formats::session::seats::{HeldSeat, RoomAddress};

use super::{Room, Trouble};
use crate::game::NetworkEvent;
use crate::game::state::State;

/// A visit is given up after this many seconds, so that the other rooms get theirs.
const VISIT_PATIENCE: f64 = 60.0;

/// Short connections, one after another, to the rooms that the player is not in.
#[derive(Default)]
pub(super) struct Visits {
    /// The room being visited, and when that is given up.
    pub(super) current: Option<(Room, f64)>,
    waiting: Vec<RoomAddress>,
    /// The rooms whose last visit failed, each with the reason.
    failed: Vec<(RoomAddress, Trouble)>,
}

impl Visits {
    pub(super) fn due(&self) -> Option<f64> {
        let (room, deadline) = self.current.as_ref()?;
        Some(room.due()?.min(*deadline))
    }
}

impl State {
    /// Why the room at `address` could not be reached at the last try, if it could not.
    pub(crate) fn trouble_at(&self, address: &RoomAddress) -> Option<&Trouble> {
        match self.online.room.as_ref().filter(|room| room.address == *address) {
            Some(room) => room.trouble.as_ref(),
            None => self.online.visits.failed.iter().find(|it| it.0 == *address).map(|it| &it.1),
        }
    }

    pub(super) fn visit_rooms(&mut self, is_wanted: impl Fn(&HeldSeat) -> bool) {
        let wanted = self.online.seats.held.iter().filter(|seat| is_wanted(seat));
        self.online.visits.waiting = wanted.map(|seat| seat.address.clone()).collect();
    }

    pub(super) fn end_visit_to(&mut self, address: &RoomAddress) {
        let online = &mut self.online;
        online.visits.waiting.retain(|waiting| waiting != address);
        online.visits.failed.retain(|(failed, _)| failed != address);
        if let Some((mut room, _)) = online.visits.current.take_if(|it| it.0.address == *address) {
            room.close(&mut online.wire);
        }
    }

    pub(super) fn receive_for_visit(&mut self, event: &NetworkEvent) {
        let online = &mut self.online;
        let Some((room, _)) = &mut online.visits.current else { return };
        let update = room.receive(&mut online.wire, &online.seats, event);
        room.update_seat(&mut online.seats, self.puzzles.today);
        if let Some(Update::Game(number, session)) = update {
            let address = room.address.clone();
            self.archive(&address, number, *session);
        }
    }

    /// A visit ends once its room has been heard and its finished games are in the library.
    pub(super) fn tend_visits(&mut self) {
        if let Some((room, _)) = &mut self.online.visits.current {
            room.tend(&mut self.online.wire);
        }
        if let Some((room, deadline)) = &self.online.visits.current {
            let is_done = room.view.is_some() && self.next_to_archive(room).is_none();
            if is_done || room.trouble.is_some() || *deadline <= self.online.now() {
                let address = room.address.clone();
                let trouble = room.trouble.clone();
                self.end_visit_to(&address);
                self.online.visits.failed.extend(trouble.map(|trouble| (address, trouble)));
            }
        }
        let online = &mut self.online;
        while online.visits.current.is_none()
            && let Some(address) = online.visits.waiting.pop()
        {
            if online.room.as_ref().is_none_or(|room| room.address != address) {
                let mut room = Room::at(address, self.seed);
                room.tend(&mut online.wire);
                online.visits.current = Some((room, online.wire.now + VISIT_PATIENCE));
            }
        }
    }
}
