//! `showreel record`: a scene, a playlist or the whole tour as a video, frame by frame, with its sound.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use image::RgbImage;
use indicatif::{ProgressBar, ProgressStyle};

use super::catalog::find_scene;
use super::options::{Options, SoundOptions, parse_time};
use super::outputs::Outputs;
use crate::failure::{Blame, Outcome};
use crate::framework::playlist::TOUR;
use crate::host::frames::{Frames, frames_in};
use crate::host::headless::Headless;
use crate::host::tape::Tape;
use crate::host::video::{Video, VideoFormat};
use crate::platform::files::console::tell;
use crate::platform::files::paths::spelled_as_folder;
use crate::platform::files::{self, Draft};
use crate::stage::Setup;

#[derive(clap::Args)]
pub struct Record {
    /// A scene [default: the film]
    scene: Option<String>,
    /// A built-in playlist or a saved one; a stop that waits for a key gets 5 s
    #[arg(long, value_name = "NAME|FILE.toml", conflicts_with = "scene")]
    playlist: Option<String>,
    /// A .mp4, .webm or .gif file, a folder for PNG files, or a .wav file for the sound alone
    #[arg(long)]
    out: PathBuf,
    /// The first frame's time in seconds [default: the preset's time, else 0]
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    from: Option<f64>,
    /// The time after the last frame [default: the end]
    #[arg(long, value_name = "T", value_parser = parse_time, allow_hyphen_values = true)]
    to: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "30", value_parser = parse_fps, allow_hyphen_values = true)]
    fps: f64,
    /// True motion blur: average this many sub-frames, spread over each frame's time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    shutter: u32,
    /// With the title cards and captions, and for a scene the panels
    #[arg(long)]
    ui: bool,
    #[command(flatten)]
    sound: SoundOptions,
    #[command(flatten)]
    options: Options,
}

/// Where the frames go.
enum Recording {
    Video(Video),
    Folder(Frames),
}

impl Record {
    pub fn run(mut self) -> Outcome {
        let is_folder = self.out.extension().is_none() || spelled_as_folder(&self.out) || self.out.is_dir();
        let is_wav = !is_folder && self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
        let format = (!is_folder && !is_wav).then(|| VideoFormat::of(&self.out)).transpose().bad_input()?;
        if let Some(format) = format {
            self.fit_to(format);
        }
        let (mut setup, end_s) = self.setup()?;
        let opening = &mut setup.slots[setup.first].opening;
        self.from.inspect(|&from| opening.show_from(from));
        let preset_time = opening.time.take();
        let (from, to) = (self.from.or(preset_time).unwrap_or(0.0), self.to.unwrap_or(end_s));
        let frames = ((to - from) * self.fps - 1e-6).ceil().max(0.0) as u64;
        if frames == 0 {
            return Err(anyhow!("--to ({to} s) must be later than --from ({from} s)")).bad_input();
        }
        self.spare_inputs(&setup).bad_input()?;
        setup.sound = self.sound.choice();
        if is_wav {
            return self.record_sound(setup, from..to);
        }
        let has_sound = setup.has_sound() && format.is_some_and(|format| format.sound_options().is_some());
        let sound_folder = has_sound.then(files::temporary_folder).transpose()?;
        let wav = sound_folder.as_ref().map(|folder| folder.path().join("sound.wav"));
        let gpu = self.options.headless_gpu()?;
        let mut recording = match format {
            Some(format) => {
                let draft = Draft::new(&self.out).bad_input()?;
                Recording::Video(Video::start(draft, format, self.options.size, self.fps, frames)?)
            }
            None => Recording::Folder(Frames::start(&self.out).bad_input()?),
        };
        let failed = || format!("cannot record to {}", self.out.display());
        let mut host = Headless::new(&gpu, setup, self.options.size)?;
        host.with_ui = self.ui;
        // An audience sees the captions, and not the lecturer's panels.
        host.stage.panels_shown = self.playlist.is_none() && !host.stage.is_in_film();
        host.tape = wav.as_ref().map(|wav| Tape::start(wav, from..from + frames as f64 / self.fps)).transpose()?;

        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} frames, {eta} left").context("progress bar")?;
        let progress = ProgressBar::new(frames).with_style(style);
        host.run_to(from)?;
        if self.shutter == 1 {
            // A window would have a history by now.
            host.stage.settle(&host.output, u32::MAX);
        }
        for frame in 0..frames {
            host.expose(from + frame as f64 / self.fps, 1.0 / self.fps, self.shutter)?;
            recording.add(&host.picture()).with_context(failed)?;
            progress.inc(1);
        }
        host.tape.take().map(|tape| tape.finish(&mut host.stage)).transpose().with_context(failed)?;
        match recording {
            Recording::Video(video) => {
                video.finish(wav.as_deref().zip(has_sound.then(|| Draft::new(&self.out)).transpose()?))
            }
            Recording::Folder(frames) => frames.finish(),
        }
        .with_context(failed)?;
        progress.finish_and_clear();
        tell(format_args!("{frames} frames are in {}", self.out.display()));
        Ok(())
    }

    /// The scenes run, and nothing is drawn.
    fn record_sound(&self, setup: Setup, kept_s: Range<f64>) -> Outcome {
        if setup.sound == Some(false) {
            return Err(anyhow!("--mute: a .wav file would hold only silence")).bad_input();
        }
        let draft = Draft::new(&self.out).bad_input()?;
        let mut host =
            Headless::new(&self.options.headless_gpu()?, Setup { sound: Some(true), ..setup }, self.options.size)?;
        host.stage.expect_size([0, 0]);
        let failed = || format!("cannot record to {}", self.out.display());
        Tape::start(draft.path(), kept_s.clone()).and_then(|tape| tape.finish(&mut host.stage)).with_context(failed)?;
        host.stage.take_failure()?;
        draft.finish(&[])?;
        tell(format_args!("{:.1} s of sound are in {}", kept_s.end - kept_s.start, self.out.display()));
        Ok(())
    }

    /// What to show, and how long that lasts.
    fn setup(&self) -> Outcome<(Setup, f64)> {
        let lecture = self.playlist.as_deref().filter(|name| !name.eq_ignore_ascii_case(TOUR));
        let setup = match (lecture, self.scene.as_deref().filter(|name| *name != "all")) {
            (Some(name), _) => self.options.playlist_running_alone(name)?,
            (None, Some(name)) => self.options.setup(&[find_scene(name).bad_input()?])?,
            (None, None) => self.options.show(None, self.playlist.as_deref(), 1, false)?,
        };
        let listed_s = setup.lecture.playlist.length_s() + setup.film.length_s();
        if listed_s > 0.0 {
            return Ok((setup, listed_s));
        }
        let shown = if setup.touring && setup.first < setup.tour_length() {
            setup.first..setup.tour_length()
        } else {
            setup.first..setup.first + 1
        };
        let length_s = setup.slots[shown].iter().map(|slot| slot.def.script.duration_s).sum();
        Ok((setup, length_s))
    }

    /// The frames are drawn as the format needs them, so that none has to be padded, stretched or dropped.
    fn fit_to(&mut self, format: VideoFormat) {
        let (size, fps) = (format.fit_size(self.options.size), format.fit_fps(self.fps));
        if size != self.options.size {
            tell(format_args!("note: players need even sides, so the video is {}x{}", size[0], size[1]));
        }
        if fps != self.fps {
            tell(format_args!("note: players slow a faster GIF down, so it has {fps} frames a second"));
        }
        (self.options.size, self.fps) = (size, fps);
    }

    fn spare_inputs(&self, setup: &Setup) -> Result<()> {
        let mut outputs = Outputs::default();
        outputs.add("--out", [&self.out])?;
        // A frame that is not there yet is no input.
        outputs.add("--out", frames_in(&self.out)?)?;
        self.options.spare_inputs(&outputs, setup)
    }
}

impl Recording {
    fn add(&mut self, frame: &RgbImage) -> Result<()> {
        match self {
            Self::Video(video) => video.add(frame),
            Self::Folder(frames) => frames.add(frame),
        }
    }
}

fn parse_fps(text: &str) -> Result<f64> {
    text.parse().ok().filter(|fps| (0.01..=1000.0).contains(fps)).context("write a number from 0.01 to 1000")
}
