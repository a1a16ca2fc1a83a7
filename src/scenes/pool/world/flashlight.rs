//! The flashlight's shadow map, and the uniforms of `flashlight.glsl`.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::geometry::view::View;
use crate::gl::{Bound, Gpu, Pass, Texture, Uniforms};
use crate::render::shadow::{Bias, ShadowMap};
use crate::scenes::pool::params::{FlashlightParams, when};
use crate::scenes::pool::sim::flashlight::Pose;

/// The flashlight of one frame, with its shadow map drawn.
pub struct Flashlight<'a> {
    pub pose: Pose,
    pub shadow: ShadowMap,
    pub slide: &'a Texture,
    pub params: &'a FlashlightParams,
}

impl Flashlight<'_> {
    /// The side of the filter, as `flashlight.glsl` takes it; zero is no shadow. A mirror gets a single tap.
    pub fn pcf(&self, view: &View) -> i32 {
        let side = if view.is_mirrored() { 1 } else { self.params.pcf as i32 };
        if self.params.shadows { side } else { 0 }
    }
}

impl Uniforms for Flashlight<'_> {
    fn bind(&self, shader: &mut Bound) {
        let params = self.params;
        shader
            .set_struct("u_spot", &self.pose.light(params.cone_deg))
            .set_struct("u_shadow", &self.shadow)
            .set("u_slide", self.slide)
            .set("u_shadow_fill", params.shadow_fill)
            .set("u_back_projection", when(params.back_projection, 1.0));
    }
}

/// With shadows off, or no light, the map is left empty.
pub fn render_shadow_map(gpu: &Gpu, pose: Pose, params: &FlashlightParams, draw_casters: impl Fn(&Pass)) -> ShadowMap {
    let view = pose.light(params.cone_deg).view();
    let map = ShadowMap::render(gpu, "shadow-map", params.shadow_size, &view, |pass| {
        if params.shadows && pose.power > 0.0 {
            draw_casters(pass);
        }
    });
    let filter_radius_texels = FRAC_1_SQRT_2 * (params.pcf + 1) as f32;
    map.with_bias(Bias { towards_light_m: params.bias, normal_texels: params.normal_offset * filter_radius_texels })
        .with_source_radius(params.source_radius)
}
