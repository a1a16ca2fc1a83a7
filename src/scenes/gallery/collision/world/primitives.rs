//! All that moves in the hall, as plain lists: what the exhibits write each frame, and [`super::HallWorld`] draws.

use bytemuck::{Pod, Zeroable};

use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, Vec4, mix, transform_point, vec3};
use crate::gl::shared_constants;
use crate::render::sprites::Sprite;

shared_constants! {
    "gallery/constants.glsl" =>
    pub SPARK_COUNT: usize, CHROME_BALL: isize, GOLD_BALL: isize, MARBLE_BALL: isize, LACQUER_BALL: isize,
}

/// Structures and tests are cool, contacts are warm, and a miss is red.
pub const COOL: Vec3 = vec3(0.1, 0.8, 1.1);
pub const WARM: Vec3 = vec3(1.6, 0.55, 0.08);
pub const ALARM: Vec3 = vec3(1.7, 0.07, 0.1);

#[derive(Clone, Copy, Debug)]
pub enum BallMaterial {
    Chrome = CHROME_BALL,
    Gold = GOLD_BALL,
    Marble = MARBLE_BALL,
    Lacquer = LACQUER_BALL,
}

/// A ball to draw.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BallInstance {
    pub center: Vec3,
    pub radius: f32,
    pub material: f32,
    pub glow: f32,
    /// In a crowd: the share of the space round it and over it that balls fill.
    pub crowding: f32,
    /// The balls that it mirrors: centre and radius, then material and glow.
    pub neighbors: [Vec4; 2],
    pub neighbor_materials: [[f32; 2]; 2],
}

impl BallInstance {
    pub fn new(center: Vec3, radius: f32, material: BallMaterial, glow: f32) -> Self {
        Self { center, radius, material: material as u32 as f32, glow, ..Self::zeroed() }
    }
}

/// A ball, for the motion vectors.
#[derive(Clone, Copy, Debug)]
pub struct BallMotion {
    pub center: Vec3,
    pub radius: f32,
    pub tick_before: Vec3,
}

/// A glowing ring where the fast ball was tested, or a blob shadow on the floor.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Disc {
    pub center: Vec3,
    pub radius: f32,
    /// Light that is added, and the share of the background that is hidden.
    pub rgba: Vec4,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    ends: [Vec3; 2],
    colors: [Vec3; 2],
    half_width_m: f32,
}

/// Of a glowing triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct GlowCorner {
    position: Vec3,
    rgba: Vec4,
}

#[derive(Default)]
pub struct Primitives {
    pub balls: Vec<BallInstance>,
    pub motions: Vec<BallMotion>,
    pub ghosts: Vec<Disc>,
    pub shadows: Vec<Disc>,
    pub lines: Vec<Line>,
    pub halos: Vec<Sprite>,
    pub corners: Vec<GlowCorner>,
    pub lights: [Vec4; SPARK_COUNT],
}

impl Primitives {
    /// Takes over the lines, halos and triangles of `other`, at a share of their strength.
    pub fn add_faded(&mut self, other: Self, share: f32) {
        self.lines.extend(other.lines.iter().map(|line| Line { colors: line.colors.map(|c| c * share), ..*line }));
        self.halos.extend(other.halos.iter().map(|halo| Sprite { color: halo.color * share, ..*halo }));
        self.corners.extend(other.corners.iter().map(|corner| GlowCorner { rgba: corner.rgba * share, ..*corner }));
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, color: Vec3, half_width_m: f32) {
        self.gradient((from, color), (to, color), half_width_m);
    }

    /// Each end is a position and a colour.
    pub fn gradient(&mut self, from: (Vec3, Vec3), to: (Vec3, Vec3), half_width_m: f32) {
        self.lines.push(Line { ends: [from.0, to.0], colors: [from.1, to.1], half_width_m });
    }

    pub fn wire_box(&mut self, bounds: &Aabb, placed: &Mat4, color: Vec3, half_width_m: f32) {
        for [from, to] in edges(bounds) {
            self.line(transform_point(placed, from), transform_point(placed, to), color, half_width_m);
        }
    }

    /// A box whose edges shine at the corners and are faint between them.
    pub fn brackets(&mut self, bounds: &Aabb, color: Vec3, half_width_m: f32) {
        for [from, to] in edges(bounds) {
            self.line(from, to, color * 0.12, half_width_m);
            self.gradient((from, color), (mix(from, to, 0.27), Vec3::zeros()), half_width_m);
            self.gradient((to, color), (mix(to, from, 0.27), Vec3::zeros()), half_width_m);
        }
    }

    pub fn triangle(&mut self, corners: [Vec3; 3], color: Vec3) {
        self.corners.extend(corners.map(|position| GlowCorner { position, rgba: color.push(1.0) }));
        (0..3).for_each(|side| self.line(corners[side], corners[(side + 1) % 3], color * 0.5, 0.002));
    }
}

fn edges(bounds: &Aabb) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = bounds.corners();
    let along = move |bit: usize| (0..8).filter(move |i| i & bit == 0).map(move |i| [corners[i], corners[i | bit]]);
    [1, 2, 4].into_iter().flat_map(along)
}
