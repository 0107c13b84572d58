//! `cueframe serve` as a process: killed, stopped, and out of disk.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::harness::Folder;

const SERVE: &str = "serve --listen 127.0.0.1:0 --data rooms";

/// Dropping it sends SIGKILL.
struct Running {
    process: Child,
    address: String,
}

struct Client(WebSocket<TcpStream>);

impl Running {
    fn new(folder: &Folder) -> Self {
        Self::of(folder.command(SERVE).stderr(Stdio::null()))
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = text(&serde_json::from_str::<Value>(&line).unwrap()["listening"]).into();
        Self { process, address }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The body of the answer. `line` is a method and a path.
    fn http(&self, line: &str, body: &str) -> String {
        let mut stream = self.connect();
        let request = format!("{line} HTTP/1.0\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split_once("\r\n\r\n").unwrap().1.into()
    }

    /// The id of a new room, and the tokens of both its seats.
    fn open(&self) -> (Value, [Value; 2]) {
        let room: Value =
            serde_json::from_str(&self.http("POST /rooms", r#"{"game": "three-cushion"}"#))
                .unwrap();
        let (_, guest) = self.join(&room["room"], &room["invitation"]);
        (room["room"].clone(), [room["seat"].clone(), guest["seat"].clone()])
    }

    fn join(&self, room: &Value, token: &Value) -> (Client, Value) {
        let address = format!("ws://{}/rooms/{}", self.address, text(room));
        let mut client = Client(tungstenite::client(address, self.connect()).unwrap().0);
        let state = client.ask(&json!({"op": "join", "token": token})).unwrap();
        (client, state)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.process.kill();
        self.process.wait().unwrap();
    }
}

impl Client {
    fn ask(&mut self, request: &Value) -> Option<Value> {
        self.0.send(Message::text(request.to_string())).ok()?;
        self.next()
    }

    /// The next message but a status, unless the server has gone.
    fn next(&mut self) -> Option<Value> {
        loop {
            let Message::Text(text) = self.0.read().ok()? else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] != "status" {
                return Some(message);
            }
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Has the shooter miss, so the sides take turns. The answer is an error, or what both were told.
fn miss(players: &mut [Client; 2], play: usize) -> Option<Value> {
    let action = json!({"shot": {"speed": 0.02, "azimuth": play * 100}});
    let answer = players[play % 2].ask(&json!({"op": "act", "play": play, "action": action}))?;
    if answer["type"] == "played" {
        players[1 - play % 2].next();
    }
    Some(answer)
}

#[test]
fn no_acknowledged_play_is_lost_when_the_server_is_killed_amid_the_plays_of_many_rooms() {
    let folder = Folder::new();
    let mut server = Running::new(&folder);
    let rooms = [(); 4].map(|()| server.open());
    let mut acknowledged = [(); 4].map(|()| json!({"plays": 0}));
    for plays_before_the_kill in [1, 9, 20, 33, 0] {
        let (played, plays) = std::sync::mpsc::channel();
        std::thread::scope(|scope| {
            for ((room, tokens), latest) in rooms.iter().zip(&mut acknowledged) {
                let [(first, state), (second, _)] =
                    tokens.each_ref().map(|it| server.join(room, it));
                let [stored, told] =
                    [&state, latest].map(|it| it["plays"].as_u64().unwrap() as usize);
                // The play that was under way may have reached the disk too.
                assert!(
                    stored == told + 1
                        || stored == told && (told == 0 || state["state"] == latest["state"])
                );
                *latest = state;
                let played = played.clone();
                scope.spawn(move || {
                    let mut players = [first, second];
                    for answer in (stored..stored + 40).map_while(|play| miss(&mut players, play)) {
                        assert_eq!(answer["type"], "played", "{answer}");
                        *latest = answer;
                        _ = played.send(());
                    }
                });
            }
            drop(played);
            assert_eq!(plays.iter().take(plays_before_the_kill).count(), plays_before_the_kill);
            server.process.kill().unwrap();
        });
        drop(server);
        server = Running::new(&folder);
    }
}

#[cfg(unix)]
#[test]
fn sigterm_tells_the_clients_and_leaves_one_whole_database_and_no_token_in_any_log() {
    let folder = Folder::new();
    let log = File::create(folder.path("log")).unwrap();
    let mut server = Running::of(folder.command(SERVE).env("RUST_LOG", "trace").stderr(log));
    let (room, tokens) = server.open();
    let mut players = tokens.each_ref().map(|token| server.join(&room, token).0);
    miss(&mut players, 0).unwrap();
    assert_eq!(players[0].ask(&json!({"op": tokens[0]})).unwrap()["code"], "bad-message");

    let stop = format!("kill -TERM {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &stop]).status().unwrap().success());
    for mut player in players {
        assert_eq!(player.next().unwrap()["code"], "stopping");
    }
    assert!(server.process.wait().unwrap().success());
    assert!(!folder.path("rooms/rooms.db-wal").exists());
    let log = folder.read("log");
    assert!(
        log.contains("played") && log.contains(text(&room)) && log.contains("stopped"),
        "{log}"
    );
    assert!(!tokens.iter().any(|token| log.contains(text(token))));
    assert_eq!(Running::new(&folder).join(&room, &tokens[0]).1["plays"], 1);
}

/// The system really refuses the writes here, since no file may pass a size.
#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_play_and_loses_nothing() {
    let folder = Folder::new();
    let mut limited = Command::new("sh");
    limited.current_dir(folder.path("")).stderr(Stdio::null()).arg("-c");
    let server = Running::of(
        limited
            .arg(format!("ulimit -f 600; exec \"$0\" {SERVE}"))
            .arg(env!("CARGO_BIN_EXE_cueframe")),
    );
    let (room, tokens) = server.open();
    let mut players = tokens.each_ref().map(|token| server.join(&room, token).0);
    let answers = (0..100).map(|play| miss(&mut players, play).unwrap());
    let played: Vec<_> = answers.take_while(|answer| answer["type"] == "played").collect();
    assert_eq!(miss(&mut players, played.len()).unwrap()["code"], "storage");
    assert!(server.http("POST /rooms", r#"{"game": "9-ball"}"#).contains("storage"));
    assert!(server.http("GET /health", "").contains("cannot write"));

    let is_as_told = |server: &Running| {
        let (_, state) = server.join(&room, &tokens[0]);
        state["plays"] == played.len() && state["state"] == played.last().unwrap()["state"]
    };
    assert!(is_as_told(&server));
    drop(server);
    let server = Running::new(&folder);
    assert!(is_as_told(&server));
    let mut players = tokens.each_ref().map(|token| server.join(&room, token).0);
    assert_eq!(miss(&mut players, played.len()).unwrap()["type"], "played");
}

#[cfg(unix)]
#[test]
fn the_site_that_was_packed_with_the_program_is_served_with_no_flag() {
    // A hard link needs the program's own file system, and unlike a copy is never open for writing.
    let archive = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [program, page] =
        ["bin/cueframe", "share/cueframe/web/index.html"].map(|it| archive.path().join(it));
    for file in [&program, &page] {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
    }
    fs::hard_link(env!("CARGO_BIN_EXE_cueframe"), &program).unwrap();
    fs::write(page, "<title>Cueframe</title>").unwrap();
    let mut command = Command::new(program);
    let server = Running::of(
        command.current_dir(archive.path()).args(SERVE.split(' ')).stderr(Stdio::null()),
    );
    assert_eq!(server.http("GET /", ""), "<title>Cueframe</title>");
}

#[test]
fn what_keeps_a_server_from_starting_is_named() {
    let folder = Folder::new();
    let server = Running::new(&folder);
    for (args, status, words) in [
        (SERVE.to_owned(), 1, "another server is using this folder"),
        (format!("serve --listen {} --data other", server.address), 1, "cannot listen on"),
        (format!("{SERVE} --web missing"), 1, "missing has no index.html"),
        (format!("{SERVE} --room-prefix A/B"), 1, "small letters"),
        (format!("{SERVE} --table snooker"), 2, "each room names its own"),
        (format!("{SERVE} --trust-proxy everyone"), 2, "10.0.0.0/8"),
    ] {
        let done = folder.run(&args);
        assert!(done.status == Some(status) && done.errors.contains(words), "{args}: {done:?}");
    }
}
