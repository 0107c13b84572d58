//! Scenes and shapes that the tests share.

use cueframe_physics::*;

pub(crate) const R: f64 = 0.028575;
pub(crate) const G: f64 = 9.81;

pub(crate) fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(crate) fn spec() -> BallSpec {
    BallSpec::new(R, 0.17).unwrap()
}

pub(crate) fn ball(position: DVec3, velocity: DVec3) -> Ball {
    Ball::new(spec(), BallState::new(position, velocity, DVec3::ZERO))
}

pub(crate) fn rolling(position: DVec3, velocity: DVec3) -> Ball {
    Ball::new(spec(), BallState::new(position, velocity, DVec3::Y.cross(velocity) / R))
}

pub(crate) fn prop(shape: Shape, position: DVec3, restitution: f64, friction: f64) -> Prop {
    let mut prop = Prop::new(Placed::new(shape, position));
    prop.material = Material::new(restitution, friction);
    prop
}

pub(crate) fn table(props: Vec<Prop>) -> Table {
    Table::rectangle(20.0, 20.0)
        .unwrap()
        .with_props(Props::new(props, Channels::default()).unwrap())
}

pub(crate) fn params(roll_friction: f64) -> Params {
    let mut params = Params::new(Model::Simple);
    params.set_constant(Parameter::RollFriction, roll_friction).unwrap();
    params
}

pub(crate) fn play_on(table: Table, params: Params, balls: &[Ball]) -> Shot {
    let balls = Balls::new(&table, balls.to_vec()).unwrap();
    let mut shot = Shot::default();
    Engine::new(table, params).simulate(&balls, None, Until::Rest, &mut shot);
    assert_eq!(shot.ending(), Ending::AtRest);
    shot
}

pub(crate) fn play(props: Vec<Prop>, balls: &[Ball]) -> Shot {
    play_on(table(props), params(0.01), balls)
}

pub(crate) fn changes(shot: &Shot, kind: EventKind) -> Vec<Change<'_>> {
    shot.events().filter(|event| event.kind() == kind).map(|event| event.changes()[0]).collect()
}

#[track_caller]
pub(crate) fn assert_near(got: DVec3, want: DVec3, tolerance: f64) {
    assert!(got.distance(want) <= tolerance, "{got} is not {want} ± {tolerance}");
}

#[track_caller]
pub(crate) fn assert_close(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "{got} is not {want} ± {tolerance}");
}

pub(crate) fn corners(size: DVec3) -> Vec<DVec3> {
    let side = |bits: u8, axis: u8| if bits & axis == 0 { -0.5 } else { 0.5 };
    (0..8).map(|bits| size * v(side(bits, 1), side(bits, 2), side(bits, 4))).collect()
}

/// One box as a primitive, a hull, a closed mesh and a union of two halves.
pub(crate) fn bricks(size: DVec3) -> [Shape; 4] {
    let quads =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let half = |side: f64| {
        Placed::new(Shape::Box { size: size * v(0.5, 1.0, 1.0) }, DVec3::X * size * side)
    };
    [
        Shape::Box { size },
        Shape::Convex { points: corners(size) },
        Shape::Mesh { points: corners(size), triangles },
        Shape::Union { parts: vec![half(-0.25), half(0.25)] },
    ]
}

/// A square sheet of `cells` a side whose height is a function of (x, z).
pub(crate) fn sheet(side: f64, cells: u32, height: impl Fn(f64, f64) -> f64) -> Shape {
    let place = |step: u32| side * (f64::from(step) / f64::from(cells) - 0.5);
    let row = |z| (0..=cells).map(|x| height(place(x), place(z))).collect();
    Shape::Heightfield { size: DVec2::splat(side), heights: (0..=cells).map(row).collect() }
}
