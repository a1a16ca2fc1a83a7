//! A small copy of a texture in display values, to be hung in the world as a picture.

use crate::geometry::math::Vec2;
use crate::geometry::view::View;
use crate::gl::{Filter, Format, Gpu, PassSpec, Pipeline, RawDepth, Sampling, Shape, TargetSpec, Texture};

const THUMBNAIL: Pipeline = Pipeline::screen("render/thumbnail.frag");
const LONGEST_SIDE: u32 = 512;

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Display,
    /// Linear light, with its exposure.
    Light(f32),
    /// A shadow map, with the view that it was drawn from.
    Depth(&'a View),
}

/// Its alpha is premultiplied: where a shadow map is empty, the copy is nearly clear.
pub fn render(gpu: &Gpu, name: &str, texture: &Texture, content: Content) -> Texture {
    let [width, height] = texture.size();
    let size = [width, height].map(|side| (side * LONGEST_SIDE / width.max(height).max(LONGEST_SIDE)).max(1));
    let spec = TargetSpec::new(Shape::Flat(size), Format::Rgba8).sampled(Sampling::clamped(Filter::Trilinear));
    let target = gpu.target(name, spec);
    gpu.pass(PassSpec::new("outside", &target), |pass| {
        let switches =
            [("LIGHT", matches!(content, Content::Light(_))), ("DEPTH", matches!(content, Content::Depth(_)))];
        let mut shader = pass.bind(&THUMBNAIL, &switches.map(|(name, on)| (name, on.into())));
        match content {
            Content::Display => shader.set("u_source", texture),
            Content::Light(exposure) => shader.set("u_source", texture).set("u_exposure", exposure),
            Content::Depth(view) => {
                let [near_m, far_m] = view.depth_range_m();
                let weights = if view.is_parallel() { [1.0, 1.0] } else { [near_m, far_m] };
                shader.set("u_source", RawDepth(texture)).set("u_planes", Vec2::from(weights))
            }
        };
        shader.fill();
    });
    target.color().build_mips();
    target.color().clone()
}
