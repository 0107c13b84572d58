//! A game and its plays, each on its own, as the server stores and sends them.
//!
//! Both are pieces of a stored session: a game is a session's file with no plays, and a play is one
//! item of its `plays`. So a turn costs the same however long the game is.

use cueframe_game_logic::{PlayRecord, Session};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde_json::value::RawValue;

use super::OnlineError;
use crate::Problem;
use crate::json::parse_part;
use crate::session::{self, MAX_BYTES, Writer};

/// The text of a session without its plays.
#[derive(Clone, Debug)]
pub struct GameText(pub(super) Box<RawValue>);

/// The text of one play, with its motion and its verdict.
#[derive(Clone, Debug)]
pub struct PlayText(pub(super) Box<RawValue>);

impl GameText {
    /// All of `session` but its plays.
    pub fn of(session: &Session) -> Result<Self, Problem> {
        Self::new(&Writer::default().session(&without_plays(session))?)
    }

    /// Text that was stored, if it is JSON.
    pub fn new(text: &str) -> Result<Self, Problem> {
        parse_part(text).map(Self)
    }

    /// The text to store.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// The session, which has no plays.
    pub fn read(&self) -> Result<Session, Problem> {
        session::read::session(self.as_str().as_bytes())
    }
}

impl PlayText {
    /// The text of `played`.
    pub fn of(played: &PlayRecord) -> Self {
        Self(session::write::play(played))
    }

    /// How many bytes it takes in a message.
    pub fn size(&self) -> usize {
        self.0.get().len()
    }

    /// The bytes to store, which are compressed and have a checksum.
    pub fn pack(&self) -> Vec<u8> {
        compress_to_vec_zlib(self.0.get().as_bytes(), 1)
    }

    /// Reads what [`pack`](Self::pack) has made.
    pub fn unpack(bytes: &[u8]) -> Result<Self, Problem> {
        let bytes = decompress_to_vec_zlib_with_limit(bytes, MAX_BYTES).ok();
        let text = bytes.and_then(|it| String::from_utf8(it).ok()).ok_or(OnlineError::Damaged)?;
        Ok(Self(RawValue::from_string(text).map_err(|_| OnlineError::Damaged)?))
    }

    /// The play, which was made in `game`. Nothing is simulated.
    pub fn read(&self, game: &Session) -> Result<PlayRecord, Problem> {
        session::read::play(self.0.get(), game)
    }
}

/// The same session with its plays forgotten.
pub fn without_plays(session: &Session) -> Session {
    let position = session.position().clone();
    Session::resumed(session.seats(), session.seed(), Vec::new(), position, session.stroke())
        .with_fixture(session.fixture().clone())
}
