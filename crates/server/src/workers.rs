//! Runs slow work off the threads that serve the sockets, a bounded amount at a time.

use cueframe_formats::online::{ErrorCode, Refusal};
use tokio::sync::Semaphore;

/// A number of threads, which take work in the order in which it comes.
pub(crate) struct Workers(Semaphore);

impl Workers {
    pub(crate) fn new(count: usize) -> Self {
        Self(Semaphore::new(count))
    }

    /// A panic in `work` refuses this one request.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let _turn = self.0.acquire().await;
        tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| {
            tracing::error!(%error, "a worker failed");
            Err(Refusal::new(ErrorCode::Busy, "the server could not do that"))
        })
    }
}
