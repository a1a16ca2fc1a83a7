//! No output harms an input, another output, or the file that it replaces.
#![cfg(unix)]

use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use crate::common::*;

const QUICK: &str = "--size 96x54 --quality low";

/// The same command, started by a shell after `setup`.
fn after(setup: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$@\""), "sh"]).arg(command.get_program()).args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

#[test]
fn an_output_that_is_an_input_is_refused_however_it_is_spelled() {
    let sandbox = Sandbox::new();
    for name in ["a.png", "a.mp4", "all/terrain.png", "times/terrain-2.png", "glsl/include/own.inc", "m/skin.png"] {
        sandbox.write(name, name);
    }
    sandbox.write("p.toml", "scene = 'terrain'\n[set]\n'terrain.heightmap' = 'a.png'\n");
    sandbox.write("m/car.obj", "mtllib car.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n");
    sandbox.write("m/car.mtl", "newmtl skin\nmap_Kd SKIN.png\n");
    sandbox.write("m/car.gltf", r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "car.bin", "byteLength": 1}]}"#);
    sandbox.write("m/car.bin", "0");
    sandbox.write("compared/terrain/erosion.jpg", "a height map");
    sandbox.write("frames/frame-00007.png", "a height map");
    symlink("a.png", sandbox.path("soft.png")).unwrap();
    std::fs::hard_link(sandbox.path("a.png"), sandbox.path("hard.png")).unwrap();
    symlink("include/own.inc", sandbox.path("glsl/index.html")).unwrap();
    let before = sandbox.contents();
    for line in [
        "shot terrain --set terrain.heightmap=a.png --out a.png",
        "shot terrain --set terrain.heightmap=a.png --out all/../a.png",
        "shot terrain --set terrain.heightmap=a.png --out soft.png",
        "shot terrain --set terrain.heightmap=soft.png --out hard.png",
        "shot terrain --set terrain.heightmap=a.png --out b.png --save-preset a.png",
        "shot terrain --preset p.toml --out a.png",
        "shot terrain --preset p.toml --out b.png --stats ./p.toml",
        "shot all --set terrain.heightmap=all/terrain.png --out all",
        "shot terrain --set terrain.heightmap=times/terrain-2.png --time 1,2 --out times",
        "shot car --set car.model=m/car.obj --out m/skin.png",
        "shot car --set car.model=m/car.obj --out b.png --stats m/car.mtl",
        "shot car --set car.model=m/car.gltf --out b.png --stats m/car.bin",
        "shot pool --shaders glsl --out b.png --stats glsl/include/own.inc",
        "record drone --set tv.video=a.mp4 --out a.mp4",
        "record --set terrain.heightmap=frames/frame-00007.png --out frames",
        "compare --set terrain.heightmap=compared/terrain/erosion.jpg --out compared",
        "verify --shaders glsl --out glsl",
    ] {
        sandbox.fails(line, 2, &["would overwrite an input"]);
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn two_outputs_of_one_name_are_refused_before_either_exists() {
    let sandbox = Sandbox::new();
    symlink("a.png", sandbox.path("link.json")).unwrap();
    for line in [
        "shot pool --out a.png --stats a.png",
        "shot pool --out a.png --stats link.json",
        "shot pool --out a.png --stats p.toml --save-preset ./p.toml",
        "shot all --out new --stats new/../new/drone.png",
        "shot all --out new --stats new",
        "shot pool --time 1,1.0 --out new",
    ] {
        sandbox.fails(line, 2, &["the same file"]);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_preset_is_saved_over_the_loaded_one_and_a_picture_beside_the_shaders() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "scene = 'cloth'\ntime = 0\n");
    sandbox.write("a.png", "old");
    sandbox.run(&format!(
        "shot cloth {QUICK} --preset p.toml --set post.exposure=2 --save-preset p.toml --shaders . --out a.png"
    ));
    assert!(sandbox.read("p.toml").contains("post.exposure"));
    assert_eq!(sandbox.picture("a.png").dimensions(), (96, 54));
}

#[test]
fn an_obstacle_to_the_last_picture_is_found_before_the_first_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("all/cloth.png", "old");
    sandbox.write("all/drone.png/in-the-way", "");
    sandbox.fails(&format!("shot all {QUICK} --out all"), 2, &["cannot write all/drone.png"]);
    assert_eq!(sandbox.read("all/cloth.png"), "old");
}

#[test]
fn a_write_that_fails_leaves_the_old_output_and_no_draft() {
    let sandbox = Sandbox::new();
    let record = format!("record cloth {QUICK} --to 0.2 --out");
    sandbox.run(&format!("{record} frames --fps 10"));
    for name in ["a.png", "a.json", "a.mp4", "a.webm", "a.gif", "report/index.html"] {
        sandbox.write(name, "old");
    }
    let before = sandbox.contents();
    for line in [
        format!("shot cloth {QUICK} --time 0 --out a.png --stats a.json"),
        format!("{record} a.mp4"),
        format!("{record} a.webm"),
        format!("{record} a.gif"),
        format!("{record} frames"),
        "verify --only post.sharpen --out report".to_owned(),
    ] {
        // No file may be longer than 512 bytes.
        fail(after("ulimit -f 1", &sandbox.command(&line)).env("MESA_SHADER_CACHE_DISABLE", "true"), 1, &["cannot"]);
        assert_eq!(sandbox.contents(), before, "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let sandbox = Sandbox::new();
    let bench = format!("bench pool {QUICK} --frames 1 --json");
    let compare = format!("compare cloth {QUICK} --only wind.air");
    for line in
        ["list", "list --json", "--help", "info", "shaders --out glsl", "verify --only post.sharpen", &bench, &compare]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        fail(sandbox.command(line).stdout(full), 1, &["cannot write to standard output"]);
    }
}

#[test]
fn a_reader_that_has_gone_changes_nothing() {
    let sandbox = Sandbox::new();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    sandbox.write("bare.obj", "mtllib missing.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let warns = format!("record car {QUICK} --set car.model=bare.obj --to 0.01 --out frames");
    for (line, status) in [("list --json", 0), ("--help", 0), (&warns, 0), ("shot pol --out a.png", 2), ("shot", 2)] {
        let ended = sandbox.command(line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
    assert!(sandbox.path("frames/frame-00000.png").exists());
}

#[test]
fn a_size_past_the_limit_is_refused_before_any_memory_is_taken() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "scene = 'pool'\n[set]\n'render.scale' = 2\n");
    for line in [
        "shot pool --out a.png --size 16384x16384",
        "shot pool --out a.png --size 16384x16384 --set render.scale=0.25 --set render.samples=1",
        "shot all --out all --size 7680x4320 --preset p.toml",
        "record --out a.mp4 --size 8192x8192 --set render.samples=8",
        "compare --size 16384x16384",
        "bench --size 16384x16384",
        "play --size 16384x16384",
    ] {
        fail(&mut after("ulimit -v 3000000", &sandbox.command(line)), 2, &["limit of 100 million pixels"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_that_the_driver_has_no_memory_for_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", "old");
    // The main view's colours alone take 3 GB. A scene's smaller targets could leave the driver's compiler no memory.
    let large = "--size 5000x5000 --set render.scale=2 --set render.samples=4";
    let mut shot = sandbox.command(&format!("shot cube --time 0 --quality low {large} --out a.png"));
    shot.envs([("LIBGL_ALWAYS_SOFTWARE", "1"), ("LP_NUM_THREADS", "2"), ("RAYON_NUM_THREADS", "2")]);
    fail(&mut after("ulimit -v 2000000", &shot), 1, &["less memory"]);
    assert_eq!(sandbox.read("a.png"), "old");
}
