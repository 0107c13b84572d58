//! A server with a folder of its own, and plain HTTP to it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cueframe_formats::online::{CreatedRoom, ErrorCode, Token};
use cueframe_server::{Config, Server};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;

/// Nothing should take this long. It only keeps a failing test from hanging.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Host {
    server: Option<Server>,
    pub(crate) config: Config,
    folder: TempDir,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Host {
    pub(crate) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path().join("data"));
        config.listen.set_port(0);
        config.limits.work_per_address = 1_000_000.try_into().unwrap();
        adjust(&mut config);
        Self { server: Some(Server::start(config.clone()).unwrap()), config, folder }
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.path().join("data/rooms.db")
    }

    pub(crate) fn stop(&mut self) {
        self.server = None;
    }

    pub(crate) fn restart(&mut self) {
        self.stop();
        self.server = Some(Server::start(self.config.clone()).unwrap());
    }

    pub(crate) fn address(&self) -> String {
        self.server.as_ref().unwrap().address().to_string()
    }

    pub(crate) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// `line` is a method and a path.
    pub(crate) fn http(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let headers: String =
            headers.iter().map(|(name, it)| format!("{name}: {it}\r\n")).collect();
        let (host, length) = (self.address(), body.len());
        let start = format!(
            "{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Length: {length}"
        );
        let mut stream = self.connect();
        stream.write_all(format!("{start}\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        // A server that refuses a body unread resets the connection after its answer.
        _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub(crate) fn try_open(
        &self,
        options: &Value,
        headers: &[(&str, &str)],
    ) -> Result<CreatedRoom, ErrorCode> {
        CreatedRoom::read(&self.http("POST /rooms", headers, &options.to_string()).body)
            .map_err(|it| it.code)
    }

    pub(crate) fn open(&self, options: Value) -> CreatedRoom {
        self.try_open(&options, &[]).unwrap()
    }

    pub(crate) fn four_ball(&self) -> CreatedRoom {
        self.open(json!({"game": "four-ball"}))
    }

    pub(crate) fn join(&self, room: &CreatedRoom, token: &Token) -> Client {
        self.try_join(room, token).unwrap()
    }

    pub(crate) fn try_join(&self, room: &CreatedRoom, token: &Token) -> Result<Client, ErrorCode> {
        Client::connect(self, room.room.as_str(), &[]).join(json!({"token": token.as_str()}))
    }

    /// Both seats of a new room, and the guest's token.
    pub(crate) fn seat_both(&self, room: &CreatedRoom) -> ([Client; 2], Token) {
        let players = [&room.seat, &room.invitation].map(|token| self.join(room, token));
        let guest = players[1].room().seat.unwrap();
        (players, guest)
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let page = self.http("GET /metrics", &[], "").body;
        let value = page.lines().find_map(|line| line.strip_prefix(&format!("cueframe_{name} ")));
        value.map_or(0.0, |value| value.parse().unwrap())
    }
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came true");
        std::thread::sleep(Duration::from_millis(20));
    }
}
