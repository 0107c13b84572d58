//! Contact that lasts: pushing, hugging a cushion, lying on other balls.

use crate::support::*;

/// A ball at `place` that stands, with the topspin of rolling at `speed` along `aim`.
fn wheelspinning(place: DVec3, aim: f64, speed: f64) -> Ball {
    moving(place, DVec3::ZERO, rolling_spin(heading(aim) * speed, RADIUS))
}

#[test]
fn topspin_pushes_a_row_until_all_roll_together_and_each_contact_is_reported_once() {
    for (aim, (others, mass)) in
        AZIMUTHS.into_iter().zip([(1, MASS), (1, 0.4), (2, MASS), (3, 0.1)].into_iter().cycle())
    {
        let mut balls = vec![wheelspinning(DVec3::ZERO, aim, 2.0)];
        for seat in 1..=others {
            let place = heading(aim) * (2.0 * RADIUS * f64::from(seat));
            balls.push(Ball::resting(spec(RADIUS, mass), place.x, place.z));
        }
        let scene = with(open(Model::Simple, balls), &[(Parameter::RollFriction, 1e-4)]);

        // Angular momentum about the cloth is kept, and the spin falls at a fixed rate.
        let speed = 2.0 / 7.0 * 2.0 * MASS / (MASS + f64::from(others) * mass);
        let seconds = (2.0 - speed) / (2.5 * SLIDE * GRAVITY);
        let shot = scene.play_until(Until::Time(seconds + 0.1));
        for ball in 0..scene.balls.len() {
            assert_near(shot.final_state(ball).velocity, heading(aim) * speed, 0.01);
            let moved =
                shot.state_at(ball, seconds).unwrap().position - scene.balls[ball].state.position;
            assert_near(moved, heading(aim) * (speed * seconds / 2.0), 0.003);
        }
        assert_eq!(count(&shot, EventKind::Ball), others as usize, "{scene}");
    }
}

#[test]
fn topspin_into_a_smooth_cushion_dies_on_the_spot_and_is_reported_once() {
    for aim in [0.0, 90.0, 180.0, 270.0] {
        let ball = wheelspinning(heading(aim) * (HALF - RADIUS), aim, 2.0);
        let shot = lawful(&boxed(Model::Simple, [ball]));
        let seconds = 2.0 / (2.5 * SLIDE * GRAVITY);
        let halfway = shot.state_at(0, seconds / 2.0).unwrap();
        assert_near(halfway.spin, ball.state.spin / 2.0, 0.01 * ball.state.spin.length());
        assert_near(end(&shot, 0), ball.state.position, 1e-4);
        assert_in(shot.duration(), 0.98 * seconds..=seconds + 0.03);
        assert_eq!(count(&shot, EventKind::Cushion), 1);
        assert!(shot.events().len() < 6);
    }
}

#[test]
fn a_ball_that_hugs_a_smooth_cushion_rolls_on_along_it_at_five_sevenths() {
    for aim in [0.0, 90.0, 180.0, 270.0] {
        let along = heading(aim + 90.0);
        let mut ball = wheelspinning(heading(aim) * (HALF - RADIUS), aim, 1.0);
        ball.state.velocity = along * 0.35;
        let shot = lawful(&boxed(Model::Simple, [ball]));
        let state = shot.state_at(0, 0.25).unwrap();
        assert_near(state.velocity, along * 0.25, 0.01);
        assert_near((state.position - ball.state.position).dot(heading(aim)), 0.0, 2e-4);
    }
}

#[test]
fn a_ball_rolling_along_a_cushion_or_past_a_ball_in_touch_goes_straight() {
    let start = DVec3::new(HALF.x - RADIUS, 0.0, 0.5);
    let neighbour = resting(DVec3::X * (HALF.x - 3.0 * RADIUS));
    let shot = lawful(&boxed(Model::Realistic, [rolling(start, DVec3::NEG_Z * 0.5), neighbour]));
    let distance = 0.5 * 0.5 / (2.0 * ROLL * GRAVITY);
    assert_near(end(&shot, 0), start.with_y(RADIUS) - DVec3::Z * distance, 1e-9);
    assert_eq!(count(&shot, EventKind::Cushion) + count(&shot, EventKind::Ball), 0);
}

#[test]
fn balls_without_restitution_go_on_together_at_half_the_speed() {
    for model in MODELS {
        let velocity = heading(23.0) * 1.4;
        let scene = open(model, cut(velocity, DVec3::ZERO, 0.0));
        let shot = lawful(&with(scene, &[(Parameter::BallRestitution, 0.0)]));
        for ball in 0..2 {
            assert_near(after(&shot, EventKind::Roll, ball).velocity, heading(23.0) * 0.5, 0.01);
        }
    }
}

#[test]
fn a_row_that_fills_the_table_from_cushion_to_cushion_goes_nowhere() {
    for (model, speed) in
        MODELS.into_iter().flat_map(|model| [0.01, 1.0, 8.0].map(|speed| (model, speed)))
    {
        let mut balls = [-2.0, 0.0, 2.0].map(|radii| resting(DVec3::X * (radii * RADIUS)));
        balls[0].state.velocity = DVec3::X * speed;
        let shot = lawful(&on(TableKind::Bare(6.0 * RADIUS, 1.0), model, balls));
        (0..3).for_each(|ball| assert_near(end(&shot, ball), balls[ball].state.position, 1e-6));
    }
}

#[test]
fn a_ball_set_on_three_wedged_balls_rests_there_and_falls_once_they_are_knocked_away() {
    // Heavy balls on a slow cloth hold the light one up by friction alone.
    let base = [0.0, 120.0, 240.0].map(|aim| heading(aim) * (2.0 * RADIUS / 3.0_f64.sqrt()));
    let mut balls: Vec<_> =
        base.map(|place| Ball::resting(spec(RADIUS, 5.0), place.x, place.z)).into();
    let height = RADIUS * (1.0 + (8.0_f64 / 3.0).sqrt());
    balls.push(flying(DVec3::Y * height, DVec3::ZERO));
    let scene = with(open(Model::Realistic, balls), &[(Parameter::RollFriction, 0.1)]);
    let shot = lawful(&scene);
    assert_near(end(&shot, 3), DVec3::Y * height, 2e-3);

    let mut scene = scene;
    let mut striker = rolling(heading(100.0) * 8.0, heading(280.0) * 5.0);
    striker.spec = spec(RADIUS, 5.0);
    scene.balls.push(striker);
    assert_eq!(end(&lawful(&scene), 3).y, RADIUS);
}

#[test]
fn balls_cannot_stay_piled_on_a_real_cloth() {
    // A ball on the shoulder of one or two others squeezes them out and comes down.
    let on_one =
        vec![resting(DVec3::ZERO), flying(DVec3::new(0.002, 3.0 * RADIUS, 0.0), DVec3::ZERO)];
    let [left, right] = [-RADIUS, RADIUS].map(|x| resting(DVec3::X * x));
    let on_two =
        vec![left, right, flying(DVec3::Y * (RADIUS * (1.0 + 3.0_f64.sqrt())), DVec3::ZERO)];
    for (model, balls) in
        MODELS.into_iter().flat_map(|m| [(m, on_one.clone()), (m, on_two.clone())])
    {
        let scene = open(model, balls);
        assert_eq!(end(&lawful(&scene), scene.balls.len() - 1).y, RADIUS, "{scene}");
    }
}

#[test]
fn a_ball_balanced_on_another_falls_when_that_one_is_shot_from_under_it() {
    let top = flying(DVec3::Y * (3.0 * RADIUS), DVec3::ZERO);
    let striker = rolling(DVec3::new(-4.0, 0.0, RADIUS), DVec3::X * 3.0);
    let shot = lawful(&open(Model::Simple, [top, resting(DVec3::ZERO), striker]));
    assert_eq!(shot.motion_at(0, 1.0), Some(Motion::Resting));
    assert_near(shot.state_at(0, 1.0).unwrap().position, top.state.position, 1e-5);
    assert_eq!(end(&shot, 0).y, RADIUS);
}

#[test]
fn a_smooth_jam_does_not_hold_back_a_ball_that_slides_out_of_it() {
    for (ball, across) in [(0, 0.01), (1, -0.01), (2, 1e-4)] {
        let mut balls = [-2.0, 0.0, 2.0].map(|radii| resting(DVec3::X * (radii * RADIUS)));
        balls[ball].state.velocity = DVec3::new(across, 0.0, -2.0);
        let shot = lawful(&on(TableKind::Bare(6.0 * RADIUS, 4.0), Model::Simple, balls));
        let expected = -2.0 + SLIDE * GRAVITY * 0.1;
        assert_near(shot.state_at(ball, 0.1).unwrap().velocity.z, expected, 0.02);
    }
}

#[test]
fn a_ball_wedged_back_into_a_row_from_cushion_to_cushion_takes_few_events() {
    for mut dice in cases("wedged", 60) {
        let width = 12.0 * RADIUS + dice.magnitude(1e-12, 1e-6);
        let seat = |seat: u8| resting(DVec3::X * (f64::from(2 * seat + 1) * RADIUS - width / 2.0));
        let scene = on(TableKind::Bare(width, 1.0), Model::Simple, [0, 1, 2, 3, 4, 5].map(seat));
        let cue = stroke(dice.between(4.0, 7.0), dice.magnitude(0.001, 0.5), 0.0, 0.0);
        let scene = struck(scene, Cue { ball: dice.count(0..=5), ..cue });
        assert!(lawful(&scene).events().len() < 5000, "{scene}");
    }
}
