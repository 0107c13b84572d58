//! WebSockets and posts for online games, each on a thread of its own.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cueframe_formats::session::MAX_BYTES;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, HandshakeError, Message, WebSocket};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::game::{ConnectionId, NetworkEvent, NetworkRequest};

/// The longest wait for one of a host's addresses, so that the next one still gets a try.
const CONNECT_PATIENCE: Duration = Duration::from_secs(4);
/// The longest wait for a handshake or a post. It only ends the thread, since the game has given
/// up by then.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often a quiet socket is read. One TLS stream cannot be shared by a reader and a writer.
const READ_EVERY: Duration = Duration::from_millis(20);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;
type Report = Arc<dyn Fn(NetworkEvent) + Send + Sync>;

/// Carries out the game's [`NetworkRequest`]s. Dropping it closes every socket.
pub struct Network {
    report: Report,
    /// The way to each socket's thread, which closes the socket once this is dropped.
    sockets: BTreeMap<ConnectionId, mpsc::Sender<String>>,
}

impl Network {
    /// `report` is called from other threads with whatever happens.
    pub fn new(report: impl Fn(NetworkEvent) + Send + Sync + 'static) -> Self {
        // This fails only if the provider has been installed already.
        rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
        Self { report: Arc::new(report), sockets: BTreeMap::new() }
    }

    /// Starts what the game has asked for, and returns at once.
    pub fn carry_out(&mut self, request: NetworkRequest) {
        match request {
            NetworkRequest::Open(id, url) => {
                let (sender, outgoing) = mpsc::channel();
                self.sockets.insert(id, sender);
                self.start(id, move |report| {
                    let outcome = connect(&url).and_then(|it| relay(id, it, &outgoing, report));
                    match outcome {
                        Err(Error::Io(error)) => failure(id, &error),
                        Ok(()) | Err(_) => NetworkEvent::Closed(id),
                    }
                });
            }
            NetworkRequest::Send(id, text) => {
                // A thread that has ended has told the game so.
                self.sockets.get(&id).and_then(|socket| socket.send(text).ok());
            }
            NetworkRequest::Close(id) => drop(self.sockets.remove(&id)),
            NetworkRequest::Post { id, url, body } => {
                self.start(id, move |_| match post(&url, &body) {
                    Ok((status, body)) => NetworkEvent::Answered(id, status, body),
                    Err(error) => failure(id, &error.into_io()),
                });
            }
        }
    }

    /// Runs `work` on a new thread, and reports the event that it ends with.
    fn start(&self, id: ConnectionId, work: impl FnOnce(&Report) -> NetworkEvent + Send + 'static) {
        let report = Arc::clone(&self.report);
        let builder = thread::Builder::new().name("network".to_owned());
        if let Err(error) = builder.spawn(move || report(work(&report))) {
            (self.report)(failure(id, &error));
        }
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Network").field("sockets", &self.sockets.len()).finish()
    }
}

fn failure(id: ConnectionId, error: &io::Error) -> NetworkEvent {
    tracing::debug!(%error, "a connection failed");
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => NetworkEvent::Untrusted(id),
        Some(_) | None => NetworkEvent::Closed(id),
    }
}

/// The socket that is returned does not block.
fn connect(url: &str) -> Result<Socket, Error> {
    let request = url.into_client_request()?;
    let uri = request.uri();
    let usual_port = if uri.scheme_str() == Some("wss") { 443 } else { 80 };
    let host = format!("{}:{}", uri.host().unwrap_or(""), uri.port_u16().unwrap_or(usual_port));
    let mut stream = Err(ErrorKind::NotFound.into());
    for address in host.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_PATIENCE));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let limit = Some(MAX_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let socket = match tungstenite::client_tls_with_config(request, stream, Some(config), None) {
        Ok((socket, _)) => socket,
        Err(HandshakeError::Failure(error)) => return Err(error),
        Err(HandshakeError::Interrupted(_)) => return Err(Error::Io(ErrorKind::TimedOut.into())),
    };
    if let MaybeTlsStream::Rustls(stream) = socket.get_ref() {
        stream.get_ref().set_nonblocking(true)?;
    } else if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
        stream.set_nonblocking(true)?;
    }
    Ok(socket)
}

/// Carries messages both ways, until either end closes.
fn relay(
    id: ConnectionId,
    mut socket: Socket,
    outgoing: &mpsc::Receiver<String>,
    report: &Report,
) -> Result<(), Error> {
    report(NetworkEvent::Opened(id));
    loop {
        // A message that cannot be sent at once stays in the socket's buffer for a later flush.
        unless_blocked(match outgoing.recv_timeout(READ_EVERY) {
            Ok(text) => socket.send(Message::text(text)),
            Err(RecvTimeoutError::Timeout) => socket.flush(),
            Err(RecvTimeoutError::Disconnected) => return socket.close(None),
        })?;
        while let Some(message) = unless_blocked(socket.read())? {
            if let Message::Text(text) = message {
                report(NetworkEvent::Received(id, text.as_str().to_owned()));
            }
        }
    }
}

fn unless_blocked<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Returns the answer's status and body. It goes by the same way as the sockets, which is through
/// no proxy and with the system's certificates.
fn post(url: &str, body: &str) -> Result<(u16, String), ureq::Error> {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = RootCerts::from(roots.iter().map(|it| Certificate::from_der(it).to_owned()));
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(roots).build())
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE));
    let agent = config.build().new_agent();
    let mut answer = agent.post(url).content_type("application/json").send(body)?;
    Ok((answer.status().as_u16(), answer.body_mut().read_to_string()?))
}
