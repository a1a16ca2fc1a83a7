//! What is fitted to the body's outlines: seals, light guides, the housings of lamps, ducts, grilles and handles.
//! Each is drawn in one of four views in `assets/car/fittings.toml`, and projected on the right half of the body.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::BodyFile;
use super::field::Field;
use super::masks::{Contour, Drawing};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Vec2, Vec3, mix, unit_or, vec2, vec3};
use crate::geometry::mesh::Mesh;
use crate::geometry::shapes::loft;
use crate::scenes::car::content::material::SurfaceKind;
use crate::scenes::car::content::parts::PartsFile;
use crate::scenes::car::params::Detail;

/// The longest and the shortest step along an outline, for each `Detail`.
const STEPS_M: [[f32; 2]; 3] = [[0.25, 0.05], [0.12, 0.03], [0.022, 0.003]];
/// The section of a honeycomb's wall.
const CELL_WALL_M: [[f32; 2]; 4] = [[-0.0032, -0.016], [-0.0018, 0.0], [0.0018, 0.0], [0.0032, -0.016]];
/// A honeycomb reaches this far past its outline, where the duct's wall hides its ragged edge.
const HONEYCOMB_MARGIN_M: f32 = 0.012;
const HONEYCOMB_SPAN_M: f32 = 1.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FittingsFile {
    fittings: Vec<Fitting>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Projection {
    Side,
    Top,
    Front,
    Rear,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Moulding(Vec<[f32; 2]>),
    Wall,
    Back,
    Honeycomb([f32; 2]),
    Model(String, [f32; 2]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fitting {
    on: Projection,
    mask: Option<usize>,
    #[serde(default)]
    draw: Drawing,
    shape: Shape,
    #[serde(default)]
    offset: [f32; 3],
    #[serde(default)]
    material: String,
    from: Option<Detail>,
    until: Option<Detail>,
}

impl FittingsFile {
    pub(super) fn build(
        &self,
        body: &BodyFile,
        field: &Field,
        parts: &PartsFile,
        detail: Detail,
    ) -> Result<Vec<(SurfaceKind, Mesh)>> {
        let mut all = Vec::new();
        for fitting in self.fittings.iter().filter(|fitting| detail.is_between(fitting.from, fitting.until)) {
            let masks = [&body.side, &body.top, &body.front, &body.rear][fitting.on as usize];
            let drawing = fitting.mask.map_or(Some(&fitting.draw), |mask| masks.get(mask)).context("no such mask")?;
            let projector = Projector { field, on: fitting.on, offset: fitting.offset.into() };
            let contours = || drawing.contours(STEPS_M[detail as usize], fitting.on.mirror_axis());
            let mesh: Mesh = match &fitting.shape {
                Shape::Moulding(section) => contours().iter().map(|line| projector.moulding(line, section)).collect(),
                Shape::Wall => contours().iter().map(|line| projector.wall(line)).collect(),
                Shape::Back => contours().iter().map(|line| projector.back(line, detail)).collect(),
                Shape::Honeycomb(cell) => projector.honeycomb(drawing, Vec2::from(*cell)),
                Shape::Model(name, at) => {
                    let place = projector.on_body(Vec2::from(*at)) + projector.offset;
                    all.extend(parts.build(name, detail)?.into_iter().map(|(kind, mesh)| (kind, mesh.moved(place))));
                    continue;
                }
            };
            all.push(parts.with_material(&fitting.material, mesh)?);
        }
        Ok(all)
    }
}

impl Projection {
    /// Which of the view's two coordinates is z.
    fn mirror_axis(self) -> Option<usize> {
        [None, Some(1), Some(0), Some(0)][self as usize]
    }

    /// From inside the body, towards the viewer.
    fn ray(self, p: Vec2) -> Ray {
        match self {
            Self::Side => Ray::new(vec3(p.x, p.y, 0.0), Vec3::z()),
            Self::Top => Ray::new(vec3(p.x, 0.45, p.y), Vec3::y()),
            Self::Front => Ray::new(vec3(1.3, p.y, p.x), Vec3::x()),
            Self::Rear => Ray::new(vec3(-1.36, p.y, p.x), -Vec3::x()),
        }
    }
}

struct Projector<'a> {
    field: &'a Field,
    on: Projection,
    offset: Vec3,
}

impl Projector<'_> {
    fn on_body(&self, p: Vec2) -> Vec3 {
        let ray = self.on.ray(p);
        ray.at(self.field.cast(&ray))
    }

    /// A section of (outwards from the contour, out of the body) points, swept along the contour.
    fn moulding(&self, contour: &Contour, section: &[[f32; 2]]) -> Mesh {
        let path: Vec<Vec3> = contour.points.iter().map(|&point| self.on_body(point)).collect();
        // The views from behind and from the side are drawn as the viewer sees them; the others are mirror images.
        let handedness = if matches!(self.on, Projection::Side | Projection::Rear) { 1.0 } else { -1.0 };
        let ring = |i: usize| {
            let [before, after] = contour.neighbours(i).map(|other| unit_or(path[other] - path[i], Vec3::zeros()));
            let normal = self.field.normal(path[i]);
            let outwards = unit_or((after - before).cross(&normal), Vec3::y()) * handedness;
            Vec::from_iter(section.iter().map(|&[out, up]| path[i] + self.offset + outwards * out + normal * up))
        };
        loft(&Vec::from_iter((0..path.len()).map(ring))).facing(|p| self.field.normal(p - self.offset))
    }

    /// The side of a hollow that is as deep as the offset.
    fn wall(&self, contour: &Contour) -> Mesh {
        let middle = self.on_body(self.middle(contour)) + 0.5 * self.offset;
        let edge = |&point: &Vec2| [self.on_body(point), self.on_body(point) + self.offset];
        loft(&Vec::from_iter(contour.points.iter().map(edge))).facing(|p| middle - p)
    }

    /// Its bottom, which has the shape of the body that was cut away.
    fn back(&self, contour: &Contour, detail: Detail) -> Mesh {
        let rings = [1, 1, 4][detail as usize];
        let middle = self.middle(contour);
        let spoke = |&point: &Vec2| {
            let at = |ring: i32| self.on_body(mix(middle, point, ring as f32 / rings as f32)) + self.offset;
            Vec::from_iter((0..=rings).map(at))
        };
        loft(&Vec::from_iter(contour.points.iter().map(spoke))).facing(|_| self.on.ray(middle).direction)
    }

    /// A contour that is cut at the car's middle has its own middle there.
    fn middle(&self, contour: &Contour) -> Vec2 {
        let mut mean = contour.points.iter().sum::<Vec2>() / contour.points.len() as f32;
        if let Some(axis) = self.on.mirror_axis().filter(|_| !contour.is_closed) {
            mean[axis] = 0.0;
        }
        mean
    }

    /// Each cell has three walls of its own: an upright one, and the two that slope up from its ends.
    fn honeycomb(&self, drawing: &Drawing, cell: Vec2) -> Mesh {
        let [columns, rows] = [cell.x, cell.y].map(|size| (HONEYCOMB_SPAN_M / size) as usize);
        let walls =
            (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).flat_map(|(row, column)| {
                let fork = vec2(column as f32 + 0.5 * (row % 2) as f32, row as f32).component_mul(&cell);
                [vec2(0.0, -2.0), vec2(1.5, 1.0), vec2(-1.5, 1.0)]
                    .map(|to| [fork, fork + to.component_mul(&cell) / 3.0])
            });
        let is_seen = |[from, to]: &[Vec2; 2]| to.x >= 0.0 && drawing.distance((from + to) * 0.5) < HONEYCOMB_MARGIN_M;
        let wall = |ends: [Vec2; 2]| self.moulding(&Contour { points: ends.into(), is_closed: false }, &CELL_WALL_M);
        walls.filter(is_seen).map(wall).collect()
    }
}
