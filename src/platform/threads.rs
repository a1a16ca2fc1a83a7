//! Work beside the frames. `web/threads.rs` is the same for a browser, which has no threads.

use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::process::Priority;

/// Whether work can go on while a frame is drawn.
pub const HAS_THREADS: bool = true;

/// One piece of work on a thread of its own. Dropping it lets the work run to its end unseen.
pub struct Thread<T>(JoinHandle<T>);

impl<T: Send + 'static> Thread<T> {
    pub fn spawn(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Result<Self> {
        Ok(Self(thread::Builder::new().name(name.to_owned()).spawn(work)?))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// `None` if the work panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Threads for many small jobs, which give way to the frames and leave one core to them.
pub struct BackgroundPool(rayon::ThreadPool);

impl BackgroundPool {
    pub fn new(name: &'static str) -> Result<Self> {
        const MAX_THREADS: usize = 4;
        let count = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, MAX_THREADS));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).thread_name(move |i| format!("{name}-{i}"));
        Ok(Self(pool.start_handler(|_| Priority::Background.apply()).build()?))
    }

    pub fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Jobs start in the order in which they were given.
    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.0.spawn_fifo(job);
    }
}
