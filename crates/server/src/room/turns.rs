//! Plays, the games of a match, and what happens when the clock runs out.

use std::time::{Duration, Instant};

use cueframe_formats::online::stored::GameText;
use cueframe_formats::online::{ErrorCode, Refusal, SentAction, notices};
use cueframe_game_logic::{Action, Session, Side};

use super::{MemberId, Room, referee};
use crate::quotas::Pass;
use crate::store::{Edit, Progress};

/// A player who runs out of time so often in a row has left, and concedes.
const MAX_TIMEOUTS: u8 = 3;
/// A game's plays, as text, stay within what a player's library can hold in one file.
const MAX_GAME_BYTES: u32 = 60 << 20;
const MAX_ROOM_BYTES: u32 = 256 << 20;
/// A byte of a packed play counts as this much work, which bounds how fast messages can pile up.
const WORK_PER_BYTE: Duration = Duration::from_micros(1);

impl Room {
    /// Takes a turn for `side`. `pass` is that of the player who asked; there is none for the clock.
    pub(super) async fn play(
        &mut self,
        side: Side,
        action: Action,
        pass: Option<&Pass>,
    ) -> Result<(), Refusal> {
        let start = Instant::now();
        if action != Action::Concede(side) {
            self.check_length()?;
        }
        let session = self.session.clone();
        let (turn, work) =
            self.shared.players.run(move || Ok(referee::timed_turn(session, side, action))).await?;
        self.shared.metrics.shots.observe(work.as_secs_f64());
        if let Some(pass) = pass {
            pass.charge(
                work + WORK_PER_BYTE * turn.as_ref().map_or(0, |it| it.packed.len() as u32),
            );
        }
        let referee::Turn { record, text, packed, after, after_text } = turn?;

        let play = self.progress.plays;
        let stored = packed.len();
        let mut progress = self.advanced(text.size());
        progress.game_bytes += text.size() as u32;
        let timeouts = &mut progress.timeouts[side.index()];
        *timeouts = if pass.is_some() { 0 } else { timeouts.saturating_add(1) };
        let edits =
            [Edit::AddPlay(play, packed)].into_iter().chain(after_text.clone().map(Edit::SetGame));
        self.save(progress, edits.collect()).await?;

        if let Some(pass) = pass {
            // The play that ends a game also pays for the start of the next.
            pass.charge_storage(stored + after_text.as_ref().map_or(0, |it| 2 * it.as_str().len()));
        }
        self.session = after;
        self.history.push(play);
        self.clock.hold_for_shot(record.shot.duration());
        self.restart_clock();
        let played = notices::Played {
            play,
            side,
            is_timeout: pass.is_none(),
            record: &record,
            text: &text,
            session: &self.session,
            session_text: after_text.as_ref(),
            status: &self.status(),
        };
        self.members.tell_all(played.write());
        self.shared.metrics.plays.observe(start.elapsed().as_secs_f64());
        tracing::debug!(room = %self.id, play, ?side, "played");
        Ok(())
    }

    pub(super) async fn concede(&mut self, side: Side, pass: Option<&Pass>) -> Result<(), Refusal> {
        if self.session.is_lag() {
            return Err(Refusal::new(ErrorCode::NotNow, "a lag cannot be conceded"));
        }
        self.play(side, Action::Concede(side), pass).await
    }

    /// Begins the match's next game at the wish of `side`, or of the clock.
    pub(super) async fn next_game(
        &mut self,
        side: Option<Side>,
        gives_break: bool,
    ) -> Result<(), Refusal> {
        let next = self.session.next_game(referee::new_seed(), gives_break);
        let next = next.ok_or_else(|| {
            Refusal::new(ErrorCode::NotNow, "no game of a match is waiting to begin")
        })?;
        if self.session.is_lag() && side.is_some_and(|side| side != self.session.shooter()) {
            return Err(Refusal::new(
                ErrorCode::OutOfTurn,
                "the winner of the lag chooses who opens",
            ));
        }
        self.begin_game(next, |_| {}).await
    }

    /// Stores and announces another game, with whatever `adjust` changes beside.
    pub(super) async fn begin_game(
        &mut self,
        session: Session,
        adjust: impl FnOnce(&mut Progress),
    ) -> Result<(), Refusal> {
        self.check_room_bytes()?;
        let text = GameText::of(&session)?;
        let mut progress = self.advanced(text.as_str().len());
        progress.game += 1;
        progress.game_bytes = 0;
        adjust(&mut progress);
        self.save(progress, vec![Edit::SetGame(text.clone())]).await?;
        self.session = session;
        self.history = Vec::new();
        self.restart_clock();
        self.tell_state(&text, None);
        Ok(())
    }

    /// An aim that is late or wrong is dropped in silence, since the next is on its way.
    pub(super) fn relay_aim(&mut self, from: MemberId, side: Side, play: u32, action: &SentAction) {
        let position = self.session.position();
        if play == self.progress.plays
            && side == self.session.shooter()
            && position.state().winner.is_none()
            && let Ok(action @ Action::Play(_)) = action.to_action(position)
        {
            let aim = notices::aim(play, action, position);
            self.members.tell_those(aim, |id, member| id != from && !member.outbox.is_behind());
        }
    }

    pub(super) async fn run_out_of_time(&mut self) {
        let side = self.session.shooter();
        let has_left =
            self.progress.timeouts[side.index()] >= MAX_TIMEOUTS - 1 && !self.session.is_lag();
        let action = referee::idle_action(&self.session)
            .filter(|_| !has_left && self.check_length().is_ok());
        let outcome = match action {
            _ if self.session.has_next_game() => self.next_game(None, false).await,
            Some(action) => self.play(side, action, None).await,
            None => self.concede(side, None).await,
        };
        if let Err(refusal) = outcome {
            // While the disk refuses, the player could not have played either, so has more time.
            self.clock.restart(refusal.code == ErrorCode::Storage && !self.members.is_empty());
            self.tell_status();
        }
    }

    pub(super) fn restart_clock(&mut self) {
        let is_under_way =
            self.session.position().state().winner.is_none() || self.session.has_next_game();
        // A lag that neither player takes would be played again for ever.
        let is_deserted =
            self.session.is_lag() && self.progress.timeouts.iter().all(|&it| it >= MAX_TIMEOUTS);
        self.clock.restart(self.progress.is_clock_armed && is_under_way && !is_deserted);
    }

    /// The progress after anything that changes the table, and stores `bytes` more.
    pub(super) fn advanced(&self, bytes: usize) -> Progress {
        let room_bytes = self.progress.room_bytes + bytes as u32;
        Progress { plays: self.progress.plays + 1, room_bytes, proposal: None, ..self.progress }
    }

    fn check_length(&self) -> Result<(), Refusal> {
        let plays = self.shared.config.limits.plays_per_game;
        if self.history.len() >= plays || self.progress.game_bytes >= MAX_GAME_BYTES {
            let cause = format!("a game may have {plays} plays and {} MiB", MAX_GAME_BYTES >> 20);
            return Err(Refusal::new(ErrorCode::TooLong, cause));
        }
        self.check_room_bytes()
    }

    pub(super) fn check_room_bytes(&self) -> Result<(), Refusal> {
        if self.progress.room_bytes >= MAX_ROOM_BYTES {
            let cause = format!("a room may hold {} MiB; open another", MAX_ROOM_BYTES >> 20);
            return Err(Refusal::new(ErrorCode::TooLong, cause));
        }
        Ok(())
    }
}
