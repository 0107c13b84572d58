//! Sessions to store, and what the tests of storage share.

mod damage;
mod deferred;
mod evening;
mod exports;
mod in_memory;
mod long_games;
mod opening;
mod samples;
mod saving;
mod seats;
mod tidying;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cueframe_formats::session::{Opened, Writer};
use cueframe_formats::settings::{Settings, Slot};
use cueframe_game_logic::{
    Action, GameKind, HouseRules, LessonRecord, LessonRecords, Level, Play, PlayRecord, Position,
    Seat, Session, Submission, TableSetup,
};
use cueframe_physics::{DVec2, Stroke, Tip};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use super::*;
use crate::Disk;
use crate::game::export;

/// This scene is odd in every way that one can be.
const CURIOUS_SCENE: &str = r#"{"table": {"width": 1.2, "length": 2.4}, "physics": {"model": "simple", "gravity": 9},
    "balls": [{"id": 0, "pos": [0, 0.5], "vel": [0.01, 0, -1.5], "spin": [0, 20, 0]},
              {"id": "=빨강, \"큰\"", "pos": [0.02, 0], "radius": 0.04, "mass": 0.3},
              {"id": "cue2", "pos": [0.4, 0.2, 0.9]}],
    "channels": {"glass": {"default": "overlap", "sight": "ignore"}},
    "props": [{"id": "pane", "shape": "box", "size": [0.5, 0.1, 0.02], "pos": [0, 0.05, 0.25], "rotation": 10, "channel": "glass"},
              {"id": 7, "shape": "cylinder", "radius": 0.05, "height": 0.1, "pos": [-0.3, 0.05, -0.6]}]}"#;

/// Each loads one kind of file, and gives the first error if there is any.
impl Store {
    fn session(&mut self, slot: Slot) -> Result<Option<Session>, StorageError> {
        strictly(|errors| self.load_session(slot, &mut Vec::new(), errors))
    }

    fn settings(&mut self) -> Result<Settings, StorageError> {
        strictly(|errors| self.load_settings(errors))
    }

    fn records(&mut self) -> Result<LessonRecords, StorageError> {
        strictly(|errors| self.load_records(errors))
    }
}

fn strictly<T>(load: impl FnOnce(&mut Vec<StorageError>) -> T) -> Result<T, StorageError> {
    let mut errors = Vec::new();
    let value = load(&mut errors);
    errors.into_iter().next().map_or(Ok(value), Err)
}

fn store_at(folder: &Path) -> Store {
    Store::new(Disk, Some(Folders::single(folder)))
}

fn open(path: &Path) -> Result<Opened, StorageError> {
    Store::new(Disk, None).open(path)
}

fn open_text(text: &str) -> Result<Opened, StorageError> {
    Store::new(Disk, None).open_text(text)
}

fn new_entry(section: Section, name: &str, session: &Session) -> NewEntry {
    NewEntry { section, name: name.to_owned(), session: session.clone(), reason: SaveReason::Asked }
}

fn csv_file(name: &str, bytes: &[u8]) -> ExportFile {
    ExportFile { name: name.to_owned(), extension: "csv", bytes: bytes.to_vec() }
}

fn empty_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = store_at(folder.path());
    (folder, store)
}

/// A game of up to `plays` wild actions, with calls, choices and ball in hand where it allows them.
fn game(house: HouseRules, plays: usize, seed: u32) -> Session {
    let setup = TableSetup::of_preset(house.game().preset());
    let seats = [Seat::Person, Seat::Computer(Level::Club)];
    let mut session = Session::game(setup, house, seats, seed).unwrap();
    let mut dice = Pcg64::seed_from_u64(seed.into());
    for _ in 0..plays {
        let game = session.position().game().unwrap();
        let Some(turn) = game.turn() else { break };
        let [speed, aim, lift, side, height]: [f64; 5] = std::array::from_fn(|_| dice.random());
        let stroke = Stroke::new(turn.cue_ball, 1.0 + 5.0 * speed, 6.3 * aim).unwrap();
        let stroke = stroke.with_elevation(0.2 * lift).unwrap();
        let stroke = stroke.with_tip(Tip::new(0.6 * side - 0.3, 0.6 * height - 0.3).unwrap());
        let mut play = Play::new(stroke);
        play.place = game.nearest_place(DVec2::new(0.2 * side, 0.8));
        let action = match turn.offer {
            Some(_) => Action::Choose(turn.choices[dice.random_range(0..turn.choices.len())]),
            None => Action::Play(play),
        };
        session.submit(session.shooter(), action).unwrap();
    }
    let stroke = Stroke::new(session.position().cue_ball(), 1.234, dice.random()).unwrap();
    session.set_stroke(stroke.with_elevation(0.1).ok());
    session
}

fn short_game(kind: GameKind) -> Session {
    game(HouseRules::new(kind), 2, 1)
}

/// Practice on a scene whose moving balls have been let run once.
fn practice(scene: &str) -> Session {
    let session = only_session(open_text(scene));
    with_plays(&session, vec![Arc::new(session.preview(Submission::LetRun).unwrap())])
}

fn with_plays(session: &Session, plays: Vec<Arc<PlayRecord>>) -> Session {
    let position = session.position().clone();
    Session::resumed(session.seats(), session.seed(), plays, position, session.stroke())
}

#[track_caller]
fn only_session(opened: Result<Opened, StorageError>) -> Session {
    match opened.map_err(|error| error.to_string()).unwrap() {
        Opened::Sessions(mut sessions) if sessions.len() == 1 => sessions.remove(0),
        other @ (Opened::Sessions(_) | Opened::Table(_) | Opened::Link(_)) => {
            panic!("not one session: {other:?}")
        }
    }
}

fn text_of(session: &Session) -> String {
    Writer::default().session(session).unwrap()
}

/// Compares the debug text, in which a float's every bit shows.
#[track_caller]
fn assert_same(read: &Session, written: &Session) {
    let position = |it: &Position| {
        let setup = it.setup();
        let props = setup.table().props().map(|props| (props.list(), props.channels()));
        let setup = (&setup.spec, setup.params(), props, &setup.prop_names);
        let rules = (it.house(), it.game().is_some());
        format!("{:?}", (setup, rules, it.state(), it.names(), it.cue_ball()))
    };
    let [read, written] = [read, written].map(|it| {
        let head =
            format!("{:?}", (it.seats(), it.seed(), it.fixture(), it.stroke(), it.plays().len()));
        let plays = it.plays().iter().flat_map(|it| {
            [
                position(&it.before),
                format!("{:?}", (it.action, it.meant, &it.verdict, it.shot.to_parts())),
            ]
        });
        [head, position(it.position())].into_iter().chain(plays).collect::<Vec<_>>()
    });
    read.iter().zip(&written).for_each(|(read, written)| assert_eq!(read, written));
}

/// The names in a folder, without that of its lock.
fn files_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|item| item.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name != ".lock");
    names.sort();
    names
}
