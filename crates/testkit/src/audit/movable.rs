//! The laws of a shot with movable props: all comes to rest, energy never rises, and nothing sinks.
//!
//! Props move in steps, so their motion is looked at in many instants and not proved between them.
//! Depths come from the contact query, whose manifolds are not those of the solver.

use cueframe_physics::{
    Ball, DVec2, DVec3, Fate, Parameter, Params, Placed, PropState, Props, Response, Shape, Shot,
    Table, contact,
};

use super::{Account, Fault, Figures, Law, clearance, ending, energy};
use crate::scenes::Scene;

/// The deepest overlap of a movable prop, in metres.
const DEEPEST: f64 = 2e-4;

/// Energy may seem to rise by this share of the kinetic energy, and by a lift of so many metres, since
/// the recorded motion is that near to the computed one.
const RECORDING: (f64, f64) = (0.03, 5e-4);

/// How many instants of each of two kinds are looked at.
const READINGS: usize = 24;

struct Played<'a> {
    table: &'a Table,
    props: &'a Props,
    balls: &'a [Ball],
    shot: &'a Shot,
    gravity: f64,
    /// The cloth and cushions, then the fixed props.
    fixed: Vec<(String, Placed)>,
    /// From each prop's origin to its farthest point, in metres.
    reaches: Vec<f64>,
}

pub(super) fn check(
    scene: &Scene,
    table: &Table,
    params: &Params,
    (balls, shot): (&[Ball], &Shot),
    max_events: usize,
) -> Result<Figures, Fault> {
    let Some(props) = table.props() else { return Law::Plays.broken("the props are lost") };
    // To the checks of balls, a movable prop is nowhere until it is fixed where it ended.
    let mut fixed = scene.clone();
    props.starting().iter().for_each(|state| fixed.props[state.prop].response = Response::Ignore);
    let account = Account::of(&fixed, table, params, balls, shot);
    ending::check_events(&account, max_events)?;
    let mut overlap = clearance::check(&account)?;
    for state in shot.props_at(shot.duration()) {
        fixed.props[state.prop] = scene.props[state.prop].clone();
        fixed.props[state.prop].body = props.placed(&state);
    }
    ending::check_fates(&Account::of(&fixed, table, params, balls, shot))?;

    let played = Played::new(table, props, balls, shot, params);
    played.check_rest()?;
    let times = played.reading_times();
    for &time in &times {
        overlap = overlap.max(played.check_depths(time)?);
    }
    let gain = played.check_energy(&account, &times)?;
    Ok(Figures { events: account.event_count, duration: account.duration, overlap, gain })
}

impl<'a> Played<'a> {
    fn new(
        table: &'a Table,
        props: &'a Props,
        balls: &'a [Ball],
        shot: &'a Shot,
        params: &Params,
    ) -> Self {
        let mut fixed = Vec::new();
        for line in table.cushions() {
            let (first, last) = (line[0], line[line.len() - 1]);
            let behind = first.midpoint(last) - (last - first).normalize().perp() * 0.02;
            let heights =
                |at: &DVec2| [0.0, table.rail_height()].map(|y| DVec3::new(at.x, y, at.y));
            let points = line.iter().chain([&behind]).flat_map(heights).collect();
            fixed
                .push(("a cushion".to_owned(), Placed::new(Shape::Convex { points }, DVec3::ZERO)));
        }
        let others = props.list().iter().enumerate().filter(|(_, prop)| prop.mass.is_none());
        fixed.extend(others.map(|(index, prop)| (format!("p{index}"), prop.body.clone())));
        let reach =
            |prop| props.surface(prop).points.iter().map(|it| it.length()).fold(0.0, f64::max);
        let reaches = (0..props.list().len()).map(reach).collect();
        Self { table, props, balls, shot, gravity: params.get(Parameter::Gravity), fixed, reaches }
    }

    /// Times crowded toward the start, and just after the props' events; in order.
    fn reading_times(&self) -> Vec<f64> {
        let events = &self.shot.prop_motion().events;
        let (first, last) =
            (events.first().map_or(0.0, |it| it.time), events.last().map_or(0.0, |it| it.time));
        let mut times = vec![0.0, self.shot.duration()];
        for reading in 0..READINGS {
            let share = reading as f64 / READINGS as f64;
            times.push(first + (last - first) * share * share);
            times.extend(
                events.get(reading * events.len() / READINGS).map(|it| it.time + 2e-3 * share),
            );
        }
        times.sort_by(f64::total_cmp);
        times
    }

    fn check_rest(&self) -> Result<(), Fault> {
        let end = self.shot.duration();
        for (state, fate) in self.shot.final_props() {
            let centre = self.props.centre_of_mass(&state);
            let blame =
                |law: Law| law.broken(format_args!("p{} ends {fate:?} at {centre}", state.prop));
            let spot = DVec2::new(centre.x, centre.z);
            let is_accounted_for = match fate {
                Fate::Resting => centre.y > 0.0 || self.is_near_pocket(&state),
                Fate::Pocketed { pocket } => {
                    let pocket = self.table.pockets()[pocket];
                    centre.y < 0.0 && pocket.centre.distance(spot) < 1.1 * pocket.radius
                }
                Fate::OffTable => {
                    centre.y > 0.0 && spot.abs().cmpgt(self.table.half_size()).any()
                        || spot.abs().cmpgt(self.table.half_size() + self.table.rail_width()).any()
                }
                Fate::Moving | _ => return blame(Law::Ends),
            };
            if !is_accounted_for {
                return blame(Law::Containment);
            }
            let is_borne = || self.depths(&state, end, DEEPEST).any(|(_, depth)| depth > -DEEPEST);
            if fate == Fate::Resting && !self.is_near_pocket(&state) && !is_borne() {
                return blame(Law::Support);
            }
        }
        Ok(())
    }

    /// Returns the deepest overlap, in metres.
    fn check_depths(&self, time: f64) -> Result<f64, Fault> {
        let mut deepest: f64 = 0.0;
        for state in
            self.shot.props_at(time).filter(|it| !it.asleep || time == self.shot.duration())
        {
            for (other, depth) in self.depths(&state, time, 0.0) {
                if depth > DEEPEST || depth.is_nan() {
                    let prop = state.prop;
                    return Law::Clearance.broken(format_args!(
                        "p{prop} is {depth:.2e} m inside {other} at {time} s"
                    ));
                }
                deepest = deepest.max(depth);
            }
        }
        Ok(deepest)
    }

    /// How deep a prop is in each thing that is within `margin` metres of it at `time`.
    fn depths(
        &self,
        state: &PropState,
        time: f64,
        margin: f64,
    ) -> impl Iterator<Item = (String, f64)> {
        let reach = self.reaches[state.prop] + DEEPEST;
        let is_near = |place: DVec3, size: f64| place.distance(state.position) < reach + size;
        let by_cushion = (DVec2::new(state.position.x, state.position.z).abs() + reach)
            .cmpgt(self.table.half_size())
            .any();
        let cushions = if by_cushion { 0 } else { self.table.cushions().len() };
        let mut others = self.fixed[cushions..].to_vec();
        // A prop that hangs over the outside of a rail may reach lower than the cloth.
        let spot = DVec2::new(state.position.x, state.position.z).abs();
        let half = self.table.half_size();
        let is_over_cloth =
            spot.cmplt(half).all() || (spot + reach).cmplt(half + self.table.rail_width()).all();
        if is_over_cloth && !self.is_near_pocket(state) {
            let slab = Shape::Box { size: DVec3::splat(4.0 * reach) };
            others.push((
                "the cloth".to_owned(),
                Placed::new(slab, state.position.with_y(-2.0 * reach)),
            ));
        }
        for other in self.shot.props_at(time) {
            if other.prop != state.prop && is_near(other.position, self.reaches[other.prop]) {
                others.push((format!("p{}", other.prop), self.props.placed(&other)));
            }
        }
        for (index, ball) in self.balls.iter().enumerate() {
            let radius = ball.spec.radius();
            let place = self
                .shot
                .state_at(index, time)
                .map(|it| it.position)
                .filter(|it| is_near(*it, radius));
            others.extend(
                place.map(|it| (format!("b{index}"), Placed::new(Shape::Sphere { radius }, it))),
            );
        }
        let own = self.props.placed(state);
        others.into_iter().filter_map(move |(name, other)| {
            Some((name, contact(&own, &other, margin).expect("legal shapes").first()?.depth))
        })
    }

    fn is_near_pocket(&self, state: &PropState) -> bool {
        let spot = DVec2::new(state.position.x, state.position.z);
        let reach = self.reaches[state.prop];
        self.table
            .pockets()
            .iter()
            .any(|pocket| pocket.centre.distance(spot) < pocket.radius + reach)
    }

    /// Returns the greatest gain over the least energy so far, in J/kg of what was moving.
    fn check_energy(&self, account: &Account, times: &[f64]) -> Result<f64, Fault> {
        let mut least = f64::INFINITY;
        let mut greatest: f64 = 0.0;
        let mut mass: f64 = 0.0;
        let mut last_kinetic: f64 = 0.0;
        for &time in times {
            let (mut total, mut kinetic, mut moving) = (0.0, 0.0, 0.0);
            for (ball, given) in self.balls.iter().enumerate() {
                // A ball that has left play keeps the height at which it left.
                let state = self.shot.state_at(ball, time).unwrap_or(self.shot.final_state(ball));
                total += energy::energy(account, ball, &state);
                let is_aloft = state.position.y > given.spec.radius();
                moving += if is_aloft { given.spec.mass() } else { 0.0 };
            }
            for (last, _) in self.shot.final_props() {
                let state = self.shot.prop_at(last.prop, time).unwrap_or(last);
                let own_mass = self.props.list()[state.prop].mass.unwrap_or_default();
                kinetic += self.props.kinetic_energy(&state);
                total += own_mass * self.gravity * self.props.centre_of_mass(&state).y;
                moving += if state.asleep { 0.0 } else { own_mass };
            }
            total += kinetic;
            mass = mass.max(moving).max(1e-4);
            let allowed =
                RECORDING.0 * kinetic.max(last_kinetic) + RECORDING.1 * self.gravity * mass;
            if total - least > allowed || total.is_nan() {
                return Law::Energy
                    .broken(format_args!("{least:e} J becomes {total:e} J by {time} s"));
            }
            greatest = greatest.max((total - least) / mass);
            if total < least {
                least = total;
                last_kinetic = kinetic;
            }
        }
        Ok(greatest)
    }
}
