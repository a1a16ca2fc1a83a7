//! The shapes that a part can be, and how finely each is cut into triangles.

use std::f32::consts::PI;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::placement::{Triple, letters};
use crate::geometry::math::{Vec2, Vec3, vec2};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::{self, BoxRounding};

const DEFAULT_SIDES: usize = 14;
const TUBE_SIDES: usize = 6;
const TORUS_SECTION_SIDES: usize = 8;
/// A box's edge gets one more step for each of these that its radius exceeds.
const FINE_EDGE_RADII_M: &[f32] = &[0.0, 0.02, 0.04, 0.09];
const COARSE_EDGE_RADII_M: &[f32] = &[0.03, 0.09];

/// Lengths are in metres.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape<Custom> {
    /// Another model, by name.
    Model(String),
    /// Width, height and depth.
    Box([f32; 3]),
    /// Its radii.
    Ellipsoid(Triple),
    /// Its half size.
    Superellipsoid(Triple),
    /// A profile of radius and height, from the bottom up, turned about Y.
    Lathe(Vec<[f32; 2]>),
    /// Bottom radius, top radius and height. It is open below, and bevelled above.
    Cylinder([f32; 3]),
    /// Its radius about Y, and its section's half width and half height.
    Torus([f32; 3]),
    /// A path.
    Tube(Vec<[f32; 3]>),
    /// A closed tube round a superellipse that faces +Z: half width, half height and roundness.
    Piping([f32; 3]),
    /// A tube in a half circle from +X over +Y to -X, by the circle's radius.
    Arch(f32),
    /// Width and height. It faces +Z, as the next two do.
    Rectangle([f32; 2]),
    /// An outline.
    Polygon(Vec<[f32; 2]>),
    /// Its radius.
    Disc(f32),
    /// An outline in the XY plane, made solid along Z.
    Extrusion(Vec<[f32; 2]>),
    /// One that the scene builds.
    Custom(Custom),
}

#[derive(Debug, Deserialize)]
#[serde(default)]
pub struct ShapeOptions {
    /// Steps round the shape at the finest level of detail.
    #[serde(deserialize_with = "sides")]
    sides: Option<usize>,
    /// Of a tube, or of a box's edges.
    radius: f32,
    /// How far a box swells, as a cushion does.
    puff: f32,
    /// A box's faces that are never seen.
    #[serde(deserialize_with = "faces")]
    hide: String,
    /// The part of an ellipsoid that is kept, in degrees.
    latitudes: [f32; 2],
    /// Of a superellipsoid.
    roundness: f32,
    /// Of an extrusion.
    depth: f32,
}

impl Default for ShapeOptions {
    fn default() -> Self {
        let hide = String::new();
        Self { sides: None, radius: 0.0, puff: 0.0, hide, latitudes: [-90.0, 90.0], roundness: 1.0, depth: 0.01 }
    }
}

/// A scene's levels of detail.
pub trait LevelOfDetail: Copy {
    fn is_finest(self) -> bool;

    /// How many sides this level gives to what has `sides` at the finest; at least three.
    fn reduce(self, sides: usize) -> usize;

    fn pick<T>(self, finest: T, coarser: T) -> T {
        if self.is_finest() { finest } else { coarser }
    }
}

impl<Custom> Shape<Custom> {
    pub(super) fn meshes(&self, options: &ShapeOptions, detail: impl LevelOfDetail) -> Vec<Mesh> {
        let sides = detail.reduce(options.sides.unwrap_or(DEFAULT_SIDES));
        let tube = |path: Vec<Vec3>, sides: usize| shapes::tube(&path, detail.reduce(sides), |_| options.radius);
        vec![match *self {
            Self::Model(_) | Self::Custom(_) => return Vec::new(),
            Self::Box(size) => return rounded_box(size.into(), options, detail),
            Self::Ellipsoid(radii) => {
                // A row is a little less tall than a column is wide at the equator.
                let [from, to] = options.latitudes;
                let rows = ((sides as f32 * (to - from) / 320.0 + 0.37) as usize).max(3);
                shapes::ellipsoid(radii.vector(), options.latitudes, sides, rows)
            }
            Self::Superellipsoid(half_size) => {
                // A multiple of four puts vertices on the axes, where a superellipsoid is widest.
                shapes::superellipsoid(half_size.vector(), options.roundness, sides.next_multiple_of(4).max(8))
            }
            Self::Lathe(ref profile) => shapes::lathe(profile, sides),
            Self::Cylinder([bottom, top, height]) => shapes::bevelled_cylinder([bottom, top], height, sides),
            Self::Torus([radius, half_width, half_height]) => {
                // The seam is on the inside, where it shows least.
                let sides = [sides, detail.reduce(TORUS_SECTION_SIDES)];
                shapes::elliptic_torus(radius, [half_width, half_height], -PI, sides)
            }
            Self::Tube(ref path) => {
                tube(path.iter().map(|&point| point.into()).collect(), options.sides.unwrap_or(TUBE_SIDES))
            }
            Self::Piping([half_width, half_height, roundness]) => {
                tube(arc(vec2(half_width, half_height), roundness, 1.0, detail.pick(48, 24)), TUBE_SIDES)
            }
            Self::Arch(radius) => tube(arc(Vec2::repeat(radius), 1.0, 0.5, sides), TUBE_SIDES),
            Self::Rectangle([width, height]) => {
                shapes::quad(Vec3::zeros(), Vec3::x() * 0.5 * width, Vec3::y() * 0.5 * height)
            }
            Self::Polygon(ref outline) => shapes::polygon(outline),
            Self::Disc(radius) => shapes::disc(radius, sides),
            Self::Extrusion(ref outline) => shapes::extrusion(outline, 0.5 * options.depth),
        }]
    }

    /// The number of points that it needs, if it has fewer.
    pub(super) fn lacks_points(&self) -> Option<usize> {
        let (points, least) = match self {
            Self::Lathe(profile) => (profile.len(), 2),
            Self::Tube(path) => (path.len(), 2),
            Self::Polygon(outline) | Self::Extrusion(outline) => (outline.len(), 3),
            _ => return None,
        };
        (points < least).then_some(least)
    }
}

fn rounded_box(size: Vec3, options: &ShapeOptions, detail: impl LevelOfDetail) -> Vec<Mesh> {
    let radius = options.radius.min(0.5 * size.min() * 0.999);
    let arc_steps = detail.pick(FINE_EDGE_RADII_M, COARSE_EDGE_RADII_M).partition_point(|&least| radius > least);
    let inner_lines = if options.puff > 0.0 { detail.pick(5, 1) } else { 0 };
    shapes::rounded_box(size, BoxRounding { radius, arc_steps, puff: options.puff, inner_lines }, &options.hide)
}

/// A path that follows a superellipse in the XY plane for `turns` of a circle.
fn arc(half_size: Vec2, roundness: f32, turns: f32, steps: usize) -> Vec<Vec3> {
    let point = |step: usize| shapes::superellipse(turns * step as f32 / steps as f32, roundness);
    (0..=steps).map(|step| point(step).component_mul(&half_size).push(0.0)).collect()
}

fn sides<'de, D: Deserializer<'de>>(number: D) -> Result<Option<usize>, D::Error> {
    match usize::deserialize(number)? {
        sides @ 3..=1024 => Ok(Some(sides)),
        sides => Err(Error::custom(format!("`sides` is from 3 to 1024, not {sides}"))),
    }
}

fn faces<'de, D: Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    letters(text, "xXyYzZ")
}
