//! A planar reflection: the world drawn mirrored into a texture, which the mirror then projects onto itself.
//! `include/reflection.glsl` reads it.

use super::bloom::blur;
use super::shadow::map_from_clip;
use super::temporal::secondary_view;
use crate::geometry::bounds::Plane;
use crate::geometry::math::{Mat4, Vec2, Vec3};
use crate::geometry::view::View;
use crate::gl::{Bound, Filter, Gpu, Landmark, Mirror, Pass, PassSpec, Sampling, TargetSpec, Texture, Uniforms};

#[derive(Clone, Copy, Debug)]
pub struct PlanarMirror {
    /// Both the pass and the buffer.
    pub name: &'static str,
    pub plane: Plane,
    pub size: [u32; 2],
    /// The share of the texture that the picture fills. Below 1, a margin is left for ripples to reach into.
    pub fill: f32,
    /// One with mip levels lets a rough mirror blur.
    pub filter: Filter,
}

#[derive(Clone)]
pub struct Reflection {
    pub texture: Texture,
    /// From a point on the mirror, or behind it, to the texel that shows there.
    pub map_from_world: Mat4,
}

impl PlanarMirror {
    /// A level mirror at y = 0, with no margin.
    pub fn floor(name: &'static str, size: [u32; 2]) -> Self {
        Self { name, plane: Plane::through(Vec3::zeros(), Vec3::y()), size, fill: 1.0, filter: Filter::Linear }
    }

    /// `draw` gets the mirrored, clipped and padded view. Cull against that view, not the camera's.
    pub fn render(&self, gpu: &Gpu, camera: &View, draw: impl FnMut(&Pass)) -> Reflection {
        let target =
            gpu.target(self.name, TargetSpec::hdr(self.size).with_depth().sampled(Sampling::clamped(self.filter)));
        let padded = secondary_view(camera).padded(self.fill);
        let reflected = padded.mirrored(&self.plane);
        gpu.pass(PassSpec::new(self.name, &target).view(&reflected).clear([0.0; 4]), draw);
        let mirror = Mirror { reflected, plane: self.plane, outline: None, bounces: 1 };
        gpu.note_landmark(self.name, Landmark::Mirror(mirror));
        target.color().build_mips();
        Reflection { texture: target.color().clone(), map_from_world: map_from_clip() * padded.clip_from_world() }
    }
}

impl Reflection {
    /// For a polished floor: the buffer `mirror-blurred`. Both deviations are shares of the picture's width.
    pub fn blurred(self, gpu: &Gpu, sigma: Vec2) -> Self {
        Self { texture: blur(gpu, "mirror-blur", "mirror-blurred", &self.texture, sigma), ..self }
    }
}

impl Uniforms for Reflection {
    fn bind(&self, shader: &mut Bound) {
        shader.set("u_reflection", &self.texture).set("u_reflection_from_world", self.map_from_world);
    }
}
