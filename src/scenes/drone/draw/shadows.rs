//! The sun's two shadow maps. The room's is drawn once, for toys and the air; that of the toys is drawn every frame.

use crate::geometry::math::Vec3;
use crate::gl::{Bound, Gpu, Material, Uniforms};
use crate::render::shadow::ShadowMap;
use crate::scenes::drone::layout;
use crate::scenes::drone::params::DroneParams;

const CASTER: Material = Material::depth_only("common/depth.vert").two_sided();
const ROOM_TEXELS: u32 = 1024;

#[derive(Clone)]
pub struct Shadows {
    pub room: ShadowMap,
    pub moving: Option<ShadowMap>,
    sun_color: Vec3,
    normal_offset_m: f32,
}

/// `draw` sets `u_world_from_model` and draws each caster.
pub fn room_map(gpu: &Gpu, draw: impl FnOnce(&mut Bound)) -> ShadowMap {
    ShadowMap::render(gpu, "room-shadow", ROOM_TEXELS, &layout::sun_view(), |pass| draw(&mut pass.bind(&CASTER, &[])))
}

impl Shadows {
    pub fn of_room(room: &ShadowMap, params: &DroneParams) -> Self {
        let sun_color = layout::SUN_COLOR * params.daylight * f32::from(params.sun);
        Self { room: room.clone(), moving: None, sun_color, normal_offset_m: 0.0 }
    }

    /// The bias has two parts, both in texels, and both as small as the filter allows: the map is pushed back by its
    /// own slope, and the receiver looks up a little way along its normal.
    pub fn with_moving(self, gpu: &Gpu, params: &DroneParams, draw: impl FnOnce(&mut Bound)) -> Self {
        if !params.shadows {
            return self;
        }
        let (sun, side) = (layout::sun_view(), params.shadow_size.min(gpu.max_texture_size()));
        let texel_m = 2.0 / sun.clip_from_view[(1, 1)] / side as f32;
        let reach = params.shadow_bias * (params.pcf + 1) as f32 / 4.0;
        let caster = Material { depth_offset: [reach, reach], ..CASTER };
        let map = ShadowMap::render(gpu, "shadow-map", side, &sun, |pass| draw(&mut pass.bind(&caster, &[])));
        Self { moving: Some(map), normal_offset_m: reach * texel_m, ..self }
    }
}

/// The uniforms of `sun.glsl`.
impl Uniforms for Shadows {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_to_sun", layout::to_sun())
            .set("u_sun_color", self.sun_color)
            .set("u_shadow_from_world", self.room.map_from_world)
            .set("u_room_shadow", &self.room.depth)
            .set("u_shadow_map", &self.moving.as_ref().unwrap_or(&self.room).depth)
            .set("u_normal_offset_m", self.normal_offset_m);
    }
}
