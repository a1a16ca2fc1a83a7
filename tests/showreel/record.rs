//! `record`: frame-exact, and careful with the old output.

use std::process::Command;

use crate::common::*;

const QUICK: &str = "cloth --size 97x55 --quality low";

/// What ffprobe says of `entries`, a line for each stream or packet.
pub fn probe(sandbox: &Sandbox, name: &str, entries: &str) -> String {
    let mut ffprobe = Command::new("ffprobe");
    ffprobe.args(["-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries]);
    succeed(ffprobe.arg(sandbox.path(name))).trim().to_owned()
}

#[test]
fn a_folder_gets_each_frame_but_the_last_as_shot_would_draw_it() {
    let sandbox = Sandbox::new();
    // With a history, `shot` settles and `record` does not.
    let options = format!("{QUICK} --set render.temporal=false");
    sandbox.run(&format!("record {options} --out frames --to 0.2"));
    sandbox.run(&format!("record {options} --out frames --from 1 --to 1.12 --fps 25"));
    assert_eq!(std::fs::read_dir(sandbox.path("frames")).unwrap().count(), 3);
    sandbox.run(&format!("shot {options} --out between-ticks.png --time 1.04"));
    let frame = sandbox.picture("frames/frame-00001.png");
    assert!(likeness(&frame, &sandbox.picture("between-ticks.png"), 97) > 45.0);
    assert_ne!(frame, sandbox.picture("frames/frame-00002.png"));
}

#[test]
fn a_frame_in_motion_is_nearer_the_settled_picture_with_a_history_than_without() {
    let sandbox = Sandbox::new();
    sandbox.run("shot quadtree --size 160x90 --time 2 --out settled.png");
    let [with, without] = [true, false].map(|on| {
        sandbox
            .run(&format!("record quadtree --size 160x90 --from 1.5 --to 2.01 --set render.temporal={on} --out {on}"));
        likeness(&sandbox.picture(&format!("{on}/frame-00015.png")), &sandbox.picture("settled.png"), 160)
    });
    assert!(with > 30.0 && with > without + 2.0, "{with} dB against {without}");
}

#[test]
fn a_folder_with_a_frame_that_is_not_as_it_was_recorded_is_left_alone() {
    let sandbox = Sandbox::new();
    let line = format!("record {QUICK} --out take1.5/ --to 0.2 --fps 10");
    sandbox.run(&line);
    let (first, second) = (sandbox.path("take1.5/frame-00000.png"), sandbox.path("take1.5/frame-00001.png"));
    let [own, other] = [&first, &second].map(|path| std::fs::read(path).unwrap());
    sandbox.picture("take1.5/frame-00000.png").save(sandbox.path("unmarked.png")).unwrap();
    let unmarked = std::fs::read(sandbox.path("unmarked.png")).unwrap();
    // An editor that keeps a file's text chunks leaves the old mark on new pixels.
    let pixels_at = own.windows(4).position(|name| name == b"IDAT").unwrap() - 4;
    let retouched = [&own[..pixels_at], &other[pixels_at..]].concat();
    for (name, bytes) in [("00000", &unmarked), ("00000", &retouched), ("00002", &own), ("00500", &b"text".to_vec())] {
        let name = format!("take1.5/frame-{name}.png");
        sandbox.write(&name, bytes);
        let before = sandbox.contents();
        sandbox.fails(&line, 2, &[&name, "empty the folder"]);
        assert_eq!(sandbox.contents(), before);
        std::fs::remove_file(sandbox.path(&name)).unwrap();
    }
    sandbox.write("take1.5/frame-best.png", "mine");
    sandbox.run(&line);
    assert_eq!(std::fs::read(first).unwrap(), own);
    assert_eq!(sandbox.read("take1.5/frame-best.png"), "mine");
}

#[test]
fn an_open_shutter_averages_its_sub_frames() {
    let sandbox = Sandbox::new();
    // Without a tone curve, and dim enough not to clip, the mean can be taken of the files' own light.
    let options =
        format!("{QUICK} --from 1 --to 2 --set render.temporal=false --set post.tone_map=clip --set post.exposure=0.3");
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
fn an_odd_sized_video_gets_even_sides_and_the_colors_that_its_tags_name() {
    let sandbox = Sandbox::new();
    sandbox.run("shot cloth --size 98x56 --quality low --time 0 --out first.png");
    for name in ["a.mp4", "a.webm"] {
        fail(&mut sandbox.command(&format!("record {QUICK} --mute --out {name} --to 0.5 --fps 10")), 0, &["98x56"]);
        let entries =
            "stream=width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries,nb_read_frames";
        assert_eq!(probe(&sandbox, name, entries), "98,56,yuv420p,tv,bt709,iec61966-2-1,bt709,5");
        let decode = format!("-v error -y -i {name} -frames:v 1 decoded.png");
        succeed(Command::new("ffmpeg").args(decode.split(' ')).current_dir(sandbox.path("")));
        assert!(likeness(&sandbox.picture("decoded.png"), &sandbox.picture("first.png"), 24) > 35.0, "{name}");
    }
}

#[test]
fn a_gif_lasts_as_long_as_it_should_with_no_delay_that_players_stretch() {
    let sandbox = Sandbox::new();
    for (fps, to_s, frames) in [(60.0, 0.2, 10), (1000.0, 0.1, 5), (30.0, 0.2, 6), (40.0, 0.1, 4), (2.0, 0.5, 1)] {
        sandbox.run(&format!("record {QUICK} --out a.gif --to {to_s} --fps {fps}"));
        assert_eq!(probe(&sandbox, "a.gif", "stream=width,height,nb_read_frames"), format!("97,55,{frames}"));
        let delays = probe(&sandbox, "a.gif", "packet=duration");
        let delays_cs: Vec<f64> = delays.lines().map(|delay| delay.parse().unwrap()).collect();
        assert!(delays_cs.iter().all(|&delay| delay >= 2.0), "{fps}: {delays_cs:?}");
        assert_eq!(delays_cs.iter().sum::<f64>(), to_s * 100.0, "{fps}: {delays_cs:?}");
    }
}

/// Puts a shell script in ffmpeg's place, which finds the real one as `$real`.
#[cfg(unix)]
fn with_ffmpeg(sandbox: &Sandbox, script: &str, line: &str) -> Command {
    use std::os::unix::fs::PermissionsExt;

    let path = std::env::var("PATH").unwrap();
    sandbox.write("bin/ffmpeg", format!("#!/bin/sh\nPATH='{path}'; real=$(command -v ffmpeg)\n{script}\n"));
    std::fs::set_permissions(sandbox.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = sandbox.command(line);
    command.env("PATH", sandbox.path("bin"));
    command
}

#[test]
#[cfg(unix)]
fn a_gif_is_written_as_its_frames_come_and_not_kept_in_memory() {
    let sandbox = Sandbox::new();
    // The frames end only once the draft has grown, which it would not if ffmpeg waited for the last of them.
    let script = r#"case "$*" in *framecrc*) exec $real "$@";; esac
        { cat; for try in $(seq 1200); do [ -s .draft-*.gif ] && touch early && break; sleep 0.1; done; } |
        $real "$@""#;
    succeed(&mut with_ffmpeg(&sandbox, script, "record cloth --size 256x144 --quality low --to 1 --out a.gif"));
    assert!(sandbox.path("early").exists());
}

#[test]
#[cfg(unix)]
fn a_video_that_is_cut_short_replaces_nothing_though_ffmpeg_reports_success() {
    let sandbox = Sandbox::new();
    let script = r#"case "$*" in *framecrc*) exec $real "$@";; esac
        $real "$@" && for draft in .draft-*; do
            head -c $(($(wc -c < $draft) * 3 / 4)) $draft > part && cat part > $draft
        done"#;
    for name in ["a.mp4", "a.webm", "a.gif"] {
        sandbox.write(name, "old");
        fail(&mut with_ffmpeg(&sandbox, script, &format!("record {QUICK} --to 0.3 --out {name}")), 1, &["new video"]);
        assert_eq!(sandbox.read(name), "old");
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
