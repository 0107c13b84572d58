//! The presets' sizes, and what their pockets do with a ball.

use cueframe_physics::Pocket;

use crate::support::*;

const POOL: [Preset; 3] = [Preset::Pool7ft, Preset::Pool8ft, Preset::Pool9ft];
const POCKETED: [Preset; 4] = [Preset::Pool7ft, Preset::Pool8ft, Preset::Pool9ft, Preset::Snooker];

/// Each pocket of each table, with its index.
fn pockets(presets: &[Preset]) -> Vec<(Preset, usize, Pocket)> {
    let of = |&preset: &Preset| {
        let pockets = preset.table().pockets().to_vec().into_iter().enumerate();
        pockets.map(move |(index, pocket)| (preset, index, pocket))
    };
    presets.iter().flat_map(of).collect()
}

fn is_corner(pocket: &Pocket) -> bool {
    pocket.centre.y != 0.0
}

fn outward(pocket: &Pocket) -> DVec2 {
    (pocket.centre - pocket.mouth).normalize()
}

fn roll(preset: Preset, from: DVec2, velocity: DVec2) -> Shot {
    let mut ball = Ball::resting(preset.ball(), from.x, from.y);
    ball.state.velocity = DVec3::new(velocity.x, 0.0, velocity.y);
    ball.state.spin = rolling_spin(ball.state.velocity, ball.spec.radius());
    lawful(&on(TableKind::Preset(preset), Model::Realistic, [ball]))
}

#[test]
fn presets_have_the_sizes_that_the_federations_publish() {
    // Width, length and ball diameter in mm; the nose's height in mm; pockets.
    for (preset, sizes, nose, pockets) in [
        (Preset::CaromMatch, [1420.0, 2840.0, 61.5], 36.0..=38.0, 0),
        (Preset::CaromClub, [1224.0, 2448.0, 65.5], 37.0..=41.0, 0),
        (Preset::Pool7ft, [990.6, 1981.2, 57.15], 35.7..=36.9, 6),
        (Preset::Pool8ft, [1168.4, 2336.8, 57.15], 35.7..=36.9, 6),
        (Preset::Pool9ft, [1270.0, 2540.0, 57.15], 35.7..=36.9, 6),
        (Preset::Snooker, [1778.0, 3569.0, 52.5], 36.0..=37.5, 6),
    ] {
        let table = preset.table();
        let got = DVec3::new(table.width(), table.length(), 2.0 * preset.ball().radius());
        assert_near(got * 1e3, sizes.into(), 1e-9);
        assert_in(table.nose_height() * 1e3, nose);
        assert_eq!(table.pockets().len(), pockets);
    }
}

#[test]
fn pool_pockets_have_the_wpas_mouths_facings_and_shelves() {
    for (preset, _, pocket) in pockets(&POOL) {
        let (mouth, facing, shelf) = if is_corner(&pocket) {
            (0.1143..=0.1175, 141.0..=143.0, 0.0254..=0.0572)
        } else {
            (0.127..=0.1302, 103.0..=105.0, 0.0..=0.0095)
        };
        let table = preset.table();
        let corners = table.cushions().iter().flat_map(|cushion| cushion.windows(3));
        let jaws: Vec<_> =
            corners.filter(|corner| corner[1].distance(pocket.mouth) < 0.1).collect();
        assert_eq!(jaws.len(), 2);
        assert_in(jaws[0][1].distance(jaws[1][1]), mouth);
        for jaw in jaws {
            assert_in(
                (jaw[0] - jaw[1]).angle_to(jaw[2] - jaw[1]).abs().to_degrees(),
                facing.clone(),
            );
        }
        assert_in(pocket.mouth.distance(pocket.centre) - pocket.radius, shelf);
    }
}

#[test]
fn every_pocket_takes_a_straight_ball_soft_or_hard() {
    for (preset, index, pocket) in pockets(&POCKETED) {
        for speed in [0.4, 2.0, 9.0] {
            let shot =
                roll(preset, pocket.mouth - outward(&pocket) * 0.3, outward(&pocket) * speed);
            assert_eq!(shot.fate(0), Fate::Pocketed { pocket: index });
            assert_eq!(count(&shot, EventKind::Cushion), 0);
            let drops = first(&shot, EventKind::Pocket).time();
            assert!(shot.state_at(0, drops - 1e-6).is_some() && shot.state_at(0, drops).is_none());
        }
    }
}

#[test]
fn a_ball_hangs_if_its_centre_stops_short_of_the_brink_and_drops_if_not() {
    for (preset, index, pocket) in pockets(&POCKETED) {
        let brink = pocket.centre - outward(&pocket) * pocket.radius;
        let send = |distance: f64| {
            let speed = (2.0 * ROLL * GRAVITY * distance).sqrt();
            roll(preset, brink - outward(&pocket) * 0.2, outward(&pocket) * speed).fate(0)
        };
        assert_eq!(send(0.1999), Fate::Resting);
        assert_eq!(send(0.2001), Fate::Pocketed { pocket: index });
    }
}

#[test]
fn a_marble_drops_at_the_brink_though_that_lies_inside_the_cushion_lines() {
    for (preset, index, pocket) in pockets(&POCKETED) {
        let start = pocket.centre - outward(&pocket) * (pocket.radius + 0.2);
        let velocity = outward(&pocket) * (2.0 * ROLL * GRAVITY * 0.2001).sqrt();
        let mut marble = Ball::resting(spec(0.002, 0.001), start.x, start.y);
        marble.state.velocity = DVec3::new(velocity.x, 0.0, velocity.y);
        marble.state.spin = rolling_spin(marble.state.velocity, 0.002);
        let shot = lawful(&on(TableKind::Preset(preset), Model::Realistic, [marble]));
        assert_eq!(shot.fate(0), Fate::Pocketed { pocket: index });
    }
}

#[test]
fn a_ball_off_the_jaws_may_drop_or_rattle_and_stay_up() {
    for (preset, _, pocket) in
        pockets(&POCKETED).into_iter().filter(|(.., pocket)| is_corner(pocket))
    {
        let (mut dropped, mut rattled) = (0, 0);
        for step in -60..=60 {
            let way = outward(&pocket).rotate(DVec2::from_angle(0.5));
            let from = pocket.mouth - way * 0.5 + way.perp() * (f64::from(step) * 1e-3);
            let shot = roll(preset, from, way * 2.0);
            let near = |event: &Event| {
                let place = event.changes()[0].after().position;
                DVec2::new(place.x, place.z).distance(pocket.mouth) < 0.08 && event.time() < 1.0
            };
            let jaws = all(&shot, EventKind::Cushion).filter(near).count();
            let drops = all(&shot, EventKind::Pocket).any(|event| near(&event));
            dropped += u32::from(jaws >= 1 && drops);
            rattled += u32::from(jaws >= 2 && !drops);
        }
        assert!(dropped > 0 && rattled > 0, "{preset:?}: {dropped} dropped, {rattled} rattled");
    }
}

#[test]
fn a_ball_along_the_cushion_passes_the_side_pocket_and_drops_in_the_corner() {
    for (preset, index, pocket) in
        pockets(&POOL).into_iter().filter(|(.., pocket)| is_corner(pocket))
    {
        let way = pocket.centre.signum();
        for gap in [0.0, 1e-3] {
            let from = DVec2::new(preset.table().width() / 2.0 - RADIUS - gap, -0.3) * way;
            let shot = roll(preset, from, DVec2::Y * way * 0.9);
            assert_eq!(shot.fate(0), Fate::Pocketed { pocket: index });
        }
    }
}

#[test]
fn a_side_pocket_refuses_a_ball_from_a_narrow_angle() {
    for (preset, index, pocket) in
        pockets(&POCKETED).into_iter().filter(|(.., pocket)| !is_corner(pocket))
    {
        let way = outward(&pocket).rotate(DVec2::from_angle(82.0_f64.to_radians()));
        let shot = roll(preset, pocket.mouth - way * 0.7, way * 1.0);
        assert_ne!(shot.fate(0), Fate::Pocketed { pocket: index });
    }
}

#[test]
fn a_ball_let_fall_over_a_hole_drops_and_one_flying_high_across_it_does_not() {
    for (preset, index, pocket) in pockets(&POCKETED) {
        let fate = |speed: f64| {
            let velocity = outward(&pocket) * speed;
            let place = DVec3::new(pocket.centre.x, 0.2, pocket.centre.y);
            let state = BallState::new(place, DVec3::new(velocity.x, 0.0, velocity.y), DVec3::ZERO);
            let ball = Ball::new(preset.ball(), state);
            lawful(&on(TableKind::Preset(preset), Model::Realistic, [ball])).fate(0)
        };
        assert_eq!(fate(0.0), Fate::Pocketed { pocket: index });
        assert_eq!(fate(3.0), Fate::OffTable);
    }
}
