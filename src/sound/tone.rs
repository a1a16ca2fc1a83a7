//! A pitched note, by additive synthesis. Each harmonic is a complex number that is turned, and shrunk, once a sample.

use std::array::from_fn;
use std::f32::consts::TAU;

use serde::Deserialize;

use super::filter::approach;
use super::{Block, Sample, add, panned};

const HARMONICS: usize = 16;
/// Harmonics fade out between these, which keeps high notes mellow and free of aliases.
const TOP_HZ: [f32; 2] = [5000.0, 10_000.0];
/// A softer note is also duller: each harmonic is weaker than the last by the velocity to this power.
const DULLING: f32 = 0.2;
/// A note an octave lower rings longer by two to this power.
const RINGING: f32 = 0.4;
const CUT_OFF_S: f32 = 0.03;
/// A note is dropped at 60 dB under its full strength.
const INAUDIBLE: f32 = 1e-3;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timbre {
    /// Their amplitudes, from the fundamental on.
    harmonics: Vec<f32>,
    attack_s: f32,
    release_s: f32,
    /// The time constant of A4's fundamental. Left out, the note is sustained.
    pub decay_s: Option<f32>,
    /// How much faster each harmonic dies than the one before it.
    #[serde(default)]
    damping: f32,
    /// If it is not 0, two players are this far under and over the pitch, to the left and right.
    #[serde(default)]
    pub chorus_cents: f32,
}

pub struct Tone {
    real: [f32; HARMONICS],
    imaginary: [f32; HARMONICS],
    cos: [f32; HARMONICS],
    sin: [f32; HARMONICS],
    gains: Sample,
    envelope: f32,
    attack: f32,
    release: f32,
    /// In the score's time, so that a note lasts longer in slow motion.
    held_s: f64,
}

impl Tone {
    pub fn new(timbre: &Timbre, hz: f32, velocity: f32, held_s: f64, pan: f32, rate_hz: f32, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let harmonic_hz = |index: usize| hz * (index + 1) as f32;
        let amplitude: [f32; HARMONICS] = from_fn(|index| {
            let mellow = ((TOP_HZ[1] - harmonic_hz(index)) / (TOP_HZ[1] - TOP_HZ[0])).clamp(0.0, 1.0);
            timbre.harmonics.get(index).unwrap_or(&0.0) * mellow * velocity.powf(1.0 + DULLING * index as f32)
        });
        // Harmonics in step would add up to sharp peaks.
        let phase: [f32; HARMONICS] = from_fn(|_| TAU * random.f32());
        let decays_per_s = timbre.decay_s.map_or(0.0, |decay_s| (hz / 440.0).powf(RINGING) / decay_s);
        let kept = |index: usize| (-decays_per_s * (1.0 + timbre.damping * index as f32) / rate_hz).exp();
        let turn = |index: usize| TAU * harmonic_hz(index) / rate_hz;
        Self {
            real: from_fn(|index| amplitude[index] * phase[index].cos()),
            imaginary: from_fn(|index| amplitude[index] * phase[index].sin()),
            cos: from_fn(|index| kept(index) * turn(index).cos()),
            sin: from_fn(|index| kept(index) * turn(index).sin()),
            gains: panned(pan),
            envelope: 0.0,
            attack: approach(1.0 / rate_hz, timbre.attack_s),
            release: approach(1.0 / rate_hz, timbre.release_s),
            held_s,
        }
    }

    /// Ends it quickly, but with no click.
    pub fn cut_off(&mut self, rate_hz: f32) {
        (self.held_s, self.release) = (0.0, approach(1.0 / rate_hz, CUT_OFF_S));
    }

    /// Adds a block, in which the score moves on by `step_s`. Returns whether there is more to hear.
    pub fn play(&mut self, block: &mut Block, step_s: f64) -> bool {
        self.held_s -= step_s;
        let (goal, pace) = if self.held_s > 0.0 { (1.0, self.attack) } else { (0.0, self.release) };
        let (mut real, mut imaginary, mut envelope) = (self.real, self.imaginary, self.envelope);
        for sample in block {
            for (((x, y), cos), sin) in real.iter_mut().zip(&mut imaginary).zip(&self.cos).zip(&self.sin) {
                (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
            }
            envelope += (goal - envelope) * pace;
            add(sample, envelope * sum(&imaginary), self.gains);
        }
        self.envelope = envelope;
        // A harmonic that has died would sink into the denormal numbers.
        let size: [f32; HARMONICS] = from_fn(|index| real[index].abs() + imaginary[index].abs());
        let alive = |parts: [f32; HARMONICS]| from_fn(|index| if size[index] > 1e-9 { parts[index] } else { 0.0 });
        (self.real, self.imaginary) = (alive(real), alive(imaginary));
        sum(&size) * self.envelope.max(goal) > INAUDIBLE
    }
}

/// In an order that the compiler can do four at a time.
#[inline]
fn sum(values: &[f32; HARMONICS]) -> f32 {
    let mut fours = [0.0; 4];
    for four in values.as_chunks::<4>().0 {
        fours.iter_mut().zip(four).for_each(|(sum, value)| *sum += value);
    }
    (fours[0] + fours[2]) + (fours[1] + fours[3])
}
