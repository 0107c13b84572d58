//! The game in a window, and pictures of scenes without one.
//!
//! `input` and `ui` turn what the player does into [`command::Command`]s, which are all that
//! changes [`state::State`]. `view`, `ui` and `overlay` turn the state into a frame. Only `shell`
//! knows of windows and devices.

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
mod shell;
mod sight;
mod sound;
mod state;
mod task;
mod ui;
mod view;
mod words;

use std::path::Path;

pub use app::App;
pub(crate) use error::DesktopError;
pub(crate) use picture::{Picture, PicturePath, View};

use crate::format::TableSpec;
use crate::keep::{self, Store};

/// Plays in a window until it is closed: with `file` open, or on `table`, or else from where the
/// player left off.
pub(crate) fn run(file: Option<&Path>, table: Option<TableSpec>) -> Result<(), DesktopError> {
    let outcome = file.map(keep::open).transpose().map_err(DesktopError::from).and_then(|opened| {
        shell::run(|| {
            let locale = sys_locale::get_locale().unwrap_or_default();
            let mut app = App::new(Store::platform(), words::language_of(&locale));
            app.state.start_with(opened, table);
            app
        })
    });
    outcome.inspect_err(shell::announce)
}
