//! Tests that cross the crates: the desktop game, played through its input with no window.

mod coach;
mod controls;
mod files;
mod first_minute;
mod five_pin;
mod games;
mod hand;
mod inspection;
mod library;
mod line;
mod links;
mod lost_work;
mod matches;
mod online;
mod photo;
mod photographer;
mod players;
mod practice;
mod props;
mod random_input;
mod seat;
mod small_screens;
mod stray_presses;
mod touch;
mod tour;
mod whole_game;
