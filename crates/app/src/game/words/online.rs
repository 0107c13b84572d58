//! Words for online play: who is there, what is proposed, and why a server is out of reach.

use cueframe_formats::online::{ErrorCode, Remark, RoomView, ServerAddress};
use cueframe_formats::session::seats::{HeldSeat, Standing};
use cueframe_game_logic::Side;

use super::Words;
use crate::game::state::{OnlineNote, Phase, State, Trouble};

/// The server's own reason is cut to this many letters.
const MAX_DETAIL: usize = 200;

impl Words {
    /// The names come in the order of [`Side::BOTH`]. A player is "You", whatever the others see.
    pub(crate) fn online_players(&self, view: &RoomView) -> [String; 2] {
        let you = self.get("player-you");
        let unnamed = self.players(&view.session);
        Side::BOTH.map(|side| {
            let name = view.status.seats[side.index()].name.as_ref().map(|it| it.as_str());
            match name.filter(|name| *name != you) {
                _ if view.side == Some(side) => you.clone(),
                Some(name) => name.to_owned(),
                None if view.side.is_none() && name.is_none() => unnamed[side.index()].clone(),
                None => self.get("online-friend"),
            }
        })
    }

    pub(crate) fn remark(&self, remark: Remark) -> String {
        self.get(&format!("remark-{}", remark.name()))
    }

    pub(crate) fn remark_by(&self, name: &str, remark: Remark) -> String {
        self.with("online-said", &[("name", name), ("remark", &self.remark(remark))])
    }

    /// A browser does not say whether a server is down or only turns away other hosts' pages.
    pub(in crate::game) fn trouble_in(
        &self,
        state: &State,
        trouble: &Trouble,
        server: &ServerAddress,
    ) -> String {
        let is_foreign =
            state.online.page.as_ref().is_some_and(|it| it.origin() != server.origin());
        let text = self.trouble(trouble, server);
        match is_foreign && *trouble == Trouble::Unreachable {
            true => format!("{text} {}", self.get("online-other-page")),
            false => text,
        }
    }

    fn trouble(&self, trouble: &Trouble, server: &ServerAddress) -> String {
        let server = ("server", without_scheme(server));
        let refusal = match trouble {
            Trouble::Unreachable => return self.with("online-unreachable", &[server]),
            Trouble::Untrusted => return self.with("online-untrusted", &[server]),
            Trouble::Garbled => return self.with("online-garbled", &[server]),
            Trouble::Refused(refusal) => refusal,
        };
        let detail: String = refusal.message.chars().take(MAX_DETAIL).collect();
        self.with(&refusal_id(refusal.code), &[server, ("detail", &detail)])
    }

    pub(in crate::game) fn online_note(&self, state: &State) -> Option<String> {
        let room = state.online.room.as_ref()?;
        Some(match state.online_note()? {
            OnlineNote::Trouble(trouble) if trouble.is_final() => {
                self.trouble(trouble, &room.address.server)
            }
            OnlineNote::Trouble(trouble) => {
                let next = if room.has_pending() { "online-move-waits" } else { "online-retrying" };
                format!("{} {}", self.trouble(trouble, &room.address.server), self.get(next))
            }
            OnlineNote::Proposal(what, side) => {
                let verb = if state.own_side() == Some(side) { "asked" } else { "asks" };
                let other = state.own_side().map_or(side, Side::other);
                let name = &state.online_names()[other.index()];
                self.with(&format!("online-{verb}-{}", what.name()), &[("name", name)])
            }
            OnlineNote::Alone => self.get("online-alone"),
            OnlineNote::Over => self.get("online-over"),
        })
    }

    /// Says that the player who is to act is not there.
    pub(super) fn absence(&self, state: &State) -> Option<String> {
        let shooter = state.position().state().shooter;
        let is_awaited = matches!(state.phase, Phase::Online(_)) && state.online_note().is_none();
        let is_away = is_awaited && state.is_connected(shooter) == Some(false);
        let name = &state.online_names()[shooter.index()];
        is_away.then(|| self.with("online-is-away", &[("name", name)]))
    }

    /// What a room is called in the list of games.
    pub(crate) fn seat_title(&self, seat: &HeldSeat) -> String {
        let game = seat.game.map_or_else(|| self.get("online-some-game"), |game| self.game(game));
        match &seat.opponent {
            _ if seat.is_watching => self.with("online-title-watching", &[("game", &game)]),
            Some(name) => self.with("online-title", &[("game", &game), ("name", name.as_str())]),
            None => game,
        }
    }

    /// How things stand in that room, and where and when that was.
    pub(crate) fn seat_standing(&self, seat: &HeldSeat, today: u32) -> String {
        let is_watched = seat.is_watching && seat.standing == Standing::OthersTurn;
        let name = if is_watched { "under-way" } else { seat.standing.name() };
        let standing = self.get(&format!("online-standing-{name}"));
        let days = today.saturating_sub(seat.day).to_string();
        let age = self.with("online-days-ago", &[("days", &days)]);
        format!("{standing} · {age} · {}", without_scheme(&seat.address.server))
    }
}

fn without_scheme(server: &ServerAddress) -> &str {
    server.as_str().split_once("://").map_or("", |(_, rest)| rest)
}

/// The codes that only a faulty program would meet share a sentence, which quotes the server.
fn refusal_id(code: ErrorCode) -> String {
    use ErrorCode::{BadMessage, Illegal, NotJoined, Stale, TooLarge, Unknown, Watching};
    let is_rare =
        [BadMessage, Illegal, NotJoined, Stale, TooLarge, Unknown, Watching].contains(&code);
    format!("online-refused-{}", if is_rare { "other" } else { code.name() })
}

#[cfg(test)]
mod tests {
    use cueframe_formats::online::Refusal;
    use cueframe_formats::settings::Language;

    use super::*;

    #[test]
    fn every_refusal_and_remark_has_words_in_both_languages() {
        let server = ServerAddress::new("pool.example").unwrap();
        for words in Language::ALL.map(Words::new) {
            let trouble = |&code| Trouble::Refused(Refusal::new(code, "why"));
            let refusals = ErrorCode::ALL.iter().map(|code| words.trouble(&trouble(code), &server));
            for text in refusals.chain(Remark::ALL.iter().map(|&remark| words.remark(remark))) {
                assert!(!text.starts_with("online-") && !text.starts_with("remark-"), "{text}");
            }
        }
    }
}
