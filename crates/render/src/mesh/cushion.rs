//! Cloth-covered cushions: undercut below the nose, and cut back along each jaw.

use glam::{Vec2, Vec3};

use super::outline::Plan;
use super::{Mesh, Paint, knot, lift, shaded};

pub(super) fn add_cushions(mesh: &mut Mesh, plan: &Plan<'_>, cloth: Paint) {
    let (nose_height, depth) = (plan.shape.nose_height, plan.cushion_depth);
    let top = plan.shape.rail_height.max(nose_height);
    let shoulder = (nose_height + 0.0025).min(top);
    let profile = [
        knot(depth * 0.45, 0.0, shaded(cloth, 0.55)),
        knot(0.0015, nose_height * 0.9, shaded(cloth, 0.9)),
        knot(0.0, nose_height, cloth),
        knot(0.003, shoulder, shaded(cloth, 0.92)),
        knot(depth * 0.94, top, shaded(cloth, 0.84)),
        knot(depth, top, shaded(cloth, 0.6)),
    ];
    for nose in &plan.noses {
        mesh.sweep(&[nose.start, nose.end], &profile);
        for (jaw, side) in [(nose.start, -1.0), (nose.end, 1.0)] {
            let corner = |at: Vec2| lift(jaw.point + jaw.spread * at.x, at.y);
            let section = profile.iter().map(|knot| knot.at);
            let facing: Vec<Vec3> =
                [Vec2::X * depth].into_iter().chain(section).map(corner).collect();
            let normal = lift(jaw.spread.perp().normalize() * side, 0.0);
            mesh.fan(&facing, normal, shaded(cloth, 0.9));
        }
    }
}
