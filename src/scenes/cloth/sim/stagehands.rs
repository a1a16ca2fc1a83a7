//! What `cloth.guided` does: it flies the rod, and wheels the globe. Neither exerts any force on the sheet but by
//! carrying its rings, or by being in its way.

use super::Simulation;
use crate::framework::TICK_S;
use crate::geometry::math::vec3;
use crate::scenes::cloth::content::layout::{GLOBE_CENTER, GLOBE_RADIUS_M, RodPose};

/// In m/s and rad/s.
const ROD_SPEED: f32 = 1.5;
const ROD_TURN_SPEED: f32 = 1.5;
/// The globe heads for where the sheet's middle will be this much later, and closes that gap at this rate a second.
const GLOBE_LEAD_S: f32 = 0.25;
const GLOBE_EAGERNESS: f32 = 4.0;
const GLOBE_SPEED: f32 = 1.2;
const GLOBE_RANGE_M: f32 = 1.2;
/// It stops once the sheet's middle is this near to its top.
const TOUCHDOWN_M: f32 = 0.05;

/// What the script asks for in this tick. By default everything stays where it is.
#[derive(Clone, Copy, Default)]
pub struct Cue {
    pub rod: Option<RodPose>,
    pub wheel_globe: bool,
}

impl Simulation {
    pub(super) fn move_scenery(&mut self) {
        let seconds = self.report.simulated_s().min(TICK_S);
        if let Some(wanted) = self.cue.rod.filter(|&wanted| wanted != self.poses[1].rod) {
            self.fly_rod(wanted, seconds);
        }
        if self.cue.wheel_globe {
            self.wheel_globe(seconds);
        }
    }

    /// The rings take their particles along.
    fn fly_rod(&mut self, wanted: RodPose, seconds: f32) {
        let from = self.poses[1].rod;
        let turn_rad = ROD_TURN_SPEED * seconds;
        let to = RodPose {
            offset: from.offset + (wanted.offset - from.offset).cap_magnitude(ROD_SPEED * seconds),
            yaw_rad: from.yaw_rad + (wanted.yaw_rad - from.yaw_rad).clamp(-turn_rad, turn_rad),
        };
        for (node, place) in self.cloth.pins().to_vec() {
            self.cloth.pin(node, to.carried(from.at_home(place)));
        }
        self.poses[1].rod = to;
    }

    fn wheel_globe(&mut self, seconds: f32) {
        let middle = [self.cloth.sheet().columns / 2, self.cloth.sheet().rows / 2];
        let position = self.cloth.position(middle);
        if position.y > GLOBE_CENTER.y + GLOBE_RADIUS_M + TOUCHDOWN_M {
            let ahead = position + self.cloth.velocity(middle) * GLOBE_LEAD_S;
            let wanted =
                GLOBE_CENTER + (vec3(ahead.x, GLOBE_CENTER.y, ahead.z) - GLOBE_CENTER).cap_magnitude(GLOBE_RANGE_M);
            let globe = &mut self.poses[1].globe;
            *globe += ((wanted - *globe) * GLOBE_EAGERNESS).cap_magnitude(GLOBE_SPEED) * seconds;
        }
    }
}
