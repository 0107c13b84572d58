//! The compiled part of the Python package `cueframe`, which is private to that package.
//!
//! Whatever is asked once passes as the JSON of the commands, and whatever is asked a million times
//! passes as arrays. The package makes those arrays, so that NumPy owns them. `_native.pyi` has the
//! signatures as Python sees them.

#![cfg(feature = "extension")]

mod arguments;
mod batch;
mod catalogue;
mod error;
mod game;
mod photo;
mod props;
mod scene;
mod search;
mod shot;
mod task;
mod text;
mod threads;
mod tracks;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::arguments::{Position, Rules};
    #[pymodule_export]
    use crate::batch::{simulate_many, strike_many};
    #[pymodule_export]
    use crate::catalogue::{games, house_options, levels, parameters, tables, task_game, tasks};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::photo::Photo;
    #[pymodule_export]
    use crate::scene::{Scene, read_scenes};
    #[pymodule_export]
    use crate::search::{Search, query};
    #[pymodule_export]
    use crate::shot::Shot;
    #[pymodule_export]
    use crate::task::Tasks;
    #[pymodule_export]
    use crate::text::write_file;
    #[pymodule_export]
    use crate::tracks::{calibrate, fit};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
