//! The impact of a ball on a cushion.
//!
//! The realistic cushion touches above the ball's centre, so it pushes the ball into the bed as
//! well as back. Friction acts in the tilted plane of that contact against the slip, and the
//! rubber, sheared while it grips, hands some of the slip back. Every term is continuous in the
//! ball's speed, angle and spin.

use glam::DVec3;

use super::slate;
use crate::ball::{BallState, SLIP_PER_IMPULSE, SPIN_PER_IMPULSE};
use crate::params::{Model, Parameter, Params};

/// The steepest contact, as the sine of its angle above the ball's equator.
const STEEPEST: f64 = 0.5;

/// Rebounds a ball, unless it is already leaving. `normal` points from the cushion to the ball's
/// centre: level, or upward where a flying ball meets the edge, `top` metres above the cloth.
#[inline]
pub(crate) fn rebound(
    state: &mut BallState,
    radius: f64,
    normal: DVec3,
    top: f64,
    params: &Params,
) {
    let closing = -state.velocity.dot(normal);
    if closing <= 0.0 {
        return;
    }
    match params.model() {
        Model::Simple => textbook(state, radius, normal, closing, params),
        Model::Realistic => realistic(state, radius, normal, closing, top, params),
    }
}

/// Coefficient of friction for a ball that presses on a cushion without bouncing.
pub(crate) fn pressing_friction(params: &Params) -> f64 {
    match params.model() {
        Model::Simple => 0.0,
        Model::Realistic => params.get(Parameter::CushionFriction),
    }
}

fn textbook(state: &mut BallState, radius: f64, normal: DVec3, closing: f64, params: &Params) {
    let restitution = params.get(Parameter::CushionRestitution);
    let impulse = (1.0 + restitution) * closing;
    state.velocity += normal * impulse;

    let mass_per_inertia = SPIN_PER_IMPULSE / (radius * radius);
    let axis = DVec3::Y.cross(normal);
    let topspin = params.get(Parameter::CushionContactHeight) * impulse * mass_per_inertia;
    // The spin may use up the energy that the rebound lost, and no more.
    let lost = (1.0 - restitution * restitution) * closing * closing * mass_per_inertia;
    let already = state.spin.dot(axis);
    let affordable = (already * already + lost).sqrt() - already;
    state.spin += axis * topspin.min(affordable);
}

#[inline]
fn realistic(
    state: &mut BallState,
    radius: f64,
    normal: DVec3,
    closing: f64,
    top: f64,
    params: &Params,
) {
    let energy = state.specific_energy(radius);
    // 1 on the cloth, fading to 0 as the centre rises to the cushion's edge.
    let lowness = ((top - state.position.y) / (top - radius)).max(0.0);
    let sin = lowness * (params.get(Parameter::CushionContactHeight) / radius).min(STEEPEST);
    let cos = (1.0 - sin * sin).sqrt();
    let inward = normal * cos - DVec3::Y * sin;

    let restitution = params.get(Parameter::CushionRestitution)
        / (1.0 + params.get(Parameter::CushionRestitutionFall) * closing);
    let reversal = (1.0 + restitution) * closing;

    // Friction works against the slip halfway through the reversal.
    let surface = state.velocity + normal * (0.5 * reversal) + inward.cross(state.spin) * radius;
    let slip = surface - inward * surface.dot(inward);
    let mut drag = slip * (-(1.0 + params.get(Parameter::CushionGive)) / SLIP_PER_IMPULSE);
    // Coulomb's limit, |drag| ≤ μ·push, where push·cos + drag·normal makes up the reversal.
    let friction = params.get(Parameter::CushionFriction);
    let demand = drag.length() * cos + friction * drag.dot(normal);
    if demand > friction * reversal {
        drag *= friction * reversal / demand;
    }
    let push = (reversal - drag.dot(normal)) / cos;
    let impulse = inward * push + drag;
    state.push_at(-inward, radius, impulse);

    // The ball is pinched between cushion and bed, so it does not bounce off the bed.
    if impulse.y < 0.0 {
        let support = -impulse.y * lowness;
        state.velocity.y += support;
        slate::grip(state, radius, support, params);
    }

    // A lively cushion can give a flying ball more than it brought.
    let gained = state.specific_energy(radius);
    if gained > energy {
        let scale = (energy / gained).sqrt();
        state.velocity *= scale;
        state.spin *= scale;
    }
}
