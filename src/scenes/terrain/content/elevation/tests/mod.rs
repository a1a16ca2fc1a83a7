//! Each kind of elevation file, with the land that it must give.

mod damaged;
mod pictures;
mod surveys;

use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, RgbaImage};

use super::*;
use crate::scenes::terrain::content::land::Land;
use crate::scenes::terrain::content::land::tests::LAND;

fn named(name: &str) -> HeightMapParams {
    HeightMapParams { file: name.into(), ..HeightMapParams::default() }
}

#[track_caller]
fn decode(name: &str, bytes: &[u8]) -> Elevation {
    Elevation::decode(Cursor::new(bytes), &named(name)).unwrap()
}

fn fault(name: &str, bytes: &[u8]) -> String {
    format!("{:#}", Elevation::decode(Cursor::new(bytes), &named(name)).err().expect("an error"))
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/elevation").join(name)).unwrap()
}

fn png(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_fn(side, side, |x, y| pixel(x, y).into()).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The width and depth, and the heights of the lowest and the highest sample.
#[track_caller]
fn assert_stands(elevation: &Elevation, params: &HeightMapParams, expected_m: [f32; 4]) {
    let inset = elevation.inset(params);
    let [width_m, depth_m] = inset.half_size_m().map(|half_m| 2.0 * half_m);
    let found_m = [width_m, depth_m, inset.low_m, inset.high_m];
    let is_right = found_m.iter().zip(expected_m).all(|(found, right)| (found - right).abs() <= 2e-3 * right.abs());
    assert!(is_right, "{found_m:?}, not {expected_m:?}");
}

/// The height of the land at a cell, with nothing set.
fn height_m(elevation: &Elevation, cell: [u32; 2]) -> f32 {
    let inset = elevation.inset(&HeightMapParams::default());
    let place =
        |axis: usize| inset.half_size_m()[axis] * (2.0 * cell[axis] as f32 / (inset.map.size()[axis] - 1) as f32 - 1.0);
    let [x, z] = [0, 1].map(place);
    Land { inset: Some(inset), ..LAND }.at(x.into(), z.into()).height_m
}

fn range(elevation: &Elevation) -> [f32; 2] {
    [elevation.map.min, elevation.map.max]
}

#[test]
fn the_samples_give_their_right_results() {
    let Some(folder) = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from) else {
        return eprintln!("skipped: SHOWREEL_SAMPLES does not name the folder of sample files");
    };
    let open = |name: &str| decode(name, &std::fs::read(folder.join(name)).unwrap());
    let auto = HeightMapParams::default();
    let srtm = open("found/srtm-int16.tif");
    assert_eq!((range(&srtm), srtm.voids), ([1.0, 1005.0], 112));
    assert_stands(&srtm, &auto, [1204.0 * 92.45, 1196.0 * 92.45, 1.0, 1005.0]);
    let europe = open("found/eudem-float32.TIF");
    assert_eq!(europe.voids, 496);
    assert_stands(&europe, &auto, [41.0 * 25e3, 41.0 * 25e3, europe.map.min, 2006.45]);
    assert!((europe.map.min + 0.085).abs() < 1e-3);
    assert_eq!(range(&open("made/hill-transparent-nodata.png")), [100.0, 149.0]);
    let reference = open("made/hill-reference.png");
    for name in ["made/hill-float32.tif", "made/hill.r16", "made/hill-terrain-rgb.png"] {
        let hill = open(name);
        assert_eq!(range(&hill).map(f32::round), [400.0, 1400.0], "{name}");
        for cell in [[64, 64], [40, 70], [90, 50]] {
            assert!((height_m(&hill, cell) - height_m(&reference, cell)).abs() < 3.0, "{name} at {cell:?}");
        }
    }
    assert_eq!(open("height/heightmap.png").code(), None);
}

#[test]
fn a_bad_file_names_its_fault_and_a_cure() {
    for (name, bytes, words) in [
        ("a.png", &b"hello"[..], "not a readable"),
        ("a.tif", b"", "empty"),
        ("a.pgm", b"P5 9000 4 255 ", "9000x4"),
        ("a.pgm", b"P5 8 8 255 abc", "cut short"),
        ("a.hgt", b"PK\x03\x04....", "unpack it"),
        ("a.tif", b"version https://git-lfs.github.com/spec/v1", "download the file itself"),
        ("a.hgt", &[1; 10], "cut short"),
        ("a.hgt", &[0x80, 0], "none of its cells has data"),
        ("a.r16", &[1; 10], "not a square"),
        ("a.tif", &fixture("lerc.tif"), "(LERC)"),
        ("a.tif", &fixture("uint16-packbits.tif")[..1000], "cut short"),
        ("a.exr", &fixture("y-float-zip.exr")[..500], "download it again"),
    ] {
        let message = fault(name, bytes);
        assert!(message.contains(words) && message.contains("; "), "{name}: {message}");
    }
}

#[test]
fn a_void_of_any_shape_is_filled_smoothly_from_its_rim() {
    let slope = |x: usize, y: usize| (3 * x + 5 * y) as f32;
    let is_void = |x: usize, y: usize| (20..45).contains(&x) && (9..30).contains(&y) || (x * 7 + y * 3) % 31 == 5;
    let mut samples = Grid::from_fn(67, 41, |x, y| if is_void(x, y) { f32::NAN } else { slope(x, y) });
    assert!(voids::fill(&mut samples).unwrap() > 25 * 21);
    let errors =
        Grid::from_fn(67, 41, |x, y| (samples[[x, y]] - slope(x, y)).abs() / if is_void(x, y) { 12.0 } else { 1e-6 });
    assert!(errors.cells.iter().all(|&error| error < 1.0), "{}", errors.cells.iter().copied().fold(0.0, f32::max));

    let mut lone = Grid::from_fn(100, 3, |x, y| if [x, y] == [99, 2] { 0.1 } else { f32::INFINITY });
    assert_eq!((voids::fill(&mut lone), lone), (Some(299), Grid::filled(100, 3, 0.1)));
}
