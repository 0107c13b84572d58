//! `cueframe` with no command: opens the game.

use super::Failure;
use crate::format::TableSpec;

#[cfg(feature = "desktop")]
pub(super) fn run(table: Option<TableSpec>) -> Result<(), Failure> {
    use crate::desktop::{self, Setup};

    let setup = match table {
        Some(spec) => {
            Some(Setup { table: spec.table(), ball: spec.ball(), params: spec.params(None)? })
        }
        None => None,
    };
    Ok(desktop::run(setup)?)
}

#[cfg(not(feature = "desktop"))]
pub(super) fn run(_: Option<TableSpec>) -> Result<(), Failure> {
    let cause = "this build lacks the `desktop` feature, so it has no game window; build it with \
                 `cargo build --release`, or see `cueframe --help` for what works without one";
    Err(Failure::Fatal(cause.into()))
}
