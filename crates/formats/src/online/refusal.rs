//! Why the server says no: a code for programs, and an English sentence for their authors.

use serde::{Deserialize, Serialize};

use super::{to_text, words};
use crate::cause::causes;
use crate::json::{Object, parse_part};
use crate::problem::{Problem, printable};

words! {
    /// The kind of a [`Refusal`], by which the game finds its own words for it.
    ErrorCode {
        /// The message is not one of the protocol's, or a field is wrong.
        BadMessage = "bad-message",
        /// The message is over the limit of its size.
        TooLarge = "too-large",
        /// The client has sent too many messages of late.
        TooFast = "too-fast",
        /// The client must be updated.
        TooOld = "too-old",
        /// The client's protocol is newer than the server's.
        TooNew = "too-new",
        /// The server does not allow the page that the request came from.
        Origin = "origin",
        /// There is no such room, or it has expired.
        NoRoom = "no-room",
        /// The token is none of this room's.
        BadToken = "bad-token",
        /// Someone else has taken the seat with this invitation.
        InvitationUsed = "invitation-used",
        /// The first message was not `join`, or none came in time.
        NotJoined = "not-joined",
        /// A watcher asked for what only a player may.
        Watching = "watching",
        /// The room has moved on from the `play` or `game` that the message names.
        Stale = "stale",
        /// The other side is to act.
        OutOfTurn = "out-of-turn",
        /// The referee does not allow the action.
        Illegal = "illegal",
        /// There is nothing to take back, answer, go on to or play again.
        NotNow = "not-now",
        /// The table is outside what the server plays on, or has no room for the game.
        BadTable = "bad-table",
        /// The shot is over the limit of its work. Another stroke may be played.
        TooCostly = "too-costly",
        /// The game or the room holds all the plays that it may. It can still be conceded.
        TooLong = "too-long",
        /// The room has all the watchers that it may.
        TooManyWatchers = "too-many-watchers",
        /// This address has opened too many rooms of late.
        TooManyRooms = "too-many-rooms",
        /// This address has too many connections open.
        TooManyConnections = "too-many-connections",
        /// The server cannot take more just now.
        Busy = "busy",
        /// The server could not store the change, so nothing has changed.
        Storage = "storage",
        /// Newer connections to the same seat have pushed this one out.
        Replaced = "replaced",
        /// The server is stopping, and the room will resume when it is back.
        Stopping = "stopping",
        /// The code is of a later release, or the answer is not the server's.
        Unknown = "unknown",
    }
}

/// The message `error`, which is also the body of a refused HTTP request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// What kind it is.
    pub code: ErrorCode,
    /// The cause in English.
    pub message: String,
    /// The `op` of the request that was refused, if that is known.
    pub op: Option<String>,
}

causes! {
    /// What is wrong with a message that is good JSON.
    pub enum OnlineError {
        NotAToken = "online-not-a-token": "a token is 22 to 64 letters, digits, `-` and `_`",
        NotARoom = "online-not-a-room": "a room's id is up to 40 small letters, digits and `-`",
        Clock { least: u32, most: u32 } = "online-clock": "a shot clock has from {least} to {most} seconds",
        NotInOp { op: &'static str } = "online-not-in-op": "`{op}` does not take this field",
        OutOfStep = "online-out-of-step": "the message does not follow from those before it",
        Damaged = "online-damaged": "the stored play is damaged",
    }
}

#[derive(Serialize, Deserialize)]
struct RefusalJson {
    r#type: String,
    code: String,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    op: Option<String>,
}

impl ErrorCode {
    /// Whether a client should stop connecting to the room, as trying again would not help.
    pub fn is_final(self) -> bool {
        use ErrorCode::{BadToken, InvitationUsed, NoRoom, Origin, Replaced, TooNew, TooOld};
        [TooOld, TooNew, Origin, NoRoom, BadToken, InvitationUsed, Replaced].contains(&self)
    }
}

impl Refusal {
    /// A refusal of no request in particular.
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), op: None }
    }

    /// The refusal of a message that has more than `limit` bytes.
    pub fn too_large(limit: usize) -> Self {
        Self::new(ErrorCode::TooLarge, format!("a message has at most {limit} bytes"))
    }

    /// The same refusal, of a request with this `op`.
    #[must_use]
    pub fn of(self, op: &str) -> Self {
        Self { op: Some(op.to_owned()), ..self }
    }

    /// The message as text.
    pub fn write(&self) -> String {
        let Self { code, message, op } = self.clone();
        to_text(&RefusalJson {
            r#type: "error".into(),
            code: code.name().into(),
            error: message,
            op,
        })
    }

    /// Reads the message, or the body of a refused HTTP request.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let Object(RefusalJson { code, error, op, .. }) = parse_part(text)?;
        let code = ErrorCode::from_name(&code).unwrap_or(ErrorCode::Unknown);
        Ok(Self { code, message: printable(&error), op })
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::new(ErrorCode::BadMessage, problem)
    }
}
