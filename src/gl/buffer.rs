//! Bytes on the GPU. A [`Buffer`] is a cheap handle: clones share one GL object.

use std::cell::Cell;
use std::rc::Rc;

use bytemuck::Pod;
use glow::HasContext;

use super::device::{Device, Owned};
use super::gpu::Gpu;

#[derive(Clone)]
pub struct Buffer(Rc<(Owned<glow::Buffer>, Cell<usize>)>);

impl Buffer {
    pub fn new<T: Pod>(gpu: &Gpu, data: &[T]) -> Self {
        Self::bound_to(&gpu.device, glow::COPY_WRITE_BUFFER, data)
    }

    /// In WebGL2 the first binding decides for good whether a buffer holds indices.
    pub(super) fn bound_to<T: Pod>(device: &Rc<Device>, binding: u32, data: &[T]) -> Self {
        let object = Owned::new(device, unsafe { device.gl.create_buffer() }, glow::Context::delete_buffer);
        unsafe { device.gl.bind_buffer(binding, object.name) };
        let buffer = Self(Rc::new((object, Cell::new(0))));
        buffer.store(bytemuck::cast_slice(data), glow::STATIC_DRAW);
        buffer
    }

    /// Replaces the contents, at any length. The old storage is orphaned, so draws in flight do not stall this.
    pub fn write<T: Pod>(&self, data: &[T]) {
        self.store(bytemuck::cast_slice(data), glow::STREAM_DRAW);
    }

    pub fn read<T: Pod>(&self) -> Vec<T> {
        let mut data = vec![T::zeroed(); self.bytes() / size_of::<T>()];
        unsafe { self.bind().get_buffer_sub_data(glow::COPY_WRITE_BUFFER, 0, bytemuck::cast_slice_mut(&mut data)) };
        data
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.1.get()
    }

    pub(super) fn name(&self) -> Option<glow::Buffer> {
        self.0.0.name
    }

    fn store(&self, bytes: &[u8], usage: u32) {
        self.0.1.set(bytes.len());
        unsafe { self.bind().buffer_data_u8_slice(glow::COPY_WRITE_BUFFER, bytes, usage) };
    }

    /// This binding point is no part of any vertex array's state.
    fn bind(&self) -> &glow::Context {
        let gl = self.0.0.gl();
        unsafe { gl.bind_buffer(glow::COPY_WRITE_BUFFER, self.name()) };
        gl
    }
}
