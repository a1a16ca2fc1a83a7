//! The buffers of everything small and glowing.

use super::dive::Dive;
use crate::framework::Frame;
use crate::geometry::math::Vec4;
use crate::gl::{Blend, Gpu, Pass, Pipeline};
use crate::render::quads::Quads;
use crate::render::sprites::Sprites;
use crate::scenes::pool::sim::{State, life};

const BUBBLE: Pipeline = Pipeline::blended("pool/billboard.vert", "pool/bubble.frag", Blend::Add);

pub struct Particles {
    /// Squares that face the eye, each given by a centre and a radius; see `billboard.vert`.
    pub halos: Quads,
    bubbles: Quads,
    /// Spray.
    pub in_air: Sprites,
    motes: Sprites,
}

impl Particles {
    pub fn new(gpu: &Gpu, lamps: &[Vec4]) -> Self {
        let mut halos = Quads::new(gpu, &[4]);
        let bubbles = Quads::new(gpu, &[4]);
        halos.write(lamps);
        Self { halos, bubbles, in_air: Sprites::new(gpu), motes: Sprites::new(gpu) }
    }

    pub fn draw_in_water(&self, pass: &Pass) {
        self.motes.draw(pass);
        self.bubbles.draw(&mut pass.bind(&BUBBLE, &[]));
    }

    pub fn upload(&mut self, frame: &Frame, state: &State, dive: &Dive) {
        let spray = state.splashes.iter().flat_map(|splash| life::spray(splash, frame.time));
        self.in_air.write(&spray.collect::<Vec<_>>());
        if let Some(view) = &dive.water {
            self.motes.write(&life::motes(frame.time));
            self.bubbles.write(&life::bubbles(frame.time, view.eye));
        }
    }
}
