//! Scene files: a table, balls and perhaps a stroke, checked and ready to simulate.

mod balls;
mod position;
mod props;
mod shape;
mod stroke;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use cueframe_game_logic::{TableBase, TableSpec};
use cueframe_physics::{Balls, Engine, Parameter, Props, Shot, Simulator, Stroke, Until};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub(crate) use self::balls::BallFile;
pub use self::position::{position_of, write_position};
pub(crate) use self::props::{
    ChannelsField, PropsField, find_channel, props_fields, with_inline_props,
};
pub(crate) use self::shape::{ShapeFile, ShapeList, ShapeReader, allow_only, point, with_shape};
pub(crate) use self::stroke::StrokeFile;
pub use self::stroke::{checked_stroke, find_ball, typed_stroke};
use crate::cause::causes;
use crate::files::NamedFiles;
use crate::json::{Id, Name, NameOr, Object, required};
use crate::physics::{self, PhysicsFile};
use crate::pockets::PocketsFile;
use crate::problem::{At, Problem};
use crate::records::{Record, RecordError};
use crate::table::{self, TableField};

/// The limit keeps memory constant when a file sweeps a parameter, so that every scene differs.
const MAX_CACHED: usize = 256;

/// One scene, checked.
#[derive(Debug, Clone)]
pub struct Scene {
    /// What the scene calls itself.
    pub id: Option<Id>,
    /// The names of the balls, in the order of `balls`.
    pub ball_ids: Vec<Name>,
    /// The names of the props, in the order of the engine's table.
    pub prop_ids: Vec<Name>,
    /// The balls as they start.
    pub balls: Balls,
    /// Without a stroke, the balls just move as they are given.
    pub stroke: Option<Stroke>,
    /// The table as the scene or `--table` named it. It has the scene's own pockets, but not its
    /// physics and props.
    pub table: Arc<TableSpec>,
    /// Scenes with the same table and physics share one engine.
    pub engine: Arc<Engine>,
}

impl Scene {
    /// Plays the scene's stroke into `shot`.
    pub fn simulate(&self, until: Until, shot: &mut Shot) {
        self.engine.simulate(&self.balls, self.stroke, until, shot);
    }

    /// The scene's `id` as JSON text.
    pub fn id_json(&self) -> Option<&str> {
        self.id.as_ref().map(Id::json)
    }
}

causes! {
    /// What can be wrong with a scene, and the things in it that a message can be about.
    pub enum SceneError {
        SavedByGame = "scene-saved-by-game": "this was saved by the game, and is not a scene; \
            open it with `cueframe play`, and press Export under Set up",
        BallCount { count: usize, limit: usize } =
            "scene-ball-count": "there are {count} balls; the game shows from 1 to {limit}",
        SameId { name: String, list: &'static str, first: usize } =
            "scene-same-id": "{name} is already the id of {list}[{first}]",
        Rotation { count: usize } = "scene-rotation": "expected degrees about Y, degrees about \
            [x, y, z], or a quaternion [x, y, z, w]; found a list of {count}",
        FileInSavedShape =
            "scene-file-in-saved-shape": "a saved shape holds its own points, and names no file",
        BuiltInDefault = "scene-built-in-default":
            "a built-in channel's default cannot change; name the other channel",
        Ball { name: String } = "scene-ball": "ball {name}",
        TwoBalls { first: String, second: String } = "scene-two-balls": "balls {first} and {second}",
        BallAndProp { ball: String, prop: String } =
            "scene-ball-and-prop": "ball {ball} and prop {prop}",
        Prop { name: String } = "scene-prop": "prop {name}",
        TwoProps { first: String, second: String } = "scene-two-props": "props {first} and {second}",
    }
}

/// A scene as its file has it.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    table: Option<TableField>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pockets: Option<Object<PocketsFile>>,
    physics: Option<PhysicsFile>,
    balls: Option<balls::BallList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shot: Option<Object<StrokeFile>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    props: PropsField,
    #[serde(skip_serializing_if = "Option::is_none")]
    channels: ChannelsField,
    /// Only `cueframe query` reads these.
    #[serde(rename = "queries", skip_serializing)]
    _queries: Option<IgnoredAny>,
    /// `cueframe fit` writes this for people to read.
    #[serde(rename = "fit", skip_serializing)]
    _fit: Option<IgnoredAny>,
    /// `cueframe photo` writes here where it saw the table and the balls.
    #[serde(rename = "photo", skip_serializing)]
    _photo: Option<IgnoredAny>,
}

/// Reads the scenes of one file, and remembers the table files and engines that they use.
#[derive(Clone)]
pub struct SceneReader {
    files: Arc<dyn NamedFiles>,
    forced_table: Option<Arc<TableSpec>>,
    named_tables: BTreeMap<String, Result<Arc<TableSpec>, Problem>>,
    engines: BTreeMap<EngineKey, Arc<Engine>>,
    pub(crate) shapes: ShapeReader,
    last_props: Option<Arc<Props>>,
    last_engine: Option<LastEngine>,
}

/// The last engine without props, and what it was made from. Most scenes are like the one before.
#[derive(Clone)]
struct LastEngine {
    table: Arc<TableSpec>,
    physics: Option<PhysicsFile>,
    engine: Arc<Engine>,
}

/// Equal for engines that are the same, and cheaper than building them to compare.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct EngineKey {
    preset_and_size: (&'static str, [u64; 2]),
    pocket_bits: Option<[[u64; 4]; 2]>,
    model: &'static str,
    parameter_bits: [u64; Parameter::ALL.len()],
}

impl SceneReader {
    /// Table files and models are sought among `files`. A `forced_table` replaces every scene's.
    pub fn with_files(files: Arc<dyn NamedFiles>, forced_table: Option<TableSpec>) -> Self {
        Self {
            shapes: ShapeReader::new(Some(Arc::clone(&files))),
            files,
            forced_table: forced_table.map(Arc::new),
            named_tables: BTreeMap::new(),
            engines: BTreeMap::new(),
            last_props: None,
            last_engine: None,
        }
    }

    /// Reads and checks one scene.
    pub fn read(&mut self, record: &Record) -> Result<Scene, Problem> {
        let given = record.parse_quickly().map_err(|problem| {
            if record.has("cueframe") {
                record.locate(SceneError::SavedByGame.into())
            } else if record.holds_tracks() {
                record.locate(RecordError::Tracks.into())
            } else {
                props::name_the_prop(problem, record)
            }
        })?;
        self.check(given).map_err(|problem| record.locate(problem))
    }

    fn check(&mut self, given: SceneFile) -> Result<Scene, Problem> {
        let table = match &self.forced_table {
            Some(forced) => Arc::clone(forced),
            None => {
                let named = self.table(required(given.table, "table")?).at("table")?;
                match &given.pockets {
                    Some(Object(pockets)) => Arc::new(pockets.recut(TableSpec::clone(&named))?),
                    None => named,
                }
            }
        };
        let is_alike =
            |last: &&LastEngine| Arc::ptr_eq(&last.table, &table) && last.physics == given.physics;
        let bare = match self.last_engine.as_ref().filter(is_alike) {
            Some(last) => Arc::clone(&last.engine),
            None => self.engine(&table, given.physics)?,
        };
        let (prop_ids, props) =
            props::read(given.props, given.channels, &mut self.shapes, &mut self.last_props)?;
        let engine = match props {
            Some(props) => {
                Arc::new(Engine::new(bare.table().clone().with_props(props), *bare.params()))
            }
            None => bare,
        };
        let balls = required(given.balls, "balls")?;
        let (ball_ids, balls) = balls::read(balls, engine.table(), table.ball, &prop_ids)?;
        let stroke = given.shot.map(|Object(shot)| shot.to_stroke(&ball_ids));
        let stroke = stroke.transpose().at("shot")?;
        Ok(Scene { id: given.id, ball_ids, prop_ids, balls, stroke, table, engine })
    }

    fn table(&mut self, given: TableField) -> Result<Arc<TableSpec>, Problem> {
        match given {
            NameOr::Object(size) => size.to_spec().map(Arc::new),
            NameOr::Name(name) => (make_room(&mut self.named_tables).entry(name))
                .or_insert_with_key(|name| table::named(name, &*self.files).map(Arc::new))
                .clone(),
        }
    }

    /// The engine for `table` with the changes in `physics`, and without props.
    fn engine(
        &mut self,
        table: &Arc<TableSpec>,
        physics: Option<PhysicsFile>,
    ) -> Result<Arc<Engine>, Problem> {
        let params = physics::params(table, physics.as_ref())?;
        let key = EngineKey {
            preset_and_size: match &table.base {
                TableBase::Preset(preset) => (preset.name(), [0; 2]),
                TableBase::Size(size) => ("", [size.width(), size.length()].map(f64::to_bits)),
            },
            pocket_bits: table.own_pocket_cuts().map(|cuts| {
                [cuts.corner, cuts.side]
                    .map(|cut| [cut.mouth, cut.cut_angle, cut.shelf, cut.draft].map(f64::to_bits))
            }),
            model: params.model().name(),
            parameter_bits: std::array::from_fn(|n| params.get(Parameter::ALL[n]).to_bits()),
        };
        let cached = make_room(&mut self.engines).entry(key);
        let engine = cached.or_insert_with(|| Arc::new(Engine::new(table.table(), params)));
        let table = Arc::clone(table);
        self.last_engine = Some(LastEngine { table, physics, engine: Arc::clone(engine) });
        Ok(Arc::clone(engine))
    }
}

fn make_room<K, V>(cache: &mut BTreeMap<K, V>) -> &mut BTreeMap<K, V> {
    if cache.len() >= MAX_CACHED {
        cache.clear();
    }
    cache
}

/// A ball or a prop past the end of its `names` is named by its number.
fn name_of(names: &[String], index: usize) -> Name {
    names.get(index).cloned().unwrap_or_else(|| index.to_string()).as_str().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NoFiles;

    #[test]
    fn a_scene_takes_nothing_from_the_one_before() {
        let settings = [
            r#""table":"snooker""#,
            r#""table":"pool-9ft""#,
            r#""table":"pool-9ft","physics":{"ball_cling_seed":0.0}"#,
            r#""table":"pool-9ft","physics":{"ball_cling_seed":-0.0}"#,
            r#""table":"pool-9ft","physics":{"model":"simple"}"#,
            r#""table":"pool-9ft","pockets":{"corner":{"mouth":0.11}}"#,
            r#""table":"pool-9ft","props":[{"id":"p","shape":"sphere","radius":0.1,"pos":[0,0.1,1]}]"#,
            r#""table":{"width":1,"length":2}"#,
        ];
        let engine = |reader: &mut SceneReader, setting: &str| {
            let text = format!(r#"{{{setting},"balls":[{{"id":"cue","pos":[0,0]}}]}}"#);
            let scene = reader.read(&Record::only(text.as_bytes(), "scene").unwrap()).unwrap();
            let seed = scene.engine.params().get(Parameter::BallClingSeed);
            (scene.engine, seed.to_bits())
        };
        let fresh = || SceneReader::with_files(Arc::new(NoFiles), None);
        for first in settings {
            for second in settings {
                let mut reader = fresh();
                engine(&mut reader, first);
                let alone = engine(&mut fresh(), second);
                assert!(engine(&mut reader, second) == alone, "{second} after {first}");
            }
        }
    }
}
