//! Whatever keys, flicks and window sizes come, the app neither panics nor spoils the game.

use cueframe_physics::{Balls, Simulator};
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::seat::Seat;

#[test]
fn random_input_never_panics_or_spoils_the_game() {
    let mut shots = 0;
    for seed in 0..6 {
        let (mut random, mut seat) = (Pcg64::seed_from_u64(seed), Seat::recording());
        for _ in 0..500 {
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
            assert_sound(&seat, seed);
        }
    }
    assert!(shots > 50, "only {shots} shots were played");
}

fn pick<T: Copy>(random: &mut Pcg64, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

fn gesture(random: &mut Pcg64, seat: &Seat) -> Vec<Event> {
    use Key::*;
    let any = pick(random, Key::ALL);
    let key = pick(
        random,
        &[any, any, Enter, Space, Escape, Tab, T, E, D, S, ArrowUp, ArrowLeft, F3, F4, F7, K],
    );
    let reach = pick(random, &[1.0, 1.0, 1.0, 1e4]);
    let place = pos2(
        seat.size.x * random.random_range(-0.05..1.05),
        seat.size.y * random.random_range(-0.05..1.05),
    ) * reach;
    let button =
        pick(random, &[PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle]);
    match random.random_range(0..12) {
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

fn assert_sound(seat: &Seat, seed: u64) {
    let (position, frame, table) =
        (seat.app.game().state(), &seat.frame, seat.app.engine().table());
    assert_eq!(
        Balls::new(table, position.balls.to_vec()).map(|balls| balls.len()).ok(),
        Some(4),
        "seed {seed}"
    );
    assert!(position.scores.iter().all(|score| (0..=10).contains(score)), "seed {seed}");
    assert_eq!(seat.app.stroke().is_some(), position.winner.is_none(), "seed {seed}");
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
