//! A parsed record, read field by field. Every fault names its line and the path of its field.

mod parse;

use std::borrow::Cow;
use std::fmt::{Display, Write};

pub(super) use self::parse::echo;
use super::problem::{Problem, advice, quoted, shortened};
use super::records::Record;

/// One record, parsed into a flat list in the order of its text.
pub(crate) struct Document<'t> {
    text: &'t str,
    first_line: u64,
    nodes: Vec<Node<'t>>,
}

enum Node<'t> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'t, str>),
    /// Followed by its value.
    Key(Cow<'t, str>),
    /// The value of a key named `id`, as it was typed, so that it can be echoed.
    Verbatim(&'t str),
    /// `end` is the index after its last item.
    List {
        end: usize,
    },
    Object {
        end: usize,
    },
}

/// A value in a document.
#[derive(Clone, Copy)]
pub(crate) struct Field<'d, 't> {
    document: &'d Document<'t>,
    index: usize,
}

/// A named place in an object, which may be empty. `null` counts as empty.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'d, 't> {
    object: Field<'d, 't>,
    name: &'static str,
    value: Option<Field<'d, 't>>,
}

impl<'t> Document<'t> {
    pub(crate) fn parse(record: &'t Record) -> Result<Self, Problem> {
        parse::document(record)
    }

    pub(crate) fn root(&self) -> Field<'_, 't> {
        Field { document: self, index: 0 }
    }

    /// The record's own `id` as JSON text, for its answer to echo.
    pub(crate) fn id(&self) -> Option<&'t str> {
        self.root().get("id")?.verbatim()
    }
}

impl<'d, 't> Field<'d, 't> {
    /// The fields of an object that may have only these, each at most once.
    pub(crate) fn fields<const N: usize>(
        self,
        names: [&'static str; N],
    ) -> Result<[Slot<'d, 't>; N], Problem> {
        let mut values = [None; N];
        self.sort_into(&names, &mut values)?;
        Ok(std::array::from_fn(|n| Slot { object: self, name: names[n], value: values[n] }))
    }

    /// As [`Field::fields`], for names known only at run time. `values` starts out empty.
    pub(crate) fn sort_into(
        self,
        names: &[&str],
        values: &mut [Option<Self>],
    ) -> Result<(), Problem> {
        if !self.is_object() {
            return Err(self.expected("an object in { }"));
        }
        for (key, value) in self.entries() {
            let Some(position) = names.iter().position(|&name| name == key) else {
                let (name, advice) = (quoted(key), advice(key, names));
                return Err(value.problem(format_args!("unknown field {name}; {advice}")));
            };
            if values[position].replace(value).is_some() {
                return Err(value.problem(format_args!("{} is given twice", quoted(key))));
            }
        }
        for value in values {
            value.take_if(|value| matches!(value.node(), Node::Null | Node::Verbatim("null")));
        }
        Ok(())
    }

    /// Refuses an object that has any key but these, or one twice.
    pub(crate) fn allow_only(self, names: &[&str]) -> Result<(), Problem> {
        self.sort_into(names, &mut vec![None; names.len()])
    }

    /// The place of one field, in an object whose keys depend on each other.
    pub(crate) fn slot(self, name: &'static str) -> Slot<'d, 't> {
        let value = self
            .get(name)
            .filter(|value| !matches!(value.node(), Node::Null | Node::Verbatim("null")));
        Slot { object: self, name, value }
    }

    /// The one of `options` that this text names, in any letter case. `noun` says what they are.
    pub(crate) fn choice<T: Copy>(
        self,
        noun: &str,
        options: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T, Problem> {
        let text = self.text()?;
        let options = options.iter().copied();
        options.clone().find(|&option| name(option).eq_ignore_ascii_case(text.trim())).ok_or_else(
            || {
                let names: Vec<_> = options.map(&name).collect();
                self.problem(format_args!("no {noun} {}; {}", quoted(text), advice(text, &names)))
            },
        )
    }

    /// One field of an object, whatever else it has.
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        self.entries().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// The names and values of an object; nothing for any other value.
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'d str, Self)> {
        let mut children = self.children();
        std::iter::from_fn(move || {
            let Node::Key(key) = children.next()?.node() else { return None };
            Some((key.as_ref(), children.next()?))
        })
    }

    pub(crate) fn items(self) -> Result<impl Iterator<Item = Self> + Clone, Problem> {
        if !matches!(self.node(), Node::List { .. }) {
            return Err(self.expected("a list in [ ]"));
        }
        Ok(self.children())
    }

    /// Always finite, as JSON has no other numbers.
    #[inline]
    pub(crate) fn number(self) -> Result<f64, Problem> {
        if let Node::Number(number) = self.node() { Ok(*number) } else { Err(self.not_a_number()) }
    }

    #[cold]
    fn not_a_number(self) -> Problem {
        match self.as_text() {
            Some(text) if text.trim().parse().is_ok_and(f64::is_finite) => {
                self.problem(format_args!("write the number {} without quotes", quoted(text)))
            }
            _ => self.expected("a number"),
        }
    }

    pub(crate) fn boolean(self) -> Result<bool, Problem> {
        if let Node::Bool(value) = self.node() {
            Ok(*value)
        } else {
            Err(self.expected("true or false"))
        }
    }

    /// A list of exactly `N` numbers; `shape` shows them in messages, as in `[x, y, z]`.
    pub(crate) fn numbers<const N: usize>(self, shape: &str) -> Result<[f64; N], Problem> {
        if self.length() != Some(N) {
            return Err(self.expected(shape));
        }
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(self.children()) {
            *number = item.number()?;
        }
        Ok(numbers)
    }

    /// The number of items, if this is a list.
    pub(crate) fn length(self) -> Option<usize> {
        matches!(self.node(), Node::List { .. }).then(|| self.children().count())
    }

    pub(crate) fn is_null(self) -> bool {
        matches!(self.node(), Node::Null)
    }

    pub(crate) fn is_object(self) -> bool {
        matches!(self.node(), Node::Object { .. })
    }

    pub(crate) fn as_text(self) -> Option<&'d str> {
        if let Node::Text(text) = self.node() { Some(text) } else { None }
    }

    pub(crate) fn text(self) -> Result<&'d str, Problem> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    /// The JSON text of an `id`.
    pub(crate) fn verbatim(self) -> Option<&'t str> {
        if let Node::Verbatim(json) = self.node() { Some(json) } else { None }
    }

    /// What something is called: text, or a number as pool balls have.
    pub(crate) fn name(self) -> Result<Cow<'t, str>, Problem> {
        let name = match self.node() {
            Node::Text(text) => Some(text.clone()),
            Node::Number(number) => Some(number.to_string().into()),
            Node::Verbatim(json) => parse::name(json),
            Node::Null | Node::Bool(_) | Node::Key(_) | Node::List { .. } | Node::Object { .. } => {
                None
            }
        };
        name.ok_or_else(|| self.expected("a name in quotes, or a number"))
    }

    pub(crate) fn expected(self, wanted: &str) -> Problem {
        let found = match self.node() {
            Node::Null => "null".to_owned(),
            Node::Bool(_) => "true or false".to_owned(),
            Node::Number(number) => format!("the number {number:?}"),
            Node::Text(text) | Node::Key(text) => format!("the text {}", quoted(text)),
            Node::Verbatim(json) => quoted(json),
            Node::List { .. } => format!("a list of {}", self.children().count()),
            Node::Object { .. } => "an object".to_owned(),
        };
        self.problem(format_args!("expected {wanted}; found {found}"))
    }

    #[cold]
    pub(crate) fn problem(self, cause: impl Display) -> Problem {
        let (path, line) = self.locate();
        Problem::new(cause).on_line(line).in_field(path).in_record(self.document.id())
    }

    /// Walks down from the root. Only keys know their place in the text, so the line is that of
    /// the last key on the way, or of the first key of an object in a list.
    fn locate(self) -> (String, u64) {
        let (mut path, mut last_key) = (String::new(), None);
        let mut here = self.document.root();
        while here.index < self.index {
            let holds_it = |child: &Self| self.index < child.end();
            if let Some((key, value)) = here.entries().find(|(_, value)| holds_it(value)) {
                let dot = if path.is_empty() { "" } else { "." };
                let _ = write!(path, "{dot}{}", shortened(key));
                (here, last_key) = (value, Some(key));
            } else if let Some((n, item)) = here.children().enumerate().find(|c| holds_it(&c.1)) {
                let _ = write!(path, "[{n}]");
                (here, last_key) = (item, item.entries().next().map(|(key, _)| key).or(last_key));
            } else {
                break;
            }
        }
        let Document { text, first_line, .. } = self.document;
        let offset = last_key.and_then(|key| key.as_ptr().addr().checked_sub(text.as_ptr().addr()));
        let before = offset.and_then(|offset| text.as_bytes().get(..offset)).unwrap_or_default();
        (path, first_line + line_ends(before))
    }

    fn node(self) -> &'d Node<'t> {
        &self.document.nodes[self.index]
    }

    /// The index after this value and all that is in it.
    fn end(self) -> usize {
        if let Node::List { end } | Node::Object { end } = self.node() {
            *end
        } else {
            self.index + 1
        }
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let (mut index, end) = (self.index + 1, self.end());
        std::iter::from_fn(move || {
            let child = (index < end).then_some(Self { index, ..self })?;
            index = child.end();
            Some(child)
        })
    }
}

impl<'d, 't> Slot<'d, 't> {
    pub(crate) fn optional(self) -> Option<Field<'d, 't>> {
        self.value
    }

    pub(crate) fn required(self) -> Result<Field<'d, 't>, Problem> {
        self.value.ok_or_else(|| self.object.problem(format_args!("`{}` is missing", self.name)))
    }

    pub(crate) fn number_or(self, default: f64) -> Result<f64, Problem> {
        self.value.map_or(Ok(default), Field::number)
    }

    /// Blames the value, or the object if there is none.
    pub(crate) fn problem(self, cause: impl Display) -> Problem {
        self.value.unwrap_or(self.object).problem(cause)
    }
}

/// Counts CR, LF and CRLF alike.
fn line_ends(text: &[u8]) -> u64 {
    let ends = text.iter().filter(|&&byte| matches!(byte, b'\n' | b'\r')).count();
    (ends - text.windows(2).filter(|&pair| pair == b"\r\n").count()) as u64
}
