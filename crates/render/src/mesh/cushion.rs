//! Cloth-covered cushions, undercut below the nose and round each jaw.

use glam::Vec2;

use super::outline::{Cushion, Plan};
use super::{Mesh, Paint, Station, knot, shaded};

/// The radius of the nose, in metres.
const ROUNDING: f32 = 0.003;

pub(super) fn add_cushions(mesh: &mut Mesh, plan: &Plan<'_>, cloth: Paint) {
    let top = plan.shape.rail_height;
    let nose = plan.shape.nose_height.min(top - ROUNDING);
    let profile = [
        knot(plan.cushion_depth * 0.35, 0.0, shaded(cloth, 0.6)),
        knot(ROUNDING / 2.0, nose - ROUNDING, cloth),
        knot(0.0, nose, cloth),
        knot(ROUNDING, top, cloth),
    ];
    for cushion in &plan.cushions {
        let spreads = spreads(cushion);
        for (index, pair) in cushion.line.windows(2).enumerate() {
            let outward = inside(pair[0], pair[1]);
            let station =
                |end: usize| Station { point: pair[end], outward, spread: spreads[index + end] };
            mesh.sweep(&[station(0), station(1)], &profile);
        }
        let shoulder =
            cushion.line.iter().zip(&spreads).map(|(&point, &spread)| point + spread * ROUNDING);
        let mut outline: Vec<Vec2> = shoulder.rev().collect();
        if cushion.line.len() == 2 {
            outline.extend(cushion.back);
        }
        // Darker than the bed, so that the nose shows from above.
        mesh.slab(&outline, top, shaded(cloth, 0.9));
    }
}

/// The unit direction into the cushion from a stretch of its line.
fn inside(from: Vec2, to: Vec2) -> Vec2 {
    -(to - from).perp().normalize_or(Vec2::X)
}

/// For each point of the line, how it moves when the line is set back by a metre.
fn spreads(cushion: &Cushion) -> Vec<Vec2> {
    let (line, along) = (&cushion.line, cushion.outward.perp());
    if line.len() == 2 {
        return vec![cushion.outward - along, cushion.outward + along];
    }
    let faces: Vec<Vec2> = line.windows(2).map(|pair| inside(pair[0], pair[1])).collect();
    let sliding = |way: Vec2, face: &Vec2| way / way.dot(*face).max(0.3);
    // The two ends slide along the wood, and the points between them along their mitres.
    let start = faces.first().map(|face| sliding(along, face));
    let mitres = faces.windows(2).map(|pair| sliding(pair[0] + pair[1], &pair[0]));
    start.into_iter().chain(mitres).chain(faces.last().map(|face| sliding(-along, face))).collect()
}
