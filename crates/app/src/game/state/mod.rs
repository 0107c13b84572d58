//! The game as the player meets it, and the one place where it changes.
//!
//! A shot joins the session the moment that it is struck, so that undo and saving work at any
//! time. What is shown lags behind until its playback ends. Each module adds one activity.

mod analysis;
mod autosave;
mod calls;
mod carry;
mod clock;
mod computer;
mod files;
mod first_minute;
mod forecast;
mod games;
mod hints;
mod history;
mod library;
mod links;
mod online;
mod panels;
mod phase;
mod photo;
mod players;
mod practice;
mod puzzles;
mod review;
mod searches;
mod shooting;
mod systems;
mod table_state;
mod table_view;

use cueframe_formats::settings::{Aid, Language, Settings, Slot};
use cueframe_game_logic::{
    LessonRecords, Position, Roster, Seat, Session, System, TableSetup, Turn,
};

pub(super) use self::analysis::Analysis;
use self::autosave::Autosave;
pub(super) use self::carry::CarryRefusal;
use self::clock::Clock;
use self::files::Library;
pub(super) use self::first_minute::{FIRST_SPEED, LeadStep};
pub(super) use self::hints::Hints;
use self::history::{Attempts, History};
pub(super) use self::library::{Content, Row, Thumbnail};
use self::online::Online;
pub(super) use self::online::{OnlineCommand, OnlineNote, OnlinePage, RoomForm, Trouble};
use self::panels::Panels;
pub(super) use self::phase::{Gesture, Phase, Swing, Wait};
pub(super) use self::photo::{BallOn, Fit, Flaw, Framing, MarkedBall, Photo, PhotoBar, Unfitted};
use self::puzzles::Puzzles;
pub(super) use self::review::Review;
use self::searches::Searches;
use self::shooting::LiftCache;
use self::table_state::TableState;
use self::table_view::TableView;
use super::command::{Command, FileCommand, GameSetup, PhotoCommand, after};
use super::screen::Screen;
use super::words::Words;
use super::{Effect, EffectResult};
use crate::storage::{Request, SavedWork};

pub(super) struct State {
    /// The table that the player is at.
    pub(super) current: TableState,
    history: History,
    /// The game while the player practises, and the practice table during a game.
    other_table: Option<(TableState, History)>,
    revision: Revision,
    pub(super) phase: Phase,
    pub(super) clock: Clock,
    attempts: Attempts,
    lift_cache: LiftCache,
    pub(super) searches: Searches,
    pub(super) view: TableView,
    pub(super) screen: Screen,
    pub(super) panels: Panels,
    pub(super) library: Library,
    pub(super) profile: Profile,
    pub(super) roster: Roster,
    pub(super) puzzles: Puzzles,
    pub(super) online: Online,
    photo: Option<Photo>,
    /// Whether the shell can have a photo taken.
    pub(super) has_camera: bool,
    /// The diamond system that its drawer shows.
    pub(super) system: System,
    pub(super) words: Words,
    /// The page that links lead to, if the game has one.
    pub(super) address: Option<String>,
    autosave: Autosave,
    /// What the shell has yet to be asked to do.
    pub(super) effects: Vec<Effect>,
    /// The seed of the last rack. It counts up, so that no two racks are alike.
    seed: u32,
    /// The seed of the last stroke error. It is never saved, so no error can be met twice.
    error_seed: u64,
}

/// Counts the changes to the current session. Whatever is worked out from the session notes the
/// revision, and is out of date once that differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Revision(u64);

/// What belongs to the player rather than to a game.
#[derive(Clone)]
pub(super) struct Profile {
    pub(super) settings: Settings,
    pub(super) records: LessonRecords,
    system_language: Language,
}

impl Profile {
    fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }
}

impl State {
    /// Resumes where the player left off. `seed` fixes the racks and the computer's play.
    pub(super) fn new(saved: SavedWork, system_language: Language, seed: u32) -> Self {
        let SavedWork {
            settings,
            records,
            roster,
            seats,
            game,
            practice,
            left_over,
            own_table,
            errors,
            ..
        } = saved;
        let game =
            game.unwrap_or_else(|| games::first_game(&settings, games::unused_seed(&roster, seed)));
        let (session, other) = match practice {
            Some(practice) if settings.resume == Slot::Practice => (practice, Some(game)),
            practice => (game, practice),
        };
        let with_history = |session: Session| {
            let history = History::of(&session);
            (TableState::resuming(session), history)
        };
        let (current, history) = with_history(session);
        let profile = Profile { settings, records, system_language };
        let mut state = Self {
            history,
            other_table: other.map(with_history),
            revision: Revision::default(),
            phase: Phase::at(&current),
            clock: Clock::default(),
            attempts: Attempts::default(),
            lift_cache: LiftCache::default(),
            searches: Searches::default(),
            view: TableView::of(current.session.position()),
            screen: Screen::default(),
            panels: Panels::new(GameSetup::of(&profile.settings)),
            library: Library { own_table: own_table.map(TableSetup::new), ..Library::default() },
            words: Words::new(profile.language()),
            autosave: Autosave::of(&current, &profile),
            address: None,
            effects: Vec::new(),
            seed,
            error_seed: u64::from(seed) << 32,
            roster,
            puzzles: Puzzles::default(),
            online: Online::new(seats),
            photo: None,
            has_camera: false,
            system: System::FiveAndAHalf,
            profile,
            current,
        };
        errors.iter().for_each(|error| state.show_storage_error("file-left-alone", error));
        left_over.into_iter().for_each(|(session, file)| state.keep_left_over(session, file));
        state
    }

    pub(super) fn session(&self) -> &Session {
        &self.current.session
    }

    /// The only way to change the current session, so that every change is a new revision.
    fn session_mut(&mut self) -> &mut Session {
        self.revision.0 += 1;
        &mut self.current.session
    }

    /// The only way to replace the current table's state. Returns the one that was there.
    fn replace_current(&mut self, table: TableState) -> TableState {
        self.revision.0 += 1;
        std::mem::replace(&mut self.current, table)
    }

    pub(super) fn slot(&self) -> Slot {
        if self.session().seats().is_some() { Slot::Game } else { Slot::Practice }
    }

    /// Whether the player is at the table of `slot`, and not at an online one.
    pub(super) fn is_at(&self, slot: Slot) -> bool {
        self.slot() == slot && !self.is_online()
    }

    /// Where the balls lie, or lay before the shot being shown.
    pub(super) fn position(&self) -> &Position {
        self.phase.playback().map_or(self.session().position(), |it| &it.played.before)
    }

    pub(super) fn turn(&self) -> Option<Turn> {
        self.position().game()?.turn()
    }

    /// The session being reviewed, or else the one at the table.
    pub(super) fn shown_session(&self) -> &Session {
        self.phase.review().map_or(self.session(), |review| &review.session)
    }

    /// Who plays the game being shown, or `None` in practice.
    pub(super) fn seats(&self) -> Option<[Seat; 2]> {
        self.shown_session().seats()
    }

    pub(super) fn apply(&mut self, command: Command) {
        // Pasted text may be an invitation, which is a secret.
        if !matches!(command, Command::File(FileCommand::Paste(_) | FileCommand::Open(_))) {
            tracing::trace!(?command);
        }
        let Some(command) = self.as_allowed(self.for_photo(command)) else { return };
        // Adjusting the stroke or the camera leaves a notice up and a carried ball in hand.
        let is_adjustment = matches!(
            command,
            Command::Aim(_)
                | Command::Camera(_)
                | Command::Swing(_)
                | Command::ShowBetterHints
                | Command::Photo(PhotoCommand::Pinch { .. } | PhotoCommand::ShowBetterHints)
        );
        let dismissed = if is_adjustment { None } else { self.panels.notice.take() };
        if !is_adjustment
            && !matches!(command, Command::Carry(_) | Command::Confirm | Command::Cancel)
        {
            self.put_down();
        }
        // A player who moves the mark has seen the offer.
        if let (Command::Call(_), Phase::Choice { .. }) = (&command, &self.phase) {
            self.clock.confirm_cooldown = 0.0;
        }
        let settings = &mut self.profile.settings;
        match command {
            // These would change the table that is hidden behind the replay.
            Command::UseModel(_) | Command::NextModel | Command::Call(_) | Command::Practice(_)
                if self.phase.review().is_some() => {}
            Command::Undo | Command::Redo | Command::Retry if self.phase.is_watching_a_file() => {}
            Command::NextAid => {
                settings.aid = after(Aid::ALL, Some(settings.aid)).unwrap_or(Aid::None)
            }
            Command::ToggleMute => settings.muted = !settings.muted,
            Command::UseSettings(settings) => self.use_settings(settings),
            Command::Aim(change) => self.change_aim(change),
            Command::Swing(change) => self.change_swing(change),
            Command::Call(change) => self.change_call(change),
            Command::Carry(change) => self.carry(change),
            Command::Camera(change) => self.view.camera.apply(change),
            Command::Clock(change) => self.change_clock(change),
            Command::Review(change) => self.change_review(change),
            Command::Practice(change) => self.practise(change),
            Command::Puzzle(change) => self.change_puzzle(change),
            Command::System(change) => self.change_system(change),
            Command::File(change) => self.use_file(change),
            Command::Photo(change) => self.change_photo(change),
            Command::Online(change) => self.change_online(change),
            Command::Confirm => self.confirm(),
            Command::Cancel if dismissed.is_some() && self.panels.dialog.is_none() => {}
            Command::Cancel => self.cancel(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Retry => self.retry(),
            Command::Hint => self.hint(),
            Command::TakeHint(index) => self.take_hint(index),
            Command::ShowBetterHints => self.searches.hints.iter_mut().for_each(Hints::show_better),
            Command::ToggleDrawer(it) => {
                self.show_drawer((self.panels.drawer != Some(it)).then_some(it))
            }
            Command::ToggleFold => self.panels.is_folded = !self.panels.is_folded,
            Command::ToggleStrokeSheet => self.panels.is_stroke_open = !self.panels.is_stroke_open,
            Command::ToggleDialog(it) => {
                self.show_dialog((self.panels.dialog != Some(it)).then_some(it))
            }
            Command::SetNewGame(setup) => self.panels.new_game = setup,
            Command::GiveBreak => self.begin_next_game(true),
            Command::UseSlot(slot) => self.use_slot(slot),
            Command::SwapSlot if self.slot() == Slot::Game => self.use_slot(Slot::Practice),
            Command::SwapSlot => self.use_slot(Slot::Game),
            Command::UseModel(model) => self.use_model(model),
            Command::NextModel => self.next_model(),
            Command::Quit => self.effects.push(Effect::Quit),
            Command::ToggleOverlay => self.toggle_overlay(),
            Command::ToggleLayer(layer) => self.panels.toggle_layer(layer),
        }
        self.advance(0.0);
    }

    /// Takes in what an earlier effect has led to.
    pub(super) fn receive(&mut self, result: EffectResult) {
        match result {
            EffectResult::JobDone(id, answer) => self.searches.receive(id, answer),
            EffectResult::Stored(reply) => self.receive_reply(reply),
            EffectResult::Network(event) => self.receive_network(event),
            EffectResult::Pasted(text) => self.apply(FileCommand::Paste(text).into()),
            EffectResult::LinkOpened(text) => self.open_link(&text),
            EffectResult::FileChosen(path) => self.apply(FileCommand::Open(path).into()),
            EffectResult::NoFileDialog => self.panels.show_error(self.words.get("file-no-dialog")),
            EffectResult::ExportPathChosen(file, path) => self.request(Request::Export(file, path)),
            EffectResult::PictureFailed(error) => {
                let error = self.words.picture_error(&error);
                self.panels.show_error(self.words.with("file-failed", &[("error", &error)]));
            }
        }
    }

    /// Brings all that is worked out from the session up to date. It is cheap if nothing changed.
    pub(super) fn refresh(&mut self) {
        self.refresh_puzzle();
        self.refresh_analysis();
        self.refresh_marks();
        self.refresh_opponent();
        self.refresh_forecast();
        self.refresh_hints();
        self.refresh_photo();
    }

    /// All that the shell has yet to be asked to do.
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = std::mem::take(&mut self.effects);
        effects.extend(self.searches.take_effects());
        effects
    }

    fn request(&mut self, request: Request) {
        self.effects.push(Effect::Store(request));
    }

    fn use_settings(&mut self, settings: Settings) {
        self.profile.settings = settings;
        if self.profile.language() != self.words.language() {
            self.words = Words::new(self.profile.language());
            self.words.is_touch = self.screen.is_touch;
        }
    }
}
