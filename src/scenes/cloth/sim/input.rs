//! The viewer's keys and mouse.

use super::{Grab, SPHERE_RADII_M, Simulation};
use crate::framework::{Key, Tick};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec3, vec2};
use crate::physics::cloth::Cloth;
use crate::scenes::cloth::content::layout::ACTING_AREA;
use crate::scenes::cloth::params::Physics;

/// A sphere starts this far ahead of the eye and this far below it, and at most so far from what it is aimed at.
const MUZZLE_AHEAD_M: f32 = 0.5;
const MUZZLE_BELOW_M: f32 = 0.25;
const LONGEST_SHOT_M: f32 = 4.0;
/// In m/s: a pointer that jumped would pull the sheet through itself.
const MAX_DRAG_SPEED: f32 = 4.0;
/// Dragging stops where the fabric between it and a pin is this much longer than at rest, unless it can tear.
const MAX_PULL: f32 = 1.12;
const LOWEST_GRAB_M: f32 = 0.03;

pub fn apply(sim: &mut Simulation, physics: &Physics, tick: &Tick) {
    if tick.pressed(Key::Digit3) {
        sim.reset_sheet(physics);
        tick.reporter.say("Sheet reset");
    }
    if tick.pressed(Key::Digit1) {
        sim.release();
        tick.reporter.say("Sheet released");
    }
    if tick.pressed(Key::Digit2) {
        sim.pin_top_edge();
        tick.reporter.say("Top edge pinned");
    }
    if tick.pressed(Key::Space) {
        let view_ray = Ray::new(tick.camera.eye.cast(), tick.camera.forward());
        let range_m = pick(&sim.cloth, &view_ray).map_or(tick.camera.focus_distance(), |grab| grab.distance_m);
        let start_m = (range_m - LONGEST_SHOT_M).max(MUZZLE_AHEAD_M.min(0.5 * range_m));
        // The camera may be anywhere, but a sphere starts on the stage.
        let room = ACTING_AREA.grown(-SPHERE_RADII_M[0]);
        let indoors = |point: Vec3| point.sup(&room.min).inf(&room.max);
        sim.shoot(physics, indoors(view_ray.at(start_m) - Vec3::y() * MUZZLE_BELOW_M), indoors(view_ray.at(range_m)));
    }
    drag(sim, tick.pressed(Key::Click), tick.held(Key::Click), &tick.pointer.ray);
}

fn drag(sim: &mut Simulation, pressed: bool, held: bool, pointer: &Ray) {
    // A hand that has torn its particle out takes hold again, and so rips on along the pointer's way.
    let can_tear = sim.cloth.settings.tear_strain.is_some();
    let regrabs = held && can_tear && sim.grab.is_none_or(|grab| is_loose(&sim.cloth, grab.node));
    if let Some(grab) = sim.grab.take_if(|_| pressed || regrabs || !held) {
        sim.cloth.unpin(grab.node);
    }
    if pressed || regrabs {
        sim.grab = pick(&sim.cloth, pointer);
    }
    let Some(grab) = sim.grab else { return };
    let cloth = &mut sim.cloth;
    let [dx, dy] = cloth.sheet().spacing_m();
    let mut wanted = pointer.at(grab.distance_m);
    for &(node, anchor) in cloth.pins().iter().filter(|pin| !can_tear && pin.0 != grab.node) {
        let fabric_m = vec2(node[0].abs_diff(grab.node[0]) as f32 * dx, node[1].abs_diff(grab.node[1]) as f32 * dy);
        wanted = anchor + (wanted - anchor).cap_magnitude(MAX_PULL * fabric_m.norm());
    }
    wanted = wanted.sup(&(ACTING_AREA.min + Vec3::y() * LOWEST_GRAB_M)).inf(&ACTING_AREA.max);
    let now = cloth.position(grab.node);
    cloth.pin(grab.node, now + (wanted - now).cap_magnitude(MAX_DRAG_SPEED * sim.report.simulated_s()));
}

/// Whether every cell round a particle has been torn away.
fn is_loose(cloth: &Cloth, node: [usize; 2]) -> bool {
    let before = [node[0].wrapping_sub(1), node[1]];
    cloth.tears().is_some_and(|tears| {
        tears.cells_beside(node, 0).chain(tears.cells_beside(before, 0)).all(|cell| tears.is_hole(cell))
    })
}

/// The free particle that a ray meets first, taking each as a ball one cell in radius.
fn pick(cloth: &Cloth, ray: &Ray) -> Option<Grab> {
    let radius_m = cloth.sheet().spacing_m()[0];
    let entry = |node: [usize; 2]| {
        let distance_m = (cloth.position(node) - ray.origin).dot(&ray.direction);
        let inside = radius_m * radius_m - (cloth.position(node) - ray.at(distance_m)).norm_squared();
        let hit =
            distance_m > 0.0 && inside > 0.0 && cloth.pins().iter().all(|pin| pin.0 != node) && !is_loose(cloth, node);
        hit.then(|| (distance_m - inside.sqrt(), Grab { node, distance_m }))
    };
    cloth.sheet().nodes().filter_map(entry).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grab)| grab)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::math::vec3;

    #[test]
    fn the_sheet_follows_the_pointer_within_reach_and_is_let_go() {
        let physics = Physics { resolution: 24, ..Physics::default() };
        let mut sim = Simulation::new(&physics);
        let eye = vec3(0.0, 1.0, 4.0);
        let rings = sim.cloth.pins().len();
        let towards = |point: Vec3| Ray::new(eye, point - eye);
        let mut pull = |pressed: bool, point: Vec3| {
            for tick in 0..60 {
                drag(&mut sim, pressed && tick == 0, true, &towards(point));
                sim.advance(&physics);
            }
            sim.cloth.position(sim.grab.expect("the pointer was on the sheet").node)
        };
        pull(true, vec3(0.0, 0.8, 0.0));
        assert!((pull(false, vec3(0.7, 1.4, 0.0)).xy() - vec2(0.7, 1.4)).norm() < 0.05);
        assert!(pull(false, vec3(50.0, 1.0, 0.0)).norm() < 4.0);
        drag(&mut sim, false, false, &towards(Vec3::zeros()));
        assert_eq!(sim.cloth.pins().len(), rings);
    }

    #[test]
    fn a_hard_pull_tears_the_sheet_only_while_tearing_is_on() {
        let mut physics = Physics { resolution: 24, tearing: true, ..Physics::default() };
        let mut sim = Simulation::new(&physics);
        let eye = vec3(0.0, 1.0, 4.0);
        for tick in 0..120 {
            let point = vec3(0.04 * tick as f32, 1.6, 0.0);
            drag(&mut sim, tick == 0, true, &Ray::new(eye, point - eye));
            sim.advance(&physics);
        }
        assert!(sim.cloth.tears().is_some());
        physics.tearing = false;
        sim.advance(&physics);
        assert!(sim.cloth.tears().is_none());
    }
}
