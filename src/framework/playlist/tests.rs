//! A playlist's file, and the motion between its keys.

use std::sync::LazyLock;

use super::*;
use crate::framework::SceneDef;
use crate::geometry::math::DVec3;

const FIXTURE: &str = include_str!("../../../tests/fixtures/playlist-format-1.toml");

static DEFS: LazyLock<Vec<&SceneDef>> = LazyLock::new(|| crate::commands::catalog::everything().iter().collect());

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn load(&self, bytes: impl AsRef<[u8]>) -> Result<Playlist, String> {
        std::fs::write(self.path("talk.toml"), bytes).unwrap();
        Playlist::load(&self.path("talk.toml"), &DEFS).map_err(|error| format!("{error:#}"))
    }

    /// Also sees that it loads as it was.
    fn save(&self, playlist: &Playlist, name: &str) -> String {
        playlist.save(&self.path(name), &DEFS).unwrap();
        assert_eq!(Playlist::load(&self.path(name), &DEFS).unwrap(), *playlist);
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn format_1_opens_whole() {
    let Playlist { title, stops } = Folder::new().load(FIXTURE).unwrap();
    let [lamp, car, cloth] = &stops[..] else { panic!("{stops:?}") };
    assert_eq!(title, "Shadows & <mirrors>");
    assert_eq!((lamp.scene, &*lamp.title, &*lamp.view.caption), ("pool", "The lamp", "What the lamp sees."));
    assert_eq!(
        (lamp.view.time, lamp.paused, lamp.buffer, lamp.duration_s),
        (Some(0.5), true, Some("shadow-map"), Some(4.0))
    );
    assert_eq!(lamp.view.camera.unwrap().eye, DVec3::new(-3.0, 1.5, 9.2), "the preset's");
    assert_eq!(car.compared, Some(Compared { key: "floor.mirror", values: [false, true].map(Value::Bool) }));
    assert_eq!((car.transition, &car.view.set["floor.reflectance"]), (Transition::Dip, &Value::Float(0.8)));
    let keys = Vec::from_iter(car.keys.iter().map(|key| (key.time_s, key.cut, key.camera.unwrap().fov_deg)));
    assert_eq!(keys, [(0.0, false, 30.0), (4.0, false, 30.0), (4.0, true, 30.0)]);
    assert_eq!((cloth.inset, cloth.duration_s, cloth.view.flown), (Some("key-shadow"), None, true));
    assert_eq!((cloth.view.presses.len(), cloth.view.history.changes[0].tick), (1, 20));
}

/// As `--set` spells them, without the files.
fn settings(stop: &Stop) -> Vec<String> {
    stop.view.set.iter().filter(|(_, value)| !value.is_file()).map(|(key, value)| format!("{key}={value}")).collect()
}

#[test]
fn format_1_keeps_what_it_meant_for_its_files_and_saving_says_so() {
    let folder = Folder::new();
    let old = include_str!("../../../tests/fixtures/playlist-format-1-files.toml");
    std::fs::write(folder.path("old.toml"), include_str!("../../../tests/fixtures/preset-format-1-model.toml"))
        .unwrap();
    std::fs::write(folder.path("new.toml"), include_str!("../../../tests/fixtures/preset-format-3.toml")).unwrap();
    let playlist = folder.load(old).unwrap();
    let land = ["encoding=plain", "fill=false", "high=1200", "low=0", "width=12000"];
    assert_eq!(
        Vec::from_iter(playlist.stops.iter().map(settings)),
        [
            vec!["car.front=long-side".to_owned(), "car.up_axis=z".to_owned()],
            vec!["car.front=long-side".to_owned(), "car.up_axis=y".to_owned()],
            land.map(|setting| format!("terrain.heightmap_{setting}")).to_vec(),
            vec!["car.front=long-side".to_owned(), "car.reversed=true".to_owned(), "car.up_axis=y".to_owned()],
            vec!["terrain.heightmap_high=300".to_owned()],
            vec![],
        ]
    );
    let saved = folder.save(&playlist, "talk.toml");
    assert!(saved.contains("format = 2") && saved.contains("preset = \"old.toml\""), "{saved}");
}

#[test]
fn format_2_leaves_its_files_to_the_guesses() {
    let folder = Folder::new();
    let text = include_str!("../../../tests/fixtures/playlist-format-2.toml");
    let playlist = folder.load(text).unwrap();
    assert!(playlist.stops.iter().all(|stop| settings(stop).is_empty()));
    assert_eq!(folder.save(&playlist, "talk.toml"), text);
    let key = "terrain.heightmap_high";
    let motion = Motion::new(&playlist.stops[1], &[(key, Value::AUTO)].into());
    assert_eq!([1.0, 3.0].map(|time_s| motion.settings(time_s)[key].clone()), [Value::AUTO, Value::Float(3000.0)]);
}

#[test]
fn it_loads_however_an_editor_saved_it() {
    let folder = Folder::new();
    let clean = folder.load(FIXTURE).unwrap();
    let wide = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{FIXTURE}").encode_utf16().flat_map(bytes));
    let respelled = FIXTURE.replace("\"dip\"", "'Dip'").replace("\"pool\"", "\"Pool\"").replace("= 4\n", "= 4.0 \t\n");
    for text in [FIXTURE.replace('\n', "\r\n"), FIXTURE.replace('\n', "\r"), format!("\u{feff}{FIXTURE}"), respelled] {
        assert_eq!(folder.load(text).unwrap(), clean);
    }
    for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(folder.load(bytes).unwrap(), clean);
    }
    let inline = folder.load("stops = [{ scene = 'cube', buffer = 'depth', inset = true }, { time = 2 }]").unwrap();
    let sections = "[[stops]]\nscene = 'cube'\ninset = 'depth'\n[[stops]]\nscene = 'cube'\ntime = 2";
    assert_eq!(inline, folder.load(sections).unwrap());
    folder.save(&inline, "talk.toml");
}

#[test]
fn a_comparison_keeps_its_arrangement() {
    let folder = Folder::new();
    let text = "[[stops]]\nscene = 'cube'\ncompare = { key = 'cube.spin', values = [0, 1], side_by_side = true }";
    let mut playlist = folder.load(text).unwrap();
    assert!(playlist.stops[0].side_by_side);
    for side_by_side in [false, true] {
        playlist.stops[0].side_by_side = side_by_side;
        assert_eq!(folder.save(&playlist, "talk.toml").contains("side_by_side"), side_by_side);
    }
}

#[test]
fn a_mistake_names_its_stop_its_line_and_its_cause() {
    let folder = Folder::new();
    std::fs::write(folder.path("car.toml"), "scene = 'car'").unwrap();
    for (line, cause) in [
        ("captoin = 'x'", "caption"),
        ("preset = 'flashlite'", "flashlight"),
        ("preset = 'car.toml'", "for the car scene"),
        ("preset = 'gone.toml'", "gone.toml"),
        ("buffer = 'shadow-mop'", "shadow-map"),
        ("inset = true", "name of a buffer"),
        ("duration = 0", "from 0.05"),
        ("duration = nan", "from 0.05"),
        ("time = 1e9", "3600"),
        ("paused = 'yes'", "true or false"),
        ("transition = 'wipe'", "dip"),
        ("water.fresnel = false", "set = {"),
        ("set = { 'water.fresnel' = 3 }", "true"),
        ("compare = { key = 'water.fresnel', values = [true] }", "LEFT, RIGHT"),
        ("compare = { key = 'water.frenel', values = [true, false] }", "water.fresnel"),
        ("track = [{ eye = [1, 1, 1], target = [0, 0, 0] }]", "no time"),
        ("track = [{ time = 1 }, { time = 1 }]", "not later"),
        ("track = [{ time = 1, eye = [1, 1, 1], target = [1, 1, 1] }]", "its target"),
        ("track = 3", "list of tables"),
    ] {
        let message = folder.load(format!("[[stops]]\nscene = 'car'\n[[stops]]\nscene = 'pool'\n{line}")).unwrap_err();
        assert!(["stop 2", "line 5", cause].iter().all(|part| message.contains(part)), "{line}: {message}");
    }
    for (text, cause) in [
        ("", "no stop"),
        ("format = 3", "update showreel"),
        ("scene = 'car'", "--preset"),
        ("[stops]\nscene = 'car'", "two brackets"),
        ("[[stop]]\nscene = 'car'", "\"stops\""),
        ("[[stops]]\ntime = 1", "no scene"),
        (&"[[stops]]\nscene = 'cube'\n".repeat(MAX_STOPS + 1), "limit is 1000"),
    ] {
        let message = folder.load(text).unwrap_err();
        assert!(message.contains(cause), "{text:.40}: {message}");
    }
}

#[test]
fn saving_changes_only_what_was_edited_and_comments_move_with_their_stop() {
    let folder = Folder::new();
    let on_windows = FIXTURE.replace('\n', "\r\n");
    let mut playlist = folder.load(&on_windows).unwrap();
    assert_eq!(folder.save(&playlist, "talk.toml"), on_windows);

    playlist.stops.rotate_left(1);
    playlist.stops[2].view.caption = "Line one,\nand \"#2\".".into();
    let text = folder.save(&playlist, "talk.toml");
    let at = |part: &str| text.find(part).unwrap_or_else(|| panic!("no {part} in {text}"));
    assert!(at("# the free one") < at("# The lamp first.") && at("# The lamp first.") < at("preset = \"flashlight\""));
    assert_eq!(folder.save(&playlist, "talk.toml"), text, "a second save adds nothing");

    playlist.stops[2].view.camera = None;
    playlist.stops[0].keys.pop();
    playlist.stops.remove(1);
    let text = folder.save(&playlist, "talk.toml");
    assert!(["# the free one", "# built in", "# seconds from"].iter().all(|comment| text.contains(comment)), "{text}");

    let mut made = folder.load(FIXTURE).unwrap();
    made.stops.iter_mut().for_each(|stop| stop.origin = Origin::default());
    folder.save(&made, "new.toml");
}

#[test]
fn saved_in_another_folder_it_still_finds_its_files() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("copy")).unwrap();
    std::fs::write(folder.path("view.toml"), "scene = 'car'\ncaption = 'Mine'\nset.car.model = 'own.glb'").unwrap();
    let playlist = folder.load("[[stops]]\npreset = '.\\view.toml'").unwrap();
    playlist.save(&folder.path("copy/talk.toml"), &DEFS).unwrap();
    let text = std::fs::read_to_string(folder.path("copy/talk.toml")).unwrap();
    assert!(text.contains("\"../own.glb\"") && text.contains("Mine") && !text.contains("view.toml"), "{text}");
}

#[test]
fn only_a_playlist_of_a_known_format_is_written_over() {
    let folder = Folder::new();
    let playlist = folder.load(FIXTURE).unwrap();
    for old in ["scene = 'car'", "format = 3\n[[stops]]", "[package]", "not TOML"] {
        std::fs::write(folder.path("old.toml"), old).unwrap();
        assert!(format!("{:#}", playlist.save(&folder.path("old.toml"), &DEFS).unwrap_err()).contains("left as it is"));
        assert_eq!(std::fs::read_to_string(folder.path("old.toml")).unwrap(), old);
    }
}

#[test]
fn numbers_glide_from_the_stops_own_values_and_switches_and_cuts_jump() {
    let text = "[[stops]]\nscene = 'cube'\ncamera = { eye = [0, 0, 4], target = [0, 0, 0] }\ntrack = [\n\
        { time = 2, eye = [2, 0, 4], target = [0, 0, 0], set = { 'post.exposure' = 3, 'post.sharpen' = true } },\n\
        { time = 3, eye = [9, 0, 4], target = [0, 0, 0], cut = true }]";
    let stop = Folder::new().load(text).unwrap().stops.remove(0);
    let motion =
        Motion::new(&stop, &[("post.exposure", Value::Float(1.0)), ("post.sharpen", Value::Bool(false))].into());
    for (time_s, x, exposure, sharpen, jumps) in
        [(0.0, 0.0, 1.0, false, 0), (1.0, 1.0, 2.0, false, 0), (2.5, 2.0, 3.0, true, 1), (50.0, 9.0, 3.0, true, 2)]
    {
        let set = Settings::from([("post.exposure", Value::Float(exposure)), ("post.sharpen", Value::Bool(sharpen))]);
        assert_eq!(
            (motion.camera(time_s).unwrap().eye.x, motion.settings(time_s), motion.jumps(time_s)),
            (x, set, jumps)
        );
    }
}

#[test]
fn every_built_in_playlist_loads_and_a_lectures_stops_all_have_words() {
    for name in Playlist::built_in_names(&DEFS) {
        let playlist = Playlist::find(&name, &DEFS).unwrap();
        assert!(playlist.stops.len() >= 3, "{name}");
        assert!(
            name == TOUR || playlist.stops.iter().all(|stop| !stop.title.is_empty() && !stop.view.caption.is_empty())
        );
    }
}
