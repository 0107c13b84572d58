//! What is done to a session: a match begun, a turn taken. None of it waits, or changes a room.

use std::sync::Arc;
use std::time::Instant;

use cueframe_formats::online::stored::{GameText, PlayText, without_plays};
use cueframe_formats::online::{ErrorCode, Refusal, RoomOptions};
use cueframe_game_logic::{
    Action, Play, PlayRecord, PlayerName, Seat, Session, Side, TableSetup, Terms,
};
use cueframe_physics::{Ending, Stroke};

use crate::{secrets, tables};

/// The longest that the balls of one shot may move, in seconds.
const MAX_SHOT_SECONDS: f64 = 120.0;
/// The most bytes in the text of one play.
const MAX_PLAY_BYTES: usize = 2 << 20;

/// A turn that has been taken on a copy of a session, and is ready to be stored.
pub(super) struct Turn {
    pub(super) record: Arc<PlayRecord>,
    pub(super) text: PlayText,
    pub(super) packed: Vec<u8>,
    pub(super) after: Session,
    /// The text of `after`, if the play does not tell it or the game is over.
    pub(super) after_text: Option<GameText>,
}

/// The first game or the lag of a match, which `opener` opens unless there is a lag.
pub(crate) fn new_match(
    options: &RoomOptions,
    names: [Option<PlayerName>; 2],
    opener: Side,
) -> Result<Session, Refusal> {
    let no_room = |error| Refusal::new(ErrorCode::BadTable, format!("table: {error}"));
    let setup = TableSetup::new(options.table.clone());
    tables::check(&setup)?;
    let terms = Terms { names, errors: options.errors, format: options.format };
    let seed = new_seed();
    let session = Session::on_terms(setup, options.house, [Seat::Person; 2], &terms, seed)
        .map_err(no_room)?;
    let position = session.position();
    let Some(game) = position.game().filter(|_| opener != session.shooter()) else {
        return Ok(session);
    };
    let rack =
        position.setup().rules(options.house).map_err(no_room)?.rack_for(opener, seed.into());
    let mut fixture = session.fixture().clone();
    if let Some(contest) = &mut fixture.contest {
        contest.opener = Some(opener);
    }
    let position = position.with_game(game.at(rack));
    Ok(Session::resumed(session.seats(), seed, Vec::new(), position, None).with_fixture(fixture))
}

/// Fixes a rack. Players are told it, so it has nothing to do with their stroke error.
pub(super) fn new_seed() -> u32 {
    u32::from_le_bytes(secrets::random())
}

/// Takes the turn, and says how long that took whether or not it was allowed.
pub(super) fn timed_turn(
    session: Session,
    side: Side,
    action: Action,
) -> (Result<Turn, Refusal>, std::time::Duration) {
    let start = Instant::now();
    (take_turn(session, side, action), start.elapsed())
}

fn take_turn(mut session: Session, side: Side, action: Action) -> Result<Turn, Refusal> {
    // Each stroke has a seed of its own, which is kept nowhere. So no take-back, restart or copy
    // of the disk brings an error again, and none that was seen tells of the next.
    session.set_error_seed(u64::from_le_bytes(secrets::random()));
    if let Err(error) = session.submit(side, action) {
        return Err(Refusal::of_action(error, session.position()));
    }
    let record = Arc::clone(session.plays().last().expect("a play has just been added"));
    let too_costly = || {
        let limits = format!("{MAX_SHOT_SECONDS} s and take {} MiB", MAX_PLAY_BYTES >> 20);
        Refusal::new(ErrorCode::TooCostly, format!("a shot may last {limits}; play another stroke"))
    };
    if record.shot.ending() != Ending::AtRest || record.shot.duration() > MAX_SHOT_SECONDS {
        return Err(too_costly());
    }
    let text = PlayText::of(&record);
    if text.size() > MAX_PLAY_BYTES {
        return Err(too_costly());
    }
    let needs_text = session.is_lag() || session.position().state().winner.is_some();
    let after_text = needs_text.then(|| GameText::of(&session)).transpose()?;
    Ok(Turn { packed: text.pack(), text, record, after: trimmed(&session), after_text })
}

/// All that a room needs in memory. Only a lag is judged by the play before, so a game keeps none.
pub(super) fn trimmed(session: &Session) -> Session {
    match session.plays().last().filter(|_| session.is_lag()) {
        Some(latest) => with_only(Arc::clone(latest), session),
        None => without_plays(session),
    }
}

/// The session as it was before `latest`, its latest play.
pub(super) fn taken_back(session: &Session, latest: PlayRecord) -> Session {
    let mut before = with_only(Arc::new(latest), session).before_play(0).expect("it has one play");
    before.mark(cueframe_game_logic::Mark::Undo);
    before
}

/// What is done for a player whose time has run out: the usual answer to an offer, or a stroke that
/// moves nothing. So the penalty is whatever the game's own rules give for missing every ball.
pub(super) fn idle_action(session: &Session) -> Option<Action> {
    let position = session.position();
    let turn = position.game().and_then(|game| game.turn());
    match turn.filter(|turn| turn.offer.is_some()) {
        Some(turn) => turn.choices.first().copied().map(Action::Choose),
        None => Stroke::new(position.cue_ball(), 0.0, 0.0).ok().map(Play::new).map(Action::Play),
    }
}

fn with_only(play: Arc<PlayRecord>, session: &Session) -> Session {
    let position = session.position().clone();
    Session::resumed(session.seats(), session.seed(), vec![play], position, session.stroke())
        .with_fixture(session.fixture().clone())
}
