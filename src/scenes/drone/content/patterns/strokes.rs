//! Letters and digits as strokes, for what is printed on the toys.

use crate::geometry::math::{Vec2, saturate, vec2};

/// Each is a list of lines through the points of a grid, 0 to 4 across and 0 to 6 up; a point is its two digits.
const GLYPHS: [&[&[u8]]; 16] = [
    &[&[0, 26, 40], &[12, 32]],                              // A
    &[&[0, 6, 26, 35, 34, 23, 3], &[23, 33, 42, 41, 30, 0]], // B
    &[&[45, 36, 16, 5, 1, 10, 30, 41]],                      // C
    &[&[0, 6, 26, 44, 42, 20, 0]],                           // D
    &[&[46, 6, 0, 40], &[3, 33]],                            // E
    &[&[0, 6], &[46, 2], &[13, 40]],                         // K
    &[&[0, 6, 22, 46, 40]],                                  // M
    &[&[0, 6, 36, 45, 44, 33, 3], &[23, 40]],                // R
    &[&[45, 36, 16, 5, 4, 13, 33, 42, 41, 30, 10, 1]],       // S
    &[&[6, 46], &[26, 20]],                                  // T
    &[&[6, 23, 46], &[23, 20]],                              // Y
    &[&[6, 46, 0, 40]],                                      // Z
    &[&[0, 6], &[40, 46], &[3, 43]],                         // H
    &[&[5, 16, 36, 45, 44, 1, 0, 40]],                       // 2
    &[&[10, 1, 5, 16, 36, 45, 41, 30, 10]],                  // 0
    &[&[6, 46, 10]],                                         // 7
];
pub const ZERO: usize = 14;
pub const SEVEN: usize = 15;

pub fn to_segment(p: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = to - from;
    (p - from - along * saturate((p - from).dot(&along) / along.norm_squared())).norm()
}

/// The distance from `p` to the strokes of a glyph that is one high, and has its middle at the origin.
pub fn to_glyph(glyph: usize, p: Vec2) -> f32 {
    let point = |digits: u8| vec2(f32::from(digits / 10) - 2.0, f32::from(digits % 10) - 3.0) / 6.0;
    let segments = GLYPHS[glyph % GLYPHS.len()].iter().flat_map(|line| line.windows(2));
    segments.map(|ends| to_segment(p, point(ends[0]), point(ends[1]))).fold(f32::MAX, f32::min)
}
