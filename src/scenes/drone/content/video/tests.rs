//! Users' files, through ffmpeg.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::ffmpeg::Stream;
use super::format::{SIZE, VideoFrame};

fn first_frame(path: &Path) -> Result<VideoFrame, String> {
    let frame = Stream::open(path).and_then(|mut stream| stream.picture(0, true));
    frame.map(Option::unwrap).map_err(|error| format!("{error:#}"))
}

#[track_caller]
fn assert_middle_is(path: &Path, color: [u8; 3]) {
    let frame = first_frame(path).unwrap();
    let middle = &frame[4 * (SIZE[0] * SIZE[1] / 2 + SIZE[0] / 2)..][..3];
    assert!(middle.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 4), "{}: {middle:?}", path.display());
}

/// Has ffmpeg write `name` in `folder`.
fn make(folder: &Path, options: &str, name: &str) -> PathBuf {
    let line = format!("-v error -y {options} {name}");
    assert!(Command::new("ffmpeg").args(line.split(' ')).current_dir(folder).status().unwrap().success(), "{line}");
    folder.join(name)
}

#[test]
fn what_is_not_a_video_is_named_in_the_error() {
    let folder = tempfile::tempdir().unwrap();
    assert!(first_frame(folder.path()).unwrap_err().contains("is a folder"));
    let path = folder.path().join("-notes.mp4");
    assert!(first_frame(&path).unwrap_err().contains("cannot read"));
    std::fs::write(&path, "shopping list").unwrap();
    let message = first_frame(&path).unwrap_err();
    assert!(message.contains("-notes.mp4") && message.contains("ffmpeg"), "{message}");
}

#[test]
fn cover_art_is_no_picture() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    make(folder, "-f lavfi -i color=red:s=256x192 -frames:v 1", "cover.png");
    make(folder, "-f lavfi -i color=blue:s=64x48:d=0.2", "clip.mp4");
    let sound = make(folder, "-f lavfi -i sine=d=0.2", "sound.m4a");
    let cover_and = |name: &str| format!("-i cover.png -i {name} -map 0 -map 1 -c copy -disposition:v:0 attached_pic");
    for path in [sound, make(folder, &cover_and("sound.m4a"), "song.m4a")] {
        assert!(first_frame(&path).unwrap_err().contains("has no picture"));
    }
    assert_middle_is(&make(folder, &cover_and("clip.mp4"), "film.mp4"), [0, 0, 255]);
}

#[test]
fn a_name_is_no_pattern() {
    let folder = tempfile::tempdir().unwrap();
    make(folder.path(), "-f lavfi -i color=red:s=64x48 -frames:v 1", "shot1.png");
    for (name, odd) in [("a.png", "shot%d.png"), ("a.jpg", "my%20dog.jpg"), ("a.gif", "%d.gif"), ("a.mp4", "%03d.mp4")]
    {
        let path = folder.path().join(odd);
        std::fs::rename(make(folder.path(), "-f lavfi -i color=blue:s=64x48,format=rgb24 -frames:v 1", name), &path)
            .unwrap();
        assert_middle_is(&path, [0, 0, 255]);
    }
}

/// The signals are those of BT.2408, table 1: white at 203 nits, and a grey card at 26.
#[test]
fn reference_white_and_grey_come_out_alike_from_hlg_and_pq() {
    let folder = tempfile::tempdir().unwrap();
    for (transfer, white, grey) in [("arib-std-b67", 0.75, 0.38), ("smpte2084", 0.58, 0.38)] {
        for (signal, byte) in [(white, 249), (grey, 100), (1.0, 255)] {
            let source =
                format!("-f lavfi -i nullsrc=s=64x48:d=0.1,format=yuv420p10,geq={}:512:512", 64.0 + 876.0 * signal);
            let tags = format!("-color_trc {transfer} -color_primaries bt2020 -colorspace bt2020nc -color_range tv");
            assert_middle_is(&make(folder.path(), &format!("{source} {tags} -c:v ffv1"), "a.mkv"), [byte; 3]);
        }
    }
}

#[test]
fn the_sample_of_hlg_has_the_colors_of_its_reference() {
    let Some(folder) = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from) else {
        return eprintln!("skipped: SHOWREEL_SAMPLES does not name the folder of sample files");
    };
    let [hdr, reference] = ["hlg.mov", "reference.mp4"].map(|name| folder.join(format!("made/hdr-{name}")));
    let [hdr, reference] = [hdr, reference].map(|path| first_frame(&path).unwrap());
    let patches = (0..6).map(|index| [25 + 53 * index, 45]);
    for [x, y] in patches.chain([[20, 190], [135, 160], [160, 5]]) {
        let [ours, right] = [&hdr, &reference].map(|frame| &frame[4 * (y * SIZE[0] + x)..][..4]);
        assert!(ours.iter().zip(right).all(|(a, b)| a.abs_diff(*b) <= 10), "at {x}, {y}: {ours:?}, not {right:?}");
    }
}
