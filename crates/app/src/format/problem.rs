//! What is wrong with an input, and where: the one error type of every reader.

use std::fmt::{self, Write};

/// A fault in a file. Whoever opened the file adds its name with [`Problem::in_file`].
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Problem(Box<Details>);

/// Boxed, to keep the `Result` of every field lookup small.
#[derive(Debug, Clone, PartialEq)]
struct Details {
    line: Option<u64>,
    field: Option<String>,
    cause: String,
    record_id: Option<String>,
}

impl Problem {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self(Box::new(Details { line: None, field: None, cause, record_id: None }))
    }

    /// Names what the cause is about, in front of it.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    /// Lines count from 1.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// A path such as `balls[1].mass`; an empty one means the whole record.
    pub(crate) fn in_field(mut self, path: String) -> Self {
        self.0.field = (!path.is_empty()).then_some(path);
        self
    }

    /// The `id` of the record at fault, as JSON text.
    pub(crate) fn in_record(mut self, id: Option<&str>) -> Self {
        self.0.record_id = id.map(str::to_owned);
        self
    }

    pub(crate) fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    pub(crate) fn record_id(&self) -> Option<&str> {
        self.0.record_id.as_deref()
    }

    /// The whole message, on one line: file, line, field, cause.
    pub(crate) fn in_file(&self, file: &str) -> String {
        let line = self.0.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let field = self.field().map(|field| format!(", {field}")).unwrap_or_default();
        printable(&format!("{file}{line}{field}: {}", self.0.cause))
    }
}

/// Escapes whatever could break a line, move a terminal's cursor or hide in a name.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let invisible = matches!(character,
            '\u{a0}' | '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
            | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        if character.is_control() || invisible {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The start of a user's text, short enough for a message.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text as messages show it.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

/// What to tell someone who typed `wrong`: the nearest valid name, or else all of them.
pub(crate) fn advice(wrong: &str, valid: &[&str]) -> String {
    const NEAR_ENOUGH: f64 = 0.78;
    const MOST_LISTED: usize = 40;
    let plain = |name: &str| shortened(name.trim()).to_lowercase();
    let typed = plain(wrong);
    let scored = valid.iter().rev().map(|name| (strsim::jaro_winkler(&typed, &plain(name)), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        None => "there are none".to_owned(),
        Some((score, name)) if score >= NEAR_ENOUGH => format!("did you mean {}?", quoted(name)),
        Some(_) => {
            let listed: Vec<_> = valid.iter().take(MOST_LISTED).map(|name| quoted(name)).collect();
            let mut advice = format!("expected one of {}", listed.join(", "));
            if valid.len() > MOST_LISTED {
                let _ = write!(advice, " or {} more", valid.len() - MOST_LISTED);
            }
            advice
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_line_without_terminal_codes() {
        let problem = Problem::new(quoted("\u{1b}[31m빨강\n")).on_line(3).in_field("a\tb".into());
        assert_eq!(problem.in_file("x.json"), r"x.json, line 3, a\tb: `\u{1b}[31m빨강\n`");
    }

    #[test]
    fn advice_names_the_nearest_or_lists_all() {
        let valid = ["pos", "vel", "spin"];
        assert_eq!(advice("Velocity", &valid), "did you mean `vel`?");
        assert_eq!(advice("colour", &valid), "expected one of `pos`, `vel`, `spin`");
    }
}
