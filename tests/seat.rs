//! A player's seat at the app: keys and a mouse going in, frames coming out to a renderer.

use std::path::Path;
use std::time::Duration;

use cueframe::App;
use cueframe_physics::Stroke;
use cueframe_render::{Frame, RecordingRenderer, Renderer};
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect,
    TouchPhase, Vec2, pos2, vec2,
};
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
        Self::new(App::default(), RecordingRenderer::default())
    }

    /// With the player's files in `folder`.
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self::new(App::in_folder(folder), RecordingRenderer::default())
    }
}

impl<R: Renderer> Seat<R> {
    pub(crate) fn new(mut app: App, mut renderer: R) -> Self {
        let size = vec2(1024.0, 640.0);
        let frame = app.step(input(size, 1.0, 0.0, Vec::new()), Duration::ZERO);
        renderer.load(app.new_scenery().expect("there is a table")).expect("the scenery loads");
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
        if let Some(scenery) = self.app.new_scenery() {
            self.renderer.load(scenery).expect("every table loads");
        }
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

    /// Where the control with this id is, if it is in sight and enabled.
    pub(crate) fn find(&self, id: &str) -> Option<Rect> {
        self.app.controls().iter().find(|(name, _)| name == id).map(|&(_, place)| place)
    }

    /// Clicks a control, scrolling down the drawer for it if need be.
    #[track_caller]
    pub(crate) fn press(&mut self, id: &str) {
        // A panel that has just opened takes two frames to find its size.
        (0..2).for_each(|_| self.send(Vec::new()));
        for notches in [200.0].into_iter().chain([-4.0; 20]) {
            if let Some(place) = self.find(id) {
                return self.click(place.center());
            }
            let drawer = pos2(self.size.x - 6.0 - 14.0, self.size.y / 2.0);
            self.send(vec![Event::PointerMoved(drawer), wheel(notches, Modifiers::NONE)]);
            (0..4).for_each(|_| self.wait(0.2));
        }
        panic!("no control `{id}` among {:?}", self.app.controls());
    }

    /// Types into a control, and presses Enter.
    #[track_caller]
    pub(crate) fn fill(&mut self, id: &str, text: &str) {
        self.press(id);
        self.send(Vec::new());
        self.send(vec![Event::Text(text.to_owned())]);
        self.tap(&[Key::Enter]);
        (0..2).for_each(|_| self.send(Vec::new()));
    }

    /// Lets every search finish, and shows what it found.
    pub(crate) fn wait_for_answers(&mut self) {
        self.app.wait_for_answers();
        self.send(Vec::new());
    }

    /// Plays the stroke, and lets the balls stop.
    pub(crate) fn shoot(&mut self) {
        self.tap(&[Key::Enter]);
        assert!(
            self.app.shot().is_some(),
            "no shot: {} {:?}",
            self.app.status(),
            self.app.notice()
        );
        self.wait(600.0);
        self.wait(1.0);
    }

    /// Sets the stroke to the finder's likeliest way to score. Returns whether it had one.
    pub(crate) fn take_hint(&mut self) -> bool {
        self.tap(&[Key::H]);
        self.wait_for_answers();
        let has_way = self.find("hint-1").is_some();
        self.tap(&[if has_way { Key::H } else { Key::Escape }]);
        has_way
    }

    /// Begins a game from the dialog, after pressing each of `choices` in it.
    pub(crate) fn new_game(&mut self, choices: &[&str]) {
        self.tap(&[Key::F2]);
        choices.iter().for_each(|id| self.press(id));
        self.press("new-game-start");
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
        (0..=2 * numbers.len() + 1).for_each(|_| self.send(Vec::new()));
    }

    pub(crate) fn stroke(&self) -> Stroke {
        self.app.stroke().expect("there is a stroke")
    }

    pub(crate) fn ball(&self, index: usize) -> DVec3 {
        self.app.position().balls[index].state.position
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

pub(crate) fn wheel(notches: f32, modifiers: Modifiers) -> Event {
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Wheel);
    Event::MouseWheel { unit, delta: vec2(0.0, notches), phase, source, modifiers }
}

fn input(size: Vec2, scale: f32, time: f64, events: Vec<Event>) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    let mut input = RawInput { screen_rect, time: Some(time), events, ..RawInput::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    input
}
