//! What the stroke in hand would do: played exactly, and with a player's error.

use std::time::{Duration, Instant};

use cueframe_game_logic::{Action, Budget, Level, Play};
use glam::Vec3;

use super::{Awaiting, State};
use crate::desktop::command::Drawer;
use crate::desktop::playback::trace;
use crate::desktop::task::Task;
use crate::lessons::Lesson;
use crate::session::{Aid, Played, Position};

/// Enough for the chance to be within five points in a hundred, 19 times in 20.
const TRIES: usize = 400;
const DRAWN_TRIES: usize = 24;

#[derive(Default)]
pub(in crate::desktop) struct Forecast {
    asked: Option<Question>,
    pub(in crate::desktop) exact: Option<Played>,
    /// How long that took to simulate and judge.
    pub(in crate::desktop) time: Duration,
    fan: Option<Task<Fan>>,
}

struct Question {
    position: Position,
    play: Option<Play>,
    /// Whose error the fan shows, if one is wanted.
    skill: Option<Level>,
}

pub(in crate::desktop) struct Fan {
    /// The cue ball's path in some of the tries, and whether each scored.
    pub(in crate::desktop) paths: Vec<(Vec<Vec3>, bool)>,
    /// `None` where nothing says what scores.
    pub(in crate::desktop) chance: Option<f64>,
}

impl Forecast {
    pub(in crate::desktop) fn fan(&self) -> Option<&Fan> {
        self.fan.as_ref()?.answer()
    }

    pub(super) fn wait(&mut self) {
        self.fan.iter_mut().for_each(Task::wait);
    }
}

impl State {
    pub(super) fn refresh_forecast(&mut self) {
        if self.awaiting() != Awaiting::Stroke || self.aid() == Aid::None {
            return self.forecast = Forecast::default();
        }
        let (position, play) = (self.position().clone(), self.prepared());
        let skill = (self.aid() == Aid::Fan).then_some(self.settings.skill);
        let is_same =
            |it: &Question| it.position.is(&position) && (it.play, it.skill) == (play, skill);
        if self.forecast.asked.as_ref().is_some_and(is_same) {
            return;
        }
        let began = Instant::now();
        let exact = position.play(play.map(Action::Play)).ok();
        let time = began.elapsed();
        let fan = play.zip(skill).map(|(play, skill)| {
            let (position, lesson) = (position.clone(), self.now.lesson);
            let work = move |budget: &Budget| fan(&position, play, skill, lesson, budget);
            Task::start(&self.waker, Budget::new(TRIES), work)
        });
        self.forecast =
            Forecast { asked: Some(Question { position, play, skill }), exact, time, fan };
    }

    /// Tuning shows whole paths whatever the setting, since they are what it changes.
    pub(in crate::desktop) fn aid(&self) -> Aid {
        let tuning = self.drawer == Some(Drawer::Tune);
        self.settings.aid.max(if tuning { Aid::Paths } else { Aid::None })
    }
}

fn fan(
    position: &Position,
    play: Play,
    skill: Level,
    lesson: Option<Lesson>,
    budget: &Budget,
) -> Fan {
    let (mut paths, mut scored) = (Vec::new(), 0);
    for seed in (0..TRIES).take_while(|_| !budget.is_cancelled()) {
        let mut shaken = play;
        shaken.stroke = skill.noise().shake(play.stroke, seed as u64);
        let Ok(played) = position.play(Some(Action::Play(shaken))) else { continue };
        let by_the_rules = played.verdict.as_ref().is_some_and(|it| it.reason.scores());
        let scores = lesson.map_or(by_the_rules, |lesson| lesson.passes(&played));
        scored += u32::from(scores);
        if seed < DRAWN_TRIES {
            paths.push((trace(&played.shot, position.cue_ball(), played.shot.duration()), scores));
        }
    }
    let is_judged = lesson.is_some() || position.game().is_some();
    Fan { paths, chance: is_judged.then(|| f64::from(scored) / TRIES as f64) }
}
