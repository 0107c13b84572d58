//! The figures at `/metrics`. None names a room, a player or an address.

use cueframe_formats::online::{ErrorCode, Refusal};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

/// The upper ends of the buckets, in seconds.
const BUCKETS: [f64; 12] =
    [0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1.0, 5.0];

pub(crate) struct Metrics {
    registry: Registry,
    connections: Gauge,
    rooms: Gauge,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    pub(crate) opened: Counter,
    pub(crate) expired: Counter,
    pub(crate) dropped: Counter,
    pub(crate) plays: Histogram,
    pub(crate) shots: Histogram,
    pub(crate) commits: Histogram,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("cueframe");
        let all = &mut registry;
        let seconds = || Histogram::new(BUCKETS);
        Self {
            connections: add(all, "connections", "Open connections", Gauge::default()),
            rooms: add(all, "rooms", "Rooms in memory", Gauge::default()),
            refusals: add(all, "refusals", "Refusals, by their code", Family::default()),
            opened: add(all, "rooms_opened", "Rooms opened", Counter::default()),
            expired: add(all, "rooms_expired", "Rooms deleted for their age", Counter::default()),
            dropped: add(
                all,
                "connections_dropped",
                "Clients cut off for being silent, slow or too many",
                Counter::default(),
            ),
            plays: add(all, "play_seconds", "From taking up an action to announcing it", seconds()),
            shots: add(all, "shot_seconds", "Simulating, judging and packing a play", seconds()),
            commits: add(
                all,
                "commit_seconds",
                "One write to disk, of any number of plays",
                seconds(),
            ),
            registry,
        }
    }

    /// Counts a refusal, and gives its message.
    pub(crate) fn refuse(&self, refusal: &Refusal) -> String {
        if refusal.code != ErrorCode::Stopping {
            // The sentence may quote what the client sent, which could be a token.
            tracing::debug!(code = refusal.code.name(), op = refusal.op, "refused");
            self.refusals.get_or_create(&[("code", refusal.code.name())]).inc();
        }
        refusal.write()
    }

    /// The page, in the OpenMetrics text format.
    pub(crate) fn write(&self, connections: usize, rooms: usize) -> String {
        self.connections.set(connections as i64);
        self.rooms.set(rooms as i64);
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("memory takes any text");
        text
    }
}
