//! The name of a room, and the secrets that open it.

use std::fmt;

/// The name of a room. It is no secret, and is safe in an address, a file's name or a log.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(String);

/// The secret that holds a seat, fills one, or lets its owner watch. It never prints itself.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

impl RoomId {
    /// The id, if `text` is 1 to 40 small letters, digits and hyphens.
    pub fn new(text: &str) -> Option<Self> {
        let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        ((1..=40).contains(&text.len()) && text.bytes().all(is_plain)).then(|| Self(text.into()))
    }

    /// A new id, which begins with `prefix` and a hyphen if there is one and the whole fits.
    pub fn from_random(prefix: Option<&str>, random: [u8; 8]) -> Option<Self> {
        let own = hexadecimal(&random);
        Self::new(&prefix.map_or(own.clone(), |prefix| format!("{prefix}-{own}")))
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Token {
    /// The token, if `text` is 22 to 64 letters, digits, hyphens and underscores.
    pub fn new(text: &str) -> Option<Self> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        ((22..=64).contains(&text.len()) && text.bytes().all(is_plain)).then(|| Self(text.into()))
    }

    /// A new token. The bytes must come from the system's secure source, never from a seed.
    pub fn from_random(random: [u8; 16]) -> Self {
        Self(hexadecimal(&random))
    }

    /// The secret itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Token(…)")
    }
}

/// Unlike base64, this never ends in a sign that a chat program would cut off a link.
fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
