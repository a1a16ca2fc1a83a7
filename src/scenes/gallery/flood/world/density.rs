//! How densely the balls lie, on a coarse grid, so that those deep in a heap can be shaded.

use std::f32::consts::PI;

use crate::geometry::math::Vec3;
use crate::scenes::gallery::collision::world::primitives::BallMotion;
use crate::scenes::gallery::flood::sim::course::Course;

const CELL_M: f32 = 0.5;

/// The share of the space that is filled. Writing and reading are both trilinear, so it is smooth as the balls move.
pub struct Density {
    origin: Vec3,
    counts: [usize; 3],
    filled: Vec<f32>,
}

impl Density {
    pub fn of(balls: &[BallMotion]) -> Self {
        let bounds = Course::bounds();
        let counts = [0, 1, 2].map(|axis| (bounds.size()[axis] / CELL_M) as usize + 2);
        let mut density = Self { origin: bounds.min, counts, filled: vec![0.0; counts.iter().product()] };
        for ball in balls {
            let share = 4.0 / 3.0 * PI * (ball.radius / CELL_M).powi(3);
            for (index, weight) in density.corners(ball.center) {
                density.filled[index] += weight * share;
            }
        }
        density
    }

    pub fn at(&self, point: Vec3) -> f32 {
        self.corners(point).into_iter().map(|(index, weight)| weight * self.filled[index]).sum()
    }

    /// The eight grid points round `point`, each with its weight.
    fn corners(&self, point: Vec3) -> [(usize, f32); 8] {
        let place = (point - self.origin) / CELL_M;
        let low = [0, 1, 2].map(|axis| (place[axis] as usize).min(self.counts[axis] - 2));
        let past = [0, 1, 2].map(|axis| (place[axis] - low[axis] as f32).clamp(0.0, 1.0));
        std::array::from_fn(|corner| {
            (0..3).fold((0, 1.0), |(index, weight), axis| {
                let step = (corner >> axis) & 1;
                (index * self.counts[axis] + low[axis] + step, weight * [1.0 - past[axis], past[axis]][step])
            })
        })
    }
}

#[cfg(test)]
#[test]
fn the_grid_holds_the_balls_volume_and_nothing_far_from_them() {
    let center = Course::bounds().center();
    let density = Density::of(&[BallMotion { center, radius: 0.1, tick_before: center }]);
    let volume = density.filled.iter().sum::<f32>() * CELL_M.powi(3);
    assert!((volume - 4.0 / 3.0 * PI * 1e-3).abs() < 1e-6);
    assert!(density.at(center) > 0.0 && density.at(center + Vec3::x() * 2.1 * CELL_M) == 0.0);
}
