//! Links to a room, and the address of a server.
//!
//! A link is `PAGE#join.ROOM.TOKEN` or `PAGE#watch.ROOM.TOKEN`. A browser sends no fragment, so the
//! token reaches no log and no link preview. The server is the page's own, unless `@SERVER` follows.

use std::fmt;

use super::{RoomId, Token, words};
use crate::session::link::LinkError;

/// No address of a page or a server is longer, in bytes.
const MAX_ADDRESS: usize = 500;

/// Where a server is: `http://` or `https://`, a host, and perhaps a port and a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ServerAddress(String);

words! {
    /// What a link's token is for.
    LinkKind {
        /// It fills the free seat, once.
        Join = "join",
        /// It lets anyone watch.
        Watch = "watch",
    }
}

/// An invitation, or a link to watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    /// The server that has the room.
    pub server: ServerAddress,
    /// The room.
    pub room: RoomId,
    /// What the token is for.
    pub kind: LinkKind,
    /// The token to join with.
    pub token: Token,
}

impl ServerAddress {
    /// Reads an address as it is typed, or that of a page. A query, a fragment and `index.html`
    /// are dropped. A bare host gets `https://`, unless it is this machine or a number.
    pub fn new(typed: &str) -> Option<Self> {
        let typed = typed.trim().split(['#', '?']).next()?;
        let (scheme, rest) = typed.split_once("://").map_or((None, typed), |(a, b)| (Some(a), b));
        let (authority, folder) = rest.split_once('/').unwrap_or((rest, ""));
        let authority = authority.to_ascii_lowercase();
        let host = host_of(&authority)?;
        let is_number = host.starts_with('[') || host.split('.').all(|it| it.parse::<u8>().is_ok());
        let usual = if is_number || host == "localhost" { "http" } else { "https" };
        let scheme = scheme.unwrap_or(usual).to_ascii_lowercase();
        let usual_port = match scheme.as_str() {
            "http" => ":80",
            "https" => ":443",
            _ => return None,
        };
        let mut address =
            format!("{scheme}://{}", authority.strip_suffix(usual_port).unwrap_or(&authority));
        for name in folder.split('/').filter(|name| !matches!(*name, "" | "index.html")) {
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~%".contains(&byte);
            if !name.bytes().all(is_plain) || matches!(name, "." | "..") {
                return None;
            }
            address = format!("{address}/{name}");
            if address.len() > MAX_ADDRESS {
                return None;
            }
        }
        (address.len() <= MAX_ADDRESS).then_some(Self(address))
    }

    /// The address, with no slash at its end.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The address without its folder, as a browser sends it in `Origin`.
    pub fn origin(&self) -> &str {
        self.0.match_indices('/').nth(2).map_or(&self.0, |(end, _)| &self.0[..end])
    }

    /// Where a [`NewRoom`](super::NewRoom) is posted.
    pub fn rooms(&self) -> String {
        format!("{}/rooms", self.0)
    }

    /// The `ws://` or `wss://` address of a room.
    pub fn socket(&self, room: &RoomId) -> String {
        format!("ws{}/rooms/{room}", &self.0["http".len()..])
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The host of `host` or `host:port`, if both are sound.
fn host_of(authority: &str) -> Option<&str> {
    let host = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
        Some((host, port)) => {
            let is_port = port.bytes().all(|it| it.is_ascii_digit()) && port.parse::<u16>().is_ok();
            is_port.then_some(host)?
        }
        None => authority,
    };
    let is_sound = match host.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
        Some(number) => {
            number.contains(':')
                && number.bytes().all(|it| it.is_ascii_hexdigit() || b":.".contains(&it))
        }
        None => {
            host.starts_with(|it: char| it.is_ascii_alphanumeric())
                && host.bytes().all(|it| it.is_ascii_alphanumeric() || b"-._".contains(&it))
        }
    };
    is_sound.then_some(host)
}

impl RoomLink {
    /// The link as text. `page` is the address of the game's page, if that may lie on another host
    /// than the server.
    pub fn write(&self, page: Option<&str>) -> String {
        let Self { server, room, kind, token } = self;
        let fragment = format!("{}.{room}.{}", kind.name(), token.as_str());
        match page.and_then(ServerAddress::new).filter(|page| page != server) {
            Some(page) => format!("{page}/#{fragment}@{server}/"),
            None => format!("{server}/#{fragment}"),
        }
    }

    /// Whether text is meant as a link to a room, sound or not. Ask this before
    /// [`Link::is_meant_by`](crate::session::link::Link::is_meant_by), which takes any address.
    pub fn is_meant_by(text: &str) -> bool {
        let is_json =
            text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with(['{', '[']);
        !is_json && split(text).is_some()
    }

    /// Reads a whole link, as it is pasted from a chat or a mail.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        if text.len() > 4 * MAX_ADDRESS {
            return Err(LinkError::Damaged);
        }
        let (page, kind, rest) = split(text).ok_or(LinkError::NotALink)?;
        // Mail wraps long lines, and a sentence puts its punctuation right after a link.
        let rest: String = rest.split_whitespace().collect();
        let rest = rest.trim_end_matches(['.', ',', ';', '!', '?', ')', '>', '"', '\'']);
        let page = page.split_whitespace().next_back().unwrap_or_default();
        let page = page.trim_start_matches(['\u{feff}', '<', '"', '\'', '(']);
        let (secret, server) = rest.split_once('@').unwrap_or((rest, page));
        let parts = || {
            let (room, token) = secret.split_once('.')?;
            let server = ServerAddress::new(server)?;
            Some(Self { server, room: RoomId::new(room)?, kind, token: Token::new(token)? })
        };
        parts().ok_or(LinkError::Damaged)
    }
}

/// Splits `page#join.rest`.
fn split(text: &str) -> Option<(&str, LinkKind, &str)> {
    let (page, fragment) = text.rsplit_once('#')?;
    let (kind, rest) = fragment.split_once('.')?;
    Some((page, LinkKind::from_name(kind)?, rest))
}
