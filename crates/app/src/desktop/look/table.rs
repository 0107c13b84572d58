//! Hands the engine's own geometry to the renderer, so that what is seen is what collides.

use cueframe_game_logic::{Cue, Family, GameKind};
use cueframe_physics::{Preset, Props, Response, Table};
use cueframe_render::{CueShape, Hole, PropShape, Scenery, TableShape};
use glam::{DVec2, DVec3};

use super::markings::mark;

/// The colour of a prop that is being edited.
pub(in crate::desktop) const SELECTED: [u8; 3] = [255, 196, 84];

/// `table` dressed for `game`, or without one for the games that such a table is made for.
pub(in crate::desktop) fn scenery(table: &Table, game: Option<GameKind>) -> Scenery {
    let family = game.map_or_else(|| family_of(table), GameKind::family);
    let mut scenery = Scenery::new(shape(table));
    // Cloth, wood and carpet.
    [scenery.cloth, scenery.wood, scenery.carpet] = match (family, game) {
        (Family::Snooker, _) => [[36, 124, 40], [96, 44, 22], [92, 22, 28]],
        (Family::Pool, Some(GameKind::NineBall | GameKind::TenBall)) => {
            [[28, 116, 168], [64, 50, 44], [46, 50, 66]]
        }
        (Family::Pool, _) => [[10, 118, 84], [92, 50, 26], [58, 64, 84]],
        _ => [[18, 92, 178], [88, 48, 26], [58, 58, 68]],
    };
    scenery.diamonds = family != Family::Snooker;
    mark(&mut scenery, table, family, game);
    if let Some(props) = table.props() {
        scenery.props = (0..props.list().len()).map(|index| prop(props, index)).collect();
    }
    let cue = Cue::STANDARD;
    scenery.cue = CueShape::new(cue.length as f32, cue.tip_radius as f32, cue.butt_radius as f32);
    scenery
}

/// The games that a table's pockets suit.
pub(in crate::desktop) fn family_of(table: &Table) -> Family {
    if table.pockets().is_empty() {
        Family::Carom
    } else if table.pockets() == Preset::Snooker.table().pockets() {
        Family::Snooker
    } else {
        Family::Pool
    }
}

fn shape(table: &Table) -> TableShape {
    let mut shape = TableShape::rectangle(table.width() as f32, table.length() as f32);
    shape.nose_height = table.nose_height() as f32;
    shape.rail_height = table.rail_height() as f32;
    shape.rail_width = table.rail_width() as f32;
    let lines = table.cushions().iter();
    shape.cushions = lines.map(|line| line.iter().copied().map(DVec2::as_vec2).collect()).collect();
    let pockets = table.pockets().iter();
    shape.holes = pockets.map(|it| Hole::new(it.centre.as_vec2(), it.radius as f32)).collect();
    shape
}

/// Solid if balls bounce off it, tinted glass if it is a trigger, and faint if they ignore it.
fn prop(props: &Props, index: usize) -> PropShape {
    let surface = props.surface(index);
    let points = surface.points.into_iter().map(DVec3::as_vec3).collect();
    let mut shape = PropShape::new(points, surface.triangles, [214, 196, 164]);
    let response = props.response_to_balls(index);
    if response == Response::Overlap {
        (shape.colour, shape.opacity) = ([255, 214, 96], 0.3);
    } else if response != Response::Block {
        (shape.colour, shape.opacity) = ([210, 216, 226], 0.14);
    }
    shape
}
