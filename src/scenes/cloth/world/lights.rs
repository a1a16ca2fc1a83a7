//! The two spot lights that follow the sheet. `shaders/cloth/lights.glsl` reads them.

use crate::geometry::math::{Vec3, mix, unit_or, vec3};
use crate::gl::{Bound, Uniforms};
use crate::render::light::SpotLight;
use crate::scenes::cloth::content::lamps::Spot;
use crate::scenes::cloth::content::layout::PROPELLER_AIM;
use crate::scenes::cloth::params::Rendering;

const SHADOW_RANGE_M: [f32; 2] = [2.0, 20.0];
/// For the tear the house and the key light go down and the back light up, so that the hole opens on its beam.
const TEAR_KEY: f32 = 0.7;
const TEAR_BACK: f32 = 1.3;
const TEAR_HOUSE: f32 = 0.6;

/// A warm key light from upstage, and a cool back light from the house, whose beam shows.
#[derive(Clone, Copy)]
pub struct Lights {
    pub key: SpotLight,
    pub back: SpotLight,
    /// A factor on all the lamps that stand still.
    pub house: f32,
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
        Self { key: light(key), back: light(back), house: 1.0 }
    }

    /// With the dimmers as `rendering` sets them, and the share `suspense` of the cue for the tear.
    pub fn dimmed(mut self, rendering: &Rendering, suspense: f32) -> Self {
        self.key.color *= rendering.key_light * mix(1.0, TEAR_KEY, suspense);
        self.back.color *= mix(1.0, TEAR_BACK, suspense);
        self.house *= rendering.house_lights * mix(1.0, TEAR_HOUSE, suspense);
        self
    }
}

impl Uniforms for Lights {
    fn bind(&self, shader: &mut Bound) {
        shader.set_struct("u_key", &self.key).set_struct("u_back", &self.back).set("u_house", self.house);
    }
}
