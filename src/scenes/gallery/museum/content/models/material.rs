//! What things are made of. A vertex carries the number of a row of this table, and the vertex shader looks it up.

use crate::geometry::math::{Vec3, Vec4, vec3, vec4};
use crate::geometry::mesh::Vertex;
use crate::gl::shared_constants;

shared_constants! {
    "gallery/constants.glsl" =>
    MATERIAL_COUNT: usize, MATERIAL_VECTORS: usize, GILT_COLOR: Vec3,
    MARBLE_LAYER: isize, DAMASK_LAYER: isize, BEADS_LAYER: isize, WOOD_LAYER: isize, PANE_MATERIAL: isize,
}

/// A layer of the pattern texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Marble = MARBLE_LAYER,
    Damask = DAMASK_LAYER,
    Coffer,
    Frieze,
    Beads = BEADS_LAYER,
    Panel,
    Modillions,
    /// Only the floor uses it.
    Wood = WOOD_LAYER,
    Carving,
    Porcelain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaterialId {
    /// Whatever the instance asks for, so that one mesh serves in gold and in marble.
    Own = -1,
    Plaster,
    Silk,
    Coffer,
    Frieze,
    Panel,
    Modillions,
    Niche,
    Gilt,
    Gold,
    Bronze,
    Silver,
    White,
    Verde,
    Rosso,
    Siena,
    Black,
    Cobalt,
    Lacquer,
    Jade,
    Velvet,
    Wood,
    Lining,
    Bulb,
    /// Gilt that is carved with scrolls, and gilt that is plain.
    Carving,
    Leaf,
    Statuary,
    Verdigris,
    Porcelain,
    Terracotta,
    Crystal,
    Sash,
    /// Velvet of the room's own colour.
    Drape,
    /// Glass, which shows the sky and casts no shadow.
    Pane = PANE_MATERIAL,
}

/// Writes the material and the ambient occlusion: the share of ambient light that reaches the vertex.
pub fn paint(material: MaterialId, ao: f32) -> impl Fn(&mut Vertex) {
    move |vertex| (vertex.data.x, vertex.data.y) = (material as i32 as f32, ao)
}

struct Material {
    color: Vec3,
    /// The colour of the pattern's veins.
    accent: Vec3,
    /// How much of the room's wall colour is added to the accent.
    wall: f32,
    metal: f32,
    roughness: f32,
    /// How much fibres catch the light at a slant.
    sheen: f32,
    pattern: Pattern,
    /// Repeats per unit of the mesh's u, or per metre for marble, which needs no texture coordinates.
    repeats: f32,
    /// Contrast of the pattern's light and shade.
    mottle: f32,
    /// Light from a lamp of its own, as a share of the room's lamps.
    lamp: f32,
    glow: f32,
}

const PLASTER: Material = Material {
    color: vec3(0.62, 0.59, 0.53),
    accent: vec3(0.5, 0.46, 0.4),
    wall: 0.0,
    metal: 0.0,
    roughness: 0.6,
    sheen: 0.0,
    pattern: Pattern::Marble,
    repeats: 0.3,
    mottle: 0.3,
    lamp: 0.05,
    glow: 0.0,
};

fn ornament(pattern: Pattern, repeats: f32, wall: f32) -> Material {
    Material { accent: Vec3::repeat(0.006), wall, pattern, repeats, mottle: 1.0, ..PLASTER }
}

fn metal(color: Vec3, roughness: f32) -> Material {
    Material { color, accent: color, metal: 1.0, roughness, ..PLASTER }
}

fn marble(color: Vec3, accent: Vec3, repeats: f32) -> Material {
    Material { color, accent, roughness: 0.13, repeats, mottle: 0.55, ..PLASTER }
}

fn glaze(color: Vec3) -> Material {
    Material { color, accent: color, roughness: 0.08, lamp: 0.6, ..PLASTER }
}

fn cloth(color: Vec3) -> Material {
    Material { color, accent: color, roughness: 0.95, sheen: 1.0, repeats: 2.0, mottle: 0.4, ..PLASTER }
}

/// In the order of `MaterialId`.
fn materials() -> [Material; MATERIAL_COUNT] {
    let gilt = Material { metal: 0.85, ..metal(GILT_COLOR, 0.3) };
    let white = marble(vec3(0.78, 0.74, 0.67), vec3(0.42, 0.4, 0.38), 0.5);
    [
        PLASTER,
        Material { sheen: 0.5, lamp: 0.0, accent: Vec3::zeros(), ..ornament(Pattern::Damask, 1.0, 1.0) },
        ornament(Pattern::Coffer, 1.0, 0.6),
        ornament(Pattern::Frieze, 2.2, 0.5),
        ornament(Pattern::Panel, 1.0, 0.0),
        ornament(Pattern::Modillions, 2.5, 0.0),
        Material { mottle: 0.2, sheen: 0.5, ..ornament(Pattern::Damask, 1.0, 0.7) },
        Material { pattern: Pattern::Beads, repeats: 14.0, mottle: 1.0, ..gilt },
        metal(vec3(1.0, 0.68, 0.27), 0.17),
        Material { repeats: 1.5, mottle: 0.8, ..metal(vec3(0.36, 0.2, 0.1), 0.3) },
        metal(vec3(0.85, 0.87, 0.9), 0.09),
        Material { roughness: 0.24, mottle: 0.4, lamp: 0.2, ..white },
        Material { lamp: 0.9, ..marble(vec3(0.016, 0.04, 0.03), vec3(0.16, 0.19, 0.16), 0.9) },
        marble(vec3(0.17, 0.035, 0.025), vec3(0.45, 0.3, 0.24), 0.7),
        Material { lamp: 0.2, ..marble(vec3(0.5, 0.37, 0.23), vec3(0.16, 0.1, 0.07), 0.6) },
        marble(vec3(0.012, 0.012, 0.014), vec3(0.07, 0.065, 0.055), 0.6),
        glaze(vec3(0.008, 0.025, 0.26)),
        glaze(vec3(0.3, 0.015, 0.01)),
        glaze(vec3(0.09, 0.24, 0.17)),
        cloth(vec3(0.25, 0.008, 0.016)),
        Material { roughness: 0.22, ..marble(vec3(0.15, 0.05, 0.02), vec3(0.04, 0.014, 0.006), 1.4) },
        Material { glow: 0.35, ..cloth(vec3(0.5, 0.27, 0.1)) },
        Material { glow: 17.0, mottle: 0.0, ..cloth(vec3(1.0, 0.57, 0.23)) },
        Material { pattern: Pattern::Carving, repeats: 4.5, mottle: 1.0, ..gilt },
        Material { repeats: 2.5, mottle: 0.9, ..gilt },
        Material { roughness: 0.36, lamp: 0.25, ..marble(vec3(0.6, 0.58, 0.55), vec3(0.44, 0.43, 0.42), 0.9) },
        Material {
            accent: vec3(0.12, 0.3, 0.24),
            metal: 0.65,
            repeats: 1.3,
            mottle: 1.0,
            ..metal(vec3(0.13, 0.15, 0.1), 0.38)
        },
        Material {
            pattern: Pattern::Porcelain,
            repeats: 3.0,
            accent: vec3(0.01, 0.035, 0.25),
            ..glaze(Vec3::repeat(0.72))
        },
        Material { roughness: 0.65, ..marble(vec3(0.48, 0.19, 0.09), vec3(0.5, 0.27, 0.16), 1.2) },
        Material { glow: 0.12, ..metal(vec3(1.0, 0.95, 0.88), 0.12) },
        Material { color: vec3(0.3, 0.27, 0.22), ..PLASTER },
        Material { mottle: 0.15, accent: Vec3::repeat(0.004), sheen: 1.0, ..ornament(Pattern::Damask, 2.0, 0.9) },
        Material { repeats: 0.08, ..PLASTER },
    ]
}

/// The materials as `shaders/gallery/museum/surface.vert` reads them.
pub fn table() -> Vec<Vec4> {
    let row = |material: Material| -> [Vec4; MATERIAL_VECTORS] {
        [
            material.color.push(material.metal),
            material.accent.push(material.wall),
            vec4(material.roughness, material.sheen, material.lamp, material.glow),
            vec4(material.pattern as u32 as f32, material.repeats, material.mottle, 0.0),
        ]
    };
    materials().into_iter().flat_map(row).collect()
}
