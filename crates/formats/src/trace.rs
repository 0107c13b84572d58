//! The path of each ball through a shot, as lines to draw.

use cueframe_game_logic::BallKind;
use cueframe_physics::{Ball, Fate, Motion, Shot};
use glam::DVec3;

/// The time between the points of a curve, in seconds. A sliding ball strays 0.1 mm from such a chord.
const CURVE_STEP: f64 = 0.02;
const MAX_POINTS_PER_CURVE: f64 = 100.0;

/// One ball in a picture.
#[derive(Debug, Clone)]
pub struct Trace {
    /// The ball's id.
    pub name: String,
    /// Its colour, in sRGB.
    pub colour: [u8; 3],
    /// Its radius, in metres.
    pub radius: f64,
    /// Its centre from start to end, in table space. This is one point if it never moved.
    pub path: Vec<DVec3>,
    /// Where a camera saw it, if one did.
    pub tracked: Vec<DVec3>,
    /// Whether it was neither pocketed nor knocked off the table.
    pub in_play: bool,
}

/// A trace for each of `balls`, which are named and as they stood before `shot`.
pub fn traces<'a>(balls: impl Iterator<Item = (&'a str, &'a Ball)>, shot: &Shot) -> Vec<Trace> {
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
        if curves { ((to - from) / CURVE_STEP).ceil().min(MAX_POINTS_PER_CURVE) } else { 1.0 };
    let times = (1..pieces as u32).map(move |n| from + (to - from) * f64::from(n) / pieces);
    times.filter_map(move |time| Some(shot.state_at(ball, time)?.position))
}

/// The sRGB paint of a prop that has a colour as a word of its id, as `pin-red` has.
pub fn paint_of(prop_id: &str) -> Option<[u8; 3]> {
    const PAINTS: [(&str, [u8; 3]); 6] = [
        ("red", [238, 36, 30]),
        ("yellow", [255, 208, 40]),
        ("green", [70, 190, 80]),
        ("blue", [70, 130, 255]),
        ("black", [44, 42, 44]),
        ("white", [255, 252, 238]),
    ];
    let paint = |word: &str| PAINTS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    prop_id.split(|letter: char| !letter.is_alphabetic()).find_map(paint).map(|found| found.1)
}

/// The colour that an id suggests. A ball whose id says nothing looks like pool ball `index`.
fn colour_of(id: &str, index: usize) -> [u8; 3] {
    /// The first eight are in the order of pool balls 1 to 8.
    const COLOURS: [(&str, [u8; 3]); 10] = [
        ("yellow", [247, 203, 40]),
        ("blue", [64, 132, 240]),
        ("red", [226, 52, 48]),
        ("purple", [156, 96, 214]),
        ("orange", [246, 134, 36]),
        ("green", [72, 196, 96]),
        ("brown", [160, 88, 52]),
        ("black", [22, 22, 24]),
        ("pink", [246, 150, 180]),
        ("white", WHITE),
    ];
    const WHITE: [u8; 3] = [245, 242, 230];
    let by_word = |text: &str| COLOURS.iter().find(|(word, _)| text.starts_with(word));
    let by_number = |number: usize| if number == 0 { WHITE } else { COLOURS[(number - 1) % 8].1 };
    // No kind of ball is purple or orange, but an id may ask for those colours too.
    let kind = BallKind::from_id(id, None);
    let word = by_word(&id.to_lowercase()).or_else(|| by_word(kind?.name()));
    word.map_or_else(|| by_number(kind.map_or(index, |it| it.value() as usize)), |found| found.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_comes_from_a_word_then_a_number_then_the_place_in_the_list() {
        let pairs =
            [("red2", "3"), ("Cue7", "white"), ("purple2", "4"), ("ball-2", "blue"), ("x", "5")];
        for (id, alike) in pairs {
            assert_eq!(colour_of(id, 5), colour_of(alike, 0), "{id}");
        }
        assert_ne!(colour_of("red2", 0), colour_of("2", 0));
    }
}
