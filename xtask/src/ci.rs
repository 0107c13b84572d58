//! Every check that a change must pass, the quickest first.

use crate::shell::{self, cargo};
use crate::{Result, guards, hashes, measure, python, soak, web};

pub(crate) fn run() -> Result {
    shell::run(&mut cargo("fmt --all --check"))?;
    guards::run()?;
    hashes::check()?;
    measure::check()?;
    shell::run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    // Without the variable, the pixel tests skip themselves on a machine with no adapter.
    shell::run(cargo("test --locked --workspace").env("CUEFRAME_NEED_ADAPTER", "1"))?;
    // The tests have just built the command that the package is compared with.
    python::check()?;
    soak::run(&["--quick"])?;
    shell::run(cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    // This is the build for machines with no display.
    shell::run(&mut cargo(
        "clippy --locked --package cueframe --no-default-features --all-targets -- -D warnings",
    ))?;
    web::check()?;
    eprintln!("All checks passed.");
    Ok(())
}
