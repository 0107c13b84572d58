//! Turns the encodings that editors and shells save into a stream of UTF-8.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Decodes UTF-16 of either byte order, marked or not, and drops a byte-order mark.
///
/// Other bytes pass unchanged, so that a reader can say on which line they are not UTF-8.
pub(crate) fn decode<'a>(mut input: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    // Our files start with an ASCII character, so the place of its zero byte gives the order.
    let unmarked = match head[..] {
        [0, 0] => return Err(io::Error::other("it is binary or UTF-32; save it as UTF-8")),
        [_, 0] => Some(UTF_16LE),
        [0, _] => Some(UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(io::Cursor::new(head).chain(input)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "{\"id\": \"4구 🎱\"}\r\n";
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{text}");
            let units = || marked.encode_utf16();
            let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
            for bytes in [marked.as_bytes(), &little, &big] {
                assert_eq!(io::read_to_string(decode(bytes).unwrap()).unwrap(), text);
            }
        }
    }
}
