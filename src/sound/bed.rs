//! A steady sound that follows a readout: wind, water or an engine.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::filter::{Filter, approach};
use super::{BLOCK, Block, Cue};

/// The time constant with which it follows its readout.
const FOLLOW_S: f32 = 0.08;
const INAUDIBLE: f32 = 1e-5;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BedSound {
    pub scene: String,
    /// Left out, it is always at its height.
    pub readout: Option<String>,
    /// The readout at the sound's height.
    #[serde(default)]
    full: f64,
    level: f32,
    /// The level goes by the readout to this power.
    #[serde(default)]
    power: f32,
    /// At a readout of 0, and at the height.
    hz: [f32; 2],
    /// The amplitudes of a hum at that frequency. With none, it is a band of noise.
    #[serde(default)]
    harmonics: Vec<f32>,
    /// The share by which the level swells and sinks, and about how often in a second.
    #[serde(default)]
    swell: [f32; 2],
}

pub struct Bed {
    sound: BedSound,
    /// Of the height. `None` in another scene.
    wanted: Option<f32>,
    share: f32,
    level: f32,
    /// In turns.
    phase: f32,
    swell_phases: [f32; 2],
    filters: [Filter; 2],
    random: fastrand::Rng,
}

impl Bed {
    pub fn new(sound: BedSound, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        let filters = Default::default();
        Self { sound, wanted: None, share: 0.0, level: 0.0, phase: 0.0, swell_phases: [0.0; 2], filters, random }
    }

    pub fn follow(&mut self, cue: &Cue) {
        let share = |name: &String| (cue.readouts.get(name).unwrap_or(&0.0).abs() / self.sound.full).min(1.0) as f32;
        self.wanted = (cue.scene == self.sound.scene).then(|| self.sound.readout.as_ref().map_or(1.0, share));
    }

    pub fn play(&mut self, block: &mut Block, rate_hz: f32) {
        let BedSound { level, power, hz, swell: [depth, swell_hz], .. } = self.sound;
        let goal = self.wanted.map_or(0.0, |share| level * share.powf(power));
        if goal.max(self.level) < INAUDIBLE {
            return;
        }
        let block_s = BLOCK as f32 / rate_hz;
        // Two waves at the golden ratio never repeat.
        let [slow, fast] = self.swell_phases;
        self.swell_phases = [slow + swell_hz * block_s, fast + 1.618 * swell_hz * block_s].map(f32::fract);
        let goal = goal * (1.0 + 0.5 * depth * self.swell_phases.iter().map(|phase| (TAU * phase).sin()).sum::<f32>());
        self.share += (self.wanted.unwrap_or(self.share) - self.share) * approach(block_s, FOLLOW_S);
        let hz = hz[0] + (hz[1] - hz[0]) * self.share;
        self.filters.iter_mut().for_each(|filter| filter.tune(hz, 0.8, rate_hz));
        let pace = approach(1.0 / rate_hz, FOLLOW_S);
        for sample in block {
            self.level += (goal - self.level) * pace;
            self.phase = (self.phase + hz / rate_hz).fract();
            let hum = (!self.sound.harmonics.is_empty()).then(|| self.hum());
            for (side, filter) in sample.iter_mut().zip(&mut self.filters) {
                *side += self.level * hum.unwrap_or_else(|| filter.next(2.0 * self.random.f32() - 1.0).band);
            }
        }
    }

    /// By the recurrence sin (n + 1)x = 2 cos x sin nx - sin (n - 1)x.
    fn hum(&self) -> f32 {
        let (sin, cos) = (TAU * self.phase).sin_cos();
        let sines = std::iter::successors(Some((0.0, sin)), |&(before, now)| Some((now, 2.0 * cos * now - before)));
        self.sound.harmonics.iter().zip(sines).map(|(amplitude, (_, sine))| amplitude * sine).sum()
    }
}
