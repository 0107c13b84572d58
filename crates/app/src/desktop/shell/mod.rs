//! The window, the clock and the devices: all that [`App`] does without.

mod errands;
mod screen;
mod speaker;

use std::time::{Duration, Instant};

use cueframe_render::RenderError;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::errands::Errands;
pub(super) use self::errands::announce;
use self::screen::Screen;
use self::speaker::Speaker;
use super::{App, DesktopError};

/// A stall counts as no longer than this, so that a shot is not missed while the window is away.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// The wait before trying again with a window that could not take a frame.
const RETRY: Duration = Duration::from_millis(100);

/// With no display, `start` is never called, and so the player's files are not touched.
pub(super) fn run(start: impl FnOnce() -> App) -> Result<(), DesktopError> {
    // winit panics, instead of returning an error, when it cannot load libxkbcommon.
    let event_loop = std::panic::catch_unwind(EventLoop::new)
        .map_err(|_| DesktopError::NoDisplay("a system library is missing".to_owned()))?
        .map_err(no_display)?;
    let mut app = start();
    let proxy = std::sync::Mutex::new(event_loop.create_proxy());
    // An error only says that the window has been closed.
    app.state.waker.connect(move || _ = proxy.lock().map(|proxy| proxy.send_event(())));
    app.has_window = true;
    let mut shell = Shell {
        app,
        screen: None,
        speaker: Speaker::default(),
        errands: Errands::default(),
        last_moving_frame: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell).map_err(no_display)?;
    shell.outcome
}

struct Shell {
    app: App,
    screen: Option<Screen>,
    speaker: Speaker,
    errands: Errands,
    /// When the last frame began, if it asked for another at once. Idle time does not pass.
    last_moving_frame: Option<Instant>,
    outcome: Result<(), DesktopError>,
}

impl Shell {
    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), DesktopError> {
        let began = Instant::now();
        let elapsed = self.last_moving_frame.take().map_or(Duration::ZERO, |last| began - last);
        let Some(screen) = self.screen.as_mut().filter(|screen| screen.is_visible()) else {
            self.speaker.play(None);
            return Ok(());
        };
        let frame = screen.step(&mut self.app, elapsed.min(LONGEST_STEP));
        if self.app.state.wants_to_quit {
            event_loop.exit();
        }
        self.speaker.play(self.app.hearing());
        let has_news = self.errands.run(&mut self.app.state, &mut screen.input);
        let wait = match screen.draw(&mut self.app, &frame) {
            Ok(()) if has_news => Duration::ZERO,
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

    fn ask_for_frame(&self) {
        self.screen.iter().for_each(|screen| screen.window.request_redraw());
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: DesktopError) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, &self.app) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.ask_for_frame();
        }
    }

    /// Another thread has its answer.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.ask_for_frame();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if event == WindowEvent::RedrawRequested {
            if let Err(error) = self.redraw(event_loop) {
                self.fail(event_loop, error);
            }
        } else if let Some(screen) = &mut self.screen {
            screen.hear(&event);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS the process may end without returning from the event loop.
        self.app.state.save_changes();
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
