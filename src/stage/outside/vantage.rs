//! Where the camera goes if nobody has placed it: to where all figures are in sight, and none is seen end on.

use std::f64::consts::{PI, TAU};

use super::figures::Figures;
use crate::framework::Survey;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec2, Vec3, mix, unit_or, vec2, vec3};
use crate::params::limits::checked_camera;

const FOV_DEG: f32 = 36.0;
/// The bearings that are tried lie this far apart.
const STEP_DEG: usize = 5;
/// From the viewer's line of sight: from the side and a little behind, its picture reads the right way round.
const BEST_TURN_DEG: f32 = 48.0;
/// From a light's axis, so that both its length and its shadow map show.
const BEST_LIGHT_DEG: f32 = 62.0;
/// From an upright mirror's normal, so that both its glass and the eye behind it show.
const BEST_MIRROR_DEG: f32 = 60.0;
/// The part of clip space that the figures may fill. Labels need the rest, and a caption the bottom.
const ROOM: [Vec2; 2] = [vec2(-0.78, -0.62), vec2(0.78, 0.84)];
/// In this time the camera covers all but 1/e of the way to a new vantage point.
const FOLLOW_S: f64 = 0.6;

/// It depends on the survey alone, so a preset draws the same picture again.
pub fn best(survey: &Survey, size: [u32; 2]) -> Camera {
    let figures = Figures::of(survey, Vec3::zeros());
    let [yaw, _] = survey.camera.yaw_and_pitch();
    let direction = |turn_deg: f32| -> Vec3 {
        Camera::direction(yaw + f64::from(turn_deg.to_radians()), (-survey.overview.elevation_deg.to_radians()).into())
            .cast()
    };
    let score = |turn_deg: f32| {
        let look = direction(turn_deg);
        let miss = |angle_deg: f32, best_deg: f32| ((angle_deg - best_deg) / 45.0).powi(2);
        // A frustum that points at the camera spreads over the whole picture, however far above it the camera is.
        let level = |way: &Vec3| unit_or(vec3(way.x, 0.0, way.z), Vec3::y());
        let spots = figures.spot_axes.iter().map(|axis| level(axis).dot(&level(&look)));
        let cosines = Vec::from_iter(spots.chain(figures.box_axes.iter().map(|axis| axis.dot(&look))));
        let lights: f32 = cosines.iter().map(|cos| miss(cos.abs().min(1.0).acos().to_degrees(), BEST_LIGHT_DEG)).sum();
        let upright = figures.fronts.iter().filter(|normal| normal.y.abs() < 0.7);
        let mirrors: f32 = upright.map(|normal| miss(normal.angle(&-look).to_degrees(), BEST_MIRROR_DEG)).sum();
        -2.0 * lights / cosines.len().max(1) as f32 - miss(turn_deg.abs(), BEST_TURN_DEG) - 0.5 * mirrors
    };
    let turns = (-180..180).step_by(STEP_DEG).map(|turn_deg| turn_deg as f32);
    let look = direction(turns.max_by(|a, b| score(*a).total_cmp(&score(*b))).unwrap_or(BEST_TURN_DEG));
    let eye = fitted_eye(&figures.extent, look, size[0].max(1) as f32 / size[1].max(1) as f32);
    let middle = figures.extent.iter().sum::<Vec3>() / figures.extent.len() as f32;
    let target = eye + look * (middle - eye).dot(&look).max(0.1);
    // At the edge of what a camera may be, f32 no longer holds the figures apart.
    let [eye, target] = [eye, target].map(|point| survey.origin + point.cast());
    checked_camera(eye, target, FOV_DEG.into(), 0.0).unwrap_or(survey.camera)
}

/// The nearest eye from which all `points` lie within [`ROOM`]. Each of its four borders is a plane through the eye,
/// which is pushed in until it touches a point.
fn fitted_eye(points: &[Vec3], look: Vec3, aspect: f32) -> Vec3 {
    let right = look.cross(&Vec3::y()).normalize();
    let tangent = (0.5 * FOV_DEG.to_radians()).tan();
    let axes = [(right, tangent * aspect), (right.cross(&look), tangent)];
    let borders = [0, 1].map(|index| {
        let (axis, tangent) = axes[index];
        let slopes = ROOM.map(|corner| corner[index] * tangent);
        let offsets = |slope: f32| points.iter().map(move |point| point.dot(&(axis - look * slope)));
        (slopes, [offsets(slopes[0]).fold(f32::MAX, f32::min), offsets(slopes[1]).fold(f32::MIN, f32::max)])
    });
    let depths = borders.map(|(slopes, [low, high])| (low - high) / (slopes[1] - slopes[0]));
    let depth = depths[0].min(depths[1]);
    let [across, up] = borders.map(|(slopes, [low, high])| 0.5 * (low + high + depth * (slopes[0] + slopes[1])));
    look * depth + axes[0].0 * across + axes[1].0 * up
}

/// The camera `seconds` further on its way to `goal`.
pub fn follow(camera: Camera, goal: Camera, seconds: f64) -> Camera {
    let moved = between(camera, goal, 1.0 - (-seconds.max(0.0) / FOLLOW_S).exp() as f32);
    let left_m = (moved.eye - goal.eye).norm() + (moved.target - goal.target).norm();
    if left_m < 2e-3 * f64::from(goal.focus_distance()) { goal } else { moved }
}

/// It swings round the target, where a straight line might lead through it.
pub fn between(from: Camera, to: Camera, share: f32) -> Camera {
    let ([yaw, pitch], [last_yaw, last_pitch]) = (from.yaw_and_pitch(), to.yaw_and_pitch());
    let turn = (last_yaw - yaw + PI).rem_euclid(TAU) - PI;
    let look = Camera::direction(yaw + turn * f64::from(share), pitch + (last_pitch - pitch) * f64::from(share));
    let target = from.target.lerp(&to.target, share.into());
    Camera {
        eye: target - look * f64::from(mix(from.focus_distance(), to.focus_distance(), share)),
        target,
        fov_deg: mix(from.fov_deg, to.fov_deg, share),
        roll_deg: mix(from.roll_deg, to.roll_deg, share),
    }
}
