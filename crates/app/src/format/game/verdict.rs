//! A verdict, without the state that follows from it.

use cueframe_game_logic::{BallKind, Foul, GameState, Reason, Verdict};
use serde::Serialize;

use super::read_name;
use super::state::{read_number, read_pair};
use crate::format::json::{Field, Slot};
use crate::format::problem::Problem;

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

/// The verdict that led to `next`.
#[cfg_attr(not(test), allow(dead_code, reason = "only replays read verdicts back"))]
pub(crate) fn read_verdict(object: Field, next: GameState) -> Result<Verdict, Problem> {
    let [reason, detail, ball, points, pocketed, spotted, cushions] =
        object.fields(["reason", "detail", "ball", "points", "pocketed", "spotted", "cushions"])?;
    let name =
        read_name(reason.required()?, &Reason::all().collect::<Vec<_>>(), Reason::name)?.name();
    let words = (name, detail.optional().map(Field::text).transpose()?);
    let kind = ball.optional().map(read_kind).transpose()?;
    let found = Reason::all().find(|&it| (it.name(), it.detail()) == words && ball_of(it) == kind);
    let unknown = || detail.problem(format_args!("no `{name}` has this `detail` and `ball`"));
    let mut verdict = Verdict::new(next, found.ok_or_else(unknown)?);
    let kinds = |slot: Slot| {
        slot.optional().map_or(Ok(Vec::new()), |list| list.items()?.map(read_kind).collect())
    };
    verdict.points = read_pair(points)?;
    verdict.pocketed = kinds(pocketed)?;
    verdict.spotted = kinds(spotted)?;
    verdict.cushions = cushions.optional().map(read_number).transpose()?;
    Ok(verdict)
}

fn read_kind(field: Field) -> Result<BallKind, Problem> {
    read_name(field, &BallKind::all().collect::<Vec<_>>(), BallKind::name)
}

fn ball_of(reason: Reason) -> Option<BallKind> {
    reason.foul().and_then(Foul::ball)
}

#[cfg(test)]
mod tests {
    use cueframe_physics::Balls;

    use super::*;
    use crate::format::json::Document;
    use crate::format::records::Record;

    #[test]
    fn every_reason_reads_back_as_itself() {
        for reason in Reason::all() {
            let mut verdict = Verdict::new(GameState::new(Balls::default(), Vec::new()), reason);
            (verdict.points, verdict.cushions) = ([-1, 7], Some(2));
            (verdict.pocketed, verdict.spotted) = (vec![BallKind::Number(9)], vec![BallKind::Pink]);
            let record =
                Record { text: serde_json::to_vec(&VerdictJson::of(&verdict)).unwrap(), line: 1 };
            let read = read_verdict(Document::parse(&record).unwrap().root(), verdict.next.clone());
            assert_eq!(read, Ok(verdict));
        }
    }
}
