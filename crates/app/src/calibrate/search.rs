//! Finds the best launch in a rugged landscape.
//!
//! A tenth of a degree decides whether a ball is hit ten seconds later, so descent alone stops in
//! the nearest hollow. The search fits the first moments, where the landscape is smooth, and
//! lengthens the window by degrees. It carries several launches along, and at each length jumps
//! away from the best one in the directions that the tracks leave most open.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::descent::Attempt;
use super::launch::Family;
use super::replay::{Replay, Window};

/// The most points in a window while it grows, and then for the whole shot.
const POINTS: (usize, usize) = (60, 150);

/// A miss, in metres, that only a camera's noise is left in.
const EXACT: f64 = 0.0015;

/// A miss, in metres, past which the search has more likely failed than the physics.
const DOUBTFUL: f64 = 0.025;

/// How much each window is longer than the last, in successive searches.
const GROWTHS: [f64; 6] = [1.7, 1.45, 2.1, 1.3, 1.55, 1.9];

/// The points that [`Replay::search`] has its answer in.
pub(super) fn whole_window(replay: &Replay) -> Window {
    Window::new(replay.tracks, f64::INFINITY, POINTS.1)
}

impl Replay<'_> {
    /// The best launch found in at least `searches` searches, the first of which also tries `hint`.
    pub(super) fn search(&mut self, searches: usize, hint: Option<&[f64]>) -> Attempt {
        let random = &mut Pcg64Mcg::seed_from_u64(0);
        let whole = whole_window(self);
        let mut best = self.grow(GROWTHS[0], false, hint, random);
        best = self.explore(&whole, best.numbers, 6, random);
        if let Some(hint) = hint {
            best = best.better_of(self.explore(&whole, hint.to_vec(), 3, random));
        }
        for (done, growth) in GROWTHS.into_iter().enumerate().skip(1) {
            let enough = if done < searches { EXACT } else { DOUBTFUL };
            if best.miss < enough || !self.is_fresh() {
                break;
            }
            let grown = self.grow(growth, best.miss > DOUBTFUL, None, random);
            best = best.better_of(self.explore(&whole, grown.numbers, 9, random));
        }
        best
    }

    /// Follows one launch through growing windows, as after a change of the physics.
    pub(super) fn regrow(&mut self, mut numbers: Vec<f64>) -> Attempt {
        let duration = self.tracks.duration();
        for share in [0.08, 0.16, 0.3, 0.55] {
            let window = Window::new(self.tracks, share * duration, POINTS.0);
            numbers = self.descend(&window, numbers, 3).numbers;
        }
        self.descend(&whole_window(self), numbers, 6)
    }

    /// Descends, then jumps away from the best launch so far and descends again, `jumps` times.
    pub(super) fn explore(
        &mut self,
        window: &Window,
        numbers: Vec<f64>,
        jumps: usize,
        random: &mut Pcg64Mcg,
    ) -> Attempt {
        let mut best = self.descend(window, numbers, 10);
        let mut misses = Vec::new();
        self.measure(window, &best.numbers, &mut misses);
        let Some(shape) = self.bowl(window, &best.numbers, &misses).curvature.factor() else {
            return best;
        };
        for reach in [0.8, 2.5, 7.0].into_iter().cycle().take(jumps) {
            if best.miss < EXACT || self.is_spent() {
                break;
            }
            let size = reach * best.cost.sqrt();
            let noise = best.numbers.iter().map(|_| size * random.random_range(-1.0..1.0));
            let jump = shape.spread(noise.collect());
            let landing = best.numbers.iter().zip(jump).map(|(x, jump)| x + jump.clamp(-0.5, 0.5));
            let attempt = self.descend(window, landing.collect(), 7);
            best = best.better_of(attempt);
        }
        best
    }

    fn grow(
        &mut self,
        growth: f64,
        widely: bool,
        hint: Option<&[f64]>,
        random: &mut Pcg64Mcg,
    ) -> Attempt {
        let struck = self.tracks.points(self.tracks.movers[0].ball);
        let mut end = struck[5.min(struck.len() - 1)].time.max(0.15);
        let mut launches = self.first_guesses(random);
        launches.extend(hint.map(<[f64]>::to_vec));
        if widely {
            launches.extend(self.scatter(&Window::new(self.tracks, end, POINTS.0 / 3), random));
        }
        let mut stage = 0;
        loop {
            let window = Window::new(self.tracks, end, POINTS.0);
            let descend = |numbers| self.descend(&window, numbers, 6);
            let mut attempts: Vec<Attempt> = launches.into_iter().map(descend).collect();
            attempts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            let best = self.explore(&window, attempts[0].numbers.clone(), 3, random);
            if end >= self.tracks.duration() {
                return best;
            }
            // Spin hardly shows at first, so the early windows must not rule much out.
            let kept = if stage < 3 { 9 } else { 4 };
            launches = distinct(std::iter::once(best).chain(attempts), kept);
            (end, stage) = (end * growth, stage + 1);
        }
    }

    /// The way that the first points show, with spins all round the ball.
    fn first_guesses(&self, random: &mut Pcg64Mcg) -> Vec<Vec<f64>> {
        let usual = self.family.usual_fifth();
        let level =
            [-0.9, -0.3, 0.3, 0.9].map(|side| [-0.7, 0.1, 0.8].map(|top| [side, top, usual]));
        let mut spins = level.concat();
        if self.family == Family::Stroke {
            spins.extend([[0.0, 0.0, 0.6], [-0.8, -0.4, 1.1], [0.8, -0.4, 1.1]]);
        }
        let guess = |[side, top, fifth]: [f64; 3]| {
            let [side, top] = [side, top].map(|spin| spin + random.random_range(-0.25..0.25));
            let mut numbers = Family::guess(self.tracks, [side, top, fifth]);
            if self.family == Family::Stroke {
                numbers[0] /= libm::cos(fifth);
            }
            numbers
        };
        spins.into_iter().map(guess).collect()
    }

    /// The best of many launches in all directions, for a ball that turned before it was seen.
    fn scatter(&mut self, window: &Window, random: &mut Pcg64Mcg) -> Vec<Vec<f64>> {
        const LAUNCHES: u32 = 3000;

        let mut misses = Vec::new();
        let mut attempts = Vec::new();
        for index in 0..LAUNCHES {
            if self.is_spent() {
                break;
            }
            let [side, top] = [(); 2].map(|()| random.random_range(-0.9..0.9));
            let mut numbers = Family::guess(self.tracks, [side, top, self.family.usual_fifth()]);
            numbers[0] *= libm::exp(random.random_range(0.0..2.0));
            numbers[1] += TAU * f64::from(index) / f64::from(LAUNCHES);
            attempts.push(self.attempt(window, numbers, &mut misses));
        }
        attempts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        distinct(attempts.into_iter(), 16)
    }
}

/// The launches of the first `most` attempts that differ.
fn distinct(attempts: impl Iterator<Item = Attempt>, most: usize) -> Vec<Vec<f64>> {
    const APART: f64 = 0.03;

    let mut kept: Vec<Vec<f64>> = Vec::new();
    for Attempt { numbers, .. } in attempts {
        let apart = |other: &Vec<f64>| other.iter().zip(&numbers).map(|(a, b)| (a - b).abs()).sum();
        if kept.len() < most && kept.iter().map(apart).all(|distance: f64| distance > APART) {
            kept.push(numbers);
        }
    }
    kept
}
