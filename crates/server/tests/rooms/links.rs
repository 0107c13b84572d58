//! Links to rooms, and addresses of servers.

use cueframe_formats::online::{LinkKind, RoomId, RoomLink, ServerAddress, Token};

const TOKEN: &str = "abababababababababababababababab";

pub(crate) fn link(kind: LinkKind) -> RoomLink {
    let server = ServerAddress::new("https://pool.example/club").unwrap();
    RoomLink {
        server,
        room: RoomId::new("a-17").unwrap(),
        kind,
        token: Token::from_random([0xab; 16]),
    }
}

#[test]
fn a_link_has_its_token_in_the_fragment_and_names_the_server_only_if_the_page_is_elsewhere() {
    let own =
        link(LinkKind::Join).write(Some("https://pool.example:443/club/index.html?from=mail"));
    assert_eq!(own, format!("https://pool.example/club/#join.a-17.{TOKEN}"));
    let other = link(LinkKind::Watch).write(Some("https://pages.example/"));
    assert_eq!(
        other,
        format!("https://pages.example/#watch.a-17.{TOKEN}@https://pool.example/club/")
    );
    for (text, kind) in [(own, LinkKind::Join), (other, LinkKind::Watch)] {
        let wrapped = text.replace(TOKEN, &format!("{}\r\n{}", &TOKEN[..9], &TOKEN[9..]));
        for pasted in
            [format!(" {text}\n"), format!("<{text}>"), format!("Play me ({text})."), wrapped]
        {
            assert!(RoomLink::is_meant_by(&pasted));
            assert_eq!(RoomLink::read(&pasted).unwrap(), link(kind), "{pasted}");
        }
    }
    assert!(!format!("{:?}", link(LinkKind::Join)).contains(TOKEN));
}

#[test]
fn what_is_no_link_to_a_room_is_refused() {
    for other in ["https://pool.example/#1.AAAA", "break.json", r##"{"id": "#join.a.b"}"##] {
        assert!(!RoomLink::is_meant_by(other), "{other}");
    }
    for damaged in [
        format!("https://pool.example/#join.a-17.{}", &TOKEN[..20]),
        format!("https://pool.example/#join.../x.{TOKEN}"),
        format!("#join.a-17.{TOKEN}"),
        format!("https://pool.example/#join.a-17.{TOKEN}@file:///tmp"),
    ] {
        assert!(RoomLink::is_meant_by(&damaged) && RoomLink::read(&damaged).is_err(), "{damaged}");
    }
}

#[test]
fn an_address_is_secure_unless_it_says_otherwise_or_cannot_have_a_certificate() {
    let room = RoomId::new("r").unwrap();
    for (typed, socket) in [
        ("pool.example", Some("wss://pool.example/rooms/r")),
        ("HTTP://Pool.Example:80/a/", Some("ws://pool.example/a/rooms/r")),
        ("localhost:8310", Some("ws://localhost:8310/rooms/r")),
        ("192.0.2.5:8310", Some("ws://192.0.2.5:8310/rooms/r")),
        ("[::1]:8310", Some("ws://[::1]:8310/rooms/r")),
        ("", None),
        ("ftp://pool.example", None),
        ("https://user@pool.example", None),
        ("https://pool.example:99999", None),
        ("https://pool.example/a/../b", None),
        ("https://pool.example/a\r\nb", None),
    ] {
        assert_eq!(
            ServerAddress::new(typed).map(|it| it.socket(&room)).as_deref(),
            socket,
            "{typed}"
        );
    }
}
