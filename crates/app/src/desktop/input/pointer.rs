//! The mouse over the table. Drags count in points, and nothing locks the pointer.

use cueframe_game_logic::Calling;
use cueframe_render::{Ray, Viewport};
use egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui};
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::fineness;
use crate::desktop::command::{
    AimCommand, CallCommand, CameraCommand, CarryCommand, Command, PracticeCommand, SwingCommand,
};
use crate::desktop::state::{State, Swing};
use crate::session::Thing;

const AIM_DEGREES_PER_POINT: f64 = 0.1;
const ORBIT_DEGREES_PER_POINT: f32 = 0.3;
/// A trackpad scrolls this far for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;

/// Finds what is at a point of the window.
struct Lookout<'a> {
    state: &'a State,
    viewport: Viewport,
    /// Physical pixels per point.
    scale: f32,
}

/// `seconds` have passed since the last frame.
pub(in crate::desktop) fn pointer(
    ui: &mut Ui,
    area: egui::Rect,
    viewport: Viewport,
    state: &State,
    seconds: f64,
) -> Vec<Command> {
    let response = ui.interact(area, egui::Id::unique("table"), Sense::CLICK | Sense::DRAG);
    if let Some(Swing::Mouse { .. }) = state.swing {
        let back = f64::from(ui.input(|input| input.pointer.delta().y));
        let has_moved = back != 0.0 && back.is_finite() && ui.ctx().current_pass_index() == 0;
        return has_moved.then(|| SwingCommand::Draw(back, seconds).into()).into_iter().collect();
    }
    let lookout = Lookout { state, viewport, scale: ui.ctx().pixels_per_point() };
    let mut commands = lookout.carry(ui, &response);
    if commands.is_empty() && state.carried.as_ref().is_none_or(|it| it.grip.is_none()) {
        commands.extend(drag(ui, &response));
    }
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        commands.extend(lookout.click(point));
    }
    if response.hovered() {
        ui.input(|input| commands.extend(input.events.iter().filter_map(wheel)));
    }
    commands
}

impl Lookout<'_> {
    fn carry(&self, ui: &Ui, response: &Response) -> Vec<Command> {
        let (pointer, origin) = ui.input(|it| (it.pointer.latest_pos(), it.pointer.press_origin()));
        let follow = pointer.and_then(|point| self.place(point)).map(CarryCommand::PointAt);
        let commands = if self.state.carried.as_ref().is_some_and(|it| it.grip.is_some()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
            let is_over = !response.dragged_by(PointerButton::Primary);
            [follow.filter(|_| has_moved), is_over.then_some(CarryCommand::Drop)]
        } else if response.drag_started_by(PointerButton::Primary) {
            let grab =
                origin.and_then(|at| Some(CarryCommand::Grab(self.loose(at)?, self.place(at)?)));
            [grab, grab.and(follow)]
        } else {
            if response.hover_pos().and_then(|point| self.loose(point)).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
            [None, None]
        };
        commands.into_iter().flatten().map(Command::from).collect()
    }

    /// Selects while setting up. Otherwise calls a pocket, or aims at a ball or a place.
    fn click(&self, point: Pos2) -> Option<Command> {
        let (state, thing) = (self.state, self.thing(point));
        if state.is_setting_up() && (thing.is_some() || state.selected.is_some()) {
            return Some(PracticeCommand::Select(thing).into());
        }
        let place = match thing {
            Some(thing) if thing == Thing::Ball(state.position().cue_ball()) => return None,
            Some(thing) => state.position().place_of(thing)?,
            None => self.place(point)?,
        };
        let is_calling = state.turn().is_some_and(|turn| turn.calling == Some(Calling::Pot));
        let mut pockets = state.position().venue().table().pockets().iter();
        Some(match pockets.position(|it| it.centre.distance(place) < 1.5 * it.radius) {
            Some(pocket) if is_calling && thing.is_none() => CallCommand::Pocket(pocket).into(),
            Some(_) | None => AimCommand::PointAt(place).into(),
        })
    }

    /// What is there, if it may be picked up.
    fn loose(&self, point: Pos2) -> Option<Thing> {
        let any_is_loose = self.state.may_carry(Thing::Ball(self.state.position().cue_ball()));
        any_is_loose.then(|| self.thing(point))?.filter(|&thing| self.state.may_carry(thing))
    }

    /// A ball comes before a prop, since it may lie in a zone.
    fn thing(&self, point: Pos2) -> Option<Thing> {
        let (sight, ray) = (&self.state.sight, self.ray(point)?);
        sight
            .pick(ray, false)
            .or_else(|| self.state.is_setting_up().then(|| sight.pick(ray, true))?)
    }

    /// As (x, z), at the height of a ball's centre, so that an aim line passes under the pointer.
    fn place(&self, point: Pos2) -> Option<DVec2> {
        let height = self.state.position().balls()[self.state.position().cue_ball()].spec.radius();
        Some(self.ray(point)?.at_height(height as f32)?.xz().as_dvec2())
    }

    fn ray(&self, point: Pos2) -> Option<Ray> {
        Some(self.state.rig.camera()?.ray(Vec2::new(point.x, point.y) * self.scale, self.viewport))
    }
}

fn drag(ui: &Ui, response: &Response) -> Option<Command> {
    let fine = fineness(ui.input(|input| input.modifiers));
    let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y) * fine as f32;
    (drag != Vec2::ZERO && drag.is_finite()).then(|| {
        if response.dragged_by(PointerButton::Primary) {
            AimCommand::Turn(f64::from(drag.x) * AIM_DEGREES_PER_POINT).into()
        } else if response.dragged_by(PointerButton::Secondary) {
            CameraCommand::Orbit(drag * ORBIT_DEGREES_PER_POINT).into()
        } else {
            CameraCommand::Pan(drag / response.rect.height().max(1.0)).into()
        }
    })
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
