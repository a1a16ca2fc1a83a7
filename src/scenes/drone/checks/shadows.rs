//! The shadow map against rays cast on the CPU, with the drone hovering in the sunbeam.

use anyhow::Result;

use crate::framework::check::{Lab, Measurement, Rig};
use crate::geometry::bounds::{Plane, Ray};
use crate::geometry::camera::Camera;
use crate::geometry::grid::Grid;
use crate::geometry::math::{Vec3, vec3};
use crate::geometry::mesh::Mesh;
use crate::scenes::drone::Playroom;
use crate::scenes::drone::content::layout;
use crate::scenes::drone::content::model::Model;
use crate::scenes::drone::content::model::detail::Detail;
use crate::scenes::drone::content::model::recipe::Recipes;
use crate::scenes::drone::params::Inspect;
use crate::scenes::drone::sim::game::hierarchy::{ToyInstance, ToyModel};
use crate::trace::bvh::Bvh;

const SIZE: [u32; 2] = [400, 300];
/// When the autopilot holds the drone low over the rug.
const MOMENT_S: f64 = 18.5;
const RUG_HEIGHT_M: f32 = 0.016;
/// A surface that the sun only grazes gets next to none of its light, shadowed or not.
const LEAST_COSINE: f32 = 0.25;

struct Setup<'a> {
    rig: Rig<'a, Playroom>,
    drone: Vec3,
    toys: Mesh,
    bvh: Bvh,
}

impl<'a> Setup<'a> {
    fn new(lab: &'a Lab) -> Result<Self> {
        let mut rig = lab.rig::<Playroom>()?;
        rig.set(|params| (params.inspect, params.reflections) = (Inspect::Shadow, false))?;
        // The rays go to one point. `render.penumbra_sun` checks what the sun's size adds.
        rig.set(|params| params.sun_radius = 0.0)?;
        rig.seek(MOMENT_S);
        let recipes = Recipes::embedded()?;
        let game = &rig.scene().session.game;
        let mesh = |instance: &ToyInstance| {
            let (name, material) = ToyModel::MODELS[instance.model as usize];
            Ok(Model::named(&recipes, name, material, Detail::Fine)?.mesh().transformed(&instance.world_from_model))
        };
        let toys = game.instances(1.0).iter().filter(|toy| !toy.model.is_shot()).map(mesh).collect::<Result<Mesh>>()?;
        let drone = game.drone_position();
        Ok(Self { rig, drone, bvh: Bvh::new(toys.corners()), toys })
    }

    /// The pixels for which `receiver` gives a point, as the GPU's result and as the truth; and both as pictures.
    fn compare(
        &mut self,
        camera: Camera,
        receiver: impl Fn(&Mesh, &Bvh, &Ray) -> Option<Vec3> + Sync,
    ) -> (Vec<[bool; 2]>, [Grid<Vec3>; 2]) {
        let drawn = self.rig.draw(Some(camera), SIZE);
        let view = camera.view(SIZE, 0.1, 10.0);
        let toys = &self.toys;
        let bvh = &self.bvh;
        let truth = Grid::from_uv(drawn.width, drawn.height, |uv| {
            receiver(toys, bvh, &view.ray(uv)).map(|point| !bvh.blocks(&Ray::new(point, layout::to_sun()), 10.0))
        });
        let measured = Grid::from_fn(drawn.width, drawn.height, |x, y| truth[[x, y]].map(|_| drawn[[x, y]].x > 0.5));
        let pixels = measured.cells.iter().zip(&truth.cells).filter_map(|(a, b)| Some([(*a)?, (*b)?])).collect();
        let shade = |lit: Option<bool>| lit.map_or(vec3(0.05, 0.1, 0.2), |lit| Vec3::repeat(f32::from(lit)));
        (pixels, [measured.map(shade), truth.map(shade)])
    }
}

fn wrong(pixels: &[[bool; 2]]) -> f64 {
    pixels.iter().filter(|[measured, truth]| measured != truth).count() as f64
}

/// A shadow that has slipped from its caster shows here. Broken, the map is far too coarse.
pub fn on_the_rug(lab: &Lab) -> Result<Measurement> {
    let mut setup = Setup::new(lab)?;
    if lab.broken {
        setup.rig.set(|params| params.shadow_size = 128)?;
    }
    let shadow = setup.drone - layout::to_sun() * ((setup.drone.y - RUG_HEIGHT_M) / layout::to_sun().y);
    let rug = Plane::through(Vec3::y() * RUG_HEIGHT_M, Vec3::y());
    let (pixels, [measured, truth]) = setup
        .compare(Camera::new(shadow + vec3(0.2, 0.9, 0.1), shadow, 34.0), |_, bvh, ray| {
            rug.hit(ray).filter(|&distance| !bvh.blocks(ray, distance)).map(|distance| ray.at(distance))
        });
    let shadowed = pixels.iter().filter(|[_, lit]| !lit).count();
    Ok(Measurement::new(100.0 * wrong(&pixels) / shadowed as f64).with_pictures(measured, truth))
}

/// Acne darkens what is lit, and peter-panning lights what is shadowed: both count. Broken, there is no bias.
pub fn on_the_drone(lab: &Lab) -> Result<Measurement> {
    let mut setup = Setup::new(lab)?;
    if lab.broken {
        setup.rig.set(|params| params.shadow_bias = 0.0)?;
    }
    let camera = Camera::new(setup.drone + vec3(0.2, 0.6, -0.05), setup.drone, 34.0);
    let (pixels, [measured, truth]) = setup.compare(camera, |toys, bvh, ray| {
        let hit = bvh.nearest(ray, 1.0)?;
        let [a, b, c] = toys.triangles[hit.triangle].map(|index| toys.vertices[index as usize].position);
        let normal = (b - a).cross(&(c - a)).normalize();
        (normal.dot(&layout::to_sun()) > LEAST_COSINE).then(|| ray.at(hit.distance) + normal * 1e-5)
    });
    Ok(Measurement::new(100.0 * wrong(&pixels) / pixels.len() as f64).with_pictures(measured, truth))
}
