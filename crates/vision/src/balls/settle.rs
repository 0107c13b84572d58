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
