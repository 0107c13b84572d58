//! The game, as a function from input to frames and effects. It does no I/O of its own.
//!
//! `input` and `ui` turn what the player does into commands, which change the `state`. `view`,
//! `ui` and `overlay` turn the state into a frame. Whatever needs a file, a thread, a clock or a
//! device leaves [`App::step`] as an [`Effect`], and its result comes back in a later [`Input`].

mod aim;
mod app;
mod camera;
mod command;
mod effect;
pub(crate) mod export;
mod input;
mod job;
mod look;
mod network;
mod overlay;
mod picture;
mod playback;
mod queries;
mod screen;
mod sound;
mod state;
mod ui;
mod view;
mod words;

pub use self::app::{App, Launch};
pub use self::effect::{Effect, EffectResult, Input};
pub use self::job::{Answer, Counsel, Fan, Hint, HintSearch, Job, JobId, Report, ReportRequest};
pub use self::job::{Found, PhotoAnswer, PhotoFault, PhotoJob, SharedPicture};
pub use self::look::icon;
pub use self::network::{ConnectionId, NetworkEvent, NetworkRequest};
pub use self::picture::{Picture, PictureError, PicturePath, View, encode_png};
pub use self::sound::{Mixer, SoundFrame};
#[cfg(feature = "desktop")]
pub(crate) use self::words::{Words, language_of};
