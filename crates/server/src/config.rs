//! What an operator can set.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use cueframe_formats::online::ServerAddress;
use ipnet::IpNet;

/// How a server runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where it listens. Port 0 takes any free one.
    pub listen: SocketAddr,
    /// The folder that holds the rooms. It is made if it is missing.
    pub data: PathBuf,
    /// The folder of the game's web build, if that is to be served.
    pub site: Option<PathBuf>,
    /// The pages on other hosts that may use the rooms.
    pub origins: Vec<ServerAddress>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<Network>,
    /// Who may read `/metrics`, beside this machine itself.
    pub monitors: Vec<Network>,
    /// Begins the id of every new room, so that a proxy can tell which server has it.
    pub prefix: Option<String>,
    /// What clients may use.
    pub limits: Limits,
}

/// What clients may use. An IPv6 address counts as one with the rest of its /64.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The connections in all. There are fewer if the system allows fewer open files.
    pub connections: usize,
    /// The connections from one address.
    pub connections_per_address: usize,
    /// The rooms that one address may open in an hour.
    pub rooms_per_hour: NonZeroU32,
    /// The milliseconds of work that one address may cause in each second.
    pub work_per_address: NonZeroU32,
    /// The megabytes of plays that one address may store in a day.
    pub storage_per_address: NonZeroU32,
    /// The watchers in one room.
    pub watchers: usize,
    /// The plays in one game.
    pub plays_per_game: usize,
    /// How long a room is kept after a player last played or joined.
    pub expiry: Duration,
    /// How long a room with nobody in it and no clock running stays in memory.
    pub idle: Duration,
    /// How long a client may take over a request's headers, its body, or its `join`.
    pub greeting: Duration,
    /// How long a client may stay silent, or leave a message unread. It is pinged meanwhile.
    pub silence: Duration,
}

/// An address, or a range of them such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Network(IpNet);

/// Why a text is no [`Network`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected an address such as 127.0.0.1, or a range such as 10.0.0.0/8")]
pub struct NetworkError;

impl Config {
    /// A browser keeps saved games by address, so the usual port never changes.
    pub const USUAL_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8310);

    /// A server on loopback that keeps its rooms in `data`, and has no site.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            listen: Self::USUAL_ADDRESS,
            data: data.into(),
            site: None,
            origins: Vec::new(),
            proxies: Vec::new(),
            monitors: Vec::new(),
            prefix: None,
            limits: Limits::USUAL,
        }
    }
}

impl Limits {
    /// The limits of a server that is told no others.
    pub const USUAL: Self = Self {
        connections: 50_000,
        connections_per_address: 200,
        rooms_per_hour: NonZeroU32::new(100).expect("it is not zero"),
        work_per_address: NonZeroU32::new(250).expect("it is not zero"),
        storage_per_address: NonZeroU32::new(50).expect("it is not zero"),
        watchers: 50,
        plays_per_game: 5000,
        expiry: Duration::from_secs(30 * 24 * 3600),
        idle: Duration::from_secs(60),
        greeting: Duration::from_secs(10),
        silence: Duration::from_secs(60),
    };
}

impl Network {
    pub(crate) fn any_has(networks: &[Self], address: IpAddr) -> bool {
        networks.iter().any(|Self(network)| network.contains(&address))
    }
}

impl FromStr for Network {
    type Err = NetworkError;

    fn from_str(text: &str) -> Result<Self, NetworkError> {
        let single = || text.parse::<IpAddr>().map(|address| address.to_canonical().into());
        text.parse().or_else(|_| single()).map(Self).map_err(|_| NetworkError)
    }
}
