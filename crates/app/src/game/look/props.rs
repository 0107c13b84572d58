//! The shapes, colours and poses of props.

use std::f64::consts::TAU;

use cueframe_formats::trace::paint_of;
use cueframe_physics::{Placed, Prop, PropState, Props, Response, Table};
use cueframe_render::{PropPose, PropShape, Scenery};
use glam::{DVec2, DVec3, Quat, Vec2, Vec3, Vec3Swizzles};

/// The colour of a prop that is being edited.
pub(crate) const SELECTED: [u8; 3] = [255, 196, 84];

const OAK: [u8; 3] = [206, 172, 128];
const IVORY: [u8; 3] = [255, 252, 238];
/// Movable props take these in turn, so that those in a pile can be told apart.
const WOODS: [[u8; 3]; 3] = [[250, 226, 178], [214, 150, 88], [236, 192, 132]];

/// The outline of a turned pin, as radius and height in millimetres. It has the foot, belly and head
/// of the shape that collides, and runs within 0.7 mm of it between them.
const PIN_OUTLINE: [[f64; 2]; 19] = [
    [0.0, 0.0],
    [3.5, 0.0],
    [3.5, 1.2],
    [3.75, 2.6],
    [4.45, 4.1],
    [4.9, 5.5],
    [5.0, 6.5],
    [4.87, 7.7],
    [4.35, 9.2],
    [3.6, 11.0],
    [3.0, 13.2],
    [2.55, 16.0],
    [2.35, 18.6],
    [2.45, 19.9],
    [2.85, 21.0],
    [3.0, 22.0],
    [2.65, 23.4],
    [1.6, 24.54],
    [0.0, 25.0],
];
const PIN_SIDES: u32 = 20;

/// The box round a prop as it is seen from above. Its corners are (x, z) in metres.
pub(crate) struct PropPatch {
    pub(crate) low: Vec2,
    pub(crate) high: Vec2,
    pub(crate) colour: [u8; 3],
    pub(crate) opacity: f32,
}

/// A prop looks solid if balls bounce off it, like glass if it is a trigger, and otherwise faint.
pub(super) fn shape(props: &Props, index: usize) -> PropShape {
    let prop = &props.list()[index];
    let mut shape = if is_pin(&prop.body) {
        pin(prop)
    } else {
        let surface = props.surface(index);
        let points = surface.points.into_iter().map(DVec3::as_vec3).collect();
        let colour = if prop.mass.is_some() { WOODS[index % WOODS.len()] } else { OAK };
        PropShape::new(points, surface.triangles, colour)
    };
    let response = props.response_to_balls(index);
    if response == Response::Overlap {
        shape.colour = [255, 240, 190];
        shape.opacity = 0.11;
    } else if response != Response::Block {
        shape.colour = [190, 200, 220];
        shape.opacity = 0.08;
    }
    shape
}

/// Paints each prop that has a colour as a word of its id, as `pin-red` has.
pub(crate) fn paint_props(scenery: &mut Scenery, ids: &[String]) {
    for (shape, id) in scenery.props.iter_mut().zip(ids) {
        shape.colour = paint_of(id).unwrap_or(shape.colour);
    }
}

/// The fixed props of `table`, whose shapes are in table space, and the movable ones in `states`.
pub(crate) fn prop_poses(table: &Table, states: &[PropState]) -> Vec<PropPose> {
    let list = table.props().map_or(&[][..], Props::list);
    let fixed = (0..list.len()).filter(|&prop| list[prop].mass.is_none());
    let moved = |state: &PropState| {
        PropPose::new(state.prop, state.position.as_vec3(), state.rotation.as_quat())
    };
    let fixed = fixed.map(|prop| PropPose::new(prop, Vec3::ZERO, Quat::IDENTITY));
    fixed.chain(states.iter().map(moved)).collect()
}

/// The props for a small plan of the table.
pub(crate) fn prop_patches(scenery: &Scenery, poses: &[PropPose]) -> Vec<PropPatch> {
    let patch = |pose: &PropPose| {
        let shape = scenery.props.get(pose.prop)?;
        let corners = shape.points.iter().map(|&point| pose.place(point).xz());
        Some(PropPatch {
            low: corners.clone().reduce(Vec2::min)?,
            high: corners.reduce(Vec2::max)?,
            colour: pose.highlight.unwrap_or(shape.colour),
            opacity: shape.opacity,
        })
    };
    poses.iter().filter_map(patch).collect()
}

fn is_pin(body: &Placed) -> bool {
    body.scale.min_element() > 0.0 && body.shape == Prop::pin(DVec2::ZERO).body.shape
}

/// As the engine gives a prop's surface, that of a fixed pin is in table space.
fn pin(prop: &Prop) -> PropShape {
    let Placed { position, rotation, scale, .. } = prop.body;
    let ring = |[radius, height]: [f64; 2]| {
        (0..PIN_SIDES).map(move |side| {
            let outward = DVec2::from_angle(TAU * f64::from(side) / f64::from(PIN_SIDES)) * radius;
            DVec3::new(outward.x, height, outward.y) * scale / 1000.0
        })
    };
    let placed = |point| match prop.mass {
        Some(_) => point,
        None => position + rotation.normalize() * point,
    };
    let points = PIN_OUTLINE.into_iter().flat_map(ring).map(placed).map(DVec3::as_vec3);
    let quad = |corner: u32| {
        let next = corner - corner % PIN_SIDES + (corner + 1) % PIN_SIDES;
        [[corner, corner + PIN_SIDES, next], [next, corner + PIN_SIDES, next + PIN_SIDES]]
    };
    let quads = (PIN_OUTLINE.len() as u32 - 1) * PIN_SIDES;
    PropShape::new(points.collect(), (0..quads).flat_map(quad).collect(), IVORY)
}

#[cfg(test)]
mod tests {
    use cueframe_physics::{Channels, Preset, Shape, contact};

    use super::*;

    #[test]
    fn a_drawn_pin_keeps_close_to_the_shape_that_collides() {
        const PROBE: f64 = 0.001;

        let mut fixed = Prop::pin(DVec2::new(0.1, -0.2));
        fixed.mass = None;
        let Shape::Union { parts } = &fixed.body.shape else { panic!("a pin is a union") };
        for point in pin(&fixed).points {
            let probe = Placed::new(Shape::Sphere { radius: PROBE }, point.as_dvec3());
            let depth = |part: &Placed| {
                let part = Placed::new(part.shape.clone(), part.position + fixed.body.position);
                contact(&probe, &part, 0.1).unwrap()[0].depth - PROBE
            };
            let inside = parts.iter().map(depth).fold(f64::MIN, f64::max);
            assert!(inside.abs() < 7e-4, "{point} is {inside} m inside");
        }
    }

    #[test]
    fn only_a_whole_word_of_an_id_paints_a_prop() {
        let pins = (0..3).map(|pin| Prop::pin(DVec2::X * 0.1 * f64::from(pin))).collect();
        let props = Props::new(pins, Channels::default()).unwrap();
        let table = Preset::CaromMatch.table().with_props(props);
        let mut scenery = crate::game::look::scenery(&table, None);
        paint_props(&mut scenery, &["pin-red", "centred", "Red2"].map(String::from));
        let is_red = |shape: &PropShape| shape.colour[0] / 3 > shape.colour[1];
        assert_eq!(scenery.props.iter().map(is_red).collect::<Vec<_>>(), [true, false, true]);
    }
}
