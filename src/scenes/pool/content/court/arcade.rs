//! The four arcades and their roofs. A bay is built with x along the arcade and z towards the court.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use super::masonry::{ArchedWall, Archivolt, block, course, lathed, moulding, squared, tiled, without_face};
use super::{CourtBuilder, Material, gallery, lanterns, uniform};
use crate::geometry::math::{Vec3, rotation, scaling, translation, vec2, vec3};
use crate::geometry::mesh::Vertex;
use crate::geometry::shapes::{self, panel};
use crate::scenes::pool::content::layout::{
    ARCADE_NORTH_Z, ARCADE_SOUTH_Z, ARCADE_X, BAY_ARCH, BAY_M, GALLERY_DEPTH_M,
};
use crate::scenes::pool::content::textures::Layer;

pub const SPRING_Y: f32 = 2.6;
const FACE_Z: f32 = 0.28;
/// Soot from the lantern below.
const SOFFIT_TINT: Vec3 = vec3(0.7, 0.66, 0.64);
/// Keeps the eaves beside the portal behind its face.
const PORTAL_EAVE_SETBACK_M: f32 = 0.18;
const LANTERN_POWER: f32 = 2.6;
/// The south-west bays are dimmed, so that the flashlight stands out.
const FLASHLIGHT_BAY_DIMMING: f32 = 0.4;
/// Profiles, as (outset, height). The coarse court has the first point and the last but one.
const BASE: [[f32; 2]; 4] = [[0.0, 0.0], [0.0, 0.085], [-0.008, 0.105], [-0.025, 0.12]];
const IMPOST: [[f32; 2]; 7] =
    [[-0.11, 2.35], [-0.1, 2.43], [-0.08, 2.44], [-0.06, 2.5], [0.0, 2.54], [0.0, 2.6], [-0.02, 2.61]];
const CORNICE: [[f32; 2]; 5] = [[FACE_Z, 4.33], [0.35, 4.36], [0.36, 4.4], [0.31, 4.42], [FACE_Z, 4.42]];
/// The eave, the ridge and the back of the roof, as (z, height).
const ROOF: [[f32; 2]; 3] = [[0.9, 5.02], [-1.2, 5.85], [-3.3, 5.02]];

struct Side {
    start: Vec3,
    turn: f32,
    bays: i32,
    /// Bays that the portal replaces.
    gap: Range<i32>,
    /// The long sides own the piers at the corners.
    corner_piers: bool,
}

const SIDES: [Side; 4] = [
    Side { start: vec3(-ARCADE_X, 0.0, ARCADE_SOUTH_Z), turn: FRAC_PI_2, bays: 8, gap: 0..0, corner_piers: true },
    Side { start: vec3(ARCADE_X, 0.0, ARCADE_NORTH_Z), turn: -FRAC_PI_2, bays: 8, gap: 0..0, corner_piers: true },
    Side { start: vec3(-ARCADE_X, 0.0, ARCADE_NORTH_Z), turn: 0.0, bays: 6, gap: 2..4, corner_piers: false },
    Side { start: vec3(ARCADE_X, 0.0, ARCADE_SOUTH_Z), turn: PI, bays: 6, gap: 0..0, corner_piers: false },
];

pub fn build(builder: &mut CourtBuilder) {
    for side in &SIDES {
        let along = |bays: f32| {
            translation(side.start) * rotation(Vec3::y(), side.turn) * translation(Vec3::x() * bays * BAY_M)
        };
        for i in (0..=side.bays).filter(|i| !side.gap.contains(i) && !side.gap.contains(&(i - 1))) {
            builder.within(along(i as f32), gallery::cross_arch);
            if side.corner_piers || (i > 0 && i < side.bays) {
                builder.within(along(i as f32), pier);
            }
        }
        for i in (0..side.bays).filter(|i| !side.gap.contains(i)) {
            builder.within(along(i as f32 + 0.5), |builder| {
                lantern(builder, i % 2 == 0);
                gallery::bay(builder, i);
                arch(builder);
                let setback_m = if side.gap.is_empty() { 0.0 } else { PORTAL_EAVE_SETBACK_M };
                builder.within(translation(-Vec3::z() * setback_m), eave);
            });
        }
        // The galleries run on past the arcades, to close the corners.
        let corner = GALLERY_DEPTH_M / BAY_M;
        for middle in [-0.5 * corner, side.bays as f32 + 0.5 * corner] {
            builder.within(along(middle) * scaling(vec3(corner, 1.0, 1.0)), |builder| gallery::bay(builder, 0));
        }
        for i in (-2..side.bays + 2).filter(|i| !side.gap.contains(i)) {
            let ends = [-i, side.bays - i].map(|bays| (bays as f32 - 0.5) * BAY_M);
            builder.within(along(i as f32 + 0.5), |builder| roof(builder, ends));
        }
    }
}

fn pier(builder: &mut CourtBuilder) {
    let marble = Material::stone(Layer::Marble).tinted(weathering(builder));
    let profiles = &builder.plan.profiles;
    for (profile, half_size) in [(&BASE[..], vec2(0.2, 0.39)), (&IMPOST[..], vec2(0.33, 0.48))] {
        let ends = [profile[0], profile[profile.len() - 2]];
        builder.add(marble, squared(builder.by_detail(&ends[..], profile), half_size));
    }
    builder.add(marble, tiled(shapes::quad(Vec3::y() * IMPOST[0][1], Vec3::x() * 0.22, Vec3::z() * 0.37), 1.2));
    let mut rng = builder.rng(4);
    for foot in [-0.19, 0.19].map(|z| Vec3::z() * z) {
        let grain = vec2(rng.f32(), rng.f32());
        if builder.is_fine() {
            let shaft = lathed(&profiles.column, 16, vec2(1.0, 0.7)).with(|vertex| vertex.uv += grain);
            builder.add(marble, shaft.moved(foot));
            builder.add(Material::stone(Layer::Arabesque), lathed(&profiles.capital, 16, vec2(2.0, 2.4)).moved(foot));
        } else {
            builder.add(marble, lathed(&profiles.coarse_column, 6, vec2(1.0, 0.7)).moved(foot));
        }
        builder.add_post(foot, 0.12, SPRING_Y);
        builder.add_post(foot, 0.21, 0.0);
    }
}

/// A lobed arch in a field of carving, under a line of lettering.
fn arch(builder: &mut CourtBuilder) {
    let tint = weathering(builder);
    let points = builder.by_detail(5, 10);
    let wall =
        ArchedWall { arch: BAY_ARCH, side_m: BAY_M, bottom_y: SPRING_Y, half_thickness_m: FACE_Z, points, rings: 1 };
    builder.add(Material::stone(Layer::Sebka).tinted(tint), wall.face(1.0, 1.2));
    builder.add(Material::stone(Layer::Arabesque).tinted(tint), wall.face(-1.0, 0.8));
    builder.add(Material::stone(Layer::Arabesque).tinted(SOFFIT_TINT), wall.soffit());
    let archivolt = Archivolt {
        arch: BAY_ARCH,
        outsets_m: [builder.by_detail(0.04, 0.0), 0.24],
        depths_m: [FACE_Z - 0.1, FACE_Z + 0.04],
        lobes: builder.by_detail(4, 6),
        lobe_depth_m: 0.075,
        segments_per_lobe: builder.by_detail(1, 4),
    };
    builder.add(Material::stone(Layer::Fluted).tinted(tint), archivolt.mesh());
    builder.add(Material::stone(Layer::Script).tinted(tint), course(BAY_M, [4.42, 4.74], FACE_Z + 0.02, [1.2, 0.32]));
    if builder.is_fine() {
        builder.add(Material::stone(Layer::Marble).tinted(tint), moulding(&CORNICE, BAY_M));
        let pilaster = block(vec3(0.5 * BAY_M, 3.7, FACE_Z), vec3(0.055, 0.65, 0.05));
        builder.add(Material::stone(Layer::Marble).tinted(tint), pilaster);
    }
    builder.add(Material::stone(Layer::Wood), course(BAY_M, [4.74, 5.0], FACE_Z + 0.03, [1.2; 2]));
}

/// A tint that keeps neighbouring bays from looking alike.
pub fn weathering(builder: &CourtBuilder) -> Vec3 {
    let mut rng = builder.rng(1);
    vec3(1.0, uniform(&mut rng, 0.95, 1.02), uniform(&mut rng, 0.9, 1.04)) * uniform(&mut rng, 0.82, 1.06)
}

fn eave(builder: &mut CourtBuilder) {
    let wood = Material::stone(Layer::Wood).tinted(Vec3::repeat(1.4));
    for x in (0..builder.by_detail(0, 6)).map(|bracket| bracket as f32 * 0.4 - 1.0) {
        for (y, reach) in [(4.92, 0.25), (4.82, 0.13)] {
            builder.add(wood, without_face(block(vec3(x, y, 0.3 + reach), vec3(0.04, 0.05, reach)), Vec3::y()));
        }
    }
    builder.add(wood, tiled(panel(vec3(-1.2, 4.97, 0.25), Vec3::x() * BAY_M, Vec3::z() * 0.6, [1, 1]), 1.2));
    builder.add(wood, course(BAY_M, [4.97, 5.06], 0.85, [1.2; 2]));
}

/// Both slopes. They are mitred where the side has its `ends`.
fn roof(builder: &mut CourtBuilder, ends: [f32; 2]) {
    for (low, columns) in [(ROOF[0], builder.by_detail(1, 40)), (ROOF[2], 1)] {
        let normal = vec3(0.0, (low[0] - ROOF[1][0]).powi(2), (ROOF[1][1] - low[1]) * (low[0] - ROOF[1][0]));
        let tiles = shapes::grid(columns, 1, |column, row| {
            let [z, y] = [low, ROOF[1]][row];
            let x = ((column as f32 / columns as f32 - 0.5) * BAY_M).clamp(ends[0] + z, ends[1] - z);
            let barrel = if columns == 1 { 0.04 } else { 0.08 * (0.25 * PI * column as f32).sin().abs() };
            Vertex::new(vec3(x, y + barrel, z), normal.normalize(), vec2(x / BAY_M + 0.5, row as f32))
        });
        builder.add(Material::stone(Layer::Roof), tiles);
    }
}

/// It hangs in the arch, or else in the middle of the gallery. It is the flame of the whole bay.
fn lantern(builder: &mut CourtBuilder, in_arch: bool) {
    let mut rng = builder.rng(2);
    let place = builder.to_world(Vec3::zeros());
    let dimming = if place.z > 3.0 && place.x < 0.0 { FLASHLIGHT_BAY_DIMMING } else { 1.0 };
    let gain = uniform(&mut rng, 0.55, 1.2) * dimming;
    let (z, scale, top) = if in_arch { (0.0, 0.95, 4.05) } else { (-0.5 * GALLERY_DEPTH_M, 1.25, gallery::CEILING_Y) };
    lanterns::hanging(builder, vec3(0.0, uniform(&mut rng, 2.5, 2.85), z), scale, top, gain);
    // Its glow is set back from the arch, so that the gallery is warm and the arcade's face stays blue.
    builder.add_lamp(vec3(0.0, 2.7, z.min(-0.7)), LANTERN_POWER * gain);
}
