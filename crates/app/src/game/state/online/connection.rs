//! One socket to a room, which is opened again whenever it closes or falls silent.
//!
//! Times are in seconds of the window's clock. That runs on while no frame is drawn, so silence
//! counts against a socket only from when something was asked of it.

use crate::game::{ConnectionId, NetworkRequest};

/// A socket that has been quiet for this long is asked for a sign of life.
const QUIET: f64 = 10.0;
/// It is given up if the sign takes longer than this.
const PONG_PATIENCE: f64 = 6.0;
/// Opening, or an answer with a whole game in it, may take this long at the first try. Each
/// failure adds as much again, so that a long game gets through a slow line in the end.
const PATIENCE: f64 = 12.0;
/// The wait before trying again doubles from the first of these to the second.
const BACK_OFF: [f64; 2] = [0.5, 15.0];

/// Numbers the connections, and collects what the shell is to do with them.
#[derive(Default)]
pub(super) struct Wire {
    /// The time of the present step.
    pub(super) now: f64,
    pub(super) requests: Vec<NetworkRequest>,
    count: u32,
}

impl Wire {
    pub(super) fn next_id(&mut self) -> ConnectionId {
        self.count += 1;
        ConnectionId(self.count)
    }
}

pub(super) struct Connection {
    url: String,
    socket: Option<ConnectionId>,
    /// Whether the room has let the present socket in.
    is_joined: bool,
    /// Whether the socket is given up at `due`. Otherwise it is then opened, or asked for a sign.
    is_awaited: bool,
    due: f64,
    /// How many sockets have failed since one was let in.
    failures: u32,
    /// From 0 to 1. It spreads the players of a restarted server over time.
    spread: f64,
}

impl Connection {
    /// It opens at its next [`tend`](Self::tend).
    pub(super) fn to(url: String, spread: f64) -> Self {
        let due = f64::NEG_INFINITY;
        Self { url, socket: None, is_joined: false, is_awaited: false, due, failures: 0, spread }
    }

    pub(super) fn has(&self, id: ConnectionId) -> bool {
        self.socket == Some(id)
    }

    pub(super) fn is_joined(&self) -> bool {
        self.is_joined
    }

    pub(super) fn failures(&self) -> u32 {
        self.failures
    }

    /// When it next needs tending.
    pub(super) fn due(&self) -> f64 {
        self.due
    }

    /// Does whatever is due. `ping` makes the message that asks for a sign of life.
    pub(super) fn tend(&mut self, wire: &mut Wire, ping: impl FnOnce() -> String) {
        if wire.now < self.due {
            return;
        }
        match self.socket {
            None => {
                let id = wire.next_id();
                self.socket = Some(id);
                wire.requests.push(NetworkRequest::Open(id, self.url.clone()));
                self.await_answer(wire);
            }
            Some(_) if self.is_awaited => self.fail(wire),
            Some(_) => {
                self.send(wire, ping());
                self.is_awaited = true;
                self.due = wire.now + PONG_PATIENCE;
            }
        }
    }

    pub(super) fn send(&self, wire: &mut Wire, text: String) {
        wire.requests.extend(self.socket.map(|id| NetworkRequest::Send(id, text)));
    }

    /// Sends a message whose answer may be long.
    pub(super) fn ask(&mut self, wire: &mut Wire, text: String) {
        self.send(wire, text);
        self.await_answer(wire);
    }

    /// Something has come, so the socket is alive.
    pub(super) fn note_heard(&mut self, wire: &Wire) {
        if self.is_joined {
            self.is_awaited = false;
            self.due = wire.now + QUIET;
        }
    }

    pub(super) fn note_joined(&mut self, wire: &Wire) {
        self.is_joined = true;
        self.failures = 0;
        self.note_heard(wire);
    }

    /// Has the next tending try again at once, or make sure that the socket is still alive.
    pub(super) fn hurry(&mut self, wire: &mut Wire) {
        // A socket that was being opened on the network before may never hear of the change.
        if !self.is_joined && self.failures > 0 {
            self.close(wire);
        }
        if !self.is_awaited {
            self.due = wire.now;
        }
    }

    /// Gives the socket up, and waits before opening another.
    pub(super) fn fail(&mut self, wire: &mut Wire) {
        self.close(wire);
        let [first, longest] = BACK_OFF;
        let wait = (first * f64::from(1 << self.failures.min(16))).min(longest);
        self.due = wire.now + wait * (1.0 - 0.5 * self.spread);
        self.failures += 1;
    }

    pub(super) fn close(&mut self, wire: &mut Wire) {
        wire.requests.extend(self.socket.take().map(NetworkRequest::Close));
        self.is_joined = false;
        self.is_awaited = false;
    }

    fn await_answer(&mut self, wire: &Wire) {
        self.is_awaited = true;
        self.due = wire.now + PATIENCE * f64::from(1 + self.failures.min(4));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tends at each due time up to `until`, and returns when sockets were opened.
    fn openings(connection: &mut Connection, until: f64, is_refused: bool) -> Vec<f64> {
        let mut wire = Wire::default();
        let mut times = Vec::new();
        while connection.due() <= until {
            wire.now = connection.due().max(0.0);
            connection.tend(&mut wire, String::new);
            if matches!(wire.requests.pop(), Some(NetworkRequest::Open(..))) {
                times.push(wire.now);
                if is_refused {
                    connection.fail(&mut wire);
                }
            }
        }
        times
    }

    #[test]
    fn the_wait_between_tries_doubles_up_to_a_limit() {
        let times = openings(&mut Connection::to(String::new(), 0.0), 50.0, true);
        assert_eq!(times, [0.0, 0.5, 1.5, 3.5, 7.5, 15.5, 30.5, 45.5]);
    }

    #[test]
    fn a_socket_that_falls_silent_is_asked_for_a_sign_and_then_replaced() {
        let mut connection = Connection::to(String::new(), 0.0);
        assert_eq!(openings(&mut connection, 0.0, false), [0.0]);
        connection.note_joined(&Wire::default());
        assert_eq!(openings(&mut connection, 20.0, false), [QUIET + PONG_PATIENCE + BACK_OFF[0]]);
    }

    #[test]
    fn time_without_frames_is_not_held_against_a_socket() {
        let mut connection = Connection::to(String::new(), 0.0);
        let mut wire = Wire::default();
        connection.tend(&mut wire, String::new);
        connection.note_joined(&wire);
        wire.now = 3600.0;
        connection.tend(&mut wire, String::new);
        assert!(connection.is_joined());
        assert!(matches!(wire.requests[..], [_, NetworkRequest::Send(..)]));
    }
}
