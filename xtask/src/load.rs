//! Builds the server and the load generator in `xtask/load`, and runs one against the other.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use crate::Result;
use crate::shell::{self, cargo};

/// The profile is the release's under another name, so that the game in `target/release` stays.
const BUILD: &str =
    "build --locked --profile server -p cueframe -p xtask-load --no-default-features";

pub(crate) fn run(options: &[&str]) -> Result {
    shell::run(&mut cargo(BUILD))?;
    let folder = shell::target_folder()?.join("server");
    let program = |name: &str| folder.join(format!("{name}{EXE_SUFFIX}"));
    shell::run(
        Command::new(program("xtask-load")).arg("--program").arg(program("cueframe")).args(options),
    )
}
