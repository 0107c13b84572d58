//! Project chores, run as `cargo xtask TASK`.

mod api;
mod bench;
mod ci;
mod dist;
mod guards;
mod measure;
mod screenshots;
mod setup;
mod shell;
mod soak;

use std::process::ExitCode;

/// A task's failure is only ever shown to a person, so any error will do.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  setup        Install the system libraries that the game and its tests need
  ci           Run every check: format, layers, lints, tests, a quick soak, docs, the public API
               and the headless build
  guards       Check only that no layer reaches into another
  api          Rewrite each library's api.txt; with --check, fail if one is stale
  soak         Play a million seeded scenes against the engine's invariants (see --help)
  measure      Rewrite the tables of docs/physics.md; with --check, fail if they are stale
  bench        Time the engine on generated workloads, or print them (see --help)
  dist         Pack the release build, its licences, desktop entry and icon into an archive
  screenshots  Draw the pictures in docs/images again, without a window";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let outcome = match args[..] {
        ["setup"] => setup::run(),
        ["ci"] => ci::run(),
        ["dist"] => dist::run(),
        ["screenshots"] => screenshots::run(),
        ["guards"] => guards::run(),
        ["api"] => api::run(),
        ["api", "--check"] => api::check(),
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
