//! The options of every command that draws, checked before any long work.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};

use super::catalog::{self, find_scene};
use super::comparison::ComparisonOptions;
#[cfg(not(target_arch = "wasm32"))]
use super::outputs::Outputs;
use crate::failure::{Blame, Failure, Outcome};
use crate::framework::playlist::{Playlist, Stop, TOUR};
use crate::framework::resolution::Resolution;
use crate::framework::script::Quality;
use crate::framework::{Press, SceneDef, StageParams};
use crate::geometry::camera::Camera;
use crate::gl::Gpu;
use crate::params::limits::checked_time;
use crate::params::preset::Preset;
use crate::params::{Params, Side, Value, parse_camera, preset_file, toml_file, unknown};
use crate::platform::files;
use crate::stage::{Lecture, SceneSlot, Setup};

#[derive(clap::Args, Clone)]
pub struct Options {
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size, allow_hyphen_values = true)]
    pub size: [u32; 2],
    /// low, medium or high [default: high; a window picks what holds its frame rate]
    #[arg(long, value_parser = parse_quality)]
    pub quality: Option<Quality>,
    /// A built-in preset or a saved one
    #[arg(long, value_name = "NAME|FILE.toml")]
    pub preset: Option<String>,
    /// Set a parameter in every scene that has it; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
    /// Eye and target in metres, Y up, instead of the camera track; then optionally the field of view and the roll
    #[arg(long, value_name = "X,Y,Z:X,Y,Z[:FOV[:ROLL]]", value_parser = parse_camera, allow_hyphen_values = true)]
    pub camera: Option<Camera>,
    /// Tap (1.5:Space) or hold (0..2:W) a key; repeatable
    #[arg(long = "press", value_name = "T[..T2]:KEY", value_parser = Press::parse, allow_hyphen_values = true)]
    pub presses: Vec<Press>,
    /// Read shaders from this folder; a window reloads them when they change
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    #[command(flatten)]
    pub comparison: ComparisonOptions,
}

#[derive(clap::Args, Clone, Copy)]
pub struct SoundOptions {
    /// No sound
    #[arg(long)]
    mute: bool,
    /// Sound where it would be off: in a lecture, with a clicker, or when it was switched off last time
    #[arg(long, conflicts_with = "mute")]
    sound: bool,
}

impl SoundOptions {
    pub fn choice(self) -> Option<bool> {
        (self.mute || self.sound).then_some(self.sound)
    }
}

impl Options {
    /// A setup of every scene that opens with `run[0]`. The options apply to the scenes of `run`.
    pub fn setup(&self, run: &[&'static SceneDef]) -> Outcome<Setup> {
        let slots = self.slots(run).bad_input()?;
        let quality = self.quality.unwrap_or(Quality::High);
        for def in run {
            let slot = &slots[slot_of(def)];
            for side in Side::BOTH {
                let mut settings = def.settings(quality, &slot.overrides);
                settings.extend(slot.comparison.as_ref().map(|comparison| comparison.compared.setting(side)));
                let stage = StageParams::from_settings(&settings);
                Resolution::check(self.size, stage.scale, stage.samples).bad_input()?;
            }
        }
        Ok(Setup { presses: self.presses.clone(), ..Setup::new(slots, slot_of(run[0]), quality) })
    }

    /// What a window shows: a lecture, a scene on its own track, or the film. Asking for a view, or for a start
    /// `at_time`, is asking for a scene.
    pub fn show(&self, scene: Option<&str>, playlist: Option<&str>, stop: usize, at_time: bool) -> Outcome<Setup> {
        match playlist {
            Some(name) if !name.eq_ignore_ascii_case(TOUR) => self.playlist(name, stop),
            None if scene.is_some() || at_time || self.has_view() => self.tour(scene),
            _ => {
                let mut setup = self.playlist(TOUR, stop)?;
                let Lecture { playlist: film, place, .. } = std::mem::take(&mut setup.lecture);
                Ok(Setup { film, first_shot: Some(place), ..setup })
            }
        }
    }

    fn has_view(&self) -> bool {
        self.preset.is_some() || self.camera.is_some() || self.comparison.key().is_some()
    }

    /// Every scene on its own track, from `first`, else from the preset's scene, else from the start.
    fn tour(&self, first: Option<&str>) -> Outcome<Setup> {
        let mut run: Vec<&'static SceneDef> = catalog::everything().iter().collect();
        let of_preset =
            || self.preset.as_ref().map(|name| find_preset(name, &run).map(|(def, _)| def).context("--preset"));
        let first = first.map(find_scene).or_else(of_preset).transpose().bad_input()?;
        run.rotate_left(first.map_or(0, slot_of));
        Ok(Setup { touring: true, ..self.setup(&run)? })
    }

    /// A setup of every scene that opens at a `stop` of a playlist, counted from 1.
    pub fn playlist(&self, name: &str, stop: usize) -> Outcome<Setup> {
        if self.has_view() {
            return Err(anyhow!(
                "--playlist: its stops have their own presets, cameras and comparisons; leave those out"
            ))
            .bad_input();
        }
        let mut setup = self.tour(None)?;
        let playlist = Playlist::find(name, &setup.defs()).context("--playlist").bad_input()?;
        for (index, stop) in playlist.stops.iter().enumerate() {
            self.check_stop(stop, &setup)
                .with_context(|| format!("--playlist: {name}: stop {}", index + 1))
                .bad_input()?;
        }
        let count = playlist.stops.len();
        if !(1..=count).contains(&stop) {
            return Err(anyhow!("--stop: there is no stop {stop}; {name} has {count} stops")).bad_input();
        }
        let mut lecture = Lecture::new(playlist, toml_file::as_path(name));
        lecture.place = stop - 1;
        setup.start_with(lecture);
        Ok(setup)
    }

    /// As [`Self::playlist`], from the first stop, for where nobody presses a key.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn playlist_running_alone(&self, name: &str) -> Outcome<Setup> {
        let mut setup = self.playlist(name, 1)?;
        setup.lecture.playlist.run_alone();
        Ok(setup)
    }

    fn check_stop(&self, stop: &Stop, setup: &Setup) -> Result<()> {
        check_files(stop.values())?;
        let slot = &setup.slots[slot_of(find_scene(stop.scene)?)];
        let mut settings = slot.def.settings(setup.quality, &slot.given);
        stop.values().try_for_each(|(key, value)| {
            settings.insert(key, value.clone());
            let stage = StageParams::from_settings(&settings);
            Resolution::check(self.size, stage.scale, stage.samples).map(drop)
        })
    }

    /// One setup for each scene of `run`, for commands that take them one at a time.
    pub fn setups(&self, run: &[&'static SceneDef]) -> Outcome<Vec<Setup>> {
        let setup = self.setup(run)?;
        let for_scene = |def: &&'static SceneDef| {
            let mut setup = Setup { first: slot_of(def), ..setup.clone() };
            let opening = &mut setup.slots[setup.first].opening;
            opening.camera = self.camera.or(opening.camera);
            setup
        };
        Ok(run.iter().map(for_scene).collect())
    }

    /// Fails if one of `outputs` is a file that these options make `setup` read.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn spare_inputs(&self, outputs: &Outputs, setup: &Setup) -> Result<()> {
        self.shaders.iter().try_for_each(|folder| outputs.spare_shaders(folder))?;
        self.preset.as_deref().and_then(toml_file::as_path).map(|path| outputs.spare_preset(path)).transpose()?;
        outputs.spare_lecture(&setup.lecture)?;
        outputs.spare_parameters(setup)
    }

    /// A context without a display that can draw at the size asked for.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless_gpu(&self) -> Outcome<Rc<Gpu>> {
        let gpu = Gpu::headless()?;
        self.set_up(&gpu)?;
        Ok(Rc::new(gpu))
    }

    pub fn set_up(&self, gpu: &Gpu) -> Outcome {
        let ([width, height], limit) = (self.size, gpu.max_texture_size());
        if width.max(height) > limit {
            return Err(Failure::BadInput(anyhow!(
                "--size {width}x{height} is past this driver's limit of {limit}x{limit}"
            )));
        }
        gpu.read_shaders_from(self.shaders.clone());
        Ok(())
    }

    fn slots(&self, run: &[&'static SceneDef]) -> Result<Vec<SceneSlot>> {
        self.shaders.as_deref().map(check_shader_folder).transpose()?;
        let mut slots = Vec::from_iter(catalog::everything().iter().map(|def| SceneSlot::new(def, Preset::default())));
        if let Some(name) = &self.preset {
            let (def, preset) = find_preset(name, run).context("--preset")?;
            // Several scenes may have a built-in preset of one name.
            let namesakes = run.iter().filter_map(|def| Some((*def, def.script.preset(name).ok()?.clone())));
            for (def, preset) in namesakes.chain([(def, preset)]) {
                slots[slot_of(def)] = SceneSlot::new(def, preset);
            }
        }
        for assignment in &self.sets {
            let (key, text) =
                assignment.split_once('=').with_context(|| format!("--set {assignment}: write KEY=VALUE"))?;
            let owners: Vec<&SceneDef> =
                run.iter().copied().filter(|def| def.schema.info(key.trim()).is_ok()).collect();
            if owners.is_empty() {
                return Err(unknown_key(key.trim(), run).context("--set"));
            }
            for def in owners {
                let (key, value) = def.schema.parse(key.trim(), text).context("--set")?;
                let slot = &mut slots[slot_of(def)];
                slot.of_preset.remove(key);
                slot.given.insert(key, value.clone());
                slot.overrides.insert(key, value);
            }
        }
        for def in run {
            slots[slot_of(def)].comparison = self.comparison.for_scene(def).context("--compare")?;
        }
        if let Some(key) = self.comparison.key().filter(|_| slots.iter().all(|slot| slot.comparison.is_none())) {
            return Err(unknown_key(key, run).context("--compare"));
        }
        check_files(slots.iter().flat_map(SceneSlot::values))?;
        let opening = &mut slots[slot_of(run[0])].opening;
        opening.camera = self.camera.or(opening.camera);
        Ok(slots)
    }
}

pub fn check_shader_folder(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "--shaders: {0} is not a folder; `showreel shaders --out {0}` makes it", folder.display());
    Ok(())
}

fn check_files<'a>(values: impl Iterator<Item = (&'static str, &'a Value)>) -> Result<()> {
    for (key, value) in values.filter(|(_, value)| value.is_file()) {
        if let Value::Path(path) = value {
            files::open_ordinary(path).context(key)?;
        }
    }
    Ok(())
}

fn slot_of(def: &SceneDef) -> usize {
    catalog::everything().iter().position(|other| other.name == def.name).unwrap_or(0)
}

fn find_preset(name: &str, run: &[&'static SceneDef]) -> Result<(&'static SceneDef, Preset)> {
    if let Some(path) = toml_file::as_path(name) {
        return preset_file::load(path, |scene| {
            let def = scene.map_or(Ok(run[0]), find_scene)?;
            ensure!(run.iter().any(|other| other.name == def.name), "it is for the {} scene", def.name);
            Ok((def, &def.schema))
        });
    }
    let found = run.iter().find_map(|def| Some((*def, def.script.preset(name).ok()?.clone())));
    found.ok_or_else(|| unknown("preset", name, run.iter().flat_map(|def| def.script.preset_names())))
}

fn unknown_key(key: &str, run: &[&'static SceneDef]) -> anyhow::Error {
    let error = unknown("parameter", key, run.iter().flat_map(|def| def.schema.keys()));
    match catalog::everything().iter().find(|def| def.schema.info(key).is_ok()) {
        Some(owner) => anyhow!("{error} (\"{key}\" belongs to the {} scene)", owner.name),
        None => error,
    }
}

fn parse_size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse::<u32>().ok().filter(|pixels| *pixels > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.context("write a width and a height of at least 1, such as 1280x720")
}

pub fn parse_quality(text: &str) -> Result<Quality> {
    let found = Quality::ALL.iter().copied().find(|quality| quality.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| unknown("quality", text, Quality::ALL.iter().map(|quality| quality.name())))
}

pub fn parse_time(text: &str) -> Result<f64> {
    checked_time(text.trim().parse().unwrap_or(f64::NAN))
}
