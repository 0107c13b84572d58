//! The window and the clock: all that [`App`] does without.

mod speaker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use cueframe_render::{GpuRenderer, RenderError, Renderer};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::{App, DesktopError};

/// A stall counts as no longer than this, so that a shot is not missed while the window is away.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// The wait before trying again with a window that could not take a frame.
const RETRY: Duration = Duration::from_millis(100);

pub(super) fn run(app: App) -> Result<(), DesktopError> {
    // winit panics, instead of returning an error, when it cannot load libxkbcommon.
    let event_loop = std::panic::catch_unwind(EventLoop::new)
        .map_err(|_| DesktopError::NoDisplay("a system library is missing".to_owned()))?
        .map_err(no_display)?;
    let mut shell = Shell { app, screen: None, last_moving_frame: None, outcome: Ok(()) };
    event_loop.run_app(&mut shell).map_err(no_display)?;
    shell.outcome
}

struct Shell {
    app: App,
    screen: Option<Screen>,
    /// When the last frame began, if it asked for another at once. Idle time does not pass.
    last_moving_frame: Option<Instant>,
    outcome: Result<(), DesktopError>,
}

struct Screen {
    renderer: GpuRenderer,
    input: egui_winit::State,
    window: Arc<Window>,
    hidden: bool,
}

impl Shell {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Screen, DesktopError> {
        let attributes = Window::default_attributes()
            .with_title("Cueframe")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(900, 540));
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        let mut renderer =
            GpuRenderer::for_window(event_loop.owned_display_handle(), Arc::clone(&window))?;
        renderer.load(self.app.scenery())?;
        let (context, scale) = (self.app.context().clone(), window.scale_factor() as f32);
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            None,
        );
        window.request_redraw();
        Ok(Screen { renderer, input, window, hidden: false })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), DesktopError> {
        let began = Instant::now();
        let elapsed = self.last_moving_frame.take().map_or(Duration::ZERO, |last| began - last);
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let size = screen.window.inner_size();
        if screen.hidden || size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let mut frame =
            self.app.step(screen.input.take_egui_input(&screen.window), elapsed.min(LONGEST_STEP));
        // Exactly the window's size, whatever points were rounded to.
        frame.size = size.into();
        screen
            .input
            .handle_platform_output(&screen.window, std::mem::take(&mut self.app.platform_output));
        screen.window.pre_present_notify();
        let wait = match screen.renderer.draw(&frame) {
            Ok(()) => self.app.next_frame,
            Err(RenderError::WindowBusy) => RETRY,
            Err(error) => return Err(error.into()),
        };
        self.app.frame_time = began.elapsed();
        tracing::trace!(time = ?self.app.frame_time, "drew a frame");
        if wait.is_zero() {
            self.last_moving_frame = Some(began);
            screen.window.request_redraw();
        }
        let wake = began.checked_add(wait).filter(|_| !wait.is_zero());
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(())
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: DesktopError) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match self.open(event_loop) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            event_loop.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if event == WindowEvent::RedrawRequested {
            if let Err(error) = self.redraw(event_loop) {
                self.fail(event_loop, error);
            }
        } else if let Some(screen) = &mut self.screen {
            if let WindowEvent::Occluded(hidden) = event {
                screen.hidden = hidden;
            }
            if screen.input.on_window_event(&screen.window, &event).repaint {
                screen.window.request_redraw();
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}

fn no_display(error: impl ToString) -> DesktopError {
    // winit starts its messages with a place in its own source, which is no use to a player.
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    DesktopError::NoDisplay(cause.map_or(&*message, |(_, cause)| cause).to_owned())
}
