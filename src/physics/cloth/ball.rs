//! Free spheres that strike the sheet's triangles, trade momentum with them, and may stick.

use super::fabric::Sheet;
use super::obstacle::Obstacle;
use super::particles::Particles;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Vec3, unit_or};

const CLOTH_FRICTION: f32 = 1.2;
/// The share of its speed that a ball keeps when it bounces off something solid.
const BOUNCE: f32 = 0.35;
/// How fast a ball that rolls on something solid loses speed, per second.
const ROLLING_DRAG: f32 = 1.5;
/// The glue covers this much fabric.
const GLUE_AREA_M2: f32 = 0.0175;
/// A bond that has been pulled this far has torn off.
const TEAR_M: f32 = 0.03;
const MAX_BONDS: usize = 48;
/// A ball that clings draws in the fabric from this far off.
const CLING_REACH_M: f32 = 0.014;
/// In a substep a ball moves, and the sheet sinks into it, by at most these shares of its radius.
const MAX_TRAVEL: f32 = 0.25;
const MAX_SINKING: f32 = 0.12;
/// However deep the sheet sinks, substeps are no shorter than this.
const SHORTEST_STEP_S: f32 = 5e-5;

#[derive(Clone, Debug)]
pub struct Ball {
    pub center: Vec3,
    pub velocity: Vec3,
    pub radius_m: f32,
    pub mass_kg: f32,
    /// The force that its glue can hold, in newtons.
    pub glue_n: f32,
    /// The share of its surface round which the fabric wraps, as thin silk clings. With 0 only what touches is glued.
    pub cling: f32,
    /// The glued particles, and where each sits relative to the centre.
    bonds: Vec<([usize; 2], Vec3)>,
    /// Glue sticks once: this counts torn bonds too.
    bonds_made: usize,
    touched: bool,
    /// The length of the last step's substeps, and how deep the sheet sank in during one of them.
    substep_s: f32,
    deepest_m: f32,
}

impl Ball {
    pub fn new(center: Vec3, velocity: Vec3, radius_m: f32, mass_kg: f32, glue_n: f32) -> Self {
        let bonds = Vec::with_capacity(MAX_BONDS);
        Self {
            center,
            velocity,
            radius_m,
            mass_kg,
            glue_n,
            cling: 0.0,
            bonds,
            bonds_made: 0,
            touched: false,
            substep_s: 0.0,
            deepest_m: 0.0,
        }
    }

    /// Whether it has ever met the sheet.
    pub fn has_touched(&self) -> bool {
        self.touched
    }

    pub fn is_stuck(&self) -> bool {
        !self.bonds.is_empty()
    }

    /// The longest substep in which neither the ball can jump over the sheet, nor a taut sheet over the ball.
    pub(super) fn longest_step_s(&self) -> f32 {
        let flying = MAX_TRAVEL * self.radius_m / self.velocity.norm();
        if self.deepest_m == 0.0 {
            return flying;
        }
        // Under tension the sheet sinks by a h² / 2.
        flying.min((self.substep_s * (MAX_SINKING * self.radius_m / self.deepest_m).sqrt()).max(SHORTEST_STEP_S))
    }

    pub(super) fn begin_step(&mut self, substep_s: f32) {
        self.substep_s = substep_s;
        self.deepest_m = 0.0;
    }

    /// Lists the cells, by their first corner, that come within `margin_m` of the ball.
    pub(super) fn nearby_cells(
        &self,
        sheet: &Sheet,
        positions: &[Vec3],
        margin_m: f32,
        mut found: impl FnMut([usize; 2]),
    ) {
        let reach = Aabb::around(self.center, Vec3::repeat(self.radius_m + margin_m));
        for row in 0..sheet.rows - 1 {
            let (upper, lower) = positions[row * sheet.columns..].split_at(sheet.columns);
            for column in 0..sheet.columns - 1 {
                let corners = [upper[column], upper[column + 1], lower[column], lower[column + 1]];
                let clear = |k: usize| {
                    corners.iter().all(|p| p[k] < reach.min[k]) || corners.iter().all(|p| p[k] > reach.max[k])
                };
                if !(clear(0) || clear(1) || clear(2)) {
                    found([column, row]);
                }
            }
        }
    }

    pub(super) fn fly(&mut self, gravity: Vec3, obstacles: &[&dyn Obstacle], h: f32) {
        self.center += self.velocity * h + gravity * (0.5 * h * h);
        self.velocity += gravity * h;
        for obstacle in obstacles {
            let depth = self.radius_m - obstacle.distance(self.center);
            if depth > 0.0 {
                let normal = obstacle.normal(self.center);
                self.center += normal * depth;
                self.velocity -= normal * ((1.0 + BOUNCE) * self.velocity.dot(&normal).min(0.0));
                self.velocity *= 1.0 / (1.0 + ROLLING_DRAG * h);
            }
        }
    }

    pub(super) fn bounce_off(&mut self, other: &mut Self) {
        let span = self.center - other.center;
        let depth = self.radius_m + other.radius_m - span.norm();
        if depth > 0.0 {
            let normal = unit_or(span, Vec3::y());
            let share = other.mass_kg / (self.mass_kg + other.mass_kg);
            let change = -(1.0 + BOUNCE) * (self.velocity - other.velocity).dot(&normal).min(0.0);
            self.center += normal * (depth * share);
            self.velocity += normal * (change * share);
            other.center -= normal * (depth * (1.0 - share));
            other.velocity -= normal * (change * (1.0 - share));
        }
    }

    /// Collides with a cell's two triangles, not its corners: a ball cannot slip through a coarse or stretched sheet.
    pub(super) fn collide_with_cell(
        &mut self,
        particles: &mut Particles,
        [column, row]: [usize; 2],
        skin_m: f32,
        restitution: f32,
    ) {
        if particles.tears.as_ref().is_some_and(|tears| tears.is_hole([column, row])) {
            return;
        }
        let (a, b, c, d) = ([column, row], [column + 1, row], [column, row + 1], [column + 1, row + 1]);
        for nodes in [[a, b, d], [a, d, c]] {
            let corners = nodes.map(|node| particles.position(node) - self.center);
            let weights = nearest_to_origin(corners);
            let nearest = corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
            let depth = self.radius_m + skin_m - nearest.norm();
            if depth > 0.0 {
                self.resolve(particles, nodes, weights, unit_or(nearest, Vec3::y()), depth, restitution);
                self.deepest_m = self.deepest_m.max(depth);
            }
            if depth > 0.0 || (self.cling > 0.0 && self.is_stuck() && depth > -CLING_REACH_M) {
                self.glue(particles, nodes[weights.imax()], skin_m);
            }
        }
    }

    /// One impulse between the ball and a point of a triangle, shared among the corners by their `weights`.
    fn resolve(
        &mut self,
        cloth: &mut Particles,
        nodes: [[usize; 2]; 3],
        weights: Vec3,
        normal: Vec3,
        depth: f32,
        restitution: f32,
    ) {
        let mut inverse_mass = 1.0 / self.mass_kg;
        let mut relative = -self.velocity;
        for (&node, &weight) in nodes.iter().zip(weights.iter()) {
            inverse_mass += weight * weight * cloth.inverse_mass(node);
            relative += cloth.velocity(node) * weight;
        }
        let normal_speed = relative.dot(&normal);
        let approach_speed = (-normal_speed).max(0.0);
        let sliding = relative - normal * normal_speed;
        let friction = sliding * (CLOTH_FRICTION * approach_speed / (sliding.norm() + 1e-9)).min(1.0);
        let impulse = (normal * ((1.0 + restitution) * approach_speed) - friction) / inverse_mass;
        let shift = normal * (depth / inverse_mass);
        for (&node, &weight) in nodes.iter().zip(weights.iter()) {
            cloth.push(node, impulse * weight);
            cloth.set_position(node, cloth.position(node) + shift * (weight * cloth.inverse_mass(node)));
        }
        self.velocity -= impulse / self.mass_kg;
        self.center -= shift / self.mass_kg;
        self.touched = true;
    }

    fn glue(&mut self, particles: &Particles, node: [usize; 2], skin_m: f32) {
        let has_glue = self.glue_n > 0.0 && self.bonds_made < self.bond_count(&particles.sheet);
        if has_glue && self.bonds.iter().all(|&(glued, _)| glued != node) {
            let offset = particles.position(node) - self.center;
            self.bonds
                .push((node, if self.cling > 0.0 { offset.cap_magnitude(self.radius_m + skin_m) } else { offset }));
            self.bonds_made += 1;
        }
    }

    /// Pulls each glued particle back to its place, as hard as the glue can, and takes the reaction.
    pub(super) fn apply_glue(&mut self, particles: &mut Particles, h: f32) {
        let strongest = self.glue_n / self.bond_count(&particles.sheet) as f32 * h;
        self.bonds.retain(|&(node, offset)| {
            let error = self.center + offset - particles.position(node);
            let wanted = self.velocity - particles.velocity(node) + error * (0.5 / h);
            let impulse = (wanted / (particles.inverse_mass(node) + 1.0 / self.mass_kg)).cap_magnitude(strongest);
            particles.push(node, impulse);
            self.velocity -= impulse / self.mass_kg;
            strongest > 0.0 && error.norm() < TEAR_M
        });
    }

    fn bond_count(&self, sheet: &Sheet) -> usize {
        let [dx, dy] = sheet.spacing_m();
        let area_m2 = GLUE_AREA_M2.max(self.cling * 4.0 * std::f32::consts::PI * self.radius_m * self.radius_m);
        ((area_m2 / (dx * dy)) as usize).clamp(2, MAX_BONDS)
    }
}

/// The barycentric weights of the triangle's point nearest to the origin.
#[inline]
fn nearest_to_origin([a, b, c]: [Vec3; 3]) -> Vec3 {
    let normal = (b - a).cross(&(c - a));
    let areas = Vec3::new(normal.dot(&b.cross(&c)), normal.dot(&c.cross(&a)), normal.dot(&a.cross(&b)));
    if areas.min() > 0.0 && areas.sum() > 1e-20 {
        return areas / areas.sum();
    }
    let on_edge = |from: Vec3, to: Vec3| {
        let t = (from.dot(&(from - to)) / ((to - from).norm_squared() + 1e-20)).clamp(0.0, 1.0);
        (t, (from + (to - from) * t).norm_squared())
    };
    let [(s, ab), (t, bc), (u, ca)] = [on_edge(a, b), on_edge(b, c), on_edge(c, a)];
    if ab <= bc && ab <= ca {
        Vec3::new(1.0 - s, s, 0.0)
    } else if bc <= ca {
        Vec3::new(0.0, 1.0 - t, t)
    } else {
        Vec3::new(u, 0.0, 1.0 - u)
    }
}
