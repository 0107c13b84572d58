//! Tests that cross the crates: the desktop game, played through its input with no window.

mod controls;
mod files;
mod games;
mod practice;
mod random_input;
mod seat;
mod whole_game;
mod witness;
