//! What each ball is to the rules.

use crate::named::named_enum;

/// What a ball is to the rules, and so what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BallKind {
    /// The cue ball; in carom games, the first player's.
    White,
    /// In carom games the second player's cue ball; in snooker, worth 2.
    Yellow,
    /// An object ball; in snooker, worth 1.
    Red,
    /// Worth 3 in snooker.
    Green,
    /// Worth 4 in snooker.
    Brown,
    /// Worth 5 in snooker.
    Blue,
    /// Worth 6 in snooker.
    Pink,
    /// Worth 7 in snooker.
    Black,
    /// A pool ball, from 1 to 15.
    Number(u8),
}

named_enum! {
    /// A player's balls in 8-ball.
    Group {
        /// 1 to 7.
        Solids = "solids",
        /// 9 to 15.
        Stripes = "stripes",
    }
}

const NUMBERS: [&str; 15] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];

impl BallKind {
    /// Snooker's colours, by rising value.
    pub(crate) const COLOURS: [Self; 6] =
        [Self::Yellow, Self::Green, Self::Brown, Self::Blue, Self::Pink, Self::Black];

    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::White, Self::Red].into_iter().chain(Self::COLOURS).chain((1..=15).map(Self::Number))
    }

    /// The name used in files: a colour or a number.
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Yellow => "yellow",
            Self::Red => "red",
            Self::Green => "green",
            Self::Brown => "brown",
            Self::Blue => "blue",
            Self::Pink => "pink",
            Self::Black => "black",
            Self::Number(number) => {
                NUMBERS.get(usize::from(number).wrapping_sub(1)).copied().unwrap_or("unnumbered")
            }
        }
    }

    /// The kind with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Its points in snooker, or its number in pool; 0 for the white.
    pub fn value(self) -> i32 {
        match self {
            Self::White => 0,
            Self::Red => 1,
            Self::Yellow => 2,
            Self::Green => 3,
            Self::Brown => 4,
            Self::Blue => 5,
            Self::Pink => 6,
            Self::Black => 7,
            Self::Number(number) => number.into(),
        }
    }

    /// Its group in 8-ball.
    pub fn group(self) -> Option<Group> {
        let Self::Number(number) = self else { return None };
        (number != 8).then_some(if number < 8 { Group::Solids } else { Group::Stripes })
    }
}

impl Group {
    /// The opponent's group.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Solids => Self::Stripes,
            Self::Stripes => Self::Solids,
        }
    }
}
