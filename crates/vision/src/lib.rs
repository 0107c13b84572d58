//! Finds a billiard table and its balls in a picture.
//!
//! [`Picture::decode`] opens a file's bytes, and [`read`] finds the table, the [`Camera`] that saw
//! it and the balls. Where no table is found, [`read_with_corners`] goes on from corners that the
//! player gives.
//!
//! Pixels are those of the full, upright picture. They count right and down from its top left
//! corner, so the middle of the first pixel is (0.5, 0.5). Places on the table are in metres, in the
//! frame of `cueframe_physics`. A picture does not tell a table's size, so the one seen is scaled to
//! the one named.

mod balls;
mod camera;
mod picture;
mod reading;
mod table;

pub use balls::{BallSet, FoundBall, find_balls};
pub use camera::Camera;
pub use picture::{Picture, PictureError};
pub use reading::{Equipment, Reading, read, read_with_corners};
pub use table::{CornersError, NoTable, TableView, find_table};
