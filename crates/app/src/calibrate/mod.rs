//! Matching the engine to camera tracks: the stroke of one shot, and the table under many.
//!
//! `tracks` prepares a shot, `replay` measures how far a `launch` misses it, `descent` improves a
//! launch and `search` finds the best one. `fit` and `table` are the two jobs built on them.
//! Chance comes from a fixed seed and effort is counted in work, not seconds, so the same tracks
//! always give the same answer.

mod descent;
mod fit;
mod launch;
mod matrix;
mod replay;
mod search;
mod sensitivity;
mod table;
#[cfg(test)]
mod tests;
mod timing;
mod tracks;
mod words;

pub(crate) use fit::{Fit, Residual, fit};
pub(crate) use table::{Calibration, Progress, Score, calibrate, usual_parameters};
pub(crate) use tracks::{Point, TrackError, Tracks};
pub(crate) use words::describe;
