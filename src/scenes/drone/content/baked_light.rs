//! The room's baked light, as it is shipped in `assets/drone/bake/`: the format of its files, and how to read them.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, vec3};
use crate::gl::shared_constants;
use crate::platform::{jobs, resources};
use crate::trace::lightmap::chart::Atlas;

shared_constants! { "drone/constants.glsl" => LIGHT_KNEE: f32 }

pub const REBAKE_HINT: &str = "run `showreel bake drone --out assets/drone`, then build again";
pub const ATLAS_WIDTH: usize = 1024;
/// The share of the light behind thin cloth that shines through it.
pub const TRANSLUCENCY: f32 = 0.55;

pub const PROBES: [usize; 3] = [10, 5, 10];
pub const FIRST_PROBE: Vec3 = vec3(-2.25, 0.25, -1.75);
pub const PROBE_SPACING_M: f32 = 0.5;

/// The light is linear in its sources, so these four layers can be dimmed apart and added up.
pub const LAYERS: [&str; 4] = ["day-direct.png", "day-bounce.png", "lamps-direct.png", "lamps-bounce.png"];
pub const SUN_MASK_FILE: &str = "sun-mask.png";
pub const PROBES_FILE: &str = "probes.png";
pub const MANIFEST_FILE: &str = "charts.json";

/// How much of each of the four layers is wanted, in each colour.
pub type LayerGains = [Vec3; 4];
/// The light on faces towards +X, +Y, +Z, -X, -Y and -Z (Valve's ambient cube).
pub type AmbientCube = [Vec3; 6];

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// Of everything that the bake depends on, to tell when it is stale.
    pub fingerprint: [f64; 4],
    /// Shipped, since rounding a length up to whole texels may go the other way on another platform.
    pub texels: Vec<[usize; 2]>,
}

pub struct BakedLight {
    pub atlas: Atlas,
    /// As `encode` has made them. They are empty once they are uploaded.
    pub layers: Vec<Grid<[u8; 3]>>,
    /// A row for each probe and layer, a column for each face.
    probes: Grid<[u8; 3]>,
    decoded: [f32; 256],
}

impl BakedLight {
    pub fn shipped(patches: usize) -> Result<Self> {
        let manifest = manifest()?;
        let charts = manifest.texels.len();
        ensure!(charts == patches, "the playroom has {patches} patches, and its baked light {charts}: {REBAKE_HINT}");
        let rgb = |name: &&str| -> Result<_> {
            let image = image::load_from_memory(&baked_file(name)?)
                .with_context(|| format!("{name} is damaged: {REBAKE_HINT}"))?
                .into_rgb8();
            let (width, height) = (image.width() as usize, image.height() as usize);
            Ok(Grid { width, height, cells: image.pixels().map(|pixel| pixel.0).collect() })
        };
        Ok(Self {
            atlas: Atlas::pack(&manifest.texels, ATLAS_WIDTH),
            layers: jobs::map(&LAYERS, rgb).into_iter().collect::<Result<_>>()?,
            probes: rgb(&PROBES_FILE)?,
            decoded: std::array::from_fn(|byte| decode(byte as u8)),
        })
    }

    fn sum(&self, gains: LayerGains, texel: impl Fn(usize) -> [u8; 3]) -> Vec3 {
        let decoded = |layer: usize| Vec3::from(texel(layer).map(|byte| self.decoded[byte as usize]));
        (0..4).map(|layer| decoded(layer).component_mul(&gains[layer])).sum()
    }

    /// The light at a point in the air, from the eight probes round it.
    pub fn ambient_cube(&self, point: Vec3, gains: LayerGains) -> AmbientCube {
        let cell = (point - FIRST_PROBE) / PROBE_SPACING_M;
        let cell: [f32; 3] = std::array::from_fn(|axis| cell[axis].clamp(0.0, PROBES[axis] as f32 - 1.001));
        let mut cube = [Vec3::zeros(); 6];
        for corner in 0..8 {
            let far = [0, 1, 2].map(|axis| corner >> axis & 1);
            let share = |axis: usize| mix(1.0 - cell[axis].fract(), cell[axis].fract(), far[axis] as f32);
            let [x, y, z] = [0, 1, 2].map(|axis| cell[axis] as usize + far[axis]);
            let row = 4 * (x + PROBES[0] * (y + PROBES[1] * z));
            let weight = share(0) * share(1) * share(2);
            for (face, light) in cube.iter_mut().enumerate() {
                *light += self.sum(gains, |layer| self.probes[[face, row + layer]]) * weight;
            }
        }
        cube
    }
}

/// How much of the sun each place sees. No dimmer changes it, so it need not be kept once it is uploaded.
pub fn shipped_sun_mask() -> Result<Grid<u8>> {
    let mask = image::load_from_memory(&baked_file(SUN_MASK_FILE)?).context(REBAKE_HINT)?.into_luma8();
    Ok(Grid { width: mask.width() as usize, height: mask.height() as usize, cells: mask.into_raw() })
}

fn baked_file(name: &str) -> Result<Cow<'static, [u8]>> {
    resources::bytes(&format!("assets/drone/bake/{name}"))
}

pub fn manifest() -> Result<Manifest> {
    serde_json::from_slice(&baked_file(MANIFEST_FILE)?)
        .with_context(|| format!("charts.json is damaged: {REBAKE_HINT}"))
}

/// Eight bits hold light of any strength: the curve spends most of its steps on the dim values that fill a room.
pub fn encode(light: f32) -> u8 {
    ((light / (light + LIGHT_KNEE)).sqrt() * 256.0).round().min(255.0) as u8
}

fn decode(byte: u8) -> f32 {
    let share = (f32::from(byte) / 256.0).powi(2);
    LIGHT_KNEE * share / (1.0 - share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_holds_room_light_to_two_percent() {
        for light in [0.05, 0.2, 0.7, 2.0] {
            assert!((decode(encode(light)) / light - 1.0).abs() < 0.02, "{light}");
        }
    }
}
