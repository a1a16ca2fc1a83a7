//! Work beside the frames, without threads: it waits in a queue, and the host runs some after each frame.
//!
//! Threads would need shared memory, and that needs headers which a static host does not send.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use anyhow::Result;
use web_time::{Duration, Instant};

pub const HAS_THREADS: bool = false;

thread_local!(static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default());

/// Runs the oldest job, and more until `budget` is spent. Returns whether there was one.
pub fn run_waiting_jobs(budget: Duration) -> bool {
    let (start, mut has_run) = (Instant::now(), false);
    while let Some(job) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        job();
        has_run = true;
        if start.elapsed() >= budget {
            break;
        }
    }
    has_run
}

struct Work<T> {
    to_do: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

/// One piece of work. Dropping it before its turn cancels it.
pub struct Thread<T>(Arc<Mutex<Work<T>>>);

impl<T: Send + 'static> Thread<T> {
    pub fn spawn(_name: &str, work: impl FnOnce() -> T + Send + 'static) -> Result<Self> {
        let thread = Self(Arc::new(Mutex::new(Work { to_do: Some(Box::new(work)), result: None })));
        let queued: Weak<_> = Arc::downgrade(&thread.0);
        BackgroundPool.spawn(move || queued.upgrade().into_iter().for_each(|work| Self(work).run()));
        Ok(thread)
    }

    pub fn is_finished(&self) -> bool {
        self.0.lock().is_ok_and(|work| work.to_do.is_none())
    }

    /// Does the work now, if it has not had its turn.
    pub fn join(self) -> Option<T> {
        self.run();
        self.0.lock().ok()?.result.take()
    }

    fn run(&self) {
        if let Ok(mut work) = self.0.lock()
            && let Some(to_do) = work.to_do.take()
        {
            work.result = Some(to_do());
        }
    }
}

pub struct BackgroundPool;

impl BackgroundPool {
    pub fn new(_name: &'static str) -> Result<Self> {
        Ok(Self)
    }

    pub fn threads(&self) -> usize {
        1
    }

    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(job)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Normal,
    Background,
}

impl Priority {
    pub fn run<T>(self, work: impl FnOnce() -> T) -> Result<T> {
        Ok(work())
    }
}
