//! The sheets of water that a splash throws up. `splash.vert` shapes them from a grid.

use super::lit::LitWorld;
use crate::geometry::math::vec4;
use crate::gl::{Blend, Pass, Pipeline};
use crate::render::quads::draw_grid;

/// It writes depth, so that the lens keeps it sharp.
const SPLASH: Pipeline =
    Pipeline::opaque("pool/splash.vert", "pool/splash.frag").two_sided().with_blend(Blend::Premultiplied);
/// The foam, the jet and the crown, in the order in which they cover each other.
const SHEETS: i32 = 3;
/// Round and up, with coarse meshes and with fine ones.
const CELLS: [[u32; 2]; 2] = [[48, 5], [256, 24]];

pub fn draw(pass: &Pass, lit: &LitWorld) {
    let world = &lit.world;
    let mut shader = pass.bind(&SPLASH, &[]);
    shader.set_all(world).set("u_environment", lit.environment);
    for splash in &world.splashes {
        let age_s = (world.surface.time_s - splash.time).max(0.0);
        shader.set("u_splash", vec4(splash.center.x, splash.center.y, age_s, splash.speed_m_s));
        for sheet in 0..SHEETS {
            draw_grid(shader.set("u_sheet", sheet), CELLS[usize::from(world.params.fine)]);
        }
    }
}
