//! Searches the tables that a room may have for the shot that takes most work. `FUZZ_ROUNDS` is the
//! number of tables, and with `--nocapture` the slowest shots are printed.

use std::ops::RangeInclusive;
use std::time::Instant;

use cueframe_formats::online::ErrorCode;
use cueframe_game_logic::{Action, GameKind, Play, Session, TableSpec};
use cueframe_physics::{Ending, Parameter, Stroke, Tip};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::fuzz::setting;
use crate::host::Host;

/// The manual's ranges. Every other parameter has the whole of its own.
const NARROWED: [(Parameter, RangeInclusive<f64>); 10] = [
    (Parameter::Gravity, 5.0..=20.0),
    (Parameter::SlideFriction, 0.05..=1.0),
    (Parameter::RollFriction, 0.003..=0.1),
    (Parameter::SpinDeceleration, 2.0..=100.0),
    (Parameter::BallRestitution, 0.5..=1.0),
    (Parameter::CushionRestitution, 0.5..=1.0),
    (Parameter::CushionRestitutionFall, 0.0..=0.2),
    (Parameter::CushionContactHeight, 0.0..=0.02),
    (Parameter::SlateRestitution, 0.0..=0.8),
    (Parameter::TipRestitution, 0.4..=1.0),
];

fn an_end(range: RangeInclusive<f64>, dice: &mut Pcg64Mcg) -> f64 {
    if dice.random() { *range.start() } else { *range.end() }
}

/// The game's table, with some or all of its numbers at an end of their ranges.
fn extreme_table(game: GameKind, dice: &mut Pcg64Mcg) -> Value {
    let usual = cueframe_formats::table::write(&TableSpec::of_preset(game.preset()));
    let mut table: Value = serde_json::from_str(&usual).unwrap();
    let share = *[0.1, 0.3, 0.6, 1.0].choose(dice).unwrap();
    for &parameter in Parameter::ALL {
        let narrowed = NARROWED.into_iter().find(|it| it.0 == parameter);
        if dice.random_bool(share) {
            table["physics"][parameter.name()] =
                an_end(narrowed.map_or(parameter.range(), |it| it.1), dice).into();
        }
    }
    if dice.random_bool(0.15) {
        table["physics"]["model"] = "simple".into();
    }
    if dice.random_bool(share / 2.0) {
        table["ball"] =
            json!({"radius": an_end(0.015..=0.04, dice), "mass": an_end(0.04..=0.4, dice)});
    }
    if table.get("pockets").is_none() && dice.random_bool(share / 2.0) {
        table["base"] =
            json!({"width": an_end(0.5..=2.5, dice), "length": an_end(1.0..=5.0, dice)});
    }
    table
}

/// Mostly as hard as is allowed, at a ball or through the pins in the middle.
fn hard_action(session: &Session, dice: &mut Pcg64Mcg) -> Option<Action> {
    let turn = session.position().game()?.turn()?;
    if let Some(&choice) = turn.choices.first() {
        return Some(Action::Choose(choice));
    }
    let state = session.position().state();
    let target = state.place(*turn.targets.choose(dice)?) * f64::from(dice.random_bool(0.7));
    let way = target - state.place(turn.cue_ball);
    let azimuth = way.x.atan2(-way.y) + dice.random_range(-0.02..0.02);
    let stroke = Stroke::new(turn.cue_ball, *[8.0, 8.0, 4.0, 1.5].choose(dice)?, azimuth).ok()?;
    let tip = Tip::new(dice.random_range(-0.5..0.5), dice.random_range(-0.5..0.5)).ok()?;
    let stroke = stroke.with_elevation(*[0.0, 0.0, 0.0, 0.5, 1.5].choose(dice)?).ok()?;
    Some(Action::Play(Play::new(stroke.with_tip(tip))))
}

#[test]
fn on_the_most_extreme_tables_allowed_every_shot_ends_within_its_work() {
    let host = Host::with(|config| config.limits.rooms_per_hour = u32::MAX.try_into().unwrap());
    let mut dice = Pcg64Mcg::seed_from_u64(setting("FUZZ_SEED", 0));
    let mut shots = Vec::new();
    for _ in 0..setting("FUZZ_ROUNDS", 100) {
        let game = *GameKind::ALL.choose(&mut dice).unwrap();
        let options = json!({"game": game.name(), "table": extreme_table(game, &mut dice)});
        let room = match host.try_open(&options, &[]) {
            Ok(room) => room,
            Err(ErrorCode::BadTable | ErrorCode::BadMessage) => continue,
            Err(code) => panic!("{code:?}"),
        };
        let mut session = host.join(&room, &room.seat).room().session;
        for _ in 0..10 {
            let Some(action) = hard_action(&session, &mut dice) else { break };
            let timed = |_| {
                let start = Instant::now();
                session.preview(action).unwrap();
                start.elapsed()
            };
            // The best of three leaves out most of what other programs take. It is only printed.
            let time = (0..3).map(timed).min().unwrap();
            let shot = &session.submit(session.shooter(), action).unwrap().shot;
            shots.push((time, shot.effort(), shot.ending(), options.to_string()));
        }
    }
    shots.sort_by_key(|it| std::cmp::Reverse(it.0));
    println!("{} shots", shots.len());
    for (time, effort, ending, options) in shots.iter().take(5) {
        println!("{time:?} {effort:?} {ending:?} {options}");
    }
    assert!(!shots.is_empty());
    for (_, effort, ending, options) in shots {
        // These are a twentieth of what the engine itself would allow.
        let is_light = effort.paths < 50_000 && effort.solver_steps < 20_000_000;
        assert!(is_light && ending == Ending::AtRest, "{effort:?} {ending:?} {options}");
    }
}
