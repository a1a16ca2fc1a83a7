//! Crossing the surface. While the camera's glass dome is partly wet, both sides are drawn and each pixel picks one.

use super::layout::{BASIN, distance_to_basin};
use super::passes::{Passes, Side};
use super::surface::Surface;
use crate::geometry::camera::Camera;
use crate::geometry::math::smoothstep;
use crate::geometry::view::View;
use crate::gl::{Blend, Gpu, Material, PassSpec, Target, TargetSpec, Texture};

const WATERLINE: Material = Material::screen("pool/waterline.frag").with_blend(Blend::Alpha);
const ADD_HAZE: Material = Material::screen("pool/haze.frag").with_blend(Blend::Add);

const DOME_RADIUS_M: f32 = 0.14;
/// Each side is drawn from an eye at least this far from the highest wave, so that the near plane never cuts one.
const CLEARANCE_M: f32 = 0.045;
const NEAR_M: f32 = 0.025;
const FAR_M: f32 = 150.0;

/// Where the camera is with respect to the water.
pub struct Dive {
    /// The view from the air and the view from the water, as far as any pixel needs them.
    pub air: Option<View>,
    pub water: Option<View>,
    /// From 0 in the air to 1 in the water, for the exposure.
    pub submerged: f32,
    camera: View,
}

pub struct Pictures {
    pub picture: Target,
    /// Each side's haze, and whether it is the water's.
    hazes: Vec<(Texture, bool)>,
}

impl Dive {
    pub fn new(camera: Camera, size: [u32; 2], wave_height_m: f32, waterline: bool) -> Self {
        let (eye, clearance_m) = (camera.eye.cast::<f32>(), wave_height_m + CLEARANCE_M);
        let at_height = |y: f32| {
            let mut moved = camera;
            moved.eye.y = y.into();
            moved.target.y += moved.eye.y - camera.eye.y;
            moved.view(size, NEAR_M, FAR_M)
        };
        // The wavy line on the glass reaches a tenth of a radius further.
        let reach_m = if waterline { 1.1 * DOME_RADIUS_M + wave_height_m } else { 0.0 };
        let in_basin = distance_to_basin(eye.xz()) == 0.0;
        let (wet, dry) = (in_basin && eye.y < reach_m, !in_basin || eye.y >= -reach_m);
        Self {
            air: dry.then(|| at_height(eye.y.max(clearance_m))),
            water: wet.then(|| at_height(eye.y.clamp(BASIN.min.y + CLEARANCE_M, -clearance_m))),
            submerged: if wet && dry { smoothstep(reach_m, -reach_m, eye.y) } else { wet.into() },
            camera: camera.view(size, NEAR_M, FAR_M),
        }
    }

    pub fn draw(&self, passes: &Passes) -> Pictures {
        let gpu = passes.frame.gpu;
        let Some(water) = &self.water else {
            let Side { picture, haze } = passes.above(self.air.as_ref().unwrap_or(&self.camera));
            return Pictures { picture, hazes: vec![(haze, false)] };
        };
        // Both sides draw into the main target, so the first is set aside.
        let air = self.air.as_ref().map(|view| {
            let (side, kept) = (passes.above(view), gpu.target("air", TargetSpec::hdr(passes.frame.size)));
            gpu.copy_color("waterline", &side.picture, &kept);
            Side { picture: kept, ..side }
        });
        let Side { picture, haze } = passes.below(water);
        let mut hazes = vec![(haze, true)];
        if let Some(air) = air {
            gpu.pass(PassSpec::new("waterline", &picture).view(&self.camera), |pass| {
                let mut shader = pass.bind(&WATERLINE, &[]);
                shader.set_all(&passes.world.surface).set("u_dome_radius", DOME_RADIUS_M);
                shader.set("u_air", air.picture.color()).fill();
            });
            hazes.push((air.haze, false));
        }
        Pictures { picture, hazes }
    }

    /// Adds each side's haze to its own part of `glow`.
    pub fn add_haze(&self, gpu: &Gpu, pictures: &Pictures, surface: &Surface, glow: &Target) {
        gpu.pass(PassSpec::new("haze", glow).view(&self.camera), |pass| {
            for (haze, is_water) in &pictures.hazes {
                let mut shader = pass.bind(&ADD_HAZE, &[("SPLIT", (pictures.hazes.len() == 2).into())]);
                shader.set_all(surface).set("u_dome_radius", DOME_RADIUS_M);
                shader.set("u_haze", haze).set("u_is_water", is_water).fill();
            }
        });
    }
}
