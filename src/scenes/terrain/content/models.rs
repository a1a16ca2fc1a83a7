//! Houses, boats and birds, from the recipes in `assets/terrain/models.toml`, and the one shape of all boulders.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use anyhow::{Context, Result};
use fastrand::Rng;
use serde::Deserialize;

use crate::geometry::math::{Vec3, mix, vec2, vec3, vec4};
use crate::geometry::mesh::{Mesh, Vertex};
use crate::geometry::recipe::{Instance, LevelOfDetail, Models, Shape};
use crate::geometry::shapes;
use crate::platform::resources;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelsFile {
    models: Models<CustomShape, Extras>,
    materials: BTreeMap<String, Material>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum CustomShape {
    /// Length, beam and freeboard. The bow points to +Z, and the waterline is at 0.
    Hull([f32; 3]),
    /// The deck of such a hull.
    Deck([f32; 3]),
    /// Four corners: the luff's foot and head, then the leech's head and foot.
    Sail([[f32; 3]; 4]),
}

#[derive(Deserialize)]
struct Extras {
    /// Whether the part is left out from afar.
    #[serde(default)]
    trim: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Material {
    color: [f32; 3],
    roughness: f32,
    pattern: Pattern,
    /// Whether each copy of a model has it in a colour of its own.
    #[serde(default)]
    painted: bool,
}

/// In the order of the constants in `patterns.glsl`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pattern {
    Plain,
    Boards,
    Slates,
    Masonry,
    Turf,
    Strakes,
    Canvas,
    Window,
    Lamp,
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Near,
    Far,
}

impl LevelOfDetail for Detail {
    fn is_finest(self) -> bool {
        self == Self::Near
    }

    fn reduce(self, sides: usize) -> usize {
        self.pick(sides, (sides / 2).max(3))
    }
}

impl ModelsFile {
    pub fn read() -> Result<Self> {
        resources::toml("assets/terrain/models.toml")
    }

    /// From near and from afar.
    pub fn build(&self, name: &str) -> Result<[Mesh; 2]> {
        let inherit = |outer: &String, own: &str, _: &Extras| Ok(if own.is_empty() { outer } else { own }.to_owned());
        let instances = self.models.instances(name, &String::new(), &inherit)?;
        Ok([self.join(&instances, Detail::Near)?, self.join(&instances, Detail::Far)?])
    }

    fn join(&self, instances: &[Instance<CustomShape, Extras, String>], detail: Detail) -> Result<Mesh> {
        let mut all = Mesh::default();
        for instance in instances.iter().filter(|instance| detail.is_finest() || !instance.part.extras.trim) {
            let meshes = match &instance.part.shape {
                Shape::Custom(shape) => vec![shape.mesh(detail)],
                _ => instance.part.meshes(detail),
            };
            for mesh in meshes {
                let name = &instance.material;
                let material = self.materials.get(name).with_context(|| format!("no material is called `{name}`"))?;
                all.append(&mesh.transformed(&instance.placed).with(|vertex| material.apply(vertex)));
            }
            all.append(&self.join(&instance.children, detail)?);
        }
        Ok(all)
    }
}

impl Material {
    fn apply(&self, vertex: &mut Vertex) {
        vertex.color = Vec3::from(self.color).push(self.painted.into());
        vertex.data = vec4(f32::from(self.pattern as u8), self.roughness, 0.0, 0.0);
    }
}

impl CustomShape {
    fn mesh(&self, detail: Detail) -> Mesh {
        let steps = detail.pick(20, 6);
        match *self {
            Self::Hull(size) => {
                let skin = shapes::surface(steps, steps, |around, along| hull_point(size, 2.0 * around - 1.0, along));
                skin.two_sided()
            }
            Self::Deck(size) => {
                let rail = |side: f32, along: f32| hull_point(size, 0.82 * side, along);
                let deck = shapes::surface(1, steps, |across, along| mix(rail(-1.0, along), rail(1.0, along), across));
                deck.facing(|_| Vec3::y()).with(|vertex| vertex.uv = vec2(0.5 * vertex.position.x, vertex.uv.y))
            }
            Self::Sail(corners) => shapes::surface(steps / 2, steps / 2, |u, v| sail_point(corners, u, v)).two_sided(),
        }
    }
}

/// A double-ended hull. `around` runs from rail to rail through the keel at 0, and `along` from stern to bow.
fn hull_point([length_m, beam_m, freeboard_m]: [f32; 3], around: f32, along: f32) -> Vec3 {
    const DRAUGHT: f32 = 0.7;
    let fore = 2.0 * along - 1.0;
    let rail_m = freeboard_m * (1.0 + 0.55 * fore * fore + 0.2 * fore);
    let half_beam_m = 0.5 * beam_m * (1.0 - fore.abs().powf(2.4));
    let (out, down) = (around * FRAC_PI_2).sin_cos();
    let rake = 1.0 - 0.2 * down;
    vec3(half_beam_m * out, mix(rail_m, -DRAUGHT * freeboard_m, down), 0.5 * length_m * fore * rake)
}

/// The wind fills it towards +X.
fn sail_point(corners: [[f32; 3]; 4], aft: f32, up: f32) -> Vec3 {
    const CAMBER: f32 = 0.13;
    let [tack, throat, peak, clew] = corners.map(Vec3::from);
    let (luff, leech) = (mix(tack, throat, up), mix(clew, peak, up));
    let belly = (PI * aft.powf(0.8)).sin() * (0.35 + 0.65 * (PI * up).sin());
    mix(luff, leech, aft) + Vec3::x() * CAMBER * (leech - luff).norm() * belly
}

/// A ball of radius 1 that planes have chipped, with `cells` by `cells` quads on each face of a cube.
pub fn boulder(cells: usize) -> Mesh {
    const CHIPS: usize = 20;
    /// The larger, the sharper the edges between the chips.
    const SHARPNESS: i32 = 60;
    let mut rng = Rng::with_seed(3);
    let mut chip = |_| {
        let normal = Vec3::from_fn(|_, _| rng.f32() - 0.5).normalize();
        normal / mix(0.52, 0.8, rng.f32())
    };
    let chips: Vec<Vec3> = (0..CHIPS).map(&mut chip).collect();
    let radius = |direction: Vec3| {
        let sum: f32 = chips.iter().map(|chip| chip.dot(&direction).max(0.0).powi(SHARPNESS)).sum();
        (1.0 + sum).powf(-1.0 / SHARPNESS as f32)
    };
    let cube = shapes::subdivided_cuboid(Vec3::zeros(), Vec3::repeat(1.0), 2.001 / cells as f32);
    cube.with(|vertex| vertex.position = vertex.position.normalize() * radius(vertex.position.normalize())).smoothed()
}
