//! The lines laid over the table: the status and any notice at the top, and a guide at the bottom.

use egui::{Align2, Color32, FontId, Id, Painter, Pos2, Rect, Sense, Ui, vec2};

use super::{Hud, theme};
use crate::game::command::Command;
use crate::game::screen::Form;
use crate::game::state::Phase;

/// A notice can quote a file, which must not be allowed to cover the table.
const MAX_LETTERS: usize = 700;
/// The status keeps this much room over an upright table, in points: two lines, so that the table
/// does not move with each verdict.
const TWO_LINES: f32 = 44.0;

impl Hud<'_> {
    /// The guide keeps `indent` points from the left. Returns where the status is.
    pub(super) fn captions(&self, painter: &Painter, area: Rect, indent: f32) -> Rect {
        let caption = |words: String, size: f32, ink: Color32, align: Align2, anchor: Pos2| {
            let room =
                if align == Align2::LEFT_BOTTOM { area.right() - anchor.x } else { area.width() };
            plate(painter, (words, size, ink), (room - 40.0).clamp(120.0, 1100.0), align, anchor)
        };
        let state = self.state;
        let gap = vec2(0.0, 6.0);
        let status = self.words.status(state);
        let status =
            caption(status, 16.0, Color32::WHITE, Align2::CENTER_TOP, area.center_top() + gap);
        if let Some((text, ink)) = self.notice() {
            caption(text, 14.0, ink, Align2::CENTER_TOP, status.center_bottom() + gap);
        }
        let corner = area.left_bottom() + vec2(8.0 + indent, -8.0);
        let guide =
            caption(self.words.guide(state), 12.0, theme::TEXT, Align2::LEFT_BOTTOM, corner);
        // The next key dismisses the notice of a failed save, so this mark stays until it is mended.
        if state.has_unsaved_work() {
            let mark = self.words.get("file-unsaved-mark");
            caption(mark, 12.0, theme::WARNING, Align2::LEFT_BOTTOM, guide.left_top() - gap);
        }
        status
    }

    /// Returns what the status and the guide leave of `area`.
    pub(super) fn compact_captions(&mut self, ui: &Ui, painter: &Painter, area: Rect) -> Rect {
        let state = self.state;
        let gap = vec2(0.0, 3.0);
        let caption = |text, align, anchor| {
            plate(painter, text, (area.width() - 30.0).max(120.0), align, anchor)
        };
        let size = if state.screen.is_phone { 13.5 } else { 16.0 };
        let status = (self.words.status(state), size, Color32::WHITE);
        let top = area.with_max_x(area.right() - self.room_for_marks());
        let at_top = |text, anchor| {
            plate(painter, text, (top.width() - 30.0).max(120.0), Align2::CENTER_TOP, anchor)
        };
        let status = at_top(status, top.center_top() + gap);
        if let Some((text, ink)) = self.notice() {
            let notice = at_top((text, size, ink), status.center_bottom() + gap);
            // With no key to press, a tap puts the notice away.
            let size = notice.size().max(egui::Vec2::splat(theme::TARGET));
            let target = Rect::from_center_size(notice.center(), size).intersect(area);
            self.controls.push(("notice".to_owned(), target));
            if ui.interact(target, Id::unique("notice"), Sense::CLICK).clicked() {
                self.send(Command::Cancel);
            }
        }
        let mut foot = area.center_bottom();
        if self.needs_guide() {
            let guide = (self.words.guide(state), 12.5, theme::TEXT);
            foot = caption(guide, Align2::CENTER_BOTTOM, foot - gap).center_top();
        }
        if state.has_unsaved_work() {
            let mark = (self.words.get("file-unsaved-mark"), 12.5, theme::WARNING);
            caption(mark, Align2::CENTER_BOTTOM, foot - gap);
        }
        let least = if state.screen.form == Form::Upright { TWO_LINES } else { 0.0 };
        area.with_min_y(status.bottom().max(area.top() + least)).with_max_y(foot.y)
    }

    /// On a phone the guide takes room from the table, so it says only what no button shows.
    fn needs_guide(&self) -> bool {
        let state = self.state;
        match state.phase {
            _ if !state.screen.is_phone => state.lead_step().is_none(),
            Phase::Stroke(Some(_)) => true,
            Phase::Stroke(None) if self.has_open_sheet() || state.lead_step().is_some() => false,
            Phase::Stroke(None) => {
                let is_first = state.seats().is_some() && state.session().plays().is_empty();
                is_first || state.panels.is_setting_up() || state.position().state().hand.is_some()
            }
            Phase::Choice { .. } | Phase::Computer | Phase::Shot(_) | Phase::Review(_) => false,
            Phase::Online(_) | Phase::LessonOver | Phase::GameOver => false,
        }
    }

    /// The notice and its colour, unless a dialog is showing it.
    fn notice(&self) -> Option<(String, Color32)> {
        let panels = &self.state.panels;
        let notice = panels.notice.as_ref().filter(|_| panels.dialog.is_none())?;
        let ink = if notice.is_error { theme::WARNING } else { theme::ACCENT };
        Some((notice.text.chars().take(MAX_LETTERS).collect(), ink))
    }
}

/// Writes words of a size and a colour on a dark plate, in lines of at most `width` points.
pub(super) fn plate(
    painter: &Painter,
    (words, size, ink): (String, f32, Color32),
    width: f32,
    align: Align2,
    anchor: Pos2,
) -> Rect {
    let galley = painter.layout(words, FontId::proportional(size), ink, width);
    let padding = vec2(size * 0.8, size * 0.3);
    let plate = align.anchor_size(anchor, galley.size() + 2.0 * padding);
    painter.rect_filled(plate, size * 0.6, theme::PANEL.gamma_multiply(0.88));
    painter.galley(plate.min + padding, galley, ink);
    plate
}
