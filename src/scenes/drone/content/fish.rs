//! The fish: their bodies, fins and markings. Each is one long, and swims towards +X.

use std::f32::consts::{PI, TAU};

use super::model::detail::Detail;
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::LevelOfDetail;
use crate::geometry::shapes::{ellipsoid, surface};
use crate::gl::shared_constants;

shared_constants! { "drone/constants.glsl" => SCALES: f32, FIN: f32, EYE: f32 }

#[derive(Clone, Copy, Debug)]
pub enum Species {
    Tetra,
    Angel,
    Goldfish,
}

/// Rays that fan out from the body's outline, in the plane z = 0.
struct Fin {
    /// The two ends of its root, and the tips of its first and last rays.
    root: [Vec2; 2],
    tips: [Vec2; 2],
    /// How much shorter the middle rays are; negative for a rounded fin.
    fork: f32,
}

const fn fin(root: [[f32; 2]; 2], tips: [[f32; 2]; 2], fork: f32) -> Fin {
    Fin {
        root: [vec2(root[0][0], root[0][1]), vec2(root[1][0], root[1][1])],
        tips: [vec2(tips[0][0], tips[0][1]), vec2(tips[1][0], tips[1][1])],
        fork,
    }
}

const TAIL_ROOT: [[f32; 2]; 2] = [[-0.46, 0.04], [-0.46, -0.04]];
const TETRA_FINS: [Fin; 3] = [
    fin(TAIL_ROOT, [[-0.76, 0.17], [-0.76, -0.17]], 0.45),
    fin([[0.06, 0.12], [-0.1, 0.1]], [[-0.08, 0.29], [-0.16, 0.15]], 0.0),
    fin([[-0.05, -0.11], [-0.34, -0.05]], [[-0.17, -0.24], [-0.38, -0.08]], 0.15),
];
const ANGEL_FINS: [Fin; 4] = [
    fin(TAIL_ROOT, [[-0.9, 0.3], [-0.9, -0.3]], 0.15),
    fin([[0.14, 0.33], [-0.42, 0.06]], [[-0.52, 1.0], [-0.52, 0.16]], 0.1),
    fin([[0.06, -0.35], [-0.42, -0.06]], [[-0.58, -1.02], [-0.52, -0.16]], 0.1),
    fin([[0.22, -0.27], [0.17, -0.3]], [[-0.08, -1.05], [-0.07, -1.0]], 0.0),
];
const GOLDFISH_FINS: [Fin; 4] = [
    fin(TAIL_ROOT, [[-1.15, 0.36], [-1.12, -0.46]], 0.42),
    fin([[0.14, 0.23], [-0.3, 0.12]], [[-0.1, 0.55], [-0.44, 0.22]], -0.15),
    fin([[0.1, -0.22], [0.0, -0.22]], [[-0.08, -0.5], [-0.2, -0.36]], -0.2),
    fin([[-0.22, -0.15], [-0.34, -0.1]], [[-0.42, -0.42], [-0.5, -0.24]], -0.2),
];

impl Species {
    pub const ALL: [Self; 3] = [Self::Tetra, Self::Angel, Self::Goldfish];

    /// Half the body's height and half its thickness, and its fins.
    fn build(self) -> (Vec2, &'static [Fin]) {
        match self {
            Self::Tetra => (vec2(0.135, 0.065), &TETRA_FINS),
            Self::Angel => (vec2(0.38, 0.1), &ANGEL_FINS),
            Self::Goldfish => (vec2(0.265, 0.18), &GOLDFISH_FINS),
        }
    }

    /// Along the body and round it.
    fn coarse_cells(self) -> [usize; 2] {
        if matches!(self, Self::Tetra) { [4, 5] } else { [10, 6] }
    }

    /// The colour at a point of its side, or of a fin.
    fn marking(self, p: Vec2) -> Vec3 {
        const SILVER: Vec3 = vec3(0.72, 0.72, 0.64);
        match self {
            Self::Tetra => {
                let body = mix(SILVER, vec3(0.1, 0.09, 0.04), smoothstep(0.04, 0.08, p.y));
                let red = smoothstep(0.01, -0.01, p.y) * smoothstep(0.25, 0.05, p.x) * smoothstep(-0.56, -0.46, p.x);
                let stripe = smoothstep(0.04, 0.02, (p.y - 0.03).abs()) * smoothstep(-0.42, -0.3, p.x);
                mix(mix(body, vec3(0.95, 0.02, 0.02), red), vec3(0.02, 0.9, 1.9), stripe)
            }
            Self::Angel => {
                let bars = smoothstep(0.35, 0.7, (TAU * (p.x + 0.4 * p.y * p.y - 0.02) / 0.32).cos());
                let crown = smoothstep(0.0, 0.35, p.y) * smoothstep(-0.2, 0.2, p.x);
                mix(mix(SILVER, vec3(0.85, 0.5, 0.08), crown), Vec3::repeat(0.015), 0.95 * bars)
            }
            Self::Goldfish => {
                let gold = mix(vec3(1.0, 0.5, 0.08), vec3(0.9, 0.13, 0.005), smoothstep(-0.2, 0.1, p.y));
                mix(gold, vec3(1.0, 0.75, 0.55), smoothstep(-0.55, -1.1, p.x))
            }
        }
    }

    /// `data.y` says what each vertex is part of.
    pub fn mesh(self, detail: Detail) -> Mesh {
        let (half, fins) = self.build();
        let girth = |along: f32| (PI * along.powf(1.45)).sin().max(0.0).powf(0.75) + 0.04 / half.x * (1.0 - along);
        let body = surface(detail.pick(36, self.coarse_cells()[0]), detail.pick(24, self.coarse_cells()[1]), |u, v| {
            let (sin, cos) = (TAU * v).sin_cos();
            vec3(u - 0.5, half.x * girth(u) * cos, half.y * girth(u) * sin)
        });
        let fan = |fin: &Fin| {
            surface(detail.pick(10, 2), detail.pick(8, 1), |u, v| {
                let root = mix(fin.root[0], fin.root[1], u);
                let ray = (mix(fin.tips[0], fin.tips[1], u) - root) * (1.0 - fin.fork * (PI * u).sin());
                (root + ray * v).push(0.025 * v * (9.0 * u).sin())
            })
        };
        let painted = |mesh: Mesh, part: f32| {
            mesh.with(|vertex| (vertex.color, vertex.data.y) = (self.marking(vertex.position.xy()).push(1.0), part))
        };
        let eye = |side: f32| {
            let disc = |radius: f32, bulge: f32, color: Vec3| {
                ellipsoid(vec3(radius, radius, bulge), [-90.0, 90.0], detail.pick(10, 4), detail.pick(6, 3))
                    .moved(vec3(0.36, 0.03, side * 0.92 * half.y * girth(0.86)))
                    .with(|vertex| (vertex.color, vertex.data.y) = (color.push(1.0), EYE))
            };
            [disc(0.043, 0.018, vec3(0.8, 0.6, 0.3)), disc(0.029, 0.024, Vec3::zeros())]
        };
        let has_eyes = detail.is_finest() || !matches!(self, Self::Tetra);
        let eyes = [1.0, -1.0].into_iter().filter(|_| has_eyes).flat_map(eye);
        let fins = fins.iter().map(|fin| painted(fan(fin), FIN));
        fins.chain([painted(body.facing(|p| p), SCALES)]).chain(eyes).collect()
    }
}
