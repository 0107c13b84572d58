//! How far a simulation passes from the tracked points.

use cueframe_physics::{Engine, Shot, Simulator, Until};
use glam::{DVec2, Vec3Swizzles};

use super::launch::{self, Family};
use super::tracks::{Point, Tracks};

/// Metres under which a miss is a camera's noise, and counts by its square rather than its size.
const NOISE: f64 = 0.001;

/// Metres by which every point is missed when the numbers give no legal start.
const HOPELESS: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
struct Sample {
    ball: usize,
    point: Point,
    /// These add up to 1 in a window.
    weight: f64,
}

/// Some of the points of the first part of a shot.
#[derive(Clone, Debug)]
pub(super) struct Window {
    samples: Vec<Sample>,
    /// In seconds.
    end: f64,
}

impl Window {
    /// Up to `most` points, evenly spread over those until `end`, in seconds.
    pub(super) fn new(tracks: &Tracks, end: f64, most: usize) -> Self {
        let seen: Vec<(usize, Point)> = (0..tracks.balls.len())
            .flat_map(|ball| telling(tracks.points(ball), end).map(move |point| (ball, point)))
            .collect();
        let count = seen.len().min(most);
        let pick = |n: usize| {
            let (ball, point) = seen[(n + 1) * seen.len() / count - 1];
            Sample { ball, point, weight: 1.0 / count as f64 }
        };
        Self { samples: (0..count).map(pick).collect(), end: end.min(tracks.duration()) }
    }

    /// Leans on the last points. The engine's errors add up from impact to impact, so it is the
    /// latest state that tells most about the rest of a shot.
    pub(super) fn leaning_on_the_end(mut self) -> Self {
        for sample in &mut self.samples {
            sample.weight = 0.03 + libm::pow(sample.point.time / self.end, 8.0);
        }
        let total: f64 = self.samples.iter().map(|sample| sample.weight).sum();
        self.samples.iter_mut().for_each(|sample| sample.weight /= total);
        self
    }

    /// The mean miss, in metres, rounded off under the noise so that it has a slope everywhere.
    pub(super) fn cost(&self, misses: &[DVec2]) -> f64 {
        self.samples.iter().zip(misses).map(|(sample, miss)| sample.weight * rounded(*miss)).sum()
    }

    /// The weights with which least squares has the same slope as [`cost`](Self::cost).
    pub(super) fn weights(&self, misses: &[DVec2]) -> Vec<f64> {
        self.samples
            .iter()
            .zip(misses)
            .map(|(sample, miss)| sample.weight / rounded(*miss))
            .collect()
    }
}

fn rounded(miss: DVec2) -> f64 {
    (miss.length_squared() + NOISE * NOISE).sqrt()
}

/// The points until `end` but for those of a ball that all but stands, which would outweigh the rest.
fn telling(track: &[Point], end: f64) -> impl Iterator<Item = Point> {
    const APART: (f64, f64) = (0.004, 1.0);
    let mut kept: Option<Point> = None;
    let track = &track[..track.partition_point(|point| point.time <= end)];
    track.iter().copied().filter(move |point| {
        let tells = kept.is_none_or(|kept| {
            kept.place.distance(point.place) > APART.0 || point.time - kept.time > APART.1
        });
        kept = if tells { Some(*point) } else { kept };
        tells
    })
}

/// Plays launches of one family against one shot's tracks.
pub(super) struct Replay<'a> {
    pub(super) engine: &'a Engine,
    pub(super) tracks: &'a Tracks,
    pub(super) family: Family,
    shot: Shot,
    /// What is left of [`Replay::EFFORT`].
    effort: u64,
}

impl<'a> Replay<'a> {
    /// The work after which a search settles for what it has, in points compared.
    const EFFORT: u64 = 12_000_000;

    pub(super) fn new(engine: &'a Engine, tracks: &'a Tracks, family: Family) -> Self {
        Self { engine, tracks, family, shot: Shot::default(), effort: Self::EFFORT }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.effort == 0
    }

    /// Whether more than half of the effort is left.
    pub(super) fn is_fresh(&self) -> bool {
        self.effort > Self::EFFORT / 2
    }

    /// Fills `misses` with the simulated less the tracked place of each point, in metres.
    pub(super) fn measure(&mut self, window: &Window, numbers: &[f64], misses: &mut Vec<DVec2>) {
        /// An event takes about as long as this many points, and this many more for each ball.
        const EVENT: (usize, usize) = (20, 2);

        let (engine, tracks, shot) = (self.engine, self.tracks, &mut self.shot);
        let until = Until::Time(window.end);
        let played = match self.family {
            Family::Motion => launch::motion(tracks, engine.table(), numbers)
                .map(|balls| engine.simulate(&balls, None, until, shot)),
            Family::Stroke => launch::stroke(tracks, numbers)
                .map(|stroke| engine.simulate(&tracks.balls, Some(stroke), until, shot)),
        };
        misses.clear();
        misses.extend(window.samples.iter().map(|sample| match played {
            Some(()) => miss(shot, sample.ball, sample.point),
            None => DVec2::splat(HOPELESS),
        }));
        let events = (shot.events().len() + 3) * (EVENT.0 + EVENT.1 * tracks.balls.len());
        self.effort = self.effort.saturating_sub((misses.len() + events) as u64);
    }
}

/// From a tracked point to the simulated ball, in metres. A ball out of play stays where it left.
pub(super) fn miss(shot: &Shot, ball: usize, point: Point) -> DVec2 {
    let state = shot.state_at(ball, point.time).unwrap_or_else(|| shot.final_state(ball));
    state.position.xz() - point.place
}
