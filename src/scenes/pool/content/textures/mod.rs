//! Every texture of the court, painted at load. A material is a function from a point to a colour and a height,
//! and its normal map is derived from those heights.

mod foliage;
mod furnishing;
mod ground;
pub mod maps;
mod metal;
mod star;
mod stucco;
mod tiles;
mod vine;

pub use self::star::Star;
use self::vine::Vine;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{Vec2, Vec3, Vec4, mix, smoothstep, vec2, vec4};
use crate::geometry::noise::{self, random};
use crate::gl::shared_constants;
use crate::platform::jobs;
use crate::scenes::pool::content::layout::PAVING_TILE_M;

pub const LAYER_SIZE: usize = 512;

shared_constants! { "pool/constants.glsl" => MAX_SLOPE: f32, LEVEL_BYTE: f32, SLOPE_BYTES: f32 }
shared_constants! { "pool/constants.glsl" => PIERCED_LAYER: usize, STAINS_LAYER: usize }
const _: () = assert!(Layer::Pierced as usize == PIERCED_LAYER && Layer::Stains as usize == STAINS_LAYER);

mod palette {
    use crate::geometry::math::{Vec3, vec3};

    pub const LIME: Vec3 = vec3(0.66, 0.58, 0.47);
    pub const IVORY: Vec3 = vec3(0.72, 0.68, 0.58);
    pub const COBALT: Vec3 = vec3(0.014, 0.05, 0.33);
    pub const TEAL: Vec3 = vec3(0.012, 0.15, 0.27);
    pub const OCHRE: Vec3 = vec3(0.48, 0.3, 0.08);
    pub const INK: Vec3 = vec3(0.012, 0.018, 0.03);
    pub const CLAY: Vec3 = vec3(0.42, 0.19, 0.1);
    pub const CEDAR: Vec3 = vec3(0.15, 0.065, 0.028);
}

/// The layers of the two texture arrays, in the order of `RECIPES`. Shaders know the first two by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Pierced,
    Stains,
    Plaster,
    Ashlar,
    Arabesque,
    Sebka,
    Script,
    Fluted,
    Zellige,
    Checker,
    Border,
    Mosaic,
    Dome,
    Roof,
    Pottery,
    Terracotta,
    Marble,
    Facade,
    Wood,
    Panelling,
    Mashrabiya,
    Screen,
    Brocade,
    Rug,
    Wax,
    Brass,
    Chased,
    Orb,
    Leaves,
    Blossom,
    Frond,
    Blade,
    Pad,
    Petal,
}

struct Recipe {
    paint: fn(&TexturePoint) -> Texel,
    size_m: [f32; 2],
    /// How much a hollow darkens, per metre of depth.
    cavity: f32,
    /// The side at which it is painted.
    texels: usize,
}

impl Recipe {
    /// For what is plain, small or far away: it is painted at half the size, and enlarged.
    const fn half_size(self) -> Self {
        Self { texels: LAYER_SIZE / 2, ..self }
    }
}

const fn recipe(paint: fn(&TexturePoint) -> Texel, size_m: [f32; 2], cavity: f32) -> Recipe {
    Recipe { paint, size_m, cavity, texels: LAYER_SIZE }
}

const PAVING: Recipe = Recipe { texels: 2 * LAYER_SIZE, ..recipe(ground::paving, [PAVING_TILE_M; 2], 70.0) };

const RECIPES: [Recipe; Layer::Petal as usize + 1] = [
    recipe(metal::pierced, [0.32, 0.58], 0.0),
    recipe(stucco::stains, [1.0, 1.0], 0.0).half_size(),
    recipe(stucco::plaster, [2.4, 2.4], 45.0),
    recipe(stucco::ashlar, [2.4, 2.4], 45.0),
    recipe(stucco::arabesque, [0.6, 0.6], 55.0),
    recipe(stucco::sebka, [1.2, 1.2], 32.0),
    recipe(stucco::script, [1.2, 0.3], 40.0),
    recipe(stucco::fluted, [0.4, 0.25], 40.0).half_size(),
    recipe(tiles::zellige, [0.9, 0.9], 120.0),
    recipe(tiles::checker, [0.9, 0.9], 120.0),
    recipe(tiles::border, [0.6, 0.17], 120.0).half_size(),
    recipe(tiles::mosaic, [2.4, 2.4], 45.0),
    recipe(tiles::dome, [2.4, 2.4], 0.0).half_size(),
    recipe(tiles::roof, [2.4, 2.4], 25.0).half_size(),
    recipe(tiles::pottery, [0.7, 0.9], 0.0),
    recipe(tiles::terracotta, [0.6, 0.6], 60.0).half_size(),
    recipe(ground::marble, [1.2, 1.2], 150.0),
    recipe(ground::facade, [12.0, 12.0], 3.0),
    recipe(furnishing::wood, [1.2, 1.2], 60.0).half_size(),
    recipe(furnishing::panelling, [1.2, 1.2], 40.0),
    recipe(furnishing::mashrabiya, [0.4, 0.4], 0.0).half_size(),
    recipe(furnishing::screen, [0.64, 0.64], 0.0).half_size(),
    recipe(furnishing::brocade, [0.3, 0.3], 0.0).half_size(),
    recipe(furnishing::rug, [1.4, 2.0], 0.0),
    recipe(furnishing::wax, [1.0, 1.0], 0.0).half_size(),
    recipe(metal::brass, [0.4, 0.4], 0.0).half_size(),
    recipe(metal::chased, [0.25, 0.25], 0.0).half_size(),
    recipe(metal::orb, [1.0, 0.5], 0.0),
    recipe(foliage::leaves, [0.6, 0.6], 0.0).half_size(),
    recipe(foliage::blossom, [0.6, 0.6], 0.0).half_size(),
    recipe(foliage::frond, [1.0, 1.0], 0.0).half_size(),
    recipe(foliage::blade, [0.35, 1.0], 0.0),
    recipe(foliage::pad, [0.4, 0.4], 0.0),
    recipe(foliage::petal, [0.08, 0.16], 0.0).half_size(),
];

#[derive(Clone, Copy)]
struct Texel {
    albedo: Vec3,
    height_m: f32,
    gloss: f32,
    /// Emission, or for a cut-out its coverage.
    alpha: f32,
    /// One on bare metal.
    metal: f32,
}

impl Texel {
    fn new(albedo: Vec3, height_m: f32, gloss: f32) -> Self {
        Self { albedo, height_m, gloss, alpha: 0.0, metal: 0.0 }
    }

    fn matte(albedo: Vec3, height_m: f32) -> Self {
        Self::new(albedo, height_m, 0.1)
    }

    /// Lays `top()` over this texel where `mask` is one.
    fn under(self, mask: f32, top: impl FnOnce() -> Self) -> Self {
        if mask <= 0.0 {
            return self;
        }
        let top = top();
        Self {
            albedo: mix(self.albedo, top.albedo, mask),
            height_m: mix(self.height_m, top.height_m, mask),
            gloss: mix(self.gloss, top.gloss, mask),
            alpha: mix(self.alpha, top.alpha, mask),
            metal: mix(self.metal, top.metal, mask),
        }
    }
}

/// The point that a recipe paints, and the patterns that all recipes share.
struct TexturePoint<'a> {
    uv: Vec2,
    star: &'a Star,
    vine: &'a Vine,
    grains: &'a Grid<Vec4>,
    grain: Grain,
}

impl TexturePoint<'_> {
    /// The grain of another place, so that a piece of stone does not continue its neighbour.
    fn grain_at(&self, uv: Vec2) -> Grain {
        self.grains.sample(uv, Edge::Repeat).into()
    }

    /// From -1 to 1, and another in each texel.
    fn speck(&self) -> f32 {
        2.0 * random((self.uv.x * 4096.0) as i32, (self.uv.y * 4096.0) as i32, 77) - 1.0
    }
}

/// Noise at four scales, each about -1 to 1.
#[derive(Clone, Copy)]
struct Grain {
    broad: f32,
    medium: f32,
    fine: f32,
    streak: f32,
}

impl From<Vec4> for Grain {
    fn from(scales: Vec4) -> Self {
        Self { broad: scales.x, medium: scales.y, fine: scales.z, streak: scales.w }
    }
}

fn grain(uv: Vec2) -> Vec4 {
    vec4(
        1.5 * noise::fbm(uv, [4, 4], 5, 0.55, 1),
        1.5 * noise::fbm(uv, [8, 8], 4, 0.55, 3),
        1.4 * noise::fbm(uv, [32, 32], 3, 0.55, 2),
        noise::fbm(uv, [32, 3], 3, 0.6, 4),
    )
}

/// One piece of a regular grid of pieces.
struct Piece {
    index: [i32; 2],
    /// From the piece's centre, -0.5 to 0.5.
    offset: Vec2,
}

impl Piece {
    fn at(uv: Vec2, count: [f32; 2]) -> Self {
        let p = uv.map(|x| x - x.floor()).component_mul(&Vec2::from(count));
        Self { index: [p.x as i32, p.y as i32], offset: p.map(|x| x.fract() - 0.5) }
    }

    /// In courses, each shifted by half a piece.
    fn bonded(uv: Vec2, count: [f32; 2]) -> Self {
        Self::at(uv + Vec2::x() * 0.5 * (uv.y * count[1]).floor() / count[0], count)
    }

    fn random(&self, seed: u32) -> f32 {
        random(self.index[0], self.index[1], seed)
    }

    /// No piece is laid quite level, and that is what breaks up a reflection.
    fn tilt(&self) -> f32 {
        self.offset.dot(&vec2(self.random(10) - 0.5, self.random(11) - 0.5))
    }

    fn to_joint_m(&self, size_m: Vec2) -> f32 {
        self.offset.map(|x| 0.5 - x.abs()).component_mul(&size_m).min()
    }
}

/// One inside `low..high`, with soft edges.
fn band(x: f32, low: f32, high: f32) -> f32 {
    smoothstep(low - 0.008, low + 0.008, x) * smoothstep(high + 0.008, high - 0.008, x)
}

/// One where a signed distance is negative.
fn inside(distance: f32) -> f32 {
    smoothstep(0.005, -0.005, distance)
}

/// The height of a half round of radius one.
fn rounded(from_middle: f32) -> f32 {
    (1.0 - from_middle * from_middle).max(0.0).sqrt()
}

pub struct MaterialTexture {
    /// The square root of the albedo, and emission or coverage.
    pub color: Grid<[u8; 4]>,
    /// The slope along u and v, gloss, and metal.
    pub relief: Grid<[u8; 4]>,
}

pub struct MaterialTextures {
    pub layers: Vec<MaterialTexture>,
    pub paving: MaterialTexture,
    /// What the paving's normal map was made from.
    pub paving_height_m: Grid<f32>,
}

impl MaterialTextures {
    pub fn paint(star: &Star) -> Self {
        let grains = &Grid::from_uv(LAYER_SIZE, LAYER_SIZE, grain);
        let vine = &Vine::new();
        let texels = |recipe: &Recipe| {
            Grid::from_uv(recipe.texels, recipe.texels, |uv| {
                let texel = uv * LAYER_SIZE as f32;
                let grain = grains[[texel.x as usize, texel.y as usize]].into();
                (recipe.paint)(&TexturePoint { uv, star, vine, grains, grain })
            })
        };
        let paving = texels(&PAVING);
        Self {
            layers: jobs::map(&RECIPES, |recipe| encode(&texels(recipe), recipe)),
            paving: encode(&paving, &PAVING),
            paving_height_m: paving.map(|texel| texel.height_m),
        }
    }

    /// The share of a flame's light that a lantern lets through, laid out as [`super::layout::pierced_uv`] says.
    pub fn piercings(&self) -> Grid<f32> {
        self.layers[Layer::Pierced as usize].color.map(|texel| f32::from(texel[3]) / 255.0)
    }
}

fn encode(texels: &Grid<Texel>, recipe: &Recipe) -> MaterialTexture {
    let bytes = |values: [f32; 4]| values.map(|value| (value * 255.0 + 0.5) as u8);
    let heights = texels.map(|texel| texel.height_m);
    let surroundings = (recipe.cavity > 0.0).then(|| local_mean(&heights));
    let color = Grid::from_fn(recipe.texels, recipe.texels, |x, y| {
        let texel = texels[[x, y]];
        let uv = vec2(x as f32 + 0.5, y as f32 + 0.5) / recipe.texels as f32;
        let above_m = surroundings.as_ref().map_or(0.0, |mean| texel.height_m - mean.sample(uv, Edge::Clamp));
        let shade = (1.0 + recipe.cavity * above_m).clamp(0.3, 1.15);
        let root = texel.albedo.map(|channel| (channel * shade).max(0.0).sqrt());
        bytes([root.x, root.y, root.z, texel.alpha])
    });
    let relief = Grid::from_fn(recipe.texels, recipe.texels, |x, y| {
        // The signed square root keeps the faint tilts of the floor's slabs apart in eight bits.
        let packed = slope(&heights, x, y, recipe.size_m).map(|s| (s.abs() / MAX_SLOPE).sqrt().copysign(s));
        let packed = packed.map(|s| (LEVEL_BYTE + SLOPE_BYTES * s) / 255.0);
        bytes([packed.x, packed.y, texels[[x, y]].gloss, texels[[x, y]].metal])
    });
    let [color, relief] = [color, relief].map(|grid| if recipe.texels < LAYER_SIZE { doubled(&grid) } else { grid });
    MaterialTexture { color, relief }
}

/// A tiling picture at twice its size, with the mean of its neighbours in each new texel.
fn doubled(half: &Grid<[u8; 4]>) -> Grid<[u8; 4]> {
    let mean = |a: [u8; 4], b: [u8; 4]| [0, 1, 2, 3].map(|i| a[i].midpoint(b[i]));
    Grid::from_fn(LAYER_SIZE, LAYER_SIZE, |x, y| {
        let [left, right] = [x / 2, (x + 1) % LAYER_SIZE / 2];
        let [low, high] = [y / 2, (y + 1) % LAYER_SIZE / 2];
        mean(mean(half[[left, low]], half[[right, low]]), mean(half[[left, high]], half[[right, high]]))
    })
}

/// The gradient of a tiling height map, by central differences smoothed across (the Sobel operator).
fn slope(heights: &Grid<f32>, x: usize, y: usize, size_m: [f32; 2]) -> Vec2 {
    let round =
        |i: usize, count: usize| [i.checked_sub(1).unwrap_or(count - 1), i, if i + 1 < count { i + 1 } else { 0 }];
    let (columns, rows) = (round(x, heights.width), round(y, heights.height));
    let at = |i: usize, j: usize| heights[[columns[i], rows[j]]];
    let across = |i: usize| at(i, 0) + 2.0 * at(i, 1) + at(i, 2);
    let along = |j: usize| at(0, j) + 2.0 * at(1, j) + at(2, j);
    vec2((across(2) - across(0)) / size_m[0], (along(2) - along(0)) / size_m[1]) * (heights.width as f32 / 8.0)
}

/// The heights blurred over about four texels, at a quarter of the size.
fn local_mean(heights: &Grid<f32>) -> Grid<f32> {
    let quarter = Grid::from_fn(heights.width / 4, heights.height / 4, |x, y| {
        (0..16).map(|i| heights[[4 * x + i % 4, 4 * y + i / 4]]).sum::<f32>() / 16.0
    });
    quarter.blurred(0.9, Edge::Repeat)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    #[test]
    fn the_slope_of_a_height_map_is_its_derivative() {
        let heights = Grid::from_uv(LAYER_SIZE, LAYER_SIZE, |uv| 0.01 * (TAU * uv.x).sin() + 0.02 * (TAU * uv.y).sin());
        let measured = slope(&heights, 0, 0, [2.0, 1.0]);
        assert!((measured - vec2(0.005 * TAU, 0.02 * TAU)).norm() < 1e-4, "{measured}");
    }
}
