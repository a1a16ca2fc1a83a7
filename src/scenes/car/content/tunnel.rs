//! The tunnel: the cross-section of `assets/car/tunnel.toml`, drawn out along x. All that changes along it is pattern.

use anyhow::Result;
use serde::Deserialize;

use crate::geometry::math::{Vec2, Vec3, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::gl::shared_constants;
use crate::platform::resources;

shared_constants! { "car/constants.glsl" => pub TUNNEL_M: Vec3 }

/// The lengths that a strip is cut into. A sliver as long as the tunnel would be interpolated coarsely near the eye.
const CUTS: [f32; 8] = [-1.0, -0.99, -0.2, -0.04, 0.04, 0.2, 0.99, 1.0];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TunnelFile {
    strips: Vec<Strip>,
}

/// `assets/car/tunnel.toml` explains the fields, and `shaders/car/tunnel.frag` reads them from the vertices.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Strip {
    section: Vec<[f32; 2]>,
    albedo: [f32; 3],
    joints: f32,
    light: [f32; 3],
    dashes: [f32; 2],
    tinted: bool,
}

impl Strip {
    fn mesh(&self, side: f32) -> Mesh {
        let facet = |ends: &[[f32; 2]]| {
            let along = Vec2::from(ends[1]) - Vec2::from(ends[0]);
            let normal = vec3(0.0, along.x, -along.y * side).normalize();
            // The last lengths close to a point, deep in the mist.
            let size = |cut: usize| f32::from(CUTS[cut].abs() < 1.0);
            shapes::grid(CUTS.len() - 1, 1, |cut, end| Vertex {
                color: Vec3::from(self.albedo).push(self.tinted.into()),
                data: Vec3::from(self.light).push(self.joints),
                ..Vertex::new(
                    vec3(CUTS[cut] * TUNNEL_M.x, ends[end][1] * size(cut), ends[end][0] * side * size(cut)),
                    normal,
                    vec2(self.dashes[0], self.dashes[1]),
                )
            })
        };
        let strip: Mesh = self.section.windows(2).map(facet).collect();
        if side < 0.0 { strip } else { strip.flipped().with(|vertex| vertex.normal = -vertex.normal) }
    }
}

pub fn shell() -> Result<Mesh> {
    let file: TunnelFile = resources::toml("assets/car/tunnel.toml")?;
    Ok(file.strips.iter().flat_map(|strip| [strip.mesh(1.0), strip.mesh(-1.0)]).collect())
}

pub fn road() -> Mesh {
    shapes::grid(CUTS.len() - 1, 1, |cut, side| {
        let position = vec3(CUTS[cut] * TUNNEL_M.x, 0.0, (1.0 - 2.0 * side as f32) * TUNNEL_M.z);
        Vertex::new(position, Vec3::y(), Vec2::zeros())
    })
}
