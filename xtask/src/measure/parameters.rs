//! The engine's parameters, as it describes them itself.

use cueframe_physics::{Model, Parameter, Params, Preset};

use super::table;

pub(super) fn meanings() -> String {
    let row = |parameter: &Parameter| {
        let (least, most) = parameter.range().into_inner();
        let range = format!("{least} to {most} {}", parameter.unit());
        [format!("`{}`", parameter.name()), range.trim_end().into(), parameter.about().into()]
    };
    table(&["Name", "Range", "Meaning"], Parameter::ALL.iter().map(row))
}

/// A column for each distinct set of values.
pub(super) fn values() -> String {
    let mut columns: Vec<(String, Params)> = Vec::new();
    for preset in Preset::ALL {
        let params = preset.params(Model::Realistic);
        match columns.iter_mut().find(|(_, same)| *same == params) {
            Some((names, _)) => *names += &format!(", {}", preset.name()),
            None => columns.push((preset.name().into(), params)),
        }
    }
    columns.push(("`simple` on a bare table".into(), Params::new(Model::Simple)));

    let headings: Vec<_> = columns.iter().map(|(names, _)| names.as_str()).collect();
    let row = |&parameter: &Parameter| -> Vec<String> {
        let values = columns.iter().map(|(_, params)| params.get(parameter).to_string());
        [format!("`{}`", parameter.name())].into_iter().chain(values).collect()
    };
    table(&[&["Name"], &headings[..]].concat(), Parameter::ALL.iter().map(row))
}
