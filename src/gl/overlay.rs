//! Paints egui's triangles over a target.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use egui::epaint::{ImageDelta, TextureAtlas};
use glow::HasContext;

use super::device::Device;
use super::gpu::Gpu;
use super::pass::PassSpec;
use super::pipeline::Pipeline;
use super::target::Target;

pub struct Overlay {
    painter: egui_glow::Painter,
    /// Keeps the context alive until the painter has freed its objects.
    device: Rc<Device>,
}

impl Overlay {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let version = Some(super::driver::PANEL_SHADERS);
        let painter = egui_glow::Painter::new(gpu.device.gl.clone(), "", version, false)
            .map_err(|error| anyhow!("the driver cannot draw the panels: {error}"))?;
        Ok(Self { painter, device: gpu.device.clone() })
    }

    /// Moves to `gpu`, if that is another context than before. egui sends its glyphs only once, so they come along.
    pub fn follow(&mut self, gpu: &Gpu, context: &egui::Context) -> Result<()> {
        if !Rc::ptr_eq(&self.device, &gpu.device) {
            *self = Self::new(gpu)?;
            let glyphs = ImageDelta::full(context.fonts(|fonts| fonts.image()), TextureAtlas::texture_options());
            self.painter.set_texture(egui::TextureId::default(), &glyphs);
        }
        Ok(())
    }

    pub fn paint(&mut self, gpu: &Gpu, target: &Target, context: &egui::Context, output: &mut egui::FullOutput) {
        let primitives = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        PassSpec::new("panels", target).begin(gpu.gl());
        Pipeline::screen("").apply(gpu.gl());
        // egui uploads to whichever unit is active, and draws from unit 0.
        unsafe { gpu.gl().active_texture(glow::TEXTURE0) };
        unsafe { gpu.gl().bind_sampler(0, None) };
        let textures = &mut output.textures_delta;
        self.painter.paint_and_update_textures(target.size(), output.pixels_per_point, &primitives, textures);
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        if self.device.context.is_current() {
            self.painter.destroy();
        }
    }
}
