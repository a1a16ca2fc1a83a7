//! The painted plants: an atlas of trees and one of tufts. A texel holds a brightness, two more numbers, and the
//! coverage.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, saturate, vec2, vec3, vec4};
use crate::gl::shared_constants;

shared_constants! { "terrain/constants.glsl" => pub SPRUCE_KINDS: usize, TUFT_KINDS: usize }

const SPRUCE_SIZE: [usize; 2] = [288, 576];
const TUFT_SIZE: [usize; 2] = [256, 192];

/// One plant's place in an atlas. X runs from -1 to 1, Y from 0 to 1, and what has the greater Z is in front.
struct Canvas<'a> {
    atlas: &'a mut Grid<Vec4>,
    nearest: Grid<f32>,
    left: usize,
    rng: Rng,
}

impl Canvas<'_> {
    fn stroke(&mut self, from: Vec3, to: Vec3, width: usize, paint: impl Fn(f32) -> Vec3) {
        let size = vec2(self.nearest.width as f32, self.nearest.height as f32);
        let texel = |p: Vec3| vec2(0.5 + 0.5 * p.x, p.y).component_mul(&size);
        let steps = (texel(to) - texel(from)).amax().ceil().max(1.0);
        for along in (0..=steps as usize).map(|step| step as f32 / steps) {
            let point = mix(from, to, along);
            let at = texel(point) - vec2(0.5 * width as f32, 0.0);
            let y = (at.y as usize).min(self.nearest.height - 1);
            for x in (at.x as usize..self.nearest.width).take(width) {
                if point.z >= self.nearest[[x, y]] {
                    self.nearest[[x, y]] = point.z;
                    self.atlas[[self.left + x, y]] = paint(along).map(saturate).push(1.0);
                }
            }
        }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.rng.f32())
    }

    /// A random point of the unit ball.
    fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = Vec3::from_fn(|_, _| self.between(-1.0, 1.0));
            if point.norm_squared() < 1.0 {
                return point;
            }
        }
    }
}

fn atlas(kinds: usize, [width, height]: [usize; 2], paint: fn(&mut Canvas, usize)) -> Grid<Vec4> {
    let mut atlas = Grid::filled(kinds * width, height, vec4(0.0, 0.0, 0.0, 0.0));
    for kind in 0..kinds {
        let nearest = Grid::filled(width, height, f32::MIN);
        paint(&mut Canvas { atlas: &mut atlas, nearest, left: kind * width, rng: Rng::with_seed(kind as u64) }, kind);
    }
    atlas
}

/// The two more numbers are the normal's parts to the right and up.
pub fn spruces() -> Grid<Vec4> {
    atlas(SPRUCE_KINDS, SPRUCE_SIZE, |canvas, kind| {
        if kind + 1 == SPRUCE_KINDS { paint_birch(canvas) } else { paint_spruce(canvas, kind) }
    })
}

/// Limbs that rise from the trunk to sprays of leaves, in an oval that fits the same triangle.
fn paint_birch(canvas: &mut Canvas) {
    const SPRAYS: usize = 95;
    const LEAVES: usize = 70;
    const CROWN_MIDDLE: Vec3 = vec3(0.0, 0.5, 0.0);
    const CROWN_RADII: Vec3 = vec3(0.34, 0.28, 0.34);
    const SPRAY_RADII: Vec3 = vec3(0.075, 0.036, 0.075);
    /// The crown narrows upwards by this share, and a limb leaves the trunk at this share of its spray's height.
    const TAPER: f32 = 0.3;
    const FORK: f32 = 0.62;
    const LEAF: f32 = 0.004;
    for side in [-1.0, 0.0, 1.0] {
        canvas.stroke(vec3(0.01 * side, 0.0, 0.0), CROWN_MIDDLE, 2, |_| vec3(0.05, 0.5 + 0.4 * side, 0.5));
    }
    for _ in 0..SPRAYS {
        let in_crown = canvas.in_ball();
        let narrowing = 1.0 - TAPER * in_crown.y;
        let spray = CROWN_MIDDLE + in_crown.component_mul(&CROWN_RADII).component_mul(&vec3(narrowing, 1.0, 1.0));
        canvas.stroke(Vec3::y() * FORK * spray.y, spray, 1, |_| vec3(0.05, 0.5, 0.5));
        let tone = mix(0.25, 0.75, saturate(in_crown.norm_squared() + 0.4 * in_crown.z)) * canvas.between(0.7, 1.2);
        for _ in 0..LEAVES {
            let in_spray = canvas.in_ball();
            let leaf = spray + in_spray.component_mul(&SPRAY_RADII);
            let normal = mix(in_crown, in_spray, 0.4).map(|signed| 0.5 + 0.6 * signed);
            let brightness = tone * (0.8 + 0.45 * in_spray.y) * canvas.between(0.6, 1.4);
            canvas.stroke(leaf, leaf - Vec3::y() * LEAF, 2, |_| vec3(brightness, normal.x, normal.y));
        }
    }
}

/// Whorls of boughs, inside the triangle from (-1, 0) and (1, 0) to (0, 1).
fn paint_spruce(canvas: &mut Canvas, kind: usize) {
    const BOUGHS: usize = 6;
    // Each kind's number of whorls, the height of its lowest, and its share of the triangle's width.
    const HABITS: [(usize, f32, f32); 4] = [(26, 0.17, 1.0), (30, 0.2, 0.78), (19, 0.27, 1.0), (23, 0.19, 0.9)];
    let (whorls, lowest, fullness) = HABITS[kind % HABITS.len()];
    for side in (-4..=4).map(|strip| strip as f32 / 4.0) {
        canvas.stroke(vec3(0.035 * side, 0.0, 0.0), vec3(0.0, 0.985, 0.0), 2, |_| vec3(0.06, 0.5 + 0.5 * side, 0.5));
    }
    for whorl in 0..whorls {
        let level = mix(lowest, 0.965, (whorl as f32 / (whorls - 1) as f32).powf(0.88));
        for bough in 0..BOUGHS {
            let bearing_rad = (bough as f32 + canvas.rng.f32()) * TAU / BOUGHS as f32;
            let length = (1.0 - level) * fullness * canvas.between(0.42, 0.97);
            let root = level + canvas.between(-0.012, 0.012);
            paint_bough(canvas, root, bearing_rad, length);
        }
    }
}

/// A flat frond that sags under its weight and turns up at the tip, with twigs that hang from it.
fn paint_bough(canvas: &mut Canvas, root: f32, bearing_rad: f32, length: f32) {
    // As shares of its length: how far it droops, its tip turns up, it dips towards the eye, and its twigs spread.
    const DROOP: [f32; 2] = [0.13, 0.24];
    const UPTURN: f32 = 0.1;
    const DIP: f32 = 0.03;
    const SPREAD: f32 = 0.42;
    const TWIGS_PER_LENGTH: f32 = 110.0;
    // The crown shades its own inside, and its far side is seen only through it.
    const INSIDE: f32 = 0.08;
    const FAR_SIDE: f32 = 0.5;
    let outwards = vec3(bearing_rad.sin(), 0.0, bearing_rad.cos());
    let sideways = Vec3::y().cross(&outwards);
    let tone = canvas.between(0.7, 1.2) * mix(FAR_SIDE, 1.0, 0.5 + 0.5 * outwards.z);
    let droop = canvas.between(DROOP[0], DROOP[1]) + DIP * outwards.z;
    let twigs = 8 + (length * TWIGS_PER_LENGTH) as usize;
    for out in (0..=twigs).map(|twig| twig as f32 / twigs as f32) {
        let sag = length * (droop * out - UPTURN * out.powi(3));
        let on_bough = outwards * length * out + Vec3::y() * (root - sag);
        let spread = canvas.between(-1.0, 1.0) * (0.02 + SPREAD * length) * (1.05 - out) * out.sqrt();
        let tip = on_bough + (sideways * spread + outwards * 0.6 * spread.abs()) - Vec3::y() * 0.1 * spread.abs();
        let brightness = mix(INSIDE, 0.93, out * out) * tone * canvas.between(0.55, 1.45);
        let right = 0.5 + 0.5 * (out * outwards.x + canvas.between(-0.3, 0.3));
        canvas.stroke(on_bough, tip, 1, |along| vec3(brightness * mix(0.85, 1.3, along), right, 0.95));
        for _ in 0..2 {
            let from = mix(on_bough, tip, canvas.rng.f32());
            let hang = (0.011 + 0.045 * length) * (1.15 - out) * canvas.between(0.3, 1.3);
            let to = from + vec3(canvas.between(-0.015, 0.015), -hang, -0.01);
            canvas.stroke(from, to, 1, |along| vec3(brightness * mix(0.85, 0.3, along), right, mix(0.6, 0.2, along)));
        }
    }
}

/// The two more numbers are the shares of petal and of straw.
pub fn tufts() -> Grid<Vec4> {
    atlas(TUFT_KINDS, TUFT_SIZE, paint_tuft)
}

/// Blades that fan out inside the triangle from (0, 0) to (-1, 1) and (1, 1). The last kind is in flower.
fn paint_tuft(canvas: &mut Canvas, kind: usize) {
    const BLADES: usize = 64;
    const FLOWERS: usize = 5;
    let in_flower = kind + 1 == TUFT_KINDS;
    let dryness = 0.15 + 0.25 * kind as f32;
    for _ in 0..BLADES {
        let height = canvas.between(0.38, if in_flower { 0.65 } else { 0.97 });
        let straw = f32::from(!in_flower && canvas.rng.f32() < dryness);
        let lean = canvas.between(-0.9, 0.9);
        paint_blade(canvas, vec2(lean * height, height), straw);
    }
    for _ in 0..if in_flower { FLOWERS } else { 0 } {
        let tip = vec2(canvas.between(-0.45, 0.45), canvas.between(0.75, 0.97));
        paint_blade(canvas, tip, 0.0);
        for _ in 0..70 {
            let down = canvas.between(0.0, 0.26);
            let petal = (tip * (1.0 - down) + vec2(0.2 * down * canvas.between(-1.0, 1.0), 0.0)).push(2.0);
            let brightness = canvas.between(0.5, 1.0);
            canvas.stroke(petal, petal + Vec3::y() * 0.006, 3, |_| vec3(brightness, 1.0, 0.0));
        }
    }
}

fn paint_blade(canvas: &mut Canvas, tip: Vec2, straw: f32) {
    const PIECES: usize = 6;
    let depth = canvas.rng.f32();
    let root_x = canvas.between(-0.2, 0.2);
    let tone = (0.45 + 0.55 * depth) * canvas.between(0.75, 1.25);
    let point = |t: f32| vec3(mix(root_x, tip.x, t * t), mix(0.2, tip.y, t * (1.4 - 0.4 * t)), depth);
    for piece in 0..PIECES {
        let [from, to] = [piece, piece + 1].map(|end| end as f32 / PIECES as f32);
        let width = 3 - piece * 3 / PIECES;
        canvas.stroke(point(from), point(to), width, |along| vec3(tone * mix(from, to, along).sqrt(), 0.0, straw));
    }
}
