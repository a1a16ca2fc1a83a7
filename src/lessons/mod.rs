//! One small scene for each technique that the demo is known for. A lesson runs like any scene, outside the tour, and
//! uses the same piece of `render/` as the large scene does. `docs/lessons.md` lists them.

mod bloom;
mod bump_water;
mod checks;
pub mod cube;
mod cube_map;
mod integrators;
mod planar_reflection;
mod props;
mod quadtree;
mod rk4_cloth;
mod set;
mod shadow_map;
mod stencil_mirror;

use anyhow::Result;

use crate::framework::SceneDef;

pub fn define_all() -> Result<Vec<SceneDef>> {
    let lessons = [
        cube::define,
        shadow_map::define,
        planar_reflection::define,
        bump_water::define,
        stencil_mirror::define,
        cube_map::define,
        bloom::define,
        rk4_cloth::define,
        integrators::define,
        quadtree::define,
    ];
    lessons.iter().map(|define| define()).collect()
}
