//! A hall, as a feedback delay network (Jot and Chaigne 1991): eight delays that feed each other through a Hadamard
//! matrix, which mixes them and loses no energy.

use std::array::from_fn;

use super::Sample;
use super::filter::{NOT_QUITE_ZERO, approach};

const LINES: usize = 8;
/// No two share a factor, so that their echoes seldom fall together.
const DELAYS_S: [f32; LINES] = [0.0311, 0.0379, 0.0431, 0.0523, 0.0613, 0.0719, 0.0839, 0.0971];
/// All-pass filters that smear each ear's input first (Schroeder 1962).
const DIFFUSERS_S: [[f32; 2]; 2] = [[0.0047, 0.0127], [0.0059, 0.0113]];
const DIFFUSION: f32 = 0.6;
/// The time in which it falls by 60 dB.
const DECAY_S: f32 = 2.9;
/// Above this the air and the walls take more.
const DAMPING_HZ: f32 = 5200.0;

pub struct Reverb {
    lines: [Delay; LINES],
    diffusers: [[Delay; 2]; 2],
    gains: [f32; LINES],
    damped: [f32; LINES],
    damping: f32,
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(seconds: f32, rate_hz: f32) -> Self {
        Self { samples: vec![0.0; (seconds * rate_hz).ceil() as usize], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample + NOT_QUITE_ZERO;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }

    fn all_pass(&mut self, input: f32) -> f32 {
        let delayed = self.oldest();
        let inner = input + DIFFUSION * delayed;
        self.push(inner);
        delayed - DIFFUSION * inner
    }
}

impl Reverb {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            lines: DELAYS_S.map(|seconds| Delay::new(seconds, rate_hz)),
            diffusers: DIFFUSERS_S.map(|ear| ear.map(|seconds| Delay::new(seconds, rate_hz))),
            gains: DELAYS_S.map(|seconds| 1e-3_f32.powf(seconds / DECAY_S) / (LINES as f32).sqrt()),
            damped: [0.0; LINES],
            damping: approach(1.0 / rate_hz, 1.0 / (std::f32::consts::TAU * DAMPING_HZ)),
        }
    }

    pub fn next(&mut self, input: Sample) -> Sample {
        let smeared: Sample =
            from_fn(|ear| self.diffusers[ear].iter_mut().fold(input[ear], |sample, delay| delay.all_pass(sample)));
        self.damped =
            from_fn(|line| self.damped[line] + (self.lines[line].oldest() - self.damped[line]) * self.damping);
        let mixed = hadamard(from_fn(|line| self.damped[line] * self.gains[line]));
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.push(mixed[index] + smeared[index % 2]);
        }
        [mixed[1], mixed[6]]
    }
}

/// By three rounds of sums and differences. It is orthogonal once divided by √8.
fn hadamard(mut values: [f32; LINES]) -> [f32; LINES] {
    for stride in [1, 2, 4] {
        values = from_fn(|line| values[line ^ stride] + if line & stride == 0 { values[line] } else { -values[line] });
    }
    values
}
