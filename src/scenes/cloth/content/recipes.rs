//! Reads the recipes in `assets/cloth`, and writes each part's material into its vertices.
//!
//! A vertex's colour is its reflectance, with the roughness in alpha. Its data are the radius of a wire, 1 on what is
//! not metal, its layer of the patterns, and how brightly it glows.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::drapery::{Drape, Swag};
use super::lamps::{Lamp, LampKind, Spot};
use crate::geometry::math::{Mat4, Vec2, Vec3, vec2, vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::recipe::{Instance, LevelOfDetail, Models, Shape};
use crate::geometry::shapes::{grid, torus, tube};
use crate::geometry::spline::Spline;
use crate::platform::resources;

const MODEL_FILES: [&str; 3] = ["assets/cloth/props.toml", "assets/cloth/stage.toml", "assets/cloth/house.toml"];
/// Below this detail, parts that are marked `fine` are left out.
const FINE_DETAIL: f32 = 0.5;

/// The share of the sides that a close-up needs.
#[derive(Clone, Copy)]
pub struct Detail(pub f32);

impl Detail {
    /// For an outline, in which a corner shows at any size.
    pub fn for_outline(self) -> Self {
        Self(self.0.sqrt())
    }
}

impl LevelOfDetail for Detail {
    fn is_finest(self) -> bool {
        self.0 >= FINE_DETAIL
    }

    fn reduce(self, sides: usize) -> usize {
        ((sides as f32 * self.0) as usize).max(sides.min(4))
    }
}

/// The layers of `shaders/cloth/patterns.frag`, in its order.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    Mottle,
    Frieze,
    Velvet,
    Brick,
    Wood,
    Damask,
    Sky,
    Fringe,
}

pub const PATTERNS: u32 = Pattern::Fringe as u32 + 1;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Material {
    color: [f32; 3],
    roughness: f32,
    #[serde(default)]
    metal: f32,
    #[serde(default)]
    pattern: Pattern,
    /// The size of the pattern's tile.
    tile: Option<[f32; 2]>,
    #[serde(default)]
    glow: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Custom {
    /// A light of this kind, which faces +Z. It has no mesh.
    Lamp(String),
    Drape(Drape),
    Swag(Swag),
    /// A profile of [z, y] points from the bottom up, drawn out along X. Its middle bows towards +Z.
    Moulding {
        profile: Vec<[f32; 2]>,
        width: f32,
        bow: f32,
    },
    /// A wire along a smooth curve through its points.
    Cable {
        path: Vec<[f32; 3]>,
        radius: f32,
    },
    /// A ring of wire about Y: its radius, and the wire's.
    Hoop([f32; 2]),
}

#[derive(Deserialize)]
struct Extras {
    #[serde(default)]
    fine: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Palette {
    key: Spot,
    back: Spot,
    lamps: BTreeMap<String, LampKind>,
    materials: BTreeMap<String, Material>,
}

/// A model's parts in world space, and its lights.
#[derive(Default)]
pub struct Built {
    pub meshes: Vec<Mesh>,
    pub lamps: Vec<Lamp>,
}

pub struct Recipes {
    models: Models<Custom, Extras>,
    palette: Palette,
}

impl Recipes {
    pub fn read() -> Result<Self> {
        let mut models = Models::default();
        for file in MODEL_FILES {
            models.read(&resources::text(file)?).with_context(|| format!("in {file}"))?;
        }
        Ok(Self { models, palette: resources::toml("assets/cloth/palette.toml")? })
    }

    /// The key light and the back light.
    pub fn spots(&self) -> [Spot; 2] {
        [self.palette.key, self.palette.back]
    }

    pub fn build(&self, model: &str, detail: Detail) -> Result<Built> {
        let inherit = |outer: &String, own: &str, _: &Extras| Ok(if own.is_empty() { outer } else { own }.to_owned());
        let mut built = Built::default();
        self.add(&self.models.instances(model, &String::new(), &inherit)?, detail, &mut built)?;
        Ok(built)
    }

    /// The whole of a model as one mesh.
    pub fn mesh(&self, model: &str, detail: Detail) -> Result<Mesh> {
        Ok(self.build(model, detail)?.meshes.into_iter().collect())
    }

    fn add(&self, instances: &[Instance<Custom, Extras, String>], detail: Detail, built: &mut Built) -> Result<()> {
        for instance in instances.iter().filter(|instance| detail.is_finest() || !instance.part.extras.fine) {
            let meshes = match &instance.part.shape {
                Shape::Custom(Custom::Lamp(kind)) => {
                    built.lamps.push(self.lamp(kind, &instance.placed)?);
                    Vec::new()
                }
                Shape::Custom(Custom::Drape(drape)) => vec![drape.mesh(detail)],
                Shape::Custom(Custom::Swag(swag)) => vec![swag.mesh(detail)],
                Shape::Custom(Custom::Moulding { profile, width, bow }) => {
                    vec![moulding(profile, *width, *bow, detail)]
                }
                Shape::Custom(Custom::Cable { path, radius }) => vec![cable(path, *radius, detail)],
                Shape::Custom(Custom::Hoop([radius_m, wire_m])) => vec![hoop(*radius_m, *wire_m, detail)],
                _ => instance.part.meshes(detail).into_iter().map(projected).collect(),
            };
            for mesh in meshes {
                built.meshes.push(self.painted(mesh, &instance.material)?.transformed(&instance.placed));
            }
            self.add(&instance.children, detail, built)?;
        }
        Ok(())
    }

    fn lamp(&self, kind: &str, placed: &Mat4) -> Result<Lamp> {
        let kind = self.palette.lamps.get(kind).with_context(|| format!("no lamp is called `{kind}`"))?;
        Ok(Lamp::new(*kind, placed))
    }

    /// The mesh's own colour shades the material's, and its uv are in metres.
    pub fn painted(&self, mesh: Mesh, name: &str) -> Result<Mesh> {
        let material = self.palette.materials.get(name).with_context(|| format!("no material is called `{name}`"))?;
        let tile_m = Vec2::from(material.tile.unwrap_or([1.0; 2]));
        Ok(mesh.with(|vertex| {
            vertex.color = vertex.color.xyz().component_mul(&Vec3::from(material.color)).push(material.roughness);
            vertex.uv.component_div_assign(&tile_m);
            vertex.data = vec4(vertex.data.x, 1.0 - material.metal, f32::from(material.pattern as u8), material.glow);
        }))
    }
}

/// Lays a pattern over a part from its front, or from above if the part lies flat.
fn projected(mesh: Mesh) -> Mesh {
    let is_level = mesh.vertices.iter().all(|vertex| vertex.normal.y.abs() > 0.6);
    mesh.with(|vertex| {
        let at = vertex.position;
        vertex.uv = if is_level { at.xz() } else { vec2(at.x + at.z, at.y) };
    })
}

fn moulding(profile: &[[f32; 2]], width_m: f32, bow_m: f32, detail: Detail) -> Mesh {
    let columns = if bow_m == 0.0 { 1 } else { detail.pick(6, 2) };
    let vertex = |column: usize, row: usize| {
        let across = 2.0 * column as f32 / columns as f32 - 1.0;
        let [z, y] = profile.get(row).copied().unwrap_or_default();
        let position = vec3(0.5 * width_m * across, y, z + bow_m * (1.0 - across * across));
        Vertex::new(position, Vec3::z(), position.xy())
    };
    grid(columns, profile.len().max(2) - 1, vertex).smoothed()
}

fn cable(points: &[[f32; 3]], radius_m: f32, detail: Detail) -> Mesh {
    if points.len() < 2 {
        return Mesh::default();
    }
    let steps = if points.len() == 2 { detail.pick(3, 1) } else { detail.pick(4, 1) };
    let curves = [0, 1, 2].map(|axis| {
        let knots = points.iter().enumerate().map(|(i, point)| [i as f64, point[axis].into()]);
        Spline::natural(&knots.collect::<Vec<_>>())
    });
    let at = |step: usize| Vec3::from_fn(|axis, _| curves[axis].at(step as f64 / steps as f64) as f32);
    let path: Vec<Vec3> = (0..=(points.len() - 1) * steps).map(at).collect();
    as_wire(tube(&path, detail.pick(6, 3), |_| radius_m), radius_m)
}

fn hoop(radius_m: f32, wire_m: f32, detail: Detail) -> Mesh {
    let sides = detail.for_outline().reduce((110.0 * radius_m.sqrt()) as usize + 4);
    as_wire(torus(radius_m, wire_m, sides, detail.pick(8, 4)), wire_m)
}

/// Stores the radius, by which a vertex shader widens a wire that is thinner than a pixel.
fn as_wire(mesh: Mesh, radius_m: f32) -> Mesh {
    mesh.with(|vertex| vertex.data.x = radius_m)
}
