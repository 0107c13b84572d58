//! Fills a document through serde_json, and puts that parser's complaints into plain words.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Document, Field, Node, line_ends};
use crate::format::problem::{Problem, quoted};
use crate::format::records::Record;

pub(super) fn document(record: &Record) -> Result<Document<'_>, Problem> {
    let text = std::str::from_utf8(&record.text).map_err(|error| {
        let line = record.line + line_ends(&record.text[..error.valid_up_to()]);
        let cause = match error.error_len() {
            Some(_) => "the text is not UTF-8; save the file as UTF-8",
            None => "it is cut off in the middle of a letter",
        };
        Problem::new(cause).on_line(line)
    })?;
    let nodes = Vec::with_capacity((text.len() / 4).min(4096));
    let mut document = Document { text, first_line: record.line, nodes };
    let mut parser = serde_json::Deserializer::from_str(text);
    match Append(&mut document.nodes).deserialize(&mut parser).and_then(|()| parser.end()) {
        Ok(()) => Ok(document),
        Err(error) => Err(explain(document, &error)),
    }
}

/// The name that the JSON text of a string or a number spells.
pub(super) fn name(json: &str) -> Option<Cow<'_, str>> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => Some(plain.into()),
        Some(_) => serde_json::from_str::<String>(json).ok().map(Cow::Owned),
        None if json.bytes().all(|byte| byte.is_ascii_digit()) => Some(json.into()),
        None => json.parse::<f64>().ok().map(|number| number.to_string().into()),
    }
}

/// The JSON text of an id as answers repeat it: on one line, and letters in place of escapes.
pub(in crate::format) fn echo(json: &str) -> Cow<'_, str> {
    if !json.bytes().any(|byte| matches!(byte, b'\\' | b'\n' | b'\r')) {
        return json.into();
    }
    match serde_json::from_str::<String>(json) {
        Ok(text) => serde_json::Value::from(text).to_string().into(),
        // JSON has raw line ends only between values, never inside a string.
        Err(_) => json.split(['\n', '\r']).map(str::trim).collect(),
    }
}

/// Stands for the end of a list or an object until it closes.
const STILL_OPEN: usize = usize::MAX;

fn explain(mut document: Document<'_>, error: &serde_json::Error) -> Problem {
    let is_open = |node: &Node| {
        matches!(node, Node::List { end: STILL_OPEN } | Node::Object { end: STILL_OPEN })
    };
    // Between an object's entries no value has failed, so the object takes the blame.
    let between_entries = document.nodes.iter().rposition(is_open).filter(|&innermost| {
        matches!(document.nodes[innermost], Node::Object { .. })
            && !matches!(document.nodes.last(), Some(Node::Key(_)))
    });
    // A stand-in for the value that failed gives the half-built document a path to it.
    document.nodes.push(Node::Null);
    let count = document.nodes.len();
    for node in &mut document.nodes {
        if let Node::List { end } | Node::Object { end } = node {
            *end = count.min(*end);
        }
    }
    let text = document.text;
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let offset = text.floor_char_boundary(offset);
    let cause = if error.is_eof() {
        "it is cut off here: a closing quote, `]` or `}` is missing".to_owned()
    } else {
        plain_words(error, &text[..offset], &text[offset..])
    };
    let line = document.first_line + line_ends(&text.as_bytes()[..offset]);
    let index = between_entries.unwrap_or(count - 1);
    Field { document: &document, index }.problem(cause).on_line(line)
}

/// `before` and `after` are the text on each side of the fault.
fn plain_words(error: &serde_json::Error, before: &str, after: &str) -> String {
    const CONTEXT_BYTES: usize = 24;
    let message = error.to_string();
    let complaint = message.split(" at line ").next().unwrap_or_default();
    let hint = if after.starts_with(['\'', '‘', '’', '“', '”']) {
        "; JSON needs straight double quotes"
    } else if ["NaN", "nan", "Inf", "inf"].iter().any(|word| after.starts_with(word)) {
        "; numbers must be finite"
    } else {
        ""
    };
    let lead = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..];
    let lead = lead.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
    let rest = &after[..after.floor_char_boundary(CONTEXT_BYTES / 2)];
    let rest = rest.split(['\n', '\r']).next().unwrap_or_default();
    format!("not valid JSON: {complaint}, near {}{hint}", quoted(&format!("{lead}{rest}")))
}

/// Appends the nodes of one value.
struct Append<'n, 't>(&'n mut Vec<Node<'t>>);

impl<'t> Append<'_, 't> {
    fn leaf<E>(self, node: Node<'t>) -> Result<(), E> {
        self.0.push(node);
        Ok(())
    }
}

impl<'t> DeserializeSeed<'t> for Append<'_, 't> {
    type Value = ();

    fn deserialize<D: Deserializer<'t>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'t> Visitor<'t> for Append<'_, 't> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.leaf(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.leaf(Node::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.leaf(Node::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.leaf(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.leaf(Node::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'t str) -> Result<(), E> {
        self.leaf(Node::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.leaf(Node::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        let start = self.0.len();
        self.0.push(Node::List { end: STILL_OPEN });
        while items.next_element_seed(Append(self.0))?.is_some() {}
        self.0[start] = Node::List { end: self.0.len() };
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut entries: A) -> Result<(), A::Error> {
        let start = self.0.len();
        self.0.push(Node::Object { end: STILL_OPEN });
        while let Some(key) = entries.next_key_seed(Key)? {
            let is_id = key == "id";
            self.0.push(Node::Key(key));
            if is_id {
                self.0.push(Node::Verbatim(entries.next_value::<&RawValue>()?.get()));
            } else {
                entries.next_value_seed(Append(self.0))?;
            }
        }
        self.0[start] = Node::Object { end: self.0.len() };
        Ok(())
    }
}

/// Reads a key, borrowing it where it has no escapes.
struct Key;

impl<'t> DeserializeSeed<'t> for Key {
    type Value = Cow<'t, str>;

    fn deserialize<D: Deserializer<'t>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'t> Visitor<'t> for Key {
    type Value = Cow<'t, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_borrowed_str<E>(self, key: &'t str) -> Result<Self::Value, E> {
        Ok(key.into())
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }
}
