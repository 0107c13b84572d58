//! Whatever keys, flicks and window sizes come, the app neither panics nor spoils the game.

use cueframe::game::Job;
use cueframe_physics::{Balls, Simulator};
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::photographer::POOL;
use crate::seat::Seat;

#[test]
fn random_input_never_panics_or_spoils_the_game() {
    let mut shots = 0;
    for seed in 0..6 {
        let folder = tempfile::tempdir().unwrap();
        let mut random = Pcg64::seed_from_u64(seed);
        let mut seat = Seat::in_folder(folder.path());
        let game = ["four-ball", "8-ball", "snooker", "three-cushion", "10-ball", "four-ball-club"];
        let opponent =
            ["new-game-second-person", "new-game-second-beginner"][seed as usize / 3 % 2];
        seat.new_game(&[&format!("kind-{}", game[seed as usize % game.len()]), opponent]);
        for _ in 0..350 {
            if random.random_ratio(1, 40) {
                seat.size = pick(
                    &mut random,
                    &[vec2(1.0, 1.0), vec2(40.0, 900.0), vec2(900.0, 540.0), vec2(1920.0, 1080.0)],
                );
                seat.scale = pick(&mut random, &[1.0, 1.25, 2.0]);
            }
            seat.modifiers = pick(&mut random, &[Modifiers::SHIFT, Modifiers::CTRL]);
            if random.random_ratio(4, 5) {
                seat.modifiers = Modifiers::NONE;
            }
            let events =
                (0..random.random_range(0..5)).flat_map(|_| gesture(&mut random, &seat)).collect();
            let aiming = seat.app.shot().is_none();
            seat.step(pick(&mut random, &[0.0, 0.016, 0.016, 0.3, 4.0]), events);
            shots += usize::from(aiming && seat.app.shot().is_some());
            if random.random_ratio(1, 20) {
                seat.wait_for_answers();
            }
            assert_sound(&seat, seed);
        }
        // Whatever was left on the table opens again without complaint.
        drop(seat);
        assert_eq!(Seat::in_folder(folder.path()).app.notice(), None, "seed {seed}");
    }
    assert!(shots > 50, "only {shots} shots were played");
}

#[test]
fn random_input_on_a_photo_never_panics_or_spoils_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let picture = POOL.save_in(folder.path());
    let mut random = Pcg64::seed_from_u64(0);
    let mut seat = Seat::recording();
    seat.new_game(&["kind-9-ball", "new-game-second-person"]);
    seat.open(&picture);
    (0..2).for_each(|_| seat.wait_for_answers());
    let mut frames_with_balls = 0;
    for _ in 0..900 {
        if random.random_ratio(1, 30) {
            let sizes =
                [[1.0, 1.0], [40.0, 900.0], [390.0, 844.0], [900.0, 540.0], [1280.0, 720.0]];
            seat.size = pick(&mut random, &sizes).into();
        }
        let mut events = gesture(&mut random, &seat);
        let key = pick(&mut random, &[Key::N, Key::N, Key::A, Key::Z, Key::Y, Key::Delete]);
        if random.random_ratio(1, 3) {
            events.extend([seat.key(key, true), seat.key(key, false)]);
        }
        seat.send(events);
        // The coach is slow, and has its turn in the test above.
        seat.jobs.retain(|(_, job)| matches!(**job, Job::Photo(_)));
        if random.random_ratio(1, 12) {
            seat.wait_for_answers();
        }
        if seat.find("photo-close").is_none() && random.random_ratio(1, 4) {
            seat.tap(&[Key::Escape, Key::N]);
        } else if seat.find("photo-browse").is_some() && seat.find("photo-done").is_none() {
            seat.open(&picture);
        }
        frames_with_balls += usize::from(seat.find("photo-ball-white").is_some());
        assert_sound(&seat, 0);
    }
    assert!(frames_with_balls > 100, "balls were marked in only {frames_with_balls} frames");
}

fn pick<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

pub(crate) fn gesture(random: &mut Pcg64, seat: &Seat) -> Vec<Event> {
    use Key::*;
    let any = pick(random, Key::ALL);
    let key = pick(
        random,
        &[
            any, any, any, Enter, Enter, Space, Escape, Escape, Tab, T, E, S, ArrowUp, ArrowLeft,
            F3, Z, R, M, Num4,
        ],
    );
    let reach = pick(random, &[1.0, 1.0, 1.0, 1e4]);
    let place = pos2(
        seat.size.x * random.random_range(-0.05..1.05),
        seat.size.y * random.random_range(-0.05..1.05),
    ) * reach;
    let button =
        pick(random, &[PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle]);
    let controls: Vec<_> = seat.app.controls().iter().collect();
    match random.random_range(0..15) {
        12.. if !controls.is_empty() => {
            let place = pick(random, &controls).1.center();
            [true, false].map(|pressed| seat.button(place, PointerButton::Primary, pressed)).into()
        }
        0..=3 => vec![seat.key(key, true), seat.key(key, false)],
        4 => vec![seat.key(key, random.random())],
        5 | 6 => vec![Event::PointerMoved(place)],
        7 => vec![seat.button(place, button, random.random())],
        8 => vec![seat.button(place, button, true), seat.button(place, button, false)],
        9 => vec![Event::MouseWheel {
            unit: pick(
                random,
                &[MouseWheelUnit::Line, MouseWheelUnit::Point, MouseWheelUnit::Page],
            ),
            delta: vec2(0.0, random.random_range(-9.0..9.0) * reach),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: seat.modifiers,
        }],
        10 => vec![Event::Text(
            pick(random, &["7", "-", ".5", "1e308", "nan", "inf", "당점"]).to_owned(),
        )],
        _ => vec![
            [
                Event::PointerGone,
                Event::WindowFocused(false),
                Event::WindowFocused(true),
                Event::Zoom(0.0),
            ][random.random_range(0..4)]
            .clone(),
        ],
    }
}

pub(crate) fn assert_sound(seat: &Seat, seed: u64) {
    let position = seat.app.position();
    let frame = &seat.frame;
    let table = seat.app.engine().table();
    let props = position.balls.props(table);
    assert_eq!(Balls::among(table, position.balls.to_vec(), props).err(), None, "seed {seed}");
    assert_eq!(Balls::new(table, Vec::new()).err(), None, "seed {seed}: the props as they start");
    if let Some(game) = seat.app.game() {
        assert_eq!(game.rules().check(position), Ok(()), "seed {seed}");
    }
    assert!(!seat.app.status().is_empty(), "seed {seed}");
    let eye = frame.camera.eye();
    assert!(eye.is_finite() && f64::from(eye.y) > table.rail_height(), "seed {seed}: eye at {eye}");
    assert!(
        frame.balls.iter().all(|ball| ball.centre.is_finite() && ball.orientation.is_normalized()),
        "seed {seed}"
    );
    assert!(
        frame.paths.iter().flat_map(|path| &path.points).all(|point| point.is_finite()),
        "seed {seed}"
    );
}
