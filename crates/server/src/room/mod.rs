//! The task of one room. It does one thing at a time, and changes only once the store has.

mod clock;
mod consent;
mod joining;
mod members;
mod referee;
mod turns;

use std::sync::Arc;

use cueframe_formats::online::stored::GameText;
use cueframe_formats::online::{
    ErrorCode, Presence, Proposal, Refusal, Request, RoomId, RoomOptions, Status, Token, notices,
};
use cueframe_game_logic::{Session, Side};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use self::clock::Clock;
pub(crate) use self::joining::Arrival;
pub(crate) use self::members::MemberId;
use self::members::{Member, Members};
pub(crate) use self::referee::new_match;
use crate::Shared;
use crate::secrets::Keys;
use crate::store::{Change, Edit, Progress, SavedRoom};

/// What a connection asks of a room.
pub(crate) enum Command {
    Join(Box<Arrival>, oneshot::Sender<Result<MemberId, Refusal>>),
    Ask(MemberId, Box<Request>),
    Leave(MemberId),
}

struct Room {
    shared: Arc<Shared>,
    id: RoomId,
    options: RoomOptions,
    keys: Keys,
    progress: Progress,
    /// The present game, [trimmed](referee::trimmed).
    session: Session,
    /// The numbers of its plays.
    history: Vec<u32>,
    members: Members,
    clock: Clock,
    /// What each side has been refused since the last play, and may not ask again.
    declined: [Option<Proposal>; 2],
    /// When the store last heard that a player was here.
    touched: Option<Instant>,
}

/// Loads the room and serves it, until it is idle or the server stops.
pub(crate) async fn run(shared: Arc<Shared>, id: RoomId, mut commands: mpsc::Receiver<Command>) {
    let refusal = match Box::pin(Room::load(&shared, id)).await {
        Ok(mut room) => {
            room.serve(&mut commands).await;
            stopping()
        }
        Err(refusal) => refusal,
    };
    commands.close();
    while let Some(command) = commands.recv().await {
        if let Command::Join(_, answer) = command {
            _ = answer.send(Err(refusal.clone()));
        }
    }
}

pub(crate) fn stopping() -> Refusal {
    Refusal::new(ErrorCode::Stopping, "the server is stopping; connect again in a moment")
}

impl Room {
    async fn load(shared: &Arc<Shared>, id: RoomId) -> Result<Box<Self>, Refusal> {
        let reader = Arc::clone(shared);
        let wanted = id.clone();
        let read = move || Ok(reader.store.room(&wanted, reader.config.limits.expiry)?);
        let saved = shared.readers.run(read).await?;
        let SavedRoom { options, keys, progress, session, history } = saved.ok_or_else(|| {
            Refusal::new(ErrorCode::NoRoom, "there is no such room, or it has expired")
        })?;
        let is_under_way = session.position().state().winner.is_none() || session.has_next_game();
        Ok(Box::new(Self {
            shared: Arc::clone(shared),
            id,
            clock: Clock::new(options.clock, progress.is_clock_armed && is_under_way),
            options,
            keys,
            progress,
            session: referee::trimmed(&session),
            history,
            members: Members::default(),
            declined: [None; 2],
            touched: None,
        }))
    }

    async fn serve(&mut self, commands: &mut mpsc::Receiver<Command>) {
        let shared = Arc::clone(&self.shared);
        let mut stop = std::pin::pin!(shared.stopping());
        loop {
            let deadline = self.clock.deadline();
            let wake = deadline.unwrap_or_else(|| Instant::now() + shared.config.limits.idle);
            tokio::select! {
                biased;
                () = &mut stop => return self.members.tell_all(stopping().write()),
                () = sleep_until(wake) => match deadline {
                    Some(_) => Box::pin(self.run_out_of_time()).await,
                    None if self.members.is_empty() && shared.rooms.retire(&self.id) => return,
                    None => self.note_visit(),
                },
                command = commands.recv() => match command {
                    Some(command) => Box::pin(self.obey(command)).await,
                    None => return,
                },
            }
            while self.members.dropped > 0 {
                shared.metrics.dropped.inc_by(std::mem::take(&mut self.members.dropped));
                self.tell_status();
            }
        }
    }

    async fn obey(&mut self, command: Command) {
        match command {
            Command::Join(arrival, answer) => {
                if let Err(Ok(member)) = answer.send(self.join(*arrival).await) {
                    self.leave(member);
                }
            }
            Command::Ask(member, request) => {
                let op = request.op();
                if let Err(refusal) = self.answer(member, *request).await {
                    self.members.tell(member, self.shared.metrics.refuse(&refusal.of(op)));
                }
            }
            Command::Leave(member) => self.leave(member),
        }
    }

    async fn answer(&mut self, member: MemberId, request: Request) -> Result<(), Refusal> {
        let Some(Member { side, pass, .. }) = self.members.get(member) else { return Ok(()) };
        let side =
            side.ok_or_else(|| Refusal::new(ErrorCode::Watching, "a watcher can only watch"))?;
        let pass = Arc::clone(pass);
        if !matches!(request, Request::Aim { .. } | Request::Say(_)) {
            pass.begin_work()?;
        }
        if matches!(
            request,
            Request::Act { .. }
                | Request::Next { .. }
                | Request::Propose { .. }
                | Request::Accept { .. }
        ) {
            pass.check_storage()?;
        }
        match request {
            Request::Act { play, action } => {
                self.check_play(play)?;
                self.play(side, action.to_action(self.session.position())?, Some(&pass)).await
            }
            Request::Concede { game } => {
                self.check_game(game)?;
                self.concede(side, Some(&pass)).await
            }
            Request::Next { game, gives_break } => {
                self.check_game(game)?;
                self.next_game(Some(side), gives_break).await
            }
            Request::Propose { play, what } => {
                self.check_play(play)?;
                self.propose(side, what).await
            }
            Request::Accept { play, what } => {
                self.check_play(play)?;
                self.accept(side, what).await
            }
            Request::Decline { play, what } => {
                self.check_play(play)?;
                self.decline(side, what).await
            }
            Request::Aim { play, action } => {
                self.relay_aim(member, side, play, &action);
                Ok(())
            }
            Request::Say(remark) => {
                self.members.tell_all(notices::said(side, remark));
                Ok(())
            }
            // The connection answers these itself.
            Request::Join { .. }
            | Request::Game { .. }
            | Request::Records { .. }
            | Request::Ping => Ok(()),
        }
    }

    fn check_play(&self, play: u32) -> Result<(), Refusal> {
        let plays = self.progress.plays;
        let stale = || {
            Refusal::new(ErrorCode::Stale, format!("play: the next play is {plays}, not {play}"))
        };
        (play == plays).then_some(()).ok_or_else(stale)
    }

    fn check_game(&self, game: u32) -> Result<(), Refusal> {
        let present = self.progress.game;
        let stale =
            || Refusal::new(ErrorCode::Stale, format!("game: this is game {present}, not {game}"));
        (game == present).then_some(()).ok_or_else(stale)
    }

    /// Stores a change, and then takes on its progress. The caller takes on the rest.
    async fn save(&mut self, progress: Progress, edits: Vec<Edit>) -> Result<(), Refusal> {
        self.shared.store.write(Change::Advance { room: self.id.clone(), progress, edits }).await?;
        if progress.plays != self.progress.plays {
            self.declined = [None; 2];
        }
        self.progress = progress;
        self.touched = Some(Instant::now());
        Ok(())
    }

    fn status(&self) -> Status {
        let presence = |side: Side| Presence {
            name: self.session.fixture().names[side.index()].clone(),
            is_taken: self.keys.seats[side.index()].is_some(),
            is_connected: self.members.is_connected(side),
        };
        Status {
            seats: Side::BOTH.map(presence),
            watchers: self.members.at(None).count() as u32,
            proposal: self.progress.proposal,
            clock: self.clock.seconds_left(),
        }
    }

    fn tell_status(&mut self) {
        self.members.tell_all(notices::status(&self.status()));
    }

    /// Sends the whole room, whose session is `text`, to everyone. A `newcomer` gets it alone, with
    /// the token of a seat that it has just filled.
    fn tell_state(&mut self, text: &GameText, newcomer: Option<(MemberId, Option<&Token>)>) {
        let status = self.status();
        let Self { progress, history, session, options, members, .. } = self;
        let state = notices::State {
            side: None,
            seat: newcomer.and_then(|(_, seat)| seat),
            watch: None,
            plays: progress.plays,
            game: progress.game,
            history,
            session,
            text,
            options,
            status: &status,
        };
        let for_watchers = std::cell::LazyCell::new(|| state.write().into());
        members.tell_each(|id, Member { side, watch, .. }| {
            newcomer.is_none_or(|(newcomer, _)| newcomer == id).then(|| match side {
                Some(_) => {
                    notices::State { side: *side, watch: watch.as_ref(), ..state }.write().into()
                }
                None => tokio_tungstenite::tungstenite::Bytes::clone(&for_watchers),
            })
        });
    }
}
