//! Cueframe, a 3-D billiards simulator and desktop game.
//!
//! `cli::run` is the whole program. `game` is the game with no I/O, and `storage` decides how the
//! player's files are kept; a shell gives them a window, threads and a place for files. To
//! simulate from Rust, use `cueframe-physics` instead.

#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(feature = "desktop")]
mod desktop;
#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "game")]
pub mod storage;

#[cfg(feature = "desktop")]
pub use desktop::{Disk, Network};
