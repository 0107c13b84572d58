//! A camera from four given corners.

use cueframe_physics::{DVec2, DVec3, Preset, Table};
use cueframe_vision::{Camera, CornersError, Picture, TableView};

const SIZE: [u32; 2] = [800, 600];

fn blank() -> Picture {
    Picture::from_rgb(SIZE[0], SIZE[1], &vec![90; 3 * 800 * 600]).expect("the size is allowed")
}

/// Where `camera` sees the corners of the cushions' noses.
pub(crate) fn corners_seen(camera: &Camera, table: &Table) -> [DVec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| {
        let place = table.half_size() * DVec2::new(x, z);
        camera.project(DVec3::new(place.x, table.nose_height(), place.y)).expect("it is ahead")
    })
}

#[test]
fn level_camera_sees_right_to_the_right_and_up_above() {
    let camera = Camera::looking_at(DVec3::new(0.0, 1.0, 2.0), DVec3::Y, 500.0, SIZE);
    let point = DVec3::new(0.4, 1.2, 0.0);
    let pixel = DVec2::new(400.0 + 500.0 * 0.4 / 2.0, 300.0 - 500.0 * 0.2 / 2.0);
    assert!(camera.project(point).unwrap().distance(pixel) < 1e-9);
    assert!(camera.cast(pixel, 1.2).unwrap().distance(DVec2::new(0.4, 0.0)) < 1e-9);
    assert_eq!(camera.cast(pixel, 0.0), None, "the pixel is above the horizon");
    assert_eq!(camera.project(DVec3::Z * 3.0), None, "the point is behind the lens");
    // A sphere that fills 60° has a radius of tan 30° focal lengths.
    let radius = camera.apparent_radius(DVec3::Y, 1.0).unwrap();
    assert!((radius - 500.0 / 3.0_f64.sqrt()).abs() < 1e-9);
    let turned = camera.half_turned().project(DVec3::new(-0.4, 1.2, 0.0)).unwrap();
    assert!(turned.distance(pixel) < 1e-9);
    assert_eq!(Camera::from_numbers(camera.to_numbers()), camera);
}

#[test]
fn corners_in_any_order_place_balls_within_three_millimetres() {
    let table = Preset::Pool9ft.table();
    let views = [
        ("end", DVec3::new(0.0, 0.9, 2.3), 600.0),
        ("corner", DVec3::new(1.4, 0.9, 2.1), 600.0),
        ("side", DVec3::new(2.2, 1.0, 0.01), 550.0),
        ("wide lens", DVec3::new(-1.3, 0.9, 0.3), 320.0),
        ("television", DVec3::new(0.0, 2.8, 6.0), 2200.0),
        ("overhead", DVec3::new(0.05, 3.5, 0.01), 900.0),
    ];
    for (name, position, focal) in views {
        let camera = Camera::looking_at(position, DVec3::ZERO, focal, SIZE);
        let corners = corners_seen(&camera, &table);
        for order in [[0, 1, 2, 3], [3, 2, 1, 0], [1, 3, 0, 2]] {
            let given = order.map(|index| corners[index]);
            let view = TableView::from_corners(&blank(), &table, given).unwrap();
            assert!(view.is_sure(), "{name}: {}", view.sure);
            // Seen from the side, neither end is the nearer.
            let is_turned = position.z < 0.1 && view.corners[0].distance(corners[0]) > 50.0;
            let view = if is_turned { view.half_turned() } else { view };
            for place in [DVec2::new(0.5, -1.2), DVec2::new(-0.3, 0.8)] {
                let pixel = camera.project(DVec3::new(place.x, 0.0286, place.y)).unwrap();
                let error = view.camera.cast(pixel, 0.0286).unwrap().distance(place);
                assert!(error < 0.003, "{name}: {error} m");
            }
        }
    }
}

#[test]
fn corners_that_outline_no_table_are_refused() {
    let dented = [(100.0, 100.0), (700.0, 100.0), (400.0, 200.0), (400.0, 500.0)];
    let in_line = [(100.0, 100.0), (200.0, 200.0), (300.0, 300.0), (400.0, 400.0)];
    let tiny = [(100.0, 100.0), (104.0, 100.0), (104.0, 102.0), (100.0, 102.0)];
    let unknown = [(f64::NAN, 100.0), (700.0, 100.0), (700.0, 400.0), (100.0, 400.0)];
    for corners in [dented, in_line, tiny, unknown, [(5.0, 5.0); 4]] {
        let view =
            TableView::from_corners(&blank(), &Preset::Snooker.table(), corners.map(DVec2::from));
        assert_eq!(view, Err(CornersError), "{corners:?}");
    }
}
