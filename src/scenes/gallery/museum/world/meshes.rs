//! The catalogue on the GPU, drawn by instancing.

use bytemuck::{Pod, Zeroable};

use crate::geometry::math::{Vec2, Vec3, Vec4};
use crate::geometry::mesh::Vertex;
use crate::gl::{Bound, Buffer, Gpu, GpuMesh, Primitive};
use crate::scenes::gallery::museum::content::graph::{Leaf, Placement};
use crate::scenes::gallery::museum::content::models::levels::{LEVEL_COUNT, Level, Levels};

/// As `shaders/gallery/museum/instance.glsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MorphVertex {
    position_ao: Vec4,
    normal_material: Vec4,
    uv: Vec2,
    coarse_position_ao: Vec4,
    coarse_normal: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub offset: Vec3,
    pub material: f32,
    pub scale: Vec3,
    pub variant: f32,
    pub turn: [f32; 2],
    pub morph: f32,
    pub opacity: f32,
    /// The centre of its room on the plan, and the room's layer in the baked maps.
    pub room: Vec3,
    pub color: Vec3,
}

impl Instance {
    pub fn new(placement: &Placement, color: Vec3) -> Self {
        let Placement { offset, scale, sin, cos } = *placement;
        Self { offset, scale, turn: [sin, cos], opacity: 1.0, color, ..Self::zeroed() }
    }

    pub fn of(leaf: Leaf, placement: &Placement, color: Vec3) -> Self {
        Self { material: leaf.material as i32 as f32, variant: leaf.variant.into(), ..Self::new(placement, color) }
    }
}

pub struct Meshes {
    models: Vec<[GpuMesh; LEVEL_COUNT]>,
    instances: Buffer,
}

impl Meshes {
    pub fn new<'a>(gpu: &Gpu, models: impl IntoIterator<Item = &'a Levels>) -> Self {
        let instances = Buffer::new::<Instance>(gpu, &[]);
        let upload = |level: &Level| {
            let vertex = |(fine, coarse): (&Vertex, &Vertex)| MorphVertex {
                position_ao: fine.position.push(fine.data.y),
                normal_material: fine.normal.push(fine.data.x),
                uv: fine.uv,
                coarse_position_ao: coarse.position.push(coarse.data.y),
                coarse_normal: coarse.normal,
            };
            let vertices: Vec<_> = level.mesh.vertices.iter().zip(&level.morphed.vertices).map(vertex).collect();
            GpuMesh::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &vertices), &[4, 4, 2, 4, 3])
                .indexed(&level.mesh.triangles)
                .instanced(&instances, &[4, 4, 4, 3, 3])
        };
        Self { models: models.into_iter().map(|levels| levels.0.each_ref().map(upload)).collect(), instances }
    }

    pub fn draw(&self, shader: &mut Bound, model: usize, level: usize, instances: &[Instance]) {
        self.instances.write(instances);
        shader.draw_instanced(&self.models[model][level], instances.len());
    }
}
