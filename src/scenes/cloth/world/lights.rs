//! The two spot lights that follow the sheet. `shaders/cloth/lights.glsl` reads them.

use crate::geometry::math::{Vec3, unit_or, vec3};
use crate::gl::{Bound, Uniforms};
use crate::render::light::SpotLight;
use crate::scenes::cloth::content::lamps::Spot;
use crate::scenes::cloth::content::layout::PROPELLER_AIM;

const SHADOW_RANGE_M: [f32; 2] = [2.0, 20.0];

/// A warm key light from upstage, and a cool back light from the house, whose beam shows.
#[derive(Clone, Copy)]
pub struct Lights {
    pub key: SpotLight,
    pub back: SpotLight,
}

impl Lights {
    /// Both are aimed a little low.
    pub fn following([key, back]: &[Spot; 2], centroid: Vec3) -> Self {
        let aim = vec3(centroid.x, 0.85 * centroid.y, centroid.z);
        let light = |spot: &Spot| SpotLight {
            position: spot.position.into(),
            direction: unit_or(aim - Vec3::from(spot.position), -Vec3::y()),
            color: spot.color.into(),
            reference_m: (PROPELLER_AIM - Vec3::from(spot.position)).norm(),
            radius_m: 0.0,
            cone: spot.cone.map(|degrees| degrees.to_radians().cos()),
            fov_deg: 2.0 * spot.cone[0],
            range_m: SHADOW_RANGE_M,
        };
        Self { key: light(key), back: light(back) }
    }
}

impl Uniforms for Lights {
    fn bind(&self, shader: &mut Bound) {
        shader.set_struct("u_key", &self.key).set_struct("u_back", &self.back);
    }
}
