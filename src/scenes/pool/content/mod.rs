//! What is built on the CPU at load: the court's meshes, its textures and its baked light.

pub mod court;
pub mod layout;
pub mod light_bake;
pub mod textures;

use anyhow::Result;

use self::court::{Court, Detail, Flame};
use self::layout::{Plan, Prop};
use self::textures::{MaterialTextures, Star, maps};
use crate::framework::Reporter;
use crate::geometry::grid::{Edge, Grid};
use crate::geometry::math::Vec4;
use crate::geometry::tangents::TangentMesh;
use crate::platform::jobs;

/// A flame has a size, which softens the pattern that its lantern throws.
const FLAME_BLUR_TEXELS: f32 = 1.5;

pub struct Content {
    /// Coarse and fine.
    pub courts: [Court; 2],
    /// Their meshes with tangents, for the normal maps.
    pub court_meshes: [TangentMesh; 2],
    pub plan: Plan,
    pub materials: MaterialTextures,
    pub light_volume: Vec<Vec4>,
    pub floor_light: Grid<Vec4>,
    pub floor_rays: Grid<[u8; 4]>,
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
        let floor_rays =
            light_bake::floor_rays(&courts[0], &materials.piercings().blurred(FLAME_BLUR_TEXELS, Edge::Repeat));
        Ok(Self {
            courts,
            court_meshes,
            plan,
            floor_rays,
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

    /// The `u_flames` of `flames.glsl`.
    pub fn flames(&self) -> Vec<Vec4> {
        let signed = |flame: &Flame| flame.position.push(if flame.is_pierced { flame.power } else { -flame.power });
        std::iter::once(Vec4::zeros()).chain(self.courts[0].flames.iter().map(signed)).collect()
    }

    /// The centre and radius of the glow round each flame.
    pub fn halos(&self) -> Vec<Vec4> {
        self.courts[0].halos.iter().map(|halo| halo.center.push(halo.radius)).collect()
    }
}
