//! Calls to the library, each on a thread of its own and within limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::refusal::{Code, Refusal};
use crate::Limits;

/// How long a request may wait for its turn.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Lets a number of requests through at a time, in the order in which they came.
#[derive(Clone)]
pub(super) struct Lane(Arc<Semaphore>);

impl Lane {
    pub(super) fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    /// Waits for a place, which is held until it is dropped.
    pub(super) async fn enter(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let place = timeout(LONGEST_WAIT, Arc::clone(&self.0).acquire_owned()).await;
        place
            .ok()
            .and_then(Result::ok)
            .ok_or_else(|| Refusal::new(Code::Busy, "the server is busy; try again in a moment"))
    }

    /// Runs `job` in its turn. The limits that it gets have a timeout of `time`, and are cancelled
    /// once that has passed or the client has gone.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        job: impl FnOnce(&Limits) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let place = self.enter().await?;
        let cancel = CancelOnDrop(Arc::default());
        let limits = Limits::default().with_timeout(time).with_cancel(Arc::clone(&cancel.0));
        let mut running = tokio::task::spawn_blocking(move || {
            let _place = place;
            job(&limits)
        });
        let ended = match timeout(time, &mut running).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(cancel);
                running.await
            }
        };
        ended.map_err(|_| Refusal::new(Code::Internal, "killer-batch failed on this request"))?
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn block_on<T>(future: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
            .unwrap()
            .block_on(future)
    }

    fn wait_for_cancel(limits: &Limits) {
        while !limits.is_cancelled() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_job_that_overruns_is_cancelled_and_still_answers() {
        let job = |limits: &Limits| {
            wait_for_cancel(limits);
            Ok("cut short")
        };
        assert_eq!(block_on(Lane::new(1).run(Duration::from_millis(5), job)).unwrap(), "cut short");
    }

    #[test]
    fn a_job_whose_client_has_gone_is_cancelled() {
        let (lane, (ended, ending)) = (Lane::new(1), mpsc::channel());
        let job = move |limits: &Limits| {
            wait_for_cancel(limits);
            ended.send(()).map_err(Refusal::unusable)
        };
        block_on(async {
            let request = lane.run(Duration::from_secs(3600), job);
            assert!(timeout(Duration::from_millis(20), request).await.is_err());
            assert_eq!(ending.recv_timeout(Duration::from_secs(60)), Ok(()));
        });
    }

    #[test]
    fn a_panic_costs_one_request_and_frees_its_place() {
        let (lane, time) = (Lane::new(1), Duration::from_secs(60));
        let failed = block_on(lane.run::<()>(time, |_| panic!("on purpose")));
        assert_eq!(failed.unwrap_err().code, Code::Internal);
        assert_eq!(block_on(lane.run(time, |_| Ok(7))).unwrap(), 7);
    }
}
