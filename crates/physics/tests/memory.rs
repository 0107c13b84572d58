//! What the engine allocates. A binary of its own, since counting replaces the allocator.

use allocation_counter::measure;
use cueframe_physics::{EventKind, Shot, Simulator, Until};
use xtask::scenes::{FAMILIES, Family, WORKLOADS};

#[test]
fn a_repeated_shot_allocates_nothing_in_any_family() {
    for scene in FAMILIES.iter().flat_map(|family| (0..25).map(|number| family.scene(0, number))) {
        let (engine, balls, stroke) = (scene.engine(), scene.layout().unwrap(), scene.stroke());
        let mut shot = Shot::default();
        let mut play = || measure(|| engine.simulate(&balls, stroke, Until::Rest, &mut shot));
        assert!(play().count_total > 0);
        assert_eq!(play().count_total, 0, "{scene}");
    }
}

#[test]
fn reading_a_shot_allocates_nothing() {
    let shot = Family::find(WORKLOADS, "break").unwrap().scene(0, 0).play();
    let read = measure(|| {
        assert!(shot.events().any(|event| event.kind() == EventKind::Ball));
        assert!((0..shot.ball_count()).any(|ball| shot.state_at(ball, 0.5).is_some()));
    });
    assert_eq!(read.count_total, 0);
}

#[test]
fn memory_is_linear_in_balls_and_events() {
    let bytes_each = |name, until| {
        let scene = Family::find(WORKLOADS, name).unwrap().scene(0, 0);
        let mut items = 0;
        let peak = measure(|| items = scene.balls.len() + scene.play_until(until).events().len());
        peak.bytes_max as f64 / items as f64
    };
    for until in [Until::Time(0.0), Until::Rest] {
        let (few, many) = (bytes_each("crowd-100", until), bytes_each("crowd-10000", until));
        // A table of pairs would take a hundred times as much for each; doubling buffers, twice.
        assert!(many < 2.5 * few, "{many} bytes each among 10,000 and {few} among 100");
    }
}
