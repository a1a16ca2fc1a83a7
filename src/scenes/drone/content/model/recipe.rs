//! Reads the recipes and materials in `assets/drone/models/`. `docs/recipes.md` describes their language.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::props::Prop;
use crate::geometry::math::Vec3;
use crate::geometry::recipe::Models;
use crate::platform::resources;
use crate::scenes::drone::content::patterns::Pattern;

const MODELS: [&str; 5] = ["room", "furniture", "toys", "aquarium", "actors"];

/// What a part of the playroom can say, beyond what any recipe can.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// Light-map texels to a metre; inherited.
    pub density: Option<f32>,
    /// Its bounding box stops the drone, the balls and the camera.
    pub solid: bool,
    /// Too small to be missed in the coarse meshes; inherited.
    pub trim: bool,
}

/// Which shader draws a surface.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum ShadingModel {
    #[default]
    Hard,
    Cloth,
    /// Cloth that is seen, and lit, from both sides.
    Thin,
    Screen,
    /// Its hairs are drawn in shells.
    Fur,
}

/// An entry of `materials.toml`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    pub shading: ShadingModel,
    pub pattern: Pattern,
    /// The side of one repeat of the pattern. At zero, the pattern covers the patch once.
    pub tile_m: f32,
    pub roughness: f32,
    /// The length of fur, before the part is scaled.
    pub pile_m: f32,
    pub metal: bool,
    /// Its colour is its own light.
    pub glows: bool,
    /// It stands for a lamp, and so lets light pass.
    pub bulb: bool,
    /// It sways in the water.
    pub sways: bool,
    /// Without one, a part keeps the colour that it inherits.
    #[serde(rename = "color")]
    pub own_color: Option<[f32; 3]>,
    /// The colour of a part, once its material is resolved.
    #[serde(skip)]
    pub color: Vec3,
}

#[derive(Debug, Deserialize)]
pub struct Recipes {
    materials: HashMap<String, Material>,
    colors: HashMap<String, [f32; 3]>,
    /// The colours of books and pennants.
    pub palette: Vec<[f32; 3]>,
    #[serde(skip)]
    pub models: Models<Prop, Extras>,
}

impl Recipes {
    pub fn embedded() -> Result<Self> {
        let mut recipes: Self = resources::toml("assets/drone/models/materials.toml")?;
        for path in MODELS.map(|name| format!("assets/drone/models/{name}.toml")) {
            recipes.models.read(&resources::text(&path)?).context(path)?;
        }
        Ok(recipes)
    }

    /// Applies the words of `names`, each a material or a colour, to an inherited material.
    pub fn resolve_material(&self, mut material: Material, names: &str) -> Result<Material> {
        for word in names.split_whitespace() {
            match (self.materials.get(word), self.colors.get(word)) {
                (Some(&named), _) => {
                    material = Material { color: named.own_color.map_or(material.color, Vec3::from), ..named }
                }
                (_, Some(&color)) => material.color = color.into(),
                _ => bail!("`{word}` is neither a material nor a colour in the playroom's materials.toml"),
            }
        }
        Ok(material)
    }
}
