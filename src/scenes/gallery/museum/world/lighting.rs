//! The three light rigs of the building. Each room has its own, so one picture may show them all.

use crate::geometry::math::{Vec3, vec3};
use crate::gl::{Bound, Uniforms};
use crate::scenes::gallery::museum::content::plan::Style;
use crate::scenes::gallery::museum::params::LightParams;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightRig {
    Salon,
    Hall,
    Night,
}

#[derive(Clone, Copy)]
pub struct Lights {
    pub sun: Vec3,
    sky: Vec3,
    /// The skylight as it looks from below.
    glass: Vec3,
    /// The sky behind the windows, on the side of the sun.
    pane: Vec3,
    bounce: Vec3,
    haze: Vec3,
    flat: Vec3,
    cove: f32,
    /// The sconces' light on everything below the cornice, where no daylight drowns it.
    sconces: f32,
    lamp: f32,
    /// Rooms hung with dark silk would leave gold too little to reflect.
    sheen: f32,
    pub dust: f32,
}

const COVE_COLOR: Vec3 = vec3(1.0, 0.58, 0.24);

const SALON: Lights = Lights {
    sun: vec3(6.4, 4.3, 2.25),
    sky: vec3(0.42, 0.7, 1.25),
    glass: vec3(0.36, 0.6, 1.05),
    pane: vec3(1.9, 1.5, 1.0),
    bounce: vec3(0.22, 0.21, 0.21),
    haze: vec3(0.3, 0.28, 0.27),
    flat: vec3(0.6, 0.57, 0.52),
    cove: 0.05,
    sconces: 0.0,
    lamp: 0.33,
    sheen: 1.5,
    dust: 0.011,
};

const HALL: Lights =
    Lights { sky: vec3(0.24, 0.42, 0.8), bounce: vec3(0.16, 0.165, 0.185), sheen: 1.3, dust: 0.008, ..SALON };

const NIGHT: Lights = Lights {
    sun: vec3(0.55, 1.24, 2.2),
    sky: vec3(0.055, 0.23, 0.62),
    glass: vec3(0.06, 0.24, 0.62),
    pane: vec3(0.12, 0.3, 0.62),
    bounce: vec3(0.016, 0.07, 0.15),
    haze: vec3(0.055, 0.1, 0.22),
    flat: vec3(0.2, 0.26, 0.4),
    cove: 0.25,
    sconces: 0.19,
    lamp: 0.3,
    sheen: 1.6,
    dust: 0.008,
};

impl LightRig {
    pub const ALL: [Self; 3] = [Self::Salon, Self::Hall, Self::Night];

    pub fn of(style: Style) -> Self {
        match style {
            Style::Salon(_) | Style::StillLife => Self::Salon,
            Style::SculptureHall => Self::Hall,
            Style::CollisionHall => Self::Night,
        }
    }

    pub fn style(self) -> Style {
        [Style::Salon(0), Style::SculptureHall, Style::CollisionHall][self as usize]
    }

    pub fn lights(self, params: &LightParams) -> Lights {
        let base = [SALON, HALL, if params.night { NIGHT } else { HALL }][self as usize];
        let baked = f32::from(params.baked);
        Lights {
            sun: base.sun * params.sun,
            sky: base.sky * params.sky * baked,
            glass: base.glass * params.sky,
            pane: base.pane * params.sky,
            bounce: base.bounce * (params.sun + params.sky) / 2.0 * baked,
            flat: base.flat * (1.0 - baked),
            cove: base.cove * params.lamps,
            sconces: base.sconces * params.lamps,
            lamp: base.lamp * params.lamps,
            dust: base.dust * params.dust,
            ..base
        }
    }
}

impl Uniforms for Lights {
    fn bind(&self, shader: &mut Bound) {
        shader
            .set("u_sun", self.sun)
            .set("u_sky", self.sky)
            .set("u_glass", self.glass)
            .set("u_pane", self.pane)
            .set("u_bounce", self.bounce)
            .set("u_haze", self.haze)
            .set("u_flat_light", self.flat)
            .set("u_cove", COVE_COLOR * self.cove)
            .set("u_sconces", COVE_COLOR * self.sconces)
            .set("u_sheen", self.sheen)
            .set("u_lamp", self.lamp);
    }
}
