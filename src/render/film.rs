//! How an old film runs through the projector. The picture and any text over it shake together.

use crate::geometry::math::{Vec2, vec2};
use crate::geometry::noise::random;

/// A hand-cranked camera's rate: grain, dust, weave and flicker change this often a second.
const FRAMES_PER_S: f32 = 16.0;
/// In shares of the picture.
const WEAVE: Vec2 = vec2(0.0012, 0.0024);
pub const FLICKER: f32 = 0.06;

pub struct FilmFrame {
    pub number: u32,
    /// How far it has slipped in the gate, in shares of the picture, to the right and up.
    pub slip: Vec2,
    /// The share by which it is brighter than the mean frame.
    pub glare: f32,
}

impl FilmFrame {
    pub fn at(time_s: f32) -> Self {
        let number = (time_s * FRAMES_PER_S) as u32;
        let [x, y, glare] = [0, 1, 2].map(|draw| 2.0 * random(draw, 0, number) - 1.0);
        Self { number, slip: WEAVE.component_mul(&vec2(x, y)), glare: FLICKER * glare }
    }
}
