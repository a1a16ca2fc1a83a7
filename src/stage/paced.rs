//! The quality that a host picks to keep its frame rate. None of it is a setting, so none is saved or undone.

use std::collections::BTreeMap;

use super::Stage;
use crate::framework::script::Quality;

pub(super) struct Paced {
    /// By slot, for the scenes that have been on show.
    tiers: BTreeMap<usize, Quality>,
    scale_share: f32,
}

impl Default for Paced {
    fn default() -> Self {
        Self { tiers: BTreeMap::new(), scale_share: 1.0 }
    }
}

impl Stage {
    /// Gives the scene on show a tier of its own, and draws it at a share of that tier's render scale.
    pub fn pace(&mut self, quality: Quality, scale_share: f32) {
        self.paced.scale_share = scale_share;
        self.paced.tiers.insert(self.current, quality);
        if quality != self.setup.quality {
            self.change_tier(quality);
        }
    }

    /// One tier for all scenes, at its own scale.
    pub fn set_quality(&mut self, quality: Quality) {
        self.paced = Paced::default();
        self.change_tier(quality);
    }

    /// Whether the presenter, a preset or the command line has set the render scale.
    pub fn has_own_scale(&self) -> bool {
        self.overrides().contains_key("render.scale") || self.compared().is_some_and(|open| open.key == "render.scale")
    }

    /// What the render scale is multiplied by.
    pub fn scale_share(&self) -> f32 {
        if self.has_own_scale() { 1.0 } else { self.paced.scale_share }
    }

    /// Runs `draw` with the render scale that the settings name.
    pub fn at_full_scale(&mut self, draw: impl FnOnce(&mut Self)) {
        let share = std::mem::replace(&mut self.paced.scale_share, 1.0);
        draw(self);
        self.paced.scale_share = share;
    }

    /// The tier in which the scene in `slot` opens.
    pub(super) fn quality_of(&self, slot: usize) -> Quality {
        self.paced.tiers.get(&slot).copied().unwrap_or(self.setup.quality)
    }

    fn change_tier(&mut self, quality: Quality) {
        self.setup.quality = quality;
        self.apply_settings();
        self.load_anew();
    }
}
