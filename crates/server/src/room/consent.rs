//! What needs both players' word: taking a play back, and a rematch.

use std::sync::Arc;

use cueframe_formats::online::stored::GameText;
use cueframe_formats::online::{ErrorCode, Proposal, Refusal, notices};
use cueframe_game_logic::Side;

use super::{Room, referee};
use crate::store::{Edit, Progress};

impl Room {
    pub(super) async fn propose(&mut self, side: Side, what: Proposal) -> Result<(), Refusal> {
        match self.progress.proposal {
            Some(open) if open == (what, side) => return Ok(()),
            Some(open) if open == (what, side.other()) => return self.accept(side, what).await,
            Some(_) | None => {}
        }
        let is_over = self.session.position().state().winner.is_some();
        let obstacle = match what {
            _ if self.declined[side.index()] == Some(what) => Some("the opponent has just said no"),
            // A finished game is in the players' libraries, where nothing could take it back.
            Proposal::TakeBack if is_over => Some("the game is over"),
            Proposal::TakeBack if self.session.is_lag() => Some("a lag cannot be taken back"),
            Proposal::TakeBack => self.history.is_empty().then_some("nothing has been played"),
            Proposal::Rematch => {
                (!is_over || self.session.has_next_game()).then_some("the match is not over")
            }
        };
        if let Some(obstacle) = obstacle {
            return Err(Refusal::new(ErrorCode::NotNow, obstacle));
        }
        self.check_room_bytes()?;
        self.set_proposal(Some((what, side))).await
    }

    pub(super) async fn accept(&mut self, side: Side, what: Proposal) -> Result<(), Refusal> {
        if self.progress.proposal != Some((what, side.other())) {
            return Err(not_proposed(what));
        }
        match what {
            Proposal::TakeBack => self.take_back().await,
            Proposal::Rematch => self.rematch().await,
        }
    }

    pub(super) async fn decline(&mut self, side: Side, what: Proposal) -> Result<(), Refusal> {
        let open = self.progress.proposal.filter(|open| open.0 == what);
        let (_, proposer) = open.ok_or_else(|| not_proposed(what))?;
        self.set_proposal(None).await?;
        if proposer != side {
            self.declined[proposer.index()] = Some(what);
            self.members.tell_all(notices::declined(what, side));
        }
        Ok(())
    }

    /// A proposal is stored, since its answer may come days later.
    async fn set_proposal(&mut self, proposal: Option<(Proposal, Side)>) -> Result<(), Refusal> {
        self.save(Progress { proposal, ..self.progress }, Vec::new()).await?;
        self.tell_status();
        Ok(())
    }

    async fn take_back(&mut self) -> Result<(), Refusal> {
        let number = *self.history.last().ok_or_else(|| not_proposed(Proposal::TakeBack))?;
        let shared = Arc::clone(&self.shared);
        let room = self.id.clone();
        let game = self.progress.game;
        let session = self.session.clone();
        let undo = move || {
            Ok(referee::taken_back(&session, shared.store.play(&room, game, number, &session)?))
        };
        let before = self.shared.readers.run(undo).await?;
        let text = GameText::of(&before)?;
        let progress = Progress { timeouts: [0; 2], ..self.advanced(0) };
        self.save(progress, vec![Edit::RemovePlay(number), Edit::SetGame(text.clone())]).await?;
        self.session = before;
        self.history.pop();
        self.restart_clock();
        self.tell_state(&text, None);
        Ok(())
    }

    async fn rematch(&mut self) -> Result<(), Refusal> {
        let opener = self.progress.opener.other();
        let options = self.options.clone();
        let names = self.session.fixture().names.clone();
        let session =
            self.shared.players.run(move || referee::new_match(&options, names, opener)).await?;
        // Whoever asked may have left since, and must not lose on time for that.
        let is_clock_armed = self.are_both_here();
        let adjust = |progress: &mut Progress| {
            *progress = Progress { opener, is_clock_armed, timeouts: [0; 2], ..*progress };
        };
        self.begin_game(session, adjust).await
    }
}

fn not_proposed(what: Proposal) -> Refusal {
    Refusal::new(ErrorCode::NotNow, format!("the opponent has not proposed a {}", what.name()))
}
