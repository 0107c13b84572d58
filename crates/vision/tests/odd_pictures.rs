//! Looking for balls in pictures that show none, with corners that a player might drag anywhere.

use cueframe_physics::Preset;
use cueframe_vision::{Equipment, Picture, read_with_corners};
use glam::DVec2;

const SIZE: [u32; 2] = [480, 360];
const CORNERS: [[f64; 2]; 4] = [[160.0, 60.0], [320.0, 60.0], [430.0, 320.0], [50.0, 320.0]];

fn picture(colour: impl Fn(u32, u32) -> [u8; 3]) -> Picture {
    let pixels = (0..SIZE[0] * SIZE[1]).flat_map(|index| colour(index % SIZE[0], index / SIZE[0]));
    Picture::from_rgb(SIZE[0], SIZE[1], &pixels.collect::<Vec<_>>()).expect("the size is allowed")
}

#[test]
fn an_even_picture_of_any_colour_has_no_balls() {
    for colour in [[0; 3], [255; 3], [20, 130, 60]] {
        let equipment = Equipment::of(Preset::Pool9ft);
        let reading =
            read_with_corners(&picture(|_, _| colour), &equipment, CORNERS.map(DVec2::from));
        assert_eq!(reading.unwrap().balls, []);
    }
}

#[test]
fn whatever_is_found_in_a_pattern_has_distinct_names_and_real_places() {
    let noise = picture(|x, y| {
        let [_, red, green, blue] =
            (x * 7919 + y * y * 1049).wrapping_mul(2_654_435_761).to_le_bytes();
        [red, green, blue]
    });
    let dots = picture(|x, y| {
        let is_dot =
            DVec2::new(f64::from(x % 16), f64::from(y % 16)).distance(DVec2::splat(8.0)) < 5.0;
        if is_dot { [200, 20, 20] } else { [20, 130, 60] }
    });
    let moves = [
        (1.0, [0.0, 0.0]),
        (0.15, [5.0, 5.0]),
        (6.0, [-1200.0, -900.0]),
        (1.0, [425.0, 0.0]),
        (1.0, [900.0, 0.0]),
    ];
    for (picture, preset) in
        [(&noise, Preset::Pool9ft), (&dots, Preset::Snooker), (&dots, Preset::CaromMatch)]
    {
        let equipment = Equipment::of(preset);
        for (scale, shift) in moves {
            let corners = CORNERS.map(|corner| DVec2::from(corner) * scale + DVec2::from(shift));
            let Ok(reading) = read_with_corners(picture, &equipment, corners) else {
                assert_ne!(shift, [0.0, 0.0], "corners that are in sight are accepted");
                continue;
            };
            let mut ids: Vec<&str> = reading.balls.iter().map(|ball| ball.id.as_str()).collect();
            ids.sort_unstable();
            assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
            assert!(reading.balls.iter().all(|ball| (0.0..=1.0).contains(&ball.sure)));
            assert!(reading.balls.iter().all(|ball| ball.position.is_finite()));
            assert_eq!(reading.ball_near(picture, &equipment, DVec2::new(-5000.0, 9000.0)), None);
        }
    }
}
