//! GeoTIFF, EXR and bare samples. `tests/fixtures/elevation/make.py` says what its files hold.

use super::*;

const TRUE_SIZE_M: [f32; 4] = [39.0 * 30.0, 23.0 * 30.0, 100.0, 332.0];

fn open(name: &str) -> Elevation {
    decode(name, &fixture(name))
}

#[test]
fn every_kind_of_geotiff_gives_the_same_land() {
    for name in [
        "int16-lzw-big-endian",
        "uint16-packbits",
        "int32-bigtiff",
        "float32-tiled",
        "float32-zstd",
        "int16-zstd",
        "float64-undeclared",
        "planes",
        "alpha",
        "south-up",
        "scaled",
    ] {
        let map = open(&format!("{name}.tif"));
        assert_eq!((range(&map), map.voids), ([100.0, 332.0], 1), "{name}");
        assert_stands(&map, &HeightMapParams::default(), TRUE_SIZE_M);
        for [x, y] in (0..40 * 24).map(|cell| [cell % 40, cell / 40]) {
            assert!((height_m(&map, [x, y]) - (100 + 3 * x + 5 * y) as f32).abs() < 0.01, "{name} at {x}, {y}");
        }
    }
    let sparse = open("sparse.tif");
    assert_eq!((range(&sparse), sparse.voids), ([148.0, 332.0], 16 * 24));
}

#[test]
fn degrees_feet_and_mercator_become_metres_on_the_ground() {
    let auto = HeightMapParams::default();
    assert_stands(&open("degrees.tif"), &auto, [39.0 * 55.66, 23.0 * 111.32, 100.0, 332.0]);
    assert_stands(&open("mercator.tif"), &auto, [39.0 * 15.0, 23.0 * 15.0, 100.0, 332.0]);
    assert_stands(&open("feet.tif"), &auto, TRUE_SIZE_M.map(|feet| 0.3048 * feet));
    let mixed = open("heights-in-feet.tif");
    assert_stands(&mixed, &auto, [1170.0, 690.0, 30.48, 101.19]);
    assert_eq!(range(&mixed), [100.0, 332.0], "the readouts keep the file's unit");
}

#[test]
fn a_file_that_is_too_large_shows_its_overview() {
    let map = open("overviews.tif");
    assert_eq!(map.map.size(), [4500, 2]);
    assert_stands(&map, &HeightMapParams::default(), [4499.0 * 60.0, 60.0, 100.0, 100.0]);
}

#[test]
fn what_the_viewer_sets_wins_and_the_rest_follows() {
    let map = open("float32-tiled.tif");
    for (width_m, low_m, high_m, expected_m) in [
        (Some(585.0), None, None, [585.0, 345.0, 50.0, 166.0]),
        (None, Some(0.0), None, [1170.0, 690.0, 0.0, 232.0]),
        (None, None, Some(664.0), [1170.0, 690.0, 200.0, 664.0]),
        (Some(3900.0), Some(-5.0), Some(7.0), [3900.0, 2300.0, -5.0, 7.0]),
    ] {
        assert_stands(&map, &HeightMapParams { width_m, low_m, high_m, ..HeightMapParams::default() }, expected_m);
    }
}

#[test]
fn plain_and_unfilled_is_a_picture_like_any_other() {
    let params = HeightMapParams { encoding: Encoding::Plain, fill: false, ..named("a.tif") };
    let map = Elevation::decode(Cursor::new(fixture("uint16-packbits.tif")), &params).unwrap();
    assert_eq!(range(&map), [0.0, 332.0]);
    assert_stands(&map, &params, [8000.0, 8000.0 * 23.0 / 39.0, 0.0, 1200.0]);
}

#[test]
fn exr_of_any_channel_and_compression() {
    for name in ["y-float-zip.exr", "z-float-pxr24.exr", "rgba-half-piz.exr"] {
        let map = open(name);
        assert_eq!((range(&map), map.voids), ([100.0, 332.0], 1), "{name}");
        assert!((height_m(&map, [39, 0]) - 1200.0 * 117.0 / 232.0).abs() < 0.01, "{name}");
    }
    for lossy in ["y-half-dwa.exr", "y-half-b44.exr"] {
        let [min, max] = range(&open(lossy));
        assert!((min - 100.0).abs() < 6.0 && (max - 332.0).abs() < 6.0, "{lossy}: {min} to {max}");
    }
}

#[test]
fn an_srtm_tile_is_a_degree_at_the_latitude_of_its_name() {
    let height = |cell: i32| if cell == 5000 { i16::MIN } else { (cell / 1201 - 20) as i16 };
    let bytes = Vec::from_iter((0..1201 * 1201).flat_map(|cell| height(cell).to_be_bytes()));
    for (name, width_m) in [("N59E009.hgt", 56_499.0), ("s60w070.SRTMGL3.HGT", 56_499.0), ("alps.hgt", 111_319.0)] {
        let tile = decode(name, &bytes);
        assert_eq!(tile.voids, 1);
        assert_stands(&tile, &HeightMapParams::default(), [width_m, 111_319.0, -20.0, 1180.0]);
    }
}

#[test]
fn bare_samples_show_their_width_and_their_byte_order() {
    let hill = |side: i32| (0..side * side).map(move |cell| (cell % side - 9).pow(2) + (cell / side - 20).pow(2));
    let highest = hill(33).max().unwrap() as f32;
    let scaled = |side: i32| hill(side).map(|height| (height / 8) as u8);
    for (name, bytes, side, max) in [
        ("a.r16", Vec::from_iter(hill(33).flat_map(|height| (height as u16).to_le_bytes())), 33, highest),
        ("a.RAW", Vec::from_iter(hill(33).flat_map(|height| (height as u16).to_be_bytes())), 33, highest),
        ("a.raw", Vec::from_iter(hill(33).flat_map(|height| (60 * height as u16).to_le_bytes())), 33, 60.0 * highest),
        ("a.raw", Vec::from_iter(hill(33).flat_map(|height| (height as f32 / 7.0).to_le_bytes())), 33, highest / 7.0),
        ("a.r32", Vec::from_iter(hill(33).flat_map(|height| (height as f32).to_le_bytes())), 33, highest),
        ("a.raw", Vec::from_iter(scaled(33)), 33, scaled(33).max().unwrap().into()),
        ("a.raw", Vec::from_iter(scaled(32)), 32, scaled(32).max().unwrap().into()),
    ] {
        let map = decode(name, &bytes);
        assert_eq!((map.map.size(), range(&map)), ([side; 2], [0.0, max]), "{name} of {} bytes", bytes.len());
    }
}
