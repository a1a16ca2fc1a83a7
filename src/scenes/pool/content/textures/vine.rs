//! The arabesque: a stem that winds into a spiral and puts out leaves, carved in the round.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::rounded;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, mix, vec2};

const SIZE: usize = 256;
const TURNS: f32 = 1.7;
const LEAVES: usize = 17;
/// The discs that make up a stem and a leaf.
const STEM_STEPS: usize = 500;
const LEAF_STEPS: usize = 28;

/// Heights from 0 to 1 over a quarter of the pattern, which is mirrored both ways.
pub struct Vine {
    heights: Grid<f32>,
}

fn heading(angle: f32) -> Vec2 {
    vec2(angle.cos(), angle.sin())
}

impl Vine {
    pub fn new() -> Self {
        let mut vine = Self { heights: Grid::filled(SIZE, SIZE, 0.0) };
        let center = vec2(0.5, 0.5);
        let angle = |t: f32| PI + TAU * TURNS * t;
        let stem = |t: f32| center + heading(angle(t)) * mix(0.49, 0.13, t);
        for t in (0..STEM_STEPS).map(|step| step as f32 / STEM_STEPS as f32) {
            vine.stamp(stem(t), mix(0.024, 0.016, t), 1.0);
        }
        for leaf in 0..LEAVES {
            let t = (leaf as f32 / LEAVES as f32).powf(1.2) * 0.8;
            vine.leaf(stem(t), angle(t) + FRAC_PI_2 + 0.5, 1.9, mix(0.25, 0.16, t));
        }
        for petal in 0..7 {
            vine.leaf(center, TAU * petal as f32 / 7.0, 0.0, 0.115);
        }
        vine.stamp(center, 0.03, 1.0);
        // A palmette fans out of each corner.
        for (corner, spread) in (0..4).flat_map(|corner| [-0.6, 0.0, 0.6].map(|spread| (corner, spread))) {
            let inwards = FRAC_PI_4 + FRAC_PI_2 * corner as f32;
            vine.leaf(center - heading(inwards) * 0.7, inwards + spread, spread, 0.23 + 0.1 * spread.abs());
        }
        vine
    }

    pub fn height(&self, p: Vec2, period: f32) -> f32 {
        self.heights.sample(p.map(|x| 2.0 * (x / period - (x / period).round()).abs()), Edge::Clamp)
    }

    /// It turns by `curl` radians on its way, and has a groove along its middle.
    fn leaf(&mut self, root: Vec2, angle: f32, curl: f32, length: f32) {
        let mut at = root;
        for t in (0..LEAF_STEPS).map(|step| step as f32 / LEAF_STEPS as f32) {
            let along = heading(angle + curl * t);
            at += along * length / LEAF_STEPS as f32;
            let half_width = 0.006 + 0.11 * length * (PI * t.powf(1.3)).sin();
            for side in [-0.8, 0.8] {
                self.stamp(at + vec2(-along.y, along.x) * side * half_width, half_width, 0.85);
            }
        }
    }

    fn stamp(&mut self, center: Vec2, radius: f32, height: f32) {
        let texels = |at: f32| {
            let [from, to] = [at - radius, at + radius].map(|x| (x * SIZE as f32).max(0.0) as usize);
            from..(to + 1).min(SIZE)
        };
        for y in texels(center.y) {
            for x in texels(center.x) {
                let away = (vec2(x as f32 + 0.5, y as f32 + 0.5) / SIZE as f32 - center).norm() / radius;
                self.heights[[x, y]] = self.heights[[x, y]].max(height * rounded(away));
            }
        }
    }
}
