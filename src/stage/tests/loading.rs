//! Work that nobody wants any more, and loading without a second context.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::*;
use crate::framework::{Prepared, Reporter, Task};

static STARTED: AtomicUsize = AtomicUsize::new(0);
static STOPPED: AtomicUsize = AtomicUsize::new(0);
static AT_CHECKPOINT: AtomicBool = AtomicBool::new(false);

fn endless(_: &Settings, reporter: &Reporter) -> anyhow::Result<Prepared> {
    STARTED.fetch_add(1, SeqCst);
    eventually(|| AT_CHECKPOINT.load(SeqCst));
    eventually(|| reporter.progress(0.0, "going on for ever").is_err());
    STOPPED.fetch_add(1, SeqCst);
    anyhow::bail!("abandoned")
}

/// Only a failing test waits for long.
fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn an_abandoned_load_stops_and_only_then_the_last_one_wanted_starts() {
    static ENDLESS: LazyLock<SceneDef> = LazyLock::new(|| SceneDef { prepare: endless, ..cube_def("endless") });
    let mut stage = cubes(|setup| {
        *setup = super::setup([&CUBES[0], &*ENDLESS, &*ENDLESS, &*ENDLESS], 0);
        setup.audience = Audience::Benchmark;
    });
    for quality in Quality::ALL.iter().cycle().take(150) {
        stage.tap(Key::F2);
        stage.set_quality(*quality);
        stage.wait(0.05);
    }
    eventually(|| STARTED.load(SeqCst) > 0);
    assert_eq!((STARTED.load(SeqCst), stage.heading()), (1, 2));

    AT_CHECKPOINT.store(true, SeqCst);
    eventually(|| {
        stage.wait(0.05);
        STARTED.load(SeqCst) == 2
    });
    assert_eq!(STOPPED.load(SeqCst), 1);
    stage.take_failure().unwrap();
    drop(stage);
    eventually(|| STOPPED.load(SeqCst) == 2);
}

#[test]
fn without_a_loader_context_a_scene_is_prepared_once_and_warms_up_behind_the_loading_screen() {
    static PREPARED: AtomicUsize = AtomicUsize::new(0);
    fn counted(settings: &Settings, reporter: &Reporter) -> anyhow::Result<Prepared> {
        PREPARED.fetch_add(1, SeqCst);
        (CUBES[0].prepare)(settings, reporter)
    }
    static COUNTED: LazyLock<SceneDef> = LazyLock::new(|| SceneDef { prepare: counted, ..cube_def("counted") });
    let tour = Setup { audience: Audience::Person, touring: false, ..setup([&*COUNTED, &CUBES[2]], 0) };
    let mut stage = Stage::new(Rc::new(Gpu::for_test()), tour);
    let objects = stage.gpu.live_objects();
    stage.loader.size = [64, 48];
    let wait_until = |stage: &mut Stage, is_so: &dyn Fn(&Stage) -> bool| {
        eventually(|| {
            stage.wait(0.05);
            is_so(stage)
        });
    };
    let is_warming_up = |stage: &Stage| stage.player.is_none() && stage.gpu.live_objects() > objects;

    wait_until(&mut stage, &is_warming_up);
    assert!(stage.loading().is_some());
    wait_until(&mut stage, &|stage| stage.player.is_some());
    assert_eq!(PREPARED.load(SeqCst), 1);
    assert!(stage.gpu.shader_variants().len() >= 4, "shaders are compiled before the first frame");

    // The other scene cannot load, so all that is left is what the abandoned warm-up has not freed.
    stage.go_to(0);
    wait_until(&mut stage, &is_warming_up);
    stage.go_to(1);
    wait_until(&mut stage, &|stage| stage.loading().is_none());
    assert_eq!((stage.current, stage.gpu.live_objects()), (1, objects));
}

#[test]
fn a_slow_change_is_prepared_while_the_old_scene_plays_and_a_failed_one_leaves_that_scene() {
    static MAY_END: AtomicBool = AtomicBool::new(true);
    fn slow(settings: &Settings, reporter: &Reporter) -> anyhow::Result<Prepared> {
        reporter.progress(0.5, "Reading")?;
        eventually(|| MAY_END.load(SeqCst) || reporter.is_abandoned());
        anyhow::ensure!(settings["cube.spin"] != Value::Float(3.0), "too fast");
        (CUBES[0].prepare)(settings, reporter)
    }
    static SLOW: LazyLock<SceneDef> = LazyLock::new(|| SceneDef {
        prepare: slow,
        needs_loading: |old, new| old["cube.spin"] != new["cube.spin"],
        ..cube_def("slow")
    });
    let mut stage = cubes(|list| *list = Setup { audience: Audience::Person, touring: false, ..setup([&*SLOW], 0) });
    let spin = |stage: &Stage| stage.player.as_ref().map(|player| player.settings()["cube.spin"].clone());
    let wait_until = |stage: &mut Stage, is_so: &dyn Fn(&Stage) -> bool| {
        eventually(|| {
            stage.wait(0.02);
            is_so(stage)
        });
    };
    let first = spin(&stage);

    MAY_END.store(false, SeqCst);
    stage.set("cube.spin", Value::Float(2.0));
    wait_until(&mut stage, &|stage| stage.reloading().is_some_and(|(share, task)| share > 0.0 && task == "Reading"));
    assert!(stage.time() > 0.0 && spin(&stage) == first, "the old scene plays on");
    stage.undo(false);
    assert_eq!(stage.reloading(), None);

    stage.set("cube.spin", Value::Float(2.0));
    stage.set("post.sharpen", Value::Bool(true));
    stage.wait(1.0);
    stage.paused = true;
    let time = stage.time();
    assert!(!stage.is_still());
    MAY_END.store(true, SeqCst);
    wait_until(&mut stage, &|stage| spin(stage) == Some(Value::Float(2.0)) && stage.seeking().is_none());
    assert!(stage.paused && (stage.time() - time).abs() < 1e-6);
    assert_eq!(stage.player.as_ref().unwrap().settings()["post.sharpen"], Value::Bool(true));
    stage.take_failure().unwrap();

    stage.set("cube.spin", Value::Float(3.0));
    wait_until(&mut stage, &|stage| stage.reloading().is_none());
    assert!(stage.take_failure().is_err());
    assert_eq!([spin(&stage), stage.overrides().get("cube.spin").cloned()], [2.0; 2].map(|it| Some(Value::Float(it))));

    let still = Settings::from([("cube.spin", Value::Float(0.0))]);
    stage.apply_preset(&Preset { time: Some(3.0), set: still, ..Preset::default() });
    wait_until(&mut stage, &|stage| spin(stage) == Some(Value::Float(0.0)) && stage.seeking().is_none());
    assert!((stage.time() - 3.0).abs() < 1e-6, "a preset's time waits for its scene");

    stage.set("cube.spin", Value::Float(2.0));
    wait_until(&mut stage, &|stage| spin(stage) == Some(Value::Float(2.0)));
    stage.show_step(0);
    wait_until(&mut stage, &|stage| spin(stage) == Some(Value::Float(0.0)));
    assert_eq!(stage.place(), Some(Place::Step(0)), "a stop that needs loading is shown once loaded");
}

#[test]
fn a_dropped_task_is_told_to_stop() {
    let (sender, stopped) = std::sync::mpsc::channel();
    drop(Task::start("test", move |reporter| {
        eventually(|| reporter.is_abandoned());
        sender.send(()).unwrap();
    }));
    stopped.recv().unwrap();
}
