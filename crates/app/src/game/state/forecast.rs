//! What the stroke being prepared would do: played exactly, and with a player's error.

use cueframe_formats::settings::Aid;
use cueframe_game_logic::{Level, PlayRecord, Submission};

use super::searches::Pending;
use super::{Revision, State};
use crate::game::command::Drawer;
use crate::game::{Fan, Job};

pub(crate) struct Forecast {
    question: Question,
    /// The shot with no error, unless the session would refuse the stroke.
    exact: Option<PlayRecord>,
    pub(super) fan: Option<Pending<Fan>>,
}

#[derive(PartialEq)]
struct Question {
    revision: Revision,
    submission: Submission,
    /// The level whose error the fan shows, if a fan is wanted.
    skill: Option<Level>,
}

impl State {
    /// The shot that the stroke being prepared would make, if an aid is to show it.
    pub(crate) fn forecast(&self) -> Option<&PlayRecord> {
        self.searches.forecast.as_ref()?.exact.as_ref()
    }

    pub(crate) fn fan(&self) -> Option<&Fan> {
        self.searches.forecast.as_ref()?.fan.as_ref()?.answer.as_ref()
    }

    /// The aid in use. Tuning shows whole paths whatever the setting, since it changes them. A
    /// puzzle never does, since they would solve it, and nor does a room that allows no hints.
    pub(crate) fn aid(&self) -> Aid {
        if self.current.puzzle.is_some() || self.bars_help() {
            return self.profile.settings.aid.min(Aid::Ghost);
        }
        let is_tuning = self.panels.drawer == Some(Drawer::Tune);
        self.profile.settings.aid.max(if is_tuning { Aid::Paths } else { Aid::None })
    }

    pub(super) fn refresh_forecast(&mut self) {
        let is_wanted = self.phase.is_stroke() && self.aid() != Aid::None;
        let Some(submission) = is_wanted.then(|| self.prepared()).flatten() else {
            return self.searches.forecast = None;
        };
        let skill = (self.aid() == Aid::Fan).then_some(self.profile.settings.skill);
        let question = Question { revision: self.revision, submission, skill };
        if self.searches.forecast.as_ref().is_some_and(|it| it.question == question) {
            return;
        }
        let exact = self.session().preview(submission).ok();
        let fan = skill.filter(|_| submission != Submission::LetRun).map(|skill| {
            let position = self.session().position().clone();
            self.searches.start(Job::Fan {
                position,
                submission,
                skill,
                lesson: self.current.lesson,
            })
        });
        self.searches.forecast = Some(Forecast { question, exact, fan });
    }
}
