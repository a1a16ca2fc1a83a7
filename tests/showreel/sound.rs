//! The sound, in files and from a real server. The loudness is ffmpeg's measure of it.

use std::process::Command;

use crate::common::*;
use crate::record::probe;

const RATE_HZ: usize = 48_000;
const SMALL: &str = "--size 64x36 --quality low";

/// As ffmpeg decodes them, with both ears mixed.
fn samples(sandbox: &Sandbox, name: &str) -> Vec<f32> {
    let line = format!("-v error -i {name} -ac 1 -ar {RATE_HZ} -f f32le -");
    let output = Command::new("ffmpeg").args(line.split(' ')).current_dir(sandbox.path("")).output().unwrap();
    output.stdout.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
}

fn level(samples: &[f32]) -> f32 {
    (samples.iter().map(|value| value * value).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn the_films_sound_is_as_loud_as_it_should_be_with_no_offset_and_ends_in_quiet() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("record {SMALL} --out film.wav"));
    let measure = "-nostats -i film.wav -af ebur128=peak=true:framelog=verbose -f null -".split(' ');
    let output = Command::new("ffmpeg").args(measure).current_dir(sandbox.path("")).output().unwrap();
    let summary = String::from_utf8(output.stderr).unwrap();
    let after = |label: &str| -> f64 {
        summary.rsplit_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    assert!((-20.0..=-15.0).contains(&after(" I:")) && after("Peak:") < -1.0, "{summary}");

    let samples = samples(&sandbox, "film.wav");
    assert_eq!(samples.len() as f64, number(&tour()["duration"]) * RATE_HZ as f64);
    assert!((samples.iter().map(|value| f64::from(*value)).sum::<f64>() / samples.len() as f64).abs() < 1e-4);
    let levels = Vec::from_iter(samples.chunks(RATE_HZ / 2).map(level));
    let (heard, ending) = levels.split_at(levels.len() - 6);
    assert!(heard.iter().all(|level| *level > 0.005) && ending[5] < 0.02, "{levels:?}");
}

#[test]
fn a_video_has_the_samples_of_the_wav_at_any_frame_rate_and_twice_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    let line = format!("record car {SMALL} --from 0.5 --to 1.5");
    for (name, fps) in [("wav", 30), ("mp4", 7), ("webm", 4)] {
        let [first, second] = ["a", "b"].map(|stem| {
            sandbox.run(&format!("{line} --fps {fps} --out {stem}.{name}"));
            std::fs::read(sandbox.path(&format!("{stem}.{name}"))).unwrap()
        });
        assert!(first == second, "{name}");
        let [wav, own] = ["a.wav", &format!("a.{name}")].map(|name| samples(&sandbox, name));
        let error = Vec::from_iter(wav.iter().zip(&own).map(|(a, b)| a - b));
        assert!(
            error.len() == RATE_HZ && level(&error) < 0.15 * level(&wav),
            "{name}: {}",
            level(&error) / level(&wav)
        );
    }
}

#[test]
fn mute_and_a_playlist_leave_the_sound_out() {
    let sandbox = Sandbox::new();
    sandbox.write("talk.toml", "[[stops]]\nscene = 'cube'");
    for (what, streams) in
        [("cube --mute", "video"), ("--playlist talk.toml", "video"), ("--playlist talk.toml --sound", "video\naudio")]
    {
        sandbox.run(&format!("record {what} {SMALL} --to 0.1 --out a.mp4"));
        assert_eq!(probe(&sandbox, "a.mp4", "stream=codec_type"), streams);
    }
    sandbox.fails("record --mute --out a.wav", 2, &["--mute"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_plays_to_a_sound_server_until_it_is_muted_and_remembers_that() {
    use std::io::Read;
    use std::process::Stdio;

    use crate::process::{Process, wait_for};
    use crate::window::Desktop;

    let sandbox = Sandbox::new();
    let socket = sandbox.path("pulse-socket");
    let tool = |name: &str, line: &str| {
        let mut command = Command::new(name);
        command.args(line.split(' ')).env("PULSE_SERVER", format!("unix:{}", socket.display())).stderr(Stdio::null());
        command.envs(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, sandbox.path(""))));
        command
    };
    let mut server = tool("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no -L module-null-sink -L");
    server.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let server = Process(server.spawn().expect("scripts/test installs pulseaudio"));
    wait_for("the sound server", || tool("pactl", "info").output().unwrap().status.success().then_some(()));
    let mut monitor = tool("parec", "-d null.monitor --format=float32le --channels=1 --rate=48000 --latency-msec=50");
    let mut monitor = Process(monitor.stdout(Stdio::piped()).spawn().unwrap());
    let mut stream = monitor.0.stdout.take().unwrap();
    let mut next_level = || {
        let mut bytes = vec![0; 4 * RATE_HZ / 2];
        stream.read_exact(&mut bytes).unwrap();
        level(&Vec::from_iter(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes))))
    };

    let line = "play car --size 160x90 --quality low";
    let desktop = Desktop::open(&sandbox, line);
    wait_for("music", || (next_level() > 0.02).then_some(()));
    desktop.xdotool("key ctrl+m");
    wait_for("the choice", || sandbox.path("home/data/sound.toml").exists().then_some(()));
    wait_for("silence", || (next_level() == 0.0).then_some(()));
    desktop.quit(&sandbox);

    let desktop = Desktop::open(&sandbox, line);
    desktop.wait_for_scene("car", [160, 90], None);
    assert_eq!(succeed(&mut tool("pactl", "list short sink-inputs")), "");
    desktop.xdotool("key ctrl+m");
    wait_for("music again", || (next_level() > 0.02).then_some(()));
    // The show outlives its server.
    drop(server);
    desktop.xdotool("key F2");
    desktop.wait_for_scene("terrain", [160, 90], None);
    desktop.quit(&sandbox);
}
