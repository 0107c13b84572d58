//! Cloth-covered cushions, undercut below the nose and round each jaw.

use glam::Vec2;

use super::outline::{Cushion, Plan};
use super::{Mesh, Paint, Station, knot, shaded};

/// The least and the greatest radius of the nose, in metres. It is as round as the room above it
/// allows, so that a picture shows it at its true height.
const ROUNDING: (f32, f32) = (0.001, 0.004);
/// How far a cushion darkens the cloth in front of it, in its own heights.
const SHADE_REACH: f32 = 1.0;

/// Adds the cushions to `mesh`, and to `shade` the strips of cloth that they darken.
pub(super) fn add_cushions(mesh: &mut Mesh, shade: &mut Mesh, plan: &Plan<'_>, cloth: Paint) {
    let top = plan.shape.rail_height;
    let rounding = (top - plan.shape.nose_height).clamp(ROUNDING.0, ROUNDING.1);
    let nose = plan.shape.nose_height.min(top - rounding);
    let (undercut, bulge) = (plan.cushion_depth * 0.35, rounding * 0.134);
    let below = [
        knot(undercut, 0.0, shaded(cloth, 0.62)),
        knot(rounding / 2.0, nose - rounding, cloth),
        knot(bulge, nose - rounding / 2.0, cloth),
        knot(0.0, nose, cloth),
    ];
    let above = [
        knot(0.0, nose, cloth),
        knot(bulge, nose.midpoint(top), cloth),
        knot(rounding / 2.0, top - bulge, cloth),
        knot(rounding, top, cloth),
    ];
    let reach = (top * SHADE_REACH).min(plan.shape.half_size().min_element());
    let shadow = [knot(-reach, 0.0, [0; 4]), knot(undercut, 0.0, [246; 4])];
    for cushion in &plan.cushions {
        let spreads = spreads(cushion);
        let faces = faces(&cushion.line);
        for (index, pair) in cushion.line.windows(2).enumerate() {
            // A rounded jaw is shaded as a curve, and a pointed one is not.
            let station = |end: usize| {
                let neighbour = faces.get((index + 2 * end).wrapping_sub(1));
                let bend = neighbour.filter(|neighbour| neighbour.dot(faces[index]) > 0.9);
                let outward = (faces[index] + *bend.unwrap_or(&faces[index])).normalize();
                Station { point: pair[end], outward, spread: spreads[index + end] }
            };
            let stations = [station(0), station(1)];
            // On a table with pockets, the undercut is the facings' draft.
            let drafted = stations.map(|station| {
                let hole = plan.shape.hole_near(station.point);
                let share = hole.map_or(1.0, |hole| nose * hole.facing_draft.tan() / undercut);
                Station { spread: station.spread * share, ..station }
            });
            mesh.sweep(&drafted, &below);
            mesh.sweep(&stations, &above);
            shade.sweep(&stations, &shadow);
        }
        let shoulder =
            cushion.line.iter().zip(&spreads).map(|(&point, &spread)| point + spread * rounding);
        let mut outline: Vec<Vec2> = shoulder.rev().collect();
        if cushion.line.len() == 2 {
            outline.extend(cushion.back);
        }
        mesh.slab(&outline, top, cloth);
    }
}

/// For each stretch of a cushion's line, the unit direction into the cushion.
fn faces(line: &[Vec2]) -> Vec<Vec2> {
    line.windows(2).map(|pair| -(pair[1] - pair[0]).perp().normalize_or(Vec2::X)).collect()
}

/// For each point of the line, how it moves when the line is set back by a metre.
fn spreads(cushion: &Cushion) -> Vec<Vec2> {
    let (line, along) = (&cushion.line, cushion.outward.perp());
    if line.len() == 2 {
        return vec![cushion.outward - along, cushion.outward + along];
    }
    let faces = faces(line);
    let sliding = |way: Vec2, face: &Vec2| way / way.dot(*face).max(0.3);
    // The points between the ends slide along their mitres, and the ends along the wood.
    let start = faces.first().map(|face| sliding(along, face));
    let mitres = faces.windows(2).map(|pair| sliding(pair[0] + pair[1], &pair[0]));
    start.into_iter().chain(mitres).chain(faces.last().map(|face| sliding(-along, face))).collect()
}
