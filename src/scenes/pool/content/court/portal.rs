//! The portal in the north arcade, and the dome behind it.

use std::f32::consts::FRAC_PI_2;

use super::lanterns::{self, BRASS};
use super::masonry::{
    ArchedWall, Archivolt, arched_panel, block, course, lathed, muqarnas, squared, tiled, without_face,
};
use super::{CourtBuilder, Material, SurfaceKind, glowing};
use crate::geometry::math::{Vec3, rotation, smoothstep, translation, vec2, vec3};
use crate::geometry::shapes;
use crate::scenes::pool::content::layout::{Arch, PORTAL_ARCH, PORTAL_HALF_WIDTH_M, PORTAL_Z};
use crate::scenes::pool::content::textures::Layer;

const DOME_AT: Vec3 = vec3(0.0, 0.3, -14.8);
const FACE_Z: f32 = 0.45;
const BACK_Z: f32 = -2.5;
const DOOR_ARCH: Arch = Arch { radius: 0.95, overlap: 0.3, center_y: 2.6 };
/// As (outset, height).
const STRING_COURSE: [[f32; 2]; 4] = [[0.0, -0.07], [0.05, 0.0], [0.05, 0.04], [0.0, 0.06]];
const ASHLAR: Material = Material::stone(Layer::Ashlar);
const MARBLE: Material = Material::stone(Layer::Marble);
const ARABESQUE: Material = Material::stone(Layer::Arabesque);
const ZELLIGE: Material = Material::stone(Layer::Zellige);

pub fn build(builder: &mut CourtBuilder) {
    builder.within(translation(Vec3::z() * PORTAL_Z), |builder| {
        lanterns::hanging(builder, vec3(0.0, 4.2, -0.7), 1.9, 6.3, 1.3);
        builder.add_lamp(vec3(0.0, 3.9, -0.9), 4.0);
        front(builder);
        crown(builder);
        builder.within(translation(Vec3::z() * BACK_Z), recess);
        [-1.0, 1.0].into_iter().for_each(|side| jamb(builder, side));
    });
    for &[x, y, z, power] in &builder.plan.floods {
        builder.add_lamp(vec3(x, y, z), power);
    }
    builder.within(translation(DOME_AT), dome);
}

fn front(builder: &mut CourtBuilder) {
    let side_m = 2.0 * PORTAL_HALF_WIDTH_M;
    let points = builder.by_detail(10, 20);
    let wall = ArchedWall { arch: PORTAL_ARCH, side_m, bottom_y: 2.4, half_thickness_m: FACE_Z, points, rings: 2 };
    builder.add(ZELLIGE, wall.face(1.0, 1.1));
    builder.add(ASHLAR, wall.face(-1.0, 2.4));
    builder.add(ARABESQUE, wall.soffit());
    let inner = Archivolt {
        arch: PORTAL_ARCH,
        outsets_m: [0.0, 0.3],
        depths_m: [FACE_Z - 0.15, FACE_Z + 0.05],
        lobes: 10,
        lobe_depth_m: 0.13,
        segments_per_lobe: builder.by_detail(2, 5),
    };
    let outer = Archivolt { outsets_m: [0.32, 0.56], depths_m: [FACE_Z, FACE_Z + 0.12], lobe_depth_m: 0.0, ..inner };
    builder.add(Material::stone(Layer::Fluted), [inner.mesh(), outer.mesh()].into_iter().collect());

    // The frame round the arch: lettering between two fillets.
    let script = Material::stone(Layer::Script);
    builder.add(script, course(side_m, [6.72, 7.2], FACE_Z + 0.04, [1.87, 0.48]));
    for y in [6.7, 7.22] {
        builder.add(MARBLE, block(vec3(0.0, y, FACE_Z), vec3(PORTAL_HALF_WIDTH_M, 0.035, 0.09)));
    }
    for side in [-1.0, 1.0] {
        let upright = translation(vec3(side * 2.56, 4.56, 0.0)) * rotation(Vec3::z(), -side * FRAC_PI_2);
        builder.add(script, course(4.24, [-0.2, 0.2], FACE_Z + 0.04, [1.6, 0.4]).transformed(&upright));
        builder.add(MARBLE, block(vec3(side * 2.34, 4.56, FACE_Z), vec3(0.03, 2.12, 0.09)));
    }
}

/// A cornice of muqarnas under stepped merlons.
fn crown(builder: &mut CourtBuilder) {
    let niches = muqarnas(2.0 * PORTAL_HALF_WIDTH_M, 16, 2, vec2(0.15, 0.38), builder.by_detail([2, 2], [6, 5]));
    builder.add(MARBLE, niches.moved(vec3(0.0, 7.25, FACE_Z + 0.05)));
    builder.add(MARBLE, block(vec3(0.0, 8.06, 0.15), vec3(2.9, 0.06, 0.7)));
    for merlon in 0..11 {
        for (half_width, y) in [(0.2, 8.2), (0.13, 8.35), (0.06, 8.5)] {
            let course = block(vec3(merlon as f32 * 0.48 - 2.4, y, 0.7), vec3(half_width, 0.08, 0.07));
            builder.add(ASHLAR, without_face(course, -Vec3::y()));
        }
    }
}

/// The back wall: a lattice door with a lit hall behind it, under a vault of muqarnas.
fn recess(builder: &mut CourtBuilder) {
    builder.add(ZELLIGE, course(3.64, [0.0, 1.25], 0.0, [0.9; 2]));
    builder.add(Material::stone(Layer::Sebka), course(3.64, [1.25, 4.6], 0.0, [1.2; 2]));
    let vault = muqarnas(3.64, 8, 5, vec2(0.34, 0.38), builder.by_detail([2, 2], [6, 5]));
    builder.add(MARBLE, vault.moved(Vec3::y() * 4.55));
    builder.add(ASHLAR, block(vec3(0.0, 7.2, 0.7), vec3(1.82, 0.8, 1.35)));

    let lattice = glowing(arched_panel(DOOR_ARCH, 0.0, 6, 0.64), 0.0)
        .with(|vertex| vertex.data.w = 0.2 - 0.13 * vertex.position.x.abs() - 0.018 * vertex.position.y);
    builder.add(Material::stone(Layer::Screen), lattice.moved(Vec3::z() * 0.03));
    let frame = Archivolt {
        arch: DOOR_ARCH,
        outsets_m: [0.0, 0.28],
        depths_m: [0.0, 0.14],
        lobes: 6,
        lobe_depth_m: 0.09,
        segments_per_lobe: builder.by_detail(2, 4),
    };
    builder.add(Material::stone(Layer::Fluted), frame.mesh());
    builder.add(Material::stone(Layer::Wood), block(vec3(0.0, 1.15, 0.04), vec3(0.04, 1.15, 0.04)));
    builder.add(Material::stone(Layer::Wood), block(vec3(0.0, 2.27, 0.04), vec3(0.95, 0.05, 0.05)));
    for side in [-1.0, 1.0] {
        builder.add(MARBLE, block(vec3(side * 1.04, 1.14, 0.05), vec3(0.15, 1.14, 0.1)));
    }
}

fn jamb(builder: &mut CourtBuilder, side: f32) {
    let middle = Vec3::x() * side * 2.23;
    builder.add(ZELLIGE, tiled(block(middle + Vec3::y() * 0.6, vec3(0.585, 0.6, 0.465)), 0.9));
    builder.add(ARABESQUE, tiled(block(middle + Vec3::y() * 1.8, vec3(0.57, 0.6, 0.45)), 0.6));
    for y in [0.07, 1.22, 2.4] {
        builder.add(MARBLE, squared(&STRING_COURSE, vec2(0.585, 0.465)).moved(middle + Vec3::y() * y));
    }
    builder.add(ASHLAR, block(vec3(side * 2.3, 4.0, -1.8), vec3(0.49, 4.0, 1.35)));
    builder.add(ASHLAR, block(vec3(side * 2.77, 5.2, 0.0), vec3(0.03, 2.8, 0.44)));
    let shaft = lathed(&builder.plan.profiles.portal_shaft, builder.by_detail(5, 12), vec2(1.0, 0.9));
    builder.add(Material::stone(Layer::Sebka), shaft.moved(vec3(side * 2.92, 0.0, 0.45)));
    builder.add(BRASS, shapes::sphere(0.09, 6).moved(vec3(side * 2.92, 9.5, 0.45)));
    builder.add_post(vec3(side * 2.3, 0.0, 0.0), 0.55, 8.0);
}

fn dome(builder: &mut CourtBuilder) {
    let profiles = &builder.plan.profiles;
    let sides = builder.by_detail(16, 48);
    let drum = lathed(&profiles.drum, sides, vec2(8.0, 0.42));
    builder.add_floodlit(Material::new(SurfaceKind::Backdrop, Layer::Sebka), drum, |_| 0.15);
    let shell = lathed(&profiles.dome, sides, vec2(5.0, 1.0)).with(|vertex| {
        // Roughly the distance along the shell, which flattens towards its tip.
        vertex.uv.y = 0.25 * vertex.position.y - 0.14 * vertex.position.xz().norm();
    });
    let fading_upwards = |y: f32| 0.02 + 0.4 * smoothstep(14.0, 8.5, y);
    let shell = Material::stone(Layer::Dome).apply_floodlit(shell, |vertex| fading_upwards(vertex.position.y));
    builder.add_mesh(SurfaceKind::Backdrop, shell);
    builder.add_mesh(SurfaceKind::Brass, BRASS.apply_floodlit(lathed(&profiles.finial, 6, vec2(1.0, 1.0)), |_| 0.6));
}
