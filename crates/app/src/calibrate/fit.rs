//! Recovers how one tracked shot began.

use cueframe_physics::{Balls, Engine, Shot, Simulator, Stroke, Until};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::descent::Attempt;
use super::launch::{self, Family};
use super::replay::{Replay, Window, miss};
use super::search::whole_window;
use super::tracks::Tracks;

/// The most points in the last descent.
const MOST_POINTS: usize = 1500;

/// Seconds by which a shot must outlast its tracks for them to count as cut off.
const CUT_OFF: f64 = 2.5;

/// A stroke is preferred to a free motion unless it misses by more than this factor and metres.
const STROKE_ALLOWANCE: (f64, f64) = (1.02, 5e-5);

/// The start that replays some tracks most closely.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    /// In motion, unless there is a `stroke`.
    pub(crate) balls: Balls,
    pub(crate) stroke: Option<Stroke>,
    pub(crate) residual: Residual,
    /// The best that a cue can do, and how well. `None` if the tracks begin with several balls
    /// under way.
    pub(crate) nearest_stroke: Option<(Stroke, Residual)>,
}

/// Distances from the tracked points of the balls that move to the simulated balls, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Residual {
    pub(crate) mean: f64,
    pub(crate) worst: f64,
    pub(crate) points: usize,
}

/// Fits a stroke and, unless `stroke_only`, a free motion too, which can do better: it need not
/// share the errors of the engine's cue.
pub(crate) fn fit(engine: &Engine, tracks: &Tracks, stroke_only: bool) -> Fit {
    let shot = &mut Shot::default();
    let mut free = Replay::new(engine, tracks, Family::Motion);
    let found = free.search(3, None);
    let balls_of = |attempt: &Attempt| {
        let balls = launch::motion(tracks, engine.table(), &attempt.numbers);
        balls.unwrap_or_else(|| tracks.balls.clone())
    };
    engine.simulate(&balls_of(&found), None, Until::Rest, shot);
    let cut_off = shot.duration() > tracks.duration() + CUT_OFF;
    let free = polish(&mut free, found, cut_off);

    let struck = (tracks.movers.len() == 1).then(|| {
        let mut replay = Replay::new(engine, tracks, Family::Stroke);
        let mut hint = free.numbers.clone();
        hint[4] = Family::Stroke.usual_fifth();
        let found = replay.search(2, Some(&hint));
        polish(&mut replay, found, cut_off)
    });
    let will_do = struck.as_ref().is_some_and(|struck| {
        stroke_only || struck.miss <= STROKE_ALLOWANCE.0 * free.miss + STROKE_ALLOWANCE.1
    });
    let stroke = struck.and_then(|struck| launch::stroke(tracks, &struck.numbers));
    let nearest_stroke = stroke.map(|stroke| {
        engine.simulate(&tracks.balls, Some(stroke), Until::Rest, shot);
        (stroke, Residual::of(tracks, shot))
    });
    match nearest_stroke {
        Some((stroke, residual)) if will_do => {
            Fit { balls: tracks.balls.clone(), stroke: Some(stroke), residual, nearest_stroke }
        }
        Some(_) | None => {
            let balls = balls_of(&free);
            engine.simulate(&balls, None, Until::Rest, shot);
            Fit { balls, stroke: None, residual: Residual::of(tracks, shot), nearest_stroke }
        }
    }
}

/// Settles a launch on all the points.
fn polish(replay: &mut Replay, mut found: Attempt, cut_off: bool) -> Attempt {
    let mut window = Window::new(replay.tracks, f64::INFINITY, MOST_POINTS);
    if cut_off {
        let random = &mut Pcg64Mcg::seed_from_u64(1);
        found =
            replay.explore(&whole_window(replay).leaning_on_the_end(), found.numbers, 6, random);
        window = window.leaning_on_the_end();
    }
    replay.descend(&window, found.numbers, 12)
}

impl Residual {
    pub(super) fn of(tracks: &Tracks, shot: &Shot) -> Self {
        let (mut sum, mut worst, mut points) = (0.0, 0.0_f64, 0);
        for ball in (0..tracks.balls.len()).filter(|&ball| tracks.moves(ball)) {
            for &point in tracks.points(ball) {
                let distance = miss(shot, ball, point).length();
                (sum, worst, points) = (sum + distance, worst.max(distance), points + 1);
            }
        }
        Self { mean: sum / points as f64, worst, points }
    }
}
