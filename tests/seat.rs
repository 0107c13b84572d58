//! A player's seat at the app: keys and a mouse going in, frames coming out to a renderer.

use std::time::Duration;

use cueframe::App;
use cueframe_physics::Stroke;
use cueframe_render::{Frame, RecordingRenderer, Renderer};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use glam::DVec3;

pub(crate) struct Seat<R = RecordingRenderer> {
    pub(crate) app: App,
    pub(crate) renderer: R,
    /// The last frame drawn.
    pub(crate) frame: Frame,
    /// The window, in points.
    pub(crate) size: Vec2,
    /// Physical pixels per point.
    pub(crate) scale: f32,
    pub(crate) modifiers: Modifiers,
    reported_modifiers: Modifiers,
    time: f64,
}

impl Seat {
    pub(crate) fn recording() -> Self {
        Self::new(RecordingRenderer::default())
    }
}

impl<R: Renderer> Seat<R> {
    pub(crate) fn new(mut renderer: R) -> Self {
        let (mut app, size) = (App::default(), vec2(1024.0, 640.0));
        renderer.load(app.scenery()).expect("the scenery loads");
        let frame = app.step(input(size, 1.0, 0.0, Vec::new()), Duration::ZERO);
        renderer.draw(&frame).expect("the first frame draws");
        Self {
            app,
            renderer,
            frame,
            size,
            scale: 1.0,
            modifiers: Modifiers::NONE,
            reported_modifiers: Modifiers::NONE,
            time: 0.0,
        }
    }

    /// One frame, `seconds` after the last.
    pub(crate) fn step(&mut self, seconds: f64, mut events: Vec<Event>) {
        self.time += seconds;
        if std::mem::replace(&mut self.reported_modifiers, self.modifiers) != self.modifiers {
            events.insert(0, Event::ModifiersChanged(self.modifiers));
        }
        let input = input(self.size, self.scale, self.time, events);
        self.frame = self.app.step(input, Duration::from_secs_f64(seconds));
        self.renderer.draw(&self.frame).expect("every frame draws");
    }

    pub(crate) fn send(&mut self, events: Vec<Event>) {
        self.step(1.0 / 64.0, events);
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.step(seconds, Vec::new());
    }

    /// Long enough for the camera to arrive.
    pub(crate) fn settle(&mut self) {
        self.wait(10.0);
    }

    pub(crate) fn key(&self, key: Key, pressed: bool) -> Event {
        Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        }
    }

    pub(crate) fn tap(&mut self, keys: &[Key]) {
        self.send(
            keys.iter().flat_map(|&key| [self.key(key, true), self.key(key, false)]).collect(),
        );
    }

    pub(crate) fn button(&self, pos: Pos2, button: PointerButton, pressed: bool) -> Event {
        Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }
    }

    pub(crate) fn drag(&mut self, button: PointerButton, from: Pos2, by: Vec2) {
        self.send(vec![Event::PointerMoved(from)]);
        self.send(vec![self.button(from, button, true)]);
        self.send(vec![Event::PointerMoved(from + by)]);
        self.send(vec![self.button(from + by, button, false)]);
    }

    pub(crate) fn click(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, at, Vec2::ZERO);
    }

    /// Types numbers into the stroke panel, in its order: aim, side, height, elevation, speed.
    pub(crate) fn type_numbers(&mut self, numbers: &[f64]) {
        // All within one frame, as a fast typist's keys come on a slow screen.
        let mut events =
            vec![self.key(Key::T, true), Event::Text("t".to_owned()), self.key(Key::T, false)];
        for (field, number) in numbers.iter().enumerate() {
            let next = if field + 1 == numbers.len() { Key::Enter } else { Key::Tab };
            events.extend([
                Event::Text(number.to_string()),
                self.key(next, true),
                self.key(next, false),
            ]);
        }
        self.send(events);
        (0..=2 * numbers.len()).for_each(|_| self.send(Vec::new()));
    }

    pub(crate) fn stroke(&self) -> Stroke {
        self.app.stroke().expect("the game is not over")
    }

    pub(crate) fn ball(&self, index: usize) -> DVec3 {
        self.app.game().state().balls[index].state.position
    }

    /// Where a place on the table is in the window, in points.
    pub(crate) fn on_screen(&self, place: DVec3) -> Pos2 {
        let pixel = self
            .frame
            .camera
            .project(place.as_vec3(), self.frame.viewport)
            .expect("it is in sight");
        pos2(pixel.x, pixel.y) / self.scale
    }
}

fn input(size: Vec2, scale: f32, time: f64, events: Vec<Event>) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    let mut input = RawInput { screen_rect, time: Some(time), events, ..RawInput::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    input
}
