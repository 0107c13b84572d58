//! What is going on at the table. Only one thing is at a time, and it holds its own data.

use super::TableState;
use super::carry::Carried;
use super::review::Review;
use crate::game::playback::Playback;

pub(crate) enum Phase {
    /// A person is preparing a stroke, perhaps in the middle of a gesture.
    Stroke(Option<Gesture>),
    /// A person is answering the referee. `marked` is the index of the choice that Enter takes.
    Choice {
        marked: usize,
    },
    /// The computer is thinking, or is down on its shot.
    Computer,
    /// At an online table, the player waits.
    Online(Wait),
    /// The balls of the shot just played are running.
    Shot(Box<Playback>),
    /// Earlier shots are being watched, while the game waits.
    Review(Box<Review>),
    /// An attempt at a lesson has been judged, and can be tried again.
    LessonOver,
    GameOver,
}

/// What a player at an online table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// Someone else is to act.
    Other,
    /// The player's own move is on its way.
    Server,
}

/// Something that a person has begun by hand and has yet to finish.
pub(crate) enum Gesture {
    Swing(Swing),
    Carry(Box<Carried>),
}

/// A stroke whose power is being given by hand.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Swing {
    /// Space has been held for this many seconds.
    Charge(f64),
    /// The cue is held back for this speed, in m/s.
    Pull(f64),
    Mouse {
        /// The distance from the tip to the ball, in metres.
        gap: f64,
        /// The metres and seconds of the forward movement so far.
        push: (f64, f64),
    },
}

impl Phase {
    /// The phase of a table on which nothing is under way.
    pub(super) fn at(table: &TableState) -> Self {
        let session = &table.session;
        let state = session.position().state();
        match session.seats() {
            None if table.passed.is_some() => Self::LessonOver,
            Some(_) if state.winner.is_some() => Self::GameOver,
            Some(_) if session.opponent().is_some() => Self::Computer,
            Some(_) if state.offer.is_some() => Self::Choice { marked: 0 },
            Some(_) | None => Self::Stroke(None),
        }
    }

    pub(crate) fn is_stroke(&self) -> bool {
        matches!(self, Self::Stroke(_))
    }

    pub(crate) fn swing(&self) -> Option<Swing> {
        if let Self::Stroke(Some(Gesture::Swing(swing))) = self { Some(*swing) } else { None }
    }

    pub(crate) fn carried(&self) -> Option<&Carried> {
        if let Self::Stroke(Some(Gesture::Carry(carried))) = self { Some(carried) } else { None }
    }

    /// Whether something is being carried by the pointer, and not by the keys.
    pub(crate) fn is_dragging(&self) -> bool {
        self.carried().is_some_and(|carried| carried.grip.is_some())
    }

    pub(crate) fn review(&self) -> Option<&Review> {
        if let Self::Review(review) = self { Some(review) } else { None }
    }

    pub(super) fn is_watching_a_file(&self) -> bool {
        self.review().is_some_and(|review| review.is_from_file)
    }

    /// The shot being shown, whether it was just played or is being reviewed.
    pub(crate) fn playback(&self) -> Option<&Playback> {
        if let Self::Shot(playback) = self {
            Some(playback)
        } else {
            Some(&self.review()?.playback)
        }
    }

    pub(super) fn playback_mut(&mut self) -> Option<&mut Playback> {
        match self {
            Self::Shot(playback) => Some(playback),
            Self::Review(review) => Some(&mut review.playback),
            Self::Stroke(_) | Self::Choice { .. } | Self::Computer | Self::Online(_) => None,
            Self::LessonOver | Self::GameOver => None,
        }
    }

    /// Ends any swing without a hit.
    pub(super) fn stop_swing(&mut self) {
        if self.swing().is_some() {
            *self = Self::Stroke(None);
        }
    }

    /// Ends any carrying, and returns what was carried.
    pub(super) fn take_carried(&mut self) -> Option<Box<Carried>> {
        let Self::Stroke(gesture) = self else { return None };
        match gesture.take_if(|gesture| matches!(gesture, Gesture::Carry(_)))? {
            Gesture::Carry(carried) => Some(carried),
            Gesture::Swing(_) => None,
        }
    }
}
