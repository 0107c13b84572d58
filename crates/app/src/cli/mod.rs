//! The `cueframe` command: its arguments, and a module for each thing that it does.

mod bench;
mod calibrate;
mod console;
mod env;
mod fit;
mod games;
mod input;
mod matches;
mod meter;
mod photo;
mod pipeline;
mod plan;
mod play;
mod query;
mod render;
mod review;
mod searching;
mod serve;
mod sim;
mod solve;
mod table;
mod tracked;
mod unread;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use cueframe_disk::Folder;
use cueframe_physics::ParamError;

use self::console::Console;

use self::input::Input;
use self::tracked::Tracked;
use self::unread::MaybeUnread;
use cueframe_formats::{Problem, printable};
use cueframe_game_logic::TableSpec;

const EXAMPLES: &str = "\
Examples:
  cueframe                                       Play
  cueframe play examples/ramp.json               Open a scene on the practice table
  cueframe --table carom-match                   Play on another table
  cueframe sim examples/three-cushion.json       Every event of a shot, as JSON
  cueframe sim --brief - < scenes.jsonl          Where each of many shots ends
  cueframe render examples/break.json --out break.svg
  cueframe bench examples/break.json --repeat 1000
  cueframe fit examples/tracks.csv               The stroke behind camera tracks
  cueframe photo table.jpg --table pool-9ft      The position in a photograph

The smallest scene file (metres, seconds, degrees):
  {\"table\": \"pool-9ft\", \"balls\": [{\"id\": \"cue\", \"pos\": [0, 0.6]}],
   \"shot\": {\"ball\": \"cue\", \"speed\": 2, \"azimuth\": 10}}

Set RUST_LOG=debug for a log on standard error.";

/// A 3-D billiards simulator and desktop game. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "cueframe", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A preset or a table file, in place of the game's or each scene's own table
    #[arg(long, global = true, display_order = 100)]
    table: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the game, with a scene, a replay or a table file if one is given
    Play(play::Options),
    /// Simulate scenes and print one line of JSON for each
    Sim(sim::Options),
    /// Time the engine on scenes, leaving out reading and printing
    Bench(bench::Options),
    /// Draw scenes with their paths, or tracked shots with their fits, as PNG or SVG
    Render(render::Options),
    /// Recover the stroke of each camera-tracked shot, as a scene
    Fit(fit::Options),
    /// Fit a table's cloth, cushions and balls to tracked shots, and save it as a table file
    Calibrate(calibrate::Options),
    /// Find the table and the balls in pictures, and print a scene for each
    Photo(photo::Options),
    /// Cast rays and shapes through scenes, and measure contacts
    Query(query::Options),
    /// Find the likeliest ways to score in each scene
    Solve(solve::Options),
    /// Advise the strokes that do most for winning in each scene, and say why
    Plan(plan::Options),
    /// Mark every shot of a stored game, and find its turning points
    Review(review::Options),
    /// Play games between two levels of the computer, and report wins, averages and runs
    Match(matches::Options),
    /// Run a game for a learning agent, over JSON Lines on standard input and output
    Env(env::Options),
    /// Referee online games, and serve the game to browsers
    Serve(serve::Options),
    /// List the presets and physics parameters, or write a table file to edit
    Table(table::Options),
}

/// Where a command reads and writes.
pub struct Streams<'a> {
    input: Box<dyn Read + 'a>,
    console: Console<'a>,
}

impl<'a> Streams<'a> {
    /// Streams that are not terminals, so no progress is shown.
    pub fn new(
        input: impl Read + 'a,
        output: impl Write + Send + 'a,
        errors: impl Write + Send + 'a,
    ) -> Self {
        Self { input: Box::new(input), console: Console::new(Box::new(output), Box::new(errors)) }
    }

    /// The standard input, output and error of this process.
    pub fn standard() -> Self {
        let mut streams = if io::stderr().is_terminal() {
            Self::new(io::stdin(), io::stdout(), io::stderr())
        } else {
            Self::new(io::stdin(), io::stdout(), MaybeUnread::new(io::stderr()))
        };
        streams.console.output_is_terminal = io::stdout().is_terminal();
        streams.console.errors_are_terminal = io::stderr().is_terminal();
        streams
    }
}

/// Runs one command. `args` starts with the program's name, as [`std::env::args_os`] does.
///
/// The status is 0 on success, 1 if any input was wrong or the work failed, and 2 for wrong
/// arguments.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, streams: Streams) -> ExitCode {
    let Streams { input, mut console } = streams;
    let args = play::named_if_implied(args.into_iter().map(Into::into).collect());
    let outcome = match Arguments::try_parse_from(args) {
        Ok(arguments) => dispatch(arguments, input, &mut console),
        Err(wrong) if wrong.use_stderr() => {
            console.say(wrong.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => console.print(help.to_string().as_bytes()).map_err(Failure::from),
    };
    match outcome {
        Ok(()) => {}
        // The reader has all it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(failure @ Failure::Arguments(_)) => {
            console.complain(&printable(&failure.to_string()));
            return ExitCode::from(2);
        }
        // The desktop's own messages are printable already, and may have several lines.
        #[cfg(feature = "desktop")]
        Err(Failure::Desktop(error)) => console.complain(&error.to_string()),
        Err(failure) => console.complain(&printable(&failure.to_string())),
    }
    if console.has_complained() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn dispatch(
    arguments: Arguments,
    stdin: Box<dyn Read + '_>,
    console: &mut Console,
) -> Result<(), Failure> {
    let table = arguments.table.as_deref().map(find_table).transpose()?;
    match arguments.command {
        None => play::run(None, table),
        Some(Command::Play(options)) => play::run(options.file.as_deref(), table),
        Some(Command::Sim(options)) => {
            sim::run(&options, Input::open(&options.file, stdin, table, console)?, console)
        }
        Some(Command::Bench(options)) => {
            bench::run(&options, Input::open(&options.file, stdin, table, console)?, console)
        }
        Some(Command::Render(options)) => {
            let file = (options.file.as_path(), &options.units);
            render::run(&options, Tracked::open(file, true, stdin, table, console)?, console)
        }
        Some(Command::Fit(options)) => {
            let file = (options.file.as_path(), &options.units);
            fit::run(&options, Tracked::open(file, false, stdin, table, console)?, console)
        }
        Some(Command::Calibrate(options)) => {
            let file = (options.file.as_path(), &options.units);
            calibrate::run(&options, Tracked::open(file, false, stdin, table, console)?, console)
        }
        Some(Command::Photo(options)) => photo::run(&options, table, stdin, console),
        Some(Command::Query(options)) => {
            query::run(Input::open(&options.file, stdin, table, console)?, console)
        }
        Some(Command::Solve(options)) => {
            solve::run(&options, Input::open(&options.search.file, stdin, table, console)?, console)
        }
        Some(Command::Plan(options)) => {
            plan::run(&options, Input::open(&options.search.file, stdin, table, console)?, console)
        }
        Some(Command::Review(options)) => review::run(&options, table.is_some(), stdin, console),
        Some(Command::Match(options)) => matches::run(&options, table, console),
        Some(Command::Env(options)) => env::run(&options, table, stdin, console),
        Some(Command::Serve(options)) => serve::run(options, table.is_some(), console),
        Some(Command::Table(options)) => table::run(&options, table, console),
    }
}

fn find_table(name: &Path) -> Result<TableSpec, Failure> {
    Ok(cueframe_formats::table::named(&name.to_string_lossy(), &Folder(PathBuf::new()))?)
}

/// Why a whole command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("cannot read {file}: {error}")]
    Read { file: String, error: io::Error },
    #[error("cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
    #[error("{file} has no scene to {purpose}")]
    NoScene { file: String, purpose: &'static str },
    #[error(transparent)]
    Problem(#[from] Problem),
    #[error(transparent)]
    Physics(#[from] ParamError),
    #[error("cannot start a thread: {0}")]
    Threads(Box<dyn Error + Send + Sync>),
    /// The work stopped for a reason that is particular to one command.
    #[error(transparent)]
    Stopped(Box<dyn Error + Send + Sync>),
    /// The arguments are wrong in a way that their parser cannot see, so the exit status is 2.
    #[error(transparent)]
    Arguments(Box<dyn Error + Send + Sync>),
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Desktop(#[from] crate::desktop::DesktopError),
    #[cfg(not(feature = "desktop"))]
    #[error(
        "this build lacks the `desktop` feature, so it has no game window; build it with \
         `cargo build --release`, or see `cueframe --help` for what works without one"
    )]
    NoWindow,
}

/// Why one record got no answer.
enum Unanswered {
    /// The record is wrong, and the others still run.
    Wrong(Problem),
    Output(io::Error),
}

impl From<Problem> for Unanswered {
    fn from(problem: Problem) -> Self {
        Self::Wrong(problem)
    }
}

impl From<io::Error> for Unanswered {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Reads `--threads`.
fn thread_count() -> clap::builder::RangedU64ValueParser<usize> {
    (1..=1024).into()
}
