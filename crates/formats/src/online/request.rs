//! What a client sends to a room.

use cueframe_game_logic::{Action, ActionError, PlayerName, Position};
use serde::{Deserialize, Serialize};

use super::{
    ErrorCode, MAX_REQUEST_BYTES, OLDEST_VERSION, OnlineError, Refusal, Token, VERSION, to_text,
    words,
};
use crate::game::action::ActionJson;
use crate::game::protocol::refusal;
use crate::game::values::{Word, find_name};
use crate::json::{Object, Whole, parse_part, required};
use crate::problem::{At, Problem};
use crate::session::fixture::{name_text, read_name};

/// Each `op`, with the fields that it takes.
const OPS: [(&str, &[&str]); 12] = [
    ("join", &["protocol", "token", "seat", "name"]),
    ("act", &["play", "action"]),
    ("aim", &["play", "action"]),
    ("concede", &["game"]),
    ("next", &["game", "give_break"]),
    ("propose", &["play", "what"]),
    ("accept", &["play", "what"]),
    ("decline", &["play", "what"]),
    ("say", &["phrase"]),
    ("game", &["game"]),
    ("records", &["game", "from"]),
    ("ping", &[]),
];

/// One message from a client. `play` is always the room's count of plays as the client knows it,
/// and `game` the number of a game, so that a message which comes late or twice does nothing.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's sentence explains its fields")]
pub enum Request {
    /// The first message. With an invitation, `seat` is the client's own new token for the seat;
    /// the same pair may be sent again if the answer is lost. `name` is for a seat that has none.
    Join { token: Token, seat: Option<Token>, name: Option<PlayerName> },
    /// Takes a turn.
    Act { play: u32, action: SentAction },
    /// Shows the others the play being prepared. It is never answered.
    Aim { play: u32, action: SentAction },
    /// Gives the game up, whoever is to play.
    Concede { game: u32 },
    /// Begins the game after this one in a match. After a lag only its winner may, who opens
    /// unless it `gives_break` away.
    Next { game: u32, gives_break: bool },
    /// Asks for the opponent's consent. If the opponent has asked the same, this gives it.
    Propose { play: u32, what: Proposal },
    /// Consents to the opponent's proposal.
    Accept { play: u32, what: Proposal },
    /// Refuses the opponent's proposal, or withdraws one's own.
    Decline { play: u32, what: Proposal },
    /// Says a fixed phrase.
    Say(Remark),
    /// Asks for a game of the room, without its plays.
    Game { game: u32 },
    /// Asks for a page of a game's plays, from the one with this number.
    Records { game: u32, from: u32 },
    /// Asks for a `pong`, since a browser's script cannot see a WebSocket's own.
    Ping,
}

words! {
    /// What needs both players' consent.
    Proposal {
        /// Undo the latest play of a game that is not over.
        TakeBack = "take-back",
        /// Begin another match on the same terms, which the other side opens.
        Rematch = "rematch",
    }
}

words! {
    /// All that players can say to each other.
    Remark {
        /// Hello.
        Hello = "hello",
        /// Good luck.
        GoodLuck = "good-luck",
        /// Nice shot.
        NiceShot = "nice-shot",
        /// Unlucky.
        Unlucky = "unlucky",
        /// Sorry, that was a fluke.
        Sorry = "sorry",
        /// Thanks.
        Thanks = "thanks",
        /// One moment, please.
        OneMoment = "one-moment",
        /// Good game.
        GoodGame = "good-game",
        /// I have to go.
        Goodbye = "goodbye",
    }
}

/// An action as `env` has it, whose balls have names that only a position can tell.
#[derive(Clone, Debug)]
pub struct SentAction(pub(super) Box<ActionJson>);

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RequestJson {
    op: Word,
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Object<Box<ActionJson>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    give_break: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    what: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrase: Option<Word>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Whole>,
}

impl Request {
    /// The field `op`.
    pub fn op(&self) -> &'static str {
        match self {
            Self::Join { .. } => "join",
            Self::Act { .. } => "act",
            Self::Aim { .. } => "aim",
            Self::Concede { .. } => "concede",
            Self::Next { .. } => "next",
            Self::Propose { .. } => "propose",
            Self::Accept { .. } => "accept",
            Self::Decline { .. } => "decline",
            Self::Say(_) => "say",
            Self::Game { .. } => "game",
            Self::Records { .. } => "records",
            Self::Ping => "ping",
        }
    }

    /// The message as text.
    pub fn write(&self) -> String {
        let mut json = RequestJson { op: self.op().into(), ..RequestJson::default() };
        match self.clone() {
            Self::Join { token, seat, name } => {
                json.protocol = Some(Whole(VERSION));
                json.token = Some(token.as_str().to_owned());
                json.seat = seat.map(|seat| seat.as_str().to_owned());
                json.name = name_text(&name);
            }
            Self::Act { play, action } | Self::Aim { play, action } => {
                json.play = Some(Whole(play));
                json.action = Some(Object(action.0));
            }
            Self::Concede { game } | Self::Game { game } => json.game = Some(Whole(game)),
            Self::Next { game, gives_break } => {
                json.game = Some(Whole(game));
                json.give_break = gives_break.then_some(true);
            }
            Self::Propose { play, what }
            | Self::Accept { play, what }
            | Self::Decline { play, what } => {
                json.play = Some(Whole(play));
                json.what = Some(what.name().into());
            }
            Self::Say(remark) => json.phrase = Some(remark.name().into()),
            Self::Records { game, from } => {
                json.game = Some(Whole(game));
                json.from = Some(Whole(from));
            }
            Self::Ping => {}
        }
        to_text(&json)
    }

    /// Reads a message.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_REQUEST_BYTES {
            return Err(Refusal::too_large(MAX_REQUEST_BYTES));
        }
        check_protocol(text)?;
        let Object::<RequestJson>(fields) = parse_part(text)?;
        let (op, takes) = find_name(&fields.op, &OPS, |(op, _)| op).at("op")?;
        fields.into_request(op, takes).map_err(|refusal| refusal.of(op))
    }
}

impl RequestJson {
    fn into_request(self, op: &'static str, takes: &[&str]) -> Result<Request, Refusal> {
        if let Some(field) = self.given().find(|field| !takes.contains(field)) {
            return Err(Problem::from(OnlineError::NotInOp { op }).at(field).into());
        }
        let number =
            |value: Option<Whole>, field| -> Result<u32, Problem> { Ok(required(value, field)?.0) };
        let play = || number(self.play, "play");
        let game = || number(self.game, "game");
        let what = || word(&self.what, "what", Proposal::ALL, Proposal::name);
        let action =
            || -> Result<_, Problem> { Ok(SentAction(required(self.action, "action")?.0)) };
        Ok(match op {
            "join" => {
                let token = required(self.token.as_deref(), "token").map_err(Problem::from)?;
                let token = Token::new(token)
                    .ok_or_else(|| Refusal::new(ErrorCode::BadToken, OnlineError::NotAToken))?;
                let seat = self.seat.as_deref().map(read_token).transpose().at("seat")?;
                Request::Join { token, seat, name: read_name(&self.name).at("name")? }
            }
            "act" => Request::Act { play: play()?, action: action()? },
            "aim" => Request::Aim { play: play()?, action: action()? },
            "concede" => Request::Concede { game: game()? },
            "next" => Request::Next { game: game()?, gives_break: self.give_break == Some(true) },
            "propose" => Request::Propose { play: play()?, what: what()? },
            "accept" => Request::Accept { play: play()?, what: what()? },
            "decline" => Request::Decline { play: play()?, what: what()? },
            "say" => Request::Say(word(&self.phrase, "phrase", Remark::ALL, Remark::name)?),
            "game" => Request::Game { game: game()? },
            "records" => Request::Records { game: game()?, from: number(self.from, "from")? },
            _ => Request::Ping,
        })
    }

    fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let fields = [
            ("protocol", self.protocol.is_some()),
            ("token", self.token.is_some()),
            ("seat", self.seat.is_some()),
            ("name", self.name.is_some()),
            ("play", self.play.is_some()),
            ("action", self.action.is_some()),
            ("game", self.game.is_some()),
            ("give_break", self.give_break.is_some()),
            ("what", self.what.is_some()),
            ("phrase", self.phrase.is_some()),
            ("from", self.from.is_some()),
        ];
        fields.into_iter().filter_map(|(field, is_given)| is_given.then_some(field))
    }
}

impl SentAction {
    /// An action to be taken in `position`.
    pub fn new(action: Action, position: &Position) -> Self {
        Self(Box::new(ActionJson::of(action, &|ball| position.state().name(ball).as_str().into())))
    }

    /// The action, if it is well formed for `position`. Whether it is legal is for a session to say.
    pub fn to_action(&self, position: &Position) -> Result<Action, Problem> {
        self.0.to_action_in(position.state(), position.cue_ball()).at("action")
    }
}

impl Refusal {
    /// Says why an action was refused in `position`, and what would be allowed.
    pub fn of_action(error: ActionError, position: &Position) -> Self {
        let code =
            if error == ActionError::OutOfTurn { ErrorCode::OutOfTurn } else { ErrorCode::Illegal };
        Self::new(code, position.game().map_or_else(|| error.into(), |game| refusal(game, error)))
    }
}

/// The version comes first, since a client of another may well send fields that we do not know.
pub(super) fn check_protocol(text: &str) -> Result<(), Refusal> {
    #[derive(Deserialize)]
    struct Header {
        protocol: Option<Whole>,
    }
    let Object(Header { protocol }) = parse_part(text)?;
    let Whole(version) = protocol.unwrap_or(Whole(1));
    let code = match version {
        OLDEST_VERSION..=VERSION => return Ok(()),
        _ if version > VERSION => ErrorCode::TooNew,
        _ => ErrorCode::TooOld,
    };
    let cause = format!("the server speaks protocol {OLDEST_VERSION} to {VERSION}, not {version}");
    Err(Refusal::new(code, cause))
}

pub(super) fn read_token(text: &str) -> Result<Token, OnlineError> {
    Token::new(text).ok_or(OnlineError::NotAToken)
}

fn word<T: Copy>(
    given: &Option<Word>,
    field: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Problem> {
    find_name(required(given.as_ref(), field)?, all, name).at(field)
}
