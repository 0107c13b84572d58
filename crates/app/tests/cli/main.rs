//! Runs the real `cueframe` binary as its users do.

// Clippy lets only `#[test]` functions unwrap, and the helpers here are test code too.
#![allow(clippy::unwrap_used)]

mod bench;
mod calibrate;
mod examples;
mod fit;
mod five_pin;
mod games;
mod harness;
mod inputs;
mod movable;
mod photo;
mod pipes;
mod pockets;
mod props;
mod render;
mod review;
mod serve;
mod sim;
mod tables;
mod tracks;
