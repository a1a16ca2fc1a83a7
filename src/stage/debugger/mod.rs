//! The frame debugger: which draw and which pixel are looked at, and what has been found out about them.

mod display;
mod history;
mod keys;
mod palette;
#[cfg(test)]
mod tests;

use image::RgbImage;

pub use display::MAGNIFIED_PIXELS;
pub use palette::Legend;

use super::{Place, Stage};
use crate::geometry::math::Vec4;
use crate::gl::capture::{DrawDetails, FrameLog, Highlight, PixelEvent, Subresource, Watch};
use crate::gl::{Format, PassStats, Sampling, Shape, Target, TargetSpec};

/// The targets that a pixel passes through on its way to the screen. The first three hold the scene with its depth.
const PICTURE_TARGETS: [&str; 12] = [
    "main",
    "resolved",
    "occluded",
    "vector-blur",
    "trail",
    "zoom-blur",
    "graded",
    "smoothed",
    "history-buffer",
    "sharpened",
    "old-film",
    "output",
];
const SCENE_TARGETS: &[&str] = PICTURE_TARGETS.split_at(3).0;

/// What is shown of the chosen draw's target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aspect {
    #[default]
    Color,
    Depth,
    Stencil,
    /// Of the main view, whatever the draw's target is.
    Overdraw,
}

#[derive(Default)]
pub struct Debugger {
    /// An index into the log's draws. Without one the finished picture shows.
    pub draw: Option<usize>,
    /// In the output, from the top left.
    pub pixel: Option<[u32; 2]>,
    pub aspect: Aspect,
    pub highlight: Highlight,
    pub redraws_cube_maps: bool,
    /// Of the last frame.
    pub findings: Findings,
    history: history::History,
    /// The slot of the scene that all this is about, and the stop that was on show.
    subject: Option<(usize, Option<Place>)>,
    /// Whether the scene ran before the debugger opened.
    resumes: bool,
}

#[derive(Default)]
pub struct Findings {
    pub log: FrameLog,
    pub passes: Vec<PassStats>,
    /// The output's.
    pub size: [u32; 2],
    pub details: Option<DrawDetails>,
    /// What is on show, which is another aspect than the chosen one if the target lacks that.
    pub aspect: Aspect,
    pub legend: Option<Legend>,
    /// What is shown round the pixel.
    pub magnified: Option<RgbImage>,
    swatches: Vec<display::Swatch>,
}

impl Debugger {
    pub fn new(draw: Option<usize>, pixel: Option<[u32; 2]>, aspect: Aspect) -> Self {
        Self { draw, pixel, aspect, ..Self::default() }
    }

    /// The chosen draw, if the last frame had it.
    pub fn chosen(&self) -> Option<usize> {
        self.draw.filter(|draw| *draw < self.findings.log.draws.len())
    }

    /// Whether it does more than list the draws.
    pub fn is_in_use(&self) -> bool {
        self.draw.is_some() || self.pixel.is_some() || self.aspect != Aspect::Color
    }

    /// Whether something else than the finished picture is on show.
    pub fn hides_picture(&self) -> bool {
        let Findings { log, aspect, .. } = &self.findings;
        *aspect != Aspect::Color || self.chosen().is_some_and(|draw| draw + 1 < log.draws.len())
    }

    /// The draws that reached the pixel: in the target on show, and in all of the picture's if it is one of them.
    /// `None` until the GPU has answered.
    pub fn pixel_history(&self) -> Option<Vec<&PixelEvent>> {
        let log = &self.findings.log;
        let events = self.history.events()?.iter().filter(|event| event.draw < log.draws.len());
        Some(events.filter(|event| self.follows(&log.pass_of(event.draw).target)).collect())
    }

    /// Whether `target` has a part in the pixel that is on show.
    pub fn follows(&self, target: &Subresource) -> bool {
        let shown = self.chosen().filter(|_| self.aspect != Aspect::Overdraw);
        let apart = shown.map(|draw| &self.findings.log.pass_of(draw).target).filter(|shown| !is_picture(shown));
        apart.map_or(is_picture(target), |shown| shown == target)
    }

    /// How a colour of the pixel's history looks where its target is shown.
    pub fn swatch(&self, target: &Subresource, color: Vec4) -> Option<[u8; 3]> {
        let is_it = |swatch: &&display::Swatch| swatch.target == target.name && swatch.stored == color;
        self.findings.swatches.iter().find(is_it).map(|swatch| swatch.shown)
    }

    /// Whether another frame would tell more about the pixel.
    pub fn is_busy(&self) -> bool {
        self.pixel.is_some() && !self.history.is_final()
    }

    /// Depth and stencil belong to a draw's target, so without a draw the main view's last is taken.
    pub fn show_aspect(&mut self, aspect: Aspect) {
        self.aspect = aspect;
        if self.draw.is_none() && matches!(aspect, Aspect::Depth | Aspect::Stencil) {
            let log = &self.findings.log;
            self.draw = (0..log.draws.len()).rfind(|&draw| log.pass_of(draw).target.name == SCENE_TARGETS[0]);
        }
    }
}

fn is_picture(target: &Subresource) -> bool {
    PICTURE_TARGETS.contains(&target.name.as_str())
}

impl Stage {
    /// Opening pauses the scene, since a draw's number means something only in one frame.
    pub fn open_debugger(&mut self) {
        let resumes = !std::mem::replace(&mut self.paused, true);
        self.debugger = Some(Debugger { highlight: Highlight::Outline, resumes, ..Debugger::default() });
        self.touch();
    }

    pub fn close_debugger(&mut self) {
        self.paused &= !self.debugger.take().is_some_and(|debugger| debugger.resumes);
        self.gpu.release_aside();
    }

    /// Whether the debugger does more than list the draws.
    pub fn is_debugged(&self) -> bool {
        self.debugger.as_ref().is_some_and(Debugger::is_in_use)
    }

    /// Whether the scene's picture is on show, and not a buffer or a frame that is partly drawn.
    pub fn shows_picture(&self) -> bool {
        self.inspected.is_none() && !self.debugger.as_ref().is_some_and(Debugger::hides_picture)
    }

    /// [`Self::draw`] under the debugger's eyes.
    pub(super) fn draw_debugged(&mut self, mut debugger: Debugger, output: &Target) {
        let size = output.size();
        // A presenter who moves on must see where to, and that decides whether time runs.
        let subject = (self.current, self.place());
        if debugger.subject.replace(subject).is_some_and(|before| before != subject) {
            debugger = Debugger { subject: Some(subject), highlight: debugger.highlight, ..Debugger::default() };
        }
        let pixel = debugger.prepare_history(self, size);
        let watch = Watch {
            draw: debugger.draw,
            highlight: if debugger.aspect == Aspect::Overdraw { Highlight::Off } else { debugger.highlight },
            thumbnailer: Some(display::thumbnailer(self)),
            pixel,
            overdraw: if debugger.aspect == Aspect::Overdraw { SCENE_TARGETS } else { &[] },
            redraws_cube_maps: debugger.redraws_cube_maps,
        };
        let gpu = self.gpu.clone();
        // No shader can read a window.
        let spec = TargetSpec::new(Shape::Flat(size), Format::Rgba8).sampled(Sampling::NEAREST);
        let canvas = debugger.is_in_use().then(|| gpu.aside().target("output", spec));
        let mut capture = gpu.capture_frame(watch, || self.draw(canvas.as_ref().unwrap_or(output)));

        debugger.history.receive(capture.trace.take());
        let (log, details) = (std::mem::take(&mut capture.log), capture.details.take());
        debugger.findings = Findings { log, passes: gpu.passes(), size, details, ..Findings::default() };
        if let Some(canvas) = &canvas {
            display::show(self, &mut debugger, &capture, canvas, output);
        }
        self.debugger = Some(debugger);
    }
}
