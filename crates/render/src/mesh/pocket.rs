//! Pockets: a rim of leather on the rail, a lined wall, and a cup below the cloth.

use glam::Vec2;

use super::outline::{HOLE_STEPS, Plan};
use super::{Mesh, Paint, Station, knot, lift, shaded};

const LINER: Paint = [40, 36, 35, 0];
/// From the cloth down to the bottom of a cup, in metres.
const DEPTH: f32 = 0.14;

pub(super) fn add_pockets(mesh: &mut Mesh, plan: &Plan<'_>, cloth: Paint, leather: Paint) {
    let top = plan.shape.rail_height;
    let lining = [
        knot(-0.001, -0.02, shaded(LINER, 0.35)),
        knot(-0.001, top - 0.016, LINER),
        knot(-0.001, top - 0.016, shaded(leather, 0.55)),
        knot(-0.001, top - 0.002, leather),
        knot(0.0005, top + 0.0015, leather),
        knot(0.004, top + 0.0035, leather),
        knot(0.009, top + 0.0035, leather),
        knot(0.013, top + 0.002, leather),
        knot(0.015, top, shaded(leather, 0.6)),
    ];
    for gap in plan.gaps().iter().filter(|gap| gap.len() > 1) {
        let stations = stations(gap);
        mesh.sweep(&stations, &lining);
        for (end, side) in [(stations[0], -1.0), (stations[stations.len() - 1], 1.0)] {
            let corner = |at: Vec2| lift(end.point + end.spread * at.x, at.y);
            let outline = lining[3..].iter().map(|knot| corner(knot.at)).collect::<Vec<_>>();
            mesh.fan(&outline, lift(end.outward.perp() * side, 0.0), leather);
        }
    }
    for hole in &plan.shape.holes {
        let cup = [
            knot(0.0, -DEPTH, shaded(LINER, 0.35)),
            knot(hole.radius, -DEPTH, shaded(LINER, 0.2)),
            knot(hole.radius, -0.012, shaded(LINER, 0.6)),
            knot(hole.radius, -0.012, shaded(cloth, 0.4)),
            knot(hole.radius, 0.0, shaded(cloth, 0.7)),
        ];
        mesh.sweep(&Station::around(hole.centre, HOLE_STEPS), &cup);
    }
}

fn stations(line: &[Vec2]) -> Vec<Station> {
    let station = |index: usize| {
        let (before, after) =
            (line[index.saturating_sub(1)], line[(index + 1).min(line.len() - 1)]);
        let along =
            (line[index] - before).normalize_or_zero() + (after - line[index]).normalize_or_zero();
        Station::new(line[index], -along.perp().normalize_or(Vec2::X))
    };
    (0..line.len()).map(station).collect()
}
