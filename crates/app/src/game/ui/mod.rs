//! The panels around the table. Each reads the state and answers with commands.

mod captions;
mod dialogs;
mod dials;
mod diamonds;
mod drawers;
mod icons;
mod next_steps;
mod online;
mod photo;
mod plan;
mod plot;
mod prompt;
mod sheet;
mod stroke_panel;
pub(super) mod theme;
mod thumb;
mod timeline;
mod tools;
mod top_bar;
mod widgets;

use cueframe_render::{Frame, Scenery};
use egui::epaint::MarginF32;
use egui::{Rect, Ui};

use super::command::{CameraMode, Command};
use super::state::State;
use super::words::Words;

/// The panels of one frame.
pub(super) struct Hud<'a> {
    pub(super) state: &'a State,
    words: &'a Words,
    pub(super) commands: Vec<Command>,
    /// Where each control is, under the id of its words.
    pub(super) controls: Vec<(String, Rect)>,
    /// Where a key has asked the keyboard to go.
    wanted_focus: Option<Focus>,
    /// The next control shown takes the keyboard.
    focus_next: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    /// The first of the stroke's numbers.
    Numbers,
    /// The first control of the drawer, the timeline or else the tools.
    Panel,
}

/// Whether the window is too narrow for a dialog of several columns, as an upright phone's is.
fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < 640.0
}

impl<'a> Hud<'a> {
    pub(super) fn new(state: &'a State, wanted_focus: Option<Focus>) -> Self {
        let commands = Vec::new();
        let controls = Vec::new();
        Self { state, words: &state.words, commands, controls, wanted_focus, focus_next: false }
    }

    /// Takes the edges of `ui`.
    pub(super) fn panels(&mut self, ui: &mut Ui) {
        self.top_bar(ui);
        if self.is_compact() {
            return self.compact_panels(ui);
        }
        if self.state.phase.review().is_some() {
            self.timeline(ui);
        } else {
            self.stroke_panel(ui);
        }
        self.tools(ui);
        self.drawer(ui);
    }

    /// What lies over the table in `area`, of which `frame` is the picture. Returns how much of its
    /// edges the compact layout needs for that.
    pub(super) fn over_table(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        scenery: &Scenery,
        frame: &Frame,
    ) -> MarginF32 {
        let painter = ui.painter().with_clip_rect(area);
        let table = self.state.position().setup().table();
        let mut is_numbered = true;
        if let Some(reading) = self.state.system_reading() {
            diamonds::number_for_system(&painter, table, frame, reading.diagram);
        } else if self.state.profile.settings.diamonds || self.state.panels.is_setting_up() {
            diamonds::number(&painter, table, frame);
        } else {
            is_numbered = false;
        }
        let prompt = self.prompt(ui, area);
        // In the compact layout, each thing at the foot of the table stands on the last.
        let is_compact = self.is_compact();
        let above = |area: Rect, taken: Option<Rect>| match taken.filter(|_| is_compact) {
            Some(taken) => area.with_max_y(taken.top().max(area.top())),
            None => area,
        };
        let free = above(area, prompt);
        let free = above(free, self.next_steps(ui, free));
        // The plan's size follows the height that it is given, and must not hide a narrow view.
        let corner = if is_compact {
            free.with_min_y(free.top().max(free.bottom() - 1.1 * free.width()))
        } else {
            free
        };
        let has_room = !(is_compact && self.state.screen.is_phone && self.has_open_sheet());
        if self.state.view.camera.mode == CameraMode::BehindCue
            && self.state.phase.is_stroke()
            && has_room
        {
            self.commands.extend(plan::plan(ui, corner, scenery, frame));
        }
        if !is_compact {
            let status =
                self.captions(&painter, area, prompt.map_or(0.0, |it| it.right() - area.left()));
            // The marks keep to the corner unless the status reaches it.
            let is_wide = status.right() > area.right() - 110.0;
            self.online_marks(
                &painter,
                if is_wide { area.with_min_y(status.bottom()) } else { area },
            );
            return MarginF32::ZERO;
        }
        let clear = self.compact_captions(ui, &painter, free);
        self.online_marks(&painter, free);
        let edge = if is_numbered { 14.0 } else { 3.0 };
        let [top, bottom] = [clear.top() - area.top(), area.bottom() - clear.bottom()]
            .map(|covered| (covered.min(0.3 * area.height()) + edge).round());
        MarginF32 { left: edge, right: edge, top, bottom }
    }

    pub(crate) fn is_compact(&self) -> bool {
        self.state.screen.is_compact()
    }

    /// Lets the next control take the keyboard, if a key has asked for this place.
    fn offer_focus(&mut self, place: Focus) {
        self.focus_next = self.wanted_focus.take_if(|wanted| *wanted == place).is_some();
    }

    fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }
}
