//! The sound of a shot, synthesised from its events. Only the shell's speaker knows of devices.
//!
//! A [`Soundtrack`] lists what there is to hear. The game says where in it the picture is, as a
//! [`Hearing`], and the [`Mixer`] keeps pace with that on the device's own clock.

mod mixer;
#[cfg(test)]
mod tests;
mod timbre;
mod track;

use std::sync::Arc;

use cueframe_render::Camera;

pub(super) use mixer::Mixer;
pub(super) use track::Soundtrack;

/// What is being heard at the moment of a frame.
#[derive(Clone, Debug)]
pub(super) struct Hearing {
    pub(super) track: Arc<Soundtrack>,
    /// Seconds since the tip met the ball; negative during the swing.
    pub(super) time: f64,
    /// Seconds of the shot in one real second; 0 while paused.
    pub(super) rate: f64,
    /// Where the listener is.
    pub(super) camera: Camera,
    /// From 0, mute, to 1.
    pub(super) volume: f32,
}
