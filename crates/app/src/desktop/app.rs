//! The whole game as a function from input to frames, with no window.

use std::time::Duration;

use cueframe_game_logic::{Game, RackError};
use cueframe_physics::{Engine, Shot, Stroke};
use cueframe_render::{Camera, Frame, Interface, Scenery, Viewport};
use glam::{Vec2, Vec3};

use super::command::Vantage;
use super::input::{self, Keyboard};
use super::rig::Subject;
use super::setup::CLUB;
use super::state::{Phase, State};
use super::{Setup, overlay, scenery, text, ui, view};

/// Four-ball for two people at one screen. Feed [`step`](Self::step) input, and give the frames
/// that it returns to a renderer that has loaded [`scenery`](Self::scenery).
pub struct App {
    context: egui::Context,
    keyboard: Keyboard,
    state: State,
    scenery: Scenery,
    /// How long the last frame took to make and draw, for the overlay.
    pub(super) frame_time: Duration,
    /// The cursor shape and the like, for a window to act on.
    pub(super) platform_output: egui::PlatformOutput,
    /// How soon another frame is wanted if no input comes; `Duration::MAX` for never.
    pub(super) next_frame: Duration,
}

impl Default for App {
    /// A new game on the club table.
    fn default() -> Self {
        Self::on(Setup::of(CLUB)).expect("four balls fit on the club table")
    }
}

impl App {
    pub(super) fn on(setup: Setup) -> Result<Self, RackError> {
        let context = egui::Context::default();
        ui::theme::install(&context);
        Ok(Self {
            context,
            keyboard: Keyboard::default(),
            scenery: scenery::scenery(&setup.table),
            state: State::new(setup)?,
            frame_time: Duration::ZERO,
            platform_output: egui::PlatformOutput::default(),
            next_frame: Duration::ZERO,
        })
    }

    /// The table that the frames are to be drawn on.
    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// Lets `elapsed` pass, acts on the input, and returns what to show.
    pub fn step(&mut self, mut input: egui::RawInput, elapsed: Duration) -> Frame {
        let mut seconds = elapsed.as_secs_f64();
        self.state.advance(seconds);
        let keys = self.keyboard.read(&mut input.events, self.context.text_edit_focused(), seconds);
        keys.commands.into_iter().for_each(|command| self.state.apply(command));

        let context = self.context.clone();
        let mut frame = Frame::new([1, 1], Camera::new(Vec3::ZERO, 0.0, 0.0, 1.0));
        // egui may lay a frame out twice, and time must pass only once.
        let mut output = context.run_ui(input, |ui| {
            frame = self.lay_out(ui, keys.start_typing, std::mem::take(&mut seconds));
        });

        frame.interface = Interface::take(&context, &mut output);

        let moving =
            self.state.is_running() || self.keyboard.is_busy() || !self.state.rig.is_settled();
        let delays = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        self.next_frame =
            if moving { Duration::ZERO } else { delays.min().unwrap_or(Duration::MAX) };
        self.platform_output = output.platform_output;
        frame
    }

    /// Whether the last frame stays true until there is more input.
    pub fn is_idle(&self) -> bool {
        self.next_frame == Duration::MAX
    }

    pub(super) fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Shows the panels, obeys them and the mouse, and points the camera at the space left.
    fn lay_out(&mut self, ui: &mut egui::Ui, start_typing: bool, seconds: f64) -> Frame {
        let (screen, scale) = (ui.ctx().content_rect(), ui.ctx().pixels_per_point());
        let mut commands = Vec::new();
        ui::panels(ui, &self.state, start_typing, &mut commands);
        if self.state.overlay {
            overlay::panel(ui, &self.state, self.frame_time, &mut commands);
        }
        let area = ui.available_rect_before_wrap();
        let pixels = |points: egui::Vec2| (Vec2::new(points.x, points.y) * scale).round();
        let viewport = Viewport::new(pixels(area.min.to_vec2()), pixels(area.size()));
        input::pointer(ui, area, viewport, &self.state, &mut commands);
        ui::dialog(ui.ctx(), &self.state, &mut commands);
        if !commands.is_empty() {
            // The panels were drawn before these took effect.
            ui.ctx().request_repaint();
        }
        commands.into_iter().for_each(|command| self.state.apply(command));

        let balls = &self.state.game.state().balls;
        let subject = Subject {
            corners: self.scenery.table.corners(),
            stroke: self
                .state
                .stroke()
                .map(|stroke| (stroke, balls[stroke.ball()].state.position.as_vec3())),
            struck: matches!(&self.state.phase, Phase::Playing(playback) if playback.time > 0.1),
            viewport,
        };
        let camera = self.state.rig.follow(&subject, seconds as f32);
        let mut frame =
            Frame::new(pixels(screen.size()).to_array().map(|side| (side as u32).max(1)), camera);
        frame.viewport = viewport;
        view::compose(&mut frame, &self.state, scale);
        if self.state.rig.vantage == Vantage::BehindCue
            && let Some(command) = ui::plan(ui, area, &self.scenery, &frame)
        {
            self.state.apply(command);
            ui.ctx().request_repaint();
        }
        let painter = ui.painter().with_clip_rect(area);
        if self.state.overlay {
            overlay::marks(&mut frame, &painter, &self.state);
        }
        ui::captions(&painter, area, &self.state);
        frame
    }
}

/// What tests need to see. None of it is a stable interface.
#[doc(hidden)]
impl App {
    /// The game as of the last shot shown to its end.
    pub fn game(&self) -> &Game {
        &self.state.game
    }

    /// The engine in use.
    pub fn engine(&self) -> &Engine {
        &self.state.engine
    }

    /// The stroke being prepared or played.
    pub fn stroke(&self) -> Option<Stroke> {
        self.state.stroke()
    }

    /// The shot being shown and the time reached in it, in seconds.
    pub fn shot(&self) -> Option<(&Shot, f64)> {
        let Phase::Playing(playback) = &self.state.phase else { return None };
        Some((&playback.shot, playback.time))
    }

    /// The status line.
    pub fn status(&self) -> String {
        text::status(&self.state)
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("App").field("game", &self.state.game).finish_non_exhaustive()
    }
}
