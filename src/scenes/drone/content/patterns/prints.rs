//! What is printed on the toys and books. The same marks give a print its colour, and its relief.

use super::strokes::{SEVEN, ZERO, to_glyph};
use super::{WHITE, joint, star};
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::{gradient, hash, random};

/// The faces of the blocks lie in a square of this many a side.
pub const FACES_ACROSS: usize = 4;

const PEARL: Vec3 = vec3(0.74, 0.75, 0.76);
const SIGNAL: Vec3 = vec3(0.9, 0.16, 0.01);
const PRIMER: Vec3 = vec3(0.12, 0.12, 0.13);
const CARBON: Vec3 = vec3(0.018, 0.02, 0.026);

/// One where `distance` is negative, with an edge about a texel wide.
fn inside(distance: f32) -> f32 {
    smoothstep(0.002, -0.002, distance)
}

/// Which face of a block a place is on, and how far it is raised: a letter, in a frame.
pub fn block_face(uv: Vec2) -> (usize, f32) {
    let cells = uv * FACES_ACROSS as f32;
    let face = cells.x as usize + FACES_ACROSS * cells.y as usize;
    let p = cells.map(f32::fract).add_scalar(-0.5);
    let letter = 0.44 * to_glyph(face, p / 0.44) - 0.048;
    (face, smoothstep(0.012, -0.012, letter.min(0.385 - p.amax())))
}

/// Beech, with paint on what is raised. It has worn off the edges.
pub fn letters(uv: Vec2) -> Vec4 {
    const PAINTS: [Vec3; 5] = [
        vec3(0.6, 0.035, 0.025),
        vec3(0.02, 0.16, 0.5),
        vec3(0.8, 0.42, 0.02),
        vec3(0.04, 0.3, 0.1),
        vec3(0.02, 0.3, 0.38),
    ];
    let (face, raised) = block_face(uv);
    let from_middle = (uv * FACES_ACROSS as f32).map(f32::fract).add_scalar(-0.5).amax();
    let worn = smoothstep(0.455, 0.49, from_middle + 0.035 * gradient(uv, [70, 70], 3));
    let paint = smoothstep(0.35, 0.65, raised) * (1.0 - worn);
    let beech = vec3(0.62, 0.48, 0.31) * (1.0 + 0.16 * gradient(uv, [10, 190], 4));
    mix(beech, PAINTS[face % PAINTS.len()], paint).push(mix(1.0, 0.62, paint))
}

/// On the drone's hull, u runs from tail to nose, and v round it from the keel. This is 0 on top and 1 at the keel.
fn from_spine(uv: Vec2) -> f32 {
    2.0 * (uv.y - 0.5).abs()
}

/// How deep the hull is cut: the joints of its panels, vents and screws.
pub fn hull_cuts(uv: Vec2) -> f32 {
    let down = from_spine(uv);
    let hatch = (vec2(uv.x - 0.44, 1.6 * down).abs() - vec2(0.17, 0.21)).sup(&Vec2::zeros()).norm() - 0.035;
    let joints = [hatch, uv.x - 0.72 + 0.14 * down, uv.x - 0.15 - 0.1 * down, 1.6 * (down - 0.52)];
    let joint_line = joints.into_iter().map(f32::abs).fold(1.0, f32::min) - 0.003;
    let slots = (1.0 - joint((uv.x + 0.25 * down) * 34.0, 0.2, 0.3)) * inside((uv.x - 0.27).abs() - 0.06);
    let vents = slots * inside((down - 0.31).abs() - 0.07);
    let screws = vec2((uv.x - 0.44).abs() - 0.165, 1.2 * (down - 0.115)).norm() - 0.009;
    inside(joint_line.min(screws)).max(vents)
}

/// Pearl white over a carbon belly, with racing stripes and a number.
pub fn livery(uv: Vec2) -> Vec4 {
    let down = from_spine(uv);
    let stripes = inside((down - 0.045).abs() - 0.032).max(inside(0.47 - 0.3 * (uv.x - 0.55).max(0.0) - down));
    let on_flank = vec2((uv.x - 0.49) * (uv.y - 0.5).signum(), 0.72 * (0.305 - down)) / 0.085;
    let digit = |glyph: usize, x: f32| to_glyph(glyph, on_flank - vec2(x + 0.18 * on_flank.y, 0.0));
    let number = inside(0.085 * digit(ZERO, -0.5).min(digit(SEVEN, 0.5)) - 0.009);
    let belly = inside(0.52 - down);
    let cuts = hull_cuts(uv);
    let dark = number.max(belly).max(cuts);
    let (grime, chipped) = hull_wear(uv);
    let paint = mix(mix(PEARL, SIGNAL, stripes), PRIMER, chipped) * (1.0 - grime);
    mix(paint, CARBON, dark).push((1.0 + 0.6 * belly + 2.0 * cuts + 1.5 * grime + chipped).min(2.0))
}

/// The soot that the jets leave on the tail and that streams back from each joint, and the chips out of the paint.
fn hull_wear(uv: Vec2) -> (f32, f32) {
    const STREAM: [f32; 4] = [0.006, 0.012, 0.02, 0.03];
    let streaks = 0.5 + 0.6 * gradient(uv, [5, 90], 11);
    let behind_joint = STREAM.iter().map(|ahead| hull_cuts(uv + vec2(*ahead, 0.0))).sum::<f32>() / STREAM.len() as f32;
    let smudges = smoothstep(0.0, 0.8, gradient(uv, [9, 14], 12));
    let grime = streaks * (0.8 * smoothstep(0.34, 0.0, uv.x) + 0.7 * behind_joint) + 0.16 * smudges;
    let flaking = gradient(uv, [70, 130], 13) + 0.6 * gradient(uv, [8, 12], 14) + 0.3 * smoothstep(0.5, 0.8, uv.x);
    (grime.clamp(0.0, 0.8), smoothstep(1.0, 1.06, flaking))
}

/// A twill of carbon fibre, whose tows shine in turns.
pub fn carbon(uv: Vec2) -> Vec4 {
    let tows = uv * 16.0;
    let across = if (tows.x as i32 + tows.y as i32) % 4 < 2 { (tows.x, 2.2) } else { (tows.y, 0.9) };
    (WHITE * across.1 * (0.5 + 0.5 * joint(across.0, 0.0, 0.4))).push(1.5 - 0.25 * across.1)
}

/// The seams between the pressed plates of a top's dome, whose v runs from its rim up.
pub fn tin_seams(uv: Vec2) -> f32 {
    let meridians = 1.0 - joint(uv.x * 6.0, 0.004, 0.016);
    meridians.max(smoothstep(0.012, 0.004, (uv.y - 0.62).abs()))
}

/// Lithographed tin, chipped along its seams.
pub fn tin(uv: Vec2) -> Vec4 {
    let cell = vec2((uv.x * 18.0).fract() - 0.5, (uv.y - 0.075) * 4.4);
    let band = inside((uv.y - 0.075).abs() - 0.06) * (1.0 - inside(0.1 * star(cell, 0.22)));
    let beside_seam = (1.0 - joint(uv.x * 6.0, 0.0, 0.12)).max(smoothstep(0.07, 0.0, (uv.y - 0.62).abs()));
    let flaking = gradient(uv, [90, 26], 5) + 0.5 * gradient(uv, [11, 4], 6) + 0.45 * beside_seam;
    let chipped = smoothstep(0.86, 0.92, flaking);
    let grime = 1.0 - 0.3 * beside_seam - 0.65 * tin_seams(uv);
    (WHITE * grime * mix(1.0, 0.25, band.max(chipped))).push(1.0 + 1.6 * chipped + 0.4 * beside_seam)
}

/// Four designs side by side, each with gilt bands and a title that runs down it.
pub fn spines(uv: Vec2) -> Vec3 {
    const GILT: Vec3 = vec3(2.0, 2.4, 1.4);
    const LETTER_PITCH: f32 = 0.042;
    let design = (uv.x * 4.0) as i32;
    let across = (uv.x * 4.0).fract() - 0.5;
    let bands = [0.07, 0.1, 0.93, if design % 2 == 0 { 0.9 } else { 0.24 }];
    let band = bands.iter().any(|y| (uv.y - y).abs() < 0.005);
    let half_title = 0.12 + 0.14 * random(design, 0, 1);
    let from_middle = 0.58 - uv.y;
    let letter = (from_middle / LETTER_PITCH).floor();
    let on_letter = vec2(1.05 * (from_middle / LETTER_PITCH - letter - 0.5), 3.4 * across);
    let is_letter = ((letter + 0.5) * LETTER_PITCH).abs() < half_title
        && to_glyph(hash(letter as i32, design, 2) as usize % 13, on_letter) < 0.1;
    let is_label = design % 2 == 1 && across.abs() < 0.3 && from_middle.abs() < half_title + 0.04;
    let cloth = WHITE * (0.92 + 0.1 * gradient(uv, [24, 12], 3)) * if is_label { 0.3 } else { 1.0 };
    if band || is_letter { GILT } else { cloth }
}
