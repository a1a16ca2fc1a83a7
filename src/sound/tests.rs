//! Nobody can listen in a test, so these measure the samples.

use std::f64::consts::TAU;

use super::playhead::Playhead;
use super::score::Sound;
use super::tone::Tone;
use super::*;

const TICK: usize = RATE_HZ as usize / 60;

/// A pure tone on each beat, another held throughout, and a tick for an event.
const PLAIN: &str = r#"
beats_per_minute = 120
level = 1
beds = []
events = { "a.count" = "tick" }
muffle = { readout = "a.depth", full = 1, hz = 200 }
chords = { A = "A3 A5" }
phrases = { beats = "2:.5 - 2 - 2 - 2 -" }
sections = [{ scene = "a", chords = "A A", ping = "beats*2", hum = "1:8" }, { scene = "b", chords = "A", hum = "E4:4" }]
[instruments]
ping = { level = 0.2, reverb = 0, tone = { harmonics = [1], attack_s = 0.002, release_s = 0.01, decay_s = 0.05 } }
hum = { level = 0.2, reverb = 0, tone = { harmonics = [1], attack_s = 0.01, release_s = 0.01 } }
tick.level = 0.6
tick.reverb = 0
tick.hit = { sine = { hz = [3000, 3000], level = 1 }, glide_s = 1, attack_s = 0.002, decay_s = 0.01 }
"#;

fn plain() -> Mixer {
    Mixer::new(Score::read(PLAIN).unwrap(), RATE_HZ, 0.0)
}

fn cue(scene: &str, scene_s: f64, readouts: &[(&str, f64)]) -> Option<Cue> {
    let readouts = readouts.iter().map(|(name, value)| (name.to_string(), *value)).collect();
    Some(Cue { scene: scene.into(), scene_s, film: None, speed: 1.0, readouts })
}

/// The left ear, for `ticks` cues.
fn play(mixer: &mut Mixer, ticks: usize, cue: impl Fn(f64) -> Option<Cue>) -> Vec<f32> {
    let tick = |tick: usize| {
        mixer.follow(cue(tick as f64 / 60.0));
        Vec::from_iter((0..TICK).map(|_| mixer.next_sample()[0]))
    };
    (0..ticks).flat_map(tick).collect()
}

/// The amplitude at a frequency, through a Hann window.
fn amplitude(samples: &[f32], hz: f64) -> f64 {
    let count = samples.len() as f64;
    let (re, im) = samples.iter().enumerate().fold((0.0, 0.0), |(re, im), (index, value)| {
        let value = f64::from(*value) * (1.0 - (TAU * index as f64 / count).cos());
        let (sin, cos) = (TAU * hz * index as f64 / f64::from(RATE_HZ)).sin_cos();
        (re + value * cos, im + value * sin)
    });
    2.0 * f64::hypot(re, im) / count
}

/// The times at which a frequency sets in.
fn onsets_s(samples: &[f32], hz: f64) -> Vec<f64> {
    let is_on = Vec::from_iter(samples.chunks_exact(480).map(|piece| amplitude(piece, hz) > 0.04));
    (1..is_on.len()).filter(|&index| is_on[index] && !is_on[index - 1]).map(|index| index as f64 / 100.0).collect()
}

#[test]
fn every_note_of_the_score_is_in_its_key_and_in_tune() {
    let score = Score::load().unwrap();
    let mut tried = std::collections::BTreeSet::new();
    for note in &score.notes {
        let Sound::Tone(timbre) = &score.instruments[note.instrument].sound else { continue };
        let key = (69.0 + 12.0 * (note.hz / 440.0).log2()).round() as i32;
        assert!([2, 4, 6, 7, 9, 11, 1].contains(&(key % 12)), "{note:?} is not of D major");
        if tried.insert((note.instrument, key)) {
            let mut tone = Tone::new(timbre, note.hz, 1.0, 9.0, 0.0, RATE_HZ as f32, 1);
            let mut blocks = vec![[[0.0; 2]; BLOCK]; 600];
            blocks.iter_mut().for_each(|block| _ = tone.play(block, 0.0));
            let left = Vec::from_iter(blocks.as_flattened().iter().map(|sample| sample[0]));
            let at = |cents: f64| amplitude(&left, 440.0 * ((f64::from(key) - 69.0 + cents / 100.0) / 12.0).exp2());
            // The peak is nearer to the pitch than to 2 cents off, and a chorus adds at most 4.
            assert!(at(0.0) > at(-2.0).max(at(2.0)) && timbre.chorus_cents <= 4.0, "{note:?}");
        }
    }
    assert!(tried.len() > 50);
}

#[test]
fn every_bar_begins_with_a_note_but_for_the_last() {
    let score = Score::load().unwrap();
    let bar_s = 2.5;
    let bars = (score.sections.last().unwrap().1.end / bar_s) as u32;
    for start_s in (0..bars - 1).map(|bar| f64::from(bar) * bar_s) {
        assert!(!score.notes_in(start_s..start_s + 1e-6).is_empty(), "{start_s}");
    }
}

#[test]
fn a_mistake_in_a_part_names_its_place() {
    for (wrong, cause) in [
        ("1:7", "1.75 bars"),
        ("1:3 | 1:5", "bar 1: |"),
        ("1:4 H4", "bar 2: H4"),
        ("3:8", "no such note"),
        ("1:x", "1:x"),
    ] {
        let message = format!("{:#}", Score::read(&PLAIN.replace("1:8", wrong)).err().unwrap());
        assert!(message.contains("section 1: hum") && message.contains(cause), "{message}");
    }
}

#[test]
fn notes_fall_on_their_beats_and_a_scene_has_its_section_over_and_over() {
    let onsets = onsets_s(&play(&mut plain(), 360, |time_s| cue("a", time_s, &[])), 880.0);
    assert_eq!(onsets, Vec::from_iter((1..12).map(|beat| f64::from(beat) / 2.0)));
}

#[test]
fn under_uneven_and_slow_frames_each_moment_of_the_score_is_passed_once() {
    let mut random = fastrand::Rng::with_seed(7);
    for longest_s in [0.02, 0.1, 0.3, 2.0] {
        let mut playhead = Playhead::new(RATE_HZ.into());
        let (mut picture_s, mut passed_s) = (0.0, 0.0);
        for frame in 0..200 {
            assert_eq!(playhead.follow(picture_s, 1.0, None), frame == 0, "{longest_s}");
            assert!((playhead.time_s() - picture_s).abs() < 0.26);
            let frame_s = longest_s * (0.3 + 0.7 * random.f64());
            for _ in 0..(frame_s * f64::from(RATE_HZ)) as usize / BLOCK {
                let [stretch_s, _] = playhead.advance(BLOCK as f64);
                assert!(stretch_s.start == passed_s && stretch_s.end >= passed_s);
                passed_s = stretch_s.end;
            }
            // As a window does.
            picture_s += frame_s.min(0.1);
        }
    }
}

#[test]
fn a_pause_a_seek_and_another_scene_make_no_click() {
    let mut mixer = plain();
    let mut samples = play(&mut mixer, 43, |time_s| cue("b", time_s, &[]));
    samples.extend(play(&mut mixer, 20, |_| None));
    assert_eq!(samples[samples.len() - TICK..], [0.0; TICK]);
    for (scene, from_s) in [("b", 43.0 / 60.0), ("b", 0.1), ("a", 3.7), ("b", 1.2), ("none", 0.0)] {
        samples.extend(play(&mut mixer, 29, |time_s| cue(scene, from_s + time_s, &[])));
    }
    // The second difference of the highest tone, 880 Hz at 0.14, is 0.002.
    let roughness = samples.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max);
    assert!(roughness < 0.004 && samples.iter().any(|value| *value > 0.1), "{roughness}");
}

#[test]
fn an_event_sounds_once_and_not_when_a_seek_passes_it() {
    let counted = |time_s: f64| cue("a", time_s, &[("a.count", (time_s / 0.75).floor())]);
    let mut mixer = plain();
    assert_eq!(onsets_s(&play(&mut mixer, 120, counted), 3000.0), [0.75, 1.5]);
    assert_eq!(onsets_s(&play(&mut mixer, 60, |time_s| counted(time_s + 6.25)), 3000.0), [0.5]);
}

#[test]
fn under_water_high_notes_are_muffled_more_than_low_ones() {
    let [dry, wet] = [0.0, 1.0].map(|depth| play(&mut plain(), 120, |time_s| cue("a", time_s, &[("a.depth", depth)])));
    let kept = |hz: f64| amplitude(&wet[48_000..], hz) / amplitude(&dry[48_000..], hz);
    assert!(kept(220.0) > 0.5 && kept(880.0) < 0.1, "{} {}", kept(220.0), kept(880.0));
}
