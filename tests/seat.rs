//! A player's seat at the game, and the shell that tests give it.
//!
//! Keys and a mouse go in, and frames come out to a renderer. Storage is served at once, and a job
//! runs only when a test waits for it, so no test depends on timing. It and its answer travel as
//! bytes, as they do in a browser.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cueframe::Disk;
use cueframe::game::{
    Answer, App, Effect, EffectResult, Input, Job, JobId, Launch, NetworkRequest,
};
use cueframe::storage::{Folders, Store};
use cueframe_physics::Stroke;
use cueframe_render::{Camera, Frame, RecordingRenderer, Renderer};
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect,
    TouchPhase, Vec2, pos2, vec2,
};
use glam::{DVec3, Vec3};

use crate::line::Line;

pub(crate) struct Seat<R = RecordingRenderer> {
    pub(crate) app: App,
    pub(crate) renderer: R,
    /// The last frame drawn.
    pub(crate) frame: Frame,
    /// The size of the window, in points.
    pub(crate) size: Vec2,
    /// What notches and system bars take of its edges.
    pub(crate) insets: egui::epaint::MarginF32,
    /// Physical pixels per point.
    pub(crate) scale: f32,
    pub(crate) modifiers: Modifiers,
    pub(crate) clipboard: String,
    /// All that a screen reader has been given to say.
    pub(crate) announced: Vec<String>,
    /// Whether the last frame asked for no other.
    pub(crate) is_idle: bool,
    /// The jobs that have been started, and neither run nor cancelled.
    pub(crate) jobs: Vec<(JobId, Box<Job>)>,
    /// How soon the last frame asked for another.
    pub(crate) next_frame: Option<Duration>,
    pub(crate) line: Line,
    /// What the game has asked of the network in this step.
    network: Vec<NetworkRequest>,
    /// The results that the game has yet to be given.
    pub(crate) results: Vec<EffectResult>,
    /// Days since 1 January 1970.
    pub(crate) today: u32,
    store: Store,
    reported_modifiers: Modifiers,
    time: f64,
}

impl Seat {
    pub(crate) fn recording() -> Self {
        Self::new(RecordingRenderer::default(), None)
    }

    /// A seat that keeps the player's files in `folder`, and resumes from them.
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self::new(RecordingRenderer::default(), Some(folder))
    }

    /// As [`in_folder`](Self::in_folder), under a shell that welcomes a new player.
    pub(crate) fn welcoming(folder: &Path, file: Option<&Path>) -> Self {
        let launch = Launch { welcomes: true, ..Launch::default() };
        Self::launched(RecordingRenderer::default(), Some(folder), file, launch)
    }
}

/// Leaving the seat quits the game.
impl<R> Drop for Seat<R> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            for request in self.app.last_saves() {
                self.store.serve(request);
            }
            // Some tests play where nothing can be saved.
            self.store.save_again().ok();
        }
    }
}

impl<R: Renderer> Seat<R> {
    /// With no `folder`, nothing is saved.
    pub(crate) fn new(renderer: R, folder: Option<&Path>) -> Self {
        Self::with_file(renderer, folder, None)
    }

    /// Starts as `cueframe play FILE` does.
    pub(crate) fn with_file(renderer: R, folder: Option<&Path>, file: Option<&Path>) -> Self {
        Self::launched(renderer, folder, file, Launch::default())
    }

    pub(crate) fn launched(
        renderer: R,
        folder: Option<&Path>,
        file: Option<&Path>,
        launch: Launch,
    ) -> Self {
        let mut store = Store::new(Disk, folder.map(Folders::single));
        let photo = file.and_then(|path| store.open_picture(path).expect("the file can be read"));
        let file = file.filter(|_| photo.is_none());
        let file = file.map(|path| store.open(path).expect("the file opens"));
        let mut seat = Self {
            app: App::new(Launch { saved: store.load(), file, photo, ..launch }),
            renderer,
            frame: Frame::new([1, 1], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0)),
            size: vec2(1024.0, 640.0),
            insets: egui::epaint::MarginF32::ZERO,
            scale: 1.0,
            modifiers: Modifiers::NONE,
            clipboard: String::new(),
            announced: Vec::new(),
            is_idle: false,
            jobs: Vec::new(),
            next_frame: None,
            line: Line::new(),
            network: Vec::new(),
            results: Vec::new(),
            today: 0,
            store,
            reported_modifiers: Modifiers::NONE,
            time: 0.0,
        };
        seat.wait(0.0);
        seat
    }

    /// Makes a frame, `seconds` after the last.
    pub(crate) fn step(&mut self, seconds: f64, mut events: Vec<Event>) {
        if std::mem::replace(&mut self.reported_modifiers, self.modifiers) != self.modifiers {
            events.insert(0, Event::ModifiersChanged(self.modifiers));
        }
        self.step_with(seconds, RawInput { events, ..RawInput::default() });
    }

    /// Makes a frame, and at once another for as long as effects have results to show.
    pub(crate) fn step_with(&mut self, seconds: f64, mut window: RawInput) {
        self.time += seconds;
        window.time = Some(self.time);
        window.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        window.safe_area_insets = Some(egui::SafeAreaInsets(self.insets));
        window.viewports.entry(window.viewport_id).or_default().native_pixels_per_point =
            Some(self.scale);
        let elapsed = Duration::from_secs_f64(seconds);
        let results = std::mem::take(&mut self.results);
        let (frame, effects) = self.app.step(Input {
            window,
            elapsed,
            results,
            today: self.today,
            address: None,
            random: Some(new_secret()),
            ..Input::default()
        });
        self.is_idle = true;
        self.next_frame = None;
        effects.into_iter().for_each(|effect| self.carry_out(effect));
        let events = self.line.carry(std::mem::take(&mut self.network));
        self.results.extend(events.into_iter().map(EffectResult::Network));
        self.renderer.draw(&frame).expect("every frame draws");
        self.frame = frame;
        if !self.results.is_empty() {
            self.wait(0.0);
        }
    }

    /// Acts as a system with no file dialog would.
    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::LoadScenery(scenery) => {
                self.renderer.load(&scenery).expect("every table loads")
            }
            Effect::RequestFrame(delay) => {
                self.is_idle = false;
                self.next_frame = Some(delay);
            }
            Effect::StartJob(id, job) => self.jobs.push((id, job)),
            Effect::CancelJob(id) => self.jobs.retain(|(started, _)| *started != id),
            Effect::Store(request) => {
                self.results.push(EffectResult::Stored(self.store.serve(request)))
            }
            Effect::Network(request) => self.network.push(request),
            Effect::Announce(text) => self.announced.push(text),
            Effect::Copy(text) | Effect::Share(text) => self.clipboard = text,
            Effect::Paste => self.results.push(EffectResult::Pasted(self.clipboard.clone())),
            Effect::ChooseFile | Effect::ChoosePhoto { .. } => {
                self.results.push(EffectResult::NoFileDialog)
            }
            Effect::Export(file) => self.results.push(EffectResult::ExportPathChosen(file, None)),
            Effect::ExportPicture { .. }
            | Effect::UpdateWindow(_)
            | Effect::PlaySound(_)
            | Effect::Quit => {}
        }
    }

    /// Opens a file, as if it had been chosen in a dialog.
    pub(crate) fn open(&mut self, file: &Path) {
        self.results.push(EffectResult::FileChosen(file.to_owned()));
        self.wait(0.0);
    }

    pub(crate) fn send(&mut self, events: Vec<Event>) {
        self.step(1.0 / 64.0, events);
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.step(seconds, Vec::new());
    }

    /// Waits long enough for the camera to arrive.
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

    /// Runs every job that has been started, and shows what it found.
    pub(crate) fn wait_for_answers(&mut self) {
        for (id, job) in std::mem::take(&mut self.jobs) {
            let job =
                job.to_bytes().and_then(|it| Job::from_bytes(&it)).expect("a job can be sent");
            let answer = job.run(&job.budget()).to_bytes().and_then(|it| Answer::from_bytes(&it));
            let answer = answer.expect("an answer can be sent");
            self.results.push(EffectResult::JobDone(id, answer));
        }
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

    /// Sets the stroke to the first that the coach advises. Returns whether it had one.
    pub(crate) fn take_hint(&mut self) -> bool {
        self.tap(&[Key::H]);
        while self.find("hint-1").is_none() && !self.jobs.is_empty() {
            self.wait_for_answers();
        }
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
        // The keys all come within one frame, as a fast typist's keys come on a slow screen.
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

/// Bytes that no other step of any seat has had.
fn new_secret() -> [u8; 16] {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    (u128::MAX / 7 - u128::from(COUNT.fetch_add(1, Ordering::Relaxed))).to_le_bytes()
}

pub(crate) fn wheel(notches: f32, modifiers: Modifiers) -> Event {
    let unit = MouseWheelUnit::Line;
    let phase = TouchPhase::Move;
    let source = MouseWheelSource::Wheel;
    Event::MouseWheel { unit, delta: vec2(0.0, notches), phase, source, modifiers }
}
