//! When a tracked shot begins, and which balls are under way at that time.

use glam::DVec2;

use super::tracks::Point;

/// A ball has left its place once it is this many radii from it: well above a camera's noise.
const DEPARTED: f64 = 0.25;

/// How one ball first leaves its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Departure {
    /// Index of its first point that is clear of that place.
    index: usize,
    /// Of that point, in seconds.
    pub(super) seen: f64,
    /// When it must have set off to be there at the speed that it then has, in seconds.
    pub(super) begun: f64,
}

impl Departure {
    /// `None` if the ball never moves. One stray point is not a move.
    pub(super) fn of(track: &[Point], radius: f64) -> Option<Self> {
        let first = track.first()?;
        let away = |point: &Point| point.place.distance(first.place) > DEPARTED * radius;
        let index = (1..track.len()).find(|&n| track[n..].iter().take(2).all(away))?;
        let point = track[index];
        let lead = track.get(index + 1).map_or(f64::INFINITY, |next| {
            point.place.distance(first.place) / point.velocity_to(next).length()
        });
        Some(Self { index, seen: point.time, begun: (point.time - lead).max(first.time) })
    }

    /// When the shot begins, if this is the ball struck: at its first point, unless it waits there.
    pub(super) fn stroke_time(&self, track: &[Point]) -> f64 {
        let waits = self.index > 1 && self.begun > track[0].time.midpoint(track[1].time);
        if waits { self.begun } else { track[0].time }
    }

    /// Whether `ball` moves from its first point on, with no other ball near enough to have hit it.
    pub(super) fn is_under_way(&self, ball: usize, tracks: &[Vec<Point>], radius: f64) -> bool {
        let first = tracks[ball][0];
        let may_hit = |pair: &[Point]| {
            let (from, to) = (pair[0].place, pair[1].place);
            // Between two points a ball may have turned, or gone to a cushion and back.
            pair[0].time < self.seen
                && from.midpoint(to).distance(first.place) < 2.5 * radius + from.distance(to)
        };
        let mut others = tracks.iter().enumerate().filter(|&(other, _)| other != ball);
        self.begun - first.time < 0.25 * (self.seen - first.time)
            && !others.any(|(_, track)| track.windows(2).any(may_hit))
    }
}

/// Where a ball that moves is at `time`, between its points.
pub(super) fn place_at(track: &[Point], time: f64) -> DVec2 {
    let after = track.partition_point(|point| point.time <= time).max(1);
    let before = track[after - 1];
    let velocity = track.get(after).map_or(DVec2::ZERO, |next| before.velocity_to(next));
    before.place + velocity * (time - before.time)
}

/// Where a ball stands until `time`: the middle one of its points, which a stray cannot move.
pub(super) fn resting_place(track: &[Point], time: f64) -> DVec2 {
    let still = &track[..track.partition_point(|point| point.time <= time).max(1)];
    let median = |axis: usize| {
        let mut values: Vec<f64> = still.iter().map(|point| point.place[axis]).collect();
        values.sort_by(f64::total_cmp);
        values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
    };
    DVec2::new(median(0), median(1))
}
