//! Props as their shadows on the cloth. That of a trigger is faint.

use std::fmt::{self, Display};

use cueframe_physics::{PropState, PropTrack, Props, Response, Shot};

use super::animation::Playback;
use super::{Points, from_above, hexadecimal, on_page};
use crate::trace::paint_of;

const WOOD: [u8; 3] = [201, 166, 107];

/// The most poses of one prop in an animation, and the least seconds between two.
const MAX_POSES: f64 = 40.0;
const POSE_STEP: f64 = 0.02;

pub(super) fn fixed(svg: &mut fmt::Formatter, props: &Props, ids: &[String]) -> fmt::Result {
    for prop in (0..props.list().len()).filter(|&prop| props.list()[prop].mass.is_none()) {
        let colour = colour(ids, prop);
        write!(svg, r#"<path fill="{colour}" opacity="{}" d=""#, opacity(props, prop))?;
        let surface = props.surface(prop);
        for triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|index| from_above(surface.points[index as usize]));
            // All triangles are wound one way, so that none cuts a hole in another.
            let area = (b - a).perp_dot(c - a);
            write!(svg, "M{}Z", Points(&if area < 0.0 { [a, c, b] } else { [a, b, c] }))?;
        }
        // An upright sheet has no area, so it shows by its stroke.
        writeln!(svg, r#"" stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>"#)?;
    }
    Ok(())
}

/// As a ball is, each movable prop is an outline where it starts, a line, and filled where it ends.
pub(super) fn movable(
    svg: &mut fmt::Formatter,
    props: &Props,
    ids: &[String],
    shot: &Shot,
    playback: Option<Playback>,
    pixel: f64,
) -> fmt::Result {
    let line = format!(r#"stroke-width="{:.2}" stroke-linejoin="round""#, 0.8 * pixel);
    for (track, (end, _)) in shot.prop_motion().tracks.iter().zip(shot.final_props()) {
        let colour = colour(ids, track.prop);
        let start = shot.prop_at(track.prop, 0.0).unwrap_or(end);
        let has_moved = Shadow(props, start).to_string() != Shadow(props, end).to_string();
        if has_moved {
            let path: Vec<_> = track.segments.iter().map(|it| from_above(it.position)).collect();
            let (shadow, path) = (Shadow(props, start), Points(&path));
            writeln!(
                svg,
                r#"<path d="{shadow}M{path}" fill="none" stroke="{colour}" opacity="0.5" {line}/>"#
            )?;
        }
        let opacity = opacity(props, track.prop) * if track.gone.is_some() { 0.55 } else { 1.0 };
        let shadow = Shadow(props, end);
        write!(
            svg,
            r##"<path class="movable" d="{shadow}" fill="{colour}" stroke="#000" opacity="{opacity}" paint-order="stroke" {line}>"##
        )?;
        if let Some(playback) = playback.filter(|_| has_moved) {
            let times = pose_times(track, playback.period());
            let pose = |time| Shadow(props, shot.prop_at(track.prop, time).unwrap_or(end));
            playback.animate(svg, r#"animate attributeName="d""#, &times, pose)?;
        }
        writeln!(svg, "</path>")?;
    }
    Ok(())
}

/// From 0 to `period` seconds, spread over the time in which the prop moves.
fn pose_times(track: &PropTrack, period: f64) -> Vec<f64> {
    let starts = || track.segments.iter().map(|segment| segment.start);
    let (first, last) = (starts().nth(1).unwrap_or(0.0), starts().next_back().unwrap_or(0.0));
    let steps = ((last - first) / POSE_STEP).ceil().clamp(1.0, MAX_POSES);
    let moving = (0..=steps as u32).map(|step| first + (last - first) * f64::from(step) / steps);
    [0.0].into_iter().chain(moving).chain([period]).collect()
}

fn colour(ids: &[String], prop: usize) -> String {
    hexadecimal(ids.get(prop).and_then(|id| paint_of(id)).unwrap_or(WOOD))
}

fn opacity(props: &Props, prop: usize) -> f64 {
    if props.response_to_balls(prop) == Response::Block { 1.0 } else { 0.3 }
}

/// The path of a movable prop's outline, which has the same form in any pose.
struct Shadow<'a>(&'a Props, PropState);

impl Display for Shadow<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = self.0.outlines(&self.1);
        parts.try_for_each(|outline| write!(svg, "M{}Z", Points(&outline.map(on_page))))
    }
}
