//! The mouse over the table. Drags count in points, and nothing locks the pointer.

use cueframe_render::Viewport;
use egui::{Event, MouseWheelUnit, PointerButton, Sense};
use glam::{Vec2, Vec3Swizzles};

use super::fineness;
use crate::desktop::command::{AimCommand, CameraCommand, Command};
use crate::desktop::state::State;

const AIM_DEGREES_PER_POINT: f64 = 0.1;
const ORBIT_DEGREES_PER_POINT: f32 = 0.3;
/// A trackpad scrolls this far for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

pub(in crate::desktop) fn pointer(
    ui: &mut egui::Ui,
    area: egui::Rect,
    viewport: Viewport,
    state: &State,
    commands: &mut Vec<Command>,
) {
    let response = ui.interact(area, egui::Id::unique("table"), Sense::CLICK | Sense::DRAG);
    let fine = fineness(ui.input(|input| input.modifiers));
    let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y) * fine as f32;
    if drag != Vec2::ZERO && drag.is_finite() {
        commands.push(if response.dragged_by(PointerButton::Primary) {
            Command::Aim(AimCommand::Turn(f64::from(drag.x) * AIM_DEGREES_PER_POINT))
        } else if response.dragged_by(PointerButton::Secondary) {
            Command::Camera(CameraCommand::Orbit(drag * ORBIT_DEGREES_PER_POINT))
        } else {
            Command::Camera(CameraCommand::Pan(drag / area.height().max(1.0)))
        });
    }
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let pixel = Vec2::new(point.x, point.y) * ui.ctx().pixels_per_point();
        commands.extend(pick(state, pixel, viewport).map(Command::Aim));
    }
    if response.hovered() {
        ui.input(|input| commands.extend(input.events.iter().filter_map(wheel)));
    }
}

/// Aims at the centre of the ball under a pixel, or else at the cloth there.
fn pick(state: &State, pixel: Vec2, viewport: Viewport) -> Option<AimCommand> {
    let ray = state.rig.camera()?.ray(pixel, viewport);
    let hits = state.balls.iter().enumerate().filter_map(|(index, ball)| {
        Some((ray.distance_to_sphere(ball.state.position.as_vec3(), ball.radius as f32)?, index))
    });
    let point = match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, index)) if index == state.game.turn()?.cue_ball => return None,
        Some((_, index)) => state.balls[index].state.position,
        // At the height of the aim line, so that the line passes under the pointer.
        None => ray.at_height(state.balls.first()?.radius as f32)?.as_dvec3(),
    };
    Some(AimCommand::PointAt(point.xz()))
}

fn wheel(event: &Event) -> Option<Command> {
    let command = if let Event::MouseWheel { unit, delta, modifiers, .. } = *event {
        // Some systems turn the wheel sideways while Shift is down.
        let turned = if modifiers.shift { delta.x + delta.y } else { delta.y };
        let notches =
            if unit == MouseWheelUnit::Point { turned / POINTS_PER_NOTCH } else { turned };
        (notches * fineness(modifiers) as f32, modifiers.ctrl || modifiers.command)
    } else if let Event::Zoom(factor) = *event {
        (factor.ln() * 10.0, true)
    } else {
        return None;
    };
    match command {
        (steps, _) if !steps.is_finite() => None,
        (steps, true) => Some(Command::Camera(CameraCommand::Zoom(steps))),
        (steps, false) => Some(Command::Aim(AimCommand::AddPower(steps.into()))),
    }
}
