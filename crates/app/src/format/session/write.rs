//! Writes a session. A game is saved after every shot, so the text of earlier plays is remembered.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use serde_json::{Value, json};

use super::action::{action_json, stroke_json};
use super::motion::shot_json;
use super::position::{position_json, state_json};
use super::venue::venue_text;
use super::{MOST_BYTES, SESSION, seats_json};
use crate::format::game::verdict::VerdictJson;
use crate::format::problem::Problem;
use crate::session::{Played, Session, Venue};

#[derive(Debug, Default)]
pub(crate) struct Writer {
    plays: Texts<Played>,
    venues: Texts<Venue>,
}

/// The text of shared values, by address. The weak pointer keeps an address from being used again.
#[derive(Debug)]
struct Texts<T>(HashMap<usize, (Weak<T>, Arc<str>)>);

impl Writer {
    /// The text of `session`, with as many of its last plays as fit in `history_bytes`.
    pub(crate) fn session(
        &mut self,
        session: &Session,
        history_bytes: usize,
    ) -> Result<String, Problem> {
        self.plays.forget_dropped();
        self.venues.forget_dropped();
        let mut venues = Numbering::default();
        let venue = venues.number(self.venues.of(session.position.venue(), venue_text));
        let mut plays = Vec::new();
        let mut size = 0;
        for played in session.plays.iter().rev() {
            let (text, venue) = (
                self.plays.of(played, play_text),
                self.venues.of(played.before.venue(), venue_text),
            );
            size += text.len() + if venues.has(&venue) { 0 } else { venue.len() };
            if size > history_bytes {
                break;
            }
            plays.push((venues.number(venue), text));
        }

        let mut text = SESSION.opening();
        text.reserve(size.min(history_bytes) + (16 << 10));
        for (key, value) in [
            ("seats", session.seats.map(seats_json).into()),
            ("seed", session.seed.into()),
            ("venue", venue.into()),
            ("position", position_json(&session.position)),
            ("stroke", Value::from(session.stroke.map(stroke_json))),
        ] {
            text += &format!(",\n  \"{key}\": {value}");
        }
        let comma = |index| if index == 0 { "\n    " } else { ",\n    " };
        text += ",\n  \"venues\": [";
        for (index, venue) in venues.0.iter().enumerate() {
            text.extend([comma(index), venue]);
        }
        text += "\n  ],\n  \"plays\": [";
        for (index, (venue, rest)) in plays.iter().rev().enumerate() {
            text.extend([comma(index), "{\"venue\":", &venue.to_string(), ",", rest, "}"]);
        }
        text += "\n  ]\n}\n";
        if text.len() > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(Problem::new(format_args!("it would pass the limit of {limit} MiB")));
        }
        Ok(text)
    }
}

/// All of a play's keys but its venue, whose number depends on the session.
fn play_text(played: &Played) -> String {
    let verdict = played.verdict.as_ref();
    format!(
        "\"before\":{},\"action\":{},\"verdict\":{},\"next\":{},\"shot\":{}",
        position_json(&played.before),
        Value::from(played.action.map(action_json)),
        json!(verdict.map(VerdictJson::of)),
        Value::from(verdict.map(|verdict| state_json(&verdict.next, played.before.venue()))),
        shot_json(&played.shot),
    )
}

impl<T> Texts<T> {
    fn of(&mut self, value: &Arc<T>, write: fn(&T) -> String) -> Arc<str> {
        let entry = self.0.entry(Arc::as_ptr(value).addr());
        Arc::clone(&entry.or_insert_with(|| (Arc::downgrade(value), write(value).into())).1)
    }

    fn forget_dropped(&mut self) {
        self.0.retain(|_, (value, _)| value.strong_count() > 0);
    }
}

impl<T> Default for Texts<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

/// Distinct texts, in the order in which they were met.
#[derive(Default)]
struct Numbering(Vec<Arc<str>>);

impl Numbering {
    fn find(&self, text: &Arc<str>) -> Option<usize> {
        self.0.iter().rposition(|known| Arc::ptr_eq(known, text) || known == text)
    }

    fn has(&self, text: &Arc<str>) -> bool {
        self.find(text).is_some()
    }

    fn number(&mut self, text: Arc<str>) -> usize {
        self.find(&text).unwrap_or_else(|| {
            self.0.push(text);
            self.0.len() - 1
        })
    }
}
