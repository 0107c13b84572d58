//! Runs the real `cueframe` binary as its users do.

// Clippy lets only `#[test]` functions unwrap, and the helpers here are test code too.
#![allow(clippy::unwrap_used)]

mod bench;
mod examples;
mod harness;
mod inputs;
mod render;
mod sim;
mod tables;
