//! Which starting positions and numbers are accepted, and how overlaps are parted.

use cueframe_physics::{Balls, LayoutError, Params, Table};

use crate::support::*;

fn check(balls: impl Into<Vec<Ball>>) -> Result<Balls, LayoutError> {
    boxed(Model::Simple, balls).layout()
}

fn overlapping(depth: f64) -> [Ball; 2] {
    [resting(DVec3::ZERO), resting(heading(23.0) * (2.0 * RADIUS - depth))]
}

#[test]
fn balls_that_are_clear_or_just_touch_are_not_moved() {
    let balls = [&overlapping(0.0)[..], &[resting(HALF - RADIUS)]].concat();
    assert_eq!(*check(balls.clone()).unwrap(), balls);
}

#[test]
fn an_overlap_is_shared_by_inverse_mass() {
    for (depth, ratio) in [(5e-4, 1.0), (3e-4, 3.0), (1e-6, 0.1), (4e-4, 1000.0)] {
        let mut balls = overlapping(depth);
        balls[1].spec = spec(RADIUS, MASS * ratio);
        let parted = check(balls).unwrap();
        let moved = |ball: usize| parted[ball].state.position - balls[ball].state.position;
        assert_near(moved(0), heading(23.0) * (-depth * ratio / (1.0 + ratio)), 1e-9);
        assert_near(moved(1), heading(23.0) * (depth / (1.0 + ratio)), 1e-9);
    }
}

#[test]
fn a_cushion_does_not_yield_so_a_row_typed_into_it_moves_out_whole() {
    let seat = |seat: f64, depth: f64| DVec3::X * (HALF.x - RADIUS + depth - seat * 2.0 * RADIUS);
    let parted = check([0.0, 1.0, 2.0].map(|n| resting(seat(n, 4e-4)))).unwrap();
    for (ball, n) in parted.iter().zip([0.0, 1.0, 2.0]) {
        assert_near(ball.state.position, seat(n, 0.0).with_y(RADIUS), 1e-8);
    }
}

#[test]
fn a_rack_typed_too_tight_opens_about_its_centre_of_mass() {
    let pitch = 2.0 * RADIUS - 4e-4;
    let seats =
        (0..5).flat_map(|row| (0..=row).map(move |seat| (f64::from(row - seat), f64::from(seat))));
    let rack: Vec<_> = seats
        .map(|(left, right)| resting((heading(-30.0) * left + heading(30.0) * right) * pitch))
        .collect();
    let parted = check(rack.clone()).unwrap();
    let centre = |balls: &[Ball]| balls.iter().map(|ball| ball.state.position).sum::<DVec3>();
    assert_near(centre(&parted), centre(&rack), 1e-8);
    for (index, ball) in parted.iter().enumerate() {
        let gaps = parted[..index]
            .iter()
            .map(|other| other.state.position.distance(ball.state.position) - 2.0 * RADIUS);
        assert!(gaps.fold(1.0, f64::min) > -1e-7);
    }
}

#[test]
fn deeper_than_half_a_millimetre_is_refused_and_the_ball_is_named() {
    let refusal = |ball: Ball| check([resting(DVec3::ZERO), ball]).unwrap_err();
    let errors = [
        refusal(overlapping(5.1e-4)[1]),
        refusal(resting(DVec3::ZERO)),
        refusal(resting(DVec3::Z * (HALF.z - RADIUS + 5.1e-4))),
        refusal(flying(DVec3::new(0.3, RADIUS - 5.1e-4, 0.0), DVec3::ZERO)),
        refusal(resting(DVec3::X * 3.0)),
    ];
    assert!(
        matches!(
            errors,
            [
                LayoutError::Overlap { first: 0, .. },
                LayoutError::Overlap { first: 0, .. },
                LayoutError::InCushion { .. },
                LayoutError::InCloth { .. },
                LayoutError::OffTable { .. },
            ]
        ),
        "{errors:?}"
    );
    assert!(errors.iter().all(|error| error.ball() == Some(1)));
}

#[test]
fn balls_with_no_room_to_part_or_over_a_pocket_are_refused() {
    let narrow = Table::rectangle(4.0 * RADIUS - 3e-4, 1.0).unwrap();
    let wedged = [-1.0, 1.0].map(|side| resting(DVec3::X * (side * (RADIUS - 1e-4))));
    assert!(matches!(Balls::new(&narrow, wedged.into()), Err(LayoutError::NoRoom { .. })));

    let table = Preset::Pool9ft.table();
    for pocket in table.pockets() {
        let ball = resting(DVec3::new(pocket.centre.x, 0.0, pocket.centre.y));
        assert_eq!(Balls::new(&table, vec![ball]), Err(LayoutError::InPocket { ball: 0 }));
    }
}

#[test]
fn the_limits_on_balls_are_exact_and_catch_what_is_not_a_number() {
    assert!(check([stunned(DVec3::ZERO, heading(23.0) * 100.0)]).is_ok());
    for ball in [
        stunned(DVec3::ZERO, heading(23.0) * 100.001),
        stunned(DVec3::ZERO, DVec3::NAN),
        moving(DVec3::ZERO, DVec3::ZERO, DVec3::Y * 1e6),
        moving(DVec3::ZERO, DVec3::ZERO, DVec3::INFINITY),
        resting(DVec3::NAN),
        flying(DVec3::Y * 1e9, DVec3::ZERO),
    ] {
        assert!(matches!(check([ball]), Err(LayoutError::OutOfRange { ball: 0, .. })), "{ball:?}");
    }
    let too_many = vec![resting(DVec3::ZERO); 100_001];
    assert_eq!(check(too_many), Err(LayoutError::TooMany { count: 100_001 }));
}

#[test]
fn sizes_and_parameters_out_of_range_are_refused() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(BallSpec::new(bad, MASS).is_err() && BallSpec::new(RADIUS, bad).is_err());
        assert!(Table::rectangle(bad, 1.0).is_err() && Table::rectangle(1.0, bad).is_err());
    }
    assert!(Table::rectangle(100.0, 100.0).is_ok() && Table::rectangle(1.0, 100.1).is_err());

    let mut params = Params::default();
    for &parameter in Parameter::ALL {
        let (least, most) = parameter.range().into_inner();
        for bad in [least.next_down(), most.next_up(), f64::NAN] {
            assert!(params.set(parameter, bad).is_err(), "{parameter:?}");
        }
        for (preset, model) in
            Preset::ALL.iter().flat_map(|preset| MODELS.map(|model| (preset, model)))
        {
            assert_in(preset.params(model).get(parameter), least..=most);
        }
    }
    assert_eq!(params, Params::default());
    for brake in [Parameter::SlideFriction, Parameter::RollFriction, Parameter::SpinDeceleration] {
        assert!(params.set(brake, 0.0).unwrap_err().to_string().contains("never stop"));
    }
}
