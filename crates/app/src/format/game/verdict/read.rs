//! Reads a verdict back, for replays.

use cueframe_game_logic::{BallKind, GameState, Reason, Verdict};

use super::ball_of;
use crate::format::game::read_name;
use crate::format::game::state::{read_number, read_pair};
use crate::format::json::{Field, Slot};
use crate::format::problem::Problem;

/// The verdict that led to `next`.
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

#[cfg(test)]
mod tests {
    use cueframe_physics::Balls;

    use super::*;
    use crate::format::game::verdict::VerdictJson;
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
