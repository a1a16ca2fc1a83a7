//! The score's file: instruments, a section for each visit of the film to a scene, and the effects.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::bed::BedSound;
use super::hit::Percussion;
use super::notation::{BEATS_PER_BAR, Reader, key_of};
use super::tone::Timbre;
use crate::platform::resources;

const PATH: &str = "assets/sound/score.toml";

pub struct Score {
    pub(super) level: f32,
    pub(super) instruments: Vec<Instrument>,
    /// In the order of their starts.
    pub(super) notes: Vec<Note>,
    /// Each with its scene.
    pub sections: Vec<(String, Range<f64>)>,
    pub(super) beds: Vec<BedSound>,
    pub(super) events: Vec<Event>,
    pub(super) muffle: Muffle,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Instrument {
    #[serde(flatten)]
    pub sound: Sound,
    pub level: f32,
    #[serde(default)]
    pub pan: f32,
    /// The share that goes to the hall.
    pub reverb: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Sound {
    Tone(Timbre),
    Hit(Percussion),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub start_s: f64,
    pub length_s: f64,
    pub instrument: usize,
    pub hz: f32,
    pub velocity: f32,
}

/// An instrument that is struck whenever a readout counts up.
pub(super) struct Event {
    pub readout: String,
    pub instrument: usize,
}

/// All is dull while a readout is at least `full`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Muffle {
    pub readout: String,
    pub full: f64,
    pub hz: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    beats_per_minute: f64,
    level: f32,
    instruments: BTreeMap<String, Instrument>,
    chords: BTreeMap<String, String>,
    phrases: BTreeMap<String, String>,
    sections: Vec<Section>,
    beds: Vec<BedSound>,
    /// Instruments, by readout.
    events: BTreeMap<String, String>,
    muffle: Muffle,
}

#[derive(Deserialize)]
struct Section {
    scene: String,
    /// One for each bar.
    chords: String,
    /// By instrument.
    #[serde(flatten)]
    parts: BTreeMap<String, String>,
}

impl Score {
    pub fn load() -> Result<Self> {
        Self::read(&resources::text(PATH)?).context(PATH)
    }

    pub(super) fn read(text: &str) -> Result<Self> {
        let file: File = toml::from_str(text)?;
        let bar_s = BEATS_PER_BAR * 60.0 / file.beats_per_minute;
        let (mut notes, mut sections, mut start_s) = (Vec::new(), Vec::new(), 0.0);
        for (index, section) in file.sections.iter().enumerate() {
            let of_section = file.notes_of(section, start_s).with_context(|| format!("section {}", index + 1))?;
            notes.extend(of_section);
            let end_s = start_s + bar_s * section.chords.split_whitespace().count() as f64;
            sections.push((section.scene.clone(), start_s..end_s));
            start_s = end_s;
        }
        notes.sort_by(|a: &Note, b| a.start_s.total_cmp(&b.start_s));
        let event = |(readout, name): (&String, &String)| {
            Ok(Event { readout: readout.clone(), instrument: file.instrument(name)? })
        };
        let events = file.events.iter().map(event).collect::<Result<_>>()?;
        let File { level, instruments, beds, muffle, .. } = file;
        Ok(Self { level, instruments: instruments.into_values().collect(), notes, sections, beds, events, muffle })
    }

    /// Every readout that it follows.
    #[cfg(test)]
    pub fn readouts(&self) -> impl Iterator<Item = &String> {
        let of_beds = self.beds.iter().filter_map(|bed| bed.readout.as_ref());
        of_beds.chain(self.events.iter().map(|event| &event.readout)).chain([&self.muffle.readout])
    }

    pub(super) fn notes_in(&self, stretch_s: Range<f64>) -> &[Note] {
        let before = |time_s: f64| self.notes.partition_point(|note| note.start_s < time_s);
        &self.notes[before(stretch_s.start)..before(stretch_s.end.max(stretch_s.start))]
    }
}

impl File {
    fn instrument(&self, name: &str) -> Result<usize> {
        self.instruments
            .keys()
            .position(|known| known == name)
            .with_context(|| format!("there is no instrument {name}"))
    }

    fn notes_of(&self, section: &Section, start_s: f64) -> Result<Vec<Note>> {
        let chord = |name: &str| {
            let notes = self.chords.get(name).with_context(|| format!("there is no chord {name}"))?;
            notes.split_whitespace().map(key_of).collect::<Result<Vec<i32>>>()
        };
        let chords = section.chords.split_whitespace().map(chord).collect::<Result<Vec<_>>>()?;
        ensure!(!chords.is_empty(), "it has no chord");
        let beat_s = 60.0 / self.beats_per_minute;
        let mut notes = Vec::new();
        for (name, part) in &section.parts {
            let instrument = self.instrument(name)?;
            notes.extend(Reader::read(part, &self.phrases, &chords).context(name.clone())?.iter().map(|written| {
                Note {
                    start_s: start_s + written.beat * beat_s,
                    length_s: written.beats * beat_s,
                    instrument,
                    hz: 440.0 * ((written.key.unwrap_or(69) - 69) as f32 / 12.0).exp2(),
                    velocity: written.velocity,
                }
            }));
        }
        Ok(notes)
    }
}
