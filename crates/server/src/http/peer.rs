//! Who is asking: the address behind a connection, and the page that a browser asks for.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Once};

use axum::http::{HeaderMap, HeaderValue, header};
use cueframe_formats::online::{ErrorCode, Refusal, ServerAddress};

use crate::quotas::{Pass, Slot};
use crate::{Config, Network, Shared};

const FORWARDED_FOR: &str = "x-forwarded-for";
/// A request with any of these has come through a proxy.
const PROXY_HEADERS: [&str; 4] = [FORWARDED_FOR, "forwarded", "x-real-ip", "via"];

/// The other end of a connection. It counts against the limits for as long as it exists.
pub(super) struct Peer {
    address: IpAddr,
    slot: Slot,
    /// A trusted proxy has none, since each of its requests is somebody else's.
    pass: Option<Arc<Pass>>,
}

impl Peer {
    /// There is none if the connection is to be closed unanswered.
    pub(super) fn admit(shared: &Shared, address: IpAddr) -> Option<Self> {
        let address = address.to_canonical();
        let is_proxy = Network::any_has(&shared.config.proxies, address);
        let pass = if is_proxy { None } else { Some(Arc::new(shared.quotas.pass(address)?)) };
        Some(Self { address, slot: shared.quotas.slot()?, pass })
    }

    /// The pass of whoever made a request, if they are within the limits on connections.
    pub(super) fn pass(&self, shared: &Shared, headers: &HeaderMap) -> Result<Arc<Pass>, Refusal> {
        self.slot.check()?;
        let pass = match &self.pass {
            Some(own) => {
                self.warn_of_unnamed_proxy(headers);
                Arc::clone(own)
            }
            None => {
                let client = client_behind(self.address, &shared.config.proxies, headers);
                Arc::new(
                    shared
                        .quotas
                        .pass(client)
                        .ok_or_else(|| shared.quotas.too_many_connections())?,
                )
            }
        };
        pass.check().map(|()| pass)
    }

    /// A proxy on this machine would make everyone look local, so nothing that it forwards counts.
    pub(super) fn may_read_metrics(&self, config: &Config, headers: &HeaderMap) -> bool {
        (self.address.is_loopback() || Network::any_has(&config.monitors, self.address))
            && !PROXY_HEADERS.into_iter().any(|name| headers.contains_key(name))
    }

    fn warn_of_unnamed_proxy(&self, headers: &HeaderMap) {
        static WARNING: Once = Once::new();
        if self.address.is_loopback() && headers.contains_key(FORWARDED_FOR) {
            WARNING.call_once(|| {
                let address = self.address;
                tracing::warn!("all of a proxy's clients share one address's limits; add `--trust-proxy {address}`");
            });
        }
    }
}

/// Each proxy adds the address that it heard from, and all before the first of ours is hearsay.
fn client_behind(proxy: IpAddr, trusted: &[Network], headers: &HeaderMap) -> IpAddr {
    let lines = headers.get_all(FORWARDED_FOR).iter().rev();
    let mut client = proxy;
    for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')) {
        let hop = str::from_utf8(hop).unwrap_or_default().trim();
        let address = hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip()));
        match address {
            Ok(address) if Network::any_has(trusted, client) => client = address.to_canonical(),
            Ok(_) | Err(_) => break,
        }
    }
    client
}

/// Allows the server's own page, those that the operator names, and programs, which send no origin.
pub(super) fn check_origin(config: &Config, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let is_own = || {
        let origin = origin.to_str().ok()?;
        let (scheme, _) = origin.split_once("://")?;
        let own = ServerAddress::new(&format!(
            "{scheme}://{}",
            headers.get(header::HOST)?.to_str().ok()?
        ))?;
        Some(own.origin() == origin)
    };
    if is_own() == Some(true) || is_named_origin(config, origin) {
        return Ok(());
    }
    Err(Refusal::new(
        ErrorCode::Origin,
        "this page may not use this server; its operator can add `--allow-origin`",
    ))
}

pub(super) fn is_named_origin(config: &Config, origin: &HeaderValue) -> bool {
    config.origins.iter().any(|allowed| allowed.origin() == origin)
}
