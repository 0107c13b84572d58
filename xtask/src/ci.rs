//! Every check that a change must pass, the quickest first.

use crate::shell::{self, cargo};
use crate::{Result, api, guards, measure, soak};

pub(crate) fn run() -> Result {
    shell::run(&mut cargo("fmt --all --check"))?;
    guards::run()?;
    measure::check()?;
    shell::run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    // Without the variable, the pixel tests skip themselves on a machine with no adapter.
    shell::run(cargo("test --locked --workspace").env("CUEFRAME_NEED_ADAPTER", "1"))?;
    soak::run(&["--quick"])?;
    // This builds the docs, too.
    api::check()?;
    // The build that servers use, without the `desktop` feature.
    shell::run(&mut cargo(
        "clippy --locked --package cueframe --no-default-features --all-targets -- -D warnings",
    ))?;
    eprintln!("All checks passed.");
    Ok(())
}
