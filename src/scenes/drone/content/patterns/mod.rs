//! The playroom's textures, as functions of a place in the tile. Colours are linear; alpha scales roughness.

pub mod prints;
mod strokes;

use std::f32::consts::{PI, TAU};

use serde::Deserialize;

use super::relief::knit;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, smoothstep, srgb_encode, vec2, vec3};
use crate::geometry::noise::{fbm, gradient, random, voronoi};
use crate::gl::shared_constants;

shared_constants! { "drone/constants.glsl" => STAR_EDGE: Vec2, RUG_RINGS: f32 }

const WHITE: Vec3 = vec3(1.0, 1.0, 1.0);
const CREAM: Vec3 = vec3(0.80, 0.75, 0.66);
const CORAL: Vec3 = vec3(0.80, 0.15, 0.08);
const MUSTARD: Vec3 = vec3(0.85, 0.46, 0.05);
const TEAL: Vec3 = vec3(0.03, 0.33, 0.42);
const SKY: Vec3 = vec3(0.16, 0.45, 0.70);
const NAVY: Vec3 = vec3(0.03, 0.08, 0.22);

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    Plain,
    Planks,
    Wallpaper,
    Boards,
    Wood,
    Rug,
    Weave,
    Stripes,
    Dots,
    Plaid,
    Knit,
    Spines,
    Letters,
    Livery,
    Carbon,
    Tin,
    Beach,
    Circus,
    Rainbow,
    Star,
    Hills,
    /// Drawn on the GPU. Here it is only its mean colour, for the bake.
    Marble,
}

impl Pattern {
    pub fn texels(self) -> usize {
        match self {
            Self::Plain | Self::Marble => 1,
            Self::Planks | Self::Rug | Self::Livery => 1024,
            Self::Wood | Self::Spines | Self::Letters | Self::Tin => 512,
            Self::Carbon => 128,
            _ => 256,
        }
    }

    /// How far it may brighten the colour under it. Its texture holds values divided by this.
    pub fn headroom(self) -> f32 {
        match self {
            Self::Plain | Self::Marble => 1.0,
            Self::Dots => 6.5,
            Self::Spines | Self::Carbon => 2.5,
            _ => 1.25,
        }
    }

    pub fn at(self, uv: Vec2) -> Vec4 {
        let color = match self {
            Self::Planks => return planks(uv),
            Self::Letters => return prints::letters(uv),
            Self::Livery => return prints::livery(uv),
            Self::Carbon => return prints::carbon(uv),
            Self::Tin => return prints::tin(uv),
            Self::Plaid => plaid(uv.x).component_mul(&plaid(uv.y)) * weave(uv),
            Self::Knit => WHITE * mix(0.3, 1.15, knit(uv)),
            Self::Plain => WHITE,
            Self::Marble => vec3(0.2, 0.4, 0.4),
            Self::Wallpaper => wallpaper(uv),
            Self::Boards => WHITE * boards(uv),
            Self::Wood => WHITE * wood(uv),
            Self::Rug => rug(uv),
            Self::Weave => WHITE * weave(uv),
            Self::Stripes => mix(WHITE, vec3(0.42, 0.42, 0.5), square_wave(uv.x * 3.0)) * weave(uv),
            Self::Dots => {
                mix(WHITE, vec3(1.05, 1.7, 6.0), smoothstep(0.2, 0.17, half_drop(uv, 4.0).norm())) * weave(uv)
            }
            Self::Spines => prints::spines(uv),
            Self::Beach => beach(uv),
            Self::Circus => mix(vec3(0.86, 0.76, 0.55), vec3(0.72, 0.06, 0.04), square_wave(uv.x * 7.0)),
            Self::Rainbow => rainbow(uv.add_scalar(-0.5)),
            Self::Star => mix(NAVY, MUSTARD, smoothstep(0.005, 0.0, star(uv.add_scalar(-0.5), 0.4))),
            Self::Hills => hills(uv.add_scalar(-0.5)),
        };
        color.push(1.0)
    }

    pub fn mean_color(self) -> Vec3 {
        // A prime number of samples a side does not fall in step with any stripe.
        let samples = Grid::from_uv(37, 37, |uv| self.at(uv).xyz()).cells;
        samples.iter().sum::<Vec3>() / samples.len() as f32
    }
}

/// A pattern as sRGB bytes, divided by its headroom. Alpha is half the factor on roughness.
pub fn rasterize(pattern: Pattern) -> Grid<[u8; 4]> {
    const STEPS: usize = 4096;
    let encoded: Vec<u8> = (0..=STEPS).map(|i| (255.0 * srgb_encode(i as f32 / STEPS as f32)).round() as u8).collect();
    Grid::from_uv(pattern.texels(), pattern.texels(), |uv| {
        let texel = pattern.at(uv);
        let byte = |value: f32| encoded[((value / pattern.headroom() * STEPS as f32) as usize).min(STEPS)];
        [byte(texel.x), byte(texel.y), byte(texel.z), (texel.w * 127.5) as u8]
    })
}

fn square_wave(periods: f32) -> f32 {
    smoothstep(-0.1, 0.1, (TAU * periods).sin())
}

/// The offset from the middle of a cell, where every other column of cells is dropped by a half.
fn half_drop(uv: Vec2, cells: f32) -> Vec2 {
    let p = uv * cells;
    vec2(p.x.fract(), (p.y + 0.5 * (p.x.floor() % 2.0)).fract()).add_scalar(-0.5)
}

/// Negative inside a five-pointed star: the plane is folded into one half of a point, where the edge is a line.
fn star(p: Vec2, radius: f32) -> f32 {
    let (sin, cos) = ((p.x.atan2(p.y) + PI / 5.0).rem_euclid(TAU / 5.0) - PI / 5.0).abs().sin_cos();
    p.norm() * (STAR_EDGE.x * cos + STAR_EDGE.y * sin) - STAR_EDGE.x * radius
}

/// Zero in the joint between two cells of width one.
pub fn joint(x: f32, from: f32, to: f32) -> f32 {
    smoothstep(from, to, 0.5 - (x.fract() - 0.5).abs())
}

/// A random number for the floorboard at a place, and a factor that is zero in the joints round it.
pub fn plank_at(uv: Vec2) -> (f32, f32) {
    let row = (uv.y * 16.0) as i32;
    let along = (uv.x + random(row, 0, 1)) * 2.0;
    (random(row, along as i32 % 2, 2), joint(uv.y * 16.0, 0.004, 0.03) * joint(along, 0.0005, 0.003))
}

fn planks(uv: Vec2) -> Vec4 {
    let (tone, whole) = plank_at(uv);
    let rings = (uv.y * 520.0 + 7.0 * gradient(uv, [5, 32], 1) + 40.0 * tone).sin();
    let grain = 0.09 * rings + 0.16 * gradient(uv, [10, 400], 2) + 0.16 * gradient(uv, [4, 48], 3);
    let color = mix(vec3(0.24, 0.115, 0.05), vec3(0.47, 0.27, 0.125), tone) * (1.0 + grain) * mix(0.25, 1.0, whole);
    color.push(1.0 + 1.2 * grain + (1.0 - whole) + 0.25 * (tone - 0.5))
}

fn wallpaper(uv: Vec2) -> Vec3 {
    let cell = half_drop(uv, 2.0);
    let paper = mix(vec3(0.12, 0.23, 0.33), vec3(0.14, 0.26, 0.36), square_wave(uv.x * 2.0));
    let starred = mix(paper, vec3(0.68, 0.66, 0.55), smoothstep(0.006, -0.006, star(cell + vec2(0.25, 0.0), 0.13)));
    mix(starred, vec3(0.36, 0.52, 0.6), smoothstep(0.032, 0.02, (cell - vec2(0.25, -0.25)).norm()))
}

fn boards(uv: Vec2) -> f32 {
    mix(0.45, 1.0, joint(uv.x * 4.0, 0.01, 0.05)) * mix(0.94, 1.0, random((uv.x * 4.0) as i32, 0, 3))
}

fn wood(uv: Vec2) -> f32 {
    let rings = (uv.y * TAU * 40.0 + 8.0 * gradient(uv, [3, 10], 9)).sin();
    0.88 + 0.07 * rings + 0.08 * gradient(uv, [6, 200], 10) + 0.07 * gradient(uv, [3, 14], 11)
}

/// What shows of a weave from afar. Its threads are in the relief.
fn weave(uv: Vec2) -> f32 {
    let slubs = gradient(uv, [96, 12], 7) + gradient(uv, [12, 96], 8);
    0.9 + 0.07 * slubs + 0.05 * gradient(uv, [9, 9], 12)
}

/// The colours of a tartan's threads, across one repeat.
fn plaid(across: f32) -> Vec3 {
    match ((across * 2.0).fract() * 16.0) as usize {
        0..=4 => vec3(0.3, 0.45, 0.55),
        7 | 13 => vec3(0.85, 0.35, 0.22),
        _ => WHITE,
    }
}

fn rug(uv: Vec2) -> Vec3 {
    const FIELD: Vec3 = vec3(0.4, 0.33, 0.25);
    const OCHRE: Vec3 = vec3(0.5, 0.28, 0.08);
    const RUST: Vec3 = vec3(0.4, 0.12, 0.07);
    const SLATE: Vec3 = vec3(0.1, 0.19, 0.24);
    let from_middle = uv.add_scalar(-0.5);
    let rings = from_middle.norm() * 2.0 * RUG_RINGS;
    let color = match rings as usize {
        0..=3 | 30..=31 => OCHRE,
        6 | 32..=33 => RUST,
        9..=11 | 35..=37 => SLATE,
        12..=13 | 22..=25 => FIELD * 0.7,
        17..=18 => SLATE * 1.5,
        21 | 26 => RUST,
        38..=40 | 42.. => vec3(0.035, 0.11, 0.18),
        _ => FIELD,
    };
    let across = rings.fract();
    let braid = (from_middle.y.atan2(from_middle.x) * (6.0 * rings.floor() + 4.0) + 9.0 * (across - 0.5).abs()).sin();
    let roundness = 0.5 + 0.55 * (PI * across).sin().max(0.0).powf(0.6);
    color * roundness * (0.93 + 0.07 * braid) * (1.0 + 0.08 * gradient(uv, [300, 300], 5))
}

fn beach(uv: Vec2) -> Vec3 {
    let gore = [CORAL, SKY, MUSTARD][(uv.x * 3.0) as usize % 3];
    mix(CREAM, gore, square_wave(uv.x * 3.0) * smoothstep(0.425, 0.415, (uv.y - 0.5).abs()))
}

fn rainbow(p: Vec2) -> Vec3 {
    let from_foot = (p + vec2(0.0, 0.2)).norm();
    [(CORAL, 0.38), (MUSTARD, 0.28), (TEAL, 0.18)].into_iter().fold(vec3(0.8, 0.7, 0.52), |paper, (color, radius)| {
        mix(paper, color, smoothstep(0.045, 0.038, (from_foot - radius).abs()) * smoothstep(-0.205, -0.2, p.y))
    })
}

fn hills(p: Vec2) -> Vec3 {
    let sky = mix(vec3(0.8, 0.45, 0.3), CREAM, smoothstep(0.175, 0.17, (p.x - 0.12).hypot((p.y - 0.15) * 1.25)));
    let far = mix(sky, SKY, smoothstep(0.005, 0.0, p.y + 0.04 - 0.08 * (p.x * 9.0 + 3.0).sin()));
    mix(far, TEAL, smoothstep(0.005, 0.0, p.y + 0.18 - 0.1 * (p.x * 7.0).sin()))
}

/// Noise for four effects: caustics in red, billows in green, streaks of sunlight in blue, turbulence in alpha.
pub fn cells(uv: Vec2) -> Vec4 {
    let warped = uv + vec2((uv.y * TAU * 3.0).sin(), (uv.x * TAU * 4.0).sin()) * 0.035;
    let distance = voronoi(warped, 5, 4);
    let veins = (1.0 - gradient(warped, [5, 5], 6).abs()).powi(9);
    let turbulence = (0.5 + 0.9 * fbm(warped, [6, 6], 5, 0.6, 7)).clamp(0.0, 1.0);
    vec3(veins, (1.5 * distance * distance).min(1.0), (-26.0 * distance * distance).exp()).push(turbulence)
}
