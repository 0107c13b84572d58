//! The broad phase over solids: a bounding volume hierarchy, and best-first searches of it.

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhLeafCost, TraversalAction};
use parry3d_f64::query::Ray;

use super::solid::{Piece, Solid};

/// The least and greatest corners of a box, in metres.
pub(crate) type Extent = (DVec3, DVec3);

/// From the nearest point of a box to `point`.
#[inline]
pub(crate) fn offset_from_box((min, max): Extent, point: DVec3) -> DVec3 {
    point - point.max(min).min(max)
}

/// A cost to be minimised over pieces, such as a distance or a time of impact. Either method may
/// answer infinity for a cost past `limit`.
pub(crate) trait Search {
    /// No piece within `extent` costs less.
    fn least_cost(&self, extent: Extent, limit: f64) -> f64;
    fn cost(&self, piece: &Piece<'_>, limit: f64) -> f64;
}

/// Finds the piece nearest to a point.
pub(crate) struct Nearest(pub(crate) DVec3);

impl Search for Nearest {
    fn least_cost(&self, extent: Extent, _: f64) -> f64 {
        offset_from_box(extent, self.0).length()
    }

    fn cost(&self, piece: &Piece<'_>, _: f64) -> f64 {
        piece.offset(self.0).length()
    }
}

/// Solids, each of which belongs to an `Owner`.
#[derive(Debug)]
pub(crate) struct Tree<Owner> {
    solids: Vec<(Owner, Solid)>,
    bvh: Bvh,
}

impl<Owner: Copy> Tree<Owner> {
    pub(crate) fn new(solids: Vec<(Owner, Solid)>) -> Self {
        let bounds = solids.iter().map(|(_, solid)| solid.bounds());
        let leaves: Vec<_> = bounds.map(|(min, max)| Aabb::new(min, max)).collect();
        Self { bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves), solids }
    }

    pub(crate) fn solids(&self) -> &[(Owner, Solid)] {
        &self.solids
    }

    /// What `test` finds with the least cost under `limit`. It is given each solid whose box
    /// `search` cannot rule out, and the best cost so far.
    #[inline]
    pub(crate) fn best<'a, Found>(
        &'a self,
        search: &impl Search,
        limit: f64,
        test: impl Fn(Owner, &'a Solid, f64) -> Option<(f64, Found)>,
    ) -> Option<(f64, Found)> {
        let bound = |extent, limit| search.least_cost(extent, limit);
        best(&self.bvh, limit, bound, |index, limit| {
            let (owner, solid) = &self.solids[index as usize];
            test(*owner, solid, limit)
        })
    }

    /// As [`best`](Self::best), along a ray.
    #[inline]
    pub(crate) fn best_along<'a, Found>(
        &'a self,
        (from, direction): (DVec3, DVec3),
        limit: f64,
        test: impl Fn(Owner, &'a Solid, f64) -> Option<(f64, Found)>,
    ) -> Option<(f64, Found)> {
        if let [(owner, solid @ Solid::Mesh(_))] = self.solids.as_slice() {
            // The mesh's own tree begins with the same box.
            return test(*owner, solid, limit).filter(|(cost, _)| *cost < limit);
        }
        let ray = Ray::new(from, direction);
        let leaf = |index: u32, limit| {
            let (owner, solid) = &self.solids[index as usize];
            test(*owner, solid, limit).map(Costed)
        };
        let found = self.bvh.find_best(limit, |node, limit| node.cast_ray(&ray, limit), leaf);
        found.map(|(_, Costed(found))| found)
    }

    /// Calls `found` for each solid whose box meets `extent`.
    pub(crate) fn solids_in<'a>(&'a self, extent: Extent, mut found: impl FnMut(Owner, &'a Solid)) {
        for index in self.bvh.intersect_aabb(&Aabb::new(extent.0, extent.1)) {
            let (owner, solid) = &self.solids[index as usize];
            found(*owner, solid);
        }
    }

    /// The boxes of the tree.
    pub(crate) fn boxes(&self) -> Vec<Extent> {
        boxes(&self.bvh, 0.0)
    }
}

struct Costed<Found>((f64, Found));

impl<Found> BvhLeafCost for Costed<Found> {
    fn cost(&self) -> f64 {
        self.0.0
    }
}

#[inline]
pub(super) fn best<Found>(
    bvh: &Bvh,
    limit: f64,
    bound: impl Fn(Extent, f64) -> f64,
    leaf: impl Fn(u32, f64) -> Option<(f64, Found)>,
) -> Option<(f64, Found)> {
    let found = bvh.find_best(
        limit,
        |node, limit| bound((node.mins(), node.maxs()), limit),
        |index, limit| leaf(index, limit).map(Costed),
    );
    found.map(|(_, Costed(found))| found)
}

/// The boxes of a tree whose parents are at least `share` of the whole across.
pub(super) fn boxes(bvh: &Bvh, share: f64) -> Vec<Extent> {
    const MOST: usize = 2000;

    let least = share * bvh.root_aabb().extents().length();
    let mut boxes = Vec::new();
    bvh.traverse(|node| {
        boxes.push((node.mins(), node.maxs()));
        let descends = node.mins().distance(node.maxs()) >= least && boxes.len() < MOST;
        if descends { TraversalAction::Continue } else { TraversalAction::Prune }
    });
    boxes
}
