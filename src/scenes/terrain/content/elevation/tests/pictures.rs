//! Pictures, and tiles that only look like pictures.

use super::*;

fn terrain_rgb(height_m: f32) -> [u8; 4] {
    let [_, red, green, blue] = (((height_m + 10_000.0) * 10.0).round() as u32).to_be_bytes();
    [red, green, blue, 255]
}

pub fn terrarium(height_m: f32) -> [u8; 4] {
    let [_, red, green, blue] = (((height_m + 32_768.0) * 256.0).round() as u32).to_be_bytes();
    [red, green, blue, 255]
}

/// From 0 to 1, and rough if `noise` is not 0.
fn hills(x: u32, y: u32, noise: f32) -> f32 {
    let smooth = 0.5 + 0.25 * ((0.2 * x as f32).sin() + (0.13 * y as f32).cos());
    smooth + (fastrand::Rng::with_seed(u64::from(x << 16 | y)).f32() - smooth) * noise
}

#[test]
fn coded_tiles_are_told_apart_on_every_kind_of_ground() {
    let codes = [(Encoding::TerrainRgb, terrain_rgb as fn(f32) -> [u8; 4]), (Encoding::Terrarium, terrarium)];
    for (code, color) in codes {
        for [low_m, high_m] in [[0.0, 0.0], [2.0, 9.0], [-40.0, 300.0], [400.0, 1400.0], [2500.0, 8800.0], [-6e3, -4e3]]
        {
            for (noise, steps_per_m) in [(0.0, 10.0), (0.0, 1.0), (0.3, 10.0), (1.0, 1.0)] {
                let height_m =
                    |x, y| ((low_m + (high_m - low_m) * hills(x, y, noise)) * steps_per_m).round() / steps_per_m;
                let tile = decode("a.png", &png(48, |x, y| color(height_m(x, y))));
                assert_eq!(tile.code(), Some(code), "{low_m} to {high_m} m, {noise}, {steps_per_m}");
                let highest_m = (0..48 * 48).map(|cell| height_m(cell % 48, cell / 48)).fold(f32::MIN, f32::max);
                assert!((tile.map.max - highest_m).abs() < 0.01);
            }
        }
    }
}

#[test]
fn ordinary_pictures_are_not_taken_for_tiles() {
    let tints: [fn(f32) -> [f32; 3]; 9] = [
        |h| [255.0 * h; 3],
        |h| [2.0 * h; 3],
        |h| [100.0 + 50.0 * h; 3],
        |h| [255.0 * h, 0.0, 0.0],
        |h| [0.0, 255.0 * h, 0.0],
        |h| [0.0, 0.0, 255.0 * h],
        |h| [0.0, 255.0 * h, 255.0 - 255.0 * h],
        |h| [110.0 + 40.0 * h, 160.0 - 60.0 * h, 70.0 + 10.0 * h],
        |h| [120.0 + 16.0 * h, 136.0 - 16.0 * h, 255.0],
    ];
    for (index, tint) in tints.into_iter().enumerate() {
        let pixel = |x, y| {
            let [red, green, blue] = tint(hills(x, y, 0.05)).map(|channel| channel as u8);
            [red, green, blue, 255]
        };
        assert_eq!(decode("a.png", &png(48, pixel)).code(), None, "tint {index}");
    }
}

#[test]
fn the_viewer_is_told_of_a_guess_and_can_overrule_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.png");
    std::fs::write(&file, png(2, |x, _| terrarium(255.0 + 2.0 * x as f32))).unwrap();
    for (encoding, expected, is_told) in [
        (Encoding::Auto, [255.0, 257.0], true),
        (Encoding::Terrarium, [255.0, 257.0], false),
        (Encoding::Plain, [28.0, 210.0], false),
    ] {
        let (params, reporter) = (HeightMapParams { file: file.clone(), encoding, ..named("") }, Reporter::default());
        assert_eq!(range(&Elevation::open(&params, &reporter).unwrap().unwrap()), expected);
        let tells = |text: &str| text.contains("Terrarium") && text.contains("terrain.heightmap_encoding");
        assert_eq!(reporter.take_notices().iter().any(|notice| notice.warning && tells(&notice.text)), is_told);
    }
}

#[test]
fn a_tile_has_its_true_size_if_its_path_gives_it_and_else_keeps_its_coast() {
    let tile = png(256, |x, y| if x + y < 3 { [0, 0, 0, 255] } else { terrarium(x as f32 * 2.0 - 110.0) });
    let auto = HeightMapParams::default();
    // At 46.5° north.
    let side_m = 40_075_017.0 / 4096.0 * 0.688 * 255.0 / 256.0;
    for name in ["tiles/12/2138/1448.png", "terrarium-12-2138-1448.png", "12_2138_1448@2x.png"] {
        assert_stands(&decode(name, &tile), &auto, [side_m, side_m, -110.0, 400.0]);
    }
    for name in ["a.png", "2024-05-12.png", "tile_1_0_0.png"] {
        assert_stands(&decode(name, &tile), &auto, [8000.0, 8000.0, -258.8, 941.2]);
    }
}

#[test]
fn transparent_pixels_are_no_heights() {
    let picture =
        png(8, |x, y| if x + y < 3 { [255, 255, 255, 0] } else { [100 + x as u8, 100 + x as u8, 100 + x as u8, 9] });
    let map = decode("a.png", &picture);
    assert_eq!((range(&map), map.voids), ([100.0, 107.0], 6));
    assert_eq!(range(&decode("a.pgm", b"P2 3 1 65535 1000 1001 1010 ")), [1000.0, 1010.0]);
}
