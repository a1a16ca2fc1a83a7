//! A scene's work on a thread of its own, which must not outlive the scene.

use super::Reporter;
use crate::platform::Thread;

/// Dropping it abandons the work.
pub struct Task<T> {
    thread: Option<Thread<T>>,
    reporter: Reporter,
}

impl<T: Send + 'static> Task<T> {
    /// `work` should end soon after [`Reporter::is_abandoned`]; nobody sees what it then returns. `None` if the system
    /// gives no more threads.
    pub fn start(name: &str, work: impl FnOnce(&Reporter) -> T + Send + 'static) -> Option<Self> {
        let reporter = Reporter::default();
        let theirs = reporter.clone();
        let thread = Thread::spawn(name, move || work(&theirs)).ok()?;
        Some(Self { thread: Some(thread), reporter })
    }

    pub fn reporter(&self) -> &Reporter {
        &self.reporter
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(Thread::is_finished)
    }

    /// `None` if the work panicked.
    pub fn wait(mut self) -> Option<T> {
        self.thread.take()?.join()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if self.thread.is_some() {
            self.reporter.abandon();
        }
    }
}
