//! The answers of the commands, one line of JSON each.

use std::io;

use cueframe_physics::{BallState, Change, Ending, Event, EventKind, Fate, Orientations, Shot};

use super::output::Output;
use super::problem::Problem;
use super::scene::Scene;

/// Balls times frames in one answer, which comes to about 3 GB of text.
const MOST_FRAME_STATES: f64 = 1e7;

/// The times 0, `step`, 2·`step` … up to the first that is no earlier than a shot's end.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frames {
    step: f64,
    last: u32,
}

impl Frames {
    /// `step` is in seconds. Refuses more frames than anyone could wait for.
    pub(crate) fn every(step: f64, shot: &Shot) -> Result<Self, Problem> {
        let mut last = (shot.duration() / step).ceil();
        if last * step < shot.duration() {
            last += 1.0;
        }
        let states = (last + 1.0) * shot.ball_count().max(1) as f64;
        if states > MOST_FRAME_STATES {
            return Err(Problem::new(format_args!(
                "--frames {step} asks for {states} ball states over {:.3} s, and the limit is \
                 {MOST_FRAME_STATES}; take a longer step, or stop early with --until",
                shot.duration()
            )));
        }
        Ok(Self { step, last: last as u32 })
    }

    fn times(self, shot: &Shot) -> impl Iterator<Item = f64> {
        // What follows the end is known only if everything has stopped.
        let known_until =
            if shot.ending() == Ending::AtRest { f64::INFINITY } else { shot.duration() };
        (0..=self.last).map(move |frame| (f64::from(frame) * self.step).min(known_until))
    }
}

/// How much of a shot to print.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Detail {
    /// Only the order of contacts, in place of the events.
    pub(crate) brief: bool,
    pub(crate) frames: Option<Frames>,
}

pub(crate) fn shot(out: &mut Output, scene: &Scene, shot: &Shot, detail: Detail) -> io::Result<()> {
    out.raw("{\"id\":").id(scene.id).raw(",\"duration\":").number(shot.duration());
    if detail.brief {
        let contacts = shot.events().filter(|event| is_contact(event.kind()));
        out.raw(",\"contacts\":").list(contacts, |out, event| {
            out.raw("[\"").raw(event.kind().name()).raw("\"");
            for change in event.changes() {
                out.raw(",").raw(&scene.ball_ids[change.ball()].json);
            }
            if let Some(prop) = event.prop() {
                out.raw(",").raw(&scene.prop_ids[prop].json);
            }
            out.raw("]");
            Ok(())
        })?;
    } else {
        out.raw(",\"events\":").list(shot.events(), |out, each| event(out, scene, &each))?;
    }
    out.raw(",\"balls\":").list(0..shot.ball_count(), |out, ball| {
        final_ball(out, scene, shot, ball);
        Ok(())
    })?;
    if let Some(frames) = detail.frames {
        let mut orientations = Orientations::new(shot.ball_count());
        out.raw(",\"frames\":").list(frames.times(shot), |out, time| {
            frame(out, scene, shot, time, &mut orientations)
        })?;
    }
    if shot.ending() == Ending::EventLimit {
        out.raw(",\"cut_short\":true");
    }
    out.raw("}\n");
    Ok(())
}

/// The line that stands in for the answer to a wrong record of `file`.
pub(crate) fn error(out: &mut Output, file: &str, problem: &Problem) {
    out.raw("{\"error\":").text(&problem.in_file(file));
    if let Some(id) = problem.record_id() {
        out.raw(",\"id\":").id(Some(id));
    }
    if let Some(line) = problem.line() {
        out.raw(",\"line\":").count(line);
    }
    if let Some(field) = problem.field() {
        out.raw(",\"field\":").text(field);
    }
    out.raw("}\n");
}

/// `seconds` is wall-clock time, so more threads mean less time for each shot.
pub(crate) fn timing(out: &mut Output, shots: u64, events: u64, seconds: f64) {
    out.raw("{\"shots\":").count(shots);
    out.raw(",\"us_per_shot\":").number(1e6 * seconds / shots as f64);
    out.raw(",\"events_per_shot\":").number(events as f64 / shots as f64).raw("}\n");
}

pub(crate) fn picture(out: &mut Output, scene_id: Option<&str>, path: &str) {
    out.raw("{\"id\":").id(scene_id).raw(",\"picture\":").text(path).raw("}\n");
}

/// Whether a game's rules could care about the event.
fn is_contact(kind: EventKind) -> bool {
    match kind {
        EventKind::Ball
        | EventKind::Cushion
        | EventKind::Pocket
        | EventKind::OffTable
        | EventKind::Prop
        | EventKind::Enter
        | EventKind::Leave => true,
        EventKind::Strike
        | EventKind::Miscue
        | EventKind::Land
        | EventKind::Roll
        | EventKind::Spin
        | EventKind::Stop => false,
        _ => true,
    }
}

fn event(out: &mut Output, scene: &Scene, event: &Event) -> io::Result<()> {
    out.raw("{\"t\":").number(event.time()).raw(",\"kind\":\"").raw(event.kind().name());
    out.raw("\",\"balls\":").list(event.changes(), |out, change| {
        out.raw(&scene.ball_ids[change.ball()].json);
        Ok(())
    })?;
    if let Some(prop) = event.prop() {
        out.raw(",\"prop\":").raw(&scene.prop_ids[prop].json);
    }
    states(out.raw(",\"before\":"), event, |change| change.before())?;
    states(out.raw(",\"after\":"), event, |change| change.after())?;
    out.raw("}");
    Ok(())
}

fn states(out: &mut Output, event: &Event, side: impl Fn(&Change) -> BallState) -> io::Result<()> {
    out.list(event.changes(), |out, change| {
        state(out.raw("{"), side(change)).raw("}");
        Ok(())
    })?;
    Ok(())
}

fn final_ball(out: &mut Output, scene: &Scene, shot: &Shot, ball: usize) {
    let (last, fate) = (shot.final_state(ball), shot.fate(ball));
    out.raw("{\"id\":").raw(&scene.ball_ids[ball].json).raw(",");
    if fate == Fate::Moving {
        state(out, last);
    } else {
        out.raw("\"pos\":").numbers(last.position.to_array());
    }
    out.raw(",\"state\":\"").raw(fate.name()).raw("\"");
    if let Fate::Pocketed { pocket } = fate {
        out.raw(",\"pocket\":").count(pocket as u64);
    }
    out.raw("}");
}

fn frame(
    out: &mut Output,
    scene: &Scene,
    shot: &Shot,
    time: f64,
    orientations: &mut Orientations,
) -> io::Result<()> {
    let in_play =
        (0..shot.ball_count()).filter_map(|ball| Some((ball, shot.state_at(ball, time)?)));
    out.raw("{\"t\":").number(time).raw(",\"balls\":").list(in_play, |out, (ball, now)| {
        out.raw("{\"id\":").raw(&scene.ball_ids[ball].json).raw(",");
        let orientation = orientations.at(shot, ball, time).to_array();
        state(out, now).raw(",\"orientation\":").numbers(orientation).raw("}");
        Ok(())
    })?;
    out.raw("}");
    Ok(())
}

fn state<'o, 'a>(out: &'o mut Output<'a>, state: BallState) -> &'o mut Output<'a> {
    out.raw("\"pos\":").numbers(state.position.to_array());
    out.raw(",\"vel\":").numbers(state.velocity.to_array());
    out.raw(",\"spin\":").numbers(state.spin.to_array())
}
