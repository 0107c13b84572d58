//! Quadrilaterals in a picture.

use glam::{DMat3, DVec2};

/// Four corners in pixels, clockwise as the picture is seen.
pub(super) type Quad = [DVec2; 4];

/// The sine of the flattest corner that still counts as one: about 3° from straight.
const MIN_TURN: f64 = 0.05;

/// A table that covers less of the picture than this has balls too small to see.
const MIN_AREA: f64 = 0.01;

/// How far from the middle of the picture a corner may be, in lengths of its longer side.
const MAX_REACH: f64 = 4.0;

/// The same points in clockwise order.
pub(super) fn clockwise(mut corners: [DVec2; 4]) -> Quad {
    let middle = corners.iter().sum::<DVec2>() / 4.0;
    let angle = |corner: &DVec2| libm::atan2(corner.y - middle.y, corner.x - middle.x);
    corners.sort_by(|first, second| angle(first).total_cmp(&angle(second)));
    corners
}

/// The same quadrilateral, starting `steps` corners later.
pub(super) fn turned(quad: Quad, steps: usize) -> Quad {
    std::array::from_fn(|index| quad[(index + steps) % 4])
}

/// Whether it turns clockwise at every corner.
pub(super) fn is_convex(quad: Quad) -> bool {
    let side = |index: usize| (quad[(index + 1) % 4] - quad[index % 4]).normalize_or_zero();
    (0..4).all(|index| side(index).perp_dot(side(index + 1)) > MIN_TURN)
}

/// In square pixels.
pub(super) fn area(quad: Quad) -> f64 {
    (quad[2] - quad[0]).perp_dot(quad[3] - quad[1]) / 2.0
}

/// The projective map that takes (0, 0), (1, 0), (1, 1) and (0, 1) to the corners.
pub(super) fn homography(quad: Quad) -> DMat3 {
    let [origin, across, opposite, along] = quad.map(|corner| corner.extend(1.0));
    // Scaled by these, the corners form a parallelogram in space.
    let depths = DMat3::from_cols(across, along, -opposite).inverse() * origin;
    DMat3::from_cols(across * depths.x - origin, along * depths.y - origin, origin)
}

/// Whether it is convex, large enough to show balls, and not far outside a picture of `size`.
pub(super) fn could_be_table(quad: Quad, size: DVec2) -> bool {
    let is_near = |corner: &DVec2| corner.distance(size / 2.0) < MAX_REACH * size.max_element();
    quad.iter().all(is_near) && is_convex(quad) && area(quad) > MIN_AREA * size.x * size.y
}

/// The length of the part of a segment that lies in a picture of `size`.
pub(super) fn length_within(from: DVec2, to: DVec2, size: DVec2) -> f64 {
    let step = to - from;
    let at_zero = -from / step;
    let at_size = (size - from) / step;
    let enters = at_zero.min(at_size).max_element().max(0.0);
    let leaves = at_zero.max(at_size).min_element().min(1.0);
    (leaves - enters).max(0.0) * step.length()
}

/// The greatest distance between corners of the same number.
pub(super) fn gap(first: Quad, second: Quad) -> f64 {
    first.into_iter().zip(second).map(|(first, second)| first.distance(second)).fold(0.0, f64::max)
}

/// The greatest distance between matching corners, whichever corner each starts from.
pub(super) fn distance(first: Quad, second: Quad) -> f64 {
    (0..4).map(|steps| gap(first, turned(second, steps))).fold(f64::INFINITY, f64::min)
}
