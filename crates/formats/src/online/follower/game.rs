//! One game of a room, put together from the server's session and the pages of its plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use cueframe_game_logic::{PlayRecord, Position, Session};

use crate::online::stored::{GameText, PlayText};
use crate::online::{OnlineError, Request, Status};
use crate::problem::{At, Problem};

/// A game whose plays may not all have come yet.
#[derive(Clone, Debug)]
pub(super) struct PartialGame {
    pub(super) number: u32,
    /// The game as it stands, without its plays.
    pub(super) latest: Session,
    /// The numbers of its plays, oldest first.
    history: Vec<u32>,
    /// The plays that have come. A number is never used again, so none can go out of date.
    records: BTreeMap<u32, Arc<PlayRecord>>,
    /// The first play of the page that has been asked for.
    pub(super) asked: Option<u32>,
}

impl PartialGame {
    /// Takes over the plays of `known` if that is the same game.
    pub(super) fn new(
        number: u32,
        text: &GameText,
        history: Vec<u32>,
        known: Option<&Self>,
    ) -> Result<Self, Problem> {
        let latest = text.read().at("session")?;
        if latest.seats().is_none() || !history.is_sorted_by(|earlier, later| earlier < later) {
            return Err(OnlineError::OutOfStep.into());
        }
        let is_same = |it: &&Self| (it.number, it.latest.seed()) == (number, latest.seed());
        let Some(known) = known.filter(is_same) else {
            return Ok(Self { number, latest, history, records: BTreeMap::new(), asked: None });
        };
        let mut records = known.records.clone();
        records.retain(|number, _| history.binary_search(number).is_ok());
        Ok(Self {
            number,
            latest: on_table_of(&latest, &known.latest),
            history,
            records,
            asked: None,
        })
    }

    /// Adds the newest play. `after` is the game that it leaves, where no verdict tells that.
    pub(super) fn push(
        &mut self,
        number: u32,
        text: &PlayText,
        after: Option<&GameText>,
    ) -> Result<Arc<PlayRecord>, Problem> {
        let record = Arc::new(text.read(&self.latest).at("record")?);
        self.latest = match after {
            Some(after) => on_table_of(&after.read().at("session")?, &self.latest),
            None => {
                let Self { latest, .. } = self;
                Session::resumed(
                    latest.seats(),
                    latest.seed(),
                    Vec::new(),
                    record.next_in_game(),
                    None,
                )
                .with_fixture(latest.fixture().clone())
            }
        };
        self.history.push(number);
        self.records.insert(number, Arc::clone(&record));
        Ok(record)
    }

    /// Adds a page of earlier plays.
    pub(super) fn fill(&mut self, page: &[(u32, PlayText)]) -> Result<(), Problem> {
        for (number, text) in page {
            if self.history.binary_search(number).is_ok() && !self.records.contains_key(number) {
                self.records.insert(*number, Arc::new(text.read(&self.latest).at("records")?));
            }
        }
        self.asked = self.asked.filter(|from| !self.records.contains_key(from));
        Ok(())
    }

    /// The request for the next page, unless one is on its way or none is needed.
    pub(super) fn ask(&mut self) -> Option<Request> {
        if self.asked.is_some() || self.is_whole() {
            return None;
        }
        self.asked = self.history.iter().copied().find(|it| !self.records.contains_key(it));
        Some(Request::Records { game: self.number, from: self.asked? })
    }

    pub(super) fn ends_before(&self, number: u32) -> bool {
        self.history.last().is_none_or(|&last| last < number)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.records.len() == self.history.len()
    }

    /// A guest's name arrives in a status, after the game has begun.
    pub(super) fn take_names(&mut self, status: &Status) {
        let mut fixture = self.latest.fixture().clone();
        fixture.names = status.seats.each_ref().map(|seat| seat.name.clone());
        self.latest = self.latest.clone().with_fixture(fixture);
    }

    /// The game with all its plays, once they have come.
    pub(super) fn session(&self) -> Option<Session> {
        let Self { latest, records, .. } = self;
        self.is_whole().then(|| {
            let plays = records.values().cloned().collect();
            Session::resumed(
                latest.seats(),
                latest.seed(),
                plays,
                latest.position().clone(),
                latest.stroke(),
            )
            .with_fixture(latest.fixture().clone())
        })
    }
}

/// The same session on the very table of `known`, so that whatever was built for that is kept.
fn on_table_of(session: &Session, known: &Session) -> Session {
    let old = session.position();
    let setup = Arc::clone(known.position().setup());
    if setup.table() != old.setup().table() {
        return session.clone();
    }
    let position = Position::new(
        setup,
        old.house(),
        old.state().clone(),
        old.names().to_vec(),
        old.cue_ball(),
    );
    Session::resumed(session.seats(), session.seed(), Vec::new(), position, session.stroke())
        .with_fixture(session.fixture().clone())
}
