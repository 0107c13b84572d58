//! Quadrilaterals in a picture.

use glam::{DMat3, DVec2};

/// Four corners in pixels, clockwise as the picture is seen.
pub(super) type Quad = [DVec2; 4];

/// The sine of the flattest corner that still counts as one: about 3° from straight.
const MIN_TURN: f64 = 0.05;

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
