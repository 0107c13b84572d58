//! `cueframe serve`: the rooms of online play, and the game's page.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use cueframe_formats::online::{ServerAddress, notices};
use cueframe_server::{Config, Limits, Network, Server};

use super::Failure;
use super::console::Console;

const DAY: u64 = 24 * 3600;
const LIMITS: &str = "Limits";

/// Where a site lies, from the folder of the program: in an archive, and in a checkout's `target`.
const SITES: [&str; 2] = ["../share/cueframe/web", "../web"];

const EXAMPLES: &str = "\
Examples:
  cueframe serve                           Play at http://127.0.0.1:8310/
  cueframe serve --trust-proxy 127.0.0.1   Behind nginx or Caddy, which adds TLS

docs/server.md tells how to run a public server, and docs/protocol.md how to write a bot.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = Config::USUAL_ADDRESS, value_parser = address)]
    listen: SocketAddr,
    /// The folder that keeps the rooms
    #[arg(long, value_name = "FOLDER", default_value = "cueframe-rooms")]
    data: PathBuf,
    /// The game's web build [default: the one that was built or packed with this program]
    #[arg(long, value_name = "FOLDER")]
    web: Option<PathBuf>,
    /// Let the game's page on another host use the rooms; may be repeated
    #[arg(long, value_name = "URL", value_parser = origin)]
    allow_origin: Vec<ServerAddress>,
    /// Believe X-Forwarded-For from this address or range; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    trust_proxy: Vec<Network>,
    /// Let this address or range read /metrics, as this machine can; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    metrics_from: Vec<Network>,
    /// Begin every new room's id with this, so that a proxy can route by it
    #[arg(long, value_name = "NAME")]
    room_prefix: Option<String>,
    /// Connections in all
    #[arg(long, value_name = "N", help_heading = LIMITS, default_value_t = Limits::USUAL.connections)]
    connections: usize,
    /// Connections from one address
    #[arg(long, value_name = "N", help_heading = LIMITS, default_value_t = Limits::USUAL.connections_per_address)]
    connections_per_address: usize,
    /// Rooms that one address may open in an hour
    #[arg(long, value_name = "N", help_heading = LIMITS, default_value_t = Limits::USUAL.rooms_per_hour)]
    rooms_per_hour: NonZeroU32,
    /// Milliseconds of work that one address may cause in each second
    #[arg(long, value_name = "MS", help_heading = LIMITS, default_value_t = Limits::USUAL.work_per_address)]
    work_per_address: NonZeroU32,
    /// Megabytes of plays that one address may store in a day
    #[arg(long, value_name = "MB", help_heading = LIMITS, default_value_t = Limits::USUAL.storage_per_address)]
    storage_per_address: NonZeroU32,
    /// Watchers in one room
    #[arg(long, value_name = "N", help_heading = LIMITS, default_value_t = Limits::USUAL.watchers)]
    watchers: usize,
    /// Days for which a room is kept after a player was last in it
    #[arg(long, value_name = "N", help_heading = LIMITS, default_value_t = Limits::USUAL.expiry.as_secs() / DAY)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=36_500))]
    keep_days: u64,
}

#[derive(Debug, thiserror::Error)]
enum ServeError {
    #[error("`serve` takes no `--table`; each room names its own")]
    Table,
    #[error("expected an address and a port, such as 127.0.0.1:8310, 0.0.0.0:8310 or [::]:8310")]
    Address,
    #[error("expected the address of a page, such as https://example.org")]
    Origin,
}

pub(super) fn run(options: Options, has_table: bool, console: &mut Console) -> Result<(), Failure> {
    if has_table {
        return Err(Failure::Arguments(ServeError::Table.into()));
    }
    // A server keeps a log unasked. If `RUST_LOG` has started one, that one stays.
    let log =
        tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    _ = log.log_internal_errors(false).try_init();

    let config = options.into_config();
    let has_site = config.site.is_some();
    let server = Server::start(config).map_err(|error| Failure::Stopped(error.into()))?;
    let address = server.address();
    Ok(server.run_until_signal(|| {
        if !has_site {
            console.warn("there is no web build, so only rooms are served; run `cargo xtask web`, or give `--web`");
        } else if address.ip().is_loopback() {
            console.say(&format!("Play at http://{address}/ and stop with Ctrl+C."));
        }
        console.print(notices::listening(&address.to_string()).as_bytes())
    })?)
}

impl Options {
    fn into_config(self) -> Config {
        let mut config = Config::new(self.data);
        config.listen = self.listen;
        config.site = self.web.or_else(own_site);
        config.origins = self.allow_origin;
        config.proxies = self.trust_proxy;
        config.monitors = self.metrics_from;
        config.prefix = self.room_prefix;
        config.limits.connections = self.connections;
        config.limits.connections_per_address = self.connections_per_address;
        config.limits.rooms_per_hour = self.rooms_per_hour;
        config.limits.work_per_address = self.work_per_address;
        config.limits.storage_per_address = self.storage_per_address;
        config.limits.watchers = self.watchers;
        config.limits.expiry = Duration::from_secs(self.keep_days * DAY);
        config
    }
}

fn own_site() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let mut sites =
        SITES.iter().filter_map(|site| program.parent()?.join(site).canonicalize().ok());
    // Some other `web` folder beside the program must not be published by accident.
    sites.find(|site| {
        let page = std::fs::read_to_string(site.join("index.html"));
        page.is_ok_and(|page| page.contains("<title>Cueframe</title>"))
    })
}

fn address(text: &str) -> Result<SocketAddr, ServeError> {
    text.replacen("localhost:", "127.0.0.1:", 1).parse().map_err(|_| ServeError::Address)
}

fn origin(text: &str) -> Result<ServerAddress, ServeError> {
    ServerAddress::new(text).ok_or(ServeError::Origin)
}
