//! The buffers of everything small and glowing.

use crate::geometry::math::Vec4;
use crate::gl::Gpu;
use crate::render::quads::Quads;
use crate::render::sprites::Sprites;

pub struct Particles {
    /// Squares that face the eye, each given by a centre and a radius; see `billboard.vert`.
    pub halos: Quads,
    pub bubbles: Quads,
    /// Spray, and the flashlight's lens.
    pub in_air: Sprites,
    pub motes: Sprites,
}

impl Particles {
    pub fn new(gpu: &Gpu, lamps: &[Vec4]) -> Self {
        let (mut halos, bubbles) = (Quads::new(gpu, &[4]), Quads::new(gpu, &[4]));
        halos.write(lamps);
        Self { halos, bubbles, in_air: Sprites::new(gpu), motes: Sprites::new(gpu) }
    }
}
