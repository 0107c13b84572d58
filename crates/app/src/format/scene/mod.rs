//! Scene files: a table, balls and perhaps a stroke, checked and ready to simulate.

mod balls;
mod props;
mod shape;
mod stroke;
#[cfg(feature = "desktop")]
mod write;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cueframe_physics::{
    Balls, Engine, Model, Parameter, Params, Props, Shot, Simulator, Stroke, Until,
};

pub(crate) use self::balls::BallId;
pub(super) use self::balls::read_name;
pub(super) use self::props::find_channel;
#[cfg(feature = "desktop")]
pub(super) use self::props::read_inline_props;
pub(super) use self::shape::{ShapeReader, point};
#[cfg(feature = "desktop")]
pub(super) use self::write::props_entries;
#[cfg(feature = "desktop")]
pub(crate) use self::write::{Position, write};
use super::json::{Document, Field};
use super::physics::Overrides;
use super::problem::Problem;
use super::query::{self, Question};
use super::records::{Record, RecordKind};
use super::table::TableSpec;

pub(crate) const SCENES: RecordKind = RecordKind { noun: "scene", markers: &["table", "balls"] };

/// Keeps memory constant when a file sweeps a parameter, so that every scene differs.
const MOST_CACHED: usize = 256;

/// One scene. It borrows its ids from the text of its record.
pub(crate) struct Scene<'t> {
    /// As JSON text.
    pub(crate) id: Option<&'t str>,
    /// In the order of `balls`.
    pub(crate) ball_ids: Vec<BallId<'t>>,
    /// In the order of the props of the engine's table.
    pub(crate) prop_ids: Vec<BallId<'t>>,
    pub(crate) balls: Balls,
    pub(crate) stroke: Option<Stroke>,
    /// As the scene or `--table` named it, without the scene's own physics and props.
    #[cfg_attr(not(feature = "desktop"), expect(dead_code))]
    pub(crate) table: Arc<TableSpec>,
    /// Shared by scenes with the same table and physics.
    pub(crate) engine: Arc<Engine>,
}

impl Scene<'_> {
    pub(crate) fn simulate(&self, until: Until, shot: &mut Shot) {
        self.engine.simulate(&self.balls, self.stroke, until, shot);
    }

    /// The JSON text of an id as a person would type it: a string loses its quotes.
    pub(crate) fn spell_id(json: &str) -> String {
        serde_json::from_str(json).unwrap_or_else(|_| json.to_owned())
    }
}

/// Reads the scenes of one file, remembering the table files and engines that they use.
#[derive(Clone)]
pub(crate) struct SceneReader {
    folder: PathBuf,
    forced_table: Option<Arc<TableSpec>>,
    named_tables: HashMap<String, Result<Arc<TableSpec>, String>>,
    engines: HashMap<EngineKey, Arc<Engine>>,
    shapes: ShapeReader,
    last_props: Option<Arc<Props>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct EngineKey {
    shape: (&'static str, [u64; 2]),
    model: Model,
    parameter_bits: [u64; Parameter::ALL.len()],
}

impl SceneReader {
    /// Table files are sought from `folder`. A `forced_table` replaces that of every scene.
    pub(crate) fn new(folder: PathBuf, forced_table: Option<TableSpec>) -> Self {
        let forced_table = forced_table.map(Arc::new);
        let shapes = ShapeReader::new(Some(folder.clone()));
        Self {
            folder,
            forced_table,
            named_tables: HashMap::new(),
            engines: HashMap::new(),
            shapes,
            last_props: None,
        }
    }

    pub(crate) fn read<'t>(&mut self, record: &'t Record) -> Result<Scene<'t>, Problem> {
        self.read_field(Document::parse(record)?.root())
    }

    /// Reads a scene and its `queries`, which other commands pass over, and hands both to `answer`.
    pub(crate) fn with_questions<T>(
        &mut self,
        record: &Record,
        answer: impl FnOnce(&Scene, &[Question]) -> T,
    ) -> Result<T, Problem> {
        let document = Document::parse(record)?;
        let scene = self.read_field(document.root())?;
        let list = document.root().slot("queries").required()?;
        self.shapes.begin_scene();
        Ok(answer(&scene, &query::read(list, &scene, &mut self.shapes)?))
    }

    /// Reads a scene that may be part of a larger document.
    pub(in crate::format) fn read_field<'t>(
        &mut self,
        scene: Field<'_, 't>,
    ) -> Result<Scene<'t>, Problem> {
        if scene.get("cueframe").is_some() {
            return Err(scene.problem(
                "this was saved by the game, and is not a scene; open it with `cueframe play`, \
                 and press Export under Set up",
            ));
        }
        let keys =
            ["id", "table", "physics", "balls", "shot", "props", "channels", "queries", "fit"];
        let [id, table, physics, balls, shot, props, channels, ..] = scene.fields(keys)?;
        let table = match &self.forced_table {
            Some(forced) => Arc::clone(forced),
            None => self.table(table.required()?)?,
        };
        let overrides = Overrides::read(physics.optional())?;
        let mut params = table.params(overrides.model).map_err(|error| physics.problem(error))?;
        overrides.apply(&mut params).map_err(|error| physics.problem(error))?;
        let (prop_ids, props) =
            props::read([props, channels], &mut self.shapes, &mut self.last_props)?;
        let engine = match props {
            Some(props) => Arc::new(Engine::new(table.table().with_props(props), params)),
            None => self.engine(&table, params),
        };

        let (ball_ids, balls) =
            balls::read(balls.required()?, engine.table(), table.ball(), &prop_ids)?;
        let stroke = shot.optional().map(|shot| stroke::read(shot, &ball_ids)).transpose()?;
        Ok(Scene {
            id: id.optional().and_then(Field::verbatim),
            ball_ids,
            prop_ids,
            balls,
            stroke,
            table,
            engine,
        })
    }

    fn table(&mut self, field: Field) -> Result<Arc<TableSpec>, Problem> {
        let Some(name) = field.as_text() else { return TableSpec::of_size(field).map(Arc::new) };
        let found = self.named_tables.get(name).cloned().unwrap_or_else(|| {
            let found = TableSpec::find(Path::new(name), &self.folder).map(Arc::new);
            make_room(&mut self.named_tables).insert(name.to_owned(), found.clone());
            found
        });
        found.map_err(|cause| field.problem(cause))
    }

    fn engine(&mut self, table: &TableSpec, params: Params) -> Arc<Engine> {
        let key = EngineKey {
            shape: table.shape_key(),
            model: params.model(),
            parameter_bits: std::array::from_fn(|n| params.get(Parameter::ALL[n]).to_bits()),
        };
        let cached = make_room(&mut self.engines).entry(key);
        Arc::clone(cached.or_insert_with(|| Arc::new(Engine::new(table.table(), params))))
    }
}

fn make_room<K, V>(cache: &mut HashMap<K, V>) -> &mut HashMap<K, V> {
    if cache.len() >= MOST_CACHED {
        cache.clear();
    }
    cache
}
