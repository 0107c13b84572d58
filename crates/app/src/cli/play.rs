//! `cueframe` with no command: opens the game.

use super::Failure;
use crate::format::TableSpec;

pub(super) fn run(_: Option<TableSpec>) -> Result<(), Failure> {
    let cause = "this build lacks the `desktop` feature, so it has no game window; build it with \
                 `cargo build --release`, or see `cueframe --help` for what works without one";
    Err(Failure::Fatal(cause.into()))
}
