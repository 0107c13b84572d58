//! Brings tracks into metres and seconds, and says so when they cannot be in the units given.

use cueframe_physics::Table;
use glam::{DVec2, Vec2Swizzles};

use super::Track;
use crate::calibrate::{Point, Tracks};
use crate::format::problem::{Problem, quoted};

/// The unit of the places in a file.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum LengthUnit {
    M,
    Cm,
    Mm,
    In,
}

/// The unit of the times in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimeUnit {
    Seconds,
    Milliseconds,
    /// At this many a second, if that is known.
    Frames(Option<f64>),
}

/// Metres and seconds, unless stated.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Units {
    pub(crate) length: Option<LengthUnit>,
    pub(crate) time: Option<TimeUnit>,
}

/// How many of a file's units make a metre and a second.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    length: f64,
    time: f64,
}

impl LengthUnit {
    /// Each with its flag, and its name in messages.
    const ALL: [(Self, &str, &str); 4] = [
        (Self::M, "m", "metres"),
        (Self::In, "in", "inches"),
        (Self::Cm, "cm", "centimetres"),
        (Self::Mm, "mm", "millimetres"),
    ];

    fn per_metre(self) -> f64 {
        match self {
            Self::M => 1.0,
            Self::Cm => 100.0,
            Self::Mm => 1000.0,
            Self::In => 1.0 / 0.0254,
        }
    }
}

impl Units {
    /// These, and `others` for what these leave open.
    pub(super) fn or(self, others: Self) -> Self {
        Self { length: self.length.or(others.length), time: self.time.or(others.time) }
    }

    pub(super) fn scale(self) -> Result<Scale, String> {
        let time = match self.time.unwrap_or(TimeUnit::Seconds) {
            TimeUnit::Seconds => 1.0,
            TimeUnit::Milliseconds => 1000.0,
            TimeUnit::Frames(rate) => {
                rate.ok_or("the times are frame numbers; give the frames a second with --fps")?
            }
        };
        Ok(Scale { length: self.length.map_or(1.0, LengthUnit::per_metre), time })
    }
}

/// Converts the rows. The odd one off the table is a tracker's slip: it is dropped, with a warning.
pub(super) fn convert(
    tracks: &mut Vec<Track>,
    scale: Scale,
    table: &Table,
    radius: f64,
) -> Result<Option<Problem>, Problem> {
    let beyond = if table.pockets().is_empty() { radius } else { table.rail_width() };
    let reach = DVec2::new(table.width(), table.length()) / 2.0 + beyond;
    let is_on = |place: DVec2| place.abs().cmple(reach).all();
    let rows = || tracks.iter().flat_map(|track| track.rows.iter().map(move |row| (track, row)));
    let mut strays = rows().filter(|(_, (_, point))| !is_on(point.place / scale.length));
    let mut warning = None;
    if let Some((track, &(line, Point { time, place }))) = strays.next() {
        let (count, total) = (1 + strays.count(), rows().count());
        let stray =
            format!("ball {} is off the table at time {time}: {place}", quoted(&track.name));
        let places: Vec<DVec2> = rows().map(|(_, row)| row.1.place).collect();
        let mistake = likely_mistake(&places, scale, reach);
        if count * 20 > total || (mistake.is_some() && count > 3) {
            let size = format!("{} × {} m", table.width(), table.length());
            let usual = "x runs across it and z along it from its centre; is --table right?";
            let advice = mistake.unwrap_or_else(|| format!("it is {size}, and {usual}"));
            let cause = format!("{stray}, as are {count} of {total} points; {advice}");
            return Err(Problem::new(cause).on_line(line));
        }
        let cause = format!("{stray}; {count} of {total} points are left out for that");
        warning = Some(Problem::new(cause).on_line(line));
    }
    for track in tracks.iter_mut() {
        for (_, point) in &mut track.rows {
            *point = Point { time: point.time / scale.time, place: point.place / scale.length };
        }
        track.rows.retain(|(_, point)| is_on(point.place));
    }
    tracks.retain(|track| !track.rows.is_empty());
    Ok(warning)
}

/// The first reading of `places` that puts them all within `reach` of the table's centre.
fn likely_mistake(places: &[DVec2], scale: Scale, reach: DVec2) -> Option<String> {
    let least = places.iter().fold(DVec2::INFINITY, |least, place| least.min(*place));
    let most = places.iter().fold(DVec2::NEG_INFINITY, |most, place| most.max(*place));
    let units = LengthUnit::ALL.into_iter().filter(|(unit, ..)| unit.per_metre() >= scale.length);
    let mut readings = units.flat_map(|unit| {
        [(false, false), (false, true), (true, false), (true, true)].map(|turn| (unit, turn))
    });
    let ((unit, flag, name), (from_corner, swapped)) =
        readings.find(|&(unit, (corner, swapped))| {
            let reach = if swapped { reach.yx() } else { reach } * unit.0.per_metre();
            let (low, high) = if corner { (DVec2::ZERO, 2.0 * reach) } else { (-reach, reach) };
            // A ball in play goes farther than a fifth of the table's width.
            let spans = (most - least).max_element() > 0.4 * reach.min_element();
            spans && least.cmpge(low).all() && most.cmple(high).all()
        })?;
    let in_unit = format!("the places look like {name}: add --length-unit {flag}");
    let faults = [
        (unit.per_metre() != scale.length, in_unit.as_str()),
        (from_corner, "the places seem to count from a corner: count them from the centre"),
        (swapped, "x and z seem swapped: x runs across the table and z along it"),
    ];
    Some(
        faults
            .map(|(found, fault)| found.then_some(fault))
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("; "),
    )
}

/// Refuses speeds that no stroke gives, and speeds too low to carry a ball as far as it goes.
pub(super) fn check_pace(tracks: &Tracks, balls: usize) -> Result<(), String> {
    /// In m/s; the hardest break is about 15.
    const FASTEST: f64 = 40.0;
    /// In m/s²: a quarter of what the fastest cloth does.
    const LEAST_DECELERATION: f64 = 0.01;
    /// Metres between points, over which a camera's noise is not taken for travel.
    const STRIDE: f64 = 0.03;

    let (mut speeds, mut farthest) = (Vec::new(), 0.0_f64);
    for ball in 0..balls {
        let mut strides = tracks.points(ball).to_vec();
        strides.dedup_by(|next, kept| kept.place.distance(next.place) < STRIDE);
        let pairs = || strides.windows(2);
        speeds.extend(pairs().map(|pair| pair[0].velocity_to(&pair[1]).length()));
        farthest = farthest.max(pairs().map(|pair| pair[0].place.distance(pair[1].place)).sum());
    }
    speeds.sort_by(f64::total_cmp);
    let (Some(&usual), Some(&top)) = (speeds.get(speeds.len() / 2), speeds.last()) else {
        return Ok(());
    };
    if usual > FASTEST {
        return Err(format!("the balls move at {usual:.0} m/s; are the times in seconds?"));
    }
    if farthest > STRIDE + top * top / (2.0 * LEAST_DECELERATION) {
        return Err(format!(
            "a ball goes {farthest:.1} m at no more than {top:.4} m/s, so the times do not look like \
             seconds; add --time-unit ms, or --fps for frame numbers"
        ));
    }
    Ok(())
}
