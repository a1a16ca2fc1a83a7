//! When a pixel's history is traced. That repeats every draw several times, so it is kept while the frame is the same.

use super::display::placement;
use super::{Debugger, is_picture};
use crate::geometry::camera::Camera;
use crate::geometry::math::vec2;
use crate::gl::capture::{PixelEvent, PixelFinder, PixelTrace};
use crate::params::{Compared, Settings};
use crate::stage::Stage;

/// All that a history depends on.
#[derive(PartialEq)]
struct Question {
    pixel: [u32; 2],
    size: [u32; 2],
    /// Or only the picture's.
    asks_all_targets: bool,
    redraws_cube_maps: bool,
    settings: Settings,
    compared: Option<Compared>,
    time: f64,
    camera: Camera,
    /// Until then the jitter moves, and passes come and go.
    is_settled: bool,
    draws: usize,
}

#[derive(Default)]
pub(super) struct History {
    question: Option<Question>,
    pending: Option<PixelTrace>,
    events: Option<Vec<PixelEvent>>,
}

impl History {
    pub fn events(&self) -> Option<&[PixelEvent]> {
        self.events.as_deref()
    }

    pub fn is_final(&self) -> bool {
        self.pending.is_none() && self.question.as_ref().is_some_and(|question| question.is_settled)
    }

    /// Call this after every frame.
    pub fn receive(&mut self, trace: Option<PixelTrace>) {
        self.pending = trace.or(self.pending.take());
        if let Some(events) = self.pending.as_ref().and_then(PixelTrace::events) {
            (self.events, self.pending) = (Some(events), None);
        }
    }
}

impl Debugger {
    /// What the next frame must trace, if anything. A pixel is let go when the scene runs on.
    pub(super) fn prepare_history(&mut self, stage: &Stage, size: [u32; 2]) -> Option<PixelFinder> {
        let asked = self.history.question.as_ref();
        let player = stage.player.as_ref();
        let player = player.filter(|player| stage.paused || asked.is_none_or(|asked| asked.time == player.time()));
        self.pixel = self.pixel.filter(|[x, y]| *x < size[0] && *y < size[1] && player.is_some());
        if asked.map(|asked| asked.pixel) != self.pixel {
            self.history = History::default();
        }
        let (pixel, player) = self.pixel.zip(player)?;
        let asks_all_targets = self.draw.is_some();
        let question = Question {
            pixel,
            size,
            asks_all_targets,
            redraws_cube_maps: self.redraws_cube_maps,
            settings: stage.settings(),
            compared: stage.compared().cloned(),
            time: player.time(),
            camera: player.camera(),
            is_settled: stage.is_settled(),
            draws: self.findings.log.draws.len(),
        };
        if self.history.question.as_ref() == Some(&question) {
            return None;
        }
        self.history.question = Some(question);
        let center = vec2(pixel[0] as f32 + 0.5, (size[1] - pixel[1]) as f32 - 0.5);
        Some(Box::new(move |target| {
            let [x, y, width, height] = placement(target, size).map(|n| n as f32);
            let uv = vec2((center.x - x) / width, (center.y - y) / height);
            (uv.min() >= 0.0 && uv.max() < 1.0 && (asks_all_targets || is_picture(target))).then_some(uv)
        }))
    }
}
