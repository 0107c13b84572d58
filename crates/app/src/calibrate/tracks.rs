//! One tracked shot, checked and ready to compare with simulations.

use cueframe_physics::{Ball, BallSpec, Balls, LayoutError, Table};
use glam::{DVec2, DVec3};

use super::timing::{Departure, place_at, resting_place};

/// Metres that a ball must move for its points to count in a residual.
const MOVED: f64 = 0.02;

/// A ball's centre as a camera saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    /// In seconds.
    pub(crate) time: f64,
    /// (x, z), in metres from the cloth's centre.
    pub(crate) place: DVec2,
}

impl Point {
    /// In m/s.
    pub(crate) fn velocity_to(&self, later: &Self) -> DVec2 {
        (later.place - self.place) / (later.time - self.time)
    }
}

/// A ball that is in motion as the shot begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub(super) ball: usize,
    /// Its mean (x, z) velocity over its first points, in m/s.
    pub(super) velocity: DVec2,
}

/// Where the balls begin, and where they were seen afterwards.
#[derive(Clone, Debug)]
pub(crate) struct Tracks {
    /// At rest.
    pub(super) balls: Balls,
    /// The ball struck; or, for tracks that begin in mid-shot, every ball then under way.
    pub(super) movers: Vec<Mover>,
    /// For each ball, in order of time, which counts from `start`.
    points: Vec<Vec<Point>>,
    start: f64,
}

impl Tracks {
    /// Each adds five unknowns, and more than this many cannot be told apart in the time allowed.
    const MOST_MOVERS: usize = 6;

    /// Each gives two numbers, and a stroke has five.
    const FEWEST_POINTS: usize = 3;

    /// Every track has a point, and its times rise. Without a `cue`, the first ball to move is it.
    pub(crate) fn new(
        tracks: &[Vec<Point>],
        cue: Option<usize>,
        table: &Table,
        spec: BallSpec,
    ) -> Result<Self, TrackError> {
        let radius = spec.radius();
        let departures = tracks.iter().enumerate();
        let mut departures: Vec<(usize, Departure)> = departures
            .filter_map(|(ball, track)| Some((ball, Departure::of(track, radius)?)))
            .collect();
        // A ball that is hit within the first frame is seen to leave in the same one, but less far.
        let lead = |&(ball, departure): &(usize, Departure)| {
            let track = &tracks[ball];
            place_at(track, departure.seen).distance(track[0].place)
        };
        departures.sort_by(|a, b| a.1.seen.total_cmp(&b.1.seen).then(lead(b).total_cmp(&lead(a))));
        let first = *departures.first().ok_or(TrackError::NothingMoves)?;
        let named = departures.iter().find(|departure| Some(departure.0) == cue).copied();
        let (struck, departure) = named.unwrap_or(first);
        let under_way =
            |&(ball, other): &(usize, Departure)| other.is_under_way(ball, tracks, radius);
        let set_off_later = departure.begun > first.1.seen && !under_way(&first);
        if let Some(cue) = cue.filter(|_| named.is_none() || set_off_later && first.0 != struck) {
            return Err(TrackError::WrongCue { cue, first: first.0 });
        }

        let others = departures.iter().filter(|other| other.0 != struck && under_way(other));
        let moving: Vec<usize> = std::iter::once(struck).chain(others.map(|each| each.0)).collect();
        if moving.len() > Self::MOST_MOVERS {
            return Err(TrackError::TooManyMovers { count: moving.len() });
        }
        let stroke_time = departure.stroke_time(&tracks[struck]);
        let start = moving.iter().map(|&ball| tracks[ball][0].time).fold(stroke_time, f64::max);
        let place = |(ball, track): (usize, &Vec<Point>)| {
            let waited = ball == struck && stroke_time > track[0].time;
            if moving.contains(&ball) && !waited {
                place_at(track, start)
            } else {
                resting_place(track, start)
            }
        };
        let places: Vec<DVec2> = tracks.iter().enumerate().map(place).collect();

        let later = |track: &Vec<Point>| {
            let shifted = track.iter().map(|point| Point { time: point.time - start, ..*point });
            shifted.filter(|point| point.time > 0.0).collect::<Vec<_>>()
        };
        let points: Vec<Vec<Point>> = tracks.iter().map(later).collect();
        if let Some(&ball) = moving.iter().find(|&&ball| points[ball].len() < Self::FEWEST_POINTS) {
            return Err(TrackError::TooFewPoints { ball, count: points[ball].len() });
        }
        let mover = |&ball: &usize| {
            let origin = Point { time: 0.0, place: places[ball] };
            let clear =
                points[ball].iter().find(|point| point.place.distance(origin.place) > radius);
            Mover { ball, velocity: origin.velocity_to(clear.unwrap_or(&points[ball][1])) }
        };
        let movers = moving.iter().map(mover).collect();
        Ok(Self { balls: settle(&places, table, spec)?, movers, points, start })
    }

    /// At rest where they begin.
    pub(crate) fn balls(&self) -> &Balls {
        &self.balls
    }

    /// When the shot begins on the tracks' own clock, in seconds.
    pub(crate) fn start(&self) -> f64 {
        self.start
    }

    /// Where `ball` was seen after the start, with times that count from it.
    pub(crate) fn points(&self, ball: usize) -> &[Point] {
        &self.points[ball]
    }

    /// Whether `ball` was seen to move by more than a camera's error.
    pub(crate) fn moves(&self, ball: usize) -> bool {
        let DVec3 { x, z, .. } = self.balls[ball].state.position;
        self.movers.iter().any(|mover| mover.ball == ball)
            || self.points[ball].iter().any(|point| point.place.distance(DVec2::new(x, z)) > MOVED)
    }

    /// Seconds from the start to the last point.
    pub(super) fn duration(&self) -> f64 {
        self.points
            .iter()
            .filter_map(|track| track.last())
            .fold(0.0, |end, last| last.time.max(end))
    }
}

/// Balls at `places`. A camera may see touching bodies overlap by more than a scene may.
fn settle(places: &[DVec2], table: &Table, spec: BallSpec) -> Result<Balls, TrackError> {
    const DEEPEST_RADII: f64 = 0.3;
    const ROUNDS: usize = 200;

    let room = DVec2::new(table.width(), table.length()) / 2.0 - spec.radius();
    let mut places = places.to_vec();
    let check = |places: &[DVec2]| {
        Balls::new(table, places.iter().map(|at| Ball::resting(spec, at.x, at.y)).collect())
    };
    let shallow = |depth: f64| depth < DEEPEST_RADII * spec.radius();
    for _ in 0..ROUNDS {
        match check(&places) {
            Err(LayoutError::InCushion { ball, depth }) if shallow(depth) => {
                let place = places[ball];
                places[ball] = place.move_towards(place.clamp(-room, room), 1.5 * depth);
            }
            Err(LayoutError::Overlap { first, second, depth }) if shallow(depth) => {
                let apart = (places[second] - places[first]).normalize() * (0.5 * depth);
                places[first] -= apart;
                places[second] += apart;
            }
            Ok(_) | Err(_) => break,
        }
    }
    check(&places).map_err(TrackError::Layout)
}

/// Why tracks cannot be fitted. Balls are named by index.
#[derive(Debug, PartialEq)]
pub(crate) enum TrackError {
    NothingMoves,
    /// The ball said to be struck is not the `first` to move.
    WrongCue {
        cue: usize,
        first: usize,
    },
    TooFewPoints {
        ball: usize,
        count: usize,
    },
    TooManyMovers {
        count: usize,
    },
    /// The balls cannot stand where they begin.
    Layout(LayoutError),
}
