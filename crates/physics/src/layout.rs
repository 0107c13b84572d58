//! A checked starting position.

use std::ops::Deref;

use glam::{DVec3, Vec3Swizzles};

use crate::ball::{Ball, BallState};
use crate::resolve::cluster::{Cluster, Contact, TABLE};
use crate::resolve::parting::part;
use crate::table::Table;
use crate::tolerance::{HARMLESS_OVERLAP, TOUCHING, TYPED_OVERLAP};

/// Balls that are on a table and clear of each other. A ball is named by its index here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Balls(Vec<Ball>);

impl Balls {
    /// The most balls in one shot.
    pub const MAX_COUNT: usize = 100_000;

    /// The greatest speed of a cue, a ball or a ball's surface, in m/s.
    pub const MAX_SPEED: f64 = 100.0;

    /// The greatest starting height, in metres.
    const MAX_HEIGHT: f64 = 100.0;

    /// Checks the position. Balls up to 0.5 mm into each other, a cushion, a prop or the cloth are
    /// pushed apart, the lighter ones farther; deeper is an error.
    pub fn new(table: &Table, mut balls: Vec<Ball>) -> Result<Self, LayoutError> {
        if balls.len() > Self::MAX_COUNT {
            return Err(LayoutError::TooMany { count: balls.len() });
        }
        for (index, ball) in balls.iter_mut().enumerate() {
            check_limits(index, ball)?;
            check_place(index, ball, table)?;
            if ball.state.position.y < ball.spec.radius() + HARMLESS_OVERLAP {
                ball.state.position.y = ball.spec.radius();
            }
        }
        separate(&mut balls, table)?;
        Ok(Self(balls))
    }
}

impl Deref for Balls {
    type Target = [Ball];

    fn deref(&self) -> &[Ball] {
        &self.0
    }
}

/// The deepest overlap accepted, with room for the rounding of one typed at exactly the limit.
const DEEPEST: f64 = TYPED_OVERLAP + HARMLESS_OVERLAP;

fn check_limits(index: usize, ball: &Ball) -> Result<(), LayoutError> {
    let BallState { position, velocity, spin } = ball.state;
    let height = if position.is_finite() { position.y } else { f64::NAN };
    for (field, value, limit, unit) in [
        ("height", height, Balls::MAX_HEIGHT, "m"),
        ("speed", velocity.length(), Balls::MAX_SPEED, "m/s"),
        ("spin", spin.length(), (Balls::MAX_SPEED / ball.spec.radius()).ceil(), "rad/s"),
    ] {
        // Rounding must not refuse a speed of exactly the limit in a slanting direction.
        if value.is_nan() || value > limit * (1.0 + 1e-12) {
            return Err(LayoutError::OutOfRange { ball: index, field, value, limit, unit });
        }
    }
    Ok(())
}

fn check_place(index: usize, ball: &Ball, table: &Table) -> Result<(), LayoutError> {
    let (centre, radius) = (ball.state.position, ball.spec.radius());
    if radius - centre.y > DEEPEST {
        return Err(LayoutError::InCloth { ball: index, depth: radius - centre.y });
    }
    let top = table.top_for(radius);
    let above_rail = centre.y >= top + radius
        && centre.xz().abs().cmplt(table.half_size() + table.rail_width()).all();
    if !above_rail && !table.encloses(centre) {
        return Err(LayoutError::OffTable { ball: index, x: centre.x, z: centre.z });
    }
    let over_hole = table.pockets().iter().any(|p| p.centre.distance(centre.xz()) < p.radius);
    if over_hole && centre.y <= top {
        return Err(LayoutError::InPocket { ball: index });
    }
    if let Some(prop) = table.props().and_then(|props| props.around(centre)) {
        return Err(LayoutError::InProp { ball: index, prop, depth: radius });
    }
    Ok(())
}

/// Moves overlapping balls as little as will part them.
fn separate(balls: &mut [Ball], table: &Table) -> Result<(), LayoutError> {
    /// Parting some balls can press others together.
    const ROUNDS: u32 = 8;

    let mut cluster = Cluster::default();
    for round in 0..=ROUNDS {
        find_neighbours(&mut cluster, balls, table, round == 0)?;
        let deepest = cluster.contacts.iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
        let accepted = if round < ROUNDS { HARMLESS_OVERLAP } else { TOUCHING };
        match deepest.filter(|contact| -contact.gap > accepted) {
            None => break,
            Some(contact) if round == ROUNDS => {
                return Err(LayoutError::NoRoom { ball: contact.between[1] - 1 });
            }
            Some(_) => {}
        }
        // The solver's velocities are displacements here: what each ball covers in one second.
        cluster.hold_unless_climbing();
        part(&mut cluster, |contact| -contact.gap, HARMLESS_OVERLAP / 2.0);
        cluster.apply_pushes();
        for (ball, body) in balls.iter_mut().zip(&cluster.bodies[1..]) {
            let position = &mut ball.state.position;
            *position += body.state.velocity.clamp_length_max(0.5 * body.radius);
            position.y = position.y.max(body.radius);
        }
    }
    Ok(())
}

/// Fills `cluster` with the balls and their near contacts, by sweep and prune. With `as_typed`,
/// an overlap past the limit is an error.
fn find_neighbours(
    cluster: &mut Cluster,
    balls: &[Ball],
    table: &Table,
    as_typed: bool,
) -> Result<(), LayoutError> {
    const NEAR: f64 = 2.0 * TYPED_OVERLAP;
    /// The unit vector swept along. A row of balls across it would be slow, so it is askew.
    const SWEEP: DVec3 = DVec3::new(0.6, 0.0, 0.8);

    let check_last = |cluster: &Cluster| match cluster.contacts.last() {
        Some(contact) if as_typed && -contact.gap > DEEPEST => Err(overlap_error(contact)),
        Some(_) | None => Ok(()),
    };
    cluster.clear();
    for (index, ball) in balls.iter().enumerate() {
        let (centre, radius) = (ball.state.position, ball.spec.radius());
        let body = cluster.add_ball(index, BallState::still(centre), ball.spec);
        let mut checked = Ok(());
        table.touches(centre, radius, NEAR, |touch| {
            cluster.add_touch(body, touch);
            checked = checked.clone().and_then(|()| check_last(cluster));
        });
        checked?;
    }

    let edge = |index: usize, side: f64| {
        balls[index].state.position.dot(SWEEP) + side * (balls[index].spec.radius() + NEAR)
    };
    let mut order: Vec<(f64, usize, DVec3, f64)> = (balls.iter().enumerate())
        .map(|(index, ball)| (edge(index, -1.0), index, ball.state.position, ball.spec.radius()))
        .collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (rank, &(_, first, centre, radius)) in order.iter().enumerate() {
        let right = edge(first, 1.0);
        let ahead = order[rank + 1..].iter().take_while(|(left, ..)| *left <= right);
        for &(_, second, other_centre, other_radius) in ahead {
            let reach = (radius + other_radius) + NEAR;
            if centre.distance_squared(other_centre) < reach * reach {
                cluster.add_pair(first.min(second) + 1, first.max(second) + 1);
                check_last(cluster)?;
            }
        }
    }
    Ok(())
}

fn overlap_error(contact: &Contact) -> LayoutError {
    let depth = -contact.gap;
    if let Some(prop) = contact.prop {
        return LayoutError::InProp { ball: contact.between[1] - 1, prop: prop as usize, depth };
    }
    match contact.between {
        [TABLE, body] => LayoutError::InCushion { ball: body - 1, depth },
        [first, second] => LayoutError::Overlap { first: first - 1, second: second - 1, depth },
    }
}

/// Why [`Balls`] were refused. Balls are named by index, and lengths are in metres.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum LayoutError {
    /// More than [`Balls::MAX_COUNT`].
    #[error("there are {count} balls; the limit is {}", Balls::MAX_COUNT)]
    TooMany { count: usize },
    /// A ball's `"height"`, `"speed"` or `"spin"` is past its limit, or is not a number.
    #[error("its {field} is {value:?} {unit}; the limit is {limit} {unit}")]
    OutOfRange { ball: usize, field: &'static str, value: f64, limit: f64, unit: &'static str },
    /// A ball is beyond the cushions.
    #[error("it is off the table, at x = {x:?} m, z = {z:?} m from the centre")]
    OffTable { ball: usize, x: f64, z: f64 },
    /// A ball is over a pocket's hole.
    #[error("it is in a pocket")]
    InPocket { ball: usize },
    /// A ball's centre is too low.
    #[error("it is {:.2} mm into the cloth; a resting ball's y is its radius", depth * 1e3)]
    InCloth { ball: usize, depth: f64 },
    /// A ball is too deep in a cushion to be pushed out.
    #[error("it is {:.2} mm into a cushion; at most 0.5 mm is pushed out", depth * 1e3)]
    InCushion { ball: usize, depth: f64 },
    /// A ball is too deep in a blocking prop to be pushed out.
    #[error("it is at least {:.2} mm into the prop; at most 0.5 mm is pushed out", depth * 1e3)]
    InProp { ball: usize, prop: usize, depth: f64 },
    /// Two balls are too deep in each other to be pushed apart.
    #[error("they overlap by {:.2} mm; at most 0.5 mm is pushed apart", depth * 1e3)]
    Overlap { first: usize, second: usize, depth: f64 },
    /// Overlapping balls are wedged between cushions.
    #[error("it overlaps its neighbours, and there is no room to push them apart")]
    NoRoom { ball: usize },
}

impl LayoutError {
    /// Index of the ball at fault: the later one of an overlapping pair.
    pub fn ball(&self) -> Option<usize> {
        match *self {
            Self::TooMany { .. } => None,
            Self::OutOfRange { ball, .. }
            | Self::OffTable { ball, .. }
            | Self::InPocket { ball }
            | Self::InCloth { ball, .. }
            | Self::InCushion { ball, .. }
            | Self::InProp { ball, .. }
            | Self::Overlap { second: ball, .. }
            | Self::NoRoom { ball } => Some(ball),
        }
    }
}
