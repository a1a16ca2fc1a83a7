//! The beams in the theatre's air. The silk and the props cut their shadows in those of the two spot lights.

use super::{ViewQuality, World};
use crate::framework::Frame;
use crate::geometry::math::{Vec2, vec2, vec4};
use crate::geometry::view::View;
use crate::gl::{Target, Texture};
use crate::render::light::SpotLight;
use crate::render::volume_light::{self, Air, FINE_STEPS, Pattern, Streaks, VolumeLight};

const AIR: Air = Air { lobe_share: 0.6, anisotropy: 0.45, fade_in_m: [0.2, 2.0], ..Air::even(0.0) };
const RANGE_M: [f32; 2] = [0.1, 16.0];
/// The beam of a lamp that stands still fades by e to this power along its reach, and so has no visible end.
const THINNING: f32 = 2.0;
/// The weave's noise streaks the beam, with a mean of one.
const STREAK_CONTRAST: f32 = 5.0;
const STREAK_REPEATS: f32 = 0.9;
const STREAK_DRIFT_PER_S: Vec2 = vec2(0.004, 0.0025);

pub fn render(frame: &Frame, world: &World, view: &View, picture: &Target) -> Option<Texture> {
    let rendering = world.rendering;
    let pattern = Pattern {
        repeats: Vec2::repeat(STREAK_REPEATS),
        offset: STREAK_DRIFT_PER_S * frame.time,
        ..Pattern::new(&world.studio.noise, 0.0)
    };
    let streaks = Streaks { pattern, base: 1.0 - 0.5 * STREAK_CONTRAST, weights: vec4(STREAK_CONTRAST, 0.0, 0.0, 0.0) };
    let beam = |index: usize, lamp: SpotLight| {
        let air = Air { scattering_per_m: world.studio.spots[index].haze * rendering.beam, ..AIR };
        let shadow = world.shadows.as_ref().map(|shadows| &shadows[index]);
        VolumeLight::spot(SpotLight { range_m: RANGE_M, ..lamp }, shadow, air).with_streaks(streaks)
    };
    let unshadowed = |&(lamp, haze): &(SpotLight, f32)| {
        let air = Air { scattering_per_m: haze * rendering.beam * world.lights.house, thinning: THINNING, ..AIR };
        VolumeLight::spot(lamp, None, air).with_streaks(streaks)
    };
    let mut beams = vec![beam(1, world.lights.back)];
    // The others are faint, and each costs a march of its own.
    if rendering.beam_steps >= FINE_STEPS {
        beams.push(beam(0, world.lights.key));
        beams.extend(world.studio.sets[ViewQuality::Direct as usize].beams.iter().map(unshadowed));
    }
    volume_light::render(frame.gpu, "beam", view, picture.depth(), rendering.beam_steps, &beams)
}
