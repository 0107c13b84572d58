//! Project chores, run as `cargo xtask TASK`.

mod bench;
mod ci;
mod dist;
mod guards;
mod hashes;
mod load;
mod measure;
mod python;
mod screenshots;
mod setup;
mod shell;
mod soak;
mod web;

use std::process::ExitCode;

/// A task's failure is only ever shown to a person, so any error will do.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  setup        Install the system libraries that the game and its tests need
  ci           Run every check: format, layers, hashes, lints, tests, a quick soak, docs, the
               Python package, and the build without a display, and the game in a browser
  guards       Check only that no layer reaches into another
  web          Build the game for browsers in target/web; with --serve, serve it and online rooms
               on loopback, passing on any flags of `cueframe serve`; with --test, run its lints
               and its tests in Chromium
  python       Build only the Python package's wheel, and run its lints and tests
  hashes       Rewrite the stored hashes of seeded shots and games, after changing a law on
               purpose; with --check, fail if any differs
  soak         Play a million seeded scenes against the engine's invariants (see --help)
  measure      Rewrite the tables of docs/physics.md; with --check, fail if they are stale
  fit-cushions Fit the pool and snooker cushions to published experiments, and print the values
  bench        Time the engine on generated workloads, or print them (see --help)
  load         Play thousands of rooms against the server, and time its answers (see --help)
  dist         Pack the release build, the web build, licences, desktop entry and icon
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
        ["web"] => web::build().map(drop),
        ["web", "--serve", ref options @ ..] => web::serve(options),
        ["web", "--test"] => web::test(),
        ["python"] => python::run(),
        ["hashes"] => hashes::run(),
        ["hashes", "--check"] => hashes::check(),
        ["measure"] => measure::run(),
        ["measure", "--check"] => measure::check(),
        ["fit-cushions"] => {
            measure::fit::run();
            Ok(())
        }
        ["bench", ref options @ ..] => bench::run(options),
        ["load", ref options @ ..] => load::run(options),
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
