//! The room: a carpet, and four walls a cue's length and more from the table.

use glam::{Vec2, Vec3};

use super::{FLOOR, Mesh, Paint, lift};
use crate::Scenery;

const PANELS: Paint = [58, 64, 78, 0];
/// From a cushion to the wall behind it, in metres.
const CLEARANCE: f32 = 2.1;
/// The shaders fade walls and carpet into the dark before these edges; in metres.
const WALL_HEIGHT: f32 = 2.4;
const CARPET_REACH: f32 = 3.8;

#[derive(Debug, Default)]
pub(crate) struct RoomMeshes {
    pub(crate) floor: Mesh,
    pub(crate) walls: Mesh,
}

pub(crate) fn room(scenery: &Scenery) -> RoomMeshes {
    let (half, [red, green, blue]) = (scenery.table.half_size(), scenery.carpet);
    let signs = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(Vec2::from);
    let mut meshes = RoomMeshes::default();
    let carpet = signs.map(|signs| lift((half + CARPET_REACH) * signs, FLOOR));
    meshes.floor.fan(&carpet, Vec3::Y, [red, green, blue, 0]);
    for side in 0..4 {
        let [from, to] = [side, (side + 1) % 4].map(|corner| (half + CLEARANCE) * signs[corner]);
        let top = FLOOR + WALL_HEIGHT;
        let corners = [lift(from, FLOOR), lift(to, FLOOR), lift(to, top), lift(from, top)];
        meshes.walls.fan(&corners, lift((to - from).perp().normalize(), 0.0), PANELS);
    }
    meshes
}
