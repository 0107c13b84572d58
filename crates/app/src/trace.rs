//! The path of each ball through a shot, as lines to draw.

use cueframe_physics::{Ball, Fate, Motion, Shot};
use glam::DVec3;

/// Seconds between points of a curve. A sliding ball strays 0.1 mm from such a chord.
const CURVE_STEP: f64 = 0.02;
const MOST_POINTS_PER_CURVE: f64 = 100.0;

/// One ball in a picture.
#[derive(Debug, Clone)]
pub(crate) struct Trace {
    pub(crate) name: String,
    /// sRGB.
    pub(crate) colour: [u8; 3],
    /// Metres.
    pub(crate) radius: f64,
    /// Its centre from start to end, in table space. One point if it never moved.
    pub(crate) path: Vec<DVec3>,
    /// Where a camera saw it, if one did.
    pub(crate) tracked: Vec<DVec3>,
    /// It was neither pocketed nor knocked off the table.
    pub(crate) in_play: bool,
}

/// A trace for each of `balls`, which are named and as they stood before `shot`.
pub(crate) fn traces<'a>(
    balls: impl Iterator<Item = (&'a str, &'a Ball)>,
    shot: &Shot,
) -> Vec<Trace> {
    let start = |(index, (name, ball)): (usize, (&str, &Ball))| Trace {
        name: name.to_owned(),
        colour: colour_of(name, index),
        radius: ball.spec.radius(),
        path: vec![ball.state.position],
        tracked: Vec::new(),
        in_play: matches!(shot.fate(index), Fate::Resting | Fate::Moving),
    };
    let mut traces: Vec<Trace> = balls.enumerate().map(start).collect();
    let mut reached = vec![0.0; traces.len()];
    let mut extend = |ball: usize, time: f64, position: DVec3| {
        let path = &mut traces[ball].path;
        path.extend(curve(shot, ball, std::mem::replace(&mut reached[ball], time), time));
        if path.last() != Some(&position) {
            path.push(position);
        }
    };
    for event in shot.events() {
        for change in event.changes() {
            extend(change.ball(), event.time(), change.before().position);
        }
    }
    for ball in 0..shot.ball_count() {
        extend(ball, shot.duration(), shot.final_state(ball).position);
    }
    traces
}

/// The points between two successive events of a ball; none where it goes straight.
fn curve(shot: &Shot, ball: usize, from: f64, to: f64) -> impl Iterator<Item = DVec3> {
    let curves =
        matches!(shot.motion_at(ball, from.midpoint(to)), Some(Motion::Sliding | Motion::Flying));
    let pieces =
        if curves { ((to - from) / CURVE_STEP).ceil().min(MOST_POINTS_PER_CURVE) } else { 1.0 };
    let times = (1..pieces as u32).map(move |n| from + (to - from) * f64::from(n) / pieces);
    times.filter_map(move |time| Some(shot.state_at(ball, time)?.position))
}

/// The colour that a name suggests, as a word or as a pool ball's number.
fn colour_of(name: &str, index: usize) -> [u8; 3] {
    const WHITE: [u8; 3] = [245, 242, 230];
    /// In the order of pool balls 1 to 8.
    const COLOURS: [(&str, [u8; 3]); 9] = [
        ("yellow", [247, 203, 40]),
        ("blue", [64, 132, 240]),
        ("red", [226, 52, 48]),
        ("purple", [156, 96, 214]),
        ("orange", [246, 134, 36]),
        ("green", [72, 196, 96]),
        ("brown", [160, 88, 52]),
        ("black", [22, 22, 24]),
        ("pink", [246, 150, 180]),
    ];
    let name = name.to_lowercase();
    if name.starts_with("white") || name.starts_with("cue") {
        return WHITE;
    }
    let by_word = COLOURS.iter().find(|(word, _)| name.starts_with(word));
    let number = name.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(index);
    by_word.map_or(if number == 0 { WHITE } else { COLOURS[(number - 1) % 8].1 }, |found| found.1)
}
