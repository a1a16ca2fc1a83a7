//! The frames that the television shows: a clip in memory, or any file through ffmpeg. Nothing here touches GL.

pub mod cartoon;
pub mod clip;
pub mod ffmpeg;

use std::sync::Arc;

use anyhow::Result;

use self::clip::Clip;
use self::ffmpeg::Stream;

pub const SIZE: [usize; 2] = [320, 240];
pub const FRAMES_PER_S: f64 = 24.0;

/// sRGB with alpha, the bottom row first.
pub type Picture = Arc<Vec<u8>>;

pub enum Video {
    Clip(Clip),
    File(Stream),
}

/// The frame that is due at `time_s`, counted on through every loop.
pub fn frame_at(time_s: f64) -> u64 {
    // The margin keeps a time that is exactly a frame's start from rounding to the frame before.
    (time_s * FRAMES_PER_S + 1e-3) as u64
}

impl Video {
    /// The picture of `frame`. Unless told to `wait`, a file that is behind gives the latest that it has, if any.
    pub fn picture(&mut self, frame: u64, wait: bool) -> Result<Option<Picture>> {
        match self {
            Self::Clip(clip) => clip.picture(frame).map(Some),
            Self::File(stream) => stream.picture(frame, wait),
        }
    }
}
