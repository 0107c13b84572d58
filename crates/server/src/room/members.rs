//! The connections that are in a room.

use std::sync::Arc;

use cueframe_formats::online::Token;
use cueframe_game_logic::Side;
use tokio_tungstenite::tungstenite::Bytes;

use crate::outbox::Outbox;
use crate::quotas::Pass;

/// Tells a room's connections apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MemberId(u64);

pub(super) struct Member {
    /// The seat, or `None` for a watcher.
    pub(super) side: Option<Side>,
    /// The token that this player gives to watchers.
    pub(super) watch: Option<Token>,
    pub(super) outbox: Outbox,
    pub(super) pass: Arc<Pass>,
}

/// The members, oldest first.
#[derive(Default)]
pub(super) struct Members {
    list: Vec<(MemberId, Member)>,
    latest: MemberId,
    /// How many have been dropped for not reading, of which the rest have yet to be told.
    pub(super) dropped: u64,
}

impl Members {
    pub(super) fn add(&mut self, member: Member) -> MemberId {
        self.latest.0 += 1;
        self.list.push((self.latest, member));
        self.latest
    }

    /// Ends the member's connection, and returns whether it was there.
    pub(super) fn remove(&mut self, id: MemberId) -> bool {
        let index = self.list.iter().position(|it| it.0 == id);
        index.map(|index| self.list.remove(index)).is_some()
    }

    pub(super) fn get(&self, id: MemberId) -> Option<&Member> {
        self.list.iter().find(|it| it.0 == id).map(|it| &it.1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those in one seat, or with `None` the watchers.
    pub(super) fn at(&self, side: Option<Side>) -> impl Iterator<Item = MemberId> {
        self.list.iter().filter(move |it| it.1.side == side).map(|it| it.0)
    }

    pub(super) fn is_connected(&self, side: Side) -> bool {
        self.at(Some(side)).next().is_some()
    }

    pub(super) fn tell(&mut self, id: MemberId, text: String) {
        self.tell_those(text, |each, _| each == id);
    }

    pub(super) fn tell_all(&mut self, text: String) {
        self.tell_those(text, |_, _| true);
    }

    pub(super) fn tell_those(
        &mut self,
        text: String,
        is_meant: impl Fn(MemberId, &Member) -> bool,
    ) {
        let text = Bytes::from(text);
        self.tell_each(|id, member| is_meant(id, member).then(|| text.clone()));
    }

    /// Sends each member whatever `write` has for it.
    pub(super) fn tell_each(&mut self, write: impl Fn(MemberId, &Member) -> Option<Bytes>) {
        let before = self.list.len();
        self.list
            .retain(|(id, member)| write(*id, member).is_none_or(|text| member.outbox.send(text)));
        self.dropped += (before - self.list.len()) as u64;
    }
}
