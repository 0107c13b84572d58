//! The two lines laid over the table: the status at the top and a hint at the bottom.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};

use super::theme;
use crate::desktop::state::State;
use crate::desktop::text;

pub(in crate::desktop) fn captions(painter: &Painter, area: Rect, state: &State) {
    let caption = |words: String, size: f32, ink: Color32, align: Align2, anchor: Pos2| {
        let galley =
            painter.layout(words, FontId::proportional(size), ink, (area.width() - 40.0).max(1.0));
        let padding = vec2(size, size * 0.3);
        let plate = align.anchor_size(anchor, galley.size() + 2.0 * padding);
        painter.rect_filled(plate, size, theme::PANEL.gamma_multiply(0.85));
        painter.galley(plate.min + padding, galley, ink);
    };
    let (top, bottom) = (area.center_top() + vec2(0.0, 7.0), area.left_bottom() + vec2(8.0, -7.0));
    caption(text::status(state), 16.5, Color32::WHITE, Align2::CENTER_TOP, top);
    caption(text::hint(state).to_owned(), 12.0, theme::TEXT, Align2::LEFT_BOTTOM, bottom);
}
