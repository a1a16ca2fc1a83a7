//! Bubbles, motes and spray. Each is a closed form in time, so none of them has any state.

use super::Splash;
use super::balls::GRAVITY_M_S2;
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::{random, sunflower};
use crate::render::sprites::Sprite;
use crate::scenes::pool::content::layout::BASIN;

/// Where air rises from the bottom.
const VENTS: [Vec2; 2] = [vec2(-1.3, -3.3), vec2(1.35, -2.9)];
const BUBBLES_PER_VENT: i32 = 80;
const TICKS_BETWEEN_BUBBLE_RIPPLES: u64 = 70;
pub const BUBBLE_RIPPLE_M: f32 = 0.0002;
const DIVE_BUBBLES: i32 = 70;
const MOTES: i32 = 350;
const DROPLETS: usize = 520;

/// The vent whose bubbles ring the surface at this tick, if one does.
pub fn surfacing_bubble(tick: u64) -> Option<Vec2> {
    let turn = (tick / TICKS_BETWEEN_BUBBLE_RIPPLES) as usize;
    tick.is_multiple_of(TICKS_BETWEEN_BUBBLE_RIPPLES).then_some(VENTS[turn % VENTS.len()])
}

/// The centre and radius of every bubble: two columns, and a cloud that an eye near the surface has dragged under.
pub fn bubbles(time: f32, eye: Vec3) -> Vec<Vec4> {
    let rising = |vent: usize, i: i32| {
        let chance = |salt: i32| random(i, salt, vent as u32);
        let size = chance(0).powi(3);
        let climbed = (chance(1) + time * mix(0.13, 0.24, size)).fract();
        let wobble = vec2((5.0 * time + 9.0 * chance(2)).sin(), (4.3 * time + 9.0 * chance(3)).cos()) * 0.012;
        let xz = VENTS[vent] + vec2(chance(4) - 0.5, chance(5) - 0.5) * (0.06 + 0.34 * climbed) + wobble;
        vec3(xz.x, BASIN.min.y * (1.0 - climbed), xz.y).push(0.004 + 0.016 * size)
    };
    let cloud = smoothstep(-0.55, -0.1, eye.y);
    let dragged = |i: i32| {
        let chance = |salt: i32| random(i, salt, 9);
        // They keep their places in the world, and wrap round in a box about the eye.
        let xz = (vec2(chance(0), chance(1)) - eye.xz()).map(|x| x.rem_euclid(1.0) - 0.5);
        let climbed = (chance(2) + time * mix(0.5, 0.9, chance(3))).fract();
        let shown = cloud * smoothstep(0.5, 0.4, xz.amax()) * smoothstep(0.0, 0.2, climbed);
        vec3(eye.x + xz.x, 0.45 * (climbed - 1.0), eye.z + xz.y).push(shown * (0.001 + 0.004 * chance(3).powi(3)))
    };
    let columns = (0..VENTS.len()).flat_map(|vent| (0..BUBBLES_PER_VENT).map(move |i| rising(vent, i)));
    columns.chain((0..DIVE_BUBBLES).map(dragged)).collect()
}

/// Specks that drift in the water.
pub fn motes(time: f32) -> Vec<Sprite> {
    let mote = |i: i32| {
        let chance = vec3(random(i, 0, 5), random(i, 1, 5), random(i, 2, 5));
        let drift = chance.zxy().map(|phase| (0.3 * time + 40.0 * phase).sin()) * 0.05;
        let room = BASIN.grown(-0.1);
        let position = room.min + room.size().component_mul(&chance) + drift;
        Sprite {
            position,
            radius_m: 0.0015 + 0.002 * random(i, 3, 5),
            color: vec3(0.25, 0.55, 0.6),
            ..Sprite::default()
        }
    };
    (0..MOTES).map(mote).collect()
}

/// The droplets of a splash, each on its parabola: a crown, and a jet from its middle a moment later.
pub fn spray(splash: &Splash, time: f32) -> impl Iterator<Item = Sprite> {
    let count = (DROPLETS as f32 * (splash.speed_m_s / 2.5).min(1.0).powi(2)) as usize;
    (0..count).filter_map(move |i| {
        let chance = |salt: i32| random(i as i32, salt, splash.time.to_bits());
        let around = sunflower(i, count).normalize();
        let in_jet = i % 5 == 0;
        let (delay_s, spread, lift) = if in_jet { (0.26, 0.06, 1.25) } else { (0.0, 0.4, 1.15) };
        let age_s = time - splash.time - delay_s - 0.06 * chance(0);
        let outward = vec3(around.x, 0.0, around.y);
        let launch =
            (outward * spread * (0.4 + chance(1)) + Vec3::y() * lift * mix(0.35, 1.15, chance(2))) * splash.speed_m_s;
        let velocity = launch - Vec3::y() * GRAVITY_M_S2 * age_s;
        let start = vec3(splash.center.x, 0.0, splash.center.y) + outward * 0.17 * spread * splash.speed_m_s;
        let position = start + (launch + velocity) * 0.5 * age_s;
        // A droplet is a tiny mirror: most show the sky, and some catch a lantern.
        let color = if chance(3) < 0.35 { vec3(2.6, 1.5, 0.6) } else { vec3(0.5, 0.75, 1.0) };
        let radius_m = 0.001 + 0.0035 * chance(4).powi(4);
        (age_s > 0.0 && position.y > 0.0).then_some(Sprite { position, radius_m, streak: -velocity * 0.01, color })
    })
}
