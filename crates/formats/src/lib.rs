//! The files that Cueframe reads and writes, from bytes and to bytes. Only this crate knows JSON.
//!
//! Reading is a chain. [`as_utf8`] decodes a stream, [`Records`] cuts it into objects, and a reader
//! such as [`SceneReader`] parses and checks each one. Whatever is wrong is a [`Problem`]. The crate
//! opens no file, so the table files and models that a scene names come through [`NamedFiles`].
//!
//! Files that people write hold degrees, and everything that is handed out is in radians.

mod cause;
mod files;
pub mod flags;
pub mod game;
mod json;
mod obj;
pub mod online;
mod output;
pub mod photo;
mod physics;
mod pockets;
mod problem;
pub mod query;
mod records;
pub mod result;
pub mod scene;
pub mod session;
pub mod settings;
pub mod svg;
pub mod table;
mod text;
pub mod trace;
pub mod tracks;

pub use cause::{Cause, Phrase, Translator};
pub use files::{FileError, NamedFiles, NoFiles};
pub use json::{Id, JsonError, Kind, Name};
pub use output::Output;
pub use problem::{Advice, At, Problem, Step, advice, printable, quoted};
pub use records::{Record, RecordError, Records};
pub use scene::{Scene, SceneReader};
pub use text::as_utf8;

/// `value` to `decimals` places. It is never -0, so a speck below zero prints without a sign.
pub fn rounded(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale + 0.0
}

/// The message id and the argument names of each cause that a player of the game can meet.
pub const MESSAGES: &[&[(&str, &[&str])]] = &[
    cause::ENGINE_IDS,
    problem::Frame::IDS,
    Advice::IDS,
    FileError::IDS,
    game::GameError::IDS,
    game::RULES_IDS,
    JsonError::IDS,
    json::Kind::IDS,
    obj::ObjError::IDS,
    records::RecordError::IDS,
    scene::SceneError::IDS,
    session::link::LinkError::IDS,
    session::MOTION_IDS,
    session::seats::SeatError::IDS,
    session::StoredError::IDS,
    table::TableFileError::IDS,
];
