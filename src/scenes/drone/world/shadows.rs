//! The shadow maps. The room's is drawn once, for toys and the air. Those of the toys are drawn every frame: from the
//! sun and from straight above. While a blast burns, it has a map of both.

use super::hour::Hour;
use crate::geometry::math::{Mat4, Vec3};
use crate::geometry::view::{View, look_along};
use crate::gl::{Bound, Gpu, Pipeline, Uniforms, shared_constants};
use crate::render::light::DirectionalLight;
use crate::render::shadow::{Bias, ShadowMap};
use crate::scenes::drone::content::layout;
use crate::scenes::drone::params::DroneParams;

shared_constants! { "drone/constants.glsl" => OVERHEAD_HEIGHT_M: f32, OVERHEAD_SIDE_M: f32 }

const CASTER: Pipeline = Pipeline::depth_only("common/depth.vert").two_sided();
const ROOM_TEXELS: u32 = 1024;
/// `shadow.bias` is meant for a filter that spans this many texels, as 3 by 3 taps do. It grows with the span.
const BIAS_FILTER_TEXELS: f32 = 4.0;
/// The maps from above and from a blast are blurred widely, and so have this many times fewer texels a side.
const COARSER: u32 = 3;
/// A blast's map looks down, where the toys are.
const BLAST_FOV_DEG: f32 = 160.0;
const BLAST_RANGE_M: [f32; 2] = [0.1, 3.0];
const BLAST_BIAS: Bias = Bias { towards_light_m: 0.02, normal_texels: 3.0 };

/// Is given the light's view, sets `u_world_from_model` and draws each caster.
type Casters<'a> = &'a dyn Fn(&mut Bound, &View);

#[derive(Clone)]
pub struct Shadows {
    pub room: ShadowMap,
    pub moving: Option<ShadowMap>,
    pub overhead: Option<ShadowMap>,
    pub blast: Option<ShadowMap>,
    pub sun: DirectionalLight,
}

fn render(gpu: &Gpu, name: &str, side: u32, light: &View, pipeline: &Pipeline, casters: Casters) -> ShadowMap {
    ShadowMap::render(gpu, name, side, light, |pass| casters(&mut pass.bind(pipeline, &[]), light))
}

pub fn room_map(gpu: &Gpu, casters: Casters) -> ShadowMap {
    render(gpu, "room-shadow", ROOM_TEXELS, &layout::sun_view(), &CASTER, casters)
}

fn side(gpu: &Gpu, params: &DroneParams) -> u32 {
    params.shadow_size.min(gpu.max_texture_size())
}

fn overhead_view() -> View {
    let eye = layout::ROOM.center().xz().insert_row(1, OVERHEAD_HEIGHT_M);
    let half = 0.5 * OVERHEAD_SIDE_M;
    View::new(look_along(eye, -Vec3::y()), Mat4::new_orthographic(-half, half, -half, half, 0.0, OVERHEAD_HEIGHT_M))
}

impl Shadows {
    pub fn of_room(room: &ShadowMap, hour: &Hour) -> Self {
        let sun = DirectionalLight { to_light: layout::to_sun(), color: hour.sun_color };
        Self { room: room.clone(), moving: None, overhead: None, blast: None, sun }
    }

    /// The bias has two parts, both in texels, and both as small as the filter allows: the map is pushed back by its
    /// own slope, and the receiver looks up a little way along its normal.
    pub fn with_moving(self, gpu: &Gpu, params: &DroneParams, casters: Casters) -> Self {
        let bias_texels = params.shadow_bias * (params.pcf + 1) as f32 / BIAS_FILTER_TEXELS;
        let pipeline = Pipeline { depth_offset: [bias_texels; 2], ..CASTER };
        let map = render(gpu, "shadow-map", side(gpu, params), &layout::sun_view(), &pipeline, casters);
        let bias = Bias { towards_light_m: 0.0, normal_texels: bias_texels };
        Self { moving: Some(map.with_bias(bias).with_source_radius(params.sun_radius.to_radians())), ..self }
    }

    pub fn with_overhead(self, gpu: &Gpu, params: &DroneParams, casters: Casters) -> Self {
        let map = render(gpu, "overhead-shadow", side(gpu, params) / COARSER, &overhead_view(), &CASTER, casters);
        Self { overhead: Some(map), ..self }
    }

    pub fn with_blast(self, gpu: &Gpu, params: &DroneParams, center: Option<Vec3>, casters: Casters) -> Self {
        let map = |center: Vec3| {
            let view = View::spot(center, center - Vec3::y(), BLAST_FOV_DEG, BLAST_RANGE_M[0], BLAST_RANGE_M[1]);
            render(gpu, "blast-shadow", side(gpu, params) / COARSER, &view, &CASTER, casters).with_bias(BLAST_BIAS)
        };
        Self { blast: center.map(map), ..self }
    }
}

/// The uniforms of `sun.glsl`, and the maps of `baked.glsl` and `point_lights.glsl`.
impl Uniforms for Shadows {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set_struct("u_sun", &self.sun)
            .set_struct("u_shadow", self.moving.as_ref().unwrap_or(&self.room))
            .set_struct("u_overhead", self.overhead.as_ref().unwrap_or(&self.room))
            .set_struct("u_blast", self.blast.as_ref().unwrap_or(&self.room))
            .set("u_has_blast", self.blast.is_some())
            .set("u_room_shadow_map", &self.room.depth);
    }
}
