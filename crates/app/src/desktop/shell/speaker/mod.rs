//! Takes the mixer's samples to a sound device, or nowhere if there is none.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(target_os = "windows", target_os = "macos"))]
mod native;
#[cfg(target_os = "linux")]
mod pulse;

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, Thread};

use crate::desktop::sound::{Hearing, Mixer};

/// Why a device could not be used. It is only ever logged.
type Failure = Box<dyn std::error::Error>;
/// Plays a feed until its speaker is gone.
type Device = fn(&Feed) -> Result<(), Failure>;

/// In the order in which they are tried.
const DEVICES: &[(&str, Device)] = &[
    #[cfg(target_os = "linux")]
    ("PulseAudio", pulse::play),
    #[cfg(target_os = "linux")]
    ("ALSA", alsa::play),
    #[cfg(any(target_os = "windows", target_os = "macos"))]
    ("the system's output", native::play),
];

/// Plays shots. It opens a device for the first one that is audible, on a thread of its own, so
/// the game never waits for it.
#[derive(Debug, Default)]
pub(super) struct Speaker {
    news: Arc<Mutex<News>>,
    thread: Option<Thread>,
}

/// What the game said last, unless the mixer has already been told.
#[derive(Debug, Default)]
struct News {
    hearing: Option<Hearing>,
    fresh: bool,
}

impl Speaker {
    /// Says what is being heard now; call it for every frame.
    pub(super) fn play(&mut self, hearing: Option<Hearing>) {
        let audible = hearing.as_ref().is_some_and(|hearing| hearing.volume > 0.0);
        *self.news.lock().unwrap_or_else(PoisonError::into_inner) = News { hearing, fresh: true };
        if audible && self.thread.is_none() {
            let feed = Feed(Arc::downgrade(&self.news));
            let started = thread::Builder::new().name("sound".to_owned()).spawn(move || {
                for (name, device) in DEVICES {
                    let Err(error) = device(&feed) else { return };
                    tracing::debug!(%error, "no sound through {name}");
                }
            });
            self.thread = started.ok().map(|handle| handle.thread().clone());
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.news = Arc::default();
        self.thread.iter().for_each(Thread::unpark);
    }
}

/// A device's end of a [`Speaker`].
#[derive(Clone)]
struct Feed(Weak<Mutex<News>>);

impl Feed {
    fn is_open(&self) -> bool {
        self.0.strong_count() > 0
    }

    /// A function that writes the next samples, left and right, each time it is called.
    fn samples(&self, per_second: u32) -> impl FnMut(&mut [[f32; 2]]) + Send + 'static {
        let (feed, mut mixer) = (self.clone(), Mixer::new(per_second));
        move |out| {
            if let Some(news) = feed.0.upgrade() {
                let mut news = news.lock().unwrap_or_else(PoisonError::into_inner);
                if std::mem::take(&mut news.fresh) {
                    mixer.hear(news.hearing.take());
                }
            }
            mixer.fill(out);
        }
    }
}
