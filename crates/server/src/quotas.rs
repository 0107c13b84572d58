//! What each address is using: connections, new rooms, work and disk.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cueframe_formats::online::{ErrorCode, Refusal};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::{Limits, lock};

/// This many connections past a limit are let in to be told why they are refused.
const TO_BE_TOLD: usize = 32;
/// Open files that are not connections: the store's, and those of the site being sent.
const OTHER_FILES: u64 = 256;
/// An address may use this much of its future allowance of work at once.
const WORK_AHEAD: Duration = Duration::from_secs(40);
const DAY: Duration = Duration::from_secs(24 * 3600);

pub(crate) struct Quotas {
    limits: Limits,
    connections: AtomicUsize,
    addresses: Mutex<HashMap<IpAddr, Usage>>,
    new_rooms: DefaultKeyedRateLimiter<IpAddr>,
}

struct Usage {
    connections: usize,
    /// When the address will have earned the work done for it. A shot's cost is known only
    /// afterwards, so this is a debt, which a rate limiter could not hold.
    paid_up_at: Instant,
    /// The same for the disk that it has filled.
    disk_paid_up_at: Instant,
}

impl Usage {
    fn new() -> Self {
        let now = Instant::now();
        Self { connections: 0, paid_up_at: now, disk_paid_up_at: now }
    }
}

/// One of the server's connections, for as long as it exists.
pub(crate) struct Slot {
    quotas: Arc<Quotas>,
    is_over_limit: bool,
}

/// One of an address's connections, for as long as it exists.
pub(crate) struct Pass {
    quotas: Arc<Quotas>,
    address: IpAddr,
    is_over_limit: bool,
}

impl Quotas {
    /// This also lets the process open as many files as the system allows it to ask for.
    pub(crate) fn new(limits: &Limits) -> io::Result<Self> {
        let wanted = (limits.connections as u64).saturating_add(OTHER_FILES);
        let files = rlimit::increase_nofile_limit(wanted)?;
        let mut limits = limits.clone();
        limits.connections = limits.connections.min((files - OTHER_FILES.min(files / 2)) as usize);
        Ok(Self {
            connections: AtomicUsize::new(0),
            addresses: Mutex::default(),
            new_rooms: RateLimiter::keyed(Quota::per_hour(limits.rooms_per_hour)),
            limits,
        })
    }

    pub(crate) fn capacity(&self) -> usize {
        self.limits.connections
    }

    pub(crate) fn connections(&self) -> usize {
        self.connections.load(Ordering::Relaxed)
    }

    /// There is none if the connection is to be closed unanswered.
    pub(crate) fn slot(self: &Arc<Self>) -> Option<Slot> {
        let others = self.connections.fetch_add(1, Ordering::Relaxed);
        let slot = Slot { quotas: Arc::clone(self), is_over_limit: others >= self.capacity() };
        (others < self.capacity().saturating_add(TO_BE_TOLD)).then_some(slot)
    }

    /// There is none if the connection is to be closed unanswered.
    pub(crate) fn pass(self: &Arc<Self>, address: IpAddr) -> Option<Pass> {
        let address = subscriber(address);
        let limit = self.limits.connections_per_address;
        let mut addresses = lock(&self.addresses);
        let usage = addresses.entry(address).or_insert_with(Usage::new);
        if usage.connections >= limit.saturating_add(TO_BE_TOLD) {
            return None;
        }
        usage.connections += 1;
        Some(Pass { quotas: Arc::clone(self), address, is_over_limit: usage.connections > limit })
    }

    pub(crate) fn too_many_connections(&self) -> Refusal {
        let limit = self.limits.connections_per_address;
        Refusal::new(
            ErrorCode::TooManyConnections,
            format!("an address may have {limit} connections"),
        )
    }

    /// Forgets the addresses that are using nothing.
    pub(crate) fn tidy(&self) {
        let now = Instant::now();
        lock(&self.addresses).retain(|_, usage| {
            usage.connections > 0 || usage.paid_up_at.max(usage.disk_paid_up_at) > now
        });
        self.new_rooms.retain_recent();
        self.new_rooms.shrink_to_fit();
    }
}

impl Slot {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if self.is_over_limit {
            return Err(Refusal::new(
                ErrorCode::Busy,
                "the server has all the connections that it can take",
            ));
        }
        Ok(())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.quotas.connections.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Pass {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if self.is_over_limit { Err(self.quotas.too_many_connections()) } else { Ok(()) }
    }

    pub(crate) fn open_room(&self) -> Result<(), Refusal> {
        self.quotas.new_rooms.check_key(&self.address).map_err(|_| {
            let limit = self.quotas.limits.rooms_per_hour;
            Refusal::new(
                ErrorCode::TooManyRooms,
                format!("an address may open {limit} rooms in an hour"),
            )
        })
    }

    /// How long the address must wait before more work is done for it.
    pub(crate) fn wait(&self) -> Duration {
        let paid_up_at = lock(&self.quotas.addresses).get(&self.address).map(|it| it.paid_up_at);
        paid_up_at
            .map_or(Duration::ZERO, |at| at.saturating_duration_since(Instant::now() + WORK_AHEAD))
    }

    /// Charges a small piece of work, unless the address must wait.
    pub(crate) fn begin_work(&self) -> Result<(), Refusal> {
        if !self.wait().is_zero() {
            return Err(Refusal::new(
                ErrorCode::TooFast,
                "this address has asked for too much; wait a moment",
            ));
        }
        self.charge(Duration::from_millis(2));
        Ok(())
    }

    pub(crate) fn charge(&self, work: Duration) {
        let earned_in = work * 1000 / self.quotas.limits.work_per_address.get();
        if let Some(usage) = lock(&self.quotas.addresses).get_mut(&self.address) {
            usage.paid_up_at = usage.paid_up_at.max(Instant::now()) + earned_in;
        }
    }

    /// Refuses an address that has stored a whole day's allowance ahead of time.
    pub(crate) fn check_storage(&self) -> Result<(), Refusal> {
        let paid_up_at =
            lock(&self.quotas.addresses).get(&self.address).map(|it| it.disk_paid_up_at);
        if paid_up_at.is_some_and(|at| at > Instant::now() + DAY) {
            let limit = self.quotas.limits.storage_per_address;
            return Err(Refusal::new(
                ErrorCode::TooFast,
                format!("an address may store {limit} MB of plays in a day"),
            ));
        }
        Ok(())
    }

    pub(crate) fn charge_storage(&self, bytes: usize) {
        let earned_in =
            DAY.mul_f64(bytes as f64 / 1e6) / self.quotas.limits.storage_per_address.get();
        if let Some(usage) = lock(&self.quotas.addresses).get_mut(&self.address) {
            usage.disk_paid_up_at = usage.disk_paid_up_at.max(Instant::now()) + earned_in;
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if let Some(usage) = lock(&self.quotas.addresses).get_mut(&self.address) {
            usage.connections -= 1;
        }
    }
}

/// One household is given a whole /64 of IPv6, and could take a new address for every request.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        whole @ IpAddr::V4(_) => whole,
    }
}
