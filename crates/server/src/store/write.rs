//! The one thread that writes. Whatever queues up during a commit goes into the next together, so
//! many rooms share each wait for the disk.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cueframe_formats::online::RoomId;
use cueframe_formats::online::stored::GameText;
use cueframe_game_logic::Side;
use prometheus_client::metrics::histogram::Histogram;
use rusqlite::{Connection, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::{Progress, time_before};
use crate::secrets::{Keys, SeatKeys};

/// The most changes in one commit.
const MAX_BATCH: usize = 512;

/// What is stored whole or not at all.
pub(crate) enum Change {
    /// Makes a room with these options, as text, and this first game.
    Open { room: RoomId, options: String, keys: Box<Keys>, game: GameText },
    /// Moves a room on.
    Advance { room: RoomId, progress: Progress, edits: Vec<Edit> },
    /// Notes a player's visit, which puts off the room's expiry.
    Touch(RoomId),
    /// Deletes a room, if it is still so old.
    Expire(RoomId, Duration),
    /// Writes something of no consequence, to learn whether the disk takes it.
    Probe,
}

/// A change to a room's present game or its seats.
pub(crate) enum Edit {
    /// Adds the play with this number, packed.
    AddPlay(u32, Vec<u8>),
    RemovePlay(u32),
    SetGame(GameText),
    SeatGuest(SeatKeys),
}

/// A change, and where to say whether it was stored.
type Job = (Change, oneshot::Sender<bool>);

pub(super) struct Writer {
    /// Each room waits for its change before it makes another, which bounds this queue.
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
    is_failing: Arc<AtomicBool>,
}

impl Writer {
    pub(super) fn start(connection: Connection, commits: Histogram) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let is_failing = Arc::new(AtomicBool::new(false));
        let mut disk = Disk { connection, commits, is_failing: Arc::clone(&is_failing) };
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || {
            while let Ok(first) = jobs.recv() {
                disk.store(std::iter::once(first).chain(jobs.try_iter()).take(MAX_BATCH).collect());
            }
        })?;
        Ok(Self { running: Some((queue, thread)), is_failing })
    }

    pub(super) fn queue(&self, change: Change) -> oneshot::Receiver<bool> {
        let (done, answer) = oneshot::channel();
        if let Some((queue, _)) = &self.running {
            _ = queue.send((change, done));
        }
        answer
    }

    pub(super) fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.running.take() {
            drop(queue);
            _ = thread.join();
        }
    }
}

struct Disk {
    connection: Connection,
    commits: Histogram,
    is_failing: Arc<AtomicBool>,
}

impl Disk {
    fn store(&mut self, jobs: Vec<Job>) {
        let are_all_stored = jobs.len() > 1 && self.commit(jobs.iter().map(|job| &job.0));
        for (change, done) in jobs {
            // One change that cannot be stored must not take the others with it.
            _ = done.send(are_all_stored || self.commit([&change]));
        }
    }

    fn commit<'a>(&mut self, changes: impl IntoIterator<Item = &'a Change>) -> bool {
        let start = Instant::now();
        let rows_before = self.connection.total_changes();
        let outcome = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .and_then(|transaction| {
                changes.into_iter().try_for_each(|change| change.apply(&transaction))?;
                transaction.commit()
            });
        self.commits.observe(start.elapsed().as_secs_f64());
        match &outcome {
            Err(error) if !self.is_failing.swap(true, Ordering::Relaxed) => {
                tracing::error!(%error, "cannot write, so plays are refused");
            }
            Ok(())
                if self.connection.total_changes() > rows_before
                    && self.is_failing.swap(false, Ordering::Relaxed) =>
            {
                tracing::info!("writing works again");
            }
            Ok(()) | Err(_) => {}
        }
        outcome.is_ok()
    }
}

impl Change {
    fn apply(&self, database: &Connection) -> rusqlite::Result<()> {
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
            database.prepare_cached(sql)?.execute(values)
        };
        let now = time_before(Duration::ZERO);
        match self {
            Self::Open { room, options, keys, game } => {
                let first = keys.seats[Side::First.index()];
                run(
                    "INSERT INTO rooms VALUES (?, ?, 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, ?, ?, ?, NULL, NULL, ?)",
                    params![room.as_str(), now, keys.invitation, first.map(|it| it.seat), first.map(|it| it.watch), options],
                )?;
                run("INSERT INTO games VALUES (?, 0, 0, ?)", params![room.as_str(), game.as_str()])?;
            }
            Self::Advance { room, progress, edits } => {
                let rooms = run(
                    "UPDATE rooms SET touched = ?, plays = ?, game = ?, game_bytes = ?, room_bytes = ?,
                        opener = ?, is_clock_armed = ?, first_timeouts = ?, second_timeouts = ?,
                        proposal = ?, proposer = ? WHERE id = ?",
                    params![
                        now,
                        progress.plays,
                        progress.game,
                        progress.game_bytes,
                        progress.room_bytes,
                        progress.opener == Side::Second,
                        progress.is_clock_armed,
                        progress.timeouts[0],
                        progress.timeouts[1],
                        progress.proposal.map(|(what, _)| what.name()),
                        progress.proposal.map(|(_, side)| side == Side::Second),
                        room.as_str(),
                    ],
                )?;
                if rooms != 1 {
                    return Err(rusqlite::Error::StatementChangedRows(rooms));
                }
                let room = room.as_str();
                for edit in edits {
                    match edit {
                        Edit::AddPlay(number, record) => run(
                            "INSERT INTO plays VALUES (?, ?, ?, ?)",
                            params![room, progress.game, number, record],
                        ),
                        Edit::RemovePlay(number) => run(
                            "DELETE FROM plays WHERE room = ? AND game = ? AND number = ?",
                            params![room, progress.game, number],
                        ),
                        Edit::SetGame(text) => run(
                            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)",
                            params![room, progress.game, progress.plays, text.as_str()],
                        ),
                        Edit::SeatGuest(keys) => run(
                            "UPDATE rooms SET second_seat = ?, second_watch = ? WHERE id = ?",
                            params![keys.seat, keys.watch, room],
                        ),
                    }?;
                }
            }
            Self::Touch(room) => {
                run("UPDATE rooms SET touched = ? WHERE id = ?", params![now, room.as_str()])?;
            }
            Self::Expire(room, age) => {
                run("DELETE FROM rooms WHERE id = ? AND touched < ?", params![room.as_str(), time_before(*age)])?;
            }
            // The row is as large as a play, since a nearly full disk may still take a smaller one.
            Self::Probe => database.execute_batch(
                "INSERT INTO rooms VALUES ('', 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, x'', x'', x'',
                    NULL, NULL, hex(zeroblob(16384)));
                 DELETE FROM rooms WHERE id = '';",
            )?,
        }
        Ok(())
    }
}
