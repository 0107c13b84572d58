//! When two balls meet.

use super::first_approach;
use crate::motion::{Arc, Path};

/// The time at which balls on two paths close to `reach` metres between centres. It is later than
/// `limit`, or infinite, if they do not by then. Swapping the paths changes no bit.
#[inline(always)]
pub(crate) fn pair_contact(first: &Path, second: &Path, reach: f64, limit: f64) -> f64 {
    let (older, newer) = if first.start < second.start { (first, second) } else { (second, first) };
    let (from, to) = (older.arc_from(newer.start), newer.arc());
    let relative = Arc {
        position: to.position - from.position,
        velocity: to.velocity - from.velocity,
        acceleration: to.acceleration - from.acceleration,
    };
    // The slack keeps rounding from hiding a contact due exactly at the limit.
    let ahead = limit * (1.0 + 4.0 * f64::EPSILON) - newer.start;
    newer.start + first_approach(&relative, reach, ahead, |point| point)
}
