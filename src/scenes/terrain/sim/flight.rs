//! Where the camera may go: round the viewer's own land, and never into the ground.

use std::f64::consts::TAU;

use super::pilot::{Aircraft, Stick};
use crate::framework::{CameraMode, Frame, Key, Snapshot, TICK_S, Tick};
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;
use crate::geometry::view::View;
use crate::gl::shared_constants;
use crate::scenes::terrain::content::land::heightmap::Inset;
use crate::scenes::terrain::content::land::{Land, Square};
use crate::scenes::terrain::params::{FlightParams, TerrainParams};

shared_constants! { "terrain/constants.glsl" => pub ORIGIN_STEP_M: f64 }

/// The height of a walker's eyes, and of a rower's.
const OVER_LAND_M: f32 = 1.6;
const OVER_WATER_M: f32 = 1.2;
/// The ground is sampled at this many points a side, this far apart, which also keeps the eye off cliffs.
const GROUND_SAMPLES: usize = 4;
const GROUND_STEP_M: f64 = 0.8;
/// A flight through land that it was not composed for keeps well clear of the slopes.
const WIDE_CLEARANCE_M: f32 = 160.0;
const WIDE_STEP_M: f64 = 150.0;
/// Beyond this a view of 60 km holds nothing.
const CEILING_M: f64 = 100_000.0;
const ORBIT_S: f64 = 60.0;
/// The orbit's radius over a map's half width.
const ORBIT_MARGIN: f64 = 1.15;
/// From farther out the air would hide real land, so over a larger survey the camera circles the summit.
const WIDEST_SURVEY_ORBIT_M: f64 = 6000.0;
/// Real hills are gentle, and look flat from any higher above their summit.
const OVER_SURVEY_M: f64 = 200.0;
/// This point of the low flight is moved to the middle of a height map.
const FLIGHT_MIDDLE: DVec3 = DVec3::new(34_000.0, 0.0, 0.0);

/// Directs the camera over one land.
pub struct Flight {
    land: Land,
    params: FlightParams,
    /// Takes the track's place if there is a height map.
    orbit: Option<Orbit>,
    track_fits_land: bool,
    state: FlightState,
}

/// What ticks change.
#[derive(Clone, Copy, Default)]
struct FlightState {
    /// Once the viewer has taken the controls: the aircraft before the last tick, and after it.
    aircraft: Option<[Aircraft; 2]>,
    /// The track's time and its eye at the last tick.
    on_track: Option<(f32, DVec3)>,
    speed_m_s: f64,
    /// The latest second of the track that the flight has seen.
    reached_s: f32,
}

impl Flight {
    pub fn over(land: &Land, params: &FlightParams) -> Self {
        let usual = TerrainParams::default();
        Self {
            land: land.clone(),
            params: params.clone(),
            orbit: land.inset.as_ref().map(|inset| Orbit::round(land, inset)),
            track_fits_land: land.seed == usual.seed && land.inset.is_none(),
            state: FlightState::default(),
        }
    }

    /// A viewer who is flying keeps the controls, until the low flight is switched off.
    pub fn configure(&mut self, land: &Land, params: &FlightParams) {
        let state = if params.enabled { self.state } else { FlightState::default() };
        *self = Self { state, ..Self::over(land, params) };
    }

    pub fn reset(&mut self) {
        self.state = FlightState::default();
    }

    pub fn state(&mut self) -> &mut dyn Snapshot {
        &mut self.state
    }

    /// The second of the track whose weather there is. For a viewer who flies on, it stays at the track's end.
    pub fn weather_s(&self, track_time: f32) -> f32 {
        if self.state.aircraft.is_some() { self.state.reached_s.max(track_time) } else { track_time }
    }

    /// Of the low flight, and 0 while that is off.
    pub fn speed_m_s(&self) -> f64 {
        self.state.speed_m_s
    }

    pub fn update(&mut self, tick: &Tick) {
        if !self.params.enabled {
            return;
        }
        self.state.reached_s = self.weather_s(tick.track_time);
        let axis = |plus: Key, minus: Key| f64::from(tick.held(plus)) - f64::from(tick.held(minus));
        let stick = Stick { right: axis(Key::D, Key::A), up: axis(Key::W, Key::S) };
        let takes_over = stick.right != 0.0 || stick.up != 0.0;
        let flown = self.state.aircraft.map(|[_, now]| now);
        match flown.or_else(|| takes_over.then(|| Aircraft::at(&tick.camera, self.state.speed_m_s))) {
            Some(before) => {
                let mut now = before;
                now.fly(stick, &self.land, &self.params);
                self.state.aircraft = Some([before, self.kept_above(now)]);
                self.state.speed_m_s = now.speed_m_s;
            }
            None => self.measure_track(tick),
        }
    }

    /// Where the track starts again, its speed stays as it was.
    fn measure_track(&mut self, tick: &Tick) {
        let eye = DVec3::from(["eye.x", "eye.y", "eye.z"].map(|name| tick.channel(name).into()));
        let last = self.state.on_track.replace((tick.track_time, eye));
        if let Some((_, before)) = last.filter(|&(time, _)| time < tick.track_time) {
            self.state.speed_m_s = (eye - before).norm() / f64::from(TICK_S);
        }
    }

    fn kept_above(&self, mut aircraft: Aircraft) -> Aircraft {
        if self.params.terrain_following {
            aircraft.keep_above(&self.land);
        }
        aircraft
    }

    /// `blend` is [`Frame::blend`].
    pub fn direct(&self, camera: Camera, mode: CameraMode, track_time: f32, blend: f32) -> Camera {
        if let Some([before, now]) = self.state.aircraft.as_ref().filter(|_| mode != CameraMode::Free) {
            return self.kept_above(now.since(before, blend.into())).camera(0.0);
        }
        if mode != CameraMode::Track {
            return above_ground(&self.land, camera, false);
        }
        match self.orbit {
            Some(orbit) if !self.params.enabled => above_ground(&self.land, orbit.camera(track_time.into()), false),
            _ => {
                let shift = if self.orbit.is_some() { -FLIGHT_MIDDLE } else { DVec3::zeros() };
                let camera = Camera { eye: camera.eye + shift, target: camera.target + shift, ..camera };
                let follows = self.params.terrain_following || !self.params.enabled;
                if follows { above_ground(&self.land, camera, !self.track_fits_land) } else { camera }
            }
        }
    }

    /// The flight's camera `ahead_s` after `frame`, wherever the viewer is.
    pub fn camera(&self, frame: &Frame, ahead_s: f32) -> Camera {
        let time = frame.track_time + ahead_s;
        match &self.state.aircraft {
            Some([_, now]) => above_ground(&self.land, now.camera(ahead_s.into()), false),
            None => self.direct(frame.track_camera(time), CameraMode::Track, time, frame.blend),
        }
    }
}

fn highest_around(land: &Land, eye: DVec3, step_m: f64) -> f32 {
    let corner = [eye.x, eye.z].map(|center| center - 0.5 * step_m * (GROUND_SAMPLES - 1) as f64);
    let samples = land.sample(&Square { corner, step_m, count: GROUND_SAMPLES });
    samples.cells.iter().map(|sample| sample.height_m).fold(land.at(eye.x, eye.z).height_m, f32::max)
}

/// Lifts eye and target together, as little as it must.
pub fn above_ground(land: &Land, camera: Camera, keep_clear: bool) -> Camera {
    let mut floor_m = (highest_around(land, camera.eye, GROUND_STEP_M) + OVER_LAND_M).max(OVER_WATER_M);
    if keep_clear {
        floor_m = floor_m.max(highest_around(land, camera.eye, WIDE_STEP_M) + WIDE_CLEARANCE_M);
    }
    let lift = DVec3::y() * (camera.eye.y.min(CEILING_M).max(floor_m.into()) - camera.eye.y);
    Camera { eye: camera.eye + lift, target: camera.target + lift, ..camera }
}

/// A level circle round a height map, clear of the land under it.
#[derive(Clone, Copy)]
struct Orbit {
    target: DVec3,
    radius_m: f64,
    height_m: f64,
}

impl Orbit {
    fn round(land: &Land, inset: &Inset) -> Self {
        let half_m = inset.half_size_m().map(f64::from);
        let whole_m = ORBIT_MARGIN * half_m[0].max(half_m[1]);
        let radius_m = if inset.is_surveyed { whole_m.min(WIDEST_SURVEY_ORBIT_M) } else { whole_m };
        // A circle that is smaller than the map keeps inside it.
        let [x, z] = [0, 1].map(|axis| {
            let room_m = (half_m[axis] - radius_m).max(0.0);
            f64::from(inset.summit_m()[axis]).clamp(-room_m, room_m)
        });
        let flat = Self { target: DVec3::new(x, 0.0, z), radius_m, height_m: 0.0 };
        let under = (0..240).map(|i| flat.camera(f64::from(i) * ORBIT_S / 240.0).eye).map(|eye| land.at(eye.x, eye.z));
        let ground_m = under.map(|sample| sample.height_m).fold(0.0, f32::max);
        let top_m = inset.low_m.max(inset.high_m).max(0.0);
        let floor_m = inset.low_m.max(0.0);
        let target_m =
            if inset.is_surveyed { land.at(x, z).height_m.max(floor_m) } else { 0.3 * top_m + 0.5 * floor_m };
        let over_top_m = (0.12 * radius_m).min(if inset.is_surveyed { OVER_SURVEY_M } else { f64::MAX });
        let height_m = (f64::from(top_m) + over_top_m).max(f64::from(ground_m) + 0.04 * radius_m);
        Self { target: DVec3::new(x, target_m.into(), z), radius_m, height_m }
    }

    /// It starts in the west, facing the dawn.
    fn camera(&self, seconds: f64) -> Camera {
        let (sin, cos) = (TAU * seconds / ORBIT_S).sin_cos();
        let eye = DVec3::new(self.target.x - cos * self.radius_m, self.height_m, self.target.z + sin * self.radius_m);
        Camera { eye, target: self.target, fov_deg: 50.0, roll_deg: 0.0 }
    }
}

pub fn origin_near(eye: DVec3) -> DVec3 {
    let snap = |metres: f64| (metres / ORIGIN_STEP_M).round() * ORIGIN_STEP_M;
    DVec3::new(snap(eye.x), 0.0, snap(eye.z))
}

/// The near plane moves out as the eye climbs above everything, which keeps the depth buffer fine at the shore.
pub fn view(land: &Land, camera: &Camera, origin: DVec3, size: [u32; 2], view_distance_m: f32) -> View {
    let summit_m = land.inset.as_ref().map_or(0.0, |inset| inset.high_m.max(inset.low_m)).max(2200.0);
    let height_m = camera.eye.y as f32;
    let over_ground_m = height_m - land.at(camera.eye.x, camera.eye.z).height_m.max(0.0);
    let near_m = (0.2 * (height_m - summit_m)).max((0.1 * over_ground_m).clamp(0.5, 4.0));
    // Tiles at the edge reach beyond the view distance.
    camera.view_about(origin, size, near_m, 1.5 * view_distance_m + height_m.abs() + summit_m)
}
