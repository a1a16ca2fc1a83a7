//! How long frames take, summed up so that a single slow one counts for little.

/// The first frames of a level make its targets, and the GPU's times arrive a few frames late.
const SKIPPED_FRAMES: usize = 3;
const MIN_FRAMES: usize = 4;
pub const BATCH_MS: f64 = 500.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTimes {
    /// From the start of the last frame to the start of this one, with the wait for the display.
    pub interval_ms: f64,
    /// What this thread spent on the frame.
    pub cpu_ms: f64,
    /// `None` without timer queries.
    pub gpu_ms: Option<f64>,
}

#[derive(Default)]
pub struct Batch {
    skipped: usize,
    frames: Vec<FrameTimes>,
}

impl Batch {
    /// Now and then returns the means of the frames since the last time. The slowest counts as no more than two of
    /// the others. A median would overlook frames that miss every third refresh.
    pub fn add(&mut self, frame: FrameTimes) -> Option<FrameTimes> {
        if self.skipped < SKIPPED_FRAMES {
            self.skipped += 1;
            return None;
        }
        self.frames.push(frame);
        if self.frames.len() < MIN_FRAMES || self.frames.iter().map(|frame| frame.interval_ms).sum::<f64>() < BATCH_MS {
            return None;
        }
        let frames = std::mem::take(&mut self.frames);
        let mean = |time: fn(&FrameTimes) -> Option<f64>| {
            let times: Vec<f64> = frames.iter().filter_map(time).collect();
            let slowest = times.iter().copied().fold(0.0, f64::max);
            let (others, count) = (times.iter().sum::<f64>() - slowest, times.len() as f64);
            (count > 1.0).then(|| (others + slowest.min(2.0 * others / (count - 1.0))) / count)
        };
        Some(FrameTimes {
            interval_ms: mean(|frame| Some(frame.interval_ms))?,
            cpu_ms: mean(|frame| Some(frame.cpu_ms))?,
            gpu_ms: mean(|frame| frame.gpu_ms),
        })
    }
}
