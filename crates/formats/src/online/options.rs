//! What a room is played under, and the request and the answer that open one.

use std::ops::RangeInclusive;

use cueframe_game_logic::{HouseRules, Level, MatchFormat, PlayerName, TableSpec};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::{check_protocol, read_token};
use super::{ErrorCode, OnlineError, Refusal, RoomId, Token, VERSION, to_text};
use crate::game::game_named;
use crate::game::house::{entries, with_entries};
use crate::game::values::Word;
use crate::json::{Entries, NameOr, Object, Whole, parse_part};
use crate::problem::{At, Problem};
use crate::session::fixture::{FormatFile, level_name, name_text, read_level, read_name};
use crate::table::{self, TableFile};

/// What stays the same throughout a room's life.
#[derive(Clone, Debug)]
pub struct RoomOptions {
    /// The game and its options.
    pub house: HouseRules,
    /// The table with its balls and physics.
    pub table: TableSpec,
    /// How long a match is.
    pub format: MatchFormat,
    /// The level whose error each side's strokes get.
    pub errors: [Option<Level>; 2],
    /// The seconds that a player has for each action.
    pub clock: Option<u32>,
    /// Whether the players' games may show hints.
    pub allows_hints: bool,
}

/// The body of `POST /rooms`.
#[derive(Clone, Debug)]
pub struct NewRoom {
    /// What the room is played under.
    pub options: RoomOptions,
    /// What the player in the first seat is called.
    pub name: Option<PlayerName>,
}

/// The answer to `POST /rooms`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreatedRoom {
    /// The room.
    pub room: RoomId,
    /// Holds the first seat.
    pub seat: Token,
    /// Fills the second seat.
    pub invitation: Token,
    /// Lets anyone watch.
    pub watch: Token,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OptionsJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    game: Word,
    options: Option<Entries<Value>>,
    /// A preset or a whole table file. No name here is ever taken for a file's.
    table: Option<NameOr<TableFile>>,
    #[serde(rename = "match")]
    format: Option<Object<FormatFile>>,
    errors: Option<[Option<Word>; 2]>,
    clock: Option<Whole>,
    hints: Option<bool>,
}

#[derive(Serialize, Deserialize)]
struct CreatedJson {
    room: String,
    seat: String,
    invitation: String,
    watch: String,
}

impl RoomOptions {
    /// The seconds that a shot clock can have.
    pub const CLOCKS: RangeInclusive<u32> = 5..=3600;

    /// A single game on its usual table, with no stroke error, clock or hints.
    pub fn new(house: HouseRules) -> Self {
        Self {
            house,
            table: TableSpec::of_preset(house.game().preset()),
            format: MatchFormat::default(),
            errors: [None; 2],
            clock: None,
            allows_hints: false,
        }
    }

    /// The options as the server stores them.
    pub fn write(&self) -> String {
        to_text(&OptionsJson::of(self))
    }

    /// Reads what [`write`](Self::write) has written.
    pub fn read(text: &str) -> Result<Self, Problem> {
        parse_part::<Object<OptionsJson>>(text)?.0.into_options()
    }
}

impl NewRoom {
    /// The body as text.
    pub fn write(&self) -> String {
        let protocol = Some(Whole(VERSION));
        to_text(&OptionsJson {
            protocol,
            name: name_text(&self.name),
            ..OptionsJson::of(&self.options)
        })
    }

    /// Reads the body.
    pub fn read(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = str::from_utf8(bytes)
            .map_err(|_| Refusal::new(ErrorCode::BadMessage, "the body is not UTF-8"))?;
        check_protocol(text)?;
        let Object::<OptionsJson>(fields) = parse_part(text)?;
        let name = read_name(&fields.name).at("name")?;
        Ok(Self { options: fields.into_options()?, name })
    }
}

impl CreatedRoom {
    /// The answer as text.
    pub fn write(&self) -> String {
        let [seat, invitation, watch] =
            [&self.seat, &self.invitation, &self.watch].map(|token| token.as_str().to_owned());
        to_text(&CreatedJson { room: self.room.to_string(), seat, invitation, watch })
    }

    /// Reads the body of the answer, whatever its status. What is neither a room nor a refusal, such
    /// as a static host's page, has the code [`ErrorCode::Unknown`].
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let created = || -> Result<Self, Problem> {
            let Object::<CreatedJson>(fields) = parse_part(text)?;
            Ok(Self {
                room: RoomId::new(&fields.room).ok_or(OnlineError::NotARoom).at("room")?,
                seat: read_token(&fields.seat).at("seat")?,
                invitation: read_token(&fields.invitation).at("invitation")?,
                watch: read_token(&fields.watch).at("watch")?,
            })
        };
        created().map_err(|problem| {
            Refusal::read(text).unwrap_or_else(|_| Refusal::new(ErrorCode::Unknown, problem))
        })
    }
}

impl OptionsJson {
    pub(super) fn of(options: &RoomOptions) -> Self {
        Self {
            protocol: None,
            name: None,
            game: options.house.game().name().into(),
            options: Some(entries(options.house, |_| true)),
            table: Some(NameOr::Object((&options.table).into())),
            format: Some(Object(FormatFile::of(options.format))),
            errors: Some(options.errors.map(level_name)),
            clock: options.clock.map(Whole),
            hints: Some(options.allows_hints),
        }
    }

    pub(super) fn into_options(self) -> Result<RoomOptions, Problem> {
        let house = HouseRules::new(game_named(&self.game).at("game")?);
        let mut options = RoomOptions::new(with_entries(house, &self.options)?);
        options.table = match self.table {
            Some(NameOr::Name(name)) => {
                table::preset(&name).map(TableSpec::of_preset).at("table")?
            }
            Some(NameOr::Object(file)) => file.into_spec().at("table")?,
            None => options.table,
        };
        let format = self.format.map(|Object(format)| format.to_format());
        options.format = format.transpose().at("match")?.unwrap_or_default();
        for (side, level) in self.errors.iter().flatten().enumerate() {
            options.errors[side] = read_level(level).at(side).at("errors")?;
        }
        options.clock = self.clock.map(|Whole(seconds)| seconds);
        if options.clock.is_some_and(|seconds| !RoomOptions::CLOCKS.contains(&seconds)) {
            let (least, most) = RoomOptions::CLOCKS.into_inner();
            return Err(OnlineError::Clock { least, most }).at("clock");
        }
        options.allows_hints = self.hints.unwrap_or(false);
        Ok(options)
    }
}
