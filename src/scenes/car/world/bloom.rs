//! The two blooms. Both blur with the same kernel; they differ in what they blur.

use super::cue::Cue;
use super::lighting::moving;
use super::mirrors::FLOOR;
use super::quality::ViewQuality;
use super::{STANDING_REFLECTANCE, SURFACE_VERTEX, World};
use crate::framework::Frame;
use crate::geometry::math::{Mat4, Vec3, vec3};
use crate::geometry::view::View;
use crate::gl::{Cull, Pass, Pipeline, TargetSpec, Texture};
use crate::render::bloom::Bloom;
use crate::render::stencil_mirror::{MirrorPath, MirroredWorld, StencilMirrors};
use crate::scenes::car::content::material::Circuit;
use crate::scenes::car::params::{BloomMode, CarParams, Detail};

/// The weights of a tight Gaussian, a wide one and a horizontal streak.
pub const WEIGHTS: [f32; 3] = [0.1, 0.26, 0.24];
/// No tap gives more than this, so that a glint does not outshine the lamps.
const CAP: f32 = 6.0;
/// The lamps are drawn at this share of the picture's size.
const LAMPS_SCALE: f32 = 0.5;
const BRAKE_GLOW: Vec3 = vec3(3.4, 0.035, 0.025);
const HEADLAMP_GLOW: Vec3 = vec3(0.2, 0.34, 0.6);

pub fn kernel(params: &CarParams, threshold: f32) -> Bloom {
    let [tight, wide, streak] = WEIGHTS.map(|weight| Vec3::repeat(weight * params.bloom_strength));
    Bloom { threshold, cap: CAP, tight, wide, streak, ..Bloom::NONE }
}

/// The bloom of the chosen mode. `glow` is from [`render_glow`].
pub fn for_mode(params: &CarParams, glow: Option<&Texture>) -> Option<Bloom> {
    match params.bloom {
        BloomMode::Threshold => Some(kernel(params, params.bloom_threshold)),
        BloomMode::Fake => glow.map(|_| kernel(params, 0.0)),
        BloomMode::Off => None,
    }
}

/// The pass `glow`, which the fake bloom blurs in place of the picture. `None` in another mode, or without lamps.
pub fn render_glow(frame: &Frame, view: &View, world: &World, params: &CarParams, cue: &Cue) -> Option<Texture> {
    let has_lamps = world.vehicle.loaded_model().is_none_or(|model| model.has_lamps());
    (params.bloom == BloomMode::Fake && has_lamps).then(|| {
        let target = frame.gpu.target("glow", TargetSpec::hdr(frame.scaled(LAMPS_SCALE)).with_depth());
        let headlamps = params.headlamp_glow * (cue.level(Circuit::Running) + cue.level(Circuit::Beam));
        let colors = [BRAKE_GLOW * cue.level(Circuit::TailLamps), HEADLAMP_GLOW * headlamps];
        let mirrors = if cue.tunnel.is_some() { &StencilMirrors::new([]) } else { &world.mirrors };
        mirrors.draw(frame.gpu, &target, view, &GlowWorld { world, params, cue, colors });
        target.color().clone()
    })
}

/// The lamps alone, with everything that can hide them in black: the source of the fake bloom.
struct GlowWorld<'a> {
    world: &'a World,
    params: &'a CarParams,
    cue: &'a Cue,
    /// Of the brake lights and the headlamps.
    colors: [Vec3; 2],
}

impl MirroredWorld for GlowWorld<'_> {
    fn draw_opaque(&self, pass: &Pass, mirror_path: MirrorPath) {
        const BLACK: Pipeline = moving("common/black.frag").two_sided();
        let World { vehicle, props, rigging, .. } = self.world;
        if !vehicle.is_seen_in(pass) && mirror_path.bounces > 0 {
            return;
        }
        // The picture is small and about to be blurred, so it never needs the finest mesh.
        let detail = if self.params.body.detail == Detail::Fine { Detail::Medium } else { Detail::Coarse };
        // The coupé's lamps face outwards, so only its outer faces can hide them.
        let body = |cull| Pipeline { cull: if vehicle.loaded_model().is_some() { cull } else { Cull::Back }, ..BLACK };
        let bind = |pipeline: &Pipeline, place: Mat4| {
            let mut shader = pass.bind(pipeline, &[]);
            shader.set("u_world_from_model", place);
            shader
        };
        let world_from_body = self.cue.pose.world_from_body;
        vehicle.draw_occluder(detail, |cull| bind(&body(cull), world_from_body));
        if self.cue.tunnel.is_none() {
            bind(&body(Cull::None), Mat4::identity()).draw(rigging);
        }
        props.banners.iter().chain([&props.cover]).for_each(|silk| silk.draw(pass, || bind(&BLACK, Mat4::identity())));
        let quality = ViewQuality { detail, ..ViewQuality::new(self.params, mirror_path) };
        vehicle.draw_lamps(pass, quality, world_from_body, self.colors);
    }

    fn draw_mirror(&self, pass: &Pass, _: MirrorPath, index: usize, state: Pipeline) {
        let reflectance = if index == FLOOR { self.params.mirror.floor_reflectance } else { STANDING_REFLECTANCE };
        let pipeline = Pipeline { vertex: SURFACE_VERTEX, fragment: "car/glow_mirror.frag", ..state };
        pass.bind(&pipeline, &[]).set("u_reflectance", reflectance).draw(&self.world.mirrors.mirrors[index].mesh);
    }

    fn pass_name(&self, _: MirrorPath) -> &'static str {
        "glow"
    }
}
