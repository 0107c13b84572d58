//! Writes a session. A game is saved after every shot, so the text of earlier plays is remembered.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use cueframe_game_logic::{Fixture, PlayRecord, Session, TableSetup};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::action::{ActionFile, StrokeFile};
use super::fixture::FixtureFile;
use super::motion::ShotFile;
use super::parts::{self, Part};
use super::position::{PositionFile, SetupFile};
use super::{
    MAX_BYTES, SESSION, SESSION_WITHOUT_FIXTURE, SESSION_WITHOUT_PARTS, SessionFile, StoredError,
    seat_names,
};
use crate::game::house::has_later_options;
use crate::game::verdict::VerdictJson;
use crate::json::Whole;
use crate::problem::Problem;

const ONLY_TEXT_KEYS: &str = "a stored type has only text for keys, so it can always be written";

/// Writes sessions, and remembers the text of each play and table for as long as it exists.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    plays: TextCache<PlayRecord, PlayText>,
    setups: TextCache<TableSetup, RawValue>,
}

/// A session as its own file and the [`parts`] which that names.
#[derive(Debug)]
pub struct SplitSession {
    /// The text of the session's own file.
    pub text: String,
    /// All its parts, oldest first.
    pub parts: Vec<Part>,
    /// The name and the text of each part that is not stored yet.
    pub new_parts: Vec<(String, String)>,
}

/// Texts by the address of their values. The weak pointer keeps an address from being used again.
type TextCache<T, Text> = HashMap<usize, (Weak<T>, Arc<Text>)>;

/// All of a play's fields but `venue`, whose number depends on the session.
#[derive(Debug, Serialize)]
struct PlayText {
    before: Box<RawValue>,
    action: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meant: Option<Box<RawValue>>,
    verdict: Box<RawValue>,
    next: Box<RawValue>,
    shot: Box<RawValue>,
}

#[derive(Serialize)]
struct NumberedPlay<'a> {
    venue: usize,
    #[serde(flatten)]
    text: &'a PlayText,
}

impl Writer {
    /// The text of `session` as one file.
    pub fn session(&mut self, session: &Session) -> Result<String, Problem> {
        self.split(session, usize::MAX, &[]).map(|split| split.text)
    }

    /// Puts each run of plays that fills `part_bytes` in a part, and the rest in the session's own
    /// file. Those of the `stored` parts that are still true are used again.
    pub fn split(
        &mut self,
        session: &Session,
        part_bytes: usize,
        stored: &[Part],
    ) -> Result<SplitSession, Problem> {
        self.plays.retain(|_, (play, _)| play.strong_count() > 0);
        self.setups.retain(|_, (setup, _)| setup.strong_count() > 0);
        let mut parts: Vec<Part> = Vec::new();
        let mut new_parts = Vec::new();
        let mut rest = session.plays();
        loop {
            let is_used = |name: &str| parts.iter().any(|part| part.name == name);
            let stored_at = |plays: &[Arc<PlayRecord>]| {
                stored.iter().find(|part| part.begins(plays) && !is_used(&part.name))
            };
            let part = if let Some(part) = stored_at(rest) {
                part.clone()
            } else {
                // Practice forgets its oldest plays, so a short run can come before a stored part.
                let length = self.run_length(rest, part_bytes, |it| stored_at(it).is_some());
                let Some(plays) = length.map(|length| rest[..length].to_vec()) else { break };
                let position = rest[plays.len()].before.clone();
                let run = Session::resumed(session.seats(), session.seed(), plays, position, None);
                let run = run.with_fixture(session.fixture().clone());
                let text = self.file(&run, run.plays(), &[])?;
                let is_stored = |name: &str| stored.iter().any(|part| part.name == name);
                let name = parts::name_for(&text, |name| is_used(name) || is_stored(name));
                new_parts.push((name.clone(), text));
                Part { name, plays: run.plays().to_vec() }
            };
            rest = &rest[part.plays.len()..];
            parts.push(part);
        }
        Ok(SplitSession { text: self.file(session, rest, &parts)?, parts, new_parts })
    }

    /// How many of `plays` go by until they fill `part_bytes` or a stored part begins. It is `None`
    /// if no play would be left.
    fn run_length(
        &mut self,
        plays: &[Arc<PlayRecord>],
        part_bytes: usize,
        is_stored: impl Fn(&[Arc<PlayRecord>]) -> bool,
    ) -> Option<usize> {
        let mut size = 0;
        (1..plays.len()).find(|&length| {
            size += cached(&mut self.plays, &plays[length - 1], PlayText::of).len();
            let setup = plays[length].before.setup();
            if !Arc::ptr_eq(setup, plays[length - 1].before.setup()) {
                let text = self.setup_text(setup);
                let is_new = text.get() != self.setup_text(plays[length - 1].before.setup()).get();
                size += if is_new { text.get().len() } else { 0 };
            }
            size >= part_bytes || is_stored(&plays[length..])
        })
    }

    fn setup_text(&mut self, setup: &Arc<TableSetup>) -> Arc<RawValue> {
        cached(&mut self.setups, setup, |it| raw(SetupFile::of(it)))
    }

    /// The file of `session` that holds `own_plays`, which follow those of the `earlier` parts.
    fn file(
        &mut self,
        session: &Session,
        own_plays: &[Arc<PlayRecord>],
        earlier: &[Part],
    ) -> Result<String, Problem> {
        let mut setups = vec![self.setup_text(session.position().setup())];
        let mut plays = Vec::new();
        for played in own_plays.iter().rev() {
            let text = cached(&mut self.plays, played, PlayText::of);
            let setup = self.setup_text(played.before.setup());
            let is_same = |it: &Arc<RawValue>| Arc::ptr_eq(it, &setup) || it.get() == setup.get();
            let known = setups.iter().rposition(is_same);
            plays.push((known.unwrap_or(setups.len()), text));
            setups.extend(known.is_none().then_some(setup));
        }

        let has_parts = !earlier.is_empty();
        let has_fixture = *session.fixture() != Fixture::default();
        let positions = || own_plays.iter().map(|it| &it.before).chain([session.position()]);
        let is_newest = has_fixture
            || own_plays.iter().any(|played| played.meant.is_some())
            || positions().any(|it| it.setup().props().iter().any(|prop| prop.mass.is_some()))
            || positions().filter_map(|position| position.house()).any(has_later_options);
        let version = match (is_newest, has_parts) {
            (true, _) => SESSION.version,
            (false, true) => SESSION_WITHOUT_FIXTURE,
            (false, false) => SESSION_WITHOUT_PARTS,
        };
        let plays = plays.iter().rev().map(|(venue, text)| NumberedPlay { venue: *venue, text });
        let file = SessionFile {
            cueframe: Some(SESSION.name.into()),
            version: Some(Whole(version)),
            earlier: has_parts.then(|| earlier.iter().map(|part| part.name.clone()).collect()),
            seats: session.seats().map(seat_names),
            seed: Some(Whole(session.seed())),
            fixture: has_fixture.then(|| raw(FixtureFile::of(session.fixture()))),
            venue: Some(Whole(0)),
            position: raw(PositionFile::of(session.position())),
            stroke: session.stroke().map(StrokeFile::of).map(raw),
            venues: setups.iter().map(Arc::as_ref).collect(),
            plays: Some(plays.collect()),
        };
        let text = serde_json::to_string_pretty(&file).expect(ONLY_TEXT_KEYS) + "\n";
        if text.len() > MAX_BYTES {
            return Err(StoredError::TooLarge { mebibytes: MAX_BYTES >> 20 }.into());
        }
        Ok(text)
    }
}

/// One item of `plays`, for a session that has a single venue.
pub(crate) fn play(played: &PlayRecord) -> Box<RawValue> {
    raw(PlayText::of(played))
}

impl PlayText {
    fn of(played: &PlayRecord) -> Self {
        let verdict = played.verdict.as_ref();
        Self {
            before: raw(PositionFile::of(&played.before)),
            action: raw(played.action.map(ActionFile::of)),
            meant: played.meant.map(StrokeFile::of).map(raw),
            verdict: raw(verdict.map(VerdictJson::of)),
            next: raw(verdict.map(|it| PositionFile::of_state(&it.next, played.before.setup()))),
            shot: raw(ShotFile::of(&played.shot)),
        }
    }

    fn len(&self) -> usize {
        let Self { before, action, meant, verdict, next, shot } = self;
        [before, action, verdict, next, shot]
            .into_iter()
            .chain(meant)
            .map(|field| field.get().len())
            .sum()
    }
}

fn cached<T, Text: ?Sized, Made: Into<Arc<Text>>>(
    cache: &mut TextCache<T, Text>,
    value: &Arc<T>,
    write: impl FnOnce(&T) -> Made,
) -> Arc<Text> {
    let entry = cache.entry(Arc::as_ptr(value).addr());
    let (_, text) = entry.or_insert_with(|| (Arc::downgrade(value), write(value).into()));
    Arc::clone(text)
}

/// The value as JSON on one line.
fn raw(value: impl Serialize) -> Box<RawValue> {
    to_raw_value(&value).expect(ONLY_TEXT_KEYS)
}
