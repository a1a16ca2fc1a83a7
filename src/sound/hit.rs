//! A sound with no steady pitch, such as a drum or a splash: a sine and a band of noise that both glide.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::filter::{Filter, approach};
use super::{BLOCK, Block, Sample, add, panned};

const CUT_OFF_S: f32 = 0.03;
const INAUDIBLE: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Percussion {
    sine: Option<Glide>,
    noise: Option<Glide>,
    /// The time constant of both glides.
    glide_s: f32,
    attack_s: f32,
    decay_s: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Glide {
    /// At first, and at last.
    hz: [f32; 2],
    level: f32,
}

pub struct Hit {
    sound: Percussion,
    gains: Sample,
    rate_hz: f32,
    age_s: f32,
    envelope: f32,
    /// In turns.
    phase: f32,
    /// Each ear has noise of its own, which makes it wide.
    filters: [Filter; 2],
    random: fastrand::Rng,
}

impl Glide {
    const SILENT: Self = Self { hz: [100.0; 2], level: 0.0 };

    fn hz(&self, share: f32) -> f32 {
        self.hz[0] * (self.hz[1] / self.hz[0]).powf(share)
    }
}

impl Hit {
    pub fn new(sound: Percussion, velocity: f32, pan: f32, rate_hz: f32, seed: u64) -> Self {
        Self {
            sound,
            gains: panned(pan).map(|gain| gain * velocity),
            rate_hz,
            age_s: 0.0,
            envelope: 0.0,
            phase: 0.0,
            filters: Default::default(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Ends it quickly, but with no click.
    pub fn cut_off(&mut self) {
        (self.sound.attack_s, self.sound.decay_s) = (0.0, CUT_OFF_S);
    }

    /// Adds a block, and returns whether there is more to hear.
    pub fn play(&mut self, block: &mut Block) -> bool {
        let step_s = 1.0 / self.rate_hz;
        let Percussion { sine, noise, glide_s, attack_s, decay_s } = self.sound;
        let [sine, noise] = [sine, noise].map(|glide| glide.unwrap_or(Glide::SILENT));
        let glided = approach(self.age_s, glide_s);
        let turn = sine.hz(glided) * step_s;
        self.filters.iter_mut().for_each(|filter| filter.tune(noise.hz(glided), 0.9, self.rate_hz));
        let kept = 1.0 - approach(step_s, decay_s);
        for (index, sample) in block.iter_mut().enumerate() {
            let age_s = self.age_s + index as f32 * step_s;
            self.envelope = if age_s < attack_s { (age_s / attack_s).powi(2) } else { self.envelope * kept };
            self.phase = (self.phase + turn).fract();
            add(sample, self.envelope * sine.level * (TAU * self.phase).sin(), self.gains);
            for ((side, filter), gain) in sample.iter_mut().zip(&mut self.filters).zip(self.gains) {
                *side += self.envelope * noise.level * gain * filter.next(2.0 * self.random.f32() - 1.0).band;
            }
        }
        self.age_s += BLOCK as f32 * step_s;
        self.age_s < attack_s || self.envelope > INAUDIBLE
    }
}
