//! All of a room that changes without a play: who is there, what is proposed, and the clock.

use cueframe_game_logic::{PlayerName, Side};
use serde::{Deserialize, Serialize};

use super::Proposal;
use crate::game::state::side_name;
use crate::game::values::{Word, find_name};
use crate::problem::{At, Problem};
use crate::rounded;
use crate::session::fixture::{name_text, read_name};

/// The message `status`, and the field of that name in `state` and `played`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// The seats, in the order of [`Side::BOTH`].
    pub seats: [Presence; 2],
    /// How many are watching.
    pub watchers: u32,
    /// What awaits an answer, and who proposed it. Any play ends it.
    pub proposal: Option<(Proposal, Side)>,
    /// The seconds that were left on the shot clock when this was sent, if it is running. It is
    /// over the room's allowance while a shot is still rolling.
    pub clock: Option<f64>,
}

/// Who is in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    /// What the player is called.
    pub name: Option<PlayerName>,
    /// Whether anyone holds the seat. The second is free until the invitation is used.
    pub is_taken: bool,
    /// Whether the player is connected now.
    pub is_connected: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StatusJson {
    seats: [PresenceJson; 2],
    watchers: u32,
    proposal: Option<ProposalJson>,
    clock: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct PresenceJson {
    name: Option<String>,
    taken: bool,
    connected: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProposalJson {
    what: Word,
    side: Word,
}

impl StatusJson {
    pub(super) fn of(status: &Status) -> Self {
        let presence = |seat: &Presence| PresenceJson {
            name: name_text(&seat.name),
            taken: seat.is_taken,
            connected: seat.is_connected,
        };
        Self {
            seats: status.seats.each_ref().map(presence),
            watchers: status.watchers,
            proposal: status.proposal.map(ProposalJson::of),
            clock: status.clock.map(|seconds| rounded(seconds, 3)),
        }
    }

    pub(super) fn to_status(&self) -> Result<Status, Problem> {
        let presence = |side: usize| -> Result<Presence, Problem> {
            let PresenceJson { name, taken, connected } = &self.seats[side];
            let name = read_name(name).at("name").at(side).at("seats")?;
            Ok(Presence { name, is_taken: *taken, is_connected: *connected })
        };
        Ok(Status {
            seats: [presence(0)?, presence(1)?],
            watchers: self.watchers,
            proposal: self.proposal.as_ref().and_then(ProposalJson::to_proposal),
            clock: self.clock.map(|seconds| seconds.max(0.0)),
        })
    }
}

impl ProposalJson {
    pub(super) fn of((what, side): (Proposal, Side)) -> Self {
        Self { what: what.name().into(), side: side_name(side).into() }
    }

    /// A kind of proposal that only a later release has is passed over.
    pub(super) fn to_proposal(&self) -> Option<(Proposal, Side)> {
        Proposal::from_name(&self.what).zip(read_side(&self.side).ok())
    }
}

pub(super) fn read_side(name: &str) -> Result<Side, Problem> {
    find_name(name, &Side::BOTH, side_name).at("side")
}
