//! How deep two shapes are in each other, and where.

use std::cell::{Cell, RefCell};

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Pose;
use parry3d_f64::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d_f64::shape::Shape;

use super::bake::solids_of;
use super::error::ShapeError;
use super::oriented::OrientedBox;
use super::shape::Placed;
use super::solid::{Geometry, Piece, Solid};
use super::tree::{Extent, Search, Tree};

/// The most points in a manifold.
const MAX_POINTS: usize = 64;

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
    let manifold = Manifold { points: RefCell::default(), least_depth: Cell::new(-margin) };
    for one in &firsts {
        seconds.solids_in(grown(one.bounds(), manifold.reach()), |(), other| {
            manifold.add_solids(one, other);
        });
    }
    manifold.keep_deepest();
    Ok(manifold.points.into_inner())
}

/// A convex shape in table space.
type Convex<'a> = (&'a Pose, &'a dyn Shape);

/// The deepest points found so far.
struct Manifold {
    points: RefCell<Vec<ContactPoint>>,
    /// In metres. It rises as the manifold fills, so that two large meshes within a wide margin are
    /// not compared triangle by triangle.
    least_depth: Cell<f64>,
}

impl Manifold {
    /// The widest gap, in metres, across which a point would still be kept.
    fn reach(&self) -> f64 {
        (-self.least_depth.get()).max(0.0)
    }

    fn add_solids(&self, one: &Solid, other: &Solid) {
        let overlaps = Cell::new(false);
        let meet = |first: Convex<'_>| {
            let Aabb { mins, maxs } = first.1.compute_aabb(first.0);
            let bounds = OrientedBox::aligned((mins, maxs));
            let near = Near { manifold: self, first, bounds, overlaps: &overlaps };
            match whole(other) {
                Some(hull) => near.add((&Pose::IDENTITY, hull)),
                None => _ = other.best(&near, f64::MAX, Geometry::Exact),
            }
        };
        match whole(one) {
            Some(hull) => meet((&Pose::IDENTITY, hull)),
            None => one.pieces_in(grown(other.bounds(), self.reach()), |piece| {
                let (pose, shape) = piece.posed_shape();
                meet((&pose, shape));
            }),
        }
        let swallows = |a: &Solid, b: &Solid| a.contains(any_point(b), Geometry::Exact);
        if !overlaps.get()
            && (swallows(one, other) || swallows(other, one))
            && let (Some((pose, shape)), Some((at, part))) = (enclosing(one), enclosing(other))
        {
            self.add_convex((&pose, shape), (&at, part));
        }
    }

    /// Returns whether the shapes overlap.
    fn add_convex(
        &self,
        (first_pose, first): Convex<'_>,
        (second_pose, second): Convex<'_>,
    ) -> bool {
        let found =
            convex_manifold(&first_pose.inv_mul(second_pose), [first, second], self.reach());
        let deep = found.points.iter().filter(|point| -point.dist >= self.least_depth.get());
        self.points.borrow_mut().extend(deep.map(|point| ContactPoint {
            depth: -point.dist,
            normal: first_pose.rotation * found.local_n1,
            on_first: *first_pose * point.local_p1,
            on_second: *second_pose * point.local_p2,
        }));
        if self.points.borrow().len() > 4 * MAX_POINTS {
            self.keep_deepest();
        }
        found.points.iter().any(|point| point.dist <= 0.0)
    }

    /// Also drops a point that repeats a deeper one, as on an edge that two triangles share.
    fn keep_deepest(&self) {
        /// In metres.
        const SAME_PLACE: f64 = 1e-9;

        let mut points = self.points.take();
        points.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        let mut kept: Vec<ContactPoint> = Vec::new();
        for point in points {
            let repeats = |other: &ContactPoint| {
                other.on_first.abs_diff_eq(point.on_first, SAME_PLACE)
                    && other.on_second.abs_diff_eq(point.on_second, SAME_PLACE)
            };
            if kept.len() < MAX_POINTS && !kept.iter().any(repeats) {
                kept.push(point);
            }
        }
        if let Some(last) = kept.get(MAX_POINTS - 1) {
            self.least_depth.set(last.depth + SAME_PLACE);
        }
        self.points.replace(kept);
    }
}

/// The manifold of two convex shapes within `margin` metres, the second being at `pose` in the
/// first's frame.
///
/// Parry's search can go far astray when shapes touch to the last bit, as things at rest do. Its
/// answer is therefore outvoted if those for a hair to either side agree against it.
fn convex_manifold(
    pose: &Pose,
    [first, second]: [&dyn Shape; 2],
    margin: f64,
) -> ContactManifold<(), ()> {
    /// In metres, along no axis or diagonal, so that it is square to no likely normal.
    const HAIR: DVec3 = DVec3::new(3.1e-11, 7.3e-11, 5.9e-11);
    /// Two answers agree within this many metres of depth, and this distance between normals.
    const AGREED: (f64, f64) = (1e-6, 1e-3);

    // Shapes that touch must still be in reach of each other once they are moved.
    let margin = margin + 2.0 * HAIR.length();
    let moved_by = |shift: DVec3| {
        let mut found = ContactManifold::<(), ()>::new();
        let pose = Pose::from_translation(shift) * *pose;
        // Every pair of our convex shapes is supported; another would leave the manifold empty.
        let _ = DefaultQueryDispatcher
            .contact_manifold_convex_convex(&pose, first, second, None, None, margin, &mut found);
        found
    };
    let agree = |one: &ContactManifold<(), ()>, other: &ContactManifold<(), ()>| match (
        one.find_deepest_contact(),
        other.find_deepest_contact(),
    ) {
        (Some(own), Some(others)) => {
            (own.dist - others.dist).abs() < AGREED.0
                && one.local_n1.distance(other.local_n1) < AGREED.1
        }
        (own, others) => own.is_none() && others.is_none(),
    };
    let (exact, ahead) = (moved_by(DVec3::ZERO), moved_by(HAIR));
    if !agree(&exact, &ahead) && agree(&ahead, &moved_by(-HAIR)) { ahead } else { exact }
}

/// Adds every piece within a manifold's reach of one convex shape, the nearest boxes first.
struct Near<'a> {
    manifold: &'a Manifold,
    first: Convex<'a>,
    /// Of `first`.
    bounds: OrientedBox,
    overlaps: &'a Cell<bool>,
}

impl Near<'_> {
    fn add(&self, second: Convex<'_>) {
        let overlaps = self.manifold.add_convex(self.first, second);
        self.overlaps.set(self.overlaps.get() || overlaps);
    }
}

impl Search for Near<'_> {
    fn least_cost(&self, bounds: &OrientedBox, _: f64, _: f64) -> f64 {
        let gap = bounds.separation(&self.bounds).length();
        if gap <= self.manifold.reach() { gap } else { f64::INFINITY }
    }

    fn cost(&self, piece: &Piece<'_>, _: f64) -> f64 {
        let (pose, shape) = piece.posed_shape();
        self.add((&pose, shape));
        // No piece is the best, so the search goes on through all of them.
        f64::INFINITY
    }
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

/// The convex shape round a solid.
fn enclosing(solid: &Solid) -> Option<(Pose, &dyn Shape)> {
    match solid {
        Solid::Primitive(pose, primitive) => Some((*pose, primitive.shape())),
        Solid::Mesh(mesh) => Some((Pose::IDENTITY, mesh.simplified().convex.as_ref()?)),
    }
}

/// Unlike its pieces, which are only its surface, a hull counts whole here.
fn whole(solid: &Solid) -> Option<&dyn Shape> {
    match solid {
        Solid::Primitive(..) => None,
        Solid::Mesh(mesh) => Some(mesh.convex.as_ref()?),
    }
}
