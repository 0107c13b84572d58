//! What the game asks of the network and what comes back, as data.
//!
//! A shell only carries text. It never retries or times a connection out once that is open, since
//! the game does both.

use std::fmt;

/// Tells one socket or one post from every other in a run of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u32);

/// Something for a shell to do on the network.
pub enum NetworkRequest {
    /// Opens a WebSocket to this URL. It answers with [`NetworkEvent::Opened`] if it can, and in
    /// any case ends with [`NetworkEvent::Closed`].
    Open(ConnectionId, String),
    /// Sends a text message on a socket that has opened.
    Send(ConnectionId, String),
    /// Closes a socket. Whatever still comes from it is ignored.
    Close(ConnectionId),
    /// Posts JSON, and answers with [`NetworkEvent::Answered`] or [`NetworkEvent::Closed`].
    Post {
        /// What the answer is to carry.
        id: ConnectionId,
        /// Where to post.
        url: String,
        /// The JSON.
        body: String,
    },
}

/// What has happened on the network.
pub enum NetworkEvent {
    /// A socket can now carry messages.
    Opened(ConnectionId),
    /// A text message has come.
    Received(ConnectionId, String),
    /// A socket has closed or could not be opened, or a post got no answer.
    Closed(ConnectionId),
    /// The server's certificate is not one that the system trusts. It takes the place of `Closed`.
    Untrusted(ConnectionId),
    /// A post was answered with this HTTP status and this body.
    Answered(ConnectionId, u16, String),
    /// The device has woken or has a network again, so a connection may be dead or worth a new try.
    Woke,
}

/// Messages hold the tokens of seats, so only the kind of an event may reach a log.
impl fmt::Debug for NetworkEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("NetworkEvent").field(&std::mem::discriminant(self)).finish()
    }
}

/// The same holds for a request.
impl fmt::Debug for NetworkRequest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("NetworkRequest").field(&std::mem::discriminant(self)).finish()
    }
}
