//! Cueframe, a 3-D billiards simulator and desktop game.
//!
//! [`cli::run`] is the whole program. To simulate from Rust, use `cueframe-physics` instead.

pub mod cli;
mod format;
mod trace;
