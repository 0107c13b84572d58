//! The `cueframe` program.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use cueframe::cli::{self, Streams};
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::prelude::*;

fn main() -> ExitCode {
    if let Some(wanted) = std::env::var_os("RUST_LOG") {
        match wanted.to_string_lossy().parse() {
            Ok(targets) => start_log(targets),
            Err(error) => eprintln!("warning: RUST_LOG is ignored: {error}"),
        }
    }
    cli::run(std::env::args_os(), Streams::standard())
}

fn start_log(targets: Targets) {
    let log = tracing_subscriber::fmt::layer().with_writer(io::stderr);
    tracing_subscriber::registry()
        .with(log.with_ansi(io::stderr().is_terminal()))
        .with(targets)
        .with(filter_fn(|event| !may_hold_tokens(event)))
        .init();
}

/// The network libraries trace whole messages, and the tokens of online play belong in no log.
fn may_hold_tokens(event: &tracing::Metadata) -> bool {
    *event.level() > tracing::Level::INFO
        && ["tungstenite", "ureq"].iter().any(|library| event.target().contains(library))
}
