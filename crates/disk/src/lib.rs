//! The file handling that the shells share: reading the files that a scene names, and writing a
//! file whole or not at all.

mod atomic;
mod folder;

pub use atomic::{clear_own_folder, write_atomically, write_new, write_private};
pub use folder::Folder;
