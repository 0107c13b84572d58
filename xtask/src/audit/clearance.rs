//! That no ball is ever inside another, a cushion or the bed, at any time along its path.
//!
//! A point whose acceleration is at most `a` strays no more than `a·h²·s(1−s)/2` from its chord, a
//! share `s` of the way through `h` seconds. If even that keeps it clear of a plane that has the
//! obstacle behind it, the whole interval is clear. Otherwise the interval is halved. The bound on
//! `a` comes from the cloth and gravity, and is raised where the velocities show a push.

use cueframe_physics::{BallState, DVec2, DVec3, Motion, Parameter, Table};

use super::{Account, Fault, Law};

/// The deepest overlap allowed, in metres.
pub(super) const DEEPEST: f64 = 2e-6;

/// Returns the deepest overlap seen, in metres.
pub(super) fn check(account: &Account) -> Result<f64, Fault> {
    let trails = trails(account);
    let mut deepest: f64 = 0.0;
    for (ball, trail) in trails.iter().enumerate() {
        let radius = account.balls[ball].spec.radius();
        let pieces: Vec<_> = cushion_pieces(account.table, radius)
            .map(|piece| (piece, piece.extent()))
            .filter(|(_, extent)| extent.meets(&trail.extent))
            .collect();
        for leg in &trail.legs {
            let at = |time| leg.position_at(account, time);
            let mut search = |obstacle: &str, nearest: &dyn Fn(DVec3) -> DVec3| {
                let mut search = Search::new(&at, nearest, radius, leg.acceleration);
                let outcome = search.run(leg.from, leg.to);
                deepest = deepest.max(search.deepest);
                outcome.or_else(|time| search.blame(ball, obstacle, time))
            };
            if leg.flies {
                search("the bed", &|point| point.with_y(0.0))?;
            }
            for (piece, _) in pieces.iter().filter(|(_, extent)| extent.meets(&leg.extent)) {
                search("a cushion", &|point| piece.nearest(point))?;
            }
        }
        for other in trails[..ball].iter().filter(|other| other.extent.meets(&trail.extent)) {
            deepest = deepest.max(check_pair(account, &trail.legs, &other.legs)?);
        }
    }
    Ok(deepest)
}

fn check_pair(account: &Account, mut ours: &[Leg], mut theirs: &[Leg]) -> Result<f64, Fault> {
    let mut deepest: f64 = 0.0;
    while let ([one, ..], [other, ..]) = (ours, theirs) {
        let (from, to) = (one.from.max(other.from), one.to.min(other.to));
        if from <= to && one.extent.meets(&other.extent) {
            let apart = |time| one.position_at(account, time) - other.position_at(account, time);
            let reach = [one, other].map(|leg| account.balls[leg.ball].spec.radius()).iter().sum();
            let acceleration = one.acceleration + other.acceleration;
            let mut search = Search::new(&apart, &|_| DVec3::ZERO, reach, acceleration);
            let outcome = search.run(from, to);
            outcome.or_else(|time| search.blame(one.ball, &format!("b{}", other.ball), time))?;
            deepest = deepest.max(search.deepest);
        }
        if one.to < other.to {
            ours = &ours[1..];
        } else {
            theirs = &theirs[1..];
        }
    }
    Ok(deepest)
}

/// A search for a time at which a moving point is well within `reach` of a convex obstacle.
struct Search<'a> {
    point_at: &'a dyn Fn(f64) -> DVec3,
    /// The obstacle's nearest point.
    nearest: &'a dyn Fn(DVec3) -> DVec3,
    reach: f64,
    acceleration: f64,
    deepest: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    point: DVec3,
    /// Unit vector from the obstacle to the point.
    normal: DVec3,
    gap: f64,
}

impl<'a> Search<'a> {
    fn new(
        point_at: &'a dyn Fn(f64) -> DVec3,
        nearest: &'a dyn Fn(DVec3) -> DVec3,
        reach: f64,
        acceleration: f64,
    ) -> Self {
        Self { point_at, nearest, reach, acceleration, deepest: 0.0 }
    }

    /// Fails with the time of an overlap.
    fn run(&mut self, from: f64, to: f64) -> Result<(), f64> {
        let (first, last) = (self.sample(from)?, self.sample(to)?);
        self.halve(first, last)
    }

    fn blame(&self, ball: usize, obstacle: &str, time: f64) -> Result<(), Fault> {
        let depth = self.deepest;
        Law::Clearance
            .broken(format_args!("b{ball} is {depth:.2e} m inside {obstacle} at {time} s"))
    }

    fn sample(&mut self, time: f64) -> Result<Sample, f64> {
        let point = (self.point_at)(time);
        let (normal, distance) = (point - (self.nearest)(point)).normalize_and_length();
        let gap = distance - self.reach;
        self.deepest = self.deepest.max(-gap);
        if gap > -DEEPEST { Ok(Sample { time, point, normal, gap }) } else { Err(time) }
    }

    fn halve(&mut self, first: Sample, last: Sample) -> Result<(), f64> {
        let sag = 0.5 * self.acceleration * (last.time - first.time).powi(2);
        let middle = first.time.midpoint(last.time);
        let is_clear = |near: Sample, far: Sample| {
            // The gap to the plane is at least near.gap + slope·s + sag·s².
            let slope = near.normal.dot(far.point - near.point) - sag;
            let worst = if slope >= 0.0 { 0.0 } else { (-slope / (2.0 * sag).max(0.0)).min(1.0) };
            near.gap + (slope + sag * worst) * worst > -2.0 * DEEPEST
        };
        if is_clear(first, last)
            || is_clear(last, first)
            || middle <= first.time
            || middle >= last.time
        {
            return Ok(());
        }
        let middle = self.sample(middle)?;
        self.halve(first, middle)?;
        self.halve(middle, last)
    }
}

/// One ball's whole shot.
struct Trail {
    legs: Vec<Leg>,
    extent: Extent,
}

/// One ball's motion between two of its events.
struct Leg {
    ball: usize,
    from: f64,
    to: f64,
    ends: [DVec3; 2],
    /// An upper bound, in m/s².
    acceleration: f64,
    flies: bool,
    extent: Extent,
}

fn trails(account: &Account) -> Vec<Trail> {
    let mut open: Vec<_> = account.balls.iter().map(|ball| (0.0, ball.state)).collect();
    let mut legs: Vec<Vec<Leg>> = open.iter().map(|_| Vec::new()).collect();
    for step in &account.steps {
        if step.time > open[step.ball].0 {
            legs[step.ball].push(Leg::new(
                account,
                step.ball,
                open[step.ball],
                (step.time, step.before),
            ));
        }
        open[step.ball] = (step.time, step.after);
    }
    let close = |(ball, mut legs): (usize, Vec<Leg>)| {
        if let Some(state) = (account.state_at)(ball, account.duration) {
            legs.push(Leg::new(account, ball, open[ball], (account.duration, state)));
        }
        let extent = legs.iter().fold(Extent::EMPTY, |all, leg| all.with(&leg.extent));
        Trail { legs, extent }
    };
    legs.into_iter().enumerate().map(close).collect()
}

impl Leg {
    fn new(
        account: &Account,
        ball: usize,
        (from, first): (f64, BallState),
        (to, last): (f64, BallState),
    ) -> Self {
        let get = |parameter| account.params.get(parameter);
        let motions = [from, from.midpoint(to)].map(|time| (account.motion_at)(ball, time));
        let rolling = get(Parameter::RollFriction)
            + get(Parameter::RollFrictionRise) * first.velocity.length();
        let shares_of_gravity = [
            (Motion::Flying, 1.0),
            (Motion::Sliding, get(Parameter::SlideFriction)),
            (Motion::Rolling, rolling),
        ];
        let by_law = (shares_of_gravity.iter())
            .filter(|(motion, _)| motions.contains(&Some(*motion)))
            .fold(0.0, |most: f64, (_, share)| most.max(share * get(Parameter::Gravity)));

        let seconds = to - from;
        let chord = last.position - first.position;
        let off_tangent = |end: BallState| 2.0 * chord.distance(end.velocity * seconds);
        let seen = off_tangent(first).max(off_tangent(last)) / (seconds * seconds).max(1e-30);
        let acceleration = by_law.max(seen);
        let margin = account.balls[ball].spec.radius() + acceleration * seconds * seconds / 8.0;
        let ends = [first.position, last.position];
        let flies = motions.contains(&Some(Motion::Flying));
        Self { ball, from, to, ends, acceleration, flies, extent: Extent::around(ends, margin) }
    }

    fn position_at(&self, account: &Account, time: f64) -> DVec3 {
        if time <= self.from {
            self.ends[0]
        } else if time >= self.to {
            self.ends[1]
        } else {
            (account.state_at)(self.ball, time).map_or(DVec3::NAN, |state| state.position)
        }
    }
}

/// A box, as its least and greatest corners.
#[derive(Clone, Copy)]
struct Extent(DVec3, DVec3);

impl Extent {
    const EMPTY: Self = Self(DVec3::INFINITY, DVec3::NEG_INFINITY);

    fn around([one, other]: [DVec3; 2], margin: f64) -> Self {
        Self(one.min(other) - margin, one.max(other) + margin)
    }

    fn with(self, other: &Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.cmple(other.1).all() && other.0.cmple(self.1).all()
    }
}

/// An upright rectangle of cushion, by the ends of its top edge.
#[derive(Clone, Copy)]
pub(super) struct CushionPiece([DVec3; 2]);

/// The cushions are at least as high as a ball's centre, or it would roll over them.
pub(super) fn cushion_pieces(table: &Table, radius: f64) -> impl Iterator<Item = CushionPiece> {
    let top = table.nose_height().max(1.1 * radius);
    let raise = move |point: DVec2| DVec3::new(point.x, top, point.y);
    let pieces = table.cushions().iter().flat_map(|cushion| cushion.windows(2));
    pieces.map(move |ends| CushionPiece([raise(ends[0]), raise(ends[1])]))
}

impl CushionPiece {
    pub(super) fn nearest(&self, point: DVec3) -> DVec3 {
        let [start, end] = self.0;
        let share = (point - start).dot(end - start) / start.distance_squared(end);
        start.lerp(end, share.clamp(0.0, 1.0)).with_y(point.y.min(start.y))
    }

    fn extent(&self) -> Extent {
        Extent::around([self.0[0], self.0[1].with_y(0.0)], 0.0)
    }
}
