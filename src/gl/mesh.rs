//! Vertex arrays: buffers, and how a shader's attributes lie in them.

use glow::HasContext;

use super::buffer::Buffer;
use super::device::Owned;
use super::gpu::Gpu;
use crate::geometry::mesh::Mesh;
use crate::geometry::tangents::TangentMesh;

/// The floats in each field of [`crate::geometry::mesh::Vertex`].
const VERTEX_LAYOUT: [u32; 5] = [3, 3, 2, 4, 4];
const FIRST_EXTRA_LOCATION: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Primitive {
    Points = glow::POINTS,
    Lines = glow::LINES,
    Triangles = glow::TRIANGLES,
    TriangleStrip = glow::TRIANGLE_STRIP,
}

pub struct GpuMesh {
    pub(super) array: Owned<glow::VertexArray>,
    pub(super) primitive: Primitive,
    pub vertices: Buffer,
    /// `u32` indices.
    pub indices: Option<Buffer>,
    /// Of the attributes from location 5 on.
    extra: Option<Buffer>,
    vertex_bytes: usize,
}

impl GpuMesh {
    pub fn new(gpu: &Gpu, mesh: &Mesh) -> Self {
        Self::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &mesh.vertices), &VERTEX_LAYOUT)
            .indexed(&mesh.triangles)
    }

    /// The tangents take location 5, so such a mesh cannot be [`Self::instanced`].
    pub fn with_tangents(gpu: &Gpu, mesh: &TangentMesh) -> Self {
        let layout = [&VERTEX_LAYOUT[..], &[4]].concat();
        Self::over(gpu, Primitive::Triangles, &Buffer::new(gpu, &mesh.vertices), &layout).indexed(&mesh.triangles)
    }

    /// Vertices of another kind. `layout` counts the floats of each attribute, from location 0 on.
    pub fn over(gpu: &Gpu, primitive: Primitive, vertices: &Buffer, layout: &[u32]) -> Self {
        let array =
            Owned::new(&gpu.device, unsafe { gpu.gl().create_vertex_array() }, glow::Context::delete_vertex_array);
        let vertex_bytes = point_attributes(&array, vertices, layout, 0, 0);
        Self { array, primitive, vertices: vertices.clone(), indices: None, extra: None, vertex_bytes }
    }

    pub fn indexed<T: bytemuck::Pod>(mut self, indices: &[T]) -> Self {
        unsafe { self.array.gl().bind_vertex_array(self.array.name) };
        self.indices = Some(Buffer::bound_to(&self.array.device, glow::ELEMENT_ARRAY_BUFFER, indices));
        self
    }

    /// Adds attributes that step once per instance, from location 5 on. A `mat4` is four attributes of four.
    pub fn instanced(mut self, instances: &Buffer, layout: &[u32]) -> Self {
        point_attributes(&self.array, instances, layout, FIRST_EXTRA_LOCATION, 1);
        self.extra = Some(instances.clone());
        self
    }

    /// Adds attributes of each vertex from a second buffer, from location 5 on.
    pub fn extended(mut self, more: &Buffer, layout: &[u32]) -> Self {
        point_attributes(&self.array, more, layout, FIRST_EXTRA_LOCATION, 0);
        self.extra = Some(more.clone());
        self
    }

    /// Replaces the triangles of a mesh that [`Self::new`] made, for one that is drawn anew in every frame.
    pub fn write(&self, mesh: &Mesh) {
        self.vertices.write(&mesh.vertices);
        self.indices.iter().for_each(|indices| indices.write(&mesh.triangles));
    }

    /// How many indices, or without indices how many vertices, there are to draw.
    pub fn elements(&self) -> usize {
        self.indices.as_ref().map_or_else(|| self.vertices.bytes() / self.vertex_bytes, |indices| indices.bytes() / 4)
    }
}

/// Returns the stride in bytes.
fn point_attributes(
    array: &Owned<glow::VertexArray>,
    buffer: &Buffer,
    layout: &[u32],
    first: u32,
    divisor: u32,
) -> usize {
    let gl = array.gl();
    let stride = 4 * layout.iter().sum::<u32>();
    let mut offset = 0;
    unsafe {
        gl.bind_vertex_array(array.name);
        gl.bind_buffer(glow::ARRAY_BUFFER, buffer.name());
        for (location, &floats) in (first..).zip(layout) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, floats as i32, glow::FLOAT, false, stride as i32, offset);
            gl.vertex_attrib_divisor(location, divisor);
            offset += 4 * floats as i32;
        }
    }
    stride.max(1) as usize
}
