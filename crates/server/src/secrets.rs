//! Tokens, and the hashes that are all that the server keeps of them.

use cueframe_formats::online::{RoomId, Token};
use cueframe_game_logic::Side;
use sha2::{Digest, Sha256};

/// A token has 128 random bits, so a plain hash of it cannot be searched.
pub(crate) type Hash = [u8; 32];

/// What opens a room.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    pub(crate) invitation: Hash,
    /// The second is missing until the invitation is used.
    pub(crate) seats: [Option<SeatKeys>; 2],
}

/// The hashes of a seat's token, and of the watching token that follows from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatKeys {
    pub(crate) seat: Hash,
    pub(crate) watch: Hash,
}

/// What a token is in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Seat(Side),
    Invitation,
    Watcher,
}

impl Keys {
    pub(crate) fn new(seat: &Token, invitation: &Token) -> Self {
        Self { invitation: hash(invitation), seats: [Some(SeatKeys::of(seat)), None] }
    }

    pub(crate) fn role_of(&self, token: &Token) -> Option<Role> {
        let hash = hash(token);
        let seats =
            Side::BOTH.into_iter().zip(self.seats).filter_map(|(side, keys)| Some((side, keys?)));
        let known = seats
            .flat_map(|(side, keys)| [(keys.seat, Role::Seat(side)), (keys.watch, Role::Watcher)]);
        known.chain([(self.invitation, Role::Invitation)]).find(|it| it.0 == hash).map(|it| it.1)
    }
}

impl SeatKeys {
    pub(crate) fn of(seat: &Token) -> Self {
        Self { seat: hash(seat), watch: hash(&watching_token(seat)) }
    }
}

/// It follows from the seat's token, so a player can be told it at every visit though it is never
/// stored. The prefix keeps it from following from the stored hash.
pub(crate) fn watching_token(seat: &Token) -> Token {
    let digest: Hash =
        Sha256::new().chain_update("watch ").chain_update(seat.as_str()).finalize().into();
    Token::from_random(std::array::from_fn(|index| digest[index]))
}

pub(crate) fn new_token() -> Token {
    Token::from_random(random())
}

/// There is none if `prefix` cannot begin an id.
pub(crate) fn new_room_id(prefix: Option<&str>) -> Option<RoomId> {
    RoomId::from_random(prefix, random())
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("no token is safe without the system's random numbers");
    bytes
}

fn hash(token: &Token) -> Hash {
    Sha256::digest(token.as_str()).into()
}
