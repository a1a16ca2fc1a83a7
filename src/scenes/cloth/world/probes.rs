//! The cube maps in which the metal mirrors the theatre.

use super::lights::Lights;
use super::motes::PINHOLE;
use super::{Environment, ViewQuality, World};
use crate::framework::Frame;
use crate::geometry::math::{Vec3, vec3};
use crate::gl::{Blend, Filter, Gpu, Pass, Pipeline, Texture};
use crate::physics::cloth::Ball;
use crate::render::environment::Probe;
use crate::scenes::cloth::content::layout::PROPELLER_AIM;

const SOFTBOXES: Pipeline = Pipeline::screen("cloth/softboxes.frag").with_blend(Blend::Add);
/// Between the propeller, the sheet and the globe.
const STAGE_MIDDLE: Vec3 = vec3(0.4, 1.1, 0.5);
const SOFTBOX_TEXELS: u32 = 256;

/// The two live ones need no prefilter, as only polished spheres read them.
pub struct Probes {
    softboxes: Probe,
    globe: Probe,
    /// The spheres that were shot share this one.
    shot: Probe,
}

impl Probes {
    pub fn new(gpu: &Gpu, side: u32) -> Self {
        let probe = |name| Probe::new(gpu, name, side, Filter::Linear);
        Self {
            softboxes: Probe::prefiltered(gpu, "softboxes", SOFTBOX_TEXELS, true).at_infinity(),
            globe: probe("globe-probe"),
            shot: probe("sphere-probe"),
        }
    }

    pub fn invalidate(&mut self) {
        self.globe.invalidate();
        self.shot.invalidate();
    }

    /// The empty theatre, with the spot lights as they stand round the hanging sheet. At a tick that never advances, it
    /// is drawn only once.
    pub fn softboxes(&mut self, gpu: &Gpu, world: &World) -> Texture {
        self.softboxes.refresh(gpu, STAGE_MIDDLE, 0, 1, |pass: &Pass| {
            let lights = Lights::following(&world.studio.spots, PROPELLER_AIM);
            world.draw_theatre(pass, ViewQuality::Direct, ViewQuality::Reflected);
            world.draw_bulbs(pass, PINHOLE);
            world.bind(pass, &SOFTBOXES, &[("SHADOW_TAPS", 0)]).set_all(&lights).fill();
        });
        self.softboxes.texture().clone()
    }

    /// After the theatre has been built anew.
    pub fn invalidate_theatre(&mut self) {
        self.softboxes.invalidate();
    }

    /// The second is taken from a sphere that sticks to the sheet, or else from the oldest, if any was shot.
    pub fn render(&mut self, frame: &Frame, world: &World) -> [Option<Environment>; 2] {
        let stuck = world.sim.cloth.balls.iter().position(Ball::is_stuck).unwrap_or(0);
        [refresh(&mut self.globe, frame, world, 0), refresh(&mut self.shot, frame, world, 1 + stuck)]
    }
}

fn refresh(probe: &mut Probe, frame: &Frame, world: &World, sphere: usize) -> Option<Environment> {
    let center = world.spheres.get(sphere)?.xyz();
    probe.refresh(frame.gpu, center, frame.ticks, world.rendering.probe_interval, |pass: &Pass| {
        world.draw_sheet(pass, ViewQuality::Reflected);
        world.draw_props(pass, ViewQuality::Reflected);
        world.draw_boards(pass, ViewQuality::Reflected, None);
    });
    Some(Environment { texture: probe.texture().clone(), center })
}
