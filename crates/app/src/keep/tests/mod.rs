//! Sessions to store, and what the tests of keeping share.

mod damage;
mod exports;
mod opening;
mod samples;
mod saving;

use std::fs;
use std::sync::Arc;

use cueframe_game_logic::{Action, GameKind, HouseRules, Level, Play};
use cueframe_physics::{DVec2, Shot, Simulator, Stroke, Tip, Until};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use super::*;
use crate::session::{Played, Position, Seat, Session, Settings, Slot, Venue};

/// Odd in every way that a scene can be.
const CURIOUS_SCENE: &str = r#"{"table": {"width": 1.2, "length": 2.4}, "physics": {"model": "simple", "gravity": 9},
    "balls": [{"id": 0, "pos": [0, 0.5], "vel": [0.01, 0, -1.5], "spin": [0, 20, 0]},
              {"id": "=빨강, \"큰\"", "pos": [0.02, 0], "radius": 0.04, "mass": 0.3},
              {"id": "cue2", "pos": [0.4, 0.2, 0.9]}],
    "channels": {"glass": {"default": "overlap", "sight": "ignore"}},
    "props": [{"id": "pane", "shape": "box", "size": [0.5, 0.1, 0.02], "pos": [0, 0.05, 0.25], "rotation": 10, "channel": "glass"},
              {"id": 7, "shape": "cylinder", "radius": 0.05, "height": 0.1, "pos": [-0.3, 0.05, -0.6]}]}"#;

fn empty_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    (folder, store)
}

/// A game of up to `plays` wild actions, with calls, choices and ball in hand where it allows them.
fn game(house: HouseRules, plays: usize, seed: u32) -> Session {
    let venue = Arc::new(Venue::of_preset(house.game().preset()));
    let mut session = Session::practice(Position::rack(venue, house, seed.into()).unwrap(), None);
    (session.seats, session.seed) = (Some([Seat::Person, Seat::Computer(Level::Club)]), seed);
    let mut dice = Pcg64::seed_from_u64(seed.into());
    for _ in 0..plays {
        let mut game = session.position.game().unwrap().clone();
        let Some(turn) = game.turn() else { break };
        let [speed, aim, lift, side, height]: [f64; 5] = std::array::from_fn(|_| dice.random());
        let stroke = Stroke::new(turn.cue_ball, 1.0 + 5.0 * speed, 6.3 * aim).unwrap();
        let stroke = stroke.with_elevation(0.2 * lift).unwrap();
        let stroke = stroke.with_tip(Tip::new(0.6 * side - 0.3, 0.6 * height - 0.3).unwrap());
        let mut play = Play::new(stroke);
        play.place = game.nearest_place(DVec2::new(0.2 * side, 0.8));
        if let Some(place) = play.place {
            game = game.with_cue_ball_at(place).unwrap();
        }
        play.call = game.obvious_call(stroke);
        let action = match turn.offer {
            Some(_) => Action::Choose(turn.choices[dice.random_range(0..turn.choices.len())]),
            None => Action::Play(play),
        };
        let (before, mut shot) = (session.position.following(game.clone()), Shot::default());
        let verdict = Some(game.play(&before.venue().engine, &action, &mut shot).unwrap());
        (session.position, session.stroke) = (before.following(game), None);
        session.plays.push(Arc::new(Played { before, action: Some(action), shot, verdict }));
    }
    let cue_ball = session.position.cue_ball();
    session.stroke = Stroke::new(cue_ball, 1.234, dice.random()).unwrap().with_elevation(0.1).ok();
    session
}

fn short_game(kind: GameKind) -> Session {
    game(HouseRules::new(kind), 2, 1)
}

/// Practice on a scene, which has been played once.
fn practice(scene: &str) -> Session {
    let mut session = only_session(open_text(scene));
    let (before, mut shot) = (session.position.clone(), Shot::default());
    before.venue().engine.simulate(before.balls(), session.stroke, Until::Rest, &mut shot);
    let action = session.stroke.map(Play::new).map(Action::Play);
    session.plays.push(Arc::new(Played { before, action, shot, verdict: None }));
    session
}

#[track_caller]
fn only_session(opened: Result<Opened, KeepError>) -> Session {
    match opened.map_err(|error| error.to_string()).unwrap() {
        Opened::Sessions(mut sessions) if sessions.len() == 1 => sessions.remove(0),
        other @ (Opened::Sessions(_) | Opened::Table(_)) => panic!("not one session: {other:?}"),
    }
}

fn text_of(session: &Session) -> String {
    Store::nowhere().text_of(session, usize::MAX, Path::new("")).unwrap()
}

/// Compares the debug text, in which a float's every bit shows.
#[track_caller]
fn assert_same(read: &Session, written: &Session) {
    let position = |it: &Position| {
        let venue = it.venue();
        let props = venue.table().props().map(|props| (props.list(), props.channels()));
        let venue = (&venue.spec, venue.params(), props, &venue.prop_names);
        let rules = (it.house(), it.game().is_some());
        format!("{:?}", (venue, rules, it.state(), it.names(), it.cue_ball()))
    };
    let [read, written] = [read, written].map(|it| {
        let head = format!("{:?}", (it.seats, it.seed, it.stroke, it.plays.len()));
        let plays = it.plays.iter().flat_map(|it| {
            [position(&it.before), format!("{:?}", (it.action, &it.verdict, it.shot.to_parts()))]
        });
        [head, position(&it.position)].into_iter().chain(plays).collect::<Vec<_>>()
    });
    read.iter().zip(&written).for_each(|(read, written)| assert_eq!(read, written));
}

fn files_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|item| item.unwrap().file_name());
    let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}
