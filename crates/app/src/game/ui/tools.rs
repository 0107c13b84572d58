//! The tools: a column to the left of the table, or wherever the compact layout has room.

use cueframe_formats::online::Proposal;
use egui::{Align2, Button, FontId, Margin, Ui, Vec2, vec2};

use super::icons::Icon;
use super::{Focus, Hud, theme};
use crate::game::command::{
    CameraCommand, CameraMode, Command, Dialog, Drawer, ReviewCommand, after,
};
use crate::game::state::{OnlineCommand, OnlinePage};

const CAMERA_MODES: [CameraMode; 3] =
    [CameraMode::BehindCue, CameraMode::Overhead, CameraMode::Free];
/// The tools that the compact layout keeps at hand, for as far as it has room. The menu has them all.
const HANDIEST: [&str; 6] =
    ["tool-hint", "tool-view", "tool-undo", "tool-retry", "tool-review", "tool-aids"];
/// The same, at an online table.
const HANDIEST_ONLINE: [&str; 6] =
    ["online-say", "tool-view", "online-take-back", "online-links", "tool-hint", "tool-aids"];
/// The gap between groups of tools, in points.
const GAP: f32 = 8.0;

struct Tool {
    id: &'static str,
    icon: Icon,
    command: Command,
    /// The id of its label, where that is the setting that it steps through.
    setting: Option<String>,
    is_on: bool,
    is_enabled: bool,
}

impl Hud<'_> {
    pub(super) fn tools(&mut self, ui: &mut Ui) {
        let panel = egui::Panel::left("tools").frame(theme::panel_frame(Margin::same(4)));
        panel.resizable(false).exact_size(72.0).show(ui, |ui| {
            let height = ((ui.available_height() - 2.0 * GAP) / 10.0).clamp(20.0, 52.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            if self.state.panels.drawer.is_none() {
                self.offer_focus(Focus::Panel);
            }
            for (index, tool) in self.list_tools().into_iter().enumerate() {
                ui.add_space(if index == 4 || index == 7 { GAP } else { 0.0 });
                self.tool(ui, tool, vec2(ui.available_width(), height));
            }
        });
    }

    /// At most `count` tools, each of this size, in their usual order.
    pub(super) fn handiest_tools(&mut self, ui: &mut Ui, count: usize, size: Vec2) {
        let tools = self.list_tools();
        let has_room_for_all = count >= tools.len();
        let handiest = if self.state.is_online() { HANDIEST_ONLINE } else { HANDIEST };
        for tool in tools {
            let is_handy = handiest.iter().take(count).any(|&id| id == tool.id);
            if has_room_for_all || (is_handy && !self.state.bars(&tool.command)) {
                self.tool(ui, tool, size);
            }
        }
    }

    fn list_tools(&self) -> [Tool; 10] {
        let state = self.state;
        let mode = self.state.view.camera.mode;
        let plain = |id, icon, command| Tool {
            id,
            icon,
            is_enabled: !state.bars(&command),
            command,
            setting: None,
            is_on: false,
        };
        let drawer = |id, icon, drawer| Tool {
            is_on: state.panels.drawer == Some(drawer),
            ..plain(id, icon, Command::ToggleDrawer(drawer))
        };
        let view = match mode {
            CameraMode::BehindCue => "view-cue",
            CameraMode::Overhead => "view-top",
            CameraMode::Free => "view-free",
        };
        let next_view = CameraCommand::Use(after(CAMERA_MODES, Some(mode)).unwrap_or(mode));
        let aid = if state.bars_help() { state.aid() } else { state.profile.settings.aid };
        let aid = format!("aid-{}", aid.name());
        let page = state.panels.drawer.filter(|open| Drawer::LEARN.contains(open));
        let dialog = |page| Command::ToggleDialog(Dialog::Online(page));
        let take_back = OnlineCommand::Propose(Proposal::TakeBack).into();
        let first = if state.is_online() {
            [
                (state.may_propose(Proposal::TakeBack), "online-take-back", Icon::Undo, take_back),
                (state.own_side().is_some(), "online-say", Icon::Say, dialog(OnlinePage::Remarks)),
                (true, "online-links", Icon::Link, dialog(OnlinePage::Links)),
            ]
        } else {
            [
                (state.can_undo(), "tool-undo", Icon::Undo, Command::Undo),
                (state.can_redo(), "tool-redo", Icon::Redo, Command::Redo),
                (state.can_retry(), "tool-retry", Icon::Retry, Command::Retry),
            ]
        };
        let [first, second, third] = first
            .map(|(is_enabled, id, icon, command)| Tool { is_enabled, ..plain(id, icon, command) });
        [
            first,
            second,
            third,
            Tool {
                is_on: state.phase.review().is_some(),
                ..plain("tool-review", Icon::Review, ReviewCommand::Toggle.into())
            },
            if state.has_goal() || state.phase.review().is_some() {
                Tool {
                    is_on: state.analysis().is_some(),
                    ..plain("tool-hint", Icon::Hint, Command::Hint)
                }
            } else {
                drawer("tool-hint", Icon::Hint, Drawer::Hints)
            },
            Tool { setting: Some(aid), ..plain("tool-aids", Icon::Aids, Command::NextAid) },
            Tool {
                setting: Some(view.to_owned()),
                ..plain("tool-view", Icon::View, next_view.into())
            },
            drawer("tool-set-up", Icon::SetUp, Drawer::SetUp),
            drawer("tool-learn", Icon::Learn, page.unwrap_or(Drawer::Learn)),
            drawer("tool-tune", Icon::Tune, Drawer::Tune),
        ]
    }

    fn tool(&mut self, ui: &mut Ui, tool: Tool, size: Vec2) {
        let button = Button::selectable(tool.is_on, "").min_size(size);
        // A disabled button is put in a scope, which would not wrap to the next row by itself.
        let button =
            |ui: &mut Ui| ui.allocate_ui(size, |ui| ui.add_enabled(tool.is_enabled, button)).inner;
        let response = self.control(ui, tool.id, button);
        let ink = match (tool.is_on, tool.is_enabled) {
            (true, _) => theme::ACCENT,
            (false, true) => theme::TEXT,
            (false, false) => theme::QUIET.gamma_multiply(0.45),
        };
        let centre = response.rect.center();
        let label = tool.setting.as_deref().unwrap_or(tool.id);
        tool.icon.paint(ui.painter(), centre - vec2(0.0, 8.0), ink);
        let place = centre + vec2(0.0, 12.0);
        let font = FontId::proportional(11.5);
        ui.painter().text(place, Align2::CENTER_CENTER, self.words.get(label), font, ink);
        if response.clicked() {
            self.send(tool.command);
        }
    }
}
