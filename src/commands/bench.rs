//! `showreel bench`: frame times along the camera tracks, beside a yardstick measured in the same run.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde::Serialize;
use web_time::Instant;

use super::catalog::find_scenes;
use super::options::Options;
use crate::failure::{Blame, Outcome};
use crate::framework::playlist::{Playlist, Stop, TOUR, Transition};
use crate::framework::{Audience, Kernel, TICK_S, TICKS_PER_S};
use crate::geometry::grid::Grid;
use crate::geometry::noise::hash;
use crate::gl::{Format, Gpu, PassSpec, Pipeline, Sampling, Shape, Target, TargetSpec, Texture};
use crate::host::headless::Headless;
use crate::platform::files;
use crate::platform::files::console::print;
use crate::sound::{Cue, FilmClock, Mixer, RATE_HZ, Score};
use crate::stage::{Lecture, Setup};

const BURSTS: u32 = 4;
/// After each burst, this many more frames are timed pass by pass, which would distort the burst itself.
const PROFILED_FRAMES: u32 = 3;
const BLITS: usize = 31;

#[derive(clap::Args)]
pub struct Bench {
    /// Scenes [default: all]
    scenes: Vec<String>,
    /// Time each scene of a playlist along its stops
    #[arg(long, value_name = "NAME|FILE.toml", conflicts_with = "scenes")]
    playlist: Option<String>,
    /// Timed frames a scene, in four bursts
    #[arg(long, default_value_t = 80, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Report {
    renderer: String,
    size: [u32; 2],
    quality: &'static str,
    blit_ms: f64,
    scenes: Vec<SceneTimes>,
    kernels: Vec<Kernel>,
    /// Only for the film.
    #[serde(skip_serializing_if = "Option::is_none")]
    sound: Option<SoundCost>,
}

/// The share of one core that synthesis takes, over the score's seconds.
#[derive(Serialize)]
struct SoundCost {
    median: f64,
    worst: f64,
}

#[derive(Serialize)]
struct SceneTimes {
    name: &'static str,
    load_ms: f64,
    median_ms: f64,
    stutter: f64,
    update_ms: f64,
    burst_median_ms: Vec<f64>,
    passes: Vec<PassTime>,
}

#[derive(Serialize)]
struct PassTime {
    name: String,
    ms: f64,
}

impl Bench {
    pub fn run(self) -> Outcome {
        let setups = match &self.playlist {
            Some(name) => scene_by_scene(&self.options.playlist_running_alone(name)?, name == TOUR),
            None => self.options.setups(&find_scenes(&self.scenes).bad_input()?)?,
        };
        let run = Vec::from_iter(setups.iter().map(|setup| setup.slots[setup.first].def));
        let quality = setups[0].quality.name();
        let gpu = self.options.headless_gpu()?;
        // Loading is timed from an empty cache, and the user's own is left alone.
        let cache = files::temporary_folder()?;
        files::use_cache_folder(cache.path());

        // The yardstick is taken between the scenes, so that it sees the same load on the machine.
        let mut blits = blit_times(&gpu, self.options.size);
        let mut scenes = Vec::new();
        for setup in setups {
            scenes.push(self.time_scene(&gpu, setup)?);
            blits.extend(blit_times(&gpu, self.options.size));
        }
        let report = Report {
            renderer: gpu.renderer.clone(),
            size: self.options.size,
            quality,
            blit_ms: percentile(&blits, 0.5),
            scenes,
            kernels: run.iter().flat_map(|def| (def.kernels)()).collect(),
            sound: self
                .playlist
                .as_ref()
                .filter(|name| name.eq_ignore_ascii_case(TOUR))
                .map(|_| time_sound())
                .transpose()?,
        };
        if self.json {
            print(serde_json::to_string_pretty(&report).context("cannot write JSON")?)?;
        } else {
            report.print()?;
        }
        Ok(())
    }

    fn time_scene(&self, gpu: &Rc<Gpu>, mut setup: Setup) -> Outcome<SceneTimes> {
        setup.audience = Audience::Benchmark;
        setup.slots[setup.first].opening.time = None;
        let of_playlist_s = setup.lecture.is_on.then(|| setup.lecture.playlist.length_s());
        let start = Instant::now();
        let mut host = Headless::new(gpu, setup, self.options.size)?;
        host.draw()?;
        gpu.finish();
        let load_ms = ms_since(start);

        let def = host.stage.def();
        let length_s = of_playlist_s.unwrap_or(def.script.duration_s);
        let (mut frames, mut updates, mut burst_median_ms, mut stutter) = (Vec::new(), Vec::new(), Vec::new(), 1.0_f64);
        let mut passes: BTreeMap<String, (usize, f64)> = BTreeMap::new();
        for burst in 0..BURSTS {
            arrive(&mut host, length_s * (f64::from(burst) + 0.5) / f64::from(BURSTS))?;
            let mut times = Vec::new();
            for _ in 0..(self.frames + BURSTS - 1 - burst) / BURSTS {
                let (frame_ms, update_ms) = time_frame(&mut host)?;
                times.push(frame_ms);
                updates.push(update_ms);
            }
            if !times.is_empty() {
                stutter = stutter.max(percentile(&times, 0.95) / percentile(&times, 0.5));
                burst_median_ms.push(percentile(&times, 0.5));
            }
            frames.extend(times);

            gpu.time_passes(true);
            for _ in 0..PROFILED_FRAMES {
                time_frame(&mut host)?;
                for (order, pass) in gpu.passes().into_iter().enumerate() {
                    passes.entry(pass.name).or_insert((order, 0.0)).1 += pass.ms / f64::from(BURSTS * PROFILED_FRAMES);
                }
            }
            gpu.time_passes(false);
        }
        let mut passes = Vec::from_iter(passes);
        passes.sort_by_key(|(_, (order, _))| *order);
        Ok(SceneTimes {
            name: def.name,
            load_ms,
            median_ms: percentile(&frames, 0.5),
            stutter,
            update_ms: percentile(&updates, 0.5),
            burst_median_ms,
            passes: passes.into_iter().map(|(name, (_, ms))| PassTime { name, ms }).collect(),
        })
    }
}

/// For each scene of a playlist, one of only its stops. None pauses, so that each frame has its tick.
fn scene_by_scene(whole: &Setup, is_film: bool) -> Vec<Setup> {
    let mut parts: Vec<Playlist> = Vec::new();
    for visit in whole.lecture.playlist.stops.chunk_by(|stop, next| stop.scene == next.scene) {
        let running = |stop: &Stop| Stop { paused: false, transition: Transition::Cut, ..stop.clone() };
        let mut stops = Vec::from_iter(visit.iter().map(running));
        stops[0].view.time.get_or_insert(0.0);
        match parts.iter_mut().find(|part| part.stops[0].scene == stops[0].scene) {
            Some(part) => part.stops.extend(stops),
            None => parts.push(Playlist { stops, ..Playlist::default() }),
        }
    }
    let setup = |mut part: Playlist| {
        // As in a window, the film's shots leave alone what the quality sets.
        for slot in whole.slots.iter().filter(|_| is_film) {
            let tier = slot.def.script.tier(whole.quality);
            let own = part.stops.iter_mut().filter(|stop| stop.scene == slot.def.name);
            own.for_each(|stop| stop.view.set.retain(|key, _| !tier.contains_key(key)));
        }
        let mut setup = Setup { touring: false, ..whole.clone() };
        setup.start_with(Lecture::new(part, None));
        setup
    };
    parts.into_iter().map(setup).collect()
}

/// Gets to a burst as a flight would have: with this place's background work done and its shaders compiled.
fn arrive(host: &mut Headless, viewer_s: f64) -> Outcome {
    host.run_to(viewer_s)?;
    for audience in [Audience::File, Audience::Benchmark] {
        host.stage.player.iter_mut().for_each(|player| player.audience = audience);
        host.draw()?;
    }
    host.stage.gpu.finish();
    Ok(())
}

/// The time of one tick with its frame, and of the tick alone.
fn time_frame(host: &mut Headless) -> Outcome<(f64, f64)> {
    let start = Instant::now();
    host.stage.advance_to(host.stage.viewer_s + f64::from(TICK_S));
    let update_ms = ms_since(start);
    host.draw()?;
    host.stage.gpu.finish();
    Ok((ms_since(start), update_ms))
}

fn time_sound() -> Result<SoundCost> {
    let score = Score::load()?;
    let sections = score.sections.clone();
    let mut mixer = Mixer::new(score, RATE_HZ, 0.0);
    let mut shares = Vec::new();
    for (scene, section_s) in sections {
        for second in 0..(section_s.end - section_s.start) as u32 {
            let start = Instant::now();
            for tick in second * TICKS_PER_S..(second + 1) * TICKS_PER_S {
                let elapsed_s = f64::from(tick) / f64::from(TICKS_PER_S);
                let film = Some(FilmClock { shot_s: section_s.start, elapsed_s, stays: false });
                mixer.follow(Some(Cue { scene: scene.clone(), film, speed: 1.0, ..Cue::default() }));
                (0..RATE_HZ / TICKS_PER_S).for_each(|_| _ = std::hint::black_box(mixer.next_sample()));
            }
            shares.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(SoundCost { median: percentile(&shares, 0.5), worst: percentile(&shares, 1.0) })
}

/// Times one full-screen bilinear RGBA8 textured pass, several times.
fn blit_times(gpu: &Gpu, size: [u32; 2]) -> Vec<f64> {
    let noise = Grid::from_fn(size[0] as usize, size[1] as usize, |x, y| hash(x as i32, y as i32, 0));
    let source = Texture::from_grid(gpu, "yardstick-source", &noise, Format::Rgba8, Sampling::LINEAR);
    let target = Target::new(gpu, "yardstick", TargetSpec::new(Shape::Flat(size), Format::Rgba8));
    let blit = |_| {
        let start = Instant::now();
        gpu.pass(PassSpec::new("blit", &target), |pass| {
            pass.bind(&Pipeline::screen("common/copy.frag"), &[]).set("u_source", &source).fill();
        });
        gpu.finish();
        ms_since(start)
    };
    // The first one compiles the shader.
    (0..=BLITS).map(blit).collect::<Vec<_>>().split_off(1)
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// By nearest rank.
fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((share * sorted.len() as f64).ceil() as usize).saturating_sub(1)]
}

impl Report {
    fn print(&self) -> Result<()> {
        let [width, height] = self.size;
        print(format!("{}, {width}x{height}, {}; a blit takes {:.2} ms\n", self.renderer, self.quality, self.blit_ms))?;
        print("scene      load ms  median ms    blits  stutter  update ms")?;
        for SceneTimes { name, load_ms, median_ms, stutter, update_ms, passes, .. } in &self.scenes {
            let blits = median_ms / self.blit_ms;
            print(format!("{name:8} {load_ms:9.0} {median_ms:10.2} {blits:8.1} {stutter:8.2} {update_ms:10.2}"))?;
            passes.iter().try_for_each(|pass| print(format!("  {:16} {:10.2}", pass.name, pass.ms)))?;
        }
        for Kernel { name, baseline_ms, tuned_ms } in &self.kernels {
            print(format!(
                "{name}: {baseline_ms:.3} ms plain, {tuned_ms:.3} ms tuned, {:.1} times as fast",
                baseline_ms / tuned_ms
            ))?;
        }
        if let Some(SoundCost { median, worst }) = self.sound {
            print(format!("sound: {:.1}% of a core, and {:.1}% in its worst second", 100.0 * median, 100.0 * worst))?;
        }
        Ok(())
    }
}
