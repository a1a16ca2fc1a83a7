//! Specks of dust in the sunbeams. They have no state: `mote.vert` places each from its number and the time.

use super::RoomLight;
use crate::geometry::math::Vec3;
use crate::gl::{Blend, Pass, Pipeline, Primitive, shared_constants};
use crate::render::depth_of_field::DepthOfField;
use crate::scenes::gallery::museum::content::plan::Room;

shared_constants! { "gallery/constants.glsl" => MOTE_REACH_M: f32 }

const MOTE: Pipeline =
    Pipeline::blended("gallery/museum/mote.vert", "gallery/museum/mote.frag", Blend::Add).two_sided();
const CORNERS: usize = 4;

#[derive(Clone, Copy)]
pub struct Motes {
    pub time: f32,
    /// A mote has no depth for the depth of field to go by, so it draws its own blur circle.
    pub focus: DepthOfField,
}

pub fn show_from(eye: Vec3, room: &Room) -> bool {
    room.interior().distance(eye) < MOTE_REACH_M
}

impl Motes {
    /// Of the `count` round the eye, those that are in the room of `light`.
    pub fn draw(&self, pass: &Pass, light: &RoomLight, count: u32) {
        pass.bind(&MOTE, &[("SHADOW_TAPS", 1), ("MOVING_SHADOW", 0)])
            .set_all(light)
            .set("u_time", self.time)
            .set("u_dust", light.params.light.dust)
            .set("u_focus_m", self.focus.focus_m)
            .set("u_blur", self.focus.blur)
            .set("u_max_radius", self.focus.max_radius)
            .generate(Primitive::TriangleStrip, CORNERS, count as usize);
    }
}
