//! Ambient occlusion and soft shadows, against rays.

mod occlusion;
mod penumbra;

use crate::framework::check::Check;
use crate::geometry::math::Mat4;
use crate::geometry::mesh::Mesh;
use crate::gl::{GpuMesh, Pass, Pipeline};

pub const CHECKS: &[Check] =
    &[occlusion::CORNER, occlusion::OPEN, occlusion::GLOW, penumbra::SPOT, penumbra::DIRECTIONAL, penumbra::OBLONG];

const DEPTH: Pipeline = Pipeline::depth_only("common/depth.vert").two_sided();

fn draw_depth(pass: &Pass, mesh: &GpuMesh) {
    pass.bind(&DEPTH, &[]).set("u_world_from_model", Mat4::identity()).draw(mesh);
}

fn joined(parts: &[Mesh]) -> Mesh {
    let mut whole = Mesh::default();
    parts.iter().for_each(|part| whole.append(part));
    whole
}
