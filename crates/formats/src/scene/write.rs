//! Writes scenes that stand alone, so that they mean the same wherever they are saved or piped.

use std::io;

use cueframe_game_logic::{PhysicsOverrides, TableBase, TableSpec};
use cueframe_physics::{Ball, Engine, Preset, PropState, Simulator};
use serde::Deserialize;
use serde_json::Value;

use super::props::named_props_fields;
use super::{BallFile, Scene, SceneFile, SceneReader};
use crate::json::{Name, Object};
use crate::output::Output;
use crate::problem::Problem;
use crate::records::Record;

impl SceneFile {
    /// A scene of `balls` on the table of `engine`, with no id and no stroke. It names no file: a
    /// table file becomes its base with `pockets`, `physics` and ball sizes, and a model becomes
    /// its points.
    pub(crate) fn of_layout(
        engine: &Engine,
        (balls, moved_props): (&[Ball], Option<&[PropState]>),
        ball_name: impl Fn(usize) -> Name,
        prop_name: impl Fn(usize) -> Name,
    ) -> Self {
        let table = engine.table();
        let cuts = table.pocket_cuts();
        let has_frame = |preset: &Preset| {
            let standard = preset.table();
            standard.half_size() == table.half_size()
                && standard.nose_height() == table.nose_height()
                && standard.pockets().len() == table.pockets().len()
        };
        // Presets can differ in their pockets alone, and then the one that needs no change is taken.
        let presets = Preset::ALL.iter().copied().filter(has_frame);
        let preset = presets.min_by_key(|preset| preset.pocket_cuts() != cuts);
        let base = preset.map_or_else(|| TableBase::Size(table.clone()), TableBase::Preset);
        let usual = TableSpec::new(base);
        let ball_file = |(index, ball)| Object(BallFile::new(ball_name(index), ball, usual.ball));
        let (props, channels) = named_props_fields(table, moved_props, prop_name);
        Self {
            table: Some((&usual.base).into()),
            pockets: cuts.filter(|_| cuts != usual.pocket_cuts()).map(Into::into),
            physics: Some((&PhysicsOverrides::changes_to(&usual.base, engine.params())).into()),
            balls: Some(balls.iter().enumerate().map(ball_file).collect()),
            props,
            channels,
            ..Self::default()
        }
    }
}

impl Scene {
    /// Writes the scene without its stroke, so that it needs no other file and reads back exactly.
    pub fn write_layout(&self, out: &mut Output) -> io::Result<()> {
        out.line(&SceneFile { id: self.id.clone(), ..self.layout() })
    }

    /// The table, physics, balls and props alone.
    pub(crate) fn layout(&self) -> SceneFile {
        let ball_name = |ball: usize| self.ball_ids[ball].clone();
        let prop_name = |prop: usize| self.prop_ids[prop].clone();
        let pieces = (&*self.balls, self.balls.moved_props());
        SceneFile::of_layout(&self.engine, pieces, ball_name, prop_name)
    }
}

impl SceneReader {
    /// The field `queries` of `record` as it was typed, with the points of each model that it names.
    pub(crate) fn standalone_queries(&mut self, record: &Record) -> Result<Option<Value>, Problem> {
        #[derive(Deserialize)]
        struct Queries {
            queries: Option<Value>,
        }
        let Queries { mut queries } = record.parse()?;
        self.shapes.begin_scene();
        queries.iter_mut().for_each(|queries| self.shapes.inline_models(queries));
        Ok(queries)
    }
}
