//! Bakes the room's light into the files that [`super::baked_light`] reads.

use std::io::Cursor;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use serde::Deserialize;

use super::baked_light::{ATLAS_WIDTH, FIRST_PROBE, LAYERS, MANIFEST_FILE, Manifest, PROBE_SPACING_M, PROBES};
use super::baked_light::{PROBES_FILE, SUN_MASK_FILE, TRANSLUCENCY, encode};
use super::layout;
use super::model::Model;
use super::model::detail::Detail;
use super::model::patch::Patch;
use super::model::recipe::{Recipes, ShadingModel};
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec3;
use crate::geometry::noise::random;
use crate::platform::{jobs, resources};
use crate::trace::lightmap::chart::{Atlas, Chart};
use crate::trace::lightmap::lights::{Lamp, Sun};
use crate::trace::lightmap::{self, BakeQuality, GroupedLight, SUN_MASK_SCALE};

pub const FINAL: BakeQuality =
    BakeQuality { sun_rays: 12, lamp_strata: 8, path_strata: 3, gather_strata: 11, filter_steps: &[1, 1, 2, 3] };
pub const DRAFT: BakeQuality =
    BakeQuality { sun_rays: 3, lamp_strata: 2, path_strata: 1, gather_strata: 2, filter_steps: &[1, 1, 2] };

/// A white room would bounce light for ever.
const MAX_ALBEDO: f32 = 0.9;

/// Everything that the bake depends on.
struct BakeInput {
    charts: Vec<Chart>,
    lamps: Vec<Lamp>,
    sun: Sun,
}

impl BakeInput {
    fn playroom() -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            lamps: Vec<Lamp>,
        }
        let File { mut lamps } = resources::toml("assets/drone/lamps.toml")?;
        lamps.extend(layout::fairy_bulbs().map(|center| Lamp {
            center: center.into(),
            edges: [[0.1, 0.0, 0.0], [0.0, 0.1, 0.0]],
            color: [0.05, 0.024, 0.007],
            bulb_reach_m: Some(1.0),
            group: 1,
            strata: 1,
        }));
        let objects = Model::room(&Recipes::embedded()?, Detail::Fine)?;
        let patches: Vec<Patch> = objects.into_iter().flat_map(|object| object.patches).collect();
        let sun = Sun {
            direction: layout::to_sun(),
            color: layout::SUN_COLOR,
            angular_radius: layout::SUN_ANGULAR_RADIUS,
            may_reach: layout::faces_window,
        };
        Ok(Self { charts: jobs::map(&patches, chart), lamps, sun })
    }

    /// Four sums of every number in the input, each with its own random weights. Unlike a hash, they hardly move when
    /// a sine differs in its last bit, yet one box moved by a millimetre shows.
    fn fingerprint(&self, quality: &BakeQuality) -> [f64; 4] {
        let of_chart = |chart: &Chart| -> Vec<f32> {
            let shape = chart.mesh.vertices.iter().flat_map(|vertex| <[f32; 3]>::from(vertex.position));
            let size = chart.texels.map(|count| count as f32 * 1e-4);
            let surface = [chart.translucency, f32::from(chart.blocks_light)];
            shape.chain(chart.albedo.iter().copied()).chain(surface).chain(size).collect()
        };
        let of_lamp = |lamp: &Lamp| {
            let rest = [lamp.bulb_reach_m.unwrap_or(0.0), lamp.group as f32, lamp.strata as f32];
            [lamp.center, lamp.edges[0], lamp.edges[1], lamp.color, rest].concat()
        };
        let sun = self.sun.direction.iter().chain(&self.sun.color).copied().chain([self.sun.angular_radius]);
        let numbers = self.charts.iter().flat_map(of_chart).chain(self.lamps.iter().flat_map(of_lamp)).chain(sun);
        let work = [quality.sun_rays, quality.lamp_strata, quality.path_strata, quality.gather_strata];
        let numbers = numbers.chain(work.map(|n| n as f32)).chain(quality.filter_steps.iter().map(|&step| step as f32));
        (0..).zip(numbers).fold([0.0; 4], |sums, (i, number)| {
            std::array::from_fn(|k| sums[k] + f64::from(number) * f64::from(2.0 * random(i, k as i32, 7) - 1.0))
        })
    }
}

fn chart(Patch { mesh, material, texels }: &Patch) -> Chart {
    Chart {
        mesh: mesh.clone(),
        texels: *texels,
        albedo: material.color.component_mul(&material.pattern.mean_color()).map(|share| share.min(MAX_ALBEDO)),
        translucency: if material.shading == ShadingModel::Thin { TRANSLUCENCY } else { 0.0 },
        blocks_light: !material.bulb,
    }
}

/// Traces the room, and returns the name and bytes of each file of the bake.
pub fn bake(quality: &BakeQuality) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let input = BakeInput::playroom()?;
    let index = |i: usize| [i % PROBES[0], i / PROBES[0] % PROBES[1], i / PROBES[0] / PROBES[1]];
    let position = |i: usize| FIRST_PROBE + Vec3::from(index(i).map(|n| n as f32)) * PROBE_SPACING_M;
    let positions: Vec<Vec3> = (0..PROBES.iter().product()).map(position).collect();
    let baked = lightmap::bake(&input.charts, &input.lamps, &input.sun, &positions, quality);

    let texels: Vec<_> = input.charts.iter().map(|chart| chart.texels).collect();
    let atlas = Atlas::pack(&texels, ATLAS_WIDTH);
    let bytes = |light: GroupedLight, layer: usize| -> [u8; 3] { light.column(layer / 2).map(encode).into() };
    let maps = [&baked.direct, &baked.bounce].map(|tiles| atlas.assemble(tiles, 1, GroupedLight::zeros()));
    let mut files = Vec::new();
    for (layer, name) in LAYERS.into_iter().enumerate() {
        files.push((name, png(&maps[layer % 2].map(|light| bytes(light, layer)))?));
    }
    let mask = atlas.assemble(&baked.sun_mask, SUN_MASK_SCALE, 0.0).map(|share| [(share * 255.0).round() as u8]);

    // A probe inside furniture or above the roof takes the light of the nearest valid one.
    let valid =
        || positions.iter().zip(&baked.probes).filter_map(|(position, probe)| Some((position, probe.as_ref()?)));
    let nearest = |to: &Vec3| valid().min_by(|a, b| (a.0 - to).norm().total_cmp(&(b.0 - to).norm())).map(|pair| pair.1);
    let probes: Vec<_> =
        positions.iter().map(nearest).collect::<Option<_>>().context("every probe is inside furniture")?;
    let probes = Grid::from_fn(6, 4 * probes.len(), |face, row| bytes(probes[row / 4][face][row % 2], row % 4));
    let manifest = serde_json::to_vec(&Manifest { fingerprint: input.fingerprint(quality), texels })?;
    files.extend([(SUN_MASK_FILE, png(&mask)?), (PROBES_FILE, png(&probes)?), (MANIFEST_FILE, manifest)]);
    Ok(files)
}

fn png<const CHANNELS: usize>(grid: &Grid<[u8; CHANNELS]>) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let color = if CHANNELS == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
    let [width, height] = grid.size();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive).write_image(
        grid.cells.as_flattened(),
        width,
        height,
        color,
    )?;
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::drone::content::baked_light::{REBAKE_HINT, manifest};

    fn differ(a: [f64; 4], b: [f64; 4]) -> bool {
        a.iter().zip(b).any(|(a, b)| (a - b).abs() > 1e-3)
    }

    #[test]
    fn the_shipped_bake_is_not_stale() {
        let now = BakeInput::playroom().unwrap().fingerprint(&FINAL);
        assert!(!differ(now, manifest().unwrap().fingerprint), "the bake is stale: {REBAKE_HINT}");
    }

    #[test]
    fn the_fingerprint_sees_a_moved_panel_but_not_rounding() {
        let mut input = BakeInput::playroom().unwrap();
        let before = input.fingerprint(&FINAL);
        let mut rng = fastrand::Rng::with_seed(1);
        for vertex in input.charts.iter_mut().flat_map(|chart| &mut chart.mesh.vertices) {
            vertex.position = vertex.position.map(|x| if rng.bool() { x.next_up() } else { x.next_down() });
        }
        input.charts[3].texels[0] += 1;
        assert!(!differ(before, input.fingerprint(&FINAL)));
        input.charts[0].mesh.vertices.iter_mut().for_each(|vertex| vertex.position.y += 0.003);
        assert!(differ(before, input.fingerprint(&FINAL)));
    }
}
