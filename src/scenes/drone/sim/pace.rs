//! Slow motion. The game always takes whole steps; slowed, it takes them in fewer ticks, and frames fall between.

/// The slowest that the game runs, as a share of its usual pace.
const SLOWEST: f32 = 0.02;

pub struct Pace {
    /// Steps of the game for each tick, up to one.
    pub rate: f32,
    /// How many steps it has taken.
    pub steps: u64,
    /// Whether it took one in the last tick.
    pub has_stepped: bool,
    /// How far its last step reaches past the present, in steps.
    ahead: f32,
}

impl Pace {
    pub const START: Self = Self { rate: 1.0, steps: 0, has_stepped: false, ahead: 0.0 };

    /// One tick at `rate`. Returns whether the game is due a step.
    pub fn tick(&mut self, rate: f32) -> bool {
        self.rate = rate.clamp(SLOWEST, 1.0);
        self.ahead -= self.rate;
        self.has_stepped = self.ahead < 0.0;
        self.ahead += f32::from(self.has_stepped);
        self.steps += u64::from(self.has_stepped);
        self.has_stepped
    }

    /// Where a frame lies between the game's last two states, from where it lies between the last two ticks.
    pub fn blend(&self, between_ticks: f32) -> f32 {
        1.0 - self.ahead - (1.0 - between_ticks) * self.rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_advance_evenly_at_any_rate() {
        for rate in [1.0, 0.37, 0.1] {
            let mut pace = Pace::START;
            for tick in 0..200 {
                pace.tick(rate);
                let shown = pace.steps as f32 - 1.0 + pace.blend(0.5);
                assert!((shown - (tick as f32 + 0.5) * rate).abs() < 1e-3, "{rate}, {tick}");
            }
        }
    }
}
