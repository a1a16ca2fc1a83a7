//! How the water absorbs and scatters light.

use crate::geometry::math::{Vec3, vec3};
use crate::gl::{Bound, Uniforms};
use crate::scenes::pool::params::{PoolParams, when};

const ABSORPTION_PER_M: Vec3 = vec3(0.46, 0.105, 0.075);

/// The uniforms of `medium.glsl`.
#[derive(Clone, Copy)]
pub struct Medium {
    absorption: Vec3,
    scattering: f32,
    adaptation: f32,
}

impl Medium {
    pub fn new(params: &PoolParams, submerged: bool) -> Self {
        let foggy = !submerged || params.underwater.fog;
        let absorption = ABSORPTION_PER_M * when(foggy && params.water.absorption, params.water.murk);
        let adaptation = if submerged { params.underwater.adaptation } else { 1.0 };
        Self { absorption, scattering: when(foggy, params.water.scattering), adaptation }
    }
}

impl Uniforms for Medium {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_absorption", self.absorption)
            .set("u_scattering", self.scattering)
            .set("u_adaptation", self.adaptation);
    }
}
