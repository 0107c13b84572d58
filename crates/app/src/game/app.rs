//! The game as a shell sees it.

use std::sync::Arc;
use std::time::Duration;

use cueframe_formats::session::Opened;
use cueframe_game_logic::{Game, GameKind, GameState, TableSetup, TableSpec};
use cueframe_physics::{Engine, Shot, Stroke};
use cueframe_render::{Camera, Frame, Interface, Scenery, Viewport};
use glam::{Vec2, Vec3};

use super::camera::Subject;
use super::command::{Command, FileCommand};
use super::input::{self, Fingers, Keyboard};
use super::screen::{self, Form, Screen};
use super::state::{Phase, State, Wait};
use super::ui::{Focus, Hud};
use super::{Effect, Input, SoundFrame, look, overlay, ui, view, words};
use crate::storage::{PictureFile, Request, SavedWork};

/// The room that a line laid over the table needs, in points.
const CAPTION: f32 = 40.0;

/// The game and the practice room. A shell calls [`step`](Self::step) for every frame.
pub struct App {
    context: egui::Context,
    state: State,
    keyboard: Keyboard,
    fingers: Fingers,
    /// Where the table was in the last frame, in points.
    table_area: egui::Rect,
    /// How much of that area's edges the compact layout's captions need.
    covered: egui::epaint::MarginF32,
    scenery: Scenery,
    /// What `scenery` shows.
    scenery_key: SceneryKey,
    /// Where each control was in the last frame, under the id of its words.
    controls: Vec<(String, egui::Rect)>,
    /// The status, the notice and the online note that were announced last.
    announced: [Option<String>; 3],
}

/// What the game starts from. The default is a new player's game of four-ball, in English.
#[derive(Debug, Default)]
pub struct Launch {
    /// What earlier runs left, as a [`Store`](crate::storage::Store) loads it.
    pub saved: SavedWork,
    /// The system's locale, such as `ko-KR`. It picks the language unless the settings do.
    pub locale: String,
    /// Fixes the racks and the computer's play.
    pub seed: u32,
    /// A file to show at once.
    pub file: Option<Opened>,
    /// A picture to read at once, in place of a file. `table` then says which table it shows.
    pub photo: Option<PictureFile>,
    /// A table to move the file's scenes to or, with no file, to begin a game on.
    pub table: Option<TableSpec>,
    /// Whether a player who has no files yet, and has named none, is led through a first shot.
    pub welcomes: bool,
    /// Whether the player is expected to use a finger. Each press then says what is really in use.
    pub is_touch: bool,
    /// In a browser, the page's own address, which is also the server that new rooms go to.
    pub page: Option<String>,
    /// Whether the shell is about to open a link, so that no other online game is gone back to.
    pub has_link: bool,
    /// Whether the shell can have a photo taken.
    pub has_camera: bool,
}

struct SceneryKey {
    setup: Arc<TableSetup>,
    game: Option<GameKind>,
}

impl App {
    /// A game that has yet to take its first step.
    pub fn new(launch: Launch) -> Self {
        let is_plain = launch.file.is_none() && launch.photo.is_none() && launch.table.is_none();
        let is_newcomer = launch.welcomes && launch.saved.is_first_run && is_plain;
        let mut state = State::new(launch.saved, words::language_of(&launch.locale), launch.seed);
        state.words.is_touch = launch.is_touch;
        state.has_camera = launch.has_camera;
        match launch.photo {
            Some(photo) => state.start_with_photo(photo, launch.table.map(TableSetup::new)),
            None => state.start_with(launch.file, launch.table),
        }
        state.start_online(launch.page.as_deref(), is_plain && !launch.has_link);
        if is_newcomer {
            state.welcome();
        }
        let context = egui::Context::default();
        ui::theme::install(&context);
        let scenery_key = SceneryKey::of(&state);
        let scenery = scenery_key.scenery();
        state.effects.push(Effect::LoadScenery(Box::new(scenery.clone())));
        let keyboard = Keyboard::default();
        let controls = Vec::new();
        Self {
            context,
            state,
            keyboard,
            fingers: Fingers::new(launch.is_touch),
            table_area: egui::Rect::NOTHING,
            covered: egui::epaint::MarginF32::ZERO,
            scenery,
            scenery_key,
            controls,
            announced: [None, None, None],
        }
    }

    /// Acts on the input, and returns what to draw and what the shell must do first.
    pub fn step(&mut self, input: Input) -> (Frame, Vec<Effect>) {
        let Input { mut window, elapsed, last_frame_time, today, address, random, results } = input;
        self.state.address = address;
        self.state.puzzles.today = today;
        let now = window.time.unwrap_or(self.state.online.now() + elapsed.as_secs_f64());
        self.state.begin_online_step(now, random);
        let mut seconds = elapsed.as_secs_f64();
        results.into_iter().for_each(|result| self.state.receive(result));
        self.state.advance(seconds);
        for file in &window.dropped_files {
            self.state.apply(FileCommand::Open(file.path().to_owned()).into());
        }
        self.read_screen(&mut window);
        let mut focus =
            self.keyboard.read(&mut window.events, &self.context, &mut self.state, seconds);

        // The compact layout has the stroke's numbers in a sheet.
        self.state.panels.is_stroke_open |=
            focus == Some(Focus::Numbers) && self.state.screen.is_compact();

        let context = self.context.clone();
        let mut frame = Frame::new([1, 1], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0));
        // egui may lay a frame out twice, and time must pass only once.
        let mut output = context.run_ui(window, |ui| {
            let ui = &mut ui::theme::safe_area(ui);
            frame = self.lay_out(ui, focus.take(), std::mem::take(&mut seconds), last_frame_time);
        });
        let picture = frame.interface.picture.take();
        frame.interface = Interface::take(&context, &mut output);
        frame.interface.picture = picture;
        // A drag changes something at every frame, so saving waits for its end.
        if !context.input(|input| input.pointer.any_down()) {
            self.state.save_changes();
        }

        self.state.tend_online();

        let mut effects = self.state.take_effects();
        effects.extend(self.news().map(Effect::Announce));
        effects.push(Effect::PlaySound(self.sound()));
        effects.extend(self.next_frame(&output).map(Effect::RequestFrame));
        effects.push(Effect::UpdateWindow(Box::new(output.platform_output)));
        (frame, effects)
    }

    /// What must still be stored before the program ends, the stroke being prepared included.
    pub fn last_saves(&mut self) -> Vec<Request> {
        self.state.save_with_aim();
        let request = |effect| if let Effect::Store(it) = effect { Some(it) } else { None };
        self.state.take_effects().into_iter().filter_map(request).collect()
    }

    /// The egui context that a shell gathers the window's input for.
    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// How much a shell is to enlarge the panels in a window of this many logical pixels.
    pub fn zoom_for(&self, window: egui::Vec2) -> f32 {
        let asked = self.state.profile.settings.scale;
        screen::zoom(Vec2::new(window.x, window.y), asked, self.fingers.is_in_use)
    }

    /// The tag of the language in use, such as `ko`.
    pub fn language(&self) -> &'static str {
        self.state.words.language().name()
    }

    /// Follows the fingers, and suits the layout to them and to the window.
    fn read_screen(&mut self, window: &mut egui::RawInput) {
        let is_free = self.state.panels.dialog.is_none() || self.state.open_photo().is_some();
        let table = if is_free { self.table_area } else { egui::Rect::NOTHING };
        for pinch in self.fingers.read(&mut window.events, &self.context, table) {
            self.state.apply(pinch.into());
        }
        let size = window.screen_rect.unwrap_or_else(|| self.context.viewport_rect()).size();
        let Fingers { is_in_use, swipe, .. } = self.fingers;
        let screen = Screen::new(Vec2::new(size.x, size.y), is_in_use, swipe);
        ui::theme::suit(&self.context, screen);
        self.state.use_screen(screen);
    }

    /// How soon another frame is wanted if no input comes.
    fn next_frame(&self, output: &egui::FullOutput) -> Option<Duration> {
        let state = &self.state;
        let is_busy = self.keyboard.is_busy() || self.fingers.is_busy();
        if state.is_running() || is_busy || !state.view.camera.is_settled() {
            return Some(Duration::ZERO);
        }
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        delays.chain(state.online.next_due()).min().filter(|&delay| delay != Duration::MAX)
    }

    /// What has changed of the status and the notice. A running shot has no status worth saying,
    /// and so its verdict is said even if it is the same as the last.
    fn news(&mut self) -> Option<String> {
        let is_running =
            matches!(self.state.phase, Phase::Shot(_)) && self.state.open_photo().is_none();
        let status = (!is_running).then(|| self.status());
        let now =
            [status, self.notice().map(str::to_owned), self.state.words.online_note(&self.state)];
        let before = std::mem::replace(&mut self.announced, now.clone());
        let changed = now.into_iter().zip(before).filter(|(now, before)| now != before);
        changed.filter_map(|(now, _)| now).reduce(|first, second| format!("{first} {second}"))
    }

    fn sound(&self) -> Option<SoundFrame> {
        let state = &self.state;
        let playback = state.phase.playback()?;
        let settings = &state.profile.settings;
        Some(SoundFrame {
            playback: playback.number,
            track: Arc::clone(&playback.sound),
            time: playback.time,
            rate: if state.panels.dialog.is_some() { 0.0 } else { state.clock.rate() },
            camera: state.view.camera.shown()?,
            volume: if settings.muted { 0.0 } else { settings.volume },
        })
    }

    /// Shows the panels, acts on them and the mouse, and points the camera at the space left.
    fn lay_out(
        &mut self,
        ui: &mut egui::Ui,
        focus: Option<Focus>,
        seconds: f64,
        last_frame_time: Duration,
    ) -> Frame {
        let scale = ui.ctx().pixels_per_point();
        let pixels = |points: egui::Vec2| (Vec2::new(points.x, points.y) * scale).round();
        self.state.refresh();
        let size =
            pixels(ui.ctx().viewport_rect().size()).to_array().map(|side| (side as u32).max(1));
        if self.state.open_photo().is_some() {
            return self.lay_out_photo(ui, size, seconds);
        }
        let mut hud = Hud::new(&self.state, focus);
        hud.panels(ui);
        if self.state.panels.overlay {
            overlay::panel(&mut hud, ui, last_frame_time);
        }
        let area = ui.available_rect_before_wrap();
        let in_pixels =
            |area: egui::Rect| Viewport::new(pixels(area.min.to_vec2()), pixels(area.size()));
        let viewport = in_pixels(area);
        self.table_area = area;
        hud.commands.extend(input::pointer(ui, area, viewport, &self.state, seconds));
        hud.dialog(ui);
        self.controls = hud.controls;
        self.apply_all(hud.commands, ui.ctx());
        self.state.refresh();
        self.update_scenery();

        let subject = self.subject(viewport, in_pixels(area - self.covered));
        let camera = self.state.view.camera.follow(&subject, seconds as f32);
        let mut frame = Frame::new(size, camera);
        frame.viewport = viewport;
        frame.quality = self.state.profile.settings.quality.map(look::quality);
        view::compose(&mut frame, &self.state, scale);
        if self.state.panels.overlay {
            overlay::marks(&mut frame, &ui.painter().with_clip_rect(area), &self.state);
        }
        let mut hud = Hud::new(&self.state, None);
        let covered = hud.over_table(ui, area, &self.scenery, &frame);
        // The table holds still under a finger and through a turn that is only watched.
        let phase = &self.state.phase;
        let is_held = matches!(
            phase,
            Phase::Shot(_) | Phase::Computer | Phase::Online(Wait::Server) | Phase::Stroke(Some(_))
        );
        if covered != self.covered && (!is_held || self.covered == egui::epaint::MarginF32::ZERO) {
            self.covered = covered;
            ui.ctx().request_repaint();
        }
        self.controls.append(&mut hud.controls);
        self.apply_all(hud.commands, ui.ctx());
        frame
    }

    /// Shows the photo's page in a window of `size` pixels, and acts on it.
    fn lay_out_photo(&mut self, ui: &mut egui::Ui, size: [u32; 2], seconds: f64) -> Frame {
        let whole = Viewport::new(Vec2::ZERO, Vec2::from(size.map(|side| side as f32)));
        let subject = self.subject(whole, whole);
        let mut frame = Frame::new(size, self.state.view.camera.follow(&subject, seconds as f32));
        // The page hides the table, so one pixel of that is enough.
        frame.viewport = Viewport::new(Vec2::ZERO, Vec2::ONE);
        frame.quality = self.state.profile.settings.quality.map(look::quality);
        let mut hud = Hud::new(&self.state, None);
        if let Some(photo) = self.state.open_photo() {
            self.table_area = hud.photo_page(ui, photo).unwrap_or(egui::Rect::NOTHING);
            frame.interface.picture = photo.picture.as_ref().map(|it| Arc::clone(&it.image));
        }
        self.controls = hud.controls;
        self.apply_all(hud.commands, ui.ctx());
        self.state.refresh();
        frame
    }

    fn apply_all(&mut self, commands: Vec<Command>, context: &egui::Context) {
        for command in commands {
            self.state.apply(command);
            // The panels were drawn before this command took effect.
            context.request_repaint();
        }
    }

    fn update_scenery(&mut self) {
        let wanted = SceneryKey::of(&self.state);
        if wanted != self.scenery_key {
            self.scenery = wanted.scenery();
            self.state.effects.push(Effect::LoadScenery(Box::new(self.scenery.clone())));
        }
        self.scenery_key = wanted;
    }

    fn subject(&self, viewport: Viewport, clear: Viewport) -> Subject {
        let state = &self.state;
        let balls = state.position().balls();
        let playback = state.phase.playback();
        let is_watching =
            matches!(state.phase, Phase::Computer | Phase::Online(Wait::Other) | Phase::Review(_))
                || playback.is_some_and(|it| !state.is_own_turn(&it.played.before));
        let stroke = state.stroke().filter(|_| !is_watching);
        Subject {
            corners: self.scenery.table.corners(),
            stroke: stroke.map(|stroke| (stroke, balls[stroke.ball()].state.position.as_vec3())),
            struck: playback.is_some_and(|playback| playback.time > 0.1),
            is_review: state.phase.review().is_some(),
            dragging: state.phase.is_dragging(),
            viewport,
            margin: CAPTION * self.context.pixels_per_point(),
            clear: state.screen.is_compact().then_some(clear),
            is_upright: state.screen.form == Form::Upright,
        }
    }
}

impl SceneryKey {
    fn of(state: &State) -> Self {
        let position = state.position();
        Self { setup: Arc::clone(position.setup()), game: position.game_kind() }
    }

    fn scenery(&self) -> Scenery {
        let mut scenery = look::scenery(self.setup.table(), self.game);
        look::paint_props(&mut scenery, &self.setup.prop_names);
        scenery
    }
}

/// The physics of a table does not show, so only its shape is compared.
impl PartialEq for SceneryKey {
    fn eq(&self, other: &Self) -> bool {
        self.setup.table() == other.setup.table()
            && self.game == other.game
            && self.setup.prop_names == other.setup.prop_names
    }
}

/// What tests need to see. None of it is a stable interface.
#[doc(hidden)]
impl App {
    /// The balls and score as of the last shot shown to its end.
    pub fn position(&self) -> &GameState {
        self.state.position().state()
    }

    /// The same position with its rules, if any apply.
    pub fn game(&self) -> Option<&Game> {
        self.state.position().game()
    }

    /// The engine in use.
    pub fn engine(&self) -> &Engine {
        &self.state.position().setup().engine
    }

    /// The stroke being prepared or played.
    pub fn stroke(&self) -> Option<Stroke> {
        self.state.stroke()
    }

    /// The shot being shown and the time reached in it, in seconds.
    pub fn shot(&self) -> Option<(&Shot, f64)> {
        self.state.phase.playback().map(|playback| (&playback.played.shot, playback.time))
    }

    /// Whether the player is at an online table.
    pub fn is_online(&self) -> bool {
        self.state.is_online()
    }

    /// The status line.
    pub fn status(&self) -> String {
        match self.state.open_photo() {
            Some(photo) => self.state.words.photo_status(&self.state, photo),
            None => self.state.words.status(&self.state),
        }
    }

    /// The message under the status line.
    pub fn notice(&self) -> Option<&str> {
        self.state.panels.notice.as_ref().map(|notice| &*notice.text)
    }

    /// The visible part of each control in the last frame, under the id of its words.
    pub fn controls(&self) -> &[(String, egui::Rect)] {
        &self.controls
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("App").field("position", self.position()).finish_non_exhaustive()
    }
}
