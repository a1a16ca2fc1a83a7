//! The trees' shadow map, against rays through the painted spruces.

use anyhow::{Context, Result, ensure};

use super::looking;
use super::pictures::rig;
use crate::framework::Scene;
use crate::framework::check::{Lab, Measurement};
use crate::framework::post;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::{DVec3, Vec3, Vec4, mix, saturate, vec2, vec3};
use crate::gl::shared_constants;
use crate::scenes::terrain::Terrain;
use crate::scenes::terrain::content::plants;
use crate::scenes::terrain::params::LandView;
use crate::scenes::terrain::sim::day::Day;
use crate::scenes::terrain::world::streaming::Viewpoint;

shared_constants! { "terrain/constants.glsl" =>
    CROWN_RADIUS: f32, BIRCH_WIDTH: f32, TRUNK_DEPTH: f32, SHRINK_RATE: f32, KIND_SHUFFLE: f32,
}

const SIZE: [u32; 2] = [192, 108];
/// Land this near lies where the map has its full strength.
const REACH_M: f32 = 330.0;
/// In `terrain.view=shadows` open land has a red of 0.75, and land in a tree's shadow 0.2.
const HALF_LIT: f32 = 0.48;
/// The filter of the map is two texels wide. The rays of one pixel spread as far.
const BUNDLE_M: f32 = 1.2;
const RAYS_ACROSS: usize = 5;

/// An upright cut-out that faces the light, with the proportions of `spruce.glsl`.
struct Spruce {
    foot: Vec3,
    height_m: f32,
    kind: f32,
}

impl Spruce {
    /// Where a ray crosses the cut-out: from -1 to 1 across its base, and from 0 to 1 up.
    fn crossing(&self, from: Vec3, to_light: Vec3) -> Option<[f32; 2]> {
        let normal = vec3(to_light.x, 0.0, to_light.z).normalize();
        let distance_m = (self.foot - from).dot(&normal) / to_light.dot(&normal);
        let hit = (from + to_light * distance_m - self.foot) / self.height_m;
        let is_birch = self.kind as usize + 1 == plants::SPRUCE_KINDS;
        let radius = CROWN_RADIUS * if is_birch { BIRCH_WIDTH } else { 1.0 };
        (distance_m > 0.0).then_some([hit.dot(&Vec3::y().cross(&normal)) / radius, hit.y + TRUNK_DEPTH])
    }

    fn stops(&self, from: Vec3, to_light: Vec3, atlas: &Grid<Vec4>) -> bool {
        self.crossing(from, to_light).is_some_and(|[across, up]| {
            let uv = vec2((self.kind + 0.5 + 0.5 * across) / plants::SPRUCE_KINDS as f32, up);
            up > 0.0 && across.abs() < 1.0 - up && atlas.sample(uv, Edge::Clamp).w > 0.5
        })
    }
}

/// The trees of the tiles that were drawn last, about `origin`.
fn spruces_near(terrain: &Terrain, origin: DVec3, eye: Vec3) -> Vec<Spruce> {
    let mut all = Vec::new();
    for tile in &terrain.selector.selection.tiles {
        let [x, z] = tile.key.corner();
        let size_m = tile.key.size_m() as f32;
        let corner = vec3((x - origin.x) as f32, 0.0, (z - origin.z) as f32);
        all.extend(terrain.selector.store().with_parent(tile.key).0.geometry.trees.iter().map(|tree| Spruce {
            foot: corner
                + vec3(tree.uv[0] * size_m, mix(tree.parent_foot_m, tree.foot_m, tile.morph), tree.uv[1] * size_m),
            height_m: mix(tree.parent_size, tree.size, tile.morph) * saturate(SHRINK_RATE * (1.0 - tree.rank)),
            kind: ((KIND_SHUFFLE * tree.variety).fract() * plants::SPRUCE_KINDS as f32).floor(),
        }));
    }
    all.retain(|tree| tree.height_m > 0.0 && (tree.foot - eye).norm() < 2.0 * REACH_M);
    all
}

/// Whether most of a bundle of rays to the light ends in a tree.
fn in_shadow(point: Vec3, to_light: Vec3, forest: &[Spruce], atlas: &Grid<Vec4>) -> bool {
    let near_the_ray = |tree: &&Spruce| (tree.foot - point).cross(&to_light).norm() < tree.height_m + BUNDLE_M;
    let candidates: Vec<&Spruce> = forest.iter().filter(near_the_ray).collect();
    let side = to_light.cross(&Vec3::y()).normalize();
    let offset = |step: usize| BUNDLE_M * ((step as f32 + 0.5) / RAYS_ACROSS as f32 - 0.5);
    let starts = (0..RAYS_ACROSS.pow(2))
        .map(|ray| point + side * offset(ray % RAYS_ACROSS) + side.cross(&to_light) * offset(ray / RAYS_ACROSS));
    let stopped = starts.filter(|&from| candidates.iter().any(|tree| tree.stops(from, to_light, atlas))).count();
    2 * stopped > RAYS_ACROSS.pow(2)
}

/// Looks down on the edge of a forest in the afternoon. The truth counts the trees out of the picture too.
pub fn shadows(lab: &Lab) -> Result<Measurement> {
    const HOURS: f32 = 15.0;
    let mut rig = rig(lab, |params| {
        params.view = LandView::Shadows;
        params.shadows = false;
        params.trees.shadows = !lab.broken;
        params.water.enabled = false;
        params.sky.aerial_perspective = false;
        params.sky.hours = HOURS;
        params.lod.culling = false;
    })?;
    let camera = looking(DVec3::new(34_580.0, 170.0, 900.0), -70.0, -55.0);
    let terrain = rig.scene();
    let viewpoint = Viewpoint::of_camera(&camera, SIZE, &terrain.settings.land, &terrain.params);
    rig.draw(Some(camera), SIZE);
    let forest = spruces_near(rig.scene(), viewpoint.origin, viewpoint.view.eye);
    rig.set(|params| params.lod.culling = true)?;
    let (picture, depth) = rig.with_frame(Some(camera), SIZE, |scene, frame| {
        let picture = post::compose(frame, scene.draw(frame)).target;
        (picture.color().read(0), picture.depth().read(0))
    });

    let world_from_clip = viewpoint.view.clip_from_world().cast::<f64>().try_inverse().context("the view is flat")?;
    let to_light = Day::at(HOURS).key.to_light;
    let atlas = plants::spruces();
    let truth = Grid::from_fn(depth.width, depth.height, |x, y| {
        let window = vec3((x as f32 + 0.5) / SIZE[0] as f32, (y as f32 + 0.5) / SIZE[1] as f32, depth[[x, y]].x);
        let point = world_from_clip * (2.0 * window).add_scalar(-1.0).push(1.0).cast();
        let point: Vec3 = (point.xyz() / point.w).cast();
        ((point - viewpoint.view.eye).norm() < REACH_M).then(|| in_shadow(point, to_light, &forest, &atlas))
    });
    let seen = Grid::from_fn(truth.width, truth.height, |x, y| truth[[x, y]].map(|_| picture[[x, y]].x < HALF_LIT));
    let count = |shaded: bool| truth.cells.iter().filter(|&&cell| cell == Some(shaded)).count();
    ensure!(count(true).min(count(false)) > truth.cells.len() / 5, "the view needs both sun and shade");
    let wrong = seen.cells.iter().zip(&truth.cells).filter(|(a, b)| a != b).count();
    let paint =
        |shaded: Option<bool>| shaded.map_or(Vec3::zeros(), |shaded| Vec3::repeat(if shaded { 0.1 } else { 0.8 }));
    let percent = 100.0 * wrong as f64 / (count(true) + count(false)) as f64;
    Ok(Measurement::new(percent).with_pictures(seen.map(paint), truth.map(paint)))
}
