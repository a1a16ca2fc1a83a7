//! The last picture of a stop, held over the next one while that loads, and then faded out.
//!
//! The picture is kept on the CPU, as the next scene may have a GL context of its own.

use super::Stage;
use crate::framework::playlist::Transition;
use crate::geometry::grid::Grid;
use crate::geometry::math::smoothstep;
use crate::gl::{Blend, Format, PassSpec, Pipeline, Shape, Target, TargetSpec};

const DISSOLVE: Pipeline = Pipeline::screen("stage/dissolve.frag").with_blend(Blend::Over);
const DISSOLVE_S: f64 = 0.8;
/// The picture grows by this share as it goes, so that it does not seem to have frozen.
const PUSH_IN: f32 = 0.05;

pub(super) struct HeldPicture {
    texels: Grid<[u8; 4]>,
    /// Of the dissolve, 0 to 1. Before a cut the picture only waits.
    progress: Option<f64>,
}

impl Stage {
    /// Whether the last picture stands in for a scene that is not ready.
    pub fn holds_picture(&self) -> bool {
        self.held_picture.is_some()
    }

    /// Keeps the present picture. With no scene on show, one that is held already stays.
    pub(super) fn hold_picture(&mut self, transition: Transition) {
        let size = self.loader.size;
        if self.player.is_none() || self.debugger.is_some() || size.contains(&0) {
            return;
        }
        let target = Target::new(&self.gpu, "last-picture", picture_spec(size));
        let sub_frame = self.sub_frame.take();
        self.draw(&target);
        self.sub_frame = sub_frame;
        let progress = (transition == Transition::Dissolve).then_some(0.0);
        self.held_picture = Some(HeldPicture { texels: target.color().read_bytes(), progress });
    }

    pub(super) fn advance_dissolve(&mut self, seconds: f64) {
        if self.tour.is_underway() || self.seeking.is_some() {
            return;
        }
        self.held_picture.take_if(|held| {
            held.progress = held.progress.map(|progress| progress + seconds / DISSOLVE_S);
            held.progress.is_none_or(|progress| progress >= 1.0)
        });
    }

    pub(super) fn draw_held_picture(&self, output: &Target) {
        let Some(HeldPicture { texels, progress }) = &self.held_picture else { return };
        let progress = progress.unwrap_or(0.0) as f32;
        let picture = self.gpu.target("held-picture", picture_spec([texels.width as u32, texels.height as u32]));
        picture.color().upload(&texels.cells);
        self.gpu.pass(PassSpec::new("dissolve", output), |pass| {
            let mut shader = pass.bind(&DISSOLVE, &[]);
            shader.set("u_picture", picture.color()).set("u_zoom", 1.0 + PUSH_IN * progress);
            shader.set("u_opacity", smoothstep(1.0, 0.0, progress)).fill();
        });
    }
}

fn picture_spec(size: [u32; 2]) -> TargetSpec {
    TargetSpec::new(Shape::Flat(size), Format::Rgba8)
}
