//! What is drawn as glowing capsules: the loose threads of a tear, the pins, and the diagram of the springs.

use std::ops::Range;

use super::World;
use crate::geometry::grid::Edge;
use crate::geometry::math::{Vec3, mix, unit_or, vec3};
use crate::render::depth_of_field::DepthOfField;
use crate::render::sprites::{Sprite, Sprites};
use crate::scenes::cloth::params::Display;

const GOLD: Vec3 = vec3(1.0, 0.56, 0.2);
const THREAD_RADIUS_M: f32 = 0.00055;
/// The share of a brocade's threads that are gold.
const GOLD_THREADS: f32 = 0.4;
/// The share of the spot lights that a loose thread sends to the eye, and how much of that is not dyed.
const THREAD_ALBEDO: f32 = 0.1;
const THREAD_PALENESS: f32 = 0.004;

/// Structural, shear and flex.
pub const SPRING_KINDS: [(&str, Vec3); 3] =
    [("structural", vec3(1.0, 0.55, 0.12)), ("shear", vec3(0.05, 0.5, 0.9)), ("flex", vec3(0.9, 0.06, 0.3))];
/// A flex spring would hide behind two structural ones, so it is drawn arched by this share of a cell.
const FLEX_ARCH: f32 = 0.45;

/// Fills `sprites` with all of this frame's, blurred as `lens` would blur them.
pub fn upload<'a>(sprites: &'a mut Sprites, world: &World, lens: &DepthOfField) -> &'a Sprites {
    let mut all: Vec<_> = threads(world).chain(pins(world)).collect();
    add_springs(world, &mut all);
    sprites.write(&all);
    sprites.focus = [lens.focus_m, lens.blur];
    sprites
}

/// Threads are far thinner than a pixel, so they only add light.
fn threads<'a>(world: &'a World) -> impl Iterator<Item = Sprite> + 'a {
    let World { lights, material, .. } = world;
    world.threads.iter().filter(|_| world.shows_surface()).flat_map(move |thread| {
        let is_gold = material.brocade && thread.seed < GOLD_THREADS;
        let dye = if is_gold { GOLD } else { mix(material.dye, Vec3::repeat(1.0), THREAD_PALENESS) };
        let light = lights.key.light_at(thread.points[0]) + lights.back.light_at(thread.points[0]);
        let color = light.component_mul(&dye) * THREAD_ALBEDO;
        let segment = move |ends: &[Vec3]| Sprite {
            position: ends[0],
            radius_m: THREAD_RADIUS_M,
            streak: ends[1] - ends[0],
            color,
        };
        thread.points.windows(2).map(segment)
    })
}

/// Beads on what holds the sheet, when that is not just the rings: the pinned top edge, or the dragged particle.
fn pins(World { sim, pose, .. }: &World) -> impl Iterator<Item = Sprite> {
    let edge_is_pinned = sim.cloth.pins().len() >= sim.cloth.sheet().columns;
    let shown = move |node: &[usize; 2]| edge_is_pinned || sim.grab.is_some_and(|grab| grab.node == *node);
    let bead = |node| Sprite { position: pose.points[node], radius_m: 0.018, color: GOLD * 3.0, ..Sprite::default() };
    sim.cloth.pins().iter().map(|pin| pin.0).filter(shown).map(bead)
}

/// Which of [`SPRING_KINDS`] a view shows.
pub fn kinds_shown(display: Display) -> Range<usize> {
    match display {
        Display::Springs => 0..3,
        Display::Structural => 0..1,
        Display::Shear => 1..2,
        Display::Flex => 2..3,
        Display::Fabric | Display::Strain => 0..0,
    }
}

/// Every particle, and every spring of the chosen kinds that has any stiffness.
fn add_springs(world: &World, out: &mut Vec<Sprite>) {
    let kinds = kinds_shown(world.rendering.display);
    let sheet = world.sim.cloth.sheet();
    let springs = world.sim.cloth.spring_model().springs;
    let points = &world.pose.points;
    let cell_m = sheet.spacing_m()[0];
    let mut line = |from: Vec3, to: Vec3, width: f32, color: Vec3| {
        out.push(Sprite { position: from, radius_m: width * cell_m, streak: to - from, color });
    };
    for family in (0..springs.len()).filter(|f| kinds.contains(&(f / 2)) && springs[*f].stiff > 0.0) {
        let color = SPRING_KINDS[family / 2].1 * 0.3;
        for (node, other) in sheet.nodes().filter_map(|node| Some((node, world.sim.cloth.joined(node, family)?))) {
            if family / 2 < 2 {
                line(points[node], points[other], if family / 2 == 0 { 0.04 } else { 0.025 }, color);
                continue;
            }
            let [column, row] = [0, 1].map(|k| ((node[k] + other[k]) / 2) as isize);
            let at = |across: isize, down: isize| points.get(column + across, row + down, Edge::Clamp);
            let normal = unit_or((at(0, 1) - at(0, -1)).cross(&(at(1, 0) - at(-1, 0))), Vec3::z());
            let apex = at(0, 0) + normal * (FLEX_ARCH * cell_m);
            line(points[node], apex, 0.022, color);
            line(apex, points[other], 0.022, color);
        }
    }
    if !kinds.is_empty() {
        points.cells.iter().for_each(|&point| line(point, point, 0.12, Vec3::repeat(0.6)));
    }
}
