//! Words for studying the game: advice, a reviewed shot, a puzzle and a diamond system.

use cueframe_game_logic::{
    Action, Choice, ChoiceMark, MarkCount, Session, ShotReport, StrikeMark, Sum, TableRun,
    TableSetup,
};

use super::Words;
use crate::game::Hint;
use crate::game::state::{Phase, State};

/// A chance from 0 to 1 as a whole percentage.
pub(crate) fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

impl Words {
    /// A cue's speed in m/s as the lengths of the table that it sends a ball.
    pub(crate) fn lengths(&self, setup: &TableSetup, speed: f64) -> Option<String> {
        let lengths = format!("{:.1}", setup.lengths_run(speed)?);
        Some(self.with("speed-lengths", &[("lengths", &lengths)]))
    }

    /// A hint's title, its purpose, and how to play it.
    pub(crate) fn hint(&self, hint: &Hint) -> [String; 3] {
        let before = &hint.played.before;
        let Some(game) = before.game() else { return Default::default() };
        let (title, purpose, how) = self.advice(game, &hint.advice);
        let lengths = self.lengths(before.setup(), hint.advice.suggestion.play.stroke.speed());
        let pace = lengths.map(|lengths| self.with("advice-pace", &[("lengths", &lengths)]));
        [title, purpose, [how].into_iter().chain(pace).collect::<Vec<_>>().join("\n")]
    }

    /// What follows from an answer to the offer in `session`.
    pub(crate) fn choice_advice(&self, session: &Session, choice: Choice) -> String {
        let next = session.preview(Action::Choose(choice)).ok().and_then(|played| played.verdict);
        let is_own = next.is_some_and(|verdict| verdict.next.shooter == session.shooter());
        self.get(if is_own { "advice-you-play" } else { "advice-they-play" })
    }

    /// Why a shot has its marks, in chances of winning or of scoring.
    pub(crate) fn shot_report(&self, report: &ShotReport) -> String {
        let ShotReport { best, meant, .. } = report;
        let figures = [
            ("best", percent(best.value)),
            ("meant", percent(meant.value)),
            ("after", percent(report.after)),
            ("best-success", percent(best.success())),
            ("success", percent(meant.success())),
        ];
        let figures = figures.each_ref().map(|(name, figure)| (*name, figure.as_str()));
        let choice = (report.choice == ChoiceMark::Poor).then_some(if report.scores_less {
            "report-why-unlikely"
        } else {
            "report-why-poor"
        });
        let strike =
            if report.strike == StrikeMark::Badly { "report-why-badly" } else { "report-why-well" };
        let sentences = choice.into_iter().chain([strike]).map(|id| self.with(id, &figures));
        sentences.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn mark_count(&self, name: &str, marks: MarkCount) -> String {
        let [shots, good, well] =
            [marks.shots, marks.good_choices, marks.well_struck].map(|count| count.to_string());
        let arguments = [("name", name), ("shots", &shots), ("good", &good), ("well", &well)];
        self.with("report-count", &arguments)
    }

    /// Where the table really sends a system's stroke.
    pub(crate) fn arrival(&self, sum: &Sum, run: &TableRun) -> String {
        let Some(arrival) = run.arrival else { return self.get("system-astray") };
        let id = match arrival.number - sum.arrival {
            ..0 => "system-lower",
            0 => "system-exact",
            1.. => "system-higher",
        };
        let diamonds = format!("{:.1}", f64::from(arrival.number.abs_diff(sum.arrival)) / 10.0);
        self.with(id, &[("number", &arrival.number.to_string()), ("diamonds", &diamonds)])
    }

    /// What a puzzle asks or how it has gone, unless none is on the table or balls are running.
    pub(super) fn puzzle_status(&self, state: &State) -> Option<String> {
        if state.is_making_puzzle() {
            return Some(self.get("puzzle-making"));
        }
        let attempt = state.current.puzzle.as_ref()?;
        let task = attempt.puzzle.task();
        let id = match state.phase {
            Phase::LessonOver if state.has_solved_puzzle() => "puzzle-status-solved".to_owned(),
            Phase::LessonOver => "puzzle-status-failed".to_owned(),
            Phase::Stroke(_) if attempt.made > 0 => "puzzle-task-again".to_owned(),
            Phase::Stroke(_) => format!("puzzle-task-{}", task.name()),
            Phase::Shot(_) | Phase::Review(_) => return None,
            Phase::Choice { .. } | Phase::Computer | Phase::Online(_) | Phase::GameOver => {
                return None;
            }
        };
        Some(self.get(&id))
    }
}
