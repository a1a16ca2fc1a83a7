//! A shadow map (Williams 1978): depth as a light sees it. `include/shadow.glsl` reads it.

use crate::geometry::math::{Mat4, Vec3, Vec4, scaling, translation, vec2};
use crate::geometry::view::View;
use crate::gl::{Gpu, Landmark, Pass, PassSpec, RawDepth, TargetSpec, Texture, Uniform, UniformStruct};

/// How far a surface steps off itself before it is looked up. A texel holds one depth for a whole patch of surface, so
/// without a bias half of each patch lies behind that depth and shadows itself: acne. Too much detaches shadows from
/// their casters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bias {
    pub towards_light_m: f32,
    /// Along the normal, in texels of the map as they fall on the surface. The filter's radius is about right.
    pub normal_texels: f32,
}

/// A shader that is given it as `u_shadow` declares `uniform Shadow u_shadow` and `sampler2DShadow u_shadow_map`.
/// For soft shadows it adds `sampler2D u_shadow_depths`, which is the same texture without the comparison.
#[derive(Clone)]
pub struct ShadowMap {
    pub depth: Texture,
    /// To the map's x, y and depth, each 0 to 1 after the divide by w.
    pub map_from_world: Mat4,
    /// The light's position (w = 1), or the direction to a light with parallel rays (w = 0).
    pub light: Vec4,
    /// The width of a texel. Under a spot light that is at 1 m, and it grows with the distance.
    pub texel_m: f32,
    pub bias: Bias,
    /// See [`Self::with_source_radius`].
    pub source_radius: f32,
}

impl ShadowMap {
    /// `name` is both the pass and the buffer. `draw` draws the casters with [`crate::gl::Pipeline::depth_only`].
    pub fn render(gpu: &Gpu, name: &str, side: u32, light: &View, draw: impl FnMut(&Pass)) -> Self {
        let target = gpu.target(name, TargetSpec::shadow([side, side]));
        gpu.pass(PassSpec::new(name, &target).view(light).clear_depth(), draw);
        gpu.note_landmark(name, Landmark::Light(*light));
        Self {
            depth: target.depth().clone(),
            map_from_world: map_from_clip() * light.clip_from_world(),
            light: if light.is_parallel() { (-light.forward()).push(0.0) } else { light.eye.push(1.0) },
            texel_m: texel_m(light, side),
            bias: Bias::default(),
            source_radius: 0.0,
        }
    }

    pub fn with_bias(self, bias: Bias) -> Self {
        Self { bias, ..self }
    }

    /// The size of the light, for `shadow_pcss`: metres for a spot light, and radians for one with parallel rays.
    pub fn with_source_radius(self, source_radius: f32) -> Self {
        Self { source_radius: source_radius.max(0.0), ..self }
    }

    /// How much the map's depth changes over a step to the light that is as long as a texel is wide.
    fn depth_per_texel(&self) -> f32 {
        self.texel_m * (self.map_from_world * self.light).z.abs()
    }
}

impl UniformStruct for ShadowMap {
    fn members(&self, set: &mut dyn FnMut(&str, &dyn Uniform)) {
        set("_map", &self.depth);
        set("_depths", &RawDepth(&self.depth));
        set(".map_from_world", &self.map_from_world);
        set(".light", &self.light);
        set(".bias", &vec2(self.bias.towards_light_m, self.bias.normal_texels * self.texel_m));
        set(".source", &vec2(self.source_radius / self.depth_per_texel(), self.depth_per_texel()));
        let [across, up] = [0, 1].map(|row| self.map_from_world.fixed_view::<1, 3>(row, 0).norm());
        set(".aspect", &(up / across));
    }
}

/// A parallel view moved by less than a texel, so that its texels keep their places in the world. A map that follows
/// the camera would otherwise make the edges of shadows crawl.
pub fn snapped_to_texels(light: &View, side: u32) -> View {
    let texel_m = texel_m(light, side);
    let slip = light.view_from_world.column(3).xy().map(|metres| (metres / texel_m).round() * texel_m - metres);
    View { view_from_world: translation(slip.push(0.0)) * light.view_from_world, ..*light }
}

/// From clip space's -1..1 to a texture's 0..1.
pub fn map_from_clip() -> Mat4 {
    translation(Vec3::repeat(0.5)) * scaling(Vec3::repeat(0.5))
}

fn texel_m(light: &View, side: u32) -> f32 {
    2.0 / light.clip_from_view[(1, 1)] / side as f32
}
