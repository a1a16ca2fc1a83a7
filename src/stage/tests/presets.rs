//! Whatever is saved loads again and gives the same picture.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;

use super::*;
use crate::framework::{Frame, Picture, Reporter, Scene, Snapshot, Tick};
use crate::geometry::math::{DVec3, vec2};
use crate::gl::PassSpec;
use crate::params::limits::{MAX_SAVED_TIME_S, checked_camera};
use crate::params::params;

params! {
    struct DigestParams {
        /// Changed by a key that ends the script.
        gain: f32 = 1.0 => "digest.gain", "Gain", 0.0..=9.0;
        /// Changed by a key that does not.
        switch: bool = false => "digest.switch", "Switch";
        /// Never opened.
        file: PathBuf = PathBuf::new() => "digest.file", "File", &["obj"];
    }
}

/// Its colour is a hash of all that has reached it, so it shows any difference, however slight or long ago.
struct Digest {
    params: DigestParams,
    state: u64,
}

impl Digest {
    fn with(&self, event: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.state, event, self.params.gain.to_bits(), self.params.switch).hash(&mut hasher);
        hasher.finish()
    }
}

impl Scene for Digest {
    type Params = DigestParams;
    type Prepared = ();

    fn prepare(_: &DigestParams, _: &Reporter) -> Result<()> {
        Ok(())
    }

    fn load(_: &Gpu, (): (), params: &DigestParams) -> Result<Self> {
        Ok(Self { params: params.clone(), state: 0 })
    }

    fn configure(&mut self, _: &Gpu, params: &DigestParams) -> Result<()> {
        self.params = params.clone();
        Ok(())
    }

    fn reset(&mut self, _: &Gpu) {
        self.state = 0;
        self.state = self.with("reset");
    }

    fn update(&mut self, tick: &Tick) {
        let keys = [Key::Space, Key::W, Key::Click, Key::Up].map(|key| (tick.pressed(key), tick.held(key)));
        let aim = keys.iter().any(|(_, held)| *held).then(|| {
            // The ray through the middle of the picture depends on the window's shape only in its last bits.
            let off_center = (tick.pointer.uv != vec2(0.5, 0.5)).then_some(tick.pointer.ray);
            format!("{:?}", (tick.camera, tick.pointer.motion, off_center))
        });
        self.state = self.with((keys, aim, tick.scripted));
    }

    fn draw(&mut self, frame: &Frame) -> Picture<'_> {
        let view = format!("{:?} {:?} {} {:.4}", frame.camera, frame.camera_mode, frame.time, frame.blend);
        let [red, green, blue, ..] = self.with(view).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        frame.gpu.pass(PassSpec::new("main", &frame.main_target()).clear([red, green, blue, 1.0]), |_| {});
        Picture::new(frame.view(0.1, 10.0), frame.main_target())
    }

    fn state(&mut self) -> Option<&mut dyn Snapshot> {
        Some(&mut self.state)
    }
}

const SCRIPT: &str = r#"
title = "Digest"
summary = "A colour that all that has happened decides."
duration = 10
poster_time = 1
[[track]]
time = 0
eye = [-3, 2.5, 4]
target = [0, 0.7, 0]
[presets.thrown]
caption = "A throw."
time = 1.2
press = ["0.105:Space", "0.5..3:W", "2:Space"]
camera = { eye = [1, 2, 3], target = [0, 0, 0], roll = 5 }
set = { "digest.gain" = 2 }
[[steps]]
name = "plain"
press = ["0..0.7:W"]
set = { "digest.switch" = true }
[[steps]]
name = "later"
time = 1.5
press = ["1:Space"]
"#;

static DIGESTS: LazyLock<[SceneDef; 2]> = LazyLock::new(|| {
    [("watched", false), ("steered", true)].map(|(name, steers)| {
        let keys = [
            (Key::Space, KeyEffect::Scene),
            (Key::W, KeyEffect::Scene),
            (Key::Click, KeyEffect::Scene),
            (Key::PageUp, KeyEffect::Add("digest.gain", 0.1)),
            (Key::M, KeyEffect::Toggle("digest.switch")),
        ];
        let keys = keys.map(|(key, effect)| KeyDef::new(key, "", effect)).into();
        SceneDef { keys, steers, ..SceneDef::scripted::<Digest>(name, SCRIPT).unwrap() }
    })
});

fn digests(gpu: &Rc<Gpu>, change: impl FnOnce(&mut Setup)) -> Stage {
    let mut setup = Setup { touring: false, ..setup(&*DIGESTS, 0) };
    change(&mut setup);
    let mut stage = Stage::new(gpu.clone(), setup);
    stage.wait_for_scene();
    stage
}

/// Lets a scene that is on its way arrive, and a seek end.
fn settle(stage: &mut Stage) {
    while !stage.tour.is_settled() || stage.seeking().is_some() {
        stage.wait(0.05);
    }
}

fn act_at_random(stage: &mut Stage, rng: &mut Rng) {
    use Key::*;
    let key = rng.choice([Space, W, Click, PageUp, M, Up, Left, Shift]).unwrap();
    match rng.u32(..24) {
        0..4 => stage.tap(key),
        4..7 => stage.key(key, true),
        7 => stage.release_keys(),
        8..11 => stage.tap(rng.choice([P, Period, C, C, F10, F2, Equal, Minus]).unwrap()),
        11 => stage.point(vec2(rng.f32(), rng.f32()), vec2(rng.f32(), rng.f32()) * 0.1),
        12 => stage.look(vec2(rng.f32(), rng.f32()) * 0.1),
        13 => stage.set("digest.gain", Value::Float(rng.f32())),
        14 => stage.undo(rng.bool()),
        15 if rng.bool() => stage.seek(rng.f64() * 3.0),
        15 => stage.apply_preset(&stage.def().script.presets[0].1),
        _ => stage.wait(rng.f64() * 0.7),
    }
}

/// Saves what is on show, and opens it as a new run would.
fn saved_and_reopened(stage: &mut Stage, path: &Path) -> Stage {
    stage.save_preset(path).unwrap();
    let (slot, preset) = stage.read_preset(path).unwrap();
    digests(&stage.gpu, |setup| {
        setup.first = slot;
        setup.slots[slot] = SceneSlot::new(stage.def(), preset);
    })
}

#[test]
fn whatever_the_viewer_did_the_saved_preset_gives_the_same_picture() {
    let gpu = Rc::new(Gpu::for_test());
    let mut formats = BTreeSet::new();
    for seed in 0..200 {
        let (mut rng, folder) = (Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let mut stage = digests(&gpu, |setup| setup.first = rng.usize(..2));
        // The second round starts from the first one's preset.
        for name in ["first.toml", "second.toml"] {
            // Only a person's frames are snapshotted.
            stage.player.as_mut().unwrap().audience = if rng.bool() { Audience::Person } else { Audience::File };
            (0..rng.u32(..40)).for_each(|_| act_at_random(&mut stage, &mut rng));
            settle(&mut stage);
            let (before, path) = (stage.picture(), folder.path().join(name));
            let mut reopened = saved_and_reopened(&mut stage, &path);
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(reopened.picture() == before, "seed {seed}, in a new run:\n{text}");
            formats.extend(text.lines().next().map(str::to_owned));

            stage.wait(0.3);
            stage.apply_preset(&stage.read_preset(&path).unwrap().1);
            assert!(stage.picture() == before, "seed {seed}, in the same run:\n{text}");
            stage = reopened;
        }
    }
    assert_eq!(Vec::from_iter(formats), ["format = 1", "format = 2"]);
}

#[test]
fn a_preset_is_saved_after_an_hour_after_a_day_and_after_more_than_it_holds() {
    let (gpu, folder) = (Rc::new(Gpu::for_test()), tempfile::tempdir().unwrap());
    let path = folder.path().join("late.toml");
    let mut stage = digests(&gpu, |_| {});
    stage.seek(3700.0);
    stage.tap(Key::Space);
    stage.wait(0.01);
    assert!(stage.picture() == saved_and_reopened(&mut stage, &path).picture());

    stage.seek(MAX_SAVED_TIME_S + 13.0);
    assert!(saved_and_reopened(&mut stage, &path).picture() == stage.picture());
    assert_eq!(stage.time(), 3.0, "the same place on the track");

    stage.key(Key::W, true);
    while stage.player.as_ref().unwrap().remembers_all() {
        stage.look(vec2(0.01, 0.0));
        stage.wait(0.1);
        stage.point(vec2(0.2, 0.3), vec2(0.1, 0.0));
    }
    assert!(saved_and_reopened(&mut stage, &path).picture() == stage.picture());
}

#[test]
fn the_camera_cannot_be_flown_to_where_no_preset_holds_it() {
    let (gpu, folder) = (Rc::new(Gpu::for_test()), tempfile::tempdir().unwrap());
    let edge = checked_camera(DVec3::new(1e9 - 3.0, 0.0, 0.0), DVec3::new(1e9 - 2.0, 0.0, 0.0), 45.0, 0.0).unwrap();
    let mut stage = digests(&gpu, |setup| setup.slots[0].opening.camera = Some(edge));
    stage.key(Key::Up, true);
    stage.wait(5.0);
    assert!(stage.player.as_ref().unwrap().camera().eye.x > edge.eye.x + 1.5);
    assert!(stage.picture() == saved_and_reopened(&mut stage, &folder.path().join("far.toml")).picture());
}

#[test]
fn scrubbing_a_preset_uses_its_final_parameters_and_its_caption_is_saved_again() {
    let (gpu, folder) = (Rc::new(Gpu::for_test()), tempfile::tempdir().unwrap());
    let mut stage = digests(&gpu, |_| {});
    stage.apply_preset(&stage.def().script.presets[0].1);
    stage.set("digest.gain", Value::Float(5.0));
    let mut reopened = saved_and_reopened(&mut stage, &folder.path().join("tuned.toml"));
    reopened.seek(0.5);
    assert_eq!(reopened.player.as_ref().unwrap().settings()["digest.gain"], Value::Float(5.0));
    let preset = reopened.capture_preset();
    assert_eq!(preset.caption, "A throw.");
    assert_eq!(preset.presses, ["0.1:Space", "0.5..3:W", "2:Space"], "those still to come stay");
}

#[cfg(unix)]
#[test]
fn any_path_is_saved_and_found_again() {
    use std::os::unix::ffi::OsStringExt;

    use crate::params::preset_file;
    let folder = tempfile::tempdir().unwrap();
    let (folder, def) = (folder.path().canonicalize().unwrap(), &DIGESTS[0]);
    let pieces: [&[u8]; 10] = [b"a", b"\\", b"%", b"5C", b"\xE9", "é".as_bytes(), b" ", b"\"'#", b"\r\n", b"b/c"];
    let (mut rng, path) = (Rng::with_seed(3), folder.join("a.toml"));
    for _ in 0..200 {
        let name = (0..rng.u32(1..5)).flat_map(|_| rng.choice(pieces).unwrap()).copied().collect();
        let set = Settings::from([("digest.file", Value::Path(folder.join(std::ffi::OsString::from_vec(name))))]);
        preset_file::save(&path, def.name, &def.schema, &Preset { set: set.clone(), ..Preset::default() }).unwrap();
        assert_eq!(preset_file::load(&path, |_| Ok(((), &def.schema))).unwrap().1.set, set);
    }
}
