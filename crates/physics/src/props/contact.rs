//! How deep two shapes are in each other, and where.

use glam::DVec3;
use parry3d_f64::math::Pose;
use parry3d_f64::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d_f64::shape::Shape;

use super::bake::solids_of;
use super::error::ShapeError;
use super::shape::Placed;
use super::solid::{Geometry, Solid};
use super::tree::{Extent, Tree};

/// The most points in a manifold.
const MOST_POINTS: usize = 64;

/// One point of the manifold in which two shapes meet, in table space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Metres of overlap; negative for a gap.
    pub depth: f64,
    /// Unit vector from the first shape toward the second.
    pub normal: DVec3,
    /// On the first shape's surface.
    pub on_first: DVec3,
    /// On the second shape's surface.
    pub on_second: DVec3,
}

/// The manifold of two shapes that overlap or are within `margin` metres: up to 64 points,
/// deepest first, and none if the shapes are farther apart.
///
/// Between convex shapes the first depth is the least distance that parts them. A mesh or a union
/// is taken piece by piece, and a shape wholly inside a closed mesh against that mesh's hull.
pub fn contact(
    first: &Placed,
    second: &Placed,
    margin: f64,
) -> Result<Vec<ContactPoint>, ShapeError> {
    let margin = if margin > 0.0 { margin.min(super::check::FARTHEST) } else { 0.0 };
    let firsts = solids_of(first)?;
    let seconds = Tree::new(solids_of(second)?.into_iter().map(|solid| ((), solid)).collect());
    let mut points = Vec::new();
    for one in &firsts {
        seconds.solids_in(grown(one.bounds(), margin), |(), other| {
            let mut touching = false;
            convex_parts(one, grown(other.bounds(), margin), &mut |pose, shape| {
                let bounds = shape.compute_aabb(pose);
                convex_parts(other, grown((bounds.mins, bounds.maxs), margin), &mut |at, part| {
                    touching |= manifold((pose, shape), (at, part), margin, &mut points);
                });
            });
            let swallows = |a: &Solid, b: &Solid| a.contains(any_point(b), Geometry::Exact);
            if !touching
                && (swallows(one, other) || swallows(other, one))
                && let (Some((pose, shape)), Some((at, part))) = (hull(one), hull(other))
            {
                manifold((&pose, shape), (&at, part), margin, &mut points);
            }
        });
    }
    keep_deepest(&mut points);
    Ok(points)
}

fn grown((min, max): Extent, by: f64) -> Extent {
    (min - by, max + by)
}

fn any_point(solid: &Solid) -> DVec3 {
    match solid {
        Solid::Primitive(pose, _) => pose.translation,
        Solid::Mesh(mesh) => mesh.triangle(0).0.a,
    }
}

fn hull(solid: &Solid) -> Option<(Pose, &dyn Shape)> {
    match solid {
        Solid::Primitive(pose, primitive) => Some((*pose, primitive.shape())),
        Solid::Mesh(mesh) => Some((Pose::IDENTITY, mesh.simplified().convex.as_ref()?)),
    }
}

/// Unlike its pieces, which are only its surface, a hull counts whole here.
fn convex_parts(solid: &Solid, near: Extent, found: &mut dyn FnMut(&Pose, &dyn Shape)) {
    if let Solid::Mesh(mesh) = solid
        && let Some(hull) = &mesh.convex
    {
        return found(&Pose::IDENTITY, hull);
    }
    solid.pieces_in(near, |piece| {
        let (pose, shape) = piece.posed_shape();
        found(&pose, shape);
    });
}

/// Adds the manifold of two convex shapes to `points`, and returns whether they overlap.
fn manifold(
    (first_pose, first): (&Pose, &dyn Shape),
    (second_pose, second): (&Pose, &dyn Shape),
    margin: f64,
    points: &mut Vec<ContactPoint>,
) -> bool {
    let mut manifold = ContactManifold::<(), ()>::new();
    let relative = first_pose.inv_mul(second_pose);
    // Every pair of our convex shapes is supported; another would leave the manifold empty.
    let _ = DefaultQueryDispatcher.contact_manifold_convex_convex(
        &relative,
        first,
        second,
        None,
        None,
        margin,
        &mut manifold,
    );
    let near = manifold.points.iter().filter(|point| point.dist <= margin);
    points.extend(near.map(|point| ContactPoint {
        depth: -point.dist,
        normal: first_pose.rotation * manifold.local_n1,
        on_first: *first_pose * point.local_p1,
        on_second: *second_pose * point.local_p2,
    }));
    if points.len() > 4 * MOST_POINTS {
        keep_deepest(points);
    }
    manifold.points.iter().any(|point| point.dist <= 0.0)
}

/// Also drops a point that repeats a deeper one, as on an edge that two triangles share.
fn keep_deepest(points: &mut Vec<ContactPoint>) {
    /// In metres.
    const SAME_PLACE: f64 = 1e-9;

    points.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let mut kept: Vec<ContactPoint> = Vec::new();
    for point in points.drain(..) {
        let repeats = |other: &ContactPoint| {
            other.on_first.abs_diff_eq(point.on_first, SAME_PLACE)
                && other.on_second.abs_diff_eq(point.on_second, SAME_PLACE)
        };
        if kept.len() < MOST_POINTS && !kept.iter().any(repeats) {
            kept.push(point);
        }
    }
    *points = kept;
}
