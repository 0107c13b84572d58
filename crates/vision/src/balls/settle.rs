//! Moves measured places to the nearest ones that balls can really have.

use cueframe_physics::{Ball, BallSpec, Balls, Table};
use glam::DVec2;

/// Balls are left this far from each other and the cushions, in metres, so that rounding is harmless.
const CLEARANCE: f64 = 1e-4;
/// A full pack measured too tight settles in a few dozen rounds.
const MAX_ROUNDS: usize = 2000;

/// Puts every ball clear of the cushions, the holes and the others.
pub(super) fn settle(places: &mut [DVec2], table: &Table, radius: f64) {
    let room = (table.half_size() - radius - CLEARANCE).max(DVec2::ZERO);
    let gap = 2.0 * radius + CLEARANCE;
    for _ in 0..MAX_ROUNDS {
        for place in places.iter_mut() {
            if *place != place.clamp(-room, room) && !is_in_jaws(*place, table, radius) {
                *place = place.clamp(-room, room);
            }
        }
        let mut is_settled = true;
        for second in 0..places.len() {
            for first in 0..second {
                let apart = places[second] - places[first];
                if apart.length() < gap - CLEARANCE / 2.0 {
                    // Balls at one place part in a direction of their own, or they would form a row.
                    let direction = apart.normalize_or(DVec2::from_angle(second as f64));
                    let push = direction * (gap - apart.length()) / 2.0;
                    places[first] -= push;
                    places[second] += push;
                    is_settled = false;
                }
            }
        }
        if is_settled {
            return;
        }
    }
}

/// Whether a ball can rest at this place between a pocket's jaws.
fn is_in_jaws(place: DVec2, table: &Table, radius: f64) -> bool {
    let is_before_hole = table.pockets().iter().any(|pocket| {
        place.distance(pocket.mouth) < 2.0 * radius
            && place.distance(pocket.centre) > pocket.radius + CLEARANCE
            && place.length() < pocket.centre.length()
    });
    let fits = |spec| Balls::new(table, vec![Ball::resting(spec, place.x, place.y)]).is_ok();
    // The ball tried is larger by the depth that physics forgives. Its mass plays no part.
    is_before_hole && BallSpec::new(radius + 6.0 * CLEARANCE, 0.1).is_ok_and(fits)
}

#[cfg(test)]
mod tests {
    use cueframe_physics::Preset;

    use super::*;

    #[test]
    fn physics_accepts_a_heap_of_balls_wherever_it_was_measured() {
        for preset in [Preset::Pool9ft, Preset::Snooker, Preset::CaromMatch] {
            let (table, spec) = (preset.table(), preset.ball());
            for share in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [-0.99, 0.99], [0.3, -1.2]] {
                let mut places = [table.half_size() * DVec2::from(share); 22];
                settle(&mut places, &table, spec.radius());
                let balls = places.map(|place| Ball::resting(spec, place.x, place.y));
                Balls::new(&table, balls.to_vec()).unwrap();
            }
        }
    }

    #[test]
    fn balls_that_are_clear_stay_and_one_in_a_cushion_moves_straight_out() {
        let table = Table::rectangle(1.0, 2.0).unwrap();
        let mut places = [DVec2::new(0.1, 0.2), DVec2::new(0.49, -0.5)];
        settle(&mut places, &table, 0.03);
        assert_eq!(places[0], DVec2::new(0.1, 0.2));
        assert!(places[1].distance(DVec2::new(0.47, -0.5)) < 2.0 * CLEARANCE);
    }
}
