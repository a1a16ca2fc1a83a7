//! One part of the score, from its words. `assets/sound/score.toml` explains them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

pub const BEATS_PER_BAR: f64 = 4.0;
/// A phrase may name phrases, but not for ever.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Written {
    pub beat: f64,
    pub beats: f64,
    /// MIDI's number, in which A4 is 69. A drum has none.
    pub key: Option<i32>,
    pub velocity: f32,
}

pub struct Reader<'a> {
    phrases: &'a BTreeMap<String, String>,
    /// For each bar, its chord's keys from the lowest up.
    chords: &'a [Vec<i32>],
    beat: f64,
    beats: f64,
    velocity: f32,
    octaves: i32,
    notes: Vec<Written>,
}

impl<'a> Reader<'a> {
    /// The part must fill exactly the bars of `chords`.
    pub fn read(part: &str, phrases: &'a BTreeMap<String, String>, chords: &'a [Vec<i32>]) -> Result<Vec<Written>> {
        let mut reader = Self { phrases, chords, beat: 0.0, beats: 1.0, velocity: 1.0, octaves: 0, notes: Vec::new() };
        reader.words(part, 0)?;
        let bars = reader.beat / BEATS_PER_BAR;
        ensure!(bars == chords.len() as f64, "it has {bars} bars, and its section has {}", chords.len());
        Ok(reader.notes)
    }

    fn words(&mut self, text: &str, depth: usize) -> Result<()> {
        ensure!(depth < MAX_DEPTH, "a phrase names itself");
        for word in text.split_whitespace() {
            let (once, times) = word.split_once('*').unwrap_or((word, "1"));
            let bar = self.bar() + 1;
            let mut repeat = || (0..times.parse::<u8>()?).try_for_each(|_| self.word(once, depth));
            repeat().with_context(|| format!("bar {bar}: {word}"))?;
        }
        Ok(())
    }

    fn word(&mut self, word: &str, depth: usize) -> Result<()> {
        if word == "|" {
            ensure!(self.beat % BEATS_PER_BAR == 0.0, "the bar does not end here");
        } else if let Some(velocity) = word.strip_prefix('@') {
            self.velocity = velocity.parse()?;
        } else if let Some(octaves) = word.strip_prefix('^') {
            self.octaves = octaves.parse::<i8>()?.into();
        } else if let Some(phrase) = self.phrases.get(word) {
            self.words(phrase, depth + 1)?;
        } else {
            let (keys, beats) = word.split_once(':').map_or((word, None), |(keys, beats)| (keys, Some(beats)));
            self.beats = beats.map_or(Ok(self.beats), str::parse)?;
            for name in keys.split('+').filter(|name| *name != "-") {
                let key = (name != "x").then(|| self.key(name)).transpose()?;
                self.notes.push(Written { beat: self.beat, beats: self.beats, key, velocity: self.velocity });
            }
            self.beat += self.beats;
        }
        Ok(())
    }

    fn key(&self, name: &str) -> Result<i32> {
        let of_chord = |place: usize| self.chords.get(self.bar())?.get(place.checked_sub(1)?).copied();
        let key = match name.parse() {
            Ok(place) => of_chord(place).context("this bar's chord has no such note")?,
            Err(_) => key_of(name)?,
        };
        Ok(key + 12 * self.octaves)
    }

    fn bar(&self) -> usize {
        (self.beat / BEATS_PER_BAR) as usize
    }
}

/// Of a name such as `F#4`.
pub fn key_of(name: &str) -> Result<i32> {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let letters = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match (NAMES.iter().position(|known| *known == letters), name[letters.len()..].parse::<u8>()) {
        (Some(step), Ok(octave)) => Ok(12 * (i32::from(octave) + 1) + step as i32),
        _ => bail!("\"{name}\" is no note, and no phrase"),
    }
}
