//! Builds the parts that `assets/car/parts.toml` lists, and gives each its finish.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::{Detail, Surface};
use crate::geometry::math::{Vec3, rotation, translation};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::shapes;
use crate::scenes::car::finish::Finish;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartsFile {
    pub paired: Vec<Part>,
    pub single: Vec<Part>,
    pub wheel: Vec<Part>,
    pub spoke: Vec<[f32; 3]>,
    finishes: BTreeMap<String, Finish>,
}

impl PartsFile {
    /// Those of `parts` that this level of detail has.
    pub fn build(&self, parts: &[Part], detail: Detail) -> Result<Vec<(Surface, Mesh)>> {
        let wanted = parts.iter().filter(|part| (part.from..=part.until).contains(&detail));
        wanted.map(|part| self.finished(&part.finish, part.mesh(detail)?)).collect()
    }

    /// Writes the finish called `name` into the vertices, and names the shader that reads it.
    pub fn finished(&self, name: &str, mesh: Mesh) -> Result<(Surface, Mesh)> {
        // Tread and drillings are patterns in the wheel's own space, which the colour carries to the shader.
        let keep_position = |vertex: &mut Vertex| vertex.color = vertex.position.push(1.0);
        Ok(match name {
            "paint" => (Surface::Painted, mesh),
            "tyre" => (Surface::Tyre, mesh.with(keep_position)),
            "disc" => (Surface::Disc, mesh.with(keep_position)),
            _ => {
                let finish = self.finishes.get(name).with_context(|| format!("no finish is called {name}"))?;
                (if finish.glows { Surface::Lamp } else { Surface::Plain }, mesh.with(|vertex| finish.apply(vertex)))
            }
        })
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    finish: String,
    blob: Option<[f32; 3]>,
    turned: Option<Vec<[f32; 2]>>,
    plate: Option<Vec<[f32; 2]>>,
    pipe: Option<Vec<[f32; 3]>>,
    roundness: f32,
    thickness: f32,
    sides: f32,
    at: [f32; 3],
    turn: [f32; 3],
    from: Detail,
    until: Detail,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            finish: String::new(),
            blob: None,
            turned: None,
            plate: None,
            pipe: None,
            roundness: 1.0,
            thickness: 0.01,
            sides: 0.25,
            at: [0.0; 3],
            turn: [0.0; 3],
            from: Detail::Coarse,
            until: Detail::Fine,
        }
    }
}

impl Part {
    fn mesh(&self, detail: Detail) -> Result<Mesh> {
        let sides = (detail.sides() as f32 * self.sides).round() as usize;
        let shape = if let Some(half_size) = self.blob {
            // A multiple of four puts vertices on the axes, where a superellipsoid is widest.
            shapes::superellipsoid(half_size.into(), self.roundness, sides.next_multiple_of(4).max(8))
        } else if let Some(profile) = &self.turned {
            shapes::lathe(profile, sides.max(6)).transformed(&rotation(Vec3::x(), FRAC_PI_2))
        } else if let Some(outline) = &self.plate {
            shapes::extrusion(outline, 0.5 * self.thickness)
        } else if let Some(path) = &self.pipe {
            let path: Vec<Vec3> = path.iter().map(|&point| point.into()).collect();
            shapes::tube(&path, sides.max(3), |_| 0.5 * self.thickness)
        } else {
            bail!("a part in {} has no shape", self.finish);
        };
        let [x, y, z] = [0, 1, 2].map(|axis| rotation(Vec3::ith(axis, 1.0), self.turn[axis]));
        Ok(shape.transformed(&(translation(self.at.into()) * z * y * x)))
    }
}

/// A smooth skin through cross-sections of `N` points each, turned to face mostly along `outwards(position)`.
pub fn loft<const N: usize>(sections: &[[Vec3; N]], outwards: impl Fn(Vec3) -> Vec3) -> Mesh {
    let vertex = |across: usize, along: usize| Vertex::new(sections[along][across], Vec3::y(), Default::default());
    let skin = shapes::grid(N - 1, sections.len() - 1, vertex).smoothed();
    let agreement: f32 = skin.vertices.iter().map(|vertex| vertex.normal.dot(&outwards(vertex.position))).sum();
    if agreement < 0.0 { skin.flipped() } else { skin }
}
