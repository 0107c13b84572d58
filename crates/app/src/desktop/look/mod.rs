//! How the things of a game are shown: the engine's table, balls and strokes as the renderer's.

mod balls;
mod cue;
mod icon;
mod markings;
#[cfg(test)]
mod references;
mod table;

pub(super) use balls::{GHOST, ball, ball_colour};
pub(super) use cue::{SWING, cue_addressing, cue_drawn_back, cue_swinging};
pub(super) use icon::icon;
pub(super) use table::{SELECTED, scenery};
