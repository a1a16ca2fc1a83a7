//! Where recorded frames go: through ffmpeg, or into a folder. The old output stays until the new is whole.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use image::{ImageFormat, RgbImage};

use crate::failure::{Blame, Outcome};
use crate::files::picture::encode;
use crate::files::{self, Draft};

const NO_FFMPEG: &str = "cannot start ffmpeg; install it (Debian and Ubuntu: sudo apt-get install ffmpeg), \
                         or give --out a folder for PNG files";

pub enum Recording {
    Video { ffmpeg: Encoder, draft: Draft },
    Pictures { folder: PathBuf, staging: tempfile::TempDir, count: usize },
}

impl Recording {
    pub fn start(path: &Path, size: [u32; 2], fps: f64) -> Outcome<Self> {
        let Some(extension) = path.extension().filter(|_| !path.is_dir()) else {
            files::make_folder(path).bad_input()?;
            let staging = tempfile::Builder::new().prefix(".draft-").tempdir_in(path);
            let staging = staging.with_context(|| format!("cannot write to {}", path.display())).bad_input()?;
            return Ok(Self::Pictures { folder: path.to_owned(), staging, count: 0 });
        };
        let codec = codec(&extension.to_string_lossy().to_lowercase(), size).bad_input()?;
        let draft = Draft::new(path).bad_input()?;
        Ok(Self::Video { ffmpeg: Encoder::start(draft.path(), &codec, size, fps)?, draft })
    }

    pub fn add(&mut self, frame: &RgbImage) -> Result<()> {
        match self {
            Self::Video { ffmpeg, .. } => ffmpeg.add(frame),
            Self::Pictures { staging, count, .. } => {
                let path = staging.path().join(frame_name(*count));
                *count += 1;
                fs::write(&path, encode(frame, ImageFormat::Png)?)
                    .with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Video { mut ffmpeg, draft } => {
                ffmpeg.finish()?;
                anyhow::ensure!(fs::metadata(draft.path())?.len() > 0, "ffmpeg wrote nothing");
                draft.finish(&[])
            }
            Self::Pictures { folder, staging, count } => {
                for name in (0..count).map(frame_name) {
                    fs::rename(staging.path().join(&name), folder.join(&name))
                        .with_context(|| format!("cannot write {name}"))?;
                }
                // The rest of a longer recording would pass for the end of this one.
                (count..).map(frame_name).take_while(|name| fs::remove_file(folder.join(name)).is_ok()).for_each(drop);
                Ok(())
            }
        }
    }
}

fn frame_name(index: usize) -> String {
    format!("frame-{index:05}.png")
}

/// ffmpeg's options for a kind of file.
fn codec(extension: &str, size: [u32; 2]) -> Result<String> {
    // Halved colour planes play everywhere, but need even sides.
    let pixels = if size.iter().all(|side| side % 2 == 0) { "yuv420p" } else { "yuv444p" };
    let color = format!("-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt {pixels}");
    Ok(match extension {
        "mp4" => format!("-c:v libx264 -crf 16 {color} -movflags +faststart"),
        "webm" => format!("-c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 4 {color}"),
        "gif" => "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4".to_owned(),
        _ => bail!("cannot record to .{extension}; give --out a .mp4, .webm or .gif file, or a folder"),
    })
}

pub struct Encoder {
    process: Child,
    /// A file, since a full pipe would stall ffmpeg.
    log: File,
}

impl Encoder {
    fn start(path: &Path, codec: &str, [width, height]: [u32; 2], fps: f64) -> Result<Self> {
        let log = tempfile::tempfile().context("cannot make a temporary file")?;
        let input = format!("-v error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {fps} -i -");
        let process = Command::new("ffmpeg")
            .args(input.split(' ').chain(codec.split(' ')))
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log.try_clone()?)
            .spawn()
            .context(NO_FFMPEG)?;
        Ok(Self { process, log })
    }

    fn add(&mut self, frame: &RgbImage) -> Result<()> {
        match self.process.stdin.as_mut().map(|pipe| pipe.write_all(frame)) {
            Some(Ok(())) => Ok(()),
            _ => self.finish().and(Err(anyhow!("ffmpeg stopped before the last frame"))),
        }
    }

    fn finish(&mut self) -> Result<()> {
        drop(self.process.stdin.take());
        let status = self.process.wait()?;
        let mut log = Vec::new();
        self.log.rewind().and_then(|()| self.log.read_to_end(&mut log))?;
        let log = String::from_utf8_lossy(&log);
        anyhow::ensure!(
            status.success(),
            "ffmpeg failed ({status}): {}",
            log.lines().take(3).collect::<Vec<_>>().join("; ")
        );
        Ok(())
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
