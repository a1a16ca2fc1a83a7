//! Gives the images in the mirrors their own depth. A reflection moves across the picture like a thing behind the
//! glass, so motion vectors from the depth of the glass would smear it, and the lens would not blur it.
//!
//! The floor is drawn last and hides nothing, so it simply leaves its image's depth in place. The standing mirror must
//! put its own depth back to hide what is behind it, and a box then stands for the car in it.

use std::f32::consts::TAU;

use super::World;
use super::mirrors::{FLOOR, STANDING};
use crate::geometry::math::{Vec3, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::geometry::view::View;
use crate::gl::{Compare, Gpu, PassSpec, Pipeline, Stencil, StencilOp, Target, shared_constants};

shared_constants! { "car/constants.glsl" => RING_RADIUS_M: f32 }

const OVERWRITE: Pipeline = Pipeline { depth_test: Compare::Always, ..Pipeline::depth_only("car/surface.vert") };
/// The stencil value of each way to the car that passes the standing mirror, and the mirrors on it.
const PATHS: [(u8, &[usize]); 3] = [(1, &[STANDING]), (2, &[STANDING, FLOOR]), (4, &[FLOOR, STANDING])];
/// The floor's pixels have this stencil value or more.
const FLOOR_MARK: u8 = 3;
const RING_HALF_WIDTH_M: f32 = 0.1;
const RING_SIDES: usize = 96;

/// The rim of the turntable, which is the one sharp thing there that is no reflection.
pub fn ring() -> Mesh {
    shapes::grid(RING_SIDES, 1, |side, row| {
        let (sin, cos) = (TAU * side as f32 / RING_SIDES as f32).sin_cos();
        let radius_m = RING_RADIUS_M + RING_HALF_WIDTH_M * (2.0 * row as f32 - 1.0);
        Vertex::new(vec3(cos, 0.0, sin) * radius_m, Vec3::y(), vec2(0.0, 0.0))
    })
}

/// The pass `image-depth`, after the mirrors have been drawn to `target`.
pub fn draw(gpu: &Gpu, target: &Target, view: &View, world: &World) {
    let spec = PassSpec::new("image-depth", target);
    let marked = |test, reference| Stencil { test, reference, on_pass: StencilOp::Keep };
    for (mark, path) in PATHS {
        let reflected = path.iter().fold(*view, |view, &index| view.mirrored(&world.mirrors.mirrors[index].plane));
        gpu.pass(spec.view(&reflected).stencil(marked(Compare::Equal, mark)), |pass| {
            pass.bind(&OVERWRITE, &[]).draw(&world.vehicle.bounding_box);
        });
    }
    gpu.pass(spec.view(view).stencil(marked(Compare::LessEqual, FLOOR_MARK)), |pass| {
        pass.bind(&OVERWRITE.two_sided(), &[]).draw(&world.ring);
    });
}
