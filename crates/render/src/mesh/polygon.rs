//! Cuts a polygon into triangles by clipping ears.

use glam::Vec2;

/// Triangles, as indices into `outline`, which runs from +x towards +y. The outline may touch
/// itself along a slit that leads to a hole. One that crosses itself is filled only in part.
pub(super) fn triangulate(outline: &[Vec2]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..outline.len()).collect();
    left.dedup_by_key(|corner| outline[*corner]);
    let mut triangles = Vec::new();
    let (mut cursor, mut refusals) = (0, 0);
    while left.len() >= 3 && refusals < left.len() {
        let triangle = [0, 1, 2].map(|step| left[(cursor + step) % left.len()]);
        let corners = triangle.map(|corner| outline[corner]);
        if is_ear(corners, left.iter().map(|&corner| outline[corner])) {
            triangles.push(triangle);
            left.remove((cursor + 1) % left.len());
            refusals = 0;
        } else {
            refusals += 1;
        }
        cursor = (cursor + 1) % left.len();
    }
    triangles
}

fn is_ear([a, b, c]: [Vec2; 3], mut points: impl Iterator<Item = Vec2>) -> bool {
    let turn = |from: Vec2, to: Vec2, point: Vec2| {
        (to.as_dvec2() - from.as_dvec2()).perp_dot(point.as_dvec2() - from.as_dvec2())
    };
    let covers = |point| {
        ![a, b, c].contains(&point)
            && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| turn(from, to, point) >= 0.0)
    };
    turn(a, b, c) > 0.0 && !points.any(covers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_with_a_hole_keeps_its_area() {
        let outer = [(2.0, -2.0), (2.0, 2.0), (-2.0, 2.0), (-2.0, -2.0), (2.0, -2.0)];
        let hole = [(1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let outline: Vec<Vec2> = outer.into_iter().chain(hole).map(Vec2::from).collect();
        let area = |[a, b, c]: [usize; 3]| {
            (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]).abs() / 2.0
        };
        assert_eq!(triangulate(&outline).into_iter().map(area).sum::<f32>(), 16.0 - 4.0);
    }
}
