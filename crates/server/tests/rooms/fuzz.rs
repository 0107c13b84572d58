//! Seeded damage to real messages and links. No parser may panic, and what one accepts it must
//! write back as something that reads the same. `FUZZ_ROUNDS` and `FUZZ_SEED` run more and others.

use cueframe_formats::online::{
    CreatedRoom, Follower, LinkKind, NewRoom, Proposal, Remark, Request, RoomLink, Update,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::client::{Client, agree, turn};
use crate::host::Host;

const PIECES: [&str; 24] = [
    "\"", "\\", "{", "}", "[", "]", ",", ":", "#", "@", ".", "/", "://", "%", "\0", "\n", "한",
    "\u{feff}", "\\ud800", "1e999", "-", "null", "[::", "#join.",
];

struct Fuzzer(Pcg64Mcg);

pub(crate) fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

impl Fuzzer {
    fn new() -> Self {
        Self(Pcg64Mcg::seed_from_u64(setting("FUZZ_SEED", 0)))
    }

    /// Damaged copies of the samples: `share` of them for each round.
    fn run(&mut self, samples: &[String], share: u64, mut check: impl FnMut(usize, &str)) {
        for _ in 0..share * setting("FUZZ_ROUNDS", 100) {
            let index = self.0.random_range(0..samples.len());
            let text = self.damaged(&samples[index]);
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(index, &text)));
            assert!(outcome.is_ok(), "{text}");
        }
    }

    /// Damage to letters mostly tries the syntax, and damage to values what lies behind it.
    fn damaged(&mut self, sample: &str) -> String {
        if let Ok(mut value) = serde_json::from_str::<Value>(sample)
            && self.0.random_bool(0.7)
        {
            self.change(&mut value);
            return value.to_string();
        }
        let mut letters: Vec<char> = sample.chars().collect();
        for _ in 0..self.0.random_range(1..4) {
            let start = self.0.random_range(0..=letters.len());
            let end = letters.len().min(start + self.0.random_range(0..6));
            let piece = PIECES
                .choose(&mut self.0)
                .unwrap()
                .repeat(*[0, 1, 1, 1, 300].choose(&mut self.0).unwrap());
            letters.splice(start..end, piece.chars());
        }
        letters.into_iter().collect()
    }

    fn change(&mut self, value: &mut Value) {
        let mut parts: Vec<&mut Value> = match value {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => Vec::new(),
        };
        if !parts.is_empty() && self.0.random_bool(0.93) {
            let index = self.0.random_range(0..parts.len());
            return self.change(parts.swap_remove(index));
        }
        let odd = json!([
            null,
            true,
            -1,
            0,
            1,
            2,
            7,
            0.5,
            90,
            1e-300,
            1e308,
            -1e308,
            u32::MAX,
            u64::MAX,
            "",
            "second",
            "red",
            [],
            {},
            [0, 0]
        ]);
        *value = odd.as_array().unwrap().choose(&mut self.0).unwrap().clone();
    }
}

#[test]
fn no_request_upsets_the_reader_or_the_referee() {
    let host = Host::new();
    let sessions = ["8-ball", "snooker", "four-ball"].map(|game| {
        let room = host.open(json!({"game": game}));
        host.join(&room, &room.seat).room().session
    });
    let shot =
        json!({"ball": "white", "speed": 2, "azimuth": 3, "elevation": 4, "tip": [0.1, 0.2]});
    let samples = [
        json!({"op": "join", "protocol": 1, "token": "a".repeat(32), "seat": "b".repeat(22), "name": "민준"}),
        json!({"op": "act", "play": 0, "action": {"shot": shot}}),
        json!({"op": "act", "play": 0, "action": {"shot": shot, "place": [0.1, 1.1]}}),
        json!({"op": "aim", "play": 0, "action": {"shot": shot, "call": {"ball": 3, "pocket": 1}}}),
        json!({"op": "act", "play": 0, "action": {"choice": "accept"}}),
        json!({"op": "next", "game": 0, "give_break": true}),
        json!({"op": "propose", "play": 1, "what": "rematch"}),
        json!({"op": "records", "game": 0, "from": 2}),
    ];
    let mut played = 0;
    Fuzzer::new().run(&samples.map(|it| it.to_string()), 100, |_, text| {
        let Ok(request) = Request::read(text) else { return };
        assert_eq!(Request::read(&request.write()).unwrap().write(), request.write());
        let (Request::Act { action, .. } | Request::Aim { action, .. }) = request else { return };
        for mut session in sessions.clone() {
            if let Ok(action) = action.to_action(session.position()) {
                played += usize::from(session.submit(session.shooter(), action).is_ok());
            }
        }
    });
    assert!(played > 100, "the damage is too coarse to reach the referee");
}

#[test]
fn no_room_that_can_be_asked_for_upsets_the_server() {
    let host = Host::with(|config| config.limits.rooms_per_hour = u32::MAX.try_into().unwrap());
    let table = json!({"version": 1, "name": "mine", "base": "pool-9ft", "ball": {"radius": 0.028, "mass": 0.17},
        "physics": {"roll_friction": 0.01, "cushion_restitution": 0.8, "ball_friction": 0.1}});
    let samples = [
        json!({"game": "9-ball", "options": {"push_out": false}, "table": table, "name": "Ana", "hints": true}),
        json!({"game": "four-ball", "match": {"race": 2, "sets": 2, "lag": true}, "errors": ["club", null], "clock": 30,
            "table": {"version": 1, "base": {"width": 1.2, "length": 2.4}}, "options": {"points": 5}}),
    ];
    let mut opened = 0;
    Fuzzer::new().run(&samples.map(|it| it.to_string()), 8, |_, text| {
        let Ok(wanted) = NewRoom::read(text.as_bytes()) else { return };
        assert_eq!(NewRoom::read(wanted.write().as_bytes()).unwrap().write(), wanted.write());
        let reply = host.http("POST /rooms", &[], text);
        assert!([200, 400].contains(&reply.status), "{}", reply.body);
        if let Ok(room) = CreatedRoom::read(&reply.body) {
            let mut first = host.join(&room, &room.seat);
            first.act(first.stroke(3.0, 0.0));
            first.played();
            opened += 1;
        }
    });
    assert!(opened > 20);
}

#[test]
fn no_message_from_a_server_upsets_a_follower() {
    let host = Host::new();
    let room = host.four_ball();
    let (mut players, _) = host.seat_both(&room);
    turn(&mut players, Client::miss);
    let mut watcher = host.join(&room, &room.watch);
    turn(&mut players, |it| it.stroke(0.5, 0.0));
    agree(&mut players, Proposal::TakeBack);
    players[0].send(&Request::Say(Remark::Thanks));
    while !matches!(watcher.news(), Update::Said(..)) {}

    let mut follower = Follower::default();
    let before = |text: &String| {
        let before = follower.clone();
        follower.receive(text).unwrap();
        before
    };
    let followers: Vec<_> = watcher.heard.iter().map(before).collect();
    Fuzzer::new().run(&watcher.heard, 20, |index, text| {
        let mut follower = followers[index].clone();
        _ = follower.receive(text);
        assert!(std::iter::from_fn(|| follower.next_request()).take(9).count() <= 1);
        if let Some(next) = watcher.heard.get(index + 1) {
            _ = follower.receive(next);
        }
    });
}

#[test]
fn no_text_upsets_the_reader_of_links() {
    let samples = [None, Some("http://[::1]:8310/a/")]
        .map(|page| crate::links::link(LinkKind::Join).write(page));
    Fuzzer::new().run(&samples, 300, |_, text| {
        RoomLink::is_meant_by(text);
        let Ok(link) = RoomLink::read(text) else { return };
        assert!(link.server.socket(&link.room).bytes().all(|byte| byte.is_ascii_graphic()));
        for page in [None, Some("https://pages.example")] {
            assert_eq!(RoomLink::read(&link.write(page)).unwrap(), link);
        }
    });
}
