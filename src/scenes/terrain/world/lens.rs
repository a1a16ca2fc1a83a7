//! What the lens adds to the picture: bloom, shafts of light, the sun's flare, and the grade.

use crate::framework::Grade;
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec3};
use crate::geometry::view::View;
use crate::gl::{Gpu, PassSpec, Pipeline, Target, TargetSpec, Texture};
use crate::render::bloom::Bloom;
use crate::render::flare::Flare;
use crate::render::occlusion::Occlusion;
use crate::scenes::terrain::params::PostParams;
use crate::scenes::terrain::sim::day::Day;

const SHAFTS: Pipeline = Pipeline::screen("terrain/shafts.frag");

pub const OCCLUSION: Occlusion = Occlusion { radius_m: 1.6, strength: 0.8 };
const BLOOM: Bloom = Bloom { cap: 6.0, tight: vec3(0.05, 0.05, 0.05), wide: vec3(0.06, 0.06, 0.06), ..Bloom::NONE };
/// The share of the picture that the bloom leaves sharp.
const SHARP_SHARE: f32 = 0.9;
const SHAFT_STRENGTH: f32 = 0.35;
const LOW_SUN: Vec3 = vec3(1.0, 0.5, 0.16);
const HIGH_SUN: Vec3 = vec3(1.0, 0.93, 0.8);
const FLARE_BRIGHTNESS: f32 = 4.0;

pub fn bloom(params: &PostParams) -> Option<Bloom> {
    params.bloom.then_some(BLOOM)
}

/// `stops` brightens the picture: each one doubles its light.
pub fn grade(params: &PostParams, stops: f32, old_film: f32) -> Grade {
    Grade {
        picture_gain: if params.bloom { SHARP_SHARE } else { 1.0 },
        exposure: stops.exp2(),
        vignette: 0.7,
        saturation: 1.05,
        spill: Vec3::repeat(0.04),
        toe: 0.035,
        contrast: 0.12,
        old_film,
        ..Grade::NEUTRAL
    }
}

/// Draws the flare on `picture`, and returns the shafts.
pub fn shafts_and_flare(gpu: &Gpu, params: &PostParams, day: &Day, view: &View, picture: &Target) -> Option<Texture> {
    let sun = day.sun.to_light;
    let risen = smoothstep(-0.012, 0.02, sun.y);
    let clip = view.clip_from_world() * sun.push(0.0);
    let in_sight = if clip.w > 0.0 { smoothstep(1.6, 1.0, clip.xy().amax() / clip.w) } else { 0.0 };
    let strength = SHAFT_STRENGTH * in_sight * risen * smoothstep(0.4, 0.08, sun.y);
    let sun_uv = (clip.xy() / clip.w).add_scalar(1.0) * 0.5;
    let shafts = (params.shafts && strength > 0.0).then(|| shafts(gpu, picture.color(), sun_uv, strength));
    if params.flare {
        let color = mix(LOW_SUN, HIGH_SUN, smoothstep(0.0, 0.35, sun.y)) * FLARE_BRIGHTNESS * risen;
        let flare = Flare { source: sun.push(0.0), source_radius: 0.012, color, star_radius: 0.3, ghosts: 0.3 };
        flare.draw(gpu, view, picture.depth(), picture);
    }
    shafts
}

fn shafts(gpu: &Gpu, picture: &Texture, sun_uv: Vec2, strength: f32) -> Texture {
    let spec = TargetSpec::hdr(picture.size().map(|pixels| pixels.div_ceil(4)));
    let blur = |from_scene: bool, source: &Texture, strength: f32, onto: &Target| {
        gpu.pass(PassSpec::new("shafts", onto), |pass| {
            pass.bind(&SHAFTS, &[("FROM_SCENE", from_scene.into())])
                .set("u_source", source)
                .set("u_sun_uv", sun_uv)
                .set("u_strength", strength)
                .fill();
        });
    };
    let coarse = gpu.target("shafts", spec);
    blur(true, picture, 1.0, &coarse);
    let smooth = gpu.target("shafts-smooth", spec);
    blur(false, coarse.color(), strength, &smooth);
    smooth.color().clone()
}
