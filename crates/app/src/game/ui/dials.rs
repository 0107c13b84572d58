//! Pictures that can be dragged: thickness, the face of the cue ball, the cue from the side, power.

use cueframe_game_logic::BallKind;
use cueframe_physics::Tip;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, pos2,
    vec2,
};
use glam::DVec2;

use super::theme::{self, CHALK};
use crate::game::aim::{place_of, speed_at};

/// The height of the dials, in points.
pub(super) const SIZE: f32 = 92.0;

const INK: Color32 = Color32::from_rgb(70, 66, 60);

/// The cue ball over the ball that it faces, whose centre it passes `offset` ball widths to the
/// right of. Returns the offset asked for.
pub(super) fn thickness(
    ui: &mut Ui,
    cue_ball: Color32,
    faced: Option<(BallKind, f64)>,
) -> Option<f64> {
    const WIDTH: f32 = 44.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(3.0 * WIDTH, SIZE), Sense::CLICK | Sense::DRAG);
    let centre = rect.center() - vec2(0.0, 6.0);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 7.0, theme::WELL);
    for eighth in -8_i8..=8 {
        let x = centre.x + WIDTH * f32::from(eighth) / 8.0;
        let top = centre.y + WIDTH / 2.0 + 8.0;
        let length = if eighth % 4 == 0 { 10.0 } else { 5.0 };
        painter.vline(x, top..=top + length, (1.0, theme::QUIET));
    }
    let handle = centre + vec2(faced.map_or(0.0, |(_, offset)| offset as f32) * WIDTH, 0.0);
    faced.into_iter().for_each(|(kind, _)| theme::ball_icon(&painter, centre, WIDTH / 2.0, kind));
    painter.circle(handle, WIDTH / 2.0, cue_ball.gamma_multiply(0.6), (1.5, cue_ball));
    painter.vline(handle.x, handle.y..=handle.y + WIDTH / 2.0 + 20.0, (1.5, theme::ACCENT));

    let offset = (dragged_to(ui, &response, handle)?.x - centre.x) / WIDTH;
    Some(f64::from(offset.clamp(-1.2, 1.2)))
}

/// The ball as the cue sees it, with clock marks and the limit of the tip's grip.
/// Returns the tip offset asked for.
pub(super) fn tip(ui: &mut Ui, tip: DVec2, ball: Color32, size: f32) -> Option<DVec2> {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::CLICK | Sense::DRAG);
    let mark = paint_tip(ui.painter(), rect, tip, ball);
    let offset = (dragged_to(ui, &response, mark)? - rect.center()) / (size / 2.0);
    let offset = DVec2::new(offset.x.into(), (-offset.y).into());
    Some(if response.double_clicked() { DVec2::ZERO } else { offset })
}

/// Draws that ball in the square `rect`. Returns where the tip's mark is.
pub(super) fn paint_tip(painter: &Painter, rect: Rect, tip: DVec2, ball: Color32) -> Pos2 {
    let centre = rect.center();
    let size = rect.width();
    let radius = size / 2.0;
    painter.circle_filled(centre, radius, ball);
    let faint = Stroke::new(1.0, INK.gamma_multiply(0.3));
    painter.hline(rect.x_range(), centre.y, faint);
    painter.vline(centre.x, rect.y_range(), faint);
    for hour in 0..12 {
        let direction = Vec2::angled((hour as f32 * 30.0).to_radians()) * radius;
        painter.line_segment([centre + direction * 0.86, centre + direction * 0.97], (1.0, INK));
    }
    painter.circle_stroke(centre, radius * Tip::MISCUE_LIMIT as f32, (1.0, theme::MISCUE));
    let mark = centre + vec2(tip.x as f32, -tip.y as f32) * radius;
    if size > SIZE {
        // These lines show where the mark is while a finger hides it.
        let half_chord = |offset: f64| (1.0 - offset * offset).max(0.0).sqrt() as f32 * radius;
        let [across, down] = [half_chord(tip.y), half_chord(tip.x)];
        painter.hline(centre.x - across..=centre.x + across, mark.y, (1.0, CHALK));
        painter.vline(mark.x, centre.y - down..=centre.y + down, (1.0, CHALK));
    }
    painter.circle(mark, 6.0 * size / SIZE, CHALK, (1.0, Color32::WHITE));
    mark
}

/// The cue seen from the side. Returns the elevation asked for, in degrees.
pub(super) fn elevation(ui: &mut Ui, degrees: f64, ball: Color32, size: f32) -> Option<f64> {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::CLICK | Sense::DRAG);
    let centre = rect.right_bottom() - vec2(11.0, 12.0);
    let reach = size - 14.0;
    let painter = ui.painter();
    let at = |degrees: f32, distance: f32| centre - Vec2::angled(degrees.to_radians()) * distance;
    let fan = (0..=18).map(|step| at(step as f32 * 5.0, reach)).chain([centre]);
    painter.add(Shape::convex_polygon(fan.collect(), theme::WELL, Stroke::NONE));
    for mark in [15.0, 30.0, 45.0, 60.0, 75.0] {
        painter.line_segment([at(mark, reach - 6.0), at(mark, reach)], (1.0, theme::QUIET));
    }
    painter.hline(rect.x_range(), rect.bottom() - 1.0, (2.0, CHALK));
    painter.circle_filled(centre, 10.0, ball);
    let butt = at(degrees as f32, reach);
    painter.line_segment([at(degrees as f32, 12.0), butt], (3.5, theme::MAPLE));

    let from_ball = centre - dragged_to(ui, &response, butt)?;
    Some(f64::from(from_ball.angle().to_degrees()))
}

/// A slider for the cue's speed. Returns the speed asked for, in m/s.
pub(super) fn power(ui: &mut Ui, speed: f64, width: f32) -> Option<f64> {
    let (rect, response) = ui.allocate_exact_size(
        vec2(width, ui.spacing().interact_size.y.max(40.0)),
        Sense::CLICK | Sense::DRAG,
    );
    let track =
        Rect::from_min_max(rect.min + vec2(8.0, 8.0), pos2(rect.right() - 8.0, rect.top() + 16.0));
    let x_of = |speed: f64| track.left() + track.width() * place_of(speed) as f32;
    let painter = ui.painter();
    painter.rect_filled(track, 4.0, theme::WELL);
    painter.rect_filled(track.with_max_x(x_of(speed)), 4.0, theme::ACCENT);
    for mark in [0.5, 1.0, 2.0, 3.0, 5.0, 8.0] {
        let place = pos2(x_of(mark), track.bottom() + 7.0);
        painter.text(place, Align2::CENTER_TOP, mark, FontId::proportional(11.5), theme::QUIET);
    }
    let handle = pos2(x_of(speed), track.center().y);
    painter.circle_filled(handle, 8.0, theme::TEXT);

    Some(speed_at(f64::from((dragged_to(ui, &response, handle)?.x - track.left()) / track.width())))
}

/// Where a handle is wanted: under the pointer, or with Shift a tenth of the pointer's movement.
fn dragged_to(ui: &Ui, response: &Response, handle: Pos2) -> Option<Pos2> {
    let pointer = response.interact_pointer_pos()?;
    Some(if ui.input(|input| input.modifiers.shift) {
        handle + response.drag_delta() * 0.1
    } else {
        pointer
    })
}
