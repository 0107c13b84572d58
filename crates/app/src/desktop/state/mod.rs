//! The game as the player meets it, and the one place where it changes.
//!
//! A shot joins the session the moment that it is struck, so that undo and saving work at any
//! time; what is shown lags behind until its playback ends. Each module adds one activity.

mod calls;
mod carry;
mod clock;
mod computer;
mod files;
mod forecast;
mod games;
mod hints;
mod history;
mod panels;
mod practice;
mod resume;
mod review;
mod shooting;
mod shown;

use std::collections::HashMap;
use std::sync::Arc;

use cueframe_game_logic::{Call, Turn};
use cueframe_physics::Params;
use glam::DQuat;

pub(super) use self::carry::Carried;
use self::clock::Clock;
use self::computer::Thought;
pub(super) use self::files::{Errand, Parcel};
use self::forecast::Forecast;
use self::hints::Hints;
use self::history::History;
use self::review::Review;
use self::shooting::LastLift;
pub(super) use self::shooting::Swing;
use super::aim::Aim;
use super::command::{Command, Dialog, Drawer, Layer, Lineup, after};
use super::playback::{Playback, ShownBall};
use super::rig::Rig;
use super::sight::Sight;
use super::task::Waker;
use super::words::Words;
use crate::keep::{Entry, Records, Shelf, Store};
use crate::lessons::Lesson;
use crate::session::{
    Aid, Language, Played, Position, Seat, Session, Settings, Slot, Thing, Venue,
};

/// All that undo restores.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) session: Session,
    pub(super) aim: Aim,
    /// `None` leaves it to the obvious call.
    pub(super) call: Option<Call>,
    /// The play that led straight to this position.
    pub(super) last: Option<Arc<Played>>,
    pub(super) lesson: Option<Lesson>,
    /// Whether the attempt just made at the lesson met its goal.
    pub(super) passed: Option<bool>,
    /// Whether `call` came with a hint, and so goes when the player aims at something else.
    is_call_hinted: bool,
    /// Whether the player may have laid these balls out, and would miss them.
    is_handmade: bool,
    /// The physics in force when the model was last swapped, to come back to.
    other_model: Option<Params>,
}

/// What has to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Awaiting {
    Stroke,
    Choice,
    Computer,
    /// For them to stop.
    Balls,
    /// For a review to be closed.
    Viewer,
    /// Another attempt at a lesson.
    Retry,
    NewGame,
}

/// A line that stays until the player does something else.
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_error: bool,
}

pub(super) struct State {
    pub(super) now: Moment,
    history: History,
    /// The game while practising, and the practice table during a game.
    aside: Option<(Moment, History)>,

    pub(super) playback: Option<Playback>,
    pub(super) clock: Clock,
    pub(super) review: Option<Review>,
    /// The last two strokes that a person played, newest first. They outlast undo.
    attempts: [Option<Arc<Played>>; 2],
    pub(super) balls: Vec<ShownBall>,
    /// How each ball lies at rest, by its name.
    orientations: HashMap<String, DQuat>,
    /// Seconds for which Confirm is still ignored after a shot.
    respite: f64,

    pub(super) swing: Option<Swing>,
    last_lift: LastLift,
    pub(super) carried: Option<Carried>,
    pub(super) selected: Option<Thing>,
    /// The place of the marked one among the choices on offer.
    pub(super) marked_choice: usize,
    pub(super) forecast: Forecast,
    pub(super) hints: Option<Hints>,
    thought: Option<Thought>,
    pub(super) sight: Sight,

    pub(super) rig: Rig,
    pub(super) drawer: Option<Drawer>,
    pub(super) dialog: Option<Dialog>,
    pub(super) notice: Option<Notice>,
    pub(super) overlay: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) lineup: Lineup,
    /// The table file that was opened or saved last.
    pub(super) own_table: Option<Venue>,
    /// The scenes of a file that has several, and which of them was shown last.
    pub(super) pages: (Vec<Session>, usize),
    pub(super) library: Vec<(Shelf, Vec<Entry>)>,

    pub(super) settings: Settings,
    pub(super) records: Records,
    pub(super) words: Words,
    system_language: Language,
    store: Store,
    saved: resume::Saved,
    /// Where the game stood when it was last known to be in the library.
    archived: Option<Position>,
    /// What only a window can do.
    pub(super) errands: Vec<Errand>,
    pub(super) wants_to_quit: bool,
    pub(super) waker: Waker,
    /// Counts racks, so that no two are alike.
    seed: u32,
}

impl Moment {
    /// With the session's own stroke ready, or else a plain one at the nearest ball.
    fn of(session: Session) -> Self {
        let aim = match session.stroke {
            Some(stroke) => Aim::in_position(stroke, &session.position),
            None => Aim::default().for_turn(&session.position),
        };
        Self {
            session,
            aim,
            call: None,
            last: None,
            lesson: None,
            passed: None,
            is_call_hinted: false,
            is_handmade: false,
            other_model: None,
        }
    }

    fn slot(&self) -> Slot {
        if self.session.seats.is_some() { Slot::Game } else { Slot::Practice }
    }
}

impl State {
    pub(super) fn slot(&self) -> Slot {
        self.now.slot()
    }

    /// Where the balls lie, or lay before the shot being shown.
    pub(super) fn position(&self) -> &Position {
        self.playback.as_ref().map_or(&self.now.session.position, |it| &it.played.before)
    }

    pub(super) fn turn(&self) -> Option<Turn> {
        self.position().game()?.turn()
    }

    /// The session being reviewed, or else the one at the table.
    fn shown_session(&self) -> &Session {
        self.review.as_ref().map_or(&self.now.session, |review| &review.session)
    }

    /// Who plays the game being shown; `None` in practice.
    pub(super) fn seats(&self) -> Option<[Seat; 2]> {
        self.shown_session().seats
    }

    pub(super) fn is_a_persons(&self, played: &Played) -> bool {
        self.shown_session().is_persons_turn(&played.before)
    }

    pub(super) fn awaiting(&self) -> Awaiting {
        let session = &self.now.session;
        let state = session.position.state();
        match session.seats {
            _ if self.review.is_some() => Awaiting::Viewer,
            _ if self.playback.is_some() => Awaiting::Balls,
            None if self.now.passed.is_some() => Awaiting::Retry,
            Some(_) if state.winner.is_some() => Awaiting::NewGame,
            Some(_) if !session.is_persons_turn(&session.position) => Awaiting::Computer,
            Some(_) if state.offer.is_some() => Awaiting::Choice,
            Some(_) | None => Awaiting::Stroke,
        }
    }

    pub(super) fn apply(&mut self, command: Command) {
        tracing::trace!(?command);
        let is_slight = matches!(command, Command::Aim(_) | Command::Camera(_) | Command::Swing(_));
        let dismissed = if is_slight { None } else { self.notice.take() };
        if !is_slight && !matches!(command, Command::Carry(_) | Command::Confirm | Command::Cancel)
        {
            self.put_down();
        }
        match command {
            Command::Aim(change) => self.change_aim(change),
            Command::Swing(change) => self.change_swing(change),
            Command::Call(change) => self.change_call(change),
            Command::Carry(change) => self.carry(change),
            Command::Camera(change) => self.rig.apply(change),
            Command::Clock(change) => self.change_clock(change),
            Command::Review(change) => self.change_review(change),
            Command::Practice(change) => self.practise(change),
            Command::File(change) => self.file(change),
            Command::Confirm => self.confirm(),
            Command::Cancel if dismissed.is_some() && self.dialog.is_none() => {}
            Command::Cancel => self.cancel(),
            // These would change a game that is hidden behind the replay.
            Command::Undo | Command::Redo | Command::Retry | Command::NextModel
                if self.is_watching_a_file() => {}
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Retry => self.retry(),
            Command::Hint => self.hint(),
            Command::TakeHint(index) => self.take_hint(index),
            Command::ToggleDrawer(it) => {
                self.show_drawer(Some(it).filter(|&it| Some(it) != self.drawer))
            }
            Command::ToggleDialog(it) => {
                self.show_dialog(Some(it).filter(|&it| Some(it) != self.dialog))
            }
            Command::Propose(lineup) => self.lineup = lineup,
            Command::UseSlot(slot) => self.use_slot(slot),
            Command::SwapSlot if self.slot() == Slot::Game => self.use_slot(Slot::Practice),
            Command::SwapSlot => self.use_slot(Slot::Game),
            Command::UseModel(model) => self.use_model(model),
            Command::NextModel => self.next_model(),
            Command::UseSettings(settings) => self.use_settings(settings),
            Command::NextAid => {
                self.settings.aid = after(Aid::ALL, Some(self.settings.aid)).unwrap_or(Aid::None);
            }
            Command::ToggleMute => self.settings.muted = !self.settings.muted,
            Command::Quit => self.wants_to_quit = true,
            Command::ToggleOverlay => self.toggle_overlay(),
            Command::ToggleLayer(layer) => self.toggle_layer(layer),
        }
        self.advance(0.0);
    }

    /// Brings all that is worked out from the state up to date. It is cheap if nothing changed.
    pub(super) fn refresh(&mut self) {
        self.refresh_forecast();
        self.refresh_hints();
    }

    /// Blocks until every search under way has its answer.
    pub(super) fn wait_for_answers(&mut self) {
        self.thought.iter_mut().for_each(|thought| thought.task.wait());
        self.hints.iter_mut().for_each(|hints| hints.task.wait());
        self.forecast.wait();
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    /// Adds to any error that the player has not dismissed.
    fn complain(&mut self, text: String) {
        let earlier = self.notice.take().filter(|notice| notice.is_error && notice.text != text);
        let text = earlier.map_or_else(|| text.clone(), |it| format!("{}\n{text}", it.text));
        self.notice = Some(Notice { text, is_error: true });
    }
}
