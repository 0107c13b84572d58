//! The answers to a scene's queries, as one line of JSON.

use std::io;

use cueframe_physics::{ContactPoint, Hit, Object};

use super::Question;
use super::names::{classify, part_name};
use crate::format::json::Field;
use crate::format::output::Output;
use crate::format::scene::Scene;

pub(crate) enum Answer {
    Hits(Vec<Hit>),
    Contact(Vec<ContactPoint>),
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
