//! Spreads the compiling of a frame's shaders over several tries of that frame.

use web_time::{Duration, Instant};

use super::gpu::Gpu;

#[derive(Clone, Copy, Default)]
pub(super) enum CompileBudget {
    #[default]
    Unlimited,
    /// The time runs from the first new shader, so that every try gets at least that one further.
    Unused(Duration),
    Until(Instant),
    Spent,
}

impl CompileBudget {
    /// Whether a draw may go ahead.
    pub fn allows(&mut self, needs_compiling: impl Fn() -> bool) -> bool {
        *self = match *self {
            Self::Unused(time) if needs_compiling() => Self::Until(Instant::now() + time),
            Self::Until(end) if needs_compiling() && Instant::now() >= end => Self::Spent,
            unchanged => unchanged,
        };
        !matches!(self, Self::Spent)
    }
}

impl Gpu {
    /// Runs `draw`, and returns whether all of it was drawn. Nothing is, from the first new shader after `time` on.
    pub fn with_compile_budget(&self, time: Duration, draw: impl FnOnce()) -> bool {
        /// The show goes on after a scene has panicked.
        struct Lift<'a>(&'a Gpu);
        impl Drop for Lift<'_> {
            fn drop(&mut self) {
                self.0.programs.borrow_mut().budget = CompileBudget::Unlimited;
            }
        }
        self.programs.borrow_mut().budget = CompileBudget::Unused(time);
        let _lift = Lift(self);
        draw();
        !self.has_skipped_draws()
    }

    /// Whether this frame has been cut short. What it drew must then not be kept for later frames.
    pub fn has_skipped_draws(&self) -> bool {
        matches!(self.programs.borrow().budget, CompileBudget::Spent)
    }
}
