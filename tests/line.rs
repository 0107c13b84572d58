//! A real server on loopback, and a seat's line to it, which a test can break in several ways.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use cueframe::Network;
use cueframe::game::{ConnectionId, NetworkEvent, NetworkRequest};
use cueframe_render::Renderer;
use cueframe_server::{Config, Server};
use egui::Event;
use tempfile::TempDir;

use crate::seat::Seat;

/// Only a failing test waits this long for the server.
const PATIENCE: Duration = Duration::from_secs(60);

/// The address of every club. A line leads nowhere else, whatever random input types.
static CLUBS: Mutex<Vec<SocketAddr>> = Mutex::new(Vec::new());

/// A server that can be stopped, and started again at the same address with the same rooms.
pub(crate) struct Club {
    server: Option<Server>,
    address: SocketAddr,
    data: TempDir,
}

impl Club {
    pub(crate) fn open() -> Self {
        let data = tempfile::tempdir().expect("a folder can be made");
        let mut club = Self { server: None, address: ([127, 0, 0, 1], 0).into(), data };
        club.start();
        CLUBS.lock().expect("no test fails with the lock").push(club.address);
        club
    }

    pub(crate) fn address(&self) -> String {
        format!("http://{}", self.address)
    }

    pub(crate) fn stop(&mut self) {
        self.server = None;
    }

    pub(crate) fn start(&mut self) {
        let mut config = Config::new(self.data.path());
        config.listen = self.address;
        let server = Server::start(config).expect("the server starts");
        self.address = server.address();
        self.server = Some(server);
    }

    /// Starts again with no rooms.
    pub(crate) fn lose_rooms(&mut self) {
        self.stop();
        self.data = tempfile::tempdir().expect("a folder can be made");
        self.start();
    }
}

/// The desktop's own sockets, behind a switch.
pub(crate) struct Line {
    network: Network,
    events: mpsc::Receiver<NetworkEvent>,
    pub(crate) fault: Option<Fault>,
    /// A seat's clock runs far faster than the server's, which would refuse so many pings. So the
    /// line answers them, unless this is set.
    pub(crate) carries_pings: bool,
    sockets: BTreeSet<ConnectionId>,
    /// How many sockets and posts have been asked for.
    pub(crate) connections: usize,
    /// Every message that the game has sent, whether or not it got through.
    pub(crate) sent: Vec<String>,
    /// Every message that the server has sent, likewise.
    pub(crate) received: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    /// Every socket closes, and no new one opens.
    Down,
    /// Nothing gets through, and nothing says so, as when a phone has changed network.
    Silent,
    /// The server hears, but its messages are lost.
    Deaf,
}

impl Line {
    pub(crate) fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            network: Network::new(move |event| _ = sender.send(event)),
            events,
            fault: None,
            carries_pings: false,
            sockets: BTreeSet::new(),
            connections: 0,
            sent: Vec::new(),
            received: Vec::new(),
        }
    }

    /// Carries out the requests, and returns whatever has happened by now.
    pub(crate) fn carry(&mut self, requests: Vec<NetworkRequest>) -> Vec<NetworkEvent> {
        let mut events = Vec::new();
        for request in requests {
            match &request {
                NetworkRequest::Open(id, url) | NetworkRequest::Post { id, url, .. } => {
                    self.connections += 1;
                    if !is_of_a_club(url) {
                        events.push(NetworkEvent::Closed(*id));
                        continue;
                    }
                    self.sockets.insert(*id);
                }
                NetworkRequest::Send(id, text) => {
                    self.sent.push(text.clone());
                    if text.contains("ping") && self.fault.is_none() && !self.carries_pings {
                        events.push(NetworkEvent::Received(*id, r#"{"type":"pong"}"#.to_owned()));
                        continue;
                    }
                }
                NetworkRequest::Close(id) => _ = self.sockets.remove(id),
            }
            let is_lost = matches!(self.fault, Some(Fault::Down | Fault::Silent));
            if !is_lost || matches!(request, NetworkRequest::Close(_)) {
                self.network.carry_out(request);
            }
        }
        for event in self.events.try_iter() {
            let is_lost = if let NetworkEvent::Received(_, text) = &event {
                self.received.push(text.clone());
                self.fault.is_some()
            } else {
                self.fault == Some(Fault::Silent)
            };
            events.extend((!is_lost).then_some(event));
        }
        if self.fault == Some(Fault::Down) {
            for id in std::mem::take(&mut self.sockets) {
                self.network.carry_out(NetworkRequest::Close(id));
                events.push(NetworkEvent::Closed(id));
            }
        }
        events
    }
}

fn is_of_a_club(url: &str) -> bool {
    let address = url.split('/').nth(2).and_then(|it| it.parse().ok());
    address.is_some_and(|it| CLUBS.lock().expect("no test fails with the lock").contains(&it))
}

impl<R: Renderer> Seat<R> {
    /// Lets time pass until `is_so` holds.
    #[track_caller]
    pub(crate) fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            let controls = || Vec::from_iter(self.app.controls().iter().map(|(id, _)| id));
            let (status, notice) = (self.app.status(), self.app.notice());
            assert!(began.elapsed() < PATIENCE, "{status} {notice:?} {:?}", controls());
            std::thread::sleep(Duration::from_millis(10));
            self.wait(0.03);
        }
    }

    /// Waits for the control or the text with this id.
    #[track_caller]
    pub(crate) fn until_shown(&mut self, id: &str) {
        self.until(|seat| seat.find(id).is_some());
    }

    /// Opens a link to a room, and waits for its table.
    #[track_caller]
    pub(crate) fn join(&mut self, link: &str) {
        self.send(vec![Event::Paste(link.to_owned())]);
        self.until(|seat| seat.app.is_online());
        self.wait(1.0);
    }

    /// Lets the shots that have come run to their end.
    pub(crate) fn watch_shots(&mut self) {
        while self.app.shot().is_some() {
            self.wait(60.0);
        }
        self.wait(1.5);
    }

    /// Waits for the next shot to come, and lets the balls stop.
    #[track_caller]
    pub(crate) fn watch_next_shot(&mut self) {
        self.until(|seat| seat.app.shot().is_some());
        self.watch_shots();
    }
}
