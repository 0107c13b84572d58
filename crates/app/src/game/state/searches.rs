//! The slow questions that the game has asked, and the jobs that answer them.
//!
//! Dropping a question is enough to cancel its job, so no answer can outlive its position.

use cueframe_game_logic::Puzzle;
use glam::DVec2;

use super::Revision;
use super::analysis::Analysis;
use super::computer::OpponentTurn;
use super::forecast::Forecast;
use super::hints::Hints;
use crate::game::{Answer, Effect, Job, JobId, PhotoAnswer};

#[derive(Default)]
pub(crate) struct Searches {
    pub(super) opponent: Option<OpponentTurn>,
    pub(crate) hints: Option<Hints>,
    pub(crate) forecast: Option<Forecast>,
    pub(crate) analysis: Option<Analysis>,
    /// The puzzle that is to replace the position of this revision.
    pub(super) puzzle: Option<(Revision, Pending<Option<Puzzle>>)>,
    pub(super) photo_opening: Option<Pending<PhotoAnswer>>,
    pub(super) photo_reading: Option<Pending<PhotoAnswer>>,
    /// The true centre of the ball that was added at this pixel.
    pub(super) photo_snap: Option<(DVec2, Pending<PhotoAnswer>)>,
    pub(crate) photo_hints: Option<Hints>,
    last_id: JobId,
    /// The jobs that the shell has yet to be given.
    queued: Vec<(JobId, Job)>,
    /// The jobs that the shell has been given, and has not answered.
    running: Vec<JobId>,
}

/// The answer to a job, once it has come.
pub(super) struct Pending<T> {
    id: JobId,
    pub(super) answer: Option<T>,
}

impl Searches {
    pub(super) fn start<T>(&mut self, job: Job) -> Pending<T> {
        self.last_id.0 += 1;
        self.queued.push((self.last_id, job));
        Pending { id: self.last_id, answer: None }
    }

    pub(super) fn receive(&mut self, id: JobId, answer: Answer) {
        fn fill<'a, T: 'a>(
            among: impl IntoIterator<Item = &'a mut Pending<T>>,
            id: JobId,
            answer: T,
        ) {
            if let Some(pending) = among.into_iter().find(|pending| pending.id == id) {
                pending.answer = Some(answer);
            }
        }
        self.running.retain(|&running| running != id);
        match answer {
            Answer::OpponentMove(action) => {
                fill(self.opponent.as_mut().map(|it| &mut it.decision), id, action)
            }
            Answer::Hints(found) => {
                let hints = self.hints.iter_mut().chain(&mut self.photo_hints);
                fill(hints.filter_map(|it| it.search.as_mut()), id, found)
            }
            Answer::Photo(found) => {
                let snap = self.photo_snap.iter_mut().map(|it| &mut it.1);
                fill(snap.chain(&mut self.photo_opening).chain(&mut self.photo_reading), id, found)
            }
            Answer::Report(report) => {
                let search = self.analysis.as_mut().and_then(|it| it.search.as_mut());
                fill(search.map(|(_, pending)| pending), id, report)
            }
            Answer::Puzzle(puzzle) => fill(self.puzzle.as_mut().map(|it| &mut it.1), id, puzzle),
            Answer::Fan(fan) => {
                fill(self.forecast.as_mut().and_then(|it| it.fan.as_mut()), id, fan)
            }
        }
    }

    /// Cancels the jobs whose questions have been dropped, and starts those of the new ones.
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        let wanted = [
            self.opponent.as_ref().map(|it| it.decision.id),
            self.hints.as_ref().and_then(|it| Some(it.search.as_ref()?.id)),
            self.analysis.as_ref().and_then(|it| Some(it.search.as_ref()?.1.id)),
            self.puzzle.as_ref().map(|(_, pending)| pending.id),
            self.forecast.as_ref().and_then(|it| Some(it.fan.as_ref()?.id)),
            self.photo_opening.as_ref().map(|pending| pending.id),
            self.photo_reading.as_ref().map(|pending| pending.id),
            self.photo_snap.as_ref().map(|(_, pending)| pending.id),
            self.photo_hints.as_ref().and_then(|it| Some(it.search.as_ref()?.id)),
        ];
        let dropped = self.running.extract_if(.., |id| !wanted.contains(&Some(*id)));
        let mut effects: Vec<Effect> = dropped.map(Effect::CancelJob).collect();
        for (id, job) in self.queued.drain(..).filter(|(id, _)| wanted.contains(&Some(*id))) {
            self.running.push(id);
            effects.push(Effect::StartJob(id, Box::new(job)));
        }
        effects
    }
}
