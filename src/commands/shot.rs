//! `showreel shot`: one frame to a file.

use std::path::{Path, PathBuf};

use crate::params::preset_file::Saving;
use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::catalog::find_scenes;
use super::debugging::{self, Debugging};
use super::options::{Options, parse_time};
use super::outputs::{Outputs, SAVE_PRESET};
use crate::failure::{Blame, Outcome};
use crate::framework::SceneDef;
use crate::gl::PassStats;
use crate::host::headless::Headless;
use crate::params::{Compared, Side, Value, unknown};
use crate::platform::files::picture::PictureFile;
use crate::platform::files::{self, Draft};
use crate::stage::debugger::Debugger;
use crate::stage::keys::may_change_scene;
use crate::stage::{Setup, Stage};

#[derive(clap::Args)]
pub struct Shot {
    /// A scene, or `all`
    scene: String,
    /// A .png or .jpg file; a folder for `all`, or for several times
    #[arg(long)]
    out: PathBuf,
    /// Seconds; several (0,5,10) give FOLDER/SCENE-TIME.png [default: the preset's time, else the scene's poster time]
    #[arg(long, value_name = "T", value_parser = parse_time, value_delimiter = ',', allow_hyphen_values = true)]
    time: Vec<f64>,
    /// An intermediate target instead of the final picture
    #[arg(long, value_name = "NAME")]
    buffer: Option<String>,
    /// With the panels
    #[arg(long)]
    ui: bool,
    /// True motion blur: average this many sub-frames, spread over a thirtieth of a second
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    shutter: u32,
    /// Write a preset that draws this picture again
    #[arg(long, value_name = "F.toml")]
    save_preset: Option<PathBuf>,
    /// Write the counters and readouts as JSON; for several pictures, an object with each one's name as key
    #[arg(long, value_name = "F.json")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    debugging: Debugging,
    #[command(flatten)]
    options: Options,
}

impl Shot {
    pub fn run(mut self) -> Outcome {
        let run = find_scenes(std::slice::from_ref(&self.scene)).bad_input()?;
        let setups = self.options.setups(&run)?;
        self.time.sort_by(f64::total_cmp);
        let buffers: Vec<Option<&'static str>> =
            run.iter().map(|def| self.buffer_of(def)).collect::<Result<_>>().bad_input()?;
        let several = self.is_several();
        if several && self.save_preset.is_some() {
            return Err(anyhow!("--save-preset takes one scene at one time")).bad_input();
        }
        self.debugging.check(self.options.size, self.stats.is_some() || self.ui).bad_input()?;
        self.prepare_outputs(&run, &setups[0]).bad_input()?;
        let mut preset_file =
            self.save_preset.as_deref().map(|path| self.begin_preset(path, run[0])).transpose().bad_input()?;
        let stats_file = self.stats.as_deref().map(Draft::new).transpose().bad_input()?;
        let gpu = self.options.headless_gpu()?;

        let mut stats = serde_json::Map::new();
        for (mut setup, buffer) in setups.into_iter().zip(buffers) {
            let slot = &mut setup.slots[setup.first];
            self.time.first().inspect(|&&time| slot.opening.show_from(time));
            // The viewer's clock runs from zero to the preset's time, so that `--press` counts from the scene's start.
            let (def, own_time) = (slot.def, slot.opening.time.take());
            let times =
                if self.time.is_empty() { vec![own_time.unwrap_or(def.script.poster_s)] } else { self.time.clone() };

            let mut host = Headless::new(&gpu, setup, self.options.size)?;
            host.with_ui = self.ui;
            for &time in &times {
                host.stage.inspected = buffer;
                host.run_to(time)?;
                // A key on the way may have closed it.
                host.stage.inspected = buffer;
                if let Some(file) = preset_file.take() {
                    finish_preset(file, &mut host.stage)?;
                }
                host.debugger = self.debugging.debugger(stats_file.is_some(), self.ui);
                match self.shutter {
                    1 => host.draw_settled(u32::MAX)?,
                    sub_frames => host.expose(time, 1.0 / 30.0, sub_frames)?,
                }
                if let Some(debugger) = host.stage.debugger.take() {
                    debugging::check_draw(&debugger, def.name).bad_input()?;
                    stats.insert(self.name(def, time), describe(&host.stage, &debugger));
                }
                PictureFile::new(&self.path(def, time))?.write(&host.picture())?;
            }
        }
        if let Some(file) = stats_file {
            let stats = if several { stats.into() } else { stats.into_values().next().unwrap_or_default() };
            file.finish(format!("{stats:#}\n").as_bytes())?;
        }
        Ok(())
    }

    fn is_several(&self) -> bool {
        self.scene == "all" || self.time.len() > 1
    }

    fn name(&self, def: &SceneDef, time: f64) -> String {
        if self.time.len() > 1 { format!("{}-{time}", def.name) } else { def.name.to_owned() }
    }

    fn path(&self, def: &SceneDef, time: f64) -> PathBuf {
        if self.is_several() { self.out.join(self.name(def, time) + ".png") } else { self.out.clone() }
    }

    /// Makes the folder, and fails unless every picture can be written and no output harms another file of the run.
    fn prepare_outputs(&self, run: &[&SceneDef], setup: &Setup) -> Result<()> {
        // A lone time is no part of a name, so any will do.
        let times = if self.time.is_empty() { &[0.0] } else { &self.time[..] };
        let pictures: Vec<PathBuf> =
            run.iter().flat_map(|def| times.iter().map(|&time| self.path(def, time))).collect();
        let folder = self.is_several().then_some(&self.out);
        let mut outputs = Outputs::default();
        outputs.add("--out", pictures.iter().chain(folder))?;
        outputs.add("--stats", &self.stats)?;
        outputs.add(SAVE_PRESET, &self.save_preset)?;
        self.options.spare_inputs(&outputs, setup)?;
        folder.map(|folder| files::make_folder(folder)).transpose()?;
        pictures.iter().try_for_each(|path| PictureFile::check(path))
    }

    fn begin_preset(&self, path: &Path, def: &SceneDef) -> Result<Saving> {
        let file = Saving::begin(path)?;
        // With such a key, the scene that will be saved is known only at the end.
        if !self.options.presses.iter().any(may_change_scene) {
            file.check_scene(def.name, &def.schema)?;
        }
        Ok(file)
    }

    fn buffer_of(&self, def: &SceneDef) -> Result<Option<&'static str>> {
        let Some(name) = &self.buffer else { return Ok(None) };
        let names: Vec<&'static str> = def.all_buffers().iter().map(|buffer| buffer.name).collect();
        let found = names.iter().copied().find(|known| known.eq_ignore_ascii_case(name));
        ensure!(found.is_some(), unknown(&format!("buffer of {}", def.name), name, names));
        Ok(found)
    }
}

fn finish_preset(file: Saving, stage: &mut Stage) -> Outcome {
    if stage.fade() > 0.0 {
        let advice = "no preset can hold the fade from one scene to the next; give a later --time";
        return Err(anyhow!("--save-preset: {advice}")).bad_input();
    }
    let def = stage.def();
    file.check_scene(def.name, &def.schema).bad_input()?;
    Ok(file.finish(def.name, &def.schema, &stage.capture_preset())?)
}

/// The last frame's counters and readouts.
fn describe(stage: &Stage, debugger: &Debugger) -> serde_json::Value {
    let passes = &debugger.findings.passes;
    let pass = |pass: &PassStats| {
        let PassStats { name, draw_calls, triangles, target, size, .. } = pass;
        json!({"name": name, "draw_calls": draw_calls, "triangles": triangles, "target": target, "size": size})
    };
    // A count is written without a decimal point.
    let number =
        |value: f64| if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) };
    let readouts = |side: Side| {
        let readouts =
            stage.player.iter().filter_map(|player| player.scene_on(side)).flat_map(|scene| scene.readouts());
        readouts.map(|(name, value)| (name.to_owned(), number(value))).collect::<serde_json::Map<_, _>>()
    };
    let sides = |compared: &Compared| {
        let values = compared.values.each_ref().map(Value::to_string);
        json!({"key": compared.key, "values": values, "readouts": Side::BOTH.map(readouts)})
    };
    let mut stats = json!({
        "scene": stage.def().name,
        "time": stage.player.as_ref().map(|player| player.time()),
        "draw_calls": passes.iter().map(|pass| pass.draw_calls).sum::<u64>(),
        "triangles": passes.iter().map(|pass| pass.triangles).sum::<u64>(),
        "gl_errors": stage.gpu.fault_count(),
        "gl_objects": stage.gpu.live_objects(),
        "non_finite_pixels": stage.non_finite_pixels(),
        "passes": passes.iter().map(pass).collect::<Vec<_>>(),
        "readouts": readouts(Side::Right),
        "compared": stage.compared().map(sides),
    });
    debugging::describe(debugger, &mut stats);
    stats
}
