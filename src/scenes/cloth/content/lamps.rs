//! The theatre's lights, as `assets/cloth/palette.toml` describes them.

use serde::Deserialize;

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, saturate, smoothstep, transform_point, unit_or};
use crate::geometry::noise::random;
use crate::render::light::SpotLight;

/// A beam begins this far from its lamp.
const BEAM_START_M: f32 = 0.1;

/// One of the two spot lights that follow the sheet and cast shadows.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub position: [f32; 3],
    /// What arrives at the sheet.
    pub color: [f32; 3],
    /// The angles from its axis, in degrees, at which it begins and at which it is full.
    pub cone: [f32; 2],
    /// The share of its light that a metre of air scatters.
    pub haze: f32,
}

/// A lamp that stands still. Its light is baked into the theatre's vertices, and casts no shadow.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LampKind {
    color: [f32; 3],
    /// Multiplies the colour: what arrives at 1 m.
    power: f32,
    /// The size of the source, which softens the inverse square law, and the distance at which its light has faded out.
    size: f32,
    reach: f32,
    /// How far one lamp of the kind may be dimmer or brighter than the next, as a share.
    #[serde(default)]
    variety: f32,
    /// As a spot light's.
    cone: Option<[f32; 2]>,
    /// The radius and the radiance of its bulb, if that is seen.
    bulb: Option<[f32; 2]>,
    /// If its cone shows in the air: the share of its light that a metre scatters.
    haze: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Lamp {
    kind: LampKind,
    pub position: Vec3,
    direction: Vec3,
    cosines: Option<[f32; 2]>,
}

impl Lamp {
    pub fn new(kind: LampKind, placed: &Mat4) -> Self {
        let position = transform_point(placed, Vec3::zeros());
        let [x, y, z]: [i32; 3] = (position * 100.0).map(|centimetres| centimetres.round() as i32).into();
        let gain = 1.0 + kind.variety * (2.0 * random(x, z, y as u32) - 1.0);
        Self {
            kind: LampKind { color: kind.color.map(|channel| channel * gain), ..kind },
            position,
            direction: unit_or(placed.transform_vector(&Vec3::z()), Vec3::z()),
            cosines: kind.cone.map(|angles| angles.map(|degrees| degrees.to_radians().cos())),
        }
    }

    pub fn reaches(&self, bounds: &Aabb) -> bool {
        self.kind.power > 0.0 && bounds.distance(self.position) < self.kind.reach
    }

    /// The direction to the lamp, and what arrives from there: the windowed inverse square law of Karis 2013.
    pub fn light_at(&self, point: Vec3) -> (Vec3, Vec3) {
        let LampKind { color, power, size, reach, .. } = self.kind;
        let squared = (self.position - point).norm_squared();
        let to_lamp = unit_or(self.position - point, Vec3::y());
        let window = saturate(1.0 - (squared / (reach * reach)).powi(2)).powi(2);
        let cone = self.cosines.map_or(1.0, |[begins, full]| smoothstep(begins, full, -to_lamp.dot(&self.direction)));
        (to_lamp, Vec3::from(color) * (power * window * cone / (squared + size * size).max(1e-4)))
    }

    /// Its light, and the share of that which a metre of air scatters.
    pub fn beam(&self) -> Option<(SpotLight, f32)> {
        let LampKind { color, power, size, reach, cone, haze, .. } = self.kind;
        let light = SpotLight {
            position: self.position,
            direction: self.direction,
            color: Vec3::from(color) * power,
            reference_m: 1.0,
            radius_m: size,
            cone: self.cosines?,
            fov_deg: 2.0 * cone?[0],
            range_m: [BEAM_START_M, reach],
        };
        Some((light, haze?))
    }

    /// Its radius and its radiance.
    pub fn bulb(&self) -> Option<(f32, Vec3)> {
        self.kind.bulb.map(|[radius_m, radiance]| (radius_m, Vec3::from(self.kind.color) * radiance))
    }
}
