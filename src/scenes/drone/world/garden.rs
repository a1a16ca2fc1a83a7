//! The view from the window: two paintings, made once, which the pane looks up at their own distances.

use super::hour::Hour;
use crate::geometry::math::{Mat4, Vec3, vec3};
use crate::geometry::shapes::quad;
use crate::gl::{Blend, Filter, Gpu, GpuMesh, Pass, PassSpec, Pipeline, Primitive, Sampling, Target, TargetSpec};
use crate::gl::{Wrap, shared_constants};
use crate::scenes::drone::content::layout;
use crate::scenes::drone::params::DroneParams;

shared_constants! { "drone/garden.glsl" => TREE_DABS: usize }

const LANDSCAPE: Pipeline = Pipeline::screen("drone/garden.frag");
const TREES: Pipeline = Pipeline { vertex: "drone/trees.vert", ..Pipeline::screen("drone/trees.frag") };
const WINDOW: Pipeline = Pipeline::opaque("drone/model.vert", "drone/window.frag");
const LANDSCAPE_TEXELS: [u32; 2] = [1536, 512];
const TREE_TEXELS: [u32; 2] = [1280, 1024];

pub struct Garden {
    landscape: Target,
    trees: Target,
    pane: GpuMesh,
}

impl Garden {
    pub fn new(gpu: &Gpu) -> Self {
        let mirrored = Sampling { filter: Filter::Linear, wrap: [Wrap::Mirror; 2] };
        let landscape = Target::new(gpu, "garden", TargetSpec::hdr(LANDSCAPE_TEXELS).sampled(Sampling::LINEAR));
        let trees = Target::new(gpu, "trees", TargetSpec::hdr(TREE_TEXELS).sampled(mirrored));
        gpu.pass(PassSpec::new("garden", &landscape), |pass| pass.bind(&LANDSCAPE, &[]).fill());
        gpu.pass(PassSpec::new("garden", &trees).clear([0.0; 4]), |pass| {
            pass.bind(&TREES.with_blend(Blend::Over), &[]).generate(Primitive::Triangles, 6 * TREE_DABS, 1);
        });
        let pane = quad(vec3(0.0, 1.6, layout::WINDOW_WALL_Z - 0.18), Vec3::x() * 0.85, Vec3::y() * 0.97);
        Self { landscape, trees, pane: GpuMesh::new(gpu, &pane) }
    }

    /// `gain` scales its light.
    pub fn draw(&self, pass: &Pass, hour: &Hour, params: &DroneParams, gain: f32) {
        pass.bind(&WINDOW, &[])
            .set("u_world_from_model", Mat4::identity())
            .set("u_garden", self.landscape.color())
            .set("u_trees", self.trees.color())
            .set("u_to_sun", layout::to_sun())
            .set("u_daylight", params.daylight)
            .set("u_dusk", hour.dusk)
            .set("u_gain", gain)
            .draw(&self.pane);
    }
}
