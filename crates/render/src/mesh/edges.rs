//! Finds the edges of a mesh along which a picture of it can be jagged.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Mesh, Vertex};

/// A fold of less than this, as a sine, is flat and can never be an outline.
const FLAT: f32 = 1e-3;

/// A border, a crease, a change of paint, or a fold in a curved surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [Vec3; 2],
    /// For a fold in a curved surface, a normal of each triangle, both on the same side.
    faces: Option<[Vec3; 2]>,
}

impl Edge {
    /// A fold shows only where the surface turns away from the eye.
    pub(crate) fn shows_from(&self, eye: Vec3) -> bool {
        let sight = self.ends[0] - eye;
        self.faces.is_none_or(|[first, second]| first.dot(sight) * second.dot(sight) <= 0.0)
    }
}

/// One triangle's side of an edge.
struct Side {
    ends: [Vertex; 2],
    opposite: Vec3,
}

impl Mesh {
    pub(crate) fn edges(&self) -> Vec<Edge> {
        // Adding zero turns -0 into 0.
        let key = |vertex: &Vertex| (vertex.position + 0.0).to_array().map(f32::to_bits);
        let mut shared: BTreeMap<_, Vec<Side>> = BTreeMap::new();
        for &[a, b, c] in self.vertices.as_chunks().0 {
            if (b.position - a.position).cross(c.position - a.position) == Vec3::ZERO {
                continue;
            }
            for (mut ends, opposite) in [([a, b], c), ([b, c], a), ([c, a], b)] {
                ends.sort_by_key(key);
                let side = Side { ends, opposite: opposite.position };
                shared.entry(ends.each_ref().map(key)).or_default().push(side);
            }
        }
        shared.values().filter_map(|sides| edge(sides)).collect()
    }
}

fn edge(sides: &[Side]) -> Option<Edge> {
    let ends = sides.first()?.ends.map(|end| end.position);
    let alike = |(a, b): (&Vertex, &Vertex)| a.paint == b.paint && a.normal.dot(b.normal) > 0.99;
    match sides {
        [first, second] if first.ends.iter().zip(&second.ends).all(alike) => {
            let normal = |side: &Side| (ends[1] - ends[0]).cross(side.opposite - ends[0]);
            let faces = [normal(first), -normal(second)].map(Vec3::normalize_or_zero);
            (faces[0].distance(faces[1]) > FLAT).then_some(Edge { ends, faces: Some(faces) })
        }
        _ => Some(Edge { ends, faces: None }),
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::super::{Station, knot};
    use super::*;

    #[test]
    fn a_flat_square_has_four_edges_and_no_diagonal() {
        let mut square = Mesh::default();
        square.fan(&[Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z], Vec3::Y, [0; 4]);
        let lengths = square.edges().into_iter().map(|edge| edge.ends[0].distance(edge.ends[1]));
        assert_eq!(lengths.collect::<Vec<_>>(), [2_f32.sqrt(); 4]);
    }

    #[test]
    fn a_tube_shows_only_the_two_folds_at_its_outline() {
        let mut tube = Mesh::default();
        let profile = [knot(1.0, 1.0, [0; 4]), knot(1.0, 0.0, [0; 4])];
        tube.sweep(&Station::around(Vec2::ZERO, 16), &profile);
        let shown = tube.edges().into_iter().filter(|edge| edge.shows_from(Vec3::Z * 100.0));
        let upright: Vec<Edge> = shown.filter(|edge| edge.ends[0].y != edge.ends[1].y).collect();
        assert_eq!(upright.len(), 2);
        assert!(upright.iter().all(|edge| edge.ends[0].x.abs() > 0.999));
    }
}
