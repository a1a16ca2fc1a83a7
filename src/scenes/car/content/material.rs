//! What a surface is made of: which shader draws it, and what that shader reads from its vertices.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::geometry::math::{Vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};

/// Which shader draws a piece. They are drawn in this order: what hides the most comes first.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum SurfaceKind {
    /// Body with nothing on it but paint.
    Sheet,
    /// Body near a shut line, vent, window or arch.
    Panels,
    /// Body that has all that, and the lamps and intakes of one end too.
    Nose,
    Tail,
    /// Paint on a part, which has normals of its own.
    Painted,
    Tyre,
    Carbon,
    Leather,
    #[default]
    Plain,
    Disc,
    Grille,
    Lamp,
    Lining,
    /// These two are the hall's.
    Timber,
    Concrete,
    /// From here on they can be seen through.
    Glass,
    FrontLens,
    RearLens,
}

pub type Pieces = BTreeMap<SurfaceKind, Mesh>;

/// One mesh for each kind.
pub fn merged(parts: &[(SurfaceKind, Mesh)]) -> Pieces {
    let mut pieces = Pieces::new();
    parts.iter().for_each(|(kind, mesh)| pieces.entry(*kind).or_default().append(mesh));
    pieces
}

/// The groups of lamps that are switched together, in the order of `shaders/car/circuits.glsl`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circuit {
    #[default]
    House,
    /// The dusk outside, and what stays lit when the house lights are down.
    Outdoors,
    /// The headlamps' light guides, and the instruments.
    Running,
    Beam,
    TailLamps,
    Brake,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    pub shader: SurfaceKind,
    /// The diffuse albedo, a metal's reflectance or a lamp's radiance. The rest is as in `include/surface.glsl`.
    pub color: [f32; 3],
    pub roughness: f32,
    pub metal: f32,
    pub sheen: f32,
    /// The share of clear coat on top.
    pub coat: f32,
    /// Of a lamp.
    pub circuit: Circuit,
}

impl Material {
    /// Leaves `data.x`, the ambient occlusion, open to the sky.
    pub fn apply(&self, vertex: &mut Vertex) {
        let second = if self.shader == SurfaceKind::Lamp { f32::from(self.circuit as u8) } else { self.roughness };
        vertex.color = Vec3::from(self.color).push(self.coat);
        vertex.data = vec4(1.0, second, self.metal, self.sheen);
    }
}
