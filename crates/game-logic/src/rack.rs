//! Puts balls on the table: where they stopped, or on their spots.

use std::f64::consts::TAU;

use cueframe_physics::{Ball, BallSpec, Balls, Table};
use glam::DVec2;

/// Left round a spotted ball so that it is frozen to nothing, in metres.
const SPOTTING_GAP: f64 = 0.001;
/// How far from its spot a ball may be put, in steps of half a radius.
const SEARCH_RINGS: u32 = 40;

/// Why a game cannot be set up.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RackError {
    /// The balls do not fit.
    #[error("a table of {width} × {length} m has no room for {balls} balls of radius {radius} m")]
    NoRoom {
        /// The table's width in metres.
        width: f64,
        /// The table's length in metres.
        length: f64,
        /// How many balls the game needs.
        balls: usize,
        /// Their radius in metres.
        radius: f64,
    },
}

/// Balls at rest at their `places`. One with no place goes on its spot, or as near as there is room.
pub(crate) fn arrange(
    table: &Table,
    spec: BallSpec,
    places: &[Option<DVec2>],
    spots: &[DVec2],
) -> Result<Balls, RackError> {
    let rest = |places: &[Option<DVec2>]| {
        let balls = places.iter().flatten().map(|place| Ball::resting(spec, place.x, place.y));
        Balls::new(table, balls.collect())
    };
    let (width, length, radius) = (table.width(), table.length(), spec.radius());
    let no_room = RackError::NoRoom { width, length, balls: places.len(), radius };
    if places.iter().all(Option::is_some)
        && let Ok(balls) = rest(places)
    {
        return Ok(balls);
    }
    // A ball that stopped where none can rest, such as on top of others, is spotted too.
    let mut kept = vec![None; places.len()];
    for (ball, &place) in places.iter().enumerate() {
        kept[ball] = place;
        if rest(&kept).is_err() {
            kept[ball] = None;
        }
    }
    for (ball, &spot) in spots.iter().enumerate() {
        if kept[ball].is_none() {
            kept[ball] = Some(free_place(table, radius, &kept, spot).ok_or(no_room)?);
        }
    }
    rest(&kept).map_err(|_| no_room)
}

/// The nearest free place to `spot`, trying the side towards the foot cushion first.
fn free_place(table: &Table, radius: f64, taken: &[Option<DVec2>], spot: DVec2) -> Option<DVec2> {
    let reach = DVec2::new(table.width(), table.length()) / 2.0 - radius - SPOTTING_GAP;
    let ring = |ring: u32| {
        let count = (6 * ring).max(1);
        (0..count).map(move |step| {
            let (sin, cos) = libm::sincos(TAU * f64::from(step) / f64::from(count));
            spot + DVec2::new(sin, -cos) * (f64::from(ring) * radius / 2.0)
        })
    };
    (0..SEARCH_RINGS).flat_map(ring).find(|place| {
        place.abs().cmple(reach).all()
            && taken
                .iter()
                .flatten()
                .all(|other| other.distance(*place) >= 2.0 * radius + SPOTTING_GAP)
    })
}
