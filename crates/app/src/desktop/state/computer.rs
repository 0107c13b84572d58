//! The computer's turn. It starts to think while the balls of the shot before are still running.

use cueframe_game_logic::{Action, Opponent, Play, Player};

use super::{Awaiting, State};
use crate::desktop::look::SWING;
use crate::desktop::task::Task;
use crate::session::{Position, Seat};

/// How long it stays down on a shot, so that its opponent sees what is coming; in seconds.
const ADDRESS: f64 = 1.1;

pub(super) struct Thought {
    position: Position,
    pub(super) task: Task<Option<Action>>,
    /// Seconds since it decided.
    addressed: f64,
}

impl State {
    /// The play that the computer is down on.
    pub(in crate::desktop) fn computers_play(&self) -> Option<Play> {
        self.decision()?.play()
    }

    pub(super) fn computer_has_decided(&self) -> bool {
        self.decision().is_some()
    }

    pub(super) fn let_computer_play(&mut self, seconds: f64) {
        if !self.thought.as_ref().is_some_and(|it| it.position.is(&self.now.session.position)) {
            self.thought = self.begin_thought();
        }
        let (Awaiting::Computer, Some(action)) = (self.awaiting(), self.decision()) else { return };
        let Some(thought) = &mut self.thought else { return };
        // It puts a ball in hand down before it aims.
        let here = thought.position.state().place(thought.position.cue_ball());
        let place = action.play().and_then(|play| play.place).filter(|&place| place != here);
        if let Some(Ok(placed)) = place.map(|place| thought.position.with_cue_ball_at(place)) {
            (thought.position, self.now.session.position) = (placed.clone(), placed);
        }
        thought.addressed += seconds;
        if thought.addressed >= ADDRESS {
            self.act(Some(action), -SWING);
        }
    }

    /// Ends the computer's wait once it has decided.
    pub(super) fn hurry_computer(&mut self) {
        self.thought.iter_mut().for_each(|thought| thought.addressed = ADDRESS);
    }

    fn decision(&self) -> Option<Action> {
        *self.thought.as_ref()?.task.answer()?
    }

    fn begin_thought(&self) -> Option<Thought> {
        let (session, position) = (&self.now.session, self.now.session.position.clone());
        let Seat::Computer(level) = session.seats?[position.state().shooter.index()] else {
            return None;
        };
        let game = position.game().filter(|game| game.turn().is_some())?.clone();
        let seed = u64::from(session.seed) << 32 | session.plays.len() as u64;
        let venue = position.venue().clone();
        let task = Task::start(&self.waker, level.budget(), move |budget| {
            Opponent::new(level, seed).choose(&game, &venue.engine, budget)
        });
        Some(Thought { position, task, addressed: 0.0 })
    }
}
