//! Builders for what is sewn: cushions, curtains, a throw and a pouf.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::detail::Detail;
use crate::geometry::math::{Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::noise::gradient;
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes::{superellipse, surface, tube};

/// Two sheets and the piping of their seam, which curves in between its corners. Puckers run from the seam, and
/// longer folds from the corners.
pub fn pillow([width, height, thickness]: [f32; 3], seed: u32, detail: Detail) -> Vec<Mesh> {
    const PIPING_M: f32 = 0.0045;
    let point = |u: f32, v: f32, side: f32| {
        let fullness = ((1.0 - u * u) * (1.0 - v * v)).max(0.0).powf(0.42);
        let round = vec2(v.atan2(u) / TAU, 0.3 * fullness);
        let puckers = 0.3 * (1.0 - fullness) * gradient(round, [26, 2], seed) * detail.pick(1.0, 0.0);
        let folds = 0.42 * fullness * (1.0 - fullness) * gradient(round, [9, 2], seed + 1);
        let slump = 0.09 * smoothstep(0.0, 1.0, v) * (1.0 - u * u).powi(2);
        let (x, y) = (u * width * (0.9 + 0.1 * v * v), height * (v * (0.9 + 0.1 * u * u) - slump));
        vec3(x, y, side * thickness * fullness * (1.0 - 0.14 * v + puckers + folds)) * 0.5
    };
    let cells = detail.pick(30, 6);
    let sheet = |side: f32| {
        surface(cells, cells, move |u, v| {
            let [u, v] = [u * side + 0.5 - 0.5 * side, v].map(|t| (PI * t - FRAC_PI_2).sin());
            point(u, v, side)
        })
    };
    let steps = detail.pick(64, 16);
    let on_seam = |step: usize| {
        let round = superellipse(step as f32 / steps as f32, 1.0);
        point(round.x / round.amax(), round.y / round.amax(), 0.0)
    };
    let seam: Vec<Vec3> = (0..=steps).map(on_seam).collect();
    vec![sheet(1.0), sheet(-1.0), tube(&seam, detail.pick(5, 3), |_| PIPING_M)]
}

/// It hangs left of its outer edge at x = 0, from its hem at y = 0, and is gathered by a tie.
pub fn curtain(detail: Detail) -> Mesh {
    const LENGTH_M: f32 = 2.2;
    const TIE: f32 = 0.3;
    const FOLDS: f32 = 6.5;
    surface(detail.pick(96, 26), detail.pick(28, 8), |u, v| {
        let flare = if v > TIE {
            0.56 * ((v - TIE) / (1.0 - TIE) * FRAC_PI_2).sin().max(0.0).powf(0.75)
        } else {
            0.14 * ((TIE - v) / TIE * FRAC_PI_2).sin()
        };
        let width = 0.13 + flare;
        let inwards = 1.0 - u;
        // The folds are even at the rod, and wander and merge below it.
        let wander = 2.2 * gradient(vec2(inwards, v), [4, 2], 3) * smoothstep(1.0, 0.7, v);
        let phase = inwards * TAU * FOLDS + wander;
        let depth = (0.022 + 0.04 * width) * (phase.sin() + detail.pick(0.22, 0.0) * (2.3 * phase + 5.0 * v).sin());
        vec3(-inwards * width + 0.012 * width * (2.0 * phase).sin(), v * LENGTH_M, depth)
    })
}

/// A blanket over the sofa's arm, whose top is a half cylinder about Z.
pub fn throw(detail: Detail) -> Mesh {
    const ARM_RADIUS_M: f32 = 0.152;
    surface(detail.pick(36, 6), detail.pick(20, 10), |u, v| {
        let along_m = mix(-0.36, PI * ARM_RADIUS_M + 0.06, v);
        let over_m = along_m.clamp(0.0, PI * ARM_RADIUS_M);
        let (sin, cos) = (over_m / ARM_RADIUS_M).sin_cos();
        let hang_m = (along_m - over_m).abs();
        let z = mix(-0.23, 0.23, u);
        let ripple = (42.0 * z + 2.0 * v).sin();
        let radius_m = ARM_RADIUS_M + 0.007 * (1.0 + ripple);
        let x = -radius_m * cos - hang_m * 0.06 * (ripple - 0.6);
        vec3(x, radius_m * sin - hang_m, z * (1.0 + 0.3 * hang_m))
    })
}

/// A tenth of a pouf, with a dimple for its button.
pub fn pouf_segment(detail: Detail) -> Mesh {
    surface(detail.pick(6, 2), detail.pick(12, 6), |u, v| {
        let (sin, cos) = mix(-70.0_f32, 89.0, (v * FRAC_PI_2).sin()).to_radians().sin_cos();
        let swell = 1.0 + 0.07 * (PI * u).sin().max(0.0).powf(0.6) * cos.powf(0.3);
        let radius = 0.27 * cos.powf(0.7) * swell;
        let angle = u * TAU / 10.0;
        let dimple = 0.035 * (-(radius / 0.07).powi(2)).exp();
        vec3(radius * angle.sin(), 0.14 + (0.15 * sin - dimple) * swell, radius * angle.cos())
    })
}
