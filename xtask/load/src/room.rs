//! One room, with both its players.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use cueframe_formats::online::{CreatedRoom, Proposal, Request, Token};
use futures_util::{SinkExt, StreamExt};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config, tungstenite};

use crate::bot::Message;
use crate::{Options, Result};

/// An answer that takes longer than this counts as none.
const PATIENCE: Duration = Duration::from_secs(30);
/// Players' addresses are only named in a header, and count from this one, which is for benchmarks.
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 0);

type Socket = WebSocketStream<TcpStream>;

pub(crate) struct Room {
    sockets: [Socket; 2],
    /// The latest `state` or `played`.
    latest: Message,
    dice: Pcg64Mcg,
}

/// How a room fared. It ends at its first error, and its later strokes count as unanswered.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) due: usize,
    pub(crate) waits: Vec<Duration>,
    /// The size of all its `played` messages, to one player.
    pub(crate) bytes: usize,
    pub(crate) error: Option<String>,
}

impl Room {
    pub(crate) async fn open(server: SocketAddr, index: u32, options: &Options) -> Result<Self> {
        let [host, guest] =
            [0, 1].map(|side| Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + 2 * index + side));
        let game = &options.games[index as usize % options.games.len()];
        let body = json!({"game": game, "errors": ["club", "club"]}).to_string();
        let length = body.len();
        let head =
            format!("POST /rooms HTTP/1.0\r\nX-Forwarded-For: {host}\r\nContent-Length: {length}");
        let mut stream = TcpStream::connect(server).await?;
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer).await?;
        let room = CreatedRoom::read(answer.split_once("\r\n\r\n").unwrap_or_default().1)?;

        let (first, _) = join(server, &room, &room.seat, host).await?;
        let (second, latest) = join(server, &room, &room.invitation, guest).await?;
        Ok(Self { sockets: [first, second], latest, dice: Pcg64Mcg::seed_from_u64(index.into()) })
    }

    /// Plays from the time that `begun` comes to hold, and stays connected to the end.
    pub(crate) async fn play(
        mut self,
        options: &Options,
        mut begun: watch::Receiver<Option<Instant>>,
    ) -> Tally {
        let start = async { begun.wait_for(Option::is_some).await.ok().and_then(|start| *start) };
        let phase = options.every.mul_f64(self.dice.random());
        let times = std::iter::successors(Some(phase), |time| Some(*time + options.every));
        let times: Vec<_> = times.take_while(|time| *time < options.seconds).collect();
        let mut tally = Tally { due: times.len(), ..Tally::default() };
        let all = async {
            let start = self.idle_until(start).await?.ok_or("the run was called off")?;
            for time in times {
                self.take_turn(start + time, options, &mut tally).await?;
            }
            self.idle_until(sleep_until(start + options.seconds)).await
        };
        tally.error = all.await.err().map(|error| error.to_string());
        tally
    }

    async fn take_turn(&mut self, due: Instant, options: &Options, tally: &mut Tally) -> Result {
        let (play, shooter) = (self.latest.plays, self.latest.shooter());
        let action = self.latest.action(&mut self.dice).ok_or("the bot found nothing to play")?;
        let request = |op| json!({"op": op, "play": play, "action": action}).to_string();
        for left in (1..=options.aims).rev() {
            let time = due - options.every * left / (options.aims + 1);
            self.idle_until(sleep_until(time)).await?;
            self.sockets[shooter].send(request("aim").into()).await?;
        }
        self.idle_until(sleep_until(due)).await?;
        self.sockets[shooter].send(request("act").into()).await?;
        tally.bytes += self.both_receive("played").await?;
        tally.waits.push(due.elapsed());
        if self.latest.done {
            let rematch = Request::Propose { play: self.latest.plays, what: Proposal::Rematch };
            for socket in &mut self.sockets {
                socket.send(rematch.write().into()).await?;
            }
            self.both_receive("state").await?;
        }
        Ok(())
    }

    /// Returns the size of the message.
    async fn both_receive(&mut self, wanted: &str) -> Result<usize> {
        let [first, second] = &mut self.sockets;
        let both = async { tokio::try_join!(receive(first, wanted), receive(second, wanted)) };
        let (text, _) = timeout(PATIENCE, both).await??;
        self.latest = serde_json::from_str(&text)?;
        Ok(text.len())
    }

    /// Reads both sockets meanwhile, which answers the server's pings.
    async fn idle_until<T>(&mut self, event: impl Future<Output = T>) -> Result<T> {
        let [first, second] = &mut self.sockets;
        let both = async { tokio::try_join!(receive(first, "played"), receive(second, "played")) };
        tokio::select! {
            biased;
            value = event => Ok(value),
            received = both => Err(received.err().unwrap_or("a play came unasked".into())),
        }
    }
}

async fn join(
    server: SocketAddr,
    room: &CreatedRoom,
    token: &Token,
    from: Ipv4Addr,
) -> Result<(Socket, Message)> {
    let mut request = format!("ws://{server}/rooms/{}", room.room).into_client_request()?;
    request.headers_mut().insert("x-forwarded-for", from.to_string().parse()?);
    let stream = TcpStream::connect(server).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(16 << 10);
    let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await?;
    socket
        .send(Request::Join { token: token.clone(), seat: None, name: None }.write().into())
        .await?;
    let state = serde_json::from_str(&timeout(PATIENCE, receive(&mut socket, "state")).await??)?;
    Ok((socket, state))
}

/// The next message of the `wanted` type. This server writes the type first.
async fn receive(socket: &mut Socket, wanted: &str) -> Result<tungstenite::Utf8Bytes> {
    loop {
        let tungstenite::Message::Text(text) = socket.next().await.ok_or("closed")?? else {
            continue;
        };
        match text.split('"').nth(3) {
            Some(kind) if kind == wanted => return Ok(text),
            Some("error") => return Err(serde_json::from_str::<Message>(&text)?.code.into()),
            _ => {}
        }
    }
}
