//! A loaded model on the GPU, shaded like the coupé.

use std::collections::HashMap;
use std::sync::Arc;

use super::lighting::{Lighting, moving};
use super::quality::ViewQuality;
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec3;
use crate::geometry::model::{self, Model, Opacity, Role};
use crate::gl::{Blend, Bound, Filter, Format, Gpu, GpuMesh, Pass, Pipeline, Sampling, Shape, Texture, Wrap};
use crate::scenes::car::content::loaded_model::LoadedModelData;

/// People's files wind their triangles either way.
const SOLID: Pipeline = Pipeline::opaque("car/loaded_model.vert", "car/loaded_model.frag").two_sided();
const TRANSPARENT: Pipeline = Pipeline::blended(SOLID.vertex, SOLID.fragment, Blend::Premultiplied);
const GLOW: Pipeline = Pipeline { depth_offset: [-1.0, -2.0], ..moving("car/glow.frag").two_sided() };

pub struct LoadedModel {
    pub model: Arc<Model>,
    pub roles: Vec<Role>,
    pub wheels: usize,
    /// A mesh and a texture for each of the model's parts.
    parts: Vec<(GpuMesh, Texture)>,
}

impl LoadedModel {
    pub fn new(gpu: &Gpu, data: &LoadedModelData) -> Self {
        let white = Grid::filled(1, 1, [u8::MAX; 4]);
        let white = Texture::from_grid(gpu, "model-white", &white, Format::Rgba8, Sampling::NEAREST);
        let mut uploaded = HashMap::new();
        let mut texture_of = |texture: &model::Texture| {
            let key = (Arc::as_ptr(&texture.image), texture.wrap.map(|wrap| wrap as u8));
            uploaded.entry(key).or_insert_with(|| upload(gpu, texture)).clone()
        };
        let parts = data.model.parts.iter().zip(&data.meshes).map(|(part, mesh)| {
            (GpuMesh::new(gpu, mesh), part.material.texture.as_ref().map_or_else(|| white.clone(), &mut texture_of))
        });
        Self {
            parts: parts.collect(),
            roles: data.model.parts.iter().map(|part| part.role).collect(),
            model: data.model.clone(),
            wheels: data.wheels,
        }
    }

    fn is_transparent(&self, index: usize) -> bool {
        self.roles[index] == Role::Other && self.model.parts[index].material.opacity == Opacity::Blended
    }

    /// The parts that can be seen through, or the others.
    pub fn draw(&self, pass: &Pass, quality: ViewQuality, lighting: &Lighting, transparent: bool) {
        for role in [Role::Paint, Role::BrakeLight, Role::Other] {
            let defines = [("PAINT", (role == Role::Paint).into()), ("BRAKE_LIGHT", (role == Role::BrakeLight).into())];
            let mut shader = None;
            for index in
                (0..self.parts.len()).filter(|&i| self.roles[i] == role && self.is_transparent(i) == transparent)
            {
                let pipeline = if transparent { &TRANSPARENT } else { &SOLID };
                let shader = shader.get_or_insert_with(|| lighting.bind(pass, quality, pipeline, &defines));
                let material = &self.model.parts[index].material;
                let (mesh, texture) = &self.parts[index];
                let cutoff = if let Opacity::Cutout(threshold) = material.opacity { threshold } else { 0.0 };
                shader
                    .set("u_rolled_m", lighting.lamps.cue.pose.rolled_m)
                    .set("u_sweep_m", lighting.lamps.cue.pose.sweep_m)
                    .set("u_texture", texture)
                    .set("u_base_color", material.base_color.push(material.alpha))
                    .set("u_emission", material.emission)
                    .set("u_metallic", material.metallic)
                    .set("u_roughness", material.roughness)
                    .set("u_alpha_cutoff", cutoff)
                    .set("u_transparent", transparent)
                    .draw(mesh);
            }
        }
    }

    pub fn draw_occluder(&self, shader: &mut Bound) {
        (0..self.parts.len()).filter(|&index| !self.is_transparent(index)).for_each(|i| shader.draw(&self.parts[i].0));
    }

    pub fn has_lamps(&self) -> bool {
        self.roles.contains(&Role::BrakeLight)
    }

    /// `bind` binds a pipeline with defines, and places the body.
    pub fn draw_lamps<'p>(&self, glow: Vec3, bind: impl Fn(&Pipeline, &[(&'static str, i32)]) -> Bound<'p>) {
        let mut shader = bind(&GLOW, &[("ALL_OVER", 1)]);
        shader.set("u_glow", glow);
        let lamps = self.parts.iter().zip(&self.roles).filter(|(_, role)| **role == Role::BrakeLight);
        lamps.for_each(|((mesh, _), _)| shader.draw(mesh));
    }
}

fn upload(gpu: &Gpu, texture: &model::Texture) -> Texture {
    // One mode serves both axes. Where they differ, repeating is the one that coordinates outside 0..1 rely on.
    let wrap = match texture.wrap {
        [model::Wrap::ClampToEdge, model::Wrap::ClampToEdge] => Wrap::Clamp,
        modes if modes.contains(&model::Wrap::Repeat) => Wrap::Repeat,
        _ => Wrap::Mirror,
    };
    let shape = Shape::Flat(texture.image.dimensions().into());
    let on_gpu = Texture::new(gpu, "model", shape, Format::Srgb8Alpha8, Sampling { filter: Filter::Trilinear, wrap });
    on_gpu.upload(texture.image.as_raw());
    on_gpu
}
