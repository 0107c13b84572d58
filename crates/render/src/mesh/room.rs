//! The room: a carpet, and four walls a cue's length and more from the table.

use glam::{Vec2, Vec3};

use super::{FLOOR, Mesh, Paint, lift};
use crate::{Scenery, TableShape};

const PANELS: Paint = [96, 74, 58, 0];
/// From a cushion to the wall behind it, in metres.
const CLEARANCE: f32 = 2.1;
/// The shader fades the walls into the dark below this height; in metres.
const WALL_HEIGHT: f32 = 2.4;

#[derive(Debug, Default)]
pub(crate) struct RoomMeshes {
    pub(crate) floor: Mesh,
    pub(crate) walls: Mesh,
}

/// From the middle of the room to its walls, along X and Z.
pub(crate) fn half_room(table: &TableShape) -> Vec2 {
    table.half_size() + CLEARANCE
}

pub(crate) fn room(scenery: &Scenery) -> RoomMeshes {
    let (half, [red, green, blue]) = (half_room(&scenery.table), scenery.carpet);
    let signs = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(Vec2::from);
    let mut meshes = RoomMeshes::default();
    let carpet = signs.map(|signs| lift(half * signs, FLOOR));
    meshes.floor.fan(&carpet, Vec3::Y, [red, green, blue, 0]);
    for side in 0..4 {
        let [from, to] = [side, (side + 1) % 4].map(|corner| half * signs[corner]);
        let top = FLOOR + WALL_HEIGHT;
        let corners = [lift(from, FLOOR), lift(to, FLOOR), lift(to, top), lift(from, top)];
        meshes.walls.fan(&corners, lift((to - from).perp().normalize(), 0.0), PANELS);
    }
    meshes
}
