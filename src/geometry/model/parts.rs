//! How a soup of triangles becomes one indexed mesh for each material.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::material::{Material, clamp_factor};
use super::roles::Role;
use super::soup::{Corner, Triangle, TriangleSoup};
use super::text::excerpt;
use super::{Part, limits, normals};
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{DVec3, Vec2, area_vector};
use crate::geometry::mesh::{Mesh, Vertex};

impl TriangleSoup {
    pub fn into_parts(mut self) -> Result<Vec<Part>> {
        let mut triangles = std::mem::take(&mut self.triangles);
        triangles.retain(|triangle| area_vector(self.points(triangle)) != DVec3::zeros());
        ensure!(!triangles.is_empty(), "it has no triangles with any area");
        let size = Aabb::of(triangles.iter().flat_map(|triangle| self.points(triangle))).size();
        ensure!(size.max() >= limits::SMALLEST_SIZE, "it is smaller than the limit of {:e}", limits::SMALLEST_SIZE);

        triangles.sort_by_key(|triangle| triangle.material_slot);
        self.triangles = triangles;
        normals::complete(&mut self);

        let mut firsts = vec![None; self.positions.len()];
        let mut names = UniqueNames::default();
        let parts = self.triangles.chunk_by(|a, b| a.material_slot == b.material_slot).map(|triangles| {
            let material = &self.material_slots[triangles[0].material_slot as usize];
            let mesh = self.mesh(triangles, &mut firsts);
            let material = Material { name: names.unique(&material.name), ..material.clone() }.fitted_to(&mesh);
            Part { mesh, material, role: Role::Other }
        });
        Ok(parts.collect())
    }

    /// Equal corners share a vertex. Most positions have just one, so `firsts` keeps the first corner at each position
    /// and its vertex, which spares the hash map. It is all `None` between calls.
    fn mesh(&self, triangles: &[Triangle], firsts: &mut [Option<(Corner, u32)>]) -> Mesh {
        let mut vertices = Vec::new();
        let mut others: HashMap<Corner, u32> = HashMap::new();
        let mut index_of = |corner: Corner| {
            let mut add = || {
                vertices.push(self.vertex(corner));
                vertices.len() as u32 - 1
            };
            let (first, index) = *firsts[corner.position as usize].get_or_insert_with(|| (corner, add()));
            if first == corner { index } else { *others.entry(corner).or_insert_with(add) }
        };
        let indices = triangles.iter().map(|triangle| triangle.corners.map(&mut index_of)).collect();
        for corner in triangles.iter().flat_map(|triangle| triangle.corners) {
            firsts[corner.position as usize] = None;
        }
        Mesh { vertices, triangles: indices }
    }

    fn vertex(&self, corner: Corner) -> Vertex {
        let [uv, second_uv] = [&self.uvs, &self.second_uvs].map(|list| {
            list.get(corner.uv as usize).map_or(Vec2::zeros(), |uv| uv.map(|x| if x.is_finite() { x } else { 0.0 }))
        });
        let plain = Vertex::new(self.positions[corner.position as usize], self.normals[corner.normal as usize], uv);
        let plain = Vertex { data: second_uv.push(0.0).push(0.0), ..plain };
        self.colors
            .get(corner.position as usize)
            .map_or(plain, |color| Vertex { color: color.map(clamp_factor), ..plain })
    }
}

/// Makes material names that differ in more than letter case.
#[derive(Default)]
struct UniqueNames {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl UniqueNames {
    fn unique(&mut self, written: &str) -> String {
        let stem = excerpt(written).replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = if stem.is_empty() { "default" } else { &stem };
        let repeats = self.repeats.entry(stem.to_lowercase()).or_insert(1);
        let mut name = stem.to_owned();
        while !self.taken.insert(name.to_lowercase()) {
            *repeats += 1;
            name = format!("{stem} {repeats}");
        }
        name
    }
}
