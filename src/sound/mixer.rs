//! Plays the score and the effects for a stream of cues. A window and a file both use this, and nothing else.

use std::ops::Range;

use super::bed::Bed;
use super::filter::{Filter, approach};
use super::hit::Hit;
use super::playhead::Playhead;
use super::reverb::Reverb;
use super::score::{Note, Score, Sound};
use super::tone::Tone;
use super::{BLOCK, Block, Cue, Sample};

const FADE_IN_S: f32 = 0.3;
const FADE_OUT_S: f32 = 0.08;
/// When the picture has stood still for this long, the sound goes.
const PATIENCE_S: f64 = 1.5;
/// After a jump, a note that was struck no longer ago than this is still played.
const JUST_STRUCK_S: f64 = 0.15;
/// Counts are heard only if the scene has run from one cue to the next, and no further than this.
const MAX_STEP_S: f64 = 0.25;
/// Of one kind of event. What happens in between makes the next one louder.
const EVENT_GAP_S: f64 = 0.07;
/// To each side, of the two players of a chorus and of events.
const SPREAD: f32 = 0.6;
const MUFFLE_S: f32 = 0.06;
const CLEAR_HZ: f32 = 20_000.0;
/// Below this is only rumble, and any offset.
const RUMBLE_HZ: f32 = 24.0;
/// The limiter leaves all below the first alone, and lets nothing past the second, which is -2.5 dB.
const LIMITS: [f32; 2] = [0.55, 0.75];

pub struct Mixer {
    score: Score,
    rate_hz: f32,
    /// From here to the ear.
    latency_s: f64,
    playhead: Playhead,
    /// `None` while silence is asked for.
    cue: Option<Cue>,
    /// Each with its instrument.
    voices: Vec<(Voice, usize)>,
    beds: Vec<Bed>,
    /// For each event: the count that has been heard, and the scene's time then.
    heard: Vec<(f64, f64)>,
    reverb: Reverb,
    muffled: f32,
    /// For each ear, against rumble and for the muffling.
    filters: [[Filter; 2]; 2],
    fade: f32,
    random: fastrand::Rng,
    block: Block,
    /// How much of the block has been handed out.
    used: usize,
}

enum Voice {
    Tone(Box<Tone>),
    Hit(Hit),
}

impl Mixer {
    pub fn new(score: Score, rate_hz: u32, latency_s: f64) -> Self {
        Self {
            rate_hz: rate_hz as f32,
            latency_s,
            playhead: Playhead::new(rate_hz.into()),
            cue: None,
            voices: Vec::new(),
            beds: score.beds.iter().zip(0..).map(|(sound, seed)| Bed::new(sound.clone(), seed)).collect(),
            heard: vec![(0.0, 0.0); score.events.len()],
            reverb: Reverb::new(rate_hz as f32),
            muffled: 0.0,
            filters: Default::default(),
            fade: 0.0,
            random: fastrand::Rng::with_seed(0),
            block: [[0.0; 2]; BLOCK],
            used: BLOCK,
            score,
        }
    }

    /// Only the latest cue matters. `None` asks for silence, and so does a scene that has no section.
    pub fn follow(&mut self, cue: Option<Cue>) {
        let before = self.cue.take();
        let Some(((time_s, looped_s), cue)) = cue.and_then(|cue| Some((self.place_of(&cue)?, cue))) else {
            return self.playhead.stop();
        };
        if self.playhead.follow(time_s + self.latency_s, cue.speed, looped_s) {
            self.take_up_notes();
        }
        self.beds.iter_mut().for_each(|bed| bed.follow(&cue));
        let has_run = before.is_some_and(|before| {
            let is_same_run = before.scene == cue.scene && before.speed > 0.0;
            is_same_run && (0.0..=MAX_STEP_S).contains(&(cue.scene_s - before.scene_s))
        });
        self.strike_events(&cue, has_run);
        self.cue = Some(cue);
    }

    pub fn next_sample(&mut self) -> Sample {
        if self.used == BLOCK {
            (self.block, self.used) = (self.next_block(), 0);
        }
        self.used += 1;
        self.block[self.used - 1]
    }

    /// The time in the score, and the stretch that it is to stay in.
    fn place_of(&self, cue: &Cue) -> Option<(f64, Option<Range<f64>>)> {
        let mut sections = self.score.sections.iter();
        let Some(film) = cue.film else {
            let (_, section_s) = sections.find(|(scene, _)| *scene == cue.scene)?;
            return Some((section_s.start + cue.scene_s, Some(section_s.clone())));
        };
        let (_, section_s) = sections.find(|(_, section_s)| section_s.contains(&film.shot_s))?;
        Some((film.shot_s + film.elapsed_s, film.stays.then(|| section_s.clone())))
    }

    /// After a jump: what sounded goes, and what would be sounding here comes in.
    fn take_up_notes(&mut self) {
        for (voice, _) in &mut self.voices {
            match voice {
                Voice::Tone(tone) => tone.cut_off(self.rate_hz),
                Voice::Hit(hit) => hit.cut_off(),
            }
        }
        if self.fade == 0.0 {
            self.voices.clear();
        }
        let now_s = self.playhead.time_s();
        for note in self.score.notes_in(0.0..now_s).to_vec() {
            let sound = &self.score.instruments[note.instrument].sound;
            let is_sustained = matches!(sound, Sound::Tone(timbre) if timbre.decay_s.is_none());
            let age_s = now_s - note.start_s;
            if age_s < if is_sustained { note.length_s } else { JUST_STRUCK_S + self.latency_s } {
                self.start(Note { length_s: note.length_s - age_s, ..note }, 0.0);
            }
        }
    }

    fn strike_events(&mut self, cue: &Cue, has_run: bool) {
        for index in 0..self.heard.len() {
            let event = &self.score.events[index];
            let count = cue.readouts.get(&event.readout).copied().unwrap_or(0.0);
            let (heard, heard_s) = self.heard[index];
            if !has_run || count < heard {
                self.heard[index] = (count, f64::NEG_INFINITY);
            } else if count > heard && cue.scene_s - heard_s >= EVENT_GAP_S {
                self.heard[index] = (count, cue.scene_s);
                let velocity = ((count - heard) as f32).powf(0.2).min(2.0) * (0.7 + 0.3 * self.random.f32());
                let note = Note { start_s: 0.0, length_s: 1.0, instrument: event.instrument, hz: 440.0, velocity };
                let pan = SPREAD * (2.0 * self.random.f32() - 1.0);
                self.start(note, pan);
            }
        }
    }

    fn start(&mut self, note: Note, pan: f32) {
        let instrument = &self.score.instruments[note.instrument];
        let (pan, seed) = (instrument.pan + pan, self.random.u64(..));
        match &instrument.sound {
            Sound::Hit(sound) => {
                self.voices
                    .push((Voice::Hit(Hit::new(*sound, note.velocity, pan, self.rate_hz, seed)), note.instrument));
            }
            Sound::Tone(timbre) => {
                let sides: &[f32] = if timbre.chorus_cents == 0.0 { &[0.0] } else { &[-1.0, 1.0] };
                for (side, seed) in sides.iter().zip([seed, !seed]) {
                    let hz = note.hz * (side * timbre.chorus_cents / 1200.0).exp2();
                    let tone =
                        Tone::new(timbre, hz, note.velocity, note.length_s, pan + side * SPREAD, self.rate_hz, seed);
                    self.voices.push((Voice::Tone(Box::new(tone)), note.instrument));
                }
            }
        }
    }

    fn next_block(&mut self) -> Block {
        let is_wanted = self.cue.is_some() && self.playhead.idle_s() < PATIENCE_S;
        if !is_wanted && self.fade == 0.0 {
            // The voices wait, so that a pause ends where it began.
            return [[0.0; 2]; BLOCK];
        }
        let mut step_s = 0.0;
        for stretch_s in self.playhead.advance(BLOCK as f64).into_iter().filter(|stretch_s| !stretch_s.is_empty()) {
            step_s += stretch_s.end - stretch_s.start;
            self.score.notes_in(stretch_s).to_vec().into_iter().for_each(|note| self.start(note, 0.0));
        }
        let [mut dry, sent] = self.play_voices(step_s);
        self.beds.iter_mut().for_each(|bed| bed.play(&mut dry, self.rate_hz));
        self.tune_filters();
        let fade_step = 1.0 / (self.rate_hz * if is_wanted { FADE_IN_S } else { -FADE_OUT_S });
        std::array::from_fn(|index| {
            self.fade = (self.fade + fade_step).clamp(0.0, 1.0);
            let hall = self.reverb.next(sent[index]);
            std::array::from_fn(|ear| {
                let [rumble, muffle] = &mut self.filters[ear];
                let mixed = muffle.next(rumble.next(dry[index][ear] + hall[ear]).high).low;
                self.fade * self.fade * limited(self.score.level * mixed)
            })
        })
    }

    /// What is heard at once, and what goes to the hall.
    fn play_voices(&mut self, step_s: f64) -> [Block; 2] {
        let mut buses = [[[0.0; 2]; BLOCK]; 2];
        self.voices.retain_mut(|(voice, instrument)| {
            let mut alone = [[0.0; 2]; BLOCK];
            let goes_on = match voice {
                Voice::Tone(tone) => tone.play(&mut alone, step_s),
                Voice::Hit(hit) => hit.play(&mut alone),
            };
            let instrument = &self.score.instruments[*instrument];
            for (bus, gain) in buses.iter_mut().zip([instrument.level, instrument.level * instrument.reverb]) {
                bus.as_flattened_mut()
                    .iter_mut()
                    .zip(alone.as_flattened())
                    .for_each(|(sum, value)| *sum += gain * value);
            }
            goes_on
        });
        buses
    }

    fn tune_filters(&mut self) {
        let muffle = &self.score.muffle;
        if let Some(cue) = &self.cue {
            let wanted = (cue.readouts.get(&muffle.readout).unwrap_or(&0.0) / muffle.full).clamp(0.0, 1.0) as f32;
            self.muffled += (wanted + 1e-9 - self.muffled) * approach(BLOCK as f32 / self.rate_hz, MUFFLE_S);
        }
        let hz = CLEAR_HZ * (muffle.hz / CLEAR_HZ).powf(self.muffled);
        for [rumble, muffle] in &mut self.filters {
            rumble.tune(RUMBLE_HZ, std::f32::consts::FRAC_1_SQRT_2, self.rate_hz);
            muffle.tune(hz, std::f32::consts::FRAC_1_SQRT_2, self.rate_hz);
        }
    }
}

fn limited(value: f32) -> f32 {
    let [knee, ceiling] = LIMITS;
    let over = (value.abs() - knee) / (ceiling - knee);
    if over <= 0.0 { value } else { (knee + (ceiling - knee) * over.tanh()).copysign(value) }
}
