//! What is built on the CPU at load: the court's meshes, its textures and its baked light.

pub mod court;
pub mod layout;
pub mod light_bake;
pub mod textures;

use anyhow::Result;

use self::court::{Court, Detail};
use self::layout::{Plan, Prop};
use self::textures::{MaterialTextures, Star, maps};
use crate::framework::Reporter;
use crate::geometry::grid::Grid;
use crate::geometry::math::Vec4;
use crate::geometry::mesh::Mesh;
use crate::geometry::tangents::TangentMesh;
use crate::platform::jobs;

pub struct Content {
    /// Coarse and fine.
    pub courts: [Court; 2],
    /// Their meshes with tangents, for the normal maps.
    pub court_meshes: [TangentMesh; 2],
    pub flashlight: Mesh,
    pub materials: MaterialTextures,
    pub light_volume: Vec<Vec4>,
    pub floor_light: Grid<Vec4>,
    pub sky: Grid<Vec4>,
    /// Plain and patterned.
    pub slides: [Grid<Vec4>; 2],
}

impl Content {
    pub fn new(reporter: &Reporter) -> Result<Self> {
        reporter.progress(0.0, "building the court")?;
        let plan = Plan::embedded()?;
        let mut courts = [Detail::Coarse, Detail::Fine].map(|detail| Court::build(&plan, detail));
        reporter.progress(0.1, "lighting the lanterns")?;
        courts.iter_mut().for_each(light_bake::light_vertices);
        let light_volume = light_bake::volume(&courts[0]);
        let floor_light = light_bake::floor_map(&courts[0]);
        reporter.progress(0.5, "laying the tiles")?;
        let star = Star::new();
        let (court_meshes, materials) = jobs::join(
            || courts.each_ref().map(|court| TangentMesh::new(&court.mesh)),
            || MaterialTextures::paint(&star),
        );
        Ok(Self {
            courts,
            court_meshes,
            flashlight: court::dynamic::flashlight(&plan),
            materials,
            light_volume,
            floor_light,
            sky: maps::sky(),
            slides: [maps::plain_slide(), maps::slide(&star)],
        })
    }

    pub fn props(&self) -> Vec<Prop> {
        self.courts[0].props.clone()
    }

    /// The centre and radius of the glow round each flame.
    pub fn halos(&self) -> Vec<Vec4> {
        self.courts[0].halos.iter().map(|halo| halo.center.push(halo.radius)).collect()
    }
}
