//! The car's own lamps as sources of light: for `shaders/car/car_lamps.glsl`, and in the air.

use super::cue::Cue;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, transform_point, vec3};
use crate::gl::{Bound, Uniforms};
use crate::render::light::SpotLight;
use crate::render::volume_light::{Air, VolumeLight};
use crate::scenes::car::content::material::Circuit;

/// Where the lamps of any car are taken to be: how far in from its ends, how high, and the share of its half width.
const INSET_M: [f32; 2] = [0.3, 0.05];
const HEIGHTS_M: [f32; 2] = [0.6, 0.78];
const WIDTH_SHARE: f32 = 0.66;
/// In the air a beam is a round cone of this colour at a metre, which dips by this slope.
const BEAM_COLOR: Vec3 = vec3(60.0, 80.0, 120.0);
const BEAM_CONE_DEG: f32 = 15.0;
const BEAM_DIP: f32 = 0.035;
const BEAM_RANGE_M: [f32; 2] = [0.15, 16.0];
const SOURCE_RADIUS_M: f32 = 1.4;
/// The depth buffer does not end a ray at a floor that reflects.
const ABOVE_FLOOR: Aabb = Aabb { min: vec3(-100.0, 0.0, -100.0), max: vec3(100.0, 100.0, 100.0) };
const AIR: Air = Air { lobe_share: 0.15, anisotropy: 0.3, fade_in_m: [1.0, 3.5], ..Air::even(0.0) };

#[derive(Clone, Copy)]
pub struct Lamps {
    pub cue: Cue,
    /// Those on the right.
    headlamp: Vec3,
    tail_lamp: Vec3,
}

impl Lamps {
    pub fn new(cue: Cue, car: &Aabb) -> Self {
        let place = |x: f32, y: f32| transform_point(&cue.pose.world_from_body, vec3(x, y, WIDTH_SHARE * car.max.z));
        let headlamp = place(car.max.x - INSET_M[0], HEIGHTS_M[0]);
        Self { cue, headlamp, tail_lamp: place(car.min.x + INSET_M[1], HEIGHTS_M[1]) }
    }

    /// The two beams. They have no air while they are off.
    pub fn beams(&self, scattering_per_m: f32) -> [VolumeLight<'static>; 2] {
        let air = Air { scattering_per_m: scattering_per_m * self.cue.level(Circuit::Beam), ..AIR };
        let axis = (self.cue.heading() - Vec3::y() * BEAM_DIP).normalize();
        [1.0, -1.0].map(|side| {
            let lamp = self.headlamp.component_mul(&vec3(1.0, 1.0, side));
            let spot = SpotLight::aimed(lamp, lamp + axis, BEAM_COLOR, BEAM_CONE_DEG);
            VolumeLight::spot(SpotLight { range_m: BEAM_RANGE_M, radius_m: SOURCE_RADIUS_M, ..spot }, None, air)
                .within(ABOVE_FLOOR)
        })
    }
}

impl Uniforms for Lamps {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_circuits", &self.cue.circuits[..])
            .set("u_headlamp", self.headlamp)
            .set("u_tail_lamp", self.tail_lamp)
            .set("u_beam_tilt_rad", self.cue.heading().y);
    }
}
