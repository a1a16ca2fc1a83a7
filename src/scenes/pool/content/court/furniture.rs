//! What furnishes the galleries: benches with cushions, rugs, and tables laid for tea.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::lanterns::{self, BRASS};
use super::masonry::{block, lathed, thrown, tiled, without_face};
use super::{CourtBuilder, Detail, Material, SurfaceKind, horizontal, uniform};
use crate::geometry::math::{Vec3, mix, rotation, smoothstep, translation, vec2, vec3};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::on_plane;
use crate::scenes::pool::content::textures::Layer;

const CLOTH: Material = Material::stone(Layer::Brocade);
const CUSHIONS: [Vec3; 4] =
    [vec3(0.55, 0.25, 0.04), vec3(0.03, 0.17, 0.2), vec3(0.4, 0.04, 0.05), vec3(0.5, 0.4, 0.25)];

pub fn build(builder: &mut CourtBuilder) {
    let facing_the_court = |at: [f32; 2]| translation(on_plane(at)) * rotation(Vec3::y(), -FRAC_PI_2 * at[0].signum());
    for &at in &builder.plan.benches {
        builder.within(facing_the_court(at), bench);
    }
    for &at in &builder.plan.tables {
        builder.within(facing_the_court(at), tea_table);
    }
}

/// Its back is to -z.
fn bench(builder: &mut CourtBuilder) {
    let base = without_face(block(vec3(0.0, 0.19, 0.0), vec3(1.0, 0.19, 0.38)), -Vec3::y());
    builder.add(Material::stone(Layer::Panelling), tiled(base, 0.38));
    let mattress = match builder.detail {
        Detail::Fine => shapes::superellipsoid(vec3(0.98, 0.08, 0.39), 0.3, 24).moved(Vec3::y() * 0.45),
        Detail::Coarse => block(Vec3::y() * 0.45, vec3(0.96, 0.07, 0.38)),
    };
    builder.add(CLOTH.tinted(vec3(0.25, 0.025, 0.03)), tiled(mattress, 0.3));
    let mut rng = builder.rng(0);
    for (i, color) in CUSHIONS.into_iter().enumerate() {
        let cells = builder.by_detail(2, 14);
        // Plump in its middle, and pinched at its seam, whose corners stand out.
        let cushion = shapes::surface(cells, cells, |u, v| {
            let p = vec2(u, v).map(|x| -(PI * x).cos());
            let plump = ((1.0 - p.x * p.x) * (1.0 - p.y * p.y)).max(0.0).powf(0.45);
            let creases = 0.012 * (9.0 * p.y.atan2(p.x) + 2.0 * i as f32).sin() * p.norm_squared();
            let dent = 0.04 * (-8.0 * p.x * p.x).exp() * p.y.max(0.0);
            vec3(p.x * (0.22 + 0.025 * p.y * p.y), p.y * (0.2 + 0.025 * p.x * p.x) - dent, (0.11 + creases) * plump)
        });
        let cushion = cushion.with(|vertex| {
            vertex.uv = vertex.position.xy() / 0.22;
            // It is in the shade of the seat and of its neighbours.
            vertex.color *= smoothstep(-0.32, 0.05, vertex.position.y) * (0.5 + 6.0 * vertex.position.z);
        });
        let back = cushion.clone().transformed(&rotation(Vec3::y(), PI));
        let place = translation(vec3(0.47 * (i as f32 - 1.5), 0.72, uniform(&mut rng, -0.24, -0.14)))
            * rotation(Vec3::y(), uniform(&mut rng, -0.3, 0.3))
            * rotation(Vec3::x(), uniform(&mut rng, -0.5, -0.25));
        for half in [cushion, back].into_iter().take(builder.by_detail(1, 2)) {
            builder.add(CLOTH.tinted(color), half.transformed(&place));
        }
    }
    [-0.6, 0.0, 0.6].into_iter().for_each(|x| builder.add_post(Vec3::x() * x, 0.42, 0.0));
}

/// A brass tray on a wooden stand, on a rug, with a pouf beside it.
fn tea_table(builder: &mut CourtBuilder) {
    let profiles = &builder.plan.profiles;
    builder.add_flame(vec3(0.14, 0.55, 0.1), 0.22, false);
    builder.add_halo(vec3(0.14, 0.55, 0.1), 0.4);
    let rug = shapes::panel(vec3(-1.05, 0.012, -0.5), Vec3::z() * 1.4, Vec3::x() * 2.1, [2, 3]);
    builder.add(Material::new(SurfaceKind::Backdrop, Layer::Rug), rug);
    let sides = builder.by_detail(8, 36);
    builder.add(Material::stone(Layer::Panelling), lathed(&[[0.25, 0.0], [0.25, 0.385]], 8, vec2(4.0, 2.6)).faceted());
    let tray = shapes::lathe(&profiles.table, sides).with(|vertex| vertex.uv = vertex.position.xz() / 0.25);
    builder.add(Material { layer: Layer::Chased, ..BRASS }, tray);
    let pouf = shapes::superellipsoid(vec3(0.25, 0.14, 0.25), 0.75, sides).moved(vec3(0.75, 0.13, 0.3));
    builder.add(CLOTH.tinted(CUSHIONS[0]), tiled(pouf, 0.3));
    builder
        .within(translation(vec3(0.14, 0.4, 0.1)), |builder| lanterns::candle(builder, SurfaceKind::Stone, 0.03, 0.1));
    builder.add_prop(Vec3::y() * 0.1, 0.0, 0.36);
    if builder.is_fine() {
        let pot = vec3(-0.08, 0.4, -0.04);
        // A cubic Bézier curve.
        let curve = |points: [[f32; 2]; 4]| -> [Vec3; 12] {
            let [a, b, c, d] = points.map(|[x, y]| pot + vec3(0.7 * x, y, -0.7 * x));
            let at = |t: f32| mix(mix(mix(a, b, t), mix(b, c, t), t), mix(mix(b, c, t), mix(c, d, t), t), t);
            std::array::from_fn(|i| at(i as f32 / 11.0))
        };
        builder.add(BRASS, thrown(&profiles.teapot, 3, 24, 1.0).moved(pot));
        let spout = curve([[0.06, 0.05], [0.16, 0.04], [0.08, 0.16], [0.16, 0.17]]);
        let handle = curve([[-0.065, 0.06], [-0.15, 0.07], [-0.15, 0.21], [-0.04, 0.15]]);
        builder.add(BRASS, shapes::tube(&spout, 6, |t| 0.015 - 0.009 * t));
        builder.add(BRASS, shapes::tube(&handle, 5, |_| 0.006));
        for cup in (0..3).map(|i| horizontal(0.3 * TAU + 0.7 * i as f32) * 0.23 + Vec3::y() * 0.4) {
            builder.add(
                Material::stone(Layer::Pottery),
                thrown(&[[0.02, 0.0], [0.028, 0.03], [0.03, 0.07]], 1, 8, 1.0).two_sided().moved(cup),
            );
        }
    }
}
