//! The theatre round the sheet, with the light of its several hundred lamps baked into the vertices.

use std::collections::HashMap;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};

use super::contact_shadow;
use super::lamps::Lamp;
use super::recipes::{Built, Detail, Recipes};
use crate::geometry::bounds::Aabb;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, mix, unit_or};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::platform::jobs;

/// The models that are drawn, and culled, as one piece each.
const SECTIONS: [&str; 7] = ["proscenium", "wing_left", "wing_right", "flies", "upstage", "stalls", "tiers"];
/// At full detail large faces are cut into triangles of about this side, so that the vertices catch a pool of light.
const BOARDS_EDGE_M: f32 = 0.4;
const WALL_EDGE_M: f32 = 0.8;
/// Light reaches this far round a surface, in place of what its neighbours would bounce.
const WRAP: f32 = 0.15;

/// The floats in each field of a [`LitVertex`].
pub const LIT_LAYOUT: [u32; 7] = [3, 3, 2, 4, 4, 3, 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LitVertex {
    vertex: Vertex,
    /// The irradiance over π, and the mean direction that it comes from. That is the shorter, the more it is spread.
    light: Vec3,
    to_light: Vec3,
}

pub struct LitMesh {
    pub vertices: Vec<LitVertex>,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: Aabb,
}

pub struct Theatre {
    pub boards: LitMesh,
    pub sections: Vec<LitMesh>,
    pub lamps: Vec<Lamp>,
}

impl Theatre {
    pub fn new(recipes: &Recipes, detail: Detail) -> Result<Self> {
        let built: Vec<Built> = SECTIONS.iter().map(|name| recipes.build(name, detail)).collect::<Result<_>>()?;
        let lamps: Vec<Lamp> = built.iter().flat_map(|section| section.lamps.iter().copied()).collect();
        Ok(Self {
            boards: lit(&recipes.build("boards", detail)?.meshes, &lamps, BOARDS_EDGE_M / detail.0),
            sections: jobs::map(&built, |section| lit(&section.meshes, &lamps, WALL_EDGE_M / detail.0)),
            lamps,
        })
    }

    /// From above: how open the boards lie beside the scenery.
    pub fn footprint(&self) -> Grid<f32> {
        let triangles = self.sections.iter().flat_map(|section| {
            section.triangles.iter().map(|corners| corners.map(|i| section.vertices[i as usize].vertex.position))
        });
        contact_shadow::footprint(triangles)
    }
}

fn lit(parts: &[Mesh], lamps: &[Lamp], edge_m: f32) -> LitMesh {
    let mut all = LitMesh { vertices: Vec::new(), triangles: Vec::new(), bounds: Aabb::EMPTY };
    for part in parts {
        let mesh = subdivided(part, edge_m);
        let bounds = mesh.bounds();
        let near: Vec<&Lamp> = lamps.iter().filter(|lamp| lamp.reaches(&bounds)).collect();
        let base = all.vertices.len() as u32;
        all.vertices.extend(mesh.vertices.iter().map(|&vertex| lit_vertex(vertex, &near)));
        all.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|index| index + base)));
        all.bounds = all.bounds.union(&bounds);
    }
    all
}

fn lit_vertex(vertex: Vertex, lamps: &[&Lamp]) -> LitVertex {
    let mut light = Vec3::zeros();
    let mut to_light = Vec3::zeros();
    for lamp in lamps {
        let (to_lamp, color) = lamp.light_at(vertex.position);
        let received = color * mix(vertex.normal.dot(&to_lamp), 1.0, WRAP).max(0.0);
        light += received;
        to_light += to_lamp * received.sum();
    }
    LitVertex { vertex, light, to_light: to_light / light.sum().max(1e-9) }
}

/// Halves each triangle's longest edge until it is no larger than half a square of side `edge_m`.
fn subdivided(mesh: &Mesh, edge_m: f32) -> Mesh {
    let mut result = Mesh { vertices: mesh.vertices.clone(), triangles: Vec::new() };
    let mut middles: HashMap<[u32; 2], u32> = HashMap::new();
    let mut waiting = mesh.triangles.clone();
    while let Some([a, b, c]) = waiting.pop() {
        let vertices = &mut result.vertices;
        let length_m =
            |[from, to, _]: [u32; 3]| (vertices[from as usize].position - vertices[to as usize].position).norm();
        let longer = |best, other| if length_m(other) > length_m(best) { other } else { best };
        let [from, to, apex] = [[b, c, a], [c, a, b]].into_iter().fold([a, b, c], longer);
        let [p, q, r] = [a, b, c].map(|index| vertices[index as usize].position);
        if (q - p).cross(&(r - p)).norm() > edge_m * edge_m {
            let middle = *middles.entry([from.min(to), from.max(to)]).or_insert_with(|| {
                vertices.push(halfway(&vertices[from as usize], &vertices[to as usize]));
                vertices.len() as u32 - 1
            });
            waiting.extend([[from, middle, apex], [middle, to, apex]]);
        } else {
            result.triangles.push([a, b, c]);
        }
    }
    result
}

fn halfway(a: &Vertex, b: &Vertex) -> Vertex {
    Vertex {
        position: a.position.lerp(&b.position, 0.5),
        normal: unit_or(a.normal + b.normal, a.normal),
        uv: a.uv.lerp(&b.uv, 0.5),
        color: a.color.lerp(&b.color, 0.5),
        data: a.data,
    }
}
