//! Opening pictures, and finding the table and camera in them.

mod corners;
mod finding;
mod painter;
mod pictures;
