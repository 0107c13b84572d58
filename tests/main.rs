//! Tests that cross the crates: the desktop game, played through its input with no window.

mod controls;
mod random_input;
mod seat;
mod whole_game;
mod witness;
