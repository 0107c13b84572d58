//! The whole game as a function from input to frames, with no window.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cueframe_game_logic::{Game, GameKind, GameState};
use cueframe_physics::{Engine, Shot, Stroke};
use cueframe_render::{Camera, Frame, Interface, Scenery, Viewport};
use glam::{Vec2, Vec3};

use super::command::{Command, FileCommand};
use super::input::{self, Keyboard};
use super::rig::Subject;
use super::sound::Hearing;
use super::state::{Awaiting, Errand, State};
use super::ui::{Focus, Hud};
use super::{look, overlay, ui, view};
use crate::keep::Store;
use crate::session::{Language, Thing, Venue};

/// The room that a line laid over the table needs, in points.
const CAPTION: f32 = 40.0;

/// The game and the practice room. Feed [`step`](Self::step) input, have a renderer load any
/// [`new_scenery`](Self::new_scenery), and then give it the frame.
pub struct App {
    pub(super) context: egui::Context,
    pub(super) state: State,
    keyboard: Keyboard,
    scenery: Scenery,
    /// What `scenery` shows.
    dressed: Dress,
    is_scenery_new: bool,
    controls: Vec<(String, egui::Rect)>,
    /// Whether a window sees to the state's errands.
    pub(super) has_window: bool,
    /// How long the last frame took to make and draw, for the overlay.
    pub(super) frame_time: Duration,
    /// The cursor shape and the like, for a window to act on.
    pub(super) platform_output: egui::PlatformOutput,
    /// How soon another frame is wanted if no input comes; `Duration::MAX` for never.
    pub(super) next_frame: Duration,
}

struct Dress {
    venue: Arc<Venue>,
    game: Option<GameKind>,
    selected_prop: Option<usize>,
}

impl Default for App {
    /// A new game of four-ball, in English, which keeps no files and racks the same way each time.
    fn default() -> Self {
        Self::of(State::new(Store::nowhere(), Language::English, 0))
    }
}

impl App {
    /// As [`default`](Self::default), but keeps the player's files in `folder` and resumes from them.
    pub fn in_folder(folder: &Path) -> Self {
        Self::of(State::new(Store::at(folder), Language::English, 0))
    }

    pub(super) fn new(store: Store, system_language: Language) -> Self {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
        Self::of(State::new(store, system_language, seed))
    }

    fn of(state: State) -> Self {
        let context = egui::Context::default();
        ui::theme::install(&context);
        let dressed = Dress::of(&state);
        Self {
            context,
            state,
            keyboard: Keyboard::default(),
            scenery: dressed.scenery(),
            dressed,
            is_scenery_new: true,
            controls: Vec::new(),
            has_window: false,
            frame_time: Duration::ZERO,
            platform_output: egui::PlatformOutput::default(),
            next_frame: Duration::ZERO,
        }
    }

    /// Opens a scene, a saved position, a replay or a table file, as if it were dropped on the
    /// window. What is wrong with it is shown to the player.
    pub fn open(&mut self, file: &Path) {
        self.state.apply(FileCommand::Open(file.to_owned()).into());
    }

    /// The table that the last frame is to be drawn on, if it has changed since this was asked.
    pub fn new_scenery(&mut self) -> Option<&Scenery> {
        std::mem::take(&mut self.is_scenery_new).then_some(&self.scenery)
    }

    /// Lets `elapsed` pass, acts on the input, and returns what to show.
    pub fn step(&mut self, mut input: egui::RawInput, elapsed: Duration) -> Frame {
        let mut seconds = elapsed.as_secs_f64();
        self.state.advance(seconds);
        input.dropped_files.iter().for_each(|file| self.open(file.path()));
        let mut focus =
            self.keyboard.read(&mut input.events, &self.context, &mut self.state, seconds);

        let context = self.context.clone();
        let mut frame = Frame::new([1, 1], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0));
        // egui may lay a frame out twice, and time must pass only once.
        let mut output = context.run_ui(input, |ui| {
            frame = self.lay_out(ui, focus.take(), std::mem::take(&mut seconds));
        });
        frame.interface = Interface::take(&context, &mut output);
        if !context.input(|input| input.pointer.any_down()) {
            self.state.save_moves();
        }
        if !self.has_window {
            self.run_errands_alone(&mut output.platform_output);
        }

        let moving =
            self.state.is_running() || self.keyboard.is_busy() || !self.state.rig.is_settled();
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        self.next_frame =
            if moving { Duration::ZERO } else { delays.min().unwrap_or(Duration::MAX) };
        self.platform_output = output.platform_output;
        frame
    }

    /// Whether the last frame stays true until there is more input, or a search has its answer.
    pub fn is_idle(&self) -> bool {
        self.next_frame == Duration::MAX
    }

    pub(super) fn hearing(&self) -> Option<Hearing> {
        let (state, playback) = (&self.state, self.state.playback.as_ref()?);
        Some(Hearing {
            track: Arc::clone(&playback.sound),
            time: playback.time,
            rate: if state.dialog.is_some() { 0.0 } else { state.clock.rate() },
            camera: state.rig.camera()?,
            volume: if state.settings.muted { 0.0 } else { state.settings.volume },
        })
    }

    /// Shows the panels, obeys them and the mouse, and points the camera at the space left.
    fn lay_out(&mut self, ui: &mut egui::Ui, focus: Option<Focus>, seconds: f64) -> Frame {
        let (screen, scale) = (ui.ctx().content_rect(), ui.ctx().pixels_per_point());
        let pixels = |points: egui::Vec2| (Vec2::new(points.x, points.y) * scale).round();
        self.state.refresh();
        let mut hud = Hud::new(&self.state, focus);
        hud.panels(ui);
        if self.state.overlay {
            overlay::panel(&mut hud, ui, self.frame_time);
        }
        let area = ui.available_rect_before_wrap();
        let viewport = Viewport::new(pixels(area.min.to_vec2()), pixels(area.size()));
        hud.commands.extend(input::pointer(ui, area, viewport, &self.state, seconds));
        hud.dialog(ui.ctx());
        self.controls = hud.controls;
        self.obey(hud.commands, ui.ctx());
        self.state.refresh();
        self.dress_table();

        let camera = self.state.rig.follow(&self.subject(viewport), seconds as f32);
        let size = pixels(screen.size()).to_array().map(|side| (side as u32).max(1));
        let mut frame = Frame::new(size, camera);
        (frame.viewport, frame.quality) = (viewport, self.state.settings.quality);
        view::compose(&mut frame, &self.state, scale);
        if self.state.overlay {
            overlay::marks(&mut frame, &ui.painter().with_clip_rect(area), &self.state);
        }
        let mut hud = Hud::new(&self.state, None);
        hud.over_table(ui, area, &self.scenery, &frame);
        self.controls.append(&mut hud.controls);
        self.obey(hud.commands, ui.ctx());
        frame
    }

    fn obey(&mut self, commands: Vec<Command>, context: &egui::Context) {
        for command in commands {
            self.state.apply(command);
            // What has been drawn was drawn before this took effect.
            context.request_repaint();
        }
    }

    fn dress_table(&mut self) {
        let (wanted, old) = (Dress::of(&self.state), &self.dressed);
        let is_same_table =
            Arc::ptr_eq(&wanted.venue, &old.venue) || wanted.venue.table() == old.venue.table();
        if !is_same_table || (wanted.game, wanted.selected_prop) != (old.game, old.selected_prop) {
            (self.scenery, self.is_scenery_new) = (wanted.scenery(), true);
        }
        self.dressed = wanted;
    }

    fn subject(&self, viewport: Viewport) -> Subject {
        let (state, balls) = (&self.state, self.state.position().balls());
        let is_watching = matches!(state.awaiting(), Awaiting::Computer | Awaiting::Viewer)
            || state.playback.as_ref().is_some_and(|it| !state.is_a_persons(&it.played));
        let stroke = state.stroke().filter(|_| !is_watching);
        Subject {
            corners: self.scenery.table.corners(),
            stroke: stroke.map(|stroke| (stroke, balls[stroke.ball()].state.position.as_vec3())),
            struck: state.playback.as_ref().is_some_and(|playback| playback.time > 0.1),
            dragging: state.carried.as_ref().is_some_and(|carried| carried.grip.is_some()),
            viewport,
            margin: CAPTION * self.context.pixels_per_point(),
        }
    }

    /// With nobody to ask, an export goes to the player's folder.
    fn run_errands_alone(&mut self, output: &mut egui::PlatformOutput) {
        for errand in std::mem::take(&mut self.state.errands) {
            match errand {
                Errand::Copy(text) => output.commands.push(egui::OutputCommand::CopyText(text)),
                Errand::Save(parcel) => self.state.deliver(&parcel, None),
                Errand::Browse => self.state.lacks_file_dialog(),
                Errand::Paste => {}
            }
        }
    }
}

impl Dress {
    fn of(state: &State) -> Self {
        let selected_prop = match state.selected {
            Some(Thing::Prop(prop)) => Some(prop),
            Some(Thing::Ball(_)) | None => None,
        };
        let position = state.position();
        Self { venue: Arc::clone(position.venue()), game: position.game_kind(), selected_prop }
    }

    fn scenery(&self) -> Scenery {
        let mut scenery = look::scenery(self.venue.table(), self.game);
        if let Some(prop) = self.selected_prop.and_then(|prop| scenery.props.get_mut(prop)) {
            prop.colour = look::SELECTED;
        }
        scenery
    }
}

/// What tests need to see. None of it is a stable interface.
#[doc(hidden)]
impl App {
    /// The balls and score as of the last shot shown to its end.
    pub fn position(&self) -> &GameState {
        self.state.position().state()
    }

    /// The same with its rules, if any apply.
    pub fn game(&self) -> Option<&Game> {
        self.state.position().game()
    }

    /// The engine in use.
    pub fn engine(&self) -> &Engine {
        &self.state.position().venue().engine
    }

    /// The stroke being prepared or played.
    pub fn stroke(&self) -> Option<Stroke> {
        self.state.stroke()
    }

    /// The shot being shown and the time reached in it, in seconds.
    pub fn shot(&self) -> Option<(&Shot, f64)> {
        self.state.playback.as_ref().map(|playback| (&playback.played.shot, playback.time))
    }

    /// The status line.
    pub fn status(&self) -> String {
        self.state.words.status(&self.state)
    }

    /// The message under it.
    pub fn notice(&self) -> Option<&str> {
        self.state.notice.as_ref().map(|notice| &*notice.text)
    }

    /// The part in sight of each control in the last frame, under the id of its words.
    pub fn controls(&self) -> &[(String, egui::Rect)] {
        &self.controls
    }

    /// What the last frame asked of the window, the clipboard included.
    pub fn platform_output(&self) -> &egui::PlatformOutput {
        &self.platform_output
    }

    /// Blocks until the computer, the hints and the fan have their answers.
    pub fn wait_for_answers(&mut self) {
        self.state.wait_for_answers();
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.state.save_changes();
        }
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("App").field("position", self.position()).finish_non_exhaustive()
    }
}
