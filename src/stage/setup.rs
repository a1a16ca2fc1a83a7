//! What a stage is to show, as the command line or an address gave it.

use super::{Comparison, Lecture};
use crate::framework::playlist::Playlist;
use crate::framework::script::Quality;
use crate::framework::{Audience, Press, SceneDef};
use crate::params::preset::Preset;
use crate::params::{Settings, Value};

/// A scene's place in the tour. What the presenter changed stays here while the scene is away.
#[derive(Clone)]
pub struct SceneSlot {
    pub def: &'static SceneDef,
    pub overrides: Settings,
    /// The camera, time and presses with which the scene next opens.
    pub opening: Preset,
    /// The comparison with which it next opens.
    pub comparison: Option<Comparison>,
    /// What the command line set, which also holds under a lecture's stops.
    pub given: Settings,
    /// What the last preset set, which does not hold under the build-up steps.
    pub of_preset: Settings,
}

impl SceneSlot {
    /// Opens with `preset`.
    pub fn new(def: &'static SceneDef, preset: Preset) -> Self {
        let (overrides, of_preset) = (preset.set.clone(), preset.set.clone());
        Self { def, overrides, opening: preset, given: Settings::new(), of_preset, comparison: None }
    }

    /// Each value that the scene will be given, with its key.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let compared = self.comparison.iter().map(|comparison| &comparison.compared);
        let sides = compared.flat_map(|compared| compared.values.iter().map(|value| (compared.key, value)));
        self.overrides.iter().map(|(key, value)| (*key, value)).chain(sides)
    }
}

#[derive(Clone)]
pub struct Setup {
    pub slots: Vec<SceneSlot>,
    pub first: usize,
    /// Of the scene on show, and of each that has no tier of its own.
    pub quality: Quality,
    /// In the viewer's time.
    pub presses: Vec<Press>,
    pub audience: Audience,
    /// Whether a scene that is left alone gives way to the next.
    pub touring: bool,
    /// Whether the tour resumes after a viewer has walked away.
    pub unattended: bool,
    pub clicker: bool,
    /// If it is on, the show opens at its place.
    pub lecture: Lecture,
    /// The shots that the tour consists of. With none, each scene follows its own track.
    pub film: Playlist,
    /// The shot with which the show opens.
    pub first_shot: Option<usize>,
    /// `None` if nobody has chosen.
    pub sound: Option<bool>,
}

impl Setup {
    /// For a file of the scene in slot `first`, with nothing else going on.
    pub fn new(slots: Vec<SceneSlot>, first: usize, quality: Quality) -> Self {
        Self {
            slots,
            first,
            quality,
            presses: Vec::new(),
            audience: Audience::File,
            touring: false,
            unattended: false,
            clicker: false,
            lecture: Lecture::default(),
            film: Playlist::default(),
            first_shot: None,
            sound: None,
        }
    }

    /// Unless someone has chosen, a lecture is silent.
    pub fn has_sound(&self) -> bool {
        self.sound.unwrap_or(!self.clicker && !self.lecture.is_on)
    }

    /// How many slots the tour has. The lessons follow them.
    pub fn tour_length(&self) -> usize {
        self.slots.iter().filter(|slot| slot.def.lesson.is_none()).count()
    }

    /// Opens the first scene at `time`, if there is one.
    pub fn start_at(&mut self, time: Option<f64>) {
        let opening = &mut self.slots[self.first].opening;
        time.inspect(|&time| opening.show_from(time));
        opening.time = time.or(opening.time);
    }

    /// The show opens at the lecture's place.
    pub fn start_with(&mut self, lecture: Lecture) {
        self.first = self.find(lecture.playlist.stops[lecture.place].scene).unwrap_or(self.first);
        self.lecture = lecture;
    }

    pub fn defs(&self) -> Vec<&'static SceneDef> {
        self.slots.iter().map(|slot| slot.def).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.def.name.eq_ignore_ascii_case(name))
    }
}
