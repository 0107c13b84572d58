//! `cueframe table`: what a table can be, and a table file to start from.

use std::fmt::Write;
use std::path::PathBuf;

use cueframe_physics::{Parameter, Preset};

use super::console::Console;
use super::{Failure, find_table};
use crate::format::{TableSpec, write_atomically};

const EXAMPLES: &str = "\
Examples:
  cueframe table
  cueframe table carom-club --out my-club.json
  cueframe --table my-club.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A preset or a table file to write out in full; without it, list what there is
    name: Option<PathBuf>,
    /// Write the table file here rather than to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(
    options: &Options,
    flagged: Option<TableSpec>,
    console: &mut Console,
) -> Result<(), Failure> {
    let named = options.name.as_deref().map(find_table).transpose()?;
    let text = match flagged.or(named) {
        Some(table) => {
            let params = table.params(None)?;
            table.with_params(&params).to_file_text()
        }
        None if options.out.is_some() => {
            return Err(Failure::Usage("name a preset or a table file to write".into()));
        }
        None => catalogue(),
    };
    match &options.out {
        Some(path) => write_atomically(path, text.as_bytes())
            .map_err(|error| Failure::cannot_write(path, &error)),
        None => Ok(console.print(text.as_bytes())?),
    }
}

fn catalogue() -> String {
    let mut text = String::from("Presets:\n");
    for preset in Preset::ALL {
        let (table, ball) = (preset.table(), preset.ball());
        let _ = writeln!(
            text,
            "  {:<12} {:.3} × {:.3} m, {} pockets, balls of {:.2} mm and {:.0} g",
            preset.name(),
            table.width(),
            table.length(),
            table.pockets().len(),
            2e3 * ball.radius(),
            1e3 * ball.mass(),
        );
    }
    text.push_str("\nKeys of `physics`, besides `model`:\n");
    for parameter in Parameter::ALL {
        let (range, unit) = (parameter.range(), parameter.unit());
        let limits = format!("{} to {} {unit}", range.start(), range.end());
        let _ = writeln!(text, "  {} ({})", parameter.name(), limits.trim_end());
        let _ = writeln!(text, "      {}", parameter.about());
    }
    text
}
