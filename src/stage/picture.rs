//! One frame: the scene draws, the post effects finish it, and it is scaled to the output.

use super::{Stage, inspect};
use crate::framework::{Finished, StageParams, post};
use crate::gl::{PassSpec, Pipeline, Target, Texture};
use crate::params::{Compared, Params, Value};
use crate::render::temporal::{Gathered, settling_frames};

const PRESENT: Pipeline = Pipeline::screen("stage/present.frag");

/// The same moment with two values of one parameter.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub compared: Compared,
    /// 0 to 1 from the left.
    pub divider: f32,
}

impl Stage {
    /// Starts or ends a comparison.
    pub fn compare(&mut self, compared: Option<Compared>) {
        self.comparison = compared.map(|compared| Comparison { compared, divider: 0.5 });
    }

    pub fn compared(&self) -> Option<&Compared> {
        self.comparison.as_ref().map(|comparison| &comparison.compared)
    }

    /// Draws the present moment to all of `output`, without panels.
    pub fn draw(&mut self, output: &Target) {
        self.gpu.begin_frame();
        self.loader.size = output.size();
        let [width, height] = output.size().map(|pixels| pixels as i32);
        if self.player.is_none() {
            return self.gpu.pass(PassSpec::new("present", output).clear([0.0, 0.0, 0.0, 1.0]), |_| {});
        }
        if let Some(Comparison { compared: Compared { key, values: [left, right] }, divider }) = self.comparison.clone()
        {
            let split = (divider * width as f32).round() as i32;
            for (side, value, area) in [(1, left, [0, 0, split, height]), (0, right, [split, 0, width - split, height])]
            {
                self.configure_with(key, value);
                self.draw_side(output, side, area);
            }
            self.apply_settings();
        } else {
            self.draw_side(output, 0, [0, 0, width, height]);
        }
        if let Some(name) = self.inspected {
            inspect::Subject::find(self, name).draw(&self.gpu, output);
        }
        self.collect_notices();
    }

    /// How many frames, a tick apart, must come before one that is to show its motion.
    pub fn frames_of_history(&self) -> u32 {
        let params = StageParams::from_settings(&self.settings());
        let shows_vectors = params.vector_blur || self.inspected == Some("motion");
        if params.motion_blur { post::Trail::frames_to_fade(params.trail) } else { shows_vectors.into() }
    }

    /// Whether more frames of this moment would give the same picture.
    pub fn is_settled(&self) -> bool {
        self.player.is_none() || self.histories[0].is_settled() && !self.outside.is_moving()
    }

    /// Gathers this moment's picture from the start, in at most `frames` frames. The last of them is left to be drawn.
    pub fn settle(&mut self, output: &Target, frames: u32) {
        let params = StageParams::from_settings(&self.settings());
        self.histories.iter_mut().for_each(post::History::restart);
        let frames = if params.temporal { frames.min(settling_frames(params.scale)) } else { 1 };
        let faults = self.gpu.fault_count();
        for _ in 1..frames {
            self.draw(output);
            // A target for which there is no memory, say, should be reported at once.
            if self.gpu.fault_count() > faults {
                break;
            }
        }
    }

    /// For when what is drawn has changed behind the stage's back, as a shader can.
    pub fn forget_frames(&mut self) {
        self.histories = Default::default();
    }

    /// The last frame's pixels, before the grade, that hold a NaN or an infinity.
    pub fn non_finite_pixels(&self) -> usize {
        let textures = self
            .rendered
            .iter()
            .map(|rendered| &rendered.image)
            .flat_map(|image| image.glow.iter().chain([image.target.color()]));
        let count = |texture: &Texture| texture.read(0).cells.iter().filter(|c| !c.xyz().sum().is_finite()).count();
        textures.map(count).sum()
    }

    fn configure_with(&mut self, key: &'static str, value: Value) {
        let mut settings = self.settings();
        settings.insert(key, value);
        if let Some(Err(error)) = self.player.as_mut().map(|player| player.configure(&self.gpu, &settings)) {
            self.comparison = None;
            self.warn(format!("{error:#}"));
        }
    }

    fn draw_side(&mut self, output: &Target, side: usize, area: [i32; 4]) {
        let fade = self.fade();
        let scale_share = self.scale_share();
        let Some(player) = &mut self.player else { return };
        let gpu = &*self.gpu;
        player.size = output.size();
        player.scale_share = scale_share;
        let mut frame = player.frame(gpu, output.size());
        self.outside.prepare(player, &mut frame, &mut self.histories[side], side, self.viewer_s);
        let moment = post::Moment { viewer_s: self.viewer_s, sub_frame: self.sub_frame };
        let rendered = post::render(player, frame, output.size(), &mut self.histories[side], moment);
        self.timer.end();
        let brightness = 1.0 - fade;
        gpu.pass(PassSpec::new("present", output).scissor(area), |pass| {
            let is_packed = matches!(rendered.picture, Gathered::Packed(_));
            let is_same_size = rendered.picture.size() == output.size();
            let mut shader = pass.bind(&PRESENT, &[("PACKED", is_packed.into()), ("SAME_SIZE", is_same_size.into())]);
            match &rendered.picture {
                Gathered::Whole(picture) => shader.set("u_picture", picture),
                Gathered::Packed(packed) => shader.set_all(packed),
            };
            shader.set("u_brightness", brightness).fill();
        });
        if rendered.has_sharp_pass {
            let pass = PassSpec::new("lettering", output).scissor(area);
            let exposure = StageParams::from_settings(player.settings()).exposure;
            player.scene.draw_sharp(&Finished { gpu, pass, image: &rendered.image, exposure, brightness });
        }
        self.outside.draw(gpu, output, &rendered, side, area, brightness);
        self.rendered = Some(rendered);
    }
}
