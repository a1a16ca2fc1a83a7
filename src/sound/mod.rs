//! The score and the effects, synthesised. It knows no device, and a scene only by the readouts that the score names.
//! `docs/sound.md` describes it.

mod bed;
mod filter;
mod hit;
mod mixer;
mod notation;
mod playhead;
mod reverb;
mod score;
#[cfg(test)]
mod tests;
mod tone;

use std::collections::BTreeMap;

pub use mixer::Mixer;
pub use score::Score;
use serde::{Deserialize, Serialize};

/// Left and right, from -1 to 1.
pub type Sample = [f32; 2];

/// Of files, and of devices that leave the choice to the program.
pub const RATE_HZ: u32 = 48_000;
/// Notes start, and levels and filters are set, once in this many samples.
const BLOCK: usize = 32;
type Block = [Sample; BLOCK];

/// Where the picture is. The sound follows a stream of these.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cue {
    pub scene: String,
    pub scene_s: f64,
    /// Outside the film, a scene has its own section of the score, over and over.
    pub film: Option<FilmClock>,
    /// The picture's seconds in one of the viewer's. It is 0 while a scene loads.
    pub speed: f64,
    pub readouts: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FilmClock {
    /// When the shot began.
    pub shot_s: f64,
    pub elapsed_s: f64,
    /// Whether a viewer stays in this scene, so that the music does too.
    pub stays: bool,
}

/// The gains of a place from -1 (left) to 1 (right), at equal power.
fn panned(pan: f32) -> Sample {
    let (right, left) = ((pan.clamp(-1.0, 1.0) + 1.0) * std::f32::consts::FRAC_PI_4).sin_cos();
    [left, right]
}

#[inline]
fn add(sum: &mut Sample, value: f32, gains: Sample) {
    sum[0] += value * gains[0];
    sum[1] += value * gains[1];
}
