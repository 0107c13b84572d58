//! How a player has done at each lesson.

use std::collections::BTreeMap;

/// The attempts at every lesson, including any that this release does not have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Records {
    pub(crate) by_lesson: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) attempts: u32,
    pub(crate) passes: u32,
    /// Passes since the last miss.
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
    /// Whether each of the last attempts passed, oldest first.
    pub(crate) recent: Vec<bool>,
}

impl Record {
    pub(crate) const MOST_RECENT: usize = 20;
}

impl Records {
    pub(crate) fn note(&mut self, lesson_id: &str, passed: bool) {
        let record = self.by_lesson.entry(lesson_id.to_owned()).or_default();
        record.attempts = record.attempts.saturating_add(1);
        record.passes = record.passes.saturating_add(passed.into());
        record.streak = if passed { record.streak.saturating_add(1) } else { 0 };
        record.best_streak = record.best_streak.max(record.streak);
        record.recent.push(passed);
        record.recent.drain(..record.recent.len().saturating_sub(Record::MOST_RECENT));
    }

    pub(crate) fn of(&self, lesson_id: &str) -> Record {
        self.by_lesson.get(lesson_id).cloned().unwrap_or_default()
    }
}
