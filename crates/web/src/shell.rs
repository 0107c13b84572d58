//! For each frame, gathers the input, calls [`App::step`], hands out the effects and draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cueframe::game::{
    Answer, App, ConnectionId, Effect, EffectResult, Input, JobId, Launch, Mixer, NetworkEvent,
    NetworkRequest,
};
use cueframe_render::{RenderError, Scenery};
use wasm_bindgen::prelude::*;

use crate::canvas::Still;
use crate::host::{Host, cursor_name};
use crate::{Canvas, Events, Screen, Storage, fonts, log_error};

/// A stall counts as no longer than this, so that a shot is not missed while the page is away.
const LONGEST_STEP: Duration = Duration::from_millis(250);
/// The wait before trying again with a canvas that could not take a frame, in milliseconds.
const RETRY: f64 = 100.0;
const MILLISECONDS_IN_A_DAY: f64 = 86_400_000.0;

/// The game on a page.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Shell {
    app: App,
    host: Host,
    address: String,
    /// The latest scenery, and how many there have been.
    scenery: Option<Box<Scenery>>,
    scenery_count: u64,
    mixer: Mixer,
    results: Vec<EffectResult>,
    /// The jobs that are under way, each with the number by which the page knows it.
    jobs: Vec<(u32, JobId)>,
    job_count: u32,
    lacks_glyphs: Arc<AtomicBool>,
    /// When the last frame began, in milliseconds, if it asked for another at once.
    last_moving_frame: Option<f64>,
    /// How long the last frame took, in milliseconds, which the debug overlay shows.
    #[wasm_bindgen(js_name = lastFrameTime)]
    pub last_frame_time: f64,
}

#[wasm_bindgen]
impl Shell {
    /// Starts from what `storage` has loaded. `address` is the page's, without its fragment.
    #[wasm_bindgen(constructor)]
    pub fn new(
        host: Host,
        storage: &mut Storage,
        address: String,
        locale: String,
        is_touch: bool,
        has_link: bool,
    ) -> Self {
        let app = App::new(Launch {
            saved: std::mem::take(&mut storage.saved),
            locale,
            seed: (js_sys::Math::random() * f64::from(u32::MAX)) as u32,
            welcomes: !has_link,
            page: Some(address.clone()),
            has_link,
            is_touch,
            // Only the browsers of phones and tablets offer a camera for a file.
            has_camera: is_touch,
            ..Launch::default()
        });
        Self {
            lacks_glyphs: fonts::watch_for_missing_glyphs(app.context()),
            app,
            host,
            address,
            scenery: None,
            scenery_count: 0,
            mixer: Mixer::new(Self::sample_rate()),
            results: Vec::new(),
            jobs: Vec::new(),
            job_count: 0,
            last_moving_frame: None,
            last_frame_time: 0.0,
        }
    }

    /// Makes the frame for `now`, in milliseconds. Returns why the canvas failed, if it did.
    pub fn frame(
        &mut self,
        now: f64,
        screen: Screen,
        events: &mut Events,
        storage: &mut Storage,
        canvas: &mut Canvas,
    ) -> Option<String> {
        let zoom = self.app.zoom_for(screen.css_size());
        self.app.context().options_mut(|options| options.zoom_factor = zoom);
        let duration = |milliseconds: f64| Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0);
        let elapsed = self.last_moving_frame.take().map_or(0.0, |last| now - last);
        self.results.extend(storage.replies.drain(..).map(EffectResult::Stored));
        let (mut frame, effects) = self.app.step(Input {
            window: events.take(&screen, zoom, now / 1000.0),
            elapsed: duration(elapsed).min(LONGEST_STEP),
            last_frame_time: duration(self.last_frame_time),
            today: (js_sys::Date::now() / MILLISECONDS_IN_A_DAY) as u32,
            results: std::mem::take(&mut self.results),
            address: Some(self.address.clone()),
            random: self.host.secret_bytes(16).try_into().ok(),
        });
        effects.into_iter().for_each(|effect| self.carry_out(effect, now, zoom, storage));

        // The frame must be exactly the canvas's size, whatever its points were rounded to.
        frame.size = screen.pixels();
        let scenery = (self.scenery_count, self.scenery.as_deref()?);
        let error = canvas.draw(frame, scenery, self.app.context()).err()?;
        if error == RenderError::WindowBusy {
            self.host.request_frame(RETRY);
            return None;
        }
        Some(error.to_string())
    }

    /// Gives `storage` what is not yet stored, the stroke being prepared included.
    #[wasm_bindgen(js_name = saveEverything)]
    pub fn save_everything(&mut self, storage: &mut Storage) {
        self.app.last_saves().into_iter().for_each(|request| storage.store.send(request));
    }

    /// A worker has answered the job with this number.
    #[wasm_bindgen(js_name = jobDone)]
    pub fn job_done(&mut self, number: u32, answer: &[u8]) -> Result<(), JsError> {
        for (_, id) in self.jobs.extract_if(.., |(known, _)| *known == number) {
            self.results.push(EffectResult::JobDone(id, Answer::from_bytes(answer)?));
        }
        Ok(())
    }

    /// The clipboard holds this text.
    pub fn pasted(&mut self, text: String) {
        self.results.push(EffectResult::Pasted(text));
    }

    /// The page's address has a fragment.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, link: String) {
        self.results.push(EffectResult::LinkOpened(link));
    }

    /// A socket can now carry messages.
    #[wasm_bindgen(js_name = socketOpened)]
    pub fn socket_opened(&mut self, id: u32) {
        self.results.push(EffectResult::Network(NetworkEvent::Opened(ConnectionId(id))));
    }

    /// A message has come on a socket.
    #[wasm_bindgen(js_name = socketReceived)]
    pub fn socket_received(&mut self, id: u32, text: String) {
        self.results.push(EffectResult::Network(NetworkEvent::Received(ConnectionId(id), text)));
    }

    /// A socket has closed, or a post has got no answer.
    #[wasm_bindgen(js_name = connectionClosed)]
    pub fn connection_closed(&mut self, id: u32) {
        self.results.push(EffectResult::Network(NetworkEvent::Closed(ConnectionId(id))));
    }

    /// A post has been answered.
    #[wasm_bindgen(js_name = postAnswered)]
    pub fn post_answered(&mut self, id: u32, status: u16, body: String) {
        let event = NetworkEvent::Answered(ConnectionId(id), status, body);
        self.results.push(EffectResult::Network(event));
    }

    /// The page has come back into view, or has a network again.
    pub fn woke(&mut self) {
        self.results.push(EffectResult::Network(NetworkEvent::Woke));
    }

    /// The rate of [`samples`](Self::samples), in hertz.
    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate() -> u32 {
        48_000
    }

    /// The next `count` samples of the left channel, and then those of the right.
    pub fn samples(&mut self, count: usize) -> Vec<f32> {
        let mut pairs = vec![[0.0; 2]; count];
        self.mixer.fill(&mut pairs);
        (0..2).flat_map(|channel| pairs.iter().map(move |pair| pair[channel])).collect()
    }

    /// The language in use, such as `ko`.
    pub fn language(&self) -> String {
        self.app.language().to_owned()
    }

    /// Whether some text has needed the whole font.
    #[wasm_bindgen(js_name = lacksGlyphs)]
    pub fn lacks_glyphs(&self) -> bool {
        self.lacks_glyphs.load(Ordering::Relaxed)
    }

    /// Gives the game the whole font.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&self, bytes: Vec<u8>) {
        fonts::add_fallback(self.app.context(), bytes);
    }

    /// For tests: the id of each control in the last frame.
    pub fn controls(&self) -> Vec<String> {
        self.app.controls().iter().map(|(id, _)| id.clone()).collect()
    }

    /// For tests: a control's left, top, width and height, in CSS pixels.
    pub fn control(&self, id: &str) -> Option<Vec<f32>> {
        let (_, rect) = self.app.controls().iter().rfind(|(known, _)| known == id)?;
        let rect = *rect * self.app.context().zoom_factor();
        Some(vec![rect.left(), rect.top(), rect.width(), rect.height()])
    }

    fn carry_out(&mut self, effect: Effect, now: f64, zoom: f32, storage: &mut Storage) {
        let host = &self.host;
        match effect {
            Effect::LoadScenery(scenery) => {
                self.scenery = Some(scenery);
                self.scenery_count += 1;
            }
            Effect::UpdateWindow(output) => update_page(host, &output, zoom),
            Effect::RequestFrame(delay) => {
                self.last_moving_frame = delay.is_zero().then_some(now);
                host.request_frame(delay.as_secs_f64() * 1000.0);
            }
            Effect::PlaySound(sound) => {
                sound.iter().for_each(|_| host.play_sound());
                self.mixer.follow(sound);
            }
            Effect::StartJob(id, job) => match job.to_bytes() {
                Ok(bytes) => {
                    self.job_count += 1;
                    self.jobs.push((self.job_count, id));
                    host.start_job(self.job_count, bytes);
                }
                Err(error) => {
                    log_error(&format!(
                        "the page waits for a job that no worker can have: {error}"
                    ));
                    self.results.push(EffectResult::JobDone(id, job.run(&job.budget())));
                    host.request_frame(0.0);
                }
            },
            Effect::CancelJob(id) => {
                let cancelled = self.jobs.extract_if(.., |(_, known)| *known == id);
                cancelled.for_each(|(number, _)| host.cancel_job(number));
            }
            Effect::Store(request) => storage.store.send(request),
            Effect::Network(NetworkRequest::Open(id, url)) => host.open_socket(id.0, &url),
            Effect::Network(NetworkRequest::Send(id, text)) => host.send_on_socket(id.0, &text),
            Effect::Network(NetworkRequest::Close(id)) => host.close_socket(id.0),
            Effect::Network(NetworkRequest::Post { id, url, body }) => host.post(id.0, &url, &body),
            Effect::Announce(text) => host.announce(&text),
            Effect::Copy(text) => host.copy(&text),
            Effect::Paste => host.paste(),
            Effect::Share(link) => host.share(&link),
            Effect::ChooseFile => host.choose_file(),
            Effect::ChoosePhoto { by_camera } => host.choose_photo(by_camera),
            Effect::Export(file) => {
                host.download(&format!("{}.{}", file.name, file.extension), file.bytes);
            }
            Effect::ExportPicture { name, picture, kinds } => {
                host.download_picture(&format!("{name}.png"), Still::new(picture.compose(&kinds)));
            }
            // A page cannot close its own tab.
            Effect::Quit => {}
        }
    }
}

fn update_page(host: &Host, output: &egui::PlatformOutput, zoom: f32) {
    host.set_cursor(cursor_name(output.cursor_icon));
    match output.ime {
        Some(field) => {
            let caret = field.cursor_rect.left_top() * zoom;
            host.edit_text(caret.x, caret.y, field.should_interrupt_composition);
        }
        None => host.stop_editing_text(),
    }
    for command in &output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            host.copy(text);
        }
    }
}
