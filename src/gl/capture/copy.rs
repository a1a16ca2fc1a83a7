//! Copies out of any target: a cube face, a layer, a mip level, several samples or depth alone.

use crate::geometry::math::{Vec2, vec2};
use crate::gl::{Format, Gpu, PassSpec, Pipeline, RawDepth, Sampling, Shape, Target, TargetSpec, Texture};

const COPY: Pipeline = Pipeline::screen("capture/copy_texels.frag");

/// A target as one draw left it, flat and with one sample a pixel. The next capture draws over it.
pub struct Snapshot {
    pub color: Option<Texture>,
    /// With the stencil, if there is one.
    pub depth: Option<Texture>,
    /// Red is what the draw covers, green where it passes the tests, and blue the edges of its triangles.
    pub marks: Option<Texture>,
}

impl Snapshot {
    pub(super) fn take(aside: &Gpu, source: &PassSpec, marks: Option<Texture>) -> Self {
        let TargetSpec { color, depth, .. } = source.target.spec();
        let has_stencil = depth == Some(Format::Depth24Stencil8);
        let spec = flat(source.level_size(), color.unwrap_or(Format::R32F));
        let copy = aside.target("snapshot", if has_stencil { spec.with_depth() } else { spec });
        copy_texels(aside, source.target.color(), source, PassSpec::new("copy", &copy), Vec2::zeros());
        if has_stencil {
            aside.copy_depth("copy", source.target, &copy);
        }
        let depth = if has_stencil { Some(copy.depth()) } else { color.is_none().then(|| copy.color()) };
        Self { color: color.map(|_| copy.color().clone()), depth: depth.cloned(), marks }
    }
}

pub(super) fn flat(size: [u32; 2], format: Format) -> TargetSpec {
    TargetSpec::new(Shape::Flat(size), format).sampled(Sampling::NEAREST)
}

/// Copies one texel of `texture`, which is attached to the target of `source`.
pub(super) fn copy_texel(aside: &Gpu, texture: &Texture, source: &PassSpec, from: [u32; 2], to: (&Target, [u32; 2])) {
    let (target, [x, y]) = to;
    let shift = vec2(from[0] as f32 - x as f32, from[1] as f32 - y as f32);
    copy_texels(aside, texture, source, PassSpec::new("copy", target).viewport([x as i32, y as i32, 1, 1]), shift);
}

pub(super) fn copy_texels(aside: &Gpu, texture: &Texture, source: &PassSpec, to: PassSpec, shift: Vec2) {
    let (shape, samples) = match texture.shape() {
        Shape::Flat(_) => (0, 1),
        Shape::Array(_) => (1, 1),
        Shape::Volume(_) => (2, 1),
        Shape::Cube(_) => (3, 1),
        Shape::Multisample(_, samples) => (4, samples as i32),
    };
    aside.pass(to, |pass| {
        let mut shader = pass.bind(&COPY, &[("SHAPE", shape), ("SAMPLES", samples)]);
        match texture.format() {
            Format::Depth32F => shader.set("u_source", RawDepth(texture)),
            _ => shader.set("u_source", texture),
        };
        shader
            .set("u_shift", shift)
            .set("u_layer", source.layer as i32)
            .set("u_level", source.level as i32)
            .set("u_side", source.level_size()[0] as f32)
            .fill();
    });
}
