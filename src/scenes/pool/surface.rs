//! The shape of the water as shaders read it, and the caustics that it casts.

use super::layout::BASIN;
use super::params::{PoolParams, when};
use super::sim::ripples::{self, Ripples};
use crate::geometry::math::vec2;
use crate::gl::{
    Blend, Bound, Compare, Filter, Format, Gpu, Material, PassSpec, Primitive, Sampling, Shape, TargetSpec, Texture,
    Uniforms,
};

const CAUSTIC_TILE: Material = Material {
    depth_test: Compare::Always,
    ..Material::blended("pool/caustic_tile.vert", "pool/caustic_tile.frag", Blend::Add)
};
const CAUSTICS: Material = Material::screen("pool/caustics.frag");

/// The uniforms of `surface.glsl`.
#[derive(Clone)]
pub struct Surface {
    pub time: f32,
    pub wave_height_m: f32,
    normal_strength: f32,
    slope_map: Texture,
    ripples: Texture,
}

impl Surface {
    pub fn new(gpu: &Gpu, time: f32, params: &PoolParams, slope_map: &Texture, ripples: &Ripples) -> Self {
        let size = [ripples::COLUMNS as u32, ripples::ROWS as u32];
        let target = gpu.target("ripples", TargetSpec::new(Shape::Flat(size), Format::Rgba32F));
        if params.ripples.enabled {
            target.color().upload(&ripples.field().cells);
        } else {
            gpu.pass(PassSpec::new("ripples", &target).clear([0.0; 4]), |_| {});
        }
        Self {
            time,
            wave_height_m: when(params.water.waves, params.water.wave_height),
            normal_strength: when(params.water.normal_maps, params.water.normal_strength),
            slope_map: slope_map.clone(),
            ripples: target.color().clone(),
        }
    }
}

impl Uniforms for Surface {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_time", self.time)
            .set("u_wave_height", self.wave_height_m)
            .set("u_normal_strength", self.normal_strength)
            .set("u_slope_map", &self.slope_map)
            .set("u_ripples", &self.ripples);
    }
}

/// Draws the grid of `sheet.glsl`.
pub fn draw_sheet(shader: &mut Bound, [columns, rows]: [u32; 2]) {
    shader.set("u_cells", vec2(columns as f32, rows as f32));
    shader.generate(Primitive::TriangleStrip, 2 * (columns as usize + 1), rows as usize);
}

/// Factors on the light that comes through the surface; their mean is one.
#[derive(Clone)]
pub struct Caustics {
    /// Of the normal maps alone, so it repeats.
    pub tile: Texture,
    /// Over the whole basin, with the waves and the ripples.
    pub basin: Texture,
}

impl Caustics {
    pub fn render(gpu: &Gpu, surface: &Surface, params: &PoolParams) -> Self {
        let (settings, side) = (&params.caustics, (params.caustics.size * 2 / 3).max(1));
        let stray_m = BASIN.size().y * (1.0 - 1.0 / params.water.index);
        let repeating = Sampling::repeating(Filter::Trilinear);
        let tile = gpu.target("caustic-tile", TargetSpec::new(Shape::Flat([side; 2]), Format::R16F).sampled(repeating));
        let basin = gpu.target("caustics", TargetSpec::hdr([settings.size, settings.size * 3 / 2]));
        if !settings.enabled {
            for target in [&tile, &basin] {
                gpu.pass(PassSpec::new("caustics", target).clear([1.0; 4]), |_| {});
            }
            tile.color().build_mips();
            return Self { tile: tile.color().clone(), basin: basin.color().clone() };
        }
        gpu.pass(PassSpec::new("caustic-tile", &tile).clear([0.0; 4]), |pass| {
            let mut shader = pass.bind(&CAUSTIC_TILE, &[]);
            draw_sheet(shader.set_all(surface).set("u_stray_m", stray_m * settings.focus), [settings.rays; 2]);
        });
        tile.color().build_mips();
        gpu.pass(PassSpec::new("caustics", &basin), |pass| {
            let mut shader = pass.bind(&CAUSTICS, &[]);
            shader.set_all(surface).set("u_caustic_tile", tile.color()).set("u_stray_m", stray_m).fill();
        });
        Self { tile: tile.color().clone(), basin: basin.color().clone() }
    }
}
