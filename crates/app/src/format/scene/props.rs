//! The `props` and `channels` of a scene.

use std::sync::Arc;

use cueframe_physics::{Channel, Channels, Material, Prop, PropError, Props, Response};

use super::balls::{BallId, namesakes};
use super::shape::ShapeReader;
use crate::format::json::{Field, Slot};
use crate::format::problem::{Problem, advice, quoted};

/// The keys that a prop has besides its shape's.
const OWN_KEYS: [&str; 5] = ["id", "restitution", "friction", "response", "channel"];

/// Reads the props, unless there are neither props nor channels. `last` holds those of the scene
/// before, which are shared if they are the same, since a mesh's tree takes a while to build.
pub(super) fn read<'t>(
    [props, channels]: [Slot<'_, 't>; 2],
    shapes: &mut ShapeReader,
    last: &mut Option<Arc<Props>>,
) -> Result<(Vec<BallId<'t>>, Option<Arc<Props>>), Problem> {
    let fields: Vec<_> =
        props.optional().map(Field::items).transpose()?.into_iter().flatten().collect();
    if fields.is_empty() && channels.optional().is_none() {
        return Ok((Vec::new(), None));
    }
    let mut channels =
        channels.optional().map_or_else(|| Ok(Channels::default()), read_channels)?;
    let (mut ids, mut list) = (Vec::new(), Vec::new());
    shapes.begin_scene();
    for &object in &fields {
        let id = object.slot("id").optional().map(BallId::read).transpose()?;
        let prop = read_prop(object, shapes, &mut channels);
        list.push(prop.map_err(|problem| name_in(problem, id.as_ref()))?);
        ids.push(id.ok_or_else(|| object.problem("`id` is missing"))?);
    }
    if let Some([first, second]) = namesakes(&ids) {
        let cause = format!("{} is already the id of props[{first}]", quoted(&ids[second].name));
        return Err(fields[second].slot("id").problem(cause));
    }

    if !last.as_ref().is_some_and(|last| last.list() == list && *last.channels() == channels) {
        let blame = |PropError { prop, cause, .. }| {
            let problem = fields[prop].slot(cause.field().unwrap_or("")).problem(cause);
            name_in(problem, ids.get(prop))
        };
        *last = Some(Arc::new(Props::new(list, channels).map_err(blame)?));
    }
    Ok((ids, last.clone()))
}

/// The names and props of a stored session, which depends on no other file.
#[cfg(feature = "desktop")]
pub(in crate::format) fn read_inline_props(
    slots: [Slot; 2],
) -> Result<(Vec<String>, Option<Arc<Props>>), Problem> {
    let (ids, props) = read(slots, &mut ShapeReader::new(None), &mut None)?;
    Ok((ids.into_iter().map(|id| id.name.into_owned()).collect(), props))
}

fn name_in(problem: Problem, id: Option<&BallId>) -> Problem {
    match id {
        Some(id) => problem.about(format_args!("prop {}", quoted(&id.name))),
        None => problem,
    }
}

fn read_prop(
    object: Field,
    shapes: &mut ShapeReader,
    channels: &mut Channels,
) -> Result<Prop, Problem> {
    let mut prop = Prop::new(shapes.read(object, &OWN_KEYS)?);
    object.slot("pos").required()?;
    prop.material = Material::new(
        object.slot("restitution").number_or(prop.material.restitution)?,
        object.slot("friction").number_or(prop.material.friction)?,
    );
    if let Some(field) = object.slot("response").optional() {
        prop.response = response(field)?;
    }
    if let Some(field) = object.slot("channel").optional() {
        prop.channel = find_or_add(field, channels)?;
    }
    Ok(prop)
}

fn response(field: Field) -> Result<Response, Problem> {
    field.choice("response", Response::ALL, Response::name)
}

/// `{"glass": {"default": "block", "sight": "ignore"}}`: each channel's responses to others.
fn read_channels(object: Field) -> Result<Channels, Problem> {
    let mut channels = Channels::default();
    let rows = || object.entries();
    if let Some(wrong) =
        std::iter::once(object).chain(rows().map(|(_, row)| row)).find(|f| !f.is_object())
    {
        return Err(wrong.expected("an object in { }"));
    }
    for (name, row) in rows() {
        let default = row.slot("default").optional();
        if Channels::default().find(name).is_none() {
            let default = default.map_or(Ok(Response::Block), response)?;
            channels.add(name, default).map_err(|error| row.problem(error))?;
        } else if let Some(default) = default {
            return Err(default
                .problem("a built-in channel's default cannot change; name the other channel"));
        }
    }
    for (name, row) in rows() {
        let own = find_channel(name, row, &channels)?;
        for (other, value) in row.entries().filter(|(other, _)| *other != "default") {
            channels.set(own, find_channel(other, value, &channels)?, response(value)?);
        }
    }
    Ok(channels)
}

pub(in crate::format) fn find_channel(
    name: &str,
    at: Field,
    channels: &Channels,
) -> Result<Channel, Problem> {
    channels.find(name).ok_or_else(|| {
        let names: Vec<_> = channels.iter().map(|(_, name)| name).collect();
        at.problem(format_args!("no channel {}; {}", quoted(name), advice(name, &names)))
    })
}

/// A prop may name a channel that `channels` does not describe, and it then blocks everything.
/// A name one slip away from a built-in one is taken for a slip.
fn find_or_add(field: Field, channels: &mut Channels) -> Result<Channel, Problem> {
    let name = field.text()?;
    let typed = name.trim().to_lowercase();
    let is_slip = |(_, known): (Channel, &str)| {
        typed.len() < 20 && strsim::osa_distance(&typed, known) <= usize::from(known.len() > 4)
    };
    if channels.find(name).is_some() || Channels::default().iter().any(is_slip) {
        return find_channel(name, field, channels);
    }
    channels.add(name, Response::Block).map_err(|error| field.problem(error))
}
