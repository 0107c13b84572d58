//! The messages and links of online play, which the game, the server and bots share.
//!
//! A client posts a [`NewRoom`], reads the [`CreatedRoom`], and then writes [`Request`]s to the
//! room's WebSocket. The server answers with the [`notices`], and a [`Follower`] turns those into
//! sessions that hold the server's own motion and verdicts. `docs/protocol.md` is the reference.

mod follower;
mod ids;
mod link;
pub mod notices;
mod options;
mod refusal;
mod request;
mod status;
pub mod stored;

use serde::Serialize;

pub use self::follower::{Follower, Played, RoomView, Update};
pub use self::ids::{RoomId, Token};
pub use self::link::{LinkKind, RoomLink, ServerAddress};
pub use self::options::{CreatedRoom, NewRoom, RoomOptions};
pub use self::refusal::{ErrorCode, OnlineError, Refusal};
pub use self::request::{Proposal, Remark, Request, SentAction};
pub use self::status::{Presence, Status};

/// The version of the protocol. It is raised when a client of the one before would be misled.
pub const VERSION: u32 = 1;
/// The oldest version that the server still speaks.
pub const OLDEST_VERSION: u32 = 1;
/// The most bytes in a message from a client.
pub const MAX_REQUEST_BYTES: usize = 4 << 10;
/// The most bytes in the body of `POST /rooms`.
pub const MAX_NEW_ROOM_BYTES: usize = 16 << 10;

fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only text for keys")
}

/// Declares an enum whose variants have names in messages.
macro_rules! words {
    ($(#[$meta:meta])* $enum:ident { $($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl $enum {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The name in messages, which never changes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The variant with exactly this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.name() == name)
            }
        }
    };
}
use words;
