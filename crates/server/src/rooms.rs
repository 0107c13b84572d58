//! All the rooms: opening one, finding the task of one that is in use, and deleting old ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cueframe_formats::online::stored::GameText;
use cueframe_formats::online::{CreatedRoom, NewRoom, Refusal, RoomId};
use cueframe_game_logic::Side;
use tokio::sync::mpsc;

use crate::room::{self, Command};
use crate::secrets::{self, Keys};
use crate::store::Change;
use crate::{Shared, lock};

/// A connection that finds this many commands before its own waits, and reads nothing meanwhile.
const MAILBOX: usize = 16;
const TIDY_EVERY: Duration = Duration::from_secs(60);
/// Old rooms are looked up this many at a time.
const EXPIRY_BATCH: u32 = 1000;

/// The rooms that are in memory.
#[derive(Default)]
pub(crate) struct Rooms(Mutex<HashMap<RoomId, mpsc::Sender<Command>>>);

impl Rooms {
    pub(crate) fn count(&self) -> usize {
        lock(&self.0).len()
    }

    /// Forgets the room, unless someone has just been given its mailbox. Returns whether it did.
    pub(crate) fn retire(&self, id: &RoomId) -> bool {
        let mut rooms = lock(&self.0);
        let is_unused = rooms.get(id).is_none_or(|mailbox| mailbox.strong_count() == 1);
        if is_unused {
            rooms.remove(id);
        }
        is_unused
    }

    fn has(&self, id: &RoomId) -> bool {
        lock(&self.0).contains_key(id)
    }
}

/// The mailbox of the room's task, which is started if there is none.
pub(crate) fn mailbox(shared: &Arc<Shared>, id: &RoomId) -> mpsc::Sender<Command> {
    let mut rooms = lock(&shared.rooms.0);
    if let Some(mailbox) = rooms.get(id).filter(|mailbox| !mailbox.is_closed()) {
        return mailbox.clone();
    }
    let (mailbox, commands) = mpsc::channel(MAILBOX);
    rooms.insert(id.clone(), mailbox.clone());
    let entry = Entry { shared: Arc::clone(shared), id: id.clone() };
    drop(rooms);
    tokio::spawn(async move {
        room::run(Arc::clone(&entry.shared), entry.id.clone(), commands).await;
        drop(entry);
    });
    mailbox
}

/// Removes a room whose task has ended, however it did. Another task may have its place already.
struct Entry {
    shared: Arc<Shared>,
    id: RoomId,
}

impl Drop for Entry {
    fn drop(&mut self) {
        let mut rooms = lock(&self.shared.rooms.0);
        if rooms.get(&self.id).is_some_and(mpsc::Sender::is_closed) {
            rooms.remove(&self.id);
        }
    }
}

/// Stores a new room. It comes into memory only when someone joins.
pub(crate) async fn open(
    shared: &Shared,
    NewRoom { options, name }: NewRoom,
) -> Result<CreatedRoom, Refusal> {
    let written = options.write();
    let rack = move || Ok(GameText::of(&room::new_match(&options, [name, None], Side::First)?)?);
    let game = shared.players.run(rack).await?;
    let room = secrets::new_room_id(shared.config.prefix.as_deref())
        .expect("the prefix was checked at the start");
    let seat = secrets::new_token();
    let invitation = secrets::new_token();
    let keys = Box::new(Keys::new(&seat, &invitation));
    shared.store.write(Change::Open { room: room.clone(), options: written, keys, game }).await?;
    shared.metrics.opened.inc();
    tracing::debug!(%room, "opened");
    Ok(CreatedRoom { room, watch: secrets::watching_token(&seat), seat, invitation })
}

/// Deletes expired rooms and forgets idle addresses, for as long as the server runs.
pub(crate) async fn tidy(shared: Arc<Shared>) {
    let expiry = shared.config.limits.expiry;
    loop {
        shared.quotas.tidy();
        let reader = Arc::clone(&shared);
        let old =
            shared.readers.run(move || Ok(reader.store.old_rooms(expiry, EXPIRY_BATCH)?)).await;
        let mut deleted = 0;
        for room in old.unwrap_or_default() {
            // One room goes in each commit, so that no play waits long behind them.
            if !shared.rooms.has(&room)
                && shared.store.write(Change::Expire(room, expiry)).await.is_ok()
            {
                shared.metrics.expired.inc();
                deleted += 1;
            }
        }
        if deleted > 0 {
            tracing::info!(rooms = deleted, "deleted expired rooms");
        }
        if deleted < EXPIRY_BATCH / 2 {
            tokio::time::sleep(TIDY_EVERY.min(expiry)).await;
        }
    }
}
