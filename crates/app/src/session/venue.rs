//! A table as it is played on: with its props and the physics in force.

use cueframe_game_logic::{Family, GameKind, HouseRules};
use cueframe_physics::{Engine, Model, Params, Preset, Prop, Props, Simulator, Table};

use super::names;
use crate::format::{Scene, TableSpec};

#[derive(Clone, Debug)]
pub(crate) struct Venue {
    /// The table as it was named, whose physics a reset returns to.
    pub(crate) spec: TableSpec,
    pub(crate) engine: Engine,
    /// One for each of the table's props.
    pub(crate) prop_names: Vec<String>,
}

impl Venue {
    /// A table without props, under its own physics.
    pub(crate) fn new(spec: TableSpec) -> Self {
        let engine = Engine::new(spec.table(), spec.params(None).unwrap_or_default());
        Self { spec, engine, prop_names: Vec::new() }
    }

    pub(crate) fn of_preset(preset: Preset) -> Self {
        Self::new(TableSpec::of_preset(preset))
    }

    pub(crate) fn of_scene(scene: &Scene) -> Self {
        Self {
            spec: TableSpec::clone(&scene.table),
            engine: Engine::clone(&scene.engine),
            prop_names: scene.prop_ids.iter().map(|id| id.name.to_string()).collect(),
        }
    }

    pub(crate) fn table(&self) -> &Table {
        self.engine.table()
    }

    pub(crate) fn params(&self) -> &Params {
        self.engine.params()
    }

    pub(crate) fn props(&self) -> &[Prop] {
        self.table().props().map_or(&[], Props::list)
    }

    /// The game that such a table is mostly used for.
    pub(crate) fn usual_rules(&self) -> HouseRules {
        HouseRules::new(match (self.spec.preset(), names::family_of(self.table())) {
            (Some(Preset::CaromMatch), _) => GameKind::ThreeCushion,
            (_, Family::Carom) => GameKind::FourBall,
            (_, Family::Snooker) => GameKind::Snooker,
            _ => GameKind::NineBall,
        })
    }

    /// The table's own physics under `model`. A table file keeps its cloth under the other model.
    pub(crate) fn usual_params(&self, model: Model) -> Params {
        let own = self.spec.params(None).unwrap_or_default();
        match self.spec.preset() {
            _ if own.model() == model => own,
            Some(preset) if preset.params(own.model()) == own => preset.params(model),
            Some(_) | None => own.with_model(model),
        }
    }

    pub(crate) fn with_params(&self, params: Params) -> Self {
        Self { engine: Engine::new(self.table().clone(), params), ..self.clone() }
    }

    /// With the spec and physics of `other`. The shape stays until props are next set.
    pub(crate) fn specified_as(&self, other: &Self) -> Self {
        Self { spec: other.spec.clone(), ..self.with_params(*other.params()) }
    }

    /// Without its props.
    pub(crate) fn bare(&self) -> Self {
        self.with_props(Props::default(), Vec::new())
    }

    pub(crate) fn with_props(&self, props: Props, prop_names: Vec<String>) -> Self {
        let bare = self.spec.table();
        let table = if props.list().is_empty() { bare } else { bare.with_props(props) };
        Self { spec: self.spec.clone(), engine: Engine::new(table, *self.params()), prop_names }
    }
}
