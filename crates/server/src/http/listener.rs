//! Accepts connections, and bounds how many there are and how long each may take.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use super::peer::Peer;
use crate::Shared;

/// The system holds about this many bytes for a client that does not read, in place of megabytes.
const SEND_BUFFER: u32 = 128 << 10;
const MAX_HEADER_BYTES: usize = 16 << 10;
/// A connection that is no WebSocket is asked to end after this, and is cut off after twice this.
const HTTP_LIFETIME: Duration = Duration::from_secs(300);

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let another program take the port over.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Serves each connection in a task of its own, until the server stops.
pub(crate) async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let routes = super::routes(&shared);
    let mut stop = std::pin::pin!(shared.stopping());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => return,
        };
        match accepted.map(|(stream, address)| (stream, Peer::admit(&shared, address.ip()))) {
            Ok((stream, Some(peer))) => {
                tokio::spawn(serve(stream, Arc::new(peer), routes.clone(), Arc::clone(&shared)));
            }
            Ok((_, None)) => _ = shared.metrics.dropped.inc(),
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn serve(stream: TcpStream, peer: Arc<Peer>, routes: Router, shared: Arc<Shared>) {
    _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(Arc::clone(&peer));
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(shared.config.limits.greeting)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = std::pin::pin!(connection);
    tokio::select! {
        _ = connection.as_mut() => return,
        () = shared.stopping() => {}
        () = sleep(HTTP_LIFETIME) => {}
    }
    connection.as_mut().graceful_shutdown();
    _ = timeout(HTTP_LIFETIME, connection).await;
}
