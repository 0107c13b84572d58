//! The game in a window, and pictures of scenes without one.
//!
//! Input becomes [`command::Command`]s, which are all that changes [`state::State`]; `view` and
//! `overlay` turn the state into a frame. Only `shell` knows of windows and clocks.

mod aim;
mod app;
mod command;
mod error;
mod input;
mod look;
mod overlay;
mod picture;
mod playback;
mod rig;
mod scenery;
mod setup;
mod shell;
mod sound;
mod state;
mod text;
mod ui;
mod view;

pub use app::App;
pub(crate) use error::DesktopError;
pub(crate) use picture::{Picture, PicturePath, View, picture};
pub(crate) use setup::Setup;

/// Plays four-ball in a window until it is closed, on the club table unless given another.
pub(crate) fn run(setup: Option<Setup>) -> Result<(), DesktopError> {
    shell::run(App::on(setup.unwrap_or_else(|| Setup::of(setup::CLUB)))?)
}
