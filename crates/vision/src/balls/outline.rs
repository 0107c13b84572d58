//! Fits a ball's outline to the edges, and measures how much of it they trace.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec2, Vec3};

use super::edges::Edge;
use super::evidence::Evidence;
use super::stage::Disc;
use super::sums::ramp;

/// The outline is judged in this many equal arcs.
pub(super) const ARCS: usize = 24;
/// An edge counts fully if it runs within 12° of the outline, and not at all beyond 32°.
const ALIGNED: [f32; 2] = [0.85, 0.978];
/// The fit's reach in each round, in tolerances. It starts wide to catch an outline from afar.
const ROUNDS: [f32; 5] = [2.2, 1.6, 1.3, 1.0, 1.0];

/// How firmly a fit keeps to its start, as shares of the weight of a whole outline's edges.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    centre: f32,
    radius: f32,
}

impl Hold {
    pub(super) const NONE: Self = Self { centre: 0.0, radius: 0.0 };
    /// The common size has some give, since bright balls bloom and dark ones shrink.
    pub(super) const SIZE: Self = Self { centre: 0.0, radius: 0.5 };
    /// For a start that a glint has placed.
    pub(super) const PLACE: Self = Self { centre: 0.15, radius: 1.0 };
}

/// How far from an outline its edges may lie, in pixels: blur, and a share of the radius for the
/// errors of the camera.
fn tolerance(disc: &Disc) -> f32 {
    0.6 + 0.1 * disc.radius
}

/// An edge as a disc sees it.
struct Match {
    /// The unit vector from the centre, in the disc's own axes.
    direction: Vec2,
    /// The outline's outward normal there.
    normal: Vec2,
    /// How far outside the outline the edge is, in pixels.
    miss: f32,
    weight: f32,
    /// How surely there is bare table outside the edge.
    open: f32,
}

fn matched(disc: &Disc, edge: &Edge, reach: f32) -> Option<Match> {
    let offset = disc.offset_of(edge.point);
    let radii = offset.length_squared().sqrt();
    let miss = (radii - 1.0) * disc.radius;
    if miss.abs() >= reach || radii == 0.0 {
        return None;
    }
    let normal = (disc.inverse.transpose() * offset).normalize_or_zero();
    let facing = normal.dot(edge.normal);
    let closeness = 1.0 - (miss / reach) * (miss / reach);
    let side = usize::from(facing < 0.0);
    let weight = edge.weights[side] * ramp(facing.abs(), ALIGNED[0], ALIGNED[1]);
    (weight > 0.0).then(|| Match {
        direction: offset / radii,
        normal,
        miss,
        weight: weight * closeness,
        open: edge.open[side],
    })
}

/// The edges round a disc that the other balls do not account for.
pub(super) fn free_edges(evidence: &Evidence, disc: &Disc, others: &[Disc]) -> Vec<Edge> {
    let is_taken = |edge: &Edge, other: &Disc| {
        let is_covered = other.distance < disc.distance && other.radii_to(edge.point) < 1.0;
        is_covered || matched(other, edge, tolerance(other)).is_some_and(|found| found.weight > 0.3)
    };
    let near = evidence.edges.near(disc.centre, 1.6 * disc.radius + 2.0);
    near.filter(|edge| !others.iter().any(|other| is_taken(edge, other))).copied().collect()
}

/// Moves and scales a disc onto the edges, by reweighted least squares.
pub(super) fn fit(start: Disc, edges: &[Edge], hold: Hold) -> Disc {
    let mut disc = start;
    let whole = TAU * start.radius;
    let stiffness = Vec3::new(hold.centre, hold.centre, hold.radius) * whole;
    for round in ROUNDS {
        // A little damping keeps a disc with one short arc from sliding along it.
        let mut normal = Mat3::from_diagonal(stiffness + 0.01 * whole);
        let mut pull = stiffness * (start.centre - disc.centre).extend(start.radius - disc.radius);
        for found in edges.iter().filter_map(|edge| matched(&disc, edge, round * tolerance(&disc)))
        {
            let slope = found.normal.extend(1.0);
            // An edge with paint on both sides may be that of a cap or a number.
            let weighted = slope * found.weight * (0.3 + 0.7 * found.open);
            normal += Mat3::from_cols(weighted * slope.x, weighted * slope.y, weighted);
            pull += weighted * found.miss;
        }
        let step = normal.inverse() * pull;
        disc = disc.scaled((1.0 + step.z / disc.radius).clamp(0.8, 1.25));
        disc.centre += step.truncate();
    }
    disc
}

/// How well the edges trace each arc, from 0 to 1.
pub(super) fn traced(disc: &Disc, edges: &[Edge]) -> [f32; ARCS] {
    let mut best = [0.0_f32; ARCS];
    let mut total = [0.0_f32; ARCS];
    for found in edges.iter().filter_map(|edge| matched(disc, edge, tolerance(disc))) {
        let turn = (libm::atan2f(found.direction.y, found.direction.x) + PI) / TAU;
        let arc = (turn * ARCS as f32) as usize % ARCS;
        best[arc] = best[arc].max(found.weight);
        total[arc] += found.weight;
    }
    // One stray edge does not trace a long arc.
    let needed = 0.55 * TAU * disc.radius / ARCS as f32;
    std::array::from_fn(|arc| best[arc].min(total[arc] / needed))
}

/// The unit vectors to the middles of the arcs.
pub(super) fn arc_directions() -> impl Iterator<Item = Vec2> {
    let half_step = Vec2::from_angle(PI / ARCS as f32);
    let step = half_step.rotate(half_step);
    std::iter::successors(Some(-half_step), move |last| Some(step.rotate(*last))).take(ARCS)
}
