//! `cueframe play`, which is also what no command means: opens the game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Failure;
use cueframe_formats::session::link::Link;
use cueframe_game_logic::TableSpec;

const EXAMPLES: &str = "\
Examples:
  cueframe play                        Go on from where you left off
  cueframe play examples/slalom.json   Open a scene on the practice table
  cueframe play LINK                   Open a link that a player has shared
  cueframe play table.jpg              See the coach's answer on a photo
  cueframe play --table my-table.json  Start a game on your own table";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A file of scenes, a saved position, a replay, a table file, a link or a photo of a table
    pub(super) file: Option<PathBuf>,
}

/// Reads `cueframe FILE.json`, which is how a file manager opens one, as `cueframe play FILE.json`.
/// A link is read likewise.
pub(super) fn named_if_implied(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_file = |arg: &OsString| {
        !arg.as_encoded_bytes().starts_with(b"-") && Path::new(arg).extension().is_some()
    };
    if args.get(1).is_some_and(|arg| is_file(arg) || arg.to_str().is_some_and(Link::is_meant_by)) {
        args.insert(1, "play".into());
    }
    args
}

#[cfg(feature = "desktop")]
pub(super) fn run(file: Option<&Path>, table: Option<TableSpec>) -> Result<(), Failure> {
    Ok(crate::desktop::run(file, table)?)
}

#[cfg(not(feature = "desktop"))]
pub(super) fn run(_: Option<&Path>, _: Option<TableSpec>) -> Result<(), Failure> {
    Err(Failure::NoWindow)
}
