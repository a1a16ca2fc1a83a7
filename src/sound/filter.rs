//! A state-variable filter, in the trapezoidal form that stays stable while it is swept (Simper 2013).

use std::f32::consts::PI;

/// Keeps a state that dies away from reaching the denormal numbers, which are slow.
pub const NOT_QUITE_ZERO: f32 = 1e-18;

#[derive(Clone, Copy, Default)]
pub struct Filter {
    /// tan(π f / rate), 1 / Q, and the solution of the feedback loop.
    g: f32,
    k: f32,
    a: f32,
    state: [f32; 2],
}

pub struct Bands {
    pub low: f32,
    /// With a gain of 1 at the filter's frequency.
    pub band: f32,
    pub high: f32,
}

impl Filter {
    pub fn tune(&mut self, hz: f32, q: f32, rate_hz: f32) {
        self.g = (PI * (hz / rate_hz).min(0.45)).tan();
        self.k = 1.0 / q;
        self.a = 1.0 / (1.0 + self.g * (self.g + self.k));
    }

    #[inline]
    pub fn next(&mut self, input: f32) -> Bands {
        let band = self.a * (self.state[0] + self.g * (input + NOT_QUITE_ZERO - self.state[1]));
        let low = self.state[1] + self.g * band;
        self.state = [2.0 * band - self.state[0] + NOT_QUITE_ZERO, 2.0 * low - self.state[1]];
        Bands { low, band: self.k * band, high: input - self.k * band - low }
    }
}

/// The share of the way that something with this time constant covers in `step_s`.
pub fn approach(step_s: f32, constant_s: f32) -> f32 {
    1.0 - (-step_s / constant_s).exp()
}
