//! From a preset to what is on show, and back.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Stage;
use crate::framework::CameraMode;
use crate::params::limits::MAX_SAVED_TIME_S;
use crate::params::preset::Preset;
use crate::params::{Value, preset_file, unknown};

impl Stage {
    /// A preset takes the place of all earlier changes, but for a file of the user's own that it does not name.
    pub fn apply_preset(&mut self, preset: &Preset) {
        self.leave_stop();
        let mut overrides = self.overrides().clone();
        overrides.retain(|_, value| matches!(value, Value::Path(_)));
        overrides.extend(preset.set.clone());
        self.edit(overrides);
        self.saved[self.current].follow_preset(&preset.set);
        self.setup.slots[self.current].of_preset.clone_from(&preset.set);
        self.take_position(preset);
    }

    /// Applies a preset to the scene in `slot`, and goes there.
    pub fn open_preset(&mut self, slot: usize, preset: Preset) {
        if slot == self.current && self.player.is_some() {
            return self.apply_preset(&preset);
        }
        let before = std::mem::replace(&mut self.setup.slots[slot].overrides, preset.set.clone());
        self.history.remember(slot, before);
        self.saved[slot].follow_preset(&preset.set);
        self.setup.slots[slot].of_preset.clone_from(&preset.set);
        self.setup.slots[slot].opening = preset;
        self.go_to(slot);
    }

    /// A preset's file, with the slot of its scene. One that names no scene is for the scene on show.
    pub fn read_preset(&self, path: &Path) -> Result<(usize, Preset)> {
        let slots = &self.setup.slots;
        preset_file::load(path, |scene| {
            let names = || slots.iter().map(|slot| slot.def.name);
            let scene = scene.unwrap_or(self.def().name);
            let index = names().position(|name| name.eq_ignore_ascii_case(scene));
            index.map(|index| (index, &slots[index].def.schema)).ok_or_else(|| unknown("scene", scene, names()))
        })
    }

    pub fn save_preset(&mut self, path: &Path) -> Result<()> {
        let def = self.def();
        preset_file::save(path, def.name, &def.schema, &self.capture_preset())?;
        self.mark_saved()
    }

    /// Saves a preset for the scene in `slot` under a name that is still free in `folder`.
    pub fn save_new_preset(&self, folder: &Path, slot: usize, preset: &Preset) -> Result<PathBuf> {
        let def = self.setup.slots[slot].def;
        preset_file::save_new(folder, def.name, &def.schema, preset)
    }

    /// The preset that draws what is on show. If more has happened than a preset holds, the scene is first replayed
    /// without it, so that the two still agree.
    pub fn capture_preset(&mut self) -> Preset {
        if let Some(player) = &self.player
            && (player.time() > MAX_SAVED_TIME_S || !player.remembers_all())
        {
            self.seek(player.def.script.track_time(player.time()));
            self.warn("More has happened in this scene than a preset can hold, so it was replayed from its start");
        }
        let mut preset = self.player.as_ref().map(|player| player.as_preset(self.seeking)).unwrap_or_default();
        // What a replay has yet to change keeps its earlier value.
        let earlier = std::mem::replace(&mut preset.set, self.overrides().clone());
        preset.set.extend(earlier);
        Preset { caption: self.caption.clone(), ..preset }
    }

    /// Goes to a preset's camera and time.
    pub(super) fn take_position(&mut self, preset: &Preset) {
        if let Some(reload) = &mut self.reload {
            reload.position = Some(preset.clone());
            return;
        }
        let Some(player) = &mut self.player else { return };
        self.caption.clone_from(&preset.caption);
        player.place_camera(preset.camera);
        if preset.flown {
            player.camera_mode = CameraMode::Free;
        }
        player.set_cues(&preset.presses);
        player.set_history(&self.gpu, preset.history.clone());
        if let Some(time) = preset.time {
            self.replay_to(time);
        }
    }
}
