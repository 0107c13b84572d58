//! When a ball meets a cushion, a pocket or the rail, or leaves the table.

use glam::{DVec3, Vec3Swizzles};

use super::{contact_distance, first_approach, time_to_close};
use crate::bounds::Bounds;
use crate::cloth::{Leg, Turn};
use crate::motion::{Arc, Motion};
use crate::table::{Pocket, Table};
use crate::tolerance::RAIL_STEP;

/// Cuts `leg` short at the first part of the table that the ball reaches.
#[inline]
pub(crate) fn first_boundary(leg: &mut Leg, radius: f64, table: &Table) {
    let arc = leg.path.arc();
    let stays_low = leg.path.motion != Motion::Flying || apex(&arc) <= table.top_for(radius);
    if !(stays_low && table.is_between_cushions(arc.position, radius)) {
        return first_of_all_parts(leg, radius, table);
    }
    let half = table.half_size();
    let Arc { position, velocity, acceleration } = arc;
    let long = time_to_side(position.x, velocity.x, acceleration.x, half.x, radius);
    let short = time_to_side(position.z, velocity.z, acceleration.z, half.y, radius);
    let time = if long < short { long } else { short };
    if time < leg.duration {
        let place = arc.position_after(time);
        let straight = if long < short {
            table.is_straight_along(place.z)
        } else {
            table.is_straight_across(place.x)
        };
        if !straight {
            return first_of_all_parts(leg, radius, table);
        }
        (leg.duration, leg.turn) = (time, Turn::Cushion);
    }
}

/// Greatest height of a flying ball's centre.
fn apex(arc: &Arc) -> f64 {
    let rise = arc.velocity.y.max(0.0);
    arc.position.y - rise * rise / (2.0 * arc.acceleration.y)
}

/// Seconds until a ball touches either of the walls at ±`half` on one axis.
#[inline]
fn time_to_side(place: f64, speed: f64, acceleration: f64, half: f64, radius: f64) -> f64 {
    let toward = |distance: f64, speed: f64, acceleration: f64| {
        if speed <= 0.0 && acceleration <= 0.0 {
            return f64::INFINITY;
        }
        time_to_close(distance - contact_distance(distance, radius), speed, acceleration)
    };
    let (up, down) =
        (toward(half - place, speed, acceleration), toward(half + place, -speed, -acceleration));
    if up < down { up } else { down }
}

/// The general search, for balls near a pocket or high in the air.
#[inline(never)]
fn first_of_all_parts(leg: &mut Leg, radius: f64, table: &Table) {
    let arc = leg.path.arc();
    let top = table.top_for(radius);
    let offer = |leg: &mut Leg, time: f64, turn: Turn| {
        if time < leg.duration {
            (leg.duration, leg.turn) = (time, turn);
        }
    };

    let outer = table.half_size() + table.rail_width();
    let Arc { position, velocity, acceleration } = arc;
    let across = time_to_side(position.x, velocity.x, acceleration.x, outer.x, 0.0);
    let along = time_to_side(position.z, velocity.z, acceleration.z, outer.y, 0.0);
    offer(leg, across.min(along), Turn::Leave);

    if leg.path.motion == Motion::Flying {
        let drop = position.y - (top + radius - RAIL_STEP);
        let arrival = (velocity.y * velocity.y - 2.0 * acceleration.y * drop).max(0.0).sqrt();
        let time = ((velocity.y + arrival) / -acceleration.y).max(0.0);
        if time < leg.duration && !table.encloses(arc.position_after(time)) {
            offer(leg, time, Turn::LandOnRail);
        }
    }

    let swept = |seconds: f64, padding: f64| {
        let (min, max) = arc.extent(seconds);
        Bounds::new(min, max, padding).probe()
    };
    let probe = swept(leg.duration, 0.0);
    for (index, pocket) in (0..).zip(table.pockets()) {
        if Bounds::new(pocket.centre, pocket.centre, pocket.radius).meets(probe) {
            let offset = |point| offset_from_hole(pocket, top, point);
            offer(leg, first_approach(&arc, 0.0, leg.duration, offset), Turn::Pocket(index));
        }
    }
    let probe = swept(leg.duration, radius);
    for wall in table.walls().iter().filter(|wall| wall.bounds.meets(probe)) {
        let offset = |point| wall.offset(point, top);
        offer(leg, first_approach(&arc, radius, leg.duration, offset), Turn::Cushion);
    }
}

/// From the space in which a ball's centre is bound to drop, to `point`.
fn offset_from_hole(pocket: &Pocket, top: f64, point: DVec3) -> DVec3 {
    let from_centre = point.xz() - pocket.centre;
    let level = from_centre * (1.0 - pocket.radius / from_centre.length()).max(0.0);
    DVec3::new(level.x, (point.y - top).max(0.0), level.y)
}
