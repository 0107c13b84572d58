//! A shot as a sheet: a row for each ball at even steps of time, and at each of its events.

use std::collections::BTreeMap;

use cueframe_physics::{BallState, Motion, Shot};

use crate::format::problem::printable;
use crate::format::rounded;

const HEADER: &str = "time (s),ball,x (m),y (m),z (m),vx (m/s),vy (m/s),vz (m/s),\
    wx (rad/s),wy (rad/s),wz (rad/s),motion,event,table\r\n";

/// In seconds. It is a multiple of this where a shot would otherwise have more than `MOST_ROWS`.
const STEP: f64 = 0.01;
const MOST_ROWS: f64 = 200_000.0;

struct Row {
    state: BallState,
    /// `None` as the ball leaves play.
    motion: Option<Motion>,
    events: Vec<&'static str>,
}

/// `names` are the balls'. With the name of its `table`, `cueframe fit` needs only this file.
pub(crate) fn csv(shot: &Shot, names: &[String], table: Option<&str>) -> Vec<u8> {
    let names: Vec<String> = names.iter().map(|name| text_cell(name)).collect();
    // Without the byte-order mark, Excel reads Hangul in the system's code page.
    let mut text = format!("\u{feff}{HEADER}");
    for ((microseconds, ball), Row { state, motion, events }) in rows(shot) {
        let vectors = [state.position, state.velocity, state.spin];
        let mut cells = vec![decimal(microseconds as f64 / 1e6), names[ball].clone()];
        cells.extend(vectors.iter().flat_map(|vector| vector.to_array()).map(decimal));
        cells.push(motion.map_or(shot.fate(ball).name(), Motion::name).to_owned());
        cells.extend([events.join(" "), table.unwrap_or_default().to_owned()]);
        text.extend([&cells.join(","), "\r\n"]);
    }
    text.into_bytes()
}

/// By time in microseconds, then by ball. Events that close share a row, with the state after all.
fn rows(shot: &Shot) -> BTreeMap<(u64, usize), Row> {
    let key = |time: f64, ball| ((time * 1e6).round() as u64, ball);
    let wanted = shot.duration() / STEP * shot.ball_count() as f64;
    let step = STEP * (wanted / MOST_ROWS).ceil().max(1.0);
    let mut rows = BTreeMap::new();
    for time in (0..=(shot.duration() / step).ceil() as u32).map(|n| f64::from(n) * step) {
        for ball in 0..shot.ball_count() {
            if let Some(state) = shot.state_at(ball, time) {
                let motion = shot.motion_at(ball, time);
                rows.insert(key(time, ball), Row { state, motion, events: Vec::new() });
            }
        }
    }
    for event in shot.events() {
        for change in event.changes() {
            let (key, time) = (key(event.time(), change.ball()), event.time());
            let mut events = rows.remove(&key).map_or(Vec::new(), |row| row.events);
            events.push(event.kind().name());
            let state = shot.state_at(change.ball(), time).unwrap_or(change.after());
            rows.insert(key, Row { state, motion: shot.motion_at(change.ball(), time), events });
        }
    }
    rows
}

fn decimal(number: f64) -> String {
    format!("{:.6}", rounded(number, 6))
}

/// A name that a spreadsheet would take for a formula, a date or another number gets the
/// apostrophe that marks text. A pool ball's number stays as it is.
fn text_cell(name: &str) -> String {
    let name = printable(name);
    let is_count = name.parse::<u16>().is_ok_and(|number| number.to_string() == name);
    let is_word = name.starts_with(char::is_alphabetic);
    if is_count || (is_word && name.chars().all(char::is_alphanumeric)) {
        return name;
    }
    format!("\"{}{}\"", if is_word { "" } else { "'" }, name.replace('"', "\"\""))
}
