//! Coming into a room, and leaving it.

use std::sync::Arc;

use cueframe_formats::online::stored::GameText;
use cueframe_formats::online::{ErrorCode, Refusal, Token, notices};
use cueframe_game_logic::{PlayerName, Side};
use tokio::time::Instant;

use super::{Member, MemberId, Room};
use crate::outbox::Outbox;
use crate::quotas::Pass;
use crate::secrets::{self, Role, SeatKeys};
use crate::store::{Change, Edit};

/// A phone that changes network leaves a dead connection behind, so the newest of these win.
const CONNECTIONS_PER_SEAT: usize = 4;

/// A connection that has sent `join`.
pub(crate) struct Arrival {
    pub(crate) token: Token,
    pub(crate) seat: Option<Token>,
    pub(crate) name: Option<PlayerName>,
    pub(crate) outbox: Outbox,
    pub(crate) pass: Arc<Pass>,
}

impl Room {
    pub(super) async fn join(&mut self, arrival: Arrival) -> Result<MemberId, Refusal> {
        let Arrival { token, seat, name, outbox, pass } = arrival;
        let role = self.keys.role_of(&token);
        let role = role
            .ok_or_else(|| Refusal::new(ErrorCode::BadToken, "the token is none of this room's"))?;
        let (side, token) = match role {
            Role::Seat(side) => {
                // A name is not worth keeping a player out for, as on a full disk.
                _ = self.save_seat(side, name, None).await;
                (Some(side), token)
            }
            Role::Invitation => (Some(Side::Second), self.use_invitation(seat, name).await?),
            Role::Watcher => (None, token),
        };
        let text = GameText::of(&self.session)?;
        self.make_room_at(side)?;
        let watch = side.map(|_| secrets::watching_token(&token));
        let member = self.members.add(Member { side, watch, outbox, pass });
        if side.is_some() {
            self.progress.is_clock_armed |= self.are_both_here();
            if self.clock.deadline().is_none() {
                self.restart_clock();
            }
            self.note_visit();
        }
        tracing::debug!(room = %self.id, ?side, "joined");
        self.tell_state(&text, Some((member, (role == Role::Invitation).then_some(&token))));
        self.members.tell_those(notices::status(&self.status()), |each, _| each != member);
        Ok(member)
    }

    pub(super) fn leave(&mut self, member: MemberId) {
        self.note_visit();
        if self.members.remove(member) {
            self.tell_status();
        }
    }

    pub(super) fn are_both_here(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.members.is_connected(side))
    }

    /// Puts off the room's expiry if a player is here. Doing so at every visit would wear the disk.
    pub(super) fn note_visit(&mut self) {
        let is_due =
            self.touched.is_none_or(|at| at.elapsed() > self.shared.config.limits.expiry / 1000);
        if is_due && Side::BOTH.into_iter().any(|side| self.members.is_connected(side)) {
            self.touched = Some(Instant::now());
            self.shared.store.write_later(Change::Touch(self.id.clone()));
        }
    }

    /// Gives the token of the second seat. A guest who brought their own may ask again, in case the
    /// first answer was lost.
    async fn use_invitation(
        &mut self,
        own: Option<Token>,
        name: Option<PlayerName>,
    ) -> Result<Token, Refusal> {
        let token = own.unwrap_or_else(secrets::new_token);
        let is_free = self.keys.seats[Side::Second.index()].is_none();
        match self.keys.role_of(&token) {
            Some(Role::Seat(Side::Second)) => {}
            None if is_free => {
                self.save_seat(Side::Second, name, Some(SeatKeys::of(&token))).await?
            }
            Some(_) if is_free => {
                return Err(Refusal::new(
                    ErrorCode::BadMessage,
                    "seat: the token must be a new one",
                ));
            }
            Some(_) | None => {
                return Err(Refusal::new(
                    ErrorCode::InvitationUsed,
                    "the invitation has been used",
                ));
            }
        }
        Ok(token)
    }

    /// Stores whatever is new of a seat: its keys, and a name if it has none.
    async fn save_seat(
        &mut self,
        side: Side,
        name: Option<PlayerName>,
        keys: Option<SeatKeys>,
    ) -> Result<(), Refusal> {
        let mut edits = Vec::from_iter(keys.map(Edit::SeatGuest));
        let mut session = self.session.clone();
        let mut fixture = session.fixture().clone();
        if name.is_some() && fixture.names[side.index()].is_none() {
            fixture.names[side.index()] = name;
            session = session.with_fixture(fixture);
            edits.push(Edit::SetGame(GameText::of(&session)?));
        }
        if !edits.is_empty() {
            self.save(self.progress, edits).await?;
            self.session = session;
            self.keys.seats[side.index()] = keys.or(self.keys.seats[side.index()]);
        }
        Ok(())
    }

    fn make_room_at(&mut self, side: Option<Side>) -> Result<(), Refusal> {
        let present: Vec<MemberId> = self.members.at(side).collect();
        let watchers = self.shared.config.limits.watchers;
        if side.is_none() && present.len() >= watchers {
            return Err(Refusal::new(
                ErrorCode::TooManyWatchers,
                format!("a room may have {watchers} watchers"),
            ));
        }
        if side.is_some() && present.len() >= CONNECTIONS_PER_SEAT {
            let replaced = Refusal::new(ErrorCode::Replaced, "this seat has been opened elsewhere");
            self.members.tell(present[0], self.shared.metrics.refuse(&replaced));
            self.members.remove(present[0]);
        }
        Ok(())
    }
}
