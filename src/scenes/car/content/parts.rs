//! Builds the recipes of the coupé's parts and of the hall, and gives each part its material.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::material::{Material, SurfaceKind};
use super::pod::Pod;
use crate::geometry::mesh::Mesh;
use crate::geometry::recipe::{Instance, LevelOfDetail, Models, Shape};
use crate::scenes::car::params::Detail;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartsFile {
    #[serde(default)]
    pub spoke: Vec<[f32; 3]>,
    models: Models<Pod, Levels>,
    materials: BTreeMap<String, Material>,
}

/// The lowest and the highest level of detail that have a part.
#[derive(Deserialize)]
struct Levels {
    from: Option<Detail>,
    until: Option<Detail>,
}

impl Detail {
    /// Steps round a wheel.
    pub(super) fn sides(self) -> usize {
        [22, 28, 64][self as usize]
    }

    pub(super) fn is_between(self, from: Option<Self>, until: Option<Self>) -> bool {
        from.is_none_or(|from| from <= self) && until.is_none_or(|until| self <= until)
    }
}

impl LevelOfDetail for Detail {
    fn is_finest(self) -> bool {
        self == Self::Fine
    }

    fn reduce(self, sides: usize) -> usize {
        let share = self.sides() as f32 / Self::Fine.sides() as f32;
        ((sides as f32 * share).round_ties_even() as usize).max(3)
    }
}

impl PartsFile {
    /// The parts of `model` that this level of detail has.
    pub fn build(&self, model: &str, detail: Detail) -> Result<Vec<(SurfaceKind, Mesh)>> {
        let inherit = |outer: &String, own: &str, _: &Levels| Ok(if own.is_empty() { outer } else { own }.to_owned());
        let mut pieces = Vec::new();
        self.add(&self.models.instances(model, &String::new(), &inherit)?, detail, &mut pieces)?;
        Ok(pieces)
    }

    fn add(
        &self,
        instances: &[Instance<Pod, Levels, String>],
        detail: Detail,
        pieces: &mut Vec<(SurfaceKind, Mesh)>,
    ) -> Result<()> {
        for instance in instances {
            if !detail.is_between(instance.part.extras.from, instance.part.extras.until) {
                continue;
            }
            let mut meshes = instance.part.meshes(detail);
            if let Shape::Custom(pod) = &instance.part.shape {
                ensure!(pod.path.len() >= 2, "a pod needs two stations or more");
                meshes.push(pod.mesh(detail));
            }
            for mesh in meshes {
                pieces.push(self.with_material(&instance.material, mesh.transformed(&instance.placed))?);
            }
            self.add(&instance.children, detail, pieces)?;
        }
        Ok(())
    }

    /// Writes the material called `name` into the vertices, and names the shader that reads it.
    pub fn with_material(&self, name: &str, mesh: Mesh) -> Result<(SurfaceKind, Mesh)> {
        let material = self.materials.get(name).with_context(|| format!("no material is called {name}"))?;
        Ok((material.shader, mesh.with(|vertex| material.apply(vertex))))
    }
}
