//! The files that Cueframe reads and writes. Only this module knows JSON.
//!
//! Reading is a chain: `text` decodes, `records` cuts the stream into objects, `json` parses one,
//! and `scene` or `table` gives it meaning. Files hold degrees; everything handed out is in radians.

mod atomic;
pub(crate) mod game;
mod json;
mod obj;
mod output;
mod physics;
mod problem;
pub(crate) mod query;
mod records;
pub(crate) mod result;
pub(crate) mod scene;
#[cfg(feature = "desktop")]
pub(crate) mod session;
pub(crate) mod svg;
mod table;
mod text;
pub(crate) mod tracks;

pub(crate) use atomic::write_atomically;
#[cfg(feature = "desktop")]
pub(crate) use atomic::write_new;
pub(crate) use output::Output;
pub(crate) use problem::{Problem, advice, printable, quoted};
pub(crate) use records::{Record, Records};
pub(crate) use scene::{SCENES, Scene, SceneReader};
pub(crate) use table::TableSpec;
pub(crate) use text::decode;

/// Never -0, so that a speck below zero does not print with a sign.
pub(crate) fn rounded(value: f64, decimals: usize) -> f64 {
    let scale = 10_f64.powi(decimals as i32);
    (value * scale).round() / scale + 0.0
}
