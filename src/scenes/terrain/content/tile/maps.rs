//! A tile's normals, and which of sand, grass, forest, rock and snow cover it.

use super::BakeSettings;
use super::texels::{grid_from_fn, to_byte};
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, smoothstep, vec3};
use crate::scenes::terrain::content::land::stream::StreamPoint;
use crate::scenes::terrain::content::land::{Sample, Square};

/// A stream leaves the ground bare this far beyond its water.
const BANK_M: f32 = 22.0;

/// What decides the cover of one texel. The weights are soft: the shader cuts them along fine noise, which keeps
/// their edges sharp far beyond the map's resolution.
struct Texel {
    height_m: f32,
    rib: f32,
    /// Rise over run.
    slope: f32,
    broad_slope: f32,
    normal: Vec3,
    patch: f32,
    /// 1 in the bed of a stream.
    washed: f32,
}

impl Texel {
    /// Snow lies lower in gullies and on the shaded northern side, and slides off cliffs.
    fn snow(&self, snow_line_m: f32) -> f32 {
        let effective_height_m = self.height_m - 300.0 * self.rib + 260.0 * self.patch - 130.0 * self.normal.z;
        // By its own slope alone it would lie on every ledge and in every gully, and the two would make a grid.
        let steepness = mix(self.slope, 1.25 * self.broad_slope, 0.8) + self.rib - 0.9 * self.patch;
        let holds = 1.0 - 0.8 * smoothstep(0.7, 2.7, steepness);
        smoothstep(-285.0, 285.0, effective_height_m - snow_line_m) * holds * (1.0 - self.washed)
    }

    /// Rock shows where it is steep, high, or washed by the sea or a stream.
    fn rock(&self, tree_line_m: f32) -> f32 {
        let bareness =
            0.8 * smoothstep(30.0, 530.0, self.height_m - tree_line_m) + 0.6 * smoothstep(7.0, 1.5, self.height_m);
        smoothstep(0.75, 1.65, self.slope + 0.3 * self.rib + 0.5 * self.patch + bareness).max(self.washed)
    }

    /// Forest grows in patches up to the tree line, and leaves the flats to meadows.
    fn forest(&self, tree_line_m: f32) -> f32 {
        let effective_height_m = self.height_m + 500.0 * self.patch + 110.0 * self.rib;
        let stand = 0.36 + 0.52 * smoothstep(-0.22, 0.05, 0.25 * (self.slope - 0.55) - self.patch);
        smoothstep(210.0, -210.0, effective_height_m - tree_line_m) * smoothstep(1.5, 6.0, self.height_m) * stand
    }

    /// Sand and shingle line every shore that is not a cliff.
    fn sand(&self) -> f32 {
        smoothstep(3.2, 0.2, self.height_m + 2.5 * self.patch) * smoothstep(0.9, 0.5, self.slope)
    }
}

/// `samples` fill `apron`, and the maps are one texel smaller all round.
pub fn surface_and_material(
    settings: &BakeSettings,
    samples: &Grid<Sample>,
    apron: &Square,
) -> (Grid<[u8; 4]>, Grid<[u8; 4]>) {
    let BakeSettings { snow_line_m, tree_line_m, .. } = *settings;
    let patches = settings.land.patches(apron);
    let streams = streams_near(settings, apron);
    let per_two_steps = 0.5 / apron.step_m as f32;
    let texels = grid_from_fn(samples.width - 2, |x, z| {
        let Sample { height_m, rib, broad_slope } = samples[[x + 1, z + 1]];
        let dx = (samples[[x + 2, z + 1]].height_m - samples[[x, z + 1]].height_m) * per_two_steps;
        let dz = (samples[[x + 1, z + 2]].height_m - samples[[x + 1, z]].height_m) * per_two_steps;
        let slope = (dx * dx + dz * dz).sqrt();
        let normal = vec3(-dx, 1.0, -dz).normalize();
        let place = [apron.corner[0] + (x + 1) as f64 * apron.step_m, apron.corner[1] + (z + 1) as f64 * apron.step_m];
        let washed = streams.iter().map(|point| washing(point, place)).fold(0.0, f32::max);
        // A stream's bed counts as a gully, whose rock is dark.
        Texel {
            height_m,
            rib: mix(rib, -1.0, washed),
            slope,
            broad_slope,
            normal,
            patch: patches[[x + 1, z + 1]],
            washed,
        }
    });
    let surface = grid_from_fn(texels.width, |x, z| {
        let texel = &texels[[x, z]];
        [texel.normal.x, texel.normal.z, texel.rib, 2.0 * texel.patch].map(|signed| to_byte(0.5 + 0.5 * signed))
    });
    let material = grid_from_fn(texels.width, |x, z| {
        let texel = &texels[[x, z]];
        [texel.snow(snow_line_m), texel.rock(tree_line_m), texel.forest(tree_line_m), texel.sand()].map(to_byte)
    });
    (surface, material)
}

/// The points of the streams whose banks reach into `square`, every third of them.
fn streams_near(settings: &BakeSettings, square: &Square) -> Vec<StreamPoint> {
    let half_m = 0.5 * square.step_m * square.count as f64;
    let reaches = |point: &StreamPoint| {
        let from_middle = (point.position.xz() - nalgebra::Vector2::from(square.corner)).add_scalar(-half_m);
        from_middle.amax() < half_m + f64::from(point.half_width_m + BANK_M)
    };
    settings.streams.iter().flat_map(|stream| stream.iter().step_by(3).copied()).filter(reaches).collect()
}

fn washing(point: &StreamPoint, [x, z]: [f64; 2]) -> f32 {
    let (east_m, south_m) = ((point.position.x - x) as f32, (point.position.z - z) as f32);
    smoothstep(BANK_M, 0.0, (east_m * east_m + south_m * south_m).sqrt() - point.half_width_m)
}
