//! How long the GPU takes over a frame. Timer queries answer a few frames later, so nothing waits for the GPU.

use std::collections::VecDeque;
use std::rc::Rc;

use glow::HasContext;

use super::device::Owned;
use super::gpu::Gpu;

/// More frames than a driver queues.
const MAX_PENDING: usize = 6;

#[derive(Default)]
pub struct FrameTimer {
    /// The oldest first.
    pending: VecDeque<Owned<glow::Query>>,
    is_running: bool,
}

impl FrameTimer {
    /// Starts to time a frame, and returns the milliseconds of the latest one that the GPU has finished since the last
    /// call. It is always `None` in a browser, where few offer the queries, and on a software driver, where they are
    /// wrong.
    pub fn begin(&mut self, gpu: &Gpu) -> Option<f64> {
        if cfg!(target_arch = "wasm32") || gpu.is_software() { None } else { self.begin_query(gpu) }
    }

    /// Does nothing unless a frame is being timed.
    pub fn end(&mut self) {
        let running = self.pending.back().filter(|query| self.is_running && query.device.context.is_current());
        running.inspect(|query| unsafe { query.gl().end_query(glow::TIME_ELAPSED) });
        self.is_running = false;
    }

    fn begin_query(&mut self, gpu: &Gpu) -> Option<f64> {
        self.end();
        // A scene may have brought another context.
        self.pending.retain(|query| Rc::ptr_eq(&query.device, &gpu.device));
        let mut latest_ms = None;
        while let Some(query) = self.pending.pop_front_if(|query| read(query, glow::QUERY_RESULT_AVAILABLE) != 0) {
            latest_ms = Some(read(&query, glow::QUERY_RESULT) as f64 * 1e-6);
        }
        if self.pending.len() < MAX_PENDING {
            let query = Owned::new(&gpu.device, unsafe { gpu.gl().create_query() }, glow::Context::delete_query);
            if let Some(name) = query.name {
                unsafe { gpu.gl().begin_query(glow::TIME_ELAPSED, name) };
                self.pending.push_back(query);
                self.is_running = true;
            }
        }
        latest_ms
    }
}

/// glow's plain getters turn to an extension below OpenGL 4.5. This one calls `glGetQueryObjectui64v`, whose offset is
/// an address while no query buffer is bound.
pub(super) fn read(query: &Owned<glow::Query>, parameter: u32) -> u64 {
    let mut value = 0_u64;
    if let Some(name) = query.name {
        let address = (&raw mut value).expose_provenance();
        unsafe { query.gl().get_query_parameter_u64_with_offset(name, parameter, address) };
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gl::{PassSpec, TargetSpec};

    #[test]
    fn a_finished_frame_is_answered_once_with_the_commands_of_3_3_and_never_by_a_software_driver() {
        let gpu = Gpu::for_test();
        let target = gpu.target("timed", TargetSpec::hdr([64, 64]));
        let objects = gpu.live_objects();
        let answers = |begin: fn(&mut FrameTimer, &Gpu) -> Option<f64>| {
            let mut timer = FrameTimer::default();
            [(); 3].map(|()| {
                let answer = begin(&mut timer, &gpu);
                gpu.pass(PassSpec::new("clear", &target).clear([1.0; 4]), |_| {});
                timer.end();
                gpu.finish();
                assert!(timer.pending.len() <= 1);
                answer.is_some()
            })
        };
        assert_eq!(answers(FrameTimer::begin_query), [false, true, true]);
        assert_eq!(answers(FrameTimer::begin).contains(&true), !gpu.is_software());
        assert_eq!((gpu.take_faults(), gpu.live_objects()), (Vec::new(), objects));
    }
}
