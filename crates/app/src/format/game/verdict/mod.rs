//! A verdict, without the state that follows from it.

#[cfg(feature = "desktop")]
mod read;

use cueframe_game_logic::{BallKind, Foul, Reason, Verdict};
use serde::Serialize;

#[cfg(feature = "desktop")]
pub(crate) use self::read::read_verdict;

#[derive(Serialize)]
pub(crate) struct VerdictJson {
    reason: &'static str,
    detail: Option<&'static str>,
    ball: Option<&'static str>,
    points: [i32; 2],
    pocketed: Vec<&'static str>,
    spotted: Vec<&'static str>,
    cushions: Option<u32>,
}

impl VerdictJson {
    pub(crate) fn of(verdict: &Verdict) -> Self {
        let names = |kinds: &[BallKind]| kinds.iter().map(|kind| kind.name()).collect();
        Self {
            reason: verdict.reason.name(),
            detail: verdict.reason.detail(),
            ball: ball_of(verdict.reason).map(BallKind::name),
            points: verdict.points,
            pocketed: names(&verdict.pocketed),
            spotted: names(&verdict.spotted),
            cushions: verdict.cushions,
        }
    }
}

fn ball_of(reason: Reason) -> Option<BallKind> {
    reason.foul().and_then(Foul::ball)
}
