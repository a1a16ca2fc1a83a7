//! What is kept on quitting, and for how long.

use std::path::Path;

use super::*;

/// Runs and quits, and returns the spins that are then kept, in ascending order.
fn kept_after(folder: &Path, change: impl FnOnce(&mut Setup), run: impl FnOnce(&mut Stage)) -> Vec<String> {
    let mut stage = cubes(change);
    run(&mut stage);
    stage.keep_unsaved_changes(folder).unwrap();
    let spin = |kept: &Kept| format!("{} {}", stage.setup.slots[kept.slot].def.name, kept.preset.set["cube.spin"]);
    BTreeSet::from_iter(stage.kept_changes(folder).iter().map(spin)).into_iter().collect()
}

fn spin(stage: &mut Stage, rad_s: f32) {
    stage.set("cube.spin", Value::Float(rad_s));
}

#[test]
fn every_scenes_changes_are_kept_until_they_are_restored_and_written_anew() {
    let folder = tempfile::tempdir().unwrap();
    let run = |run: &dyn Fn(&mut Stage)| kept_after(folder.path(), |_| {}, run);
    let tune_both = |stage: &mut Stage| {
        spin(stage, 2.0);
        stage.tap(Key::F2);
        stage.wait(1.0);
        spin(stage, 3.0);
    };
    assert_eq!(run(&tune_both), ["cube 3", "second 2"]);
    assert_eq!(run(&|_| {}), ["cube 3", "second 2"]);
    assert_eq!(run(&|stage| spin(stage, 4.0)), ["cube 3", "second 2", "second 4"]);

    let restore = |stage: &mut Stage| {
        stage.restore_changes(stage.kept_changes(folder.path()).iter().find(|kept| kept.slot == 0).unwrap());
        stage.wait(1.0);
    };
    assert_eq!(run(&restore), ["cube 3", "second 2", "second 4"]);
    let tune_further = |stage: &mut Stage| {
        restore(stage);
        assert_eq!((stage.current, &stage.settings()["cube.spin"]), (0, &Value::Float(3.0)));
        spin(stage, 5.0);
    };
    assert_eq!(run(&tune_further), ["cube 5", "second 2", "second 4"]);
    let elsewhere = tempfile::tempdir().unwrap();
    let save = |stage: &mut Stage| {
        restore(stage);
        stage.save_preset(&elsewhere.path().join("mine.toml")).unwrap();
    };
    assert_eq!(run(&save), ["second 2", "second 4"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn what_can_be_had_again_or_was_a_visitors_is_not_kept() {
    let folder = tempfile::tempdir().unwrap();
    let set = Settings::from([("cube.spin", Value::Float(3.0))]);
    let scripted = |setup: &mut Setup| setup.presses = vec![Press::parse("0.1:PageUp").unwrap()];
    let preset = Preset { set: set.clone(), ..Preset::default() };
    let kept = [
        kept_after(folder.path(), |setup| setup.slots[1].overrides = set, |_| {}),
        kept_after(folder.path(), scripted, |stage| stage.wait(0.5)),
        kept_after(folder.path(), |setup| setup.unattended = true, |stage| spin(stage, 2.0)),
        kept_after(folder.path(), |_| {}, |stage| stage.apply_preset(&preset)),
        kept_after(folder.path(), |_| {}, |stage| stage.show_step(0)),
    ];
    assert!(kept.iter().all(Vec::is_empty), "{kept:?}");
    let under_a_step = |stage: &mut Stage| {
        spin(stage, 2.0);
        stage.show_step(0);
    };
    assert_eq!(kept_after(folder.path(), |_| {}, under_a_step), ["second 2"]);
}
