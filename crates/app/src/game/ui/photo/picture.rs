//! The photo's part of the page: what is drawn there, and what a pointer or a key does to it.

use cueframe_game_logic::Family;
use egui::{
    CursorIcon, Event, Id, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense,
    StrokeKind, Ui, Vec2, vec2,
};
use glam::DVec2;

use super::lens::Lens;
use super::paint::{Easel, TAG};
use crate::game::command::{Correction, Handle, PhotoCommand, PhotoStep, after};
use crate::game::state::Photo;
use crate::game::ui::{Hud, theme};
use crate::game::view;

/// A finger, and a mouse, takes a ball or a corner from this many points away.
const REACH: [f32; 2] = [22.0, 12.0];
/// The side of the magnifier in points, and how much it enlarges.
const MAGNIFIER: (f32, f32) = (132.0, 3.0);
/// One notch of a wheel enlarges this much. A trackpad scrolls 50 points for a notch.
const NOTCH: f32 = 1.2;
const ARROWS: [(Key, DVec2); 4] = [
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowRight, DVec2::X),
    (Key::ArrowUp, DVec2::NEG_Y),
    (Key::ArrowDown, DVec2::Y),
];

impl Hud<'_> {
    pub(super) fn photo_picture(&mut self, ui: &Ui, area: Rect, photo: &Photo) {
        let lens = Lens::of(&photo.framing, area);
        let mut easel = Easel::new(ui, lens, photo);
        easel.place_tags();
        let response = ui.interact(area, Id::unique("photo"), Sense::CLICK | Sense::DRAG);
        self.controls.push(("photo-view".to_owned(), area));
        if let Some(picture) = &photo.picture {
            self.controls
                .push(("photo-picture".to_owned(), lens.rect([DVec2::ZERO, picture.size])));
        }
        if photo.step == PhotoStep::Answer {
            self.paint_answer(&easel, photo);
        } else {
            self.paint_findings(ui, &easel, photo);
        }
        // egui may lay a frame out twice, and a movement must count only once.
        if ui.ctx().current_pass_index() == 0 {
            let is_moving =
                photo.step == PhotoStep::Check && self.point(ui, &response, &easel, photo);
            self.look(ui, &response, lens, photo, is_moving);
            self.photo_keys(ui, lens, photo, response.dragged());
        }
    }

    fn paint_answer(&mut self, easel: &Easel, photo: &Photo) {
        easel.doubts();
        let hints = self.state.searches.photo_hints.as_ref();
        let (Ok(fit), Ok(position), Some(hints)) = (&photo.draft.fit, &photo.position, hints)
        else {
            return;
        };
        easel.advice(fit, &view::sketch(self.state, position, hints));
        let contact = hints.lit().and_then(|hint| view::first_contact(&hint.played));
        let ghost = contact.and_then(|centre| easel.ghost_ball(fit, centre));
        self.controls.extend(ghost.map(|place| ("photo-ghost-ball".to_owned(), place)));
    }

    fn paint_findings(&mut self, ui: &Ui, easel: &Easel, photo: &Photo) {
        let is_snooker = photo.draft.rack.family() == Family::Snooker;
        easel.outline();
        easel.head(self.words.get(if is_snooker { "photo-baulk" } else { "photo-head" }));
        easel.handles();
        for handle in photo.handles() {
            let Some(point) = photo.pixel_of(handle).map(|it| easel.lens.point(it)) else {
                continue;
            };
            let place = Rect::from_center_size(point, Vec2::splat(2.0 * TAG));
            let id = match handle {
                Handle::Corner(corner) => format!("photo-corner-{}", corner + 1),
                Handle::Ball(ball) => {
                    let ball = photo.draft.balls[ball];
                    self.controls
                        .extend(ball.is_doubtful.then(|| ("photo-guess".to_owned(), place)));
                    format!("photo-ball-{}", ball.kind.name())
                }
            };
            self.controls.push((id, place));
        }
        if let Some(handle) = photo.selected.filter(|_| photo.grip.is_some()) {
            self.magnifier(ui, easel.lens, photo, handle);
        }
    }

    /// Shows what is under the finger, in the top corner that is further from it.
    fn magnifier(&mut self, ui: &Ui, lens: Lens, photo: &Photo, handle: Handle) {
        let Some(pixel) = photo.pixel_of(handle) else { return };
        let room = lens.area.shrink(6.0);
        let side = MAGNIFIER.0.min(0.45 * room.width()).min(room.height()).max(1.0);
        let is_left = lens.point(pixel).x > room.center().x;
        let corner = if is_left { room.left_top() } else { room.right_top() - vec2(side, 0.0) };
        let area = Rect::from_min_size(corner, Vec2::splat(side));
        let easel = Easel::new(ui, Lens::on(pixel, MAGNIFIER.1 * lens.scale, area), photo);
        easel.outline();
        easel.ring(handle);
        ui.painter().rect_stroke(area, 0.0, (1.5, theme::TEXT), StrokeKind::Outside);
        self.controls.push(("photo-magnifier".to_owned(), area));
    }

    /// Selects, adds and drags. Returns whether the pointer has hold of something.
    fn point(&mut self, ui: &Ui, response: &Response, easel: &Easel, photo: &Photo) -> bool {
        let is_touch = self.state.screen.is_touch;
        let at = |point: Pos2| handle_at(easel, photo, point, REACH[usize::from(!is_touch)]);
        if response.hover_pos().and_then(at).is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let Some(pointer) = response.interact_pointer_pos() else { return false };
        let pixel = easel.lens.pixel(pointer);
        if response.clicked() {
            self.send(match at(pointer) {
                None if photo.selected_ball().is_none() => Correction::Add(pixel),
                handle => Correction::Select(handle),
            });
        }
        let origin = ui.input(|input| input.pointer.press_origin());
        let origin = origin.filter(|_| response.drag_started_by(PointerButton::Primary));
        let grabbed = origin.and_then(|origin| {
            // Balls are all over the cloth, so a finger moves only the selected one, or else pans.
            let is_movable = |it: &Handle| !is_touch || matches!(it, Handle::Corner(_));
            let is_under = |it: &Handle| distance(easel, photo, *it, origin) < REACH[0] && is_touch;
            let handle =
                photo.selected.filter(is_under).or_else(|| at(origin).filter(is_movable))?;
            Some(Correction::Grab(handle, easel.lens.pixel(origin)))
        });
        let is_moving = response.dragged() && (grabbed.is_some() || photo.grip.is_some());
        self.commands.extend(grabbed.map(Into::into));
        if is_moving && (grabbed.is_some() || response.drag_delta() != Vec2::ZERO) {
            self.send(Correction::DragTo(pixel));
        }
        is_moving
    }

    /// Pans and zooms, and keeps some of the table in sight.
    fn look(&mut self, ui: &Ui, response: &Response, lens: Lens, photo: &Photo, is_moving: bool) {
        let middle = lens.area.center();
        let mut pinch = |factor: f32, from: Pos2, by: Vec2| {
            if factor != 1.0 || by.length() > 0.5 {
                let [from, to] = [from, from + by].map(|point| lens.in_heights(point));
                self.send(PhotoCommand::Pinch { factor, from, to });
            }
        };
        let bounds = lens.rect(photo.framing.bounds);
        let slack = (bounds.size() / 2.0).max(lens.area.size() / 2.0);
        let astray = bounds.center() - middle;
        pinch(1.0, middle, astray.clamp(-slack, slack) - astray);
        if !is_moving {
            pinch(1.0, middle, response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.events.iter().map(enlargement).product());
            pinch(factor, pointer, Vec2::ZERO);
        }
        let selected = photo.selected.and_then(|handle| photo.pixel_of(handle));
        let selected = selected.map(|pixel| lens.point(pixel));
        let steps = presses(ui, Key::Equals) + presses(ui, Key::Plus) - presses(ui, Key::Minus);
        pinch(NOTCH.powf(steps), selected.unwrap_or(middle), Vec2::ZERO);

        // What a button or a key has just selected is brought into sight.
        let key = Id::unique("photo selection");
        let last =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, None), photo.selected));
        if let Some(point) =
            selected.filter(|&it| last != photo.selected && !lens.area.contains(it))
        {
            pinch(1.0, point, middle - point);
        }
    }

    fn photo_keys(&mut self, ui: &Ui, lens: Lens, photo: &Photo, is_dragging: bool) {
        let is_pressed = |key| presses(ui, key) > 0.0;
        if photo.step == PhotoStep::Answer {
            return self.step_through_hints(
                (presses(ui, Key::ArrowRight) - presses(ui, Key::ArrowLeft)) as isize,
            );
        }
        let by: DVec2 = ARROWS.iter().map(|&(key, way)| way * f64::from(presses(ui, key))).sum();
        let is_held = ui.input(|input| ARROWS.iter().any(|&(key, _)| input.key_down(key)));
        if by != DVec2::ZERO {
            let points = if ui.input(|input| input.modifiers.shift) { 0.3 } else { 3.0 };
            self.send(Correction::Nudge(by * points / f64::from(lens.scale)));
        } else if photo.grip.is_some() && !is_dragging && !is_held {
            self.send(Correction::LetGo);
        }
        let keys = [
            (Key::N, Correction::Select(after(photo.handles(), photo.selected))),
            (Key::A, Correction::Add(photo.draft.corners.iter().sum::<DVec2>() / 4.0)),
            (Key::Delete, Correction::Remove),
            (Key::Z, Correction::Undo),
            (Key::Y, Correction::Redo),
        ];
        keys.into_iter().filter(|&(key, _)| is_pressed(key)).for_each(|(_, it)| self.send(it));
    }
}

/// The nearest ball or corner within `reach` points.
fn handle_at(easel: &Easel, photo: &Photo, point: Pos2, reach: f32) -> Option<Handle> {
    let distances = photo.handles().map(|handle| (handle, distance(easel, photo, handle, point)));
    let near = distances.filter(|&(_, distance)| distance < reach);
    near.min_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(handle, _)| handle)
}

/// How many points it is to a corner, or to a ball or its name. All of a large ball counts.
fn distance(easel: &Easel, photo: &Photo, handle: Handle, point: Pos2) -> f32 {
    let Some(pixel) = photo.pixel_of(handle) else { return f32::INFINITY };
    let to_centre = easel.lens.point(pixel).distance(point);
    let Handle::Ball(ball) = handle else { return to_centre };
    let radius = photo.draft.fit.map_or(0.0, |fit| fit.radius_at(pixel)) as f32 * easel.lens.scale;
    let to_ball = to_centre * (TAG / radius).min(1.0);
    // A name may lie over another ball, which must stay within reach.
    easel.tag_place(ball).map_or(to_ball, |tag| to_ball.min(tag.distance(point) + 2.0))
}

/// How often the key in this place has been pressed, unless a control has the keyboard.
fn presses(ui: &Ui, wanted: Key) -> f32 {
    let is_it = |event: &&Event| {
        matches!(**event, Event::Key { key, physical_key, pressed: true, modifiers, .. }
            if physical_key.unwrap_or(key) == wanted && !modifiers.command && !modifiers.alt)
    };
    let is_free = ui.memory(|memory| memory.focused().is_none());
    if is_free { ui.input(|input| input.events.iter().filter(is_it).count()) as f32 } else { 0.0 }
}

/// How much a wheel or a trackpad asks to enlarge.
fn enlargement(event: &Event) -> f32 {
    if let Event::MouseWheel { unit, delta, .. } = event {
        let notches = if *unit == MouseWheelUnit::Point { delta.y / 50.0 } else { delta.y };
        NOTCH.powf(notches.clamp(-10.0, 10.0))
    } else if let Event::Zoom(factor) = event {
        *factor
    } else {
        1.0
    }
}
