//! A buffer for JSON lines that drains as it fills, so that an answer of any size streams.
//!
//! Answers have a fixed shape and are mostly numbers, so they are spelt out directly.

use std::io;

use super::json::echo;

const DRAIN_BYTES: usize = 64 << 10;

pub(crate) struct Output<'a> {
    buffer: &'a mut Vec<u8>,
    sink: &'a mut dyn FnMut(&[u8]) -> io::Result<()>,
}

impl<'a> Output<'a> {
    /// The caller owns the buffer so that it can reuse it.
    pub(crate) fn new(
        buffer: &'a mut Vec<u8>,
        sink: &'a mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> Self {
        buffer.clear();
        Self { buffer, sink }
    }

    /// Hands everything written so far to the sink.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let sent = if self.buffer.is_empty() { Ok(()) } else { (self.sink)(self.buffer) };
        self.buffer.clear();
        sent
    }

    /// Text that is already JSON.
    #[inline]
    pub(super) fn raw(&mut self, json: &str) -> &mut Self {
        self.buffer.extend_from_slice(json.as_bytes());
        self
    }

    /// An `id`, given as JSON text; `null` if there was none.
    pub(super) fn id(&mut self, json: Option<&str>) -> &mut Self {
        self.raw(&echo(json.unwrap_or("null")))
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.raw(&serde_json::Value::from(text).to_string())
    }

    pub(super) fn count(&mut self, count: u64) -> &mut Self {
        self.raw(&count.to_string())
    }

    /// The shortest digits that read back as the same bits.
    #[inline]
    pub(super) fn number(&mut self, number: f64) -> &mut Self {
        if number == 0.0 {
            self.raw("0.0")
        } else if number.is_finite() {
            self.raw(zmij::Buffer::new().format_finite(number))
        } else {
            self.raw("null")
        }
    }

    pub(super) fn numbers<const N: usize>(&mut self, numbers: [f64; N]) -> &mut Self {
        for (index, number) in numbers.into_iter().enumerate() {
            self.buffer.push(if index == 0 { b'[' } else { b',' });
            self.number(number);
        }
        self.raw("]")
    }

    /// A list of any length, drained between items.
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<&mut Self> {
        self.raw("[");
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            write(self, item)?;
            if self.buffer.len() >= DRAIN_BYTES {
                self.flush()?;
            }
        }
        Ok(self.raw("]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_back_exactly_and_long_lists_drain_in_pieces() {
        let numbers = (-300..300).flat_map(|n| (1..30).map(move |k| 10_f64.powi(n) / f64::from(k)));
        let numbers = numbers.flat_map(|number| [number, -number]);
        let (mut buffer, mut pieces) = (Vec::new(), Vec::new());
        let mut sink = |piece: &[u8]| {
            pieces.push(piece.to_vec());
            Ok(())
        };
        let mut out = Output::new(&mut buffer, &mut sink);
        let written = out.list(numbers.clone(), |out, number| {
            out.number(number);
            Ok(())
        });
        written.unwrap().flush().unwrap();
        assert!(pieces.len() > 2 && pieces.iter().all(|piece| piece.len() < DRAIN_BYTES + 30));
        let read: Vec<f64> = serde_json::from_slice(&pieces.concat()).unwrap();
        assert_eq!(read, numbers.collect::<Vec<_>>());
    }
}
