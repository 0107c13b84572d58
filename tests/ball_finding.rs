//! Pictures drawn by the renderer are read back to the names and places that were drawn.

use cueframe_physics::Preset;
use cueframe_render::Camera;
use cueframe_vision::{Equipment, Picture, Reading, read};
use glam::{DVec2, Quat, Vec3};

use crate::photographer::Photograph;

type Placed<'a> = (&'a str, [f64; 2]);

/// Draws balls, each turned its own way, from a camera with this yaw and pitch in radians.
fn picture(preset: Preset, balls: &[Placed], [yaw, pitch]: [f32; 2]) -> Picture {
    let photograph = Photograph::arranged(preset.name(), balls, |frame, scenery| {
        let mut camera = Camera::new(Vec3::ZERO, yaw, pitch, 1.0);
        camera.field_of_view = 0.8;
        frame.camera = camera.framing(&scenery.table.corners(), frame.viewport, 0.92);
        for (turn, ball) in (1_u8..).map(f32::from).zip(&mut frame.balls) {
            ball.orientation =
                Quat::from_rotation_y(2.4 * turn) * Quat::from_rotation_x(1.1 * turn);
        }
    });
    let [width, height] = photograph.image.size;
    Picture::from_rgb(width, height, photograph.image.pixels.as_flattened())
        .expect("the size is allowed")
}

/// Reds are alike, so any may have any serial number.
fn kind(id: &str) -> &str {
    if id.starts_with("red") { "red" } else { id }
}

#[track_caller]
fn assert_reads(reading: &Reading, balls: &[Placed], millimetres: f64) {
    assert_eq!(reading.balls.len(), balls.len(), "{:#?}", reading.balls);
    for &(id, place) in balls {
        let named = reading.balls.iter().filter(|ball| kind(&ball.id) == kind(id));
        let miss = 1e3
            * named.map(|ball| ball.position.distance(place.into())).fold(f64::INFINITY, f64::min);
        assert!(miss < millimetres, "{id} is {miss:.1} mm from its place");
    }
}

#[test]
fn carom_balls_are_found_beside_the_far_and_the_near_cushion() {
    let balls = [("white", [0.3, 1.38]), ("yellow", [-0.35, 0.1]), ("red", [0.15, -1.385])];
    let picture = picture(Preset::CaromMatch, &balls, [0.2, 0.6]);
    let reading = read(&picture, &Equipment::of(Preset::CaromMatch)).unwrap();
    assert_reads(&reading, &balls, 10.0);
    assert!(reading.balls.iter().any(|ball| ball.id == "red"), "a lone red has no number");
}

#[test]
fn every_pool_ball_gets_its_number_and_a_tap_brings_back_one_that_was_removed() {
    let ids =
        ["white", "9", "2", "11", "4", "13", "6", "15", "8", "1", "10", "3", "12", "5", "14", "7"];
    let place = |index: u8| [0.3 * f64::from(index % 4) - 0.45, 0.14 * f64::from(index) - 1.05];
    let balls: Vec<Placed> = ids.into_iter().zip((0..).map(place)).collect();
    let picture = picture(Preset::Pool9ft, &balls, [-1.2, 0.8]);
    let equipment = Equipment::of(Preset::Pool9ft);
    let mut reading = read(&picture, &equipment).unwrap();
    assert_reads(&reading, &balls, 6.0);
    assert!(!reading.unnumbered);

    let tap = reading.balls[3].pixel + DVec2::new(0.6, -0.4) * reading.balls[3].pixel_radius;
    assert_eq!(reading.ball_near(&picture, &equipment, tap), None, "every id is taken");
    reading.balls.drain(2..5);
    reading.balls.extend(reading.ball_near(&picture, &equipment, tap));
    let left: Vec<Placed> = balls.into_iter().filter(|(id, _)| !["2", "4"].contains(id)).collect();
    assert_reads(&reading, &left, 6.0);
}

#[test]
fn snooker_pack_is_parted_and_baulk_is_put_at_its_own_end() {
    let reds: Vec<String> = (1..=15).map(|serial| format!("red{serial}")).collect();
    let pack = (0..5).flat_map(|row| {
        let (row, across) = (f64::from(row), (0..=row).map(f64::from));
        across.map(move |ball| [0.053 * (ball - row / 2.0), -0.95 - 0.046 * row])
    });
    let mut balls = vec![
        ("white", [0.15, 1.2]),
        ("yellow", [0.292, 1.047]),
        ("green", [-0.292, 1.047]),
        ("brown", [0.0, 1.047]),
        ("blue", [0.0, 0.0]),
        ("pink", [0.0, -0.892]),
        ("black", [0.0, -1.46]),
    ];
    balls.extend(reds.iter().map(String::as_str).zip(pack));
    // Television looks from behind the black, and a pixel at baulk is then about 9 mm of cloth.
    let picture = picture(Preset::Snooker, &balls, [std::f32::consts::PI, 0.7]);
    assert_reads(&read(&picture, &Equipment::of(Preset::Snooker)).unwrap(), &balls, 18.0);
}

#[test]
fn a_smaller_table_is_scaled_to_the_one_named() {
    let balls =
        [("white", [0.1, 0.55]), ("1", [-0.3, -0.6]), ("3", [-0.35, 0.4]), ("8", [0.2, -0.85])];
    let equipment = Equipment::of(Preset::Pool9ft);
    let reading = read(&picture(Preset::Pool7ft, &balls, [0.3, 0.9]), &equipment).unwrap();
    let scale = equipment.table.length() / Preset::Pool7ft.table().length();
    assert_reads(&reading, &balls.map(|(id, place)| (id, place.map(|at| at * scale))), 10.0);
    let seen = reading.ball_radius / equipment.ball_radius;
    assert!((seen / scale - 1.0).abs() < 0.08, "the balls look {seen} times their size");
}
