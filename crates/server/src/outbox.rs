//! The messages on their way to one client. There is a limit, so one that reads none costs little.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Bytes;

const MAX_MESSAGES: usize = 256;
/// A room's members share each message's bytes, so this is nearly a limit for the whole room.
const MAX_BYTES: usize = 4 << 20;
/// A client that is this many messages behind is spared those that the next would replace.
const BEHIND: usize = 8;

/// The room's end. Dropping it ends the connection, once the messages before have gone.
pub(crate) struct Outbox {
    sender: mpsc::Sender<(Bytes, Instant)>,
    bytes: Arc<AtomicUsize>,
}

/// The connection's end.
pub(crate) struct Outgoing {
    receiver: mpsc::Receiver<(Bytes, Instant)>,
    bytes: Arc<AtomicUsize>,
}

pub(crate) fn new() -> (Outbox, Outgoing) {
    let (sender, receiver) = mpsc::channel(MAX_MESSAGES);
    let bytes = Arc::new(AtomicUsize::new(0));
    (Outbox { sender, bytes: Arc::clone(&bytes) }, Outgoing { receiver, bytes })
}

impl Outbox {
    /// Returns whether there was room. If not, the client has missed a message and must be dropped.
    #[must_use]
    pub(crate) fn send(&self, text: Bytes) -> bool {
        let waiting = self.bytes.fetch_add(text.len(), Ordering::Relaxed);
        waiting + text.len() <= MAX_BYTES && self.sender.try_send((text, Instant::now())).is_ok()
    }

    pub(crate) fn is_behind(&self) -> bool {
        MAX_MESSAGES - self.sender.capacity() >= BEHIND
    }
}

impl Outgoing {
    /// The next message, and when it was queued.
    pub(crate) async fn next(&mut self) -> Option<(Bytes, Instant)> {
        let (text, since) = self.receiver.recv().await?;
        self.bytes.fetch_sub(text.len(), Ordering::Relaxed);
        Some((text, since))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unread_outbox_takes_only_so_many_messages_and_bytes() {
        for (size, taken) in [(10, 256), (1 << 20, 4)] {
            let (outbox, _unread) = new();
            let text = Bytes::from(vec![0; size]);
            assert_eq!((0..1000).take_while(|_| outbox.send(text.clone())).count(), taken);
        }
    }
}
