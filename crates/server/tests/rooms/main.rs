//! A real server on loopback, and clients that reach it only through its sockets.

// Clippy lets only `#[test]` functions unwrap, and the helpers here are test code too.
#![allow(clippy::unwrap_used)]

mod client;
mod clock;
mod consent;
mod fuzz;
mod host;
mod limits;
mod links;
mod playing;
mod seats;
mod storage;
mod web;
mod work;
