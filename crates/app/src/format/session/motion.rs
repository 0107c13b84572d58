//! A stored shot: the closed form of every ball's path, so that playing it back needs no physics.
//!
//! A segment is `[ball, start, motion, position, velocity, spin, acceleration, spin rate]`, less
//! any zero vectors at its end. An event is `[time, kind, segments]`, and then its prop if any.

use cueframe_physics::{
    BallState, Ending, EventKind, EventParts, Fate, Motion, PartsError, Segment, Shot, ShotParts,
};
use glam::DVec3;
use serde_json::{Value, json};

use super::{each, index, is_blank, optional};
use crate::format::json::Field;
use crate::format::problem::Problem;
use crate::format::scene::point;
use crate::session::Position;

const ENDINGS: [(Ending, &str); 3] =
    [(Ending::AtRest, "at-rest"), (Ending::Stopped, "stopped"), (Ending::EventLimit, "cut-short")];

/// A pocketed ball's fate is its pocket's number instead.
const NAMED_FATES: [Fate; 3] = [Fate::Resting, Fate::Moving, Fate::OffTable];

pub(super) fn shot_json(shot: &Shot) -> Value {
    let parts = shot.to_parts();
    let fate = |&fate: &Fate| -> Value {
        if let Fate::Pocketed { pocket } = fate { pocket.into() } else { fate.name().into() }
    };
    let ending = ENDINGS.iter().find(|ending| ending.0 == parts.ending);
    let mut object = json!({
        "duration": parts.duration,
        "ending": ending.map_or("unknown", |ending| ending.1),
    });
    object["fates"] = parts.fates.iter().map(fate).collect();
    object["segments"] = parts.segments.iter().map(segment_json).collect();
    object["events"] = parts.events.iter().map(event_json).collect();
    object
}

fn segment_json(segment: &Segment) -> Value {
    let BallState { position, velocity, spin, .. } = segment.state;
    let vectors = [position, velocity, spin, segment.acceleration, segment.spin_rate];
    let last = vectors.iter().rposition(|&vector| !is_blank(vector)).unwrap_or(0);
    let head: [Value; 3] =
        [segment.ball.into(), segment.start.into(), segment.motion.name().into()];
    head.into_iter().chain(vectors[..=last].iter().map(|it| it.to_array().into())).collect()
}

fn event_json(event: &EventParts) -> Value {
    let head: [Value; 3] = [event.time.into(), event.kind.name().into(), json!(event.segments)];
    head.into_iter().chain(event.prop.map(Value::from)).collect()
}

/// A shot of the balls of `before`.
pub(super) fn read_shot(object: Field, before: &Position) -> Result<Shot, Problem> {
    let [duration, ending, fates, segments, events] =
        object.fields(["duration", "ending", "fates", "segments", "events"])?;
    let (table, balls) = (before.venue().table(), before.balls().len());
    let props = table.props().map_or(0, |props| props.list().len());

    let mut parts = ShotParts::default();
    parts.duration = duration.required()?.number()?;
    let named = optional(ending, |it| it.choice("ending", &ENDINGS, |ending| ending.1))?;
    parts.ending = named.map_or(Ending::AtRest, |ending| ending.0);
    parts.fates = each(fates, |fate| match fate.as_text() {
        Some(_) => fate.choice("fate", &NAMED_FATES, Fate::name),
        None => {
            index(fate, "pocket", table.pockets().len()).map(|pocket| Fate::Pocketed { pocket })
        }
    })?;
    if parts.fates.len() != balls {
        return Err(fates.required()?.expected(&format!("one for each of the {balls} balls")));
    }
    segments.required().and(events.required())?;
    parts.segments = each(segments, |segment| read_segment(segment, balls))?;
    parts.events = each(events, |event| read_event(event, parts.segments.len(), props))?;
    Shot::from_parts(&parts).map_err(|error| match error {
        PartsError::Duration => duration.problem(error),
        PartsError::Segment(_) | PartsError::Ball(_) => segments.problem(error),
        PartsError::Event(_) => events.problem(error),
        _ => object.problem(error),
    })
}

fn read_segment(list: Field, balls: usize) -> Result<Segment, Problem> {
    let items: Vec<Field> = list.items()?.take(9).collect();
    let (&[ball, start, motion, ref given @ ..], 4..=8) = (&items[..], items.len()) else {
        return Err(list.expected("a ball, a time, a motion and from one to five vectors"));
    };
    let mut vectors = [DVec3::ZERO; 5];
    for (vector, &field) in vectors.iter_mut().zip(given) {
        *vector = point(field)?;
    }
    let [position, velocity, spin, acceleration, spin_rate] = vectors;
    let mut segment = Segment::default();
    segment.ball = index(ball, "ball", balls)?;
    segment.start = start.number()?;
    segment.motion = motion.choice("motion", Motion::ALL, Motion::name)?;
    segment.state = BallState::new(position, velocity, spin);
    (segment.acceleration, segment.spin_rate) = (acceleration, spin_rate);
    Ok(segment)
}

fn read_event(list: Field, segments: usize, props: usize) -> Result<EventParts, Problem> {
    let items: Vec<Field> = list.items()?.take(5).collect();
    let (&[time, kind, pairs, ..], 3..=4) = (&items[..], items.len()) else {
        return Err(list.expected("a time, a kind, pairs of segments and perhaps a prop"));
    };
    let pair = |pair: Field| {
        let both: Result<Vec<_>, _> =
            pair.items()?.map(|each| index(each, "segment", segments)).collect();
        both?.try_into().map_err(|_| pair.expected("[before, after]"))
    };
    let pairs = pairs.items()?.map(pair).collect::<Result<_, Problem>>()?;
    let kind = kind.choice("event", EventKind::ALL, EventKind::name)?;
    let mut event = EventParts::new(time.number()?, kind, pairs);
    event.prop = items.get(3).map(|&prop| index(prop, "prop", props)).transpose()?;
    Ok(event)
}
