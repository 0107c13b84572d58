//! The file of the seats that a player holds in online rooms. Its tokens are secrets.

use cueframe_game_logic::{GameKind, PlayerName};
use serde::{Deserialize, Serialize};

use super::Format;
use super::fixture::{name_text, read_name};
use crate::cause::causes;
use crate::game::game_named;
use crate::game::values::{Word, find_name};
use crate::json::{Object, Whole, each, to_text};
use crate::online::{RoomId, ServerAddress, Token};
use crate::problem::{At, Problem};

const SEATS: Format = Format { name: "seats", version: 1 };

/// All that the game remembers of online play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    /// The server on which the player last opened a room, unless that was the page's own.
    pub server: Option<ServerAddress>,
    /// What the player is called online.
    pub name: Option<PlayerName>,
    /// The room whose table the player was at, which the next run goes back to.
    pub at_table: Option<RoomAddress>,
    /// The seats, oldest first. No two are in one room.
    pub held: Vec<HeldSeat>,
}

/// Where a room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomAddress {
    /// The server that has the room.
    pub server: ServerAddress,
    /// The room's id there.
    pub room: RoomId,
}

/// A player's or a watcher's place in one room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldSeat {
    /// The room.
    pub address: RoomAddress,
    /// What the player comes back with.
    pub token: Token,
    /// While [`Standing::Invited`], the invitation that is to fill this seat. Later, the one that
    /// the player can give to a friend, until that is used.
    pub invitation: Option<Token>,
    /// Whether the token only watches.
    pub is_watching: bool,
    /// How things stood when the room was last heard from.
    pub standing: Standing,
    /// What is played there, once that is known.
    pub game: Option<GameKind>,
    /// What the opponent is called.
    pub opponent: Option<PlayerName>,
    /// How many of the room's plays have been shown to the player.
    pub seen: u32,
    /// How many of the room's games have gone to the library.
    pub archived: u32,
    /// When the room was last seen to move on, in whole days since 1 January 1970 in UTC.
    pub day: u32,
}

/// What a room is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A link has been opened, and the room has yet to answer.
    Invited,
    /// The other seat is still free.
    Alone,
    /// The player is to act.
    OwnTurn,
    /// Someone else is to act.
    OthersTurn,
    /// The match is over.
    Over,
    /// The server no longer knows the room or the seat.
    Gone,
}

causes! {
    /// What is wrong with a stored seat.
    pub enum SeatError {
        NotAServer = "seat-not-a-server": "this is not the address of a server",
        NotARoom = "seat-not-a-room": "this is not the id of a room",
        NotAToken = "seat-not-a-token": "this is not a token",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatsFile {
    cueframe: Option<Word>,
    version: Option<Whole>,
    server: Option<String>,
    name: Option<String>,
    seats: Option<Vec<Object<SeatFile>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatFile {
    server: String,
    room: String,
    token: String,
    invitation: Option<String>,
    watching: Option<bool>,
    at_table: Option<bool>,
    standing: Word,
    game: Option<Word>,
    opponent: Option<String>,
    seen: Option<Whole>,
    archived: Option<Whole>,
    day: Option<Whole>,
}

impl Seats {
    /// The seat in the room at `address`.
    pub fn get(&self, address: &RoomAddress) -> Option<&HeldSeat> {
        self.held.iter().find(|seat| seat.address == *address)
    }

    /// Adds a seat, or replaces the one in the same room.
    pub fn put(&mut self, seat: HeldSeat) {
        match self.held.iter_mut().find(|held| held.address == seat.address) {
            Some(held) => *held = seat,
            None => self.held.push(seat),
        }
    }

    /// Gives up the seat in the room at `address`.
    pub fn remove(&mut self, address: &RoomAddress) {
        self.held.retain(|seat| seat.address != *address);
        self.at_table.take_if(|at_table| at_table == address);
    }
}

impl Standing {
    /// Every value.
    pub const ALL: [Self; 6] =
        [Self::Invited, Self::Alone, Self::OwnTurn, Self::OthersTurn, Self::Over, Self::Gone];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Invited => "invited",
            Self::Alone => "alone",
            Self::OwnTurn => "own-turn",
            Self::OthersTurn => "others-turn",
            Self::Over => "over",
            Self::Gone => "gone",
        }
    }

    /// Whether more is to come of the room.
    pub fn is_in_progress(self) -> bool {
        !matches!(self, Self::Over | Self::Gone)
    }
}

/// The text of the file that holds `seats`.
pub fn write(seats: &Seats) -> String {
    let held = seats.held.iter().map(|seat| SeatFile {
        server: seat.address.server.to_string(),
        room: seat.address.room.to_string(),
        token: seat.token.as_str().to_owned(),
        invitation: seat.invitation.as_ref().map(|token| token.as_str().to_owned()),
        watching: Some(seat.is_watching),
        at_table: Some(seats.at_table.as_ref() == Some(&seat.address)),
        standing: seat.standing.name().into(),
        game: seat.game.map(|game| game.name().into()),
        opponent: name_text(&seat.opponent),
        seen: Some(Whole(seat.seen)),
        archived: Some(Whole(seat.archived)),
        day: Some(Whole(seat.day)),
    });
    let file = SeatsFile {
        cueframe: Some(SEATS.name.into()),
        version: Some(Whole(SEATS.version)),
        server: seats.server.as_ref().map(ServerAddress::to_string),
        name: name_text(&seats.name),
        seats: Some(held.map(Object).collect()),
    };
    to_text(&file, 2)
}

/// The seats in the bytes of their file. No error quotes a token.
pub fn read(bytes: &[u8]) -> Result<Seats, Problem> {
    SEATS.read(bytes, |file: SeatsFile| {
        let mut seats = Seats {
            server: file.server.as_deref().map(read_server).transpose().at("server")?,
            name: read_name(&file.name).at("name")?,
            ..Seats::default()
        };
        each(file.seats.unwrap_or_default(), |Object(it)| add(&it, &mut seats)).at("seats")?;
        Ok(seats)
    })
}

fn add(file: &SeatFile, seats: &mut Seats) -> Result<(), Problem> {
    let token = |text: &str| Token::new(text).ok_or(SeatError::NotAToken);
    let count = |given: Option<Whole>| given.map_or(0, |Whole(count)| count);
    let address = RoomAddress {
        server: read_server(&file.server).at("server")?,
        room: RoomId::new(&file.room).ok_or(SeatError::NotARoom).at("room")?,
    };
    if file.at_table == Some(true) {
        seats.at_table = Some(address.clone());
    }
    seats.put(HeldSeat {
        address,
        token: token(&file.token).at("token")?,
        invitation: file.invitation.as_deref().map(token).transpose().at("invitation")?,
        is_watching: file.watching == Some(true),
        standing: find_name(&file.standing, &Standing::ALL, Standing::name).at("standing")?,
        game: file.game.as_deref().map(game_named).transpose().at("game")?,
        opponent: read_name(&file.opponent).at("opponent")?,
        seen: count(file.seen),
        archived: count(file.archived),
        day: count(file.day),
    });
    Ok(())
}

fn read_server(text: &str) -> Result<ServerAddress, SeatError> {
    ServerAddress::new(text).ok_or(SeatError::NotAServer)
}
