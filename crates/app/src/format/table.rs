//! Tables as users name them: a preset, a bare size, or a table file built on either.

use std::fs::File;
use std::path::Path;

use cueframe_physics::{BallSpec, Model, ParamError, Params, Preset, Table};
use serde_json::Value;

use super::json::{Document, Field, Slot};
use super::physics::Overrides;
use super::problem::{Problem, advice, quoted};
use super::records::{RecordKind, Records};
use super::text::decode;

/// Raised only when an older release would misread a file, not for a new parameter.
const VERSION: u32 = 1;
const TABLES: RecordKind = RecordKind { noun: "table", markers: &["version", "base"] };

/// A table with its balls and its physics.
#[derive(Debug, Clone)]
pub(crate) struct TableSpec {
    name: Option<String>,
    base: Base,
    ball: BallSpec,
    physics: Overrides,
}

#[derive(Debug, Clone)]
enum Base {
    Preset(Preset),
    /// No pockets, and pool balls and cloth.
    Size(Table),
}

impl TableSpec {
    /// A preset, or else a table file at that path from `folder`. The error is a whole sentence.
    pub(crate) fn find(name: &Path, folder: &Path) -> Result<Self, String> {
        let spelt = name.to_string_lossy();
        if let Some(preset) = Preset::from_name(spelt.trim()) {
            return Ok(Self::plain(Base::Preset(preset)));
        }
        let path = folder.join(name);
        let shown = path.to_string_lossy();
        if path.is_file() {
            Self::load(&path).map_err(|problem| problem.in_file(&shown))
        } else if name.extension().is_some() && !spelt.ends_with('.') {
            Err(format!("there is no table file `{shown}`"))
        } else {
            Err(format!("no preset or table file {}; {}", quoted(&spelt), preset_advice(&spelt)))
        }
    }

    #[cfg(feature = "desktop")]
    pub(crate) fn of_preset(preset: Preset) -> Self {
        Self::plain(Base::Preset(preset))
    }

    /// The preset that this table is built on, unless it is a bare size.
    #[cfg(feature = "desktop")]
    pub(crate) fn preset(&self) -> Option<Preset> {
        match self.base {
            Base::Preset(preset) => Some(preset),
            Base::Size(_) => None,
        }
    }

    #[cfg(feature = "desktop")]
    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The same table, with the name that its file gives it.
    #[cfg(feature = "desktop")]
    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: (!name.is_empty()).then(|| name.to_owned()), ..self }
    }

    /// A table given as `{"width", "length"}`.
    pub(super) fn of_size(field: Field) -> Result<Self, Problem> {
        read_size(field).map(Self::plain)
    }

    /// The same table and balls with exactly these physics, as a table file should store them.
    pub(crate) fn with_params(self, params: &Params) -> Self {
        Self { physics: Overrides::everything_in(params), ..self }
    }

    pub(crate) fn table(&self) -> Table {
        match &self.base {
            Base::Preset(preset) => preset.table(),
            Base::Size(table) => table.clone(),
        }
    }

    pub(crate) fn ball(&self) -> BallSpec {
        self.ball
    }

    /// The table's physics under `model`, or under its own model if none is asked for.
    pub(crate) fn params(&self, model: Option<Model>) -> Result<Params, ParamError> {
        let model = model.or(self.physics.model).unwrap_or_default();
        let mut params = match self.base {
            Base::Preset(preset) => preset.params(model),
            Base::Size(_) => Params::new(model),
        };
        self.physics.apply(&mut params)?;
        Ok(params)
    }

    /// Equal for tables of the same shape, and cheaper than building them to compare.
    pub(super) fn shape_key(&self) -> (&'static str, [u64; 2]) {
        match &self.base {
            Base::Preset(preset) => (preset.name(), [0; 2]),
            Base::Size(table) => ("", [table.width().to_bits(), table.length().to_bits()]),
        }
    }

    /// The preset or bare size that this table is built on.
    pub(super) fn base(&self) -> Self {
        Self::plain(self.base.clone())
    }

    /// That [`base`](Self::base) as a scene's `table`.
    pub(super) fn base_json(&self) -> String {
        match &self.base {
            Base::Preset(preset) => Value::from(preset.name()).to_string(),
            Base::Size(table) => pair(["width", "length"], [table.width(), table.length()]),
        }
    }

    /// The text of a table file that reads back as this table, bit for bit.
    pub(crate) fn to_file_text(&self) -> String {
        let ball = pair(["radius", "mass"], [self.ball.radius(), self.ball.mass()]);
        let model = self.physics.model.map(|model| entry("model", model.name().into()));
        let values =
            self.physics.values.iter().map(|&(key, value)| entry(key.name(), value.into()));
        let physics: Vec<String> = model.into_iter().chain(values).collect();

        let mut entries = vec![entry("version", VERSION.into())];
        entries.extend(self.name.as_deref().map(|name| entry("name", name.into())));
        entries.push(format!("\"base\": {}", self.base_json()));
        entries.push(format!("\"ball\": {ball}"));
        entries.push(format!("\"physics\": {{\n    {}\n  }}", physics.join(",\n    ")));
        format!("{{\n  {}\n}}\n", entries.join(",\n  "))
    }

    fn plain(base: Base) -> Self {
        let ball = match base {
            Base::Preset(preset) => preset.ball(),
            Base::Size(_) => Preset::Pool9ft.ball(),
        };
        Self { name: None, base, ball, physics: Overrides::default() }
    }

    fn load(path: &Path) -> Result<Self, Problem> {
        let opened = File::open(path).and_then(decode);
        let text = opened.map_err(|error| Problem::new(format_args!("cannot read it: {error}")))?;
        let mut records = Records::new(text, TABLES);
        let first =
            records.next().ok_or_else(|| Problem::new("it is empty; expected a table"))??;
        let table = Self::read(Document::parse(&first)?.root())?;
        match records.next().transpose()? {
            Some(second) => Err(Problem::new("a table file holds one table").on_line(second.line)),
            None => Ok(table),
        }
    }

    pub(super) fn read(root: Field) -> Result<Self, Problem> {
        // Before anything else, since a newer file may well have fields that we do not know.
        check_version(root)?;
        let [_, name, base, ball, physics] =
            root.fields(["version", "name", "base", "ball", "physics"])?;
        let mut table = Self::plain(read_base(base.required()?)?);
        table.name = name.optional().map(Field::text).transpose()?.map(str::to_owned);
        if let Some(ball) = ball.optional() {
            let [radius, mass] = ball.fields(["radius", "mass"])?;
            table.ball = read_ball_spec(table.ball, radius, mass)?;
        }
        table.physics = Overrides::read(physics.optional())?;
        table.params(None).map_err(|error| physics.problem(error))?;
        Ok(table)
    }
}

fn entry(key: &str, value: Value) -> String {
    format!("\"{key}\": {value}")
}

fn pair(keys: [&str; 2], values: [f64; 2]) -> String {
    let [first, second] = [0, 1].map(|n| entry(keys[n], values[n].into()));
    format!("{{{first}, {second}}}")
}

/// A ball like `usual`, but for the radius and mass that are given.
pub(super) fn read_ball_spec(
    usual: BallSpec,
    radius: Slot,
    mass: Slot,
) -> Result<BallSpec, Problem> {
    if radius.optional().is_none() && mass.optional().is_none() {
        return Ok(usual);
    }
    // One at a time, to know which to blame.
    let sized = BallSpec::new(radius.number_or(usual.radius())?, usual.mass());
    let sized = sized.map_err(|error| radius.problem(error))?;
    BallSpec::new(sized.radius(), mass.number_or(usual.mass())?).map_err(|e| mass.problem(e))
}

fn check_version(root: Field) -> Result<(), Problem> {
    let Some(field) = root.get("version") else {
        return Err(root.problem("`version` is missing, so this is not a table file"));
    };
    match field.number()? {
        version if version == f64::from(VERSION) => Ok(()),
        version if version > f64::from(VERSION) => Err(field.problem(format_args!(
            "version {version} needs a newer Cueframe; this one reads up to version {VERSION}"
        ))),
        _ => Err(field.expected("version 1")),
    }
}

fn read_base(field: Field) -> Result<Base, Problem> {
    let Some(name) = field.as_text() else { return read_size(field) };
    let unknown = || format!("no preset {}; {}", quoted(name), preset_advice(name));
    Preset::from_name(name.trim()).map(Base::Preset).ok_or_else(|| field.problem(unknown()))
}

fn read_size(field: Field) -> Result<Base, Problem> {
    if !field.is_object() {
        return Err(field.expected(r#"a name or {"width": …, "length": …}"#));
    }
    let [width, length] = field.fields(["width", "length"])?;
    let table = Table::rectangle(width.required()?.number()?, length.required()?.number()?);
    table.map(Base::Size).map_err(|error| field.problem(error))
}

fn preset_advice(name: &str) -> String {
    advice(name, &Preset::ALL.iter().map(|preset| preset.name()).collect::<Vec<_>>())
}
