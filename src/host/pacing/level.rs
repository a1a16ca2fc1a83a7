//! The ladder that pacing climbs: three render scales within each quality tier.

use crate::framework::script::Quality;

/// Shares of a tier's own render scale. The last leaves as many pixels as the next tier's first has, or more.
const SHARES: [f32; 3] = [1.0, 0.875, 0.75];
/// About how much more a frame costs one level up.
pub const COST_RATIO: f64 = 1.35;
/// A larger window is drawn as if it had this many pixels. Its history and its panels keep them all.
const MAX_PIXELS: f32 = 2560.0 * 1440.0;

/// Counted down from the best, so a greater level is a cheaper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    const CHEAPEST: Self = Self(Quality::ALL.len() * SHARES.len() - 1);

    /// A tier at its own scale.
    pub const fn of(quality: Quality) -> Self {
        Self((Quality::High as usize - quality as usize) * SHARES.len())
    }

    pub fn quality(self) -> Quality {
        Quality::ALL[Quality::High as usize - self.0 / SHARES.len()]
    }

    /// What the tier's render scale is multiplied by, in a window of `size`.
    pub fn scale_share(self, [width, height]: [u32; 2]) -> f32 {
        SHARES[self.0 % SHARES.len()] * (MAX_PIXELS / (width as f32 * height as f32)).sqrt().min(1.0)
    }

    pub fn down(self, steps: usize) -> Self {
        Self(self.0 + steps).min(Self::CHEAPEST)
    }

    pub fn up(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// In the lowest tier it stays where it is.
    pub fn tier_down(self) -> Self {
        if self.quality() == Quality::Low { self } else { Self::of(self.quality()).down(SHARES.len()) }
    }

    pub fn tier_up(self) -> Self {
        Self::of(Self::of(self.quality()).up().quality())
    }
}
