//! The `cueframe` program.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use cueframe::cli::{self, Streams};
use tracing_subscriber::EnvFilter;

fn main() -> ExitCode {
    if std::env::var_os(EnvFilter::DEFAULT_ENV).is_some() {
        tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::from_default_env())
            .with_writer(io::stderr)
            .with_ansi(io::stderr().is_terminal())
            .init();
    }
    cli::run(std::env::args_os(), Streams::standard())
}
