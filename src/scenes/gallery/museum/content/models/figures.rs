//! Veiled figures and busts. Each is a life-size body of limbs under [`Drapery`], scaled to about a metre at the end.

use std::f32::consts::{PI, TAU};

use super::arms::{Hand, Joint, arm, wreath};
use super::drapery::{Drapery, Limb};
use super::levels::Levels;
use super::material::MaterialId::{Black, Own};
use super::material::paint;
use super::surfaces::{circle, swept, turned};
use crate::geometry::math::{Vec2, Vec3, mix, rotation, scaling, transform_point, translation, vec3};

/// One end and its radius, the other end and its radius, and the blend: all in millimetres.
type Bone = ([i16; 3], i16, [i16; 3], i16, i16);

const FIGURE_SCALE: f32 = 0.68;
const BUST_SCALE: f32 = 1.6;
/// A head that is seen from below looks right when it is a little too large.
const HEAD_SCALE: f32 = 1.1;
const HEAD_HEIGHT_M: f32 = 1.63;
const BUST_CUT_M: f32 = 1.26;

/// The left half, about the middle of the skull: cranium, jaw, chin, cheek, socket, brow, eyelid, nose, nostril, lips
/// and a knot of hair.
#[rustfmt::skip]
const HEAD: [Bone; 12] = [
    ([0, 18, -22], 70, [0, 22, 12], 66, 20), ([0, -15, 16], 58, [0, -66, 44], 31, 16),
    ([36, -42, 10], 17, [5, -83, 58], 14, 18), ([29, -28, 50], 22, [22, -48, 47], 21, 16),
    ([26, -1, 95], 15, [41, -1, 88], 14, -14), ([12, 17, 70], 8, [41, 17, 58], 8, 12),
    ([27, -5, 63], 12, [33, -5, 61], 12, 4), ([0, 12, 77], 6, [0, -30, 92], 7, 8),
    ([8, -34, 82], 6, [8, -34, 82], 6, 5), ([18, -56, 70], 2, [3, -52, 78], 4, 4),
    ([13, -58, 70], 2, [0, -61, 76], 5, 2), ([0, 25, -85], 40, [0, 5, -88], 38, 20),
];
/// The left half: neck, shoulder, ribs, breast and waist.
#[rustfmt::skip]
const TORSO: [Bone; 5] = [
    ([0, 1580, -12], 47, [0, 1460, -22], 52, 15), ([25, 1478, -35], 36, [150, 1408, -30], 48, 40),
    ([48, 1345, -20], 88, [35, 1200, -10], 84, 40), ([70, 1300, 55], 54, [72, 1285, 62], 54, 30),
    ([30, 1200, -10], 82, [25, 1080, -5], 86, 30),
];
/// Her weight is on one leg, one hand holds the veil to her breast, and the other gathers the mantle at her hip.
#[rustfmt::skip]
const VESTAL: [Bone; 10] = [
    ([-75, 960, -15], 122, [45, 930, -5], 112, 60), ([-85, 900, 0], 98, [-50, 500, 0], 62, 30),
    ([-50, 500, 0], 62, [-30, 40, -20], 60, 30), ([70, 880, 20], 94, [55, 510, 135], 60, 30),
    ([55, 510, 135], 58, [135, 60, -10], 50, 30), ([160, 1395, -30], 48, [215, 1120, 30], 42, 20),
    ([215, 1120, 30], 41, [95, 1270, 135], 27, 15),
    ([-160, 1395, -30], 48, [-245, 1120, -45], 42, 20), ([-245, 1120, -45], 40, [-190, 930, 105], 30, 15),
    ([0, 600, -20], 135, [10, 0, -20], 215, 80),
];
/// Her hands are joined before her breast.
#[rustfmt::skip]
const MOURNER: [Bone; 9] = [
    ([-50, 950, -25], 118, [60, 960, -25], 118, 60), ([75, 900, -10], 98, [45, 40, -20], 60, 30),
    ([-70, 880, 10], 94, [-45, 510, 105], 60, 30), ([-45, 510, 105], 58, [-95, 60, -30], 50, 30),
    ([158, 1395, -25], 48, [165, 1140, 85], 44, 20), ([165, 1140, 85], 42, [30, 1285, 165], 28, 15),
    ([-158, 1395, -25], 48, [-165, 1140, 85], 44, 20), ([-165, 1140, 85], 42, [-30, 1285, 165], 28, 15),
    ([0, 600, -40], 140, [0, 0, -50], 225, 80),
];
/// She strides into the wind, and her skirt streams behind her.
#[rustfmt::skip]
const VICTORY: [Bone; 7] = [
    ([-55, 950, -15], 114, [55, 950, -5], 114, 60), ([75, 890, 20], 96, [85, 540, 185], 62, 30),
    ([85, 540, 185], 60, [80, 30, 170], 48, 30), ([-75, 890, -20], 96, [-80, 510, -70], 62, 30),
    ([-80, 510, -70], 60, [-90, 50, -270], 52, 30), ([0, 700, -90], 90, [-30, 130, -300], 150, 80),
    ([0, 450, 0], 110, [0, 0, -30], 210, 80),
];
/// Her bare arms, from inside the shoulder to the wrist. The right one holds up a wreath.
#[rustfmt::skip]
const RAISED_ARM: [Joint; 6] = [
    (vec3(-0.11, 1.39, -0.035), 0.045), (vec3(-0.2, 1.425, -0.005), 0.053), (vec3(-0.295, 1.47, 0.085), 0.043),
    (vec3(-0.36, 1.525, 0.165), 0.034), (vec3(-0.37, 1.61, 0.215), 0.036), (vec3(-0.355, 1.76, 0.27), 0.021),
];
#[rustfmt::skip]
const LOWERED_ARM: [Joint; 6] = [
    (vec3(0.13, 1.43, -0.03), 0.035), (vec3(0.195, 1.37, -0.028), 0.052), (vec3(0.235, 1.25, -0.02), 0.043),
    (vec3(0.268, 1.135, -0.005), 0.033), (vec3(0.305, 1.06, 0.045), 0.036), (vec3(0.375, 0.945, 0.15), 0.021),
];
const WREATH: Vec3 = vec3(-0.345, 1.98, 0.335);
#[rustfmt::skip]
const SOCLE: [[f32; 2]; 9] = [
    [0.18, 0.0], [0.18, 0.03], [0.15, 0.045], [0.155, 0.065], [0.095, 0.09], [0.08, 0.13], [0.11, 0.165],
    [0.125, 0.19], [0.1, 0.25],
];
const BASE: [[f32; 2]; 5] = [[0.25, 0.0], [0.25, 0.025], [0.235, 0.035], [0.22, 0.04], [0.0, 0.04]];

fn limb(&(a, radius_a, b, radius_b, blend): &Bone) -> Limb {
    let metres = |millimetres: i16| f32::from(millimetres) / 1000.0;
    let ends = [a, b].map(|end| Vec3::from(end.map(metres)));
    Limb { ends, radii_m: [radius_a, radius_b].map(metres), blend_m: metres(blend) }
}

fn both_halves(bones: &[Bone]) -> impl Iterator<Item = Limb> {
    bones.iter().map(limb).flat_map(|left| {
        let right = Limb { ends: left.ends.map(|end| vec3(-end.x, end.y, end.z)), ..left };
        [left].into_iter().chain((right.ends != left.ends).then_some(right))
    })
}

/// The head bows, turns and leans by these angles.
fn body([bow_rad, turn_rad, lean_rad]: [f32; 3], pose: &[Bone]) -> Vec<Limb> {
    let on_neck = translation(Vec3::y() * HEAD_HEIGHT_M)
        * rotation(Vec3::y(), turn_rad)
        * rotation(Vec3::x(), bow_rad)
        * rotation(Vec3::z(), lean_rad)
        * scaling(Vec3::repeat(HEAD_SCALE));
    let head = both_halves(&HEAD).map(|limb| Limb {
        ends: limb.ends.map(|end| transform_point(&on_neck, end)),
        radii_m: limb.radii_m.map(|radius| HEAD_SCALE * radius),
        ..limb
    });
    head.chain(both_halves(&TORSO)).chain(pose.iter().map(limb)).collect()
}

fn gown(head_rad: [f32; 3], pose: &[Bone], seed: u32) -> Drapery {
    Drapery {
        limbs: body(head_rad, pose),
        head_rad: [head_rad[0], head_rad[1]],
        span_m: [0.0, HEAD_HEIGHT_M],
        cling: [0.04, 0.4],
        fold_depth_m: 0.05,
        twist: 0.05,
        mantle_m: [0.62, 0.22],
        girdle_m: HEAD_HEIGHT_M,
        is_veiled: true,
        seed,
    }
}

fn standing(figure: Levels) -> Levels {
    let figure = figure.transformed(&scaling(Vec3::repeat(FIGURE_SCALE))).moved(Vec3::y() * 0.03);
    [figure, turned(&BASE, [48, 8], |_, _| 1.0).with(paint(Own, 0.9))].into_iter().collect()
}

pub fn vestal() -> Levels {
    let wrist = vec3(0.085, 1.29, 0.175);
    let hand = Hand { wrist, along: vec3(-0.65, 0.72, -0.16), palm: -Vec3::z(), side: 1.0, curl: 0.3 };
    standing([gown([0.2, 0.3, 0.1], &VESTAL, 10).levels(), hand.levels()].into_iter().collect())
}

pub fn mourner() -> Levels {
    let hooded = gown([0.36, -0.1, -0.06], &MOURNER, 20);
    let figure = Drapery { cling: [0.02, 0.16], twist: -0.02, mantle_m: [0.45, -0.1], ..hooded }.levels();
    let hand = |side: f32| {
        let wrist = vec3(0.028 * side, 1.3, 0.2);
        Hand { wrist, along: vec3(-0.1 * side, 0.85, 0.45), palm: Vec3::x() * -side, side, curl: 0.0 }.levels()
    };
    standing([figure, hand(-1.0), hand(1.0)].into_iter().collect())
}

pub fn victory() -> Levels {
    let blown = Drapery { is_veiled: false, ..gown([0.02, -0.25, 0.0], &VICTORY, 30) };
    let figure = Drapery { cling: [0.15, 0.7], twist: 0.12, mantle_m: [0.62, -0.16], girdle_m: 1.04, ..blown };
    let limb = |joints: [Joint; 6], palm: Vec3, side: f32, curl: f32| -> Levels {
        let [.., (forearm, _), (wrist, _)] = joints;
        let hand = Hand { wrist, along: wrist - forearm, palm, side, curl };
        [arm(&joints, vec3(0.7 * side, 0.2, -0.7)), hand.levels()].into_iter().collect()
    };
    let [right, left] = [limb(RAISED_ARM, Vec3::z(), -1.0, 0.7), limb(LOWERED_ARM, Vec3::y(), 1.0, 0.3)];
    standing([figure.levels(), right, left, wreath(WREATH), wing(-1.0), wing(1.0)].into_iter().collect())
}

/// Rows of feathers along a bone that rises from the shoulder blade. They hang at its root, and fan out to its tip.
fn wing(side: f32) -> Levels {
    /// Each row's count of feathers, their length as a share of the longest, and how far they lie over the first row.
    const ROWS: [(usize, f32, f32); 3] = [(19, 1.0, 0.0), (17, 0.6, 0.016), (21, 0.3, 0.032)];
    const HALF_WIDTH_M: f32 = 0.045;
    const HALF_DEPTH_M: f32 = 0.006;
    let outward = vec3(0.82 * side, 0.0, -0.57);
    let front = vec3(0.57 * side, 0.0, 0.82);
    let bone = move |t: f32| {
        let reach = 0.3 * t + 0.16 * t * t;
        vec3(0.06 * side, 1.3, -0.11) + outward * reach + Vec3::y() * 0.6 * (0.5 * PI * t).sin()
    };
    let feather = |t: f32, share: f32, over_m: f32| {
        let (sin, cos) = mix(0.22, 2.15, t * t.sqrt()).sin_cos();
        let along = outward * sin - Vec3::y() * cos;
        // Each is turned a little about its quill, so that it overlaps the next.
        let across = (front.cross(&along) + front * 0.3 * side).normalize();
        let length_m = share * mix(0.46, 0.7, t);
        let point = |u: f32, v: f32| {
            let girth = (PI * v * v.sqrt()).sin().max(0.0).powf(0.4) + 0.02;
            // The section is a flat diamond, whose ridge is the quill.
            let (sin, cos) = (TAU * u).sin_cos();
            let section = across * HALF_WIDTH_M * cos + along.cross(&across) * HALF_DEPTH_M * sin * sin.abs();
            let lift_m = over_m * (0.5 + 0.5 * v) + 0.1 * (share * v).powi(2);
            bone(t) + along * length_m * v + front * lift_m + section * girth * mix(0.6, 1.0, share)
        };
        let open = |uv: Vec2| (0.45 + 0.55 * uv.y) * (0.8 + 0.2 * (TAU * uv.x).cos().abs());
        Levels::surface([8, 8], [4, 2], point).with(|vertex| paint(Own, open(vertex.uv))(vertex))
    };
    let row = |(count, share, over_m): (usize, f32, f32)| -> Levels {
        (0..count).map(|i| feather(i as f32 / (count - 1) as f32, share, over_m)).collect()
    };
    let arm = swept([16, 12], bone, |_| front, |angle, t| circle(0.038 * (1.0 - t * t * t) + 0.004)(angle, t));
    let [flight, coverts, down] = ROWS.map(row);
    [flight, coverts, down.until(2, |_| bone(0.5)), arm.with(paint(Own, 1.0))].into_iter().collect()
}

pub fn bust(is_veiled: bool) -> Levels {
    let head_rad = if is_veiled { [0.2, 0.12, 0.1] } else { [-0.02, -0.22, -0.05] };
    let dressed = gown(head_rad, &[], 40 + 10 * u32::from(is_veiled));
    let span_m = [BUST_CUT_M, HEAD_HEIGHT_M];
    let shoulders = Drapery { span_m, cling: [0.3; 2], fold_depth_m: 0.024, mantle_m: [0.0; 2], is_veiled, ..dressed };
    let placed =
        translation(Vec3::y() * 0.2) * scaling(Vec3::repeat(BUST_SCALE)) * translation(Vec3::y() * -BUST_CUT_M);
    let socle = turned(&SOCLE, [48, 32], |_, _| 1.0).with(paint(Black, 1.0));
    [shoulders.levels().transformed(&placed), socle].into_iter().collect()
}
