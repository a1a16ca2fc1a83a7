//! The ornament of the whole building, as layers of one tiling texture.
//!
//! Red is light and shade (a half leaves the colour as it is), green blends to the material's accent colour, and blue
//! blends to gilt. A second texture holds the slopes of the carving, so that the sun can rake over it.

use std::f32::consts::{PI, TAU};

use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec2, mix, saturate, smoothstep, vec2};
use crate::geometry::noise::{fbm, gradient, marble_veins};
use crate::gl::shared_constants;
use crate::scenes::gallery::museum::content::models::material::Pattern;

shared_constants! { "gallery/constants.glsl" => STEEPEST_RELIEF: f32 }

pub const SIZE: usize = 512;

#[derive(Clone, Copy, Default)]
struct Texel {
    shade: f32,
    accent: f32,
    gilt: f32,
    height_m: f32,
}

type Generator = fn(Vec2) -> Texel;

/// The layers of both textures, one after another.
pub struct Patterns {
    pub colors: Vec<[u8; 4]>,
    pub slopes: Vec<[u8; 2]>,
}

pub fn layers() -> Patterns {
    // Each with the size of one repeat, in metres.
    let mut generators: [(Pattern, Generator, [f32; 2]); 10] = [
        (Pattern::Marble, marble, [2.0, 2.0]),
        (Pattern::Damask, damask, [0.52, 0.76]),
        (Pattern::Coffer, coffer, [1.2, 0.9]),
        (Pattern::Frieze, frieze, [0.46, 0.23]),
        (Pattern::Beads, beads, [0.07, 0.07]),
        (Pattern::Panel, panel, [1.5, 0.63]),
        (Pattern::Modillions, modillions, [0.4, 0.15]),
        (Pattern::Wood, wood, [4.0, 2.0]),
        (Pattern::Carving, carving, [0.22, 0.11]),
        (Pattern::Porcelain, porcelain, [0.5, 1.0]),
    ];
    generators.sort_by_key(|&(pattern, ..)| pattern as usize);
    let byte = |value: f32| (saturate(value) * 255.0).round() as u8;
    let mut patterns = Patterns { colors: Vec::new(), slopes: Vec::new() };
    for (_, generate, repeat_m) in generators {
        let texels = Grid::from_uv(SIZE, SIZE, generate);
        let height = |x: usize, y: usize| texels[[x % SIZE, y % SIZE]].height_m;
        let slopes = Grid::from_fn(SIZE, SIZE, |x, y| {
            let rise = [height(x + 1, y) - height(x + SIZE - 1, y), height(x, y + 1) - height(x, y + SIZE - 1)];
            [0, 1].map(|axis| byte(0.5 + 0.25 * rise[axis] * SIZE as f32 / repeat_m[axis] / STEEPEST_RELIEF))
        });
        patterns.colors.extend(texels.cells.iter().map(|t| [t.shade / 2.0, t.accent, t.gilt, 1.0].map(byte)));
        patterns.slopes.extend(slopes.cells);
    }
    patterns
}

/// The height of a round bead, at `offset` half widths from its crest.
fn dome(offset: f32) -> f32 {
    (1.0 - offset * offset).max(0.0).sqrt()
}

/// A running scroll: two leafy spirals that wind opposite ways, each round a flower. Its height is 0 to 1.
fn scroll(uv: Vec2) -> f32 {
    const PITCH: f32 = 0.23;
    let hand = if uv.x < 0.5 { 1.0 } else { -1.0 };
    let p = vec2((2.0 * uv.x).fract() - 0.5, hand * (uv.y - 0.5));
    let (radius, angle) = (p.norm(), p.y.atan2(p.x));
    let across = (radius / PITCH - angle / TAU).rem_euclid(1.0) - 0.5;
    let lobe = (5.0 * angle + 5.0 * across).sin().abs();
    let stem = dome(across / 0.15).max(0.7 * dome((across - 0.14) / (0.1 + 0.26 * lobe)) * (0.6 + 0.4 * lobe));
    let petal = (3.0 * angle).cos().abs();
    let flower = (dome(radius / (0.11 + 0.05 * petal)) * (0.6 + 0.3 * petal)).max(1.1 * dome(radius / 0.045));
    (stem * smoothstep(0.13, 0.2, radius)).max(flower) * smoothstep(0.5, 0.44, p.y.abs())
}

/// One inside a shape and zero outside it, from a signed distance.
fn inside(distance: f32) -> f32 {
    smoothstep(0.004, -0.004, distance)
}

fn marble(uv: Vec2) -> Texel {
    let wander = fbm(uv, [3, 3], 6, 0.55, 1);
    let cloud = fbm(uv, [5, 5], 6, 0.62, 2);
    let veins = marble_veins(PI * (2.0 * uv.x + uv.y), 4.2 * wander, 9.0) * saturate(0.6 + 1.6 * cloud);
    let hairlines = 0.35 * (-55.0 * fbm(uv, [4, 4], 5, 0.55, 3).abs()).exp();
    Texel { shade: 1.0 + 1.3 * cloud, accent: veins + hairlines, gilt: 0.0, height_m: 0.0025 * cloud }
}

/// A palmette in a half-drop repeat, inside an ogee trellis. The figure is satin, and so lighter than the ground.
fn damask(uv: Vec2) -> Texel {
    let palmette = |drop: f32| {
        let p = vec2(((uv.x + drop).fract() - 0.5).abs(), (uv.y + drop).fract() - 0.42);
        let (angle, radius) = (p.x.atan2(p.y), vec2(p.x * 1.35, p.y).norm());
        let reach = (0.19 + 0.09 * angle.cos() + 0.07 * (2.0 * angle).cos())
            * (0.62 + 0.5 * (4.5 * angle + 9.0 * radius).cos().abs());
        inside(radius - reach) * inside(0.012 - (radius - 0.5 * reach).abs())
    };
    let ogee = ((uv.x - 0.5).abs() - 0.25 - 0.23 * (TAU * (uv.y - 0.5)).cos()).abs();
    let trellis = inside(ogee - 0.012 - 0.022 * (12.0 * TAU * uv.y).sin().max(0.0));
    let figure = palmette(0.0).max(palmette(0.5)).max(trellis);
    let slub = gradient(uv, [6, 128], 7);
    Texel { shade: 0.72 + 0.7 * figure + 0.1 * slub, accent: 1.0, gilt: 0.0, height_m: 0.0005 * (figure + slub) }
}

/// One cell of the vault: a rib, a shaded slope, a gilt bead, and a rosette on a coloured ground.
fn coffer(uv: Vec2) -> Texel {
    let p = uv.add_scalar(-0.5);
    let ring = p.abs().max();
    let radius = p.norm();
    let angle = p.y.atan2(p.x);
    let ground = inside(ring - 0.28);
    let recess = inside(ring - 0.34);
    let petal = (4.0 * angle).cos().abs();
    let inner_petal = (4.0 * angle).sin().abs();
    let rosette = inside(radius - 0.14 - 0.065 * petal);
    let carving = match radius {
        r if r < 0.035 => 1.9 - 25.0 * r,
        r if r < 0.075 + 0.04 * inner_petal => (0.5 + 1.2 * inner_petal) * (0.45 + 7.0 * r),
        r => (0.5 + 1.2 * petal) * (0.1 + 5.5 * r),
    };
    let cast_shadow = 0.35 + 0.35 * smoothstep(0.14, 0.24, radius - 0.065 * petal);
    let bead = mix(0.75, 0.3, saturate((ring - 0.28) / 0.06)) * (0.8 + 0.4 * (75.0 * p.abs().min()).cos());
    let rib = mix(0.6, 1.0, saturate((ring - 0.34) / 0.05)) * (1.0 - 0.22 * inside((ring - 0.425).abs() - 0.005));
    let shade = mix(rib, mix(bead, mix(cast_shadow, carving, rosette), ground), recess);
    let eggs = dome((ring - 0.31) / 0.03) * (37.5 * p.abs().min()).cos().abs();
    let pearls = dome((ring - 0.5) / 0.035) * (10.0 * TAU * p.abs().min()).cos().abs();
    let height_m = 0.018 * eggs + 0.014 * pearls - 0.012 * dome((ring - 0.425) / 0.014) + 0.02 * rosette * carving;
    Texel { shade, accent: ground, gilt: (recess - ground).max(rosette), height_m }
}

/// A gilt scroll on a coloured ground.
fn frieze(uv: Vec2) -> Texel {
    let height = scroll(uv);
    Texel { shade: 0.6 + 0.55 * height, accent: 1.0, gilt: smoothstep(0.05, 0.25, height), height_m: 0.012 * height }
}

/// The same scroll in gilt wood, with dirt in its hollows.
fn carving(uv: Vec2) -> Texel {
    let height = scroll(uv);
    Texel { shade: 0.3 + 0.9 * height.sqrt(), height_m: 0.007 * height, ..Texel::default() }
}

/// Bands of the scroll, painted between rules.
fn porcelain(uv: Vec2) -> Texel {
    let band = (5.0 * uv.y).fract();
    let rule = inside(0.46 - (band - 0.5).abs());
    Texel { shade: 1.0, accent: smoothstep(0.1, 0.5, scroll(vec2(uv.x, band))).max(rule), ..Texel::default() }
}

/// A row of carved beads along a moulding.
fn beads(uv: Vec2) -> Texel {
    let bead = dome((uv.add_scalar(-0.5) * 2.0).norm() / 1.05);
    Texel { shade: 0.45 + 0.7 * bead, height_m: 0.022 * bead, ..Texel::default() }
}

/// A raised field inside a gilt bead. A repeat is 1.5 m by 0.63 m.
fn panel(uv: Vec2) -> Texel {
    let outside_m = (uv.add_scalar(-0.5).abs().component_mul(&vec2(1.5, 0.63)) - vec2(0.58, 0.17)).max();
    let groove = |at_m: f32, width_m: f32| (-((outside_m - at_m) / width_m).powi(2)).exp();
    let shade = 1.0 - 0.35 * groove(0.02, 0.04) - 0.25 * groove(-0.06, 0.008);
    let height_m = 0.012 * smoothstep(-0.025, -0.06, outside_m);
    Texel { shade, accent: 0.0, gilt: inside((outside_m - 0.015).abs() - 0.015), height_m }
}

/// A block in the middle of each repeat, with shade between.
fn modillions(uv: Vec2) -> Texel {
    let gap = ((uv.x - 0.5).abs() - 0.175) / 0.325;
    Texel { shade: mix(0.55 + 0.4 * gap, 1.2, inside(gap)), ..Texel::default() }
}

/// Grain that runs along u.
fn wood(uv: Vec2) -> Texel {
    let rings = (14.0 * fbm(uv, [2, 9], 2, 0.4, 6)).rem_euclid(1.0) - 0.5;
    Texel { shade: 1.0 + 1.1 * fbm(uv, [5, 64], 3, 0.7, 5) + 0.3 * rings, ..Texel::default() }
}
