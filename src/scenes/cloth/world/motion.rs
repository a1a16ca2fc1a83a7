//! What moves on the stage, for the motion vectors.

use super::{ViewQuality, World, world_from_propeller};
use crate::geometry::math::{Mat4, Vec3, rotation, translation};
use crate::render::motion::MotionPass;

/// Highlights slide over moving silk, and a long history would smear them. A little is left, to smooth edges.
const SILK_DISTRUST: f32 = 0.6;

impl World<'_> {
    /// `blend` is the one that this world was made with.
    pub fn draw_motion(&self, pass: &mut MotionPass, blend: f32) {
        let before = self.sim.pose(blend - 1.0);
        let props = &self.studio.props[ViewQuality::Direct as usize];
        if self.rendering.room_distrust > 0.0 {
            let boards = &self.studio.sets[ViewQuality::Reflected as usize].boards;
            pass.mark(boards, Mat4::identity(), self.rendering.room_distrust);
        }
        if before.rod != self.pose.rod {
            pass.rigid(&props.rod, self.pose.rod.matrix(), before.rod.matrix());
        }
        if before.globe != self.pose.globe {
            pass.rigid(&props.stand, translation(self.pose.globe), translation(before.globe));
            pass.sphere(self.pose.globe, before.globe, self.spheres[0].w);
        }
        let propeller_before = world_from_propeller(&before);
        if before.propeller_deg != self.pose.propeller_deg {
            pass.rigid(&props.propeller, self.propeller, propeller_before);
        }
        pass.rigid(&props.blades, self.blades(0.0), propeller_before * rotation(Vec3::x(), before.blade_angle));
        if self.shows_surface() {
            pass.sheet(&self.pose.points, &before.points, SILK_DISTRUST);
        }
        for (sphere, center_before) in self.spheres[1..].iter().zip(before.spheres) {
            pass.sphere(sphere.xyz(), center_before, sphere.w);
        }
    }
}
