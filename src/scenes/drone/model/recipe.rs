//! The form of the files in `assets/drone/models/`: every model is a list of parts, and a part may be a model.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::geometry::math::{Mat4, Vec3, rotation, scaling, translation, vec3};
use crate::scenes::drone::patterns::Pattern;

const MATERIALS: &str = include_str!("../../../../assets/drone/models/materials.toml");
const MODELS: [(&str, &str); 4] = [
    ("room.toml", include_str!("../../../../assets/drone/models/room.toml")),
    ("furniture.toml", include_str!("../../../../assets/drone/models/furniture.toml")),
    ("toys.toml", include_str!("../../../../assets/drone/models/toys.toml")),
    ("actors.toml", include_str!("../../../../assets/drone/models/actors.toml")),
];

/// Lengths are in metres.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Another model, by name.
    Model(String),
    /// Width, height and depth.
    Box([f32; 3]),
    /// A box that stops things, but is not drawn.
    Barrier([f32; 3]),
    /// An ellipsoid's radii.
    Ball(Triple),
    /// A profile of radius and height, from the bottom up.
    Lathe(Vec<[f32; 2]>),
    /// A cylinder with a bevelled top: bottom radius, top radius and height.
    Peg([f32; 3]),
    /// A torus: its radius, and its section's half width and half height.
    Ring([f32; 3]),
    /// A path, swept with the radius `round`.
    Tube(Vec<[f32; 3]>),
    /// A closed tube round a superellipse that faces +Z: half width, half height and exponent.
    Piping([f32; 3]),
    /// An arched tube from +X to -X, by its radius.
    Arch(f32),
    /// A rectangle that faces +Z.
    Panel([f32; 2]),
    /// An outline that faces +Z.
    Polygon(Vec<[f32; 2]>),
    /// A circle that faces +Z, by its radius.
    Disc(f32),
    Pillow([f32; 3]),
    /// A bulging picture tube: half width, half height and bulge.
    Screen([f32; 3]),
    /// One book with its spine towards +Z: width, height and depth.
    Book([f32; 3]),
    /// A row of books along +X, by its length.
    Books(f32),
    /// A pot plant's leaves: their number and length.
    Leaves(usize, f32),
    /// A tuft of water weed: its number of ribbons and their length.
    Weed(usize, f32),
    /// A string of pennants from the origin to this point.
    Bunting([f32; 3]),
    /// A profile of distance from the opening and depth, swept round the window.
    Moulding(Vec<[f32; 2]>),
    /// A shape that exists once, and has a builder of its own.
    Special(Special),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    WindowWall,
    Curtain,
    Throw,
    PoufSegment,
    FairyWire,
    FairyBulbs,
    Spots,
    Sand,
}

/// Three numbers, or one that stands for all three.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
pub enum Triple {
    Same(f32),
    Each([f32; 3]),
}

impl Triple {
    pub fn vector(self) -> Vec3 {
        match self {
            Self::Same(value) => Vec3::repeat(value),
            Self::Each(values) => values.into(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Part {
    #[serde(flatten)]
    pub shape: Shape,
    #[serde(default)]
    pub at: [f32; 3],
    /// Degrees about X, Y and Z. Roll is applied first and yaw last.
    #[serde(default)]
    pub turn: [f32; 3],
    pub scale: Option<Triple>,
    /// A finish, a colour, or both. What it does not name is inherited.
    #[serde(default)]
    pub look: String,
    /// The radius of a box's edges, or of a tube.
    #[serde(default)]
    pub round: f32,
    /// How far a cushion swells.
    #[serde(default)]
    pub puff: f32,
    /// A box's faces that are never seen: `x` is the one towards -X, and `X` the one towards +X.
    #[serde(default)]
    pub hide: String,
    pub sides: Option<usize>,
    /// The part of a ball that is kept, in degrees.
    pub latitudes: Option<[f32; 2]>,
    /// Light-map texels to a metre; inherited.
    pub density: Option<f32>,
    /// Its bounding box stops the drone, the balls and the camera.
    #[serde(default)]
    pub solid: bool,
    /// Too small to be missed in the coarse meshes.
    #[serde(default)]
    pub trim: bool,
    /// The axes along which it has a mirror image.
    #[serde(default)]
    pub mirror: String,
    pub repeat: Option<Repeat>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repeat {
    pub count: usize,
    pub step: [f32; 3],
    /// Degrees about the model's origin, from one copy to the next.
    pub turn: [f32; 3],
    /// Taken in turns.
    pub looks: Vec<String>,
}

impl Part {
    /// Where each copy stands in the model, and what it adds to the part's look.
    pub fn copies(&self) -> Vec<(Mat4, &str)> {
        let scale = self.scale.map_or(Vec3::repeat(1.0), Triple::vector);
        let placed = translation(self.at.into()) * turned(self.turn.into()) * scaling(scale);
        let mut copies = match &self.repeat {
            None => vec![(placed, "")],
            Some(Repeat { count, step, turn, looks }) => (0..*count)
                .map(|i| {
                    let moved = translation(Vec3::from(*step) * i as f32) * turned(Vec3::from(*turn) * i as f32);
                    (moved * placed, looks.get(i % looks.len().max(1)).map_or("", String::as_str))
                })
                .collect(),
        };
        for (axis, flip) in [('x', vec3(-1.0, 1.0, 1.0)), ('y', vec3(1.0, -1.0, 1.0)), ('z', vec3(1.0, 1.0, -1.0))] {
            if self.mirror.contains(axis) {
                copies.extend(copies.clone().into_iter().map(|(placed, look)| (scaling(flip) * placed, look)));
            }
        }
        copies
    }
}

pub fn turned(degrees: Vec3) -> Mat4 {
    let about = |axis: usize| rotation(Vec3::ith(axis, 1.0), degrees[axis].to_radians());
    about(1) * about(0) * about(2)
}

/// Which shader draws a surface.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Shading {
    #[default]
    Hard,
    Cloth,
    /// Cloth that is seen, and lit, from both sides.
    Thin,
    Screen,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Finish {
    pub shading: Shading,
    pub pattern: Pattern,
    /// The side of one repeat of the pattern. At zero, the pattern covers the patch once.
    pub tile_m: f32,
    pub roughness: f32,
    pub metal: bool,
    /// Its colour is its own light.
    pub glows: bool,
    /// It stands for a lamp, and so lets light pass.
    pub bulb: bool,
    /// It sways in the water.
    pub sways: bool,
    pub color: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Material {
    pub finish: Finish,
    pub color: Vec3,
}

#[derive(Debug, Deserialize)]
pub struct Recipes {
    finishes: HashMap<String, Finish>,
    colors: HashMap<String, [f32; 3]>,
    /// The colours of books and pennants.
    pub palette: Vec<[f32; 3]>,
    #[serde(skip)]
    models: HashMap<String, Vec<Part>>,
}

impl Recipes {
    pub fn embedded() -> Result<Self> {
        let mut recipes: Self = toml::from_str(MATERIALS).context("in the playroom's materials.toml")?;
        for (file, text) in MODELS {
            let models: HashMap<_, _> = toml::from_str(text).with_context(|| format!("in the playroom's {file}"))?;
            recipes.models.extend(models);
        }
        Ok(recipes)
    }

    pub fn model(&self, name: &str) -> Result<&[Part]> {
        self.models.get(name).map(Vec::as_slice).with_context(|| format!("the playroom has no model `{name}`"))
    }

    /// Applies the words of `look` to an inherited material.
    pub fn dress(&self, mut material: Material, look: &str) -> Result<Material> {
        for word in look.split_whitespace() {
            match (self.finishes.get(word), self.colors.get(word)) {
                (Some(&finish), _) => {
                    material = Material { finish, color: finish.color.map_or(material.color, Vec3::from) }
                }
                (_, Some(&color)) => material.color = color.into(),
                _ => bail!("`{word}` is neither a finish nor a colour in the playroom's materials.toml"),
            }
        }
        Ok(material)
    }
}
