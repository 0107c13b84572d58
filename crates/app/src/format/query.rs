//! The `queries` of a scene, and their answers.

use std::io;

use cueframe_physics::{
    Channels, ContactPoint, Geometry, Hit, Object, Placed, Probe, Query, Shape, Simulator,
};
use glam::DVec3;

use super::json::Field;
use super::output::Output;
use super::problem::{Problem, advice, quoted};
use super::scene::{Scene, ShapeReader, find_channel, point, read_name};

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
    Fixed(Placed),
}

pub(crate) enum Answer {
    Hits(Vec<Hit>),
    Contact(Vec<ContactPoint>),
}

impl Question<'_, '_> {
    /// Blames this question in its file.
    pub(crate) fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.source.problem(cause)
    }
}

pub(super) fn read<'d, 't>(
    source: Field<'d, 't>,
    scene: &Scene,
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
                ask: contact(source, scene, shapes)?,
            });
        }
    };
    let query = filtered(query.map_err(|error| source.problem(error))?, source, scene)?;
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

fn filtered(mut query: Query, source: Field, scene: &Scene) -> Result<Query, Problem> {
    let built_in = Channels::default();
    let channels = scene.engine.table().props().map_or(&built_in, |props| props.channels());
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
        let objects: Result<Vec<_>, _> =
            list.items()?.map(|name| objects_named(name, scene)).collect();
        query = query.ignoring(objects?.concat());
    }
    if let Some(field) = source.slot("geometry").optional() {
        let choices = [("exact", Geometry::Exact), ("simple", Geometry::Simple)];
        query = query.against(field.choice("geometry", &choices, |(name, _)| name)?.1);
    }
    Ok(query)
}

fn contact(source: Field, scene: &Scene, shapes: &mut ShapeReader) -> Result<Ask, Problem> {
    source.allow_only(&[&COMMON[..], &["between", "margin"]].concat())?;
    let between = source.slot("between").required()?;
    let mut party = |field: Field| {
        if field.is_object() {
            return shapes.read(field, &[]).map(Party::Fixed);
        }
        match (objects_named(field, scene)?[0], scene.engine.table().props()) {
            (Object::Ball(ball), _) => Ok(Party::Ball(ball)),
            (Object::Prop(prop), Some(props)) => Ok(Party::Fixed(props.list()[prop].body.clone())),
            _ => Err(field.expected("a ball, a prop or a shape")),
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

/// Never empty. A ball and a prop may share a name.
fn objects_named(field: Field, scene: &Scene) -> Result<Vec<Object>, Problem> {
    let wanted = read_name(field)?;
    let table = scene.engine.table();
    let balls =
        (scene.ball_ids.iter().enumerate()).map(|(n, id)| (id.name.as_ref(), Object::Ball(n)));
    let props =
        (scene.prop_ids.iter().enumerate()).map(|(n, id)| (id.name.as_ref(), Object::Prop(n)));
    let cushions = (0..table.cushions().len()).map(Object::Cushion);
    let pockets = (0..table.pockets().len()).map(Object::Pocket);
    let parts: Vec<_> = [Object::Cloth, Object::Rail]
        .into_iter()
        .chain(cushions)
        .chain(pockets)
        .map(|part| (part_name(part), part))
        .collect();
    let all = balls.chain(props).chain(parts.iter().map(|(name, part)| (name.as_str(), *part)));
    let found: Vec<_> =
        all.clone().filter(|(name, _)| *name == wanted).map(|(_, object)| object).collect();
    if found.is_empty() {
        let names: Vec<_> = all.map(|(name, _)| name).collect();
        return Err(field.problem(format_args!(
            "nothing is called {}; {}",
            quoted(&wanted),
            advice(&wanted, &names)
        )));
    }
    Ok(found)
}

/// An object's `type`, and its index among those of that type.
fn classify(object: Object) -> (&'static str, Option<usize>) {
    match object {
        Object::Ball(index) => ("ball", Some(index)),
        Object::Prop(index) => ("prop", Some(index)),
        Object::Cushion(index) => ("cushion", Some(index)),
        Object::Pocket(index) => ("pocket", Some(index)),
        Object::Rail => ("rail", None),
        Object::Cloth => ("cloth", None),
        _ => ("table", None),
    }
}

/// What a part of the table is called, such as `cloth` or `pocket-3`.
fn part_name(part: Object) -> String {
    match classify(part) {
        (kind, Some(index)) => format!("{kind}-{index}"),
        (kind, None) => kind.to_owned(),
    }
}

pub(crate) fn write(
    out: &mut Output,
    scene: &Scene,
    questions: &[Question],
    answers: &[Answer],
) -> io::Result<()> {
    out.raw("{\"id\":").id(scene.id).raw(",\"queries\":");
    out.list(questions.iter().zip(answers), |out, (question, answer)| {
        out.raw("{\"id\":").id(question.source.get("id").and_then(Field::verbatim));
        match answer {
            Answer::Hits(hits) => out.raw(",\"hits\":").list(hits, |out, each| {
                hit(out, scene, each);
                Ok(())
            })?,
            Answer::Contact(points) => {
                out.raw(",\"depth\":").number(points.first().map_or(f64::NAN, |point| point.depth));
                out.raw(",\"points\":").list(points, |out, point| {
                    out.raw("{\"depth\":").number(point.depth);
                    out.raw(",\"normal\":").numbers(point.normal.to_array());
                    out.raw(",\"on_first\":").numbers(point.on_first.to_array());
                    out.raw(",\"on_second\":").numbers(point.on_second.to_array()).raw("}");
                    Ok(())
                })?
            }
        }
        .raw("}");
        Ok(())
    })?;
    out.raw("}\n");
    Ok(())
}

fn hit(out: &mut Output, scene: &Scene, hit: &Hit) {
    out.raw("{\"object\":");
    if let Object::Ball(ball) = hit.object {
        out.raw(&scene.ball_ids[ball].json);
    } else if let Object::Prop(prop) = hit.object {
        out.raw(&scene.prop_ids[prop].json);
    } else {
        out.text(&part_name(hit.object));
    }
    out.raw(",\"type\":").text(classify(hit.object).0).raw(",\"distance\":").number(hit.distance);
    out.raw(",\"location\":").numbers(hit.location.to_array());
    out.raw(",\"point\":").numbers(hit.point.to_array());
    out.raw(",\"normal\":").numbers(hit.normal.to_array());
    if let Some(face) = hit.face {
        out.raw(",\"face\":").count(face as u64);
    }
    out.raw(",\"material\":{\"restitution\":").number(hit.material.restitution);
    out.raw(",\"friction\":").number(hit.material.friction);
    out.raw(&format!("}},\"blocks\":{},\"started_inside\":{}}}", hit.blocks, hit.started_inside));
}
