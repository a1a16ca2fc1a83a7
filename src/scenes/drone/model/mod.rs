//! Turns the recipes in `assets/drone/models/` into patches to draw and boxes to collide with.

pub mod patch;
mod props;
pub mod recipe;
mod solids;

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;

use self::patch::{Patch, Sheet};
use self::recipe::{Material, Part, Recipes, Shading, Shape};
use super::patterns::Pattern;
use crate::geometry::bounds::Aabb;
use crate::geometry::math::{Mat4, Vec3, scaling, translation};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::{lathe, polygon, quad, tube};

const DEFAULT_TEXELS_PER_M: f32 = 52.0;
const DEFAULT_SIDES: usize = 14;

/// Both levels have the same patches in the same order, so one light map serves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl Detail {
    fn pick(self, fine: usize, coarse: usize) -> usize {
        if self == Self::Fine { fine } else { coarse }
    }
}

#[derive(Default)]
pub struct Model {
    pub patches: Vec<Patch>,
    /// Each carries the cube from -1 to 1 onto a box that stops things.
    pub colliders: Vec<Mat4>,
}

/// Patches that can be drawn in one call.
pub struct Batch {
    pub shading: Shading,
    pub pattern: Pattern,
    pub mesh: Mesh,
}

impl Model {
    /// The model called `name`, whose parts inherit `look`.
    pub fn named(recipes: &Recipes, name: &str, look: &str, detail: Detail) -> Result<Self> {
        let mut builder = Builder::new(recipes, detail);
        let material = recipes.dress(Material::default(), look)?;
        for part in recipes.model(name)? {
            builder.part(part, &Inherited { material, ..Inherited::default() })?;
        }
        Ok(builder.model)
    }

    /// The room, as one model for each of its top-level parts: these are the objects that are culled.
    pub fn room(recipes: &Recipes, detail: Detail) -> Result<Vec<Self>> {
        let mut builder = Builder::new(recipes, detail);
        let object = |part: &Part| {
            builder.part(part, &Inherited::default())?;
            Ok(std::mem::take(&mut builder.model))
        };
        recipes.model("room")?.iter().map(object).collect()
    }

    pub fn batches(&self) -> Vec<Batch> {
        let mut meshes: BTreeMap<(Shading, Pattern), Mesh> = BTreeMap::new();
        for patch in self.patches.iter().filter(|patch| !patch.mesh.triangles.is_empty()) {
            let finish = patch.material.finish;
            meshes.entry((finish.shading, finish.pattern)).or_default().append(&patch.mesh);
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
    placed: Mat4,
    material: Material,
    density: f32,
    trim: bool,
}

impl Default for Inherited {
    fn default() -> Self {
        Self { placed: Mat4::identity(), material: Material::default(), density: DEFAULT_TEXELS_PER_M, trim: false }
    }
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

    fn part(&mut self, part: &Part, outer: &Inherited) -> Result<()> {
        for (placed, look) in part.copies() {
            let state = Inherited {
                placed: outer.placed * placed,
                material: self.recipes.dress(self.recipes.dress(outer.material, &part.look)?, look)?,
                density: part.density.unwrap_or(outer.density),
                trim: outer.trim || part.trim,
            };
            let first = self.model.patches.len();
            match &part.shape {
                Shape::Model(name) => {
                    self.recipes.model(name)?.iter().try_for_each(|inner| self.part(inner, &state))?
                }
                Shape::Barrier(size) => self.model.colliders.push(state.placed * scaling(Vec3::from(*size) * 0.5)),
                _ => self.sheets(part, state.material.color).into_iter().try_for_each(|s| self.add(s, &state))?,
            }
            if part.solid {
                self.enclose(first, &state.placed);
            }
        }
        Ok(())
    }

    fn add(&mut self, mut sheet: Sheet, state: &Inherited) -> Result<()> {
        let material = Material { color: sheet.color.unwrap_or(state.material.color), ..state.material };
        let material = self.recipes.dress(material, sheet.look)?;
        if state.trim && self.detail == Detail::Coarse {
            sheet.mesh.triangles.clear();
        }
        self.model.patches.push(Patch::new(sheet, &state.placed, material, state.density));
        Ok(())
    }

    /// Adds a collider round the patches from `first` on, along the axes of `placed`.
    fn enclose(&mut self, first: usize, placed: &Mat4) {
        let local_from_world = placed.try_inverse().unwrap_or_default();
        let vertices = self.model.patches[first..].iter().flat_map(|patch| &patch.mesh.vertices);
        let bounds = Aabb::of(vertices.map(|vertex| (local_from_world * vertex.position.push(1.0)).xyz()));
        self.model.colliders.push(placed * translation(bounds.centre()) * scaling(bounds.size() * 0.5));
    }

    fn sheets(&mut self, part: &Part, color: Vec3) -> Vec<Sheet> {
        let (detail, palette, rng) = (self.detail, &self.recipes.palette, &mut self.rng);
        let sides_or = |usual: usize| {
            let sides = part.sides.unwrap_or(usual);
            detail.pick(sides, (sides * 2).div_ceil(5).max(4))
        };
        let (sides, thin_sides) = (sides_or(DEFAULT_SIDES), detail.pick(6, 4));
        let many = |meshes: Vec<Mesh>| meshes.into_iter().map(Sheet::grid).collect();
        let one = |mesh: Mesh| vec![Sheet::grid(mesh)];
        match &part.shape {
            Shape::Model(_) | Shape::Barrier(_) => Vec::new(),
            Shape::Box(size) => many(solids::rounded_box((*size).into(), part.round, part.puff, &part.hide, detail)),
            Shape::Ball(radii) => one(solids::ball(radii.vector(), part.latitudes.unwrap_or([-90.0, 90.0]), sides)),
            Shape::Lathe(profile) => one(lathe(profile, sides)),
            Shape::Peg(size) => one(solids::peg(*size, sides)),
            Shape::Ring(size) => one(solids::ring(*size, sides, detail.pick(8, 4))),
            Shape::Tube(path) => {
                one(tube(&path.iter().map(|&p| p.into()).collect::<Vec<_>>(), sides_or(6), |_| part.round))
            }
            Shape::Piping(size) => one(solids::piping(*size, part.round, detail.pick(48, 24), thin_sides)),
            Shape::Arch(radius) => one(solids::arch(*radius, part.round, sides, thin_sides)),
            Shape::Panel([w, h]) => one(quad(Vec3::zeros(), Vec3::x() * 0.5 * *w, Vec3::y() * 0.5 * *h)),
            Shape::Polygon(outline) => vec![Sheet::outline(polygon(outline))],
            Shape::Disc(radius) => vec![Sheet::outline(polygon(&solids::circle(*radius, sides)))],
            Shape::Pillow(size) => many(solids::pillow(*size, detail.pick(18, 6))),
            Shape::Screen(size) => vec![Sheet::outline(solids::screen(*size, detail.pick(16, 8)))],
            Shape::Book(size) => props::book(*size, rng.u32(..4) as usize, detail),
            Shape::Books(length_m) => props::books(*length_m, palette, rng, detail),
            Shape::Leaves(count, length_m) => props::leaves(*count, *length_m, color, rng, detail),
            Shape::Weed(count, length_m) => props::weed(*count, *length_m, color, rng, detail),
            Shape::Bunting(end) => props::bunting((*end).into(), palette, rng),
            Shape::Moulding(profile) => one(props::moulding(profile, detail)),
            Shape::Special(which) => props::special(*which, detail),
        }
    }
}
