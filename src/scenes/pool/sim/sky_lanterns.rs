//! The festival: a wave lights the court from the portal outwards, and paper lanterns rise from the water and the
//! town. All of it is a closed form in the track's time.

use std::f32::consts::TAU;

use super::clear_of;
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, smoothstep, vec2, vec3};
use crate::geometry::noise::random;
use crate::gl::shared_constants;
use crate::scenes::pool::content::layout::{BASIN, LIT_VOLUME, Prop};

shared_constants! { "pool/constants.glsl" => WAVE_ORIGIN: Vec2, WAVE_WIDTH_M: f32 }

/// A wave that has come this far has lit everything.
pub const ALL_ALIGHT_M: f32 = 1e4;
const MOONLIGHT_S: f32 = 2.0;
/// The wave crosses the court at a walk, and then runs through the town.
const WAVE_SPEED_M_S: f32 = 3.6;
const WAVE_SURGE_M_S3: f32 = 0.12;
/// Steps of the plastic number's sequence, which fills a square evenly (Roberts 2018).
const EVEN_STEP: Vec2 = vec2(0.754_877_7, 0.569_840_3);
const ONE_ON_THE_WATER_IN: u32 = 7;
/// The time in which drag balances a lantern's lift.
const SETTLING_S: f32 = 2.0;
/// For each square metre of a lantern's height.
const POWER_PER_M2: f32 = 0.36;
/// Each counts as a source of this squared radius, so that a coarse grid can hold their light.
const SOURCE_RADIUS_M2: f32 = 1.5;
const CLEARANCE_M: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct SkyLantern {
    pub mouth: Vec3,
    pub height_m: f32,
    /// From 0 while it is cold to about 1.
    pub glow: f32,
    /// From 0 to 1: how red its paper is.
    pub dye: f32,
    /// Its lean towards x and z, in radians.
    pub lean: Vec2,
}

impl SkyLantern {
    pub fn flame(&self) -> Vec3 {
        self.mouth + Vec3::y() * 0.3 * self.height_m
    }

    pub fn power(&self) -> f32 {
        POWER_PER_M2 * self.glow * self.height_m * self.height_m
    }
}

/// How far from the portal the lanterns are alight.
pub fn lit_to_m(time: f32) -> f32 {
    let since_s = time - MOONLIGHT_S;
    WAVE_SPEED_M_S * since_s + WAVE_SURGE_M_S3 * since_s.powi(3)
}

/// How high a body has come that starts from rest under a steady lift, with drag in proportion to its speed.
fn risen_m(final_speed_m_s: f32, since_s: f32) -> f32 {
    final_speed_m_s * (since_s - SETTLING_S * (1.0 - (-since_s / SETTLING_S).exp()))
}

/// Those that would start inside one of the `props` are left out.
pub fn flock(count: u32, time: f32, eye: Vec3, props: &[Prop]) -> Vec<SkyLantern> {
    (0..count).filter_map(|index| lantern(index, time, eye, props)).collect()
}

fn lantern(index: u32, time: f32, eye: Vec3, props: &[Prop]) -> Option<SkyLantern> {
    let chance = |salt: i32| random(index as i32, salt, 61);
    let (start, height_m, release_s, speed_m_s) = if index.is_multiple_of(ONE_ON_THE_WATER_IN) {
        let share = (EVEN_STEP * (index / ONE_ON_THE_WATER_IN) as f32).map(f32::fract);
        let open_water = BASIN.grown(-0.3);
        let xz = open_water.min.xz() + open_water.size().xz().component_mul(&share);
        let start = vec3(xz.x, 0.012, xz.y);
        props.iter().all(|prop| prop.distance(start) > 0.5).then_some(())?;
        (start, mix(0.3, 0.42, chance(0)), 6.5 + 15.0 * chance(1).powf(1.6), mix(0.4, 0.8, chance(2)))
    } else {
        // Most rise in the north, behind the portal.
        let side = 2.0 * chance(3) - 1.0;
        let (sin, cos) = (0.5 * TAU * side * (0.3 + 0.7 * side * side)).sin_cos();
        let distance_m = mix(18.0, 62.0, chance(4).powf(1.5));
        let start = vec3(distance_m * sin, 1.0 + 0.03 * distance_m, -distance_m * cos);
        (start, mix(0.6, 0.95, chance(0)), 5.2 + 0.08 * distance_m + 11.0 * chance(1).powi(2), mix(1.4, 3.2, chance(2)))
    };
    let risen_m = risen_m(speed_m_s, (time - release_s).max(0.0));
    let aloft = smoothstep(0.0, 1.5, risen_m);
    let sway = vec2((0.7 * time + TAU * chance(5)).sin(), (0.6 * time + TAU * chance(6)).cos());
    // Those from the water fan out, and above the roofs the court's warm air draws the others in.
    let gathering = if start.y < 1.0 {
        1.0 + 0.9 * smoothstep(0.0, 14.0, risen_m)
    } else {
        1.0 - 0.5 * smoothstep(6.0, 45.0, risen_m)
    };
    let xz = start.xz().component_mul(&vec2(gathering, gathering.min(1.0))) + sway * mix(0.02, 0.16, aloft);
    let kindled = smoothstep(0.0, WAVE_WIDTH_M, lit_to_m(time) - (start.xz() - WAVE_ORIGIN).norm() - chance(7));
    let flicker = 1.0 + 0.07 * (11.0 * time + TAU * chance(5)).sin() * (4.3 * time + TAU * chance(6)).sin();
    Some(SkyLantern {
        mouth: clear_of(eye - Vec3::y() * 0.5 * height_m, vec3(xz.x, start.y + risen_m, xz.y), CLEARANCE_M),
        height_m,
        glow: kindled * flicker * mix(0.65, 1.2, chance(8)),
        dye: chance(9).powi(2),
        lean: sway.yx() * mix(0.06, 0.15, aloft),
    })
}

/// The lanterns' light at a grid of `points` from corner to corner of `LIT_VOLUME`, with x running fastest, then y:
/// the light vector, and the sum of the irradiances.
pub fn light_grid(lanterns: &[SkyLantern], [nx, ny, nz]: [usize; 3]) -> Vec<Vec4> {
    let flames: Vec<(Vec3, f32)> = lanterns.iter().map(|lantern| (lantern.flame(), lantern.power())).collect();
    let point = |i: usize| {
        let share = |index: usize, count: usize| index as f32 / (count - 1) as f32;
        let at = vec3(share(i % nx, nx), share(i / nx % ny, ny), share(i / (nx * ny), nz));
        let at = LIT_VOLUME.min + LIT_VOLUME.size().component_mul(&at);
        let add = |sum: Vec4, &(flame, power): &(Vec3, f32)| {
            let r2 = (flame - at).norm_squared().max(1e-6);
            sum + ((flame - at) / r2.sqrt()).push(1.0) * (power / (r2 + SOURCE_RADIUS_M2))
        };
        flames.iter().fold(Vec4::zeros(), add)
    };
    (0..nx * ny * nz).map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ascent_solves_lift_against_drag() {
        let (mut height_m, mut speed_m_s) = (0.0, 0.0);
        for _ in 0..5000 {
            speed_m_s += (0.7 - speed_m_s) / SETTLING_S * 1e-3;
            height_m += speed_m_s * 1e-3;
        }
        assert!((risen_m(0.7, 5.0) - height_m).abs() < 2e-3);
    }

    #[test]
    fn no_lantern_leaves_before_it_is_alight() {
        let at = |time: f32| flock(2000, time, Vec3::y() * 500.0, &[]);
        let waiting = at(0.0);
        assert!(waiting.iter().all(|lantern| lantern.glow == 0.0));
        for lanterns in (0..40).map(|half_seconds| at(0.5 * half_seconds as f32)) {
            assert!(
                lanterns.iter().zip(&waiting).all(|(now, then)| now.mouth.y < then.mouth.y + 0.1 || now.glow > 0.5)
            );
        }
    }
}
