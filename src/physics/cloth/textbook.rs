//! Masses, springs and classic RK4, as a textbook has them. Read this first: `tuned.rs` computes the same thing.

use super::Cloth;
use super::fabric::{FAMILIES, Spring};
use crate::geometry::math::Vec3;

#[derive(Clone, Copy, Default)]
pub struct Particle {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Particle {
    fn plus(self, rate: Self, seconds: f32) -> Self {
        Self { position: self.position + rate.position * seconds, velocity: self.velocity + rate.velocity * seconds }
    }
}

#[derive(Clone)]
pub struct Textbook {
    /// Row by row.
    pub particles: Vec<Particle>,
    springs: Vec<(usize, usize, Spring)>,
    /// Per particle: the acceleration by gravity and air, and the inverse mass. Both are zero for a pinned one.
    pub loads: Vec<(Vec3, f32)>,
    trial: Vec<Particle>,
    next: Vec<Particle>,
    forces: Vec<Vec3>,
}

impl Textbook {
    /// y ← y + h (k1 + 2 k2 + 2 k3 + k4) / 6, where each slope k is taken at a trial state along the one before.
    pub fn rk4(&mut self, h: f32) {
        self.trial.copy_from_slice(&self.particles);
        self.next.copy_from_slice(&self.particles);
        for (weight, reach) in [(h / 6.0, h / 2.0), (h / 3.0, h / 2.0), (h / 3.0, h), (h / 6.0, 0.0)] {
            self.sum_spring_forces();
            for (i, &(external, inverse_mass)) in self.loads.iter().enumerate() {
                let acceleration = external + self.forces[i] * inverse_mass;
                let slope = Particle { position: self.trial[i].velocity, velocity: acceleration };
                self.next[i] = self.next[i].plus(slope, weight);
                self.trial[i] = self.particles[i].plus(slope, reach);
            }
        }
        std::mem::swap(&mut self.particles, &mut self.next);
    }

    fn sum_spring_forces(&mut self) {
        self.forces.fill(Vec3::zeros());
        for &(a, b, ref spring) in &self.springs {
            let span = self.trial[b].position - self.trial[a].position;
            let length = span.norm().max(1e-6);
            let direction = span * (1.0 / length);
            let rate = direction.dot(&(self.trial[b].velocity - self.trial[a].velocity));
            let force = direction * spring.tension(length, rate);
            self.forces[a] += force;
            self.forces[b] -= force;
        }
    }

    /// The particles, springs and loads that `cloth` has now.
    pub fn copy_of(cloth: &Cloth) -> Self {
        let sheet = cloth.sheet();
        let springs = cloth.spring_model().springs;
        let source = &cloth.particles;
        let index = |[column, row]: [usize; 2]| row * sheet.columns + column;
        let spring = |node, family| Some((index(node), index(cloth.joined(node, family)?), springs[family]));
        let particle = |node| Particle { position: source.position(node), velocity: source.velocity(node) };
        let particles: Vec<Particle> = sheet.nodes().map(particle).collect();
        Self {
            springs: (0..FAMILIES.len()).flat_map(|f| sheet.nodes().filter_map(move |node| spring(node, f))).collect(),
            loads: sheet.nodes().map(|node| (source.acceleration(node), source.inverse_mass(node))).collect(),
            trial: particles.clone(),
            next: particles.clone(),
            forces: vec![Vec3::zeros(); particles.len()],
            particles,
        }
    }
}
