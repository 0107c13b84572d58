//! A client's copy of a room, which it keeps from the server's messages and never simulates.

mod game;

use std::collections::VecDeque;
use std::sync::Arc;

use cueframe_game_logic::{Action, PlayRecord, Session, Side};
use serde::Deserialize;
use serde_json::value::RawValue;

use self::game::PartialGame;
use super::options::OptionsJson;
use super::request::read_token;
use super::status::{ProposalJson, StatusJson, read_side};
use super::stored::{GameText, PlayText};
use super::{
    ErrorCode, OnlineError, Proposal, Refusal, Remark, Request, RoomOptions, SentAction, Status,
    Token,
};
use crate::game::action::ActionJson;
use crate::game::values::Word;
use crate::json::{JsonError, Object, parse_part};
use crate::problem::{At, Problem};

/// Follows one room. Keep it across connections, and it fetches only the plays that it has missed.
///
/// Give it each message with [`receive`](Self::receive), and then send whatever
/// [`next_request`](Self::next_request) asks for.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    room: Option<Room>,
    /// Whether the present connection has had its `state`.
    is_joined: bool,
    /// The earlier games that are wanted, in order.
    wanted: VecDeque<u32>,
    /// Whether the first of them has been asked for.
    has_asked: bool,
    /// The first of them, while its plays come.
    earlier: Option<PartialGame>,
}

#[derive(Clone, Debug)]
struct Room {
    side: Option<Side>,
    seat: Option<Token>,
    watch: Option<Token>,
    plays: u32,
    options: RoomOptions,
    status: Status,
    game: PartialGame,
}

/// A room as it stands.
#[derive(Clone, Debug)]
pub struct RoomView {
    /// This client's seat, or `None` for a watcher.
    pub side: Option<Side>,
    /// The token to come back with, if an invitation has filled the seat.
    pub seat: Option<Token>,
    /// The token that a player can give to watchers.
    pub watch: Option<Token>,
    /// The `play` of the next request. It only ever rises.
    pub plays: u32,
    /// The number of the present game. All before it are over, and a lag counts as one.
    pub game: u32,
    /// That game, with all its plays.
    pub session: Session,
    /// What the room is played under.
    pub options: RoomOptions,
    /// Who is there, what is proposed, and the clock.
    pub status: Status,
}

/// One play, as the server made and judged it.
#[derive(Clone, Debug)]
pub struct Played {
    /// Who acted.
    pub side: Side,
    /// Whether the server acted for a player whose time ran out.
    pub is_timeout: bool,
    /// The play, which is also the last of the room's session.
    pub record: Arc<PlayRecord>,
    /// The room after it.
    pub room: RoomView,
}

/// What a message means for a client.
#[derive(Clone, Debug)]
pub enum Update {
    /// The whole room: after joining, a take-back, or the start of another game.
    State(Box<RoomView>),
    /// Someone has acted.
    Played(Box<Played>),
    /// Someone has come, gone or proposed something, or the clock has started.
    Status(Status),
    /// What the shooter is preparing in the present position.
    Aim(Action),
    /// A player has said something.
    Said(Side, Remark),
    /// This side has refused the other's proposal.
    Declined(Proposal, Side),
    /// The game that [`Follower::fetch_game`] asked for, with its number and all its plays.
    Game(u32, Box<Session>),
    /// The server is there.
    Pong,
    /// The server has refused something, or has sent what only a later release can read.
    Refused(Refusal),
}

#[derive(Deserialize)]
struct StateJson {
    side: Option<Word>,
    seat: Option<String>,
    watch: Option<String>,
    plays: u32,
    game: u32,
    status: StatusJson,
    room: Box<RawValue>,
    history: Vec<u32>,
    session: Box<RawValue>,
}

#[derive(Deserialize)]
struct PlayedJson {
    play: u32,
    side: Word,
    timeout: bool,
    status: StatusJson,
    record: Box<RawValue>,
    session: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct AimJson {
    play: u32,
    action: Object<Box<ActionJson>>,
}

#[derive(Deserialize)]
struct SaidJson {
    side: Word,
    phrase: Word,
}

#[derive(Deserialize)]
struct GameJson {
    game: u32,
    history: Vec<u32>,
    session: Box<RawValue>,
}

#[derive(Deserialize)]
struct RecordsJson {
    game: u32,
    records: Vec<(u32, Box<RawValue>)>,
}

impl Follower {
    /// Takes in one message. There is no update for one of an unknown type, nor while a game's
    /// earlier plays are still coming. After an error, connect and join again.
    pub fn receive(&mut self, text: &str) -> Result<Option<Update>, Problem> {
        self.take_in(text).or_else(|problem| match problem.cause() {
            Some(JsonError::Newer { .. }) => {
                Ok(Some(Update::Refused(Refusal::new(ErrorCode::TooOld, problem))))
            }
            _ => Err(problem),
        })
    }

    /// What must be sent for the follower to catch up, if anything. Ask until there is nothing.
    pub fn next_request(&mut self) -> Option<Request> {
        let room = self.room.as_mut().filter(|_| self.is_joined)?;
        if !room.game.is_whole() {
            return room.game.ask();
        }
        if let Some(earlier) = &mut self.earlier {
            return earlier.ask();
        }
        let game = *self.wanted.front()?;
        (!std::mem::replace(&mut self.has_asked, true)).then_some(Request::Game { game })
    }

    /// Has an earlier game fetched, which then comes as an [`Update::Game`].
    pub fn fetch_game(&mut self, number: u32) {
        if !self.wanted.contains(&number) {
            self.wanted.push_back(number);
        }
    }

    /// Notes that the connection is lost, so that what was asked on it is asked again on the next.
    pub fn disconnected(&mut self) {
        self.is_joined = false;
        self.has_asked = false;
        if let Some(earlier) = &mut self.earlier {
            earlier.asked = None;
        }
    }

    /// The room as it last stood, unless some of its game's plays have yet to come.
    pub fn room(&self) -> Option<RoomView> {
        let Room { side, seat, watch, plays, options, status, game } = self.room.as_ref()?;
        Some(RoomView {
            session: game.session()?,
            side: *side,
            seat: seat.clone(),
            watch: watch.clone(),
            plays: *plays,
            game: game.number,
            options: options.clone(),
            status: status.clone(),
        })
    }

    fn take_in(&mut self, text: &str) -> Result<Option<Update>, Problem> {
        #[derive(Deserialize)]
        struct Header {
            r#type: Word,
        }
        let Object(Header { r#type }) = parse_part(text)?;
        match &*r#type {
            "state" => self.take_state(parse_part(text)?),
            "played" => self.take_played(parse_part(text)?),
            "status" => {
                let status = parse_part::<StatusJson>(text)?.to_status()?;
                let room = self.joined_room()?;
                room.set_status(status.clone());
                Ok(room.game.is_whole().then_some(Update::Status(status)))
            }
            "aim" => {
                let AimJson { play, action: Object(action) } = parse_part(text)?;
                let room = self.joined_room()?;
                if play != room.plays || !room.game.is_whole() {
                    return Ok(None);
                }
                Ok(Some(Update::Aim(SentAction(action).to_action(room.game.latest.position())?)))
            }
            "said" => {
                let SaidJson { side, phrase } = parse_part(text)?;
                let side = read_side(&side)?;
                Ok(Remark::from_name(&phrase).map(|remark| Update::Said(side, remark)))
            }
            "declined" => {
                let declined = parse_part::<ProposalJson>(text)?.to_proposal();
                Ok(declined.map(|(what, side)| Update::Declined(what, side)))
            }
            "game" => self.take_game(parse_part(text)?),
            "records" => self.take_records(parse_part(text)?),
            "pong" => Ok(Some(Update::Pong)),
            "error" => self.take_refusal(Refusal::read(text)?),
            _ => Ok(None),
        }
    }

    fn take_state(&mut self, fields: StateJson) -> Result<Option<Update>, Problem> {
        let token = |text: &Option<String>| text.as_deref().map(read_token).transpose();
        let known = self.room.as_ref();
        let text = GameText(fields.session);
        // The session comes first, since its version tells whether this release is too old.
        let game = PartialGame::new(fields.game, &text, fields.history, known.map(|it| &it.game))?;
        let Object::<OptionsJson>(options) = parse_part(fields.room.get()).at("room")?;
        let mut room = Room {
            side: fields.side.as_deref().map(read_side).transpose()?,
            seat: token(&fields.seat).at("seat")?.or_else(|| known?.seat.clone()),
            watch: token(&fields.watch).at("watch")?,
            plays: fields.plays,
            options: options.into_options().at("room")?,
            status: Status::default(),
            game,
        };
        room.set_status(fields.status.to_status().at("status")?);
        self.room = Some(room);
        self.is_joined = true;
        Ok(self.room().map(Box::new).map(Update::State))
    }

    fn take_played(&mut self, fields: PlayedJson) -> Result<Option<Update>, Problem> {
        let room = self.joined_room()?;
        let is_next = fields.play == room.plays && room.game.ends_before(fields.play);
        let plays = fields.play.checked_add(1).filter(|_| is_next).ok_or(OnlineError::OutOfStep)?;
        let side = read_side(&fields.side)?;
        let status = fields.status.to_status().at("status")?;
        let after = fields.session.map(GameText);
        let record = room.game.push(fields.play, &PlayText(fields.record), after.as_ref())?;
        room.plays = plays;
        room.set_status(status);
        let played = |room| Played { side, is_timeout: fields.timeout, record, room };
        Ok(self.room().map(played).map(Box::new).map(Update::Played))
    }

    fn take_game(&mut self, fields: GameJson) -> Result<Option<Update>, Problem> {
        if self.wanted.front() == Some(&fields.game) {
            let text = GameText(fields.session);
            self.earlier = Some(PartialGame::new(fields.game, &text, fields.history, None)?);
        }
        Ok(self.finish_earlier())
    }

    fn take_records(&mut self, fields: RecordsJson) -> Result<Option<Update>, Problem> {
        let page = fields.records.into_iter().map(|(number, text)| (number, PlayText(text)));
        let page: Vec<_> = page.collect();
        let game = &mut self.joined_room()?.game;
        if game.number == fields.game && !game.is_whole() {
            game.fill(&page)?;
            return Ok(self.room().map(Box::new).map(Update::State));
        }
        if let Some(earlier) = self.earlier.as_mut().filter(|it| it.number == fields.game) {
            earlier.fill(&page)?;
        }
        Ok(self.finish_earlier())
    }

    /// An earlier game that the server cannot give is not asked for again, so the rest still come.
    fn take_refusal(&mut self, refusal: Refusal) -> Result<Option<Update>, Problem> {
        if matches!(refusal.op.as_deref(), Some("game" | "records")) {
            if !self.joined_room()?.game.is_whole() {
                return Err(OnlineError::OutOfStep.into());
            }
            self.drop_earlier();
        }
        Ok(Some(Update::Refused(refusal)))
    }

    fn finish_earlier(&mut self) -> Option<Update> {
        let earlier = self.earlier.as_ref()?;
        let update = Update::Game(earlier.number, Box::new(earlier.session()?));
        self.drop_earlier();
        Some(update)
    }

    fn drop_earlier(&mut self) {
        self.earlier = None;
        self.has_asked = false;
        self.wanted.pop_front();
    }

    fn joined_room(&mut self) -> Result<&mut Room, OnlineError> {
        self.room.as_mut().filter(|_| self.is_joined).ok_or(OnlineError::OutOfStep)
    }
}

impl Room {
    fn set_status(&mut self, status: Status) {
        self.game.take_names(&status);
        self.status = status;
    }
}
