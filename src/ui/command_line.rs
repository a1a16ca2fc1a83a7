//! The command that draws what is on show.

use std::path::Path;

use anyhow::{Context, Result};

use crate::framework::{Key, KeyEffect, Press, SceneDef};
use crate::params::limits::MAX_TIME_S;
use crate::params::preset::Preset;
use crate::params::{Value, camera_text};
use crate::stage::{Comparison, Stage};

/// A `shot` command; with `play` in its place and no `--out`, it opens a window. What options cannot say goes into a
/// new preset in `folder`, which the command names.
pub fn command_line(stage: &mut Stage, folder: &Path) -> Result<String> {
    let (def, preset) = (stage.def(), stage.capture_preset());
    let name = def.name;
    let mut words = vec![format!("showreel shot {name} --out {name}.png --quality {}", stage.setup.quality.name())];
    let time = preset.time.filter(|time| *time <= MAX_TIME_S);
    words.extend(time.map(|time| format!("--time {time}")));
    words.extend(preset.camera.map(|camera| format!("--camera {}", camera_text(&camera))));
    let settings = preset.set.iter().filter(|(_, value)| is_text(value));
    words.extend(settings.map(|(key, value)| format!("--set {}", quoted(&format!("{key}={value}")))));
    words.extend(stage.comparison.iter().flat_map(comparison_options));

    if time == preset.time && preset.history.is_empty() && preset.set.values().all(is_text) && only_acts(def, &preset) {
        words.extend(preset.presses.iter().map(|press| format!("--press {}", quoted(press))));
        // A tap of this key frees a placed camera without moving it.
        let freeing = if def.steers { Key::C } else { Key::Up };
        words.extend(time.filter(|_| preset.flown).map(|time| format!("--press {time}:{}", freeing.name())));
    } else {
        let path = stage.save_new_preset(folder, stage.current, &preset)?;
        let text = path.to_str().with_context(|| format!("no command can name {}", path.display()))?;
        words.push(format!("--preset {}", quoted(text)));
    }
    Ok(words.join(" "))
}

fn comparison_options(comparison: &Comparison) -> Vec<String> {
    let Comparison { compared, divider, side_by_side } = comparison;
    let [left, right] = compared.values.each_ref().map(|value| quoted(&value.to_string()));
    let mut words = vec![format!("--compare {} {left} {right}", compared.key)];
    words.extend((*divider != 0.5).then(|| format!("--divider {divider}")));
    words.extend(side_by_side.then(|| "--side-by-side".to_owned()));
    words
}

fn is_text(value: &Value) -> bool {
    !matches!(value, Value::Path(path) if path.to_str().is_none())
}

/// Whether `--press` would hand each of the preset's keys to the scene, as the preset does.
fn only_acts(def: &SceneDef, preset: &Preset) -> bool {
    let acts = |key: &Key| def.keys.iter().any(|own| own.key == *key && own.effect == KeyEffect::Scene);
    preset.presses.iter().all(|text| Press::parse(text).is_ok_and(|press| press.keys.iter().all(acts)))
}

fn quoted(word: &str) -> String {
    match !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "._-=,:/+".contains(letter)) {
        true => word.to_owned(),
        false if cfg!(windows) => format!("\"{word}\""),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
