//! The equipment that a game is played with.

use cueframe_physics::{BallSpec, Engine, Model, Parameter, Params, Preset, Table};

/// Four-ball's own table.
pub(super) const CLUB: Preset = Preset::CaromClub;

/// A table with its balls and cloth.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) table: Table,
    pub(crate) ball: BallSpec,
    pub(crate) params: Params,
}

impl Setup {
    pub(super) fn of(preset: Preset) -> Self {
        Self { table: preset.table(), ball: preset.ball(), params: preset.params(Model::Realistic) }
    }

    /// An engine for this table in either model. The other model keeps this one's cloth, which
    /// both treat alike, and has its own laws for the contacts.
    pub(super) fn engine(&self, model: Model) -> Engine {
        let mut params = self.params;
        if model != params.model() {
            let preset = Preset::ALL.iter().find(|preset| preset.table() == self.table);
            params = preset.map_or_else(|| Params::new(model), |preset| preset.params(model));
            let cloth = ["gravity", "slide_friction", "roll_friction", "spin_deceleration"];
            for parameter in cloth.into_iter().filter_map(Parameter::from_name) {
                if let Err(error) = params.set(parameter, self.params.get(parameter)) {
                    tracing::warn!(%error, "the other model keeps its own value");
                }
            }
        }
        Engine::new(self.table.clone(), params)
    }
}
