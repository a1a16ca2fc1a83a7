//! The galleries behind the arcades: their walls, windows, doors and ceilings. The axes are those of a bay.

use std::f32::consts::{FRAC_PI_2, PI};

use super::arcade::{SPRING_Y, weathering};
use super::masonry::{ArchedWall, Archivolt, arched_panel, block, course, moulding, squared, tiled, without_face};
use super::{CourtBuilder, Material, SurfaceKind, uniform};
use crate::geometry::math::{Vec3, rotation, scaling, translation, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::panel;
use crate::scenes::pool::content::layout::{Arch, BAY_ARCH, BAY_M, GALLERY_DEPTH_M};
use crate::scenes::pool::content::textures::Layer;

pub const CEILING_Y: f32 = 4.75;
/// The tops of the tiled dado, of its border, of the plaster and of the lettering.
const LEVELS_Y: [f32; 4] = [1.2, 1.37, 3.85, 4.15];
const RAIL: [[f32; 2]; 4] = [[0.0, 1.36], [0.035, 1.375], [0.035, 1.405], [0.0, 1.43]];
const WINDOW_ARCH: Arch = Arch { radius: 0.42, overlap: 0.14, center_y: 2.75 };
const WINDOW_SILL_Y: f32 = 1.75;
const DOOR_ARCH: Arch = Arch { radius: 0.62, overlap: 0.2, center_y: 2.25 };
const MARBLE: Material = Material::stone(Layer::Marble);

const fn backdrop(layer: Layer) -> Material {
    Material::new(SurfaceKind::Backdrop, layer)
}

/// Bay `number` of its side. Where the lantern hangs in the gallery, the wall is left bare for its pattern.
pub fn bay(builder: &mut CourtBuilder, number: i32) {
    builder.within(translation(-Vec3::z() * GALLERY_DEPTH_M), |builder| {
        wall(builder);
        match number % 4 {
            0 => window(builder),
            2 => door(builder),
            _ => {}
        }
    });
    let across = Vec3::x() * BAY_M;
    // Galleries cross at the corners, where two ceilings at one height would flicker.
    let runs_east_west = (builder.to_world(across) - builder.to_world(Vec3::zeros())).x.abs() > 1.0;
    let y = CEILING_Y + if runs_east_west { 0.02 } else { 0.0 };
    let ceiling = panel(vec3(-0.5 * BAY_M, y, -GALLERY_DEPTH_M), across, Vec3::z() * 2.9, [2, 2]);
    builder.add(backdrop(Layer::Panelling), tiled(ceiling, 1.2));
    let outside = course(BAY_M, [0.0, 5.1], GALLERY_DEPTH_M + 0.05, [BAY_M; 2]).transformed(&rotation(Vec3::y(), PI));
    builder.add(Material::new(SurfaceKind::Town, Layer::Ashlar), outside);
}

fn wall(builder: &mut CourtBuilder) {
    let tint = weathering(builder);
    let [dado, border, plaster, script] = LEVELS_Y;
    let mut rng = builder.rng(5);
    let shift = vec2(rng.f32(), rng.f32());
    builder.add(Material::stone(Layer::Zellige), course(BAY_M, [0.0, dado], 0.0, [0.8; 2]));
    builder.add(Material::stone(Layer::Border), course(BAY_M, [dado, border], 0.0, [0.6, border - dado]));
    let bare = course(BAY_M, [border, plaster], 0.0, [BAY_M; 2]).with(|vertex| vertex.uv += shift);
    builder.add(backdrop(Layer::Plaster).tinted(tint), bare);
    builder.add(backdrop(Layer::Script).tinted(tint), course(BAY_M, [plaster, script], 0.0, [1.2, script - plaster]));
    builder.add(backdrop(Layer::Arabesque).tinted(tint), course(BAY_M, [script, 4.8], 0.0, [0.6; 2]));
    if builder.is_fine() {
        builder.add(MARBLE, moulding(&RAIL, BAY_M));
        builder.add(MARBLE.tinted(Vec3::repeat(0.6)), moulding(&[[0.03, 0.0], [0.03, 0.1], [0.0, 0.12]], BAY_M));
    }
}

/// A carved surround, down to `bottom_y`.
fn surround(builder: &mut CourtBuilder, arch: Arch, bottom_y: f32, width_m: f32) {
    let segments_per_lobe = builder.by_detail(1, 3);
    let band = Archivolt {
        arch,
        outsets_m: [0.0, width_m],
        depths_m: [0.0, 0.09],
        lobes: 4,
        lobe_depth_m: 0.035,
        segments_per_lobe,
    };
    builder.add(Material::stone(Layer::Fluted), band.mesh());
    let foot = arch.point(-1.0, 0.5 * width_m);
    for x in [-foot.x, foot.x].into_iter().take(builder.by_detail(0, 2)) {
        let half_size = vec3(0.55 * width_m, 0.5 * (foot.y - bottom_y), 0.05);
        builder.add(MARBLE, block(vec3(x, bottom_y + half_size.y, 0.045), half_size));
    }
}

fn window(builder: &mut CourtBuilder) {
    let glow = uniform(&mut builder.rng(6), -0.03, 0.22).max(0.004);
    let lattice = arched_panel(WINDOW_ARCH, WINDOW_SILL_Y, builder.by_detail(3, 6), 0.4)
        .with(|vertex| vertex.data.w = glow * (1.0 - 1.6 * vertex.position.x.abs()) / vertex.position.y.powi(2) * 3.0);
    builder.add(Material::stone(Layer::Mashrabiya), lattice.moved(Vec3::z() * 0.02));
    builder.add(MARBLE, block(vec3(0.0, WINDOW_SILL_Y - 0.03, 0.06), vec3(0.6, 0.035, 0.08)));
    surround(builder, WINDOW_ARCH, WINDOW_SILL_Y, 0.15);
}

fn door(builder: &mut CourtBuilder) {
    let leaves = arched_panel(DOOR_ARCH, 0.0, builder.by_detail(3, 6), 0.62);
    builder.add(Material::stone(Layer::Panelling), leaves.moved(Vec3::z() * 0.045));
    surround(builder, DOOR_ARCH, 0.0, 0.2);
}

/// The arch that spans the gallery behind a pier, on a pilaster against the wall.
pub fn cross_arch(builder: &mut CourtBuilder) {
    const SPAN_M: f32 = GALLERY_DEPTH_M - 0.2;
    const HALF_THICKNESS_M: f32 = 0.13;
    let points = builder.by_detail(4, 12);
    let wall = ArchedWall {
        arch: BAY_ARCH,
        side_m: BAY_M,
        bottom_y: SPRING_Y,
        half_thickness_m: HALF_THICKNESS_M,
        points,
        rings: 1,
    };
    let place = translation(Vec3::z() * (0.5 * SPAN_M - GALLERY_DEPTH_M))
        * rotation(Vec3::y(), FRAC_PI_2)
        * scaling(vec3(SPAN_M / BAY_M, 1.0, 1.0));
    builder.within(place, |builder| {
        for side in [-1.0, 1.0] {
            builder.add(backdrop(Layer::Sebka), wall.face(side, 0.9));
        }
        builder.add(backdrop(Layer::Arabesque), wall.soffit());
        for turn in [0.0, PI].into_iter().take(builder.by_detail(0, 2)) {
            let depths_m = [0.0, HALF_THICKNESS_M + 0.03];
            let band = Archivolt {
                arch: BAY_ARCH,
                outsets_m: [0.0, 0.2],
                depths_m,
                lobes: 5,
                lobe_depth_m: 0.07,
                segments_per_lobe: 3,
            };
            builder.add(backdrop(Layer::Fluted), band.mesh().transformed(&rotation(Vec3::y(), turn)));
        }
    });
    let wall_z = -GALLERY_DEPTH_M;
    let pilaster = squared(&[[0.0, 0.0], [0.0, 2.4]], vec2(0.14, 0.16)).with(|vertex| vertex.uv *= 0.5);
    let exposed = |mesh: Mesh| without_face(without_face(mesh, Vec3::y()), -Vec3::z());
    builder.add(Material::stone(Layer::Ashlar), exposed(pilaster).moved(Vec3::z() * wall_z));
    builder.add(MARBLE, exposed(block(vec3(0.0, 2.5, wall_z), vec3(0.18, 0.1, 0.4))));
}
