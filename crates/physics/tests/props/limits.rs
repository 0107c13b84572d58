//! Degenerate props are refused, with the prop and the cause.

use cueframe_physics::*;

use crate::support::*;

fn refusal(body: Placed) -> ShapeError {
    let sound = Prop::new(Placed::new(Shape::Sphere { radius: 0.1 }, DVec3::ZERO));
    let error = Props::new(vec![sound, Prop::new(body)], Channels::default()).unwrap_err();
    assert_eq!(error.prop, 1);
    error.cause
}

fn plain(shape: Shape) -> Placed {
    Placed::new(shape, DVec3::ZERO)
}

#[test]
fn hull_without_volume_is_refused() {
    let tilt = DQuat::from_rotation_x(0.7);
    let flat: Vec<_> = corners(v(1.0, 0.0, 1.0)).into_iter().map(|point| tilt * point).collect();
    for points in [vec![], vec![DVec3::ONE; 5], corners(DVec3::X), flat] {
        assert_eq!(refusal(plain(Shape::Convex { points })), ShapeError::FlatHull);
    }
}

#[test]
fn mesh_needs_valid_indices_and_some_area() {
    let mesh = |triangles| plain(Shape::Mesh { points: corners(DVec3::ONE), triangles });
    assert_eq!(
        refusal(mesh(vec![[0, 1, 2], [1, 8, 2]])),
        ShapeError::BadIndex { triangle: 1, index: 8, count: 8 }
    );
    assert_eq!(refusal(mesh(vec![])), ShapeError::NoTriangles);
    assert_eq!(refusal(mesh(vec![[1, 1, 2]])), ShapeError::NoTriangles);
    assert_eq!(
        refusal(mesh(vec![[0, 1, 2]; Props::MAX_TRIANGLES + 1])),
        ShapeError::TooManyTriangles
    );
    let empty = Shape::Mesh { points: vec![], triangles: vec![] };
    assert_eq!(refusal(plain(empty)), ShapeError::NoTriangles);
}

#[test]
fn numbers_that_are_zero_huge_or_not_finite_are_refused() {
    let sphere = || plain(Shape::Sphere { radius: 0.1 });
    for bad in [0.0, f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(refusal(sphere().scaled(v(1.0, bad, 1.0))).field(), Some("scale"));
        assert_eq!(
            refusal(sphere().rotated(DQuat::from_xyzw(bad, 0.0, 0.0, 0.0))),
            ShapeError::Rotation
        );
        assert_eq!(refusal(plain(Shape::Box { size: v(1.0, 1.0, bad) })).field(), Some("size"));
        assert_eq!(
            refusal(plain(Shape::Cylinder { radius: bad, height: 1.0 })).field(),
            Some("radius")
        );
    }
    for far in [f64::NAN, 1e9] {
        assert_eq!(refusal(Placed::new(sphere().shape, DVec3::X * far)), ShapeError::TooFar);
        assert_eq!(refusal(plain(sheet(1.0, 2, |_, _| far))), ShapeError::TooFar);
    }
    assert_eq!(
        refusal(plain(Shape::Capsule { radius: 0.1, height: 0.1 })),
        ShapeError::ShortCapsule
    );
    let bouncy = prop(sphere().shape, DVec3::ZERO, 1.5, 0.0);
    assert_eq!(
        Props::new(vec![bouncy], Channels::default()).unwrap_err().cause.field(),
        Some("restitution")
    );
}

#[test]
fn unions_and_heightfields_must_be_well_formed() {
    let nested = |depth| {
        (0..depth).fold(plain(Shape::Sphere { radius: 0.1 }), |part, _| {
            plain(Shape::Union { parts: vec![part] })
        })
    };
    assert!(Props::new(vec![Prop::new(nested(8))], Channels::default()).is_ok());
    assert_eq!(refusal(nested(9)), ShapeError::TooDeep);
    assert_eq!(refusal(plain(Shape::Union { parts: vec![] })), ShapeError::EmptyUnion);
    for heights in [vec![], vec![vec![0.0; 3]], vec![vec![0.0; 3], vec![0.0; 2]]] {
        assert_eq!(
            refusal(plain(Shape::Heightfield { size: DVec2::ONE, heights })),
            ShapeError::RaggedHeights
        );
    }
}
