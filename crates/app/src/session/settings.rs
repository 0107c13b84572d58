//! What a player chooses once and expects to find again.

use std::ops::RangeInclusive;

use cueframe_game_logic::{GameKind, HouseRules, Level};
use cueframe_render::Quality;

use super::Seat;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// `None` follows the system.
    pub(crate) language: Option<Language>,
    /// Multiplies the size of the panels; within [`SCALES`](Self::SCALES).
    pub(crate) scale: f32,
    /// `None` is what suits the adapter.
    pub(crate) quality: Option<Quality>,
    /// From 0 to 1.
    pub(crate) volume: f32,
    pub(crate) muted: bool,
    pub(crate) aid: Aid,
    /// Whether the rails carry their diamonds' numbers.
    pub(crate) diamonds: bool,
    /// Whose stroke error the hints, the fan and the chance of scoring assume.
    pub(crate) skill: Level,
    /// The rules of the last game begun.
    pub(crate) house: HouseRules,
    /// The players of the last game begun.
    pub(crate) seats: [Seat; 2],
    /// What was on the table last.
    pub(crate) resume: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    Korean,
}

/// How much of a shot is drawn before it is played. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aid {
    None,
    /// The cue ball's path to its first contact, and its place there.
    Ghost,
    /// Every ball's whole path.
    Paths,
    /// The paths of the same stroke with a player's error, and the chance of scoring.
    Fan,
}

/// A game and a spell of practice are kept apart, so that neither displaces the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Game,
    Practice,
}

impl Settings {
    pub(crate) const SCALES: RangeInclusive<f32> = 0.75..=2.0;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            scale: 1.0,
            quality: None,
            volume: 0.8,
            muted: false,
            aid: Aid::Ghost,
            diamonds: false,
            skill: Level::Club,
            house: HouseRules::new(GameKind::FourBall),
            seats: [Seat::Person; 2],
            resume: Slot::Game,
        }
    }
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// Its BCP 47 tag.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }
}

impl Aid {
    pub(crate) const ALL: [Self; 4] = [Self::None, Self::Ghost, Self::Paths, Self::Fan];

    /// The name used in files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Ghost => "ghost",
            Self::Paths => "paths",
            Self::Fan => "fan",
        }
    }
}
