//! Leaves out the points at which a tracker took something else for a ball.

use super::Track;
use crate::calibrate::Point;
use crate::format::problem::{Problem, quoted};

/// A leap out and back is this many times as fast as the ball moves around it, and this many m/s
/// more. No rebound loses so much.
const FASTER: (f64, f64) = (4.0, 0.5);

/// Metres under which a leap does a fit no harm.
const SHORTEST: f64 = 0.03;

/// Drops each point that a ball leaps to for one frame. The rows are in metres and seconds.
pub(super) fn drop_leaps(tracks: &mut [Track]) -> Option<Problem> {
    let (mut first, mut count) = (None, 0);
    for Track { name, rows } in tracks {
        let points: Vec<Point> = rows.iter().map(|row| row.1).collect();
        let mut leaps = (0..points.len()).map(|index| is_leap(&points, index));
        rows.retain(|&(line, point)| {
            let leap = leaps.next() == Some(true);
            if leap {
                first.get_or_insert_with(|| (line, quoted(name), point.time));
                count += 1;
            }
            !leap
        });
    }
    let (line, name, time) = first?;
    let all = if count == 1 { "that point is".to_owned() } else { format!("{count} such are") };
    let cause = format!("ball {name} leaps away and back at {time:.3} s; {all} left out");
    Some(Problem::new(cause).on_line(line))
}

fn is_leap(points: &[Point], index: usize) -> bool {
    if index == 0 || index + 1 >= points.len() {
        return false;
    }
    let speed = |from: usize, to: usize| match (points.get(from), points.get(to)) {
        (Some(from), Some(to)) => from.velocity_to(to).length(),
        _ => 0.0,
    };
    let (before, after) = (index - 1, index + 1);
    let around = speed(before.wrapping_sub(1), before).max(speed(after, after + 1));
    let limit = FASTER.0 * around.max(speed(before, after)) + FASTER.1;
    let is_far = |other: usize| points[other].place.distance(points[index].place) > SHORTEST;
    [before, after].into_iter().all(|other| is_far(other) && speed(other, index) > limit)
}
