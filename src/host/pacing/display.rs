//! The display's period, as the system tells it or as the frames show it, and the time that it leaves a frame.

/// Of a display about which nothing is known. A faster one needs no telling apart: its budget is about the same.
const USUAL_PERIOD_MS: f64 = 1e3 / 60.0;
const LONGEST_PERIOD_MS: f64 = 1e3 / 23.0;
/// A fast display is served at a whole fraction of its rate, down to this: 72 frames a second at 144 Hz.
const LONGEST_FRACTION_MS: f64 = 1e3 / 58.0;
/// The CPU would have to blur the picture for more than a film's rate.
const SOFTWARE_BUDGET_MS: f64 = 1e3 / 24.0;
/// Frames that just fill a slow display's period would hide that it has become faster, so a guess does not last.
const GUESS_LASTS_MS: f64 = 300e3;
/// Means of intervals that the display alone decides differ by less than this share.
const JITTER: f64 = 0.04;

#[derive(Default)]
pub struct Display {
    pub told_ms: Option<f64>,
    guessed_ms: Option<f64>,
    guess_age_ms: f64,
}

impl Display {
    pub fn period_ms(&self) -> f64 {
        self.told_ms.or(self.guessed_ms).unwrap_or(USUAL_PERIOD_MS)
    }

    pub fn budget_ms(&self, is_software: bool) -> f64 {
        let period_ms = self.period_ms();
        let refreshes = (LONGEST_FRACTION_MS / period_ms).floor().max(1.0);
        if is_software { period_ms.max(SOFTWARE_BUDGET_MS) } else { period_ms * refreshes }
    }

    /// Takes an interval that less work does not shorten for the period. Returns whether it can be that.
    pub fn guess(&mut self, interval_ms: f64) -> bool {
        let is_possible = self.told_ms.is_none() && interval_ms < LONGEST_PERIOD_MS;
        if is_possible {
            self.guessed_ms = Some(interval_ms);
            self.guess_age_ms = 0.0;
        }
        is_possible
    }

    /// Frames that come faster than the guess refute it.
    pub fn observe(&mut self, interval_ms: f64, elapsed_ms: f64) {
        self.guess_age_ms += elapsed_ms;
        self.guessed_ms.take_if(|guess| interval_ms < *guess * (1.0 - 2.0 * JITTER));
    }

    pub fn forget_old_guess(&mut self) {
        self.guessed_ms.take_if(|_| self.guess_age_ms > GUESS_LASTS_MS);
    }
}

pub fn is_same_interval(a_ms: f64, b_ms: f64) -> bool {
    (a_ms / b_ms - 1.0).abs() < JITTER
}
