//! One frame: the scene draws, the post effects finish it, and it is scaled to the output.

use super::{Comparison, Stage, inspect};
use crate::framework::{Audience, Finished, Player, StageParams, post};
use crate::gl::{Format, PassSpec, Pipeline, Shape, Target, TargetSpec, Texture};
use crate::params::{Params, Side};
use crate::render::temporal::{Gathered, settling_frames};

const PRESENT: Pipeline = Pipeline::screen("stage/present.frag");

impl Stage {
    /// Draws the present moment to all of `output`, without panels.
    pub fn draw(&mut self, output: &Target) {
        if let Some(debugger) = self.debugger.take() {
            return self.draw_debugged(debugger, output);
        }
        self.continue_comparing();
        self.gpu.begin_frame();
        self.loader.size = output.size();
        let [width, height] = output.size().map(|pixels| pixels as i32);
        if self.player.is_none() {
            self.gpu.pass(PassSpec::new("present", output).clear([0.0, 0.0, 0.0, 1.0]), |_| {});
            return self.draw_held_picture(output);
        }
        match self.shown_comparison().cloned() {
            Some(comparison) => Side::BOTH.into_iter().for_each(|side| self.draw_compared(output, &comparison, side)),
            None => self.draw_side(output, Side::Right, [0, 0, width, height]),
        }
        if let Some(name) = self.inspected {
            inspect::Subject::find(self, name).draw(&self.gpu, output);
        }
        self.draw_inset(output);
        self.draw_held_picture(output);
        self.collect_notices();
    }

    /// How many frames, a tick apart, must come before one that is to show its motion.
    pub fn frames_of_history(&self) -> u32 {
        let frames = self.params_of_sides().map(|params| {
            let shows_vectors = params.vector_blur || [self.inspected, self.inset].contains(&Some("motion"));
            if params.motion_blur { post::Trail::frames_to_fade(params.trail) } else { shows_vectors.into() }
        });
        frames[0].max(frames[1])
    }

    /// Whether more frames of this moment would give the same picture.
    pub fn is_settled(&self) -> bool {
        let [left, right] = self.histories.each_ref().map(post::History::is_settled);
        let is_settled = |player: &Player| player.compared() == self.compared() && (left || self.compared().is_none());
        self.player.as_ref().is_none_or(|player| right && !self.outside.is_moving() && is_settled(player))
    }

    /// Gathers this moment's picture from the start, in at most `frames` frames. The last of them is left to be drawn.
    pub fn settle(&mut self, output: &Target, frames: u32) {
        self.continue_comparing();
        self.histories.iter_mut().for_each(post::History::restart);
        let needed = self.params_of_sides().map(|side| if side.temporal { settling_frames(side.scale) } else { 1 });
        let frames = frames.min(needed[0].max(needed[1]));
        let faults = self.gpu.fault_count();
        for _ in 1..frames {
            self.draw(output);
            // A target for which there is no memory, say, should be reported at once.
            if self.gpu.fault_count() > faults {
                break;
            }
        }
    }

    /// The settled picture as `shot` draws it: what is still streaming in is waited for.
    pub fn draw_whole(&mut self, output: &Target) {
        let audience = self.player.as_mut().map(|player| std::mem::replace(&mut player.audience, Audience::File));
        self.settle(output, u32::MAX);
        self.draw(output);
        if let Some((player, audience)) = self.player.as_mut().zip(audience) {
            player.audience = audience;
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

    fn draw_compared(&mut self, output: &Target, comparison: &Comparison, side: Side) {
        let [width, height] = output.size().map(|pixels| pixels as i32);
        let pixels = |share: f32| (share * width as f32).round() as i32;
        let [from, to] = comparison.span(side).map(pixels);
        let (area, shift) = ([from, 0, to - from, height], pixels(comparison.shift(side)));
        if shift == 0 {
            return self.draw_side(output, side, area);
        }
        // Lettering finds its depth by its place in the target, so the picture is finished before it is moved.
        let whole = self.gpu.target("side", TargetSpec::new(Shape::Flat(output.size()), Format::Rgba8));
        self.draw_side(&whole, side, [from - shift, 0, to - from, height]);
        self.gpu.pass(PassSpec::new("present", output).viewport([shift, 0, width, height]).scissor(area), |pass| {
            let mut shader = pass.bind(&PRESENT, &[("PACKED", 0), ("SAME_SIZE", 1)]);
            shader.set("u_picture", whole.color()).set("u_brightness", 1.0_f32).fill();
        });
    }

    fn draw_side(&mut self, output: &Target, side: Side, area: [i32; 4]) {
        let fade = self.fade();
        let scale_share = self.scale_share();
        let Some(player) = &mut self.player else { return };
        let gpu = &*self.gpu;
        player.size = output.size();
        player.scale_share = scale_share;
        let moment = post::Moment { viewer_s: self.viewer_s, sub_frame: self.sub_frame };
        let history = &mut self.histories[side as usize];
        let render = |player: &mut Player| {
            let mut frame = player.frame(gpu, output.size());
            self.outside.prepare(player, &mut frame, history, side, moment.viewer_s);
            let exposure = StageParams::from_settings(player.settings()).exposure;
            (post::render(player, frame, output.size(), history, moment), exposure)
        };
        let Some((rendered, exposure)) = player.on_side(gpu, side, render) else { return };
        if side == Side::Right {
            self.timer.end();
        }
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
        if let Some(scene) = player.scene_on(side).filter(|_| rendered.has_sharp_pass) {
            let pass = PassSpec::new("lettering", output).scissor(area);
            scene.draw_sharp(&Finished { gpu, pass, image: &rendered.image, exposure, brightness });
        }
        self.outside.draw(gpu, output, &rendered, side, area, brightness);
        self.rendered = Some(rendered);
    }
}
