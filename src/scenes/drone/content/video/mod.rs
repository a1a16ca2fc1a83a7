//! The frames that the television shows: a clip in memory, or any file through ffmpeg. Nothing here touches GL.

pub mod cartoon;
pub mod clip;
pub mod ffmpeg;
pub mod format;
mod hdr;
mod probe;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result};

use self::clip::Clip;
use self::ffmpeg::Stream;
use self::format::VideoFrame;

pub enum Video {
    Clip(Clip),
    File(Stream),
}

impl Video {
    /// The built-in clip for an empty path. A file is tried up to its first frame, so a bad one is refused at once.
    pub fn open(path: &Path) -> Result<Self> {
        if path.as_os_str().is_empty() {
            return Ok(Self::Clip(Clip::embedded()));
        }
        let mut stream = Stream::open(path).context("tv.video")?;
        stream.picture(0, true).context("tv.video")?;
        Ok(Self::File(stream))
    }

    /// The picture of `frame`. Unless told to `wait`, a file that is behind gives the latest that it has, if any.
    pub fn picture(&mut self, frame: u64, wait: bool) -> Result<Option<VideoFrame>> {
        match self {
            Self::Clip(clip) => clip.picture(frame).map(Some),
            Self::File(stream) => stream.picture(frame, wait),
        }
    }

    /// Whether the last picture was older than the one asked for.
    pub fn is_behind(&self) -> bool {
        matches!(self, Self::File(stream) if stream.is_behind())
    }
}
