//! Shapes as data. A model is a list of parts, and a part is a shape or another model, placed and perhaps repeated.
//! `docs/recipes.md` describes the language.
//!
//! A scene brings three types of its own: its `Custom` shapes, the `Extras` that its parts may say, and the `Material`
//! that a part inherits from the models that it is in.

mod part;
mod placement;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::part::Part;
pub use self::placement::euler_rotation;
pub use self::shape::{LevelOfDetail, Shape};
use super::math::Mat4;

/// Models by name.
#[derive(Debug, Deserialize)]
#[serde(transparent, bound = "Custom: DeserializeOwned, Extras: DeserializeOwned")]
pub struct Models<Custom, Extras>(BTreeMap<String, Vec<Part<Custom, Extras>>>);

/// One copy of a part.
pub struct Instance<'a, Custom, Extras, Material> {
    pub part: &'a Part<Custom, Extras>,
    /// Carries the part's own space to that of the outermost model.
    pub placed: Mat4,
    pub material: Material,
    /// If the part is a model, the copies of that model's parts.
    pub children: Vec<Self>,
}

/// Makes a part's material from that of the model it is in, its own `material` text (perhaps empty) and its extras.
pub type Inherit<'a, Extras, Material> = dyn Fn(&Material, &str, &Extras) -> Result<Material> + 'a;

impl<Custom, Extras> Default for Models<Custom, Extras> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Custom: DeserializeOwned, Extras: DeserializeOwned> Models<Custom, Extras> {
    /// Adds the models of a TOML file. They may use those of any other file, read before or after.
    pub fn read(&mut self, text: &str) -> Result<()> {
        for (name, parts) in toml::from_str::<Self>(text)?.0 {
            ensure!(!self.0.contains_key(&name), "there are two models called `{name}`");
            self.0.insert(name, parts);
        }
        Ok(())
    }

    /// Every copy of every part of the model called `name`, in the order of the file.
    pub fn instances<Material>(
        &self,
        name: &str,
        material: &Material,
        inherit: &Inherit<Extras, Material>,
    ) -> Result<Vec<Instance<'_, Custom, Extras, Material>>> {
        self.expand(name, &[], &Mat4::identity(), material, inherit)
    }

    /// `within` names the models that lead to this one.
    fn expand<Material>(
        &self,
        name: &str,
        within: &[&str],
        outer_placed: &Mat4,
        outer_material: &Material,
        inherit: &Inherit<Extras, Material>,
    ) -> Result<Vec<Instance<'_, Custom, Extras, Material>>> {
        ensure!(!within.contains(&name), "the model `{name}` contains itself");
        let parts = self.0.get(name).with_context(|| format!("there is no model called `{name}`"))?;
        let within = [within, &[name]].concat();
        let mut instances = Vec::new();
        for (number, part) in (1..).zip(parts) {
            let location = || format!("in part {number} of the model `{name}`");
            for (copy, placed) in part.placement.copies() {
                let placed = outer_placed * placed;
                let mut material = inherit(outer_material, &part.material, &part.extras).with_context(location)?;
                if let Some(of_copy) = part.placement.material_of(copy) {
                    material = inherit(&material, of_copy, &part.extras).with_context(location)?;
                }
                let children = match &part.shape {
                    Shape::Model(inner) => {
                        self.expand(inner, &within, &placed, &material, inherit).with_context(location)?
                    }
                    _ => Vec::new(),
                };
                instances.push(Instance { part, placed, material, children });
            }
        }
        Ok(instances)
    }
}
