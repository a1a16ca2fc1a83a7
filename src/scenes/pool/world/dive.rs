//! Crossing the surface. While the camera's glass dome is partly wet, both sides are drawn and each pixel picks one.

use crate::framework::Frame;
use crate::geometry::camera::Camera;
use crate::geometry::math::smoothstep;
use crate::geometry::view::View;
use crate::gl::{Blend, Pass, PassSpec, Pipeline, Shape, Target, TargetSpec, Texture};
use crate::render::resolve::resolve;
use crate::render::water::WaterSurface;
use crate::scenes::pool::content::layout::{BASIN, distance_to_basin};
use crate::scenes::pool::params::PoolParams;

const WATERLINE: Pipeline = Pipeline::screen("pool/waterline.frag").with_blend(Blend::Alpha);
const DRY_PIXELS: Pipeline = Pipeline::screen("pool/dry_pixels.frag");
const ADD_HAZE: Pipeline = Pipeline::screen("pool/haze.frag").with_blend(Blend::Add);

const DOME_RADIUS_M: f32 = 0.14;
/// Each side is drawn from an eye at least this far from the highest wave, so that the near plane never cuts one.
const CLEARANCE_M: f32 = 0.045;
/// `Dive::clear_of_water` rises over this height.
const CLEARING_M: f32 = 0.1;
/// Haze is soft, so it is drawn at this share of the picture's size.
const HAZE_SCALE: f32 = 0.25;
const NEAR_M: f32 = 0.025;
const FAR_M: f32 = 300.0;

/// Where the camera is with respect to the water.
#[derive(Clone, Copy)]
pub struct Dive {
    /// The view from the air and the view from the water, as far as any pixel needs them.
    pub air: Option<View>,
    pub water: Option<View>,
    /// From 0 in the air to 1 in the water, for the exposure.
    pub submerged: f32,
    /// 1 in the open air, and 0 by the time that any pixel is wet.
    pub clear_of_water: f32,
    camera: View,
}

impl Dive {
    pub fn new(frame: &Frame, params: &PoolParams) -> Self {
        let camera = frame.camera;
        let eye = camera.eye.cast::<f32>();
        let wave_height_m = params.water.wave_height_m();
        let clearance_m = wave_height_m + CLEARANCE_M;
        let at_height = |y: f32| {
            let mut moved = camera;
            moved.eye.y = y.into();
            moved.target.y += moved.eye.y - camera.eye.y;
            frame.jittered(moved.view(frame.size, frame.near_m(NEAR_M), FAR_M))
        };
        // The wavy line on the glass reaches a tenth of a radius further.
        let reach_m = if params.underwater.waterline { 1.1 * DOME_RADIUS_M + wave_height_m } else { 0.0 };
        let in_basin = distance_to_basin(eye.xz()) == 0.0;
        let (wet, dry) = (in_basin && eye.y < reach_m, !in_basin || eye.y >= -reach_m);
        Self {
            air: dry.then(|| at_height(eye.y.max(clearance_m))),
            water: wet.then(|| at_height(eye.y.clamp(BASIN.min.y + CLEARANCE_M, -clearance_m))),
            submerged: if wet && dry { smoothstep(reach_m, -reach_m, eye.y) } else { wet.into() },
            clear_of_water: if in_basin { smoothstep(reach_m, reach_m + CLEARING_M, eye.y) } else { 1.0 },
            camera: frame.view(NEAR_M, FAR_M),
        }
    }

    /// The view that is left in the main target: from the water if any pixel is wet.
    pub fn view(&self) -> View {
        self.water.or(self.air).unwrap_or(self.camera)
    }

    /// Both sides draw into the main target, so where both show, the picture from the air must leave it first.
    /// The copy has one sample a pixel, and depth.
    pub fn set_air_aside(&self, frame: &Frame) -> Option<Target> {
        self.air.and(self.water)?;
        let main = frame.main_target();
        if matches!(main.spec().shape, Shape::Multisample(..)) {
            return Some(resolve(frame.gpu, &main, "air"));
        }
        let copy = frame.gpu.target("air", main.spec());
        frame.gpu.copy_color("waterline", &main, &copy);
        frame.gpu.copy_depth("waterline", &main, &copy);
        Some(copy)
    }

    /// Lays the picture from the air, if one was set aside, over the dry pixels of the one from the water.
    pub fn draw_waterline(&self, frame: &Frame, surface: &WaterSurface, air: Option<&Target>, picture: &Target) {
        let Some(air) = air else { return };
        frame.gpu.pass(PassSpec::new("waterline", picture).view(&self.camera), |pass| {
            let mut shader = pass.bind(&WATERLINE, &[]);
            shader.set_all(surface).set("u_dome_radius", DOME_RADIUS_M).set("u_air", air.color()).fill();
        });
    }

    /// Where both sides show, the depth and so the motion vectors are the water's. This marks the other pixels.
    pub fn mark_dry_pixels(&self, pass: &Pass, surface: &WaterSurface) {
        if self.air.and(self.water).is_some() {
            let mut shader = pass.bind(&DRY_PIXELS, &[]);
            shader.set_all(surface).set("u_dome_radius", DOME_RADIUS_M).set("u_eye", self.camera.eye).fill();
        }
    }

    /// Adds each side's haze to its own part of the picture.
    pub fn render_haze(&self, frame: &Frame, surface: &WaterSurface, haze: &Haze) -> Texture {
        let size = haze.beam.as_ref().map_or(frame.scaled(HAZE_SCALE), Texture::size);
        let target = frame.gpu.target("haze", TargetSpec::hdr(size));
        let split = self.air.is_some() && self.water.is_some();
        frame.gpu.pass(PassSpec::new("haze", &target).view(&self.camera).clear([0.0; 4]), |pass| {
            let add = |layer: &Option<Texture>, is_water: bool, smooth: bool| {
                let Some(layer) = layer else { return };
                let mut shader = pass.bind(&ADD_HAZE, &[("SPLIT", split.into()), ("SMOOTH", smooth.into())]);
                shader.set_all(surface).set("u_dome_radius", DOME_RADIUS_M);
                shader.set("u_haze", layer).set("u_is_water", is_water).fill();
            };
            add(&haze.beam, false, false);
            add(&haze.halos, false, true);
            add(&haze.shafts, true, true);
        });
        target.color().clone()
    }
}

/// How far a camera is under the still surface, and zero anywhere else.
pub fn depth_m(camera: &Camera) -> f64 {
    if camera.eye.y < 0.0 && distance_to_basin(camera.eye.cast().xz()) == 0.0 { -camera.eye.y } else { 0.0 }
}

/// Soft light: the beam and the halos in the air, and the shafts in the water.
#[derive(Default)]
pub struct Haze {
    pub beam: Option<Texture>,
    pub halos: Option<Texture>,
    pub shafts: Option<Texture>,
}

pub fn haze_target(frame: &Frame, name: &str) -> Target {
    frame.gpu.target(name, TargetSpec::hdr(frame.scaled(HAZE_SCALE)))
}
