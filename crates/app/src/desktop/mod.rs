//! The desktop shell: the window, the clock, the threads and the devices that [`App`] does without.
//!
//! For each frame it gathers the input, calls [`App::step`], carries out the effects and draws.

mod canvas;
#[cfg(windows)]
mod console;
mod dialogs;
mod error;
mod files;
mod network;
mod picture;
mod screen;
mod speaker;
mod workers;

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use cueframe_formats::online::RoomLink;
use cueframe_formats::session::Opened;
use cueframe_formats::session::link::Link;
use cueframe_game_logic::TableSpec;
use cueframe_render::RenderError;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub(crate) use self::error::DesktopError;
pub use self::files::Disk;
use self::files::StoreThread;
pub use self::network::Network;
pub(crate) use self::picture::draw_png;
use self::screen::Screen;
use self::speaker::Speaker;
use self::workers::{ResultSender, Workers};
use crate::game::{App, Effect, EffectResult, Input, Launch, NetworkEvent, Words, language_of};
use crate::storage::{ExportFile, Store};

/// A stall counts as no longer than this, so that a shot is not missed while the window is away.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// The wait before trying again with a window that could not take a frame.
const RETRY: Duration = Duration::from_millis(100);

/// Plays in a window until it is closed: with `file` open, or on `table`, or else from where the
/// player left off.
pub(crate) fn run(file: Option<&Path>, table: Option<TableSpec>) -> Result<(), DesktopError> {
    #[cfg(windows)]
    console::close_if_unshared();
    let locale = sys_locale::get_locale().unwrap_or_default();
    run_window(file, table, &locale)
        .inspect_err(|error| dialogs::show_error(error, &Words::new(language_of(&locale))))
}

fn run_window(
    file: Option<&Path>,
    table: Option<TableSpec>,
    locale: &str,
) -> Result<(), DesktopError> {
    let mut store = Store::new(Disk, files::player_folders());
    let room_link = file.and_then(Path::to_str).filter(|text| RoomLink::is_meant_by(text));
    room_link.map(RoomLink::read).transpose().map_err(|error| DesktopError::Link(error.into()))?;
    let file = file.filter(|_| room_link.is_none());
    let photo = file.map(|named| store.open_picture(named)).transpose()?.flatten();
    let file = file.filter(|_| photo.is_none()).map(|named| open(&store, named)).transpose()?;
    // winit panics, instead of returning an error, when it cannot load libxkbcommon.
    let event_loop = std::panic::catch_unwind(EventLoop::new)
        .map_err(|_| DesktopError::MissingLibrary)?
        .map_err(DesktopError::no_display)?;
    // Loading comes after the display is found, so that the player's files are otherwise untouched.
    let saved = store.load();
    let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    let workers = Workers::new(event_loop.create_proxy());
    let store =
        StoreThread::start(store, workers.sender.clone()).map_err(DesktopError::NoThread)?;
    if let Some(link) = room_link {
        workers.sender.send(EffectResult::LinkOpened(link.to_owned()));
    }
    let sender = workers.sender.clone();
    let network = Network::new(move |event| sender.send(EffectResult::Network(event)));
    let mut shell = Shell {
        app: App::new(Launch {
            saved,
            locale: locale.to_owned(),
            seed,
            file,
            photo,
            table,
            welcomes: room_link.is_none(),
            is_touch: false,
            page: None,
            has_link: room_link.is_some(),
            has_camera: false,
        }),
        address: page_address(),
        screen: None,
        speaker: Speaker::default(),
        workers,
        network,
        store: Some(store),
        last_moving_frame: None,
        last_frame_time: Duration::ZERO,
        was_hidden: false,
        outcome: Ok(()),
    };
    let outcome = event_loop.run_app(&mut shell).map_err(DesktopError::no_display);
    shell.save_everything();
    shell.outcome.and(outcome)
}

/// Opens what the command line names, which is a file or a link.
fn open(store: &Store, named: &Path) -> Result<Opened, DesktopError> {
    Ok(match named.to_str().filter(|text| Link::is_meant_by(text)) {
        Some(text) => Opened::Link(Box::new(Link::read(text).map_err(DesktopError::Link)?)),
        None => store.open(named)?,
    })
}

/// The page that shared links lead to. The variable is read when the game runs, or else was read
/// when it was built.
fn page_address() -> Option<String> {
    let address =
        std::env::var("CUEFRAME_PAGE").ok().or(option_env!("CUEFRAME_PAGE").map(Into::into));
    address.filter(|address| !address.is_empty())
}

/// Whole days since 1 January 1970 in UTC, so that a day begins everywhere at once.
fn today() -> u32 {
    const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
    (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / SECONDS_IN_A_DAY) as u32
}

/// Bytes that nobody can guess, if the system has any to give.
fn secret_bytes() -> Option<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).ok().map(|()| bytes)
}

struct Shell {
    app: App,
    /// The page that shared links lead to.
    address: Option<String>,
    screen: Option<Screen>,
    speaker: Speaker,
    workers: Workers,
    network: Network,
    /// This is `None` once everything has been saved at quitting.
    store: Option<StoreThread>,
    /// When the last frame began, if it asked for another at once. Idle time does not pass.
    last_moving_frame: Option<Instant>,
    last_frame_time: Duration,
    /// Whether the window has been out of sight since the last frame, so that none was made.
    was_hidden: bool,
    outcome: Result<(), DesktopError>,
}

impl Shell {
    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), DesktopError> {
        let began = Instant::now();
        let elapsed = self.last_moving_frame.take().map_or(Duration::ZERO, |last| began - last);
        let Some(screen) = self.screen.as_mut().filter(|screen| screen.is_visible()) else {
            self.speaker.play(None);
            self.was_hidden = true;
            return Ok(());
        };
        if std::mem::take(&mut self.was_hidden) {
            self.workers.sender.send(EffectResult::Network(NetworkEvent::Woke));
        }
        let (frame, effects) = self.app.step(Input {
            window: screen.take_input(&self.app),
            elapsed: elapsed.min(LONGEST_STEP),
            last_frame_time: self.last_frame_time,
            today: today(),
            address: self.address.clone(),
            random: secret_bytes(),
            results: self.workers.take_results(),
        });

        let mut wait = Duration::MAX;
        for effect in effects {
            let workers = &mut self.workers;
            match effect {
                Effect::LoadScenery(scenery) => screen.canvas.set_scenery(scenery),
                Effect::UpdateWindow(output) => screen.update(*output),
                Effect::RequestFrame(delay) => wait = delay,
                Effect::PlaySound(sound) => self.speaker.play(sound),
                Effect::StartJob(id, job) => workers.start_job(id, *job),
                Effect::CancelJob(id) => workers.cancel_job(id),
                Effect::Store(request) => {
                    if let Some(store) = &self.store {
                        store.send(request);
                    }
                }
                Effect::Network(request) => self.network.carry_out(request),
                Effect::Copy(text) | Effect::Share(text) => screen.input.set_clipboard_text(text),
                Effect::Paste => {
                    let text = screen.input.clipboard_text().unwrap_or_default();
                    workers.sender.send(EffectResult::Pasted(text));
                }
                Effect::ChooseFile => workers.show_dialog(dialogs::to_open(&screen.window)),
                Effect::ChoosePhoto { .. } => {
                    workers.show_dialog(dialogs::to_open_photo(&screen.window))
                }
                Effect::Export(file) => {
                    workers.show_dialog(dialogs::to_export(&screen.window, file))
                }
                Effect::ExportPicture { name, picture, kinds } => {
                    match draw_png(&picture, &kinds) {
                        Ok(bytes) => {
                            let file = ExportFile { name, extension: "png", bytes };
                            workers.show_dialog(dialogs::to_export(&screen.window, file));
                        }
                        Err(error) => workers.sender.send(EffectResult::PictureFailed(error)),
                    }
                }
                Effect::Announce(text) => tracing::debug!(text, "announced"),
                Effect::Quit => event_loop.exit(),
            }
        }
        match screen.draw(frame) {
            Err(RenderError::WindowBusy) => wait = RETRY,
            drawn => drawn?,
        }

        self.last_frame_time = began.elapsed();
        tracing::trace!(time = ?self.last_frame_time, "drew a frame");
        if wait.is_zero() {
            self.last_moving_frame = Some(began);
            screen.window.request_redraw();
        }
        let wake = began.checked_add(wait).filter(|_| !wait.is_zero());
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(())
    }

    /// Saves what has changed, and waits until every save is on the disk.
    fn save_everything(&mut self) {
        if let Some(store) = self.store.take() {
            self.app.last_saves().into_iter().for_each(|request| store.send(request));
            if let Err(error) = store.finish() {
                // Lost work matters more to the player than whatever else ended the game.
                if let Err(earlier) =
                    std::mem::replace(&mut self.outcome, Err(DesktopError::Unsaved(error)))
                {
                    tracing::error!(%earlier, "the game had also failed");
                }
            }
        }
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

    /// Another thread has a result for the game.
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
            screen.on_event(&event);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // On macOS the process may end without returning from the event loop.
        self.save_everything();
        // The surface must go before the connection to the display does.
        self.screen = None;
    }
}
