//! The site, other pages, and what an operator reads.

use std::fs;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use cueframe_formats::online::ServerAddress;
use cueframe_server::{Config, Server, StartError};
use sha2::{Digest, Sha256};

use crate::client::{Client, turn};
use crate::host::Host;

#[test]
fn only_the_servers_own_page_named_pages_and_programs_may_use_rooms() {
    let named = ServerAddress::new("https://Pages.example/cueframe/").unwrap();
    let host = Host::with(|config| config.origins = vec![named]);
    let own = format!("http://{}", host.address());
    for (origin, is_allowed) in [
        (own.as_str(), true),
        ("https://pages.example", true),
        ("http://pages.example", false),
        ("https://pages.example.evil.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        let reply = host.http("POST /rooms", &[("origin", origin)], r#"{"game": "9-ball"}"#);
        assert_eq!(reply.status, if is_allowed { 200 } else { 403 }, "{origin}");
        let is_readable = reply.header("access-control-allow-origin").is_some();
        assert_eq!(is_readable, origin == "https://pages.example", "{origin}");
        assert_eq!(Client::try_connect(&host, "room", &[("origin", origin)]).is_some(), is_allowed);
    }
    let asked = [("origin", "https://pages.example"), ("access-control-request-method", "POST")];
    let preflight = host.http("OPTIONS /rooms", &asked, "");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-headers")),
        (200, Some("content-type"))
    );
}

#[test]
fn the_site_is_served_with_its_policy_and_nothing_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("web");
    fs::create_dir_all(site.join("game-1")).unwrap();
    for (name, text) in
        [("web/index.html", "page"), ("web/game-1/main.js", "script"), ("beside", "")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let host = Host::with(|config| config.site = Some(site.clone()));
    let page = host.http("GET /", &[], "");
    assert_eq!((page.body.as_str(), page.header("cache-control")), ("page", Some("no-cache")));
    assert!(page.header("content-security-policy").unwrap().starts_with("default-src 'self'"));
    let script = host.http("GET /game-1/main.js", &[], "");
    assert_eq!(script.header("content-type"), Some("text/javascript"));
    assert!(script.header("cache-control").unwrap().contains("immutable"));
    for path in ["/../beside", "/%2e%2e/beside", "/game-1/..%2f..%2fbeside", "/game-2/main.js"] {
        let reply = host.http(&format!("GET {path}"), &[], "");
        assert_eq!(
            (reply.status, reply.header("cache-control")),
            (404, Some("no-cache")),
            "{path}"
        );
    }

    let mut config = Config::new(site.join("not/yet/made"));
    config.listen.set_port(0);
    config.site = Some(site);
    assert!(matches!(Server::start(config.clone()).err(), Some(StartError::DataInSite(_))));
    config.site = Some(folder.path().into());
    assert!(matches!(Server::start(config).err(), Some(StartError::NoSite(_))));
}

#[test]
fn the_policy_has_the_hash_of_every_inline_handler_of_the_page() {
    let page = include_str!("../../../web/page/index.html");
    assert!(!["<style", "style=", "<script>"].iter().any(|inline| page.contains(inline)));
    let parts: Vec<_> = page.split('"').collect();
    let is_handler = |before: &str| {
        before
            .split_whitespace()
            .next_back()
            .is_some_and(|it| it.starts_with("on") && it.ends_with('='))
    };
    let handlers = parts.windows(2).filter(|pair| is_handler(pair[0]));
    let hashes: Vec<_> = handlers.map(|pair| STANDARD.encode(Sha256::digest(pair[1]))).collect();
    let reply = Host::new().http("GET /", &[], "");
    let policy = reply.header("content-security-policy").unwrap();
    assert_eq!(
        Vec::from_iter(policy.split('\'').filter_map(|it| it.strip_prefix("sha256-"))),
        hashes
    );
}

#[test]
fn without_a_site_the_page_says_how_to_get_one() {
    assert!(Host::new().http("GET /", &[], "").body.contains("cargo xtask web"));
}

#[test]
fn metrics_count_and_are_hidden_from_whatever_comes_through_a_proxy() {
    let host = Host::with(|config| config.proxies = vec!["127.0.0.1".parse().unwrap()]);
    let (mut players, _) = host.seat_both(&host.four_ball());
    turn(&mut players, Client::miss);
    players[0].act(players[0].miss());
    players[0].refused();
    let names = [
        "rooms_opened_total",
        "rooms",
        "play_seconds_count",
        r#"refusals_total{code="out-of-turn"}"#,
    ];
    assert_eq!(names.map(|name| host.metric(name)), [1.0; 4]);
    let forwarded = [("x-forwarded-for", "127.0.0.1")];
    assert_eq!(host.http("GET /metrics", &forwarded, "").status, 404);
    assert_eq!(host.http("GET /health", &forwarded, "").status, 200);
}
