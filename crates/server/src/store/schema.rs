//! The tables, and the steps that bring an older database up to them.

use rusqlite::Connection;
use rusqlite_migration::{Error, M, MigrationDefinitionError, Migrations};

use super::StoreError;

/// SQLite's `user_version` counts how many of these have run. A released step never changes: add
/// another, and a sample of the version before it to the tests.
const STEPS: &[M] = &[M::up(
    "CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        -- When a player last played or joined, in seconds since 1970.
        touched INTEGER NOT NULL,
        plays INTEGER NOT NULL,
        game INTEGER NOT NULL,
        game_bytes INTEGER NOT NULL,
        room_bytes INTEGER NOT NULL,
        opener INTEGER NOT NULL,
        is_clock_armed INTEGER NOT NULL,
        first_timeouts INTEGER NOT NULL,
        second_timeouts INTEGER NOT NULL,
        proposal TEXT,
        proposer INTEGER,
        -- The SHA-256 of each token.
        invitation BLOB NOT NULL,
        first_seat BLOB NOT NULL,
        first_watch BLOB NOT NULL,
        second_seat BLOB,
        second_watch BLOB,
        options TEXT NOT NULL
    ) STRICT;
    CREATE INDEX rooms_by_age ON rooms (touched);

    CREATE TABLE games (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        number INTEGER NOT NULL,
        -- The room's count of plays when `session` was written. A later play has the position.
        as_of INTEGER NOT NULL,
        -- A stored session without its plays.
        session TEXT NOT NULL,
        UNIQUE (room, number)
    ) STRICT;

    CREATE TABLE plays (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        -- One of the session's plays, compressed by zlib.
        record BLOB NOT NULL,
        UNIQUE (room, game, number)
    ) STRICT;",
)];

pub(super) fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    Migrations::from_slice(STEPS).to_latest(connection).map_err(|error| {
        if matches!(
            error,
            Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead)
        ) {
            StoreError::Newer
        } else {
            StoreError::Migration(Box::new(error))
        }
    })
}
