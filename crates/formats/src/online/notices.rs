//! Writes what the server sends. A [`Follower`](super::Follower) reads it.

use cueframe_game_logic::{Action, PlayRecord, Position, Session, Side};
use serde::Serialize;
use serde_json::value::RawValue;

use super::options::OptionsJson;
use super::status::{ProposalJson, StatusJson};
use super::stored::{GameText, PlayText};
use super::{Proposal, Remark, RoomOptions, SentAction, Status, Token, VERSION, to_text};
use crate::game::action::ActionJson;
use crate::game::protocol::{TableJson, TurnJson};
use crate::game::state::{StateJson, side_name};
use crate::game::verdict::VerdictJson;

/// The answer to `ping`.
pub const PONG: &str = r#"{"type":"pong"}"#;

/// The message `state`: the room as it stands, for one connection.
#[derive(Clone, Copy)]
pub struct State<'a> {
    /// The connection's seat, or `None` for a watcher.
    pub side: Option<Side>,
    /// The token of that seat, if an invitation has just filled it.
    pub seat: Option<&'a Token>,
    /// The token that the player can give to watchers.
    pub watch: Option<&'a Token>,
    /// How many plays the room has had, counting each take-back and each new game as one.
    pub plays: u32,
    /// The number of the present game, from 0.
    pub game: u32,
    /// The numbers of that game's plays.
    pub history: &'a [u32],
    /// The game.
    pub session: &'a Session,
    /// The text of `session`.
    pub text: &'a GameText,
    /// What the room is played under.
    pub options: &'a RoomOptions,
    /// Who is there.
    pub status: &'a Status,
}

/// The message `played`.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    /// The play's number.
    pub play: u32,
    /// Who acted.
    pub side: Side,
    /// Whether the server acted for a player whose time ran out.
    pub is_timeout: bool,
    /// The play.
    pub record: &'a PlayRecord,
    /// The text of `record`.
    pub text: &'a PlayText,
    /// The game after the play.
    pub session: &'a Session,
    /// The text of `session`, which is needed where there is no verdict to tell it.
    pub session_text: Option<&'a GameText>,
    /// Who is there, and the clock for the next action.
    pub status: &'a Status,
}

#[derive(Serialize)]
struct Typed<Fields> {
    r#type: &'static str,
    #[serde(flatten)]
    fields: Fields,
}

/// What a bot needs to choose its next action.
#[derive(Serialize)]
struct Standing {
    state: StateJson,
    turn: Option<TurnJson>,
    lag: bool,
    done: bool,
    r#match: Option<MatchJson>,
}

#[derive(Serialize)]
struct MatchJson {
    games: [u32; 2],
    sets: [u32; 2],
    winner: Option<&'static str>,
}

impl State<'_> {
    /// The message as text.
    pub fn write(&self) -> String {
        #[derive(Serialize)]
        struct Fields<'a> {
            protocol: u32,
            side: Option<&'static str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            seat: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            watch: Option<&'a str>,
            plays: u32,
            game: u32,
            #[serde(flatten)]
            standing: Standing,
            table: TableJson,
            status: StatusJson,
            room: OptionsJson,
            history: &'a [u32],
            session: &'a RawValue,
        }
        let setup = self.session.position().setup();
        let fields = Fields {
            protocol: VERSION,
            side: self.side.map(side_name),
            seat: self.seat.map(Token::as_str),
            watch: self.watch.map(Token::as_str),
            plays: self.plays,
            game: self.game,
            standing: Standing::of(self.session),
            table: TableJson::of(setup.table(), setup.spec.ball, self.options.house.game().pins()),
            status: StatusJson::of(self.status),
            room: OptionsJson::of(self.options),
            history: self.history,
            session: &self.text.0,
        };
        typed("state", fields)
    }
}

impl Played<'_> {
    /// The message as text.
    pub fn write(&self) -> String {
        #[derive(Serialize)]
        struct Fields<'a> {
            play: u32,
            plays: u32,
            side: &'static str,
            timeout: bool,
            played: Option<Box<ActionJson>>,
            verdict: Option<VerdictJson>,
            duration: f64,
            #[serde(flatten)]
            standing: Standing,
            status: StatusJson,
            record: &'a RawValue,
            #[serde(skip_serializing_if = "Option::is_none")]
            session: Option<&'a RawValue>,
        }
        let PlayRecord { before, action, verdict, shot, .. } = self.record;
        let fields = Fields {
            play: self.play,
            plays: self.play + 1,
            side: side_name(self.side),
            timeout: self.is_timeout,
            played: action.map(|action| SentAction::new(action, before).0),
            verdict: verdict.as_ref().map(VerdictJson::of),
            duration: shot.duration(),
            standing: Standing::of(self.session),
            status: StatusJson::of(self.status),
            record: &self.text.0,
            session: self.session_text.filter(|_| verdict.is_none()).map(|text| &*text.0),
        };
        typed("played", fields)
    }
}

/// The message `status`.
pub fn status(status: &Status) -> String {
    typed("status", StatusJson::of(status))
}

/// The message `aim`: what the shooter is preparing in `position` as play number `play`.
pub fn aim(play: u32, action: Action, position: &Position) -> String {
    #[derive(Serialize)]
    struct Fields {
        play: u32,
        action: Box<ActionJson>,
    }
    typed("aim", Fields { play, action: SentAction::new(action, position).0 })
}

/// The message `said`.
pub fn said(side: Side, remark: Remark) -> String {
    #[derive(Serialize)]
    struct Fields {
        side: &'static str,
        phrase: &'static str,
    }
    typed("said", Fields { side: side_name(side), phrase: remark.name() })
}

/// The message `declined`: `side` has refused the opponent's proposal.
pub fn declined(what: Proposal, side: Side) -> String {
    typed("declined", ProposalJson::of((what, side)))
}

/// The message `game`: one of the room's games, and the numbers of its plays.
pub fn game(game: u32, history: &[u32], text: &GameText) -> String {
    #[derive(Serialize)]
    struct Fields<'a> {
        game: u32,
        history: &'a [u32],
        session: &'a RawValue,
    }
    typed("game", Fields { game, history, session: &text.0 })
}

/// The message `records`: a page of a game's plays, each with its number.
pub fn records(game: u32, plays: &[(u32, PlayText)]) -> String {
    #[derive(Serialize)]
    struct Fields<'a> {
        game: u32,
        records: Vec<(u32, &'a RawValue)>,
    }
    let records = plays.iter().map(|(number, text)| (*number, &*text.0)).collect();
    typed("records", Fields { game, records })
}

/// The line that `cueframe serve` prints once it is ready.
pub fn listening(address: &str) -> String {
    format!("{{\"listening\": {}}}\n", to_text(&address))
}

fn typed(kind: &'static str, fields: impl Serialize) -> String {
    to_text(&Typed { r#type: kind, fields })
}

impl Standing {
    fn of(session: &Session) -> Self {
        let position = session.position();
        let state = position.state();
        let turn = position.game().and_then(|game| game.turn());
        Self {
            state: StateJson::of(state, position.setup().spec.ball),
            turn: turn.map(|turn| TurnJson::of(&turn, state)),
            lag: session.is_lag(),
            done: state.winner.is_some(),
            r#match: session.match_score(state).map(|score| MatchJson {
                games: score.games,
                sets: score.sets,
                winner: score.winner.map(side_name),
            }),
        }
    }
}
