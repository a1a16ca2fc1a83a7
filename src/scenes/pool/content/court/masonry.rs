//! Walls, blocks and turned stone, with texture coordinates in metres.

use std::f32::consts::PI;

use crate::geometry::math::{Vec2, Vec3, mix, unit_or, vec2, vec3};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{Arch, BAY_M};

/// Large faces are cut to this size, because part of their light is stored in vertices.
const LIGHT_CELL_M: f32 = 1.3;
const NICHE_SHADE: Vec3 = vec3(0.2, 0.17, 0.22);

/// Projects a texture that repeats every `period_m` along whichever axis each vertex faces.
pub fn tiled(mesh: Mesh, period_m: f32) -> Mesh {
    mesh.with(|vertex| {
        let p = vertex.position;
        vertex.uv = [p.zy(), p.xz(), p.xy()][vertex.normal.iamax()] / period_m;
    })
}

/// A box with the texture laid on at the scale of a bay.
pub fn block(center: Vec3, half_size: Vec3) -> Mesh {
    tiled(shapes::subdivided_cuboid(center, half_size, LIGHT_CELL_M), BAY_M)
}

/// Drops the faces that point along `hidden`, where something else covers them.
pub fn without_face(mut mesh: Mesh, hidden: Vec3) -> Mesh {
    mesh.triangles.retain(|triangle| mesh.vertices[triangle[0] as usize].normal.dot(&hidden) < 0.9);
    mesh
}

/// A lathed shape whose texture repeats `repeats.x` times round and `repeats.y` times a metre up.
pub fn lathed(profile: &[[f32; 2]], sides: usize, repeats: Vec2) -> Mesh {
    shapes::lathe(profile, sides).with(|vertex| {
        vertex.uv = vec2(vertex.uv.x, vertex.position.y).component_mul(&repeats);
    })
}

/// A lathe through a smooth curve, whose texture goes `repeats` times round and once up.
pub fn thrown(profile: &[[f32; 2]], steps: usize, sides: usize, repeats: f32) -> Mesh {
    let height_m = profile.iter().map(|point| point[1]).fold(1e-3, f32::max);
    let points: Vec<[f64; 2]> = profile.iter().map(|point| point.map(f64::from)).collect();
    shapes::smooth_lathe(&points, steps, sides)
        .with(|vertex| vertex.uv = vec2(vertex.uv.x * repeats, 0.99 * vertex.position.y / height_m))
}

/// A profile of (outset, height) points, from the bottom up, run round a rectangle and closed on top.
pub fn squared(profile: &[[f32; 2]], half_size: Vec2) -> Mesh {
    let outline = |outset: f32, y: f32| {
        let half = half_size.add_scalar(outset);
        [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]].map(|[x, z]| vec3(x * half.x, y, z * half.y))
    };
    let [outset, top] = profile[profile.len() - 1];
    let [a, b, c, d, _] = outline(outset, top);
    let sides = shapes::sweep(profile, |outset, y| outline(outset, y).to_vec());
    tiled(sides.into_iter().chain([shapes::face([a, b, c, d])]).collect(), 1.2)
}

/// A profile of (z, height) points, from the bottom up, run along x.
pub fn moulding(profile: &[[f32; 2]], length_m: f32) -> Mesh {
    let strips = shapes::sweep(profile, |z, y| vec![vec3(-0.5 * length_m, y, z), vec3(0.5 * length_m, y, z)]);
    tiled(strips.into_iter().collect(), 1.2)
}

/// A band of wall about x = 0 that faces +z. Its texture repeats in tiles of `tile_m`, from its lower edge.
pub fn course(width_m: f32, [bottom, top]: [f32; 2], z: f32, tile_m: [f32; 2]) -> Mesh {
    let size = vec2(width_m, top - bottom);
    let cells = size.map(|length_m| (length_m / LIGHT_CELL_M).ceil() as usize);
    shapes::panel(vec3(-0.5 * width_m, bottom, z), Vec3::x() * size.x, Vec3::y() * size.y, cells.into())
        .with(|vertex| vertex.uv = vec2(vertex.position.x / tile_m[0], (vertex.position.y - bottom) / tile_m[1]))
}

/// What fills an arch down to `bottom_y`, facing +z.
pub fn arched_panel(arch: Arch, bottom_y: f32, rows: usize, period_m: f32) -> Mesh {
    shapes::grid(2, rows + 1, |column, row| {
        let edge = arch.point(row.saturating_sub(1) as f32 / rows as f32 - 1.0, 0.01).abs();
        let p = vec2(edge.x * (column as f32 - 1.0), if row == 0 { bottom_y } else { edge.y });
        Vertex::new(p.push(0.0), Vec3::z(), p / period_m)
    })
}

/// A raised band round an arch, whose inner edge may be cut into lobes.
#[derive(Clone, Copy)]
pub struct Archivolt {
    pub arch: Arch,
    /// How far its inner and its outer edge lie outside the opening.
    pub outsets_m: [f32; 2],
    /// The z of its back and of its face.
    pub depths_m: [f32; 2],
    /// On each half of the arch.
    pub lobes: usize,
    pub lobe_depth_m: f32,
    pub segments_per_lobe: usize,
}

impl Archivolt {
    /// With a single segment to a lobe, only the face is made.
    pub fn mesh(&self) -> Mesh {
        let half = self.lobes * self.segments_per_lobe;
        let [back, front] = self.depths_m;
        let rings = self.arch.radius * 4.5;
        let edge = |i: usize, is_outer: bool| {
            let cusp = 1.0 - (PI * i as f32 / self.segments_per_lobe as f32).sin().abs();
            let inner = self.outsets_m[0] - self.lobe_depth_m * cusp;
            self.arch.point(i as f32 / half as f32 - 1.0, if is_outer { self.outsets_m[1] } else { inner })
        };
        let strip = |sides: [(bool, f32, f32); 2]| {
            let mesh = shapes::grid(2 * half, 1, |i, side| {
                let (is_outer, z, v) = sides[side];
                Vertex::new(edge(i, is_outer).push(z), Vec3::z(), vec2(rings * i as f32 / half as f32, v))
            });
            mesh.flipped().smoothed()
        };
        let face = strip([(false, front, 0.02), (true, front, 0.98)]);
        if self.segments_per_lobe == 1 {
            return face;
        }
        let reveal = strip([(false, back, 0.66), (false, front, 0.68)]);
        [face, reveal, strip([(true, front, 0.66), (true, back, 0.68)])].into_iter().collect()
    }
}

/// Tiers of small niches along x, each of which stands further out towards +z than the one below.
pub fn muqarnas(width_m: f32, cells: usize, tiers: usize, tier_m: Vec2, [columns, rows]: [usize; 2]) -> Mesh {
    let tier = |tier: usize| {
        shapes::grid(cells * columns, rows, |column, row| {
            let across = 2.0 * (column as f32 / columns as f32 + 0.5 * tier as f32).fract() - 1.0;
            let up = (row as f32 / rows as f32).powf(0.6);
            let niche = (1.0 - across * across - up.powi(4)).max(0.0).sqrt();
            let x = width_m * (column as f32 / (cells * columns) as f32 - 0.5);
            let out = (1.0 - niche) * up.sqrt() - 0.25 * niche * up;
            let position = vec3(x, (tier as f32 + up) * tier_m.y, (tier as f32 + out) * tier_m.x);
            // Little light gets into the head of a niche.
            let color = mix(Vec3::repeat(1.0), NICHE_SHADE, (1.6 * niche * up).min(1.0)).push(1.0);
            Vertex { color, ..Vertex::new(position, Vec3::z(), position.xy() / 1.2) }
        })
    };
    (0..tiers).map(tier).collect::<Mesh>().faceted()
}

/// A square wall in the XY plane with an arch cut from its lower edge.
pub struct ArchedWall {
    pub arch: Arch,
    pub side_m: f32,
    pub bottom_y: f32,
    pub half_thickness_m: f32,
    /// Points on each half of the opening.
    pub points: usize,
    /// Rows of cells between the opening and the wall's edge.
    pub rings: usize,
}

impl ArchedWall {
    /// The face towards +z if `side` is 1, and the other if it is -1.
    pub fn face(&self, side: f32, period_m: f32) -> Mesh {
        let spokes = self.spokes();
        shapes::grid(spokes.len() - 1, self.rings, |spoke, ring| {
            let p = mix(spokes[spoke].0, spokes[spoke].1, ring as f32 / self.rings as f32);
            Vertex::new(p.push(side * self.half_thickness_m), Vec3::z() * side, p / period_m)
        })
    }

    /// The underside of the arch.
    pub fn soffit(&self) -> Mesh {
        let spokes = self.spokes();
        let mut length_m = 0.0;
        shapes::grid(1, spokes.len() - 1, |side, spoke| {
            let p = spokes[spoke].0;
            let before = spokes[spoke.saturating_sub(1)].0;
            length_m += if side == 0 { (p - before).norm() } else { 0.0 };
            let heading = spokes[(spoke + 1).min(spokes.len() - 1)].0 - before;
            let z = (2.0 * side as f32 - 1.0) * self.half_thickness_m;
            Vertex::new(p.push(z), unit_or(vec3(-heading.y, heading.x, 0.0), -Vec3::y()), vec2(z, length_m) / 0.6)
        })
    }

    /// Pairs of a point on the opening and a point on the wall's edge, from the right foot over to the left one.
    fn spokes(&self) -> Vec<(Vec2, Vec2)> {
        let on_curve = |i: usize| self.arch.point(i as f32 / (self.points - 1) as f32 - 1.0, 0.0).abs();
        let mut opening: Vec<Vec2> = (0..self.points).map(on_curve).collect();
        if opening[0].y > self.bottom_y + 0.01 {
            opening.insert(0, vec2(opening[0].x, self.bottom_y));
        }

        let corner = opening.len() / 2;
        let apex = opening.len() - 1;
        let on_edge = |i: usize| {
            let up = (i as f32 / corner as f32).min(1.0);
            let inward = i.saturating_sub(corner) as f32 / (apex - corner) as f32;
            vec2(0.5 * self.side_m * (1.0 - inward), self.bottom_y + self.side_m * up)
        };
        let right = || opening.iter().enumerate().map(|(i, &p)| (p, on_edge(i)));
        let mirrored = |(a, b): (Vec2, Vec2)| (vec2(-a.x, a.y), vec2(-b.x, b.y));
        right().chain(right().rev().skip(1).map(mirrored)).collect()
    }
}
