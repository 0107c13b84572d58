//! Turns measured places into a position that the engine accepts.
//!
//! A photo places a ball to a few millimetres, so balls that touch each other or a cushion are
//! often measured deeper into them than a typed scene may be.

use cueframe_game_logic::{BallKind, GameState, TableSpec};
use cueframe_physics::{Ball, BallSpec, Balls, LayoutError, Table};
use glam::{DVec2, Vec3Swizzles};

use crate::rounded;

/// Places are given to 0.1 mm, which is far finer than a photo can tell.
const DECIMALS: usize = 4;
/// Metres left between parted balls, so that rounding cannot make them overlap again.
const CLEARANCE: f64 = 0.0002;
/// A snooker pack that is measured at half its size parts in a tenth of these.
const MAX_ROUNDS: usize = 2000;

/// The balls at rest on `table`, in their order, each as near to its measured (x, z) as it can lie.
pub fn settled(
    table: &TableSpec,
    measured: &[(BallKind, DVec2)],
) -> Result<GameState, LayoutError> {
    let spec = table.ball;
    let table = table.table();
    let (kinds, mut places): (Vec<_>, Vec<_>) = measured.iter().copied().unzip();
    for _ in 0..MAX_ROUNDS {
        places.iter_mut().for_each(|place| *place = on_cloth(&table, spec, *place));
        if !part_pairs(&mut places, 2.0 * spec.radius()) {
            break;
        }
    }
    let ball = |at: &DVec2| Ball::resting(spec, rounded(at.x, DECIMALS), rounded(at.y, DECIMALS));
    Ok(GameState::new(Balls::new(&table, places.iter().map(ball).collect())?, kinds))
}

/// Pushes each two balls that are too near equally far apart, and returns whether any were.
fn part_pairs(places: &mut [DVec2], diameter: f64) -> bool {
    let mut has_parted = false;
    for second in 1..places.len() {
        for first in 0..second {
            let apart = places[second] - places[first];
            let distance = apart.length();
            if distance < diameter + 0.75 * CLEARANCE {
                // Balls at one place part askew, since a cushion may bar either axis.
                let direction = apart.try_normalize().unwrap_or(DVec2::new(0.6, 0.8));
                let push = direction * (diameter + CLEARANCE - distance) / 2.0;
                places[first] -= push;
                places[second] += push;
                has_parted = true;
            }
        }
    }
    has_parted
}

/// `place`, or else the first place at which a ball can lie on the way from it to the playing area.
/// A ball in a pocket's jaws so stays there.
fn on_cloth(table: &Table, spec: BallSpec, place: DVec2) -> DVec2 {
    /// They leave a micrometre of a table's length.
    const HALVINGS: usize = 22;

    let accepted = |place: DVec2| {
        let balls = Balls::new(table, vec![Ball::resting(spec, place.x, place.y)]).ok()?;
        // The rounding that follows must not tip a ball into a pocket.
        let is_at_brink = |pocket: &cueframe_physics::Pocket| {
            pocket.centre.distance(place) < pocket.radius + CLEARANCE
        };
        (!table.pockets().iter().any(is_at_brink)).then(|| balls[0].state.position.xz())
    };
    if let Some(place) = accepted(place) {
        return place;
    }
    let reach = table.half_size() - spec.radius();
    let inside = place.min(reach).max(-reach);
    let mut good = accepted(inside).unwrap_or(DVec2::ZERO);
    let mut bad = place;
    for _ in 0..HALVINGS {
        let middle = good.midpoint(bad);
        match accepted(middle) {
            Some(_) => good = middle,
            None => bad = middle,
        }
    }
    accepted(good).unwrap_or(good)
}

#[cfg(test)]
mod tests {
    use cueframe_physics::Preset;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    fn settle(preset: Preset, places: &[DVec2]) -> Vec<DVec2> {
        let measured: Vec<_> = places.iter().map(|&place| (BallKind::Red, place)).collect();
        let state = settled(&TableSpec::of_preset(preset), &measured).unwrap();
        (0..places.len()).map(|ball| state.place(ball)).collect()
    }

    #[test]
    fn two_balls_measured_into_each_other_part_equally_and_a_clear_one_stays() {
        let radius = Preset::Pool9ft.ball().radius();
        let clear = DVec2::new(0.3, -0.4);
        let places = settle(Preset::Pool9ft, &[DVec2::X * -0.02, DVec2::X * 0.02, clear]);
        assert!(places[0].abs_diff_eq(DVec2::X * -radius, CLEARANCE), "{places:?}");
        assert!(places[1].abs_diff_eq(DVec2::X * radius, CLEARANCE), "{places:?}");
        assert_eq!(places[2], clear);
    }

    #[test]
    fn a_ball_measured_in_a_cushion_rests_against_it() {
        let touching = 0.71 - Preset::CaromMatch.ball().radius();
        let places = settle(Preset::CaromMatch, &[DVec2::new(0.72, 0.5)]);
        assert!(places[0].abs_diff_eq(DVec2::new(touching, 0.5), CLEARANCE), "{places:?}");
    }

    #[test]
    fn a_ball_in_the_jaws_stays_there_and_one_over_the_hole_comes_back_to_the_brink() {
        let corner = Preset::Pool9ft.table().half_size();
        let in_jaws = corner - 0.02;
        assert!(settle(Preset::Pool9ft, &[in_jaws])[0].abs_diff_eq(in_jaws, CLEARANCE));
        let back = settle(Preset::Pool9ft, &[corner + 0.04])[0];
        assert!(back.cmpgt(in_jaws).all() && back.cmplt(corner + 0.04).all(), "{back}");
    }

    #[test]
    fn any_huddle_of_a_full_set_settles_on_any_table() {
        let mut dice = Pcg64::seed_from_u64(1);
        for &preset in Preset::ALL {
            let half = preset.table().half_size();
            for centre in [DVec2::ZERO, half, half * DVec2::NEG_X, half * DVec2::new(-1.0, 0.5)] {
                for spread in [0.0, 0.05, 0.15] {
                    let mut offset = || spread * dice.random_range(-1.0..1.0);
                    let places = [(); 22].map(|()| centre + DVec2::new(offset(), offset()));
                    for place in settle(preset, &places) {
                        assert!(place.distance(centre) < 1.0, "{preset:?} {centre} {spread}");
                    }
                }
            }
        }
    }
}
