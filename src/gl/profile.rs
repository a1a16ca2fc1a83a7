//! Draws, triangles and time, by the name of the pass.

use glow::HasContext;
use web_time::Instant;

use super::gpu::Gpu;

/// The sum over all of a frame's passes of one name.
#[derive(Clone, Debug, Default)]
pub struct PassStats {
    pub name: String,
    pub target: String,
    pub size: [u32; 2],
    pub draw_calls: u64,
    pub triangles: u64,
    /// Zero unless passes are being timed.
    pub ms: f64,
}

#[derive(Default)]
pub(super) struct Profile {
    pub passes: Vec<PassStats>,
    timed: bool,
    pub unchecked: bool,
}

impl Gpu {
    /// Times each pass by waiting for it. That slows a frame, but timer queries are wrong on software drivers.
    pub fn time_passes(&self, on: bool) {
        self.profile.borrow_mut().timed = on;
    }

    /// Asking for errors after every pass names the culprit, but stalls a threaded driver.
    pub fn check_every_pass(&self, on: bool) {
        self.profile.borrow_mut().unchecked = !on;
    }

    /// The current frame's passes, in the order in which they first ran.
    pub fn passes(&self) -> Vec<PassStats> {
        self.profile.borrow().passes.clone()
    }

    /// Books `work`, which returns its draws and triangles, under `name`.
    pub(super) fn record(&self, name: &str, target: &str, size: [u32; 2], work: impl FnOnce() -> (u64, u64)) {
        let Profile { timed, unchecked, .. } = *self.profile.borrow();
        let start = timed.then(|| {
            self.finish();
            Instant::now()
        });
        let grouped = self.gl().supports_debug();
        if grouped {
            unsafe { self.gl().push_debug_group(glow::DEBUG_SOURCE_APPLICATION, 0, name) };
        }
        let (draw_calls, triangles) = work();
        if grouped {
            unsafe { self.gl().pop_debug_group() };
        }
        if !unchecked {
            self.collect_errors(&format!("in or before pass \"{name}\""));
        }
        let passes = &mut self.profile.borrow_mut().passes;
        let index = passes.iter().position(|pass| pass.name == name).unwrap_or_else(|| {
            passes.push(PassStats { name: name.to_owned(), target: target.to_owned(), size, ..Default::default() });
            passes.len() - 1
        });
        passes[index].draw_calls += draw_calls;
        passes[index].triangles += triangles;
        if let Some(start) = start {
            self.finish();
            passes[index].ms += start.elapsed().as_secs_f64() * 1e3;
        }
    }
}
