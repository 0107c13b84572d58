//! The file of attempts at lessons.

use serde_json::json;

use super::{Format, MARK, each, optional, whole};
use crate::format::json::Field;
use crate::format::problem::{Problem, quoted};
use crate::keep::{Record, Records};

const RECORDS: Format = Format { name: "records", version: 1 };

pub(crate) fn write(records: &Records) -> String {
    let line = |(lesson, record): (&String, &Record)| {
        let Record { attempts, passes, streak, best_streak, recent } = record;
        let object = json!({
            "lesson": lesson, "attempts": attempts, "passes": passes, "streak": streak,
            "best_streak": best_streak, "recent": recent,
        });
        format!("\n    {object}")
    };
    let lines: Vec<String> = records.by_lesson.iter().map(line).collect();
    RECORDS.text(&[("lessons", format!("[{}\n  ]", lines.join(",")))])
}

pub(crate) fn read(bytes: &[u8]) -> Result<Records, Problem> {
    RECORDS.read(bytes, |root| {
        let [_, _, lessons] = root.fields([MARK, "version", "lessons"])?;
        let mut records = Records::default();
        each(lessons, |object| {
            let (lesson, record) = read_record(object)?;
            match records.by_lesson.insert(lesson.to_owned(), record) {
                Some(_) => Err(object.problem(format_args!("{} is given twice", quoted(lesson)))),
                None => Ok(()),
            }
        })?;
        Ok(records)
    })
}

fn read_record<'d>(object: Field<'d, '_>) -> Result<(&'d str, Record), Problem> {
    let [lesson, attempts, passes, streak, best_streak, recent] =
        object.fields(["lesson", "attempts", "passes", "streak", "best_streak", "recent"])?;
    let count = |slot| optional(slot, whole).map(Option::unwrap_or_default);
    let record = Record {
        attempts: count(attempts)?,
        passes: count(passes)?,
        streak: count(streak)?,
        best_streak: count(best_streak)?,
        recent: each(recent, Field::boolean)?,
    };
    if record.passes > record.attempts {
        return Err(passes.problem("there are more passes than attempts"));
    }
    if record.recent.len() > Record::MOST_RECENT {
        return Err(recent.problem(format_args!("at most {} are kept", Record::MOST_RECENT)));
    }
    Ok((lesson.required()?.text()?, record))
}
