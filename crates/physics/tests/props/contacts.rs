//! Depth and manifold between two shapes.

use std::f64::consts::{FRAC_PI_2, PI};

use cueframe_physics::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::*;

#[test]
fn spheres_overlap_by_the_sum_of_radii_less_their_distance() {
    let sphere = |radius, position| Placed::new(Shape::Sphere { radius }, position);
    let (first, second) = (sphere(0.3, DVec3::ZERO), sphere(0.25, v(0.3, 0.4, 0.0)));
    let [point] = contact(&first, &second, 0.0).unwrap()[..] else { panic!("not one point") };
    assert_close(point.depth, 0.05, 1e-12);
    assert_near(point.normal, v(0.6, 0.8, 0.0), 1e-12);
    assert_near(point.on_first, v(0.18, 0.24, 0.0), 1e-12);
    assert_near(point.on_second, v(0.15, 0.2, 0.0), 1e-12);

    let apart = sphere(0.1, v(0.3, 0.4, 0.0));
    assert!(contact(&first, &apart, 0.09).unwrap().is_empty());
    assert_close(contact(&first, &apart, 0.11).unwrap()[0].depth, -0.1, 1e-12);
}

#[test]
fn every_shape_sunk_into_every_floor_has_that_depth_either_way_round() {
    let (radius, height) = (0.1, 0.2);
    let round = [
        Shape::Sphere { radius },
        Shape::Capsule { radius: 0.05, height },
        Shape::Cylinder { radius, height },
    ];
    let [solid, hull, ..] = bricks(DVec3::splat(height));
    for floor in bricks(v(2.0, 1.0, 2.0)) {
        let floor = Placed::new(floor, v(0.0, -0.5, 0.0));
        for shape in round.iter().chain([&solid, &hull]) {
            let sunk = Placed::new(shape.clone(), v(0.6, 0.09, -0.2));
            for (points, up) in
                [(contact(&floor, &sunk, 0.0), 1.0), (contact(&sunk, &floor, 0.0), -1.0)]
            {
                let deepest = points.unwrap()[0];
                assert_close(deepest.depth, 0.01, 1e-6);
                assert_near(deepest.normal, DVec3::Y * up, 1e-4);
            }
        }
    }
}

#[test]
fn box_on_a_box_touches_at_its_four_corners() {
    let cube = |side, y| Placed::new(Shape::Box { size: DVec3::splat(side) }, DVec3::Y * y);
    let points = contact(&cube(2.0, -1.0), &cube(0.2, 0.099), 0.0).unwrap();
    assert_eq!(points.len(), 4);
    for point in points {
        assert_near(point.on_second.abs(), v(0.1, 0.001, 0.1), 1e-12);
    }
}

#[test]
fn meshes_meet_each_other_and_what_is_wholly_inside_them() {
    let [.., mesh, _] = bricks(DVec3::ONE);
    let at = |x| Placed::new(mesh.clone(), v(x, 0.1, 0.2) * x);
    assert!(!contact(&at(0.0), &at(0.9), 0.0).unwrap().is_empty());
    assert!(contact(&at(0.0), &at(1.1), 0.0).unwrap().is_empty());
    let pea = Placed::new(Shape::Sphere { radius: 0.05 }, v(0.3, 0.0, 0.0));
    assert_close(contact(&at(0.0), &pea, 0.0).unwrap()[0].depth, 0.25, 1e-6);
}

#[test]
fn fine_meshes_within_a_wide_margin_give_their_nearest_points() {
    // A peak 0.1 m high under a flat roof at 0.4 m: 50 million pairs of triangles are in range.
    let peak = Placed::new(sheet(1.0, 60, |x, z| 0.1 - 0.2 * x.abs().max(z.abs())), DVec3::ZERO);
    let roof = Placed::new(sheet(1.0, 60, |_, _| 0.0), v(0.003, 0.4, 0.005));
    for (first, second, up) in [(&peak, &roof, 1.0), (&roof, &peak, -1.0)] {
        let points = contact(first, second, 2.0).unwrap();
        assert_eq!(points.len(), 64);
        assert_close(points[0].depth, -0.3, 1e-9);
        assert_near(points[0].normal, DVec3::Y * up, 1e-6);
    }
}

#[test]
fn a_shape_laid_just_on_a_floor_has_the_depth_of_its_lowest_point() {
    let mut dice = Pcg64::seed_from_u64(1);
    for round in 0..6000 {
        let mut length = || dice.random_range(0.01..0.1);
        let size = v(length(), length(), length());
        let (radius, height) = (size.x / 2.0, size.y + size.x);
        // Things at rest lie flat, or flat to within a hair.
        let tilts = [0.0, FRAC_PI_2, FRAC_PI_2 + 1e-5, 1e-9, dice.random_range(0.0..PI)];
        let rotation = DQuat::from_rotation_y(dice.random_range(0.0..PI))
            * DQuat::from_rotation_x(tilts[round % 5]);
        let up = rotation.inverse() * DVec3::Y;
        let [solid, hull, ..] = bricks(size);
        let (shape, below) = match dice.random_range(0..5) {
            0 => (solid, up.abs().dot(size) / 2.0),
            1 => (hull, up.abs().dot(size) / 2.0),
            2 => (Shape::Sphere { radius }, radius),
            3 => (Shape::Capsule { radius, height }, up.y.abs() * size.y / 2.0 + radius),
            _ => {
                let rim = radius * up.with_y(0.0).length();
                (Shape::Cylinder { radius, height }, up.y.abs() * height / 2.0 + rim)
            }
        };
        let gap = [0.0, 1e-13, -1e-13, 1e-9, -1e-9, 1e-7, -1e-7, 1e-5, -1e-5][round % 9];
        let mut place = || dice.random_range(-0.2..0.2);
        let mut laid = Placed::new(shape, v(place(), below + gap, place()));
        laid.rotation = rotation;
        let [solid, hull, ..] = bricks(v(2.0, 0.2, 1.0));
        let drum = Shape::Cylinder { radius: 0.5, height: 0.2 };
        let floor =
            Placed::new([solid, hull, drum][dice.random_range(0..3)].clone(), v(0.0, -0.1, 0.0));
        for (first, second, up) in [(&floor, &laid, 1.0), (&laid, &floor, -1.0)] {
            let deepest = contact(first, second, 1e-3).unwrap()[0];
            assert_close(deepest.depth, -gap, 1e-5);
            assert_near(deepest.normal, DVec3::Y * up, 1e-2);
            let overlaps = contact(first, second, 0.0).unwrap();
            assert!(overlaps.iter().all(|point| point.depth < 1e-5 - gap), "{overlaps:?}");
        }
    }
}
