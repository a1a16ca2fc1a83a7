//! The heaps of cloud between the mountains: marched into a small buffer, and laid over the picture by its depth test.

use super::sky::Sky;
use crate::geometry::view::View;
use crate::gl::{Blend, Format, Gpu, Pass, PassSpec, Pipeline, TargetSpec, Texture};
use crate::scenes::terrain::params::TerrainParams;

const MARCH: Pipeline = Pipeline::screen("terrain/cloud_march.frag").with_outputs(2);
const LAY_OVER: Pipeline = Pipeline::blended("terrain/cloud_layer.vert", "terrain/cloud_layer.frag", Blend::Over);
const DEPTH: Pipeline = Pipeline { depth_write: true, color_write: false, ..LAY_OVER };
const DISTANCES: &[(&str, Format)] = &[("cloud-distances", Format::Rgba16F)];
const MIRRORED_DISTANCES: &[(&str, Format)] = &[("mirrored-cloud-distances", Format::Rgba16F)];
/// Ripples blur the mirror, so its clouds have this share of the texels along a side, and of the steps.
const MIRRORED_SHARE: f32 = 0.6;

/// What a view's rays have found.
pub struct Clouds {
    /// Premultiplied radiance, and opacity.
    pub light: Texture,
    /// Two depths in km, each times the opacity: what the land must be behind, and the cloud's mean.
    distances: Texture,
    shading: u32,
}

impl Clouds {
    /// For a picture of `size`. The rays end at its `depth`, which the mirror does without.
    pub fn march(
        gpu: &Gpu,
        sky: &Sky,
        params: &TerrainParams,
        view: &View,
        size: [u32; 2],
        depth: Option<&Texture>,
    ) -> Self {
        let (name, distances, share) = match depth {
            Some(_) => ("clouds", DISTANCES, 1.0),
            None => ("mirrored-clouds", MIRRORED_DISTANCES, MIRRORED_SHARE),
        };
        let size = size.map(|pixels| (pixels as f32 * params.sky.cloud_scale * share).ceil() as u32);
        let target = gpu.target(name, TargetSpec::hdr(size).with_attachments(distances));
        // The march has no use for the mirror's clip plane.
        gpu.pass(PassSpec::new("clouds", &target), |pass| {
            let defines = [("BOUNDED", depth.is_some().into()), ("SHADING", params.shading as i32)];
            let mut shader = pass.bind(&MARCH, &defines);
            shader.set_all(view).set_all(sky).set("u_steps", (params.sky.cloud_steps as f32 * share).ceil() as i32);
            if let Some(depth) = depth {
                shader.set("u_depth", depth);
            }
            shader.fill();
        });
        Self { light: target.color().clone(), distances: target.attachment(1).clone(), shading: params.shading }
    }

    pub fn lay_over(&self, pass: &Pass) {
        self.fill(pass, &LAY_OVER);
    }

    /// Where cloud is dense, it then hides the sun's flare and has motion vectors of its own.
    pub fn write_depth(&self, pass: &Pass) {
        self.fill(pass, &DEPTH);
    }

    fn fill(&self, pass: &Pass, pipeline: &Pipeline) {
        pass.bind(pipeline, &[("DEPTH_ONLY", pipeline.depth_write.into()), ("SHADING", self.shading as i32)])
            .set("u_clouds", &self.light)
            .set("u_distances", &self.distances)
            .fill();
    }
}
