//! Damaged files give sound land or an error, never a panic.

use fastrand::Rng;

use super::*;

const ROUNDS: u64 = 300;

/// Most damage keeps the length, since these formats are full of offsets.
fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let reach = if rng.bool() { bytes.len() } else { bytes.len().min(400) };
        let at = rng.usize(..reach);
        match rng.u8(..12) {
            0 => bytes.truncate(at + 1),
            1..4 => bytes[at] = rng.choice([0, 1, 2, 3, 8, 16, 32, 64, 127, 128, 255]).unwrap(),
            4..8 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    bytes
}

/// Both outcomes must occur, or the damage would be too slight or too gross to test anything.
fn survives(name: &str, whole: &[u8]) {
    let loads = |&seed: &u64| {
        let load = || {
            let map = Elevation::decode(Cursor::new(damage(whole, &mut Rng::with_seed(seed))), &named(name)).ok()?;
            let land = Land { inset: Some(map.inset(&named(name))), ..LAND };
            assert!([0.0, 49.0, -3000.0].iter().all(|&x| land.at(x, x).height_m.abs() < 12_000.0));
            Some(())
        };
        std::panic::catch_unwind(load).unwrap_or_else(|_| panic!("{name} panics with seed {seed}")).is_some()
    };
    let loaded = (0..ROUNDS).filter(loads).count() as u64;
    assert!((1..ROUNDS).contains(&loaded), "{name}: {loaded} of {ROUNDS} loaded");
}

#[test]
fn damaged_geotiff() {
    for name in ["int16-lzw-big-endian", "uint16-packbits", "int32-bigtiff", "float32-tiled", "float32-zstd", "alpha"] {
        survives(name, &fixture(&format!("{name}.tif")));
    }
}

#[test]
fn damaged_exr() {
    for name in ["y-float-zip", "z-float-pxr24", "rgba-half-piz", "y-half-dwa", "y-half-b44"] {
        survives(name, &fixture(&format!("{name}.exr")));
    }
}

#[test]
fn damaged_bare_samples_and_tiles() {
    let ramp = |length: usize| Vec::from_iter((0..length).map(|byte| (byte / 8) as u8));
    for (name, length) in [("N10E010.hgt", 578), ("a.r16", 578), ("a.r32", 1156), ("a.raw", 1156)] {
        survives(name, &ramp(length));
    }
    survives("a.png", &png(8, |x, y| pictures::terrarium((40 * x + 7 * y) as f32)));
}
