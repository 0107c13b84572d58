//! The `queries` of a scene.

mod answer;
mod names;

use cueframe_physics::{Channels, Geometry, Object, Placed, Probe, Query, Shape, Simulator};
use glam::DVec3;

pub(crate) use self::answer::{Answer, write};
use self::names::Names;
use super::json::Field;
use super::problem::Problem;
use super::scene::{Scene, ShapeReader, find_channel, point};

/// The keys of every query.
const COMMON: [&str; 3] = ["id", "kind", "time"];

/// The keys that choose what a raycast, sweep or overlap notices.
const FILTERS: [&str; 5] = ["hits", "channel", "types", "ignore", "geometry"];

/// One question about a scene.
pub(crate) struct Question<'d, 't> {
    source: Field<'d, 't>,
    /// Seconds into the shot; `None` asks about the position before it.
    pub(crate) time: Option<f64>,
    pub(crate) ask: Ask,
}

pub(crate) enum Ask {
    Hits(Query, Wanted),
    /// With the margin, in metres.
    Contact(Box<[Party; 2]>, f64),
}

/// Which hits to report.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Any,
    First,
    All,
}

/// One side of a contact query.
pub(crate) enum Party {
    /// Wherever it is at the question's time.
    Ball(usize),
    Prop(usize),
    Shape(Placed),
}

impl Question<'_, '_> {
    /// Blames this question in its file.
    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.source.problem(cause)
    }
}

pub(super) fn read<'d, 't>(
    list: Field<'d, 't>,
    scene: &Scene,
    shapes: &mut ShapeReader,
) -> Result<Vec<Question<'d, 't>>, Problem> {
    let (names, built_in) = (Names::of(scene), Channels::default());
    let channels = scene.engine.table().props().map_or(&built_in, |props| props.channels());
    list.items()?.map(|source| question(source, &names, channels, shapes)).collect()
}

fn question<'d, 't>(
    source: Field<'d, 't>,
    names: &Names,
    channels: &Channels,
    shapes: &mut ShapeReader,
) -> Result<Question<'d, 't>, Problem> {
    if !source.is_object() {
        return Err(source.expected("an object in { }"));
    }
    let field = |key| source.slot(key).required();
    let keys = |own: &[&'static str]| [&COMMON, own, &FILTERS].concat();
    let kind =
        field("kind")?.choice("kind", &["raycast", "sweep", "overlap", "contact"], |kind| kind)?;
    let ends = || Ok::<_, Problem>((point(field("from")?)?, point(field("to")?)?));
    let query = match kind {
        "raycast" => {
            source.allow_only(&keys(&["from", "to"]))?;
            ends().map(|(from, to)| Query::ray(from, to))?
        }
        "sweep" => {
            let probe = probe(source, shapes.read(source, &keys(&["from", "to"]))?)?;
            if let Some(pos) = source.slot("pos").optional() {
                return Err(pos.problem("a sweep has `from` and `to` in place of `pos`"));
            }
            ends().map(|(from, to)| Query::sweep(probe, from, to))?
        }
        "overlap" => {
            Query::overlap(probe(source, shapes.read(source, &keys(&[]))?)?, point(field("pos")?)?)
        }
        _ => {
            return Ok(Question {
                source,
                time: time(source)?,
                ask: contact(source, names, shapes)?,
            });
        }
    };
    let query = filtered(query.map_err(|error| source.problem(error))?, source, names, channels)?;
    let choices = [("first", Wanted::First), ("any", Wanted::Any), ("all", Wanted::All)];
    let wanted = match source.slot("hits").optional() {
        Some(hits) => hits.choice("choice of hits", &choices, |(name, _)| name)?.1,
        None if kind == "overlap" => Wanted::All,
        None => Wanted::First,
    };
    Ok(Question { source, time: time(source)?, ask: Ask::Hits(query, wanted) })
}

fn time(source: Field) -> Result<Option<f64>, Problem> {
    let seconds = |field: Field| match field.as_text() {
        Some("end") => Ok(f64::INFINITY),
        _ => field
            .number()
            .ok()
            .filter(|time| *time >= 0.0)
            .ok_or_else(|| field.expected("seconds from 0 up, or \"end\"")),
    };
    source.slot("time").optional().map(seconds).transpose()
}

fn probe(source: Field, Placed { shape, rotation, scale, .. }: Placed) -> Result<Probe, Problem> {
    if scale != DVec3::ONE {
        return Err(source.slot("scale").problem("a query's shape has no scale; give its size"));
    }
    let probe = if let Shape::Sphere { radius } = shape {
        Probe::sphere(radius)
    } else if let Shape::Capsule { radius, height } = shape {
        Probe::capsule(radius, height, rotation)
    } else if let Shape::Box { size } = shape {
        Probe::cuboid(size, rotation)
    } else {
        return Err(source
            .slot("shape")
            .problem("a sweep or overlap takes a `sphere`, `capsule` or `box`"));
    };
    probe.map_err(|error| source.slot(error.field().unwrap_or("")).problem(error))
}

fn filtered(
    mut query: Query,
    source: Field,
    names: &Names,
    channels: &Channels,
) -> Result<Query, Problem> {
    let channel = |field: Field| find_channel(field.text()?, field, channels);
    match ["channel", "types"].map(|key| source.slot(key).optional()) {
        [Some(_), Some(types)] => {
            return Err(types.problem("give either `channel` or `types`, not both"));
        }
        [Some(field), None] => query = query.on_channel(channel(field)?),
        [None, Some(types)] => {
            query = query.for_types(&types.items()?.map(channel).collect::<Result<Vec<_>, _>>()?)
        }
        [None, None] => {}
    }
    if let Some(list) = source.slot("ignore").optional() {
        let objects: Result<Vec<_>, _> = list.items()?.map(|name| names.find(name)).collect();
        query = query.ignoring(objects?.concat());
    }
    if let Some(field) = source.slot("geometry").optional() {
        let choices = [("exact", Geometry::Exact), ("simple", Geometry::Simple)];
        query = query.against(field.choice("geometry", &choices, |(name, _)| name)?.1);
    }
    Ok(query)
}

fn contact(source: Field, names: &Names, shapes: &mut ShapeReader) -> Result<Ask, Problem> {
    source.allow_only(&[&COMMON[..], &["between", "margin"]].concat())?;
    let between = source.slot("between").required()?;
    let mut party = |field: Field| {
        if field.is_object() {
            return shapes.read(field, &[]).map(Party::Shape);
        }
        let object = names.find(field)?[0];
        if let Object::Ball(ball) = object {
            Ok(Party::Ball(ball))
        } else if let Object::Prop(prop) = object {
            Ok(Party::Prop(prop))
        } else {
            Err(field.expected("a ball, a prop or a shape"))
        }
    };
    let parties = between.items()?.take(3).map(&mut party).collect::<Result<Vec<_>, _>>()?;
    let parties = parties.try_into().map_err(|_| between.expected("two balls, props or shapes"))?;
    let margin = source.slot("margin");
    match margin.number_or(0.0)? {
        metres if metres >= 0.0 => Ok(Ask::Contact(parties, metres)),
        _ => Err(margin.problem("expected metres from 0 up")),
    }
}
