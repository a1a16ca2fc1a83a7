//! The built-in coupé, made at load from the curves, outlines and parts in `assets/car/`.

mod chart;
mod field;
mod masks;
mod parts;
mod shell;
mod trim;
mod wheel;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use self::field::{Curves, Field};
use self::masks::{Drawing, Masks};
use self::parts::PartsFile;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, scaling, vec3};
use crate::geometry::mesh::Mesh;
use crate::gl::shared_constants;
use crate::platform::resources;
use crate::scenes::car::content::occlusion::OcclusionBaker;
use crate::scenes::car::params::Detail;

shared_constants! { "car/constants.glsl" => AXLE_M: f32, ARCH_HEIGHT_M: f32, ARCH_RADIUS_M: f32 }

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BodyFile {
    curves: Curves,
    side: [Drawing; 4],
    top: [Drawing; 4],
    front: [Drawing; 4],
    rear: [Drawing; 4],
    lettering: Drawing,
}

impl Detail {
    /// Columns and rows of half the body.
    fn cells(self) -> (usize, usize) {
        [(40, 14), (64, 24), (176, 60)][self as usize]
    }

    /// Steps round a wheel.
    fn sides(self) -> usize {
        [28, 32, 64][self as usize]
    }
}

/// Which shader draws a piece. They are drawn in this order: what hides the most comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SurfaceKind {
    /// Body with nothing on it but paint.
    Sheet,
    /// Body near a shut line, vent, window or arch.
    Panels,
    /// Body that has all that, and the lamps and intakes of one end too.
    Nose,
    Tail,
    /// Paint on a part, which has normals of its own.
    Painted,
    Tyre,
    /// Anything with a `Material`.
    Plain,
    Disc,
    Lamp,
    Lining,
    Glass,
}

pub type Pieces = BTreeMap<SurfaceKind, Mesh>;

pub struct CoupeData {
    pub masks: Masks,
    pub normal_map: Grid<Vec3>,
    /// One car for each `Detail`.
    pub levels: [Pieces; 3],
    /// For each `Detail`, all that stops light, as one mesh.
    pub casters: [Mesh; 3],
    pub contact_shadow: Grid<f32>,
}

impl CoupeData {
    pub fn build() -> Result<Self> {
        let body: BodyFile = resources::toml("assets/car/body.toml")?;
        let parts = resources::toml("assets/car/parts.toml")?;
        let masks = Masks::new(&body);
        let smooth = Field::new(&body.curves);
        let ducted = smooth.with_ducts(&masks);
        // The coarse mesh has too few vertices to follow the ducts' lips.
        let coarse = assemble(&smooth, &smooth, &masks, &parts, Detail::Coarse)?;
        let medium = assemble(&smooth, &ducted, &masks, &parts, Detail::Medium)?;
        let fine = assemble(&smooth, &ducted, &masks, &parts, Detail::Fine)?;
        let mut levels = [coarse.0, medium.0, fine.0];
        let casters = [coarse.1, medium.1, fine.1];
        let baker = OcclusionBaker::over(&[&casters[Detail::Medium as usize]]);
        for (surface, mesh) in levels.iter_mut().flatten() {
            // The body's zones share their borders, where smoothing each alone would leave a seam.
            baker.bake_vertices(mesh, if (SurfaceKind::Painted..SurfaceKind::Glass).contains(surface) { 1 } else { 0 });
        }
        let normal_map = shell::normal_map(&ducted);
        let contact_shadow = baker.contact_shadow();
        Ok(Self { masks, normal_map, levels, casters, contact_shadow })
    }

    /// Every triangle of the finest level.
    pub fn meshes(&self) -> Vec<&Mesh> {
        self.levels[Detail::Fine as usize].values().collect()
    }
}

/// One level of detail: its pieces, and its shadow caster.
fn assemble(
    smooth: &Field,
    shaped: &Field,
    masks: &Masks,
    parts: &PartsFile,
    detail: Detail,
) -> Result<(Pieces, Mesh)> {
    let (columns, rows) = detail.cells();
    let half = shell::half(smooth, shaped, columns, rows);
    let mut all = parts.build("fittings", detail)?;
    let trim = trim::trim(smooth, &half.vertices[..=columns], parts, detail)?;
    all.extend(trim.into_iter().map(|(surface, mesh)| (surface, both_halves(mesh))));
    all.extend(wheel::wheels(parts, detail)?);

    let mut caster = both_halves(shell::opaque(&half, masks));
    all.iter().for_each(|(_, mesh)| caster.append(mesh));

    let mut body = shell::zones(&half, masks);
    body.push((SurfaceKind::Lining, shell::lining(&half, masks)));
    all.extend(body.into_iter().map(|(surface, mesh)| (surface, both_halves(mesh))));
    let mut pieces = Pieces::new();
    all.iter().for_each(|(surface, mesh)| pieces.entry(*surface).or_default().append(mesh));
    Ok((pieces, caster))
}

fn both_halves(right: Mesh) -> Mesh {
    [right.clone().transformed(&scaling(vec3(1.0, 1.0, -1.0))), right].into_iter().collect()
}

#[cfg(test)]
#[test]
fn the_cabin_stays_inside_the_body_and_the_windscreens_pillar_is_whole() {
    let body: BodyFile = resources::toml("assets/car/body.toml").unwrap();
    let (field, masks) = (Field::new(&body.curves), Masks::new(&body));
    let parts: PartsFile = resources::toml("assets/car/parts.toml").unwrap();
    // The mirrors' stalks stand further out, and the wing further back.
    let is_of_cabin = |p: &Vec3| p.z.abs() < 0.76 && p.x > -1.0;
    for (_, mesh) in parts.build("fittings", Detail::Fine).unwrap() {
        let mut points = mesh.vertices.iter().map(|vertex| vertex.position).filter(is_of_cabin);
        assert_eq!(points.find(|p| field.at(*p) > 0.0), None);
    }
    for x in (0..=7).map(|step| 0.05 * step as f32) {
        let hit = |degrees: i32| {
            let (sin, cos) = (degrees as f32).to_radians().sin_cos();
            let ray = crate::geometry::bounds::Ray::new(vec3(x, 0.8, 0.4), vec3(0.0, cos, sin));
            ray.at(field.cast(&ray))
        };
        assert!((0..90).map(hit).any(|p| p.y > 0.89 && masks.window(p) > 0.02), "no paint at x = {x}");
    }
}
