//! The server that referees online games, and serves the game's page.
//!
//! Each room in use is one task, which takes its members' requests in order. It has a worker thread
//! take the turn with [`Session::submit`](cueframe_game_logic::Session::submit), waits until the
//! store has the play on disk, and only then changes itself and tells anyone.
//!
//! ```no_run
//! use cueframe_server::{Config, Server};
//!
//! let server = Server::start(Config::new("rooms"))?;
//! println!("http://{}/", server.address());
//! server.stop();
//! # Ok::<(), cueframe_server::StartError>(())
//! ```

mod config;
mod http;
mod metrics;
mod outbox;
mod quotas;
mod room;
mod rooms;
mod secrets;
mod socket;
mod store;
mod tables;
mod workers;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::sync::watch;

pub use self::config::{Config, Limits, Network, NetworkError};
use self::metrics::Metrics;
use self::quotas::Quotas;
use self::rooms::Rooms;
use self::store::Store;
pub use self::store::StoreError;
use self::workers::Workers;

/// How long a stopping server waits for its clients to take their last messages.
const GRACE: Duration = Duration::from_secs(5);

/// A running server, with threads of its own. Dropping it stops it cleanly.
pub struct Server {
    address: SocketAddr,
    /// These are present until the server is dropped.
    running: Option<(Runtime, Arc<Shared>)>,
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's sentence explains it")]
pub enum StartError {
    #[error("cannot listen on {address}: {error}")]
    Listen { address: SocketAddr, error: io::Error },
    #[error("cannot keep rooms in {}: {error}", folder.display())]
    Store { folder: PathBuf, error: StoreError },
    #[error("{} has no index.html, so it is not the game's site", .0.display())]
    NoSite(PathBuf),
    #[error("the rooms in {} would be served as part of the site; keep them outside it", .0.display())]
    DataInSite(PathBuf),
    #[error("a prefix of rooms is 1 to 23 small letters, digits and hyphens")]
    Prefix,
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// What every task of a server can reach.
struct Shared {
    config: Config,
    store: Store,
    rooms: Rooms,
    quotas: Arc<Quotas>,
    /// These take turns, and `readers` fetch from the store, so that neither waits for the other.
    players: Workers,
    readers: Workers,
    metrics: Metrics,
    is_stopping: watch::Sender<bool>,
}

impl Server {
    /// Opens the data folder and listens. The server answers from the moment that this returns.
    pub fn start(config: Config) -> Result<Self, StartError> {
        if config.prefix.as_deref().is_some_and(str::is_empty)
            || secrets::new_room_id(config.prefix.as_deref()).is_none()
        {
            return Err(StartError::Prefix);
        }
        http::check_site(&config)?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_name("server")
            .enable_all()
            .build()?;
        let listener = {
            let _within = runtime.enter();
            let address = config.listen;
            http::listen(address).map_err(|error| StartError::Listen { address, error })?
        };
        let address = listener.local_addr()?;
        let metrics = Metrics::new();
        let store = Store::open(&config.data, metrics.commits.clone())
            .map_err(|error| StartError::Store { folder: config.data.clone(), error })?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let shared = Arc::new(Shared {
            store,
            rooms: Rooms::default(),
            quotas: Arc::new(Quotas::new(&config.limits)?),
            // With more threads than cores, a few slow shots cannot hold up the quick ones.
            players: Workers::new(4 * cores),
            readers: Workers::new(2),
            metrics,
            is_stopping: watch::Sender::new(false),
            config,
        });
        runtime.spawn(http::accept(listener, Arc::clone(&shared)));
        runtime.spawn(rooms::tidy(Arc::clone(&shared)));
        let Config { data, site, .. } = &shared.config;
        tracing::info!(%address, ?data, ?site, connections = shared.quotas.capacity(), "listening");
        Ok(Self { address, running: Some((runtime, shared)) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until SIGTERM or Ctrl+C, and then stops. `ready` runs once those are caught.
    pub fn run_until_signal(self, ready: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let Some((runtime, _)) = &self.running else { return Ok(()) };
        runtime.block_on(async {
            #[cfg(unix)]
            let (mut first, mut second) = {
                use tokio::signal::unix::{SignalKind, signal};
                // Once SIGXFSZ is caught, a file at its size limit is a full disk and no crash.
                const SIGXFSZ: i32 = 25;
                drop(signal(SignalKind::from_raw(SIGXFSZ))?);
                (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
            };
            #[cfg(windows)]
            let (mut first, mut second) =
                (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);
            ready()?;
            tokio::select! { _ = first.recv() => Ok(()), _ = second.recv() => Ok(()) }
        })
    }

    /// Finishes the plays under way, tells every client, and closes the data folder.
    pub fn stop(self) {}
}

impl Drop for Server {
    fn drop(&mut self) {
        let Some((runtime, shared)) = self.running.take() else { return };
        tracing::info!("stopping");
        shared.is_stopping.send_replace(true);
        let deadline = std::time::Instant::now() + GRACE;
        while shared.quotas.connections() + shared.rooms.count() > 0
            && std::time::Instant::now() < deadline
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        drop(runtime);
        drop(shared);
        tracing::info!("stopped");
    }
}

impl Shared {
    /// Ends once the server is stopping.
    async fn stopping(&self) {
        _ = self.is_stopping.subscribe().wait_for(|&is_stopping| is_stopping).await;
    }
}

/// Locks data that no panic can leave half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
