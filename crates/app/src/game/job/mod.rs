//! Slow work as data, so that a thread, a web worker or a test can run it.

mod advice;
mod photo;

use cueframe_formats::session::message::{self, MessageError};
use cueframe_game_logic::{
    Action, Budget, ComputersTurn, Lesson, Level, Position, Puzzle, PuzzleRequest, Session,
    Submission,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::advice::{Counsel, Hint, HintSearch, Report, ReportRequest};
pub use self::photo::{Found, PhotoAnswer, PhotoFault, PhotoJob, SharedPicture};
use super::playback::trace;

/// With this many tries, the chance of scoring is within five points in a hundred, 19 times in 20.
const FAN_TRIES: usize = 400;
/// Only this many of the fan's tries are drawn.
const FAN_PATHS: usize = 24;

/// Tells one run of a job from every other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct JobId(pub(super) u64);

/// A question that takes too long to answer within a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {
    /// Decides what the computer does on its turn.
    OpponentMove(#[serde(with = "message")] ComputersTurn),
    /// Asks the coach what to do now.
    Hints(HintSearch),
    /// Asks the coach about a shot that has been played.
    Report(ReportRequest),
    /// Makes a puzzle.
    Puzzle(#[serde(with = "message")] PuzzleRequest),
    /// Opens or reads a photo.
    Photo(PhotoJob),
    /// Plays one stroke many times with a player's error.
    Fan {
        /// Where the balls lie.
        #[serde(with = "message")]
        position: Position,
        /// The stroke as it is meant.
        submission: Submission,
        /// The level whose error is added.
        skill: Level,
        /// The lesson whose goal says what scores, in place of the rules.
        #[serde(with = "message")]
        lesson: Option<Lesson>,
    },
}

/// What the [`Job`] of the same name found.
#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    /// The action as it is meant. There is none if the game is over.
    OpponentMove(Option<Action>),
    /// The coach's advice.
    Hints(Counsel),
    /// There is no report on a table whose balls hardly ever stop.
    Report(Option<Box<Report>>),
    /// There is no puzzle if no position had a fair answer.
    Puzzle(#[serde(with = "message")] Option<Puzzle>),
    /// What became of the photo.
    Photo(PhotoAnswer),
    /// The spread of the stroke.
    Fan(Fan),
}

/// How a stroke goes with a player's error.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fan {
    /// Some of the tries.
    pub(super) tries: Vec<FanTry>,
    /// The chance of scoring, which is `None` where nothing says what scores.
    pub(super) chance: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FanTry {
    /// The cue ball's path.
    #[serde(with = "message")]
    pub(super) path: Vec<Vec3>,
    pub(super) scores: bool,
}

impl Job {
    /// The job for a worker of the same build that shares no memory with the game.
    pub fn to_bytes(&self) -> Result<Vec<u8>, MessageError> {
        message::to_bytes(self)
    }

    /// The job that gave these bytes. It gets the same answer as that one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MessageError> {
        message::from_bytes(bytes)
    }

    /// A new budget for one run of this job. Cancelling it makes that run end early.
    pub fn budget(&self) -> Budget {
        let budget = match self {
            Self::OpponentMove(turn) => Some(turn.opponent.level().budget()),
            Self::Hints(search) => search.budget(),
            Self::Report(request) => request.budget(),
            Self::Puzzle(request) => Some(request.budget()),
            Self::Photo(_) => None,
            Self::Fan { .. } => Some(Budget::new(FAN_TRIES)),
        };
        budget.unwrap_or_else(|| Budget::new(0))
    }

    /// Does the work. The same job always gets the same answer, unless it is cancelled.
    pub fn run(&self, budget: &Budget) -> Answer {
        match self {
            Self::OpponentMove(turn) => Answer::OpponentMove(turn.decide(budget)),
            Self::Hints(search) => Answer::Hints(search.run(budget).unwrap_or_default()),
            Self::Report(request) => Answer::Report(request.run(budget).map(Box::new)),
            Self::Puzzle(request) => Answer::Puzzle(request.make(budget)),
            Self::Photo(job) => Answer::Photo(job.run()),
            Self::Fan { position, submission, skill, lesson } => {
                Answer::Fan(fan(position, *submission, *skill, *lesson, budget))
            }
        }
    }
}

impl Answer {
    /// The answer for the game, from a worker that shares no memory with it.
    pub fn to_bytes(&self) -> Result<Vec<u8>, MessageError> {
        message::to_bytes(self)
    }

    /// The answer that gave these bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MessageError> {
        message::from_bytes(bytes)
    }
}

fn fan(
    position: &Position,
    submission: Submission,
    skill: Level,
    lesson: Option<Lesson>,
    budget: &Budget,
) -> Fan {
    let session = Session::practice(position.clone(), None);
    let noise = skill.noise_in(position.family());
    let mut tries = Vec::new();
    let mut scored = 0;
    for seed in (0..FAN_TRIES).take_while(|_| !budget.is_cancelled()) {
        let Ok(played) = session.preview_with_error(submission, noise, seed as u64) else {
            continue;
        };
        let by_the_rules = played.verdict.as_ref().is_some_and(|it| it.reason.scores());
        let scores = lesson.map_or(by_the_rules, |lesson| lesson.passes(&played));
        scored += u32::from(scores);
        if seed < FAN_PATHS {
            let path = trace(&played.shot, position.cue_ball(), played.shot.duration());
            tries.push(FanTry { path, scores });
        }
    }
    let is_judged = lesson.is_some() || position.game().is_some();
    Fan { tries, chance: is_judged.then(|| f64::from(scored) / FAN_TRIES as f64) }
}
