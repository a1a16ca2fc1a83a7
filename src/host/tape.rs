//! The sound of a recording, as a WAV file. It takes a cue at every tick, so it does not depend on the frame rate.

use std::fs::File;
use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::framework::TICKS_PER_S;
use crate::sound::{Mixer, RATE_HZ, Score};
use crate::stage::Stage;

const SAMPLES_PER_TICK: u64 = (RATE_HZ / TICKS_PER_S) as u64;
/// A recording that begins or ends in the middle of a note fades over this many samples, or it would click.
const EDGE: f32 = 0.01 * RATE_HZ as f32;

pub struct Tape {
    mixer: Mixer,
    writer: WavWriter<BufWriter<File>>,
    /// The samples that are kept, counted from the start of the show.
    kept: Range<u64>,
    ticks: u64,
}

impl Tape {
    pub fn start(path: &Path, kept_s: Range<f64>) -> Result<Self> {
        let spec = WavSpec { channels: 2, sample_rate: RATE_HZ, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let sample = |time_s: f64| (time_s * f64::from(RATE_HZ)).round() as u64;
        Ok(Self {
            mixer: Mixer::new(Score::load()?, RATE_HZ, 0.0),
            writer: WavWriter::create(path, spec)?,
            kept: sample(kept_s.start)..sample(kept_s.end),
            ticks: 0,
        })
    }

    /// Runs the stage through every tick that begins by `viewer_s`, and records each.
    pub fn follow(&mut self, stage: &mut Stage, viewer_s: f64) -> Result<()> {
        loop {
            let (first, tick_s) = (self.ticks * SAMPLES_PER_TICK, self.ticks as f64 / f64::from(TICKS_PER_S));
            if tick_s > viewer_s + 1e-9 || first >= self.kept.end {
                return Ok(());
            }
            stage.advance_to(tick_s);
            self.mixer.follow(stage.cue());
            for index in first..first + SAMPLES_PER_TICK {
                let sample = self.mixer.next_sample();
                if self.kept.contains(&index) {
                    let edge = ((index - self.kept.start).min(self.kept.end - 1 - index) as f32 / EDGE).min(1.0);
                    let whole = sample.map(|value| (edge * value * f32::from(i16::MAX)).round() as i16);
                    whole.into_iter().try_for_each(|value| self.writer.write_sample(value))?;
                }
            }
            self.ticks += 1;
        }
    }

    /// Runs the stage to the recording's end.
    pub fn finish(mut self, stage: &mut Stage) -> Result<()> {
        self.follow(stage, f64::INFINITY)?;
        Ok(self.writer.finalize()?)
    }
}
