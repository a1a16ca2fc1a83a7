//! Everything that ticks change. Nothing here touches GL.

pub mod balls;
pub mod flashlight;
pub mod koi;
pub mod life;
pub mod ripples;
pub mod sky_lanterns;

use self::balls::Ball;
use self::ripples::{Ripples, WaveSettings};
use crate::framework::{Key, TICK_S, Tick};
use crate::geometry::bounds::Plane;
use crate::geometry::math::{Vec2, Vec3, mix, smoothstep, vec2, vec3};
use crate::scenes::pool::content::layout::{BASIN, Prop, distance_to_basin};
use crate::scenes::pool::params::RippleParams;

/// One more takes the place of the oldest.
const MAX_BALLS: usize = 8;
/// When the script throws a ball, from where, and to where.
const SCRIPTED_THROWS: [(f32, Vec3, Vec3); 2] =
    [(20.2, vec3(-2.0, 1.5, 6.2), vec3(-0.1, 0.0, 1.7)), (21.56, vec3(1.6, 1.5, 4.2), vec3(0.65, 0.0, 2.6))];
/// When and where the script lets a drop fall.
const SCRIPTED_DROPS: [(f32, Vec2); 2] = [(1.2, vec2(0.2, 2.0)), (3.4, vec2(-2.0, 1.2))];
/// A ball that meets the water faster than this throws up spray.
const SPLASH_SPEED_M_S: f32 = 1.2;
/// Spray leaves at this many times the ring's height a second.
const SPRAY_SPEED_PER_S: f32 = 240.0;
const SPLASH_LIFE_S: f32 = 1.6;

/// `at`, moved sideways so that it stays about `clearance_m` from the eye. Further off it hardly moves.
fn clear_of(eye: Vec3, at: Vec3, clearance_m: f32) -> Vec3 {
    let away = (at - eye).xz();
    let needed_m = clearance_m * smoothstep(1.2 * clearance_m, 0.5 * clearance_m, (at.y - eye.y).abs());
    let distance_m = (away.norm().powi(4) + needed_m.powi(4)).powf(0.25);
    let xz = eye.xz() + away.try_normalize(1e-6).unwrap_or(Vec2::x()) * distance_m;
    if distance_m < 20.0 * clearance_m { vec3(xz.x, at.y, xz.y) } else { at }
}

#[derive(Clone, Copy)]
pub struct Splash {
    pub center: Vec2,
    pub time: f32,
    pub speed_m_s: f32,
}

#[derive(Clone, Default)]
pub struct State {
    pub ripples: Ripples,
    pub balls: Vec<Ball>,
    /// The balls' centres before the last tick.
    pub earlier_centers: Vec<Vec3>,
    pub splashes: Vec<Splash>,
    /// All that there have been.
    pub splash_count: u32,
    /// Where the viewer points, once a tick has said so.
    pub pointer_uv: Option<Vec2>,
}

impl State {
    pub fn update(&mut self, tick: &Tick, params: &RippleParams, props: &[Prop]) {
        self.pointer_uv = Some(tick.pointer.uv);
        self.follow_viewer(tick, params);
        if tick.scripted {
            self.follow_script(tick, params);
        }
        if let Some(vent) = life::surfacing_bubble(tick.index) {
            self.ripples.drop_at(vent, life::BUBBLE_RIPPLE_M);
        }
        self.move_balls(tick.time, params.ball_density, props);
        self.splashes.retain(|splash| tick.time - splash.time < SPLASH_LIFE_S);
        self.ripples.step(WaveSettings { speed_m_s: params.speed, damping_per_s: params.damping }, TICK_S);
    }

    pub fn ball_centers(&self, blend: f32) -> Vec<Vec3> {
        self.earlier_centers.iter().zip(&self.balls).map(|(&earlier, ball)| mix(earlier, ball.center, blend)).collect()
    }

    pub fn add_ball(&mut self, ball: Ball) {
        if self.balls.len() == MAX_BALLS {
            self.balls.remove(0);
        }
        self.balls.push(ball);
        self.earlier_centers = self.balls.iter().map(|ball| ball.center).collect();
    }

    fn follow_viewer(&mut self, tick: &Tick, params: &RippleParams) {
        let ray = tick.pointer.ray;
        let on_plane = Plane::through(Vec3::zeros(), Vec3::y()).hit(&ray).map(|distance| ray.at(distance));
        let on_water = on_plane.filter(|point| distance_to_basin(point.xz()) == 0.0);
        if let Some(point) = on_water {
            if tick.pressed(Key::Click) {
                self.disturb(point.xz(), params.click_height, tick.time);
            } else if tick.held(Key::Click) && tick.pointer.motion != Vec2::zeros() {
                // A dragged finger leaves a wake.
                self.ripples.push(point.xz(), 0.09, -18.0 * params.click_height);
            }
        }
        if tick.pressed(Key::Space) {
            // Wherever the viewer points, the throw is aimed at open water.
            let open_water = BASIN.grown(-0.8);
            let aim = on_water.unwrap_or(ray.at(5.0)).xz().sup(&open_water.min.xz()).inf(&open_water.max.xz());
            let (from, to) = (ray.at(0.45) - Vec3::y() * 0.2, vec3(aim.x, 0.0, aim.y));
            self.add_ball(Ball::lobbed(from, to, (0.4 + 0.09 * (to - from).norm()).min(2.0)));
        }
    }

    fn follow_script(&mut self, tick: &Tick, params: &RippleParams) {
        let reaches = |seconds: f32| (tick.track_time - seconds).abs() < 0.5 * TICK_S;
        if reaches(SCRIPTED_THROWS[0].0) {
            self.balls.clear();
        }
        for (_, from, to) in SCRIPTED_THROWS.into_iter().filter(|throw| reaches(throw.0)) {
            self.add_ball(Ball::lobbed(from, to, 1.0));
        }
        for (_, at) in SCRIPTED_DROPS.into_iter().filter(|drop| reaches(drop.0)) {
            self.disturb(at, 0.4 * params.click_height, tick.time);
        }
    }

    fn disturb(&mut self, center: Vec2, height_m: f32, time: f32) {
        self.ripples.drop_at(center, height_m);
        self.splash_count += 1;
        self.splashes.push(Splash { center, time, speed_m_s: SPRAY_SPEED_PER_S * height_m });
    }

    fn move_balls(&mut self, time: f32, density: f32, props: &[Prop]) {
        self.earlier_centers = self.balls.iter().map(|ball| ball.center).collect();
        for i in 0..self.balls.len() {
            let before = self.balls[i];
            self.balls[i].step(density, props, TICK_S);
            let center = self.balls[i].center.xz();
            let sunk = self.balls[i].sunk_share();
            if before.sunk_share() == 0.0 && sunk > 0.0 && -before.velocity.y > SPLASH_SPEED_M_S {
                self.disturb(center, (-0.002 * before.velocity.y).min(0.011), time);
            }
            // The water that a bobbing ball displaces has to go somewhere.
            if sunk != before.sunk_share() {
                self.ripples.push(center, 0.8 * balls::RADIUS_M, 0.9 * (before.sunk_share() - sunk));
            }
        }
        balls::collide(&mut self.balls);
    }
}
