//! The camera that follows the drone, on a boom that shortens rather than go through a wall.

use super::physics::Physics;
use super::steering::{angle_to, heading, smoothing};
use crate::geometry::bounds::Ray;
use crate::geometry::camera::Camera;
use crate::geometry::math::{Vec3, mix, vec3};

const BOOM_M: f32 = 0.95;
/// The boom's angle above level: the usual one first, then those that it tries when a wall is behind the drone.
const RISES_DEG: [f32; 3] = [19.0, 33.0, 46.0];
/// The camera is swept as a ball of this radius, which holds its near plane.
const CAMERA_RADIUS_M: f32 = 0.06;
const LOOK_AHEAD_M: f32 = 1.4;
const FOV_DEG: f32 = 60.0;
const SHAKE_S: f32 = 0.4;

pub struct Chase {
    yaw: f32,
    rise: f32,
    length_m: f32,
    /// The eye and the target, at the tick before and at this one.
    poses: [[Vec3; 2]; 2],
}

fn boom(yaw: f32, rise: f32) -> Vec3 {
    Vec3::y() * rise.sin() - heading(yaw) * rise.cos()
}

impl Chase {
    pub fn new(drone: Vec3, yaw: f32) -> Self {
        let rise = RISES_DEG[0].to_radians();
        let pose = [drone + boom(yaw, rise) * BOOM_M, drone + heading(yaw) * LOOK_AHEAD_M];
        Self { yaw, rise, length_m: BOOM_M, poses: [pose; 2] }
    }

    pub fn follow(&mut self, obstacles: Option<&Physics>, drone: Vec3, yaw: f32, since_hit_s: f32) {
        self.yaw += angle_to(self.yaw, yaw) * smoothing(7.0);
        let room_for = |rise: f32| {
            let ray = Ray::new(drone, boom(self.yaw, rise));
            obstacles.map_or(BOOM_M, |physics| physics.clearance(&ray, CAMERA_RADIUS_M, BOOM_M))
        };
        let rises = RISES_DEG.map(f32::to_radians);
        let roomiest = || rises.into_iter().max_by(|a, b| room_for(*a).total_cmp(&room_for(*b))).unwrap_or(rises[0]);
        let wanted = rises.into_iter().find(|&rise| room_for(rise) > 0.45 * BOOM_M).unwrap_or_else(roomiest);
        self.rise = mix(self.rise, wanted, smoothing(3.0));
        // It shortens at once, and lengthens gently.
        self.length_m = mix(self.length_m, BOOM_M, smoothing(2.5)).min(room_for(self.rise));

        let shake_m = 0.05 * (1.0 - since_hit_s / SHAKE_S).max(0.0);
        let shake = vec3(53.0, 71.0, 61.0).map(|rate| (rate * since_hit_s.min(SHAKE_S)).sin()) * shake_m;
        // On a short or steep boom it looks less far ahead, which keeps the drone in the picture.
        let ahead = heading(self.yaw) * LOOK_AHEAD_M * self.rise.cos().powi(2) + Vec3::y() * 0.12;
        let target = drone + (ahead + shake) * (self.length_m / BOOM_M).max(0.1);
        self.poses = [self.poses[1], [drone + boom(self.yaw, self.rise) * self.length_m, target]];
    }

    pub fn eye(&self) -> Vec3 {
        self.poses[1][0]
    }

    pub fn camera(&self, blend: f32) -> Camera {
        let [eye, target] = [0, 1].map(|i| mix(self.poses[0][i], self.poses[1][i], blend));
        Camera::new(eye, target, FOV_DEG)
    }
}
