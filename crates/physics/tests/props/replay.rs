//! A shot taken apart and put together again.

use cueframe_physics::*;

use crate::support::*;

/// A shot with a ball, a prop, a trigger and a pocket in it.
fn eventful() -> Shot {
    let post = prop(Shape::Cylinder { radius: 0.02, height: 0.1 }, v(-0.3, 0.05, 0.0), 0.5, 0.2);
    let mut zone = prop(Shape::Sphere { radius: 0.05 }, v(0.4, 0.0, 0.0), 0.5, 0.2);
    zone.response = Response::Overlap;
    let table = Preset::Pool9ft
        .table()
        .with_props(Props::new(vec![post, zone], Channels::default()).unwrap());
    play_on(
        table,
        Params::default(),
        &[ball(v(-0.2, R, 0.0), DVec3::X * -4.0), ball(v(0.2, R, 0.0), DVec3::ZERO)],
    )
}

#[test]
fn shot_from_its_parts_reads_the_same() {
    let shot = eventful();
    let copy = Shot::from_parts(&shot.to_parts()).unwrap();
    let told = |shot: &Shot| -> Vec<_> {
        let states = |event: &Event| {
            event.changes().iter().map(|c| (c.ball(), c.before(), c.after())).collect::<Vec<_>>()
        };
        shot.events()
            .map(|event| (event.time(), event.kind(), event.prop(), states(&event)))
            .collect()
    };
    assert_eq!(told(&copy), told(&shot));
    for kind in [EventKind::Ball, EventKind::Prop, EventKind::Enter, EventKind::Pocket] {
        assert!(!changes(&copy, kind).is_empty(), "no {kind:?}");
    }
    for (ball, step) in (0..2).flat_map(|ball| (0..300).map(move |step| (ball, f64::from(step)))) {
        assert_eq!(copy.state_at(ball, step * 0.01), shot.state_at(ball, step * 0.01));
    }
}

#[test]
fn damaged_parts_are_refused() {
    let refusal = |damage: fn(&mut ShotParts)| {
        let mut parts = eventful().to_parts();
        damage(&mut parts);
        Shot::from_parts(&parts).unwrap_err()
    };
    assert_eq!(refusal(|parts| parts.duration = f64::NAN), PartsError::Duration);
    assert_eq!(refusal(|parts| parts.segments[0].start = 0.1), PartsError::Segment(0));
    assert_eq!(refusal(|parts| parts.segments[3].ball = 7), PartsError::Segment(3));
    assert_eq!(refusal(|parts| parts.segments[2].spin_rate.x = f64::NAN), PartsError::Segment(2));
    assert_eq!(refusal(|parts| parts.fates.push(Fate::Resting)), PartsError::Ball(2));
    assert_eq!(refusal(|parts| parts.events[1].time = 0.0), PartsError::Event(1));
    assert_eq!(refusal(|parts| parts.events[0].segments[0][1] = 999), PartsError::Event(0));
    assert_eq!(refusal(|parts| parts.events[0].kind = EventKind::Ball), PartsError::Event(0));
}
