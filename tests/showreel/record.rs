//! `record`: frame-exact, and careful with the old output.

use std::process::Command;

use crate::common::*;

const QUICK: &str = "cloth --size 97x55 --quality low";

#[test]
fn a_folder_gets_each_frame_but_the_last_as_shot_would_draw_it() {
    let sandbox = Sandbox::new();
    sandbox.write("frames/frame-00003.png", "of an older, longer recording");
    sandbox.run(&format!("record {QUICK} --out frames --from 1 --to 1.12 --fps 25"));
    assert_eq!(std::fs::read_dir(sandbox.path("frames")).unwrap().count(), 3);
    sandbox.run(&format!("shot {QUICK} --out between-ticks.png --time 1.04"));
    let frame = sandbox.picture("frames/frame-00001.png");
    assert!(likeness(&frame, &sandbox.picture("between-ticks.png"), 97) > 45.0);
    assert_ne!(frame, sandbox.picture("frames/frame-00002.png"));
}

#[test]
fn an_open_shutter_averages_its_sub_frames() {
    let sandbox = Sandbox::new();
    // Without a tone curve, and dim enough not to clip, the mean can be taken of the files' own light.
    let options = format!("{QUICK} --from 1 --to 2 --set post.tone_map=clip --set post.exposure=0.3");
    sandbox.run(&format!("record {options} --out sharp --fps 4"));
    sandbox.run(&format!("record {options} --out blurred --fps 1 --shutter 4"));
    let frames = [0, 1, 2, 3].map(|index| sandbox.picture(&format!("sharp/frame-0000{index}.png")));
    let mut mean = frames[0].clone();
    for (index, byte) in mean.iter_mut().enumerate() {
        let light: f32 = frames.iter().map(|frame| f32::from(frame.as_raw()[index]).powf(2.2)).sum();
        *byte = (light / 4.0).powf(1.0 / 2.2).round() as u8;
    }
    let blurred = sandbox.picture("blurred/frame-00000.png");
    assert!(likeness(&blurred, &mean, 97) > likeness(&frames[0], &mean, 97) + 10.0);
}

#[test]
fn videos_have_their_frames_at_an_odd_size() {
    let sandbox = Sandbox::new();
    for name in ["a.mp4", "a.webm", "a.gif"] {
        sandbox.run(&format!("record {QUICK} --out {name} --to 0.5 --fps 10"));
        let probe = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0";
        assert_eq!(succeed(Command::new("ffprobe").args(probe.split(' ')).arg(sandbox.path(name))).trim(), "97,55,5");
    }
}

#[test]
#[cfg(unix)]
fn a_missing_or_failing_ffmpeg_leaves_the_old_video() {
    use std::os::unix::fs::symlink;

    let sandbox = Sandbox::new();
    sandbox.write("a.mp4", "old");
    let line = format!("record {QUICK} --out a.mp4 --to 0.1");
    fail(sandbox.command(&line).env("PATH", sandbox.path("")), 1, &["install", "ffmpeg"]);
    symlink("/usr/bin/false", sandbox.path("ffmpeg")).unwrap();
    fail(sandbox.command(&line).env("PATH", sandbox.path("")), 1, &["ffmpeg failed"]);
    assert_eq!(sandbox.read("a.mp4"), "old");
    let drafts = std::fs::read_dir(sandbox.path("")).unwrap().flatten();
    assert_eq!(drafts.filter(|entry| entry.file_name().to_string_lossy().starts_with(".draft")).count(), 0);
}
