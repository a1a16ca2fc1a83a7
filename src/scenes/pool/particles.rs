//! The buffers of everything small and glowing.

use crate::geometry::math::Vec4;
use crate::gl::{Bound, Buffer, Gpu, GpuMesh};
use crate::render::sprites::{Sprites, instanced_quads};

/// Squares that face the eye, each given by a centre and a radius; see `billboard.vert`.
pub struct Billboards {
    quad: GpuMesh,
    count: usize,
    instances: Buffer,
}

impl Billboards {
    fn new(gpu: &Gpu, squares: &[Vec4]) -> Self {
        let instances = Buffer::new(gpu, squares);
        Self { quad: instanced_quads(gpu, &instances, &[4]), count: squares.len(), instances }
    }

    pub fn write(&mut self, squares: &[Vec4]) {
        self.instances.write(squares);
        self.count = squares.len();
    }

    pub fn draw(&self, shader: &mut Bound) {
        shader.draw_instanced(&self.quad, self.count);
    }
}

pub struct Particles {
    pub halos: Billboards,
    pub bubbles: Billboards,
    /// Spray, and the flashlight's lens.
    pub in_air: Sprites,
    pub motes: Sprites,
}

impl Particles {
    pub fn new(gpu: &Gpu, halos: &[Vec4]) -> Self {
        let (halos, bubbles) = (Billboards::new(gpu, halos), Billboards::new(gpu, &[]));
        Self { halos, bubbles, in_air: Sprites::new(gpu), motes: Sprites::new(gpu) }
    }
}
