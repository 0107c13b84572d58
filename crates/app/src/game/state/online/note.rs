//! What the player at an online table should know or answer, beside the game itself.

use cueframe_formats::online::Proposal;
use cueframe_game_logic::Side;

use super::Trouble;
use crate::game::state::{Phase, State};

#[derive(Clone, Copy)]
pub(crate) enum OnlineNote<'a> {
    Trouble(&'a Trouble),
    /// This side has proposed something.
    Proposal(Proposal, Side),
    /// Nobody has used the invitation yet.
    Alone,
    /// The player's match is over.
    Over,
}

impl State {
    /// The most pressing note, if there is any.
    pub(crate) fn online_note(&self) -> Option<OnlineNote<'_>> {
        let room = self.online.room.as_ref().filter(|_| self.is_online())?;
        let view = room.view.as_ref()?;
        let is_over = matches!(self.phase, Phase::GameOver);
        if let Some(trouble) = &room.trouble {
            Some(OnlineNote::Trouble(trouble))
        } else if matches!(self.phase, Phase::Shot(_)) || view.side.is_none() {
            None
        } else if let Some((what, side)) = view.status.proposal {
            Some(OnlineNote::Proposal(what, side))
        } else if is_over {
            (!view.session.has_next_game()).then_some(OnlineNote::Over)
        } else {
            view.status.seats.iter().any(|seat| !seat.is_taken).then_some(OnlineNote::Alone)
        }
    }

    /// The whole seconds left on the shot clock, once the balls are at rest.
    pub(crate) fn shot_clock(&self) -> Option<u32> {
        let is_shown = self.is_online() && !matches!(self.phase, Phase::Shot(_));
        let left = self.online.room.as_ref().filter(|_| is_shown)?.clock(self.online.now())?;
        Some((left.ceil() as u32).min(self.online_view()?.options.clock?))
    }

    /// Whether the player of `side` at the online table is connected, if that can be known now.
    pub(crate) fn is_connected(&self, side: Side) -> Option<bool> {
        let room = self.online.room.as_ref().filter(|_| self.is_online())?;
        let seat = &room.view.as_ref()?.status.seats[side.index()];
        match room.trouble {
            None => Some(seat.is_connected),
            Some(_) => (self.own_side() == Some(side)).then_some(false),
        }
    }
}
