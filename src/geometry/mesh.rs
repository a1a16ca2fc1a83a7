//! Indexed triangles on the CPU. Front faces wind counter-clockwise.

use std::collections::{HashMap, HashSet};

use bytemuck::{Pod, Zeroable};

use super::bounds::Aabb;
use super::math::{Mat4, Vec2, Vec3, Vec4, normal_matrix, transform_point, translation, unit_or};

/// The fields are attribute locations 0 to 4 in a shader.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear; white unless painted.
    pub color: Vec4,
    /// Whatever else a scene's shader needs: a material number, occlusion, light-map coordinates.
    pub data: Vec4,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self { position, normal, uv, color: Vec4::repeat(1.0), data: Vec4::zeros() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn append(&mut self, other: &Self) {
        let base = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| index + base)));
    }

    /// The edges that only one triangle has. Vertices in one place count as one.
    pub fn outline(&self) -> Vec<[Vec3; 2]> {
        let position = |index: u32| self.vertices[index as usize].position;
        let edges = || self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]].map(|e| e.map(position)));
        let key = |edge: [Vec3; 2]| edge.map(|point| point.map(|metres| (metres * 1e4).round() as i64));
        let all: HashSet<_> = edges().map(key).collect();
        edges().filter(|&[from, to]| !all.contains(&key([to, from]))).collect()
    }

    /// Changes every vertex, for example to paint it.
    pub fn with(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    /// Front faces stay front faces, also under a matrix that mirrors.
    pub fn transformed(mut self, m: &Mat4) -> Self {
        let for_normals = normal_matrix(m);
        if for_normals.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self.with(|vertex| {
            vertex.position = transform_point(m, vertex.position);
            vertex.normal = unit_or(for_normals * vertex.normal, Vec3::y());
        })
    }

    pub fn moved(self, offset: Vec3) -> Self {
        self.transformed(&translation(offset))
    }

    /// Turns the surface inside out.
    pub fn flipped(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.with(|vertex| vertex.normal = -vertex.normal)
    }

    /// Flips the surface if most of it faces away from `outwards(position)`.
    pub fn facing(self, outwards: impl Fn(Vec3) -> Vec3) -> Self {
        let agreement: f32 = self.vertices.iter().map(|vertex| vertex.normal.dot(&outwards(vertex.position))).sum();
        if agreement < 0.0 { self.flipped() } else { self }
    }

    /// Adds the back of every triangle.
    pub fn two_sided(self) -> Self {
        [self.clone().flipped(), self].into_iter().collect()
    }

    /// Turns every triangle to face the way its vertex normals do.
    pub fn wound_to_normals(mut self) -> Self {
        for triangle in &mut self.triangles {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize]);
            let facing = (b.position - a.position).cross(&(c.position - a.position));
            if facing.dot(&(a.normal + b.normal + c.normal)) < 0.0 {
                triangle.swap(1, 2);
            }
        }
        self
    }

    /// The triangles that `keep(index, corners)` chooses, and only the vertices that they use.
    pub fn subset(&self, keep: impl Fn(usize, [Vec3; 3]) -> bool) -> Self {
        let mut kept = Self::default();
        let mut new_index = vec![None; self.vertices.len()];
        for (index, corners) in self.corners().enumerate() {
            if keep(index, corners) {
                let triangle = self.triangles[index].map(|old| {
                    *new_index[old as usize].get_or_insert_with(|| {
                        kept.vertices.push(self.vertices[old as usize]);
                        kept.vertices.len() as u32 - 1
                    })
                });
                kept.triangles.push(triangle);
            }
        }
        kept
    }

    /// Area-weighted normals. Vertices within a hundredth of a millimetre share one, which closes seams and poles.
    pub fn smoothed(mut self) -> Self {
        let cell = |p: Vec3| -> [i64; 3] { (p * 1e5).map(|x| x.round() as i64).into() };
        let mut sums: HashMap<[i64; 3], Vec3> = HashMap::with_capacity(self.vertices.len());
        for [a, b, c] in self.corners() {
            for corner in [a, b, c] {
                *sums.entry(cell(corner)).or_default() += (b - a).cross(&(c - a));
            }
        }
        for vertex in &mut self.vertices {
            vertex.normal = unit_or(sums.get(&cell(vertex.position)).copied().unwrap_or_default(), Vec3::y());
        }
        self
    }

    /// Gives every triangle its own vertices and its plane's normal.
    pub fn faceted(&self) -> Self {
        let mut flat = Self::default();
        for (triangle, [a, b, c]) in self.triangles.iter().zip(self.corners()) {
            let normal = unit_or((b - a).cross(&(c - a)), Vec3::y());
            let base = flat.vertices.len() as u32;
            flat.vertices.extend(triangle.map(|index| Vertex { normal, ..self.vertices[index as usize] }));
            flat.triangles.push([base, base + 1, base + 2]);
        }
        flat
    }

    /// The three positions of every triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize].position))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.vertices.iter().map(|vertex| vertex.position))
    }
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<I: IntoIterator<Item = Mesh>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.into_iter().for_each(|part| all.append(&part));
        all
    }
}
