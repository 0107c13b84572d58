//! The `physics` object of scenes and table files. Its keys are the engine's own parameter names.

use std::sync::LazyLock;

use cueframe_physics::{Model, ParamError, Parameter, Params};

use super::json::Field;
use super::problem::Problem;

/// `model`, then every parameter in the engine's order.
static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    std::iter::once("model").chain(Parameter::ALL.iter().map(|each| each.name())).collect()
});

/// Changes to a table's own physics.
#[derive(Debug, Clone, Default)]
pub(crate) struct Overrides {
    pub(super) model: Option<Model>,
    /// In the engine's order, whatever their order in the file.
    pub(super) values: Vec<(Parameter, f64)>,
}

impl Overrides {
    pub(super) fn read(object: Option<Field>) -> Result<Self, Problem> {
        let Some(object) = object else { return Ok(Self::default()) };
        let mut given = vec![None; KEYS.len()];
        object.sort_into(&KEYS, &mut given)?;
        let model =
            given[0].map(|name| name.choice("model", Model::ALL, Model::name)).transpose()?;
        let mut trial = Params::new(model.unwrap_or_default());
        let mut values = Vec::new();
        for (&parameter, field) in Parameter::ALL.iter().zip(&given[1..]) {
            if let Some(field) = field {
                let value = field.number()?;
                trial.set(parameter, value).map_err(|error| field.problem(error))?;
                values.push((parameter, value));
            }
        }
        Ok(Self { model, values })
    }

    /// Overrides that turn any table's physics into `params`.
    pub(super) fn everything_in(params: &Params) -> Self {
        let values = Parameter::ALL.iter().map(|&each| (each, params.get(each))).collect();
        Self { model: Some(params.model()), values }
    }

    /// A number makes its quantity constant, unless the terms that vary it are given too.
    pub(super) fn apply(&self, params: &mut Params) -> Result<(), ParamError> {
        for &(parameter, value) in &self.values {
            params.set_constant(parameter, value)?;
        }
        self.values.iter().try_for_each(|&(parameter, value)| params.set(parameter, value))
    }
}
