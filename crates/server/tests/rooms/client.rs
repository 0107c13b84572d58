//! A client that follows a room as the game does.

use std::net::TcpStream;

use cueframe_formats::online::{
    ErrorCode, Follower, Played, Proposal, Request, RoomView, SentAction, Status, Update,
};
use cueframe_formats::session::Writer;
use cueframe_game_logic::{Action, Play, Session};
use cueframe_physics::Stroke;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::host::Host;

pub(crate) struct Client {
    pub(crate) socket: WebSocket<TcpStream>,
    pub(crate) follower: Follower,
    /// Every message that has come.
    pub(crate) heard: Vec<String>,
}

impl Client {
    pub(crate) fn connect(host: &Host, room: &str, headers: &[(&'static str, &str)]) -> Self {
        Self::try_connect(host, room, headers).unwrap()
    }

    pub(crate) fn try_connect(
        host: &Host,
        room: &str,
        headers: &[(&'static str, &str)],
    ) -> Option<Self> {
        let mut request =
            format!("ws://{}/rooms/{room}", host.address()).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().append(*name, value.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, host.connect()).ok()?;
        Some(Self { socket, follower: Follower::default(), heard: Vec::new() })
    }

    /// `fields` are those of the message `join`.
    pub(crate) fn join(mut self, mut fields: Value) -> Result<Self, ErrorCode> {
        fields["op"] = json!("join");
        self.send_text(&fields.to_string());
        match self.next() {
            Some(Update::State(_)) => Ok(self),
            Some(Update::Refused(refusal)) => Err(refusal.code),
            other => panic!("{other:?}"),
        }
    }

    pub(crate) fn room(&self) -> RoomView {
        self.follower.room().unwrap()
    }

    pub(crate) fn send(&mut self, request: &Request) {
        self.send_text(&request.write());
    }

    /// If the server has closed the socket, the next read tells why.
    pub(crate) fn send_text(&mut self, text: &str) {
        _ = self.socket.send(Message::text(text));
    }

    /// The next update, or `None` once the server has closed the socket.
    pub(crate) fn next(&mut self) -> Option<Update> {
        loop {
            while let Some(request) = self.follower.next_request() {
                self.send(&request);
            }
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard.push(text.to_string());
                    if let Some(update) = self.follower.receive(&text).unwrap() {
                        return Some(update);
                    }
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    panic!("the server is silent")
                }
                Err(_) => return None,
            }
        }
    }

    /// The next update that is not a status.
    pub(crate) fn news(&mut self) -> Update {
        std::iter::from_fn(|| self.next())
            .find(|it| !matches!(it, Update::Status(_)))
            .expect("closed")
    }

    pub(crate) fn played(&mut self) -> Played {
        let update = self.news();
        let Update::Played(played) = update else { panic!("{update:?}") };
        *played
    }

    pub(crate) fn state(&mut self) -> RoomView {
        let update = self.news();
        let Update::State(room) = update else { panic!("{update:?}") };
        *room
    }

    pub(crate) fn refused(&mut self) -> ErrorCode {
        let update = self.news();
        let Update::Refused(refusal) = update else { panic!("{update:?}") };
        refusal.code
    }

    /// Waits until the room's status is as `wanted`.
    pub(crate) fn status(&mut self, wanted: impl Fn(&Status) -> bool) -> Status {
        while !wanted(&self.room().status) {
            let update = self.next();
            assert!(matches!(update, Some(Update::Status(_))), "{update:?}");
        }
        self.room().status
    }

    /// The latest message, as a bot sees it.
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(self.heard.last().unwrap()).unwrap()
    }

    /// A stroke in the present position, with its azimuth in degrees.
    pub(crate) fn stroke(&self, speed: f64, azimuth: f64) -> Action {
        let cue_ball = self.room().session.position().cue_ball();
        Action::Play(Play::new(Stroke::new(cue_ball, speed, azimuth.to_radians()).unwrap()))
    }

    /// A stroke that touches nothing.
    pub(crate) fn miss(&self) -> Action {
        self.stroke(0.05, 90.0)
    }

    pub(crate) fn request_for(&self, action: Action) -> Request {
        let room = self.room();
        Request::Act { play: room.plays, action: SentAction::new(action, room.session.position()) }
    }

    pub(crate) fn act(&mut self, action: Action) {
        self.send(&self.request_for(action));
    }

    pub(crate) fn propose(&mut self, what: Proposal) {
        self.send(&Request::Propose { play: self.room().plays, what });
    }
}

/// Has the shooter take the action that `choose` gives, and waits until both have seen it.
pub(crate) fn turn(players: &mut [Client; 2], choose: impl FnOnce(&Client) -> Action) -> Played {
    let shooter = &mut players[players[0].room().session.shooter().index()];
    shooter.act(choose(shooter));
    both_see_a_play(players)
}

pub(crate) fn both_see_a_play(players: &mut [Client; 2]) -> Played {
    players[1].played();
    players[0].played()
}

pub(crate) fn concede(players: &mut [Client; 2], side: usize) -> Played {
    players[side].send(&Request::Concede { game: players[side].room().game });
    both_see_a_play(players)
}

/// The first side proposes, the second accepts, and both get the room that follows.
pub(crate) fn agree(players: &mut [Client; 2], what: Proposal) -> RoomView {
    players[0].propose(what);
    players[1].status(|status| status.proposal.is_some());
    players[1].send(&Request::Accept { play: players[1].room().plays, what });
    players[1].state();
    players[0].state()
}

/// Two sessions with the same file have the same bits throughout.
pub(crate) fn file_of(session: &Session) -> String {
    Writer::default().session(session).unwrap()
}
