//! Work on another thread, so that the window never waits for a search.

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use cueframe_game_logic::Budget;

/// Asks for a frame from any thread. It does nothing until a window has connected it.
#[derive(Clone, Default)]
pub(super) struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub(super) fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn wake(&self) {
        self.0.get().into_iter().for_each(|wake| wake());
    }
}

/// An answer that may not have come yet. Dropping it cancels the work.
pub(super) struct Task<T> {
    answer: Arc<OnceLock<T>>,
    budget: Budget,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> Task<T> {
    pub(super) fn start(
        waker: &Waker,
        budget: Budget,
        work: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Self {
        let answer = Arc::new(OnceLock::new());
        let (slot, waker, shared) = (Arc::clone(&answer), waker.clone(), budget.clone());
        let job = Arc::new(move || {
            slot.get_or_init(|| work(&shared));
            if !shared.is_cancelled() {
                waker.wake();
            }
        });
        let spawned = Arc::clone(&job);
        // A system with no thread to spare still gets its answer.
        let thread = thread::Builder::new().spawn(move || spawned()).inspect_err(|_| job()).ok();
        Self { answer, budget, thread }
    }

    pub(super) fn answer(&self) -> Option<&T> {
        self.answer.get()
    }

    pub(super) fn wait(&mut self) {
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            std::panic::resume_unwind(panic);
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
