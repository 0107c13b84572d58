//! Opening and closing drawers and dialogs, and what Enter and Esc mean at each moment.

use super::clock::Clock;
use super::{Awaiting, State};
use crate::desktop::command::{ClockCommand, Dialog, Drawer, Layer};
use crate::desktop::look::SWING;
use crate::desktop::words::Words;
use crate::keep::Shelf;
use crate::session::{Settings, Slot};

impl State {
    pub(super) fn confirm(&mut self) {
        match (self.dialog, self.awaiting()) {
            (Some(Dialog::NewGame), _) => self.begin_lineup(),
            (Some(_), _) => self.show_dialog(None),
            (None, _) if self.carried.is_some() => self.put_down(),
            (None, _) if self.respite > 0.0 => {}
            (None, Awaiting::Stroke) => self.shoot(-SWING),
            (None, Awaiting::Choice) => self.choose_marked(),
            (None, Awaiting::Computer) => self.hurry_computer(),
            (None, Awaiting::Balls) => self.skip_to_rest(),
            (None, Awaiting::Viewer) => self.change_clock(ClockCommand::TogglePause),
            (None, Awaiting::Retry) => self.retry(),
            (None, Awaiting::NewGame) => self.show_dialog(Some(Dialog::NewGame)),
        }
    }

    pub(super) fn cancel(&mut self) {
        if self.dialog.is_some() {
            self.show_dialog(None);
        } else if self.carried.is_some() {
            self.put_back();
        } else if self.review.is_some() {
            self.end_playback();
        } else if self.swing.take().is_none() {
            self.show_drawer(None);
        }
    }

    /// All but the hints belong to the practice table. Setting up and tuning take a game's
    /// position there with them.
    pub(super) fn show_drawer(&mut self, drawer: Option<Drawer>) {
        self.put_down();
        match (drawer, self.slot(), self.review.is_some()) {
            (Some(Drawer::SetUp | Drawer::Tune), Slot::Game, _)
            | (Some(Drawer::SetUp | Drawer::Tune), _, true) => {
                let (position, stroke) = (self.position().clone(), self.stroke());
                let aim = (self.awaiting() == Awaiting::Stroke).then_some(self.now.aim);
                self.take_to_practice(&position, stroke);
                self.now.aim = aim.unwrap_or(self.now.aim);
            }
            (Some(Drawer::Learn), _, _) => self.use_slot(Slot::Practice),
            (Some(Drawer::Hints), _, true) => self.end_playback(),
            (Some(Drawer::SetUp), _, _) if self.now.passed.is_some() => self.retry(),
            _ => {}
        }
        (self.drawer, self.selected) = (drawer, None);
        self.rig.survey(drawer.is_some());
    }

    pub(super) fn show_dialog(&mut self, dialog: Option<Dialog>) {
        (self.dialog, self.swing) = (dialog, None);
        if dialog == Some(Dialog::Library) {
            self.list_library();
        }
    }

    pub(super) fn list_library(&mut self) {
        self.library = Shelf::ALL.map(|shelf| (shelf, self.store.list(shelf))).into();
    }

    pub(super) fn use_settings(&mut self, settings: Settings) {
        let language = settings.language.unwrap_or(self.system_language);
        if language != self.words.language() {
            self.words = Words::new(language);
        }
        self.settings = settings;
    }

    pub(super) fn toggle_overlay(&mut self) {
        self.overlay = !self.overlay;
        if self.review.is_none() {
            self.clock = Clock::default();
        }
    }

    pub(super) fn toggle_layer(&mut self, layer: Layer) {
        match self.layers.iter().position(|&shown| shown == layer) {
            Some(index) => _ = self.layers.remove(index),
            None => self.layers.push(layer),
        }
    }
}
