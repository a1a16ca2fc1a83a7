//! Turns the recipes in `assets/drone/models/` into patches to draw and boxes to collide with.

mod aquascape;
pub mod detail;
pub mod patch;
mod playthings;
mod props;
pub mod recipe;
mod textiles;

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;

use self::detail::Detail;
use self::patch::{Patch, PatchMesh};
use self::props::Prop;
use self::recipe::{Extras, Material, Recipes, ShadingModel};
use super::patterns::Pattern;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, scaling, translation};
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::Shape;

const DEFAULT_TEXELS_PER_M: f32 = 52.0;

#[derive(Default)]
pub struct Model {
    pub patches: Vec<Patch>,
    /// Each carries the cube from -1 to 1 onto a box that stops things.
    pub colliders: Vec<Mat4>,
}

/// Patches that can be drawn in one call.
pub struct Batch {
    pub shading: ShadingModel,
    pub pattern: Pattern,
    pub mesh: Mesh,
}

impl Model {
    /// The model called `name`, whose parts inherit `material`.
    pub fn named(recipes: &Recipes, name: &str, material: &str, detail: Detail) -> Result<Self> {
        let mut builder = Builder::new(recipes, detail);
        instances(recipes, name, material)?.iter().try_for_each(|instance| builder.build(instance))?;
        Ok(builder.model)
    }

    /// The room, as one model for each of its top-level parts with its copies: these are the objects that are culled.
    pub fn room(recipes: &Recipes, detail: Detail) -> Result<Vec<Self>> {
        let mut builder = Builder::new(recipes, detail);
        let object = |copies: &[Instance]| {
            copies.iter().try_for_each(|copy| builder.build(copy))?;
            Ok(std::mem::take(&mut builder.model))
        };
        instances(recipes, "room", "")?.chunk_by(|a, b| std::ptr::eq(a.part, b.part)).map(object).collect()
    }

    pub fn batches(&self) -> Vec<Batch> {
        let mut meshes: BTreeMap<(ShadingModel, Pattern), Mesh> = BTreeMap::new();
        for patch in self.patches.iter().filter(|patch| !patch.mesh.triangles.is_empty()) {
            let material = patch.material;
            meshes.entry((material.shading, material.pattern)).or_default().append(&patch.mesh);
        }
        meshes.into_iter().map(|((shading, pattern), mesh)| Batch { shading, pattern, mesh }).collect()
    }

    pub fn mesh(&self) -> Mesh {
        self.patches.iter().map(|patch| patch.mesh.clone()).collect()
    }
}

/// What a part takes from the models that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    material: Material,
    density: f32,
    trim: bool,
}

type Instance<'a> = crate::geometry::recipe::Instance<'a, Prop, Extras, Inherited>;

fn instances<'a>(recipes: &'a Recipes, name: &str, material: &str) -> Result<Vec<Instance<'a>>> {
    let material = recipes.resolve_material(Material::default(), material)?;
    let outermost = Inherited { material, density: DEFAULT_TEXELS_PER_M, trim: false };
    recipes.models.instances(name, &outermost, &|outer, names, extras| {
        Ok(Inherited {
            material: recipes.resolve_material(outer.material, names)?,
            density: extras.density.unwrap_or(outer.density),
            trim: outer.trim || extras.trim,
        })
    })
}

struct Builder<'a> {
    recipes: &'a Recipes,
    detail: Detail,
    rng: Rng,
    model: Model,
}

impl<'a> Builder<'a> {
    fn new(recipes: &'a Recipes, detail: Detail) -> Self {
        Self { recipes, detail, rng: Rng::with_seed(5), model: Model::default() }
    }

    fn build(&mut self, instance: &Instance) -> Result<()> {
        let first = self.model.patches.len();
        instance.children.iter().try_for_each(|child| self.build(child))?;
        self.pieces(instance).into_iter().try_for_each(|piece| self.add(piece, instance))?;
        if let Shape::Custom(Prop::Barrier(size)) = instance.part.shape {
            self.model.colliders.push(instance.placed * scaling(Vec3::from(size) * 0.5));
        }
        if instance.part.extras.solid {
            self.enclose(first, &instance.placed);
        }
        Ok(())
    }

    fn pieces(&mut self, instance: &Instance) -> Vec<PatchMesh> {
        let meshes = instance.part.meshes(self.detail).into_iter();
        match &instance.part.shape {
            Shape::Custom(prop) => {
                prop.pieces(instance.material.material.color, &self.recipes.palette, &mut self.rng, self.detail)
            }
            Shape::Polygon(_) | Shape::Disc(_) => meshes.map(PatchMesh::outline).collect(),
            _ => meshes.map(PatchMesh::grid).collect(),
        }
    }

    fn add(&mut self, mut piece: PatchMesh, instance: &Instance) -> Result<()> {
        let Inherited { material, density, trim } = instance.material;
        let material = Material { color: piece.color.unwrap_or(material.color), ..material };
        let material = self.recipes.resolve_material(material, piece.material)?;
        if trim && self.detail == Detail::Coarse {
            piece.mesh.triangles.clear();
        }
        self.model.patches.push(Patch::new(piece, &instance.placed, material, density));
        Ok(())
    }

    /// Adds a collider round the patches from `first` on, along the axes of `world_from_part`.
    fn enclose(&mut self, first: usize, world_from_part: &Mat4) {
        let local_from_world = world_from_part.try_inverse().unwrap_or_default();
        let vertices = self.model.patches[first..].iter().flat_map(|patch| &patch.mesh.vertices);
        let bounds = Aabb::of(vertices.map(|vertex| (local_from_world * vertex.position.push(1.0)).xyz()));
        self.model.colliders.push(world_from_part * translation(bounds.center()) * scaling(bounds.size() * 0.5));
    }
}
