//! Writes a scene that reads back as the same table, props, balls and stroke.

use cueframe_physics::{
    Ball, Channel, Channels, Engine, Parameter, Params, Placed, Preset, Prop, Response, Shape,
    Simulator, Stroke, Table,
};
use glam::{DQuat, DVec3};
use serde_json::Value;

/// A position with its names. A ball or prop past the end of its ids is named by its number.
pub(crate) struct Position<'a> {
    pub(crate) id: Option<&'a str>,
    pub(crate) engine: &'a Engine,
    pub(crate) balls: &'a [Ball],
    pub(crate) ball_ids: &'a [String],
    pub(crate) prop_ids: &'a [String],
    pub(crate) stroke: Option<Stroke>,
}

/// Keys with the JSON text of their values, in the order in which people read them.
#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    fn json(&mut self, key: &str, json: impl std::fmt::Display) -> &mut Self {
        self.0.push(format!("{}: {json}", Value::from(key)));
        self
    }

    fn with(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.json(key, value.into())
    }

    fn text(&self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}

/// The text of a scene file that needs no other file. Angles pass through degrees, so the stroke
/// may differ in its last bit; all else is exact.
pub(crate) fn write(position: &Position) -> String {
    let Position { id, engine, balls, ball_ids, prop_ids, stroke } = *position;
    let (table, params) = (engine.table(), engine.params());
    let preset = Preset::ALL.iter().copied().find(|preset| is_same_shape(&preset.table(), table));

    let mut scene = Object::default();
    if let Some(id) = id {
        scene.with("id", id);
    }
    match preset {
        Some(preset) => scene.with("table", preset.name()),
        None => scene.json(
            "table",
            Object::default().with("width", table.width()).with("length", table.length()).text(),
        ),
    };
    let usual = preset.map_or(Params::new(params.model()), |preset| preset.params(params.model()));
    scene.json("physics", physics(params, &usual));
    let balls =
        balls.iter().enumerate().map(|(index, each)| ball(name(ball_ids, index), each, preset));
    scene.json("balls", lines(balls.collect()));
    if let Some(stroke) = stroke {
        let mut shot = Object::default();
        shot.with("ball", name(ball_ids, stroke.ball())).with("speed", stroke.speed());
        shot.with("azimuth", stroke.azimuth().to_degrees())
            .with("elevation", stroke.elevation().to_degrees());
        scene.json("shot", shot.with("tip", [stroke.tip().side(), stroke.tip().height()]).text());
    }
    scene.0.extend(props_entries(table, prop_ids));
    format!("{{\n  {}\n}}\n", scene.0.join(",\n  "))
}

/// A scene's `channels` and `props`, each as its key and value, where the table needs them.
pub(in crate::format) fn props_entries(table: &Table, ids: &[String]) -> Vec<String> {
    let mut scene = Object::default();
    if let Some(props) = table.props() {
        if *props.channels() != Channels::default() {
            scene.json("channels", channels(props.channels()));
        }
        let list = props.list().iter().enumerate();
        let list = list.map(|(index, each)| prop(name(ids, index), each, props.channels()));
        scene.json("props", lines(list.collect()));
    }
    scene.0
}

fn name(ids: &[String], index: usize) -> Value {
    ids.get(index).map_or(Value::from(index), |id| id.as_str().into())
}

fn lines(items: Vec<String>) -> String {
    format!("[\n    {}\n  ]", items.join(",\n    "))
}

fn is_same_shape(a: &Table, b: &Table) -> bool {
    a.cushions() == b.cushions() && a.nose_height() == b.nose_height()
}

/// All or nothing, since a number given alone would also make its quantity constant.
fn physics(params: &Params, usual: &Params) -> String {
    let mut physics = Object::default();
    physics.with("model", params.model().name());
    for &parameter in Parameter::ALL.iter().filter(|_| params != usual) {
        physics.with(parameter.name(), params.get(parameter));
    }
    physics.text()
}

fn ball(id: Value, Ball { spec, state, .. }: &Ball, preset: Option<Preset>) -> String {
    let mut ball = Object::default();
    let [x, y, z] = state.position.to_array();
    ball.with("id", id).with("pos", if y == spec.radius() { vec![x, z] } else { vec![x, y, z] });
    for (key, vector) in [("vel", state.velocity), ("spin", state.spin)] {
        if vector != DVec3::ZERO {
            ball.with(key, vector.to_array());
        }
    }
    if *spec != preset.unwrap_or(Preset::Pool9ft).ball() {
        ball.with("radius", spec.radius()).with("mass", spec.mass());
    }
    ball.text()
}

/// Spells out the whole matrix below its diagonal.
fn channels(channels: &Channels) -> String {
    // A channel's default shows in its response to one added later.
    let mut extended = channels.clone();
    let later = extended.add("\0", Response::Block).ok();
    let mut rows = Object::default();
    for (count, (channel, name)) in (1..).zip(channels.iter()) {
        let mut row = Object::default();
        if let Some(later) = later.filter(|_| Channels::default().find(name).is_none()) {
            row.with("default", extended.response(channel, later).name());
        }
        for (other, other_name) in channels.iter().take(count) {
            row.with(other_name, channels.response(channel, other).name());
        }
        rows.json(name, row.text());
    }
    rows.text()
}

fn prop(id: Value, prop: &Prop, channels: &Channels) -> String {
    let mut object = Object::default();
    placed(object.with("id", id), &prop.body);
    object.with("restitution", prop.material.restitution).with("friction", prop.material.friction);
    if prop.response != Response::Block {
        object.with("response", prop.response.name());
    }
    if prop.channel != Channel::PROP {
        object.with("channel", channels.name(prop.channel));
    }
    object.text()
}

fn placed<'o>(object: &'o mut Object, body: &Placed) -> &'o mut Object {
    let arrays = |points: &[DVec3]| points.iter().map(DVec3::to_array).collect::<Vec<_>>();
    match &body.shape {
        Shape::Box { size } => object.with("shape", "box").with("size", size.to_array()),
        Shape::Sphere { radius } => object.with("shape", "sphere").with("radius", *radius),
        Shape::Cylinder { radius, height } => {
            object.with("shape", "cylinder").with("radius", *radius).with("height", *height)
        }
        Shape::Capsule { radius, height } => {
            object.with("shape", "capsule").with("radius", *radius).with("height", *height)
        }
        Shape::Convex { points } => object.with("shape", "convex").with("points", arrays(points)),
        Shape::Mesh { points, triangles } => object
            .with("shape", "mesh")
            .with("points", arrays(points))
            .with("triangles", triangles.as_slice()),
        Shape::Heightfield { size, heights } => object
            .with("shape", "heightfield")
            .with("size", size.to_array())
            .with("heights", heights.as_slice()),
        Shape::Union { parts } => {
            let parts: Vec<_> =
                parts.iter().map(|part| placed(&mut Object::default(), part).text()).collect();
            object.with("shape", "union").json("parts", format_args!("[{}]", parts.join(", ")))
        }
        // The reader refuses this by name, which is better than losing a prop unnoticed.
        _ => object.with("shape", "unknown"),
    };
    object.with("pos", body.position.to_array());
    if body.rotation != DQuat::IDENTITY {
        object.with("rotation", body.rotation.to_array());
    }
    if body.scale != DVec3::ONE {
        object.with("scale", body.scale.to_array());
    }
    object
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Records, SCENES, SceneReader};

    /// The engine, balls and stroke of a scene, and the scene written again.
    fn read(text: &str) -> (Engine, Vec<Ball>, Option<Stroke>, String) {
        let record = Records::new(text.as_bytes(), SCENES).next().unwrap().unwrap();
        let scene = SceneReader::new("".into(), None).read(&record).unwrap();
        let names = |ids: &[super::super::BallId]| {
            ids.iter().map(|id| id.name.to_string()).collect::<Vec<_>>()
        };
        let (ball_ids, prop_ids) = (&names(&scene.ball_ids), &names(&scene.prop_ids));
        let (engine, balls, stroke) = (&*scene.engine, &*scene.balls, scene.stroke);
        let again =
            write(&Position { id: Some("a \"b\""), engine, balls, ball_ids, prop_ids, stroke });
        (engine.clone(), balls.to_vec(), stroke, again)
    }

    #[test]
    fn written_scene_reads_back_the_same() {
        let props = r#""channels": {"glass": {"default": "overlap", "sight": "ignore"}}, "props": [
            {"id": "빨강", "shape": "union", "pos": [0.3, 0.1, 0], "rotation": [10, 20, 30], "scale": 0.5, "channel": "glass",
             "parts": [{"shape": "box", "size": [0.1, 0.2, 0.1]}, {"shape": "capsule", "radius": 0.01, "height": 0.1},
                       {"shape": "cylinder", "radius": 0.01, "height": 0.1}, {"shape": "sphere", "radius": 0.1},
                       {"shape": "heightfield", "size": [0.1, 0.1], "heights": [[0, 0.01], [0.02, 0]]},
                       {"shape": "convex", "points": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0], [0, 0, 0.1]]}]},
            {"id": 2, "shape": "mesh", "pos": [0, 0, -0.5], "points": [[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]],
             "triangles": [[0, 1, 2]], "response": "ignore", "friction": 0.9}]"#;
        for table in [
            r#""table": "snooker""#,
            r#""table": "carom-match", "physics": {"model": "simple", "roll_friction": 0.02}"#,
            r#""table": {"width": 1.42, "length": 2.84}, "physics": {"ball_friction": 0.05}"#,
        ] {
            let text = format!(
                r#"{{{table}, {props}, "shot": {{"ball": "a", "speed": 1.5, "azimuth": -90, "elevation": 90, "tip": [0.1, 0.2]}},
                "balls": [{{"id": "a", "pos": [0, 0.5]}}, {{"id": 8, "pos": [0.1, 0.3, 0], "vel": [1, 0, 0], "spin": [0, 9, 0], "mass": 1}}]}}"#
            );
            let first = read(&text);
            assert_eq!(read(&first.3), first);
        }
    }
}
