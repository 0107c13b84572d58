//! Tables as users name them: a preset, a bare size, or a table file built on either.

use std::path::Path;

use cueframe_game_logic::{TableBase, TableSpec};
use cueframe_physics::{BallSpec, Preset, Table};
use serde::{Deserialize, Serialize};

use crate::cause::causes;
use crate::files::{self, FileError, NamedFiles};
use crate::json::{JsonError, NameOr, Object, Whole, to_text};
use crate::physics::PhysicsFile;
use crate::pockets::PocketsFile;
use crate::problem::{Advice, At, Problem, advice, quoted};
use crate::records::{MAX_RECORD_BYTES, Record};

/// Raised only when an older release would misread a file, not for a new parameter.
const VERSION: u32 = 1;

causes! {
    /// Why a name or a file gave no table.
    pub enum TableFileError {
        NoFile { file: String } = "table-no-file": "there is no table file `{file}`",
        NoPresetOrFile { name: String, advice: Advice } =
            "table-no-preset-or-file": "no preset or table file {name}; {advice}",
        NoPreset { name: String, advice: Advice } = "table-no-preset": "no preset {name}; {advice}",
        NoVersion = "table-no-version": "`version` is missing, so this is not a table file",
        VersionZero = "table-version-zero": "expected version 1",
    }
}

/// The preset called `name`, or else the table file of that name among `files`.
pub fn named(name: &str, files: &dyn NamedFiles) -> Result<TableSpec, Problem> {
    if let Some(preset) = Preset::from_name(name.trim()) {
        return Ok(TableSpec::of_preset(preset));
    }
    let file = files.shown(name);
    let seems_a_file = Path::new(name).extension().is_some_and(|ending| !ending.is_empty());
    match files::read(files, name, MAX_RECORD_BYTES) {
        Ok(bytes) => Record::only(&bytes, "table")
            .and_then(|record| from_record(&record))
            .map_err(|problem| problem.inside(&file)),
        Err(FileError::NotFound) if seems_a_file => Err(TableFileError::NoFile { file }.into()),
        Err(error) if seems_a_file => Err(Problem::from(error).inside(&file)),
        Err(_) => {
            let advice = preset_advice(name);
            Err(TableFileError::NoPresetOrFile { name: quoted(name), advice }.into())
        }
    }
}

/// Reads the record of a table file.
pub(crate) fn from_record(record: &Record) -> Result<TableSpec, Problem> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<Whole>,
    }
    // The version comes first, since a newer file may well have fields that we do not know.
    record
        .read(|header: Header| check_version(header.version.ok_or(TableFileError::NoVersion)?))?;
    record.read(TableFile::into_spec)
}

/// The text of a table file that reads back as this table, bit for bit. It gives the measures of
/// the pockets even if they are the base's own, so that they are there to be changed.
pub fn write(spec: &TableSpec) -> String {
    to_text(&TableFile { pockets: spec.pocket_cuts().map(Into::into), ..spec.into() }, 2)
}

/// A table file, alone or inside a saved game.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableFile {
    version: Whole,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    base: TableField,
    ball: Option<Object<BallSize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pockets: Option<Object<PocketsFile>>,
    physics: Option<PhysicsFile>,
}

/// The `table` of a scene or the `base` of a table file: a name, or a bare size.
pub(crate) type TableField = NameOr<TableSize>;

/// Metres between the cushions.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableSize {
    pub(crate) width: f64,
    pub(crate) length: f64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BallSize {
    radius: Option<f64>,
    mass: Option<f64>,
}

impl TableFile {
    pub(crate) fn into_spec(self) -> Result<TableSpec, Problem> {
        check_version(self.version)?;
        let mut table = match &self.base {
            NameOr::Name(name) => preset(name).map(TableSpec::of_preset).at("base")?,
            NameOr::Object(size) => size.to_spec().at("base")?,
        };
        table.name = self.name;
        if let Some(Object(BallSize { radius, mass })) = self.ball {
            table.ball = ball_spec(table.ball, radius, mass).at("ball")?;
        }
        if let Some(Object(pockets)) = self.pockets {
            table = pockets.recut(table)?;
        }
        table.physics = self.physics.unwrap_or_default().overrides().at("physics")?;
        table.params(None).at("physics")?;
        Ok(table)
    }
}

impl From<&TableSpec> for TableFile {
    fn from(spec: &TableSpec) -> Self {
        let ball = BallSize { radius: Some(spec.ball.radius()), mass: Some(spec.ball.mass()) };
        Self {
            version: Whole(VERSION),
            name: spec.name.clone(),
            base: (&spec.base).into(),
            ball: Some(Object(ball)),
            pockets: spec.own_pocket_cuts().map(Into::into),
            physics: Some((&spec.physics).into()),
        }
    }
}

impl From<&TableBase> for TableField {
    fn from(base: &TableBase) -> Self {
        match base {
            TableBase::Preset(preset) => Self::Name(preset.name().to_owned()),
            TableBase::Size(table) => {
                Self::Object(TableSize { width: table.width(), length: table.length() })
            }
        }
    }
}

impl TableSize {
    /// A table of this size without pockets.
    pub(crate) fn to_spec(self) -> Result<TableSpec, Problem> {
        Ok(TableSpec::new(TableBase::Size(Table::rectangle(self.width, self.length)?)))
    }
}

/// A ball like `usual`, but for the `radius` and `mass` that are given. A problem is placed there.
pub(crate) fn ball_spec(
    usual: BallSpec,
    radius: Option<f64>,
    mass: Option<f64>,
) -> Result<BallSpec, Problem> {
    if radius.is_none() && mass.is_none() {
        return Ok(usual);
    }
    // They are checked one at a time, to know which to blame.
    let sized = BallSpec::new(radius.unwrap_or(usual.radius()), usual.mass()).at("radius")?;
    BallSpec::new(sized.radius(), mass.unwrap_or(usual.mass())).at("mass")
}

fn check_version(Whole(version): Whole) -> Result<(), Problem> {
    match version {
        0 => Err(TableFileError::VersionZero).at("version"),
        VERSION => Ok(()),
        _ => Err(JsonError::Newer { version, known: VERSION }).at("version"),
    }
}

pub(crate) fn preset(name: &str) -> Result<Preset, TableFileError> {
    Preset::from_name(name.trim())
        .ok_or_else(|| TableFileError::NoPreset { name: quoted(name), advice: preset_advice(name) })
}

fn preset_advice(name: &str) -> Advice {
    advice(name, &Preset::ALL.iter().map(|preset| preset.name()).collect::<Vec<_>>())
}
