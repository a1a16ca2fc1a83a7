//! A shadow map (Williams 1978): depth as a light sees it. `include/shadow.glsl` reads it.

use crate::geometry::math::{Mat4, Vec3, scaling, translation};
use crate::geometry::view::View;
use crate::gl::{Bound, Gpu, Pass, PassSpec, TargetSpec, Texture, Uniforms};

#[derive(Clone)]
pub struct ShadowMap {
    pub depth: Texture,
    /// To the map's x, y and depth, each 0 to 1 after the divide by w.
    pub map_from_world: Mat4,
}

impl ShadowMap {
    /// `name` is both the pass and the buffer. `draw` draws the casters with [`crate::gl::Material::depth_only`].
    pub fn render(gpu: &Gpu, name: &str, side: u32, light: &View, draw: impl FnOnce(&Pass)) -> Self {
        let target = gpu.target(name, TargetSpec::shadow([side, side]));
        gpu.pass(PassSpec::new(name, &target).view(light).clear_depth(), draw);
        Self { depth: target.depth().clone(), map_from_world: map_from_clip() * light.clip_from_world() }
    }
}

/// For a shader with one shadow; one with more sets the two fields under names of its own.
impl Uniforms for ShadowMap {
    fn bind(&self, shader: &mut Bound) {
        shader.set("u_shadow_map", &self.depth).set("u_shadow_from_world", self.map_from_world);
    }
}

/// From clip space's -1..1 to a texture's 0..1.
pub fn map_from_clip() -> Mat4 {
    translation(Vec3::repeat(0.5)) * scaling(Vec3::repeat(0.5))
}
