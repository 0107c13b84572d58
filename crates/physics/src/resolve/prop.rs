//! A ball against a prop: one impulse with Coulomb friction, in both models.

use glam::DVec3;

use crate::ball::{BallState, SLIP_PER_IMPULSE};
use crate::params::{Parameter, Params};
use crate::props::Material;
use crate::tolerance::STILL;

/// Rebounds a ball, unless it is already leaving. `normal` points from the prop to its centre.
pub(crate) fn rebound(state: &mut BallState, radius: f64, normal: DVec3, material: Material) {
    let closing = -state.velocity.dot(normal);
    if closing <= 0.0 {
        return;
    }
    let push = (1.0 + material.restitution) * closing;
    let slip = state.velocity + normal * closing + normal.cross(state.spin) * radius;
    let slip_speed = slip.length();
    let mut impulse = normal * push;
    if slip_speed > STILL {
        impulse -= slip * (material.friction * push / slip_speed).min(1.0 / SLIP_PER_IMPULSE);
    }
    state.push_at(-normal, radius, impulse);
}

/// Slows a ball that a prop bears up with an impulse of `support` m/s along `normal`. It resists
/// rolling and turning as the cloth does, or a ball in a bowl would never rest.
pub(crate) fn resist(
    state: &mut BallState,
    radius: f64,
    normal: DVec3,
    support: f64,
    params: &Params,
) {
    let lessen = |vector: DVec3, by: f64| vector.clamp_length_max(by);
    let braking = params.get(Parameter::RollFriction) * support;
    let turning =
        params.get(Parameter::SpinDeceleration) * support / params.get(Parameter::Gravity);
    let about_normal = state.spin.project_onto_normalized(normal);
    state.velocity -= lessen(state.velocity.reject_from_normalized(normal), braking);
    state.spin -=
        lessen(state.spin - about_normal, braking / radius) + lessen(about_normal, turning);
}
