//! The flashlight: where it is, and the light, the lens and the flare that follow from that.

use crate::framework::Frame;
use crate::geometry::math::{Mat4, Vec2, Vec3, smoothstep, unit_or, vec2, vec3};
use crate::geometry::view::look_along;
use crate::render::flare::Flare;
use crate::render::light::SpotLight;
use crate::scenes::pool::content::layout::FLASHLIGHT_AT;
use crate::scenes::pool::content::textures::maps::SLIDE_RANGE;
use crate::scenes::pool::params::{FlashlightParams, when};

const COLOR: Vec3 = vec3(0.6, 0.8, 1.0);
/// Far more than the lens, so that what is near it does not burn out.
const SOURCE_RADIUS_M: f32 = 2.0;
const NEAR_M: f32 = 0.1;
const FAR_M: f32 = 30.0;
/// Right, up and back from the eye.
const HAND: Vec3 = vec3(0.42, -0.4, -1.0);
const HAND_POWER: f32 = 28.0;
/// A held beam crosses the pointer's ray this far away.
const HAND_AIM_M: f32 = 7.0;
/// In picture heights.
pub const FLARE_SOURCE_RADIUS: f32 = 0.012;

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    pub direction: Vec3,
    pub power: f32,
    /// The share of its widest cone to which the lens is set.
    spread: f32,
}

impl Pose {
    /// Switched off, it has no power.
    pub fn at(frame: &Frame, params: &FlashlightParams, pointer_uv: Option<Vec2>) -> Self {
        let (position, aim, power) = if params.in_hand {
            let view = frame.viewer().view(frame.size, NEAR_M, FAR_M);
            let hand = view.eye + view.view_from_world.fixed_view::<3, 3>(0, 0).transpose() * HAND;
            (hand, view.ray(pointer_uv.unwrap_or(vec2(0.5, 0.5))).at(HAND_AIM_M), HAND_POWER)
        } else {
            let aim = vec3(frame.channel("aim_x"), 0.0, frame.channel("aim_z"));
            (FLASHLIGHT_AT, aim, frame.channel("flashlight_power"))
        };
        let direction = unit_or(aim - position, Vec3::x());
        let spread = if params.in_hand { 1.0 } else { frame.channel("spread") };
        Self { position, direction, power: when(params.enabled, power * params.power), spread }
    }

    /// The slide shapes its cone.
    pub fn light(&self, cone_deg: f32) -> SpotLight {
        let color = COLOR * self.power * SLIDE_RANGE;
        let light = SpotLight::aimed(self.position, self.position + self.direction, color, cone_deg * self.spread);
        SpotLight { reference_m: 1.0, radius_m: SOURCE_RADIUS_M, range_m: [NEAR_M, FAR_M], ..light }
    }

    pub fn world_from_model(&self) -> Mat4 {
        look_along(self.position, self.direction).try_inverse().unwrap_or_else(Mat4::identity)
    }

    /// Just clear of the glass.
    pub fn lens(&self) -> Vec3 {
        self.position + self.direction * 0.02
    }

    /// The radiance of the glass, to an eye that is not in the beam.
    pub fn glass_glow(&self) -> Vec3 {
        COLOR * self.power.min(5.0)
    }

    /// It is strongest when the beam points at the eye.
    pub fn flare(&self, eye: Vec3, params: &FlashlightParams) -> Flare {
        let to_eye = eye - self.position;
        let towards_eye = smoothstep(0.55, 0.93, unit_or(to_eye, Vec3::y()).dot(&self.direction));
        let brightness =
            towards_eye * (self.power * 0.2 / to_eye.norm_squared().max(1e-3)).min(1.0) * params.flare_strength;
        // Without occlusion the source is brought so near that nothing can hide it.
        let nearness = if params.flare_occlusion { 0.01 } else { 0.99 };
        Flare {
            source: self.lens().lerp(&eye, nearness).push(1.0),
            source_radius: FLARE_SOURCE_RADIUS,
            color: vec3(0.75, 0.88, 1.0) * 2.5 * brightness,
            star_radius: 0.3,
            ghosts: 1.0,
        }
    }
}
