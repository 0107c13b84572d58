//! Starts `cueframe serve`, plays many rooms against it, and reports how it kept up.
//!
//! Every stroke has a time that is fixed beforehand, and is measured from then until both players
//! have the play. So a slow answer neither thins the load nor hides the wait of the next stroke.

mod bot;
mod room;
mod server;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use tokio::sync::watch;
use tokio::time::Instant;

use self::room::{Room, Tally};
use self::server::Server;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// This many rooms are set up at a time, before the measuring begins.
const OPENING_AT_ONCE: usize = 32;

/// Plays many rooms against a new server on loopback, and prints one line of JSON.
#[derive(Parser)]
#[command(name = "cargo xtask load", args_override_self = true)]
struct Options {
    /// The rooms, each with two players connected
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=60_000))]
    rooms: u32,
    /// The seconds between a room's strokes
    #[arg(long, default_value = "10", value_parser = seconds)]
    every: Duration,
    /// How many seconds to play for
    #[arg(long, default_value = "120", value_parser = seconds)]
    seconds: Duration,
    /// The `aim` messages before each stroke
    #[arg(long, default_value_t = 0)]
    aims: u32,
    /// The games, which the rooms take in turn
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "four-ball,three-cushion,8-ball,9-ball,snooker"
    )]
    games: Vec<String>,
    /// The `cueframe` to start; its rooms go in a new folder beside it
    #[arg(long)]
    program: PathBuf,
}

fn seconds(text: &str) -> Result<Duration> {
    Some(Duration::try_from_secs_f64(text.parse()?)?)
        .filter(|it| !it.is_zero())
        .ok_or("it is zero".into())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Arc::new(Options::parse())).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Arc<Options>) -> Result {
    let needed = 2 * u64::from(options.rooms) + 400;
    let files = rlimit::increase_nofile_limit(needed)?;
    if files < needed {
        return Err(
            format!("this takes {needed} open files, and a process may have {files}").into()
        );
    }
    let server = Server::start(&options.program, needed)?;
    let (begin, begun) = watch::channel(None);
    let open = |index| {
        let (options, begun) = (Arc::clone(&options), begun.clone());
        async move {
            let room = Room::open(server.address, index, &options).await?;
            Result::Ok(tokio::spawn(async move { room.play(&options, begun).await }))
        }
    };
    let rooms = stream::iter(0..options.rooms).map(open).buffer_unordered(OPENING_AT_ONCE);
    let rooms: Vec<_> = rooms.try_collect().await?;
    eprintln!("{} rooms are open, and play for {:?}.", rooms.len(), options.seconds);

    let cpu_before = [server.id(), std::process::id()].map(server::cpu_seconds);
    let start = Instant::now() + Duration::from_secs(1);
    begin.send_replace(Some(start));
    let mut tallies = Vec::new();
    for room in rooms {
        tallies.push(room.await?);
    }
    let cpu = [server.id(), std::process::id()].map(server::cpu_seconds);
    let cores = |index: usize| {
        Some(rounded((cpu[index]? - cpu_before[index]?) / start.elapsed().as_secs_f64()))
    };

    // A stroke that got no answer counts as slower than any that did.
    let due: usize = tallies.iter().map(|it| it.due).sum();
    let mut waits: Vec<Duration> = tallies.iter().flat_map(|it| &it.waits).copied().collect();
    waits.sort_unstable();
    let within = |share: f64| {
        let wait = waits.get(((due as f64 * share).ceil() as usize).checked_sub(1)?)?;
        Some(rounded(wait.as_secs_f64() * 1e3))
    };
    let mut errors = BTreeMap::new();
    for error in tallies.iter().filter_map(|it: &Tally| it.error.as_ref()) {
        *errors.entry(error).or_insert(0) += 1;
    }
    let bytes: usize = tallies.iter().map(|it| it.bytes).sum();
    let report = json!({
        "rooms": options.rooms,
        "strokes": due,
        "answered": waits.len(),
        "errors": errors,
        "ms": {"p50": within(0.5), "p90": within(0.9), "p99": within(0.99), "p99.9": within(0.999), "max": within(1.0)},
        "server_peak_mb": server.peak_bytes().map(|bytes| rounded(bytes as f64 / 1e6)),
        "server_cores": cores(0),
        "generator_cores": cores(1),
        "sent_bytes_per_play": bytes.checked_div(waits.len()),
        "disk_mb": rounded(server.disk_bytes()? as f64 / 1e6),
    });
    println!("{report}");
    if errors.is_empty() { Ok(()) } else { Err("some rooms failed".into()) }
}

fn rounded(value: f64) -> f64 {
    cueframe_formats::rounded(value, 2)
}
