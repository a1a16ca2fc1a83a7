//! Tangents for the meshes that wear a normal map, by MikkTSpace (Mikkelsen 2008), as glTF and most bakers have them.
//! `include/normal_map.glsl` reads them.

use bytemuck::{Pod, Zeroable};

use super::math::Vec4;
use super::mesh::{Mesh, Vertex};

/// The tangent is attribute location 5 in a shader.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct TangentVertex {
    pub vertex: Vertex,
    /// Along u. Its w is 1 if v runs along the normal's cross product with it, and -1 where the texture is mirrored.
    pub tangent: Vec4,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TangentMesh {
    pub vertices: Vec<TangentVertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl TangentMesh {
    /// The triangles keep their order. A vertex is split only where its triangles disagree, as on a mirror's seam.
    pub fn new(mesh: &Mesh) -> Self {
        let mut corners = Corners { mesh, tangents: vec![[ANY_TANGENT; 3]; mesh.triangles.len()] };
        // Its error type has no values.
        let _ = bevy_mikktspace::generate_tangents(&mut corners);

        let mut vertices: Vec<TangentVertex> = Vec::with_capacity(mesh.vertices.len());
        let mut copies = vec![Vec::new(); mesh.vertices.len()];
        let mut index_of = |old: u32, tangent: Vec4| {
            let copies: &mut Vec<u32> = &mut copies[old as usize];
            copies.iter().copied().find(|&copy| vertices[copy as usize].tangent == tangent).unwrap_or_else(|| {
                copies.push(vertices.len() as u32);
                vertices.push(TangentVertex { vertex: mesh.vertices[old as usize], tangent });
                vertices.len() as u32 - 1
            })
        };
        let triangles = (mesh.triangles.iter().zip(&corners.tangents))
            .map(|(triangle, tangents)| [0, 1, 2].map(|corner| index_of(triangle[corner], tangents[corner])))
            .collect();
        Self { vertices, triangles }
    }
}

/// For a triangle whose texture coordinates have no area, and so give no direction.
const ANY_TANGENT: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);

/// A mesh as MikkTSpace asks for it, and its answers.
struct Corners<'a> {
    mesh: &'a Mesh,
    tangents: Vec<[Vec4; 3]>,
}

impl Corners<'_> {
    fn vertex(&self, triangle: usize, corner: usize) -> &Vertex {
        &self.mesh.vertices[self.mesh.triangles[triangle][corner] as usize]
    }
}

impl bevy_mikktspace::Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.vertex(triangle, corner).position.into()
    }

    fn normal(&self, triangle: usize, corner: usize) -> [f32; 3] {
        self.vertex(triangle, corner).normal.into()
    }

    fn tex_coord(&self, triangle: usize, corner: usize) -> [f32; 2] {
        self.vertex(triangle, corner).uv.into()
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, triangle: usize, corner: usize) {
        self.tangents[triangle][corner] = space.map_or(ANY_TANGENT, |space| space.tangent_encoded().into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::math::{Vec2, Vec3, vec2, vec3};

    /// Two squares side by side, which face +Z and share their middle edge.
    fn strip(uv: impl Fn(Vec3) -> Vec2) -> Mesh {
        let points = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [vec3(x, 0.0, 0.0), vec3(x, 1.0, 0.0)]);
        let vertices = points.map(|point| Vertex::new(point, Vec3::z(), uv(point))).collect();
        Mesh { vertices, triangles: vec![[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5]] }
    }

    #[test]
    fn only_the_seam_of_a_mirrored_texture_splits_vertices() {
        assert_eq!(TangentMesh::new(&strip(|point| point.xy())).vertices.len(), 6);
        let mirrored = TangentMesh::new(&strip(|point| vec2(point.x.abs(), point.y)));
        assert_eq!(mirrored.vertices.len(), 8);
        for (triangle, side) in mirrored.triangles.iter().zip([-1.0, -1.0, 1.0, 1.0]) {
            let tangents = triangle.map(|index| mirrored.vertices[index as usize].tangent);
            assert_eq!(tangents, [side * Vec4::new(1.0, 0.0, 0.0, 1.0); 3]);
        }
    }

    #[test]
    fn a_mesh_without_texture_coordinates_keeps_its_triangles() {
        assert_eq!(TangentMesh::new(&Mesh::default()), TangentMesh::default());
        let plain = strip(|_| Vec2::zeros());
        let made = TangentMesh::new(&plain);
        assert!(made.vertices.iter().all(|vertex| vertex.tangent.iter().all(|x| x.is_finite())));
        let corners = made.triangles.iter().map(|triangle| triangle.map(|i| made.vertices[i as usize].vertex.position));
        assert!(corners.eq(plain.corners()));
    }
}
