//! A loaded model on the GPU, and the order in which its parts are drawn.

use std::sync::Arc;

use super::lighting::{Lighting, moving};
use super::model_material::{ModelMaterial, Uploaded};
use super::quality::ViewQuality;
use crate::geometry::math::{Vec2, Vec3};
use crate::geometry::model::{Material, Model, Opacity, Role, SOLID_ALPHA};
use crate::gl::{Blend, Bound, Buffer, Cull, Gpu, GpuMesh, Pass, Pipeline};
use crate::scenes::car::content::loaded_model::LoadedModelData;

const SOLID: Pipeline = Pipeline::opaque("car/loaded_model.vert", "car/loaded_model.frag");
const TINT: Pipeline = Pipeline::blended(SOLID.vertex, SOLID.fragment, Blend::Multiply);
const BLENDED: Pipeline = Pipeline::blended(SOLID.vertex, SOLID.fragment, Blend::Premultiplied);
const GLOW: Pipeline = Pipeline { depth_offset: [-1.0, -2.0], ..moving("car/glow.frag") };

pub struct LoadedModel {
    pub model: Arc<Model>,
    pub roles: Vec<Role>,
    pub wheels: usize,
    /// One for each of the model's.
    parts: Vec<GpuPart>,
    /// The parts' numbers, with those of one shader together.
    by_shader: Vec<usize>,
}

struct GpuPart {
    mesh: GpuMesh,
    material: ModelMaterial,
    /// The first so many triangles stop light.
    solid_triangles: usize,
    center: Vec3,
}

impl LoadedModel {
    pub fn new(gpu: &Gpu, data: &LoadedModelData) -> Self {
        let mut uploaded = Uploaded::new();
        let mut parts = Vec::new();
        for ((part, placed), &solid_triangles) in data.model.parts.iter().zip(&data.meshes).zip(&data.solid_triangles) {
            let mut mesh = GpuMesh::new(gpu, placed);
            if part.material.uses_second_uv() {
                let second_uvs: Vec<Vec2> = part.mesh.vertices.iter().map(|vertex| vertex.data.xy()).collect();
                mesh = mesh.extended(&Buffer::new(gpu, &second_uvs), &[2]);
            }
            let material = ModelMaterial::new(gpu, &part.material, &mut uploaded);
            parts.push(GpuPart { mesh, material, solid_triangles, center: placed.bounds().center() });
        }
        let mut by_shader: Vec<usize> = (0..parts.len()).collect();
        by_shader.sort_by_key(|&index| &parts[index].material.defines);
        let roles = data.model.parts.iter().map(|part| part.role).collect();
        Self { parts, by_shader, roles, model: data.model.clone(), wheels: data.wheels }
    }

    fn material(&self, index: usize) -> &Material {
        &self.model.parts[index].material
    }

    /// Paint and brake lights are solid, whatever their file says.
    fn is_see_through(&self, index: usize) -> bool {
        self.roles[index] == Role::Other && self.material(index).is_see_through()
    }

    fn cull(&self, index: usize) -> Cull {
        if self.material(index).is_double_sided { Cull::None } else { Cull::Back }
    }

    /// The pixels that can be seen through, or the others.
    pub fn draw(&self, pass: &Pass, quality: ViewQuality, lighting: &Lighting, transparent: bool) {
        let draws = if transparent { self.blended_draws(pass.view().eye, lighting) } else { self.solid_draws() };
        let states = draws.into_iter().map(|(index, pipeline)| (index, (pipeline, self.defines(index, &pipeline))));
        for run in Vec::from_iter(states).chunk_by(|(_, a), (_, b)| a == b) {
            let (_, (pipeline, defines)) = &run[0];
            let mut shader = lighting.bind(pass, quality, pipeline, defines);
            let pose = lighting.lamps.cue.pose;
            shader.set("u_rolled_m", pose.rolled_m).set("u_sweep_m", pose.sweep_m).set("u_solid_alpha", SOLID_ALPHA);
            for &(index, _) in run {
                if let Opacity::Cutout(threshold) = self.material(index).opacity {
                    shader.set("u_alpha_cutoff", threshold);
                }
                self.parts[index].material.blend_mip_levels(lighting.params.body.fine);
                self.parts[index].material.bind(self.material(index), &mut shader);
                shader.draw(&self.parts[index].mesh);
            }
        }
    }

    fn solid_draws(&self) -> Vec<(usize, Pipeline)> {
        let solid = self.by_shader.iter().filter(|&&i| !self.is_see_through(i) || self.material(i).may_be_solid());
        let mut draws = Vec::from_iter(solid.map(|&index| (index, Pipeline { cull: self.cull(index), ..SOLID })));
        // The paint hides most, and hidden pixels fail the depth test before they are shaded.
        draws.sort_by_key(|&(index, _)| self.roles[index] != Role::Paint);
        draws
    }

    /// From far to near. A part's own triangles are not sorted, but at fine quality its back faces come first.
    fn blended_draws(&self, eye: Vec3, lighting: &Lighting) -> Vec<(usize, Pipeline)> {
        let mut parts: Vec<usize> = (0..self.parts.len()).filter(|&index| self.is_see_through(index)).collect();
        let distance = |&index: &usize| (self.parts[index].center - eye).norm();
        parts.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let mut draws = Vec::new();
        for index in parts {
            let layers: &[Pipeline] =
                if self.material(index).transmission > 0.0 { &[TINT, BLENDED] } else { &[BLENDED] };
            let culls = match self.cull(index) {
                Cull::None if lighting.params.body.fine => vec![Cull::Front, Cull::Back],
                cull => vec![cull],
            };
            for cull in culls {
                draws.extend(layers.iter().map(|layer| (index, Pipeline { cull, ..*layer })));
            }
        }
        draws
    }

    fn defines(&self, index: usize, pipeline: &Pipeline) -> Vec<(&'static str, i32)> {
        let (material, role) = (self.material(index), self.roles[index]);
        let switches = [
            ("PAINT", role == Role::Paint),
            ("BRAKE_LIGHT", role == Role::BrakeLight),
            ("UNLIT", role == Role::Other && material.is_unlit),
            ("CUTOUT", matches!(material.opacity, Opacity::Cutout(_))),
            ("ALPHA_BLENDS", material.opacity == Opacity::Blended),
            ("SEE_THROUGH", self.is_see_through(index)),
            ("SOLID", pipeline.blend == SOLID.blend),
            ("TINT", pipeline.blend == TINT.blend),
        ];
        [&switches.map(|(name, is_on)| (name, is_on.into())), self.parts[index].material.defines.as_slice()].concat()
    }

    /// `bind` binds a pipeline that culls as it is told.
    pub fn draw_occluder<'p>(&self, bind: impl Fn(Cull) -> Bound<'p>) {
        self.draw_plainly(bind, |index| {
            let part = &self.parts[index];
            if self.is_see_through(index) { 3 * part.solid_triangles } else { part.mesh.elements() }
        });
    }

    pub fn has_lamps(&self) -> bool {
        self.roles.contains(&Role::BrakeLight)
    }

    /// `bind` binds a pipeline with defines, and places the body.
    pub fn draw_lamps<'p>(&self, glow: Vec3, bind: impl Fn(&Pipeline, &[(&'static str, i32)]) -> Bound<'p>) {
        let bind = |cull| {
            let mut shader = bind(&Pipeline { cull, ..GLOW }, &[("ALL_OVER", 1)]);
            shader.set("u_glow", glow);
            shader
        };
        self.draw_plainly(bind, |i| if self.roles[i] == Role::BrakeLight { self.parts[i].mesh.elements() } else { 0 });
    }

    /// Draws the first `elements` indices of each part, without its material.
    fn draw_plainly<'p>(&self, bind: impl Fn(Cull) -> Bound<'p>, elements: impl Fn(usize) -> usize) {
        for cull in [Cull::None, Cull::Back] {
            let mut shader = None;
            for index in (0..self.parts.len()).filter(|&index| self.cull(index) == cull && elements(index) > 0) {
                shader.get_or_insert_with(|| bind(cull)).draw_part(&self.parts[index].mesh, 0..elements(index), 1);
            }
        }
    }
}
