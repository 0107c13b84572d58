//! Project chores, run as `cargo xtask TASK`.

mod bench;
mod ci;
mod guards;
mod measure;
mod setup;
mod shell;
mod soak;

use std::process::ExitCode;

/// A task's failure is only ever shown to a person, so any error will do.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  setup    Install the system libraries that the game and its tests need
  ci       Run every check: format, layers, lints, tests, a quick soak, docs, the headless build
  guards   Check only that no layer reaches into another
  soak     Play a million seeded scenes against the engine's invariants (see --help)
  measure  Rewrite the tables of docs/physics.md; with --check, fail if they are stale
  bench    Time the engine on generated workloads, or print them (see --help)";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args[..] {
        ["setup"] => setup::run(),
        ["ci"] => ci::run(),
        ["guards"] => guards::run(),
        ["measure"] => measure::run(),
        ["measure", "--check"] => measure::check(),
        ["bench", ref options @ ..] => bench::run(options),
        ["soak", ref options @ ..] => soak::run(options),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("no task `{}`\n\n{USAGE}", args.join(" ")).into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
