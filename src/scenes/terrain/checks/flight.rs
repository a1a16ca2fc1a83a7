//! The low flight: how far it goes, and that it never enters the ground.

use std::io::Cursor;

use anyhow::{Result, ensure};

use crate::framework::check::{Lab, Measurement, Rig};
use crate::framework::{Key, TICK_S};
use crate::scenes::terrain::Terrain;
use crate::scenes::terrain::content::bake_settings;
use crate::scenes::terrain::content::elevation::Elevation;
use crate::scenes::terrain::params::HeightMapParams;

const SHORTEST_M: f64 = 10_000.0;
/// What the pilot holds, and for how many seconds, over and over: nothing, a dive, and dives in both turns.
const PILOTS: [&[(&[Key], f32)]; 3] = [
    &[(&[], 1.0)],
    &[(&[], 3.0), (&[Key::S], 57.0)],
    &[(&[Key::S, Key::A], 2.0), (&[Key::S], 5.0), (&[Key::W], 2.0), (&[Key::S, Key::D], 3.0), (&[Key::S], 4.0)],
];

/// Sheer blocks of random heights.
fn towers() -> Result<Elevation> {
    const BLOCK: u32 = 8;
    let tower =
        |x: u32, y: u32| image::Luma([crate::geometry::noise::hash((x / BLOCK) as i32, (y / BLOCK) as i32, 1) as u8]);
    let mut file = Cursor::new(Vec::new());
    image::GrayImage::from_fn(256, 256, tower).write_to(&mut file, image::ImageFormat::Png)?;
    Elevation::decode(Cursor::new(file.into_inner()), &HeightMapParams::default())
}

/// Flies for the track's whole time. Returns the distance, and how deep the eye came under land or water.
fn fly(rig: &mut Rig<Terrain>, pilot: &[(&[Key], f32)]) -> (f64, f64) {
    rig.player.input.held.clear();
    rig.seek(0.0);
    // Half ticks, as frames fall between them too.
    let step_s = 0.5 * TICK_S;
    let steps = (rig.player.def.script.duration_s as f32 / step_s) as usize - 2;
    let held = pilot.iter().cycle().flat_map(|&(keys, seconds)| std::iter::repeat_n(keys, (seconds / step_s) as usize));
    let (mut flown_m, mut deepest_m) = (0.0, 0.0_f64);
    let mut last = rig.player.camera().eye;
    for keys in held.take(steps) {
        rig.player.input.held = keys.iter().copied().collect();
        rig.run_for(step_s.into());
        let eye = rig.player.camera().eye;
        deepest_m = deepest_m.max(f64::from(rig.scene().settings.land.at(eye.x, eye.z).height_m.max(0.0)) - eye.y);
        flown_m += (eye - std::mem::replace(&mut last, eye)).xz().norm();
    }
    (flown_m, deepest_m)
}

/// Three pilots, over four seeds and a height map. Broken, the flight does not follow the terrain.
pub fn clearance(lab: &Lab) -> Result<Measurement> {
    let mut deepest_m = 0.0_f64;
    let mut rig = lab.rig::<Terrain>()?;
    for (seed, map) in [(2005, None), (1, None), (2, None), (3, None), (2005, Some(towers()?))] {
        rig.set(|params| {
            params.seed = seed;
            params.flight.enabled = true;
            params.flight.terrain_following = !lab.broken;
        })?;
        let terrain = rig.scene();
        terrain.set_land(lab.gpu, bake_settings(&terrain.params, map.as_ref()));
        for pilot in PILOTS {
            let (flown_m, depth_m) = fly(&mut rig, pilot);
            ensure!(flown_m.is_finite(), "the flight is not finite");
            ensure!(pilot.len() > 1 || flown_m >= SHORTEST_M, "the flight is only {flown_m:.0} m long");
            deepest_m = deepest_m.max(depth_m);
        }
    }
    let terrain = rig.scene();
    terrain.set_land(lab.gpu, bake_settings(&terrain.params, None));
    Ok(Measurement::new(deepest_m))
}
