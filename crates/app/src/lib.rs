//! Cueframe, a 3-D billiards simulator and desktop game.
//!
//! [`cli::run`] is the whole program, and `App` the game without its window. To
//! simulate from Rust, use `cueframe-physics` instead.

mod calibrate;
pub mod cli;
#[cfg(feature = "desktop")]
mod desktop;
mod format;
#[cfg(feature = "desktop")]
mod keep;
#[cfg(feature = "desktop")]
mod lessons;
#[cfg(feature = "desktop")]
mod session;
mod trace;

#[cfg(feature = "desktop")]
pub use desktop::App;
