//! The colours of the sample models, as they are drawn.

use std::path::PathBuf;

use crate::common::*;
use crate::materials::{BARE, CAMERA_M, EVEN_LIGHT, shown};

/// The middle row of a sample's picture under the even sky, from the side and `half_width_m` each way.
fn row_of_sample(name: &str, half_width_m: f32) -> Option<Vec<[u8; 3]>> {
    let Some(folder) = std::env::var_os("SHOWREEL_SAMPLES").map(PathBuf::from) else {
        eprintln!("skipped: SHOWREEL_SAMPLES does not name the folder of sample files");
        return None;
    };
    let fov_deg = 2.0 * (0.25 * half_width_m / CAMERA_M).atan().to_degrees();
    let sandbox = Sandbox::new();
    let line = format!(
        "shot car {BARE} {EVEN_LIGHT} --buffer hdr --camera 0,0.62,{CAMERA_M}:0,0.62,0:{fov_deg} \
         --size 256x64 --out a.png"
    );
    succeed(sandbox.command(&line).arg("--set").arg(format!("car.model={}", folder.join(name).display())));
    let picture = sandbox.picture("a.png");
    Some((0..picture.width()).map(|x| picture.get_pixel(x, 32).0).collect())
}

/// A letter for each run of one colour: black, white, red, green, blue, yellow, or a dash for grey.
fn runs(row: &[[u8; 3]]) -> String {
    let letter = |&[r, g, b]: &[u8; 3]| match [r, g, b].map(f32::from) {
        [r, g, b] if r > 2.0 * g.max(b) && r > 60.0 => 'r',
        [r, g, b] if g > 1.5 * r.max(b) && g > 60.0 => 'g',
        [r, _, b] if b > 2.0 * r && b > 60.0 => 'b',
        [r, g, b] if r > g && g > 1.3 * b && r > 60.0 => 'y',
        [_, g, _] if g < 40.0 => 'k',
        [_, g, _] if g > 125.0 => 'w',
        _ => '-',
    };
    let mut letters: Vec<char> = row.iter().map(letter).collect();
    letters.dedup();
    letters.into_iter().collect()
}

#[test]
fn the_sample_boxes_have_their_colors() {
    for (name, expected) in [
        ("clamp-s-only.gltf", "g"),
        ("blend-alpha-one.gltf", "b"),
        ("specgloss-gold.gltf", "y"),
        ("nearest.gltf", "kwkwkwkw"),
    ] {
        let Some(row) = row_of_sample(&format!("made/{name}"), 2.0) else { return };
        let seen = runs(&row);
        assert!(seen == expected || seen.chars().rev().eq(expected.chars()), "{name}: {seen}");
    }
}

#[test]
fn the_sample_box_shows_through_its_outline_shell() {
    let Some(row) = row_of_sample("made/outline-shell.gltf", 2.6) else { return };
    assert!(runs(&row).contains("rbr"), "{}", runs(&row));
}

#[test]
fn the_sample_emission_map_makes_two_lamps_on_a_dark_side() {
    let Some(row) = row_of_sample("made/emissive-map.gltf", 2.0) else { return };
    assert_eq!(runs(&row).replace('-', ""), "kwkwk");
}

#[test]
fn the_unlit_sample_is_flat_orange_and_blue() {
    let Some(row) = row_of_sample("found/Unlit/UnlitTest.gltf", 2.0) else { return };
    for color in [[1.0, 0.2176, 0.0], [0.0, 0.2176, 1.0]].map(|color| color.map(shown)) {
        let flat = row.iter().filter(|seen| seen.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1)).count();
        assert!(flat > row.len() / 3, "{flat} pixels are {color:?}");
    }
}
