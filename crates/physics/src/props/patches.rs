//! A tree of oriented boxes over a mesh, for searches by distance.
//!
//! An upright box stands off a slanting patch by about the patch's width, so a ball would have to
//! be tested against a number of triangles that grows as the root of the mesh's. A box that lies
//! along the patch stands off only by its curvature, and that number stays the same.

use std::ops::Range;

use glam::{DMat3, DVec3};

use super::oriented::OrientedBox;

/// The most triangles in a leaf.
const LEAF: usize = 4;

#[derive(Debug)]
pub(super) struct Patches {
    /// Node `n` has the children `2n` and `2n + 1`, each with half of its triangles.
    boxes: Vec<OrientedBox>,
    /// Indices of triangles; those of a node are consecutive.
    order: Vec<u32>,
}

#[derive(Clone)]
struct Node {
    index: usize,
    triangles: Range<usize>,
}

impl Node {
    fn root(triangles: usize) -> Self {
        Self { index: 1, triangles: 0..triangles }
    }

    fn children(&self) -> Option<[Self; 2]> {
        let Range { start, end } = self.triangles;
        let middle = start.midpoint(end);
        (end - start > LEAF).then_some([
            Self { index: 2 * self.index, triangles: start..middle },
            Self { index: 2 * self.index + 1, triangles: middle..end },
        ])
    }
}

/// A triangle's index and corners.
type Facet = (u32, [DVec3; 3]);

impl Patches {
    /// There must be a triangle.
    pub(super) fn new(triangles: impl Iterator<Item = [DVec3; 3]>) -> Self {
        let mut facets: Vec<Facet> = (0..).zip(triangles).collect();
        let leaves = facets.len().div_ceil(LEAF).next_power_of_two();
        let mut boxes = vec![OrientedBox::default(); 2 * leaves];
        build(&Node::root(facets.len()), &mut facets, &mut boxes);
        Self { boxes, order: facets.iter().map(|(index, _)| *index).collect() }
    }

    /// The triangle with the least `cost` under `limit`, and that cost. `bound` is given a box, a
    /// cost that nothing in it is under and the best so far, and raises the first if it can.
    pub(super) fn best(
        &self,
        limit: f64,
        bound: &impl Fn(&OrientedBox, f64, f64) -> f64,
        cost: &mut impl FnMut(u32, f64) -> f64,
    ) -> Option<(f64, u32)> {
        let mut best = (limit, 0);
        self.descend(&Node::root(self.order.len()), 0.0, &mut best, bound, cost);
        (best.0 < limit).then_some(best)
    }

    fn descend(
        &self,
        node: &Node,
        least: f64,
        best: &mut (f64, u32),
        bound: &impl Fn(&OrientedBox, f64, f64) -> f64,
        cost: &mut impl FnMut(u32, f64) -> f64,
    ) {
        let Some(children) = node.children() else {
            for &triangle in &self.order[node.triangles.clone()] {
                let cost = if least < best.0 { cost(triangle, best.0) } else { return };
                if cost < best.0 {
                    *best = (cost, triangle);
                }
            }
            return;
        };
        let mut children =
            children.map(|child| (bound(&self.boxes[child.index], least, best.0), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (least, child) in children {
            if least < best.0 {
                self.descend(&child, least, best, bound, cost);
            }
        }
    }
}

/// Orders a node's triangles and boxes them. Returns their area, as a vector along their normal.
fn build(node: &Node, facets: &mut [Facet], boxes: &mut [OrientedBox]) -> DVec3 {
    let own = node.triangles.clone();
    let place = |(_, [a, b, c]): &Facet| a + b + c;
    let places = facets[own.clone()].iter().map(place);
    let widest = OrientedBox::around(DMat3::IDENTITY, places).half.max_position();
    // Triangles may wind either way.
    let add = |sum: DVec3, area: DVec3| sum + area * sum.dot(area).signum();

    let area = if let Some([low, high]) = node.children() {
        facets[own.clone()].select_nth_unstable_by(low.triangles.len(), |a, b| {
            place(a)[widest].total_cmp(&place(b)[widest]).then(a.0.cmp(&b.0))
        });
        add(build(&low, facets, boxes), build(&high, facets, boxes))
    } else {
        // Selection leaves an order that may change with the compiler.
        facets[own.clone()].sort_unstable_by_key(|(index, _)| *index);
        let areas = facets[own.clone()].iter().map(|(_, [a, b, c])| (b - a).cross(c - a));
        areas.fold(DVec3::ZERO, add)
    };

    let normal = area.normalize_or(DVec3::Y);
    let across = normal.cross(DVec3::AXES[widest]);
    let across =
        if across.length() > 0.1 { across.normalize() } else { normal.any_orthonormal_vector() };
    let axes = DMat3::from_cols(across.cross(normal), across, normal);
    boxes[node.index] =
        OrientedBox::around(axes, facets[own].iter().flat_map(|(_, corners)| *corners));
    area
}
