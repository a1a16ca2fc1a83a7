//! The passes whose pictures the main one reads: shadow maps, the floor's mirror image, and the boards.

use super::motes::PINHOLE;
use super::{ViewQuality, World};
use crate::framework::Frame;
use crate::geometry::math::{Vec2, vec2};
use crate::geometry::view::View;
use crate::gl::{Gpu, PassSpec, TargetSpec, Texture, shared_constants};
use crate::render::light::SpotLight;
use crate::render::planar_mirror::{PlanarMirror, Reflection};
use crate::render::shadow::{Bias, ShadowMap};

shared_constants! { "cloth/constants.glsl" => BACK_SHADOW_RADIUS: f32 }

/// A thin sheet needs more bias than a solid, as both of its sides are in the map at once.
const SHADOW_BIAS_M: f32 = 0.008;
const SHADOW_BIAS_TEXELS: f32 = 1.5;
/// The floor's blur across and up, as shares of the picture's width.
const FLOOR_BLUR: Vec2 = vec2(0.002, 0.007);

/// Of the key light and the back light.
pub fn shadow_maps(gpu: &Gpu, world: &World) -> [ShadowMap; 2] {
    let rendering = world.rendering;
    let subject = rendering.shadow_fit.then(|| world.subject());
    let render = |name: &str, light: &SpotLight, side: u32, filter_radius: f32| {
        let view = subject.as_ref().map_or_else(|| light.view(), |points| light.view_fitted_to(points));
        let filter_texels = if rendering.shadow_taps > 1 { filter_radius * side as f32 } else { 0.0 };
        let bias = Bias { towards_light_m: SHADOW_BIAS_M, normal_texels: SHADOW_BIAS_TEXELS + filter_texels };
        ShadowMap::render(gpu, name, side, &view, |pass| world.draw_depth(pass)).with_bias(bias)
    };
    [
        // The taps of a soft shadow bring their own bias.
        render("key-shadow", &world.lights.key, rendering.shadow_size, 0.0).with_source_radius(rendering.source_radius),
        render("back-shadow", &world.lights.back, rendering.shadow_size * 2 / 3, BACK_SHADOW_RADIUS),
    ]
}

pub fn floor_mirror(frame: &Frame, world: &World, view: &View) -> Reflection {
    let mirror = PlanarMirror::floor("mirror", frame.scaled(world.rendering.mirror_scale));
    let sharp = mirror.render(frame.gpu, view, |pass| {
        world.draw_spheres(pass, ViewQuality::Reflected);
        world.draw_props(pass, ViewQuality::Reflected);
        world.draw_sheet(pass, ViewQuality::Reflected);
        if world.rendering.fine_surface {
            world.draw_theatre(pass, ViewQuality::Reflected, ViewQuality::Reflected);
        }
        world.draw_bulbs(pass, PINHOLE);
    });
    sharp.blurred(frame.gpu, FLOOR_BLUR)
}

/// The boards take every light and shadow, so they have a pass that can be smaller than the main one.
pub fn room(frame: &Frame, world: &World, view: &View, mirror: Option<&Reflection>) -> Texture {
    let target = frame.gpu.target("room", TargetSpec::hdr(frame.scaled(world.rendering.room_scale)));
    frame.gpu.pass(PassSpec::new("room", &target).view(view).clear([0.0; 4]), |pass| {
        world.draw_boards(pass, ViewQuality::Direct, mirror);
    });
    target.color().clone()
}
