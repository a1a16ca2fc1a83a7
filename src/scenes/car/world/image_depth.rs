//! Gives the car's image in the standing mirror its own depth. A reflection moves across the picture like a thing
//! behind the glass, so motion vectors from the depth of the glass would smear it.
//!
//! The mirror must put its own depth back to hide what is behind it. A box then stands for the car in it.

use super::World;
use super::mirrors::STANDING;
use crate::geometry::view::View;
use crate::gl::{Compare, Gpu, PassSpec, Pipeline, Stencil, StencilOp, Target};

const OVERWRITE: Pipeline = Pipeline { depth_test: Compare::Always, ..Pipeline::depth_only("car/surface.vert") };
/// The pixels that show the hall in the standing mirror.
const IN_MIRROR: Stencil = Stencil { test: Compare::Equal, reference: 1, on_pass: StencilOp::Keep };

/// The pass `image-depth`, after the mirrors have been drawn to `target`.
pub fn draw(gpu: &Gpu, target: &Target, view: &View, world: &World) {
    let reflected = view.mirrored(&world.mirrors.mirrors[STANDING].plane);
    gpu.pass(PassSpec::new("image-depth", target).view(&reflected).stencil(IN_MIRROR), |pass| {
        pass.bind(&OVERWRITE, &[]).draw(&world.vehicle.bounding_box);
    });
}
