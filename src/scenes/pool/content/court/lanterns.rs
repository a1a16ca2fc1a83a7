//! Lanterns of pierced brass, and candles.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::masonry::lathed;
use super::{CourtBuilder, Material, SurfaceKind, glowing, horizontal};
use crate::geometry::math::{Vec3, rotation, scaling, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{PIERCED_REPEATS, pierced_uv};
use crate::scenes::pool::content::textures::Layer;

pub const BRASS: Material = Material::new(SurfaceKind::Brass, Layer::Brass).tinted(vec3(0.95, 0.6, 0.24));
const BRONZE: Material = BRASS.tinted(vec3(0.5, 0.3, 0.12));
const SHELL: Material = Material { layer: Layer::Pierced, ..BRONZE };
/// The powers of the flames' rays, and of the glow of a lantern on the floor.
const HANGING_POWER: f32 = 1.9;
const STANDING_POWER: f32 = 0.5;
const STANDING_GLOW: f32 = 0.4;
/// What the ground and the walls give back to a lantern's outside.
const BOUNCED: f32 = 0.14;
const FLAME_GLOW: f32 = 3.0;

/// Gives a turned shape about the flame the texture that the flame sees.
fn pierced(profile: &[[f32; 2]], sides: usize) -> Mesh {
    shapes::lathe(profile, sides)
        .with(|vertex| vertex.uv = vec2(vertex.uv.x * PIERCED_REPEATS, pierced_uv(vertex.position).y))
}

/// A globe on a chain that reaches up to `top_y`. Its flame becomes the builder's own.
pub fn hanging(builder: &mut CourtBuilder, flame: Vec3, scale: f32, top_y: f32, gain: f32) {
    let profiles = &builder.plan.profiles;
    builder.add_flame(flame, HANGING_POWER * gain, true);
    builder.add_halo(flame, scale * gain.sqrt());
    builder.unturned(flame, |builder| {
        builder.add(
            BRONZE.tinted(Vec3::repeat(0.1)),
            shapes::tube(&[Vec3::y() * 0.3, Vec3::y() * (top_y - flame.y)], 3, |_| 0.008),
        );
        builder.within(scaling(Vec3::repeat(scale)), |builder| {
            let rows: Vec<_> = profiles.lantern_globe.iter().copied().step_by(builder.by_detail(2, 1)).collect();
            builder.add_floodlit(SHELL, glowing(pierced(&rows, builder.by_detail(6, 18)), gain), |_| BOUNCED);
            if builder.is_fine() {
                let finial = lathed(&profiles.lantern_finial, 6, vec2(1.0, 2.5));
                let drop = finial.clone().transformed(&scaling(vec3(0.8, -1.2, 0.8)));
                let ends = [finial.moved(Vec3::y() * 0.29), drop.moved(Vec3::y() * -0.25)];
                builder.add_floodlit(BRASS, ends.into_iter().collect(), |_| BOUNCED);
            }
        });
    });
}

/// Six panels in a frame, under an onion dome, on a foot that stands on the origin.
pub fn standing(builder: &mut CourtBuilder, scale: f32) {
    let profiles = &builder.plan.profiles;
    let flame = Vec3::y() * -profiles.lantern_foot[0][1] * scale;
    builder.add_flame(flame, STANDING_POWER * scale * scale, true);
    builder.add_lamp(flame, STANDING_GLOW * scale * scale);
    builder.add_halo(flame, 0.8 * scale);
    builder.add_post(Vec3::zeros(), 0.17 * scale, 0.0);
    builder.add_prop(Vec3::zeros(), 0.58 * scale, 0.17 * scale);
    builder.unturned(flame, |builder| {
        builder.within(scaling(Vec3::repeat(scale)), |builder| {
            let rows =
                |profile: &[[f32; 2]]| profile.iter().copied().step_by(builder.by_detail(2, 1)).collect::<Vec<_>>();
            let [body, dome, foot] =
                [&profiles.lantern_body, &profiles.lantern_dome, &profiles.lantern_foot].map(|p| rows(p));
            let shell = [pierced(&body, 6).faceted(), pierced(&dome, builder.by_detail(6, 24))];
            builder.add_floodlit(SHELL, glowing(shell.into_iter().collect(), 1.0), |_| BOUNCED);
            let hexagonal = |profile: &[[f32; 2]]| lathed(profile, 6, vec2(9.0, 9.0)).faceted();
            let cornice = hexagonal(&[[0.15, 0.16], [0.18, 0.185], [0.18, 0.2], [0.12, 0.205]]);
            let mut frame: Mesh = [hexagonal(&foot), cornice].into_iter().collect();
            if builder.is_fine() {
                frame.append(&fittings(&profiles.lantern_finial));
            }
            builder.add_floodlit(Material { layer: Layer::Chased, ..BRONZE }, frame, |_| BOUNCED);
        });
    });
}

/// The corner posts with their knobs, and the finial with its ring.
fn fittings(finial: &[[f32; 2]]) -> Mesh {
    let turned =
        |sides: usize, scale: f32| lathed(finial, sides, vec2(1.0, 2.5)).transformed(&scaling(Vec3::repeat(scale)));
    let post = |corner: usize| {
        let out = horizontal(TAU * corner as f32 / 6.0);
        let shaft = shapes::tube(&[-0.19, 0.19].map(|y| out * 0.151 + Vec3::y() * y), 5, |_| 0.008);
        [shaft, turned(4, 0.4).moved(out * 0.165 + Vec3::y() * 0.2)]
    };
    let ring = shapes::torus(0.045, 0.005, 14, 4)
        .transformed(&(translation(Vec3::y() * 0.52) * rotation(Vec3::x(), FRAC_PI_2)));
    (0..6).flat_map(post).chain([turned(8, 0.9).moved(Vec3::y() * 0.38), ring]).collect()
}

/// The wax glows near its wick.
pub fn candle(builder: &mut CourtBuilder, kind: SurfaceKind, radius: f32, height_m: f32) {
    let wax = Material::new(kind, Layer::Wax);
    let profile = [[1.3, 0.0], [1.02, 0.05], [1.0, 0.5], [1.0, 0.8], [1.0, 0.96], [0.85, 1.0], [0.0, 0.93]];
    let profile = profile.map(|[r, y]| [r * radius, y * height_m]);
    let rows = builder.by_detail([1, 4, 6].map(|row| profile[row]).to_vec(), profile.to_vec());
    let stem = lathed(&rows, builder.by_detail(4, 12), vec2(1.0, 1.0))
        .with(|vertex| vertex.data.w = 0.004 + 0.11 * (30.0 * (vertex.position.y - height_m)).exp());
    builder.add(wax, stem);
    let outline: Vec<_> = builder.plan.profiles.flame.iter().copied().step_by(builder.by_detail(2, 1)).collect();
    let flame = shapes::lathe(&outline, builder.by_detail(3, 6));
    let place = translation(Vec3::y() * height_m) * scaling(Vec3::repeat(0.045));
    builder.add(wax, glowing(flame.transformed(&place), FLAME_GLOW));
}
