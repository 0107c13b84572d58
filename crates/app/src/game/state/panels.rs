//! Opening and closing drawers and dialogs, and what Enter and Esc mean in each phase.

use cueframe_formats::online::Proposal;
use cueframe_formats::settings::Slot;
use cueframe_game_logic::TableItem;

use super::{LeadStep, OnlineCommand, OnlinePage, Phase, State};
use crate::game::command::{
    CameraCommand, CameraMode, ClockCommand, Dialog, Drawer, GameSetup, Layer,
};
use crate::game::look::SWING;
use crate::game::screen::Screen;
use crate::storage::Request;

/// What is open around and over the table.
pub(crate) struct Panels {
    pub(crate) drawer: Option<Drawer>,
    /// Whether the compact layout shows only the drawer's title.
    pub(crate) is_folded: bool,
    /// Whether the compact layout shows the large ball, in the drawer's place.
    pub(crate) is_stroke_open: bool,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    /// The ball or prop that the Set up drawer is editing.
    pub(crate) selected: Option<TableItem>,
    /// The game that the new-game dialog would begin.
    pub(crate) new_game: GameSetup,
    /// Whether a new player is being led through the first shot.
    pub(super) is_leading: bool,
    /// Whether the debug overlay is shown.
    pub(crate) overlay: bool,
    /// The overlay's layers that are switched on.
    pub(crate) layers: Vec<Layer>,
}

/// A line that stays until the player does something else.
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

impl Panels {
    pub(super) fn new(new_game: GameSetup) -> Self {
        Self {
            drawer: None,
            is_folded: false,
            is_stroke_open: false,
            dialog: None,
            notice: None,
            selected: None,
            new_game,
            is_leading: false,
            overlay: false,
            layers: Vec::new(),
        }
    }

    pub(crate) fn is_setting_up(&self) -> bool {
        self.drawer == Some(Drawer::SetUp)
    }

    pub(super) fn show_notice(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    /// Adds a line to any notice or error that the player has not dismissed.
    pub(super) fn add_notice(&mut self, text: String) {
        match &mut self.notice {
            Some(notice) => notice.text = format!("{}\n{text}", notice.text),
            None => self.show_notice(text),
        }
    }

    /// Adds to any error that the player has not dismissed.
    pub(super) fn show_error(&mut self, text: String) {
        let text = match self.notice.take() {
            Some(earlier) if earlier.is_error && earlier.text.ends_with(&text) => earlier.text,
            Some(earlier) if earlier.is_error => format!("{}\n{text}", earlier.text),
            Some(_) | None => text,
        };
        self.notice = Some(Notice { text, is_error: true });
    }

    pub(super) fn toggle_layer(&mut self, layer: Layer) {
        match self.layers.iter().position(|&shown| shown == layer) {
            Some(index) => _ = self.layers.remove(index),
            None => self.layers.push(layer),
        }
    }
}

impl State {
    /// A small screen begins with the table from above, which is the view that fills it.
    pub(crate) fn use_screen(&mut self, screen: Screen) {
        if screen.is_compact() && !self.screen.is_compact() {
            self.view.camera.apply(CameraCommand::Use(CameraMode::Overhead));
        }
        self.panels.is_stroke_open &= screen.is_compact();
        self.words.is_touch = screen.is_touch;
        self.screen = screen;
    }

    pub(super) fn confirm(&mut self) {
        let is_carrying = self.phase.carried().is_some();
        let has_solved_puzzle = self.has_solved_puzzle();
        let has_been_led = matches!(self.lead_step(), Some(LeadStep::Played { .. }));
        let is_online = self.is_online();
        match (self.panels.dialog, &mut self.phase) {
            (Some(Dialog::NewGame), _) => self.begin_new_game(),
            (Some(Dialog::Welcome), _) => self.begin_lead(),
            (Some(Dialog::Online(OnlinePage::NewRoom)), _) => self.ask_for_room(),
            (Some(_), Phase::Choice { .. }) => {
                self.show_dialog(None);
                self.start_confirm_cooldown();
            }
            (Some(_), _) => self.show_dialog(None),
            (None, _) if is_carrying => self.put_down(),
            (None, Phase::Computer) => self.hurry_computer(),
            (None, Phase::Online(_)) => {}
            (None, _) if self.clock.confirm_cooldown > 0.0 => self.start_confirm_cooldown(),
            (None, _) if has_been_led => self.end_lead(),
            (None, Phase::Stroke(_)) => self.shoot(-SWING),
            (None, &mut Phase::Choice { marked }) => {
                self.choose_nth(marked);
                self.start_confirm_cooldown();
            }
            (None, Phase::Shot(playback)) => playback.time = playback.end(),
            (None, Phase::Review(_)) => self.change_clock(ClockCommand::TogglePause),
            (None, Phase::LessonOver) if has_solved_puzzle => self.serve_next_puzzle(),
            (None, Phase::LessonOver) => self.retry(),
            (None, Phase::GameOver) if self.current.session.has_next_game() => {
                self.begin_next_game(false)
            }
            (None, Phase::GameOver) if is_online => {
                self.change_online(OnlineCommand::Propose(Proposal::Rematch));
            }
            (None, Phase::GameOver) => self.show_dialog(Some(Dialog::NewGame)),
        }
    }

    pub(super) fn cancel(&mut self) {
        if self.panels.dialog.is_some() {
            self.show_dialog(None);
        } else if let Some(carried) = self.phase.take_carried() {
            self.replace_current(carried.from);
        } else if self.phase.review().is_some() {
            self.end_playback();
        } else if self.phase.swing().is_some() {
            self.phase.stop_swing();
        } else if self.panels.is_stroke_open {
            self.panels.is_stroke_open = false;
        } else if self.panels.is_leading && self.panels.drawer.is_none() {
            self.end_lead();
        } else {
            self.show_drawer(None);
        }
    }

    /// Every drawer but the coach's two belongs to the practice table. Setting up, tuning and the
    /// systems take the position of a game or a review there with them.
    pub(super) fn show_drawer(&mut self, drawer: Option<Drawer>) {
        self.put_down();
        let is_reviewing = self.phase.review().is_some();
        match drawer {
            Some(Drawer::SetUp | Drawer::Tune | Drawer::Systems)
                if is_reviewing || self.slot() == Slot::Game =>
            {
                let aim = self.phase.is_stroke().then_some(self.current.aim);
                self.practise_from(&self.position().clone(), self.stroke());
                self.current.aim = aim.unwrap_or(self.current.aim);
            }
            Some(Drawer::Learn | Drawer::Puzzles) => self.use_slot(Slot::Practice),
            Some(Drawer::Hints) if is_reviewing => self.end_playback(),
            Some(Drawer::SetUp | Drawer::Systems) if self.current.passed.is_some() => self.retry(),
            Some(Drawer::Review) => self.change_clock(ClockCommand::Seek(0.0)),
            Some(Drawer::SetUp | Drawer::Tune | Drawer::Systems | Drawer::Hints) | None => {}
        }
        self.panels.drawer = drawer;
        self.panels.is_folded = false;
        self.panels.is_stroke_open = false;
        self.panels.selected = None;
        self.view.camera.show_whole_table(drawer.is_some());
    }

    pub(super) fn show_dialog(&mut self, dialog: Option<Dialog>) {
        if std::mem::replace(&mut self.panels.dialog, dialog) == Some(Dialog::Welcome) {
            self.skip_welcome();
        }
        self.phase.stop_swing();
        self.note_dialog();
        if dialog == Some(Dialog::Library) {
            self.request(Request::List);
        } else if dialog == Some(Dialog::Photo) {
            self.prepare_photo();
        }
    }

    pub(super) fn toggle_overlay(&mut self) {
        self.panels.overlay = !self.panels.overlay;
        if self.phase.review().is_none() {
            self.clock.run_in_real_time();
        }
    }
}
