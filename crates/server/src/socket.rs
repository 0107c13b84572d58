//! One client's WebSocket: its limits, its heartbeat, and the requests that need no room's turn.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use cueframe_formats::online::{ErrorCode, MAX_REQUEST_BYTES, Refusal, Request, RoomId, notices};
use futures_util::{SinkExt, StreamExt};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};

use crate::outbox::{self, Outgoing};
use crate::quotas::Pass;
use crate::room::{self, Arrival, Command, MemberId};
use crate::{Shared, rooms};

/// A socket's buffer keeps the size of its largest frame, so long messages go in pieces of this.
const FRAME_BYTES: usize = 8 << 10;
/// How long a client has to take its last message and answer the close.
const FAREWELL: Duration = Duration::from_secs(1);
/// Sending a byte of earlier plays counts as this much work.
const WORK_PER_BYTE: Duration = Duration::from_nanos(50);

struct Connection {
    shared: Arc<Shared>,
    socket: WebSocketStream<TokioIo<Upgraded>>,
    /// When the client last sent anything.
    heard: Instant,
    messages: DefaultDirectRateLimiter,
    /// The messages over the rate that are refused one by one, before the client is cut off.
    excess: DefaultDirectRateLimiter,
    remarks: DefaultDirectRateLimiter,
}

/// A connection's place in a room.
struct Place {
    room: RoomId,
    pass: Arc<Pass>,
    mailbox: mpsc::Sender<Command>,
    member: MemberId,
    outgoing: Outgoing,
}

/// Why a connection ends.
enum End {
    /// The client or the room is done with it.
    Closed,
    /// The client is silent, or does not read.
    Stalled,
    Refused(Refusal),
}

/// Serves a socket to its end. A browser cannot read why an upgrade failed, so a client that is not
/// `admitted` is told on the socket.
pub(crate) async fn serve(
    shared: Arc<Shared>,
    stream: Upgraded,
    admitted: Result<(RoomId, Arc<Pass>), Refusal>,
) {
    let config = WebSocketConfig::default()
        .read_buffer_size(512)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * FRAME_BYTES)
        .max_message_size(Some(MAX_REQUEST_BYTES))
        .max_frame_size(Some(MAX_REQUEST_BYTES));
    let mut connection = Box::new(Connection {
        shared,
        socket: WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config))
            .await,
        heard: Instant::now(),
        messages: limiter(Duration::from_secs(1) / 30, 60),
        excess: limiter(Duration::from_secs(1), 30),
        remarks: limiter(Duration::from_secs(3), 3),
    });
    let end = match Box::pin(connection.join(admitted)).await {
        Ok(mut place) => {
            let Err(end) = connection.relay(&mut place).await;
            _ = place.mailbox.send(Command::Leave(place.member)).await;
            end
        }
        Err(end) => end,
    };
    _ = timeout(FAREWELL, Box::pin(connection.close(end))).await;
}

impl Connection {
    async fn join(&mut self, admitted: Result<(RoomId, Arc<Pass>), Refusal>) -> Result<Place, End> {
        let (room, pass) = admitted?;
        let not_joined = |cause| Refusal::new(ErrorCode::NotJoined, cause);
        let shared = Arc::clone(&self.shared);
        let first = async {
            loop {
                let frame = self.socket.next().await;
                if let Some(request) = self.request_in(frame)? {
                    break Ok::<_, End>(request?);
                }
            }
        };
        let first = tokio::select! {
            first = timeout(shared.config.limits.greeting, first) => first,
            () = shared.stopping() => return Err(room::stopping().into()),
        };
        let Request::Join { token, seat, name } =
            first.map_err(|_| not_joined("no `join` came in time"))??
        else {
            return Err(not_joined("the first message must be `join`").into());
        };
        pass.begin_work()?;
        let (outbox, outgoing) = outbox::new();
        let arrival = Box::new(Arrival { token, seat, name, outbox, pass: Arc::clone(&pass) });
        let (answer, answered) = oneshot::channel();
        let mailbox = rooms::mailbox(&shared, &room);
        _ = mailbox.send(Command::Join(arrival, answer)).await;
        let joined = answered
            .await
            .map_err(|_| Refusal::new(ErrorCode::Busy, "the room was closing; try again"))?;
        let member = joined.map_err(|refusal| refusal.of("join"))?;
        Ok(Place { room, pass, mailbox, member, outgoing })
    }

    async fn relay(&mut self, place: &mut Place) -> Result<std::convert::Infallible, End> {
        let silence = self.shared.config.limits.silence;
        let mut pinged = Instant::now();
        loop {
            tokio::select! {
                biased;
                queued = place.outgoing.next() => {
                    let (text, since) = queued.ok_or(End::Closed)?;
                    self.send(text, since).await?;
                }
                frame = self.socket.next() => match self.request_in(frame)? {
                    Some(Ok(request)) => Box::pin(self.answer(request, place)).await?,
                    Some(Err(refusal)) => self.refuse(&refusal).await?,
                    None => {}
                },
                () = sleep_until(self.heard.max(pinged) + silence / 3) => {
                    if self.heard.elapsed() >= silence {
                        return Err(End::Stalled);
                    }
                    pinged = Instant::now();
                    self.send_frame(Message::Ping(Bytes::new()), pinged).await?;
                }
            }
        }
    }

    /// The request in a frame, or why it is refused. A ping or a pong holds none.
    fn request_in(
        &mut self,
        frame: Option<Result<Message, Error>>,
    ) -> Result<Option<Result<Request, Refusal>>, End> {
        let message = match frame {
            Some(Ok(message)) => message,
            Some(Err(Error::Capacity(_))) => {
                return Err(Refusal::too_large(MAX_REQUEST_BYTES).into());
            }
            Some(Err(_)) | None => return Err(End::Closed),
        };
        self.heard = Instant::now();
        let request = match message {
            Message::Text(text) => Some(Request::read(&text)),
            Message::Binary(_) => {
                Some(Err(Refusal::new(ErrorCode::BadMessage, "messages are text")))
            }
            Message::Close(_) => return Err(End::Closed),
            Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => None,
        };
        // A client that catches up asks as fast as it is answered, and `fetch` sets that pace.
        let is_fetch = matches!(request, Some(Ok(Request::Game { .. } | Request::Records { .. })));
        if is_fetch || self.messages.check().is_ok() {
            return Ok(request);
        }
        let mut refusal =
            Refusal::new(ErrorCode::TooFast, "a client may send 30 messages a second");
        if let Some(Ok(request)) = request {
            refusal = refusal.of(request.op());
        }
        if self.excess.check().is_ok() { Ok(Some(Err(refusal))) } else { Err(refusal.into()) }
    }

    async fn answer(&mut self, request: Request, place: &Place) -> Result<(), End> {
        let op = request.op();
        let shared = Arc::clone(&self.shared);
        let room = place.room.clone();
        let answer = match request {
            Request::Ping => Ok(notices::PONG.to_owned()),
            Request::Join { .. } => {
                Err(Refusal::new(ErrorCode::BadMessage, "this connection has joined already"))
            }
            Request::Say(_) if self.remarks.check().is_err() => {
                Err(Refusal::new(ErrorCode::TooFast, "a player may say a phrase every 3 seconds"))
            }
            Request::Game { game } => {
                let read = move || match shared.store.earlier_game(&room, game)? {
                    Some((text, history)) => Ok(notices::game(game, &history, &text)),
                    None => Err(Refusal::new(
                        ErrorCode::NotNow,
                        format!("game: {game} is not an earlier game"),
                    )),
                };
                fetch(&self.shared, &place.pass, read).await
            }
            Request::Records { game, from } => {
                let read =
                    move || Ok(notices::records(game, &shared.store.page(&room, game, from)?));
                fetch(&self.shared, &place.pass, read).await
            }
            Request::Act { .. }
            | Request::Aim { .. }
            | Request::Concede { .. }
            | Request::Next { .. }
            | Request::Propose { .. }
            | Request::Accept { .. }
            | Request::Decline { .. }
            | Request::Say(_) => {
                // If the room has closed, its last messages are still to be sent.
                _ = place.mailbox.send(Command::Ask(place.member, Box::new(request))).await;
                return Ok(());
            }
        };
        match answer {
            Ok(text) => self.send(text.into(), Instant::now()).await,
            Err(refusal) => self.refuse(&refusal.of(op)).await,
        }
    }

    async fn refuse(&mut self, refusal: &Refusal) -> Result<(), End> {
        self.send(self.shared.metrics.refuse(refusal).into(), Instant::now()).await
    }

    /// Sends a message that has been waiting `since` then. That time counts against the client, so
    /// one that reads a trickle cannot keep old messages in memory.
    async fn send(&mut self, mut text: Bytes, since: Instant) -> Result<(), End> {
        let start = Instant::now();
        let mut kind = Data::Text;
        while !text.is_empty() {
            let piece = text.split_to(text.len().min(FRAME_BYTES));
            let frame = Frame::message(piece, OpCode::Data(kind), text.is_empty());
            self.send_frame(Message::Frame(frame), since).await?;
            kind = Data::Continue;
        }
        // Nothing was listened for meanwhile, so that time is not the client's silence.
        self.heard += start.elapsed();
        Ok(())
    }

    async fn send_frame(&mut self, frame: Message, since: Instant) -> Result<(), End> {
        let sent =
            timeout_at(since + self.shared.config.limits.silence, self.socket.send(frame)).await;
        sent.map_err(|_| End::Stalled)?.map_err(|_| End::Closed)
    }

    async fn close(&mut self, end: End) {
        match end {
            End::Closed => {}
            End::Stalled => {
                self.shared.metrics.dropped.inc();
                return;
            }
            End::Refused(refusal) => _ = self.refuse(&refusal).await,
        }
        _ = self.socket.close(None).await;
        // Closing with input unread would reset the connection, and lose the last message.
        while let Some(Ok(_)) = self.socket.next().await {}
        _ = tokio::io::AsyncWriteExt::shutdown(self.socket.get_mut()).await;
        _ = tokio::io::copy(self.socket.get_mut(), &mut tokio::io::sink()).await;
    }
}

/// Reads from the store. A client that catches up on a long game is slowed, and never refused.
async fn fetch(
    shared: &Shared,
    pass: &Pass,
    read: impl FnOnce() -> Result<String, Refusal> + Send + 'static,
) -> Result<String, Refusal> {
    while pass.begin_work().is_err() {
        sleep(pass.wait()).await;
    }
    let text = shared.readers.run(read).await?;
    pass.charge(WORK_PER_BYTE * text.len() as u32);
    Ok(text)
}

/// Allows `burst` at once, and one more in each `period`.
fn limiter(period: Duration, burst: u32) -> DefaultDirectRateLimiter {
    let quota = Quota::with_period(period).zip(NonZeroU32::new(burst));
    let (quota, burst) = quota.expect("no limit is zero");
    RateLimiter::direct(quota.allow_burst(burst))
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
