//! A recording as a video file, through ffmpeg. The old file stays until the new one is known to hold every frame.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;

use super::ffmpeg::Ffmpeg;
use crate::platform::files::Draft;

/// A GIF's delays are whole centiseconds, and players stretch one of less than two to ten.
const MAX_GIF_FPS: f64 = 50.0;
/// 4:2:0 in limited range, which every player takes. The frames are sRGB: BT.709's primaries, with a curve of its own.
/// Some versions of ffmpeg take the tags from the frames, and others from the options.
const YUV: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
                   setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
                   -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// Leaves out what would differ from run to run.
const REPEATABLE: &str = "-fflags +bitexact";
/// Each frame gets a palette of its own. To make one for all of them, ffmpeg would keep them all in memory.
const PALETTES: &str =
    "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    Mp4,
    Webm,
    Gif,
}

impl VideoFormat {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "mp4" => Self::Mp4,
            "webm" => Self::Webm,
            "gif" => Self::Gif,
            other => {
                bail!("cannot record to .{other}; give --out a .mp4, .webm, .gif or .wav file, or a folder ending in /")
            }
        })
    }

    /// The nearest size that the format can hold. In 4:2:0, each two by two pixels share a colour.
    pub fn fit_size(self, size: [u32; 2]) -> [u32; 2] {
        if self == Self::Gif { size } else { size.map(|side| side.saturating_add(side % 2)) }
    }

    /// The nearest rate at which the format plays at its true speed.
    pub fn fit_fps(self, fps: f64) -> f64 {
        if self == Self::Gif { fps.min(MAX_GIF_FPS) } else { fps }
    }

    /// `None` if it holds no sound.
    pub fn sound_options(self) -> Option<&'static str> {
        match self {
            Self::Mp4 => Some("-c:a aac -b:a 224k -movflags +faststart"),
            Self::Webm => Some("-c:a libopus -b:a 160k"),
            Self::Gif => None,
        }
    }

    fn muxer(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Webm => "webm",
            Self::Gif => "gif",
        }
    }

    fn encoder_options(self, fps: f64, frames: u64) -> String {
        match self {
            Self::Mp4 => format!("-c:v libx264 -crf 16 {YUV} -movflags +faststart"),
            Self::Webm => format!("-c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 4 {YUV}"),
            Self::Gif => {
                // ffmpeg rounds each frame's start, so no error adds up, but it cannot know when the last one ends.
                let start_cs = |frame: u64| (frame as f64 * 100.0 / fps).round();
                format!("{PALETTES} -final_delay {}", start_cs(frames) - start_cs(frames - 1))
            }
        }
    }
}

pub struct Video {
    /// `None` once it has failed. It comes before `draft`, so that it ends before its file is removed.
    encoder: Option<Ffmpeg>,
    draft: Draft,
    format: VideoFormat,
    frames: u64,
}

impl Video {
    /// A video of one or more `frames`, whose `size` and `fps` fit the format.
    pub fn start(draft: Draft, format: VideoFormat, size: [u32; 2], fps: f64, frames: u64) -> Result<Self> {
        let [width, height] = size;
        let input = format!("-f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {fps} -i -");
        let options = format!("{input} {} {REPEATABLE} -f {} -y", format.encoder_options(fps, frames), format.muxer());
        Ok(Self { encoder: Some(Ffmpeg::start(&[(&options, draft.path())], "")?), draft, format, frames })
    }

    pub fn add(&mut self, frame: &RgbImage) -> Result<()> {
        if self.encoder.as_mut().is_none_or(|encoder| encoder.input.write_all(frame).is_err()) {
            self.stop_encoder()?;
            bail!("ffmpeg stopped before the last frame");
        }
        Ok(())
    }

    /// With `sound`, a WAV file and a second draft of the same video, the two are joined.
    pub fn finish(mut self, sound: Option<(&Path, Draft)>) -> Result<()> {
        self.stop_encoder()?;
        self.check_whole()?;
        if let Some(((wav, joined), codec)) = sound.zip(self.format.sound_options()) {
            let muxer = self.format.muxer();
            let [input, output] = [format!("-f {muxer} -i"), format!("-c:v copy {codec} {REPEATABLE} -f {muxer} -y")];
            let files = [(input.as_str(), self.draft.path()), ("-f wav -i", wav), (&output, joined.path())];
            Ffmpeg::start(&files, "")?.finish()?;
            self.draft = joined;
            self.check_whole()?;
        }
        self.draft.finish(&[])
    }

    fn check_whole(&self) -> Result<()> {
        let found = self.count_frames().context("the new video cannot be read back")?;
        ensure!(found == self.frames, "the new video holds {found} of its {} frames; is the disk full?", self.frames);
        Ok(())
    }

    fn stop_encoder(&mut self) -> Result<()> {
        self.encoder.take().map_or(Ok(()), Ffmpeg::finish)
    }

    /// `framecrc` prints a line for each frame, under a header of comments.
    fn count_frames(&self) -> Result<u64> {
        let input = format!("-f {} -i", self.format.muxer());
        let mut reader = Ffmpeg::start(&[(&input, self.draft.path())], "-map 0:v -c copy -f framecrc -")?;
        let mut frames = 0;
        for line in BufReader::new(&mut reader.output).lines() {
            frames += u64::from(!line?.starts_with('#'));
        }
        reader.finish()?;
        Ok(frames)
    }
}
