//! Finding the table in painted rooms, whose cameras are known.

use cueframe_physics::{DVec2, DVec3, Preset};
use cueframe_vision::{NoTable, Picture, TableView, find_table};

use crate::corners::corners_seen;
use crate::painter::{GREEN, Room};

/// In metres. At the far end of most of these pictures, this is about a third of a pixel.
const ACCURACY: f64 = 0.006;

/// Checks that the table is found, is sure, and puts every ball within `accuracy` metres.
#[track_caller]
fn check(room: &Room, accuracy: f64) -> TableView {
    let view = find_table(&room.paint(), &room.table).expect("there is a table");
    let error = room.worst_error(&view, &room.table);
    assert!(error < accuracy && view.is_sure(), "{error} m, {} sure", view.sure);
    view
}

fn seen_from(preset: Preset, lens: [f64; 3], focal: f64) -> Room {
    Room { lens: lens.into(), target: DVec3::ZERO, focal, ..Room::new(preset) }
}

#[test]
fn corners_are_those_of_the_noses_with_the_near_end_at_plus_z() {
    for preset in [Preset::Pool9ft, Preset::CaromMatch, Preset::Snooker] {
        let room = Room::new(preset);
        let view = check(&room, ACCURACY);
        for (found, seen) in view.corners.iter().zip(corners_seen(&room.camera(), &room.table)) {
            assert!(found.distance(seen) < 1.5, "{preset:?}: {found} for {seen}");
        }
        assert!(view.camera.position().distance(room.lens) < 0.05, "{preset:?}");
    }
}

#[test]
fn table_is_found_from_the_end_the_side_and_above() {
    for preset in [Preset::Pool9ft, Preset::CaromClub] {
        check(&seen_from(preset, [0.0, 0.9, 2.5], 720.0), ACCURACY);
        // From the side the near nose is invisible, and is placed by a real cushion's 5 mm of slope.
        // Painted cushions are flat, which costs 5 mm / tan 29° = 9 mm.
        check(&seen_from(preset, [2.4, 1.0, 0.0], 560.0), ACCURACY + 0.009);
        check(&seen_from(preset, [0.0, 2.8, 6.0], 2400.0), ACCURACY);
        check(&seen_from(preset, [0.05, 3.5, 0.0], 1100.0), ACCURACY);
    }
}

#[test]
fn baulk_is_at_plus_z_from_either_end() {
    // The baulk line is 737 mm from its cushion.
    for end in [-1.0, 1.0] {
        let room = seen_from(Preset::Snooker, [0.3, 2.8, 5.0], 1500.0);
        let room = Room { line: Some(end * (1.7845 - 0.737)), ..room };
        let lens = check(&room, ACCURACY).camera.position();
        assert!(lens.distance(room.lens * DVec3::new(end, 1.0, end)) < 0.2, "{lens}");
    }
}

#[test]
fn cloth_may_be_of_any_colour() {
    let blue = [40.0, 120.0, 210.0];
    let red = [160.0, 30.0, 45.0];
    let tan = [185.0, 155.0, 110.0];
    let grey = [135.0, 138.0, 142.0];
    for cloth in [blue, red, tan, grey] {
        check(&Room { cloth: cloth.into(), ..Room::new(Preset::Pool8ft) }, ACCURACY);
    }
}

#[test]
fn carpet_in_the_cloths_colour_and_other_tables_do_not_mislead() {
    let tables = vec![DVec2::ZERO, DVec2::new(-2.6, 0.0), DVec2::new(0.0, -4.0)];
    check(&Room { floor: GREEN, tables, ..Room::new(Preset::Pool9ft) }, ACCURACY);
}

#[test]
fn corner_may_be_hidden_or_out_of_the_picture() {
    let player = vec![(DVec3::new(-0.65, 0.2, 1.2), 0.25), (DVec3::new(-0.4, 0.2, 0.9), 0.12)];
    check(&Room { player, ..Room::new(Preset::Pool9ft) }, ACCURACY);
    let room =
        Room { target: DVec3::new(0.5, 0.0, 0.3), focal: 1000.0, ..Room::new(Preset::Pool9ft) };
    let view = check(&room, ACCURACY);
    assert!(view.corners.iter().any(|corner| corner.x < 0.0));
}

#[test]
fn picture_may_be_tall_tipped_cropped_or_bent_by_its_lens() {
    let room = Room::new(Preset::Pool9ft);
    check(&Room { size: [720, 960], focal: 620.0, ..room.clone() }, ACCURACY);
    check(&Room { roll: 0.4, ..room.clone() }, ACCURACY);
    check(&Room { off_centre: DVec2::new(90.0, -120.0), ..room.clone() }, ACCURACY);
    check(&Room { barrel: 0.1, ..room }, ACCURACY);
}

#[test]
fn haze_over_the_picture_does_not_hide_the_table() {
    let room = Room::new(Preset::Pool9ft);
    let hazy: Vec<u8> = room.paint().rgb().iter().map(|value| 100 + value / 3).collect();
    let view = find_table(&Picture::from_rgb(960, 720, &hazy).unwrap(), &room.table).unwrap();
    assert!(view.is_sure() && room.worst_error(&view, &room.table) < ACCURACY);
}

#[test]
fn large_picture_gives_pixels_of_its_full_size() {
    check(&Room { size: [2400, 1350], focal: 1700.0, ..Room::new(Preset::Pool9ft) }, ACCURACY);
}

#[test]
fn table_of_another_size_is_scaled_to_the_named_one() {
    let room = Room::new(Preset::Pool7ft);
    let named = Preset::Snooker.table();
    let view = find_table(&room.paint(), &named).unwrap();
    assert!(room.worst_error(&view, &named) < ACCURACY);
}

#[test]
fn end_out_of_the_picture_is_inferred_from_the_side_pockets_and_marked_doubtful() {
    let room = seen_from(Preset::Pool9ft, [0.1, 0.9, 1.8], 1000.0);
    let room = Room { target: DVec3::NEG_Z * 0.3, ..room };
    let view = find_table(&room.paint(), &room.table).unwrap();
    assert!(view.corners[2].y > 720.0 && view.corners[3].y > 720.0);
    assert!(!view.is_sure());
    let error = room.worst_error(&view, &room.table);
    assert!(error < 0.03, "{error} m");
}

#[test]
fn picture_with_no_table_is_refused() {
    let room = Room::new(Preset::Pool9ft);
    let pictures = [
        Room { tables: Vec::new(), floor: GREEN, ..room.clone() }.paint(),
        Room { is_rug: true, ..room.clone() }.paint(),
        Picture::from_rgb(64, 64, &[0; 3 * 64 * 64]).unwrap(),
        Picture::from_rgb(20_000, 64, &[30, 140, 70].repeat(20_000 * 64)).unwrap(),
    ];
    for picture in &pictures {
        for table in [&room.table, &Preset::CaromMatch.table()] {
            assert_eq!(find_table(picture, table), Err(NoTable), "{picture:?}");
        }
    }
}

#[test]
fn given_corners_are_kept_and_side_pockets_tell_the_long_sides() {
    // Square on from the side, the outline is also that of an end seen through a long lens.
    let room = seen_from(Preset::Pool9ft, [1.5, 1.3, 0.0], 330.0);
    let corners = corners_seen(&room.camera(), &room.table);
    let view = TableView::from_corners(&room.paint(), &room.table, corners).unwrap();
    assert!(room.worst_error(&view, &room.table) < ACCURACY);
}

/// This gives the manual's figures for painted rooms.
#[test]
#[ignore = "it paints 200 pictures, which takes two minutes"]
fn random_rooms_are_found_to_millimetres() {
    let mut state = 1_u64;
    let mut between = |least: f64, most: f64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        least + (most - least) * (state >> 11) as f64 / (1_u64 << 53) as f64
    };
    let mut errors = Vec::new();
    let mut sure = Vec::new();
    for &preset in Preset::ALL.iter().cycle().take(200) {
        let mut room = Room::new(preset);
        let half = room.table.half_size();
        let bearing = DVec2::from_angle(between(0.0, std::f64::consts::TAU));
        let stand = bearing * ((half + between(0.7, 1.6)) / bearing.abs()).min_element();
        room.lens = DVec3::new(stand.x, between(0.7, 1.3), stand.y);
        room.target = room.lens.with_y(0.0) * between(0.0, 0.2);
        // The lens is about as long as still shows every corner.
        let corners = corners_seen(&room.camera(), &room.table);
        let reach = corners.map(|at| (at / DVec2::new(480.0, 360.0) - 1.0).abs().max_element());
        room.focal *= between(0.75, 1.05) / reach.into_iter().fold(0.0, f64::max);
        let mut colour = |most| DVec3::from_array([(); 3].map(|()| between(20.0, most)));
        room.cloth = colour(200.0);
        room.floor = colour(200.0);
        room.rail *= between(0.3, 1.6);
        room.cushion_width = between(0.04, 0.06);
        room.barrel = between(-0.01, 0.05);
        room.roll = between(-0.15, 0.15);
        let view = find_table(&room.paint(), &room.table).ok();
        let error = view.map_or(f64::INFINITY, |view| room.worst_error(&view, &room.table));
        errors.push(error);
        sure.extend(view.filter(TableView::is_sure).map(|_| error));
    }
    errors.sort_by(f64::total_cmp);
    let found = errors.partition_point(|&error| error < 0.03);
    let wrongly_sure = sure.iter().filter(|&&error| error >= 0.03).count();
    println!("{found} within 30 mm, {} sure, {wrongly_sure} of those wrongly", sure.len());
    println!("worst error in metres: median {:.4}, 9 in 10 {:.4}", errors[100], errors[180]);
    assert!(found >= 190 && errors[100] < ACCURACY);
}
