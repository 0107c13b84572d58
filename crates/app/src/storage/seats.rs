//! The player's seats in online rooms, which every copy of the game shares.
//!
//! A save adds only what this copy has changed to what the file holds now, so that one tab never
//! loses the seat that another has taken.

use cueframe_formats::session::seats::{self, HeldSeat, Seats};

use super::autosave::Siblings;
use super::{StorageError, Store};

impl Store {
    pub(super) fn load_seats(&mut self, errors: &mut Vec<StorageError>) -> Seats {
        let loaded = self.seats_file().map(|it| it.load(errors, |_, it| seats::read(&it)));
        self.seats = loaded.into_iter().flatten().next().unwrap_or_default();
        self.seats.clone()
    }

    pub(super) fn save_seats(&mut self, new: &Seats) -> Result<(), StorageError> {
        let Some(file) = self.seats_file() else { return Ok(()) };
        file.update_privately(seats::read, |stored| match stored {
            Some(stored) => seats::write(&merged(stored, &self.seats, new)),
            None => seats::write(new),
        })?;
        self.seats = new.clone();
        Ok(())
    }

    fn seats_file(&self) -> Option<Siblings<'_>> {
        let folder = &self.folders.as_ref()?.data;
        Some(Siblings { files: &*self.files, folder, stem: "seats" })
    }
}

/// The stored seats, with whatever differs between `old` and `new` taken from `new`.
fn merged(mut stored: Seats, old: &Seats, new: &Seats) -> Seats {
    for given_up in old.held.iter().filter(|seat| new.get(&seat.address).is_none()) {
        // Another copy may have taken the seat that this one was refused.
        if stored.get(&given_up.address).is_some_and(|seat| seat.token == given_up.token) {
            stored.remove(&given_up.address);
        }
    }
    for seat in new.held.iter().filter(|seat| old.get(&seat.address) != Some(seat)) {
        match stored.get(&seat.address) {
            Some(other) if other.token != seat.token && has_more_right(other, seat) => {}
            other => {
                let archived = other.map_or(0, |other| other.archived).max(seat.archived);
                stored.put(HeldSeat { archived, ..seat.clone() });
            }
        }
    }
    if new.server != old.server {
        stored.server = new.server.clone();
    }
    if new.name != old.name {
        stored.name = new.name.clone();
    }
    if new.at_table != old.at_table {
        stored.at_table = new.at_table.clone();
    }
    stored
}

/// Of two tokens for one room, a player's comes before a watcher's or one that is yet to be tried.
fn has_more_right(first: &HeldSeat, second: &HeldSeat) -> bool {
    let plays = |seat: &HeldSeat| !seat.is_watching && seat.standing != seats::Standing::Invited;
    plays(first) && !plays(second)
}
