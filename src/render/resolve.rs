//! From several samples a pixel to one, so that very bright edges stay smooth.

use crate::gl::{Gpu, Material, PassSpec, Shape, Target, TargetSpec};

const RESOLVE: Material = Material::screen("render/resolve.frag");

/// Colour, depth and stencil of `source` in the target `name`; `source` itself if it has one sample already.
pub fn resolve(gpu: &Gpu, source: &Target, name: &str) -> Target {
    let Shape::Multisample(size, samples) = source.spec().shape else { return source.clone() };
    let resolved = gpu.target(name, TargetSpec { shape: Shape::Flat(size), ..source.spec() });
    gpu.pass(PassSpec::new("resolve", &resolved), |pass| {
        pass.bind(&RESOLVE, &[("SAMPLES", samples as i32)]).set("u_source", source.color()).fill();
    });
    if source.spec().depth.is_some() {
        gpu.copy_depth("resolve", source, &resolved);
    }
    resolved
}
