//! Reads rooms back. All of this blocks, so it runs on a worker.

use std::sync::Arc;
use std::time::Duration;

use cueframe_formats::online::stored::{GameText, PlayText};
use cueframe_formats::online::{Proposal, RoomId, RoomOptions};
use cueframe_game_logic::{PlayRecord, Session, Side};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Progress, Store, StoreError, time_before};
use crate::lock;
use crate::secrets::{Hash, Keys, SeatKeys};

/// A page of plays ends with the one that brings it to this many bytes on disk.
const PAGE_BYTES: usize = 96 << 10;

/// A room as the store has it.
pub(crate) struct SavedRoom {
    pub(crate) options: RoomOptions,
    pub(crate) keys: Keys,
    pub(crate) progress: Progress,
    /// The present game, with no play but its latest.
    pub(crate) session: Session,
    /// The numbers of its plays.
    pub(crate) history: Vec<u32>,
}

impl Store {
    /// The room, unless there is none or it is older than `expiry`.
    pub(crate) fn room(
        &self,
        room: &RoomId,
        expiry: Duration,
    ) -> Result<Option<SavedRoom>, StoreError> {
        let database = lock(&self.reader);
        let found = database
            .prepare_cached("SELECT * FROM rooms WHERE id = ? AND touched >= ?")?
            .query_row(params![room.as_str(), time_before(expiry)], |row| {
                Ok((row.get::<_, String>("options")?, keys_in(row)?, progress_in(row)?))
            });
        let Some((options, keys, progress)) = found.optional()? else { return Ok(None) };
        let (as_of, text, history) = game(&database, room, progress.game)?;
        drop(database);

        let stored = GameText::new(&text)?.read()?;
        let mut position = stored.position().clone();
        let mut stroke = stored.stroke();
        let mut plays = Vec::new();
        if let Some(&number) = history.last() {
            let latest = self.play(room, progress.game, number, &stored)?;
            if number >= as_of {
                position = latest.next_in_game();
                stroke = None;
            }
            plays.push(Arc::new(latest));
        }
        let session = Session::resumed(stored.seats(), stored.seed(), plays, position, stroke)
            .with_fixture(stored.fixture().clone());
        Ok(Some(SavedRoom {
            options: RoomOptions::read(&options)?,
            keys,
            progress,
            session,
            history,
        }))
    }

    /// A game that another has followed, and the numbers of its plays.
    pub(crate) fn earlier_game(
        &self,
        room: &RoomId,
        number: u32,
    ) -> Result<Option<(GameText, Vec<u32>)>, StoreError> {
        let database = lock(&self.reader);
        let is_earlier = database
            .prepare_cached("SELECT 1 FROM rooms WHERE id = ? AND game > ?")?
            .exists(params![room.as_str(), number])?;
        if !is_earlier {
            return Ok(None);
        }
        let (_, text, history) = game(&database, room, number)?;
        Ok(Some((GameText::new(&text)?, history)))
    }

    /// One play of the game with the number `game`, which is `session`.
    pub(crate) fn play(
        &self,
        room: &RoomId,
        game: u32,
        number: u32,
        session: &Session,
    ) -> Result<PlayRecord, StoreError> {
        let packed: Vec<u8> = lock(&self.reader)
            .prepare_cached("SELECT record FROM plays WHERE room = ? AND game = ? AND number = ?")?
            .query_row(params![room.as_str(), game, number], |row| row.get(0))?;
        Ok(PlayText::unpack(&packed)?.read(session)?)
    }

    /// Some of a game's plays, from the one with the number `from`.
    pub(crate) fn page(
        &self,
        room: &RoomId,
        game: u32,
        from: u32,
    ) -> Result<Vec<(u32, PlayText)>, StoreError> {
        let mut page: Vec<(u32, Vec<u8>)> = Vec::new();
        {
            let database = lock(&self.reader);
            let mut query = database.prepare_cached(
                "SELECT number, record FROM plays WHERE room = ? AND game = ? AND number >= ? ORDER BY number",
            )?;
            let mut rows = query.query(params![room.as_str(), game, from])?;
            let mut bytes = 0;
            while bytes < PAGE_BYTES
                && let Some(row) = rows.next()?
            {
                let packed: Vec<u8> = row.get(1)?;
                bytes += packed.len();
                page.push((row.get(0)?, packed));
            }
        }
        page.into_iter().map(|(number, packed)| Ok((number, PlayText::unpack(&packed)?))).collect()
    }

    /// Up to `most` of the rooms that no player has visited for `expiry`, oldest first.
    pub(crate) fn old_rooms(&self, expiry: Duration, most: u32) -> Result<Vec<RoomId>, StoreError> {
        let database = lock(&self.reader);
        let mut query = database
            .prepare_cached("SELECT id FROM rooms WHERE touched < ? ORDER BY touched LIMIT ?")?;
        let ids =
            query.query_map(params![time_before(expiry), most], |row| row.get::<_, String>(0))?;
        Ok(ids.collect::<Result<Vec<_>, _>>()?.iter().filter_map(|id| RoomId::new(id)).collect())
    }
}

/// A game's `as_of`, its text, and the numbers of its plays.
fn game(
    database: &Connection,
    room: &RoomId,
    number: u32,
) -> rusqlite::Result<(u32, String, Vec<u32>)> {
    let key = params![room.as_str(), number];
    let (as_of, text) = database
        .prepare_cached("SELECT as_of, session FROM games WHERE room = ? AND number = ?")?
        .query_row(key, |row| Ok((row.get(0)?, row.get(1)?)))?;
    let mut query = database
        .prepare_cached("SELECT number FROM plays WHERE room = ? AND game = ? ORDER BY number")?;
    let history = query.query_map(key, |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok((as_of, text, history))
}

fn keys_in(row: &Row) -> rusqlite::Result<Keys> {
    let seat = |seat, watch| -> rusqlite::Result<_> {
        let hashes =
            row.get::<&str, Option<Hash>>(seat)?.zip(row.get::<&str, Option<Hash>>(watch)?);
        Ok(hashes.map(|(seat, watch)| SeatKeys { seat, watch }))
    };
    let seats = [seat("first_seat", "first_watch")?, seat("second_seat", "second_watch")?];
    Ok(Keys { invitation: row.get("invitation")?, seats })
}

fn progress_in(row: &Row) -> rusqlite::Result<Progress> {
    let side = |is_second: bool| Side::BOTH[usize::from(is_second)];
    let proposal =
        row.get::<_, Option<String>>("proposal")?.as_deref().and_then(Proposal::from_name);
    Ok(Progress {
        plays: row.get("plays")?,
        game: row.get("game")?,
        game_bytes: row.get("game_bytes")?,
        room_bytes: row.get("room_bytes")?,
        opener: side(row.get("opener")?),
        is_clock_armed: row.get("is_clock_armed")?,
        timeouts: [row.get("first_timeouts")?, row.get("second_timeouts")?],
        proposal: proposal.zip(row.get::<_, Option<bool>>("proposer")?.map(side)),
    })
}
