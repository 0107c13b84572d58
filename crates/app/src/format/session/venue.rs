//! A stored venue: its table file, every number of the physics in force, and its props.

use cueframe_physics::{Engine, Parameter};
use serde_json::{Value, json};

use crate::format::json::Field;
use crate::format::physics::Overrides;
use crate::format::problem::Problem;
use crate::format::scene::{props_entries, read_inline_props};
use crate::format::table::TableSpec;
use crate::session::Venue;

pub(super) fn venue_text(venue: &Venue) -> String {
    let params = venue.params();
    let mut physics = json!({"model": params.model().name()});
    for &parameter in Parameter::ALL {
        physics[parameter.name()] = Value::from(params.get(parameter));
    }
    let mut entries = vec![
        format!("\"table\": {}", venue.spec.to_file_text()),
        format!("\"physics\": {physics}"),
    ];
    entries.extend(props_entries(venue.table(), &venue.prop_names));
    // JSON has raw line ends only between values, never inside a string.
    format!("{{{}}}", entries.join(", ")).lines().map(str::trim_start).collect()
}

pub(super) fn read_venue(object: Field) -> Result<Venue, Problem> {
    let [table, physics, props, channels] =
        object.fields(["table", "physics", "props", "channels"])?;
    let spec = TableSpec::read(table.required()?)?;
    let overrides = Overrides::read(physics.optional())?;
    let mut params = spec.params(overrides.model).map_err(|error| physics.problem(error))?;
    overrides.apply(&mut params).map_err(|error| physics.problem(error))?;
    let (prop_names, props) = read_inline_props([props, channels])?;
    let table = props.into_iter().fold(spec.table(), |table, props| table.with_props(props));
    Ok(Venue { spec, engine: Engine::new(table, params), prop_names })
}
